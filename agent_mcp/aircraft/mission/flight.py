"""A whole mission with its reserves, at a given take-off mass or closed on its payload."""

from collections.abc import Callable
from dataclasses import dataclass

from agent_mcp.aircraft.atmosphere import (
    GRAVITY,
    METRES_PER_FOOT,
    METRES_PER_NAUTICAL_MILE,
    TSFC_PER_HOUR_PER_SI,
)
from agent_mcp.aircraft.mission import segments
from agent_mcp.aircraft.mission.performance import Aircraft, Condition
from agent_mcp.aircraft.mission.segments import PATTERN_ALTITUDE_M, Segment, State
from agent_mcp.errors import SolverError

TAXI_OUT_MIN = 9
TAXI_IN_MIN = 5
CONTINGENCY_SHARE = 0.05
ALTERNATE_NMI = 200
HOLD_MIN = 30
# No clean transport wing cruises above this; most meet buffet well before.
MAX_CRUISE_CL = 1.0

_ALTERNATE_ALTITUDE_M = 22_000 * METRES_PER_FOOT
_ALTITUDE_STEP_M = 1000 * METRES_PER_FOOT
_DISTANCE_TOLERANCE_M = 1.0
_MASS_TOLERANCE_KG = 0.05
# Only a first guess of the way down, from the cruise and from the alternate's level.
_FIRST_ARRIVALS_M = (220_000.0, 140_000.0)
_USUAL_ITERATIONS, _MAX_ITERATIONS = 8, 40


@dataclass(frozen=True)
class Leg:
    """From the start of a climb to a stop on the runway."""

    climb: Segment
    cruise: Segment
    descent: Segment
    landing: Segment

    @property
    def segments(self) -> list[Segment]:
        return [self.climb, self.cruise, self.descent, self.landing]

    @property
    def arrival_m(self) -> float:
        return self.descent.end.distance_m + self.landing.end.distance_m

    @property
    def fuel_kg(self) -> float:
        return self.climb.start.mass_kg - self.landing.end.mass_kg


