"""Every number that an answer may give, with what it is and where it comes from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal

from agent_mcp.quantities import Figure
from agent_mcp.runs.record import FieldLabel, GateRecord, Run, StepRecord
from agent_mcp.swarm.answers.fields import (
    ANONYMOUS,
    Field,
    arguments_of,
    assumptions_of,
    field_of,
    is_number,
    leaves,
    observed_by,
    results_of,
    study_of,
    with_nested,
)
from agent_mcp.swarm.answers.naming import PHRASAL, inferred_label, keys, phrasal_key
from agent_mcp.swarm.answers.notes import holds, limits_of
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.phrases import Phrase, Vocabulary, read_phrases
from agent_mcp.swarm.answers.receipts.statements import Document, Statement, has_digits
from agent_mcp.swarm.answers.text import as_shown, is_path

Kind = Literal["result", "given", "text", "request", "limit", "difference", "count"]

_Names = tuple[frozenset[str], ...]
_Abbreviations = frozenset[tuple[frozenset[str], frozenset[str]]]
_Surroundings = tuple[tuple[Field, ...], frozenset[str]]

_ROWS = {"history": "point step iteration pass level"}
"""What else the rows of a list are called, by its name."""
_MAX_MARKS = 8
_MAX_TAG_CHARACTERS = 40
_NUMERIC_TEXT = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")


@dataclass(eq=False)
class Source:
    kind: Kind
    field: Field
    names: tuple[frozenset[str], ...]
    """The words of its label, then of each other name."""
    marks: tuple[Field, ...] = ()
    """The numbers that tell its step or row from others like it."""
    tags: frozenset[str] = frozenset()
    """The words that do the same: its tool, its row's name."""
    owner: frozenset[str] = frozenset()
    """The words for its run, or for the reference."""
    detail: bool = False
    """From a row, an inner call or another run: not what its plain name means."""
    principal: bool = False
    """From the row that its step's own results repeat, as the span does the main wing's."""
    past: bool = False
    anonymous: bool = False
    """Its tool gave it no name."""
    other_units: tuple[str, ...] = ()
    compared_with: tuple[float, ...] = ()
    """For a limit, the values that its gate saw."""
    passage: str = ""
    """For a number in a text, the sentence."""

    @property
    def value(self) -> float:
        return float(self.field.value)

    @property
    def unit(self) -> str | None:
        return self.field.label.unit

    @property
    def quantity(self) -> tuple[str, str | None]:
        """What it shares with the same result of another point, row, tool or run."""
        return self.field.name.removeprefix("best_"), self.unit

    @property
    def per(self) -> frozenset[str]:
        return keys(self.field.label.label.partition(" per ")[2])

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*self.names)


def source_of(kind: Kind, value: Field) -> Source:
    by_field = "" if value.path.startswith(("assumptions.", "gates.")) else value.name
    return Source(kind, value, _names(by_field, value.label.label, *value.label.aliases))


@lru_cache(maxsize=4096)
def _names(field_name: str, *own: str) -> tuple[frozenset[str], ...]:
    by_field = inferred_label(field_name).label
    # A `fuel_kg` that is labelled "design fuel" is not simply the fuel.
    if field_name and not keys(by_field) < keys(own[0]):
        own = (*own, by_field)
    return tuple(dict.fromkeys(keys(name) or frozenset([name.lower()]) for name in own))


def sources_of(run: Run) -> Iterator[Source]:
    yield from sources_in_text(run.request, None, None, "request")
    in_full = _abbreviations(run)
    for step in run.steps:
        for source in _of_step(step):
            if source.kind in ("result", "given"):
                source.names = _with_abbreviations_spelt_out(source.names, in_full)
            yield source
    for gate in run.gates:
        yield from _of_gate(gate, run)
    yield from _counts(run)


def _abbreviations(run: Run) -> _Abbreviations:
    """That CL is the lift coefficient, as any tool of the run declares it."""
    labels = (label for step in with_nested(run.steps) for label in step.labels.values())
    return frozenset(
        (short, long)
        for names in {(label.label, *label.aliases) for label in labels if label.aliases}
        for name in names
        if name[1:] != name[1:].lower() and len(short := keys(name)) == 1
        for long in map(keys, names)
        if len(long) > 1 and not short <= long
    )


@lru_cache(maxsize=4096)
def _with_abbreviations_spelt_out(names: _Names, in_full: _Abbreviations) -> _Names:
    """An "extrapolated CL" is then the extrapolated lift coefficient too."""
    longer = (name - short | long for name in names for short, long in in_full if short <= name)
    return tuple(dict.fromkeys([*names, *sorted(longer, key=sorted)]))


