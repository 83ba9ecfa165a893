"""The flow skills' decisions, on manufactured forces whose exact answers are known.

Real meshes cannot reach these branches in a test's time; test_flow_skills.py uses real ones.
"""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.errors import ArgumentError, InputError, SolverError
from agent_mcp.skills import load_skills
from agent_mcp.skills.harness import import_harness
from tests.support.calling import as_the_swarm_gives

SKILLS = {skill.name: skill for skill in load_skills()}
# This puts `aircraft_skills` on the path.
import_harness(SKILLS["adaptive-mesh"].harness_path)


class Manufactured:
    """CL is 0.1 per degree from -3°, less `error(density)` of itself; CD is parabolic in it."""

    def __init__(self, error=lambda density: 0, unconverged=(), failing=(), memory_bytes=1e12):
        self.error, self.unconverged, self.failing = error, unconverged, failing
        self.memory_bytes = memory_bytes
        self.called = []

    async def inner(self, tool, arguments):
        return as_the_swarm_gives(tool, await self(tool, arguments))

    async def __call__(self, tool, arguments):
        self.called.append(tool)
        if tool in SKILLS:
            return await SKILLS[tool].run(arguments, self.inner)
        density = arguments.get("surface_density", 45)
        cells = round(40 * density**2)
        if tool == "su2_estimate_size":
            free = self.memory_bytes
            return {
                "mesh_cells": cells,
                "memory_bytes": 1000 * cells,
                "memory_available_bytes": free,
            }
        angle = arguments.get("aoa_deg", 10 * arguments.get("target_cl", 0.5) - 3)
        if angle in self.failing:
            raise SolverError("SU2 diverged.")
        cl = 0.1 * (angle + 3) * (1 - self.error(density))
        cd = 0.018 + 0.05 * cl**2
        return {
            **dict.fromkeys(("cpacs_path", "mesh_path", "vtu_path"), "file"),
            "mach": 0.78,
            "altitude_ft": 35000,
            "aoa_deg": angle,
            "surface_density": density,
            "cl": cl,
            "cd": cd,
            "cm": 0,
            "l_over_d": cl / cd,
            "mesh_cells": cells,
            "converged": not {angle, density} & set(self.unconverged),
        }


def column(result, name):
    return [row.get(name) for row in result["history"]]


@given(
    order=st.floats(0.5, 2),
    error=st.floats(-0.2, 0.2).filter(lambda error: abs(error) > 1e-3),
    growth=st.floats(1.2, 4),
)
def test_the_uncertainty_covers_the_limit_at_any_credible_order(order, error, growth):
    from aircraft_skills.richardson import extrapolate

    densities = [30, 30 * growth, 30 * growth**2]
    estimate = extrapolate(densities, [1 + error * (30 / d) ** order for d in densities])
    assert abs(estimate.value - 1) <= estimate.uncertainty + 0.02 * abs(error)
    assert estimate.observed_order == pytest.approx(order, abs=0.011)


async def test_second_order_forces_plateau_when_extrapolated():
    result = await Manufactured(lambda density: 200 / density**2)("open-ended-mesh", {"aoa_deg": 2})
    assert (result["status"], result["plateau"]) == ("plateaued", "extrapolated")
    assert column(result, "surface_density") == [30, 60, 120]
    assert result["cl_extrapolated"] == pytest.approx(0.5)
    assert result["cl"] == pytest.approx(0.5 * (1 - 200 / 120**2))


async def test_steady_forces_plateau_raw_at_the_angle_of_the_target_lift():
    result = await Manufactured()("adaptive-mesh", {"target_cl": 0.4})
    assert (result["plateau"], column(result, "surface_density")) == ("raw", [30, 80, 200])
    assert result["aoa_deg"] == result["assumptions"][0]["value"] == 1
    assert 0.015 * 0.4 < result["cl_uncertainty"] < 0.02 * 0.4
    assert result["unusable"] == []


async def test_two_meshes_that_agree_by_chance_are_no_plateau():
    flow = Manufactured(lambda _density: 0.02)
    result = await flow("open-ended-mesh", {"aoa_deg": 2, "max_rungs": 2})
    assert (result["status"], result["plateau"]) == ("budget_exhausted", None)
    assert result["unusable"] == ["The budget of 2 step(s) ran out."]
    assert "takes 3 usable meshes" in result["summary"]


@pytest.mark.parametrize(("order", "meshes"), [(1, 2), (2, 2), (1, 3), (2, 3)])
def test_the_uncertainty_covers_the_limit_when_meshes_scatter(order, meshes):
    from aircraft_skills.richardson import extrapolate

    dice, densities = random.Random(order), [30, 60, 120][:meshes]
    # Two meshes of one density differ by 1.5%, so each strays by 1/√2 of that.
    estimates = [
        extrapolate(
            densities, [1 - 0.03 * (30 / d) ** order + dice.gauss(0, 0.0106) for d in densities]
        )
        for _ in range(200)
    ]
    assert sum(abs(each.value - 1) <= each.uncertainty for each in estimates) >= 170


async def test_an_unconverged_finest_mesh_makes_the_study_unusable():
    result = await Manufactured(unconverged=[60])("open-ended-mesh", {"aoa_deg": 2, "max_rungs": 2})
    assert "It reports converged: false." in result["unusable"]


