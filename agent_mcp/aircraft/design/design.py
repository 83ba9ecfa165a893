"""The engine, drag and masses of an aircraft, closed so that they agree with each other."""

from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise

from agent_mcp.aircraft import flight
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.design import adjusting, closing, weighing
from agent_mcp.aircraft.design.aerodynamics import Aerodynamics
from agent_mcp.aircraft.design.aircraft import Aircraft, if_known, known
from agent_mcp.aircraft.design.propulsion import Propulsion, takeoff_thrust_n
from agent_mcp.aircraft.design.weighing import Weighing
from agent_mcp.aircraft.flight import Condition, FlightPlan, PointMass
from agent_mcp.aircraft.masses import Groups, MassCase, loaded_cg_m, total_kg
from agent_mcp.aircraft.tables import DragBasis, DragPolar, EngineDeck, Masses
from agent_mcp.aircraft.turbofan import Turbofan

TOP_OF_CLIMB_SHARE = 0.975
"""Of the take-off mass, once the climb's fuel is burnt."""
DESIGN_SHARE_OF_TANKS = 0.95
"""An airliner's quoted range is flown with its passengers and nearly full tanks."""

# No transport takes off with more of its mass as fuel.
_MOST_FUEL_SHARE = 0.45
_FIRST_WING_LOADING_KG_M2 = 450
# A take-off mass that passes this wing loading has no consistent value to reach.
_MAX_WING_LOADING_KG_M2 = 1200


