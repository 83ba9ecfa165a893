"""The record of where each value of a model's workflow comes from."""

from collections.abc import Iterator, Sequence
from typing import Any

from agent_mcp.runs.record import ValueSource
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.planning.draft import Reference
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.workflow.format import Workflow


def sources_of(
    workflow: Workflow,
    traced: Sequence[tuple[Slot, Traced]],
    earlier: Sequence[ValueSource],
    toolset: Toolset,
) -> Iterator[ValueSource]:
    """One for each value of each step and gate. `earlier` are those of the stages before.

    A prerequisite's value has the source of the value that it took.
    """
    known = {(slot.quantity[0], _key(each.value)): each for slot, each in reversed(traced)}
    limits = {(slot.name, _key(each.value)): each for slot, each in traced}
    carried = {(s.name, _key(s.value)): Traced(s.value, s.source, s.text) for s in earlier}
    in_any_unit = {slot.quantity[0]: each for slot, each in traced}

    def source(step: str, name: str, value: Any, found: Traced) -> ValueSource:
        return ValueSource(step=step, name=name, value=value, source=found.source, text=found.text)

    for step in workflow.steps:
        for name, slot in toolset.parameters[toolset.tools[step.tool]].items():
            for value in _values(step.arguments, step.for_each, slot):
                # Code itself fills in a handle from an earlier step, and binds the user's files.
                unwritten = Traced(value, "quoted" if slot.is_file else "result", str(value))
                found = known.get((slot.quantity[0], _key(value))) or carried.get(
                    (name, _key(value))
                )
                yield source(
                    step.id, name, value, found or in_any_unit.get(slot.quantity[0], unwritten)
                )
    for gate in workflow.gates:
        step_id, name, *_ = gate.value.split(".")
        for bound in gate.bounds.values():
            if found := limits.get((name, _key(bound))):
                yield source(step_id, name, bound, found)


def _values(arguments: dict[str, Any], varied: dict[str, list[Any]], slot: Slot) -> list[Any]:
    if slot.name not in arguments:
        return varied.get(slot.name, [])
    value = arguments[slot.name]
    return value if slot.is_list and isinstance(value, list) else [value]


def _key(value: Any) -> str:
    """Equal for 9000 and 9000.0, and for a reference before and after it names its step."""
    if isinstance(value, Reference) or str(value).startswith("${"):
        return "result"
    return f"{value:.12g}" if type(value) in (int, float) else repr(value)
