"""The job that fills a prepared domain with tetrahedra."""

from pathlib import Path
from typing import Any

import gmsh
import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.aero.flow.settings import FAR_FIELD, SYMMETRY, WALL
from agent_mcp.aircraft.aero.meshing import model, sizing
from agent_mcp.aircraft.aero.meshing.arrays import mesh_points, tetrahedra
from agent_mcp.aircraft.aero.meshing.boundary import outer_triangles
from agent_mcp.aircraft.aero.meshing.su2_format import TETRAHEDRON, TRIANGLE, Mesh, write_mesh
from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices, Surface, Y
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.errors import SolverError
from agent_mcp.jobs import Workspace

_FRONTAL_DELAUNAY, _HXT = 6, 10
# Sources whose sizes are within this ratio share one distance field.
_SIZE_STEP = 1.2
_FAR_FIELD_CELLS_ACROSS = 5


def generate(
    workspace: Workspace,
    domain_file: Path,
    body_points: Path,
    domain: dict[str, Any],
    surface_density: float,
) -> int:
    """Write the mesh, and return its number of cells."""
    air = model.Domain.model_validate(domain)
    sources = sizing.size_sources(air.shape, np.load(body_points), surface_density)
    progress.report(f"mesh at density {surface_density:g}: meshing")
    points, cells = _fill(
        domain_file,
        sizing.starboard(sources) if air.half_model else sources,
        sizing.growth(surface_density),
    )
    points /= sizing.SQUEEZE
    boundaries = _name_boundaries(points, outer_triangles(points, cells), air.half_model)
    markers = {name: {TRIANGLE: triangles} for name, triangles in boundaries.items()}
    write_mesh(workspace.folder / model.MESH_FILE, Mesh(points, {TETRAHEDRON: cells}, markers))
    np.save(workspace.folder / model.WALL_FILE, boundaries[WALL])
    progress.report(f"mesh at density {surface_density:g}: {len(cells):,} cells")
    return len(cells)


def _fill(domain_file: Path, sources: Floats, growth: float) -> tuple[Floats, Indices]:
    with gmsh_session():
        gmsh.model.occ.importShapes(str(domain_file))
        gmsh.model.occ.synchronize()
        width = np.ptp(np.reshape(gmsh.model.getBoundingBox(-1, -1), (2, 3)), axis=0).max()
        _set_sizes(sources, growth, width)
        for name, value in {
            "MeshSizeFromPoints": 0,
            "MeshSizeExtendFromBoundary": 0,
            "MeshSizeMax": width / _FAR_FIELD_CELLS_ACROSS,
            "LcIntegrationPrecision": 1e-3,
            "Algorithm": _FRONTAL_DELAUNAY,
            "Algorithm3D": _HXT,
        }.items():
            gmsh.option.setNumber(f"Mesh.{name}", value)
        try:
            gmsh.model.mesh.generate(3)
        except Exception as error:
            raise SolverError(f"gmsh could not mesh the shape: {error}") from error
        used, cells = np.unique(tetrahedra(), return_inverse=True)
        return mesh_points()[used], cells.reshape(-1, 4)


def _set_sizes(sources: Floats, growth: float, width: float) -> None:
    """The size anywhere is the least that a source allows: its own, plus growth × distance."""
    field = gmsh.model.mesh.field
    steps = np.round(np.log(sources[:, 3]) / np.log(_SIZE_STEP))
    groups = [sources[steps == step] for step in np.unique(steps)]
    tags = [[gmsh.model.geo.addPoint(*point) for point in group[:, :3]] for group in groups]
    gmsh.model.geo.synchronize()
    limits = []
    for group, points in zip(groups, tags, strict=True):
        distance, limit = field.add("Distance"), field.add("Threshold")
        field.setNumbers(distance, "PointsList", points)
        size = group[:, 3].mean()
        for name, value in {
            "InField": distance,
            "DistMin": size / 2,
            "DistMax": width,
            "SizeMin": size,
            "SizeMax": size + growth * width,
        }.items():
            field.setNumber(limit, name, value)
        limits.append(limit)
    least = field.add("Min")
    field.setNumbers(least, "FieldsList", limits)
    field.setAsBackgroundMesh(least)


def _name_boundaries(points: Floats, triangles: Indices, half_model: bool) -> dict[str, Indices]:
    corners = points[triangles]
    box = Surface(corners)
    # [triangle, low or high, axis]: whether the triangle lies in that side of the box.
    in_side = (np.abs(corners[:, None] - box.bounds[:, None]) < 1e-8 * box.size).all(axis=2)
    outer = in_side.any(axis=(1, 2))
    mirror = in_side[:, 0, Y] & half_model
    named = {WALL: ~outer, FAR_FIELD: outer & ~mirror, SYMMETRY: mirror}
    return {name: triangles[chosen] for name, chosen in named.items() if chosen.any()}