class Design:
    """An aircraft's engine, polar, masses and range, each computed when it is first asked for.

    The polar and the deck are the file's own where it has them, and else the models'. A flow
    solution is never an input, so no mass depends on which tools have run.
    """

    def __init__(self, aircraft: Aircraft) -> None:
        self.aircraft = aircraft
        self.iterations = 0
        self._propulsion = Propulsion(aircraft, lambda other: self._design_of(other).turbofan)
        self._aerodynamics = Aerodynamics(self._propulsion)

    @cached_property
    def turbofan(self) -> Turbofan:
        thrust_n = self.aircraft.engines.static_thrust_n
        return self._propulsion.turbofan_of(thrust_n) if thrust_n else self._closed.turbofan

    @cached_property
    def engine_sized_by(self) -> str:
        """The requirement that sets the thrust, where none is given."""
        needs = self.thrusts_needed_n(self.masses.mtow_kg, self.turbofan)
        return max(needs, key=needs.__getitem__)

    @cached_property
    def deck(self) -> EngineDeck:
        return self._propulsion.own_deck() or self._propulsion.model_deck(self.turbofan)

    @cached_property
    def polar(self) -> DragPolar:
        return self._aerodynamics.polar(self._propulsion.turbofan_if_any(self.aircraft))

    @property
    def drag_basis(self) -> DragBasis:
        return self._drag_case.basis

    def solved_polar(self, stored: DragPolar) -> DragPolar:
        """Adjust a stored polar to this aircraft's nacelles and technology."""
        filed = self._design_of(self.aircraft.as_filed or self.aircraft)
        before = adjusting.DragCase(
            if_known(filed.aircraft.shape), stored.basis or filed.drag_basis
        )
        return adjusting.adjusted_polar(stored, before, self._drag_case)

    def polar_adjusted_from(self, other: "Design", polar: DragPolar) -> DragPolar:
        """Adjust a polar of the other aircraft to this one."""
        return adjusting.adjusted_polar(polar, other._drag_case, self._drag_case)

    @cached_property
    def engine_mass_kg(self) -> float:
        return self._propulsion.mass_kg(self.turbofan)

    @cached_property
    def masses(self) -> Masses:
        return weighing.own_masses(self.aircraft) or self._closed.masses()

    @property
    def mass_case(self) -> MassCase:
        """The inputs of the mass equations."""
        return self._closed.case

    @cached_property
    def groups(self) -> Groups:
        """The items of the estimate, scaled to any empty mass that is given."""
        scale = self.masses.oew_kg / self.estimated_oew_kg
        return {
            name: {item: scale * mass_kg for item, mass_kg in items.items()}
            for name, items in self._closed.groups.items()
        }

    @property
    def cg_m(self) -> float:
        """The x of the centre of gravity at MTOW, with the design payload and the rest as fuel."""
        # A file's own masses may state no payload, and the requirements then have the default.
        payload_kg = known(self.aircraft.requirements.payload_kg)
        fuel_kg = self.masses.mtow_kg - self.masses.oew_kg - payload_kg
        return loaded_cg_m(self.mass_case, self.groups, payload_kg, fuel_kg)

    @cached_property
    def range_m(self) -> float:
        """The design range: the one required, else what the MTOW and the tanks allow."""
        if required_m := self.aircraft.requirements.range_m:
            return required_m
        mass_kg = self._design_takeoff_kg
        fuel_kg = mass_kg - self.masses.oew_kg - known(self.aircraft.requirements.payload_kg)
        plan = FlightPlan(1000 * METRES_PER_NAUTICAL_MILE, known(self.aircraft.requirements.mach))
        aircraft = self.point_mass(self.polar, self.deck)
        return flight.fly_as_far(aircraft, plan, mass_kg, fuel_kg).plan.range_m

    @property
    def estimated_oew_kg(self) -> float:
        """The empty mass by the equations alone, whatever the call or the file gives."""
        return total_kg(self._closed.groups)

    @property
    def estimated_max_payload_kg(self) -> float:
        return weighing.max_payload_kg(self.aircraft)

    @property
    def estimated_landing_kg(self) -> float:
        return self._closed.landing_kg

    def design_mission(self, range_m: float) -> flight.Mission:
        """Fly the design payload this far, at the design Mach number and the best levels."""
        return self._fly(self.polar, self.deck, range_m, self._design_takeoff_kg)

    @property
    def _design_takeoff_kg(self) -> float:
        """The MTOW, unless no range is required and the tanks are full below it."""
        found = self.masses
        if if_known(self.aircraft.airframe) is None or self.aircraft.requirements.range_m:
            return found.mtow_kg
        zero_fuel_kg = found.oew_kg + known(self.aircraft.requirements.payload_kg)
        return min(found.mtow_kg, zero_fuel_kg + (found.fuel_capacity_kg or 0))

    def point_mass(self, polar: DragPolar, deck: EngineDeck) -> PointMass:
        area_m2 = if_known(self.aircraft.wing_area_m2) or polar.reference_area_m2
        return PointMass(polar, deck, area_m2)

    def thrusts_needed_n(self, mtow_kg: float, turbofan: Turbofan) -> dict[str, float]:
        """Return the static thrust that each requirement asks of an engine like this one."""
        wanted, count = self.aircraft.requirements, self.aircraft.engines.count
        needs = {"take-off": takeoff_thrust_n(mtow_kg, count)}
        mach, altitude_m = if_known(wanted.mach), if_known(wanted.altitude_m)
        area_m2 = if_known(self.aircraft.wing_area_m2)
        if mach and altitude_m and area_m2:
            top, mass_kg = Condition(mach, altitude_m), TOP_OF_CLIMB_SHARE * mtow_kg
            if top.lift_coefficient(mass_kg, area_m2) < flight.MAX_CRUISE_CL:
                thrust_n = self._aerodynamics.drag_n(turbofan, top, mass_kg)
                thrust_n += top.residual_climb_thrust(mass_kg)
                lapse = turbofan.max_thrust_n(mach, altitude_m) / turbofan.static_thrust_n
                needs["top of climb"] = thrust_n / count / lapse
        return needs

    def turbofan_for(self, mtow_kg: float) -> Turbofan:
        """Return the engine that a take-off mass needs."""
        return design_of(replace(self.aircraft, mtow_kg=mtow_kg))._closed.turbofan

    @cached_property
    def _closed(self) -> Weighing:
        """The take-off mass and the engine: each is given, or follows from the other."""
        aircraft, given_n = self.aircraft, self.aircraft.engines.static_thrust_n
        given_kg = known(aircraft.mtow_kg)
        if given_kg and given_n:
            self.iterations = 1
            return self._weighing(given_kg, given_n)
        area_m2 = 0 if given_kg else known(aircraft.airframe).wing_area_m2
        reaches_altitude: list[bool] = []

        def improve(mtow_kg: float, thrust_n: float) -> tuple[float, float]:
            if area_m2 and mtow_kg > _MAX_WING_LOADING_KG_M2 * area_m2:
                raise closing.NoClosureError(
                    "No take-off mass closes: this wing cannot lift the design payload and the "
                    "fuel for the design range. Lower the payload or the range."
                )
            trial = self._weighing(mtow_kg, thrust_n)
            next_kg = given_kg or closing.next_mass_kg(mtow_kg, self._needed_kg(trial))
            if given_n:
                return next_kg, given_n
            needs = self.thrusts_needed_n(next_kg, trial.turbofan)
            reaches_altitude.append("top of climb" in needs)
            return next_kg, max(needs.values())

        first_kg = given_kg or _FIRST_WING_LOADING_KG_M2 * area_m2
        first_n = given_n or takeoff_thrust_n(first_kg, aircraft.engines.count)
        try:
            (mtow_kg, thrust_n), self.iterations = closing.close(improve, (first_kg, first_n))
        except closing.NoClosureError:
            # A mass that only grows passes the wing's limit once. This one swings across it.
            if sum(a != b for a, b in pairwise(reaches_altitude)) > 2:
                altitude_ft = known(aircraft.requirements.altitude_m) / METRES_PER_FOOT
                raise closing.NoClosureError(
                    f"No take-off mass closes: engines that reach {altitude_ft:,.0f} ft make the "
                    "aircraft too heavy for its wing there. Lower design_altitude_ft."
                ) from None
            raise
        return self._weighing(given_kg or mtow_kg, given_n or thrust_n)

    def _weighing(self, mtow_kg: float, thrust_n: float) -> Weighing:
        engine = self._propulsion.turbofan_of(thrust_n)
        return Weighing(self.aircraft, mtow_kg, engine, self._propulsion, _weighing_of)

    def _needed_kg(self, trial: Weighing) -> float:
        """Empty mass, payload and design fuel, for an aircraft that is built as the trial is."""
        wanted, zero_fuel_kg = self.aircraft.requirements, trial.zero_fuel_kg
        if wanted.range_m is None:
            tanks_kg = DESIGN_SHARE_OF_TANKS * known(self.aircraft.airframe).fuel_capacity_kg
            return min(zero_fuel_kg + tanks_kg, zero_fuel_kg / (1 - _MOST_FUEL_SHARE))
        if zero_fuel_kg > trial.mtow_kg:
            return zero_fuel_kg / 0.9
        has_own_deck = if_known(self.aircraft.own_deck)
        deck = self.deck if has_own_deck else self._propulsion.model_deck(trial.turbofan)
        polar = self._aerodynamics.polar(trial.turbofan)
        return zero_fuel_kg + self._fly(polar, deck, wanted.range_m, trial.mtow_kg).takeoff_fuel_kg

    def _fly(
        self, polar: DragPolar, deck: EngineDeck, range_m: float, mass_kg: float
    ) -> flight.Mission:
        plan = FlightPlan(range_m, known(self.aircraft.requirements.mach))
        return flight.fly(self.point_mass(polar, deck), plan, mass_kg)

    @cached_property
    def _drag_case(self) -> adjusting.DragCase:
        return self._aerodynamics.case_of(self.aircraft)

    def _design_of(self, other: Aircraft) -> "Design":
        return self if other is self.aircraft else design_of(other)


def _weighing_of(aircraft: Aircraft) -> Weighing:
    return design_of(aircraft)._closed


@lru_cache(maxsize=32)
def design_of(aircraft: Aircraft) -> Design:
    """Return an aircraft's `Design`. Equal aircraft share one, so work is not repeated."""
    return Design(aircraft)
