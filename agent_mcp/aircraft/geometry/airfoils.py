"""Reading airfoils, each into a ring of the same number of points."""

import math
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, attribute, find, text
from agent_mcp.aircraft.geometry import splines
from agent_mcp.aircraft.geometry.airfoil_rings import (
    NOSE,
    THINNEST_BASE,
    base_of,
    thicknesses,
    with_base,
    without_cusp,
)
from agent_mcp.aircraft.geometry.outlines import curve_through, distinct, kinks_of, signed_area
from agent_mcp.aircraft.geometry.reading import fault, number, numbers, point_list
from agent_mcp.aircraft.geometry.splines import Array

# Spaced as on an ellipse a tenth as thick as long. A round nose is then a smooth function of the
# index, which a spline follows with few knots.
_ANGLES = np.linspace(0, np.pi / 2, NOSE + 1)
_FROM_NOSE = splines.distances_along(np.column_stack([np.cos(_ANGLES), 0.1 * np.sin(_ANGLES)]))
_FROM_NOSE /= _FROM_NOSE[-1]
_CHORD_STATIONS = (1 - np.cos(np.linspace(0, np.pi, 600))) / 2


def airfoil(profile: Element, thickness_axis: int = 2) -> Array:
    """The profile's points in the x-z plane; a nacelle's is written in the x-y plane."""
    if (listed := find(profile, "pointList")) is not None:
        lower, upper = _from_points(profile, listed, thickness_axis)
    elif (cst := find(profile, "cst2D")) is not None:
        lower, upper = _cst_side(cst, "lower", -1), _cst_side(cst, "upper", 1)
    elif code := text(profile, "nacaProfile/naca4DigitCode"):
        lower, upper = _naca_sides(profile, code)
    else:
        raise fault(profile, "has no shape that can be read. Give it a <pointList> or a <cst2D>.")
    lower, upper = (splines.resampled(side, _FROM_NOSE) for side in _squared_off(lower, upper))
    ring = np.concatenate([lower[::-1], upper[1:]])
    if signed_area(ring[:, [2, 0]]) < 0:
        ring = ring[::-1]
    if thicknesses(ring).min() < -0.005:
        raise fault(profile, "crosses itself. Its upper side must stay above its lower side.")
    return without_cusp(with_base(ring, 0.0) if base_of(ring) < THINNEST_BASE else ring)


def _from_points(profile: Element, listed: Element, thickness_axis: int) -> tuple[Array, Array]:
    given = point_list(listed)
    if thickness_axis == 1:
        given = given[:, [0, 2, 1]]
    points = distinct(given)
    if len(points) < 3:
        raise fault(listed, "has fewer than three different points. An airfoil needs more.")
    if attribute(profile, "symmetry").lower() == "x-axis":
        half = points if points[0, 0] > points[-1, 0] else points[::-1]
        points = distinct(np.concatenate([half * [1, 1, -1], half[::-1]]))
    points = _from_the_trailing_edge(points)
    nose = _farthest_from_the_tail(points)
    x = points[:, 0]
    backtracking = np.abs(np.diff(x)).sum() > 2.5 * np.ptp(x)
    if nose[0] == 0 or nose[-1] == len(points) - 1 or backtracking:
        raise fault(
            listed,
            "does not run once around an airfoil. List the points from the trailing edge along "
            "one side to the nose, and back along the other.",
        )
    curve, at_points = curve_through(points, kinks_of(listed, given, points), power=1.0)
    middle = (at_points[nose[0]] + at_points[nose[-1]]) // 2
    return curve[middle::-1], curve[middle:]


def _farthest_from_the_tail(points: Array) -> list[int]:
    """The nose, as TiGL finds it; two points if a symmetric airfoil lists none between them."""
    offsets = points - (points[0] + points[-1]) / 2
    length, _, height = np.ptp(points, axis=0)
    if height > 0.5 * length:
        # Drawn at unit thickness, for each section to scale.
        offsets[:, 2] *= 0.1 * length / height
    distances = np.linalg.norm(offsets, axis=1)
    return [int(index) for index in np.flatnonzero(distances >= distances.max() * (1 - 1e-7))]


