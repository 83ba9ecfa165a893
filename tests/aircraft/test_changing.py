import random
from dataclasses import asdict, replace

import numpy as np
import pytest
from lxml import etree

from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.aero.server import su2_run_aero
from agent_mcp.aircraft.changing.tool import change_aircraft
from agent_mcp.aircraft.cpacs.document import EXAMPLE
from agent_mcp.aircraft.design import design_of, reshaped
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.geometry.server import tigl_export_geometry
from agent_mcp.aircraft.mission.server import nseg_fly_variants, nseg_run_mission, payload_range
from agent_mcp.aircraft.resolving import Choices, aircraft_of
from agent_mcp.aircraft.resolving.variants import variant_of
from agent_mcp.aircraft.tables import DragPolar
from agent_mcp.aircraft.weights.design_tools import size_aircraft
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.aircraft.writing import write_aircraft
from agent_mcp.errors import InputError, MissingInputError
from tests.aircraft.airliners import NARROWBODY, TURBOPROP, WIDEBODY, airliner_file
from tests.cpacs import samples
from tests.cpacs.test_results import schema, schema_errors
from tests.geometry import shapes

SHARES = {
    "span_m": (0.88, 1.25),
    "wing_area_m2": (0.85, 1.2),
    "taper_ratio": (0.7, 1.3),
    "thickness_ratio": (0.8, 1.15),
    "fuselage_length_m": (0.85, 1.2),
    "fuselage_width_m": (0.9, 1.1),
}
PLACING = ("transformation", "length", "sweepAngle", "dihedralAngle", "reference", "analyses")
PUBLIC = [
    *("D150_v30", "D150WithGuides", "D150_simple", "D150_AGILE_Hangar_v3", "simpleAircraft"),
    *("simpletest.cpacs", "simpletest_standard_profile_superellipse_guides.cpacs"),
]


def aircraft_in(path):
    return aircraft_of(cpacs.load(path))


def random_change(seed, path):
    chance, now = random.Random(seed), aircraft_in(path).dimensions
    values = {name: getattr(now, name) * chance.uniform(*each) for name, each in SHARES.items()}
    values["sweep_deg"] = now.sweep_deg + chance.uniform(0, 9)
    values["taper_ratio"] = min(values["taper_ratio"], 1)
    return dict(chance.sample(sorted(values.items()), chance.randint(1, len(values))))


def all_but_placing(path):
    root = etree.parse(path).getroot()
    for element in [*root.iter(*PLACING), *root.xpath("//engine[@uID='agent_mcp_engine']")]:
        element.getparent().remove(element)
    kept = (each for each in root.iter() if each.tag != "engines")
    return [(each.tag, dict(each.attrib), (each.text or "").strip()) for each in kept]


async def check_change(path, given):
    """It measures as asked, nothing else has moved, and the file agrees with the fast model."""
    before = aircraft_in(path)
    result = await change_aircraft(path, **given)
    after, fast = aircraft_in(result.cpacs_path), variant_of(cpacs.load(path), given)
    wanted = asdict(before.dimensions) | given
    if "wing_area_m2" in given and "span_m" not in given:
        wanted["span_m"] = (before.dimensions.aspect_ratio * given["wing_area_m2"]) ** 0.5
    if given.keys() & {"fuselage_length_m", "fuselage_width_m"}:
        wanted["wing_x_m"] = fast.dimensions.wing_x_m
    assert asdict(after.dimensions) == pytest.approx(wanted, rel=3e-4, abs=0.01), given
    assert after.shape.wetted_area_m2 == pytest.approx(fast.shape.wetted_area_m2, rel=0.02)
    assert after.shape.reference_area_m2 == pytest.approx(fast.shape.reference_area_m2, rel=3e-4)
    required = {name: v for name, v in vars(before.requirements).items() if if_known(v)}
    assert {name: vars(after.requirements)[name] for name in required} == pytest.approx(required)
    assert after.technology.year == before.technology.year
    assert all_but_placing(result.cpacs_path) == all_but_placing(path)
    if result.oew_kg:
        masses = design_of(after).masses
        assert masses.oew_kg == pytest.approx(result.oew_kg, rel=2e-4)
        assert masses.mtow_kg == pytest.approx(design_of(before).masses.mtow_kg)
        drags = [design_of(each).polar.drag_coefficient(0.5, 0.78, 11e3) for each in (after, fast)]
        assert drags[0] == pytest.approx(drags[1], rel=0.006)
    return result.cpacs_path


