"""Flying a mission from a given take-off mass, or from the one that closes on its payload."""

from collections.abc import Callable
from dataclasses import replace

from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE, METRES_PER_SECOND_PER_KNOT
from agent_mcp.aircraft.flight import levels, segments
from agent_mcp.aircraft.flight.leg import Leg, Pilot
from agent_mcp.aircraft.flight.mission import Mission
from agent_mcp.aircraft.flight.performance import Condition, Day, PointMass
from agent_mcp.aircraft.flight.plan import TAXI_IN_MIN, TAXI_OUT_MIN, FlightPlan
from agent_mcp.aircraft.flight.route import diversion_route, trip_route
from agent_mcp.aircraft.flight.segments import PATTERN_ALTITUDE_M, FlightState, Segment
from agent_mcp.errors import InputError, SolverError

# No clean transport wing cruises above this; most meet buffet well before.
MAX_CRUISE_CL = 1.0

_SLOWEST_MACH = 0.1
_DISTANCE_TOLERANCE_M = 1.0
_MASS_TOLERANCE_KG = 0.01
# Both are shares of the take-off mass.
_FUEL_TOLERANCE, _USUAL_RESERVE_SHARE = 2e-6, 0.04
_USUAL_ITERATIONS, _MAX_ITERATIONS = 10, 40
# Each pass leaves a few thousandths of the error in the mass that the descent is flown with.
_DESCENT_PASSES = 3
# A trial that has burnt more is far too light, and what follows it need only be finite.
_LEAST_MASS_SHARE = 0.3


def fly(aircraft: PointMass, plan: FlightPlan, takeoff_mass_kg: float) -> Mission:
    """Fly from a given mass. The fuel may come out as more than the aircraft can carry."""
    trials, arrival_kg = _Trials(aircraft, plan), takeoff_mass_kg
    for _ in range(_DESCENT_PASSES):
        takeoff, leg = trials.trip(takeoff_mass_kg, arrival_kg)
        arrival_kg = max(leg.descent.end.mass_kg, _LEAST_MASS_SHARE * takeoff_mass_kg)
    return _checked(trials.mission(takeoff, leg, arrival_kg))


def fly_closed(
    aircraft: PointMass,
    plan: FlightPlan,
    zero_fuel_kg: float,
    check_mass: Callable[[float], None] | None = None,
) -> Mission:
    """Fly from the mass that carries just the fuel for this mission and its reserves.

    The mass is approached from below, give or take a fraction of a per cent, so whatever stops a
    trial would stop the true mission too. `check_mass` sees each, and raises if it is too much.
    """
    trials = _Trials(aircraft, plan)
    mass_kg = arrival_kg = zero_fuel_kg
    trip, reserve = _Trend(), _Trend()
    for iteration in range(_MAX_ITERATIONS):
        if check_mass:
            check_mass(mass_kg)
        mission = trials.mission(*trials.trip(mass_kg, arrival_kg), arrival_kg)
        shortfall_kg = zero_fuel_kg + mission.takeoff_fuel_kg - mass_kg
        # Without step climbs fuel jumps where a level passes out of reach, so no mass may close.
        is_on_a_jump = iteration >= _USUAL_ITERATIONS and shortfall_kg < 0
        if abs(shortfall_kg) < _MASS_TOLERANCE_KG or is_on_a_jump:
            return _checked(mission)
        # A Newton step in two masses. The fuel to the end of the descent follows the take-off
        # mass. The landing, the taxi in, the alternate and the hold follow the arrival mass.
        contingency_kg = mission.reserves_kg["contingency"]
        to_arrival_kg = mass_kg - mission.leg.descent.end.mass_kg
        trip.add(mass_kg, to_arrival_kg)
        reserve.add(arrival_kg, mission.takeoff_fuel_kg - to_arrival_kg - contingency_kg)
        missing_kg = zero_fuel_kg + contingency_kg + reserve.fuel_kg - arrival_kg
        growth = 1 / (1 - reserve.slope)
        kept = 1 - trip.slope * (1 + plan.contingency_frac * growth)
        more_kg = (shortfall_kg + (growth - 1) * missing_kg) / max(kept, 0.2)
        arrival_kg += growth * (missing_kg + plan.contingency_frac * trip.slope * more_kg)
        mass_kg += more_kg
    raise SolverError(
        f"No take-off mass carries the fuel for {plan.range_m / METRES_PER_NAUTICAL_MILE:,.0f} "
        "nmi: more fuel only burns more. Shorten the range or carry less."
    )


def fly_as_far(
    aircraft: PointMass, plan: FlightPlan, takeoff_mass_kg: float, fuel_kg: float
) -> Mission:
    """Find the range that uses just `fuel_kg`, reserves included, starting from the plan's."""
    earlier = 0.0, _USUAL_RESERVE_SHARE * takeoff_mass_kg
    for _ in range(_USUAL_ITERATIONS):
        mission = fly(aircraft, plan, takeoff_mass_kg)
        needed_kg, range_m = mission.takeoff_fuel_kg, plan.range_m
        if abs(needed_kg - fuel_kg) < _FUEL_TOLERANCE * takeoff_mass_kg or needed_kg == earlier[1]:
            break
        slope = (range_m - earlier[0]) / (needed_kg - earlier[1])
        earlier = range_m, needed_kg
        # A first slope may be far out, where the reserves are not the usual ones.
        better_m = range_m + abs(slope) * (fuel_kg - needed_kg)
        plan = replace(plan, range_m=min(max(better_m, range_m / 3), 6 * range_m))
    return mission


