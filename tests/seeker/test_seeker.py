"""The seeker's rules, against the real review tool and against someone else's."""

import base64
from pathlib import Path

import pytest
from fastmcp import FastMCP
from matplotlib.image import imread
from pydantic import BaseModel

from agent_mcp.aircraft.serving import tool
from agent_mcp.errors import SetupError
from tests.support.scripted_ollama import Reply

PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.fixture(scope="module")
def solutions(wing_file):
    common = {"converged": True, "cl": 0.5, "reference_area_m2": 8, "surface_density": 45}
    return {
        "fine": {**common, "vtu_path": str(wing_file(150))},
        "coarse": {**common, "vtu_path": str(wing_file(6))},
    }


def opinion(verdict):
    return {"observation": "A wing.", "verdict": verdict}


def lab_server(**findings):
    server = FastMCP("lab")

    @server.tool
    def su2_review_solution(draw_picture: bool = False) -> dict:
        return findings

    return server


async def test_without_a_model_nobody_looks_and_nothing_is_drawn(review, review_server, solutions):
    found = await review(review_server, solutions["fine"])
    assert (found.verdict, found.refined_arguments) == ("acceptable", {})
    assert (found.picture_path, found.looked_at_by) == (None, None)
    assert found.observations[-1].startswith("Nobody looked")


@pytest.mark.parametrize(
    ("change", "verdict", "check"),
    [
        ({"converged": False}, "inconclusive", "convergence"),
        ({"reference_area_m2": 8 * 0.3048**2}, "needs_geometry_fix", "wing"),
        ({"reference_area_m2": 32}, "needs_geometry_fix", "wing"),
        ({"cl_uncertainty": 0.06}, "needs_finer_mesh", "mesh uncertainty"),
        ({"cd": 0.03, "cd_friction": 0.02, "cd_pressure": 0.2}, "inconclusive", "raw drag"),
    ],
)
async def test_each_fault_fails_its_check(review, review_server, solutions, change, verdict, check):
    found = await review(review_server, solutions["fine"] | change)
    (failed,) = [entry for entry in found.checks if entry["passed"] is False]
    assert (found.verdict, failed["name"]) == (verdict, check)
    assert found.observations[0] == failed["observation"]


@pytest.mark.parametrize(
    ("arguments", "refined"),
    [
        ({"mach": 0.5, "preset": None}, True),
        ({"preset": "laptop"}, False),
        ({"surface_density": 45}, False),
        ({"mesh_path": "own.su2"}, False),
    ],
)
async def test_a_chosen_mesh_is_never_refined(review, review_server, solutions, arguments, refined):
    found = await review(review_server, solutions["coarse"], arguments)
    assert found.verdict == "needs_finer_mesh"
    assert found.refined_arguments.get("surface_density") == (90 if refined else None)


@pytest.mark.parametrize(
    ("mesh", "said", "verdict"),
    [
        ("coarse", "acceptable", "needs_finer_mesh"),
        ("coarse", "needs_geometry_fix", "needs_geometry_fix"),
        ("fine", "needs_finer_mesh", "needs_finer_mesh"),
        ("fine", "acceptable", "acceptable"),
    ],
)
async def test_a_model_may_only_tighten(
    review, review_server, solutions, scripted_model, ollama, mesh, said, verdict
):
    model = await scripted_model([opinion(said)])
    found = await review(review_server, solutions[mesh] | {"preset": "laptop"}, model=model)
    assert (found.verdict, found.looked_at_by) == (verdict, model.name)
    (message,) = ollama.requests[-1]["messages"]
    assert base64.b64decode(message["images"][0]) == Path(found.picture_path).read_bytes()
    assert "laptop" not in message["content"] and "limit" not in message["content"]


async def test_a_failing_model_leaves_the_checks_verdict(
    review, review_server, solutions, scripted_model
):
    model = await scripted_model(lambda _: Reply(status=500))
    found = await review(review_server, solutions["fine"], model=model)
    assert (found.verdict, found.looked_at_by) == ("acceptable", None)
    assert found.observations[-1].startswith("Nobody looked")


async def test_a_blind_model_is_not_asked(review, review_server, solutions, scripted_model):
    model = await scripted_model([], capabilities=("completion",))
    found = await review(review_server, solutions["fine"], model=model)
    assert found.observations[-1].endswith("there is no vision model.")


async def test_the_picture_fills_its_three_panels(review, review_server, solutions):
    found = await review(review_server, solutions["fine"], draw_picture=True)
    colours = imread(found.picture_path)[120:400, :1450, :3]
    coloured = colours.max(axis=2) - colours.min(axis=2) > 0.2
    assert all(coloured[:, left : left + 350].mean() > 0.01 for left in (150, 620, 1100))


async def test_a_missing_solution_is_inconclusive(review, review_server, tmp_path):
    found = await review(review_server, {"vtu_path": str(tmp_path / "absent.vtu")})
    assert (found.verdict, found.confidence) == ("inconclusive", 0)
    assert "absent.vtu" in found.observations[0]


@pytest.mark.parametrize("server", [FastMCP("empty"), lab_server(verdict="fine")])
async def test_a_missing_or_faulty_review_tool_is_inconclusive(review, server):
    found = await review(server, {})
    assert found.verdict == "inconclusive" and "su2_review_solution" in found.observations[0]


async def test_another_server_sends_its_picture_inline(review, scripted_model):
    server = lab_server(verdict="acceptable", picture_base64=base64.b64encode(PNG).decode())
    found = await review(server, {}, model=await scripted_model([opinion("inconclusive")]))
    assert (found.verdict, Path(found.picture_path).read_bytes()) == ("inconclusive", PNG)


async def test_a_file_outside_the_artifacts_is_not_shown(review, scripted_model, tmp_path):
    (tmp_path / "private.png").write_bytes(PNG)
    server = lab_server(verdict="acceptable", picture_path=str(tmp_path / "private.png"))
    found = await review(server, {}, model=await scripted_model([opinion("acceptable")]))
    assert (found.picture_path, found.looked_at_by) == (None, None)


async def test_a_machine_that_cannot_draw_still_checks(review):
    class Findings(BaseModel):
        verdict: str = "acceptable"

    server = FastMCP("bare")

    @tool(server, internal=True)
    async def su2_review_solution(draw_picture: bool = False) -> Findings:
        if draw_picture:
            raise SetupError("There is no OpenGL.")
        return Findings()

    found = await review(server, {}, draw_picture=True)
    assert found.verdict == "acceptable" and "no OpenGL" in found.observations[0]


@pytest.mark.parametrize("name", ["d150_full_49k_unresolved", "d150_half_87k"])
async def test_the_public_solutions_with_low_lift_are_rejected(
    review, review_server, public_data, name
):
    found = await review(review_server, {"vtu_path": str(public_data / "aero" / f"{name}.vtu")})
    assert found.verdict == "needs_finer_mesh"