def _of_step(step: StepRecord, is_inner: bool = False) -> Iterator[Source]:
    given = [leaf for value in arguments_of(step).values() for leaf in leaves(step, value)]
    marks = _conditions_of(step)
    own_id = study_of(step).split("/")[-1]
    tags = (keys(f"{step.tool} {own_id}") - lexicon.ROUTINE) | _tags(given)
    found = [source_of("given", value) for value in given if is_number(value.value)]
    for value, origin in assumptions_of(step):
        found += [source_of("given", value)] if is_number(value.value) else _quoted(value)
        found += sources_in_text(origin, step.id, value.path.replace(".value", ".source"))
    holders: dict[int, _Surroundings] = {}
    for name, result in results_of(step).items():
        if isinstance(result.value, list):
            nouns = step.tool if name in ANONYMOUS else result.label.label
            found.append(
                count_of(len(result.value), f"{nouns} {_ROWS.get(name, 'point')}", step.id, name)
            )
        # The rows of an inner call, such as its iterations, are nobody's answer.
        if name != "assumptions" and not (is_inner and isinstance(result.value, list)):
            found += [
                each for leaf in leaves(step, result) for each in _of_result(step, leaf, holders)
            ]
    found += sources_in_text(step.error or "", step.id, "error")
    if step.review:
        said = "\n".join([*step.review.observations, step.review.recommendation])
        found += sources_in_text(said, step.id, "review")
    for source in found:
        source.marks = (*marks, *_marks_of_its_row(found, source))
        source.tags |= tags
    for source in found:
        source.detail |= is_inner or step.superseded
        yield source
    for inner in step.steps:
        yield from _of_step(inner, is_inner=True)


def _conditions_of(step: StepRecord) -> tuple[Field, ...]:
    return tuple(value for value in arguments_of(step).values() if is_number(value.value))


def _marks_of_its_row(found: list[Source], source: Source) -> tuple[Field, ...]:
    """A "best" value is one of the rows', and holds only at that row's point."""
    if source.detail or "best" not in source.names[0]:
        return source.marks
    rows = [each for each in found if each.detail and each.value == source.value]
    return rows[0].marks if len(rows) == 1 else source.marks


def _tags(values: Iterable[Field]) -> frozenset[str]:
    texts = (value.value for value in values if isinstance(value.value, str))
    short = (text for text in texts if len(text) <= _MAX_TAG_CHARACTERS and not is_path(text))
    listed = " ; ".join(short)
    return keys(listed) | {phrasal_key(*found) for found in PHRASAL.findall(listed)}


def _of_result(
    step: StepRecord, leaf: Field, holders: dict[int, _Surroundings]
) -> Iterator[Source]:
    if (
        isinstance(leaf.value, str)
        and _NUMERIC_TEXT.fullmatch(leaf.value)
        and leaf.name != "version"
    ):
        leaf = replace(leaf, value=float(leaf.value))
    if not is_number(leaf.value):
        for source in _quoted(leaf):
            own = (
                keys(leaf.label.label) if leaf.name not in (*ANONYMOUS, "summary") else frozenset()
            )
            named = source.words or own
            yield replace(source, names=(named or keys(step.tool),), anonymous=not named)
        return
    echoed = step.arguments.get(leaf.path) == leaf.value
    source = source_of("given" if echoed else "result", leaf)
    parents = leaf.path.split(".")[:-1]
    if id(leaf.holder) not in holders:
        holders[id(leaf.holder)] = _marks_and_tags(step, leaf.holder)
    marks, named_beside = holders[id(leaf.holder)]
    if leaf.name in ANONYMOUS and not leaf.declared:
        beside = named_beside or keys(leaf.label.label) - keys(" ".join(ANONYMOUS))
        names = (beside or keys(step.tool) - lexicon.ROUTINE or keys(step.tool),)
        source = replace(source, names=names, anonymous=not beside)
    named_parents = (inferred_label(part).label for part in parents if not part.isdigit())
    source.tags = keys(" ".join(named_parents)) - lexicon.ROUTINE
    if any(map(str.isdigit, parents)):
        source.marks = tuple(mark for mark in marks if mark.path != leaf.name)
        source.tags |= named_beside
        source.detail = True
        repeated = (mark for mark in marks if (step.result or {}).get(mark.path) == mark.value)
        source.principal = len(list(repeated)) > 1
    elif source.tags:
        # `position.x` also answers to "x position".
        source.names = (*source.names, source.names[0] | source.tags)
    yield source


