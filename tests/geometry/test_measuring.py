import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from pytest import approx

from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.errors import InputError
from tests.geometry import shapes
from tests.geometry.shapes import NACA_0012_AREA, fin, fuselage, measured, tags, wing

AT_ORIGIN = ((0, 0, 0, 1), (0, 0, 0, 1))


def positionings(*links):
    listed = (
        tags(
            length=length,
            sweepAngle=sweep,
            dihedralAngle=dihedral,
            fromSectionUID=a,
            toSectionUID=b,
        )
        for a, b, length, sweep, dihedral in links
    )
    return tags(positionings="".join(tags(positioning=each) for each in listed))


@settings(max_examples=30)
@given(
    root=st.floats(0.1, 10),
    taper=st.floats(0, 1),
    slenderness=st.floats(1, 12),
    sweep=st.floats(-40, 60),
    dihedral=st.floats(-10, 40),
)
def test_a_trapezoidal_wing_has_its_textbook_figures(root, taper, slenderness, sweep, dihedral):
    half = root * slenderness
    x, z = (half * math.tan(math.radians(angle)) for angle in (sweep, dihedral))
    found = measured(wing(stations=((0, 0, 0, root), (x, half, z, root * taper)))).main_wing
    squares = 1 + taper + taper**2
    assert found.span_m == approx(2 * half)
    assert found.planform_area_m2 == approx(half * root * (1 + taper))
    assert found.aspect_ratio == approx(4 * slenderness / (1 + taper))
    assert found.mac_m == approx(2 / 3 * root * squares / (1 + taper))
    assert found.mac_leading_edge[1] == approx(half * (1 + 2 * taper) / (3 + 3 * taper))
    assert found.leading_edge_sweep_deg == approx(sweep, abs=1e-6)
    assert found.dihedral_deg == approx(dihedral, abs=1e-6)
    assert found.taper_ratio == approx(taper, abs=1e-9)
    assert found.thickness_ratio == approx(0.12, rel=2e-3)
    assert found.volume_m3 == approx(2 * half * NACA_0012_AREA * root**2 * squares / 3, rel=2e-3)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.floats(0.05, 5), st.floats(0.1, 2)), min_size=1, max_size=8),
    st.tuples(*[st.floats(-180, 180)] * 3),
)
def test_a_body_of_cones_has_their_volume_however_it_is_turned(steps, turn):
    x = np.r_[0, np.cumsum([length for length, _ in steps])]
    radii = np.r_[0, [radius for _, radius in steps]]
    a, b = radii[:-1], radii[1:]
    (body,) = measured(fuselage(stations=np.column_stack([x, radii]), turn=turn)).fuselages
    assert body.volume_m3 == approx(np.pi / 3 * np.diff(x) @ (a * a + a * b + b * b), rel=1e-3)
    assert body.surface_area_m2 == approx(np.pi * (a + b) @ np.hypot(np.diff(x), b - a), rel=1e-3)


def test_scaling_comes_first_and_then_rotation_about_x_y_and_z_in_turn():
    placed = wing(symmetry=None, scale=(2, 1, 1), turn=(90, 10, 0), at=(1, 2, 3))
    tip = measured(placed).wings[0].sections[1]
    assert tip.leading_edge == approx((1, 2, 8))
    angle = math.radians(10)
    assert tip.trailing_edge == approx((1 + 4 * math.cos(angle), 2 + 4 * math.sin(angle), 8))


def test_positionings_add_up_in_any_order_and_turn_nothing():
    links = positionings(("wing0", "wing1", 4, 30, 0), ("", "wing0", 2, 0, 90))
    root, tip = measured(wing(stations=AT_ORIGIN, extra=links)).main_wing.sections
    assert root.leading_edge == approx((0, 0, 2))
    assert tip.trailing_edge == approx((3, 4 * math.cos(math.radians(30)), 2))


def test_a_positioning_left_from_a_deleted_section_is_passed_over():
    links = positionings(("wing0", "wing1", 4, 0, 0), ("wing1", "gone", 9, 0, 0))
    assert measured(wing(stations=AT_ORIGIN, extra=links)).main_wing.span_m == approx(8)


@pytest.mark.parametrize(("ref", "x"), [(None, 111), ("absLocal", 111), ("absGlobal", 1)])
def test_a_child_takes_its_parents_translation_but_not_their_rotation(ref, x):
    layout = measured(
        fuselage(at=(100, 0, 0), turn=(0, 20, 0), scale=(2, 2, 2)),
        fin(parent="body", at=(10, 0, 0)),
        wing(parent="fin", at=(1, 0, 0), ref=ref),
    )
    assert layout.main_wing.sections[1].leading_edge == approx((x, 5, 0))


