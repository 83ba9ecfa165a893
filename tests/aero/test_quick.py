"""The vortex lattice as a tool."""

import pytest

from agent_mcp.aircraft.aero.server import vlm_run_aero
from agent_mcp.aircraft.changing.tool import change_aircraft
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.errors import ArgumentError
from tests.cpacs.samples import (
    aircraft_file,
    analyses,
    complete_file,
    mass_breakdown,
    with_model_polar,
)
from tests.geometry import shapes


async def test_an_angle_a_lift_and_a_weight_name_the_same_point():
    trimmed = await vlm_run_aero(mach=0.78, altitude_ft=35_000, weight_kg=65_000)
    # The dynamic pressure there is 10,154 Pa.
    assert trimmed.cl == pytest.approx(65_000 * 9.80665 / 10_154 / trimmed.reference_area_m2, 1e-4)
    for other in ({"aoa_deg": trimmed.aoa_deg}, {"target_cl": trimmed.cl}):
        again = await vlm_run_aero(mach=0.78, altitude_ft=35_000, **other)
        assert (again.cl, again.cd, again.aoa_deg) == pytest.approx(
            (trimmed.cl, trimmed.cd, trimmed.aoa_deg)
        )
    assert sum(term.cd for term in trimmed.drag_terms) == pytest.approx(trimmed.cd)
    with pytest.raises(ArgumentError):
        await vlm_run_aero(aoa_deg=2, target_cl=0.5)


async def test_the_moment_falls_with_lift_by_the_arm_of_the_neutral_point():
    low, high = [await vlm_run_aero(target_cl=cl) for cl in (0.2, 0.6)]
    arm_m = low.neutral_point_m - low.moment_origin_m[0]
    assert (high.cm - low.cm) / 0.4 == pytest.approx(-arm_m / low.reference_length_m)


async def test_the_margin_is_for_the_estimated_centre_of_gravity_or_the_one_given():
    usual = await vlm_run_aero()
    assert usual.cg_m == pytest.approx((await weights_estimate()).cg_m)
    assert 0.1 < usual.static_margin < 0.5
    behind = await vlm_run_aero(cg_m=usual.neutral_point_m + 0.417)
    assert behind.static_margin == pytest.approx(-0.1, abs=0.001)
    assert "unstable" in behind.warnings[-1]


async def test_a_file_that_states_no_payload_is_balanced_with_the_default_one(tmp_path):
    silent, stating = (
        aircraft_file(tmp_path, analyses(mass_breakdown(73_500, 42_100, kg)), name=f"{kg}.xml")
        for kg in (None, 150 * 95)
    )
    cg_m = (await vlm_run_aero(silent)).cg_m
    assert cg_m == pytest.approx((await vlm_run_aero(stating)).cg_m)
    assert cg_m == pytest.approx((await weights_estimate(silent, keep_file_masses=True)).cg_m)


async def test_a_bare_wing_has_its_neutral_point_at_the_quarter_chord_and_no_margin(tmp_path):
    sections = [("naca", {"at": (0, y_m, 0)}) for y_m in (0, 10)]
    path = tmp_path / "wing.xml"
    path.write_text(shapes.document(shapes.component("wing", "wing", sections, "x-z-plane")))
    found = await vlm_run_aero(path, mach=0.2, altitude_ft=0, aoa_deg=3)
    assert found.neutral_point_m == pytest.approx(0.25, abs=0.01)
    assert found.static_margin is None and "cg_m" in found.warnings[-1]


async def test_a_mission_flies_its_polar_unless_the_files_own_is_kept(tmp_path):
    quick = await nseg_run_mission(1500, (await vlm_run_aero()).cpacs_path)
    model = await nseg_run_mission(1500, with_model_polar(None))
    assert quick.polar_source == "vlm_run_aero"
    assert quick.block_fuel_kg == pytest.approx(model.block_fuel_kg, rel=1e-3)
    kept = await vlm_run_aero(complete_file(tmp_path), keep_file_polar=True)
    assert "the file's" in (await nseg_run_mission(1500, kept.cpacs_path)).polar_source


async def test_a_stalled_wing_is_unusable():
    assert "stalled" in (await vlm_run_aero(mach=0.3, aoa_deg=15)).unusable[0]


@pytest.mark.parametrize(
    ("tool", "engines"), [(change_aircraft, {}), (weights_estimate, {"static_thrust_n": 110_000})]
)
async def test_a_slow_aircraft_is_trimmed_with_the_turbofans_chosen_for_it(tool, engines):
    slow = await tool(design_mach=0.5, design_altitude_ft=20_000, **engines)
    result = await vlm_run_aero(slow.cpacs_path)
    assumed = {each.name: each.value for each in result.assumptions}
    assert assumed["trim weight"] == round(0.9 * slow.mtow_kg)
