"""One engine for one aircraft: its cycle, its size, and its deck in the CPACS file."""

import asyncio
from dataclasses import dataclass

from agent_mcp.aircraft import cpacs, design
from agent_mcp.aircraft.atmosphere import GRAVITY, NEWTONS_PER_POUND_FORCE, TSFC_PER_HOUR_PER_SI
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design.suitability import UnsuitedError
from agent_mcp.aircraft.engine import sizing
from agent_mcp.aircraft.engine.result import EngineResult
from agent_mcp.aircraft.engine.rubber import RubberEngine, pycycle
from agent_mcp.aircraft.mission.performance import (
    RESIDUAL_CLIMB_FT_MIN,
    Condition,
)
from agent_mcp.aircraft.parameters import BYPASS_RATIOS, PRESSURE_RATIOS
from agent_mcp.errors import InputError

DEFAULT_TURBINE_INLET_TEMPERATURE_K = 1587.2

_FUEL_HEATING_VALUE_MJ_KG = 44.8
_VALIDATED_BYPASS_RATIOS = (3, 15)
_SINGLE_STAGE_FAN_PRESSURE_RATIO = 1.9
_METHOD = (
    "pyCycle, for a two-spool, separate-flow turbofan with CFM56-class losses. It solves the "
    "design point at this Mach number and altitude, at the maximum climb rating, with cabin bleed "
    "and power offtake. Thrust and flows are scaled to the engine's size. Part power, static "
    "thrust and the deck for other speeds and altitudes are not pyCycle solutions: they come "
    "from matching the flows of the same engine, anchored to that design point."
)


@dataclass(frozen=True)
class Request:
    mach: float | None
    altitude_ft: float | None
    thrust_lbf: float | None
    throttle: float
    weight_kg: float | None
    bpr: float | None
    opr: float | None
    engine_count: int | None
    turbine_inlet_temperature_k: float | None
    fan_pressure_ratio: float | None


async def run_engine(document: Document, request: Request) -> EngineResult:
    point = design.cruise_point(document, request.mach, request.altitude_ft)
    at = Condition(point.mach, point.altitude_m)
    engines = design.engines(document, request.engine_count, request.bpr, request.opr)
    _check_cycle(document, engines)
    temperature_k = request.turbine_inlet_temperature_k or DEFAULT_TURBINE_INLET_TEMPERATURE_K
    if request.turbine_inlet_temperature_k is None:
        document.assume("turbine inlet temperature", temperature_k, "CFM56 class, in climb", "K")
    source = "pyCycle's; Jet A gives about 43, so the same engine burns 4% more of it"
    document.assume("fuel heating value", _FUEL_HEATING_VALUE_MJ_KG, source, "MJ/kg")

    solving = asyncio.ensure_future(
        RubberEngine.solve(at, engines.bpr, engines.opr, temperature_k, request.fan_pressure_ratio)
    )
    try:
        is_sized = request.thrust_lbf or engines.static_thrust_n
        mass_kg = None if is_sized else await _sizing_mass(document, request.weight_kg)
        rubber = await solving
    finally:
        solving.cancel()
    if request.fan_pressure_ratio is None:
        source = "gives the usual ratio of bypass to core jet speed"
        document.assume("fan pressure ratio", round(rubber.fan_pressure_ratio, 3), source)
    if rubber.fan_pressure_ratio > _SINGLE_STAGE_FAN_PRESSURE_RATIO:
        document.warn(f"A fan pressure ratio of {rubber.fan_pressure_ratio:.2f} takes two stages.")

    if mass_kg is not None:
        scale, sized_by = _size_for_aircraft(document, rubber, at, mass_kg, engines.count)
    elif request.thrust_lbf:
        rated_n = request.thrust_lbf * NEWTONS_PER_POUND_FORCE / request.throttle
        scale, sized_by = rated_n / rubber.thrust_n, "the thrust given"
    else:
        assert engines.static_thrust_n
        scale, sized_by = engines.static_thrust_n / rubber.static_thrust_n, "the file's thrust00"

    deck = cpacs.EngineDeck(
        source="pycycle_run_engine",
        engine_count=engines.count,
        bpr=engines.bpr,
        opr=engines.opr,
        mach=at.mach,
        altitude_m=at.altitude_m,
        lines=rubber.lines_at_scale(scale),
    )
    document.store(deck)
    thrust_n = scale * rubber.thrust_n * request.throttle
    fuel_flow_kg_s = deck.fuel_flow_kg_s(thrust_n, at.mach, at.altitude_m)
    return EngineResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        method=_METHOD,
        solver=pycycle(),
        tsfc_per_h=fuel_flow_kg_s / thrust_n * TSFC_PER_HOUR_PER_SI,
        net_thrust_n=thrust_n,
        thrust_lbf=thrust_n / NEWTONS_PER_POUND_FORCE,
        total_thrust_n=thrust_n * engines.count,
        max_thrust_n=scale * rubber.thrust_n,
        static_thrust_n=scale * rubber.static_thrust_n,
        fuel_flow_kg_s=fuel_flow_kg_s,
        design_air_flow_kg_s=scale * rubber.air_flow_kg_s,
        engine_count=engines.count,
        bpr=engines.bpr,
        opr=round(rubber.opr, 6),
        fan_pressure_ratio=rubber.fan_pressure_ratio,
        turbine_inlet_temperature_k=temperature_k,
        mach=at.mach,
        altitude_ft=point.altitude_ft,
        throttle=request.throttle,
        sized_by=sized_by,
        residual=rubber.residual,
    )


