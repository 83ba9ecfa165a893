"""A triangulated wall, and the cuts through it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
X, Y, Z = 0, 1, 2


@dataclass(frozen=True)
class TriangleSurface:
    """A surface as an array of triangles."""

    corners: Floats
    """[triangle, corner, value]: x, y and z, then any fields that vary linearly on a triangle."""

    @cached_property
    def centres(self) -> Floats:
        return np.asarray(self.corners.mean(axis=1))

    @cached_property
    def area_vectors(self) -> Floats:
        first, second, third = self.corners[:, :, :3].transpose(1, 0, 2)
        return np.asarray(np.cross(second - first, third - first) / 2)

    @cached_property
    def areas(self) -> Floats:
        return np.asarray(np.linalg.norm(self.area_vectors, axis=1))

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and the highest x, y and z."""
        points = self.corners[:, :, :3]
        return np.array([points.min(axis=(0, 1)), points.max(axis=(0, 1))])

    @property
    def size(self) -> float:
        return float(np.ptp(self.bounds, axis=0).max())

    @cached_property
    def _reach(self) -> tuple[Floats, Floats]:
        return self.corners.min(axis=1).T.copy(), self.corners.max(axis=1).T.copy()

    def with_mirror_image(self) -> "TriangleSurface":
        image = self.corners[:, ::-1].copy()
        image[:, :, Y] *= -1
        return TriangleSurface(np.concatenate([self.corners, image]))

    def cut(self, axis: int, station: float) -> Floats:
        """Return the line segments in which a plane normal to `axis` meets the surface.

        They are indexed [segment, end, value], and each loop runs one way round.
        """
        lowest, highest = self._reach
        corners = self.corners[(lowest[axis] <= station) & (highest[axis] > station)]
        above = corners[:, :, axis] > station
        following, following_above = np.roll(corners, -1, axis=1), np.roll(above, -1, axis=1)
        rising, falling = ~above & following_above, above & ~following_above
        ends = []
        for low, high in (
            (corners[rising], following[rising]),
            (following[falling], corners[falling]),
        ):
            share = (station - low[:, axis]) / (high[:, axis] - low[:, axis])
            ends.append(low + share[:, None] * (high - low))
        return np.stack(ends, axis=1)


def connected_pieces(elements: Floats, tolerance: float) -> list[Indices]:
    """Group segments or triangles whose corners lie within `tolerance`, and return the indices.

    Pieces come in the order of their first elements.
    """
    from scipy.spatial import KDTree

    count, corners = elements.shape[:2]
    if not count:
        return []
    pairs = KDTree(elements[:, :, :3].reshape(-1, 3)).query_pairs(tolerance, output_type="ndarray")
    labels = label_components(count, *(pairs // corners).T)
    return np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])


def label_components(count: int, first: Indices, second: Indices) -> Indices:
    """Label `count` items from 0, with one label for all that the pairs connect."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(first.size), (first.ravel(), second.ravel())), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.int64)
