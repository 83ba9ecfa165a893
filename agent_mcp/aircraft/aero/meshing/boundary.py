"""The boundary of a volume mesh."""

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices, TriangleSurface

_FACES = np.array([[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 3, 1], [1, 2, 3, 0]])


def outer_triangles(points: Floats, tetrahedra: Indices) -> Indices:
    """Return the faces that belong to only one cell, with their normals pointing into it."""
    faces = np.sort(tetrahedra, axis=1)[:, _FACES].reshape(-1, 4)
    faces = faces[np.lexsort((faces[:, 2], faces[:, 0] * len(points) + faces[:, 1]))]
    same_as_next = (faces[1:, :3] == faces[:-1, :3]).all(axis=1)
    faces = faces[~(np.append(same_as_next, False) | np.insert(same_as_next, 0, False))]
    triangles, surface = faces[:, :3], TriangleSurface(points[faces[:, :3]])
    inward = np.einsum("ij,ij->i", surface.area_vectors, points[faces[:, 3]] - surface.centres) > 0
    return np.where(inward[:, None], triangles, triangles[:, ::-1])


def sides_of_box(corners: Floats) -> NDArray[np.bool_]:
    """Return which triangles lie in which side of the box, as [triangle, low or high, axis]."""
    box = TriangleSurface(corners)
    return np.asarray(
        (np.abs(corners[:, None] - box.bounds[:, None]) < 1e-7 * box.size).all(axis=2)
    )
