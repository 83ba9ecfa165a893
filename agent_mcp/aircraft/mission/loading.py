"""What the aircraft weighs on one mission, and whether it may."""

from dataclasses import dataclass
from typing import Self

from agent_mcp.aircraft import design
from agent_mcp.aircraft.cpacs import Document, Masses
from agent_mcp.errors import InputError, SolverError

# Past a limit by less than the method's error, a mission is in doubt and not impossible: 8% of
# the fuel is 2% of the take-off mass, and an estimated limit has the mass estimate's error too.
_DOUBT_OF_STATED_LIMIT = 0.02
_DOUBT_OF_ESTIMATED_LIMIT = 0.1
# No jet transport lifts more than about two and a half times its empty mass.
_MOST_MASS_OVER_EMPTY = 3.0


@dataclass(frozen=True)
class Loading:
    oew_kg: float
    design: Masses | None
    """None where the call gives its own empty mass, to which the file's limits do not apply."""

    @classmethod
    async def of(cls, document: Document, oew_kg: float | None) -> Self:
        if oew_kg is not None:
            return cls(oew_kg, None)
        masses = await design.masses(document)
        return cls(masses.oew_kg, masses)

    @property
    def source(self) -> str:
        return self.design.source if self.design else "the empty mass given"

    def check_takeoff_mass(self, mass_kg: float, is_given: bool = False) -> None:
        """A mass that the user gives counts for more than our estimate of the limit."""
        remedy = "Shorten the range or carry less."
        if self.design is None or (is_given and self.design.mtow_is_estimate):
            limit_kg = _MOST_MASS_OVER_EMPTY * self.oew_kg
            limit = f"{_MOST_MASS_OVER_EMPTY:g} times the empty mass, which no transport lifts"
        else:
            is_estimate = self.design.mtow_is_estimate
            doubt = _DOUBT_OF_ESTIMATED_LIMIT if is_estimate else _DOUBT_OF_STATED_LIMIT
            limit_kg = self.design.mtow_kg * (1 + doubt)
            limit = f"the {self._mtow_name} of {self.design.mtow_kg:,.0f} kg"
            if is_estimate:
                remedy += (
                    " If the aircraft is built for more, give its masses, or run weights_estimate "
                    "with its design range and payload."
                )
        if mass_kg > limit_kg:
            raise SolverError(
                f"The mission cannot be flown: it takes off at {mass_kg:,.0f} kg or more, above "
                f"{limit}. {remedy}"
            )

    def spare_mass(self, takeoff_mass_kg: float, payload_kg: float, fuel_kg: float) -> float:
        """What a given take-off mass leaves over."""
        spare_kg = takeoff_mass_kg - self.oew_kg - payload_kg - fuel_kg
        if spare_kg < -0.5:
            payload = f", {payload_kg:,.0f} kg of payload" if payload_kg else ""
            raise SolverError(
                f"The mission cannot be flown from {takeoff_mass_kg:,.0f} kg: that is "
                f"{-spare_kg:,.0f} kg short of the empty mass of {self.oew_kg:,.0f} kg{payload} "
                f"and {fuel_kg:,.0f} kg of fuel with reserves. Raise weight_kg, or leave it out."
            )
        return max(spare_kg, 0)

    def check_above_empty(self, takeoff_mass_kg: float) -> None:
        if takeoff_mass_kg <= self.oew_kg:
            raise InputError(
                f"weight_kg is the take-off mass, and {takeoff_mass_kg:,.0f} kg is not above the "
                f"empty mass of {self.oew_kg:,.0f} kg ({self.source})."
            )

    def warn_of_limits(
        self, document: Document, takeoff_kg: float, landing_kg: float, payload_kg: float
    ) -> None:
        if self.design is None:
            return
        zero_fuel_kg = self.oew_kg + payload_kg
        for what, mass_kg, name, limit_kg in (
            ("take-off mass", takeoff_kg, self._mtow_name, self.design.mtow_kg),
            ("landing mass", landing_kg, "maximum landing mass", self.design.max_landing_kg),
            ("zero-fuel mass", zero_fuel_kg, "maximum", self.design.max_zero_fuel_kg),
            ("fuel", takeoff_kg - zero_fuel_kg, "estimated capacity", self.design.fuel_capacity_kg),
        ):
            if limit_kg and round(mass_kg) > round(limit_kg):
                document.warn(
                    f"The {what}, {mass_kg:,.0f} kg, is above the {name} of {limit_kg:,.0f} kg."
                )

    @property
    def _mtow_name(self) -> str:
        is_estimate = self.design and self.design.mtow_is_estimate
        return "estimated design take-off mass" if is_estimate else "maximum take-off mass"
