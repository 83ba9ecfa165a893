"""The payload-range diagram, against the mission that it is made of."""

import pytest

from agent_mcp.aircraft.aero.server import vlm_run_aero
from agent_mcp.aircraft.mission.server import nseg_run_mission, payload_range
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.errors import InputError, SolverError
from tests.cpacs.samples import aircraft_file, analyses, complete_file, mass_breakdown


@pytest.fixture
def limited(tmp_path):
    """77 t at take-off, 42.1 t empty and 62.1 t with no fuel."""
    return aircraft_file(tmp_path, analyses(mass_breakdown(77_000, 42_100, 13_608, 62_100)))


async def test_each_corner_is_a_mission_at_one_of_the_limits(limited):
    path = (await vlm_run_aero(limited)).cpacs_path
    found = await payload_range(path, fuel_capacity_kg=19_000)
    start, heavy, full, ferry = found.corners
    assert [each.payload_kg for each in found.corners] == [20_000, 20_000, 15_900, 0]
    assert [each.takeoff_kg for each in (heavy, full, ferry)] == [77_000, 77_000, 61_100]
    assert start.range_nmi == 0 < heavy.range_nmi < full.range_nmi < ferry.range_nmi
    assert (found.max_payload_range_nmi, found.full_tanks_range_nmi, found.ferry_range_nmi) == (
        heavy.range_nmi,
        full.range_nmi,
        ferry.range_nmi,
    )
    for corner in (heavy, full, ferry):
        flown = await nseg_run_mission(corner.range_nmi, path, payload_kg=corner.payload_kg)
        assert flown.takeoff_mass_kg == pytest.approx(corner.takeoff_kg, abs=10)


async def test_the_design_payload_goes_the_design_range():
    found, weights = await payload_range(), await weights_estimate()
    assert found.payload_kg == weights.payload_kg
    assert found.range_nmi == pytest.approx(weights.design_range_nmi, abs=1)


async def test_range_falls_with_payload_headwind_and_reserves():
    ranges = [(await payload_range(payload_kg=kg)).range_nmi for kg in range(0, 21_000, 4000)]
    assert ranges == sorted(ranges, reverse=True)
    usual = (await payload_range()).range_nmi
    assert (await payload_range(headwind_kt=45)).range_nmi == pytest.approx(0.9 * usual, rel=0.02)
    assert (await payload_range(alternate_nmi=0)).range_nmi > usual + 200


async def test_tanks_that_are_never_or_always_full_leave_out_a_corner(limited):
    vast = await payload_range(limited, fuel_capacity_kg=40_000)
    assert [each.takeoff_kg for each in vast.corners[1:]] == [77_000, 77_000]
    assert vast.full_tanks_range_nmi is None
    small = await payload_range(limited, fuel_capacity_kg=8000)
    assert [each.fuel_on_board_kg for each in small.corners[1:]] == [8000, 8000]
    assert small.full_tanks_range_nmi == small.max_payload_range_nmi


async def test_a_files_own_polar_and_deck_are_flown(tmp_path):
    found = await payload_range(complete_file(tmp_path))
    assert "the file's" in found.polar_source and "the file's" in found.engine_source


async def test_too_much_payload_or_too_little_fuel_is_not_flown(limited):
    assert "above the maximum" in (await payload_range(limited, payload_kg=21_000)).unusable[0]
    doubtful = await payload_range(payload_kg=21_500)
    assert "estimated maximum" in doubtful.warnings[-1] and not doubtful.unusable
    with pytest.raises(InputError, match="leaves no fuel"):
        await payload_range(limited, payload_kg=34_000)
    with pytest.raises(SolverError, match="can carry 1,000 kg of fuel"):
        await payload_range(limited, fuel_capacity_kg=1000)


async def test_an_empty_mass_above_the_zero_fuel_limit_gives_no_negative_payload(limited):
    heavy = await weights_estimate(limited, oew_kg=63_000, keep_file_masses=True)
    with pytest.raises(InputError, match=r"63,000 kg is above the file's zero-fuel limit"):
        await payload_range(heavy.cpacs_path)
