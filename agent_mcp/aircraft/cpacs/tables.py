"""Linear interpolation in tables whose rows need not fill a grid."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

Row = TypeVar("Row")


def neighbours(
    knots: Sequence[float], value: float, overhang: float = 0
) -> list[tuple[int, float]]:
    """Indices and weights. Past an end, the line goes on for `overhang` steps and then is flat."""
    if len(knots) == 1:
        return [(0, 1.0)]
    upper = min(max(bisect_right(knots, value), 1), len(knots) - 1)
    share = (value - knots[upper - 1]) / (knots[upper] - knots[upper - 1])
    share = min(max(share, -overhang), 1 + overhang)
    return [(upper - 1, 1 - share), (upper, share)]


def interpolate(
    knots: Sequence[float], values: Sequence[float], value: float, overhang: float = 0
) -> float:
    return sum(values[index] * weight for index, weight in neighbours(knots, value, overhang))


class RaggedGrid(Generic[Row]):
    """Rows at (outer, inner) points, where each outer value has inner values of its own."""

    def __init__(self, rows: Iterable[tuple[float, float, Row]], inner_overhang: float = 0) -> None:
        levels: dict[float, dict[float, Row]] = {}
        for outer, inner, row in sorted(rows, key=lambda entry: entry[:2]):
            levels.setdefault(outer, {})[inner] = row
        self._outer = list(levels)
        self._levels = [(list(level), list(level.values())) for level in levels.values()]
        self._inner_overhang = inner_overhang

    def around(self, outer: float, inner: float) -> list[tuple[Row, float]]:
        """The rows next to a point, with weights that sum to one."""
        weighted = []
        for level, level_weight in neighbours(self._outer, outer):
            knots, rows = self._levels[level]
            for index, weight in neighbours(knots, inner, self._inner_overhang):
                weighted.append((rows[index], level_weight * weight))
        return weighted
