"""Questions answered from recorded runs. Nothing is run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_mcp.models import ChatModel
from agent_mcp.quantities import read_figures
from agent_mcp.runs.fields import Field, is_number, qualified, results_of
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import basis, commentary, notes
from agent_mcp.swarm.answers.cases import Case, cases_of, groups_of
from agent_mcp.swarm.answers.comparing import against_reference, changes, written_changes
from agent_mcp.swarm.answers.fact_sheet import FactSheet
from agent_mcp.swarm.answers.gates import gate_line
from agent_mcp.swarm.answers.naming import is_named_in
from agent_mcp.swarm.answers.reference import read_reference
from agent_mcp.swarm.answers.results import heading_of
from agent_mcp.swarm.answers.text import (
    MORE,
    Answer,
    join,
    labelled,
    plain,
    quoted,
    section,
    shortened,
    shown,
    table,
)

MAX_RUNS = 10
HOW_TO_GET_PROSE = "For an answer in prose, name a chat model with `--model`."

_DEFAULT_RUNS = 5
_MAX_ROWS = 30
_MAX_REQUEST_CHARACTERS = 200
_ABOUT_GATES = re.compile(r"(?i)\b(?:target|gate|requirement|limit|budget|fail|pass|next|try)")
_ABOUT_CHANGE = re.compile(
    r"(?i)\b(?:why|chang|differ|trend|up|down|rise|rose|fall|fell|drop|[id][ne]creas|previous|since)"
)
_ABOUT_REFERENCE = re.compile(r"(?i)\b(?:reference|baseline|benchmark)")
_ABOUT_THE_PRESENT = re.compile(r"(?i)\b(?:current|latest|now|newest)")
_ABOUT_NOTES = re.compile(r"(?i)\b(?:assum|warn|review|verdict|seeker|trust|next|try)")


async def ask(
    question: str, runs: Sequence[Run], model: ChatModel | None, reference: Path | None = None
) -> Answer:
    """`runs` are those of one subject, newest first. `reference` is the user's CSV table."""
    references = read_reference(reference) if reference else []
    snapshot = _Snapshot(question, runs)
    if not snapshot.runs:
        return Answer("There are no recorded runs to answer from. Make one with `agent-mcp query`.")
    comparisons = [each for _, _, found in snapshot.changes[:1] for each in found]
    if references:
        compared, snapshot.reference = against_reference(snapshot.runs, references)
        comparisons = [*compared, *comparisons]
    elif _ABOUT_REFERENCE.search(question):
        snapshot.reference = Answer("There is no reference table. Give one with `--reference`.")
    sheet = FactSheet(question, snapshot.runs, comparisons)
    prose = await commentary.on_facts(sheet, model) if model else HOW_TO_GET_PROSE
    return join([snapshot.matching_records(), prose], "\n\n")