@pytest.mark.parametrize("seed", range(12))
async def test_any_change_measures_as_asked(seed, tmp_path):
    row, is_split = [(None, False), (NARROWBODY, True), (WIDEBODY, False), (TURBOPROP, False)][
        seed % 4
    ]
    path = airliner_file(tmp_path, row, is_wing_split=is_split) if row else EXAMPLE
    await check_change(path, random_change(seed, path))


@pytest.mark.parametrize("name", PUBLIC)
async def test_a_public_file_changes_and_gains_no_schema_error(name, public_data):
    path = public_data / "cpacs" / f"{name}.xml"
    version = {(3, 0): "3.0", (3, 5): "3.5"}.get(cpacs.load(path).version, "3.2")
    xsd = schema(public_data / "schema" / f"cpacs_{version}.xsd")
    for seed in range(2):
        changed = await check_change(path, random_change(f"{name}{seed}", path))
        assert not schema_errors(xsd, changed) - schema_errors(xsd, path)


async def test_a_change_and_its_reverse_give_the_first_shape():
    there = await change_aircraft(span_m=38, sweep_deg=30, fuselage_length_m=44, taper_ratio=0.2)
    undone = {each.parameter: each.before for each in there.changes if each.parameter != "oew_kg"}
    back = await change_aircraft(there.cpacs_path, **undone)
    first, last = (geometry.measure(cpacs.load(path)) for path in (None, back.cpacs_path))
    for one, other in zip(first.parts, last.parts, strict=True):
        assert np.abs(one.skin.points - other.skin.points).max() < 0.005
    assert back.oew_kg == pytest.approx(design_of(aircraft_in(None)).masses.oew_kg, abs=1)


async def test_engines_winglets_and_a_t_tail_stay_on_their_hosts(tmp_path):
    path = tmp_path / "t-tail.xml"
    wing = ((0, 0, 0, 5), (0, 2, 0, 5), (7, 16, 1, 1.5))
    path.write_text(
        shapes.document(
            shapes.fuselage(stations=((0, 0.2), (5, 2), (24, 2), (36, 0.8))),
            shapes.wing(stations=wing, parent="body", at=(14, 0, -1)),
            shapes.fin("winglet", symmetry="x-z-plane", at=(21, 16, 0), scale=(0.75, 1, 0.75)),
            shapes.fin(parent="body", at=(30, 0, 0.8), scale=(2.5, 3, 2.5)),
            shapes.wing("tail", ((0, 0, 0, 2.4), (2, 5, 0, 1)), parent="fin", at=(2.5, 0, 5.9)),
            shapes.engine(at=(-1, 5.5, -1.2)),
            engines=shapes.nacelle(),
        )
    )
    result = await change_aircraft(
        path, span_m="+20%", sweep_deg=33, fuselage_length_m="+6 m", fuselage_width_m="+10%"
    )

    def offsets(file):
        layout = geometry.measure(cpacs.load(file))
        edges = {w.uid: np.array([s.leading_edge for s in w.sections]) for w in layout.wings}
        (cowl,) = (np.mean(each.bounds, axis=0) for each in layout.nacelles)
        above = [np.interp(cowl[1], edges["wing"][:, 1], edges["wing"][:, n]) for n in range(3)]
        hosted = edges["winglet"][0] - edges["wing"][-1], edges["tail"][0] - edges["fin"][-1]
        return np.concatenate([*hosted, cowl - above]), cowl[1]

    (before, engine_y_m), (after, moved_y_m) = offsets(path), offsets(result.cpacs_path)
    assert after == pytest.approx(before, abs=1e-3)
    assert moved_y_m == pytest.approx(2.2 + (engine_y_m - 2) * 17 / 14)


async def test_mass_tanks_and_drag_follow_the_wing():
    def figures(path):
        design = design_of(aircraft_in(path))
        drag = design.polar.drag_coefficient(0.55, 0.78, 11_000)
        return np.array([design.masses.oew_kg, design.aircraft.airframe.fuel_capacity_kg, drag])

    for given, signs in [
        ({"span_m": "+10%"}, [1, -1, -1]),
        ({"thickness_ratio": "+10%"}, [-1, 1, 1]),
        ({"sweep_deg": 30}, [1, 0, -1]),
    ]:
        changed = await change_aircraft(**given)
        gains = (figures(changed.cpacs_path) / figures(None) - 1).round(3)
        assert list(np.sign(gains)) == signs, given


