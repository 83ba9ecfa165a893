"""Where a surface mesh lacks a part of the aircraft, or does not enclose a volume."""

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices
from agent_mcp.errors import SolverError

_LEAST_MESHED_SHARE = 0.85
_NEIGHBOURS = 20
_EDGES_AT_ONCE = 20_000


def check_nothing_is_lost(meshed_m2: float, whole_m2: float) -> None:
    """Raise if the mesh lacks part of the aircraft, which OpenCASCADE can drop silently."""
    if meshed_m2 < _LEAST_MESHED_SHARE * whole_m2:
        raise SolverError(
            f"The mesh holds {meshed_m2:.3g} m² of the shape's {whole_m2:.3g} m², "
            "so a part was lost. Repair or fuse the solids in CAD, or raise surface_density."
        )


def faulty_edges(points: Floats, triangles: Indices) -> Floats:
    """Return, as [edge, end, axis], the edges that pierce a triangle or do not join exactly two.

    Both come of triangles too coarse for a thin wall, a narrow gap or a tight bend.
    """
    from scipy.spatial import KDTree

    sides = np.sort(triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2), axis=1)
    edges, uses = np.unique(sides, axis=0, return_counts=True)
    centres = KDTree(points[triangles].mean(axis=1))
    piercing = []
    for block in np.array_split(edges, 1 + len(edges) // _EDGES_AT_ONCE):
        _, nearest = centres.query(points[block].mean(axis=1), min(_NEIGHBOURS, len(triangles)))
        near = triangles[nearest]
        touches = (near[..., None] == block[:, None, None]).any(axis=(2, 3))
        piercing.append((_pierces(points[block][:, None], points[near]) & ~touches).any(axis=1))
    return np.asarray(points[edges[(uses != 2) | np.concatenate(piercing)]])


def _pierces(edges: Floats, corners: Floats) -> NDArray[np.bool_]:
    start, end = np.moveaxis(edges, -2, 0)
    a, b, c = np.moveaxis(corners, -2, 0)

    def volume(origin: Floats, first: Floats, second: Floats, third: Floats) -> Floats:
        return np.asarray(np.sum(np.cross(first - origin, second - origin) * (third - origin), -1))

    # Triangles of one flat face lie on both sides of one another, by rounding alone.
    rounding = (1e-7 * np.linalg.norm(end - start, axis=-1) ** 3) ** 2
    ends_on_both_sides = volume(a, b, c, start) * volume(a, b, c, end) < -rounding
    turns = np.array([volume(start, end, *side) for side in ((a, b), (b, c), (c, a))])
    return np.asarray(ends_on_both_sides & ((turns >= 0).all(axis=0) | (turns <= 0).all(axis=0)))
