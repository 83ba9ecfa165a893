"""What code always adds to an answer: failures, gates, reviews, warnings and assumptions."""

from collections.abc import Iterator
from dataclasses import replace

from agent_mcp.runs.record import GateRecord, Review, Run, StepRecord
from agent_mcp.swarm.answers.fields import (
    Field,
    arguments_of,
    assumptions_of,
    is_number,
    observed_by,
    succeeded,
)
from agent_mcp.swarm.answers.text import (
    EXACT_DIGITS,
    RESULT_DIGITS,
    Answer,
    as_shown,
    join,
    labelled,
    quoted,
    section,
    shown,
)
from agent_mcp.workflow.format import Gate
from agent_mcp.workflow.gates import judge

_MAX_POINTS_NAMED = 6


def written_notes(run: Run) -> list[Answer]:
    steps = run.current_steps
    return [
        section("Failed", (failure(step) for step in steps if not succeeded(step))),
        section("Gates", (gate_line(gate, run) for gate in run.gates)),
        section("Review", (_review(step, step.review) for step in steps if step.review)),
        section("Warnings", (warning for step in steps for warning in _warnings(step))),
        section("Assumed", _assumptions(steps)),
    ]


def point_of(step: StepRecord | None) -> Answer:
    given = arguments_of(step) if step else {}
    values = [labelled(value) for name, value in given.items() if step and name in step.point]
    return join([" at ", join(values, ", ")]) if values else Answer()


def failure(step: StepRecord) -> Answer:
    error = (step.error or "It did not finish.").removeprefix(f"{step.tool}: ")
    reason = quoted(error, step.id, "error")
    return join([step.tool, point_of(step), ": ", reason])


def limits_of(gate: GateRecord, run: Run) -> dict[str, Field]:
    """The gate's bounds as values of the quantity that it watches, by `min`, `max`, `equals`."""
    watched = next((value for _, value in observed_by(gate, run)), None)
    if watched is None:
        return {}
    bounds = {"min": gate.min, "max": gate.max, "equals": gate.equals}
    return {
        kind: replace(
            watched, step=None, path=f"gates.{gate.name}.{kind}", value=bound, declared=False
        )
        for kind, bound in bounds.items()
        if bound is not None
    }


def gate_line(gate: GateRecord, run: Run) -> Answer:
    verdict = join([quoted(gate.name, None, "gates"), ": passed" if gate.passed else ": FAILED"])
    observed = observed_by(gate, run)
    if not observed or not limits_of(gate, run):
        return join([verdict, "." if gate.passed or observed else ". Its value is missing."])
    if not gate.passed:
        observed = [pair for pair in observed if not holds(gate, pair[1].value)] or observed
    elif all(is_number(value.value) for _, value in observed):
        observed = [min(observed, key=lambda pair: _slack(gate, pair[1].value))]
    values = [
        join([shown(value, digits=_telling_digits(gate, value)), point_of(step)])
        for step, value in observed[:_MAX_POINTS_NAMED]
    ]
    words = {"min": "at least ", "max": "at most ", "equals": ""}
    limits = (join([words[kind], shown(limit)]) for kind, limit in limits_of(gate, run).items())
    nearest = " nearest the limit" if gate.passed and len(gate.observed) > len(observed) else ""
    more = "; and more" if len(observed) > _MAX_POINTS_NAMED else ""
    label = observed[0][1].label.label
    return join(
        [
            verdict,
            f" ({label}{nearest} is ",
            join(values, "; "),
            more,
            "; must be ",
            join(limits, " and "),
            ")",
        ]
    )


def _slack(gate: GateRecord, value: float) -> float:
    above = [] if gate.min is None else [value - gate.min]
    below = [] if gate.max is None else [gate.max - value]
    return min([*above, *below], default=0)


def holds(gate: GateRecord, value: object) -> bool:
    """Only picks the points worth naming; the verdict is the executor's."""
    alone = Gate(
        name=gate.name, value="point.value", min=gate.min, max=gate.max, equals=gate.equals
    )
    return judge(alone, {"point": {"value": value}}).passed


def _telling_digits(gate: GateRecord, value: Field) -> int | None:
    """Enough digits that a value just past its limit is not rounded back onto it."""
    if not is_number(value.value):
        return None
    for digits in (RESULT_DIGITS, EXACT_DIGITS):
        if holds(gate, as_shown(value.value, digits)) == holds(gate, value.value):
            return digits
    return 17


def _review(step: StepRecord, review: Review) -> Answer:
    basis = (
        f"Numeric checks, and {review.looked_at_by} looked at the picture."
        if review.looked_at_by
        else "Numeric checks only: nobody looked at the picture."
    )
    reasons = (
        [] if review.verdict == "acceptable" else [*review.observations, review.recommendation]
    )
    verdict = join([step.tool, point_of(step), f": {review.verdict.replace('_', ' ')}."])
    sentences = (
        quoted(f"{reason.rstrip('. ')}.", step.id, "review") for reason in reasons if reason
    )
    return join([verdict, basis, *sentences], " ")


def _warnings(step: StepRecord) -> Iterator[Answer]:
    result = step.result or {}
    if result.get("converged") is False:
        yield join([step.tool, point_of(step), " did not converge."])
    listed = result.get("warnings") or []
    for index, warning in enumerate(listed if isinstance(listed, list) else [listed]):
        yield quoted(str(warning), step.id, f"warnings.{index}")


def _assumptions(steps: list[StepRecord]) -> Iterator[Answer]:
    for step in steps:
        for value, source in assumptions_of(step):
            origin = quoted(source, step.id, value.path.replace(".value", ".source"))
            yield join([labelled(value, ": "), join([" (", origin, ")"]) if source else ""])