async def test_seats_stretch_the_fuselage_and_hold_for_later_tools():
    result = await change_aircraft(num_passengers="+30")
    after = {change.parameter: change.after for change in result.changes}
    assert after == pytest.approx(
        {"num_passengers": 180, "fuselage_length_m": 43.07, "oew_kg": result.oew_kg}
    )
    weighed = await weights_estimate(result.cpacs_path)
    assert (weighed.num_passengers, weighed.payload_kg) == (180, 17_100)
    assert (weighed.oew_kg, weighed.mtow_kg) == pytest.approx((result.oew_kg, result.mtow_kg), 1e-4)


async def test_an_empty_mass_that_was_given_follows_a_later_change():
    heavier = await change_aircraft(oew_kg="+500 kg")
    both = await change_aircraft(heavier.cpacs_path, span_m="+10%")
    longer = await change_aircraft(span_m="+10%")
    assert both.oew_kg == pytest.approx(longer.oew_kg + 500)
    assert design_of(aircraft_in(both.cpacs_path)).masses.oew_kg == pytest.approx(both.oew_kg)


async def test_masses_that_no_equation_holds_for_change_only_as_asked(tmp_path):
    masses = samples.analyses(samples.mass_breakdown(23_000, 13_500, 6000))
    path = airliner_file(tmp_path, TURBOPROP, model=masses)
    heavier = await change_aircraft(path, oew_kg="+500 kg")
    assert design_of(aircraft_in(heavier.cpacs_path)).masses.oew_kg == heavier.oew_kg == 14_000
    longer = await change_aircraft(path, span_m="+10%")
    assert longer.oew_kg == 13_500
    assert any("masses do not follow" in warning for warning in longer.warnings)


async def test_four_engines_share_the_thrust_of_two():
    result = await change_aircraft(engine_count=4)
    (thrust,) = (each for each in result.changes if each.parameter == "static_thrust_n")
    assert thrust.after == pytest.approx(thrust.before / 2)
    assert result.three_view_path is None


async def test_a_files_own_data_are_moved_and_not_replaced(tmp_path):
    path = samples.complete_file(tmp_path)
    untouched, before = path.read_bytes(), await nseg_run_mission(1500, path)
    slight = await change_aircraft(path, span_m="+0.01%")
    after = await nseg_run_mission(1500, slight.cpacs_path)
    assert (after.polar_source, after.masses_source) == (before.polar_source, before.masses_source)
    assert after.block_fuel_kg == pytest.approx(before.block_fuel_kg, rel=2e-4)
    assert path.read_bytes() == untouched

    given = {"span_m": "+10%", "bpr": 12}
    at_once = await change_aircraft(path, **given)
    stated = etree.parse(at_once.cpacs_path).findtext(".//mOEM/massDescription/mass")
    assert float(stated) == pytest.approx(at_once.oew_kg)
    assert at_once.oew_kg > 42_100 + 500
    fuels_kg = [(await nseg_run_mission(1500, at_once.cpacs_path)).block_fuel_kg]
    for order in given, reversed(given):
        step = path
        for name in order:
            step = (await change_aircraft(step, **{name: given[name]})).cpacs_path
        fuels_kg.append((await nseg_run_mission(1500, step)).block_fuel_kg)
    assert fuels_kg == pytest.approx([fuels_kg[0]] * 3, rel=5e-4)
    assert fuels_kg[0] < 0.97 * before.block_fuel_kg


async def test_a_slender_wing_does_not_date_the_engine(tmp_path):
    path = samples.complete_file(tmp_path)
    slender = await change_aircraft(path, aspect_ratio=14)
    before, after = (design_of(aircraft_in(each)) for each in (path, slender.cpacs_path))
    assert (after.turbofan, after.deck) == (before.turbofan, before.deck)
    assert after.aircraft.origins["technology year"].kind == "default"


