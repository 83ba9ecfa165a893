"""The job that surveys a STEP file and cuts its shape out of a box of air."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.aero.meshing import model, sizing
from agent_mcp.aircraft.aero.meshing.arrays import mesh_points, triangles
from agent_mcp.aircraft.aero.meshing.shape import Shape
from agent_mcp.aircraft.aero.meshing.surface import Floats, Surface, Y
from agent_mcp.aircraft.aero.meshing.survey import is_symmetric, survey
from agent_mcp.aircraft.aero.meshing.units import METRES, true_unit
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.errors import InputError
from agent_mcp.jobs import Workspace
from agent_mcp.system_libraries import load_gmsh

gmsh = load_gmsh()

Entities = list[tuple[int, int]]
_ON_PLANE = 1e-5


def prepare(
    workspace: Workspace,
    solid_file: Path,
    symmetric: bool | None,
    length_unit: model.LengthUnit | None,
    farfield_factor: float,
) -> dict[str, Any]:
    """Our own loft is a BREP in metres, known to be `symmetric` or not; a user's STEP has None."""
    lofted = symmetric is not None
    progress.report("mesh: finding wings and bodies")
    with gmsh_session():
        solids = _read_solids(solid_file, "brep" if lofted else "step", "M")
        wall, unit_note = _tessellate(), None
        if not lofted:
            label = _label_of(solid_file)
            unit, unit_note = true_unit(wall.size / METRES[label], length_unit, label)
            if unit != label:
                # Read again rather than scaled, which would scale the tolerances too.
                gmsh.clear()
                solids = _read_solids(solid_file, "step", "MM" if unit == "m" else "KM")
                wall = _tessellate()
        completed = None if lofted else _completed(wall)
        wall = completed or wall
        half_model = is_symmetric(wall) if symmetric is None else symmetric
        shape, body_walls = survey(wall)
        np.save(workspace.folder / model.BODY_POINTS_FILE, _body_points(shape, body_walls))
        _cut_from_box(solids, wall, sizing.frame(shape, half_model), half_model, farfield_factor)
        gmsh.write(str(workspace.folder / model.DOMAIN_FILE))
    return model.Domain(
        shape=shape, half_model=half_model, unit_note=unit_note, is_completed=completed is not None
    ).model_dump()


def _label_of(step: Path) -> model.LengthUnit:
    milli = re.search(rb"\.MILLI\.\s*,\s*\.METRE\.", step.read_bytes())
    return "mm" if milli else "m"


def _read_solids(step: Path, file_format: str, target_unit: str) -> Entities:
    gmsh.option.setString("Geometry.OCCTargetUnit", target_unit)
    try:
        entities = gmsh.model.occ.importShapes(str(step), format=file_format)
    except Exception as error:
        raise InputError(
            f"{step.name} cannot be read as a STEP file. Export the aircraft again, as solids."
        ) from error
    solids = [entity for entity in entities if entity[0] == 3]
    if not solids:
        raise InputError(f"{step.name} holds no closed solid. Export the aircraft as solids.")
    if len(solids) > 1:
        solids, _ = gmsh.model.occ.fuse(solids[:1], solids[1:])
    gmsh.model.occ.synchronize()
    # OpenCASCADE cannot stretch a shape once it has been tessellated.
    return list(gmsh.model.occ.copy(solids))


def _tessellate() -> Surface:
    gmsh.option.setNumber("Mesh.StlAngularDeflection", 0.5)
    gmsh.option.setNumber("Mesh.StlLinearDeflection", 0.003)
    gmsh.model.mesh.importStl()
    wall = Surface(mesh_points()[triangles()])
    gmsh.model.mesh.clear()
    gmsh.model.occ.remove(gmsh.model.getEntities(3), recursive=True)
    return wall


def _completed(wall: Surface) -> Surface | None:
    """The whole aircraft, where the file holds its starboard half."""
    on_plane = np.abs(wall.corners[:, :, Y]).max(axis=1) < _ON_PLANE * wall.size
    if wall.bounds[0, Y] > -_ON_PLANE * wall.size and on_plane.any():
        return Surface(wall.corners[~on_plane]).with_mirror_image()
    return None


def _body_points(shape: Shape, body_walls: list[Surface]) -> Floats:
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
    solids: Entities, wall: Surface, frame: Floats, half_model: bool, factor: float
) -> None:
    gmsh.model.occ.affineTransform(solids, np.column_stack([frame.T, np.zeros(3)]).ravel())
    centre, reach = wall.bounds.mean(axis=0) @ frame, factor * wall.size / 2 * np.diag(frame)
    low, high = centre - reach, centre + reach
    if half_model:
        low[Y] = 0
    box = gmsh.model.occ.addBox(*low, *(high - low))
    gmsh.model.occ.cut([(3, box)], solids)
    gmsh.model.occ.synchronize()
