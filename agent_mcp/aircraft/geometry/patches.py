"""A skin as a few B-spline patches.

A face for each segment would force slivers on the mesher, and a spline through unevenly spaced
sections overshoots without bound. So a patch is fitted to the straight lines between the sections,
with knots added until it is within `TOLERANCE` of them; a real corner starts a new patch.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.geometry import splines
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array

TOLERANCE = 3e-3
"""Of the square root of the local cross-section's area."""

# A corner is real if it turns this many degrees between stretches of this share of the length.
_REAL_CORNERS = ((5, 0.07), (15, 0.02), (35, 0.003))
_MOST_KNOTS = 36


@dataclass(frozen=True, eq=False)
class Knots:
    """Of a clamped B-spline whose inner knots are all simple."""

    values: Array
    degree: int

    @property
    def multiplicities(self) -> list[int]:
        return [self.degree + 1, *[1] * (len(self.values) - 2), self.degree + 1]


@dataclass(frozen=True, eq=False)
class Patch:
    control_points: Array
    along: Knots
    around: Knots


def patches_of(skin: Skin) -> list[list[Patch]]:
    """Fit B-spline patches to a skin: a list around the ring for each stretch between corners."""
    sizes = np.sqrt(np.linalg.norm(skin.ring_areas, axis=1))
    allowed = TOLERANCE * np.maximum(sizes, 0.3 * sizes.max())
    kept = _needed_stations(skin, allowed / 10)
    points, stations, allowed = skin.points[kept], skin.stations[kept], allowed[kept]
    strips = [_around(points[:, a : b + 1], allowed) for a, b in pairwise(_seams(skin))]
    if skin.is_blunt:
        base = points[:, [-1, 0]]
        width = np.linalg.norm(base[:, 0] - base[:, 1], axis=1).mean()
        strips.append((base, Knots(np.array([0, width]), 1)))
    stretches = []
    spans = list(pairwise(_corners(points, stations, skin.is_annular)))
    while spans:
        first, last = spans.pop(0)
        own = slice(first, last + 1)
        if fit := _along(points[own], stations[own], allowed[own]):
            along, weights = fit
            stretches.append(
                [
                    Patch(np.einsum("cr,rpk->cpk", weights, net[own]), along, around)
                    for net, around in strips
                ]
            )
        else:
            sharpest = first + 1 + int(_turns_deg(points[own]).argmax())
            spans[:0] = [(first, sharpest), (sharpest, last)]
    return stretches


def _seams(skin: Skin) -> list[int]:
    """Two faces that run to a point get the same triangle there; four make a pyramid."""
    sizes = np.ptp(skin.points, axis=1).max(axis=1)
    reach = sizes.max() / 10
    nearby = np.interp([reach, skin.stations[-1] - reach], skin.stations, sizes)
    last = skin.seams[-1]
    if len(skin.seams) > 3 or nearby.min() > 1.5 * reach:
        return list(skin.seams)
    # Off the waist, where a wing's edges would run along them.
    return sorted([*skin.seams, last * 3 // 16, last * 13 // 16])


def _needed_stations(skin: Skin, allowed: Array) -> list[int]:
    """Douglas and Peucker's simplification, of whole rings."""
    last = len(skin.points) - 1
    kept = {0, last // 2, last} if skin.is_annular else {0, last}
    spans = list(pairwise(sorted(kept)))
    while spans:
        a, b = spans.pop()
        ends = [a, b]
        straight = splines.linear(skin.stations[a:b], skin.stations[ends], skin.points[ends])
        excess = np.linalg.norm(straight - skin.points[a:b], axis=-1).max(axis=1) / allowed[a:b]
        if excess.max() > 1:
            worst = a + int(excess.argmax())
            kept.add(worst)
            spans += [(a, worst), (worst, b)]
    return sorted(kept)


def _around(strip: Array, allowed: Array) -> tuple[Array, Knots]:
    """Control points of cubics through as few of each ring's points as keep its shape."""
    columns = strip.swapaxes(0, 1)
    length = np.linalg.norm(np.diff(columns, axis=0), axis=-1).mean(axis=1).sum()
    knots = np.linspace(0, length, len(columns))
    for stride in (8, 4, 2, 1):
        curve = splines.through(knots[::stride], columns[::stride])
        if (np.linalg.norm(curve(knots) - columns, axis=-1) < allowed / 4).all():
            break
    return curve.control_points().swapaxes(0, 1), Knots(curve.knots, 3)


def _turns_deg(points: Array) -> Array:
    """The most that any line along the skin turns at each inner ring."""
    steps = np.diff(points, axis=0)
    sines = np.linalg.norm(np.cross(steps[:-1], steps[1:]), axis=-1)
    turns: Array = np.degrees(np.arctan2(sines, (steps[:-1] * steps[1:]).sum(axis=-1) + 1e-18))
    return np.asarray(turns.max(axis=1))


def _corners(points: Array, stations: Array, annular: bool) -> list[int]:
    turns = _turns_deg(points)
    shares = np.diff(stations) / stations[-1]
    room = np.minimum(shares[:-1], shares[1:])
    real = np.zeros(len(room), dtype=bool)
    for degrees, share in _REAL_CORNERS:
        real |= (turns > degrees) & (room > share)
    # A long straight stretch as a face of its own, which is quick to intersect.
    real |= (np.maximum(shares[:-1], shares[1:]) > 0.2) & (room > 0.003)
    if annular and not real.any():
        real[np.abs(stations[1:-1] - stations[-1] / 2).argmin()] = True
    return [0, *(np.flatnonzero(real) + 1).tolist(), len(points) - 1]


def _along(points: Array, stations: Array, allowed: Array) -> tuple[Knots, Array] | None:
    """The knots of a fit to the straight loft, and the weight of each ring in each control ring.

    None if it takes so many knots that the patch would be slow to intersect.
    """
    if len(stations) == 2:
        return Knots(stations - stations[0], 1), np.eye(2)
    knots, flat = stations[[0, -1]], points[:, ::4].reshape(len(points), -1)
    while len(knots) <= _MOST_KNOTS:
        at = np.union1d(stations, splines.divided(np.union1d(knots, stations), 4))
        straight = splines.linear(at, stations, np.eye(len(stations)))
        basis = splines.cubic_basis(knots, at)
        # Least squares, with the first and last rings held exactly.
        ends = straight[[0, -1]]
        inner = np.linalg.lstsq(basis[:, 1:-1], straight - basis[:, [0, -1]] @ ends)[0]
        weights = np.vstack([ends[0], inner, ends[1]])
        errors = ((basis @ weights - straight) @ flat).reshape(len(at), -1, 3)
        missed = np.linalg.norm(errors, axis=-1).max(axis=1) > np.interp(at, stations, allowed)
        if not missed.any():
            return Knots(knots - knots[0], 3), weights
        spans = np.unique(np.searchsorted(knots, at[missed]))
        knots = np.union1d(knots, (knots[spans - 1] + knots[spans]) / 2)
    return None
