"""Telling a difference from a level by the words around it: "by 20 °C" is 20 K, not 293.15 K."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent_mcp.quantities import Figure, read_figures
from agent_mcp.runs.fields import is_number
from agent_mcp.runs.record import ValueSource
from agent_mcp.swarm.planning.phrasing import shown
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.workflow.format import Workflow

_BEFORE = re.compile(r"(?i)(?:\b(?:by|within|every|steps of)|±|\+/-)\s*$")
_AFTER = re.compile(r"(?i) (?:warmer|hotter|higher|above|cooler|colder|lower|below|steps?)\b")


def size_of(figure: Figure, text: str, slot: Slot) -> float | None:
    """A figure of the text in the slot's unit, as a difference if its words say so."""
    size = slot.value_of(figure, named=False)
    if size is None or not (
        _BEFORE.search(text, 0, figure.start) or _AFTER.match(text, figure.end)
    ):
        return size
    return size - (slot.value_of(replace(figure, value=0), named=False) or 0)


def taken_for_levels(
    sentence: str, workflow: Workflow, sources: Sequence[ValueSource], toolset: Toolset
) -> Iterator[str]:
    """A sentence for each difference that the plan has converted as if it were a level."""
    slots = {step.id: toolset.parameters[toolset.tools[step.tool]] for step in workflow.steps}
    figures = read_figures(sentence)
    for source in sources:
        slot = slots.get(source.step, {}).get(source.name)
        if slot is None or not is_number(source.value):
            continue
        alike = [each for each in figures if slot.value_of(each, named=False) == source.value]
        sizes = [size_of(each, sentence, slot) or 0 for each in alike]
        if alike and not any(math.isclose(size, source.value) for size in sizes):
            typed, level = sentence[alike[0].start : alike[0].end], shown(source.value, slot)
            yield f'"{typed}" is a difference, but the plan takes it as {level}.'
