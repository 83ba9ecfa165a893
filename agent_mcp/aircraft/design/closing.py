"""The fixed-point iteration behind every sizing: improve estimates until they agree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from agent_mcp.errors import SolverError

# About how much of an added kilogram is left for payload, once fuel and structure have grown.
_USEFUL_SHARE = 0.65
# Fuel jumps where a flight changes level, so no mass may close exactly.
_USUAL_PASSES, _TOLERANCE_ON_A_JUMP, _MAX_PASSES = 12, 1e-3, 40
_PASSES_REMEMBERED = 4
# In the logarithm of an estimate, and in plain steps.
_LONGEST_STEP, _MOST_EXTRAPOLATION = 0.4, 4


class FixedPoint(NamedTuple):
    values: list[float]
    passes: int


class NoClosureError(SolverError):
    """No estimates agree with each other."""


def next_mass_kg(mtow_kg: float, needed_kg: float) -> float:
    """Return a better MTOW, given what an aircraft built for `mtow_kg` weighs when loaded."""
    return float(mtow_kg * (needed_kg / mtow_kg) ** (1 / _USEFUL_SHARE))


def close(
    improve: Callable[..., Sequence[float]],
    first: Sequence[float],
    tolerances: Sequence[float] | float = 2e-6,
) -> FixedPoint:
    """Iterate to the positive values that `improve(*values)` returns unchanged.

    It is a fixed-point iteration on their logarithms, with Anderson's acceleration (Walker and Ni,
    SIAM J. Numer. Anal. 49, 2011), which for one value is the secant method. A pass takes a whole
    flight, and SciPy's solvers need several times as many.
    """
    values = [float(value) for value in first]
    places: list[np.ndarray] = []
    steps: list[np.ndarray] = []
    for passes in range(1, _MAX_PASSES + 1):
        step = np.log(np.divide(improve(*values), values))
        least = 0 if passes < _USUAL_PASSES else _TOLERANCE_ON_A_JUMP
        if (np.abs(step) < np.maximum(tolerances, least)).all():
            return FixedPoint(values, passes)
        # A step that has grown says that the earlier passes lie beyond a kink.
        has_shrunk = steps and np.abs(step).max() < np.abs(steps[-1]).max()
        kept = _PASSES_REMEMBERED if has_shrunk else 1
        places, steps = [*places[-kept:], np.log(values)], [*steps[-kept:], step]
        values = (values * np.exp(_accelerated(np.array(places), np.array(steps)))).tolist()
    raise NoClosureError("No take-off mass closes: the estimates do not settle.")


def _accelerated(places: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """The move from the last place to where the steps so far extrapolate to none."""
    step = move = steps[-1]
    if len(steps) > 1:
        changes = np.diff(steps, axis=0)
        # Where passes say the same, the latest is to count: it is the smallest.
        scales = (np.linalg.norm(changes, axis=1) + 1e-12) ** -3
        weights = scales * np.linalg.lstsq(changes.T * scales, step, rcond=1e-6)[0]
        move = step - weights @ (np.diff(places, axis=0) + changes)
    if move @ step <= 0:
        move = step
    longest = min(_LONGEST_STEP, _MOST_EXTRAPOLATION * np.abs(step).max())
    return np.asarray(move * min(1, longest / np.abs(move).max()))
