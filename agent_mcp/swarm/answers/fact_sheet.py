"""The facts of some runs, and the few of them that a model is shown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, declares_results, is_number
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers import facts
from agent_mcp.swarm.answers.arithmetic import change
from agent_mcp.swarm.answers.cases import Case, cases_of, groups_of
from agent_mcp.swarm.answers.comparing import Comparison, between, in_run
from agent_mcp.swarm.answers.facts import Fact
from agent_mcp.swarm.answers.gates import checks_of
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import join, number_text, one_line, quoted, shown

FAILED = "Requirements that are NOT met"
TOKEN = re.compile(r"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*")

_MAX_CASES = 60
_MAX_FAILURES = 3
_TELLING_PERCENT = 1


class Entry(NamedTuple):
    heading: str
    fact: Fact
    words: str = ""
    """For the model, where the heading allows fewer words than the answer needs."""


class FactSheet:
    """`runs` are newest first. Nothing is worked out until it is needed.

    A small model takes whatever it is shown for a cause, so where something was compared or
    gated, it is not shown the results that stayed the same or were not asked about.
    """

    def __init__(self, request: str, runs: Sequence[Run], compared: Sequence[Comparison] = ()):
        self.request, self._compared = request, compared
        self.has_run = bool(runs[0].steps)
        """False for a follow-up that ran no tool."""
        named = ((run, in_run(run, runs[0]) if runs[1:] else "") for run in runs)
        self._runs = [(run, where) for run, where in named if run.steps]

    @cached_property
    def listed(self) -> list[Entry]:
        """What a model is shown, by heading. The first is `v1`."""
        entries = [_changed(each) for each in self._compared]
        for position, (run, where) in enumerate(self._runs):
            entries += self._entries(run, where, in_full=not (position or self._compared))
        headings = list(dict.fromkeys(entry.heading for entry in entries))
        distinct = {entry.fact.written.text: entry for entry in entries}
        return sorted(distinct.values(), key=lambda entry: headings.index(entry.heading))

    def listing(self, max_characters: int) -> str:
        text, last = "", ""
        for number, (heading, fact, words) in enumerate(self.listed, start=1):
            if (room := max_characters - len(text)) > 0:
                text += f"{one_line(heading)}:\n" * (heading != last)
                text += f"[v{number}] {(one_line(words) or fact.written.text)[: room + 200]}\n"
                last = heading
        return text

    @cached_property
    def values(self) -> list[Fact]:
        """Every fact that is one number. A worker has seen them all, in its tools' results."""
        found = [entry.fact for entry in self.listed]
        for run, where in self._runs:
            for case in islice(cases_of(run).values(), _MAX_CASES):
                found += (facts.fact_of(each, case, run, where) for each in facts.values_of(case))
        found.append(facts.quotation("the request", self.request, None, None, ""))
        singles = (each for fact in found for each in (fact, *fact.parts))
        return [each for each in singles if each.value and is_number(each.value.value)]

    @cached_property
    def labels(self) -> set[str]:
        """The words that name the recorded quantities."""
        labels = {fact.value.label.label for fact in self.values if fact.value}
        return {word for label in labels for word in keys(label) if len(word) > 1}

    @cached_property
    def names(self) -> set[str]:
        """The record's words in lower case, among which a name such as scan_0042.emd is found."""
        steps = (step for run, _ in self._runs for step in run.current_steps[:_MAX_CASES])
        texts = [f"{step.tool} {step.arguments} {step.result}" for step in steps]
        texts += [self.request, *(f"{run.run_id} {where}" for run, where in self._runs)]
        return set(TOKEN.findall(" ".join(texts).lower()))

    def _entries(self, run: Run, where: str, in_full: bool) -> Iterator[Entry]:
        selection, cases = Selection(self.request, run), cases_of(run)
        for gate in run.gates:
            is_current = self.has_run and run is self._runs[0][0]
            heading = FAILED if is_current and not gate.passed else "Requirements"
            for check in checks_of(gate, cases)[:_MAX_FAILURES]:
                yield Entry(heading, facts.gate_fact(gate.passed, check, run.request, where))
            if not (gate.passed or gate.observed):
                name = quoted(gate.name, None, "gates")
                yield Entry(heading, Fact(join(["failed gate “", name, "”: no value", where])))
        groups = sorted(groups_of(run), key=lambda group: group[0].is_preparation)
        has_trends = any(group[1:] and declares_results(group[0].step) for group in groups)
        for group in groups:
            for heading, each in _trends(group, selection) if in_full else ():
                yield _changed(replace(each, at=where), heading)
            for case in group[:_MAX_CASES]:
                in_detail = in_full and not (has_trends or run.gates)
                for heading, value in _worth_showing(case, selection, in_detail, len(groups) == 1):
                    if in_full or heading == "Results" or (run.gates and run is self._runs[0][0]):
                        fact = facts.fact_of(value, case, run, where)
                        yield Entry(heading, fact)
                        parts = fact.parts if heading == "Results" else ()
                        yield from (Entry("Figures in those texts", part) for part in parts)


