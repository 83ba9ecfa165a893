"""The aircraft's engine at one flight point, and its deck in the CPACS file."""

import asyncio
import math
from dataclasses import dataclass, replace
from functools import partial

from agent_mcp import __version__
from agent_mcp.aircraft.atmosphere import (
    METRES_PER_FOOT,
    NEWTONS_PER_POUND_FORCE,
    TSFC_PER_HOUR_PER_SI,
)
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.engine.confirmation import pycycle, solve_in_pycycle
from agent_mcp.aircraft.engine.result import EngineResult
from agent_mcp.aircraft.parameters import MAX_STATIC_THRUST_N
from agent_mcp.aircraft.resolving import Choices, aircraft_of, notes, storing
from agent_mcp.aircraft.serving import Solver
from agent_mcp.aircraft.turbofan import Turbofan
from agent_mcp.aircraft.turbofan.technology import SINGLE_STAGE_FAN_PRESSURE_RATIO
from agent_mcp.errors import ArgumentError, InputError, MissingInputError

_TOOL = "pycycle_run_engine"
_HANDOVER_S = 0.01
_FIRST_STATIC_THRUST_N = 120_000.0
# A search for a large twin's engine starts about half again too high, so up to here only warns.
_MOST_DERIVED_THRUST_N = 2 * MAX_STATIC_THRUST_N
_SIZING_TOLERANCE, _MAX_SIZING_STEPS = 1e-6, 30
_VALIDATED_BYPASS_RATIOS = (3, 15)
_METHOD = (
    "A two-spool, separate-flow turbofan that burns Jet A, with cabin bleed and power offtake. "
    "Its figures come from matching the flows of one fixed engine. pyCycle solves the same "
    "engine's design point, at Mach 0.8 and 35,000 ft, and must agree."
)


@dataclass(frozen=True)
class EngineRequest:
    choices: Choices
    mach: float | None
    altitude_ft: float | None
    thrust_lbf: float | None
    throttle: float
    weight_kg: float | None
    keep_file_deck: bool


async def run_engine(
    document: Document, request: EngineRequest, *, confirm: bool = True
) -> EngineResult:
    """Size the engine, store its deck, and report it at one flight point.

    Without `confirm`, pyCycle is not run and the residual is that of no solution.
    """
    choices = request.choices
    if request.thrust_lbf and choices.static_thrust_n:
        raise ArgumentError("thrust_lbf and static_thrust_n exclude each other. Give only one.")
    if request.thrust_lbf:
        # Any thrust will do until the true one is found: it says that the engines are turbofans.
        choices = replace(choices, static_thrust_n=_FIRST_STATIC_THRUST_N)
    aircraft = aircraft_of(document, choices)
    mach = notes.cruise_mach(document, aircraft, request.mach)
    altitude_ft = notes.cruise_altitude_ft(document, aircraft, request.altitude_ft, mach)
    altitude_m = altitude_ft * METRES_PER_FOOT
    own = if_known(aircraft.own_deck)
    if own and not (request.keep_file_deck and own.table.covers(mach, altitude_m)):
        choices = replace(choices, model_engine=True)
        aircraft = aircraft_of(document, choices)

    sized_by = None
    if request.thrust_lbf:
        rated_n = request.thrust_lbf * NEWTONS_PER_POUND_FORCE / request.throttle
        static_n = _static_thrust_for(aircraft, rated_n, mach, altitude_m)
        asked = (
            f"A thrust of {request.thrust_lbf:,.0f} lbf at Mach {mach:g}, {altitude_ft:,.0f} ft "
            f"and a throttle of {request.throttle:g}"
        )
        remedy = (
            "thrust_lbf is one engine's thrust at that point: lower it, or give a take-off thrust "
            "as static_thrust_n."
        )
        _check_rating(static_n, asked, remedy)
        choices, sized_by = replace(choices, static_thrust_n=static_n), "the thrust given"
    elif heavy := _for_a_heavier_flight(document, design_of(aircraft), request.weight_kg):
        static_n, sized_by = heavy
        asked = f"A take-off mass of {request.weight_kg:,.0f} kg"
        _check_rating(static_n, asked, "Lower weight_kg, or raise engine_count.")
        choices = replace(choices, static_thrust_n=static_n)
    design = design_of(aircraft_of(document, choices) if sized_by else aircraft)
    choices.store_in(document, _TOOL)

    report = partial(_report, document, design, request, mach, altitude_ft, sized_by)
    if not confirm:
        solver = Solver(name="agent-mcp turbofan model", version=__version__)
        return report().model_copy(update={"solver": solver})
    # pyCycle has a process of its own, so the deck is worked out and written meanwhile.
    solve = asyncio.create_task(solve_in_pycycle(design.turbofan))
    try:
        await asyncio.wait([solve], timeout=_HANDOVER_S)
        return report().model_copy(update={"residual": (await solve).residual})
    finally:
        solve.cancel()


