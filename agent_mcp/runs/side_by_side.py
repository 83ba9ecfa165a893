"""Two runs side by side: what each was given, what it rests on, and what it found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import PurePath
from typing import Any, Literal

from pydantic import BaseModel

from agent_mcp.disk import files
from agent_mcp.runs import fields, values
from agent_mcp.runs.comparison import is_same
from agent_mcp.runs.fields import Field, is_number
from agent_mcp.runs.listing import state_of
from agent_mcp.runs.record import FieldLabel, Run, StepRecord
from agent_mcp.runs.verdicts import verdicts_of

ComparedPart = Literal["inputs", "sources", "results"]
Steps = list[StepRecord]
Keyed = dict[str, Field]

_MAX_PARTS = 80


class ComparedValue(BaseModel):
    section: ComparedPart
    step: str
    """The step or the point, in words; empty for the run as a whole."""
    what: str
    a: Any
    b: Any
    unit: str | None
    a_text: str
    b_text: str
    differs: bool
    change: str
    """From A to B, where both are numbers: "+514 kg (+6.8%)"."""
    is_main: bool


@dataclass(frozen=True)
class Pair:
    """A step or a study of one run, and its counterpart in the other. Either may be empty."""

    a: Steps
    b: Steps

    @property
    def title(self) -> str:
        return " / ".join(dict.fromkeys(map(fields.title_of, (*self.a[:1], *self.b[:1]))))

    def calls(self) -> Iterator[tuple[str, StepRecord | None, StepRecord | None]]:
        """The calls that were made at the same point, with its name."""
        if len(self.a) <= 1 and len(self.b) <= 1:
            yield self.title, next(iter(self.a), None), next(iter(self.b), None)
            return
        varied = [dict.fromkeys(side[0].point) for side in (self.a, self.b) if side]
        # A study of ranges and a study of payloads share only what both were given.
        names = [name for name in varied[0] | varied[-1] if self._is_in_both(name)]
        waiting: dict[str, Steps] = {}
        for step in reversed(self.b):
            waiting.setdefault(_place(step, names), []).append(step)
        found = (waiting.get(_place(step, names)) for step in self.a)
        matched = list(zip(self.a, (each.pop() if each else None for each in found), strict=True))
        taken = {id(other) for _, other in matched}
        for one, other in (*matched, *((None, step) for step in self.b if id(step) not in taken)):
            places = dict.fromkeys(values.conditions_of(step) for step in (one, other) if step)
            yield (
                " at ".join(filter(None, (self.title, " / ".join(filter(None, places))))),
                one,
                other,
            )

    def _is_in_both(self, name: str) -> bool:
        return all(name in side[0].arguments | side[0].point for side in (self.a, self.b) if side)


def pairs_of(a: Run, b: Run) -> list[Pair]:
    """Match the steps of two runs, the last first, since a run ends with what was asked for."""
    ours, theirs = (values.by_study(run.current_steps) for run in (a, b))
    likenesses: tuple[Callable[[StepRecord, StepRecord], object], ...] = (
        lambda one, other: (
            one.tool == other.tool and fields.study_of(one) == fields.study_of(other)
        ),
        lambda one, other: one.tool == other.tool,
        # Two solvers of one problem.
        lambda one, other: 2 * len(_headlines(one) & _headlines(other)) > len(_headlines(one)),
    )
    partners: dict[str, Steps] = {}
    for is_alike in likenesses:
        for name in (name for name in ours if name not in partners):
            alike = (other for other in theirs if is_alike(ours[name][0], theirs[other][0]))
            if (found := next(alike, None)) is not None:
                partners[name] = theirs.pop(found)
    pairs = [Pair(steps, partners.get(name, [])) for name, steps in reversed(ours.items())]
    pairs += [Pair([], steps) for steps in reversed(theirs.values())]
    return sorted(pairs, key=lambda pair: not (pair.a and pair.b))


def compare_runs(a: Run, b: Run) -> list[ComparedValue]:
    """Every input, source and result of either run, whether or not it differs."""
    rows = [
        *_rows("inputs", "", _run_inputs(a), _run_inputs(b)),
        *_rows("sources", "", _run_sources(a), _run_sources(b)),
        *_rows("results", "", _run_results(a), _run_results(b)),
    ]
    for pair in pairs_of(a, b):
        rows += _rows("inputs", pair.title, _arguments(pair.a), _arguments(pair.b))
        if pair.a and pair.b:
            rows += _rows("sources", pair.title, _sources(pair.a), _sources(pair.b))
        for name, one, other in pair.calls():
            in_full = bool(one and other and not (one.point or other.point))
            rows += _rows("results", name, _results(one, in_full), _results(other, in_full))
    return sorted(rows, key=lambda row: ("inputs", "sources", "results").index(row.section))


def _rows(section: ComparedPart, step: str, a: Keyed, b: Keyed) -> Iterator[ComparedValue]:
    for key in a | b:
        known = a.get(key) or b[key]
        one, other = (side.get(key, replace(known, value=None)) for side in (a, b))
        same_unit = one.label.unit == other.label.unit
        differs = not (same_unit and is_same(one.value, other.value))
        has_change = differs and same_unit and is_number(one.value) and is_number(other.value)
        yield ComparedValue(
            section=section,
            step=step,
            what=known.label.label,
            a=one.value,
            b=other.value,
            unit=known.label.unit if same_unit else None,
            a_text=values.with_unit(one),
            b_text=values.with_unit(other),
            differs=differs,
            change=values.written_gap(other.value - one.value, one, one.value)
            if has_change
            else "",
            is_main=section != "results" or known.label.headline or not known.declared,
        )


def _texts(named: Iterable[tuple[str, Any]]) -> Keyed:
    return {name: Field(None, "", value, FieldLabel(label=name)) for name, value in named}


def _run_inputs(run: Run) -> Keyed:
    given = (
        (name, f"{PurePath(path).name} (SHA-256 {run.input_hashes[name][:12]})")
        for name, path in run.input_files.items()
    )
    return _texts([("request", run.request), *given])


def _run_sources(run: Run) -> Keyed:
    model = [("model", run.model)] if run.model_calls else []
    found = _texts([*model, *((f"version of {name}", each) for name, each in run.versions.items())])
    found |= _texts(
        (f"origin of {each.step}.{each.name}", ": ".join(filter(None, (each.source, each.text))))
        for each in run.sources
    )
    for value, source in fields.all_assumptions(run):
        name = f"assumed {value.label.label}".strip()
        # Two steps may assume one thing differently.
        name += f" ({value.step})" * (name in found)
        found |= {name: fields.relabelled(value, name)}
        found |= _texts([(f"{name}: why", source)] if source else [])
    return found


def _run_results(run: Run) -> Keyed:
    found = _texts([("status", state_of(run).replace("_", " "))])
    for verdict in verdicts_of(run):
        name, worst = f"gate “{verdict.gate.name}”", verdict.checks[0]
        found |= _texts([(name, "passed" if verdict.gate.passed else "failed")])
        if worst.margin is not None:
            label = FieldLabel(label=f"{name}, margin", unit=worst.value.label.unit, headline=True)
            found[label.label] = replace(worst.value, value=worst.margin, label=label)
    return found


def _arguments(steps: Steps) -> Keyed:
    """One that a study varies is the list of its values."""
    given: dict[str, dict[str, Field]] = {}
    for value in (value for step in steps for value in values.given_to(step)):
        if value.name in steps[0].point or not fields.is_path(value.value):
            given.setdefault(value.path, {})[repr(value.value)] = value
    found = {}
    for path, distinct in given.items():
        first, *more = distinct.values()
        listed = [each.value for each in (first, *more)]
        found[path] = replace(first, value=listed) if more else first
    return found


def _is_a_source(name: str) -> bool:
    return name in ("method", "solver") or name.endswith("_source")


def _sources(steps: Steps) -> Keyed:
    step = next((step for step in steps if step.result), steps[0])
    named = (value for name, value in fields.results_of(step).items() if _is_a_source(name))
    return {leaf.path: leaf for value in named for leaf in fields.leaves(step, value)}


def _results(step: StepRecord | None, in_full: bool) -> Keyed:
    if step is None:
        return {}
    found = _texts([("unusable" if step.unusable else "error", step.error)] if step.error else [])
    results = sorted(fields.results_of(step).values(), key=lambda value: not value.label.headline)
    for value in results:
        is_main = value.label.headline or not fields.declares_results(step)
        if (in_full or is_main) and not (_is_a_source(value.path) or fields.is_path(value.value)):
            found |= _parts(step, value)
    if warnings := [text for _, text in fields.listed_under("warnings", step)]:
        found |= _texts([("warnings", " ".join(warnings))])
    return found


def _parts(step: StepRecord, value: Field) -> Keyed:
    """Its single values. A long table is one entry, since its chart tells more than its cells."""
    leaves = list(islice(fields.leaves(step, value), _MAX_PARTS + 1))
    if len(leaves) > _MAX_PARTS:
        digest = f"a long table, checksum {files.short_digest(repr(value.value))}"
        return {value.path: replace(value, value=digest)}
    headline = {"headline": value.label.headline}
    # A row is known by its name, wherever it stands in its table.
    return {
        f"{value.path} {leaf.label.label}" if "." in leaf.path else leaf.path: replace(
            leaf, label=leaf.label.model_copy(update=headline)
        )
        for leaf in leaves
        if not fields.is_path(leaf.value)
    }


def _headlines(step: StepRecord) -> set[str]:
    return {name for name, label in step.labels.items() if label.headline}


def _place(step: StepRecord, names: Sequence[str]) -> str:
    given = step.arguments | step.point
    return repr([float(each) if is_number(each) else each for each in map(given.get, names)])
