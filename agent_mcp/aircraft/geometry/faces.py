"""From a skin to a sewn solid in gmsh's OpenCASCADE."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from agent_mcp.aircraft.geometry.patches import Patch, patches_of
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array, divided


def add_solid(gmsh: Any, skin: Skin, frame: Array) -> tuple[int, float]:
    """Add a skin to gmsh as a solid at `points @ frame`. Return its tag and its unmapped volume."""
    occ = gmsh.model.occ
    # Fitted first and mapped after, so that the surfaces are the same in any frame.
    stretches = [
        [replace(patch, control_points=patch.control_points @ frame) for patch in stretch]
        for stretch in patches_of(skin)
    ]
    sides = [[_face(occ, patch) for patch in stretch] for stretch in stretches]
    faces = [face for stretch in sides for face in stretch]
    for end in (0, -1):
        if not skin.is_annular and np.linalg.norm(skin.ring_areas[end]) > 1e-12 * skin.size**2:
            faces.append(_end_face(occ, stretches[end], end))
    occ.synchronize()
    # Sampled, because OpenCASCADE's own integral misses a wing's volume by over 1%.
    grids = [
        np.hstack([_sampled(gmsh, *each) for each in zip(tags, stretch, strict=True)])
        for tags, stretch in zip(sides, stretches, strict=True)
    ]
    solid: int = occ.addVolume([occ.addSurfaceLoop(faces, sewing=True)])
    # Sewing makes copies. This drops the originals: gmsh keeps whatever is part of a solid.
    occ.remove([(2, face) for face in faces], recursive=True)
    return solid, Skin(np.vstack(grids) @ np.linalg.inv(frame), ()).volume


def _sampled(gmsh: Any, face: int, patch: Patch) -> Array:
    around = np.linspace(0, patch.around.values[-1], 65)
    places = np.stack(np.meshgrid(around, divided(patch.along.values, 6)), axis=-1)
    points: Array = gmsh.model.getValue(2, face, places.ravel())
    return points.reshape(-1, len(around), 3)


@contextmanager
def _vertices(occ: Any, points: Array) -> Iterator[list[int]]:
    tags = [occ.addPoint(*point) for point in points.reshape(-1, 3).tolist()]
    yield tags
    occ.remove([(0, tag) for tag in tags])


def _face(occ: Any, patch: Patch) -> int:
    with _vertices(occ, patch.control_points) as vertices:
        face: int = occ.addBSplineSurface(
            vertices,
            patch.control_points.shape[1],
            degreeU=patch.around.degree,
            degreeV=patch.along.degree,
            knotsU=patch.around.values,
            knotsV=patch.along.values,
            multiplicitiesU=patch.around.multiplicities,
            multiplicitiesV=patch.along.multiplicities,
        )
    return face


def _end_face(occ: Any, stretch: list[Patch], end: int) -> int:
    corners = [occ.addPoint(*patch.control_points[end, 0]) for patch in stretch]
    edges = []
    for patch, first, last in zip(stretch, corners, [*corners[1:], corners[0]], strict=True):
        with _vertices(occ, patch.control_points[end, 1:-1]) as inner:
            edges.append(
                occ.addBSpline(
                    [first, *inner, last],
                    degree=patch.around.degree,
                    knots=patch.around.values,
                    multiplicities=patch.around.multiplicities,
                )
            )
    face: int = occ.addPlaneSurface([occ.addCurveLoop(edges)])
    return face
