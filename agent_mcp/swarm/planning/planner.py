"""The one way into both planners."""

import asyncio
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.models import ChatModel
from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.assembly import assemble, calls_in
from agent_mcp.swarm.planning.builtin import asks_for_knowledge, draft_from_words
from agent_mcp.swarm.planning.catalogue import Catalogue, catalogue_of
from agent_mcp.swarm.planning.conditions import (
    ONE_AT_A_TIME,
    Conditional,
    conditional_in,
    with_its_answer,
)
from agent_mcp.swarm.planning.conversation import Conversation, conversations
from agent_mcp.swarm.planning.draft import Draft, OffTopicError
from agent_mcp.swarm.planning.hand_over import hand_over
from agent_mcp.swarm.planning.menu import Menu
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Turn
from agent_mcp.swarm.planning.requirements import add_targets
from agent_mcp.swarm.planning.with_model import plan_with_model
from agent_mcp.swarm.words import content_stems
from agent_mcp.workflow.format import Workflow

MOST_CHARACTERS = 4000


async def make_plan(request: PlanRequest, model: ChatModel | None) -> Plan:
    """Plan with the model, or with the built-in planner where it is None."""
    if len(request.text) > MOST_CHARACTERS:
        return Plan(
            question=f"A request may have {MOST_CHARACTERS:,} characters. Can you shorten it?"
        )
    catalogue = await asyncio.to_thread(catalogue_of, tuple(request.tools))
    plan = await _plan(with_its_answer(request, catalogue), catalogue, model)
    unanswered = takewhile(lambda turn: turn.question, reversed(request.earlier))
    said = "\n".join([*(turn.request for turn in unanswered), request.text])
    return replace(
        plan, run_once=bool(plan.workflow and english.RUN_ONCE.search(english.REVIEW.sub("", said)))
    )


async def _plan(request: PlanRequest, catalogue: Catalogue, model: ChatModel | None) -> Plan:
    try:
        if conditional := conditional_in(request.text, catalogue):
            return await _plan_conditional(conditional, request, catalogue, model)
        workflow = await _workflow(request, catalogue, model)
        return Plan() if _has_run(workflow, request) else Plan(workflow)
    except (MissingInputError, OffTopicError) as failure:
        if model and (whole := await hand_over(request, catalogue, model)):
            return Plan() if _has_run(whole, request) else Plan(whole)
        return (
            Plan(off_topic=True)
            if isinstance(failure, OffTopicError)
            else Plan(question=str(failure))
        )


async def _plan_conditional(
    conditional: Conditional, request: PlanRequest, catalogue: Catalogue, model: ChatModel | None
) -> Plan:
    opening = replace(request, text=conditional.first, results=(), task=None)
    first = await _workflow(opening, catalogue, model)
    tests = () if conditional.is_required else tuple(test.name for test in conditional.tests)
    first.gates = [gate for gate in first.gates if not gate.name.startswith(tests)]
    earlier = [*request.earlier, Turn(conditional.first, first)]

    async def follow(branch: str, planner: ChatModel | None) -> Workflow:
        if conditional_in(branch, catalogue):
            raise MissingInputError(ONE_AT_A_TIME)
        return await _workflow(
            replace(request, text=f"now {branch}", earlier=earlier, task=None), catalogue, planner
        )

    def is_work(branch: str) -> bool:
        return not all(map(english.is_everyday, branch.split())) or bool(
            english.REPETITION.search(branch)
        )

    if not _has_run(first, request):
        # A branch that cannot be planned is asked about now, before any solver has run.
        for branch in filter(is_work, () if model else (conditional.then, conditional.otherwise)):
            await follow(branch, None)
        return Plan(first, plan_again=True)
    ran = [record for record in request.results if _is_of(record, first)]
    if any(record.error for record in ran) or not is_work(branch := conditional.branch(ran)):
        return Plan()
    second = await follow(branch, model)
    return Plan() if _has_run(second, request) else Plan(second)


def _is_call(record: StepRecord, tool: str, arguments: dict[str, Any]) -> bool:
    return record.tool == tool and arguments.items() <= record.arguments.items()


def _is_of(record: StepRecord, workflow: Workflow) -> bool:
    return any(_is_call(record, *call) for call in calls_in(workflow))


def _has_run(workflow: Workflow, request: PlanRequest) -> bool:
    """Whether running it would only repeat what this run has done, or fail as it has failed."""
    records = request.results
    if any(record.error and _is_of(record, workflow) for record in records):
        return True
    return all(any(_is_call(record, *call) for record in records) for call in calls_in(workflow))


async def _workflow(
    request: PlanRequest, catalogue: Catalogue, model: ChatModel | None
) -> Workflow:
    conversation, by_words = await asyncio.to_thread(_read, request, catalogue)
    sure = by_words if isinstance(by_words, Draft) else None
    task = None if request.task == request.text else request.task
    # A change to an unstated value, say, is one that a model could only work out for itself.
    is_open = (
        sure or task or not any(conversation.stands(doubt) for doubt in conversation.reading.doubts)
    )
    if model and request.text.strip() and is_open and not asks_for_knowledge(conversation.reading):
        menu = Menu(conversation, catalogue, task, sure)
        if workflow := await plan_with_model(model, request, menu):
            return workflow
    if not isinstance(by_words, Draft):
        raise by_words
    workflow = await assemble(by_words, request, conversation, catalogue)
    if acting := [
        step.tool for step in workflow.steps if not catalogue.tools[step.tool].hints.pure
    ]:
        raise MissingInputError(
            f"{english.joined(acting)} may have outside effects, so I do not run it on my own "
            f"reading of the words. Run it with `agent-mcp call {acting[0]}`, through a chat "
            "model, or mark it `pure` under tool_hints."
        )
    return workflow


def _read(
    request: PlanRequest, catalogue: Catalogue
) -> tuple[Conversation, Draft | MissingInputError | OffTopicError]:
    """The first way of taking the request that the built-in planner understands."""
    failures: list[tuple[Conversation, MissingInputError | OffTopicError]] = []
    for conversation in conversations(request.text, request.earlier, catalogue):
        named = (token.text for token in conversation.reading.tokens if token.kind == "file")
        paths = (*request.inputs.values(), *request.files, *named)
        conversation.file_words = {
            word for path in paths for word in content_stems(PurePath(str(path)).stem)
        }
        add_targets(conversation.reading, request.targets, catalogue)
        try:
            return conversation, draft_from_words(conversation, catalogue)
        except (MissingInputError, OffTopicError) as failure:
            failures.append((conversation, failure))
    return next((f for f in failures if isinstance(f[1], MissingInputError)), failures[0])
