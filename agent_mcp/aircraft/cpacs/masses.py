"""Design masses, and the schema's mass breakdown."""

from dataclasses import dataclass

from pydantic import Field

from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.document import Document, Result
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.errors import InputError

_BREAKDOWN = "analyses/massBreakdown"
_GROUP_PLACES = {
    "structure": "mEM/mStructure",
    "propulsion": "mEM/mPowerUnits",
    "systems": "mEM/mSystems",
    "furnishings": "mEM/mFurnishing",
    "operator_items": "mOperatorItems",
}
_ITEM_PLACES = {
    "mEM/mStructure/mWingsStructure": ("wing", "horizontal_tail", "vertical_tail", "canard"),
    "mEM/mStructure/mFuselagesStructure": ("fuselage",),
    "mEM/mStructure/mLandingGears": ("landing_gear",),
}
_ROUNDING = 1.005


class Masses(Result):
    noun = "mass breakdown"

    mtow_kg: float
    mtow_is_estimate: bool = False
    """An estimate is a guide; only a stated take-off mass is a limit."""
    oew_kg: float
    design_payload_kg: float | None = None
    passengers: int | None = None
    """The seats that an estimate furnished."""
    max_zero_fuel_kg: float | None = None
    max_landing_kg: float | None = None
    fuel_capacity_kg: float | None = None
    """Estimated from the wing's volume, so a guide and not a limit."""
    groups: dict[str, dict[str, float]] = Field(default_factory=dict)
    """Items in kg by group, which sum to the OEW; only an estimate has them."""

    def place_in(self, document: Document) -> Element | None:
        return elements.find(document.model, _BREAKDOWN)

    def write_to(self, document: Document) -> None:
        """Only the masses change in a breakdown that the file has; the rest of it is kept."""
        payload_kg = self.design_payload_kg or 0.0
        totals = {group: sum(items.values()) for group, items in self.groups.items()}
        values = {
            "designMasses/mTOM": self.mtow_kg,
            "designMasses/mZFM": self.max_zero_fuel_kg or self.oew_kg + payload_kg,
            "designMasses/mMLM": self.max_landing_kg or self.mtow_kg,
            "designMasses/mMRM": self.mtow_kg,
            "payload/massDescription": payload_kg,
            "fuel/massDescription": self.mtow_kg - self.oew_kg - payload_kg,
            "mOEM/massDescription": self.oew_kg,
        }
        if totals:
            values["mOEM/mEM/massDescription"] = self.oew_kg - totals["operator_items"]
            for group, place in _GROUP_PLACES.items():
                values[f"mOEM/{place}/massDescription"] = totals[group]
            for place, items in _ITEM_PLACES.items():
                mass_kg = sum(self.groups["structure"].get(item, 0) for item in items)
                values[f"mOEM/{place}/massDescription"] = mass_kg
        breakdown = elements.ensure(document.model, _BREAKDOWN)
        for path, mass_kg in values.items():
            if elements.find(breakdown, path) is None:
                name = path.removesuffix("/massDescription").rpartition("/")[2]
                elements.ensure(breakdown, path).set("uID", f"agent_mcp_{name}")
            elements.put(breakdown, f"{path}/mass", mass_kg)


@dataclass(frozen=True)
class StatedMasses:
    """What the file's mass breakdown says; any of it may be missing."""

    mtow_kg: float | None
    oew_kg: float | None
    payload_kg: float | None
    max_zero_fuel_kg: float | None
    max_landing_kg: float | None


def stated_masses(document: Document) -> StatedMasses:
    """A limit that contradicts the empty mass and payload is left out, with a warning."""
    breakdown = elements.find(document.model, _BREAKDOWN)

    def described(path: str) -> float | None:
        return elements.positive(breakdown, f"{path}/massDescription/mass", f"{path}/mass")

    mtow_kg, oew_kg = described("designMasses/mTOM"), described("mOEM")
    payload_kg = described("payload")
    empty_kg, items_kg = described("mOEM/mEM"), described("mOEM/mOperatorItems")
    if oew_kg is None and empty_kg and items_kg:
        oew_kg = empty_kg + items_kg
    if mtow_kg and oew_kg and mtow_kg <= oew_kg:
        raise InputError(
            f"The file's take-off mass (mTOM, {mtow_kg:,.0f} kg) is not above its empty mass "
            f"(mOEM, {oew_kg:,.0f} kg). Correct or remove one of them."
        )
    loaded_kg = (oew_kg or 0) + (payload_kg or 0)

    def limit(tag: str) -> float | None:
        mass_kg = described(f"designMasses/{tag}")
        if mass_kg and mass_kg * _ROUNDING < loaded_kg:
            document.warn(
                f"The file's {tag} of {mass_kg:,.0f} kg is below its own empty mass plus payload, "
                f"{loaded_kg:,.0f} kg, so it is not used."
            )
            return None
        return mass_kg

    return StatedMasses(mtow_kg, oew_kg, payload_kg, limit("mZFM"), limit("mMLM"))
