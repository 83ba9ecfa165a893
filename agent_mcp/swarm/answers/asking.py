"""Questions answered from recorded runs. Nothing is run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_mcp.models import ChatModel
from agent_mcp.quantities import read_figures
from agent_mcp.runs.fields import Field, is_number, qualified, results_of
from agent_mcp.runs.record import Run
from agent_mcp.runs.verdicts import verdicts_of
from agent_mcp.swarm.answers import basis, commentary, comparing, notes, text
from agent_mcp.swarm.answers.cases import Case, cases_of, groups_of
from agent_mcp.swarm.answers.fact_sheet import fact_sheet
from agent_mcp.swarm.answers.facts import Fact
from agent_mcp.swarm.answers.gates import gate_line
from agent_mcp.swarm.answers.reference import read_reference
from agent_mcp.swarm.answers.results import heading_of
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import Answer, join, plain, section, shown, table

MAX_RUNS = 10
HOW_TO_GET_PROSE = "For an answer fitted to the question, name a chat model with `--model`."

_DEFAULT_RUNS = 5
_MAX_ROWS = 30
_MAX_REQUEST_CHARACTERS = 200
_ABOUT_GATES = re.compile(
    r"(?i)\b(?:target|gate|requirement|limit|budget|fail|pass(?:e[sd]|ing)?\b|next|try)"
)
_ABOUT_CHANGE = re.compile(
    r"(?i)\b(?:why|chang|differ|trend|(?:up|down)\b|rise|rose|fall|fell|drop|[id][ne]creas"
    r"|previous|since)"
)
_ABOUT_REFERENCE = re.compile(r"(?i)\b(?:reference|baseline|benchmark)")
_ABOUT_THE_PRESENT = re.compile(r"(?i)\b(?:current|latest|now|newest)")
_ABOUT_NOTES = re.compile(r"(?i)\b(?:assum|warn|review|verdict|seeker|trust|next|try)")


async def ask(
    question: str, runs: Sequence[Run], model: ChatModel | None, reference: Path | None = None
) -> Answer:
    """Answer from one subject's `runs`, newest first, and the user's `reference` CSV table."""
    references, count = read_reference(reference) if reference else [], _runs_asked_for(question)
    if not (runs := _chosen(question, [run for run in runs if run.steps], count)):
        return Answer("There are no recorded runs to answer from. Make one with `agent-mcp query`.")
    having = [run for run in runs if any(_named_results(question, run))]
    topic = _without_names_of_values(question, having)
    named = [run for run in having if _names_run(question, run)]
    named = named or having[: count or (1 if _ABOUT_THE_PRESENT.search(topic) else None)]
    rows = [row for run in named for row in _rows(question, run)]
    parts = [table(["run", "quantity", "value", "from"], rows, _MAX_ROWS)]
    if _ABOUT_GATES.search(topic):
        parts.append(_gates(runs))
        parts.append(notes.failures(groups_of(runs[0]), f"Failed in run {runs[0].run_id}"))
    is_why = _ABOUT_CHANGE.search(topic)
    facts = fact_sheet(question, having or runs, runs[0]) if model or is_why else []
    if is_why and not any(comparing.counterparts((having or runs)[0], (having or runs)[1:])):
        parts.append("No earlier run has a result to compare with.")
    if references:
        against = comparing.against_reference(runs, references)
        facts[:0] = (Fact(each.written()) for each in against if is_number(each.value.value))
        parts += "Against the reference:", comparing.side_by_side(against, "reference", "computed")
    elif _ABOUT_REFERENCE.search(topic):
        parts.append("There is no reference table. Give one with `--reference`.")
    if _ABOUT_NOTES.search(topic):
        parts += [notes.warnings(groups_of(runs[0])), basis.every_assumption(runs[0])]
        parts.append(notes.what_ran(runs[0]))
    if count or not (any(parts) or is_why):
        overview = table(["run", "request", "outcome"], [_overview(run) for run in runs[:count]])
        parts[:0] = ["" if count else "The question names no value that these runs hold:", overview]
    prose = await commentary.explanation(question, runs, facts, model) or ""
    return text.finished(*parts, prose, "" if model else HOW_TO_GET_PROSE)


def _without_names_of_values(question: str, runs: Sequence[Run]) -> str:
    """The rest of the question: "reference area" and "beam current" name no topic of their own."""
    labels = (each.label for run in runs for _, each in _named_results(question, run))
    for name in {name for label in labels for name in (label.label, *label.aliases)}:
        if " " in name.strip():
            question = re.sub(rf"(?i)\b{re.escape(name)}\b", "", question)
    return question


def _names_run(question: str, run: Run) -> bool:
    """Answers and commands call a run by the last eight characters of its id."""
    return run.run_id[-8:] in question


def _runs_asked_for(question: str) -> int | None:
    for figure in read_figures(question):
        if re.match(r"(?i)\s+(?:\w+ ){0,2}runs\b", question[figure.end :]) and figure.value >= 1:
            return int(min(figure.value, MAX_RUNS))
    return 1 if re.search(r"(?i)\b(?:last|latest) run\b", question) else None


def _chosen(question: str, runs: list[Run], count: int | None) -> list[Run]:
    """The runs to answer from: the latest few, and older ones that hold what is asked for."""
    chosen = [run for run in runs if _names_run(question, run)]
    chosen += [run for run in runs if any(_named_results(question, run))][:2]
    chosen += [run for run in runs if run.gates][:1] + runs[: count or _DEFAULT_RUNS]
    kept = list(dict.fromkeys(run.run_id for run in chosen))[:MAX_RUNS]
    return [qualified(run) for run in runs if run.run_id in kept]


def _named_results(question: str, run: Run) -> Iterator[tuple[Case, Field]]:
    selection = Selection(question, run)
    for case in cases_of(run).values():
        for each in results_of(case.step).values():
            if is_number(each.value) and selection.is_named(each):
                yield case, each


def _rows(question: str, run: Run) -> Iterator[list[str]]:
    """A row for each value that the question names, with what speaks against it."""
    for case, each in _named_results(question, run):
        has_diverged = (case.step.result or {}).get("converged") is False
        doubts = "not converged" * has_diverged, notes.failure(case)
        origin = join("; ", heading_of([case]), *doubts)
        yield [run.run_id, plain(each.label.label), shown(each) + text.spread(each), origin]


def _gates(runs: Sequence[Run]) -> str:
    """Each gate as the newest run that has it left it."""
    newest: dict[str, str] = {}
    for run in runs:
        for verdict in verdicts_of(run):
            line = gate_line(verdict, run, cases_of(run))
            newest.setdefault(verdict.gate.name, f"{line}, in run {run.run_id}")
    return section("Gates", newest.values()) or "These runs have no gates or targets."


def _overview(run: Run) -> list[str]:
    outcome = [run.status.replace("_", " ")]
    outcome += [f"gate {plain(gate.name)} FAILED" for gate in run.gates if not gate.passed]
    for case in list(cases_of(run).values())[-3:]:
        headlines = (value for value in results_of(case.step).values() if value.label.headline)
        first = next((text.labelled(value) + case.at for value in headlines), "")
        outcome.append(notes.failure(case) or first)
    request = run.request or ", ".join(dict.fromkeys(step.tool for step in run.steps))
    request = text.quoted(request, None, "", _MAX_REQUEST_CHARACTERS)
    return [run.run_id, request, join("; ", *outcome)]
