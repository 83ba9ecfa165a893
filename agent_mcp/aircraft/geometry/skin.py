"""A component's surface as rings of matching points, joined by straight lines."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.geometry import splines
from agent_mcp.aircraft.geometry.splines import Array

SAME_PLACE = 1e-3
"""Of a skin's size: surfaces closer together than this are one surface."""


@dataclass(frozen=True, eq=False)
class Skin:
    points: Array
    """By station, place around the ring, and axis. A blunt trailing edge leaves a ring open."""
    seams: tuple[int, ...]
    """The places around the ring that are edges of the solid, the first and last among them."""

    @cached_property
    def bounds(self) -> Array:
        flat = self.points.reshape(-1, 3)
        return np.array([flat.min(axis=0), flat.max(axis=0)])

    @cached_property
    def size(self) -> float:
        return float(np.ptp(self.bounds, axis=0).max())

    @property
    def _tolerance(self) -> float:
        return SAME_PLACE * self.size

    @cached_property
    def centres(self) -> Array:
        centres: Array = (self.points.min(axis=1) + self.points.max(axis=1)) / 2
        return centres

    @cached_property
    def ring_areas(self) -> Array:
        """Each ring's area, as a vector normal to it."""
        return area_vectors(self.points)

    @property
    def is_annular(self) -> bool:
        """Whether it ends where it starts, as a cowl does."""
        return bool(np.abs(self.points[0] - self.points[-1]).max() < 1e-7 * self.size)

    @property
    def is_blunt(self) -> bool:
        return bool(np.abs(self.points[:, 0] - self.points[:, -1]).max() > 1e-9 * self.size)

    @cached_property
    def side_area(self) -> float:
        return float(np.linalg.norm(_panels(self.subdivided(8))[1], axis=-1).sum())

    @property
    def end_area(self) -> float:
        return float(np.linalg.norm(self.ring_areas[[0, -1]], axis=1).sum()) * (not self.is_annular)

    @cached_property
    def volume(self) -> float:
        return abs(self._signed_volume)

    @cached_property
    def _signed_volume(self) -> float:
        """By the divergence theorem, which is exact here for panels twisted in any way."""
        points = self.points - self.centres[0]
        middles, areas = _panels(points)
        ends = (points[[0, -1]].mean(axis=1) * self.ring_areas[[0, -1]]).sum(axis=1)
        return float((middles * areas).sum() + ends[1] - ends[0]) / 3

    @cached_property
    def stations(self) -> Array:
        """The mean distance along the surface to each ring."""
        steps = np.linalg.norm(np.diff(self.points, axis=0), axis=-1).mean(axis=1)
        return np.concatenate([[0.0], np.cumsum(steps)])

    def reflected(self, axis: int) -> "Skin":
        return replace(self, points=self.points * np.where(np.arange(3) == axis, -1, 1))

    def symmetrised(self, axis: int) -> "Skin":
        """Return the mean of the skin and its mirror image, if their points pair off."""
        mean = replace(self, points=(self.points + self.reflected(axis)._ordered_like(self)) / 2)
        return mean if mean.volume > 0.98 * self.volume else self

    def is_image_of(self, other: "Skin", axis: int = 1) -> bool:
        could_be = np.abs(self.bounds[::-1, axis] + other.bounds[:, axis]).max() < self._tolerance
        return bool(could_be) and self.reflected(axis).coincides_with(other)

    def coincides_with(self, other: "Skin") -> bool:
        return bool(
            self.points.shape == other.points.shape
            and np.abs(self.bounds - other.bounds).max() < self._tolerance
            and np.abs(self._ordered_like(other) - other.points).max() < self._tolerance
        )

    def _ordered_like(self, other: "Skin") -> Array:
        """Its points, reversed along or around as brings them nearest to the other's."""
        orders = [self.points[::along, ::around] for along in (1, -1) for around in (1, -1)]
        return min(orders, key=lambda points: float(np.abs(points - other.points).sum()))

    def subdivided(self, count: int) -> Array:
        """Its points, with rings added until none is more than 1/count of the way from the next."""
        even = np.linspace(0, self.stations[-1], count + 1)
        return splines.linear(np.union1d(even, self.stations), self.stations, self.points)

    def contains(self, points: Array) -> NDArray[np.bool_]:
        """Which points are inside, judged in the cross-section through each."""
        inside = np.zeros(len(points), dtype=bool)
        near = np.flatnonzero(((points >= self.bounds[0]) & (points <= self.bounds[1])).all(axis=1))
        normals = self._normals
        ahead = points[near] @ normals.T - (self.points.mean(axis=1) * normals).sum(axis=1)
        which, segment = np.nonzero((ahead[:, :-1] >= -1e-9) & (ahead[:, 1:] < -1e-9))
        share = ahead[which, segment] / (ahead[which, segment] - ahead[which, segment + 1])
        coarse = self.points[:, ::2]
        rings = coarse[segment] + share[:, None, None] * (coarse[segment + 1] - coarse[segment])
        spokes = rings - points[near[which], None]
        following = np.roll(spokes, -1, axis=1)
        # Each normal's cross product as a matrix, which is several times faster than `np.cross`.
        turned = spokes @ np.cross(normals[:, None], np.eye(3))[segment]
        sines = np.einsum("prk,prk->pr", turned, following)
        winding = np.arctan2(sines, np.einsum("prk,prk->pr", spokes, following)).sum(axis=1)
        inside[near[which[np.abs(winding) > np.pi]]] = True
        return inside

    def area_outside(self, others: list["Skin"], lift: float = 0.0) -> float:
        """The area of its sides that lies inside none of the others, if lifted outwards so far."""
        middles, areas = _panels(self.subdivided(100)[:, ::4])
        sizes = np.linalg.norm(areas, axis=-1, keepdims=True)
        middles = middles + lift * np.sign(self._signed_volume) * areas / np.maximum(sizes, 1e-30)
        weights = sizes.ravel()
        covered = np.zeros(len(weights), dtype=bool)
        for other in others:
            if (other.bounds[0] < self.bounds[1]).all() and (
                self.bounds[0] < other.bounds[1]
            ).all():
                covered |= other.contains(middles.reshape(-1, 3))
        return float(self.side_area * weights[~covered].sum() / weights.sum())

    def fold(self) -> Array | None:
        """Return a point where it folds through itself, or None. An intake's lip is no fold."""
        normals = self._normals
        advances = (np.diff(self.points.mean(axis=1), axis=0) * (normals[:-1] + normals[1:])).sum(1)
        girths = np.ptp(self.points, axis=1).max(axis=1)
        moving = np.flatnonzero(np.abs(advances) > 4 * SAME_PLACE * girths[1:])
        for before, after in pairwise(moving):
            if after > before + 1 or advances[before] * advances[after] > 0:
                continue
            centre, normal = self.points[after].mean(axis=0), normals[after]
            reach = min(abs(advances[before]), abs(advances[after])) / 10
            radii = []
            for other, segment in ((before, before), (after + 1, after)):
                step = self.points[other] - self.points[after]
                ring = self.points[after] + step * reach / abs(advances[segment])
                radii.append(np.linalg.norm(np.cross(ring - centre, normal), axis=1))
            gaps = radii[0] - radii[1]
            if max(gaps.min(), -gaps.max()) < SAME_PLACE * reach:
                return np.asarray(centre)
        return None

    @cached_property
    def _normals(self) -> Array:
        """Unit normals along the skin; a ring with no area takes its neighbour's."""
        sizes = np.linalg.norm(self.ring_areas, axis=1)
        real = np.flatnonzero(sizes > 1e-9 * sizes.max())
        nearest = real[np.abs(real - np.arange(len(sizes))[:, None]).argmin(axis=1)]
        normals: Array = self.ring_areas[nearest] / sizes[nearest, None]
        return normals if self._signed_volume > 0 else -normals


def area_vectors(rings: Array) -> Array:
    spokes = rings - rings[..., :1, :]
    areas: Array = np.cross(spokes[..., :-1, :], spokes[..., 1:, :]).sum(axis=-2) / 2
    return areas


def _panels(points: Array) -> tuple[Array, Array]:
    """The middle and the area vector of each four-cornered panel."""
    following = np.roll(points, -1, axis=1)
    a, b, c, d = points[:-1], following[:-1], following[1:], points[1:]
    return (a + b + c + d) / 4, np.cross(c - a, d - b) / 2
