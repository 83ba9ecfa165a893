"""The jobs that survey a solid and cut it out of a box of air."""

from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.aero.meshing import model, sizing
from agent_mcp.aircraft.aero.meshing.shape import SurveyedShape
from agent_mcp.aircraft.aero.meshing.solids import Solids, read_loft, read_step
from agent_mcp.aircraft.aero.meshing.surface import Floats, TriangleSurface, Y
from agent_mcp.aircraft.aero.meshing.survey import is_symmetric, survey
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.jobs import Workspace
from agent_mcp.system_libraries import load_gmsh

gmsh = load_gmsh()

_ON_PLANE = 1e-5
_SURVEYING = "mesh: finding wings and bodies"


def around_loft(
    workspace: Workspace, solid_file: Path, half_model: bool, sweep: float, farfield_factor: float
) -> dict[str, Any]:
    """Survey our own loft and cut it out of a box of air. Return a `Domain` as a dict.

    The loft is already in the frame of this `sweep`, and a half model's is whole only to starboard.
    """
    progress.report(_SURVEYING)
    with gmsh_session(workspace.cores):
        frame = sizing.frame_for_sweep(sweep, half_model)
        solids = read_loft(solid_file, frame)
        wall = _mirrored(solids.wall) if half_model else solids.wall
        shape = _surveyed(wall, workspace.folder).model_copy(update={"lofted_sweep": sweep})
        _cut_from_box(solids, wall, frame, half_model, farfield_factor, workspace.folder)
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
        is_cut_off = _is_cut_off(solids.wall)
        wall = _mirrored(solids.wall) if is_cut_off else solids.wall
        shape, half_model = _surveyed(wall, workspace.folder), is_symmetric(wall)
        frame = sizing.frame(shape, half_model)
        mapping = np.column_stack([frame.T, np.zeros(3)]).ravel()
        gmsh.model.occ.affineTransform(solids.entities, mapping)
        _cut_from_box(solids, wall, frame, half_model, farfield_factor, workspace.folder)
    return model.Domain(
        shape=shape,
        half_model=half_model,
        length_unit=solids.length_unit,
        unit_note=solids.unit_note,
        is_completed=is_cut_off,
    ).model_dump()


def _surveyed(wall: TriangleSurface, folder: Path) -> SurveyedShape:
    shape, body_walls = survey(wall)
    np.save(folder / model.BODY_POINTS_FILE, _body_points(shape, body_walls))
    return shape


def _mirrored(wall: TriangleSurface) -> TriangleSurface:
    return wall.to_starboard(_ON_PLANE * wall.size).with_mirror_image()


def _is_cut_off(wall: TriangleSurface) -> bool:
    """Whether the file holds only the aircraft's starboard half."""
    on_plane = np.abs(wall.corners[:, :, Y]).max(axis=1) < _ON_PLANE * wall.size
    return bool(wall.bounds[0, Y] > -_ON_PLANE * wall.size and on_plane.any())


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
    solids: Solids,
    wall: TriangleSurface,
    frame: Floats,
    half_model: bool,
    factor: float,
    folder: Path,
) -> None:
    centre, reach = wall.bounds.mean(axis=0) @ frame, factor * wall.size / 2 * np.diag(frame)
    low, high = centre - reach, centre + reach
    if half_model:
        low[Y] = 0
    box = gmsh.model.occ.addBox(*low, *(high - low))
    gmsh.model.occ.cut([(3, box)], solids.entities)
    gmsh.model.occ.synchronize()
    gmsh.write(str(folder / model.DOMAIN_FILE))
