"""Reading a workflow back: its calls, its values' sources, and what it does in a line of words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from agent_mcp.privacy.redaction import mask_arguments
from agent_mcp.quantities import read_quantities, symbol_of
from agent_mcp.runs.record import Source, ValueSource
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.swarm.planning.draft import Call, Reference
from agent_mcp.swarm.planning.phrasing import one_line, shown
from agent_mcp.swarm.planning.renaming import with_references_renamed
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import REFERENCE, Workflow
from agent_mcp.workflow.references import references_in

_MOST_SHOWN = 12


def as_draft_calls(workflow: Workflow, toolset: Toolset) -> list[Call]:
    """The workflow's steps as calls of a draft, less those whose tool is gone."""
    tools = {
        step.id: toolset.tools[step.tool] for step in workflow.steps if step.tool in toolset.tools
    }

    def read(value: Any) -> Any:
        found = REFERENCE.fullmatch(value) if isinstance(value, str) else None
        if not found or found[1] not in tools:
            return value
        name, dot, within = found[2][1:].partition(".")
        tool = tools[found[1]]
        declared = (slot for slot in toolset.results[tool] if slot.name == name and not slot.nested)
        return Reference(next(declared, Slot(tool, name, {})), dot + within)

    calls = []
    for step in (step for step in workflow.steps if step.id in tools):
        slots = toolset.parameters[tools[step.id]]
        given = {
            name: value if isinstance(value, list) and slots[name].is_list else [value]
            for name, value in step.arguments.items()
            if name in slots
        }
        varied = {name: values for name, values in step.for_each.items() if name in slots}
        values = {name: [*map(read, listed)] for name, listed in (given | varied).items()}
        calls.append(Call(tools[step.id], values))
    return calls


def main_calls(workflow: Workflow, toolset: Toolset) -> list[Call]:
    """The calls, less the prerequisites that have no value but those of a call that needs them."""
    main: list[Call] = []
    # For each prerequisite, the later calls that need it: all of them, and those with each value.
    needing: dict[tuple[ToolSpec, tuple[str, str] | None], set[Call]] = defaultdict(set)
    for call in reversed(as_draft_calls(workflow, toolset)):
        slots = toolset.parameters[call.tool]
        values = [(slots[name].quantity[0], repr(given)) for name, given in call.values.items()]
        if not set.intersection(*(needing[call.tool, value] for value in (None, *values))):
            main.append(call)
        for prerequisite in toolset.with_prerequisites([call.tool])[1:]:
            for value in (None, *values):
                needing[prerequisite, value].add(call)
    return main[::-1]


def does_the_same(one: Workflow | None, other: Workflow | None, toolset: Toolset) -> bool:
    """Whether both make the same calls in order, with the same files, references and gates."""

    def inputs_of(tool: str, workflow: Workflow) -> dict[str, Any]:
        taken = toolset.tools[tool].parameters
        return {name: path for name, path in workflow.inputs.items() if name in taken}

    def work(workflow: Workflow | None) -> object:
        if workflow is None:
            return None
        gates = {(gate.value.partition(".")[2], *gate.bounds.items()) for gate in workflow.gates}
        calls = [(tool, inputs_of(tool, workflow) | given) for tool, given in calls_in(workflow)]
        return calls, gates, _results_taken(workflow)

    return work(one) == work(other)


def _results_taken(workflow: Workflow) -> set[tuple[str, str, str]]:
    """Each argument that refers to a result: its tool, its name, and `${tool.field}`."""
    tools = {step.id: step.tool for step in workflow.steps}
    return {
        (step.tool, name, str(with_references_renamed(value, tools)))
        for step in workflow.steps
        for name, value in step.arguments.items()
        if any(references_in(value))
    }


def in_words(workflow: Workflow, toolset: Toolset) -> str:
    """The workflow in a line: "mission with range 1080 nmi; check block fuel at most 9 t"."""

    def value_in_words(value: Any, slot: Slot) -> str:
        if isinstance(value, Reference):
            return f"from {value.slot.tool.name}'s {value.slot.name}{value.within}"
        return shown(mask_arguments({slot.name: value})[slot.name], slot)

    parts = []
    for call in main_calls(workflow, toolset):
        slots = toolset.parameters[call.tool]
        given = [
            f"{slots[name].label} {_few([value_in_words(v, slots[name]) for v in values], ' / ')}"
            for name, values in call.values.items()
        ]
        title = call.tool.hints.title or call.tool.name
        parts.append(f"{title} with {', '.join(given)}" if given else title)
    checks = [f"check {gate.name}" for gate in workflow.gates]
    files = ", ".join(PurePath(str(path)).name for path in workflow.inputs.values())
    return one_line(_few([*parts, *checks], "; ") + (f", on {files}" if files else ""))


def _few(parts: list[str], joint: str) -> str:
    more = [f"and {len(parts) - _MOST_SHOWN} more"] if len(parts) > _MOST_SHOWN else []
    return joint.join([*parts[:_MOST_SHOWN], *more])


@lru_cache(maxsize=256)
def quotations(text: str, slot: Slot) -> dict[float, str]:
    """Each figure of the text that the slot could take: as it is written, by its value there."""
    found = {}
    for quantity in read_quantities(text):
        for figure in quantity.figures:
            if (value := slot.value_of(figure, named=True)) is not None:
                written = text[figure.start : figure.end]
                # The members of "500, 1000 km" share one unit.
                if len(quantity.figures) > 1 and figure.units:
                    written = f"{figure.value:.12g} {symbol_of(figure.unit)}"
                found[value] = written
    return found


def sources_in(workflow: Workflow, text: str, toolset: Toolset) -> Iterator[ValueSource]:
    """Where the values come from, in a plan that the built-in planner read from `text`."""
    for step, call in zip(workflow.steps, as_draft_calls(workflow, toolset), strict=True):
        for name, values in call.values.items():
            slot = toolset.parameters[call.tool][name]
            for value in values:
                source: Source = "chosen"
                words = ""
                if isinstance(value, Reference):
                    source, value = "result", step.arguments.get(name)
                elif type(value) in (int, float):
                    words = quotations(text, slot).get(value, "")
                    # The inner points of a range are worked out; "no payload" is a choice.
                    source = "quoted" if words else "worked out" if len(values) > 1 else "chosen"
                yield ValueSource(step=step.id, name=name, value=value, source=source, text=words)
