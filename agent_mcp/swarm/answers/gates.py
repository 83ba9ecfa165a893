"""A judged gate in words: its verdict, the value that it saw, and the margin to its limit."""

import math
from dataclasses import dataclass, replace
from typing import Any

from agent_mcp.quantities import read_figures
from agent_mcp.runs.fields import Field, field_of, is_number, relabelled, study_of
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import GateRecord, Run, value_at
from agent_mcp.swarm.answers.arithmetic import gap_between
from agent_mcp.swarm.answers.cases import Case
from agent_mcp.swarm.answers.text import (
    EXACT_DIGITS,
    Answer,
    as_shown,
    digits_of,
    join,
    labelled,
    plain,
    quoted,
    shown,
    with_receipt,
)
from agent_mcp.workflow.format import REFERENCE

_MAX_POINTS_NAMED = 6


@dataclass(frozen=True)
class Check:
    """The gate at one point, against the bound that is nearest there."""

    value: Field
    side: str
    limit: Field
    at: Answer

    @property
    def is_numeric(self) -> bool:
        return self.side != "equals" and is_number(self.value.value) and is_number(self.limit.value)

    @property
    def slack(self) -> float:
        """Only picks the points worth naming; the verdict is the executor's."""
        if self.is_numeric:
            return float(self.value.value - self.limit.value) * (1 if self.side == "min" else -1)
        is_met = self.value.value is not None and self.value.value == self.limit.value
        return math.inf if is_met else -math.inf


def checks_of(gate: GateRecord, cases: dict[str, Case]) -> list[Check]:
    """Worst first: the points at which it fails, or else the one nearest to failing."""
    written = gate.value.removeprefix("${").removesuffix("}")
    checks = []
    for step_id, seen in gate.observed.items():
        case = cases.get(step_id)
        value = _field_at(written, seen, [case] if case else [])
        at_point = []
        for side in ("min", "max", "equals"):
            if (bound := getattr(gate, side)) is None:
                continue
            limit = Field(None, f"gates.{gate.name}.{side}", bound, relabelled(value, "").label)
            if isinstance(bound, str) and REFERENCE.fullmatch(bound):
                filled = gate.limits.get(step_id, {}).get(side)
                limit = _field_at(bound[2:-1], filled, [*([case] if case else []), *cases.values()])
            at_point.append(Check(value, side, limit, case.at if case else Answer()))
        checks += sorted(at_point, key=lambda check: check.slack)[:1]
    checks.sort(key=lambda check: check.slack)
    return [check for check in checks if check.slack < 0 and not gate.passed] or checks[:1]


def _field_at(path: str, value: Any, cases: list[Case]) -> Field:
    """A target may name its field alone, without a step or a tool in front."""
    first, _, rest = path.partition(".")
    for step in (case.step for case in cases):
        own = rest if rest and first in (study_of(step).split("/")[-1], step.tool) else path
        is_there = value is not None and value_at(step.result, own.split(".")) == value
        if is_there or len(cases) == 1:
            return field_of(step, own, value, {})
    return Field(None, path, value, inferred_label(path.rpartition(".")[2]))


def gate_line(gate: GateRecord, run: Run, cases: dict[str, Case]) -> Answer:
    checks, count = checks_of(gate, cases), len(gate.observed)
    failing = sum(check.slack < 0 for check in checks)
    where = f"all {count} points; nearest" if gate.passed else f"{failing} of {count} points"
    verdict: list[Answer | str] = [
        "Passed" if gate.passed else "**FAILED**",
        " gate “",
        quoted(gate.name, None, "gates"),
    ]
    points = [written_check(each, run.request) for each in checks[:_MAX_POINTS_NAMED]]
    seen = join([*points, "and more" * (len(checks) > len(points))], "; ") or "its value is missing"
    return join([*verdict, f"” at {where}: " if count > 1 else "”: ", seen])


def written_check(check: Check, request: str) -> Answer:
    """Such as "block fuel 8,068 kg, 1,068 kg over 7 t"."""
    value, limit = check.value, check.limit
    if not (is_number(value.value) and is_number(limit.value)):
        words = {"min": "at least ", "max": "at most ", "equals": ""}[check.side]
        return join([labelled(value), check.at, f", must be {words}", labelled(limit)])
    # A value just past its limit must not be rounded back onto it.
    counts = (digits_of(value), EXACT_DIGITS, 17)
    apart = (n for n in counts if as_shown(value.value, n) != as_shown(limit.value, n))
    digits, side = next(apart, counts[0]), " over " if value.value > limit.value else " under "
    gap = gap_between(value, replace(limit, label=value.label))
    margin = "exactly at " if value.value == limit.value else join([gap, side])
    bound = join([plain(limit.label.label), shown(limit, digits=digits)], " ")
    if not limit.label.label:
        bound = _as_typed(limit, request) or shown(limit, digits=max(digits, digits_of(limit)))
    seen = join([plain(value.label.label), shown(value, digits=digits)], " ")
    return join([seen, check.at, ", ", margin if check.is_numeric else "must be ", bound])


def _as_typed(limit: Field, request: str) -> Answer | None:
    """The limit as the request gave it: "7 t" for 7,000 kg."""
    for figure in read_figures(request) if limit.label.unit else ():
        if any(math.isclose(each, limit.value) for each in figure.values_in(limit.label.unit)):
            return with_receipt(limit, plain(request[figure.start : figure.end]))
    return None