def _report(
    document: Document,
    design: Design,
    request: EngineRequest,
    mach: float,
    altitude_ft: float,
    sized_by: str | None,
) -> EngineResult:
    turbofan, deck, altitude_m = design.turbofan, design.deck, altitude_ft * METRES_PER_FOOT
    notes.note_deck(document, design)
    _note_cycle(document, turbofan)
    storing.store_deck(document, design)
    storing.refresh(document, design)

    point, method = turbofan.point(mach, altitude_m, request.throttle), _METHOD
    max_thrust_n = point.max_thrust_n
    fuel_flow_kg_s = point.fuel_flow_kg_s * design.aircraft.technology.tsfc_factor
    if not deck.is_derived:
        max_thrust_n = deck.max_thrust_n(mach, altitude_m)
        fuel_flow_kg_s = deck.fuel_flow_kg_s(request.throttle * max_thrust_n, mach, altitude_m)
        method = f"Thrust and fuel flow are from {deck.source}. The cycle's figures: {_METHOD}"
    thrust_n = request.throttle * max_thrust_n
    return EngineResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        method=method,
        solver=pycycle(),
        tsfc_per_h=fuel_flow_kg_s / thrust_n * TSFC_PER_HOUR_PER_SI,
        net_thrust_n=thrust_n,
        thrust_lbf=thrust_n / NEWTONS_PER_POUND_FORCE,
        total_thrust_n=thrust_n * deck.engine_count,
        max_thrust_n=max_thrust_n,
        static_thrust_n=turbofan.static_thrust_n,
        fuel_flow_kg_s=fuel_flow_kg_s,
        design_air_flow_kg_s=point.air_flow_kg_s,
        engine_mass_kg=design.engine_mass_kg,
        fan_diameter_m=turbofan.fan_diameter_m,
        engine_count=deck.engine_count,
        bpr=turbofan.bpr,
        opr=turbofan.opr,
        technology_year=turbofan.technology_year,
        fan_pressure_ratio=turbofan.cycle.fan_pressure_ratio,
        turbine_inlet_temperature_k=turbofan.cycle.turbine_inlet_temperature_k,
        mach=mach,
        altitude_ft=altitude_ft,
        throttle=request.throttle,
        sized_by=sized_by or _what_sized(design),
        engine_source=_TOOL if deck.is_derived else deck.source,
        residual=0,
    )


def _check_rating(static_thrust_n: float, asked: str, remedy: str) -> None:
    """Raise if an argument implies an engine far above the limit of `static_thrust_n`."""
    if static_thrust_n > _MOST_DERIVED_THRUST_N:
        raise InputError(
            f"{asked} takes an engine of {static_thrust_n / 1000:,.0f} kN of static thrust, and "
            f"the model holds up to {MAX_STATIC_THRUST_N / 1000:,.0f} kN. {remedy}"
        )


def _static_thrust_for(
    aircraft: Aircraft, thrust_n: float, mach: float, altitude_m: float
) -> float:
    """The rating at which the maximum thrust at this point is `thrust_n`."""
    own = if_known(aircraft.own_deck)

    def growth_needed(static_n: float) -> float:
        engines = replace(aircraft.engines, static_thrust_n=static_n)
        design = design_of(replace(aircraft, engines=engines))
        engine = design.deck if own else design.turbofan
        return math.log(thrust_n / engine.max_thrust_n(mach, altitude_m))

    # Thrust is nearly a power of the rating, so a secant in logarithms takes few steps.
    static_n, exponent = _FIRST_STATIC_THRUST_N, 1.0
    needed = growth_needed(static_n)
    for _ in range(_MAX_SIZING_STEPS):
        if abs(needed) < _SIZING_TOLERANCE:
            break
        static_n *= math.exp(needed / exponent)
        earlier, needed = needed, growth_needed(static_n)
        exponent = min(max(exponent * (1 - needed / earlier), 0.5), 2)
    return static_n


def _for_a_heavier_flight(
    document: Document, design: Design, weight_kg: float | None
) -> tuple[float, str] | None:
    """The thrust and what set it, if `weight_kg` is above the design mass or there is none."""
    if design.aircraft.engines.static_thrust_n:
        return None
    known(design.aircraft.engines.bpr)
    try:
        if design.masses.mtow_kg >= (weight_kg or 0):
            return None
    except MissingInputError as unknown:
        if weight_kg is None:
            raise MissingInputError(
                "What thrust should each engine give? Give static_thrust_n or thrust_lbf, or a "
                f"weight_kg to size it for. Else: {unknown}"
            ) from None
    assert weight_kg is not None
    turbofan = design.turbofan_for(weight_kg)
    needs = design.thrusts_needed_n(weight_kg, turbofan)
    need = max(needs, key=needs.__getitem__)
    thrust_lbf = round(turbofan.static_thrust_n / NEWTONS_PER_POUND_FORCE)
    source = f"static, sized for {need} at {weight_kg:,.0f} kg"
    document.assume("thrust per engine", thrust_lbf, source, "lbf")
    return turbofan.static_thrust_n, need


def _what_sized(design: Design) -> str:
    origin = design.aircraft.origins.get("static thrust")
    if origin is None:
        return design.engine_sized_by
    return "the file's thrust00" if origin.kind == "file" else "the thrust given"


def _note_cycle(document: Document, turbofan: Turbofan) -> None:
    cycle = turbofan.cycle
    if turbofan.turbine_inlet_temperature_k is None:
        source = "usual in climb for this year and thrust"
        document.assume(
            "turbine inlet temperature", round(cycle.turbine_inlet_temperature_k), source, "K"
        )
    if turbofan.fan_pressure_ratio is None:
        source = "gives the usual ratio of bypass to core jet speed"
        document.assume("fan pressure ratio", round(cycle.fan_pressure_ratio, 3), source)
    if cycle.fan_pressure_ratio > SINGLE_STAGE_FAN_PRESSURE_RATIO:
        document.warn(f"A fan pressure ratio of {cycle.fan_pressure_ratio:.2f} takes two stages.")
    low, high = _VALIDATED_BYPASS_RATIOS
    if not low <= turbofan.bpr <= high:
        document.warn(f"The engine is validated for bypass ratios of {low} to {high} only.")
