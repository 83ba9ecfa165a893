"""An aircraft's design masses."""

from pydantic import Field

from agent_mcp.aircraft.tables.result import Result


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
    """Estimated from the wing's volume."""
    groups: dict[str, dict[str, float]] = Field(default_factory=dict)
    """Items in kg by group, which sum to the OEW; only an estimate has them."""

    @property
    def design_fuel_kg(self) -> float:
        """The fuel on board at the MTOW, with the design payload if one is stated."""
        return self.mtow_kg - self.oew_kg - (self.design_payload_kg or 0)

    @property
    def carried_fuel_kg(self) -> float:
        """The design fuel, or what the tanks hold if that is less."""
        return min(self.design_fuel_kg, self.fuel_capacity_kg or self.design_fuel_kg)
