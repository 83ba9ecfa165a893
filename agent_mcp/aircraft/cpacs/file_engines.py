"""The engines that a file itself describes: how many, their cycle, and their deck."""

import math
from dataclasses import dataclass

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, TSFC_PER_HOUR_PER_SI
from agent_mcp.aircraft.cpacs import elements, places
from agent_mcp.aircraft.cpacs.document import KEPT_ENGINE_UID, Document
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.tables import EngineDeck, ThrottleLine, idle, throttle_lines
from agent_mcp.errors import InputError

_HIGHEST_FLIGHT_LEVEL = 800
_HIGHEST_ALTITUDE_M = 24_000
_LEAST_TURBOFAN_THRUST_N = 1000
_HIGHEST_LOWEST_LEVEL_M = 1600
_HIGHEST_LOWEST_MACH = 0.3
# Full-power TSFC in lb/lbf/h, from a propeller at rest to a turbojet.
_CREDIBLE_TSFC = (0.08, 2.0)


@dataclass(frozen=True)
class StatedEngines:
    """What a file says of its engines. `count` is None if it places none on the aircraft."""

    count: int | None
    bpr: float | None
    opr: float | None
    static_thrust_n: float | None
    mass_kg: float | None
    parent_uids: list[str]
    """For each engine, what it hangs on, past any pylon."""


def stated_engines(document: Document) -> StatedEngines:
    engine = _definition(document)
    thrust_n = elements.positive(engine, "analysis/thrust00")
    if thrust_n and thrust_n < _LEAST_TURBOFAN_THRUST_N:
        document.warn(
            f"The file's thrust00 of {thrust_n:g} is too small for a turbofan's in newtons, so it "
            "is not used."
        )
        thrust_n = None
    parents = [uid for place in _placements(document) for uid in _carriers(document, place)]
    return StatedEngines(
        count=len(parents) or None,
        bpr=elements.positive(engine, "analysis/bpr00"),
        opr=elements.positive(engine, "analysis/opr00"),
        static_thrust_n=thrust_n and thrust_n * _scaling(engine),
        mass_kg=elements.positive(engine, "analysis/mass/mass"),
        parent_uids=parents,
    )


def file_deck(document: Document, engine_count: int) -> EngineDeck:
    """Read the file's widest engine map as a deck. Raise `InputError` if none is usable."""
    engine = _definition(document)
    tables = elements.find_all(engine, "analysis/performanceMaps/performanceMap")
    if engine is None or not tables:
        raise InputError("The file has no engine performance map.")
    document.check_map_holds("engine map")
    rows = {_label(table): _rows(table) for table in tables}
    if len(rows) > 1:
        # Some tools write one map for each rating, from idle to take-off.
        rows["all maps together"] = [row for some in rows.values() for row in some]
    candidates = {name: throttle_lines(some) for name, some in rows.items()}
    name = max(candidates, key=lambda name: len(candidates[name]))
    lines = candidates[name]
    if len({line.altitude_m for line in lines}) < 2:
        raise InputError(
            "The file's engine map needs several thrust settings at each of several altitudes."
        )
    _check_consumption(lines)
    lines = _in_metres(document, lines)
    _check_reaches_the_runway(document, lines)
    stated = stated_engines(document)
    return EngineDeck(
        source=f"the file's engine {_label(engine)!r}, map {name!r}",
        engine_count=engine_count,
        lines=[line.scaled(_scaling(engine)) for line in _down_to_idle(document, lines)],
        bpr=stated.bpr,
        opr=stated.opr,
    )


def _placements(document: Document) -> list[Element]:
    return elements.find_all(document.model, "engines/engine")


def _definition(document: Document) -> Element | None:
    defined = {
        elements.attribute(engine, "uID"): engine
        for engine in elements.find_all(document.root, "vehicles/engines/engine")
    }
    ours = defined.pop(places.ENGINE_UID, None)
    if ours is not None and not document.has_stored(EngineDeck):
        return ours  # a result that someone has since edited
    if KEPT_ENGINE_UID in defined:
        return defined[KEPT_ENGINE_UID]
    placed = [elements.text(place, "engineUID") for place in _placements(document)]
    used = [defined[uid] for uid in dict.fromkeys(placed) if uid in defined]
    candidates = used or list(defined.values())
    if not candidates:
        return None
    chosen = max(candidates, key=lambda e: elements.find(e, "analysis/performanceMaps") is not None)
    if len(candidates) > 1:
        source = f"one of the file's {len(candidates)} engine types stands for all"
        document.assume("engine type", _label(chosen), source)
    return chosen


