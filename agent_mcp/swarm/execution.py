"""Running a planned workflow, in the planner's turn or the skill worker's, and what follows it."""

import json
from collections.abc import Sequence

from agent_mcp.config import AgentConfig
from agent_mcp.disk import files
from agent_mcp.errors import ArgumentError, InputError, ModelError
from agent_mcp.privacy.redaction import mask_arguments
from agent_mcp.runs.fields import study_of
from agent_mcp.runs.record import StepRecord, ValueSource
from agent_mcp.swarm.input_files import files_named_in, with_files_in_roots
from agent_mcp.swarm.planning.renaming import renamed_step, with_references_renamed
from agent_mcp.swarm.session import PlannedWork, Session, TurnReport
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.executor import execute
from agent_mcp.workflow.format import Workflow
from agent_mcp.workflow.validation import links_are_sound

_SAME_PLANS = 2


async def run_plan(
    session: Session,
    agent: AgentConfig,
    workflow: Workflow,
    *,
    plan_again: bool = False,
    may_mend: bool = True,
    sources: Sequence[ValueSource] = (),
) -> TurnReport | None:
    """Run the agent's plan, or leave it in `ledger.handed_over` if it holds a skill.

    Returns the report that ends the agent's task. None means that the plan was handed over, or
    else that the agent is to plan again.
    """
    _stop_if_circling(session, agent, workflow)
    work = PlannedWork(
        planner=agent,
        task=session.ledger.task,
        workflow=workflow.as_document(),
        sources=list(sources),
        plan_again=plan_again,
        may_mend=may_mend and await session.roster.model_for(agent) is not None,
    )
    skill_worker = session.roster.with_role("skills")
    if skill_worker and skill_worker.name != agent.name:
        tools = [session.caller(agent).tool_named(step.tool) for step in workflow.steps]
        if skills := dict.fromkeys(tool.name for tool in tools if _runs(skill_worker, tool)):
            session.ledger.handed_over = work
            session.ledger.next_turn = skill_worker.name, f"Run {', '.join(skills)}, as planned."
            return None
    return await _run(session, work)


def _stop_if_circling(session: Session, agent: AgentConfig, workflow: Workflow) -> None:
    """`max_steps` suits a worker's single calls, and would let whole plans repeat far too often."""
    calls = [(step.tool, step.arguments, step.for_each) for step in workflow.steps]
    digest, plans = (
        files.short_digest(json.dumps(calls, sort_keys=True, default=str)),
        session.ledger.plans,
    )
    if plans.count(digest) >= _SAME_PLANS:
        raise ModelError(f"{agent.name} kept making the same plan, so it was stopped.")
    plans.append(digest)


async def run_handed_over(session: Session, work: PlannedWork) -> TurnReport | None:
    """Run the plan that the planner left, and call the planner back if it has more to plan."""
    session.ledger.handed_over = None
    report = await _run(session, work)
    if report is None:
        session.ledger.next_turn = work.planner.name, work.task
    return report


async def _run(session: Session, work: PlannedWork) -> TurnReport | None:
    ledger = session.ledger
    may_mend = work.may_mend and not ledger.mending
    if ledger.mending:
        _withdraw_last_workflow(session)
    workflow = Workflow.model_validate(work.workflow)
    steps = await run_workflow(session, work.planner, workflow, work.sources)
    failed = [step for step in steps if step.error]
    # Planning again repeats the calls that worked, which is harmless only if they are pure.
    ledger.mending = (
        may_mend
        and {step.error_kind for step in failed} == {ArgumentError.kind}
        and _are_pure(session, [step for step in steps if step.result is not None])
    )
    if ledger.mending or (work.plan_again and not failed):
        return None
    return failure_report(TurnReport(agent=work.planner.name, task=work.task), failed)


def unmended_report(session: Session, report: TurnReport) -> TurnReport | None:
    """The report of a refused call that the planner failed to mend; None if there is none."""
    if not session.ledger.mending:
        return None
    return report.model_copy(update={"outcome": "stopped", "error_kind": ArgumentError.kind})


