"""Writing ordered calls as the steps of a workflow, and validating their arguments."""

import math
import re
from collections import Counter
from itertools import islice
from typing import Any

from agent_mcp.declarations import WITH_NO_FILE
from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning.draft import Call, Reference
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset, is_sequential
from agent_mcp.toolbox.arguments import problems
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Step
from agent_mcp.workflow.references import INPUTS, references_in
from agent_mcp.workflow.schedule import MAX_CALLS

MOST_STEPS = 1000


def step_name(tool: ToolSpec, toolset: Toolset) -> str:
    """The server's name for its only tool, or for the first of its tools on a subject.

    Any other step has its tool's name. So a gate keeps its step when a server gains a tool.
    """
    first, *others = islice((t for t in toolset.tools.values() if t.server == tool.server), 2)
    is_main = tool is first and (tool.hints.subject or not others)
    name = tool.server if is_main and tool.server.isalpha() and not tool.is_skill else tool.name
    return re.sub(r"[^A-Za-z0-9_-]|^(?=[0-9-])", "_", name)


def steps_for(calls: list[Call], inputs: dict[str, Any], toolset: Toolset) -> list[Step]:
    """A step for each call. Raises MissingInputError for a value that is missing or invalid."""
    steps: list[Step] = []
    ids: dict[Call, str] = {}
    used, numbers = {INPUTS}, Counter[str]()
    if len(calls) > MOST_STEPS:
        raise MissingInputError(f"That is over {MOST_STEPS:,} steps. Which should I run?")
    for call in calls:
        step_id = base = step_name(call.tool, toolset)
        while step_id in used:
            numbers[base] += 1
            step_id = f"{base}_{numbers[base] + 1}"
        step = Step(id=step_id, tool=call.tool.name)
        slots = toolset.parameters[call.tool]
        used.add(step.id)
        for name, slot in slots.items():
            values = [_written(value, steps) for value in call.values.get(name, [])]
            if len(values) > 1 and not slot.is_list:
                step.for_each[name] = values
            elif values:
                step.arguments[name] = values if slot.is_list else values[0]
            elif slot.is_required and name not in inputs:
                step.arguments[name] = _from_earlier_step(slot, steps, toolset)
        if steps and is_sequential(call.tool) and is_sequential(toolset.tools[steps[-1].tool]):
            step.after = [steps[-1].id]
        step.after += [ids[other] for other in call.after if other in ids]
        ids[call] = step.id
        _check(step, call, slots, inputs)
        steps.append(step)
    return steps


def _from_earlier_step(slot: Slot, steps: list[Step], toolset: Toolset) -> str:
    """A handle, such as a session's id, comes from the step that returns it."""
    for step in reversed(steps):
        if not slot.is_number and slot.name in toolset.tools[step.tool].results:
            return f"${{{step.id}.{slot.name}}}"
    choices = f" ({joined(slot.choices, 'or')})" if slot.choices else ""
    # "The exposure." tells no more than the question.
    adds = slot.description.lower().strip(" .") not in ("", slot.label, f"the {slot.label}")
    question = f"What {slot.label}{choices} should {slot.tool.name} use?"
    raise MissingInputError(f"{question} {slot.description}" if adds else question)


def _check(step: Step, call: Call, slots: dict[str, Slot], inputs: dict[str, Any]) -> None:
    for name in call.values:
        if call.values[name] and (rivals := call.rivals(name)):
            labels = [slots[other].label for other in (name, *rivals)]
            raise MissingInputError(
                f"{step.tool} takes only one of {joined(labels)}. Which should I use?"
            )
    if (one_of := call.tool.hints.one_of) and not any(map(call.values.get, one_of)):
        labels = [slots[name].label for name in one_of if name in slots]
        raise MissingInputError(
            f"What should {step.tool} be given? It needs a value for {joined(labels, 'or')}."
        )
    subject = call.tool.hints.subject
    if subject and subject.parameter not in {*inputs, *step.arguments, *step.for_each}:
        for name in filter(call.values.get, slots):
            needed = slots[name].required_with(WITH_NO_FILE)
            if lacking := [slots[other].label for other in needed if other not in call.values]:
                raise MissingInputError(f"What {joined(lacking)} should {step.tool} use?")
    if (count := math.prod(map(len, step.for_each.values()))) > MAX_CALLS:
        raise MissingInputError(
            f"That is {count:,} calls, and the limit is {MAX_CALLS:,}. Which should I run?"
        )
    given = {name: value for name, value in inputs.items() if name in call.tool.parameters}
    first = given | step.arguments | {name: values[0] for name, values in step.for_each.items()}
    points = [
        first,
        *(first | {n: v} for n, values in step.for_each.items() for v in values[1:]),
    ]
    later = [name for name, value in step.arguments.items() if any(references_in(value))]
    for point in points:
        for name, value in point.items():
            slot = slots.get(name)
            if slot and (lacking := [n for n in slot.required_with(value) if n not in point]):
                raise MissingInputError(
                    f"{step.tool} cannot use {value} without {joined(lacking)}. "
                    f"Can you give it? {slot.description}"
                )
        for name, problem in problems(call.tool, point, later).items():
            label = slots[name].label if name in slots else name
            raise MissingInputError(f"{problem} What {label} should I use?")


def _written(value: Any, steps: list[Step]) -> Any:
    if not isinstance(value, Reference):
        return value
    source = next((step for step in reversed(steps) if step.tool == value.slot.tool.name), None)
    if source is None:
        raise MissingInputError(f"What is the value of {value.slot.label}?")
    return f"${{{source.id}.{value.slot.name}{value.within}}}"
