import math
import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.atmosphere import standard_air
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.resolving import aircraft_of
from agent_mcp.aircraft.resolving.inspection import inspect
from agent_mcp.aircraft.tables import DragPolar
from agent_mcp.errors import InputError
from tests.cpacs import samples
from tests.cpacs.samples import ANGLES, aero_map, aero_maps, analyses, lift, performance_map


def polar_of(folder, *maps, mach=0.78):
    return samples.flown_polar(samples.aircraft_file(folder, analyses(*maps)), mach)


def deck_of(folder, *maps, extra=""):
    path = samples.aircraft_file(folder, vehicles=samples.engine(*maps, extra=extra))
    return known(aircraft_of(cpacs.load(path)).own_deck).table


@given(st.floats(0.01, 0.05), st.floats(0.02, 0.2), st.floats(0, 2), st.floats(0, 0.95))
def test_a_parabolic_polar_is_exact_everywhere(cd0, k, cl, mach):
    polar = DragPolar.parabolic(cd0, k, 100)
    assert polar.drag_coefficient(cl, mach, 5000) == pytest.approx(cd0 + k * cl**2)


def test_a_polar_is_linear_between_curves_and_flat_outside_them():
    curves = [samples.tool_polar(cd0, mach).curves[0] for cd0, mach in ((0.02, 0.4), (0.03, 0.8))]
    polar = DragPolar(source="test", reference_area_m2=100, curves=curves)
    drags = [polar.drag_coefficient(0.5, mach, 0) for mach in (0.1, 0.7)]
    assert drags == pytest.approx([0.03, 0.0375])


@given(st.floats(0, 0.8), st.floats(0, 12_000), st.floats(-0.2, 1), st.floats(0, 0.2))
def test_fuel_flow_rises_with_thrust_and_never_falls_below_idle(mach, altitude_m, throttle, more):
    deck = samples.tool_deck()
    thrust_n = deck.max_thrust_n(mach, altitude_m)
    low, high = (
        deck.fuel_flow_kg_s(t * thrust_n, mach, altitude_m) for t in (throttle, throttle + more)
    )
    assert 0.1 - 1e-9 <= low <= high + 1e-9


def test_of_several_maps_the_clean_cruise_one_is_flown_and_named(tmp_path):
    device = "<controlDevice><controlParameter>1</controlParameter></controlDevice>"
    flaps = f"<controlElements>{device}</controlElements>"
    maps = aero_maps(
        aero_map("aeroMap_Landing", 0.09, machs=(0.2, 0.3, 0.78)),
        aero_map("B", 0.05, machs=(0.2, 0.3, 0.78), conditions=flaps),
        aero_map("clean, low speed", 0.03, machs=(0.1, 0.2, 0.3)),
        aero_map("D", 0.02),
        aero_map("vortex lattice cruise", 0.001),
    )
    polar = polar_of(tmp_path, maps)
    assert polar.source == "the file's aero map 'D', the clean cruise one of 5"
    assert polar.drag_coefficient(0.5, 0.78, 11_000) == pytest.approx(0.03)


@pytest.mark.parametrize(
    ("unfit", "reason"),
    [
        (aero_map("inviscid", 0.002), "lacks friction"),
        (aero_map("placeholder", 1), "not that of a whole aircraft"),
        (aero_map("take-off"), "not of the clean"),
        (aero_map("slow", machs=(0.3,)), "ends at Mach 0.3"),
        (aero_map("short").replace("<cd>", "<cd>0.1;"), "differ in length"),
        (re.sub("<cd>.*</cd>", "", aero_map("unsolved")), "no flight point"),
    ],
)
def test_an_unfit_map_is_refused_with_the_reason_and_the_tool(tmp_path, unfit, reason):
    with pytest.raises(InputError, match=f"{reason}.*Run su2_run_aero"):
        polar_of(tmp_path, aero_maps(unfit))


@pytest.mark.parametrize(
    "name",
    [
        *("flaps up", "aeroMap_FlapsUp", "landing gear up", "flaps and slats retracted"),
        *("no flaps or gear", "noFlaps", "flaps=0, gear-up", "flap0", "spoilers stowed"),
        *("geared turbofan", "flapless", "translated from CPACS 2"),
    ],
)
def test_a_name_that_deploys_nothing_is_of_the_clean_aircraft(tmp_path, name):
    assert name in polar_of(tmp_path, aero_maps(aero_map(name))).source


@pytest.mark.parametrize(
    "name",
    [
        *("flaps up, gear down", "take-off, gear up", "no flaps and gear down", "spoilers up"),
        *("flaps 05", "flaps 0.5", "flap_0_slat_20", "flaps up to 20", "geared fan, flaps 15"),
        *("aeromapflaps", "aeroMapOEI", "slats"),
    ],
)
def test_a_name_that_deploys_anything_is_not(tmp_path, name):
    with pytest.raises(InputError, match="not of the clean"):
        polar_of(tmp_path, aero_maps(aero_map(name)))


def test_stalled_and_failed_points_are_left_out(tmp_path):
    rows = [(0.78, 0, a, lift(a), 0.02 + 0.04 * lift(a) ** 2) for a in ANGLES]
    rows += [(0.78, 0, 12, 0.5, 0.2), (0.78, 0, 1, "NaN", "nan")]
    table = samples.table(("machNumber", "altitude", "angleOfAttack", "cl", "cd"), rows)
    polar = polar_of(
        tmp_path, aero_maps(f"<aeroMap><aeroPerformanceMap>{table}</aeroPerformanceMap></aeroMap>")
    )
    assert polar.drag_coefficient(0.5, 0.78, 0) == pytest.approx(0.03)


