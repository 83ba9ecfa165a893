"""Idle thrust and fuel flow, for engine maps that stop short of them."""

from collections.abc import Sequence
from typing import Any

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.tables.deck import ThrottleLine

GROUND_IDLE_THRUST = 0.07
"""The share of take-off thrust at which ICAO's emissions cycle taxis."""
GROUND_IDLE_FLOW = 0.098
"""The share of take-off fuel flow that this burns.

The median of the 834 engines with a bypass ratio of 3 or more in ICAO's engine emissions databank,
version 32. Four in five lie between 0.081 and 0.123.
"""

# A lowest point that burns no more than this is taken for the engine's own idle.
_HIGHEST_IDLE_OVER_USUAL = 1.35
# By this Mach number ram drag has taken all of the idle thrust, and a take-off is over.
_RUNWAY_MACH = 0.3


def idle_flow_lapse(altitude_m: Any) -> Any:
    """Return idle fuel flow as a share of that at sea level, for one altitude or an array.

    It falls as in the Poll-Schumann model (pycontrails 0.63, `fuel_flow_idle`).
    """
    height = altitude_m / METRES_PER_FOOT / 10_000
    return 1 - 0.178 * height + 0.0085 * height**2


def idle_fuel_flow(takeoff_flow_kg_s: float, altitude_m: float) -> float:
    return GROUND_IDLE_FLOW * takeoff_flow_kg_s * float(idle_flow_lapse(altitude_m))


def down_to_idle(lines: Sequence[ThrottleLine]) -> list[ThrottleLine]:
    """Add an idle point to each line whose lowest thrust and fuel flow are above idle.

    Otherwise the taxi and the descent would burn the fuel of a cruise or a climb setting. The flow
    follows from the take-off's, since a line's own slope near full power says little about idle.
    """
    lowest = min(lines, key=lambda line: (line.altitude_m, line.mach))
    runway_mach = max(lowest.mach + 0.01, _RUNWAY_MACH)
    takeoff_flow = max(
        line.fuel_flow_kg_s[-1]
        for line in lines
        if line.altitude_m == lowest.altitude_m and line.mach < runway_mach
    )
    return [_with_idle(line, takeoff_flow, line.mach < runway_mach) for line in lines]


def _with_idle(line: ThrottleLine, takeoff_flow: float, is_slow: bool) -> ThrottleLine:
    idle_flow = idle_fuel_flow(takeoff_flow, line.altitude_m)
    thrusts, flows = line.thrust_n, line.fuel_flow_kg_s
    is_low_thrust = round(thrusts[0] / thrusts[-1], 2) <= GROUND_IDLE_THRUST
    if is_low_thrust or flows[0] <= _HIGHEST_IDLE_OVER_USUAL * idle_flow:
        return line
    idle_n = GROUND_IDLE_THRUST * thrusts[-1] if is_slow else 0
    return line.model_copy(
        update={"thrust_n": [idle_n, *thrusts], "fuel_flow_kg_s": [idle_flow, *flows]}
    )