def _check_cycle(document: Document, engines: design.Engines) -> None:
    """A call's values are already within these bounds; a file's may not be."""
    for name, value, (low, high) in (
        ("bpr", engines.bpr, BYPASS_RATIOS),
        ("opr", engines.opr, PRESSURE_RATIOS),
    ):
        if not low <= value <= high:
            raise InputError(
                f"The file's engine has {name}00 = {value:g}, and this turbofan takes {low} to "
                f"{high}. Correct the file, or give {name}."
            )
    low, high = _VALIDATED_BYPASS_RATIOS
    if not low <= engines.bpr <= high:
        document.warn(f"The engine is validated for bypass ratios of {low} to {high} only.")


async def _sizing_mass(document: Document, weight_kg: float | None) -> float:
    try:
        return max((await design.masses(document)).mtow_kg, weight_kg or 0)
    except UnsuitedError as unsuited:
        if weight_kg is not None:
            return weight_kg
        question = (
            "What thrust should each engine give? Give thrust_lbf, or a weight_kg to size it for."
        )
        raise UnsuitedError(question, unsuited.aircraft) from None


def _size_for_aircraft(
    document: Document, rubber: RubberEngine, at: Condition, mass_kg: float, count: int
) -> tuple[float, str]:
    takeoff_n = sizing.TAKEOFF_THRUST_TO_WEIGHT * mass_kg * GRAVITY
    climb_n = sizing.top_of_climb_thrust(document, at, mass_kg) or 0
    scale, sized_by, rule = max(
        (
            climb_n / count / rubber.thrust_n,
            "top of climb",
            f"{RESIDUAL_CLIMB_FT_MIN} ft/min in hand at {mass_kg:,.0f} kg, against a handbook "
            f"drag plus {sizing.DRAG_ALLOWANCE:.0%} or any higher polar in the file",
        ),
        (
            takeoff_n / count / rubber.static_thrust_n,
            "take-off",
            f"static thrust of {sizing.TAKEOFF_THRUST_TO_WEIGHT:g} times {mass_kg:,.0f} kg",
        ),
    )
    thrust_lbf = round(scale * rubber.thrust_n / NEWTONS_PER_POUND_FORCE)
    document.assume("thrust per engine", thrust_lbf, f"sized for {sized_by}: {rule}", "lbf")
    return scale, sized_by
