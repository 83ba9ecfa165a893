"""The field performance of the aircraft in a file."""

import pytest

from agent_mcp.aircraft.mission.server import field_performance
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.errors import InputError, SolverError
from tests.cpacs import samples


async def with_thrust(thrust_n, weight_kg=74_000):
    changed = await weights_estimate(mtow_target_kg=74_000, static_thrust_n=thrust_n)
    return await field_performance(changed.cpacs_path, weight_kg)


async def test_it_takes_off_and_lands_at_the_limits_unless_a_mass_is_given():
    usual, weights = await field_performance(), await weights_estimate()
    assert usual.takeoff_weight_kg == weights.mtow_kg
    assert usual.landing_weight_kg == weights.max_landing_kg
    assert usual.engine_out_gradient >= usual.required_gradient == 0.024
    assert not usual.warnings
    light = await field_performance(weight_kg=usual.landing_weight_kg * 0.81)
    assert light.approach_speed_kt == pytest.approx(0.9 * usual.approach_speed_kt)
    assert light.takeoff_field_length_m < 0.7 * usual.takeoff_field_length_m
    apart = await field_performance(landing_weight_kg=light.landing_weight_kg)
    assert apart.approach_speed_kt == light.approach_speed_kt
    assert apart.takeoff_field_length_m == usual.takeoff_field_length_m


async def test_thin_air_lengthens_both_fields_and_leaves_the_indicated_speed():
    usual = await field_performance(weight_kg=62_000)
    high = await field_performance(weight_kg=62_000, airport_altitude_ft=5000)
    hot = await field_performance(weight_kg=62_000, airport_altitude_ft=5000, isa_deviation_k=25)
    assert usual.takeoff_field_length_m < high.takeoff_field_length_m < hot.takeoff_field_length_m
    # The standard density at 5,000 ft is 0.8617 of that at sea level.
    assert high.landing_field_length_m == pytest.approx(
        usual.landing_field_length_m / 0.8617, rel=1e-3
    )
    assert hot.approach_speed_kt == usual.approach_speed_kt


async def test_thrust_and_flaps_count():
    usual = await field_performance(weight_kg=65_000)
    strong = await with_thrust(140_000, 65_000)
    assert strong.takeoff_field_length_m < 0.9 * usual.takeoff_field_length_m
    flapped = await field_performance(weight_kg=65_000, flaps="triple-slotted")
    assert flapped.approach_speed_kt < usual.approach_speed_kt


async def test_a_shallow_climb_is_a_warning_then_unusable_then_an_error():
    shallow = await with_thrust(76_000)
    assert "CS 25.121" in shallow.warnings[-1] and not shallow.unusable
    assert "CS 25.121" in (await with_thrust(65_000)).unusable[0]
    with pytest.raises(SolverError, match="cannot climb with one engine out"):
        await with_thrust(48_000)


async def test_a_mass_below_the_empty_mass_is_refused():
    with pytest.raises(InputError, match="not above the empty mass"):
        await field_performance(weight_kg=30_000)


@pytest.mark.parametrize(("weight_kg", "is_unusable"), [(77_000, False), (78_000, True)])
async def test_a_takeoff_above_a_stated_mtow_is_unusable(tmp_path, weight_kg, is_unusable):
    path = samples.aircraft_file(tmp_path, samples.MASSES)
    result = await field_performance(cpacs_path=path, weight_kg=weight_kg)
    assert any("may not take off" in reason for reason in result.unusable) == is_unusable


@pytest.mark.parametrize("argument", ["weight_kg", "landing_weight_kg"])
async def test_a_mass_that_the_aircraft_could_never_lift_is_refused(argument):
    with pytest.raises(InputError, match=r"400,000 kg is over 3 times the empty.*lower mass"):
        await field_performance(**{argument: 400_000})


@pytest.mark.parametrize(("landing_kg", "is_unusable"), [(77_000, False), (78_000, True)])
async def test_an_overweight_landing_is_usable_up_to_the_mtow(tmp_path, landing_kg, is_unusable):
    path = samples.aircraft_file(tmp_path, samples.MASSES)
    result = await field_performance(cpacs_path=path, landing_weight_kg=landing_kg)
    assert any("above the maximum landing mass" in warning for warning in result.warnings)
    assert any("cannot land heavier" in reason for reason in result.unusable) == is_unusable
