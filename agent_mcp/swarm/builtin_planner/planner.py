"""The way into the built-in planner."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import conditions, english
from agent_mcp.swarm.builtin_planner.attachments import attach
from agent_mcp.swarm.builtin_planner.cases import questions_about_cases
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, catalogue_of
from agent_mcp.swarm.builtin_planner.conversation import Conversation, conversations
from agent_mcp.swarm.builtin_planner.drafting import draft_from_words
from agent_mcp.swarm.builtin_planner.earlier_runs import side_by_side
from agent_mcp.swarm.builtin_planner.instruments import as_instrument_steps
from agent_mcp.swarm.builtin_planner.preferences import preferred_first
from agent_mcp.swarm.builtin_planner.reading import add_targets
from agent_mcp.swarm.builtin_planner.refusals import UndecidedError, UnreadError
from agent_mcp.swarm.planning.assembly import assemble, required_calls
from agent_mcp.swarm.planning.draft import Draft, OffTopicError
from agent_mcp.swarm.planning.overview import overview
from agent_mcp.swarm.planning.progress import has_run, is_step_of
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Turn
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Workflow


async def plan_by_rules(request: PlanRequest) -> Plan:
    """Plan an English request with no chat model. The plan may hold tools that are not pure."""
    if english.CAPABILITIES.fullmatch(request.text):
        return Plan(reply=overview(request.tools))
    unanswered = takewhile(lambda turn: turn.question, reversed(request.earlier))
    said = "\n".join([*(turn.request for turn in unanswered), request.text])
    try:
        plan = await _plan_as_preferred(request, said)
    except OffTopicError:
        return Plan(off_topic=True)
    except UnreadError as failure:
        return Plan(question=str(failure), unread=failure.phrases)
    except UndecidedError as failure:
        return Plan(question=str(failure), undecided=failure.what)
    except MissingInputError as failure:
        return Plan(question=str(failure))
    says_once = english.RUN_ONCE.search(english.REVIEW.sub("", said))
    return replace(plan, run_once=bool(plan.workflow and says_once))


async def _plan_as_preferred(request: PlanRequest, said: str) -> Plan:
    """With the tools that the request prefers, unless it asks for something that they lack."""

    async def plan_with(tools: Sequence[ToolSpec]) -> Plan:
        catalogue = await asyncio.to_thread(catalogue_of, tuple(tools))
        return await _plan(conditions.with_its_answer(request, catalogue), catalogue)

    if (preferred := preferred_first(request, said)) != list(request.tools):
        with suppress(MissingInputError):
            return await plan_with(preferred)
    return await plan_with(request.tools)


async def _plan(request: PlanRequest, catalogue: Catalogue) -> Plan:
    if conditional := conditions.conditional_in(request.text, catalogue):
        return await _plan_conditional(conditional, request, catalogue)
    workflow = side_by_side(request, catalogue) or await _workflow(request, catalogue)
    return Plan() if has_run(workflow, request) else Plan(workflow)


async def _plan_conditional(
    conditional: conditions.Conditional, request: PlanRequest, catalogue: Catalogue
) -> Plan:
    opening = replace(request, text=conditional.first, results=())
    first = await _workflow(opening, catalogue)
    first.gates = [g for g in first.gates if not g.name.startswith(conditional.test.name)]
    earlier = [*request.earlier, Turn(conditional.first, first)]

    async def follow(branch: str) -> Workflow:
        if conditions.conditional_in(branch, catalogue):
            raise MissingInputError(conditions.ONE_AT_A_TIME)
        return await _workflow(replace(request, text=f"now {branch}", earlier=earlier), catalogue)

    def is_work(branch: str) -> bool:
        is_talk = all(map(english.is_everyday, branch.split()))
        return not is_talk or bool(english.REPETITION.search(branch))

    if not has_run(first, request):
        # A branch that cannot be planned is asked about now, before any solver has run.
        for branch in filter(is_work, (conditional.then, conditional.otherwise)):
            await follow(branch)
        return Plan(first, plan_again=True)
    ran = [record for record in request.results if is_step_of(record, first)]
    if any(r.error for r in ran) or not is_work(branch := conditional.branch(ran, catalogue)):
        return Plan()
    second = await follow(branch)
    return Plan() if has_run(second, request) else Plan(second)


async def _workflow(request: PlanRequest, catalogue: Catalogue) -> Workflow:
    return await assemble(await asyncio.to_thread(_draft, request, catalogue), request, catalogue)


def _draft(request: PlanRequest, catalogue: Catalogue) -> Draft:
    conversation, draft = _read(request, catalogue)
    calls = required_calls(draft, request, catalogue)
    tools = catalogue.with_prerequisites(call.tool for call in calls)
    draft.files = attach(request, conversation, catalogue, tools, draft.files)
    has_others = bool(conversation.previous) or any(paths[1:] for paths in draft.files.values())
    conversation.settle(
        questions_about_cases(draft.calls, conversation.reading, has_others=has_others)
    )
    draft.calls = as_instrument_steps(draft.calls, request.text, catalogue)
    return draft


def _read(request: PlanRequest, catalogue: Catalogue) -> tuple[Conversation, Draft]:
    """The first way of taking the request that can be planned."""
    failures: list[MissingInputError | OffTopicError] = []
    for conversation in conversations(request.text, request.earlier, catalogue):
        conversation.has_new_files = request.has_new_files
        add_targets(conversation.reading, request.targets, catalogue)
        try:
            return conversation, draft_from_words(conversation, catalogue)
        except (MissingInputError, OffTopicError) as failure:
            failures.append(failure)
    raise next((f for f in failures if isinstance(f, MissingInputError)), failures[0])
