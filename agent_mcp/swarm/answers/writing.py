"""The answer to a run: code's account first, and a model's commentary where one is wanted."""

from collections.abc import Sequence

from agent_mcp.models import ChatModel
from agent_mcp.redaction import redact
from agent_mcp.runs.fields import qualified, succeeded
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import basis, commentary, notes
from agent_mcp.swarm.answers.cases import groups_of
from agent_mcp.swarm.answers.comparing import changes
from agent_mcp.swarm.answers.fact_sheet import FactSheet
from agent_mcp.swarm.answers.gates import gate_line
from agent_mcp.swarm.answers.results import Results
from agent_mcp.swarm.answers.text import Answer, bullets, join, section

_MAX_EARLIER_RUNS = 3


async def write_answer(
    run: Run,
    model: ChatModel | None = None,
    summary: str = "",
    *,
    explain: bool = False,
    earlier: Sequence[Run] = (),
    remarks: Sequence[str] = (),
) -> Answer:
    """Code's account of the run. The model is asked only to `explain`, or where no tool ran.

    `summary` is a worker's own account, which stands in for the model's first try. `earlier` holds
    the conversation's other runs, newest first. `remarks` are code's, and come before the results.
    """
    summary = summary.strip()
    account = _account(run, remarks)
    has_results = any(map(succeeded, run.current_steps))
    if not (summary or (model and (explain or not run.steps))) or (run.steps and not has_results):
        return account or Answer("No tool was run.")
    others = [qualified(each) for each in earlier if each.steps][:_MAX_EARLIER_RUNS]
    if not (run.steps or others):
        reply = await commentary.from_knowledge(run.request, earlier, model, summary)
        return join([account, reply], "\n\n")
    found = changes(run, others, run.request, run)
    sheet = FactSheet(run.request, [run, *others], found[1] if found else ())
    prose = await commentary.on_facts(sheet, model, summary)
    return join([account, "" if run.steps else "No tool was run for this reply.", prose], "\n\n")


def written_assumptions(run: Run) -> str:
    """All that the run assumed, of which its answer shows a few."""
    return basis.every_assumption(run).text or "The run's tools list no assumptions."


def _account(run: Run, remarks: Sequence[str]) -> Answer:
    groups = groups_of(run)
    cases = {case.step.id: case for group in groups for case in group}
    results = Results(run, groups)
    gates = [gate_line(gate, run, cases) for gate in sorted(run.gates, key=lambda g: g.passed)]
    rests_on = [
        *basis.sources(results.leading),
        *results.written_preparations(),
        *basis.worked_out(run),
        *basis.key_assumptions(run, results.leading),
    ]
    parts: list[Answer | str] = [
        basis.how_it_was_read(run),
        # Masked now: masking the finished answer would move its figures from their receipts.
        *map(redact, remarks),
        notes.failures(groups),
        gates[0] if len(gates) == 1 else bullets(gates),
        *results.written(),
        notes.warnings(groups),
        section("Rests on", rests_on),
        join([notes.what_ran(run), notes.returned_files(groups)], "\n"),
    ]
    return join(parts, "\n\n")
