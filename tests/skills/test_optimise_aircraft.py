from pathlib import Path

import pytest
from fastmcp import FastMCP

from agent_mcp.aircraft.aero.server import server as aero
from agent_mcp.aircraft.aero.server import su2_run_aero
from agent_mcp.aircraft.changing.tool import change_aircraft
from agent_mcp.aircraft.mission.server import field_performance
from agent_mcp.aircraft.mission.server import server as mission
from agent_mcp.aircraft.weights.design_tools import size_aircraft
from agent_mcp.aircraft.weights.server import server as weights
from agent_mcp.errors import InputError
from agent_mcp.skills.harness import BUNDLED, import_harness
from tests.cpacs import samples


@pytest.fixture
def optimise(run_skill):
    async def run(**arguments):
        return await run_skill("optimise-aircraft", arguments, aero, mission, weights)

    return run


async def test_with_no_span_limit_the_best_aspect_ratio_lies_between_11_and_17(optimise):
    found = await optimise(variables=["aspect_ratio"])
    best = found["optimum"]
    print(f"\naspect ratio {best['aspect_ratio']:.2f}, {found['objective_change_frac']:+.1%}")
    assert (found["status"], found["at_bounds"], found["unusable"]) == ("converged", [], [])
    assert 11 < best["aspect_ratio"] < 17
    for ratio in best["aspect_ratio"] - 2, best["aspect_ratio"] + 2:
        beside = await size_aircraft(aspect_ratio=ratio)
        assert beside.block_fuel_kg > best["block_fuel_kg"]
    fuels_kg = [step["block_fuel_kg"] for step in found["history"]]
    assert fuels_kg == sorted(fuels_kg, reverse=True)
    assert fuels_kg[-1] == pytest.approx(best["block_fuel_kg"], rel=0.005)


async def test_a_span_limit_of_36_m_is_active(optimise):
    found = await optimise(variables=["aspect_ratio"], max_span_m=36)
    print(f"\naspect ratio {found['optimum']['aspect_ratio']:.2f}, {found['summary']}")
    assert "span limit" in found["active_constraints"] and not found["at_bounds"]
    assert 35.98 < found["span_m"] <= 36


async def test_the_lightest_wing_is_shorter_than_the_most_frugal(optimise):
    found = await optimise(variables=["span_m"], objective="mtow_kg")
    assert 8 < found["optimum"]["aspect_ratio"] < 11
    assert found["objective_change_frac"] < 1e-3


async def test_the_optimum_keeps_the_baselines_runway_on_a_files_own_masses(optimise, tmp_path):
    path = samples.aircraft_file(tmp_path, samples.MASSES)
    found = await optimise(
        cpacs_path=str(path), variables=["wing_area_m2", "thickness_ratio"], range_nmi=800
    )
    before, after = [await field_performance(each) for each in (path, found["cpacs_path"])]
    assert found["baseline"]["oew_kg"] == pytest.approx(42_100, rel=2e-3)
    assert found["objective_change_frac"] < 0 and not found["unusable"]
    assert after.takeoff_field_length_m < 1.002 * before.takeoff_field_length_m
    assert after.approach_speed_kt < 1.002 * before.approach_speed_kt
    assert found["optimum"]["sweep_deg"] == pytest.approx(found["baseline"]["sweep_deg"], abs=0.02)


async def test_a_new_aircraft_is_designed_for_the_flight(optimise):
    found = await optimise(num_passengers=90, range_nmi=1200, variables=["opr"], bpr=9)
    assumed = {each["name"]: each["value"] for each in found["assumptions"]}
    assert (assumed["design range"], found["optimum"]["bpr"]) == (1200, 9)
    assert found["optimum"]["opr"] != found["baseline"]["opr"]


async def test_an_unfinished_search_is_unusable(optimise):
    found = await optimise(max_wall_s=1e-6)
    assert (found["status"], found["trials"]) == ("budget_exhausted", 1)
    assert "had not settled" in found["unusable"][0]


async def test_requirements_that_no_variable_can_meet_are_named(optimise):
    found = await optimise(variables=["bpr"], wing_area_m2=110, approach_speed_kt=125)
    assert found["status"] == "infeasible"
    assert any("approach speed" in reason for reason in found["unusable"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"range_nmi": 3000, "design_range_nmi": 2000}, "longer than the design range"),
        ({"variables": ["engine"], "bpr": 9, "opr": 35}, "nothing is left to vary"),
        ({"variables": ["span_m", "aspect_ratio"], "wing_area_m2": 130}, "settle the third"),
    ],
)
async def test_a_search_that_makes_no_sense_is_refused(optimise, arguments, message):
    with pytest.raises(InputError, match=message):
        await optimise(**arguments)


@pytest.mark.slow
@pytest.mark.solver
async def test_su2_confirms_the_saving(optimise):
    found = await optimise(max_span_m=36, range_nmi=1500, confirm_with_cfd=True)
    print(f"\n{found['summary']} On SU2: {found['cfd']}")
    assert found["cfd"]["change_frac"] == pytest.approx(found["objective_change_frac"], abs=0.02)
    assert found["cfd"]["optimum_kg"] == pytest.approx(found["block_fuel_kg"], rel=0.03)
    assert not found["unusable"]


@pytest.mark.parametrize(
    ("searched", "on_su2", "is_contradicted"),
    [(-0.05, -0.04, False), (-0.01, 0.005, True), (-0.08, -0.02, True), (0.02, 0.03, False)],
)
def test_su2_contradicts_a_saving_that_is_lost_or_much_smaller(searched, on_su2, is_contradicted):
    harness = import_harness(BUNDLED / "optimise-aircraft" / "optimise_aircraft.py")
    skill = harness.function.__globals__
    solved = skill["Confirmation"](baseline_kg=1, optimum_kg=1 + on_su2, change_frac=on_su2)
    assert bool(skill["_contradictions"](solved, searched)) == is_contradicted


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.parametrize("drag", ["+15%", "+5%"])
async def test_an_optimum_that_su2_contradicts_is_unusable(run_skill, drag):
    """The optimum is given drag that the search did not know: more than its saving, or less."""
    dirty, solved = FastMCP(), []

    @dirty.tool(name="su2_run_aero")
    async def solve(cpacs_path: Path) -> dict:
        if solved:
            cpacs_path = (await change_aircraft(cpacs_path, drag_factor=drag)).cpacs_path
        solved.append(await su2_run_aero(cpacs_path, preset="laptop"))
        return solved[-1].model_dump(mode="json")

    arguments = {"variables": ["aspect_ratio"], "range_nmi": 1500, "confirm_with_cfd": True}
    found = await run_skill("optimise-aircraft", arguments, dirty, mission, weights)
    print(f"\n{found['unusable']}")
    assert found["objective_change_frac"] < 0 and found["status"] == "converged"
    assert "SU2 does not confirm it" in found["unusable"][0]
