"""Each part of a flight, integrated from the mass at its start.

Climb, descent and changes of speed use the energy method: excess power is the rate of change of
energy height (Raymer, Aircraft Design, chapter 17). Steps are midpoint steps. The air is
standard and still, and both airports lie at sea level.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import (
    GRAVITY,
    METRES_PER_FOOT,
    METRES_PER_SECOND_PER_KNOT,
    NEWTONS_PER_POUND_FORCE,
)
from agent_mcp.aircraft.mission.performance import RESIDUAL_CLIMB_FT_MIN, Aircraft, Condition
from agent_mcp.errors import SolverError

PATTERN_ALTITUDE_M = 1500 * METRES_PER_FOOT
AT_REST = Condition(0, 0)

_SPEED_LIMIT = 250 * METRES_PER_SECOND_PER_KNOT
_SPEED_LIMIT_ALTITUDE_M = 10_000 * METRES_PER_FOOT
_FASTEST_CLIMB = 290 * METRES_PER_SECOND_PER_KNOT
_CLIMB_OVER_CRUISE_SPEED = 1.15
_ALTITUDE_STEP_M = 500
_LEVEL_STEPS = 12
_SLOWEST_CLIMB_M_S = 100 * METRES_PER_FOOT / 60
# Where idle thrust would make a descent shallower than this, the airbrakes come out.
_SHALLOWEST_DESCENT = math.radians(2)
_GLIDE_SLOPE = math.radians(3)

_ROLLING_FRICTION = 0.02
_BRAKING_M_S2 = 2.0
# A CPACS polar is clean, so flaps and gear are typical increments (Roskam, Airplane Design I).
_TAKEOFF_CL, _TAKEOFF_EXTRA_CD = 1.5, 0.03
_APPROACH_CL, _APPROACH_EXTRA_CD = 1.5, 0.08
_HOLDING_CLS = (0.4, 0.5, 0.6, 0.7, 0.8)


class State(NamedTuple):
    """Time and distance count from the start of the segment."""

    at: Condition
    mass_kg: float
    time_s: float = 0
    distance_m: float = 0

    def after(self, time_s: float, speed: float, fuel_flow: float, at: Condition) -> "State":
        distance_m = self.distance_m + speed * time_s
        return State(at, self.mass_kg - fuel_flow * time_s, self.time_s + time_s, distance_m)


@dataclass(frozen=True)
class Segment:
    name: str
    states: list[State]

    @property
    def start(self) -> State:
        return self.states[0]

    @property
    def end(self) -> State:
        return self.states[-1]

    @property
    def fuel_kg(self) -> float:
        return self.start.mass_kg - self.end.mass_kg


def taxi(aircraft: Aircraft, name: str, mass_kg: float, time_s: float) -> Segment:
    start = State(AT_REST, mass_kg)
    flow = aircraft.fuel_flow(AT_REST, _ROLLING_FRICTION * mass_kg * GRAVITY)
    return Segment(name, [start, start.after(time_s, 0, flow, AT_REST)])


def take_off(aircraft: Aircraft, mass_kg: float) -> Segment:
    """The ground roll, and the climb to 1,500 ft with flaps out."""
    lift_off = aircraft.at_lift_coefficient(_TAKEOFF_CL, mass_kg, 0)
    # Forces that are linear in speed squared have their mean at this speed.
    rolling = Condition(lift_off.mach / math.sqrt(2), 0)
    thrust = aircraft.max_thrust(rolling)
    friction = _ROLLING_FRICTION * mass_kg * GRAVITY
    excess = thrust - friction - aircraft.drag(rolling, 0, _TAKEOFF_EXTRA_CD)
    clear = aircraft.at_lift_coefficient(_TAKEOFF_CL, mass_kg, PATTERN_ALTITUDE_M)
    start = State(AT_REST, mass_kg)
    if excess > 0:
        time_s = mass_kg * lift_off.speed / excess
        flow = aircraft.fuel_flow(rolling, thrust)
        airborne = start.after(time_s, lift_off.speed / 2, flow, lift_off)
        if end := _climb_step(aircraft, airborne, clear, _TAKEOFF_EXTRA_CD):
            return Segment("take-off", [start, airborne, end])
    raise SolverError(
        f"The aircraft cannot take off at {mass_kg:,.0f} kg on "
        f"{aircraft.max_thrust(AT_REST) / 1000:,.1f} kN of static thrust. "
        "Give pycycle_run_engine a larger thrust_lbf, or lower the mass."
    )


@lru_cache(maxsize=64)
def speed_schedule(cruise: Condition) -> tuple[Condition, ...]:
    """From 1,500 ft to the cruise: 250 kt up to 10,000 ft, a faster airspeed, then cruise Mach."""
    fast = min(_FASTEST_CLIMB, _CLIMB_OVER_CRUISE_SPEED * cruise.calibrated_speed)
    bands = (
        (PATTERN_ALTITUDE_M, _SPEED_LIMIT_ALTITUDE_M, min(_SPEED_LIMIT, fast)),
        (_SPEED_LIMIT_ALTITUDE_M, math.inf, fast),
    )
    path = []
    for bottom, top, speed in bands:
        top = min(top, cruise.altitude_m)
        if bottom >= top:
            continue
        levels = range(int(bottom // _ALTITUDE_STEP_M) + 1, math.ceil(top / _ALTITUDE_STEP_M))
        for altitude_m in (bottom, *(level * _ALTITUDE_STEP_M for level in levels), top):
            mach = Condition.at_calibrated_speed(speed, altitude_m).mach
            path.append(Condition(min(mach, cruise.mach), altitude_m))
    return tuple(dict.fromkeys([*path, cruise]))


def climb(aircraft: Aircraft, start: State, path: Sequence[Condition]) -> Segment:
    states = [State(start.at, start.mass_kg)]
    for target in path:
        state = _climb_step(aircraft, states[-1], target)
        if state is None:
            raise too_little_thrust(aircraft, path[-1], states[-1].mass_kg, states[-1].at)
        states.append(state)
    return Segment("climb", states)


def too_little_thrust(
    aircraft: Aircraft, cruise: Condition, mass_kg: float, stuck: Condition | None = None
) -> SolverError:
    required = aircraft.drag(cruise, mass_kg) + cruise.residual_climb_thrust(mass_kg)
    each_lbf = required / aircraft.deck.engine_count / NEWTONS_PER_POUND_FORCE
    stops = f" The climb stops at {stuck}." if stuck else ""
    return SolverError(
        f"The engines are too small to reach {cruise} at {mass_kg:,.0f} kg.{stops} Drag and a "
        f"residual climb of {RESIDUAL_CLIMB_FT_MIN} ft/min need {required / 1000:,.1f} kN there "
        f"({each_lbf:,.0f} lbf from each of {aircraft.deck.engine_count}), and they give "
        f"{aircraft.max_thrust(cruise) / 1000:,.1f} kN. Cruise lower or slower, carry less, or "
        "size the engines with engine-resize."
    )


class _Step(NamedTuple):
    middle: Condition
    speed: float
    energy_gain_m: float


@lru_cache(maxsize=1024)
def _step(start: Condition, end: Condition) -> _Step:
    middle = Condition((start.mach + end.mach) / 2, (start.altitude_m + end.altitude_m) / 2)
    return _Step(middle, middle.speed, end.energy_height - start.energy_height)


def _climb_step(
    aircraft: Aircraft, state: State, target: Condition, extra_cd: float = 0
) -> State | None:
    """None if the aircraft has reached its ceiling."""
    middle, speed, gain_m = _step(state.at, target)
    thrust = aircraft.max_thrust(middle)
    flow = aircraft.fuel_flow(middle, thrust)
    excess = thrust - aircraft.drag(middle, state.mass_kg, extra_cd)
    rate = excess * speed / (state.mass_kg * GRAVITY)
    if rate < _SLOWEST_CLIMB_M_S:
        return None
    return state.after(max(gain_m, 0) / rate, speed, flow, target)


def level(aircraft: Aircraft, name: str, at: Condition, mass_kg: float, time_s: float) -> Segment:
    states = [State(at, mass_kg)]
    step_s = time_s / _LEVEL_STEPS
    flow = aircraft.fuel_flow(at, aircraft.drag(at, mass_kg))
    for _ in range(_LEVEL_STEPS):
        flow = aircraft.fuel_flow(at, aircraft.drag(at, states[-1].mass_kg - flow * step_s / 2))
        states.append(states[-1].after(step_s, at.speed, flow, at))
    return Segment(name, states)


def hold(aircraft: Aircraft, mass_kg: float, time_s: float) -> Segment:
    """At 1,500 ft, clean, at the speed of least drag."""
    speeds = [aircraft.at_lift_coefficient(cl, mass_kg, PATTERN_ALTITUDE_M) for cl in _HOLDING_CLS]
    best = min(speeds, key=lambda at: aircraft.drag(at, mass_kg))
    return level(aircraft, "hold", best, mass_kg, time_s)


def descend(aircraft: Aircraft, mass_kg: float, path: Sequence[Condition]) -> Segment:
    """Down the climb's path at idle, and slowing to the approach speed at its end."""
    approach = aircraft.at_lift_coefficient(_APPROACH_CL, mass_kg, PATTERN_ALTITUDE_M)
    states = [State(path[-1], mass_kg)]
    for start, target in pairwise([*reversed(path), approach]):
        middle, speed, gain_m = _step(start, target)
        idle, flow = aircraft.idle(middle)
        weight = max(states[-1].mass_kg, 1) * GRAVITY
        slope = max((aircraft.drag(middle, weight / GRAVITY) - idle) / weight, _SHALLOWEST_DESCENT)
        states.append(states[-1].after(max(-gain_m, 0) / slope / speed, speed, flow, target))
    return Segment("descent", states)


def land(aircraft: Aircraft, start: State) -> Segment:
    """A 3° approach with flaps and gear down, and the roll to a stop at idle."""
    start = State(start.at, start.mass_kg)
    touchdown = aircraft.at_lift_coefficient(_APPROACH_CL, start.mass_kg, 0)
    middle, speed, _ = _step(start.at, touchdown)
    resistance = aircraft.drag(middle, start.mass_kg, _APPROACH_EXTRA_CD)
    flow = aircraft.fuel_flow(middle, resistance - start.mass_kg * GRAVITY * _GLIDE_SLOPE)
    time_s = PATTERN_ALTITUDE_M / _GLIDE_SLOPE / speed
    down = start.after(time_s, speed, flow, touchdown)
    idle_flow = aircraft.idle(AT_REST).fuel_flow
    stopped = down.after(touchdown.speed / _BRAKING_M_S2, touchdown.speed / 2, idle_flow, AT_REST)
    return Segment("landing", [start, down, stopped])