async def test_a_solved_polar_outlives_a_new_engine_but_not_a_new_wing():
    solved = samples.with_model_polar(None)
    engined = await change_aircraft(solved, bpr=11)
    assert cpacs.load(engined.cpacs_path).has_stored(DragPolar)
    winged = await change_aircraft(solved, span_m=36)
    assert not cpacs.load(winged.cpacs_path).has_stored(DragPolar)
    assert any("drag polar is left out" in warning for warning in winged.warnings)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({}, MissingInputError, "What should change"),
        ({"span_m": 5, "wing_area_m2": 20}, InputError, "hardly any wing"),
        ({"span_m": 100}, InputError, "aspect ratio would be 81.7"),
        ({"span_m": 36, "wing_area_m2": 120, "aspect_ratio": 9}, InputError, "only two"),
        ({"num_passengers": 330}, InputError, "leave no fuel.*size_aircraft"),
        ({"oew_kg": 500}, InputError, "give its sign"),
        ({"fuselage_length_m": 8}, InputError, "wing would not fit"),
        ({"wing_area_m2": 900, "span_m": 34}, InputError, "wing would not fit"),
    ],
)
async def test_a_change_that_makes_no_aircraft_is_refused(given, error, message):
    with pytest.raises(error, match=message):
        await change_aircraft(**given)


async def test_the_three_view_draws_both_aircraft_to_one_scale():
    result = await change_aircraft(span_m="+20%")
    svg = etree.parse(result.three_view_path).getroot()
    changed, baseline = (
        np.ptp(
            [
                [float(number) for number in point.split(",")]
                for polygon in group
                for point in polygon.get("points").split()
            ],
            axis=0,
        )
        for group in svg.findall("{*}g")[:2]
    )
    assert changed / baseline == pytest.approx([1, 1.2], rel=2e-3)
    assert baseline[1] / baseline[0] == pytest.approx(34.1 / 37.57, rel=2e-3)
    assert {"40.92 m", "34.10 m"} <= set(svg.itertext())


@pytest.mark.parametrize("count", [2, 3, 4])
async def test_the_three_view_sketches_each_engine(count):
    result = await change_aircraft(span_m="+1%", engine_count=count)
    changed, baseline = etree.parse(result.three_view_path).findall("{*}g")[:2]
    assert len(changed) - len(baseline) == count - 2
    assert "engines are to scale" in result.three_view_path.read_text()


def new_widebody():
    document = cpacs.Document(EXAMPLE)
    choices = Choices(num_passengers=300, design_mach=0.84, technology_year=2015, bpr=9)
    aircraft = reshaped(
        aircraft_of(document, replace(choices, mtow_kg=240e3, static_thrust_n=330e3)),
        span_m=60,
        wing_area_m2=370,
        sweep_deg=32,
        thickness_ratio=0.11,
        fuselage_length_m=62,
        fuselage_width_m=5.8,
        wing_x_m=29,
        tail_area_m2=75,
        fin_area_m2=45,
        tail_sweep_deg=36,
        fin_sweep_deg=41,
    )
    return aircraft, write_aircraft(document, aircraft, "a test", name="300-seat jet").save()


def test_a_new_aircraft_is_read_back_as_it_was_written():
    aircraft, path = new_widebody()
    read = aircraft_in(path)
    assert cpacs.load(path).name == "300-seat jet"
    assert asdict(read.dimensions) == pytest.approx(asdict(aircraft.dimensions), rel=2e-4)
    assert (read.engines, read.technology) == (aircraft.engines, aircraft.technology)
    assert read.requirements == aircraft.requirements
    assert design_of(read).masses.oew_kg == pytest.approx(design_of(aircraft).masses.oew_kg, 2e-4)


def test_a_new_aircraft_is_valid_cpacs(public_data):
    schema(public_data / "schema/cpacs_3.5.xsd").assertValid(etree.parse(new_widebody()[1]))


@pytest.mark.solver
@pytest.mark.parametrize("seed", range(3))
async def test_a_changed_aircraft_lofts_as_one_solid(seed):
    changed = await change_aircraft(**random_change(f"loft {seed}", None))
    solid = await tigl_export_geometry(changed.cpacs_path)
    assert solid.solid_count == 1
    assert solid.largest_volume_error < 0.005


@pytest.mark.solver
async def test_a_new_aircraft_solves_in_su2():
    aircraft, path = new_widebody()
    flow = await su2_run_aero(path, target_cl=0.5)
    assert not flow.unusable
    fast = design_of(aircraft).polar.drag_coefficient(flow.cl, 0.84, 10_668)
    assert flow.cd == pytest.approx(fast, rel=0.06)


