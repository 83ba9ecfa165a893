"""Richardson extrapolation to a mesh of zero cell size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_SCHEME_ORDER = 2.0
# Shocks and sharp edges can hold a second-order scheme to less.
_CREDIBLE_ORDERS = (0.5, 2.0)
# Roache's factors of safety for a grid convergence index.
_SAFETY_ON_TWO_MESHES, _SAFETY = 3, 1.25


@dataclass(frozen=True)
class Estimate:
    value: float
    uncertainty: float
    observed_order: float | None = None


def extrapolate(densities: Sequence[float], values: Sequence[float]) -> Estimate | None:
    """The limit of `values`, for rising mesh densities (cell size goes as one over density).

    The two finest meshes give the value, at the scheme's order: on unstructured meshes an order
    fitted to three is too noisy to extrapolate with. From two meshes the uncertainty is three
    times the correction. From more, it is the largest of the correction and of how far the value
    moves when the finest mesh is left out or the observed order is used.
    """
    if len(values) < 2:
        return None
    value = _limit(densities[-2:], values[-2:], _SCHEME_ORDER)
    if len(values) == 2:
        return Estimate(value, _SAFETY_ON_TWO_MESHES * abs(value - values[-1]))
    order = _observed_order(densities[-3:], values[-3:])
    others = [
        _limit(densities[-3:-1], values[-3:-1], _SCHEME_ORDER),
        _limit(densities[-2:], values[-2:], order or _SCHEME_ORDER),
        values[-1],
    ]
    return Estimate(value, _SAFETY * max(abs(other - value) for other in others), order)


def _limit(densities: Sequence[float], values: Sequence[float], order: float) -> float:
    return values[1] + (values[1] - values[0]) / (math.pow(densities[1] / densities[0], order) - 1)


def _observed_order(densities: Sequence[float], values: Sequence[float]) -> float | None:
    """The credible order at which both pairs best agree on the limit; None if they oscillate."""
    if (values[1] - values[0]) * (values[2] - values[1]) <= 0:
        return None
    lowest, highest = (round(100 * order) for order in _CREDIBLE_ORDERS)
    return min(
        (hundredths / 100 for hundredths in range(lowest, highest + 1)),
        key=lambda order: abs(
            _limit(densities[:2], values[:2], order) - _limit(densities[1:], values[1:], order)
        ),
    )
