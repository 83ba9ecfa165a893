"""The job that fills a prepared domain with tetrahedra."""

from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from agent_mcp import progress
from agent_mcp.aircraft.aero.flow.settings import FAR_FIELD, SYMMETRY, WALL
from agent_mcp.aircraft.aero.meshing import arrays, model, sizing
from agent_mcp.aircraft.aero.meshing.boundary import outer_triangles, sides_of_box
from agent_mcp.aircraft.aero.meshing.faults import check_nothing_is_lost, faulty_edges
from agent_mcp.aircraft.aero.meshing.su2_format import TETRAHEDRON, TRIANGLE, Mesh, write_mesh
from agent_mcp.aircraft.aero.meshing.surface import Floats, Indices, TriangleSurface, Y
from agent_mcp.aircraft.aero.meshing.trailing_edges import open_trailing_edges
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.errors import SolverError
from agent_mcp.jobs import Workspace
from agent_mcp.system_libraries import load_gmsh

gmsh = load_gmsh()

_DELAUNAY, _HXT = 5, 10
# Sources whose sizes are within this ratio share one distance field. Every field is searched for
# every new point, and off the wall a cell's size owes more to its distance than to its source.
_SIZE_STEP_ON_SURFACES, _SIZE_STEP_IN_AIR = 1.1, 1.4
_FAR_FIELD_CELLS_ACROSS = 5
_ATTEMPTS = 8
_OPTIONS = {
    "MeshSizeFromPoints": 0,
    "MeshSizeExtendFromBoundary": 0,
    "LcIntegrationPrecision": 1e-3,
    # A frontal mesher lays rows along the span, whose errors add up where these cancel.
    "Algorithm": _DELAUNAY,
    "Algorithm3D": _HXT,
    # Cells on a trailing edge's base are slivers that no optimising mends, however long it tries.
    "OptimizeThreshold": 0.02,
}


def generate(
    workspace: Workspace,
    domain_file: Path,
    body_points: Path,
    domain: dict[str, Any],
    surface_density: float,
) -> int:
    """Write the mesh, and return its number of cells."""
    air = model.Domain.model_validate(domain)
    sources = sizing.size_sources(air.shape, air.half_model, np.load(body_points), surface_density)
    growth = sizing.growth(surface_density)
    label = f"mesh at density {surface_density:g}"
    to_aircraft = np.linalg.inv(sizing.frame(air.shape, air.half_model)).astype(float)
    points, cells = _mesh(domain_file, sources, growth, to_aircraft, label)
    boundaries = _name_boundaries(points, outer_triangles(points, cells), air.half_model)
    markers = {name: {TRIANGLE: triangles} for name, triangles in boundaries.items()}
    points = points @ to_aircraft
    wall_m2 = TriangleSurface(points[boundaries[WALL]]).areas.sum() if WALL in boundaries else 0
    check_nothing_is_lost(wall_m2 * (2 if air.half_model else 1), air.shape.wetted_area_m2)
    write_mesh(workspace.folder / model.MESH_FILE, Mesh(points, {TETRAHEDRON: cells}, markers))
    np.save(workspace.folder / model.WALL_FILE, boundaries[WALL])
    progress.report(f"{label}: {len(cells):,} cells")
    return len(cells)


def _mesh(
    domain_file: Path, sources: Floats, growth: float, to_aircraft: Floats, label: str
) -> tuple[Floats, Indices]:
    first_count = 0
    for _ in range(_ATTEMPTS):
        with gmsh_session():
            for name, value in _OPTIONS.items():
                gmsh.option.setNumber(f"Mesh.{name}", value)
            progress.report(f"{label}: surfaces")
            points, triangles = _mesh_boundary(domain_file, sources, growth)
            progress.report(f"{label}: volume")
            if filled := _fill(points, triangles, sources, growth):
                return filled
        faults = faulty_edges(points, triangles)
        first_count = first_count or len(faults)
        # Faults that multiply as the triangles shrink are in the shape itself.
        if len(faults) > 4 * first_count + 50:
            break
        progress.report(f"{label}: refining where the surface crosses itself")
        sources = _mended(sources, faults)
    place = f" near {(faults[0, 0] @ to_aircraft).round(2).tolist()} m" if len(faults) else ""
    raise SolverError(
        f"The air around this shape could not be meshed{place}. Look there for a surface that "
        "crosses itself, parts that only just touch, or a wall of almost no thickness."
    )