def _carriers(document: Document, placement: Element) -> list[str]:
    """Return the uID of the part that an engine hangs on, twice if the engine is mirrored."""
    parts = {
        elements.attribute(part, "uID"): part
        for path in ("enginePylons/enginePylon", "wings/wing", "fuselages/fuselage")
        for part in elements.find_all(document.model, path)
    }
    chain = [placement]
    while (parent := parts.pop(elements.text(chain[-1], "parentUID"), None)) is not None:
        chain.append(parent)
    symmetries = (elements.attribute(part, "symmetry").lower() for part in chain)
    symmetry = next((value for value in symmetries if value not in ("", "inherit")), "none")
    carriers = (part for part in chain[1:] if str(part.tag).lower() != "enginepylon")
    carrier = next((elements.attribute(part, "uID") for part in carriers), "")
    return [carrier] * (1 if symmetry == "none" else 2)


def _scaling(engine: Element | None) -> float:
    return elements.positive(engine, "thrust00Scaling") or 1.0


def _label(element: Element) -> str:
    return elements.text(element, "name") or elements.attribute(element, "uID")


def _rows(table: Element) -> list[tuple[float, ...]]:
    """Return rows of Mach number, altitude in the file's own unit, thrust and fuel flow."""
    columns = [
        elements.vector(table, "machNumber"),
        elements.vector(table, "flightLevel") or elements.vector(table, "altitude"),
        elements.vector(table, "thrust"),
        elements.vector(table, "mDotFuel"),
    ]
    if not all(columns):
        return []
    if len({len(column) for column in columns}) > 1:
        raise InputError(f"The vectors of {elements.where(table)} differ in length.")
    return [row for row in zip(*columns, strict=True) if all(map(math.isfinite, row))]


def _in_metres(document: Document, lines: list[ThrottleLine]) -> list[ThrottleLine]:
    """Tools fill `flightLevel` with flight levels, metres or feet; its range tells which."""
    highest = max(line.altitude_m for line in lines)
    unit, metres = "hundreds of feet", 100 * METRES_PER_FOOT
    if highest > _HIGHEST_FLIGHT_LEVEL:
        unit, metres = (
            ("metres", 1.0) if highest <= _HIGHEST_ALTITUDE_M else ("feet", METRES_PER_FOOT)
        )
        document.assume("altitude unit of the engine map", unit, f"it reaches {highest:,.0f}")
    return [line.model_copy(update={"altitude_m": line.altitude_m * metres}) for line in lines]


def _check_reaches_the_runway(document: Document, lines: list[ThrottleLine]) -> None:
    lowest = min(lines, key=lambda line: (line.altitude_m, line.mach))
    if lowest.altitude_m > _HIGHEST_LOWEST_LEVEL_M:
        raise InputError(
            f"The file's engine map starts at {lowest.altitude_m / METRES_PER_FOOT:,.0f} ft, so it "
            "gives no thrust for the take-off and the climb."
        )
    if lowest.mach > _HIGHEST_LOWEST_MACH:
        document.warn(
            f"The file's engine map starts at Mach {lowest.mach:g}, so thrust and fuel flow on the "
            "ground are extrapolated."
        )


def _down_to_idle(document: Document, lines: list[ThrottleLine]) -> list[ThrottleLine]:
    extended = idle.down_to_idle(lines)
    if extended != lines:
        value = f"{idle.GROUND_IDLE_FLOW:.0%} of the take-off fuel flow, and less at altitude"
        source = "the file's engine map stops short of idle; usual in ICAO's emissions databank"
        document.assume("idle", value, source)
    return extended


def _check_consumption(lines: list[ThrottleLine]) -> None:
    values = sorted(line.fuel_flow_kg_s[-1] / line.thrust_n[-1] for line in lines)
    typical = values[len(values) // 2] * TSFC_PER_HOUR_PER_SI
    if not _CREDIBLE_TSFC[0] <= typical <= _CREDIBLE_TSFC[1]:
        raise InputError(
            f"The file's engine map gives a TSFC of {typical:.3g} lb/lbf/h, which no engine has. "
            "Its thrust must be in N and its mDotFuel in kg/s."
        )
