"""Completing a draft as a valid workflow, whichever planner wrote it."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning.draft import Call, Draft, Reference, Requirement
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.requirements import gates_for, requirement_of
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset, is_sequential
from agent_mcp.toolbox.arguments import problems
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Step, Workflow
from agent_mcp.workflow.references import INPUTS, references_in
from agent_mcp.workflow.schedule import MAX_CALLS

MOST_STEPS = 1000

WrittenCall = tuple[str, dict[str, Any]]
"""A tool's name, and its literal arguments."""


async def assemble(draft: Draft, request: PlanRequest, toolset: Toolset) -> Workflow:
    """The draft as a workflow, with the project's targets and every prerequisite.

    Raises MissingInputError, with the question, where the draft cannot be completed.
    """
    assembler = _Assembler(request, toolset, draft.excluded, draft.files)
    calls = required_calls(draft, request, toolset)
    if len(calls) <= MOST_STEPS:
        calls = await assembler.with_prerequisites(assembler.spread(calls))
    steps = assembler.steps(calls)
    taken = {name for call in calls for name in call.tool.parameters}
    return Workflow(
        name="-".join(dict.fromkeys(assembler.step_name(call.tool) for call in calls))[:60],
        inputs={name: value for name, value in assembler.inputs.items() if name in taken},
        steps=steps,
        gates=gates_for(
            _requirements(draft, request, toolset),
            {step.id: toolset.tools[step.tool] for step in steps},
        ),
    )


def _requirements(draft: Draft, request: PlanRequest, toolset: Toolset) -> list[Requirement]:
    return [*draft.requirements, *(requirement_of(target, toolset) for target in request.targets)]


def required_calls(draft: Draft, request: PlanRequest, toolset: Toolset) -> list[Call]:
    """The draft's calls, and one for each result that a gate reads and none of them gives."""
    calls = [call.copy() for call in draft.calls]

    def add_one_of(tools: list[ToolSpec]) -> None:
        givers = [tool for tool in tools if tool not in draft.excluded]
        if givers and not any(call.tool in givers for call in calls):
            planned = toolset.with_prerequisites(call.tool for call in calls)
            giver = min(givers, key=lambda tool: (tool not in planned, tool.is_skill))
            calls.append(Call(giver, turn=max((call.turn for call in calls), default=0)))

    for requirement in _requirements(draft, request, toolset):
        add_one_of([slot.tool for slot in requirement.options])
        for slot, bounds in requirement.options.items():
            for bound in bounds.values():
                if isinstance(bound, Reference) and any(c.tool is slot.tool for c in calls):
                    add_one_of([bound.slot.tool])
    return calls


def calls_in(workflow: Workflow) -> Iterator[WrittenCall]:
    for step in workflow.steps:
        literals = {
            n: value for n, value in step.arguments.items() if not any(references_in(value))
        }
        for point in itertools.product(*step.for_each.values()):
            yield step.tool, literals | dict(zip(step.for_each, point, strict=True))


