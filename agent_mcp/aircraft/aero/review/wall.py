"""The aircraft's own surface, cut out of a flow solution."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyvista as pv

from agent_mcp.errors import InputError

CP = "Pressure_Coefficient"
_FIELDS = {CP, "Momentum"}
_GAMMA = 1.4
# Of the domain's size. Solvers write single precision.
_ON_PLANE = 1e-6


@dataclass(frozen=True)
class Wall:
    surface: pv.PolyData
    """Triangles of the whole aircraft, mirrored if half was solved, with Cp at their points."""
    cells: int
    """Of the file, whether volume or surface."""
    mirrored: bool
    mach: float | None
    aoa_deg: float | None
    """Of the far field, which a surface file lacks."""


def read_wall(vtu_path: Path) -> Wall:
    """Read SU2's volume or surface output, with x aft, y along the span and z up."""
    grid = _read(vtu_path)
    mach = _free_stream_mach(grid)
    aoa_deg = None
    for name in set(grid.point_data) - _FIELDS:
        del grid.point_data[name]
    surface = grid.extract_surface(
        pass_pointid=False, pass_cellid=False, algorithm="geometry"
    ).triangulate()
    if grid.get_cell(0).dimension == 3:
        surface, far_field = _without_outer_boundaries(surface, vtu_path)
        if "Momentum" in far_field.point_data:
            along, _, up = np.median(far_field["Momentum"], axis=0)
            aoa_deg = float(np.degrees(np.arctan2(up, along)))
    # A half model is the only kind whose wall has a rim.
    rim = surface.extract_feature_edges(
        boundary_edges=True, non_manifold_edges=False, feature_edges=False, manifold_edges=False
    )
    plane = _symmetry_plane(surface, rim)
    if plane is not None:
        surface = surface.merge(surface.reflect((0, 1, 0), point=(0, plane, 0)), merge_points=False)
    return Wall(surface, grid.n_cells, plane is not None, mach, aoa_deg)


def triangles_of(surface: pv.PolyData) -> Any:
    """Each triangle's three point indices. Untyped, as numpy's stubs reject pyvista's type."""
    return surface.regular_faces


def _read(vtu_path: Path) -> pv.UnstructuredGrid:
    try:
        grid = pv.XMLUnstructuredGridReader(vtu_path).read()
    except pv.VTKExecutionError:
        grid = pv.UnstructuredGrid()
    if not grid.n_cells:
        raise InputError(f"{vtu_path} is not a whole VTU file. Give SU2's volume or surface file.")
    if CP not in grid.point_data:
        raise InputError(
            f"{vtu_path} has no point field {CP}, only: {', '.join(grid.point_data) or 'none'}. "
            "In SU2, add PRIMITIVE to VOLUME_OUTPUT."
        )
    if not (np.isfinite(grid[CP]).all() and np.isfinite(grid.points).all()):
        raise InputError(f"{vtu_path} holds values that are not numbers: that solve diverged.")
    if np.ptp(grid.points, axis=0).min() == 0:
        raise InputError(f"{vtu_path} is flat. Give a three-dimensional solution.")
    assert isinstance(grid, pv.UnstructuredGrid)
    return grid


def _free_stream_mach(grid: pv.UnstructuredGrid) -> float | None:
    """From p = p∞ (1 + γM²/2 Cp), which holds at every point in any system of units."""
    if "Pressure" not in grid.point_data or np.ptp(grid[CP]) == 0:
        return None
    dynamic, static = np.polyfit(grid[CP].astype(float), grid["Pressure"].astype(float), 1)
    return float(np.sqrt(2 * dynamic / (_GAMMA * static))) if min(dynamic, static) > 0 else None


def _without_outer_boundaries(
    boundary: pv.PolyData, vtu_path: Path
) -> tuple[pv.PolyData, pv.PolyData]:
    """Split a volume's boundary into wall and far field, whatever the far field's shape.

    Once the symmetry plane is gone the two no longer touch, and the far field is whatever
    reaches the domain's upstream or downstream end.
    """
    x, y, _ = boundary.points.T
    tolerance = _ON_PLANE * boundary.length
    triangles = triangles_of(boundary)
    on_side = [(abs(y - side) < tolerance)[triangles].all(axis=1) for side in (y.min(), y.max())]
    pieces = _keep(boundary, ~np.any(on_side, axis=0)).connectivity()
    at_ends = abs(pieces.points[:, 0, None] - [x.min(), x.max()]).min(axis=1) < tolerance
    regions = pieces.point_data["RegionId"]
    outer = np.isin(regions, regions[at_ends])[triangles_of(pieces)[:, 0]]
    if outer.all():
        raise InputError(f"{vtu_path} has no body inside its far field.")
    return _keep(pieces, ~outer), _keep(pieces, outer)


def _keep(surface: pv.PolyData, chosen: Any) -> pv.PolyData:
    """The chosen triangles, with only the points that they use."""
    used, corners = np.unique(triangles_of(surface)[chosen], return_inverse=True)
    faces: Any = corners.reshape(-1, 3)
    kept: pv.PolyData = pv.PolyData.from_regular_faces(surface.points[used], faces)
    for name in _FIELDS & set(surface.point_data):
        kept.point_data[name] = surface.point_data[name][used]
    return kept


def _symmetry_plane(surface: pv.PolyData, rim: pv.PolyData) -> float | None:
    """The y of the plane that bounds a half model, or None for a whole one."""
    low, high = surface.bounds[2:4]
    tolerance = 100 * _ON_PLANE * surface.length
    for side in (low, high):
        if rim.n_points and (abs(rim.points[:, 1] - side) < tolerance).mean() > 0.5:
            return float(side)
    # Half of a twin-body aircraft, or a lone wing clear of the plane, is closed.
    return 0.0 if low > 0 or high < 0 else None
