"""The answer to a run: code's account first, and a model's commentary where one is wanted."""

import re
from asyncio import to_thread
from collections.abc import Sequence

from agent_mcp.models import ChatModel
from agent_mcp.quantities import read_figures
from agent_mcp.runs.fields import qualified, succeeded
from agent_mcp.runs.record import Run
from agent_mcp.runs.verdicts import verdicts_of
from agent_mcp.swarm.answers import basis, notes
from agent_mcp.swarm.answers.cases import groups_of
from agent_mcp.swarm.answers.commentary import commentary, explanation, from_knowledge
from agent_mcp.swarm.answers.fact_sheet import fact_sheet
from agent_mcp.swarm.answers.findings import Findings
from agent_mcp.swarm.answers.gates import gate_line
from agent_mcp.swarm.answers.meanings import states_a_limit
from agent_mcp.swarm.answers.results import ResultWriter
from agent_mcp.swarm.answers.selection import Selection, word_stems
from agent_mcp.swarm.answers.sentences import without_figures
from agent_mcp.swarm.answers.text import Answer, finished, join, masked, section, visible
from agent_mcp.swarm.words import EXPLAIN, WHY

_MAX_EARLIER_RUNS = 3
_POINTS_BACK = re.compile(
    r"(?i)\b(?:(?:why|what|how) \S+ (?:it|that|this)|(?:that|this|first|last|second) one"
    r"|those|these|they|that\W*$)\b"
)
_OF_A_GATE = word_stems("gate, requirement, target, limit, fail, pass, meet, miss")


async def write_answer(
    run: Run,
    model: ChatModel | None = None,
    summary: str = "",
    *,
    explain: bool = False,
    earlier: Sequence[Run] = (),
    remarks: Sequence[str] = (),
) -> Answer:
    """Write the answer. The model is asked only to `explain`, or where no tool ran.

    `summary` is a worker's own account. `earlier` holds the conversation's other runs, newest
    first. `remarks` are code's, and come before the results.
    """
    # A long run's account would hold up the server's other clients.
    account = await to_thread(_account, run, remarks) if run.is_long else _account(run, remarks)
    # A small model would take the question for general knowledge, though it has just restated it.
    is_restated_why = explain and bool(model and model.capabilities.is_small)
    summary, explain = summary.strip(), explain or bool(EXPLAIN.search(run.request))
    others = _with_results(earlier)
    if run.steps and not any(map(succeeded, run.current_steps)):
        return finished(account)
    if run.steps:
        prose = await _prose([run, *others], run.request, model, summary, explain)
        return finished(account, prose or "")
    is_hindsight = is_restated_why or looks_back(run.request, earlier, model)
    if not (summary or model or is_hindsight):
        return finished(account or "No tool was run.")
    if others:
        is_general = not (is_hindsight or (explain and _is_about(run.request, others[0])))
        # "Why is that?" is about what the last request asked for.
        is_vague = is_hindsight and not _names_a_result(run.request, others[0])
        request = join(" ", others[0].request * is_vague, run.request)
        prose = await _prose(others, request, model, summary, True, is_general)
        if prose is not None:
            return finished(account, "No tool was run for this reply.", prose)
    return finished(account, await from_knowledge(run, earlier, model, summary * (not others)))


def looks_back(request: str, earlier: Sequence[Run], model: ChatModel | None) -> bool:
    """Whether it asks for an explanation of the conversation's runs, and gives no new value.

    A small model takes nearly any "why" for general knowledge, so it has no say.
    """
    runs = _with_results(earlier)
    if not (runs and EXPLAIN.search(request)):
        return False
    said = {each.value for run in runs for each in read_figures(f"{run.request} ; {run.answer}")}
    if not all(each.value in said for each in read_figures(request) if each.units):
        return False
    is_small = model and model.capabilities.is_small
    return bool(is_small and WHY.search(request)) or _is_about(request, runs[0])


def _with_results(earlier: Sequence[Run]) -> list[Run]:
    return [qualified(each) for each in earlier if each.steps][:_MAX_EARLIER_RUNS]


async def _prose(
    runs: list[Run],
    request: str,
    model: ChatModel | None,
    summary: str,
    explain: bool,
    may_be_general: bool = False,
) -> str | None:
    """The words below the results: a trusted worker's summary, an explanation, or nothing."""
    is_small = model and model.capabilities.is_small
    if summary and not is_small and not (explain and model and without_figures(summary, runs)[1]):
        gates = Findings(runs[0], request).of_gates(passed=False) if runs[0].gates else ()
        told = section("From the record", (str(each) for each in gates if not each.topic))
        return join("\n\n", told, commentary(summary, runs))
    # No planner has said whether a question to a worker wants an explanation.
    if not (explain or (summary and "?" in request)):
        # A limit in a tool's description bears on its reading, however the request is worded.
        if not _has_a_stated_limit(runs[0]):
            return ""
        model = None
    facts = fact_sheet(request, runs)
    is_wanted = explain or any(each.words and each.is_main for each in facts)
    return await explanation(request, runs, facts, model, may_be_general) if is_wanted else ""


def _has_a_stated_limit(run: Run) -> bool:
    latest = {step.tool: step for step in run.current_steps if succeeded(step)}.values()
    return run.kind == "query" and any(states_a_limit(step, run.request) for step in latest)


def _is_about(request: str, run: Run) -> bool:
    """Whether a follow-up names a result or gate of the run, or points back: "why is that?"."""
    words = word_stems(EXPLAIN.sub("", request))
    points_back = len(words) < 2 or _POINTS_BACK.search(request)
    return bool(points_back or (run.gates and words & _OF_A_GATE)) or _names_a_result(request, run)


def _names_a_result(request: str, run: Run) -> bool:
    return any(map(Selection(request, run).asked, run.current_steps))


def written_assumptions(run: Run) -> str:
    """All that the run assumed, of which its answer shows a few."""
    return visible(basis.every_assumption(run)) or "The run's tools list no assumptions."


def _account(run: Run, remarks: Sequence[str]) -> str:
    groups = groups_of(run)
    cases = {case.step.id: case for group in groups for case in group}
    results = ResultWriter(run, groups)
    gates = [gate_line(verdict, run, cases) for verdict in verdicts_of(run)]
    rests_on = [*basis.sources(results.leading), *results.written_preparations()]
    rests_on += [*basis.worked_out(run), *basis.key_assumptions(run, results.leading)]
    return join(
        "\n\n",
        basis.how_it_was_read(run),
        *map(masked, remarks),
        notes.failures(groups),
        "- " * (len(gates) > 1) + "\n- ".join(gates),
        *results.written(),
        notes.warnings(groups),
        section("Rests on", rests_on),
        join("\n", notes.what_ran(run), *notes.returned_files(list(cases.values()))),
    )
