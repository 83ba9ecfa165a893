"""The planner's turn in the graph: plan, execute, and plan again where the results call for it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from agent_mcp.config import AgentConfig
from agent_mcp.errors import MissingInputError
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import looks_back
from agent_mcp.swarm.execution import run_plan, unmended_report
from agent_mcp.swarm.planning import Plan, PlanRequest, Turn
from agent_mcp.swarm.planning.request import FactsOf
from agent_mcp.swarm.readers import make_plan, only_asks_why
from agent_mcp.swarm.session import Order, Session, TurnReport
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.documents import workflow_of

_STORED = TypeAdapter(Plan)
_FRONT_END = "of the user's chat"
"""The prompt gives its system message as that of one more server."""


def plan_request(
    order: Order,
    caller: Caller,
    tools: Sequence[ToolSpec],
    earlier: Sequence[Run] = (),
    **progress: Any,
) -> PlanRequest:
    """Gather what a planner needs from the order and the earlier runs of its thread."""
    turns = [
        Turn(
            turn.request,
            workflow_of(turn) if turn.workflows else None,
            turn.answer if turn.status == "needs_input" else None,
            turn.answer if turn.steps else "",
            [_STORED.validate_python(offer) for offer in turn.offers],
        )
        for turn in earlier
    ]
    return PlanRequest(
        text=order.request,
        tools=tools,
        inputs=order.inputs,
        files=order.files,
        facts_of=_asked_once(caller.facts_in),
        earlier=turns,
        targets=order.targets.gates if order.targets else (),
        instructions=caller.toolbox.instructions_for(tools)
        | ({_FRONT_END: order.instructions} if order.instructions else {}),
        **progress,
    )


def _asked_once(facts_of: FactsOf) -> FactsOf:
    """Planning asks about one file many times, and its server would read it whole for each."""
    known: dict[str, set[str]] = {}

    async def remembered(tool: ToolSpec, inputs: dict[str, Any]) -> set[str]:
        if (key := repr((tool.hints.inspect, sorted(inputs.items())))) not in known:
            known[key] = await facts_of(tool, inputs)
        return known[key]

    return remembered


async def plan_and_execute(
    session: Session, agent: AgentConfig, tools: Sequence[ToolSpec]
) -> TurnReport | None:
    """Plan the task and run the plan. Returns None if the skill worker is to run it."""
    ledger = session.ledger
    report = TurnReport(agent=agent.name, task=ledger.task)
    model = await session.roster.model_for(agent)
    is_hindsight = looks_back(session.order.request, session.earlier_turns[::-1], model)
    if is_hindsight and (model is None or model.capabilities.is_small):
        # A small model would make a call of the question, with a result for its argument, and the
        # built-in planner would run again whatever the question names.
        model = None
        if only_asks_why(session.order.request):
            return report

    async def decide() -> dict[str, Any]:
        goes_on = ledger.unfinished and not ledger.mending
        request = plan_request(
            session.order,
            session.caller(agent),
            tools,
            session.earlier_turns,
            results=session.steps(),
            task=None if report.task == session.order.request else report.task,
            unfinished=_STORED.validate_python(ledger.unfinished) if goes_on else None,
        )
        return _stored(await make_plan(request, model))

    while True:
        decided = await session.journal.remember(session.next_decision(), decide)
        plan = _STORED.validate_python(decided)
        if ledger.unfinished and ledger.unfinished.get("rest"):
            ledger.plans.clear()  # The stages of one plan come to an end, though some are alike.
        ledger.unfinished = decided if plan.plan_again else None
        ledger.explain |= plan.explain
        has_work = plan.workflow or plan.offers or plan.needs_worker or session.steps()
        if is_hindsight and not has_work:
            return report
        if plan.workflow is None:
            return unmended_report(session, report) or _without_a_workflow(session, report, plan)
        if plan.run_once:
            ledger.refinement = "closed"
        if plan.reading:
            kept = "" if ledger.mending else ledger.reading
            ledger.reading = f"{kept}\n{'Then' if kept else 'Read as'}: {plan.reading}".strip()
        ending = await run_plan(
            session, agent, plan.workflow, plan_again=plan.plan_again, sources=plan.sources
        )
        if ending or ledger.handed_over:
            return ending


def _without_a_workflow(session: Session, report: TurnReport, plan: Plan) -> TurnReport:
    if plan.reply:
        session.ledger.notes.append(plan.reply + session.toolbox.unreachable())
    if not plan.question and not plan.off_topic:
        return report
    session.ledger.offers = [
        _stored(replace(offer, sources=tuple(source.redacted() for source in offer.sources)))
        for offer in plan.offers
    ]
    return report.model_copy(
        update={
            "outcome": "declined" if plan.off_topic else "stopped",
            "reason": (plan.question or "No tool here can do that.")
            + session.toolbox.unreachable(),
            "error_kind": MissingInputError.kind,
            "for_user": plan.for_user,
            "needs_calls": plan.needs_worker,
        }
    )


def _stored(plan: Plan) -> dict[str, Any]:
    return dict(_STORED.dump_python(plan, mode="json", exclude_defaults=True))