@pytest.mark.parametrize(("symmetry", "count"), [(None, 2), ("inherit", 2), ("none", 1)])
def test_symmetry_is_inherited_unless_refused(symmetry, count):
    layout = measured(wing(), fuselage(parent="wing", at=(0, 3, 0), symmetry=symmetry))
    assert layout.fuselages[0].volume_m3 == approx(count * 10 * np.pi, rel=1e-3)
    assert layout.symmetric is (count == 2)


@pytest.mark.parametrize("offset", [0, 0.01])
def test_a_fin_on_the_mirror_plane_is_counted_once(offset):
    layout = measured(wing(), fin(parent="wing", at=(5, offset, 0)))
    assert (layout.wings[1].mirrored, layout.symmetric) == (False, True)
    assert layout.wings[1].planform_area_m2 == approx(3)


def test_a_pair_of_fins_has_the_height_and_aspect_ratio_of_one():
    pair = measured(wing(), fin(symmetry="x-z-plane", at=(6, 2, 0))).wings[1]
    assert pair.role == "fin"
    assert (pair.span_m, pair.planform_area_m2, pair.aspect_ratio) == approx((2, 6, 4 / 3))


def test_halves_written_apart_are_one_wing_and_are_still_listed():
    left = wing("left", ((0, 0, 0, 2), (0, -5, 0, 2)), symmetry=None)
    layout = measured(left, wing("right", symmetry=None))
    assert (layout.symmetric, layout.reference_area_m2) == (True, approx(20))
    assert [(each.uid, each.span_m) for each in layout.as_listed.wings] == [
        ("left", approx(5)),
        ("right", approx(5)),
    ]


def test_a_wing_written_from_tip_to_tip_is_swept_from_its_middle():
    layout = measured(wing(stations=((5, -5, 0, 1), (0, 0, 0, 2), (5, 5, 0, 1)), symmetry=None))
    found = layout.main_wing
    assert layout.symmetric
    assert (found.span_m, found.leading_edge_sweep_deg, found.taper_ratio) == approx((10, 45, 0.5))


def test_the_sweep_for_drag_leaves_out_the_centre_section():
    found = measured(wing(stations=((0, 0, 0, 2), (0, 1, 0, 2), (9, 10, 0, 2)))).main_wing
    assert found.sweep_deg == approx(45)
    assert found.leading_edge_sweep_deg == approx(math.degrees(math.atan(0.9)))


def test_roles_follow_from_size_and_place_and_not_from_names():
    small = ((0, 0, 0, 1), (0, 2, 0, 1))
    layout = measured(
        wing("wing", small, at=(-5, 0, 0)),
        wing("a"),
        wing("b", small, at=(7, 0, 0)),
        wing("c", small, at=(0, 0, 2)),
        fin("d", at=(7, 0, 0)),
    )
    assert [each.role for each in layout.wings] == [
        "canard",
        "main",
        "horizontal tail",
        "other",
        "fin",
    ]


def test_segments_are_followed_in_any_order():
    root = etree.fromstring(shapes.document(fuselage(stations=((0, 0), (1, 1), (5, 1), (8, 0)))))
    segments = root.find(".//segments")
    segments[:] = [segments[2], segments[0], segments[1]]
    (body,) = geometry.measure(shapes.load(etree.tostring(root, encoding="unicode"))).fuselages
    assert body.volume_m3 == approx(np.pi * (4 + 4 / 3), rel=1e-3)


def test_an_intake_may_double_back_inside_its_lip():
    (body,) = measured(fuselage(stations=((1, 0.5), (0, 0.9), (3, 0.9)))).fuselages
    assert body.volume_m3 == approx(np.pi * (3 * 0.81 - (0.25 + 0.45 + 0.81) / 3), rel=1e-3)


def test_the_wetted_area_leaves_out_what_the_fuselage_covers():
    found = measured(fuselage(), wing(at=(4, 0, 0))).main_wing
    assert found.wetted_area_m2 == approx(0.8 * measured(wing()).main_wing.wetted_area_m2, rel=0.01)


@pytest.mark.parametrize("given", ["", tags(area=1, length=1, point=tags(x=0)), tags(area=0)])
def test_missing_and_placeholder_references_come_from_the_wing_and_are_listed(given):
    document = shapes.load(shapes.document(wing(at=(3, 0, 0)), model=tags(reference=given)))
    layout = geometry.measure(document)
    assert (layout.reference_area_m2, layout.reference_length_m) == approx((20, 2))
    assert layout.reference_point == approx((3.5, 0, 0))
    assert len(document.assumptions) == 3


