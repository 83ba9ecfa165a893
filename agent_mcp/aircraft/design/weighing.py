"""The masses of an aircraft that is built for one take-off mass and one engine."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from agent_mcp.aircraft.design import cabin
from agent_mcp.aircraft.design.aircraft import Aircraft, if_known, known
from agent_mcp.aircraft.design.propulsion import Propulsion
from agent_mcp.aircraft.masses import Groups, MassCase, Powerplant, total_kg, weigh
from agent_mcp.aircraft.masses.flops import LANDING_OVER_ZERO_FUEL
from agent_mcp.aircraft.tables import Masses
from agent_mcp.aircraft.turbofan import Turbofan
from agent_mcp.errors import InputError

MODEL_MASSES = "the FLOPS mass estimate"

# An airliner lands with its reserves, and with some cargo too.
_LEAST_LANDING_OVER_ZERO_FUEL = 1.1


def own_masses(aircraft: Aircraft) -> Masses | None:
    """Return the file's own masses if they are complete and need no estimate, else None."""
    own = aircraft.own_masses
    if not (own and own.table.oew_kg and own.table.mtow_kg == aircraft.mtow_kg):
        return None
    is_unchanged = own.describes is None and aircraft.oew_kg is None
    if not is_unchanged and if_known(aircraft.airframe) is not None:
        return None
    limits = {"fuel_capacity_kg": _fuel_capacity_kg(aircraft, own.table)}
    given = {"oew_kg": aircraft.oew_kg} if aircraft.oew_kg else {}
    return own.table.model_copy(update=limits | given)


def max_payload_kg(aircraft: Aircraft) -> float:
    """Return the payload with full seats and holds, or the design payload if more."""
    wanted, freight_kg = aircraft.requirements, known(aircraft.airframe).freight_capacity_kg
    return max(known(wanted.seats) * cabin.PASSENGER_KG + freight_kg, known(wanted.payload_kg))


@dataclass(frozen=True)
class Weighing:
    """The mass estimate of an aircraft at one trial take-off mass and one engine."""

    aircraft: Aircraft
    mtow_kg: float
    turbofan: Turbofan
    propulsion: Propulsion
    weighing_of: Callable[[Aircraft], "Weighing"]
    """That of another aircraft, such as the one that the file's own masses describe."""

    @cached_property
    def case(self) -> MassCase:
        aircraft, engines, turbofan = self.aircraft, self.aircraft.engines, self.turbofan
        return MassCase(
            airframe=known(aircraft.airframe),
            powerplant=Powerplant(
                on_wing=engines.count - engines.on_fuselage,
                on_fuselage=engines.on_fuselage,
                static_thrust_n=turbofan.static_thrust_n,
                dry_mass_kg=self.propulsion.mass_kg(turbofan),
                nacelle_length_m=turbofan.nacelle_length_m,
                nacelle_diameter_m=turbofan.nacelle_diameter_m,
            ),
            mtow_kg=self.mtow_kg,
            seats=known(aircraft.requirements.seats),
            mach=known(aircraft.requirements.mach),
            technology_year=aircraft.technology.year,
        )

    @cached_property
    def groups(self) -> Groups:
        """The equations' items, whatever empty mass is given."""
        return weigh(self.case)

    @property
    def oew_kg(self) -> float:
        """The empty mass given, else the file's adjusted for any change, else the estimate."""
        if self.aircraft.oew_kg:
            return self.aircraft.oew_kg
        own = self.aircraft.own_masses
        if not (own and own.table.oew_kg):
            return total_kg(self.groups)
        if own.describes is None:
            return own.table.oew_kg
        change_kg = total_kg(self.groups) - total_kg(self.weighing_of(own.describes).groups)
        return own.table.oew_kg + change_kg

    @property
    def zero_fuel_kg(self) -> float:
        """The empty mass plus the design payload."""
        return self.oew_kg + known(self.aircraft.requirements.payload_kg)

    @property
    def landing_kg(self) -> float:
        """The estimated maximum landing mass: enough for the most payload and the reserves."""
        zero_fuel_kg = self.oew_kg + max_payload_kg(self.aircraft)
        return min(LANDING_OVER_ZERO_FUEL * zero_fuel_kg, self.mtow_kg)

    def masses(self) -> Masses:
        aircraft, own = self.aircraft, self.aircraft.own_masses
        oew_kg, seats = self.oew_kg, self.case.seats
        if oew_kg >= self.mtow_kg:
            raise InputError(
                f"A take-off mass of {self.mtow_kg:,.0f} kg is too low: this airframe weighs about "
                f"{oew_kg:,.0f} kg empty."
            )
        # The file's limits stand until its take-off mass, or its lack of one, is overruled.
        given_kg = aircraft.mtow_kg or 0
        limits = own.table.model_dump() if own and own.table.mtow_kg == given_kg else {}
        estimate = Masses(
            source=self._source,
            is_derived=True,
            mtow_kg=self.mtow_kg,
            mtow_is_estimate=aircraft.mtow_kg is None,
            oew_kg=oew_kg,
            design_payload_kg=known(aircraft.requirements.payload_kg),
            passengers=seats,
            max_zero_fuel_kg=limits.get("max_zero_fuel_kg"),
            max_landing_kg=limits.get("max_landing_kg") or self._adjusted_landing_kg(),
        )
        filled = {"fuel_capacity_kg": _fuel_capacity_kg(aircraft, estimate)}
        return estimate.model_copy(update=filled)

    def _adjusted_landing_kg(self) -> float:
        """The file's own landing mass follows a new take-off mass by the estimate's difference."""
        own = self.aircraft.own_masses
        if not (own and own.describes and own.table.max_landing_kg):
            return self.landing_kg
        before, filed_kg = self.weighing_of(own.describes), own.table.max_landing_kg
        moved_kg = filed_kg + self.landing_kg - before.landing_kg
        reserves = min(filed_kg / before.zero_fuel_kg, _LEAST_LANDING_OVER_ZERO_FUEL)
        return min(max(moved_kg, reserves * self.zero_fuel_kg), self.mtow_kg)

    @property
    def _source(self) -> str:
        own = self.aircraft.own_masses
        if own is None:
            return MODEL_MASSES
        if own.table.mtow_kg and own.table.oew_kg:
            return f"{own.table.source}, moved by {MODEL_MASSES} for the changes made"
        return "a FLOPS estimate of what the file lacks"


def _fuel_capacity_kg(aircraft: Aircraft, masses: Masses) -> float | None:
    """An aircraft has tanks for its design mission, if need be outside the wing."""
    airframe = if_known(aircraft.airframe)
    if airframe is None:
        return masses.fuel_capacity_kg
    if aircraft.further_tanks_kg is not None:
        return airframe.fuel_capacity_kg + aircraft.further_tanks_kg
    needed_kg = 0 if masses.design_payload_kg is None else masses.design_fuel_kg
    return min(max(airframe.fuel_capacity_kg, needed_kg), airframe.most_fuel_kg)
