"""Every tool that takes an empty mass judges it in the same way."""

from functools import partial

import pytest

from agent_mcp.aircraft.changing.tool import change_aircraft
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.weights.design_tools import size_aircraft
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.errors import InputError
from tests.cpacs import samples

MISSION = partial(nseg_run_mission, 500, payload_kg=500, cd0=0.022, k=0.045)
NEW = partial(size_aircraft, num_passengers=150, design_range_nmi=2500)
TOO_LIGHT = partial(weights_estimate, mtow_target_kg=30_000)


@pytest.mark.parametrize(
    "tool", [weights_estimate, TOO_LIGHT, change_aircraft, size_aircraft, NEW, MISSION]
)
async def test_less_than_half_of_the_usual_empty_mass_is_refused(tool):
    with pytest.raises(InputError, match="15,000 kg is far below this aircraft's"):
        await tool(oew_kg=15_000)


async def test_a_sizing_refuses_a_change_of_more_than_half():
    with pytest.raises(InputError, match="far below"):
        await size_aircraft(oew_kg="-90%")


async def test_a_smaller_aircraft_is_judged_by_its_own_size():
    regional = await size_aircraft(num_passengers=50, design_range_nmi=1200, oew_kg=13_000)
    assert regional.oew_kg == 13_000


async def test_a_mass_that_was_too_high_can_be_corrected(tmp_path):
    chosen = await weights_estimate(oew_kg=85_000)
    assert (await weights_estimate(chosen.cpacs_path, oew_kg=40_000)).oew_kg == 40_000
    masses = samples.analyses(samples.mass_breakdown(mtow=110_000, oew=92_000))
    filed = samples.aircraft_file(tmp_path, masses)
    assert (await weights_estimate(filed, oew_kg=42_000)).oew_kg == 42_000