class _Snapshot:
    """The few runs that a question is answered from, and what code works out from them."""

    def __init__(self, question: str, runs: Sequence[Run]) -> None:
        self.question = question
        recorded = [run for run in runs if run.steps]
        self._count = _runs_asked_for(question)
        # However many other runs came since, the newest with the answer must be among them.
        chosen = [run for run in recorded if run.run_id in question]
        chosen += [run for run in recorded if any(self._asked_in(run))][:2]
        chosen += [run for run in recorded if run.gates][:1]
        chosen += recorded[: self._count or _DEFAULT_RUNS]
        kept = list(dict.fromkeys(run.run_id for run in chosen))[:MAX_RUNS]
        self.runs = [qualified(run) for run in recorded if run.run_id in kept]
        self.reference = Answer()
        relevant = [run for run in self.runs if any(self._asked_in(run))] or self.runs
        self.changes = [
            (run, *found)
            for position, run in enumerate(relevant[: max(1, (self._count or 0) - 1)])
            if (found := changes(run, relevant[position + 1 :], question, self.runs[0]))
        ]

    def _asked_in(self, run: Run) -> Iterator[tuple[Case, Field]]:
        for case in cases_of(run).values():
            for value in results_of(case.step).values():
                if is_number(value.value) and is_named_in(self.question, value.label):
                    yield case, value

    def matching_records(self) -> Answer:
        about_change = _ABOUT_CHANGE.search(self.question)
        changed: Sequence[Answer | str] = [written_changes(*each) for each in self.changes] or [
            "No earlier run has the same steps to compare with."
        ]
        parts = [
            self._values(),
            self._gates() if _ABOUT_GATES.search(self.question) else "",
            *(changed if about_change else ()),
            self.reference,
        ]
        if _ABOUT_NOTES.search(self.question):
            newest = self.runs[0]
            assumed = basis.every_assumption(newest)
            parts += [notes.warnings(groups_of(newest)), assumed, notes.what_ran(newest)]
        if not any(parts) and not self._count:
            parts = ["The question names no value that these runs hold:", self._overview()]
        overview = self._overview() if self._count else ""
        return join([overview, *parts], "\n\n")

    def _values(self) -> Answer:
        having = [run for run in self.runs if any(self._asked_in(run))]
        named = [run for run in having if run.run_id in self.question]
        present = _ABOUT_THE_PRESENT.search(self.question) and not self._count
        rows: list[list[Answer | str]] = [
            [run.run_id, plain(value.label.label), shown(value), _origin(case)]
            for run in named or having[: 1 if present else self._count]
            for case, value in self._asked_in(run)
        ]
        written = table(["run", "quantity", "value", "from"], rows[:_MAX_ROWS]) if rows else ""
        return join([written, MORE * (len(rows) > _MAX_ROWS)], "\n\n")

    def _gates(self) -> Answer:
        """Each gate as the newest run that has it left it."""
        newest: dict[str, Answer] = {}
        for run in self.runs:
            for gate in run.gates:
                line = gate_line(gate, run, cases_of(run))
                newest.setdefault(gate.name, join([line, f", in run {run.run_id}"]))
        failures = map(notes.failure, cases_of(self.runs[0]).values())
        gates = section("Gates", newest.values()) or "These runs have no gates or targets."
        return join([gates, section(f"Failed in run {self.runs[0].run_id}", failures)], "\n\n")

    def _overview(self) -> Answer:
        rows: list[list[Answer | str]] = [
            [run.run_id, _request_of(run), _outcome(run)] for run in self.runs[: self._count]
        ]
        return table(["run", "request", "outcome"], rows)


def _origin(case: Case) -> Answer:
    """A value is not shown without what speaks against it."""
    has_diverged = (case.step.result or {}).get("converged") is False
    return join([heading_of([case]), "not converged" * has_diverged, notes.failure(case)], "; ")


def _runs_asked_for(question: str) -> int | None:
    for figure in read_figures(question):
        if re.match(r"(?i)\s+(?:\w+ ){0,2}runs\b", question[figure.end :]) and figure.value >= 1:
            return int(min(figure.value, MAX_RUNS))
    return 1 if re.search(r"(?i)\b(?:last|latest) run\b", question) else None


def _request_of(run: Run) -> Answer:
    text = run.request or ", ".join(dict.fromkeys(step.tool for step in run.steps))
    return quoted(shortened(text, _MAX_REQUEST_CHARACTERS, "…"), None, None)


def _outcome(run: Run) -> Answer:
    parts: list[Answer | str] = [run.status.replace("_", " ")]
    parts += [f"gate {plain(gate.name)} FAILED" for gate in run.gates if not gate.passed]
    for case in list(cases_of(run).values())[-3:]:
        headlines = (value for value in results_of(case.step).values() if value.label.headline)
        first = next((join([labelled(value), case.at]) for value in headlines), "")
        parts.append(notes.failure(case) or first)
    return join(parts, "; ")
