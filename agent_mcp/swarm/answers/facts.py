"""The recorded values that a model may cite, each with its label, unit and point."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from agent_mcp.quantities import read_figures
from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, relabelled
from agent_mcp.runs.record import FieldLabel, Run, StepRecord
from agent_mcp.swarm.answers.arithmetic import change, gap_between
from agent_mcp.swarm.answers.cases import Case
from agent_mcp.swarm.answers.comparing import Comparison
from agent_mcp.swarm.answers.gates import Check, written_check
from agent_mcp.swarm.answers.text import Answer, join, one_line, plain, quoted, shown, with_receipt

_MAX_VALUES = 100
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


def values_of(case: Case) -> Iterator[Field]:
    """All that one call was given, assumed, returned and warned of."""
    if case.step.result is not None:
        yield from (*case.varied.values(), *case.fixed)
    for value in fields.results_of(case.step).values():
        inner = islice(fields.leaves(case.step, value), _MAX_VALUES)
        yield from (each for each in inner if not fields.is_path(each.value))
    yield from (value for value, _ in fields.assumptions_of(case.step))
    yield from remarks_of(case.step)


def remarks_of(step: StepRecord) -> Iterator[Field]:
    if step.error:
        yield Field(step.id, "error", step.error, FieldLabel(label="error"))
    for kind in ("unusable", "warnings"):
        for path, text in fields.listed_under(kind, step):
            yield Field(step.id, path, text, FieldLabel(label="warning"), declared=True)


def fact_of(value: Field, case: Case, run: Run, where: str) -> Fact:
    """`where` names the run. A value that its tool does not declare also names its tool."""
    whose = " given to " if value.is_argument else " from "
    origin = "" if value.declared else whose + plain(fields.title_of(case.step))
    if value.is_argument and any(
        (s.source, s.name) == ("proposed", value.name) for s in run.sources
    ):
        origin = " as the model assumed"
    if value.path.partition(".")[0] == "assumptions":
        value = relabelled(value, f"assumed {value.label.label}")
    is_the_point = any(
        each.value == value.value and each.name == value.name for each in case.varied.values()
    )
    point = join([origin, "" if is_the_point else case.at, where])
    if isinstance(value.value, str):
        return quotation(value.label.label, value.value, value.step, value.path, point)
    return _single(value, point)


def _single(value: Field, *point: Answer | str) -> Fact:
    return Fact(Answer(plain(value.label.label)), value, join(point))


def gate_fact(passed: bool, check: Check, request: str, where: str) -> Fact:
    limit = relabelled(check.limit, check.limit.label.label or f"{check.value.label.label} limit")
    parts = compared_fact(Comparison(limit, check.value, "", where, check.at), " its limit").parts
    verdict = "passed gate: " if passed else "failed gate: "
    return Fact(join([verdict, written_check(check, request)]), point=where, parts=parts)


def compared_fact(each: Comparison, against: str = "") -> Fact:
    """Such as "TSFC 8.1% higher at bypass ratio 6 than at bypass ratio 12"."""
    parts = [_single(each.base, each.at, each.before), _single(each.value, each.at, each.after)]
    for step in (step for step in change(each.value, each.base) if step.value):
        size = relabelled(replace(step, value=abs(step.value)), each.value.label.label)
        amount = shown(size, digits=2) if parts[2:] else gap_between(each.value, each.base)
        direction = " higher" if step.value > 0 else " lower"
        words = [plain(size.label.label), each.at, " ", amount, direction, each.after, " than"]
        parts.append(Fact(join([*words, against or each.before]), size, is_in_name=True))
    return Fact(parts[-1].written if parts[2:] else each.written(), parts=tuple(parts))


def quotation(name: str, text: str, step: str | None, path: str | None, at: Answer | str) -> Fact:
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
    return parts[0] if len(parts) == 1 else Fact(excerpt(0, len(line)), None, at, tuple(parts))