class _Assembler:
    def __init__(
        self,
        request: PlanRequest,
        toolset: Toolset,
        excluded: dict[ToolSpec, str],
        files: dict[str, list[Any]],
    ) -> None:
        self.request, self.toolset, self.excluded = request, toolset, excluded
        self.inputs = {name: paths[0] for name, paths in files.items() if len(paths) == 1}
        self.compared = {name: paths for name, paths in files.items() if len(paths) > 1}
        self._held: dict[ToolSpec, set[str]] = {}

    def _slots(self, call: Call) -> dict[str, Slot]:
        return self.toolset.parameters[call.tool]

    def _offers(self, source: Call, call: Call) -> dict[str, list[Any]]:
        """The source's values, for those of the call's parameters that are the same quantity."""
        given = {self._slots(source)[name].quantity: name for name in source.values}
        return {
            name: [self._slots(source)[other].in_unit_of(slot, v) for v in source.values[other]]
            for name, slot in self._slots(call).items()
            if (other := given.get(slot.quantity))
            and not any(isinstance(value, Reference) for value in source.values[other])
        }

    def _lacks(self, source: Call, call: Call) -> dict[str, list[Any]]:
        offers = self._offers(source, call).items()
        return {n: values for n, values in offers if n not in call.values and not call.rivals(n)}

    def _agree(self, one: Call, other: Call) -> bool:
        return all(
            other.values.get(n, values) == values for n, values in self._offers(one, other).items()
        )

    def spread(self, calls: list[Call]) -> list[Call]:
        """A quantity given once holds for every step, and so do cases given for one tool."""
        spread: list[Call] = []
        for call in calls:
            if is_sequential(call.tool):
                spread.append(call)
                continue
            others = _of_its_case(call, calls)
            sources = [other for other in others if other is not call and self._lacks(other, call)]
            offers = [self._lacks(source, call) for source in sources]
            names = Counter(
                name for name, _ in {(n, repr(v)) for offer in offers for n, v in offer.items()}
            )
            agreed = {n: v for offer in offers for n, v in offer.items() if names[n] == 1}
            disputed = [name for name in names if names[name] > 1]
            cases = [offer for offer in offers if offer.keys() & disputed]
            disputing = {s.tool for s, offer in zip(sources, offers, strict=True) if offer in cases}
            if len(disputing) > 1:
                label = self._slots(call)[disputed[0]].label
                raise MissingInputError(f"Which {label} should {call.tool.name} use?")
            spread += [replace(call, values=agreed | case | call.values) for case in cases or [{}]]
        for call in spread:
            call.values |= {
                n: paths for n, paths in self.compared.items() if n in call.tool.parameters
            }
        return spread

    async def with_prerequisites(self, calls: list[Call]) -> list[Call]:
        """The calls in order, each straight after the providers that agree with it."""
        ordered: list[Call] = []

        async def place(call: Call, chain: tuple[ToolSpec, ...]) -> None:
            if call.tool in chain:
                raise MissingInputError(
                    f"{call.tool.name} needs its own result. Check its declarations."
                )
            for fact in (*call.tool.hints.uses, *call.tool.hints.needs):
                others = [
                    c
                    for c in (*ordered, *_of_its_case(call, calls))
                    if c.tool is not call.tool
                    # "Get the fuel, then resize the engine" wants the fuel as it is now.
                    and not (c.tool.is_skill and c.turn > call.turn)
                    and (c.tool not in chain or fact in call.tool.hints.needs)
                ]
                written = [other for other in others if fact in other.tool.hints.provides]
                agreeing = [other for other in written if self._agree(other, call)]
                added = (
                    []
                    if agreeing or any(c in calls for c in written)
                    else await self._provider(fact, call)
                )
                for provider in agreeing or added or written:
                    await place(provider, (*chain, call.tool))
            if call not in ordered and not self._is_a_repeat(call, ordered):
                ordered.append(call)

        for call in calls:
            await place(call, ())
        return ordered

    def _is_a_repeat(self, call: Call, ordered: list[Call]) -> bool:
        """Whether the same call has been made, and nothing since calls for making it again."""
        same = [n for n, c in enumerate(ordered) if c.tool is call.tool and c.values == call.values]
        if not same or is_sequential(call.tool):
            return False
        since = ordered[same[-1] + 1 :]
        gives = set(call.tool.hints.provides)
        has_new_input = any(
            is_sequential(other.tool)
            or (_facts_taken(call) & {*other.tool.hints.provides} and self._agree(other, call))
            for other in since
        )
        # A later step takes the latest provider, which would be the other case's.
        is_superseded = any(gives & {*other.tool.hints.provides} for other in since) and any(
            gives & _facts_taken(other) for other in since
        )
        return not (has_new_input or is_superseded)

    async def _provider(self, fact: str, call: Call) -> list[Call]:
        hints = call.tool.hints
        stand_ins = hints.supplied_by.get(fact, [])
        missing = [name for name in stand_ins if not call.values.get(name)]
        if fact not in hints.needs or (stand_ins and not missing):
            return []
        labels = [self._slots(call)[name].label for name in stand_ins if name in self._slots(call)]
        if len(missing) < len(stand_ins):
            raise MissingInputError(f"What is {missing[0]}? Give {joined(labels)} together.")
        if self.inputs and call.tool not in self._held:
            self._held[call.tool] = await self.request.facts_of(call.tool, self.inputs)
        if fact in self._held.get(call.tool, ()):
            return []
        providers = self.toolset.providers(fact)
        if allowed := [tool for tool in providers if tool not in self.excluded]:
            provider = Call(allowed[0])
            return [Call(provider.tool, self._lacks(call, provider))]
        if not providers:
            raise MissingInputError(
                f"{call.tool.name} needs a {fact}, which no tool here provides."
            )
        raise MissingInputError(
            f"{call.tool.name} needs a {fact}, and you ruled out {self.excluded[providers[0]]}. "
            + (f"Give {joined(labels)}, or allow it." if labels else "May I run it after all?")
        )

    def step_name(self, tool: ToolSpec) -> str:
        alone = sum(other.server == tool.server for other in self.toolset.tools.values()) == 1
        name = tool.server if alone and tool.server.isalpha() and not tool.is_skill else tool.name
        return re.sub(r"[^A-Za-z0-9_-]|^(?=[0-9-])", "_", name)

    def steps(self, calls: list[Call]) -> list[Step]:
        steps: list[Step] = []
        used = {INPUTS}
        if len(calls) > MOST_STEPS:
            raise MissingInputError(f"That is over {MOST_STEPS:,} steps. Which should I run?")
        for call in calls:
            base = self.step_name(call.tool)
            names = itertools.chain([base], (f"{base}_{n}" for n in itertools.count(2)))
            step = Step(id=next(name for name in names if name not in used), tool=call.tool.name)
            used.add(step.id)
            for name, slot in self._slots(call).items():
                values = [_written(value, steps) for value in call.values.get(name, [])]
                if len(values) > 1 and not slot.is_list:
                    step.for_each[name] = values
                elif values:
                    step.arguments[name] = values if slot.is_list else values[0]
                elif slot.is_required and name not in self.inputs:
                    step.arguments[name] = self._from_earlier_step(slot, steps)
            if (
                steps
                and is_sequential(call.tool)
                and is_sequential(self.toolset.tools[steps[-1].tool])
            ):
                step.after = [steps[-1].id]
            self._check(step, call)
            steps.append(step)
        return steps

    def _from_earlier_step(self, slot: Slot, steps: list[Step]) -> str:
        """A handle, such as a session's id, comes from the step that returns it."""
        for step in reversed(steps):
            if not slot.is_number and slot.name in self.toolset.tools[step.tool].results:
                return f"${{{step.id}.{slot.name}}}"
        choices = f" ({joined(slot.choices, 'or')})" if slot.choices else ""
        raise MissingInputError(
            f"What {slot.label}{choices} should {slot.tool.name} use? {slot.description}".strip()
        )

    def _check(self, step: Step, call: Call) -> None:
        for name in call.values:
            if call.values[name] and (rivals := call.rivals(name)):
                labels = [self._slots(call)[other].label for other in (name, *rivals)]
                raise MissingInputError(
                    f"{step.tool} takes only one of {joined(labels)}. Which should I use?"
                )
        if (count := math.prod(map(len, step.for_each.values()))) > MAX_CALLS:
            raise MissingInputError(
                f"That is {count:,} calls, and the limit is {MAX_CALLS:,}. Which should I run?"
            )
        given = {name: value for name, value in self.inputs.items() if name in call.tool.parameters}
        first = given | step.arguments | {name: values[0] for name, values in step.for_each.items()}
        points = [
            first,
            *(first | {n: v} for n, values in step.for_each.items() for v in values[1:]),
        ]
        later = [name for name, value in step.arguments.items() if any(references_in(value))]
        for point in points:
            for name, value in point.items():
                slot = self._slots(call).get(name)
                if slot and (lacking := [n for n in slot.required_with(value) if n not in point]):
                    raise MissingInputError(
                        f"{step.tool} cannot use {value} without {joined(lacking)}. "
                        f"Can you give it? {slot.description}"
                    )
            for name, problem in problems(call.tool, point, later).items():
                label = self._slots(call)[name].label if name in self._slots(call) else name
                raise MissingInputError(f"{problem} What {label} should I use?")


