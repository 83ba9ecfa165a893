"""The planner's turn in the graph: plan, execute, and plan again where the results call for it."""

import json
from collections.abc import Sequence
from typing import Any

from agent_mcp.config import AgentConfig
from agent_mcp.errors import ArgumentError, InputError, MissingInputError
from agent_mcp.redaction import mask_arguments
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.input_files import files_named_in
from agent_mcp.swarm.planning import PlanRequest, Turn, make_plan
from agent_mcp.swarm.session import Order, Report, Session
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.documents import workflow_of
from agent_mcp.workflow.executor import execute
from agent_mcp.workflow.format import REFERENCE, Workflow
from agent_mcp.workflow.validation import links_are_sound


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
) -> Report:
    task = session.ledger.task
    report = Report(agent=agent.name, task=task)
    model = await session.roster.model_for(agent)
    refused: list[StepRecord] = []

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
            return (
                failure_report(report, refused)
                if refused
                else _without_a_plan(session, report, decided)
            )
        workflow = Workflow.model_validate(decided["workflow"])
        if decided["run_once"]:
            session.ledger.refinement = "closed"
        if refused:
            _withdraw_last_workflow(session)
        steps = await run_workflow(session, agent, workflow)
        failed = [step for step in steps if step.error]
        # Planning again repeats the calls that worked, which is harmless only if they are pure.
        mendable = (
            model and not refused and all(step.error_kind == ArgumentError.kind for step in failed)
        )
        if failed and not (
            mendable and _are_pure(session, [step for step in steps if step.result is not None])
        ):
            return failure_report(report, failed)
        refused = failed
        if not failed and not decided["plan_again"]:
            return report


async def refine(session: Session, agent: AgentConfig) -> Report:
    """Run the last workflow once more, with the arguments that the seeker asked for."""
    session.ledger.refinement = "closed"
    report = Report(agent=agent.name, task=session.ledger.task)
    workflow = Workflow.model_validate(session.ledger.workflows[-1])
    steps = _steps_of(session, workflow)
    asked = {
        step.id.partition("[")[0]: step.review.refined_arguments
        for step in steps
        if step.review and step.review.refined_arguments
    }
    if not asked or not _are_pure(session, steps):
        return report
    refined = [
        step.model_copy(update={"arguments": step.arguments | asked.get(step.id, {})})
        for step in workflow.steps
    ]
    _withdraw_last_workflow(session)
    again = await run_workflow(session, agent, workflow.model_copy(update={"steps": refined}))
    return failure_report(report, [step for step in again if step.error])


async def run_workflow(
    session: Session, agent: AgentConfig, workflow: Workflow
) -> list[StepRecord]:
    for step in workflow.steps:
        session.caller(agent).tool_named(step.tool)
    if not links_are_sound(workflow):
        raise InputError("The workflow refers to a step that it does not have.")
    workflow = _with_fresh_ids(workflow, session)
    session.note_files(files_named_in(workflow, session.toolbox))
    session.ledger.workflows.append(workflow.as_document())
    if session.run.kind != "call":
        session.announce("plan", describe(workflow))
    skill_worker = session.roster.with_role("skills") if session.order.workflow is None else None

    def caller_for(tool: ToolSpec) -> Caller:
        hands_over = skill_worker and tool.is_skill and tool.matches(skill_worker.tools)
        return session.caller(skill_worker if skill_worker and hands_over else agent)

    execution = await execute(workflow, session.toolbox.tools, caller_for)
    session.ledger.gates += execution.gates
    return execution.steps


def failure_report(report: Report, failed: Sequence[StepRecord]) -> Report:
    """The answer lists each failed step itself, so the report needs no reason."""
    if not failed:
        return report
    return report.model_copy(update={"outcome": "stopped", "error_kind": failed[0].error_kind})


def describe(workflow: Workflow) -> str:
    lines = []
    for number, step in enumerate(workflow.steps, start=1):
        values = mask_arguments({**step.arguments, **step.for_each})
        arguments = ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items()
        )
        named = "" if step.id == step.tool else f"{step.id}: "
        lines.append(f"{number}. {named}{step.tool}({arguments})")
    return "\n".join([*lines, *(f"gate: {gate.name}" for gate in workflow.gates)])


def _without_a_plan(session: Session, report: Report, decided: dict[str, Any]) -> Report:
    if not decided["question"] and not decided["off_topic"]:
        return report
    question = (decided["question"] or "No tool here can do that.") + session.toolbox.unreachable()
    outcome = "declined" if decided["off_topic"] else "stopped"
    return report.model_copy(
        update={"outcome": outcome, "reason": question, "error_kind": MissingInputError.kind}
    )


def _steps_of(session: Session, workflow: Workflow) -> list[StepRecord]:
    ids = {step.id for step in workflow.steps}
    # Superseded ones too: a resumed turn must see what it saw the first time.
    return [step for step in session.journal.steps() if step.id.partition("[")[0] in ids]


def _are_pure(session: Session, steps: Sequence[StepRecord]) -> bool:
    tools = session.toolbox.tools
    return all(step.tool in tools and tools[step.tool].hints.pure for step in steps)


def _withdraw_last_workflow(session: Session) -> None:
    workflow = Workflow.model_validate(session.ledger.workflows.pop())
    session.supersede(_steps_of(session, workflow))
    del session.ledger.gates[len(session.ledger.gates) - len(workflow.gates) :]


def _with_fresh_ids(workflow: Workflow, session: Session) -> Workflow:
    """A step's id is its key in the journal, so a later plan may not use one again."""
    renamed = {step.id: session.new_step_id(step.id) for step in workflow.steps}
    if all(old == new for old, new in renamed.items()):
        return workflow
    text = REFERENCE.sub(
        lambda match: f"${{{renamed.get(match[1], match[1])}{match[2]}}}",
        workflow.model_dump_json(),
    )
    fresh = Workflow.model_validate_json(text)
    for step in fresh.steps:
        step.id, step.after = renamed[step.id], [renamed[name] for name in step.after]
    for gate in fresh.gates:
        source, dot, path = gate.value.partition(".")
        gate.value = renamed.get(source, source) + dot + path
    return fresh