def _mended(sources: Floats, faults: Floats) -> Floats:
    """Finer at each fault; or, where none is to be seen, a slightly different mesh."""
    if not len(faults):
        return sources * [1, 1, 1, 0.9]
    sizes = np.linalg.norm(faults[:, 1] - faults[:, 0], axis=1) / 2.5
    # The short edges across a thin wall say nothing of the triangles along it.
    sizes = np.maximum(sizes, max(np.median(sizes) / 2, sources[:, 3].min() / 50))
    return np.concatenate([sources, np.column_stack([faults.mean(axis=1), sizes])])


def _mesh_boundary(domain_file: Path, sources: Floats, growth: float) -> tuple[Floats, Indices]:
    gmsh.model.add("boundary")
    gmsh.model.occ.importShapes(str(domain_file))
    gmsh.model.occ.synchronize()
    _set_sizes(sources, growth, _SIZE_STEP_ON_SURFACES)
    gmsh.model.mesh.generate(2)
    points, triangles = arrays.mesh_points(), arrays.triangles()
    on_box = np.zeros(len(points), dtype=bool)
    on_box[triangles[sides_of_box(points[triangles]).any(axis=(1, 2))]] = True
    return open_trailing_edges(points, triangles, fixed=on_box)


def _fill(
    points: Floats, triangles: Indices, sources: Floats, growth: float
) -> tuple[Floats, Indices] | None:
    """None where the boundary encloses no volume."""
    gmsh.model.add("air")
    on_box = sides_of_box(points[triangles]).any(axis=(1, 2))
    # Two surfaces, by which the mesher tells the air from the aircraft's inside.
    box, wall = gmsh.model.addDiscreteEntity(2), gmsh.model.addDiscreteEntity(2)
    arrays.add_surfaces(points, {box: triangles[on_box], wall: triangles[~on_box]})
    gmsh.model.geo.addVolume([gmsh.model.geo.addSurfaceLoop([box, wall])])
    gmsh.model.geo.synchronize()
    _set_sizes(sources, growth, _SIZE_STEP_IN_AIR)
    try:
        gmsh.model.mesh.generate(3)
    except Exception:  # gmsh raises nothing narrower
        return None
    cells = arrays.tetrahedra()
    return _neighbours_together(arrays.mesh_points(), cells) if len(cells) else None


def _neighbours_together(points: Floats, cells: Indices) -> tuple[Floats, Indices]:
    """The points in use, and the cells, in an order in which SU2 sets up a quarter sooner."""
    used = np.flatnonzero(np.bincount(cells.ravel()))
    order = used[KDTree(points[used], leafsize=4).indices]
    numbers = np.empty(len(points), dtype=np.int64)
    numbers[order] = np.arange(len(order))
    cells = numbers[cells]
    return points[order], cells[cells.min(axis=1).argsort(kind="stable")]


def _set_sizes(sources: Floats, growth: float, size_step: float) -> None:
    """The size anywhere is the least that a source allows: its own, plus growth × distance."""
    width = np.ptp(np.reshape(gmsh.model.getBoundingBox(-1, -1), (2, 3)), axis=0).max()
    gmsh.option.setNumber("Mesh.MeshSizeMax", width / _FAR_FIELD_CELLS_ACROSS)
    steps = np.round(np.log(sources[:, 3]) / np.log(size_step))
    groups = [sources[steps == step] for step in np.unique(steps)]
    # Left to number them, the built-in kernel would reuse the tags of OpenCASCADE's vertices.
    free = count(1 + max((tag for _, tag in gmsh.model.getEntities(0)), default=0))
    tags = [[gmsh.model.geo.addPoint(*at, tag=next(free)) for at in g[:, :3]] for g in groups]
    gmsh.model.geo.synchronize()
    field = gmsh.model.mesh.field
    limits = []
    for group, points in zip(groups, tags, strict=True):
        distance, limit = field.add("Distance"), field.add("Threshold")
        field.setNumbers(distance, "PointsList", points)
        size = group[:, 3].mean()
        # Sources are a cell apart, so what lies between two of them counts as on them.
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
    in_side = sides_of_box(points[triangles])
    outer = in_side.any(axis=(1, 2))
    mirror = in_side[:, 0, Y] & half_model
    named = {WALL: ~outer, FAR_FIELD: outer & ~mirror, SYMMETRY: mirror}
    return {name: triangles[chosen] for name, chosen in named.items() if chosen.any()}
