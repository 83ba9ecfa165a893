"""Checks of how a pipeline is wired, made before any step runs."""

import difflib
from collections.abc import Collection, Iterator
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from smartmdao import Pipeline, Step, Unit, analyze, validate
from smartmdao.discretisation import effective_steps
from smartmdao.graph import map_producers

from agent_mcp.pipelines.child.faults import InvalidError

# SmartMDAO only warns of these, and each can report convergence at a wrong value.
_WRONG_IN_SILENCE = {"avoidable-iteration", "target-var-not-produced", "side-effect-latched"}
_SEED_ADVICE = " Here, give that parameter a default value, or add it to the inputs."


def producers(pipeline: Pipeline) -> dict[str, Step]:
    return dict(map_producers(effective_steps(pipeline)))


def parameters(pipeline: Pipeline) -> set[str]:
    return {name for step in effective_steps(pipeline) for name in step.get_signature().parameters}


def check(pipeline: Pipeline, given: Collection[str]) -> list[str]:
    """Raise for every fault, and return the warnings."""
    if not pipeline.steps:
        raise InvalidError("The pipeline has no steps. Add functions with `@pipeline.step`.")
    faults = list(_units_that_go_unchecked(pipeline))
    warnings = []
    for finding in validate(pipeline, inputs=list(given)):
        if finding.code == "initial-guess-required":
            faults.append(finding.message.partition(" Pass ")[0] + _SEED_ADVICE)
        elif finding.severity == "error" or finding.code in _WRONG_IN_SILENCE:
            faults.append(finding.message)
        elif finding.severity == "warning" and finding.code != "unconsumed-input":
            warnings.append(finding.message)
    faults += _overwritten_values(pipeline, given)
    if faults:
        raise InvalidError(*faults)
    return warnings


def check_all_are_read(pipeline: Pipeline, inputs: Collection[str]) -> list[str]:
    """A misspelt input is a fault, as another value stands in for it; any other is a warning."""
    read = parameters(pipeline)
    unfilled = read - set(inputs)
    unread = [name for name in inputs if name not in read]
    by_lower_case = {name.lower(): name for name in unfilled - set(producers(pipeline))}
    for name in unread:
        for meant in difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75):
            raise InvalidError(
                f"No step reads the input {name!r}, while {by_lower_case[meant]!r} takes its "
                "value from the code. Spell the two alike."
            )
    return [f"No step reads the input {name!r}, so it has no effect." for name in unread]


def _overwritten_values(pipeline: Pipeline, given: Collection[str]) -> Iterator[str]:
    """A given value that is overwritten before anything reads it."""
    plan = analyze(pipeline, list(given))
    steps = {step.name: step for step in effective_steps(pipeline)}
    made_by = producers(pipeline)
    produced: set[str] = set()
    read_first: set[str] = set()
    for step in (steps[name] for name in plan.execution_order):
        read_first |= set(step.get_signature().parameters) - produced
        produced.update(step.resolve_output_names())
    loops = {name: cycle for cycle in plan.cycles for name in cycle.feedback_variables}
    for name in sorted(set(given) & produced - read_first):
        if name not in loops:
            yield (
                f"{name!r} is given, and the step {made_by[name].name!r} also computes it, so "
                "the given value would be lost. Rename one of them."
            )
        elif unseeded := sorted(set(loops[name].feedback_variables) & read_first - set(given)):
            yield (
                f"The loop is seeded in the wrong order: it runs {' -> '.join(loops[name].steps)}, "
                f"so the starting value of {name!r} is overwritten before it is read. Seed "
                f"{', '.join(map(repr, unseeded))} instead, or rename the steps so that one which "
                f"reads {name!r} comes first in the alphabet."
            )


def _units_that_go_unchecked(pipeline: Pipeline) -> Iterator[str]:
    for step in pipeline.steps:
        try:
            hints = get_type_hints(step.fn, include_extras=True)
        except (NameError, TypeError) as error:
            yield f"The annotations of {step.name!r} cannot be read: {error}."
            continue
        for text in {text for hint in hints.values() for text in _bare_labels(hint)}:
            yield f"{step.name!r} has the annotation {text!r}. Write a unit as Unit({text!r})."


def _bare_labels(hint: Any) -> Iterator[str]:
    parts = get_args(hint)
    if get_origin(hint) is Annotated and not any(isinstance(part, Unit) for part in parts):
        yield from (part for part in parts if isinstance(part, str))
    for part in parts:
        yield from _bare_labels(part)