@dataclass(frozen=True)
class Mission:
    aircraft: Aircraft
    taxi_out: Segment
    takeoff: Segment
    leg: Leg
    taxi_in: Segment
    alternate: Leg
    hold: Segment

    @property
    def segments(self) -> list[Segment]:
        return [self.taxi_out, self.takeoff, *self.leg.segments, self.taxi_in]

    @property
    def takeoff_mass_kg(self) -> float:
        return self.takeoff.start.mass_kg

    @property
    def trip_fuel_kg(self) -> float:
        return self.takeoff.fuel_kg + self.leg.fuel_kg

    @property
    def block_fuel_kg(self) -> float:
        return self.taxi_out.fuel_kg + self.trip_fuel_kg + self.taxi_in.fuel_kg

    @property
    def reserves_kg(self) -> dict[str, float]:
        return {
            "contingency": CONTINGENCY_SHARE * self.trip_fuel_kg,
            "alternate": self.alternate.fuel_kg,
            "hold": self.hold.fuel_kg,
        }

    @property
    def takeoff_fuel_kg(self) -> float:
        """On board at brake release, when the taxi out is already burnt."""
        return self.trip_fuel_kg + self.taxi_in.fuel_kg + sum(self.reserves_kg.values())

    @property
    def top_of_climb(self) -> State:
        return self.leg.cruise.start

    @property
    def top_of_climb_drag(self) -> float:
        return self.aircraft.drag(self.top_of_climb.at, self.top_of_climb.mass_kg)

    @property
    def required_thrust(self) -> float:
        top = self.top_of_climb
        return self.top_of_climb_drag + top.at.residual_climb_thrust(top.mass_kg)

    @property
    def thrust_margin(self) -> float:
        return self.aircraft.max_thrust(self.top_of_climb.at) - self.required_thrust

    @property
    def mid_cruise(self) -> "CruiseFigures":
        states = self.leg.cruise.states
        at, mass_kg = states[0].at, states[len(states) // 2].mass_kg
        drag = self.aircraft.drag(at, mass_kg)
        return CruiseFigures(
            cl=at.lift_coefficient(mass_kg, self.aircraft.polar.reference_area_m2),
            l_over_d=mass_kg * GRAVITY / drag,
            tsfc_per_h=self.aircraft.fuel_flow(at, drag) / drag * TSFC_PER_HOUR_PER_SI,
        )


@dataclass(frozen=True)
class CruiseFigures:
    cl: float
    l_over_d: float
    tsfc_per_h: float


def fly(aircraft: Aircraft, cruise: Condition, range_m: float, takeoff_mass_kg: float) -> Mission:
    """Fly from a given mass. The fuel may come out as more than the aircraft can carry."""
    mission = _fly(aircraft, cruise, range_m, takeoff_mass_kg)
    return _with_thrust_checked(mission)


def fly_closed(
    aircraft: Aircraft,
    cruise: Condition,
    range_m: float,
    zero_fuel_mass_kg: float,
    check_mass: Callable[[float], None],
) -> Mission:
    """Fly from the mass that carries just the fuel for this mission and its reserves.

    The mass is approached from below, so whatever stops a trial would stop the true mission too.
    `check_mass` sees each such lower bound, and raises if it is too much.
    """
    mass_kg = zero_fuel_mass_kg
    earlier: tuple[float, float] | None = None
    mission = None
    for iteration in range(_MAX_ITERATIONS):
        check_mass(mass_kg)
        mission = _fly(aircraft, cruise, range_m, mass_kg, mission)
        shortfall_kg = zero_fuel_mass_kg + mission.takeoff_fuel_kg - mass_kg
        # Fuel jumps where a short leg drops a flight level, so no mass may close exactly there.
        is_on_a_jump = iteration >= _USUAL_ITERATIONS and shortfall_kg < 0
        if abs(shortfall_kg) < _MASS_TOLERANCE_KG or is_on_a_jump:
            return _with_thrust_checked(mission)
        # The secant's slope is the share of an added kilogram that is not burnt to carry it.
        slope = (earlier[1] - shortfall_kg) / (mass_kg - earlier[0]) if earlier else 1
        earlier = (mass_kg, shortfall_kg)
        mass_kg += shortfall_kg / min(max(slope, 0.5), 1)
    raise SolverError(
        f"No take-off mass carries the fuel for {range_m / METRES_PER_NAUTICAL_MILE:,.0f} nmi: "
        "more fuel only burns more. Shorten the range or carry less."
    )


def _with_thrust_checked(mission: Mission) -> Mission:
    if mission.thrust_margin < 0:
        top = mission.top_of_climb
        raise segments.too_little_thrust(mission.aircraft, top.at, top.mass_kg)
    return mission


def _fly(
    aircraft: Aircraft,
    cruise: Condition,
    range_m: float,
    mass_kg: float,
    like: Mission | None = None,
) -> Mission:
    """`like` is a trial at a mass nearby, which tells where the descents will start."""
    arrival_m, diverted_arrival_m = (
        (like.leg.arrival_m, like.alternate.arrival_m) if like else _FIRST_ARRIVALS_M
    )
    _check_wing_can_cruise(aircraft, cruise, mass_kg)
    burnt = segments.taxi(aircraft, "taxi out", mass_kg, 60 * TAXI_OUT_MIN)
    ramp_mass_kg = mass_kg + burnt.fuel_kg
    taxi_out = Segment(
        burnt.name,
        [State(burnt.start.at, ramp_mass_kg), State(burnt.end.at, mass_kg, burnt.end.time_s)],
    )
    takeoff = segments.take_off(aircraft, mass_kg)
    leg = _leg(aircraft, takeoff.end, cruise, range_m - takeoff.end.distance_m, arrival_m)
    # A trial that has burnt most of its mass is far too light; its reserves need only be finite.
    arrival_kg = max(leg.landing.end.mass_kg, 0.3 * mass_kg)
    taxi_in = segments.taxi(aircraft, "taxi in", arrival_kg, 60 * TAXI_IN_MIN)
    missed_approach = State(leg.descent.end.at, arrival_kg)
    diversion = _lowered(cruise, min(cruise.altitude_m, _ALTERNATE_ALTITUDE_M))
    diversion_m = ALTERNATE_NMI * METRES_PER_NAUTICAL_MILE
    alternate = _leg(aircraft, missed_approach, diversion, diversion_m, diverted_arrival_m)
    hold = segments.hold(aircraft, alternate.descent.end.mass_kg, 60 * HOLD_MIN)
    return Mission(aircraft, taxi_out, takeoff, leg, taxi_in, alternate, hold)


def _check_wing_can_cruise(aircraft: Aircraft, cruise: Condition, mass_kg: float) -> None:
    area_m2 = aircraft.polar.reference_area_m2
    cl = cruise.lift_coefficient(mass_kg, area_m2)
    if cl > MAX_CRUISE_CL:
        raise SolverError(
            f"A wing of {area_m2:,.1f} m² cannot carry {mass_kg:,.0f} kg at {cruise}: that takes a "
            f"lift coefficient of {cl:.2f}, and a clean wing gives at most {MAX_CRUISE_CL:g}. "
            "Cruise lower or faster, or carry less."
        )


def _lowered(cruise: Condition, altitude_m: float) -> Condition:
    """At the same indicated speed, which keeps the wing at about its cruise lift coefficient."""
    if altitude_m >= cruise.altitude_m:
        return cruise
    return Condition.at_calibrated_speed(cruise.calibrated_speed, altitude_m)


def _leg(
    aircraft: Aircraft, start: State, cruise: Condition, distance_m: float, arrival_m: float
) -> Leg:
    """A leg too short for its climb and descent is flown at the highest level that fits."""
    altitude_m = cruise.altitude_m
    while altitude_m >= PATTERN_ALTITUDE_M:
        if leg := _leg_at(aircraft, start, _lowered(cruise, altitude_m), distance_m, arrival_m):
            return leg
        altitude_m -= _ALTITUDE_STEP_M
    raise SolverError(
        "The range is shorter than this aircraft's take-off, acceleration and approach together. "
        "Give a longer one."
    )


def _leg_at(
    aircraft: Aircraft, start: State, cruise: Condition, distance_m: float, arrival_m: float
) -> Leg | None:
    path = segments.speed_schedule(cruise)
    climb = segments.climb(aircraft, start, path)
    mass_kg = climb.end.mass_kg
    left_m = distance_m - climb.end.distance_m
    cruise_m = max(left_m - arrival_m, 0)
    # The way down is longer for a heavier aircraft, and that depends on how far it has cruised.
    for _ in range(_MAX_ITERATIONS):
        level = segments.level(aircraft, "cruise", cruise, mass_kg, cruise_m / cruise.speed)
        descent = segments.descend(aircraft, max(level.end.mass_kg, 0.3 * mass_kg), path)
        leg = Leg(climb, level, descent, segments.land(aircraft, descent.end))
        gap_m = left_m - cruise_m - leg.arrival_m
        if abs(gap_m) < _DISTANCE_TOLERANCE_M:
            break
        if cruise_m == 0 and gap_m < 0:
            return None
        cruise_m = max(cruise_m + gap_m, 0)
    return leg
