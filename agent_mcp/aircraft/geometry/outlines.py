"""Fuselage profiles, each as a closed curve from its top, down the right side and up the left."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, attribute, find
from agent_mcp.aircraft.geometry import splines
from agent_mcp.aircraft.geometry.reading import fault, number, numbers, point_list
from agent_mcp.aircraft.geometry.splines import Array

_SAMPLES = 2000
_SHARP_COSINE = np.cos(np.radians(20))
_ACROSS = np.array([1, -1, 1])


@dataclass(frozen=True, eq=False)
class Outline:
    written: Array
    """The curve from where the file starts it, which is what guide curves refer to."""
    diameter: Array
    """The two points whose distance scales a guide curve."""
    sides: tuple[Array, Array]
    corners: tuple[Array, Array]
    """For each side, the fractions of its length at which it has a corner."""


def outline(profile: Element, mirrored: bool) -> Outline:
    """Read a fuselage profile. If the fuselage is `mirrored`, half a profile is completed."""
    if (listed := find(profile, "pointList")) is not None:
        written, closed = _from_points(profile, listed, mirrored)
    elif (ellipse := find(profile, "standardProfile/superEllipse")) is not None:
        written = closed = _whole(_superellipse(ellipse))
    elif (rectangle := find(profile, "standardProfile/rectangle")) is not None:
        written = closed = _whole(_rectangle(rectangle))
    else:
        raise fault(profile, "has no shape that can be read. Give it a <pointList>.")
    farthest = np.linalg.norm(written - written[0], axis=1).argmax()
    right, left = _sides(distinct(closed))
    return Outline(
        written, written[[0, farthest]], (right, left), (_corners(right), _corners(left))
    )


def rings(outlines: list[Outline]) -> tuple[list[Array], tuple[int, ...]]:
    """Matching points around each outline, and the indices at which all of them may have a corner.

    Between outlines with as many corners, corner meets corner. Others are divided at the same
    shares of their length.
    """
    pieces: list[list[Array]] = [[] for _ in outlines]
    for side in (0, 1):
        typical = {len(each.corners[side]): each.corners[side] for each in outlines}
        common = _merged(np.concatenate(list(typical.values())))
        even = np.linspace(0, 1, 64 // min(4, 2 ** len(common)), endpoint=False)
        for each, found in zip(outlines, pieces, strict=True):
            breaks, own = common.copy(), each.corners[side]
            if len(own):
                breaks[np.abs(common - typical[len(own)][:, None]).argmin(axis=1)] = own
            found += [
                splines.resampled(each.sides[side], start + even * (end - start))
                for start, end in pairwise([0, *np.sort(breaks), 1])
            ]
    seams = np.cumsum([0, *map(len, pieces[0])])
    return [np.concatenate([*found, found[0][:1]]) for found in pieces], tuple(seams.tolist())


def _merged(fractions: Array) -> Array:
    """In order, with those that all but coincide made one."""
    ordered = np.sort(fractions)
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > 0.01) + 1)
    return np.array([group.mean() for group in groups if len(group)])


def signed_area(polygon: Array) -> float:
    following = np.roll(polygon, -1, axis=0)
    return float(polygon[:, 0] @ following[:, 1] - polygon[:, 1] @ following[:, 0]) / 2


def distinct(points: Array) -> Array:
    """The points without those that repeat the one before."""
    if not len(points):
        return points
    steps = np.linalg.norm(np.diff(points, axis=0), axis=1)
    kept: Array = points[np.r_[True, steps > 1e-7 * np.ptp(points, axis=0).max()]]
    return kept


def kinks_of(listed: Element, given: Array, points: Array) -> list[int]:
    """The indices in `points` of those `given` points that the file marks as kinks."""
    marked = np.r_[numbers(listed, "kinkIndices"), numbers(listed, "kinks")].astype(int)
    if ((marked < 1) | (marked > len(given))).any():
        raise fault(listed, f"marks a kink that is not among its points, 1 to {len(given)}.")
    return [i for k in marked for i in np.flatnonzero((points == given[k - 1]).all(axis=1))]


def curve_through(
    points: Array, kinks: list[int], power: float, periodic: bool = False
) -> tuple[Array, list[int]]:
    """A dense polyline along the spline through the points, and where in it each point is."""
    each = 2 * max(1, _SAMPLES // len(points) // 2)
    parts = [points[:1]]
    for start, end in pairwise(sorted({0, *kinks, len(points) - 1})):
        run = points[start : end + 1]
        knots = splines.distances_along(run, power)
        spline = (splines.around if periodic and not kinks else splines.through)(knots, run)
        parts.append(spline(splines.divided(knots, each)[1:]))
    return np.concatenate(parts), list(range(0, each * len(points), each))


def _from_points(profile: Element, listed: Element, mirrored: bool) -> tuple[Array, Array]:
    given = point_list(listed)
    points = distinct(given)
    if len(points) < 3:
        raise fault(listed, "has fewer than three different points. A profile needs more.")
    near = 0.005 * np.linalg.norm(np.ptp(points, axis=0))
    y = points[:, 1]
    is_open = np.linalg.norm(points[0] - points[-1]) > near
    one_sided = abs(y[0]) + abs(y[-1]) < near and min(y.max(), -y.min()) < near
    is_half = attribute(profile, "symmetry").lower() not in ("", "none") or mirrored
    is_half = bool(is_half and is_open and one_sided)
    kinks = kinks_of(listed, given, points)
    if is_half:
        points[[0, -1], 1] = 0
        points = _whole(points)
        kinks += [len(points) - 1 - kink for kink in kinks]
    elif not is_open:
        points[[0, -1]] = (points[0] + points[-1]) / 2
    elif np.linalg.norm(points[0] - points[-1]) < 1.5 * np.linalg.norm(points[1] - points[0]):
        # A list that merely does not repeat its first point.
        points, is_open = np.concatenate([points, points[:1]]), False
    curve, _ = curve_through(points, kinks, power=0.5, periodic=is_half or not is_open)
    closed = np.concatenate([curve, np.linspace(curve[-1], curve[0], 50)])
    return (curve[: len(curve) // 2 + 1] if is_half else closed), closed


def _whole(half: Array) -> Array:
    return np.concatenate([half, half[-2::-1] * _ACROSS])


def _superellipse(ellipse: Element) -> Array:
    """The right half, one unit high and wide."""
    waist = number(ellipse, "lowerHeightFraction") - 0.5
    angle = np.linspace(0, np.pi / 2, _SAMPLES // 4)
    sine, cosine = np.sin(angle), np.sin(angle[::-1])
    quarters = []
    for name, height in (("Upper", 0.5 - waist), ("Lower", -0.5 - waist)):
        m, n = number(ellipse, f"m{name}"), number(ellipse, f"n{name}")
        if min(m, n) <= 0 or abs(waist) > 0.5:
            raise fault(ellipse, "needs positive exponents and a lowerHeightFraction of 0 to 1.")
        y, z = sine ** (2 / m) / 2, waist + height * cosine ** (2 / n)
        quarters.append(np.column_stack([0 * y, y, z]))
    return np.concatenate([quarters[0], quarters[1][::-1]])


def _rectangle(rectangle: Element) -> Array:
    """The right half, of one unit's whole width."""
    top, radius = (
        number(rectangle, "heightToWidthRatio") / 2,
        number(rectangle, "cornerRadius", 0.0),
    )
    if top <= 0 or not 0 <= radius <= min(0.5, top):
        raise fault(rectangle, "needs a positive height, and a cornerRadius that fits inside it.")
    angle = np.linspace(0, np.pi / 2, 100)
    y, z = 0.5 - radius * (1 - np.sin(angle)), top - radius * (1 - np.cos(angle))
    upper = np.concatenate([[[0, 0, top]], np.column_stack([0 * y, y, z])])
    return np.concatenate([upper, upper[::-1] * [1, 1, -1]])


