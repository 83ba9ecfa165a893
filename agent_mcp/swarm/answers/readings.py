"""Findings from tools that declare nothing: readings against limits, and against each other."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

from agent_mcp.runs.fields import Field, is_number, relabelled
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.answers.arithmetic import change, in_unit
from agent_mcp.swarm.answers.facts import Fact, calculated, facts_of
from agent_mcp.swarm.answers.selection import word_stems
from agent_mcp.swarm.answers.text import name_of, shown

_MAX_TERMS = 12
_LIMIT = re.compile(
    r"(?i)\b(?:set ?point|limit|m(?:ax|in)(?:imum)?\b|alarm|threshold|target|rat(?:ed|ing)|nominal"
    r"|normal|spec\b|allow|expected|required|trip|interlock|recommend|requested|commanded|baseline|range"
    r"|(?:below|above|under|over|every)$)"
)
_SPREAD = re.compile(r"(?i)toleran|uncertain|deviation|±$")
_PEAK = re.compile(r"(?i)m(?:ax|in)(?:imum)? \w")
"""Such a value may be a reading too."""

_AIM = re.compile(r"(?i)set ?point|target|nominal|requested|commanded")
_TOLERANCE = re.compile(r"(?i)toleran\w*")
_VERDICT = re.compile(r"(?i)\b(?:status|state|flags?|warnings?|errors?|faults?|alarms?)$")
_ROW = re.compile(r" [0-9]+(?=, )")
_TIME = re.compile(r"(?i)\b(?:ago|elapsed|timestamp)\b")
_CLOCK = re.compile(rf"{_TIME.pattern}|\bindex\b")
"""Such values put readings in order, and are none themselves."""

_Reading = tuple[Field, Fact]


def of_readings(facts: list[Fact], request: str, stated: Sequence[Fact] = ()) -> Iterator[Fact]:
    """Yield findings that set each reading against its limits, and a series against itself.

    `stated` are the figures in the tools' descriptions.
    """
    asked = facts_of(Field(None, "", request, FieldLabel(label="the request")), "")
    given = [(v, f) for f in facts if (v := f.value) and not (v.declared or _has(_SPREAD, v))]
    settings = [value for value, _ in given if value.is_argument]
    limits = [each for each in given if _has(_LIMIT, each[0])]
    readings = [e for e in given if not e[0].is_argument and (e not in limits or _has(_PEAK, e[0]))]
    for value in filter(None, (each.value for each in asked)):
        # A figure of the request that was sent to a tool is a setting, and no limit.
        if not any(step.value == 0 for each in settings for step in change(value, each)):
            limits.append((value, Fact(f"{shown(value)} in the request", value=value)))
    for base, limit in limits:
        before = given[: given.index((base, limit))] if base.step else []
        for value, fact in _extremes(_limited_by(base, readings, before)):
            other = f"the “{name_of(base)}” figure" if base.step else "the figure in the request"
            words = f"{name_of(value)} is {_side(value, base)} {other}"
            line = calculated("compare", [fact, limit])
            yield _with_tolerance(Fact(line, words), value, base, facts)
    for base, limit in ((each.value, each) for each in stated if each.value):
        own = [each for each in readings if _may_be_limited_by(each[0], base, facts)]
        for value, fact in _extremes(_limited_by(base, own, []))[:1]:
            words = f"{name_of(value)} is {_side(value, base)} a figure of that description"
            yield Fact(calculated("compare", [fact, limit]), words)
    for fact in facts:
        name, _, said = fact.line.partition(": ")
        if said and not fact.value and _VERDICT.search(name):
            yield Fact(fact.line, "The tool gives its own verdict")
    series: dict[object, list[_Reading]] = {}
    for value, fact in (each for each in readings if not _has(_CLOCK, each[0])):
        series.setdefault(word_stems(value.label.label), []).append((value, fact))
        series.setdefault(value.label.unit or id(value), []).append((value, fact))
    for kind, found in series.items():
        if found[1:] and all(change(a, b) for (a, _), (b, _) in pairwise(found)):
            yield from _of_series(_oldest_first(found), is_one_quantity=isinstance(kind, frozenset))


def _may_be_limited_by(reading: Field, stated: Field, facts: list[Fact]) -> bool:
    """Whether a figure of a description can be about the reading, by their step and units."""
    if reading.step != stated.step or not reading.label.unit:
        return False
    # Per cent is no kind of quantity. Among several, only a name tells which is meant.
    shares = [f for f in facts if (v := f.value) and v.step == stated.step and _is_a_share(v)]
    is_named = word_stems(reading.label.label) & word_stems(stated.label.label)
    return not (_is_a_share(stated) and shares[1:]) or bool(is_named)


def _is_a_share(value: Field) -> bool:
    return value.label.unit == "percent"


def _side(value: Field, base: Field) -> str:
    gap = change(value, base)[0].value
    return "above" if gap > 0 else "below" if gap else "equal to"


def _with_tolerance(finding: Fact, reading: Field, aim: Field, facts: list[Fact]) -> Fact:
    """The finding, and whether the reading is as near to its set point as the same call allows."""
    if not _has(_AIM, aim):
        return finding
    own = [f for f in facts if f.value and f.value.step == aim.step and _has(_TOLERANCE, f.value)]
    aims = [f for f in facts if f.value and f.value.step == aim.step and _has(_AIM, f.value)]
    if len(own) != 1 or len(aims) != 1 or not (allowed := own[0].value):
        return finding
    if not word_stems(_TOLERANCE.sub("", allowed.label.label)) <= word_stems(reading.label.label):
        return finding  # It is that of another quantity.
    if allowed.label.unit == "percent" and aim.label.unit != "percent":
        size = abs(allowed.value * aim.value) / 100
        gap = (in_unit(reading, aim.label.unit) or reading).value - aim.value
    elif allowed.label.unit == aim.label.unit == reading.label.unit:
        size, gap = abs(allowed.value), reading.value - aim.value
    else:
        return finding
    side = "within" if abs(gap) <= size * (1 + 1e-9) else "outside"
    return Fact(f"{finding.line}; {own[0].line}", f"{finding.words}, {side} the tolerance")


def _has(pattern: re.Pattern[str], value: Field) -> bool:
    return bool(pattern.search(value.label.label))


def _limited_by(limit: Field, readings: list[_Reading], before: list[_Reading]) -> list[_Reading]:
    """Those named most like it, or else the one before it in its text, or else all of its kind."""
    words = word_stems(limit.label.label)
    alike = [each for each in readings if each[0] is not limit and change(each[0], limit)]
    scored = [(len(words & word_stems(each[0].label.label)), each) for each in alike]
    best = max((score for score, _ in scored), default=0)
    alike = [each for score, each in scored if score == best]
    beside = [each for each in alike if each[0].address == limit.address and each in before]
    return beside[-1:] or alike * bool(best or limit.label.unit)


def _extremes(found: list[_Reading]) -> list[_Reading]:
    """The highest, then the lowest."""
    ranked = sorted(found, key=lambda e: (in_unit(e[0], found[0][0].label.unit) or e[0]).value)
    return ranked[-1:] + ranked[:-1][:1]


def _oldest_first(found: list[_Reading]) -> list[_Reading]:
    """The readings, turned round if they are one log that begins with its newest row."""
    times = [time for value, _ in found if (time := _time_of(value)) is not None]
    is_one_log = len(times) == len(found) and len({value.step for value, _ in found}) == 1
    return found[::-1] if is_one_log and all(a > b for a, b in pairwise(times)) else found


def _time_of(reading: Field) -> float | None:
    """A number that grows with the time that the reading's row gives, if it gives one."""
    for name, beside in reading.holder.items():
        if is_number(beside) and (clock := _TIME.search(name.replace("_", " "))):
            return -beside if clock[0].lower() == "ago" else beside
        if isinstance(beside, str):
            with suppress(ValueError, OverflowError, OSError):
                return datetime.fromisoformat(beside).timestamp()
    return None


def _of_series(found: list[_Reading], is_one_quantity: bool) -> Iterator[Fact]:
    (high, highest), (low, lowest) = _extremes(found)
    steps = [change(b, a)[0].value for (a, _), (b, _) in pairwise(found)]
    words = f"Of the readings of this kind, {name_of(high)} is highest and {name_of(low)} lowest"
    # The rows of a list differ in their numbers alone: "history 2, pressure".
    names = {_ROW.sub("", each.label.label) for each in (high, low)}
    if is_one_quantity and len(names) == 1:
        trend = "rises" if min(steps) > 0 else "falls" if max(steps) < 0 else "has no steady trend"
        words = f"{name_of(relabelled(low, names.pop()))} {trend} from one reading to the next"
    if any(steps):
        yield Fact(calculated("compare", [highest, lowest]), words, is_one_quantity)
    if is_one_quantity and 2 < len(found) <= _MAX_TERMS:
        yield Fact(calculated("mean", [fact for _, fact in found]), "Their mean", is_main=False)
