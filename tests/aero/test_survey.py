import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_mcp.aircraft.aero.meshing.faults import check_nothing_is_lost, faulty_edges
from agent_mcp.aircraft.aero.meshing.surface import Y, Z
from agent_mcp.aircraft.aero.meshing.survey import is_symmetric, survey
from agent_mcp.aircraft.aero.meshing.trailing_edges import open_trailing_edges
from agent_mcp.aircraft.aero.meshing.units import infer_length_unit
from agent_mcp.aircraft.aero.planform import main_planform
from agent_mcp.aircraft.aero.surveyed import drag_shape
from agent_mcp.aircraft.drag import BuildUp
from agent_mcp.errors import InputError, SolverError
from tests.aero.walls import body_rings, tube, wall_of, wing_rings

STATIONS = np.linspace(-1, 1, 41)


def tapered(span, root_chord, taper, **options):
    return wing_rings(
        STATIONS * span / 2, root_chord * (1 + (taper - 1) * abs(STATIONS)), **options
    )


@settings(max_examples=12)
@given(
    span=st.floats(0.5, 80),
    slenderness=st.floats(2, 12),
    taper=st.floats(0.2, 1),
    sweep_deg=st.floats(-20, 55),
    thickness=st.floats(0.05, 0.2),
)
def test_a_bare_wing_is_measured(span, slenderness, taper, sweep_deg, thickness):
    root_chord = span / slenderness
    wall = wall_of(tapered(span, root_chord, taper, sweep_deg=sweep_deg, thickness=thickness))
    shape, _ = survey(wall)
    planform = main_planform(shape)
    assert len(shape.panels) == 1
    assert planform.area_m2 == pytest.approx(span * root_chord * (1 + taper) / 2, rel=0.005)
    mean_chord = 2 / 3 * root_chord * (1 + taper + taper**2) / (1 + taper)
    assert planform.mean_chord_m == pytest.approx(mean_chord, rel=0.005)
    assert shape.panels[0].thickness_ratios == pytest.approx(thickness, rel=0.02)
    assert math.degrees(np.median(shape.panels[0].sweeps(0))) == pytest.approx(
        abs(sweep_deg), abs=0.1
    )
    assert shape.wetted_area_m2 == pytest.approx(wall.areas.sum(), rel=0.002)


def test_wing_tail_fin_body_and_nacelles_are_told_apart():
    fin = wing_rings(np.linspace(3, 8, 9), np.linspace(5, 2, 9))[:, :, [0, 2, 1]] + np.array(
        [30, 0, 0]
    )
    wall = wall_of(
        tapered(34, 6, 0.3, sweep_deg=27) + np.array([12, 0, -3]),
        tapered(12, 3, 0.4, sweep_deg=30) + np.array([32, 0, 2.5]),
        fin,
        body_rings(38, 4),
        body_rings(4, 2) + np.array([10, 6, -5]),
        body_rings(4, 2) + np.array([10, -6, -5]),
    )
    shape, _ = survey(wall)
    assert [panel.span_axis for panel in shape.panels] == [Y, Y, Z]
    assert [round(wing.area_m2) for wing in shape.wings] == [133]
    assert sorted(round(body.length_m) for body in shape.bodies) == [4, 4, 38]
    assert len(drag_shape(shape, 133).nacelles) == 2
    assert [each.role for each in drag_shape(shape, 133).surfaces] == ["wing", "tail", "fin"]
    assert is_symmetric(wall)


def test_triangles_as_long_as_the_span_do_not_hide_the_symmetry():
    assert is_symmetric(wall_of(wing_rings(np.array([-2.5, 2.5]), [1, 1], rear_camber=0.2)))


def test_one_nacelle_on_one_side_breaks_the_symmetry():
    assert not is_symmetric(wall_of(tapered(34, 6, 0.3), body_rings(4, 2) + np.array([0, 6, -3])))


def test_a_shape_with_no_wing_is_refused_with_the_axes():
    with pytest.raises(InputError, match="x pointing aft"):
        main_planform(survey(wall_of(body_rings(38, 4)))[0])


@pytest.mark.parametrize(("rear_camber", "factor"), [(0, 0.87), (0.2, 0.95)])
def test_rear_camber_tells_a_supercritical_section(rear_camber, factor):
    shape, _ = survey(wall_of(tapered(30, 5, 0.3, rear_camber=rear_camber)))
    assert BuildUp(drag_shape(shape, 100)).wing_korn_factor == pytest.approx(factor)


@pytest.mark.parametrize(
    ("size", "given_unit", "label", "unit", "is_noted"),
    [
        (37_570, None, "mm", "mm", False),
        (37.57, None, "mm", "m", True),
        (37_570, None, "m", "mm", True),
        (120, "mm", "mm", "mm", False),
    ],
)
def test_units_follow_the_size_unless_given(size, given_unit, label, unit, is_noted):
    found, note = infer_length_unit(size, given_unit, label)
    assert (found, note is not None) == (unit, is_noted)


def test_an_opened_trailing_edge_leaves_the_surface_closed_and_the_shape_alone():
    points, triangles = tube(tapered(10, 2, 0.5))
    opened, faces = open_trailing_edges(points, triangles, np.zeros(len(points), dtype=bool))
    assert len(opened) == len(points) + len(STATIONS) - 2
    assert not len(faulty_edges(opened, faces))
    assert np.abs(opened[faces[: len(triangles)]] - points[triangles]).max() < 1e-3


def test_a_mesh_that_lost_the_wing_is_refused():
    wing, body = tapered(34, 6, 0.3) + np.array([12, 0, -3]), body_rings(38, 4)
    whole_m2 = survey(wall_of(wing, body))[0].wetted_area_m2
    check_nothing_is_lost(wall_of(wing, body).areas.sum(), whole_m2)
    with pytest.raises(SolverError, match="a part was lost"):
        check_nothing_is_lost(wall_of(body).areas.sum(), whole_m2)


def test_surfaces_that_cross_are_found_where_they_cross():
    points, triangles = tube(body_rings(4, 2))
    both = np.vstack([points, points + np.array([0.03, 1.7, 0.01])])
    faults = faulty_edges(both, np.vstack([triangles, triangles + len(points)]))
    assert len(faults) > 10
    assert faults[:, :, Y] == pytest.approx(0.85, abs=0.25)
