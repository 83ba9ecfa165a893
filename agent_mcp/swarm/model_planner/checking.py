"""Checking a model's plan against the facts, and completing it as a workflow."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import read_figures, with_values_written_out
from agent_mcp.swarm.model_planner import files
from agent_mcp.swarm.model_planner.accounting import (
    misplaced_values,
    unfounded_proposals,
    unused_quantities,
)
from agent_mcp.swarm.model_planner.drafting import Drafter, Item, with_what_it_builds_on
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.mentions import Mentions, Message
from agent_mcp.swarm.model_planner.numbers import NumberTracer
from agent_mcp.swarm.model_planner.prompt import ANSWER_CHARACTERS
from agent_mcp.swarm.model_planner.results import ResultFinder
from agent_mcp.swarm.model_planner.sources import sources_of
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.model_planner.values import ValueTracer
from agent_mcp.swarm.model_planner.writing import items_of
from agent_mcp.swarm.planning.assembly import assemble, required_calls
from agent_mcp.swarm.planning.describing import as_draft_calls, in_words
from agent_mcp.swarm.planning.phrasing import joined, shown
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Rest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset


@dataclass
class Checked:
    """A plan with no fault, or else its faults."""

    plan: Plan = field(default_factory=Plan)
    faults: list[PlanFaultError] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    """What the request asks for, and the model found that no tool does."""
    concerns: list[str] = field(default_factory=list)
    """What else the user must agree to before the plan runs."""
    has_calls: bool = False
    left_out: list[str] = field(default_factory=list)
    """The request's figures that the plan does not use."""


@dataclass(frozen=True)
class Checker:
    """Checks a model's plan against the request, and turns it into a workflow stage by stage.

    `restatement` is the model's own English sentence for the request, if it wrote one.
    """

    request: PlanRequest
    toolset: Toolset
    restatement: str = ""

    async def check(self, items: Sequence[Item], is_final: bool = False) -> Checked:
        """Check the items. If `is_final`, the user is told of each quantity left unused."""
        whole = self._drafter(is_rehearsal=True)
        whole.add(items)
        mentions = whole.values.numbers.mentions
        unsupported = [
            *(item["unsupported"] for item in items if "unsupported" in item),
            *whole.unsupported,
        ]
        if not (whole.draft.calls or whole.draft.requirements):
            return Checked(faults=whole.faults, unsupported=unsupported)
        concerns = _set_aside(items, mentions)
        parameters = self._parameters(whole)
        faults = [*whole.faults, *misplaced_values(whole.traced, mentions, parameters)]
        if not (faults or unsupported or self.request.task):
            unused = list(unused_quantities(mentions, parameters))
            concerns += map(str, unused if is_final else ())
            faults += unfounded_proposals(whole.traced, mentions)
            faults += () if is_final else unused
        left_out = [each.text for each in mentions.unused("request") if not each.figure.spelled]
        try:
            files.bind_files(whole.draft, self.request, parameters)
            plan = Plan() if faults else await self.next_stage(Rest(self.restatement, list(items)))
            faults += _faults_of_later_stages(whole) if plan.rest else ()
        except PlanFaultError as fault:
            faults.append(fault)
        except MissingInputError as question:
            # A model that is asked to mend a missing or impossible value makes one up.
            faults.append(PlanFaultError(str(question)))
        if faults:
            return Checked(faults=faults, unsupported=unsupported, has_calls=True)
        concerns += files.undescribed_subjects(whole.draft, self.request.text, parameters)
        concerns += [
            f"No step reads {name}." for name in files.unused_files(whole.draft, self.request)
        ]
        tools = self.toolset.with_prerequisites(call.tool for call in whole.draft.calls)
        if not all(tool.hints.pure for tool in tools):
            concerns += _proposals(whole.traced)
        ignored = (item["ignore"] for item in items if "ignore" in item)
        remarks = [f'"{words}"' for words in ignored if not read_figures(words)]
        if (left_out or remarks) and not self.request.task:
            plan = replace(plan, reading=f"{plan.reading} Not used: {joined(left_out + remarks)}.")
        return Checked(plan, [], unsupported, concerns, has_calls=True, left_out=left_out)

    def values(self, written: Any, slot: Slot) -> list[Any]:
        """The slot's values from a text; none if it has no source or does not suit the slot."""
        try:
            values = [each.value for each in self._tracer.trace(written, slot)]
        except PlanFaultError:
            return []
        return values if all(map(slot.admits, values)) else []

    @cached_property
    def _tracer(self) -> ValueTracer:
        return self._drafter(is_rehearsal=True).values

    async def next_stage(self, rest: Rest) -> Plan:
        """The remaining items as a workflow, up to the first that needs a result."""
        drafter = self._drafter()
        items, draft = drafter.add(rest.items or ()), drafter.draft
        if drafter.faults:
            raise drafter.faults[0]
        if not (draft.calls or draft.requirements):
            return Plan()
        before = rest.stages[-1] if rest.stages else None
        files.bind_files(draft, self.request, self._parameters(drafter), before)
        # A stage on another file has nothing to give this one.
        earlier = [
            call
            for stage in rest.stages
            if all(draft.files.get(name, [path]) == [path] for name, path in stage.inputs.items())
            for call in as_draft_calls(stage, self.toolset)
        ]
        draft.calls = with_what_it_builds_on(draft, earlier)
        workflow = await assemble(draft, self.request, self.toolset)
        sources = tuple(sources_of(workflow, drafter.traced, rest.sources, self.toolset))
        later = Rest(rest.text, items, (*rest.stages, workflow), rest.sources + sources)
        more = "; then more, as its results decide" if items else ""
        return Plan(
            workflow,
            plan_again=bool(items),
            rest=later if items else None,
            reading=f"{in_words(workflow, self.toolset)}{more}.",
            sources=sources,
        )

    def _drafter(self, is_rehearsal: bool = False) -> Drafter:
        request = self.request
        messages = [Message(request.text, "request"), Message(self.restatement, "restatement")]
        # "Point seven six" is the user's 0.76.
        if (written_out := with_values_written_out(request.text)) != request.text:
            messages.append(Message(written_out, "earlier"))
        messages += [Message(turn.request, "earlier") for turn in reversed(request.earlier)]
        if last := request.last_workflow:
            messages.append(
                Message(json.dumps(items_of(last, self.toolset), ensure_ascii=False), "earlier")
            )
        messages += [
            Message(turn.answer[:ANSWER_CHARACTERS], "answer") for turn in request.earlier[-1:]
        ]
        done = [record for record in request.results if not record.error]
        results = ResultFinder(self.toolset, done, is_rehearsal=is_rehearsal)
        supplied = [*request.files, *map(str, request.inputs.values())]
        numbers = NumberTracer(Mentions(messages), results)
        return Drafter(ValueTracer(numbers, supplied, request.text, request.inputs))

    def _parameters(self, drafter: Drafter) -> list[Slot]:
        """Those of every tool that the draft will call."""
        calls = required_calls(drafter.draft, self.request, self.toolset)
        tools = self.toolset.with_prerequisites(call.tool for call in calls)
        return [slot for tool in tools for slot in self.toolset.parameters[tool].values()]


