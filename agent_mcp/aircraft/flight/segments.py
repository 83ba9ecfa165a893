"""Each part of a flight, integrated from the mass at its start.

Climb, descent and changes of speed use the energy method: excess power is the rate of change of
energy height (Raymer, Aircraft Design, chapter 17). Both airports lie at sea level, and the wind
is left out below 1,500 ft.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_FOOT
from agent_mcp.aircraft.flight.performance import Condition, Day, FlightPoint
from agent_mcp.aircraft.tables.idle import GROUND_IDLE_THRUST
from agent_mcp.errors import SolverError

PATTERN_ALTITUDE_M = 1500 * METRES_PER_FOOT
AT_REST = Condition(0, 0)

_CRUISE_STEP_M = 1_500_000
_SLOWEST_CLIMB_M_S = 100 * METRES_PER_FOOT / 60
# Where idle thrust would make a descent shallower than this, the airbrakes come out.
_SHALLOWEST_DESCENT = math.radians(2)
_GLIDE_SLOPE = math.radians(3)
# With the two minutes on the glide slope, this makes the approach of ICAO's emissions cycle.
_LINING_UP_S = 120

_ROLLING_FRICTION = 0.02
_BRAKING_M_S2 = 2.0
# A polar is clean, so flaps and gear are typical increments (Roskam, Airplane Design I).
_TAKEOFF_CL, _TAKEOFF_EXTRA_CD = 1.5, 0.03
_APPROACH_CL, _APPROACH_EXTRA_CD = 1.5, 0.08
_HIGHEST_HOLDING_CL = 0.8


class FlightState(NamedTuple):
    """The aircraft at one moment. Time and ground distance count from the segment's start."""

    at: Condition
    mass_kg: float
    time_s: float = 0
    distance_m: float = 0

    def after(self, time_s: float, speed: float, fuel_flow: float, at: Condition) -> "FlightState":
        distance_m = self.distance_m + speed * time_s
        return FlightState(at, self.mass_kg - fuel_flow * time_s, self.time_s + time_s, distance_m)

    def toward(self, other: "FlightState", share: float) -> "FlightState":
        numbers = (a + share * (b - a) for a, b in zip(self[1:], other[1:], strict=True))
        return FlightState(self.at.toward(other.at, share), *numbers)


@dataclass(frozen=True)
class Segment:
    name: str
    states: list[FlightState]

    @property
    def start(self) -> FlightState:
        return self.states[0]

    @property
    def end(self) -> FlightState:
        return self.states[-1]

    @property
    def fuel_kg(self) -> float:
        return self.start.mass_kg - self.end.mass_kg


def taxi_fuel_flow(day: Day) -> float:
    point = day.point(day.aircraft.slowest_in_deck)
    return point.fuel_flow(GROUND_IDLE_THRUST * point.takeoff_thrust)


def taxi(day: Day, name: str, mass_kg: float, time_s: float) -> Segment:
    start = FlightState(AT_REST, mass_kg)
    return Segment(name, [start, start.after(time_s, 0, taxi_fuel_flow(day), AT_REST)])


def take_off(day: Day, mass_kg: float, climb: Condition) -> Segment:
    """The roll, the climb to 1,500 ft with flaps out, and the acceleration to the climb speed."""
    lift_off = day.point(day.aircraft.at_lift_coefficient(_TAKEOFF_CL, mass_kg, 0))
    # Forces that are linear in speed squared have their mean at this speed.
    rolling = day.point(Condition(lift_off.at.mach / math.sqrt(2), 0))
    thrust = rolling.takeoff_thrust
    friction = _ROLLING_FRICTION * mass_kg * GRAVITY
    excess = thrust - friction - rolling.drag_with_flaps(0, _TAKEOFF_EXTRA_CD)
    if excess <= 0:
        raise _cannot_take_off(day, mass_kg)
    start = FlightState(AT_REST, mass_kg)
    time_s = mass_kg * lift_off.speed / excess
    airborne = start.after(time_s, lift_off.speed / 2, rolling.fuel_flow(thrust), lift_off.at)
    pattern = day.aircraft.at_lift_coefficient(_TAKEOFF_CL, mass_kg, PATTERN_ALTITUDE_M)
    clear = _climb_with_flaps(day, airborne, pattern, _TAKEOFF_EXTRA_CD)
    return Segment("take-off", [start, airborne, clear, retract_flaps(day, clear, climb)])


def retract_flaps(day: Day, state: FlightState, climb: Condition) -> FlightState:
    return _climb_with_flaps(day, state, climb, _TAKEOFF_EXTRA_CD / 2)


def _climb_with_flaps(
    day: Day, state: FlightState, target: Condition, extra_cd: float
) -> FlightState:
    middle, gain_m = day.step(state.at, target)
    thrust = middle.takeoff_thrust
    excess = thrust - middle.drag_with_flaps(state.mass_kg, extra_cd)
    rate = excess * middle.speed / (state.mass_kg * GRAVITY)
    if rate < _SLOWEST_CLIMB_M_S:
        raise _cannot_take_off(day, state.mass_kg)
    return state.after(max(gain_m, 0) / rate, middle.speed, middle.fuel_flow(thrust), target)


def _cannot_take_off(day: Day, mass_kg: float) -> SolverError:
    return SolverError(
        f"The aircraft cannot take off at {mass_kg:,.0f} kg on "
        f"{day.point(AT_REST).takeoff_thrust / 1000:,.1f} kN of static thrust. "
        "Give it larger engines, or lower the mass."
    )