@pytest.mark.parametrize("is_grid", [True, False])
def test_a_cpacs_2_map_in_body_axes_by_reynolds_number(tmp_path, is_grid):
    reynolds = [standard_air(h).reynolds_number_per_metre(0.78) * 4.17 for h in (12_000, 8000)]
    along, normal = [], []
    for cd0, angle in product((0.022, 0.02), ANGLES):
        cl, alpha = lift(angle), math.radians(angle)
        cd = cd0 + 0.04 * cl**2
        along.append(cd * math.cos(alpha) - cl * math.sin(alpha))
        normal.append(cl * math.cos(alpha) + cd * math.sin(alpha))
    axes = [[0.78], reynolds, [0], ANGLES]
    columns = axes if is_grid else zip(*product(*axes), strict=True)
    tags = ("machNumber", "reynoldsNumber", "angleOfYaw", "angleOfAttack")
    grid = samples.vectors(**dict(zip(tags, columns, strict=True)), cfx=along, cfz=normal)
    polar = polar_of(tmp_path, f"<aeroPerformanceMap>{grid}</aeroPerformanceMap>")
    assert polar.drag_coefficient(0.5, 0.78, 10_000) == pytest.approx(0.031)


@pytest.mark.parametrize("level_per_metre", [1, 1 / 0.3048, 1 / 30.48], ids=["m", "ft", "FL"])
def test_flight_levels_in_any_unit(tmp_path, level_per_metre):
    deck = deck_of(tmp_path, performance_map(level_per_metre))
    assert deck.max_thrust_n(0.6, 11_000) == pytest.approx(samples.max_thrust_n(0.6, 11_000))
    assert (deck.engine_count, deck.bpr, deck.opr) == (2, 9, 40)


def test_maps_by_rating_are_joined_and_the_engine_is_scaled(tmp_path):
    ratings = [performance_map(throttles=[share], name=str(share)) for share in (0.05, 1)]
    deck = deck_of(tmp_path, *ratings, extra="<thrust00Scaling>1.1</thrust00Scaling>")
    assert (deck.idle_thrust_n(0, 0), deck.max_thrust_n(0, 0)) == pytest.approx((6600, 132_000))
    assert deck.fuel_flow_kg_s(132_000, 0, 0) == pytest.approx(1.32)


def test_a_map_of_high_settings_alone_is_carried_down_to_idle(tmp_path):
    own = samples.engine(performance_map(throttles=(0.6, 0.8, 1)))
    document = cpacs.load(samples.aircraft_file(tmp_path, vehicles=own))
    deck, whole = aircraft_of(document).own_deck.table, deck_of(tmp_path, performance_map())
    for thrust_n in (80_000, 100_000):
        flow = whole.fuel_flow_kg_s(thrust_n, 0, 0)
        assert deck.fuel_flow_kg_s(thrust_n, 0, 0) == pytest.approx(flow)
    assert deck.idle_thrust_n(0, 0) == pytest.approx(0.07 * 120_000)
    assert deck.fuel_flow_kg_s(0, 0, 0) == pytest.approx(0.098 * 1.2)
    assert "idle" in {item.name for item in document.assumptions}


def test_a_map_of_cruise_levels_alone_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"starts at 29,528 ft"):
        deck_of(tmp_path, performance_map(lowest_m=9000))


def test_a_map_in_kilonewtons_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"thrust must be in N"):
        deck_of(tmp_path, performance_map(thrust_per_newton=0.001))


def test_tags_in_another_letter_case_give_the_same(tmp_path):
    path = samples.complete_file(tmp_path)
    lower = tmp_path / "lower.xml"
    lower.write_text(re.sub(r"</?\w+", lambda tag: tag[0].lower(), path.read_text()))
    one, other = samples.design_in(path), samples.design_in(lower)
    assert (one.polar, one.deck, one.masses) == (other.polar, other.deck, other.masses)


async def test_a_tools_tables_beat_the_files_own_and_must_reach_the_cruise(tmp_path):
    document = cpacs.load(samples.complete_file(tmp_path))
    assert samples.design_in(document.path).deck.source == "the file's engine 'Fan', map 'map'"
    document.store(samples.tool_polar(mach=0.7))
    document.store(samples.tool_deck())
    path = document.save()
    mission = await nseg_run_mission(500, path, cruise_mach=0.7)
    assert (mission.polar_source, mission.engine_source) == ("su2_run_aero", "pycycle_run_engine")
    with pytest.raises(InputError, match=r"ends at Mach 0\.7"):
        await nseg_run_mission(500, path, cruise_mach=0.8)
    with pytest.raises(InputError, match="does not reach"):
        await nseg_run_mission(500, path, cruise_mach=0.7, cruise_altitude_ft=45_000)


def test_the_public_d150s_own_tables(public_data):
    design = samples.design_in(public_data / "cpacs" / "D150_AGILE_Hangar_v3.xml")
    assert design.deck.max_thrust_n(0.8, 10_668) == pytest.approx(26_574)
    assert 0.5 / design.polar.drag_coefficient(0.5, 0.78, 10_668) == pytest.approx(20.3, abs=0.3)
    assert inspect(cpacs.load(public_data / "cpacs" / "D150_simple.xml")).facts == []
