"""Why results came out as they did: what moved, what they are made of, and the tools' reasons.

A small model cannot compare two figures, and makes up causes. So code words each finding, and
offers a declared reason only where the record bears it out.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from agent_mcp.declarations import Reason
from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, is_number, relabelled, results_of
from agent_mcp.runs.margins import holds
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.values import field_at
from agent_mcp.runs.verdicts import verdicts_of
from agent_mcp.swarm.answers.arithmetic import calculate, change, gap_with_share
from agent_mcp.swarm.answers.cases import Case, cases_of
from agent_mcp.swarm.answers.comparing import Comparison, paired, two_sides_of
from agent_mcp.swarm.answers.facts import Fact
from agent_mcp.swarm.answers.gates import gate_line, nearest_limit
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import capped, labelled, name_of, plain, shown

_FEW = 4


class Findings:
    """Draws conclusions from one run. Each method yields the most important first."""

    def __init__(self, run: Run, request: str) -> None:
        self._run, self.selection = run, Selection(request, run)
        steps = (each for step in reversed(run.steps) for each in (step, *step.steps))
        self._reasons = list({r.text: r for step in steps for r in step.reasons}.values())

    def of_gates(self, passed: bool) -> Iterator[Fact]:
        cases = cases_of(self._run)
        for verdict in (each for each in verdicts_of(self._run) if each.gate.passed == passed):
            check, line = verdict.checks[0], gate_line(verdict, self._run, cases)
            failure = (
                "not met" if verdict.gate.observed and check.is_usable else "not shown to hold"
            )
            words = f"The requirement is {'met' if passed else failure}"
            case, limit = cases.get(check.value.step or ""), nearest_limit(check, self._run)[1]
            if not (case and change(check.value, limit)) or "equals" in check.bounds:
                yield Fact(line, words)
                continue
            value = results_of(case.step).get(check.value.path, check.value)
            is_over = value.value > limit.value
            if check.margin:
                gap = gap_with_share(value, replace(limit, label=value.label))
                side = "over" if is_over else "under"
                line = f"{labelled(value)}{case.at} is {gap} {side} {labelled(limit)}"
            met = [cases[each.step.id].name for each in verdict.checks if each.passed and each.step]
            if met and not passed:
                words = "The requirement is met in only some cases"
                line += f". It is met at {'; '.join(capped(met, _FEW))}"
            elif check.margin and value.uncertainty:
                size = "less" if abs(check.margin) < value.uncertainty.value else "more"
                words += f", by {size} than the result's uncertainty"
            yield Fact(line, words)
            if not (met or holds(value.value, check.bounds)):
                yield from islice(self._levers(case, value, -1 if is_over else 1), _FEW)

    def _levers(self, case: Case, subject: Field, wanted: int = 0) -> Iterator[Fact]:
        """The inputs that affect `subject`. `wanted` is 1 if it must rise, -1 if it must fall."""
        values = [each for each in case.values.values() if is_number(each.value) and each.value > 0]
        for reason in self._reasons:
            sign = _bearing(reason, subject)
            for cause in [each for each in values if _is_in(each, reason.of)][: abs(sign)]:
                advice = f" A {'higher' if sign == wanted else 'lower'} value of this would help"
                words = plain(reason.text) + advice * bool(wanted)
                yield Fact(labelled(cause) + case.at, words, bool(wanted), reason.text)

    def of_case(self, case: Case, is_main: bool) -> Iterator[Fact]:
        """Findings on one call: what its results are made of, mean and depend on."""
        asked = self.selection.asked(case.step)
        paths = tuple(each.path for each in asked)
        for number, (total, parts, source) in enumerate(_breakdowns(case.step)):
            top = sorted(parts.values(), key=lambda each: -each.value)[:_FEW]
            shares = [(part, calculate("share", [part, total])) for part in top]
            line = ", ".join(f"{labelled(part)} ({shown(s, 2)})" for part, s in shares if s)
            is_asked = is_main and (total.path.startswith(paths) or not (asked or number))
            words = f"The largest part of {name_of(total)} is {name_of(top[0])}"
            yield Fact(f"{line}, of {labelled(total)}{case.at}", words, is_asked or source in paths)
        meanings = [each for each in self._reasons if not (each.raises or each.lowers)]
        for value, reason in product((*asked, *results_of(case.step).values()), meanings):
            if _is_in(value, reason.of):
                is_text = not is_number(value.value)
                line = "" if isinstance(value.value, list | dict) else labelled(value) + case.at
                is_asked = self.selection.is_asked(value) or (value.label.headline and is_text)
                yield Fact(line, plain(reason.text), is_main and is_asked, reason.text)
        for subject in self._subjects(case.step) if is_main else ():
            yield from self._levers(case, subject)

    def of_study(self, cases: list[Case]) -> Iterator[Fact]:
        """Findings along each varied input. A curve that turns is explained on its steeper side."""
        if all(is_number(each.value) for case in cases for each in case.varied.values()):
            cases = sorted(cases, key=lambda case: [each.value for each in case.varied.values()])
        lines: dict[tuple[str, ...], list[Case]] = {}
        for case in cases[1:]:
            axes = tuple(n for n, v in case.varied.items() if v.value != cases[0].varied[n].value)
            lines.setdefault(axes, cases[:1]).append(case)
        for axes in islice([axes for axes in lines if not axes[1:]] or lines, _FEW):
            line = lines[axes]
            old, new = ends = line[0], line[-1]
            for subject in self._subjects(old.step)[:1]:
                series = {case: field_at(case.step, subject.path) for case in line}
                level = {case: each.value for case, each in series.items() if is_number(each.value)}
                for word, pick in (("lowest", min), ("highest", max)) * (len(level) == len(line)):
                    if (turn := pick((*ends, *line), key=level.__getitem__)) not in ends:
                        told = (labelled(series[c]) + c.at for c in (ends[0], turn, ends[1]))
                        yield Fact("; ".join(told), f"{name_of(subject)} is {word} in between")
                        far = max(ends, key=lambda case: abs(level[case] - level[turn]))
                        old, new = sorted((turn, far), key=line.index)
            causes = [Comparison(old.varied[name], new.varied[name], "", "") for name in axes]
            yield from self.of_change(old, new, causes, old.at, new.at)

    def of_change(self, old: Case, new: Case, causes: list[Comparison], *at: str) -> Iterator[Fact]:
        """Findings on the change between two cases, which differ in the inputs `causes`."""
        subjects = self._subjects(new.step)
        yield from self._moved(causes, list(paired(old.values, new.values, *at)), subjects)
        before = {total.path: parts for total, parts, _ in _breakdowns(old.step)}
        for total, parts, _ in _breakdowns(new.step):
            moved = [c for c in paired(before.get(total.path, {}), parts, *at) if c.percent]
            most = max(moved, key=lambda c: abs(c.value.value - c.base.value), default=None)
            if most and most.sign and any(each.path == total.path for each in subjects):
                words = f"The part of {name_of(total)} that moves most is {name_of(most.value)}"
                yield Fact(most.written(), words, topic=total.path)

    def of_two_sides(self, step: StepRecord) -> Iterator[Fact]:
        """Findings on a result that holds a baseline and a changed case, as a what-if does."""
        moves, causes = two_sides_of(step)[1], []
        subjects = [m.base for m in moves if m is moves[0] or self.selection.is_asked(m.base)]
        rows = (row for each in results_of(step).values() for row in fields.children(step, each))
        for row in rows:
            cells = {cell.name: cell for cell in fields.children(step, row)}
            if {"parameter", "before", "after"} <= cells.keys():
                name = str(cells["parameter"].value)
                old, new = (relabelled(cells[n], name) for n in ("before", "after"))
                moves.append(Comparison(old, new, "", ""))
                causes += moves[-1:] * (str(row.value["parameter"]) in step.arguments)
        if moves:
            yield from self._moved(causes, moves, subjects or self._subjects(step))

    def _moved(
        self, causes: list[Comparison], moves: list[Comparison], subjects: list[Field]
    ) -> Iterator[Fact]:
        """The subjects' moves, the reasons that the moves bear out, then the other headlines."""
        given = [each.value.label.label for each in causes]
        when = f"With {' and '.join(each.as_a_cause for each in causes[:_FEW])}, " * bool(causes)
        names = [each.label.label for each in subjects if each.label.label not in given]
        named = [m for name in names for m in moves if m.value.label.label == name][:_FEW]
        yield from (Fact(move.written(), when + move.direction) for move in named)
        # A result is a cause too, if it moves enough to account for a subject's move.
        least = min((abs(move.percent) for move in named), default=0) / _FEW
        others = [move for move in moves if abs(move.percent) > least and move not in named[:1]]
        for (pool, reached), reason in product(
            ((causes, moves), (others, named if causes else moves)), self._reasons
        ):
            signs = [(move, move.sign * _bearing(reason, move.base)) for move in reached]
            effects = [move for move, sign in signs if sign]
            ways = {sign for _, sign in signs if sign}
            for cause in (each for each in pool if _is_in(each.value, reason.of)):
                # An input that one side was not given may have moved either way.
                is_one_sided = is_number(cause.base.value) != is_number(cause.value.value)
                if ways == {cause.sign} or (len(ways) == 1 and is_one_sided):
                    declared = (*reason.raises, *reason.lowers)
                    first = next(m for name in declared for m in effects if _is_in(m.base, [name]))
                    evidence = first if pool is causes else cause
                    yield Fact(evidence.written(), plain(reason.text), topic=reason.text)
        for move in (each for each in moves if each.base.label.headline and each.sign):
            yield Fact(move.written(), move.direction, is_main=False)

    def _subjects(self, step: StepRecord) -> list[Field]:
        """The numbers that the request names, or else the first headline."""
        numbers = [each for each in self.selection.shown(step) if is_number(each.value)]
        return [each for each in numbers if self.selection.is_asked(each)] or numbers[:1]


def _breakdowns(step: StepRecord) -> Iterator[tuple[Field, dict[str, Field], str | None]]:
    """From each chart whose bars add up: the total, its parts, and the field that holds them."""
    for chart in (each for each in step.charts if each.total and not each.x):
        total, parts = field_at(step, chart.total or ""), [field_at(step, y) for y in chart.y]
        if chart.data:
            inside = fields.leaves(step, relabelled(field_at(step, chart.data), ""))
            parts = [each for each in inside if each.name in chart.y[:1] or not chart.y]
            parts = [relabelled(each, each.label.label.rsplit(", ", 1)[0]) for each in parts]
        if (found := {v.key: v for v in parts if is_number(v.value)}) and is_number(total.value):
            yield total, found, chart.data


def _bearing(reason: Reason, effect: Field) -> int:
    return _is_in(effect, reason.raises) - _is_in(effect, reason.lowers)


def _is_in(value: Field, names: list[str]) -> bool:
    return value.name in names or value.label.label in names