def climb_step(day: Day, state: FlightState, target: Condition) -> FlightState | None:
    """Climb to `target` at full thrust. Return None if the aircraft is at its ceiling."""
    middle, gain_m = day.step(state.at, target)
    excess = middle.max_thrust - middle.drag(state.mass_kg)
    rate = excess * middle.speed / (state.mass_kg * GRAVITY)
    if rate < _SLOWEST_CLIMB_M_S:
        return None
    return state.after(max(gain_m, 0) / rate, middle.ground_speed, middle.max_fuel_flow, target)


def cruise(point: FlightPoint, state: FlightState, distance_m: float) -> list[FlightState]:
    """Fly level for a distance and return the states on the way, by Kutta's third-order rule.

    Only the last step's length varies, so that the fuel is continuous in the distance.
    """
    whole_steps, rest_m = divmod(distance_m, _CRUISE_STEP_M)
    states = []
    for step_m in [_CRUISE_STEP_M] * int(whole_steps) + [rest_m]:
        first = point.fuel_per_metre(state.mass_kg)
        middle = point.fuel_per_metre(state.mass_kg - step_m * first / 2)
        last = point.fuel_per_metre(state.mass_kg - step_m * (2 * middle - first))
        state = _after_cruising(point, state, step_m, (first + 4 * middle + last) / 6)
        states.append(state)
    return states


def cruise_to_mass(point: FlightPoint, state: FlightState, mass_kg: float) -> FlightState:
    """Fly level until the mass has fallen to `mass_kg`, by Gauss's two-point rule."""
    burnt_kg, mean_kg = state.mass_kg - mass_kg, (state.mass_kg + mass_kg) / 2
    spread_kg = burnt_kg / math.sqrt(12)
    heavy, light = (point.fuel_per_metre(mean_kg + side) for side in (spread_kg, -spread_kg))
    fuel_per_metre = 2 / (1 / heavy + 1 / light)
    return _after_cruising(point, state, burnt_kg / fuel_per_metre, fuel_per_metre)


def _after_cruising(
    point: FlightPoint, state: FlightState, distance_m: float, fuel_per_metre: float
) -> FlightState:
    speed = point.ground_speed
    return state.after(distance_m / speed, speed, fuel_per_metre * speed, point.at)


def hold(day: Day, mass_kg: float, time_s: float) -> Segment:
    """Fly a hold at 1,500 ft, clean, at the speed of least drag."""
    cd0, k = day.aircraft.low_speed_polar
    cl = min(math.sqrt(cd0 / k), _HIGHEST_HOLDING_CL)
    point = day.point(day.aircraft.at_lift_coefficient(cl, mass_kg, PATTERN_ALTITUDE_M))
    flow = point.fuel_flow(point.drag(mass_kg))
    flow = point.fuel_flow(point.drag(mass_kg - flow * time_s / 2))
    start = FlightState(point.at, mass_kg)
    return Segment("hold", [start, start.after(time_s, 0, flow, point.at)])


def before_descent_step(day: Day, start: Condition, end: FlightState) -> FlightState:
    """Work one step of an idle descent backwards: return the state at `start`, given `end`."""
    middle, gain_m = day.step(end.at, start)
    thrust, flow = middle.idle
    slope = (middle.drag(end.mass_kg) - thrust) / (end.mass_kg * GRAVITY)
    time_s = max(gain_m, 0) / max(slope, _SHALLOWEST_DESCENT) / middle.speed
    return end.after(-time_s, middle.ground_speed, flow, start)


def land(day: Day, at: Condition, mass_kg: float) -> Segment:
    """Land from 1,500 ft: slow at idle, line up with flaps out, approach at 3°, and stop.

    Lining up with the runway gains no distance.
    """
    start, weight = FlightState(at, mass_kg), mass_kg * GRAVITY
    pattern, touchdown = (
        day.point(day.aircraft.at_lift_coefficient(_APPROACH_CL, mass_kg, altitude_m))
        for altitude_m in (PATTERN_ALTITUDE_M, 0)
    )
    middle, gain_m = day.step(at, pattern.at)
    thrust, flow = middle.idle
    slope = (middle.drag_with_flaps(mass_kg, _TAKEOFF_EXTRA_CD) - thrust) / weight
    time_s = max(-gain_m, 0) / max(slope, _SHALLOWEST_DESCENT) / middle.speed
    slow = start.after(time_s, middle.speed, flow, pattern.at)
    flow = pattern.fuel_flow(pattern.drag_with_flaps(mass_kg, _TAKEOFF_EXTRA_CD))
    lined_up = slow.after(_LINING_UP_S, 0, flow, pattern.at)
    thrust = touchdown.drag_with_flaps(mass_kg, _APPROACH_EXTRA_CD) - weight * _GLIDE_SLOPE
    time_s = PATTERN_ALTITUDE_M * touchdown.temperature_ratio / _GLIDE_SLOPE / touchdown.speed
    down = lined_up.after(time_s, touchdown.speed, touchdown.fuel_flow(thrust), touchdown.at)
    time_s = touchdown.speed / _BRAKING_M_S2
    stopped = down.after(time_s, touchdown.speed / 2, taxi_fuel_flow(day), AT_REST)
    return Segment("landing", [start, slow, lined_up, down, stopped])
