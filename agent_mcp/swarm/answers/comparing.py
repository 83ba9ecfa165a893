"""Differences between runs and from the reference, worked out so that they have receipts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent_mcp.quantities import convert
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.fields import (
    Field,
    arguments_of,
    assumptions_of,
    declares_results,
    is_number,
    results_of,
    succeeded,
)
from agent_mcp.swarm.answers.naming import inferred_label, keys
from agent_mcp.swarm.answers.notes import point_of
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.sources import Source, differences, source_of
from agent_mcp.swarm.answers.reference import ReferenceValue
from agent_mcp.swarm.answers.text import Answer, column_title, is_path, join, section, shown, table

_MAX_CHANGES = 24


@dataclass(frozen=True)
class Comparison:
    """A recorded value, beside an earlier one or the reference's in the same unit."""

    title: str
    value: Field
    base: Field

    @property
    def sources(self) -> list[Source]:
        """The difference, then the same in per cent."""
        if not (is_number(self.value.value) and is_number(self.base.value)):
            return []
        value = replace(self.value, declared=True)
        return list(differences(value, self.base.value, self.base.address))

    def cells(self) -> list[Answer | str]:
        signed = [
            join(["+" if each.value > 0 else "", shown(each.field, digits=digits)])
            for each, digits in zip(self.sources, (4, 2) if self.base.value else (4,), strict=False)
        ]
        return [self.title, shown(self.base), shown(self.value), join(signed, ", ") or "changed"]


def _done(run: Run) -> dict[tuple[str, str], StepRecord]:
    return {(step.tool, repr(step.point)): step for step in run.current_steps if succeeded(step)}


def changes(
    run: Run, older: Sequence[Run], wanted: set[str]
) -> tuple[Run, list[Comparison]] | None:
    """What differs from the latest older run that used one of the same tools: inputs first."""
    now = _done(run)
    for other in older:
        pairs = [(now[key], step) for key, step in _done(other).items() if key in now]
        inputs = list(_changed_points(run, other))
        if pairs or inputs:
            inputs += [c for new, old in pairs for c in _changed(_inputs(new), _inputs(old), new)]
            results = [
                change
                for new, old in pairs
                for change in _changed(_results(new, wanted), _results(old, wanted), new)
            ]
            distinct = {tuple(join([c]).text for c in e.cells()): e for e in (*inputs, *results)}
            return other, list(distinct.values())[:_MAX_CHANGES]
    return None


def _changed_points(run: Run, other: Run) -> Iterator[Comparison]:
    """Where a study's points are not the earlier run's, the values that each run took."""
    steps = [*_done(run).values(), *_done(other).values()]
    for tool, axis in dict.fromkeys((step.tool, axis) for step in steps for axis in step.point):
        now, then = (_values_taken(each, tool, axis) for each in (run, other))
        if now and then and now.value != then.value:
            yield Comparison(column_title(now), now, then)


def _values_taken(run: Run, tool: str, axis: str) -> Field | None:
    given = (arguments_of(step).get(axis) for step in _done(run).values() if step.tool == tool)
    taken = {repr(each.value): each for each in given if each}
    values = [each.value for each in taken.values()]
    return replace(next(iter(taken.values())), value=values) if taken else None


def _inputs(step: StepRecord) -> dict[str, Field]:
    assumed = {value.label.label: value for value, _ in assumptions_of(step)}
    given = {
        inferred_label(name).label: value
        for name, value in arguments_of(step).items()
        if not is_path(value.value) and not name.endswith("_path")
    }
    return assumed | given


def _results(step: StepRecord, wanted: set[str]) -> dict[str, Field]:
    declared = declares_results(step)
    return {
        name: value
        for name, value in results_of(step).items()
        if is_number(value.value) and name not in step.arguments
        if value.label.headline or name in wanted or not declared
    }


def _changed(
    now: dict[str, Field], then: dict[str, Field], step: StepRecord
) -> Iterator[Comparison]:
    for name in {**now, **then}:
        known = now.get(name) or then[name]
        absent = replace(known, value="not given")
        value, base = now.get(name, absent), then.get(name, absent)
        if value.value != base.value:
            yield Comparison(known.label.label + point_of(step).text, value, base)


def written_changes(run: Run, other: Run, found: list[Comparison]) -> Answer:
    title = f"Changes from run {other.run_id} to run {run.run_id}"
    files = [
        f"The file given as {name} differs."
        for name, digest in run.input_hashes.items()
        if other.input_hashes.get(name, digest) != digest
    ]
    versions = [
        f"{name} went from version {other.versions[name]} to {version}."
        for name, version in run.versions.items()
        if other.versions.get(name, version) != version
    ]
    if not (found or files or versions):
        return Answer(f"{title}: none in the steps that they share.")
    rows = [each.cells() for each in found]
    body = table(["quantity", "before", "after", "change"], rows) if rows else ""
    return join([section(title, [*files, *versions]) or f"{title}:", body], "\n\n")


def against_reference(
    runs: Sequence[Run], reference: Sequence[ReferenceValue]
) -> tuple[list[Source], Answer]:
    """Each reference value beside the newest result of the same name."""
    results = [
        (step, source_of("result", value))
        for run in runs
        for step in reversed(run.current_steps)
        for value in results_of(step).values()
        if is_number(value.value)
    ]
    sources: list[Source] = []
    rows: list[list[Answer | str]] = []
    for entry in reference:
        subject = keys(entry.subject) - lexicon.GENERIC
        own = replace(source_of("result", entry.field), owner=keys("reference baseline") | subject)
        own = replace(own, names=own.names[:1])
        title = (
            f"{entry.field.label.label} ({entry.subject})" if subject else entry.field.label.label
        )
        namesakes = [(step, each) for step, each in results if own.names[0] in each.names]
        matched = [
            (step, each, value)
            for step, each in namesakes
            if (value := convert(own.value, own.unit, each.unit, by_gravity=True)) is not None
        ]
        if not matched:
            reason = "its unit is missing or differs" if namesakes else "not computed"
            rows.append([title, shown(entry.field), "–", reason])
            sources.append(own)
            continue
        step, result, value = matched[0]
        base = replace(entry.field, value=value, label=result.field.label, declared=True)
        comparison = Comparison(title + point_of(step).text, result.field, base)
        rows.append(comparison.cells())
        sources += [replace(own, field=base, names=result.names), *comparison.sources]
    header = ["quantity", "reference", "computed", "difference"]
    return sources, join(["Against the reference:", table(header, rows)], "\n\n")
