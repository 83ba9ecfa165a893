import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.interpolate import BSpline, CubicSpline

from agent_mcp.aircraft import geometry
from agent_mcp.aircraft.geometry import splines
from agent_mcp.errors import InputError
from tests.geometry import shapes
from tests.geometry.shapes import (
    NACA_0012_AREA,
    circle_points,
    fuselage,
    guide,
    measured,
    naca_points,
    profile,
    tags,
    vectors,
    wing,
)

NACA = naca_points()
SQUARE = [(0, 0, 1), (0, 1, 1), (0, 1, -1), (0, -1, -1), (0, -1, 1), (0, 0, 1)]


def airfoil_area(content, attributes=""):
    layout = measured(wing(airfoil="p"), profiles=profile("p", content, attributes))
    return layout.main_wing.volume_m3 / 40


def outline_area(content, attributes="", **options):
    layout = measured(fuselage(shape="p", **options), profiles=profile("p", content, attributes))
    assert layout.symmetric
    return layout.fuselages[0].volume_m3 / 10


@pytest.mark.parametrize(
    "content",
    [
        tags(pointList="".join(tags(point=tags(x=x, y=y, z=z)) for x, y, z in NACA)),
        vectors(NACA).replace("</x>", ";</x>").replace(";", " ;\n"),
        vectors(NACA[:, [0, 2]], "xz"),
        vectors(NACA[::-1]),
        vectors(np.repeat(NACA, 2, axis=0)),
        vectors(np.roll(NACA, 41, axis=0)),
        vectors(NACA[1:]),
        vectors(NACA).replace("pointList", "POINTLIST"),
        tags(nacaProfile=tags(naca4DigitCode="0012")),
    ],
    ids=[
        "points",
        "spaced",
        "no y",
        "upper first",
        "repeats",
        "nose first",
        "skewed",
        "case",
        "code",
    ],
)
def test_an_airfoil_is_the_same_however_it_is_written(content):
    assert airfoil_area(content) == approx(NACA_0012_AREA, rel=1e-3)


def test_half_a_symmetric_airfoil_is_completed():
    assert airfoil_area(vectors(NACA[40:]), 'symmetry="x-axis"') == approx(NACA_0012_AREA, rel=1e-3)


@pytest.mark.parametrize("points", [np.delete(NACA, 40, axis=0), NACA * [1, 1, 10]])
def test_a_symmetric_fin_stays_symmetric_without_a_plain_nose_point(points):
    assert measured(shapes.fin(airfoil="p"), profiles=profile("p", vectors(points))).symmetric


def test_points_on_a_blunt_base_are_not_splined():
    closed = np.vstack([[1, 0, 0], naca_points(base=0.01), [1, 0, 0]])
    layout = measured(wing(airfoil="p"), profiles=profile("p", vectors(closed)))
    root = layout.main_wing.sections[0]
    assert root.points[-1] - root.points[0] == approx([0, 0, 0.02])


@pytest.mark.parametrize("base", [0, 0.01])
def test_a_cst_airfoil_has_the_area_of_its_beta_function(base):
    cst = tags(upperN1=0.5, upperN2=1, upperB="0.2;0.2", lowerN1=0.5, lowerN2=1, lowerB="0.1")
    area = airfoil_area(tags(cst2D=cst + tags(trailingEdgeThickness=base)))
    assert area == approx(0.3 * 4 / 15 + base / 2, rel=1e-3)


@pytest.mark.parametrize(
    ("base", "thickness", "words"), [(0.004, 0, "closed"), (0.03, 0.002, "opened")]
)
def test_mixed_trailing_edges_are_made_alike_and_reported(base, thickness, words):
    text = shapes.document(
        wing(airfoil=["p", "naca"]), profiles=profile("p", vectors(naca_points(base)))
    )
    document = shapes.load(text)
    root, tip = (each.points for each in geometry.measure(document).main_wing.sections)
    assert tip[-1, 2] - tip[0, 2] == approx(thickness)
    assert (root[-1, 2] > root[0, 2]) == (words == "opened")
    assert words in document.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tags(pointList=tags(x="1;0;1", z="0;0")), "equally long"),
        (vectors(NACA[:2]), "fewer than three"),
        (vectors(np.vstack([NACA[40:], NACA[40::-1]])), "once around"),
        (vectors(NACA * np.column_stack([np.ones((81, 2)), 0.7 - NACA[:, 0]])), "crosses itself"),
        (tags(pointList=tags(x="0;" * 20_001)), "at most 20,000"),
        (tags(name="empty"), "no shape"),
    ],
    ids=["lengths", "too few", "two lists", "crossing", "too many", "none"],
)
def test_a_faulty_airfoil_is_named(content, message):
    with pytest.raises(InputError, match=rf"\(p\).*{message}"):
        airfoil_area(content)


@pytest.mark.parametrize(
    "points",
    [circle_points(), circle_points(90, -270), circle_points(180, 540), circle_points()[:-1]],
    ids=["from the top", "from the side", "from the bottom", "unclosed"],
)
def test_a_circle_is_the_same_wherever_it_starts_and_does_not_twist_the_loft(points):
    (body,) = measured(
        fuselage(shape=["circle", "p"]), profiles=profile("p", vectors(points))
    ).fuselages
    assert body.volume_m3 == approx(10 * np.pi, rel=1e-3)


