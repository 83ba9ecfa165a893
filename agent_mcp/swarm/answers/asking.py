"""Questions answered from recorded runs. Nothing is run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_mcp.errors import AgentMcpError
from agent_mcp.models import ChatModel
from agent_mcp.quantities import read_figures
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import prose
from agent_mcp.swarm.answers.comparing import against_reference, changes, written_changes
from agent_mcp.swarm.answers.fields import Field, is_number, qualified, results_of, succeeded
from agent_mcp.swarm.answers.naming import is_named_in
from agent_mcp.swarm.answers.notes import failure, gate_line, point_of, written_notes
from agent_mcp.swarm.answers.receipts.checking import Checker
from agent_mcp.swarm.answers.receipts.sources import Source, count_of, sources_in_text
from agent_mcp.swarm.answers.reference import read_reference
from agent_mcp.swarm.answers.results import title_of, written_results
from agent_mcp.swarm.answers.text import Answer, join, labelled, quoted, section, shown, table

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
_SYSTEM = f"""\
You answer an engineer's question from the record of earlier runs, newest first. You cannot run \
anything. {prose.RULES} Differences are worked out in the record: quote them. Word advice as a \
suggestion, with no new figures."""


async def ask(
    question: str, runs: Sequence[Run], model: ChatModel | None, reference: Path | None = None
) -> Answer:
    """`runs` are those of one subject, newest first. `reference` is the user's CSV table."""
    references = read_reference(reference) if reference else []
    snapshot = _Snapshot(question, runs)
    if not snapshot.runs:
        return Answer("There are no recorded runs to answer from. Make one with `agent-mcp query`.")
    if references:
        sources, snapshot.reference = against_reference(snapshot.runs, references)
        snapshot.sources += sources
    elif _ABOUT_REFERENCE.search(question):
        snapshot.reference = Answer("There is no reference table. Give one with `--reference`.")
    records = snapshot.matching_records()
    if model is None:
        return join([records, HOW_TO_GET_PROSE], "\n\n")
    checker = Checker(snapshot.runs, extra=snapshot.sources)
    prompt = prose.fitting_prompt(model, _SYSTEM, snapshot.versions())
    try:
        checked = checker.check((await model.chat(prompt)).text)
    except AgentMcpError as error:
        return join([records, f"Written by code, because the model failed: {error}"], "\n\n")
    if checked.faults:
        checked = await prose.corrected(checked, model, prompt, checker)
    return join([checked.cleaned(), records], "\n\n")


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
        self.sources: list[Source] = [*sources_in_text(question, None, None, "request")]
        self.sources += [count_of(n + 1, "run", None, "runs") for n in range(len(self.runs))]
        self._changes = list(self._written_changes())

    def _asked_in(self, run: Run) -> Iterator[tuple[Answer, Field]]:
        for step in run.current_steps:
            for value in results_of(step).values():
                if is_number(value.value) and is_named_in(self.question, value.label):
                    yield title_of(step), value

    def _written_changes(self) -> Iterator[Answer]:
        relevant = [run for run in self.runs if any(self._asked_in(run))] or self.runs
        wanted = {value.path for run in relevant for _, value in self._asked_in(run)}
        for position, run in enumerate(relevant):
            if found := changes(run, relevant[position + 1 :], wanted):
                self.sources += [source for each in found[1] for source in each.sources]
                yield written_changes(run, *found)

    def matching_records(self) -> Answer:
        about_change = _ABOUT_CHANGE.search(self.question)
        changed: Sequence[Answer | str] = self._changes[: max(1, (self._count or 0) - 1)] or [
            "No earlier run has the same steps to compare with."
        ]
        parts = [
            self._values(),
            self._gates() if _ABOUT_GATES.search(self.question) else "",
            *(changed if about_change else ()),
            self.reference,
        ]
        if _ABOUT_NOTES.search(self.question):
            newest = self.runs[0].model_copy(update={"gates": []})
            parts += written_notes(newest)
        if not any(parts) and not self._count:
            parts = ["The question names no value that these runs hold:", self._overview()]
        overview = self._overview() if self._count else ""
        unsound = [
            f"Run {run.run_id} was changed after it was recorded."
            for run in self.runs
            if run.intact is False
        ]
        return join([overview, *parts, section("Warnings", unsound)], "\n\n")

    def _values(self) -> Answer:
        having = [run for run in self.runs if any(self._asked_in(run))]
        named = [run for run in having if run.run_id in self.question]
        present = _ABOUT_THE_PRESENT.search(self.question) and not self._count
        rows: list[list[Answer | str]] = [
            [run.run_id, value.label.label, shown(value), title]
            for run in named or having[: 1 if present else self._count]
            for title, value in self._asked_in(run)
        ]
        return table(["run", "quantity", "value", "from"], rows[:_MAX_ROWS]) if rows else Answer()

    def _gates(self) -> Answer:
        """Each gate as the newest run that has it left it."""
        newest: dict[str, Answer] = {}
        for run in self.runs:
            for gate in run.gates:
                newest.setdefault(gate.name, join([gate_line(gate, run), f", run {run.run_id}"]))
        failures = [failure(step) for step in self.runs[0].current_steps if not succeeded(step)]
        gates = section("Gates", newest.values()) or "These runs have no gates or targets."
        return join([gates, section(f"Failed in run {self.runs[0].run_id}", failures)], "\n\n")

    def _overview(self) -> Answer:
        rows: list[list[Answer | str]] = [
            [run.run_id, _request_of(run), _outcome(run)] for run in self.runs[: self._count]
        ]
        return table(["run", "request", "outcome"], rows)

    def versions(self) -> Iterator[str]:
        """The record for the model, with fewer runs in full each time."""
        for count in range(len(self.runs), -1, -1):
            parts: list[Answer | str] = []
            for position, run in enumerate(self.runs[:count]):
                parts += [f"Run {run.run_id} ({run.status}): {_request_of(run).text}"]
                parts += written_results(run.model_copy(update={"request": self.question}))
                parts += written_notes(run)[: 2 if position else None]
            parts += [
                *self._changes[: max(0, count - 1)],
                "Most relevant:",
                self.matching_records(),
            ]
            yield f"Record:\n\n{join(parts, chr(10) * 2).text}\n\nQuestion: {self.question}"


def _runs_asked_for(question: str) -> int | None:
    for figure in read_figures(question):
        if re.match(r"(?i)\s+(?:\w+ ){0,2}runs\b", question[figure.end :]) and figure.value >= 1:
            return int(min(figure.value, MAX_RUNS))
    return 1 if re.search(r"(?i)\b(?:last|latest) run\b", question) else None


def _request_of(run: Run) -> Answer:
    text = run.request or ", ".join(dict.fromkeys(step.tool for step in run.steps))
    if len(text) > _MAX_REQUEST_CHARACTERS:
        text = text[:_MAX_REQUEST_CHARACTERS].rpartition(" ")[0] + " …"
    return quoted(text, None, None)


def _outcome(run: Run) -> Answer:
    parts: list[Answer | str] = [run.status.replace("_", " ")]
    parts += [f"gate {gate.name} FAILED" for gate in run.gates if not gate.passed]
    for step in run.current_steps[-3:]:
        headlines = [value for value in results_of(step).values() if value.label.headline]
        if not succeeded(step):
            parts.append(failure(step))
        elif headlines:
            parts.append(join([labelled(headlines[0]), point_of(step)]))
    return join(parts, "; ")
