"""The recorded values that a model may cite, each with its label, unit and point."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from agent_mcp.quantities import read_figures
from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, is_number, relabelled
from agent_mcp.runs.record import FieldLabel, Run
from agent_mcp.swarm.answers import arithmetic
from agent_mcp.swarm.answers.cases import Case, cases_of, groups_of, is_pair
from agent_mcp.swarm.answers.comparing import Comparison, between, in_run
from agent_mcp.swarm.answers.gates import checks_of, written_check
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import Answer, join, one_line, plain, quoted, shown, with_receipt

TOKEN = re.compile(r"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*")

_MAX_FAILURES = 3
_MAX_VALUES = 100
_TELLING_PERCENT = 1
_CLAUSE_END = re.compile(r"[.,;](?= )|[，。；]")


@dataclass(frozen=True)
class Fact:
    """One value under its label, a quotation, or a comparison that code has made."""

    name: Answer
    value: Field | None = None
    point: Answer | str = ""
    parts: tuple["Fact", ...] = ()
    """The single values within a comparison or a quotation."""
    is_in_name: bool = False
    """`name` shows the value already, as a quotation does."""
    recorded: Field | None = None
    """As the record has it, where `value` is in another unit."""

    @cached_property
    def written(self) -> Answer:
        value = shown(self.value) if self.value and not self.is_in_name else Answer()
        if self.recorded:
            value = with_receipt(self.recorded, value.text)
        return join([join([self.name, value], " "), self.point])


class FactSheet:
    """The facts of some runs, newest first. Nothing is worked out until one is needed."""

    def __init__(self, request: str, runs: Sequence[Run], compared: Sequence[Comparison] = ()):
        self.request, self._runs, self._compared = request, runs, compared

    @cached_property
    def _all(self) -> list[tuple[Fact, bool]]:
        """Each fact, and whether it is worth a model's reading."""
        found = [(_comparison(each), True) for each in self._compared]
        runs = [run for run in self._runs if run.steps]
        for run in runs:
            where = in_run(run, self._runs[0]) if len(self._runs) > 1 else ""
            found += _facts_of(run, self.request, where, in_full=run is runs[0])
        return [*found, (_quotation("the request", self.request, None, None, ""), False)]

    @cached_property
    def listed(self) -> list[Fact]:
        """Those that a model is shown. The first is `v1`."""
        listed = {fact.written.text: fact for fact, is_listed in self._all if is_listed}
        compared = [fact for fact in listed.values() if len(fact.parts) > 2]
        told = {part.written.text for fact in compared for part in fact.parts}
        return [fact for text, fact in listed.items() if fact.parts or text not in told]

    @cached_property
    def values(self) -> list[Fact]:
        """Every fact that is one number. A worker has seen them all, in its tools' results."""
        singles = (each for fact, _ in self._all for each in (fact, *fact.parts))
        return [each for each in singles if each.value and is_number(each.value.value)]

    @cached_property
    def labels(self) -> set[str]:
        """The words that name the recorded quantities."""
        labels = {fact.value.label.label for fact in self.values if fact.value}
        return {word for label in labels for word in keys(label) if len(word) > 1}

    @cached_property
    def names(self) -> set[str]:
        """The record's words in lower case, among which a name such as scan_0042.emd is found."""
        steps = (step for run in self._runs for step in run.current_steps[:_MAX_VALUES])
        texts = [f"{step.tool} {step.arguments} {step.result}" for step in steps]
        texts += [self.request, *(f"{run.run_id} {run.run_id[-8:]}" for run in self._runs)]
        return set(TOKEN.findall(" ".join(texts).lower()))

    def listing(self, max_characters: int) -> str:
        lines: list[str] = []
        for number, fact in enumerate(self.listed, start=1):
            if (room := max_characters - sum(map(len, lines))) > 0:
                lines.append(f"[v{number}] {fact.written.text[: room + 200]}")
        return "\n".join(lines)


def _fact(value: Field, *point: Answer | str) -> Fact:
    return Fact(Answer(plain(value.label.label)), value, join(point))