async def test_a_lighter_aircraft_gets_no_further_tanks():
    before, lighter = await weights_estimate(), await change_aircraft(oew_kg="-3000 kg")
    assert lighter.fuel_capacity_kg == pytest.approx(before.fuel_capacity_kg)
    assert not lighter.warnings
    ferry = (await payload_range(lighter.cpacs_path)).corners[-1]
    assert ferry.fuel_on_board_kg == pytest.approx(before.fuel_capacity_kg)


async def test_a_thinner_wing_loses_its_fuel_until_the_aircraft_is_sized_again():
    sized = await size_aircraft(num_passengers=150, design_range_nmi=2750)
    thin = await change_aircraft(sized.cpacs_path, thickness_ratio="-35%")
    assert thin.fuel_capacity_kg == pytest.approx(0.65 * sized.fuel_capacity_kg, rel=2e-3)
    assert "no longer fly as far" in thin.warnings[-1]
    assert (await payload_range(thin.cpacs_path)).range_nmi < 0.9 * 2750
    again = await size_aircraft(thin.cpacs_path)
    assert again.sized_by.wing_area_m2 == "fuel volume"
    assert aircraft_in(again.cpacs_path).further_tanks_kg is None
    assert (await payload_range(again.cpacs_path)).range_nmi == pytest.approx(2750, rel=0.01)


async def test_further_tanks_that_an_aircraft_has_stay_through_changes():
    far = await weights_estimate(design_range_nmi=3800)
    further_kg = far.fuel_capacity_kg - aircraft_in(None).airframe.fuel_capacity_kg
    path = far.cpacs_path
    for change in {"span_m": "+10%"}, {"thickness_ratio": "-10%"}:
        path = (changed := await change_aircraft(path, **change)).cpacs_path
        wing_kg = aircraft_in(path).airframe.fuel_capacity_kg
        assert changed.fuel_capacity_kg - wing_kg == pytest.approx(further_kg, abs=10)
    assert further_kg > 1000


async def test_seats_in_an_empty_cabin_take_the_fuselage_that_they_take_in_a_furnished_one():
    freighter = (await weights_estimate(num_passengers=0)).cpacs_path
    needs = {"design_range_nmi": 2000, "takeoff_field_length_m": 2200, "approach_speed_kt": 137}
    sized = await size_aircraft(freighter, num_passengers=180, **needs)
    changed = variant_of(cpacs.load(freighter), {"num_passengers": 180})
    five_more_rows_m = aircraft_in(EXAMPLE).dimensions.fuselage_length_m + 5 * 1.1
    assert sized.fuselage_length_m == pytest.approx(five_more_rows_m, abs=0.01)
    assert changed.dimensions.fuselage_length_m == pytest.approx(five_more_rows_m)
    with pytest.raises(MissingInputError, match="about 195 at most, not 250"):
        await weights_estimate(freighter, num_passengers=250)


@pytest.mark.parametrize(
    ("given", "most"),
    [
        ({"fuselage_length_m": 25}, 101),
        ({"fuselage_width_m": 2.2}, 113),
        ({"num_passengers": 200, "fuselage_length_m": "+0%"}, 195),
    ],
)
async def test_more_seats_than_the_changed_fuselage_holds_are_warned_of(given, most):
    changed = await change_aircraft(**given)
    flights = await nseg_fly_variants(changes=[given], range_nmi=500)
    for warnings in changed.warnings, flights.variants[0].warnings:
        assert any(f"at most about {most} seats" in each for each in warnings)
    assert not flights.warnings


@pytest.mark.parametrize(
    "given", [{"num_passengers": 195, "fuselage_length_m": "+0%"}, {"num_passengers": 100}]
)
async def test_seats_that_fit_are_not_warned_of(given):
    assert not (await change_aircraft(**given)).warnings


async def test_a_change_that_leaves_the_range_of_the_mass_equations_says_so():
    changed = await change_aircraft(num_passengers=20)
    assert any("do not hold for a fuselage 13.7 m long" in each for each in changed.warnings)
    with pytest.raises(MissingInputError, match=r"do not suit a fuselage 13\.7 m long"):
        await payload_range(changed.cpacs_path)
