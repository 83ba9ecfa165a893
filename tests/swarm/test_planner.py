import json

import pytest
from fastmcp import Client

from tests.support.lab import MODEL, served_swarm
from tests.support.right_model import planning, step
from tests.support.scripted_ollama import prompt_of


async def test_a_plain_request_takes_one_short_call_on_a_stable_prefix(open_swarm, ollama):
    ollama.script = [{"plan": ["suggested"]}] * 2
    swarm = await open_swarm(model=MODEL)

    runs = [await swarm.query(f"Compute the wavelength at {volts} kV") for volts in (200, 80)]

    assert [(run.status, run.model_calls, run.reading) for run in runs] == [("done", 1, "")] * 2
    assert "wavelength: 4.1757 pm" in runs[1].answer
    assert [(each.source, each.text) for each in runs[1].sources] == [("quoted", "80 kV")]
    assert ollama.requests[0]["messages"][:-1] == ollama.requests[1]["messages"][:-1]


async def test_a_solvers_failure_is_not_planned_around(open_swarm, ollama):
    ollama.script = lambda _request: {"plan": [step("open_valve")]}
    run = await (await open_swarm(model=MODEL)).query("Open the valve")

    assert (run.status, len(ollama.requests)) == ("failed", 1)
    assert "the valve is jammed" in run.answer


async def test_the_seeker_gets_one_refinement(open_swarm):
    run = await (await open_swarm()).query("Simulate the lens")

    assert [(step.result["grid"], step.superseded) for step in run.steps] == [
        (10, True),
        (20, False),
    ]
    assert run.steps[1].review.verdict == "needs_finer_mesh"
    assert "1.05" in run.answer
    assert [workflow["steps"][0]["with"] for workflow in run.workflows] == [{"grid": 20}]


@pytest.mark.parametrize(
    "request_text", ["Simulate the lens with grid 10", "Simulate the lens, run it only once"]
)
async def test_what_the_user_fixed_is_not_refined(open_swarm, request_text):
    run = await (await open_swarm()).query(request_text)
    assert [step.review.verdict for step in run.steps] == ["needs_finer_mesh"]


async def test_a_follow_up_builds_on_the_turn_before(open_swarm):
    swarm = await open_swarm()
    await swarm.query("Compute the wavelength at 200 kV", thread_id="t")
    run = await swarm.query("Now at 300 kV", thread_id="t")
    assert [(step.tool, step.arguments) for step in run.steps] == [
        ("compute_wavelength", {"voltage_kv": 300})
    ]


async def test_general_knowledge_is_marked_as_not_computed(open_swarm, ollama):
    ollama.script = planning({"Who invented the television?": ["talk"]}, "Baird built it.")
    run = await (await open_swarm(model=MODEL)).query("Who invented the television?")

    assert (run.status, run.steps) == ("done", [])
    assert "not computed" in run.answer.lower()
    assert "television" in prompt_of(ollama.requests[-1])


@pytest.mark.solver
async def test_a_real_small_model_over_http_invents_no_number(
    fresh_home, microscope, smol_chat, tmp_path
):
    hello = {"messages": [{"role": "user", "content": "Say hello."}], "max_tokens": 20}
    settings = {"model": smol_chat, "mcp_urls": [microscope.url], "allowed_tools": ["compute_*"]}
    with served_swarm(tmp_path, **settings) as server:
        async with Client(server.url) as client:
            completed = await client.call_tool("complete", {"request_json": json.dumps(hello)})
            await client.call_tool("query_agent", {"prompt": "Compute the wavelength at 200 kV"})
            run = (await client.call_tool("get_run", {"run_id": "last"})).structured_content

    assert json.loads(completed.data)["message"]["content"].strip()
    assert run["model_calls"] >= 1
    outcome = run["status"], [step["arguments"] for step in run["steps"]]
    assert outcome in [("done", [{"voltage_kv": 200}]), ("needs_input", [])]
