import csv
from pathlib import Path

import pytest
from fastmcp import Client
from lxml import etree

from agent_mcp import jobs
from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.flight import Condition
from agent_mcp.aircraft.mission.analysis import plan_mission
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.trajectory import analysis
from agent_mcp.aircraft.trajectory.server import aviary_run_mission, server
from agent_mcp.errors import InputError, SolverError
from tests.cpacs import samples
from tests.support.calling import call_tool

pytestmark = pytest.mark.solver


@pytest.fixture(scope="module")
def complete(tmp_path_factory):
    return samples.complete_file(tmp_path_factory.mktemp("aircraft"))


def series(path):
    with Path(path).open(newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("range_nmi", [500, 1500, 2500])
async def test_aviary_and_the_segment_mission_agree_within_8_percent(complete, range_nmi):
    optimised = await aviary_run_mission(range_nmi, complete)
    stepped = await nseg_run_mission(range_nmi, complete, step_climb=False)
    print(f"Aviary {optimised.block_fuel_kg:,.0f} kg, segments {stepped.block_fuel_kg:,.0f} kg")
    assert optimised.block_fuel_kg == pytest.approx(stepped.block_fuel_kg, rel=0.08)
    assert optimised.reserve_fuel_kg == pytest.approx(stepped.reserve_fuel_kg, rel=0.08)
    assert optimised.range_nmi == pytest.approx(range_nmi, abs=0.5)
    on_board_kg = 42_100 + 13_608 + optimised.block_fuel_kg + optimised.reserve_fuel_kg
    taxi_out_kg = stepped.segments[0].fuel_kg
    assert optimised.takeoff_mass_kg == pytest.approx(on_board_kg - taxi_out_kg, abs=10)


async def test_it_flies_the_mach_altitude_passengers_wing_and_polar_given(complete):
    arguments = {"cruise_mach": 0.7, "cruise_altitude_ft": 28_000, "num_passengers": 100}
    arguments |= {"cd0": 0.025, "k": 0.05, "oew_kg": 40_000, "range_nmi": 900}
    async with Client(server) as client:
        result = await call_tool(
            client, "aviary_run_mission", {"cpacs_path": str(complete), **arguments}
        )
    rows = series(result["timeseries_path"])
    assert (result["payload_kg"], result["oew_kg"], result["converged"]) == (9500, 40_000, True)
    assert all(-0.001 < float(row["throttle"]) < 1.001 for row in rows)
    force_n = Condition(0.7, 8534.4).air.dynamic_pressure(0.7) * 122.4
    cruise = [row for row in rows if row["phase"] == "cruise"]
    assert {(row["mach"], row["altitude_m"]) for row in cruise} == {("0.7", "8534.4")}
    for row in cruise:
        cl = float(row["mass_kg"]) * 9.80665 / force_n
        assert float(row["thrust_n"]) == pytest.approx(force_n * (0.025 + 0.05 * cl**2), rel=0.002)
    written = cpacs.load(Path(result["cpacs_path"])).model.findtext(".//global/fuelMass")
    assert float(written) == pytest.approx(result["block_fuel_kg"])


@pytest.mark.parametrize(("weight_kg", "has_fuel_to_spare"), [(60_000, False), (68_000, True)])
async def test_a_given_takeoff_mass_holds_at_most_the_design_payload(
    complete, weight_kg, has_fuel_to_spare
):
    result = await aviary_run_mission(1000, complete, weight_kg=weight_kg)
    assert result.takeoff_mass_kg == pytest.approx(weight_kg)
    assumed = [item.value for item in result.assumptions if item.name == "payload"]
    assert assumed == [round(result.payload_kg)]
    assert (result.payload_kg == 13_608) == (result.extra_fuel_kg > 0) == has_fuel_to_spare
    fuel_kg = result.block_fuel_kg + result.reserve_fuel_kg + result.extra_fuel_kg
    assert 42_100 + result.payload_kg + fuel_kg == pytest.approx(weight_kg, abs=250)


async def test_without_polar_or_engine_it_flies_the_models_and_says_so():
    result = await aviary_run_mission(2500, payload_kg=17_000, oew_kg=42_100)
    print(f"Aviary on the models: {result.block_fuel_kg:,.0f} kg")
    assert {"drag polar", "engine deck", "nacelles"} <= {item.name for item in result.assumptions}
    assert result.wing_area_m2 == pytest.approx(122.4, rel=0.001)
    # CeRAS's figure for this mission.
    assert result.block_fuel_kg == pytest.approx(14_360, rel=0.08)


async def test_impossible_missions_fail_with_the_reason(complete):
    with pytest.raises(SolverError, match="cannot be flown"):
        await aviary_run_mission(9000, complete)
    with pytest.raises(SolverError, match="engines are too small"):
        await aviary_run_mission(1000, complete, cd0=0.06, k=0.05)
    solved = cpacs.load(complete)
    solved.store(samples.tool_polar())
    with pytest.raises(InputError, match=r"ends at Mach 0\.78"):
        await aviary_run_mission(1000, solved.save(), cruise_mach=0.85)
    async with Client(server) as client:
        for bad in ({"range_nmi": 20_000}, {"cruise_mach": 1.5}, {"k": -0.04}, {"mach": 0.7}):
            arguments = {"range_nmi": 1000, **bad}
            reply = await client.call_tool("aviary_run_mission", arguments, raise_on_error=False)
            assert reply.is_error
            assert next(iter(bad)) in reply.content[0].text


async def test_an_optimiser_that_fails_is_a_failure(complete):
    design = samples.design_in(complete)
    request = MissionRequest(1000, cruise_altitude_ft=35_000)
    plan = plan_mission(cpacs.load(complete), design, request, 0.78, design.polar)
    case = analysis.trajectory_case(plan, holds_ramp_mass=False).model_dump()
    case["deck"]["engine_count"] = 1
    inputs = {"case": case, "series_name": "series.csv"}
    with pytest.raises(SolverError, match="found no trajectory"):
        await jobs.run(jobs.Job("agent_mcp.aircraft.trajectory.optimisation:fly", inputs))


async def test_an_aircraft_without_tails_is_weighed_and_flown(tmp_path):
    tree = etree.parse(samples.aircraft_file(tmp_path))
    for tail in tree.findall(".//wings/wing")[1:]:
        tail.getparent().remove(tail)
    tree.write(tmp_path / "tailless.xml")
    tailless = await aviary_run_mission(1000, tmp_path / "tailless.xml")
    assert tailless.oew_kg < samples.design_in(None).masses.oew_kg
    assert 4000 < tailless.block_fuel_kg < 6000


async def test_a_wasteful_cruise_is_flown_and_not_dodged(complete):
    result = await aviary_run_mission(1200, complete, cruise_altitude_ft=15_000)
    stepped = await nseg_run_mission(1200, complete, cruise_altitude_ft=15_000)
    minutes = {segment.name: segment.time_min for segment in stepped.segments}
    for phase in (result.phases[0], result.phases[2]):
        assert phase.time_min <= 1.4 * minutes[phase.name] + 1.001
    assert result.block_fuel_kg == pytest.approx(stepped.block_fuel_kg, rel=0.03)
    assert max(result.profile.altitude_ft) == pytest.approx(15_000, abs=100)


async def test_the_d150_is_optimised_in_few_iterations(public_data):
    result = await aviary_run_mission(1500, public_data / "cpacs" / "D150_v30.xml")
    assert result.iterations <= 9