def _facts_of(run: Run, request: str, where: str, in_full: bool) -> Iterator[tuple[Fact, bool]]:
    groups, cases, selection = groups_of(run), cases_of(run), Selection(request, run)
    for gate in run.gates:
        verdict = f"{'passed' if gate.passed else 'failed'} gate: "
        for check in checks_of(gate, cases)[:_MAX_FAILURES]:
            name = check.limit.label.label or f"{check.value.label.label} limit"
            both = Comparison(relabelled(check.limit, name), check.value, "", where, check.at)
            line = join([verdict, written_check(check, run.request)])
            yield Fact(line, point=where, parts=_comparison(both, " its limit").parts), True
    proposed = {each.name for each in run.sources if each.source == "proposed"}
    uses = Counter(
        name for group in groups for name in {each.label for each in group[0].step.labels.values()}
    )
    for group in sorted(groups, key=lambda group: group[0].is_preparation):
        worth = [selection.explaining(case, len(group), in_full) for case in group]
        if is_pair(group):
            for index, each in enumerate(between(group[0], group[1], *worth)):
                sizes = arithmetic.change(each.value, each.base)[1:]
                is_slight = index and any(abs(size.value) < _TELLING_PERCENT for size in sizes)
                if each.base.value != each.value.value:
                    yield _comparison(replace(each, at=where)), not is_slight
        for case, values in zip(group, worth, strict=True):
            listed = set() if is_pair(group) else {value.path for value in values}
            for value in _values_of(case):
                # The label alone may not say whose a value is, or whether it was measured.
                whose = " given to " if value.is_argument else " from "
                is_clear = value.declared and (value.is_argument or uses[value.label.label] < 2)
                origin = "" if is_clear else whose + plain(fields.title_of(case.step))
                if value.is_argument and value.name in proposed:
                    origin = " as the model assumed"
                is_own = value in case.varied.values() or (value.is_argument and is_clear)
                point = join([origin, "" if is_own else case.at, where])
                is_note = value.path.startswith(("warnings", "unusable", "error"))
                is_listed = value.path in listed or (is_note and in_full)
                if isinstance(value.value, str) and not value.path.startswith("assumptions"):
                    whole = _quotation(
                        value.label.label, value.value, value.step, value.path, point
                    )
                    # In parts, so that each figure of a reading can be computed with.
                    yield from ((each, is_listed and not is_note) for each in whole.parts)
                    yield whole, is_listed and (is_note or not whole.parts)
                else:
                    yield _fact(value, point), is_listed


def _values_of(case: Case) -> Iterator[Field]:
    step = case.step
    if step.error:
        yield Field(step.id, "error", step.error, FieldLabel(label="error"))
    if step.result is not None:
        results = fields.results_of(step).values()
        inner = (
            each for value in results for each in islice(fields.leaves(step, value), _MAX_VALUES)
        )
        yield from (each for each in inner if not fields.is_path(each.value))
        yield from (*case.varied.values(), *case.fixed)
    for path, text in (
        *fields.listed_under("unusable", step),
        *fields.listed_under("warnings", step),
    ):
        yield Field(step.id, path, text, FieldLabel(label="warning"), declared=True)
    for value, _ in fields.assumptions_of(step):
        yield relabelled(value, f"assumed {value.label.label}")


def _comparison(each: Comparison, against: Answer | str = "") -> Fact:
    """Such as "TSFC 8.1% higher at bypass ratio 6 than at bypass ratio 12"."""
    parts = [_fact(each.base, each.at, each.before), _fact(each.value, each.at, each.after)]
    kind = {"arguments": "input ", "assumptions": "assumed "}.get(each.value.path.split(".")[0], "")
    for step in arithmetic.change(each.value, each.base):
        sides = [
            " higher" if step.value > 0 else " lower",
            each.after,
            " than",
            against or each.before,
        ]
        size = relabelled(replace(step, value=abs(step.value)), each.value.label.label)
        text = (
            arithmetic.gap_between(each.value, each.base)
            if len(parts) == 2
            else shown(size, digits=2)
        )
        name = join([kind, plain(size.label.label), each.at, " ", text, *sides])
        parts += [Fact(name, size, is_in_name=True)] if step.value else []
    return Fact(parts[-1].written if parts[2:] else each.written(), parts=tuple(parts))


def _quotation(name: str, text: str, step: str | None, path: str | None, at: Answer | str) -> Fact:
    """The whole text, and as its parts each figure within its clause. Only code cuts a text."""
    line, lead = one_line(text), f"{plain(name)}: " if name else ""
    figures = [figure for figure in read_figures(line) if not figure.spelled][:_MAX_VALUES]
    ends = (_CLAUSE_END.search(line, one.end, other.start) for one, other in pairwise(figures))

    def excerpt(start: int, end: int) -> Answer:
        words = "… " * (start > 0) + line[start:end].strip(" ,;") + " …" * (end < len(line))
        return join([lead, "“", quoted(words, step, path), "”"])

    parts = []
    for start, end in pairwise([0, *(found.end() for found in ends if found), len(line)]):
        inside = [figure for figure in figures if start <= figure.start < end]
        for figure in inside:
            value = Field(step, path or "", figure.value, FieldLabel(label="", unit=figure.unit))
            parts.append(Fact(excerpt(start, end), value, at, is_in_name=len(inside) == 1))
    return Fact(excerpt(0, len(line)), None, at, tuple(parts))
