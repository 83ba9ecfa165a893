"""Author, execute, read, on the real solvers."""

import json

import pytest
import yaml

from agent_mcp import Swarm
from tests.support.processes import agent_mcp

pytestmark = pytest.mark.solver

BRIEF = (
    "With the laptop preset, check that block fuel is under 9 t for 500, 1500 and 2500 nmi "
    "at Mach 0.74, 0.76 and 0.78"
)


def test_a_study_runs_from_a_brief_fails_its_gate_and_replays(tmp_path):
    path = tmp_path / "study.yaml"
    assert agent_mcp("brief", BRIEF, "-o", path).returncode == 0
    assert yaml.safe_load(path.read_text())["gates"][0]["max"] == 9000

    finished = agent_mcp("run", path, "--json")
    run = json.loads(finished.stdout)
    [gate] = run["gates"]
    assert (finished.returncode, run["status"], run["model_calls"]) == (3, "done", 0)
    assert len(set(gate["observed"].values())) == 9
    assert sum(fuel > 9000 for fuel in gate["observed"].values()) == 3

    replayed = agent_mcp("runs", "replay", run["run_id"], "--json")
    assert (replayed.returncode, json.loads(replayed.stdout)["differences"]) == (3, [])
    assert gate["name"] in agent_mcp("ask", "Which targets are failing?").stdout


async def test_a_brief_comes_from_the_targets_alone_and_starts_no_solver(tmp_path):
    targets = tmp_path / "targets.yaml"
    targets.write_text(
        "conditions: 1500 nmi\ngates: [{name: fuel, value: block_fuel_kg, max: 9000}]"
    )
    async with Swarm(targets_file=targets) as swarm:
        workflow = (await swarm.brief()).workflow
        health = swarm.toolbox.health()

    assert workflow["steps"][-1]["with"] == {"range_nmi": 1500}
    assert workflow["gates"][0]["max"] == 9000
    assert [health[name]["state"] for name in ("aero", "engine")] == ["idle", "idle"]


async def test_one_tool_starts_one_server():
    async with Swarm() as swarm:
        run = await swarm.query("Export the geometry")
        started = [
            name for name, health in swarm.toolbox.health().items() if health["state"] == "up"
        ]
    assert (run.status, started) == ("done", ["geometry"])
