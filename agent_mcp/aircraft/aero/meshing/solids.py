"""Reading a STEP file into gmsh, in metres."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from agent_mcp.aircraft.aero.meshing.arrays import mesh_points, triangles
from agent_mcp.aircraft.aero.meshing.model import LengthUnit
from agent_mcp.aircraft.aero.meshing.surface import TriangleSurface, X, Z
from agent_mcp.aircraft.aero.meshing.units import METRES, infer_length_unit
from agent_mcp.errors import InputError
from agent_mcp.system_libraries import load_gmsh

gmsh = load_gmsh()

_MILLIMETRE_LABEL = re.compile(rb"\.MILLI\.\s*,\s*\.METRE\.")
_X_OF_POINT = re.compile(rb"CARTESIAN_POINT\s*\([^(;]*\(\s*[-+]?(\d+\.?\d*(?:E[-+]?\d+)?)")
_POINTS_SAMPLED = 5000


@dataclass(frozen=True)
class Solids:
    entities: list[tuple[int, int]]
    wall: TriangleSurface
    length_unit: LengthUnit = "m"
    unit_note: str | None = None


def read_step(step: Path, given_unit: LengthUnit | None) -> Solids:
    """Read a user's STEP file into gmsh, in metres.

    The unit follows from the shape's size, which only reading it tells for certain. Reading at a
    thousandth of the true size is several times as slow, and scaling afterwards would scale the
    tolerances too. So the unit is first guessed from the file's points, and a wrong guess costs a
    second reading.
    """
    content = step.read_bytes()
    label: LengthUnit = "mm" if _MILLIMETRE_LABEL.search(content) else "m"

    def read_as(unit: LengthUnit) -> Solids:
        return _read(step, "M" if unit == label else "MM" if unit == "m" else "KM")

    sampled = islice(_X_OF_POINT.finditer(content), _POINTS_SAMPLED)
    guess, _ = infer_length_unit(max((float(x[1]) for x in sampled), default=0), given_unit, label)
    solids = read_as(guess)
    unit, note = infer_length_unit(solids.wall.size / METRES[guess], given_unit, label)
    if unit != guess:
        gmsh.clear()
        solids = read_as(unit)
    if _is_air(solids.wall):
        raise InputError(
            f"{step.name} holds the air around a shape: a block with the shape cut out of it. "
            "Export the aircraft itself as a solid; the air is made here. A mesh of that air can "
            "be given as mesh_path."
        )
    return replace(solids, length_unit=unit, unit_note=note)


def _is_air(wall: TriangleSurface) -> bool:
    """Whether the solid is a tall block, ball or drum with a hollow in it."""
    extents = np.ptp(wall.bounds, axis=0)
    outwards = np.sum((wall.centres - wall.bounds.mean(axis=0)) * wall.area_vectors, axis=1)
    # A ball fills 52% of its bounds, and an airliner 3%.
    is_full = outwards.sum() / 3 > 0.45 * extents.prod()
    faces_inwards = (outwards < -1e-6 * wall.size * wall.areas).any()
    return bool(is_full and faces_inwards and extents[Z] > 0.3 * extents[X])


def _read(file: Path, target_unit: str) -> Solids:
    gmsh.option.setString("Geometry.OCCTargetUnit", target_unit)
    try:
        entities = gmsh.model.occ.importShapes(str(file), format="step")
    except Exception as error:
        raise InputError(
            f"{file.name} cannot be read as a STEP file. Export the aircraft again, as solids."
        ) from error
    solids = [entity for entity in entities if entity[0] == 3]
    if not solids:
        raise InputError(f"{file.name} holds no closed solid. Export the aircraft as solids.")
    if len(solids) > 1:
        solids, _ = gmsh.model.occ.fuse(solids[:1], solids[1:])
    gmsh.model.occ.synchronize()
    # OpenCASCADE cannot stretch a shape once it has been tessellated.
    untouched = list(gmsh.model.occ.copy(solids))
    wall = tessellated()
    gmsh.model.mesh.clear()
    gmsh.model.occ.remove(gmsh.model.getEntities(3), recursive=True)
    return Solids(untouched, wall)


def tessellated() -> TriangleSurface:
    """Return every face of gmsh's model as triangles, fine enough for a survey."""
    gmsh.option.setNumber("Mesh.StlAngularDeflection", 0.5)
    gmsh.option.setNumber("Mesh.StlLinearDeflection", 0.003)
    gmsh.model.mesh.importStl()
    return TriangleSurface(mesh_points()[triangles()])
