"""Two values side by side: from one result, two cases, two runs, or a run and the reference."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from agent_mcp.quantities import convert
from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, is_number, results_of, succeeded
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.side_by_side import pairs_of
from agent_mcp.swarm.answers.arithmetic import change, written_change
from agent_mcp.swarm.answers.cases import Case, cases_of
from agent_mcp.swarm.answers.selection import phrase, word_stems
from agent_mcp.swarm.answers.text import join, labelled, name_of, plain, shown, spread, table

_NOISE_PERCENT = 0.1


class Comparison(NamedTuple):
    """One quantity in two places: `value`, set against `base`."""

    base: Field
    value: Field
    before: str
    after: str
    """Where each comes from: " at bypass ratio 12", " in run ab12cd34"."""
    at: str = ""
    """The point that they share."""

    def written(self, separator: str = " ") -> str:
        base = labelled(self.base, separator) + self.at + self.before
        sides = f"{base} → {shown(self.value)}{self.after}"
        return join(", ", sides, written_change(self.value, self.base))

    @property
    def percent(self) -> float:
        """The change in per cent. One from zero counts as 100."""
        step, *share = [each.value for each in change(self.value, self.base)] or [0]
        return float(share[0] if share else step and 100 * step / abs(self.base.value or step))

    @property
    def sign(self) -> int:
        return (self.percent > _NOISE_PERCENT) - (self.percent < -_NOISE_PERCENT)

    @property
    def direction(self) -> str:
        verb = ("hardly changes", "goes up", "goes down")[self.sign]
        other = "stays the same" if self.value.value == self.base.value else "changes"
        return f"{name_of(self.value)} {verb if change(self.value, self.base) else other}"

    @property
    def as_a_cause(self) -> str:
        """Such as "span up". It has no verb, since a name may be plural."""
        way = ("changed", "up", "down")[self.sign]
        return f"{name_of(self.value)} {way if change(self.value, self.base) else 'changed'}"

    def cells(self) -> list[str]:
        sides = (shown(each) + spread(each) for each in (self.base, self.value))
        return [
            plain(self.base.label.label) + self.at,
            *sides,
            written_change(self.value, self.base),
        ]


def side_by_side(found: Sequence[Comparison], before: str, after: str) -> str:
    return table(["quantity", before, after, "change"], [each.cells() for each in found], 400)


def paired(olds: dict[str, Field], news: dict[str, Field], *sides: str) -> Iterator[Comparison]:
    """Compare the values of each name. `sides` say where the old and the new come from."""
    for name, known in (news | olds).items():
        absent = replace(known, value="not given", uncertainty=None)
        yield Comparison(olds.get(name, absent), news.get(name, absent), *sides)


def two_sides_of(step: StepRecord) -> tuple[Sequence[Field], list[Comparison]]:
    """Two objects of a result that hold the same quantities, such as `baseline` and `changed`."""
    objects = [v for v in results_of(step).values() if v.declared and isinstance(v.value, dict)]
    for sides in pairwise(objects if succeeded(step) else ()):
        leaves = (fields.leaves(step, fields.relabelled(each, "")) for each in sides)
        olds, news = ({each.key.partition(".")[2]: each for each in side} for side in leaves)
        if sum(is_number(olds[name].value) for name in olds.keys() & news.keys()) > 1:
            found = paired(olds, news, *(f" ({plain(each.label.label)})" for each in sides))
            return sides, [each for each in found if not fields.is_path(each.value.value)]
    return (), []


def in_run(run: Run, latest: Run) -> str:
    return " in the latest run" if run is latest else f" in run {run.run_id[-8:]}"


def counterparts(run: Run, older: Sequence[Run]) -> Iterator[tuple[Run, Case, Case]]:
    """Each older run, with a call of its own and the matching call of `run`; newest first."""
    for other in older:
        olds, news = cases_of(other), cases_of(run)
        for _, old, new in (call for pair in pairs_of(other, run) for call in pair.calls()):
            if old and new and succeeded(old) and succeeded(new):
                yield other, olds[old.id], news[new.id]


def against_reference(
    runs: Sequence[Run], reference: Sequence[tuple[Field, str]]
) -> list[Comparison]:
    """Each reference value beside the newest result of the same name."""
    results: dict[str, tuple[Field, str, str]] = {}
    for run, case in ((one, case) for one in runs for case in reversed(cases_of(one).values())):
        for value in (v for v in results_of(case.step).values() if succeeded(case.step)):
            for name in (value.label.label, *value.label.aliases, inferred_label(value.name).label):
                results.setdefault(phrase(name), (value, in_run(run, runs[0]), case.at))
    found = []
    for own, subject in reference:
        name = own.label.label
        title = f"{name} ({subject})" if word_stems(subject) - word_stems("value") else name
        result, *where = results.get(phrase(name), (replace(own, value="not computed"), "", ""))
        amount = convert(own.value, own.label.unit, result.label.unit, by_gravity=True)
        if amount is None:
            result = replace(own, value="its unit is missing or differs")
        base = replace(own, value=own.value if amount is None else amount, label=result.label)
        base = replace(fields.relabelled(base, title), is_fraction=result.is_fraction)
        found.append(Comparison(base, result, " in the reference", *where))
    return found