def _sides(closed: Array) -> tuple[Array, Array]:
    """The curve cut at its centre line, so that a symmetric one has its seams on that plane."""
    size = np.ptp(closed, axis=0)
    plane = [1, 2] if size[0] <= size[1:].min() else [0, 2] if size[1] <= size[2] else [1, 0]
    loop = closed[:-1] if signed_area(closed[:, plane]) < 0 else closed[:0:-1]
    across = loop[:, plane[0]] - (loop[:, plane[0]].min() + loop[:, plane[0]].max()) / 2
    crossings = np.flatnonzero((across > 0) != (np.roll(across, -1) > 0))
    if len(crossings) < 2:
        return closed, closed[::-1]
    following = (crossings + 1) % len(loop)
    share = across[crossings] / (across[crossings] - across[following])
    cuts = loop[crossings] + share[:, None] * (loop[following] - loop[crossings])
    top = int(cuts[:, plane[1]].argmax())
    heights = np.where(np.arange(len(cuts)) == top, np.inf, cuts[:, plane[1]])
    bottom = int(heights.argmin())
    rolled = np.roll(loop, -following[top], axis=0)
    middle = (following[bottom] - following[top]) % len(loop)
    return (
        distinct(np.vstack([cuts[top], rolled[:middle], cuts[bottom]])),
        distinct(np.vstack([cuts[bottom], rolled[middle:], cuts[top]])),
    )


def _corners(side: Array) -> Array:
    steps = np.diff(side, axis=0)
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    along = splines.distances_along(side)
    sharp = (along[1:-1] / along[-1])[(steps[:-1] * steps[1:]).sum(axis=1) < _SHARP_COSINE]
    corners: Array = sharp[(np.diff(sharp, prepend=0) > 0.01) & (sharp < 0.99)]
    return corners