@pytest.mark.parametrize(
    ("attributes", "symmetry"), [('symmetry="x-z-plane"', None), ("", "x-z-plane")]
)
def test_half_a_fuselage_profile_is_completed(attributes, symmetry):
    half = vectors(circle_points(0, 180))
    assert outline_area(half, attributes, symmetry=symmetry) == approx(np.pi, rel=1e-3)


def test_a_section_scaled_by_minus_one_does_not_twist_the_loft():
    sections = [("circle", {}), ("circle", {"scale": (1, -1, 1), "at": (10, 0, 0)})]
    (body,) = measured(shapes.component("fuselage", "body", sections)).fuselages
    assert body.volume_m3 == approx(10 * np.pi, rel=1e-3)


def test_a_loft_from_a_rectangle_to_a_diamond_is_symmetric_and_keeps_every_corner():
    box = tags(rectangle=tags(heightToWidthRatio=0.5))
    diamond = tags(
        superEllipse=tags(mUpper=1, nUpper=1, mLower=1, nLower=1, lowerHeightFraction=0.5)
    )
    profiles = profile("a", tags(standardProfile=box)) + profile("b", tags(standardProfile=diamond))
    layout = measured(fuselage(shape=["a", "b"]), profiles=profiles)
    assert layout.symmetric
    assert np.abs(layout.parts[0].skin.ring_areas[:, 0]) == approx([0.5, 0.5])


def test_kinks_are_corners():
    assert outline_area(vectors(SQUARE, extra=tags(kinkIndices="2;3;4;5"))) == approx(4)


@settings(max_examples=20)
@given(m=st.floats(1, 8), n=st.floats(1, 8), waist=st.floats(0.2, 0.8))
def test_a_superellipse_has_the_area_of_its_gamma_functions(m, n, waist):
    ellipse = tags(mUpper=m, nUpper=n, mLower=2, nLower=2, lowerHeightFraction=waist)
    upper = math.gamma(1 + 1 / m) * math.gamma(1 + 1 / n) / math.gamma(1 + 1 / m + 1 / n)
    area = outline_area(tags(standardProfile=tags(superEllipse=ellipse)))
    assert area == approx((1 - waist) * upper + waist * np.pi / 4, rel=2e-3)


@pytest.mark.parametrize("radius", [0, 0.1, 0.5])
def test_a_rectangle_loses_its_corners_to_the_radius(radius):
    rectangle = tags(rectangle=tags(heightToWidthRatio=1.5, cornerRadius=radius))
    area = outline_area(tags(standardProfile=rectangle))
    assert area == approx(1.5 - (4 - np.pi) * radius**2, rel=1e-3)


def test_a_guide_curve_bends_a_leading_edge_by_its_share_of_the_chord():
    bow = profile("bow", vectors([(-0.25, 0.5, 0)], ("rX", "rY", "rZ")))
    flat = profile("flat", vectors([(0, 0.5, 0)], ("rX", "rY", "rZ")))
    guides = guide("a", "flat", -1, -1) + guide("b", "bow", 0, 0) + guide("c", "flat", 1, 1)
    found = measured(wing(guides=[guides]), profiles=bow + flat).main_wing
    assert (found.bounds[0][0], found.bounds[1][0]) == approx((-0.5, 2), abs=1e-3)
    # A parabola adds two thirds of its height to the mean chord.
    assert found.volume_m3 == approx(10 * NACA_0012_AREA * 2 * (2 + 0.5 * 2 / 3), rel=0.01)


def test_guide_curves_that_continue_one_another_round_a_fuselage():
    flat = profile("flat", vectors(np.empty((0, 3)), ("rX", "rY", "rZ")))
    places = np.arange(8) / 8
    first = "".join(guide(f"a{place}", "flat", place, place) for place in places)
    second = "".join(guide(f"b{place}", "flat", f"a{place}", place) for place in places)
    spindle = fuselage(stations=((0, 0.5), (5, 1), (10, 0.5)), guides=[first, second])
    layout = measured(spindle, profiles=flat)
    assert layout.symmetric
    # The radius is the parabola 1 - s²/2; cones would give 18.3.
    assert layout.fuselages[0].volume_m3 == approx(10 * np.pi * (1 - 1 / 3 + 1 / 20), rel=5e-3)


@given(st.lists(st.tuples(st.floats(0.1, 3), st.floats(-5, 5)), min_size=3, max_size=12))
def test_the_splines_agree_with_scipys(steps):
    knots = np.cumsum([0, *(width for width, _ in steps)])
    values = np.array([value for _, value in (*steps, steps[0])])
    at = np.linspace(0, knots[-1], 50)
    periodic = CubicSpline(knots, values, bc_type="periodic")
    assert splines.around(knots, values)(at) == approx(periodic(at), abs=1e-4)
    curve = splines.through(knots, values)
    reference = BSpline(np.pad(knots, 3, mode="edge"), curve.control_points(), 3)(at)
    assert curve(at) == approx(reference, abs=1e-9)
    assert splines.cubic_basis(knots, at) @ curve.control_points() == approx(reference, abs=1e-9)
