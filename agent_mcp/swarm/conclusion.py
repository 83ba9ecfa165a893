"""From what the agents did to the run's status, gates and answer."""

from agent_mcp.errors import MissingInputError
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import write_answer
from agent_mcp.swarm.session import Report, Session
from agent_mcp.workflow.gates import judge_target, restates


def take_stock(session: Session) -> Run:
    """The run with all that it has done so far."""
    return session.run.model_copy(
        update={"steps": session.journal.steps(), **session.ledger.account()}
    )


async def conclude(session: Session) -> Run:
    run, reports = take_stock(session), session.ledger.reports
    model = None if session.order.workflow else await session.roster.model_for()
    ending = _bad_ending(reports, can_reply=model is not None and not session.toolbox.unreachable())
    if ending is None or run.steps:
        _apply_targets(run, session)
    run.status = "done"
    if ending:
        run.error_kind = ending.error_kind
        run.status = "needs_input" if ending.error_kind == MissingInputError.kind else "failed"
    reason = ending.reason if ending else ""
    if ending and not run.current_steps:
        run.answer = reason
        return run
    # Only where each agent that worked has given its own account does that stand as the draft.
    accounts = [report.text for report in reports if report.outcome != "declined"]
    draft = "\n\n".join(accounts) if accounts and all(accounts) else None
    answer = await write_answer(
        run,
        # Bad news is given in code's words.
        None if ending else model,
        None if ending else draft,
        tools=session.toolbox.public_tools(),
        earlier=session.earlier_turns[::-1],
    )
    notes = [
        *dict.fromkeys(session.ledger.notes),
        *([f"**Not finished.** {reason}"] if reason else []),
    ]
    run.answer = "\n\n".join([answer.text, *notes])
    run.receipts = list(answer.receipts)
    return run


def _bad_ending(reports: list[Report], can_reply: bool) -> Report | None:
    if reports and reports[-1].outcome == "stopped":
        return reports[-1]
    if reports and all(report.outcome == "declined" for report in reports) and not can_reply:
        return reports[-1]
    return None


def _apply_targets(run: Run, session: Session) -> None:
    """Judged here, outside any plan, so that no plan can drop or loosen one."""
    for target in session.order.targets.gates if session.order.targets else ():
        judged = judge_target(target, run.current_steps)
        run.gates = [gate for gate in run.gates if not restates(gate, judged)]
        run.gates.append(judged)