def test_the_files_own_reference_is_kept_and_questioned_if_odd():
    given = tags(reference=tags(area=10, length=2.1, point=tags(x=0)))
    document = shapes.load(shapes.document(wing(), model=given))
    layout = geometry.measure(document)
    assert (layout.reference_area_m2, layout.reference_point) == (10, (0, 0, 0))
    assert not document.assumptions
    assert ["reference area, 10, is far from" in each for each in document.warnings] == [True]


def test_a_body_alone_refers_to_its_cross_section():
    layout = measured(fuselage())
    assert layout.reference_area_m2 == approx(np.pi, rel=1e-3)
    with pytest.raises(InputError, match="no horizontal wing"):
        _ = layout.main_wing


def test_a_nacelle_follows_its_wing_and_has_pappus_volume():
    layout = measured(wing(), shapes.engine(at=(-1, 2, -1)), engines=shapes.nacelle(radius=0.5))
    (found,) = layout.nacelles
    assert found.mirrored
    assert (found.length_m, found.width_m) == approx((1, 1.12), rel=1e-3)
    assert found.volume_m3 == approx(2 * np.pi * NACA_0012_AREA, rel=5e-3)


def test_a_rotation_curve_sets_the_bore_of_a_nacelle():
    zetas = tags(startZetaBlending=-0.8, startZeta=-0.6, endZeta=-0.4, endZetaBlending=-0.2)
    duct = tags(rotationCurve=tags(referenceSectionUID="top", curveProfileUID="bore") + zetas)
    bore = shapes.profile("bore", shapes.vectors([(0, -0.1), (1, -0.1)], "xy"))
    layout = measured(wing(), shapes.engine(), engines=shapes.nacelle(duct=duct), profiles=bore)
    points = layout.parts[1].skin.points
    assert np.hypot(points[..., 1], points[..., 2]).min() == approx(0.4)
    assert not layout.not_lofted


def test_an_element_that_no_segment_reaches_is_named():
    spare = wing().replace("</elements>", '<element uID="spare"/></elements>', 1)
    assert measured(spare).not_lofted == ("wing: no segment reaches spare",)


def test_whatever_is_left_out_is_named():
    others = tags(genericGeometryComponents='<genericGeometryComponent uID="radome"/>')
    text = shapes.document(
        wing(),
        wing("copy"),
        wing("empty", ()),
        fuselage("line", ((0, 0), (1, 0))),
        shapes.engine(),
        model=others + tags(ducts='<ductAssembly uID="intake"/>'),
    )
    document = shapes.load(text)
    left_out = geometry.measure(document).not_lofted
    names = {each.partition(":")[0] for each in left_out}
    assert names == {"copy", "empty", "line", "motor", "radome", "intake"}
    assert {each.split(": ")[1] for each in document.warnings} == {"copy", "empty", "line"}


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ([], "has no shape"),
        ([wing(airfoil="missing")], r"line \d+ \(wing0e\) has <airfoilUID> 'missing'"),
        ([wing(at=("1,5", 0, 0))], r"'1,5', which is not a usable number"),
        ([wing(at=("NaN", 0, 0))], "not a usable number"),
        ([wing(symmetry="yes")], "symmetry 'yes'"),
        ([wing(parent="body", ref="relative"), fuselage()], "refType 'relative'"),
        ([wing(parent="fin"), fin(parent="wing")], "its own ancestor"),
        ([wing(scale=(1000, 1000, 1000))], "in metres"),
        ([wing(scale=(1, 1, 0)), fin()], "largest wing, wing, is degenerate"),
        ([wing(extra=positionings(("", "wnig1", 1, 0, 0)))], "'wnig1', which is not defined"),
        ([wing(extra=positionings(("wing1", "wing1", 1, 0, 0)))], "run in a circle"),
        ([wing(stations=((0, 0, 0, 1), (0, 5, 0, 1), (0, 3, 0, 1)))], "folds back"),
        ([fuselage(stations=((0, 1), (6, 1), (4, 1), (9, 1)))], "folds back"),
        ([wing(f"w{index}_") for index in range(201)], "at most 200"),
    ],
)
def test_a_faulty_file_gets_one_message_that_names_the_cause(components, message):
    with pytest.raises(InputError, match=message):
        measured(*components)


def test_the_example_has_the_published_dimensions_and_nothing_to_assume():
    document = cpacs.load(None)
    layout = geometry.measure(document)
    assert layout.main_wing.planform_area_m2 == approx(122.4, rel=1e-4)
    assert layout.main_wing.span_m == approx(34.1)
    assert layout.main_fuselage.length_m == approx(37.57)
    assert [each.role for each in layout.wings] == ["main", "horizontal tail", "fin"]
    assert layout.symmetric
    assert [each.name for each in document.assumptions] == ["aircraft"]
    assert not document.warnings