def _facts_taken(call: Call) -> set[str]:
    return {*call.tool.hints.needs, *call.tool.hints.uses}


def _of_its_case(call: Call, calls: list[Call]) -> list[Call]:
    """The calls, less those written for another call of its tool.

    In "engine, mission, engine, mission", each mission has only the engine before it.
    """
    alike = [place for place, other in enumerate(calls) if other.tool is call.tool]
    if call not in calls or len(alike) == 1:
        return calls
    here = calls.index(call)
    start = max((place for place in alike if place < here), default=-1) + 1
    own = {other.tool for other in calls[start:here]}
    earlier = {other.tool for other in calls[:here]}
    last_twin = max(place for place in alike if calls[place].values == call.values)
    return [
        other
        for place, other in enumerate(calls)
        if other.tool is call.tool
        or not (
            (place < start and other.tool in own)
            or (here < place < (alike[-1] if other.tool in earlier else last_twin))
        )
    ]


def _written(value: Any, steps: list[Step]) -> Any:
    if not isinstance(value, Reference):
        return value
    source = next((step for step in reversed(steps) if step.tool == value.slot.tool.name), None)
    if source is None:
        raise MissingInputError(f"What is the value of {value.slot.label}?")
    return f"${{{source.id}.{value.slot.name}{value.within}}}"
