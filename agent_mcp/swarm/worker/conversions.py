"""Catching a worker's model at converting one of the request's values wrongly."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from agent_mcp.quantities import read_figures, read_quantities
from agent_mcp.swarm.differences import size_of
from agent_mcp.swarm.planning.phrasing import shown
from agent_mcp.swarm.planning.slots import Slot, parameters_of
from agent_mcp.toolbox.spec import ToolSpec

SI_PREFIX_FACTORS = [1000.0**power for power in range(-3, 4)]


def wrong_conversion(tool: ToolSpec, arguments: Mapping[str, Any], request: str, known: str) -> str:
    """A sentence on an argument that has the digits of a typed value and the wrong size, or "".

    For "2 mm" in micrometres, 2 and 2,000,000 are wrong. A number that the request or the `known`
    text gives as it stands is let through. So is any number once the value has been used rightly,
    since it may be a point of a grid.
    """
    figures = read_figures(request)
    numbers = list(_numbers(parameters_of(tool), arguments))
    for slot, number in numbers:
        sizes = {each: size_of(each, request, slot) for each in figures if each.units}
        meant = {each: size for each, size in sizes.items() if size is not None}
        for figure, size in meant.items():
            if not _is_among(number, (figure.value * prefix for prefix in SI_PREFIX_FACTORS)):
                continue
            others = [each.value for each in read_figures(known)]
            bare = (each.value for each in figures if not each.units)
            is_used = _is_among(size, others) or any(
                _is_among(given, filter(None, [size_of(figure, request, other)]))
                for other, given in numbers
            )
            is_given = _is_among(number, (*meant.values(), *bare, *others))
            if not (is_used or is_given or _is_in_a_range(number, slot, request)):
                typed = request[figure.start : figure.end]
                return f"{typed} is {shown(size, slot)}, so {slot.name} cannot be {number:.10g}."
    return ""


def _is_in_a_range(number: float, slot: Slot, request: str) -> bool:
    ranges = (each.figures for each in read_quantities(request) if each.kind == "range")
    ends = ([slot.value_of(figure, named=False) for figure in figures] for figures in ranges)
    sizes = ([size for size in each if size is not None] for each in ends)
    return any(min(each) <= number <= max(each) for each in sizes if each)


def _numbers(
    slots: Mapping[str, Slot], arguments: Mapping[str, Any]
) -> Iterator[tuple[Slot, float]]:
    """Each number in the arguments that has a unit, with its parameter or field."""
    for name, given in arguments.items():
        for value in (given if isinstance(given, list) else [given]) if name in slots else ():
            if isinstance(value, dict):
                yield from _numbers(slots[name].fields, value)
            elif type(value) in (int, float) and slots[name].units[0]:
                yield slots[name], value


def _is_among(number: float, others: Iterable[float]) -> bool:
    """Within a model's own rounding. "To the left" may give a value its sign."""
    return any(math.isclose(abs(number), abs(other), rel_tol=1e-3) for other in others)
