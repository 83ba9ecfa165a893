"""A judged gate in words: its verdict, the value that it saw, and the margin to its limit."""

import math
from dataclasses import replace

from agent_mcp.quantities import read_figures
from agent_mcp.runs.fields import Field, is_number, relabelled, results_of, study_of
from agent_mcp.runs.margins import margin_of
from agent_mcp.runs.numbers import EXACT_DIGITS, as_shown, digits_of
from agent_mcp.runs.record import Run
from agent_mcp.runs.values import field_at, raw_at
from agent_mcp.runs.verdicts import GateCheck, Verdict
from agent_mcp.swarm.answers import text
from agent_mcp.swarm.answers.arithmetic import gap_between
from agent_mcp.swarm.answers.cases import Case
from agent_mcp.swarm.answers.text import join, labelled, plain, shown

_MAX_POINTS_NAMED = 6


def gate_line(verdict: Verdict, run: Run, cases: dict[str, Case]) -> str:
    """A gate's verdict, with the points at which it fails or else the one nearest to failing."""
    gate, count, seen = verdict.gate, len(verdict.checks), []
    for check in verdict.failed or verdict.checks[:1]:
        case = cases.get(check.value.step or "")
        seen.append(_written(check, case.at if case else "", run))
    where = f" at {len(seen)} of {count} points"
    where = f" at all {count} points; nearest" if gate.passed else where
    told = "; ".join(text.capped(seen, _MAX_POINTS_NAMED))
    told = told if gate.observed else "its value is missing"
    name = text.quoted(gate.name, None, "gates")
    return f"{'Passed' if gate.passed else '**FAILED**'} gate “{name}”{where * (count > 1)}: {told}"


def nearest_limit(check: GateCheck, run: Run) -> tuple[str, Field]:
    """The side and value of the bound with the least margin, labelled as its source is."""
    bounds = check.bounds or {"equals": None}
    side = min(bounds, key=lambda each: margin_of(check.value.value, {each: bounds[each]}) or 0)
    source, _, path = str(getattr(check.gate, side)).removeprefix("${").rstrip("}").partition(".")
    for step in filter(None, (check.step, *run.current_steps)):
        is_source = path and source in (study_of(step).split("/")[-1], step.tool)
        if is_source and raw_at(step, path) == bounds[side]:
            return side, field_at(step, path)
    limit = replace(relabelled(check.value, ""), value=bounds[side], declared=False)
    return side, replace(limit, step=None, path=f"gates.{check.gate.name}.{side}")


def _written(check: GateCheck, at: str, run: Run) -> str:
    """Such as "block fuel 8,068 kg, 1,068 kg over 7 t"."""
    side, limit = nearest_limit(check, run)
    value = results_of(check.step).get(check.value.path) if check.step else None
    value = replace(check.value, uncertainty=value and value.uncertainty)
    if not check.is_usable:
        return f"{labelled(value)}{at} cannot be judged, because it rests on an unusable result"
    if not (is_number(value.value) and is_number(limit.value)):
        words = {"min": "at least ", "max": "at most ", "equals": ""}[side]
        return f"{labelled(value)}{at}, must be {words}{labelled(limit)}"
    # A value just past its limit must not be rounded back onto it.
    counts = (digits_of(value), EXACT_DIGITS, 17)
    apart = (n for n in counts if as_shown(value.value, n) != as_shown(limit.value, n))
    digits, direction = next(apart, counts[0]), "over" if value.value > limit.value else "under"
    margin = f"{gap_between(value, replace(limit, label=value.label))} {direction}"
    margin = "must be" if side == "equals" else margin if check.margin != 0 else "exactly at"
    bound = join(" ", plain(limit.label.label), shown(limit, max(digits, digits_of(limit))))
    seen = join(" ", plain(value.label.label), shown(value, digits))
    line = f"{seen}{text.spread(value)}{at}, {margin} {_as_typed(limit, run.request) or bound}"
    is_close = value.uncertainty and abs(check.margin or 0) < value.uncertainty.value
    return line + ", which is within the uncertainty" * bool(is_close and side != "equals")


def _as_typed(limit: Field, request: str) -> str:
    """A fixed limit as the request gave it: "7 t" for 7,000 kg."""
    for figure in read_figures(request) if limit.label.unit and not limit.step else ():
        if any(math.isclose(each, limit.value) for each in figure.values_in(limit.label.unit)):
            return text.with_receipt(limit, plain(request[figure.start : figure.end]))
    return ""