class _Trend:
    """How fuel grows with a mass, by the secant of the last two trials."""

    def __init__(self) -> None:
        self.mass_kg = self.fuel_kg = self.slope = 0.0

    def add(self, mass_kg: float, fuel_kg: float) -> None:
        # Over a smaller change the slope would be that of the trials' own error.
        if self.mass_kg and abs(mass_kg - self.mass_kg) > 5:
            slope = (fuel_kg - self.fuel_kg) / (mass_kg - self.mass_kg)
            self.slope = min(max(slope, 0), 0.6)
        self.mass_kg, self.fuel_kg = mass_kg, fuel_kg


class _Trials:
    """One plan, flown from several masses."""

    def __init__(self, aircraft: PointMass, plan: FlightPlan) -> None:
        _check_cruise_point(plan)
        self._plan = plan
        self._day = Day(aircraft, plan.isa_deviation_k, plan.headwind_m_s)
        self._trip = Pilot(self._day, trip_route(aircraft, plan))
        self._diversion = Pilot(
            Day(aircraft, plan.isa_deviation_k), diversion_route(aircraft, plan)
        )
        slowest = min(map(self._day.speed, self._trip.route.path))
        if plan.headwind_m_s >= slowest:
            raise InputError(
                f"A headwind of {plan.headwind_m_s / METRES_PER_SECOND_PER_KNOT:.0f} kt is more "
                f"than the {slowest / METRES_PER_SECOND_PER_KNOT:.0f} kt at which the "
                "aircraft climbs. Give the mean headwind along the route."
            )

    def trip(self, mass_kg: float, arrival_kg: float) -> tuple[Segment, Leg]:
        if self._plan.altitude_m is not None:
            cruise = Condition(self._plan.mach, self._plan.altitude_m)
            _check_wing_can_cruise(self._day.aircraft, cruise, mass_kg)
        takeoff = segments.take_off(self._day, mass_kg, self._trip.route.path[0])
        distance_m = self._plan.range_m - takeoff.end.distance_m
        leg = self._trip.fly(takeoff.end, distance_m, arrival_kg)
        if leg.distance_m > distance_m + _DISTANCE_TOLERANCE_M:
            raise SolverError(
                "The range is shorter than this aircraft's take-off, acceleration and approach "
                "together. Give a longer one."
            )
        return takeoff, leg

    def mission(self, takeoff: Segment, leg: Leg, arrival_kg: float) -> Mission:
        """With the taxi, and the reserves for an approach that is missed at `arrival_kg`."""
        day, plan, mass_kg = self._day, self._plan, takeoff.start.mass_kg
        ramp_kg = mass_kg + 60 * TAXI_OUT_MIN * segments.taxi_fuel_flow(day)
        alternate_kg = self._alternate_kg(leg.landing.states[1].at, arrival_kg)
        return Mission(
            day,
            plan,
            segments.taxi(day, "taxi out", ramp_kg, 60 * TAXI_OUT_MIN),
            takeoff,
            leg,
            segments.taxi(day, "taxi in", leg.landing.end.mass_kg, 60 * TAXI_IN_MIN),
            reserves_kg={
                "contingency": plan.contingency_frac * (mass_kg - leg.landing.end.mass_kg),
                "alternate": alternate_kg,
                "hold": segments.hold(day, arrival_kg - alternate_kg, plan.hold_s).fuel_kg,
            },
        )

    def _alternate_kg(self, approach: Condition, mass_kg: float) -> float:
        if not self._plan.alternate_m:
            return 0
        pilot = self._diversion
        clean = segments.retract_flaps(
            pilot.day, FlightState(approach, mass_kg), pilot.route.path[0]
        )
        # So short a flight burns too little to change its own descent.
        leg = pilot.fly(clean, self._plan.alternate_m - clean.distance_m, clean.mass_kg)
        return mass_kg - leg.landing.end.mass_kg


def _checked(mission: Mission) -> Mission:
    if mission.thrust_margin < 0:
        top = mission.top_of_climb
        raise levels.thrust_error(mission.day.point(top.at), top.mass_kg)
    return mission


def _check_cruise_point(plan: FlightPlan) -> None:
    is_too_low = plan.altitude_m is not None and plan.altitude_m < PATTERN_ALTITUDE_M
    if plan.mach < _SLOWEST_MACH or is_too_low:
        asked = (
            f"Mach {plan.mach:g}"
            if plan.altitude_m is None
            else Condition(plan.mach, plan.altitude_m)
        )
        raise InputError(
            f"No mission cruises at {asked}. Give cruise_mach, and a cruise_altitude_ft of 1,500 "
            "or more."
        )


def _check_wing_can_cruise(aircraft: PointMass, cruise: Condition, mass_kg: float) -> None:
    cl = cruise.lift_coefficient(mass_kg, aircraft.wing_area_m2)
    if cl > MAX_CRUISE_CL:
        raise SolverError(
            f"A wing of {aircraft.wing_area_m2:,.1f} m² cannot carry {mass_kg:,.0f} kg at "
            f"{cruise}: that takes a lift coefficient of {cl:.2f}, and a clean wing gives at most "
            f"{MAX_CRUISE_CL:g}. Cruise lower or faster, or carry less."
        )
