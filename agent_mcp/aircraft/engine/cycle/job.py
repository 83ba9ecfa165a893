"""The solver job: one cycle's design point, and its thrust and fuel flow over the envelope."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
from scipy.optimize import brentq

from agent_mcp import progress
from agent_mcp.aircraft.engine.cycle import technology as tech
from agent_mcp.aircraft.engine.cycle.gas_path import Intake, OperatingPoint, bypass_jet, core_jet
from agent_mcp.aircraft.engine.cycle.off_design import MatchedEngine, Performance
from agent_mcp.aircraft.engine.cycle.turbofan import solve_design_point
from agent_mcp.errors import SolverError
from agent_mcp.jobs import Workspace

_MACHS = np.arange(10) / 10
_ALTITUDES_M = np.arange(0.0, 15_001, 1500)
_THROTTLES = (0.15, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 1.0)
# The ICAO emissions cycle's idle. By Mach 0.3 ram drag has taken all of it.
_IDLE_THROTTLE_BY_MACH = ((0.0, 0.3), (0.07, 0.0))
_TAKEOFF_MACH, _TAKEOFF_ALTITUDE_M = 0.3, 3000
_LOWEST_TEMPERATURE_SHARE = 0.45
_TEMPERATURE_STEPS = 20
_FAN_PRESSURE_RATIOS = (1.05, 3.5)
_MIN_NOZZLE_PRESSURE_RATIO = 1.03
# The array arithmetic and pyCycle solve the same engine, so a gap means that one of them is lost.
_MAX_DISAGREEMENT = 0.03


def solve_cycle(
    workspace: Workspace, fan_pressure_ratio: float | None, **choices: float
) -> dict[str, Any]:
    cycle = tech.Cycle(**choices, fan_pressure_ratio=fan_pressure_ratio or _FAN_PRESSURE_RATIOS[0])
    if fan_pressure_ratio is None:
        cycle = with_matched_jets(cycle)
    estimate = OperatingPoint.designed(cycle)
    _check_core_can_drive_fan(cycle, estimate)
    progress.report(f"pyCycle: design point, bypass ratio {cycle.bpr:g}")
    design = solve_design_point(cycle)
    if abs(estimate.net_thrust * tech.CORE_FLOW_KG_S / design.thrust_n - 1) > _MAX_DISAGREEMENT:
        raise SolverError(
            "pyCycle's thrust for this cycle fails its cross-check, as it does where the core can "
            "barely drive the fan. Raise turbine_inlet_temperature_k, or lower bpr or opr."
        )
    progress.report("engine: part power over the flight envelope")
    engine = MatchedEngine(cycle, Performance(design.thrust_n, design.fuel_flow_kg_s))
    return {
        **asdict(design),
        "fan_pressure_ratio": cycle.fan_pressure_ratio,
        "lines": throttle_lines(engine),
    }


def with_matched_jets(cycle: tech.Cycle) -> tech.Cycle:
    """The cycle with the fan pressure ratio that gives the usual ratio of jet speeds."""
    wanted = cycle.typical(tech.JET_SPEED_RATIOS)

    def surplus(fan_pressure_ratio: float) -> float:
        point = OperatingPoint.designed(replace(cycle, fan_pressure_ratio=fan_pressure_ratio))
        if point.gas.exhaust.pressure <= point.intake.ambient_pressure:
            return -1.0
        core = core_jet(point.intake, point.gas).thrust_per_flow
        return float(wanted * core / bypass_jet(point.intake, point.air).thrust_per_flow - 1)

    low, high = _FAN_PRESSURE_RATIOS
    if surplus(low) <= 0:
        return replace(cycle, fan_pressure_ratio=low)
    ratio = high if surplus(high) >= 0 else brentq(surplus, low, high, xtol=1e-6)
    return replace(cycle, fan_pressure_ratio=round(ratio, 4))


def _check_core_can_drive_fan(cycle: tech.Cycle, point: OperatingPoint) -> None:
    nozzle_pressure_ratio = point.gas.exhaust.pressure / point.intake.ambient_pressure
    if nozzle_pressure_ratio < _MIN_NOZZLE_PRESSURE_RATIO or point.net_thrust <= 0:
        raise SolverError(
            f"No such engine can run: at {cycle.turbine_inlet_temperature_k:,.0f} K and an overall "
            f"pressure ratio of {cycle.opr:g}, the core cannot drive a fan of bypass ratio "
            f"{cycle.bpr:g} and pressure ratio {cycle.fan_pressure_ratio:.3g}. Raise "
            "turbine_inlet_temperature_k, or lower bpr, opr or fan_pressure_ratio."
        )


def throttle_lines(engine: MatchedEngine) -> list[dict[str, Any]]:
    """From idle to maximum thrust, on a grid that holds the design point."""
    cycle = engine.cycle
    machs = np.union1d(_MACHS, [cycle.mach])
    altitudes_m = np.union1d(_ALTITUDES_M, [cycle.altitude_m])
    mach, altitude_m = (grid.reshape(-1, 1) for grid in np.meshgrid(machs, altitudes_m))
    intake = Intake.at(mach, altitude_m)
    is_takeoff = (mach <= _TAKEOFF_MACH) & (altitude_m <= _TAKEOFF_ALTITUDE_M)
    shares = np.linspace(_LOWEST_TEMPERATURE_SHARE, 1, _TEMPERATURE_STEPS)
    grid = engine.performance(intake, engine.highest_temperature(intake, is_takeoff) * shares)
    return [
        _line(*point)
        for point in zip(
            mach[:, 0], altitude_m[:, 0], grid.thrust_n, grid.fuel_flow_kg_s, strict=True
        )
        if point[2][-1] > 0
    ]


def _line(mach: float, altitude_m: float, thrusts_n: Any, flows_kg_s: Any) -> dict[str, Any]:
    # Far below idle a windmilling fan's drag no longer grows as the fuel is cut.
    falls = np.flatnonzero(np.diff(thrusts_n) <= 0)
    start = falls[-1] + 1 if len(falls) else 0
    thrusts_n, flows_kg_s = thrusts_n[start:], flows_kg_s[start:]
    idle_n = max(np.interp(mach, *_IDLE_THROTTLE_BY_MACH) * thrusts_n[-1], thrusts_n[0])
    settings_n = [idle_n, *(n for n in np.multiply(_THROTTLES, thrusts_n[-1]) if n > idle_n)]
    return {
        "mach": mach,
        "altitude_m": altitude_m,
        "thrust_n": settings_n,
        "fuel_flow_kg_s": np.interp(settings_n, thrusts_n, flows_kg_s).tolist(),
    }
