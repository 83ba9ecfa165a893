"""The declarations of the tools that size an aircraft, which the weights server serves."""

import asyncio
import time
from pathlib import Path
from threading import Event

from agent_mcp.aircraft import reasons
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.design_parameters import (
    SIZING_PARAMETERS,
    Given,
    Objective,
    Variable,
    takes,
)
from agent_mcp.aircraft.parameters import DESIGN, CpacsPath, listed, phrases
from agent_mcp.aircraft.sizing import SizingStart
from agent_mcp.aircraft.sizing.search import DesignSearch
from agent_mcp.aircraft.weights.design_result import SizingResult
from agent_mcp.aircraft.weights.designing import design_aircraft
from agent_mcp.aircraft.weights.searching import SearchResult, run_search

_KINDS = (
    "widebody|narrowbody|transport|twinjet|twin|trijet|quad|single-aisle|twin-aisle"
    "|regional|hauler|mover|jetliner|feeder|shuttle|RJ|commuter|quadjet|liner|successor|replacement|concept"
)
SIZING_HINTS = {
    "title": "sizing",
    "reasons": reasons.WHOLE_AIRCRAFT,
    "key_assumptions": [
        *("aircraft", "design range", "design Mach", "technology year"),
        *("take-off field length", "approach speed"),
    ],
    "provides": [DESIGN],
    "implied": {"describing": ["range", "passengers"]},
    "charts": [
        {
            "title": "Constraint diagram",
            "data": "constraints",
            "x": "wing_loading_kg_m2",
            "y": ["thrust_to_weight"],
            "by": "constraint",
            "x_levels": {
                "approach speed": "wing_loading_limits.approach_kg_m2",
                "fuel volume": "wing_loading_limits.fuel_volume_kg_m2",
                "buffet margin": "wing_loading_limits.buffet_kg_m2",
            },
            "marks": {"design": ["wing_loading_kg_m2", "thrust_to_weight"]},
        }
    ],
    "aliases": [
        *phrases("design|size|resize|redesign|scale|rescale", "the aircraft"),
        *phrases("dimension|downsize|upsize|grow", "the aircraft"),
        *phrases("make", "it|the aircraft", "capable|fly"),
        *phrases("size|resize|rescale|redesign", "the design|the baseline|the model"),
        *phrases("size|resize", "the wing|the wing and engines"),
        *phrases("design a|size a|resize a|a new", _KINDS),
        *phrases("a new|a clean-sheet", "aircraft|design"),
        *phrases("new", "aircraft|airliner|jet|design"),
        *phrases("aircraft|first|initial|preliminary|conceptual", "sizing"),
        *("aircraft design", "conceptual design", "clean-sheet", "blank-sheet", "sizing loop"),
        *phrases("matching|constraint|sizing", "chart|diagram|plot"),
        *("constraint analysis", "from scratch", "concept for", "clean sheet of paper"),
        *phrases("a new|a clean-sheet", "concept|type"),
    ],
    "covers": [
        *("new", "fleet", "operator", "network", "spec", "envelope", *_KINDS.split("|")),
        *listed(
            """short haul, medium haul, long haul, wing, engine, tail, cabin, first cut, thrust,
            engine size, dimensions, main dimensions, how much thrust, people mover, long hauler,
            shuttle, route, sector, ultra, jetliner, two-class, single-class, all-economy, layout,
            replacement, hold, market, carry, fly, cruise, mission, requirement, concept, passenger,
            commercial, short range, medium range, long range, capable, airline, civil, subsonic,
            turbofan, powered, tube-and-wing, conventional, accommodate, take off, takeoff, weigh,
            how heavy, how big, how large, TLAR, transatlantic, transcontinental, intercontinental,
            middle of the market, high density, all-new, successor, commuter, feeder, look like,
            fit, same technology"""
        ),
    ],
    "examples": [
        "Design a 100-seat regional jet for 1,800 nmi",
        "Resize the aircraft for 3,000 nmi",
        "Size a 300-seat airliner for 7,000 nmi at Mach 0.85, with a span under 65 m",
        "Size the wing and engines for a field length of 1,800 m",
    ],
}


@takes(SIZING_PARAMETERS)
async def size_aircraft(cpacs_path: CpacsPath = None, **parameters: Given | None) -> SizingResult:
    """Design a new jet from seats and range, or resize one: wing, engines, tails and masses.

    What is given is held, and the rest is sized. With no file, seats and range make a new
    aircraft. Else a requirement that is not named is what the aircraft now achieves.
    """
    return await asyncio.to_thread(lambda: design_aircraft(SizingStart.of(cpacs_path, parameters)))


async def search_designs(
    cpacs_path: Path,
    held: dict[str, float],
    variables: list[Variable],
    objective: Objective,
    max_wall_s: float,
    range_nmi: float | None = None,
) -> SearchResult:
    """The values of the variables at which the sized aircraft has its least objective."""
    deadline, is_abandoned = time.monotonic() + max_wall_s, Event()
    range_m = range_nmi and range_nmi * METRES_PER_NAUTICAL_MILE

    def run() -> SearchResult:
        search = DesignSearch(SizingStart.of(cpacs_path, held), variables, objective, range_m)
        return run_search(search, lambda: is_abandoned.is_set() or time.monotonic() > deadline)

    try:
        return await asyncio.to_thread(run)
    finally:
        is_abandoned.set()
