"""Running a pipeline once, and proving that what it gave is a fixed point."""

import math
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import is_dataclass
from functools import cache, wraps
from numbers import Real
from typing import Any, get_origin

import numpy as np
from smartmdao import Pipeline, StandardConvergenceChecker
from smartmdao.discretisation import effective_steps
from smartmdao.executor import StepExecutor
from smartmdao.units import input_units, output_units

from agent_mcp.pipelines.child import structure
from agent_mcp.pipelines.child.faults import WrongResultError
from agent_mcp.pipelines.record import Loop, Optimum, Outcome, as_json

State = dict[str, Any]

_ROUND_OFF = 1e-12
# The most that one more sweep may move a result, as a share of its size.
_AT_REST = 1e-4


class Analysis:
    def __init__(self, pipeline: Pipeline, given: Mapping[str, Any]) -> None:
        self.pipeline = pipeline
        self.steps = effective_steps(pipeline)
        self.produced = list(structure.producers(pipeline))
        types = {
            name: kind for step in self.steps for name, kind in step.resolve_input_types().items()
        }
        self.given = {name: _as_declared(value, types.get(name)) for name, value in given.items()}
        for step in pipeline.steps:
            step.fn = _guarded(step.fn)
            # SmartMDAO reads the annotations again at every call, which is most of its run time.
            for reader in ("get_signature", "resolve_output_names", "resolve_input_types"):
                setattr(step, reader, cache(getattr(step, reader)))
        if (
            type(getattr(pipeline.solver, "convergence_checker", None))
            is StandardConvergenceChecker
        ):
            pipeline.solver.convergence_checker = _Checker()

    def run(self, design: Mapping[str, float]) -> State:
        return dict(self.pipeline.run(**{**self.given, **design}))

    def verified(self, state: State) -> State:
        """The state, if it is finite and one more call of each step leaves it as it is."""
        for name in self.produced:
            if not _is_finite(state.get(name)):
                raise WrongResultError(
                    f"{name!r} came out as {state[name]!r}, which is not a finite real number."
                )
        for report in state.get("convergence_reports", []):
            if not report.converged:
                raise WrongResultError(
                    f"The loop did not converge: {report}. Check its equations; if it is only "
                    "slow, raise max_iterations, and if it swings, damp it."
                )
        for step in self.steps:
            again = dict(state)
            StepExecutor.run_step(step, again)
            for name in step.resolve_output_names():
                if _change(state[name], again[name], largest_scale=math.inf) > _AT_REST:
                    raise WrongResultError(
                        f"The loop did not converge: it stopped with {name!r} at {state[name]!r}, "
                        f"and one more sweep gives {again[name]!r}. Tighten the solver's "
                        "tolerance, and leave out target_var."
                    )
        return state

    def outcome(self, state: State, warnings: list[str], optimum: Optimum | None = None) -> Outcome:
        names = [*(optimum.design if optimum else ()), *self.produced]
        units: dict[str, str] = {}
        for step in self.steps:
            units |= input_units(step) | output_units(step)
        return Outcome(
            status="success",
            outputs={name: as_json(state[name]) for name in names},
            units={name: units[name] for name in names if name in units},
            optimum=optimum,
            loops=[
                Loop(steps=list(report.steps), iterations=report.iterations)
                for report in state.get("convergence_reports", [])
            ],
            warnings=warnings,
        )


class _Checker(StandardConvergenceChecker):  # type: ignore[misc]
    """SmartMDAO's own takes any two tiny numbers as equal, and no two arrays."""

    def distance(self, previous: Any, current: Any) -> float:
        return _change(previous, current, largest_scale=1)


def _change(before: Any, after: Any, largest_scale: float) -> float:
    """The largest change of any number within, over its size; infinite for any other change."""
    before, after = _opened(before), _opened(after)
    if isinstance(before, Real) and isinstance(after, Real):
        moved = abs(float(after) - float(before))
        if not math.isfinite(moved):
            return math.inf
        size = max(abs(float(before)), abs(float(after)))
        return 0 if moved < _ROUND_OFF else moved / min(size, largest_scale)
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        before, after = list(before.values()), [after[key] for key in before]
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        pairs = zip(before, after, strict=True)
        return max((_change(old, new, largest_scale) for old, new in pairs), default=0)
    return 0 if before == after else math.inf


def _opened(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value):
        return vars(value) if hasattr(value, "__dict__") else as_json(value)
    return list(value) if isinstance(value, tuple) else value


def _is_finite(value: Any) -> bool:
    value = _opened(value)
    if isinstance(value, dict | list | set | frozenset):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    # A negative number to a fractional power is complex in Python, with no exception.
    return math.isfinite(value) if isinstance(value, float) else not isinstance(value, complex)


def _as_declared(value: Any, annotation: Any) -> Any:
    """JSON has no sets, tuples or arrays, and writes 10.0 as 10."""
    kind = get_origin(annotation) or annotation
    if kind is float and type(value) is int:
        return float(value)
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list | tuple | set | frozenset):
        if kind in (set, frozenset):
            return kind(tuple(item) if isinstance(item, list) else item for item in value)
        if kind in (list, tuple):
            return kind(value)
        if kind is np.ndarray:
            return np.array(value, dtype=float)
    return value


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(**arguments: Any) -> Any:
        # A step that changed its argument in place would look to the solver as if it were at rest.
        result = function(**deepcopy(arguments))
        if result is None:
            raise ValueError(f"The step {function.__name__!r} returned nothing.")
        return result

    return guarded
