"""Cutting the aircraft out of a solution, and measuring it."""

import numpy as np
import pytest
import pyvista as pv
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_mcp.aircraft.aero.review import work
from agent_mcp.aircraft.aero.review.wall import CP, read_wall
from agent_mcp.errors import InputError


def brick_in_a_domain(half, round_far_field=False):
    """A brick of 4 by 6 by 2 cells, at Mach 0.6 and 3°."""
    domain = pv.ImageData(
        dimensions=(21, 11 if half else 21, 21), origin=(-10, -10 * (not half), -10)
    )
    centres = domain.cell_centers().points
    fluid = (abs(centres) > (2, 3, 1)).any(axis=1)
    if round_far_field:
        fluid &= np.linalg.norm(centres, axis=1) < 9
    grid = domain.extract_cells(fluid)
    grid.clear_data()
    grid[CP] = grid.points[:, 0] / 10
    grid["Pressure"] = 2e4 * (1 + 0.7 * 0.6**2 * grid[CP])
    grid["Momentum"] = np.tile([1, 0, np.tan(np.radians(3))], (grid.n_points, 1))
    return grid


@settings(max_examples=16)
@given(half=st.booleans(), round_far_field=st.booleans(), scale=st.sampled_from([1e-3, 1, 1e3]))
def test_the_wall_is_the_whole_body_and_nothing_else(
    tmp_path_factory, half, round_far_field, scale
):
    path = tmp_path_factory.mktemp("brick") / "flow.vtu"
    brick_in_a_domain(half, round_far_field).scale(scale).save(path)
    wall = read_wall(path)
    assert np.array(wall.surface.bounds) == pytest.approx(scale * np.array([-2, 2, -3, 3, -1, 1]))
    assert wall.surface.area == pytest.approx(88 * scale**2)
    assert wall.mirrored == half
    assert (wall.mach, wall.aoa_deg) == pytest.approx((0.6, 3), rel=1e-5)


@pytest.mark.parametrize("half", [True, False])
def test_a_surface_file_gives_the_wings_area_load_and_spacing(wing_file, half):
    measures = work.measure(None, wing_file(half=half))
    wing = measures["wing"]
    assert (measures["span_m"], measures["plan_area_m2"]) == pytest.approx((8, 8))
    assert (measures["mach"], wing["attachment_cp"]) == pytest.approx((0.5, 1.06))
    assert wing["area_m2"] == pytest.approx(8)
    assert wing["normal_force_coefficient"] == pytest.approx(0.5, rel=0.01)
    coarser = work.measure(None, wing_file(30, half))["wing"]
    assert coarser["leading_edge_spacing"] > 1.5 * wing["leading_edge_spacing"]


def without_cp(grid):
    del grid.point_data[CP]
    return grid


def diverged(grid):
    grid[CP][0] = np.nan
    return grid


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (without_cp, "no point field Pressure_Coefficient, only: Pressure, Momentum"),
        (diverged, "diverged"),
        (lambda grid: grid.extract_cells(grid.cell_centers().points[:, 2] > 2), "no body"),
        (lambda grid: grid.slice("z").cast_to_unstructured_grid(), "is flat"),
    ],
)
def test_an_unusable_solution_is_refused_with_its_cause(tmp_path, spoil, message):
    spoil(brick_in_a_domain(half=True)).save(tmp_path / "flow.vtu")
    with pytest.raises(InputError, match=message):
        read_wall(tmp_path / "flow.vtu")


@pytest.mark.parametrize("kept", [0, 0.02, 0.6])
def test_a_file_cut_short_is_refused(tmp_path, kept):
    path = tmp_path / "flow.vtu"
    brick_in_a_domain(half=True).save(path)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(InputError, match="not a whole VTU file"):
        read_wall(path)


@pytest.mark.parametrize("name", ["d150_half_87k", "d150_full_49k_unresolved"])
def test_public_solutions_give_the_whole_d150(public_data, name):
    path = public_data / "aero" / f"{name}.vtu"
    bounds = read_wall(path).surface.bounds
    assert bounds[1:4] == pytest.approx((37.57, -16.96, 16.96), abs=0.01)
    assert work.measure(None, path)["wing"]["area_m2"] == pytest.approx(122.4, rel=0.03)
