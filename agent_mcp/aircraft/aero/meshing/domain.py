"""The jobs that survey a solid and cut it out of a box of air."""

from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.aero.meshing import model, sizing
from agent_mcp.aircraft.aero.meshing.boundary import sides_of_box
from agent_mcp.aircraft.aero.meshing.faults import check_nothing_is_lost
from agent_mcp.aircraft.aero.meshing.shape import Point, SurveyedShape
from agent_mcp.aircraft.aero.meshing.solids import read_step, tessellated
from agent_mcp.aircraft.aero.meshing.surface import Floats, TriangleSurface, Y
from agent_mcp.aircraft.aero.meshing.survey import is_symmetric, survey
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.jobs import Workspace
from agent_mcp.system_libraries import load_gmsh

gmsh = load_gmsh()

_ON_PLANE = 1e-5
_SURVEYING = "mesh: finding wings and bodies"


def around_loft(
    workspace: Workspace,
    solid_file: Path,
    bounds: list[Point],
    wetted_area_m2: float,
    half_model: bool,
    sweep: float,
    farfield_factor: float,
) -> dict[str, Any]:
    """Cut our own loft out of a box of air, and survey it. Return a `Domain` as a dict.

    The loft is already in the frame of this `sweep`, and a half model's is whole only to starboard.
    """
    progress.report(_SURVEYING)
    frame = sizing.frame_for_sweep(sweep, half_model)
    with gmsh_session(workspace.cores):
        solids = gmsh.model.occ.importShapes(str(solid_file))
        _cut_from_box(solids, np.array(bounds), frame, half_model, farfield_factor)
        gmsh.write(str(workspace.folder / model.DOMAIN_FILE))
        corners = tessellated().corners
    wall = TriangleSurface(corners[~sides_of_box(corners).any(axis=(1, 2))] @ np.linalg.inv(frame))
    wall = wall.with_mirror_image() if half_model else wall
    check_nothing_is_lost(wall.areas.sum(), wetted_area_m2)
    shape = _surveyed(wall, workspace.folder)
    shape.lofted_sweep = sweep
    return model.Domain(
        shape=shape, half_model=half_model, length_unit="m", unit_note=None
    ).model_dump()


def around_step(
    workspace: Workspace,
    solid_file: Path,
    length_unit: model.LengthUnit | None,
    farfield_factor: float,
) -> dict[str, Any]:
    """As `around_loft`, for a user's STEP file, of which nothing is known beforehand."""
    progress.report(_SURVEYING)
    with gmsh_session(workspace.cores):
        solids = read_step(solid_file, length_unit)
        completed = _completed(solids.wall)
        wall = completed or solids.wall
        shape, half_model = _surveyed(wall, workspace.folder), is_symmetric(wall)
        frame = sizing.frame(shape, half_model)
        mapping = np.column_stack([frame.T, np.zeros(3)]).ravel()
        gmsh.model.occ.affineTransform(solids.entities, mapping)
        _cut_from_box(solids.entities, wall.bounds, frame, half_model, farfield_factor)
        gmsh.write(str(workspace.folder / model.DOMAIN_FILE))
    return model.Domain(
        shape=shape,
        half_model=half_model,
        length_unit=solids.length_unit,
        unit_note=solids.unit_note,
        is_completed=completed is not None,
    ).model_dump()


def _surveyed(wall: TriangleSurface, folder: Path) -> SurveyedShape:
    shape, body_walls = survey(wall)
    np.save(folder / model.BODY_POINTS_FILE, _body_points(shape, body_walls))
    return shape


def _completed(wall: TriangleSurface) -> TriangleSurface | None:
    """The whole aircraft, where the file holds its starboard half."""
    on_plane = np.abs(wall.corners[:, :, Y]).max(axis=1) < _ON_PLANE * wall.size
    if wall.bounds[0, Y] > -_ON_PLANE * wall.size and on_plane.any():
        return TriangleSurface(wall.corners[~on_plane]).with_mirror_image()
    return None


def _body_points(shape: SurveyedShape, body_walls: list[TriangleSurface]) -> Floats:
    """Rings of points along each body, whose triangles may be as long as the body itself."""
    rings = [np.empty((0, 4))]
    for body, wall in zip(shape.bodies, body_walls, strict=True):
        diameter = sizing.sizing_diameter(body)
        for x in np.arange(body.nose[0], body.tail[0], diameter / 30):
            ends = wall.cut(0, x)
            points = np.concatenate([ends[:, 0], ends.mean(axis=1)])
            rings.append(np.column_stack([points, np.full(len(points), diameter)]))
    return np.concatenate(rings)


def _cut_from_box(
    solids: list[tuple[int, int]], bounds: Floats, frame: Floats, half_model: bool, factor: float
) -> None:
    centre = bounds.mean(axis=0) @ frame
    reach = factor * np.ptp(bounds, axis=0).max() / 2 * np.diag(frame)
    low, high = centre - reach, centre + reach
    if half_model:
        low[Y] = 0
    gmsh.model.occ.cut([(3, gmsh.model.occ.addBox(*low, *(high - low)))], solids)
    gmsh.model.occ.synchronize()
