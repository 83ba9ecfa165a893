"""Looking for an optimum, and believing the optimiser only as far as its answer can be checked."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from smartmdao import ConstraintSpec, OptimizationProblem, Pipeline, PipelineEvaluator, optimize

from agent_mcp.pipelines.child.analysis import Analysis, State
from agent_mcp.pipelines.child.faults import InvalidError, WrongResultError
from agent_mcp.pipelines.child.requirements import Requirement
from agent_mcp.pipelines.record import Backend

Point = tuple[float, ...]

_OPTIONS: dict[Backend, dict[str, Any]] = {
    "scipy": {"jac": "3-point", "tol": 1e-12, "options": {"maxiter": 300}},
    "openturns": {
        "max_iterations": 5000,
        "MaximumCallsNumber": 5000,
        "MaximumAbsoluteError": 1e-9,
        "MaximumRelativeError": 1e-12,
        "MaximumResidualError": 1e-14,
        "MaximumConstraintError": 1e-8,
        "CheckStatus": False,
    },
}
_MAX_ROUNDS = 8
_OTHER_STARTS = 6
_SAMPLES = 64
# Each is a share of the size of the quantity that it measures.
_FEASIBLE = 1e-6
_SETTLED = 1e-7
_DISTINCT = 1e-5
_NUDGE = 1e-2


class _InfeasibleError(WrongResultError):
    pass


class Search:
    def __init__(
        self,
        problem: OptimizationProblem,
        analysis: Analysis,
        requirements: list[Requirement],
        inputs: Mapping[str, Any],
    ) -> None:
        self.analysis, self.requirements = analysis, requirements
        self.objective: str = problem.objective
        self.names: list[str] = list(problem.evaluator.design_vars)
        self.states: dict[Point, State] = {}
        self.optima: list[Point] = []
        self.cut_short = False
        bounds = problem.bounds or [(None, None)] * len(self.names)
        self.lower = np.array([-math.inf if low is None else low for low, _ in bounds], float)
        self.upper = np.array([math.inf if high is None else high for _, high in bounds], float)
        if (self.lower > self.upper).any():
            raise InvalidError(f"Each of the bounds must be (lower, upper): {bounds}.")
        guesses = zip(self.names, problem.initial_guess, strict=True)
        self.start = self._within_bounds([inputs.get(name, guess) for name, guess in guesses])

    def best(self, backend: Backend, time_s: float) -> Point:
        """The lowest of the optima reached from the author's start and from others.

        One start in four ends in the wrong valley of even the Sellar problem.
        """
        deadline = time.monotonic() + time_s
        infeasible = None
        try:
            self.optima.append(self._settle(self.start, backend))
        except _InfeasibleError as error:
            infeasible = error
        for start in self._evaluable(self._spread(_OTHER_STARTS)):
            if time.monotonic() > deadline:
                self.cut_short = True
                break
            with suppress(RuntimeError, WrongResultError):
                self.optima.append(self._settle(start, backend))
        if infeasible and not self.optima:
            raise infeasible
        lowest = min(self.optima, key=self.cost)
        return next(point for point in self.optima if not self._is_worse(point, lowest))

    def _is_worse(self, point: Point, other: Point) -> bool:
        size = max(self._size_of_cost(other), self._size_of_cost(self.start) / 100)
        return self.cost(point) > self.cost(other) + _DISTINCT * size

    def _settle(self, start: Point, backend: Backend) -> Point:
        """A feasible, converged point that neither a restart nor a small step improves.

        Neither backend's own verdict is used: OpenTURNS's is always success, and SciPy's is
        success wherever the slope is small, a maximum included.
        """
        for _ in range(_MAX_ROUNDS):
            point = self._descend(start, backend)
            margin = _SETTLED * self._size_of_cost(point)
            if self._broken_at(start) or self.cost(point) < self.cost(start) - margin:
                if point == start:
                    break
                start = point
                continue
            # The restart gained nothing, so the point that it started from stands.
            if self._broken_at(point) or self.cost(point) > self.cost(start):
                point = start
            nearby = [near for near in self._around(point) if not self._broken_at(near, 0)]
            start = min([point, *nearby], key=self.cost)
            if self.cost(start) >= self.cost(point) - margin:
                self._verify(point)
                return point
        self._verify(start)
        raise WrongResultError(
            f"The optimiser did not settle: {self.objective!r} was still falling, at "
            f"{self.cost(start):.6g}, with {self._described(start)}. Give every design variable "
            "bounds, and keep the objective smooth."
        )

    def state_at(self, point: Point) -> State:
        if point not in self.states:
            try:
                state = self.analysis.run(dict(zip(self.names, point, strict=True)))
            except Exception as error:
                (error.__cause__ or error).add_note(f"The design was {self._described(point)}.")
                raise
            named = (part for each in self.requirements for part in (each.name, each.bound))
            for name in (self.objective, *(part for part in named if isinstance(part, str))):
                if not isinstance(state[name], Real) or not math.isfinite(state[name]):
                    raise WrongResultError(
                        f"{name!r} is {state[name]!r} with {self._described(point)}, and must be "
                        "one finite number. Check the inputs, and that the equations hold there."
                    )
            self.states[point] = state
        return self.states[point]

    def cost(self, point: Point) -> float:
        return float(self.state_at(point)[self.objective])

    def samples(self) -> list[State]:
        """States spread over the bounds and around the start, and at the two extreme corners."""
        spread = self._spread(_SAMPLES)
        near_start = self.start + (spread - self.start) / 10
        points = self._evaluable([*self._box(), *spread, *near_start])
        return [self.states[point] for point in points]

    def _box(self) -> tuple[np.ndarray, np.ndarray]:
        reach = 3 * np.maximum(np.abs(self.start), self._scales(self.start))
        return (
            np.where(np.isfinite(self.lower), self.lower, self.start - reach),
            np.where(np.isfinite(self.upper), self.upper, self.start + reach),
        )

    def _spread(self, count: int) -> np.ndarray:
        """A Latin hypercube, the same in every run."""
        lower, upper = self._box()
        random = np.random.default_rng(0)
        cells = np.array([random.permutation(count) for _ in self.names]).T
        return np.asarray(lower + (cells + 0.5) / count * (upper - lower))

    def size_of(self, requirement: Requirement, point: Point) -> float:
        """The stated bound, or where that is zero, how much the design can move the value."""
        state = self.state_at(point)
        slacks = [requirement.slack(self.states[near]) for near in self._around(point)]
        moved = max((abs(slack - requirement.slack(state)) for slack in slacks), default=0)
        return abs(requirement.bound_in(state)) or moved / _NUDGE or 1

    def warnings(self, point: Point) -> Iterator[str]:
        margins = _FEASIBLE * self._scales(point)
        for name, value, *ends, margin in zip(
            self.names, point, self.lower, self.upper, margins, strict=True
        ):
            for end in {end for end in ends if abs(value - end) <= margin}:
                yield f"{name!r} ends on its bound of {end:g}."
        if others := [self.cost(other) for other in self.optima if self._is_worse(other, point)]:
            yield (
                f"There is more than one local optimum: another has {self.objective} = "
                f"{min(others):.6g}. This is the lowest that was found."
            )
        if self.cut_short:
            yield "Time ran short, so not every starting point was tried."
        reports = (state.get("convergence_reports", []) for state in self.states.values())
        if failed := sum(not all(report.converged for report in loops) for loops in reports):
            yield f"A loop did not converge at {failed} trial designs; a better one may exist."

    def _descend(self, start: Point, backend: Backend) -> Point:
        """One run of the optimiser, on variables, objective and slacks all of order one."""
        scales, cost_size = self._scales(start), self._size_of_cost(start)
        sizes = [self.size_of(requirement, start) for requirement in self.requirements]
        slack_names = [f"slack_{index}" for index in range(len(sizes))]

        def scaled(shares: Sequence[float]) -> dict[str, float]:
            point = self._within_bounds(np.multiply(shares, scales))
            slacks = [requirement.slack(self.state_at(point)) for requirement in self.requirements]
            return {
                "cost": self.cost(point) / cost_size,
                **dict(zip(slack_names, np.divide(slacks, sizes), strict=True)),
            }

        evaluator = PipelineEvaluator(Pipeline(), self.names)
        evaluator.evaluate = scaled
        problem = OptimizationProblem(
            evaluator,
            initial_guess=(start / scales).tolist(),
            # OpenTURNS takes no infinite bound.
            bounds=np.clip(np.array([self.lower, self.upper]) / scales, -1e9, 1e9).T.tolist(),
            objective="cost",
            constraints=[
                ConstraintSpec(name, "eq" if requirement.relation == "==" else "ineq")
                for name, requirement in zip(slack_names, self.requirements, strict=True)
            ],
        )
        try:
            return self._within_bounds(optimize(problem, backend, **_OPTIONS[backend]).x * scales)
        except TypeError as error:
            # How OpenTURNS gives up. The checks that follow name the unmet constraint.
            if "No feasible point" not in str(error):
                raise
            return next(reversed(self.states))

    def _verify(self, point: Point) -> None:
        state = self.state_at(point)
        try:
            self.analysis.verified(state)
        except WrongResultError as wrong:
            raise WrongResultError(f"At the optimum ({self._described(point)}): {wrong}") from None
        if broken := self._broken_at(point):
            unmet = "; ".join(
                f"{each.name} is {state[each.name]:.6g}, and must be {each.relation} "
                f"{each.bound_in(state):.6g}"
                for each in broken
            )
            raise _InfeasibleError(
                f"The optimiser found no design that meets the constraints. With "
                f"{self._described(point)}: {unmet}."
            )

    def _broken_at(self, point: Point, allowance: float = _FEASIBLE) -> list[Requirement]:
        state = self.state_at(point)
        return [
            each
            for each in self.requirements
            if each.violation(state) > (allowance and allowance * self.size_of(each, point))
        ]

    def _size_of_cost(self, point: Point) -> float:
        """How much the design can move the objective; its own size may be mostly a constant."""
        moved = [abs(self.cost(near) - self.cost(point)) for near in self._around(point)]
        return max(moved, default=0) / _NUDGE or 1

    def _scales(self, point: Point) -> np.ndarray:
        """Each variable's size, and for one near zero, a share of where it started or may go."""
        spans = np.where(self.upper > self.lower, self.upper - self.lower, 1)
        starts = np.where(np.array(self.start) != 0, np.abs(self.start), np.minimum(spans, 1e3))
        return np.asarray(np.minimum(np.maximum(np.abs(point), 0.01 * starts), spans))

    def _around(self, point: Point) -> list[Point]:
        steps = np.diag(_NUDGE * self._scales(point))
        diagonal = steps.sum(axis=0)
        across = diagonal * (-1) ** np.arange(len(point))
        moves = np.array([*steps, diagonal, across])
        return self._evaluable([*(point + moves), *(point - moves)])

    def _evaluable(self, candidates: Iterable[Any]) -> list[Point]:
        """Points of our own choosing may lie where the equations fail, which is no fault."""
        points = []
        for point in map(self._within_bounds, candidates):
            with suppress(RuntimeError, WrongResultError):
                self.state_at(point)
                points.append(point)
        return points

    def _within_bounds(self, values: Any) -> Point:
        return tuple(np.clip(np.array(values, float), self.lower, self.upper).tolist())

    def _described(self, point: Point) -> str:
        return ", ".join(f"{name} = {x:.6g}" for name, x in zip(self.names, point, strict=True))