def _worth_showing(
    case: Case, selection: Selection, in_detail: bool, is_alone: bool
) -> Iterator[tuple[str, Field]]:
    step = case.step
    results = selection.asked(step) if declares_results(step) else selection.shown(step)
    if in_detail:
        has_breakdown = any(isinstance(each.value, dict | list) for each in results)
        results = selection.shown(step) + selection.details(step) * (is_alone and not has_breakdown)
    yield from (("Warnings", each) for each in facts.remarks_of(step))
    for value in results:
        for each in fields.leaves(step, value):
            is_a_row_name = each.declared and each.path != value.path and not is_number(each.value)
            if not (is_a_row_name or fields.is_path(each.value)):
                yield "Results", each
    if not (case.is_preparation or (case.varied and declares_results(step))):
        assumed = (value for value, _ in fields.assumptions_of(step))
        given = (
            *case.fixed,
            *(each for each in assumed if each.label.label in step.key_assumptions),
        )
        yield from (("Inputs, which the engineer can change", each) for each in given)


def _trends(group: list[Case], selection: Selection) -> Iterator[tuple[str, Comparison]]:
    """How the results move from the lowest case to the highest, for each varied input alone."""
    cases = [
        case for case in group if case.step.result and (case.varied or declares_results(case.step))
    ]
    if all(is_number(each.value) for case in cases for each in case.varied.values()):
        cases.sort(key=lambda case: [each.value for each in case.varied.values()])
    ends: dict[tuple[str, ...], Case] = {}
    for case in cases[1:]:
        ends[tuple(n for n, v in case.varied.items() if v.value != cases[0].varied[n].value)] = case
    alone = [(axes, case) for axes, case in ends.items() if len(axes) == 1]
    for axes, end in alone or list(ends.items())[-1:]:
        steps = (Comparison(cases[0].varied[axis], end.varied[axis], "", "") for axis in axes)
        heading = " and ".join(f"{each.base.label.label} {_trend(each)}" for each in steps)
        sides = [
            selection.shown(each.step)
            + (selection.details(each.step) if each.is_preparation else [])
            for each in (cases[0], end)
        ]
        for index, each in enumerate(between(cases[0], end, *sides)):
            sizes = [abs(step.value) for step in change(each.value, each.base)]
            if sizes and sizes[0] and (not index or sizes[-1] >= _TELLING_PERCENT):
                yield heading and f"When {heading}", each


def _changed(each: Comparison, heading: str = "") -> Entry:
    """Such as "TSFC falls 7.5%", under a heading that names both sides."""
    kinds = {"arguments": "The cause, which is the changed inputs", "assumptions": "Assumed values"}
    kind = kinds.get(each.value.path.partition(".")[0], "Results")
    heading = heading or join([kind, each.after, ", against those", each.before]).text
    words = join([each.value.label.label, each.at, " ", _trend(each, in_percent=True)]).text
    return Entry(heading, facts.compared_fact(each), words)


def _trend(each: Comparison, in_percent: bool = False) -> str:
    steps = change(each.value, each.base)
    verb = "changes" if not steps else "rises" if steps[0].value > 0 else "falls"
    if in_percent and steps[1:]:
        return f"{verb} {number_text(abs(steps[1].value), 2)}%"
    return f"{verb} from {shown(each.base).text} to {shown(each.value).text}"