async def test_a_small_growth_cannot_fake_a_plateau():
    arguments = {"aoa_deg": 2, "growth": 1.2, "max_rungs": 2}
    result = await Manufactured(lambda density: 1.2 / density)("open-ended-mesh", arguments)
    assert result["status"] == "budget_exhausted"


async def test_an_unconverged_solve_is_no_plateau_and_no_part_of_the_estimate():
    result = await Manufactured(unconverged=[60])("open-ended-mesh", {"aoa_deg": 2})
    assert column(result, "usable") == [True, False, True, True]
    assert (result["observed_order"], result["unusable"]) == (None, [])


async def test_zero_lift_can_plateau():
    result = await Manufactured()("open-ended-mesh", {"aoa_deg": -3})
    assert (result["status"], result["cl"]) == ("plateaued", 0)


@pytest.mark.parametrize(
    ("budget", "memory_bytes", "densities", "reason"),
    [
        ({}, 1e12, [30, 60, 120, 240], "budget of 5,000,000 cells"),
        ({"max_rungs": 3}, 1e12, [30, 60, 120], "budget of 3 step"),
        ({}, 2e8, [30, 60], "0.6 GB of memory"),
    ],
)
async def test_a_budget_stops_the_ladder_before_the_mesh(budget, memory_bytes, densities, reason):
    flow = Manufactured(lambda density: density**-0.3, memory_bytes=memory_bytes)
    result = await flow("open-ended-mesh", {"aoa_deg": 2, "plateau_tol": 1e-4, **budget})
    assert result["status"] == "budget_exhausted" and reason in result["summary"]
    assert column(result, "surface_density") == densities
    assert flow.called.count("su2_run_aero") == len(densities)


@pytest.mark.parametrize(
    ("max_rungs", "densities"), [(6, [30, 80, 200, 300]), (3, [30, 80, 200]), (1, [30])]
)
async def test_the_presets_hand_over_within_the_same_budgets(max_rungs, densities):
    flow = Manufactured(lambda density: 400 / density**2 + 0.1 * (density == 30))
    result = await flow("adaptive-mesh", {"aoa_deg": 2, "max_rungs": max_rungs})
    assert column(result, "surface_density") == densities
    assert (
        ("open-ended-mesh" in flow.called) == (result["status"] == "plateaued") == (max_rungs > 3)
    )


async def test_an_angle_and_a_lift_exclude_each_other():
    with pytest.raises(ArgumentError, match="not both"):
        await Manufactured()("adaptive-mesh", {"aoa_deg": 2, "target_cl": 0.5})


async def test_a_sweep_skips_bad_angles_and_interpolates_across_them():
    flow = Manufactured(failing=[1], unconverged=[2])
    result = await flow("aoa-sweep", {"angles_deg": [5, 0, 3, 1, 2, 3], "target_cl": 0.45})
    assert column(result, "aoa_deg") == [0, 1, 2, 3, 5]
    assert result["failed_angles_deg"] == [1, 2]
    assert result["trim_aoa_deg"] == pytest.approx(1.5)
    assert (result["best_aoa_deg"], result["best_l_over_d"]) == (3, pytest.approx(0.6 / 0.036))


async def test_a_sweep_never_extrapolates():
    result = await Manufactured()("aoa-sweep", {"angles_deg": [0, 1], "target_cl": 0.41})
    assert result["trim_aoa_deg"] is None
    assert ["end of the sweep" in warning for warning in result["warnings"]] == [True]
    assert ["not extrapolate" in reason for reason in result["unusable"]] == [True]


@pytest.mark.parametrize(("failing", "is_usable"), [(0, True), (2, False), (4, False)])
async def test_a_skipped_angle_beside_the_best_makes_a_sweep_unusable(failing, is_usable):
    result = await Manufactured(failing=[failing])("aoa-sweep", {"angles_deg": [0, 1, 2, 3, 4]})
    assert (result["best_aoa_deg"], not result["unusable"]) == (3, is_usable)


@pytest.mark.parametrize(("target_cl", "trim"), [(1.05, 7.5), (0.0, -3), (3.0, None)])
async def test_the_default_angles_widen_to_the_target(target_cl, trim):
    result = await Manufactured()("aoa-sweep", {"target_cl": target_cl})
    assert result["trim_aoa_deg"] == pytest.approx(trim)


async def test_a_sweep_with_no_solution_fails_with_the_cause():
    with pytest.raises(SolverError, match="SU2 diverged"):
        await Manufactured(failing=[0, 1])("aoa-sweep", {"angles_deg": [0, 1]})


async def test_a_bad_file_is_not_mistaken_for_a_failed_angle():
    async def refusing(tool, arguments):
        raise InputError("There is no such file.")

    with pytest.raises(InputError, match="no such file"):
        await SKILLS["aoa-sweep"].run({}, refusing)


def test_the_uncertainty_covers_a_first_order_error_behind_a_second_order_one():
    from aircraft_skills.richardson import extrapolate

    densities = [30, 60, 120]
    estimate = extrapolate(densities, [1 - 40 / d**2 - 0.8 / d for d in densities])
    assert abs(estimate.value - 1) <= estimate.uncertainty
