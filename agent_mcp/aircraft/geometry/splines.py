"""Cubic splines in NumPy alone, because importing SciPy's takes longer than reading an aircraft."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# An end's influence falls by 3.7 at each point, so this many laps of padding hide it.
_PADDING = 16


@dataclass(frozen=True, eq=False)
class Cubic:
    """A piecewise cubic with these values and slopes, one of each a knot."""

    knots: Array
    values: Array
    slopes: Array

    def __call__(self, at: Array) -> Array:
        index = np.clip(np.searchsorted(self.knots, at, side="right") - 1, 0, len(self.knots) - 2)
        width = self._column(np.diff(self.knots)[index])
        t = self._column(at - self.knots[index]) / width
        start, end = self.values[index], self.values[index + 1]
        bend = (1 - t) * self.slopes[index] - t * self.slopes[index + 1]
        result: Array = start + t * t * (3 - 2 * t) * (end - start) + t * (1 - t) * width * bend
        return result

    def control_points(self) -> Array:
        """The same curve as a clamped B-spline on the same knots; it must be C2."""
        width = self._column(np.diff(self.knots))
        leaving = self.values[:-1] + width * self.slopes[:-1] / 3
        arriving = self.values[1:] - width * self.slopes[1:] / 3
        inner = arriving[:-1] + (arriving - leaving)[:-1] * width[1:] / width[:-1]
        return np.concatenate(
            [self.values[:1], leaving[:1], inner, arriving[-1:], self.values[-1:]]
        )

    def _column(self, numbers: Array) -> Array:
        return numbers.reshape(-1, *[1] * (self.values.ndim - 1))


def through(knots: Array, values: Array) -> Cubic:
    """Fit the C2 spline through the values, with parabolas as its end pieces."""
    width = np.diff(knots)
    chord = (np.diff(values, axis=0).T / width).T
    if len(knots) == 2:
        return Cubic(knots, values, np.concatenate([chord, chord]))
    below, above = np.r_[0, width[1:], 1], np.r_[1, width[:-1], 0]
    diagonal = np.r_[1, 2 * (width[:-1] + width[1:]), 1]
    inner = 3 * (chord[:-1].T * width[1:] + chord[1:].T * width[:-1]).T
    slopes = np.concatenate([2 * chord[:1], inner, 2 * chord[-1:]])
    for row in range(1, len(knots)):
        factor = below[row] / diagonal[row - 1]
        diagonal[row] -= factor * above[row - 1]
        slopes[row] -= factor * slopes[row - 1]
    slopes[-1] /= diagonal[-1]
    for row in range(len(knots) - 2, -1, -1):
        slopes[row] = (slopes[row] - above[row] * slopes[row + 1]) / diagonal[row]
    return Cubic(knots, values, slopes)


def around(knots: Array, values: Array) -> Cubic:
    """Fit the periodic C2 spline through values whose last repeats their first."""
    count = len(knots) - 1
    lap, index = np.divmod(np.arange(-_PADDING, count + 1 + _PADDING), count)
    padded = through(knots[index] + lap * (knots[-1] - knots[0]), values[index])
    return Cubic(knots, values, padded.slopes[_PADDING:-_PADDING])


def cubic_basis(knots: Array, at: Array) -> Array:
    """Each basis function of the clamped cubic B-spline at each place, by Cox and de Boor."""
    padded, place = np.pad(knots, 3, mode="edge"), at[:, None]
    span = np.clip(np.searchsorted(knots, at, side="right") - 1, 0, len(knots) - 2)
    basis = np.eye(len(padded) - 1)[span + 3]
    for degree in (1, 2, 3):
        widths = padded[degree:] - padded[:-degree]
        rising = (place - padded[:-degree]) / np.where(widths > 0, widths, 1)
        basis = rising[:, :-1] * basis[:, :-1] + (1 - rising[:, 1:]) * basis[:, 1:]
    return basis


def divided(knots: Array, parts: int) -> Array:
    """The knots, with each interval divided into equal parts."""
    places = np.arange((len(knots) - 1) * parts + 1) / parts
    return np.interp(places, np.arange(len(knots)), knots)


def distances_along(points: Array, power: float = 1.0) -> Array:
    """Running length of a polyline; with a power of 0.5, its centripetal parameter."""
    steps = np.linalg.norm(np.diff(points, axis=0), axis=-1) ** power
    return np.concatenate([[0.0], np.cumsum(steps)])


def linear(at: Array, knots: Array, values: Array) -> Array:
    """Straight-line interpolation of values of any shape along their first axis."""
    position = np.interp(at, knots, np.arange(len(knots)))
    index = np.minimum(position.astype(int), len(knots) - 2)
    result: Array = values[index] + ((values[index + 1] - values[index]).T * (position - index)).T
    return result


def resampled(points: Array, fractions: Array) -> Array:
    """The points at these fractions of a polyline's length."""
    along = distances_along(points)
    return linear(fractions * along[-1], along, points)