def _from_the_trailing_edge(points: Array) -> Array:
    """The list restarted at the tail if need be, and without points on a blunt edge's base."""
    x = points[:, 0]
    if max(x[0], x[-1]) < x.min() + np.ptp(x) / 2:
        rolled = np.roll(points, -int(x.argmax()), axis=0)
        points = distinct(np.concatenate([rolled, rolled[:1]]))
    for _ in ("start", "end"):
        steps = np.diff(points[:6], axis=0)
        steep = np.abs(steps[:, 0]) < 0.2 * np.abs(steps[:, 2])
        for index, (before, after) in enumerate(pairwise(steps)):
            if not steep[index] or len(points) < 8:
                break
            if before @ after < 0.6 * np.linalg.norm(before) * np.linalg.norm(after):
                points = points[index + 1 :]
                break
        points = points[::-1]
    return points


def _squared_off(lower: Array, upper: Array) -> tuple[Array, Array]:
    """Both sides cut where the shorter one ends, as TiGL does with a skewed trailing edge."""
    chord = (lower[-1] + upper[-1]) / 2 - lower[0]
    end = min(lower[-1] @ chord, upper[-1] @ chord)
    if abs((upper[-1] - lower[-1]) @ chord) < 1e-3 * (chord @ chord):
        return lower, upper

    def cut(side: Array) -> Array:
        along = side @ chord
        last = int(np.flatnonzero(along < end)[-1])
        tail = splines.linear(np.array([end]), along[last : last + 2], side[last : last + 2])
        return np.concatenate([side[: last + 1], tail])

    return cut(lower), cut(upper)


def _cst_side(cst: Element, side: str, sign: int) -> Array:
    """Kulfan's class-shape transformation. Positive lower coefficients lie below the chord."""
    x, weights = _CHORD_STATIONS, numbers(cst, f"{side}B")
    nose_power, tail_power = number(cst, f"{side}N1"), number(cst, f"{side}N2")
    if not 0 < len(weights) <= 100 or nose_power <= 0 or tail_power < 0:
        raise fault(cst, f"needs 1 to 100 {side}B, a positive {side}N1 and no negative {side}N2.")
    order = len(weights) - 1
    shape = sum(
        weight * math.comb(order, k) * x**k * (1 - x) ** (order - k)
        for k, weight in enumerate(weights)
    )
    z = x**nose_power * (1 - x) ** tail_power * shape
    z += x * number(cst, "trailingEdgeThickness", 0.0) / 2
    return np.column_stack([x, 0 * x, sign * z])


def _naca_sides(profile: Element, code: str) -> tuple[Array, Array]:
    """The four-digit series of NACA Report 460, closed or with the file's trailing edge."""
    if len(code) != 4 or not code.isdecimal():
        raise fault(profile, f"has the NACA code {code!r}. Give four digits.")
    camber, crest, thickness = int(code[0]) / 100, int(code[1]) / 10, int(code[2:]) / 100
    x = _CHORD_STATIONS
    half = 5 * thickness * (0.2969 * x**0.5 + np.polyval([-0.1036, 0.2843, -0.3516, -0.126, 0], x))
    half += x * number(profile, "nacaProfile/trailingEdgeThickness", 0.0) / 2
    reach = np.where(x < crest, crest, 1 - crest)
    mean = camber * (1 - ((x - crest) / reach) ** 2) * (crest > 0)
    angle = np.arctan(np.gradient(mean, x))
    line = np.column_stack([x, 0 * x, mean])
    normal = np.column_stack([-np.sin(angle), 0 * x, np.cos(angle)]) * half[:, None]
    return line - normal, line + normal
