"""A plan that holds a skill is run in the skill worker's turn."""

import pytest

from agent_mcp.runs.journal import Journal
from agent_mcp.runs.store import new_run_id
from tests.support.scripted_planner import finishes, plans
from tests.swarm.test_default_worker import routings, turns

SKILL = """\
---
name: {name}
description: Call {tool} once.
metadata:
  harness: steps.py
---

Call it.
"""
HARNESS = """\
from agent_mcp.declarations import field
from agent_mcp.skills import SkillArguments, SkillResult, Study, harness


class Arguments(SkillArguments):
    max_steps: int = field("The most calls.", default=1, ge=1)


class Result(SkillResult):
    value: float = field("What was found.")


@harness(calls=["{tool}"])
async def run(arguments: Arguments, study: Study) -> Result:
    value = (await study.call("{tool}"))["{field}"]
    study.record("measured", value=value)
    return Result(status="converged", summary="Measured.", value=value)
"""
ASSAY = {"id": "assay", "tool": "assay"}
MOVE = {"id": "move", "tool": "move_stage", "with": {"x_um": 5}}


def write_skill(folder, name, tool, field):
    (folder / name).mkdir()
    (folder / name / "SKILL.md").write_text(SKILL.format(name=name, tool=tool))
    (folder / name / "steps.py").write_text(HARNESS.format(tool=tool, field=field))
    return [folder]


@pytest.fixture
def open_with_skill(open_lab, script_worker, tmp_path):
    script_worker([])
    skill_dirs = write_skill(tmp_path, "assay", "acquire_eds", "Cr")
    return lambda **settings: open_lab(skill_dirs=skill_dirs, **settings)


async def test_it_takes_a_turn_and_the_gates_hold(open_with_skill, script_planner, ollama):
    requests = script_planner(
        plans(MOVE, ASSAY, gates=[{"name": "rich", "value": "assay.value", "min": 20}])
    )
    run = await (await open_with_skill()).query("Move, and check the chromium")

    assert turns(run) == ["planner", "skills", "FINISH"]
    assert "[skills] EXECUTING TOOL: assay({})" in run.transcript
    assert [step.agent for step in run.steps] == ["planner", "skills"]
    assert (run.status, run.exit_status, len(requests), routings(ollama)) == ("done", 3, 1, [])


async def test_the_planner_goes_on_from_its_results(open_with_skill, script_planner, sem):
    requests = script_planner(plans(ASSAY, again=True), plans(MOVE, again=True), finishes())
    run = await (await open_with_skill()).query("If it holds chromium, move to x = 5 um")

    assert (run.status, turns(run)) == ("done", ["planner", "skills", "planner", "FINISH"])
    assert (requests[1].task, requests[1].results[0].result["value"]) == (None, 18.4)
    assert sem.tools_called() == ["acquire_eds", "move_stage"]


async def test_the_planner_mends_a_refused_argument(open_with_skill, script_planner):
    script_planner(plans({**ASSAY, "with": {"max_steps": 0}}), plans(ASSAY))
    run = await (await open_with_skill()).query("Assay it")

    assert turns(run) == ["planner", "skills", "planner", "skills", "FINISH"]
    assert (run.status, [step.superseded for step in run.steps]) == ("done", [True, False])


async def test_its_turn_resumes_after_an_approval(open_with_skill, script_planner, sem):
    script_planner(plans(MOVE, ASSAY))
    swarm = await open_with_skill(require_approval=["acquire_eds"])

    run = await swarm.decide(await swarm.query("Move, then assay"), approved=True)

    assert (run.status, turns(run)) == ("done", ["planner", "skills", "FINISH"])
    assert sem.tools_called() == ["move_stage", "acquire_eds"]


async def test_the_seekers_refinement_survives_a_crash_anywhere(
    open_swarm, script_planner, tmp_path, monkeypatch
):
    lens = {"id": "lens", "tool": "simulate_lens"}
    script_planner(*[plans(lens, {"id": "probe", "tool": "probe"})] * 3)
    swarm = await open_swarm(skill_dirs=write_skill(tmp_path, "probe", "simulate_lens", "grid"))
    database, write, crashes = swarm.store.connection, Journal._write, []

    def write_and_copy(journal, *entry):
        write(journal, *entry)
        crashes.append(database.execute("SELECT kind, key, value FROM journal").fetchall())

    order = swarm.orders.for_request("Simulate the lens and probe it")
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "_write", write_and_copy)
        accepted = swarm.store.get(swarm.runs.submit(order))
        whole = await swarm.follow(accepted.run_id)

    def outcome(run):
        return run.status, turns(run), sorted((step.id, step.superseded) for step in run.steps)

    assert turns(whole) == [*["planner", "skills", "seeker"] * 2, "FINISH"]
    for rows in crashes:
        run_id = new_run_id()
        swarm.store.create(accepted.model_copy(update={"run_id": run_id}), order.model_dump_json())
        database.executemany(f"INSERT INTO journal VALUES ('{run_id}', ?, ?, ?)", rows)
        assert outcome(await swarm.resume(run_id)) == outcome(whole)
