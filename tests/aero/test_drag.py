import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.aircraft.aero import correlations
from agent_mcp.aircraft.aero.buildup import BuildUp, Nacelles
from agent_mcp.aircraft.aero.extrapolation import extrapolate
from agent_mcp.aircraft.aero.flow.loading import measure_loading
from agent_mcp.aircraft.aero.meshing.surface import Surface
from agent_mcp.aircraft.aero.meshing.survey import survey
from agent_mcp.aircraft.aero.planform import main_planform
from agent_mcp.aircraft.aero.polar import drag_polar, parabola_near
from tests.aero.walls import wall_of, wing_rings

SPAN, CHORD = 32, 4
AREA = SPAN * CHORD
WALL = wall_of(
    wing_rings(-SPAN / 2 * np.cos(np.linspace(0, math.pi, 81)), [CHORD] * 81, sweep_deg=25)
)
SHAPE = survey(WALL)[0]


def loaded(section_lift):
    """Suction on the upper side alone, given as a function of y over the semispan."""
    is_upper = WALL.area_vectors[:, [2]] > 0
    pressure = -section_lift(WALL.corners[:, :, 1] / (SPAN / 2)) * is_upper
    loading = measure_loading(Surface(np.dstack([WALL.corners, pressure])), SHAPE, 0, AREA)
    return BuildUp(SHAPE, loading, AREA, korn_factor=0.95)


ELLIPTIC = loaded(lambda eta: 2 / math.pi * np.sqrt(1 - eta**2))


@pytest.mark.parametrize(
    ("section_lift", "cl", "span_efficiency"),
    [
        (lambda eta: np.sqrt(1 - eta**2), math.pi / 4, 1),
        # Prandtl's bell.
        (lambda eta: (1 - eta**2) ** 1.5, 3 * math.pi / 16, 0.75),
        (lambda eta: 1 - eta**2, 2 / 3, 8 / 9),
    ],
)
def test_induced_drag_is_that_of_lifting_line_theory(section_lift, cl, span_efficiency):
    build_up = loaded(section_lift)
    assert build_up.loading.cl == pytest.approx(cl, rel=0.002)
    exact = cl**2 / (math.pi * SPAN**2 / AREA * span_efficiency)
    assert build_up.induced(np.array(cl)) == pytest.approx(exact, rel=0.005)


def test_section_lifts_are_read_from_the_wall():
    eta = SHAPE.panels[0].stations / (SPAN / 2)
    lifts = loaded(lambda eta: 0.5 + 0.2 * eta).loading.section_lifts[0]
    assert lifts == pytest.approx(0.5 + 0.2 * eta, rel=1e-3)


@pytest.mark.parametrize(("reynolds", "friction"), [(1e6, 0.00441), (1e7, 0.00293), (1e8, 0.00207)])
def test_friction_is_near_the_karman_schoenherr_line(reynolds, friction):
    assert correlations.skin_friction(reynolds, 0) == pytest.approx(friction, rel=0.03)


def test_wave_drag_rises_by_a_tenth_per_mach_at_korns_divergence():
    def drag(mach):
        return correlations.section_wave_drag(mach, 0.7, 0.1, 0.0, 0.95)

    divergence = 0.95 - 0.1 - 0.07
    assert (drag(divergence + 1e-4) - drag(divergence - 1e-4)) / 2e-4 == pytest.approx(
        0.1, rel=1e-3
    )
    assert drag(0.6) == 0


@given(mach=st.floats(0.1, 0.93), altitude_m=st.floats(0, 18_000), cl=st.floats(0.3, 1.1))
def test_drag_rises_with_lift_and_with_thinner_air(mach, altitude_m, cl):
    cd = ELLIPTIC.total_at(cl, mach, altitude_m)
    assert 0 < cd < ELLIPTIC.total_at(cl + 0.1, mach, altitude_m)
    assert cd < ELLIPTIC.total_at(cl, mach, altitude_m + 1000)
    cd0, k = parabola_near(ELLIPTIC, cl, mach, altitude_m)
    assert cd0 + k * cl**2 == pytest.approx(cd)
    assert k > AREA / (math.pi * SPAN**2)


def test_four_nacelles_have_twice_the_drag_of_two():
    two, four = (
        replace(ELLIPTIC, nacelles=Nacelles(count, 4, 2)).parasite(0.78, 10_000)["nacelles"]
        for count in (2, 4)
    )
    assert four == pytest.approx(2 * two)


@pytest.mark.parametrize("mach", [0.1, 0.45, 0.61, 0.785, 0.95])
def test_the_polar_passes_through_the_solved_point(mach):
    polar = drag_polar(ELLIPTIC, main_planform(SHAPE), mach, 9000, 0.53, 2.5)
    solved = ELLIPTIC.total_at(0.53, mach, 9000)
    assert polar.drag_coefficient(0.53, mach, 9000) == pytest.approx(solved, rel=0.001)
    curve = next(each for each in polar.curves if each.mach == mach)
    assert np.interp(0.53, curve.cl, curve.aoa_deg) == pytest.approx(2.5, abs=0.001)


@given(limit=st.floats(-1, 1), slope=st.floats(-5, 5), coarse=st.floats(10, 200))
def test_a_second_order_error_is_removed(limit, slope, coarse):
    densities = [coarse, 2 * coarse]
    values = [limit + slope / each**2 for each in densities]
    value, uncertainty = extrapolate(densities, values, scatter=0.01)
    assert value == pytest.approx(limit, abs=1e-9)
    assert uncertainty >= max(0.01, abs(values[1] - value))