def _set_aside(items: Sequence[Item], mentions: Mentions) -> list[str]:
    """Account for the numbers that the model ignores. One with a unit is a concern."""
    with_units = []
    for words in (item["ignore"] for item in items if "ignore" in item):
        for mention in mentions.within(words) or ():
            if (
                mention.figure.units
                and mention.message.kind == "request"
                and not mentions.is_used(mention)
            ):
                with_units.append(f'"{mention.text}"')
            mentions.use(mention)
    return [f"I would leave out {joined(with_units)}."] if with_units else []


def _faults_of_later_stages(whole: Drafter) -> Iterator[PlanFaultError]:
    """Missing and impossible values, which would otherwise show only after a stage had run."""
    toolset = whole.values.numbers.results.toolset
    for call in whole.draft.calls:
        for name, slot in toolset.parameters[call.tool].items():
            if slot.is_required and (slot.is_number or slot.choices) and not call.values.get(name):
                yield PlanFaultError(f"What {slot.label} should {call.tool.name} use?")
    for slot, each in whole.traced:
        is_an_input = toolset.parameters[slot.tool].get(slot.name) is slot
        if is_an_input and "${" not in each.text and not slot.admits(each.value):
            value = shown(each.value, slot)
            yield PlanFaultError(f"{slot.tool.name} cannot take a {slot.label} of {value}.")


def _proposals(traced: Sequence[tuple[Slot, Traced]]) -> list[str]:
    return [
        f"The {slot.label} of {shown(each.value, slot)} is the model's own assumption"
        + (f' for "{each.text}".' if each.text else ".")
        for slot, each in traced
        if each.source == "proposed"
    ]
