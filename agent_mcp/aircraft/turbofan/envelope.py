"""An engine's ratings, and its thrust and fuel flow from idle to maximum, on a standard day."""

import numpy as np

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.tables import ThrottleLine
from agent_mcp.aircraft.tables.idle import GROUND_IDLE_THRUST
from agent_mcp.aircraft.turbofan import technology
from agent_mcp.aircraft.turbofan.cycle import DESIGN_ALTITUDE_M
from agent_mcp.aircraft.turbofan.gas import Array, Values
from agent_mcp.aircraft.turbofan.gas_path import DESIGN_INTAKE, Intake, OperatingPoint
from agent_mcp.aircraft.turbofan.rating import AT_REST, RatedEngine
from agent_mcp.errors import SolverError

_MACHS = np.arange(10) / 10
_ALTITUDES_M = np.array([*range(0, 9001, 1500), DESIGN_ALTITUDE_M, 12_000, 13_500, 15_000, 16_800])
_TAKEOFF_MACH, _TAKEOFF_ALTITUDE_M = 0.3, 3000
# Of the take-off temperature, at sea level: a large fan's climb rating must stay below take-off.
_LOW_CLIMB_TEMPERATURE_SHARE = 0.95
_TEMPERATURE_SHARES = np.linspace(0.55, 1, 16)
# Further down, open bleed valves and stalled stages make matching too hopeful.
_THROTTLES = (0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 1.0)
# The ICAO emissions cycle's idle. By Mach 0.3 ram drag has taken all of it.
_IDLE_THROTTLE_BY_MACH = ((0.0, 0.3), (GROUND_IDLE_THRUST, 0.0))
_MAX_IDLE_SHARE_OF_NEXT_FLOW = 0.8


def throttle_lines(
    rated: RatedEngine, machs: Array = _MACHS, altitudes_m: Array = _ALTITUDES_M
) -> list[ThrottleLine]:
    mach, altitude_m = (grid.reshape(-1, 1) for grid in np.meshgrid(machs, altitudes_m))
    sweep = run(rated, mach, altitude_m, _TEMPERATURE_SHARES)
    wanted, thrusts_n = rated.specification, sweep.thrust_n
    idle_n = np.interp(mach[:, 0], *_IDLE_THROTTLE_BY_MACH) * thrusts_n[:, -1]
    idle_kg_s = technology.idle_fuel_flow_kg_s(wanted.static_thrust_n, wanted.bpr, altitude_m[:, 0])
    if wanted.has_offtakes:
        idle_kg_s *= technology.INSTALLED_IDLE_FACTOR
    # Far below idle a windmilling fan's drag no longer grows as the fuel is cut.
    falls = np.diff(thrusts_n) <= 0
    starts = (falls * np.arange(1, thrusts_n.shape[1])).max(axis=1)
    rows = np.column_stack([mach, altitude_m, idle_n, idle_kg_s]).tolist()
    sweeps = zip(rows, starts.tolist(), thrusts_n, sweep.fuel_flow_kg_s, strict=True)
    return [
        _line(row, thrusts[start:], flows[start:])
        for row, start, thrusts, flows in sweeps
        # A large fan at full speed near the ground gives less than its ram drag.
        if thrusts[-1] > 0
    ]


def lines_around(rated: RatedEngine, mach: float, altitude_m: float) -> list[ThrottleLine]:
    """Compute only the four throttle lines that the whole deck would use at this point."""

    def neighbours(grid: Array, value: float) -> Array:
        above = int(np.clip(np.searchsorted(grid, value), 1, len(grid) - 1))
        return grid[above - 1 : above + 1]

    lines = throttle_lines(rated, neighbours(_MACHS, mach), neighbours(_ALTITUDES_M, altitude_m))
    if len(lines) < 4:
        raise SolverError(
            f"This engine gives next to no net thrust at Mach {mach:g} and "
            f"{altitude_m / METRES_PER_FOOT:,.0f} ft. Fly slower or higher, or lower bpr."
        )
    return lines


def run(
    rated: RatedEngine, mach: Values, altitude_m: Values, temperature_share: Values = 1.0
) -> OperatingPoint:
    """Run the engine at a share of the turbine temperature that its rating allows there."""
    intake = Intake.at(mach, altitude_m)
    temperature_k = _rated_temperature_k(rated, intake, mach, altitude_m)
    return rated.engine.run(intake, temperature_k * temperature_share)


def _rated_temperature_k(
    rated: RatedEngine, intake: Intake, mach: Values, altitude_m: Values
) -> Values:
    """The take-off rating holds near the runway, and the maximum climb rating elsewhere.

    In cold air the spools' corrected speed is the limit, and in warm air the turbine.
    """
    climb_k, takeoff_k = rated.engine.cycle.turbine_inlet_temperature_k, rated.takeoff_temperature_k
    low_climb_k = min(climb_k, _LOW_CLIMB_TEMPERATURE_SHARE * takeoff_k)
    by_turbine = np.interp(altitude_m, (0, DESIGN_ALTITUDE_M), (low_climb_k, climb_k))
    by_speed = climb_k * intake.temperature / DESIGN_INTAKE.temperature
    is_takeoff = (mach <= _TAKEOFF_MACH) & (altitude_m <= _TAKEOFF_ALTITUDE_M)
    takeoff_by_speed = np.maximum(by_speed, takeoff_k * intake.temperature / AT_REST.temperature)
    # A flat-rated engine has turbine temperature to spare on a standard day, for the ram's heat.
    flat_rated_k = takeoff_k * intake.temperature / Intake.at(0.0, altitude_m).temperature
    return np.where(
        is_takeoff, np.minimum(flat_rated_k, takeoff_by_speed), np.minimum(by_turbine, by_speed)
    )


def _line(point: list[float], thrusts_n: Array, flows_kg_s: Array) -> ThrottleLine:
    """One sweep at the usual throttle settings, and idle below them."""
    mach, altitude_m, idle_n, idle_kg_s = point
    lowest_n, highest_n = float(thrusts_n[0]), float(thrusts_n[-1])
    settings_n = [n for throttle in _THROTTLES if (n := throttle * highest_n) >= lowest_n]
    flows = np.interp(settings_n, thrusts_n, flows_kg_s).tolist()
    return ThrottleLine(
        mach=mach,
        altitude_m=altitude_m,
        thrust_n=[idle_n, *settings_n],
        fuel_flow_kg_s=[min(idle_kg_s, _MAX_IDLE_SHARE_OF_NEXT_FLOW * flows[0]), *flows],
    )
