"""Listing, for one call, the defaults that its result rests on."""

from collections.abc import Iterable

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, NEWTONS_PER_POUND_FORCE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, Design
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design.cabin import PASSENGER_KG
from agent_mcp.aircraft.design.design import DESIGN_SHARE_OF_TANKS
from agent_mcp.aircraft.flight import RESIDUAL_CLIMB_FT_MIN, Finding
from agent_mcp.aircraft.parameters import MAX_STATIC_THRUST_N
from agent_mcp.aircraft.resolving import defaults
from agent_mcp.aircraft.tables import EngineDeck, Masses

_SMALLEST_TRANSPORT_WING_M2 = 25

AIRCRAFT_ASSUMPTIONS = frozenset(
    {
        *("cruise Mach", "cruise altitude", "design Mach", "design altitude", "design range"),
        *("passengers", "mass per passenger", "payload", "design fuel", "technology year"),
        *("engines", "bypass ratio", "overall pressure ratio", "thrust per engine", "nacelles"),
        *("operating empty mass", "design take-off mass"),
    }
)
"""Each call lists these afresh, since those of an earlier result may have been changed since."""


def note_defaults(document: Document, aircraft: Aircraft, *names: str) -> None:
    """Record as an assumption each of the named values that came from a default."""
    for name in names:
        if (origin := aircraft.origins.get(name)) and origin.kind == "default":
            document.assume(name, round(origin.value, 2), origin.reason, origin.unit)
            if name == "payload":
                note_defaults(document, aircraft, "passengers")
                note_passenger_mass(document)


def note_findings(document: Document, findings: Iterable[Finding]) -> list[str]:
    """Warn of each finding that leaves a result usable, and return the messages of the rest."""
    unusable: list[str] = []
    for finding in findings:
        (unusable.append if finding.is_unusable else document.warn)(finding.message)
    return unusable


def note_passenger_mass(document: Document) -> None:
    document.assume("mass per passenger", PASSENGER_KG, "default, with baggage", "kg")


def cruise_mach(document: Document, aircraft: Aircraft, given: float | None) -> float:
    """Return the Mach number given, else the design's, noting it if it is a default."""
    if given is not None:
        return given
    mach = known(aircraft.requirements.mach)
    if (origin := aircraft.origins["design Mach"]).kind == "default":
        document.assume("cruise Mach", mach, origin.reason)
    return mach


def cruise_altitude_ft(
    document: Document, aircraft: Aircraft, given: float | None, mach: float
) -> float:
    """Return the altitude given, else the design's, else a jet transport's usual one."""
    if given is not None:
        return given
    is_transport = (if_known(aircraft.wing_area_m2) or 0) > _SMALLEST_TRANSPORT_WING_M2
    if (
        if_known(aircraft.requirements.altitude_m) is None
        and is_transport
        and mach >= defaults.SLOWEST_JET_MACH
    ):
        document.assume("cruise altitude", defaults.ALTITUDE_FT, defaults.JET_TRANSPORT, "ft")
        return defaults.ALTITUDE_FT
    altitude_ft = round(known(aircraft.requirements.altitude_m) / METRES_PER_FOOT, 3)
    if (origin := aircraft.origins["design altitude"]).kind == "default":
        document.assume("cruise altitude", origin.value, origin.reason, "ft")
    return altitude_ft


def note_turbofan(document: Document, design: Design, *, with_masses: bool = True) -> None:
    aircraft, turbofan = design.aircraft, design.turbofan
    note_defaults(document, aircraft, "engines", "bypass ratio", "technology year")
    # The argument has this bound, but a thrust that is sized, shared or read from a file has not.
    if turbofan.static_thrust_n > MAX_STATIC_THRUST_N:
        document.warn(
            f"Each engine has {turbofan.static_thrust_n / 1000:,.0f} kN of static thrust, and the "
            f"model is extrapolated above {MAX_STATIC_THRUST_N / 1000:,.0f} kN. Raise engine_count."
        )
    if aircraft.engines.opr is None:
        source = "usual at take-off for this year and thrust"
        document.assume("overall pressure ratio", round(turbofan.opr, 1), source)
    if aircraft.engines.static_thrust_n is None:
        rules = {
            "take-off": "the usual thrust for",
            "top of climb": f"{RESIDUAL_CLIMB_FT_MIN} ft/min in hand after a take-off at",
        }
        need = design.engine_sized_by
        source = f"static, sized for {need}: {rules[need]} {design.masses.mtow_kg:,.0f} kg"
        thrust_lbf = round(turbofan.static_thrust_n / NEWTONS_PER_POUND_FORCE)
        document.assume("thrust per engine", thrust_lbf, source, "lbf")
        note_masses(document, design, list_estimates=with_masses)


def note_nacelles(document: Document, design: Design) -> None:
    if nacelles := design.drag_basis.nacelles:
        size = "{} of {:.1f} m × {:.1f} m".format(*nacelles)
        document.assume("nacelles", size, "their drag is that of the engine's usual nacelle")
        note_defaults(document, design.aircraft, "engines", "bypass ratio")


def note_deck(document: Document, design: Design) -> None:
    if (own := if_known(design.aircraft.own_deck)) is None:
        note_turbofan(document, design)
        return
    note_defaults(document, design.aircraft, "engines")
    if own.table is document.peek(EngineDeck):
        document.stored(EngineDeck)


def note_masses(document: Document, design: Design, *, list_estimates: bool = True) -> None:
    """Record the assumptions that the masses rest on.

    With `list_estimates`, an estimate that no tool has reported is itself listed.
    """
    aircraft, masses = design.aircraft, design.masses
    own = aircraft.own_masses
    if own and own.table is document.peek(Masses):
        document.stored(Masses)
    if own and own.describes and not (masses.is_derived or aircraft.oew_kg):
        document.warn("The file's masses do not follow the changes made: no equation holds for it.")
    has_oew = aircraft.oew_kg or (own and own.table.oew_kg)
    list_estimates = list_estimates and not document.has_stored(Masses)
    if not has_oew:
        note_defaults(document, aircraft, "passengers", "technology year")
        if list_estimates:
            document.assume(
                "operating empty mass", round(masses.oew_kg), "FLOPS mass build-up", "kg"
            )
    if aircraft.mtow_kg is None:
        note_defaults(document, aircraft, "payload" if not list_estimates else "passengers")
        if aircraft.requirements.range_m is None:
            source = f"with no design range, the wing's tanks {DESIGN_SHARE_OF_TANKS:.0%} full"
            document.assume("design fuel", round(masses.design_fuel_kg), source, "kg")
        if list_estimates:
            source = "empty mass, design payload and design fuel"
            document.assume("design take-off mass", round(masses.mtow_kg), source, "kg")