async def refine(session: Session, agent: AgentConfig) -> TurnReport | None:
    """Run the last workflow once more, with the arguments that the seeker asked for."""
    session.ledger.refinement = "closed"
    workflow = Workflow.model_validate(session.ledger.workflows[-1])
    steps = _steps_of(session, workflow)
    asked = {
        study_of(step): step.review.refined_arguments
        for step in steps
        if step.review and step.review.refined_arguments
    }
    if not asked or not _are_pure(session, steps):
        failed = [step for step in steps if step.error]
        return failure_report(TurnReport(agent=agent.name, task=session.ledger.task), failed)
    refined = [
        step.model_copy(update={"arguments": step.arguments | asked.get(step.id, {})})
        for step in workflow.steps
    ]
    sources = [
        source
        for source in _withdraw_last_workflow(session)
        if source.name not in asked.get(source.step, {})
    ]
    again = workflow.model_copy(update={"steps": refined})
    ledger = session.ledger
    if ledger.reports[-1].outcome == "stopped":
        # The unusable result is withdrawn, and the task that it stopped goes on.
        ledger.task = ledger.reports.pop().task
    goes_on = ledger.unfinished is not None
    report = await run_plan(
        session, agent, again, plan_again=goes_on, may_mend=False, sources=sources
    )
    if report is None and not ledger.handed_over:
        ledger.next_turn = agent.name, ledger.task
    return report


async def run_workflow(
    session: Session, agent: AgentConfig, workflow: Workflow, sources: Sequence[ValueSource] = ()
) -> list[StepRecord]:
    """Execute a workflow with the agent's rights, and add it and its gates to the ledger."""
    for step in workflow.steps:
        session.caller(agent).tool_named(step.tool)
    if not links_are_sound(workflow):
        raise InputError("The workflow refers to a step that it does not have.")
    renamed = {step.id: session.new_step_id(step.id) for step in workflow.steps}
    workflow = _with_ids(workflow, renamed)
    if session.order.from_network:
        workflow = with_files_in_roots(workflow, session.toolbox)
    session.ledger.sources += [
        source.model_copy(update={"step": renamed[source.step]}) for source in sources
    ]
    session.note_files(files_named_in(workflow, session.toolbox))
    session.ledger.workflows.append(workflow.as_document())
    if session.run.kind != "call":
        session.announce("plan", describe(workflow))
    skill_worker = session.roster.with_role("skills") if session.order.workflow is None else None

    def caller_for(tool: ToolSpec) -> Caller:
        # Any other step keeps the rights of the agent that planned it.
        return session.caller(skill_worker if skill_worker and _runs(skill_worker, tool) else agent)

    execution = await execute(workflow, session.toolbox.tools, caller_for)
    session.ledger.gates += execution.gates
    return execution.steps


def failure_report(report: TurnReport, failed: Sequence[StepRecord]) -> TurnReport:
    """The report, marked as stopped if a step failed. The answer lists the failures itself."""
    if not failed:
        return report
    return report.model_copy(update={"outcome": "stopped", "error_kind": failed[0].error_kind})


def describe(workflow: Workflow) -> str:
    """The workflow as numbered lines, with secrets masked, for whoever watches the run."""
    lines = []
    for number, step in enumerate(workflow.steps, start=1):
        values = mask_arguments({**step.arguments, **step.for_each})
        arguments = ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items()
        )
        named = "" if step.id == step.tool else f"{step.id}: "
        lines.append(f"{number}. {named}{step.tool}({arguments})")
    return "\n".join([*lines, *(f"gate: {gate.name}" for gate in workflow.gates)])


def _runs(skill_worker: AgentConfig, tool: ToolSpec) -> bool:
    return tool.is_skill and tool.matches(skill_worker.tools)


def _steps_of(session: Session, workflow: Workflow) -> list[StepRecord]:
    ids = {step.id for step in workflow.steps}
    # Superseded ones too: a resumed turn must see what it saw the first time.
    return [step for step in session.journal.steps(masked=False) if study_of(step) in ids]


def _are_pure(session: Session, steps: Sequence[StepRecord]) -> bool:
    tools = session.toolbox.tools
    return all(step.tool in tools and tools[step.tool].hints.pure for step in steps)


def _withdraw_last_workflow(session: Session) -> list[ValueSource]:
    """Take its steps, gates and sources out of the run's account, and return the sources."""
    workflow = Workflow.model_validate(session.ledger.workflows.pop())
    session.supersede(_steps_of(session, workflow))
    del session.ledger.gates[len(session.ledger.gates) - len(workflow.gates) :]
    ids, sources = {step.id for step in workflow.steps}, session.ledger.sources
    session.ledger.sources = [source for source in sources if source.step not in ids]
    return [source for source in sources if source.step in ids]


def _with_ids(workflow: Workflow, renamed: dict[str, str]) -> Workflow:
    """A step's id is its key in the journal, so a later plan may not use one again."""
    if all(old == new for old, new in renamed.items()):
        return workflow
    gates = []
    for gate in workflow.gates:
        source, dot, path = gate.value.partition(".")
        bounds = with_references_renamed(gate.bounds, renamed)
        value = renamed.get(source, source) + dot + path
        gates.append(gate.model_copy(update={"value": value, **bounds}))
    steps = [renamed_step(step, renamed) for step in workflow.steps]
    return workflow.model_copy(update={"steps": steps, "gates": gates})