def _marks_and_tags(step: StepRecord, holder: Mapping[str, Any]) -> _Surroundings:
    values = [
        field_of(step, name, value, {})
        for name, value in holder.items()
        if name not in ("unit", "units")
    ]
    return tuple(value for value in values if is_number(value.value))[:_MAX_MARKS], _tags(values)


def _quoted(value: Field) -> list[Source]:
    readable = isinstance(value.value, str) and not is_path(value.value)
    return list(sources_in_text(value.value, value.step, value.path)) if readable else []


def sources_in_text(
    text: str, step: str | None, path: str | None, kind: Kind = "text"
) -> Iterator[Source]:
    if kind == "request" or has_digits(text):
        for figure, name, words, passage in _numbers_in(text):
            label = FieldLabel(label=name, unit=figure.unit)
            value = Field(step, path or "", figure.value, label, bool(figure.name))
            yield Source(kind, value, (words,), other_units=figure.units[1:], passage=passage)


@lru_cache(maxsize=256)
def _numbers_in(text: str) -> list[tuple[Figure, str, frozenset[str], str]]:
    """Each with its name, the words around it and its sentence. Steps repeat their texts."""
    read: dict[Statement, list[Phrase]] = {}
    for statement in Document(text).statements:
        read[statement] = read_phrases(statement, Vocabulary(), read)
    return [
        (figure, " ".join(reversed(each.name)), frozenset((*each.name, *each.own)), statement.text)
        for statement, phrases in read.items()
        for each in phrases
        for figure in each.token.readings
        if is_number(figure.value)
    ]


def _of_gate(gate: GateRecord, run: Run) -> Iterator[Source]:
    observed = [pair for pair in observed_by(gate, run) if is_number(pair[1].value)]
    yield from sources_in_text(gate.name, None, f"gates.{gate.name}", "request")
    if len(gate.observed) > 1:
        passing = sum(holds(gate, value) for value in gate.observed.values())
        for count in (passing, len(gate.observed) - passing):
            yield count_of(count, "point case combination", None, f"gates.{gate.name}.points")
    for limit in limits_of(gate, run).values():
        if is_number(limit.value):
            source = source_of("limit", replace(limit, declared=True))
            names = (*source.names, keys(gate.name))
            yield replace(source, names=names, compared_with=tuple(v.value for _, v in observed))
            for step, value in observed:
                marks = _conditions_of(step) if step else ()
                for difference in differences(value, limit.value, limit.path):
                    yield replace(difference, names=names, marks=marks, anonymous=True)


def differences(value: Field, base: float, base_path: str) -> Iterator[Source]:
    """How far the value lies from `base`: in its own unit, and in per cent."""
    names = source_of("difference", value).names
    # A model subtracts the digits that it was shown.
    for end, start in dict.fromkeys([(value.value, base), (as_shown(value.value), as_shown(base))]):
        change = replace(value, value=end - start, path=f"{value.path} − {base_path}")
        yield Source("difference", change, names)
        if start and is_number(100 * change.value / start):
            yield Source("difference", _in_per_cent(change, abs(start)), names)


def share_of(value: Field, whole: float, whole_path: str) -> Source:
    share = replace(value, path=f"{value.path} / {whole_path}")
    return Source("difference", _in_per_cent(share, whole), ())


def _in_per_cent(value: Field, whole: float) -> Field:
    label = value.label.model_copy(update={"unit": "percent"})
    return replace(value, value=100 * value.value / whole, label=label, declared=True)


def count_of(count: int, nouns: str, step: str | None, path: str) -> Source:
    return Source("count", Field(step, path, count, FieldLabel(label=nouns), True), (keys(nouns),))


def _counts(run: Run) -> Iterator[Source]:
    steps = run.current_steps
    failed = sum(step.error is not None for step in steps)
    for count in {len(steps), failed, len(steps) - failed}:
        yield count_of(count, "step tool call point case combination analysis", None, "steps")
    passed = sum(gate.passed for gate in run.gates)
    for count in {len(run.gates), passed, len(run.gates) - passed} if run.gates else ():
        yield count_of(count, "gate target requirement check", None, "gates")
    studies: dict[str, list[StepRecord]] = {}
    for step in steps:
        studies.setdefault(study_of(step), []).append(step)
    for study, points in studies.items():
        yield count_of(len(points), "point case combination run", study, "points")
        for axis in points[0].point:
            values = {repr(step.point.get(axis)) for step in points}
            nouns = f"{inferred_label(axis).label} value"
            yield count_of(len(values), nouns, study, f"points.{axis}")
