"""Opening sharp trailing edges by a hair.

SU2 holds the flow tangent to each wall point's mean normal. On a sharp edge that normal is the
small difference of two opposite ones, so it swings with the sizes of the triangles above and
below, and acts as a flap: a 1% mismatch in their areas moves the lift by 5%. With one row of
points for each side, the flow leaves along both sides, whatever the triangles.
"""

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices, X, label_components

_WIDEST_WEDGE_COSINE = np.cos(np.radians(50))
# As a share of the height of the triangles beside the edge.
_GAP = 0.05


def open_trailing_edges(
    points: Floats, triangles: Indices, fixed: NDArray[np.bool_]
) -> tuple[Floats, Indices]:
    """Return the same closed surface, with a thin base in place of each sharp, aft-facing edge.

    An edge with a `fixed` point stays as it is.
    """
    corners = triangles.ravel()
    first, second = _sides_of_edges(triangles)
    rise, other_rise = _rise(points, corners[first]), _rise(points, corners[second])
    heights = np.linalg.norm([rise, other_rise], axis=2, keepdims=True)
    rise, other_rise = rise / heights[0], other_rise / heights[1]
    cosine = np.sum(rise * other_rise, axis=1)
    # Two triangles folded flat have no upper and lower side; the mesher's retry parts them.
    is_sharp = (cosine > _WIDEST_WEDGE_COSINE) & (cosine < 1 - 1e-10) & (rise[:, X] < -0.1)
    is_sharp &= ~fixed[corners[first[:, :2]]].any(axis=1)
    # Where three such edges meet, opening them would leave a hole.
    meeting = np.bincount(corners[first[is_sharp, :2]].ravel(), minlength=len(points))
    is_sharp &= (meeting[corners[first[:, :2]]] <= 2).all(axis=1)

    # Corners stay one point as long as an edge that is not sharp joins them.
    numbers = label_components(len(corners), first[~is_sharp, :2], second[~is_sharp, :2])
    opened = np.empty((numbers.max() + 1, 3))
    opened[numbers] = points[corners]
    near, far = numbers[first[is_sharp, :2]], numbers[second[is_sharp, :2]]
    apart = (rise - other_rise)[is_sharp]
    apart *= _GAP / 4 * heights.min(axis=0)[is_sharp] / np.linalg.norm(apart, axis=1, keepdims=True)
    for end in (0, 1):
        np.add.at(opened, near[:, end], apart)
        np.add.at(opened, far[:, end], -apart)
    base = [
        np.column_stack([near, far[:, 0]])[near[:, 0] != far[:, 0]],
        np.column_stack([far, near[:, 1]])[near[:, 1] != far[:, 1]],
    ]
    return opened, np.concatenate([numbers.reshape(-1, 3), *base])


def _sides_of_edges(triangles: Indices) -> tuple[Indices, Indices]:
    """For the two triangles at each edge, the corners at its lower end, upper end and opposite."""
    corners = triangles.ravel()
    turns = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    sides = np.arange(len(corners)).reshape(-1, 3)[:, turns].reshape(-1, 3)
    backwards = corners[sides[:, 0]] > corners[sides[:, 1]]
    sides[backwards] = sides[backwards][:, [1, 0, 2]]
    edges = corners[sides[:, 0]] * (corners.max() + 1) + corners[sides[:, 1]]
    order = edges.argsort(kind="stable")
    shared = np.flatnonzero(np.diff(edges[order]) == 0)
    return sides[order[shared]], sides[order[shared + 1]]


def _rise(points: Floats, sides: Indices) -> Floats:
    """From an edge, at right angles, to the corner opposite."""
    start, end, opposite = points[sides].transpose(1, 0, 2)
    along, across = end - start, opposite - start
    share = np.sum(across * along, axis=1) / np.sum(along * along, axis=1)
    return np.asarray(across - share[:, None] * along)
