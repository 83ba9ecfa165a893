"""The planner's turn in the graph: plan, execute, and plan again where the results call for it."""

from collections.abc import Sequence
from typing import Any

from agent_mcp.config import AgentConfig
from agent_mcp.errors import MissingInputError
from agent_mcp.runs.record import Run
from agent_mcp.swarm.execution import run_plan, unmended_report
from agent_mcp.swarm.planning import PlanRequest, Turn
from agent_mcp.swarm.readers import make_plan
from agent_mcp.swarm.session import Order, Report, Session
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.documents import workflow_of
from agent_mcp.workflow.format import Workflow


def plan_request(
    order: Order,
    caller: Caller,
    tools: Sequence[ToolSpec],
    earlier: Sequence[Run] = (),
    **progress: Any,
) -> PlanRequest:
    turns = [
        Turn(
            turn.request,
            workflow_of(turn) if turn.workflows else None,
            turn.answer if turn.status == "needs_input" else None,
        )
        for turn in earlier
    ]
    return PlanRequest(
        text=order.request,
        tools=tools,
        inputs=order.inputs,
        files=order.files,
        facts_of=caller.facts_in,
        earlier=turns,
        targets=order.targets.gates if order.targets else (),
        **progress,
    )


async def plan_and_execute(
    session: Session, agent: AgentConfig, tools: Sequence[ToolSpec]
) -> Report | None:
    """None when the skill worker is to run the plan. Any planning after that is a new turn."""
    task = session.ledger.task
    report = Report(agent=agent.name, task=task)
    model = await session.roster.model_for(agent)

    async def plan() -> dict[str, Any]:
        sub_task = None if task == session.order.request else task
        request = plan_request(
            session.order,
            session.caller(agent),
            tools,
            session.earlier_turns,
            results=session.steps(),
            task=sub_task,
        )
        made = await make_plan(request, model)
        return {
            "workflow": made.workflow and made.workflow.as_document(),
            "question": made.question,
            "off_topic": made.off_topic,
            "plan_again": made.plan_again,
            "run_once": made.run_once,
        }

    while True:
        decided = await session.journal.remember(session.next_decision(), plan)
        if decided["workflow"] is None:
            return unmended_report(session, report) or _without_a_plan(session, report, decided)
        if decided["run_once"]:
            session.ledger.refinement = "closed"
        workflow = Workflow.model_validate(decided["workflow"])
        ending = await run_plan(session, agent, workflow, plan_again=decided["plan_again"])
        if ending or session.ledger.handed_over:
            return ending


def _without_a_plan(session: Session, report: Report, decided: dict[str, Any]) -> Report:
    if not decided["question"] and not decided["off_topic"]:
        return report
    question = (decided["question"] or "No tool here can do that.") + session.toolbox.unreachable()
    outcome = "declined" if decided["off_topic"] else "stopped"
    return report.model_copy(
        update={"outcome": outcome, "reason": question, "error_kind": MissingInputError.kind}
    )
