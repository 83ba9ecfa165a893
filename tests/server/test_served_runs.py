import asyncio
import base64
import json
import sys

import httpx
import openai
import pytest
from fastmcp import Client
from fastmcp.client.elicitation import ElicitResult
from fastmcp.client.transports import StdioTransport
from fastmcp.exceptions import ToolError

from tests.support.lab import MODEL, OPERATOR, PROGRAM, served_swarm, write_config
from tests.support.processes import COMMAND, agent_mcp, eventually, is_running
from tests.support.scripted_ollama import call, prompt_of

WAVELENGTH_PLAN = {"plan": ["suggested"]}


def workflow(*steps):
    return {"steps": [{"id": tool, "tool": tool, "with": values} for tool, values in steps]}


async def data(client, tool, **arguments):
    result = (await client.call_tool(tool, arguments)).structured_content
    return result.get("result", result)


async def test_one_request_goes_to_the_planner_and_to_a_spawned_worker(lab, microscope):
    lab.ollama.script = [
        {"next": "planner", "task": "Compute the wavelength at 200 kV"},
        WAVELENGTH_PLAN,
        {"next": "mover", "task": "move the stage 5 um"},
        call("move_stage", x_um=5),
        call("report_done", summary="Moved."),
        {"next": "FINISH", "task": ""},
    ]
    config = {"name": "mover", "system_prompt": "You move the stage.", "tools": ["move_*"]}
    async with Client(lab.url) as client:
        await data(client, "spawn_agent", config=json.dumps(config))
    async with Client(lab.url) as client:
        text = await data(
            client,
            "query_agent",
            prompt="Compute the wavelength at 200 kV, then move the stage 5 um",
        )
        run = await data(client, "get_run", run_id="last")
        await data(client, "remove_agent", name="mover")

    answer = text.partition("\n\nFINAL ANSWER:\n")[2]
    assert all(words in answer for words in ("wavelength: 2.5079 pm", "moved: 5 µm")), text
    assert answer.endswith("\n> Moved.")
    assert [(step["agent"], step["tool"]) for step in run["steps"]] == [
        ("planner", "compute_wavelength"),
        ("mover", "move_stage"),
    ]
    assert {receipt["step"] for receipt in run["receipts"]} >= {run["steps"][0]["id"]}
    assert all(figure in prompt_of(lab.ollama.requests[-1]) for figure in ("2.50", "moved"))
    assert len(microscope.effects("move_stage")) == 1


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_long_run_reports_progress_and_can_be_cancelled(lab, microscope, mode):
    messages = []

    async def on_progress(_done, _total, message):
        messages.append(message)

    async with Client(lab.url, mode=mode, progress_handler=on_progress) as client:
        run = await data(
            client, "run_workflow", workflow=workflow(("expose", {"seconds": 600})), wait_s=1
        )
        assert run["status"] == "running"
        await eventually(lambda: microscope.effects("expose"))
        assert (await data(client, "cancel_run", run_id=run["run_id"]))["status"] == "cancelled"
        await data(client, "run_workflow", workflow=workflow(("expose", {"seconds": 0.5})))

    assert "expose: shutter open" in messages
    assert await eventually(lambda: microscope.effects("exposure_cancelled"))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (ElicitResult(action="accept", content={"approve": True}), "done"),
        (ElicitResult(action="accept", content={"approve": False}), "failed"),
        (ElicitResult(action="cancel"), "needs_approval"),
        (None, "needs_approval"),
    ],
    ids=["approved", "rejected", "dismissed", "cannot be asked"],
)
async def test_approval_is_put_to_the_person_behind_the_client(
    lab, microscope, mode, reply, status
):
    async def person(message, *_):
        assert "erase_data" in message
        return reply

    async with Client(lab.url, mode=mode, elicitation_handler=reply and person) as client:
        run = await data(client, "run_workflow", workflow=workflow(("erase_data", {})))

    assert (run["status"], len(microscope.effects())) == (status, status == "done")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_wait_is_bounded_after_an_approval_too(lab, microscope, mode):
    async def approve(*_):
        return {"approve": True}

    steps = workflow(("erase_data", {}), ("expose", {"seconds": 600}))
    async with Client(lab.url, mode=mode, elicitation_handler=approve) as client:
        run = await data(client, "run_workflow", workflow=steps, wait_s=0.3)
        while not microscope.effects("erase_data"):  # on a busy machine the question comes later
            run = await data(client, "resume_run", run_id=run["run_id"], wait_s=0.3)
        await eventually(lambda: microscope.effects("expose"))
        await data(client, "cancel_run", run_id=run["run_id"])

    assert run["status"] == "running"
    assert await eventually(lambda: microscope.effects("exposure_cancelled"))


async def test_runs_approve_reaches_the_server(lab, microscope):
    async with Client(lab.url) as client:
        run = await data(client, "run_workflow", workflow=workflow(("erase_data", {})))
        assert (await data(client, "resume_run", run_id=run["run_id"]))[
            "status"
        ] == "needs_approval"

    approved = agent_mcp("runs", "approve", run["run_id"], "--json", env=lab.environment)

    assert (approved.returncode, json.loads(approved.stdout)["status"]) == (0, "done")
    assert len(microscope.effects()) == 1


async def test_files_and_reports_cross_over_mcp(lab, tmp_path):
    async with Client(lab.url) as client:
        handle = await data(client, "upload_file", name="../é 1.txt", content_base64="aGk=")
        [uploaded] = await client.read_resource(
            handle.replace("artifact:", "agent-mcp://artifacts/")
        )
        run = await data(client, "run_workflow", workflow=workflow(("list_devices", {})))
        [report] = await client.read_resource(f"agent-mcp://runs/{run['run_id']}/report")
        with pytest.raises(ToolError, match="outside file_roots"):
            await data(client, "query_agent", prompt="Read it", files=[str(tmp_path / "any.xml")])

    assert handle.endswith("/é 1.txt")
    assert base64.b64decode(uploaded.blob) == b"hi"
    assert "haadf" in report.text


def test_chat_front_ends_can_talk_to_the_swarm(lab):
    answer = "Compute wavelength at voltage 200 kV: wavelength: 2.5079 pm"
    lab.ollama.script = [WAVELENGTH_PLAN] * 2
    client = openai.OpenAI(base_url=f"{lab.base}/v1", api_key="unused")
    [model] = client.models.list()
    asked = [{"role": "user", "content": "Compute the wavelength at 200 kV"}]

    first = client.chat.completions.create(model=model.id, messages=asked).choices[0].message
    again = [*asked, {"role": "assistant", "content": first.content}, *asked]
    chunks = [
        chunk.choices[0]
        for chunk in client.chat.completions.create(model=model.id, messages=again, stream=True)
    ]

    assert first.content.startswith(answer)
    assert "".join(chunk.delta.content or "" for chunk in chunks).startswith(answer)
    assert any(
        "compute_wavelength" in getattr(chunk.delta, "reasoning_content", "") for chunk in chunks
    )
    assert chunks[-1].finish_reason == "stop"
    assert "Earlier request: Compute the wavelength" in prompt_of(lab.ollama.requests[-1])
    with pytest.raises(openai.BadRequestError):
        client.chat.completions.create(model=model.id, messages=[])


def test_health_gives_each_upstreams_state(lab):
    health = httpx.get(f"{lab.base}/health").json()
    assert (health["status"], [one["state"] for one in health["upstreams"].values()]) == (
        "ok",
        ["up"],
    )


async def test_after_kill_9_a_run_resumes_and_asks_about_the_unknown_call(
    fresh_home, microscope, ollama, tmp_path
):
    ollama.script = [call("move_stage", x_um=1), call("expose", seconds=2), "Exposed."]
    with served_swarm(
        tmp_path, model=MODEL, mcp_urls=[microscope.url], startup_agents=[]
    ) as server:
        async with Client(server.url) as client:
            await data(client, "spawn_agent", config=json.dumps(OPERATOR))
            run_id = (await data(client, "start_query", prompt="Move and expose"))["run_id"]
            await eventually(lambda: microscope.effects("expose"))
        server.kill()
        server.start()

        async def approve(*_):
            return {"approve": True}

        async with Client(server.url, elicitation_handler=approve) as client:
            assert await data(client, "list_agents") == ["operator"]
            waiting = await data(client, "get_run", run_id=run_id, wait_s=60)
            assert (waiting["status"], len(microscope.effects("expose"))) == ("needs_approval", 1)
            finished = await data(client, "resume_run", run_id=run_id)

    assert finished["status"] == "done"
    assert (len(microscope.effects("move_stage")), len(microscope.effects("expose"))) == (1, 2)
    assert len(ollama.requests) == 3


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_no_child_outlives_the_server(fresh_home, tmp_path, ending):
    upstream = {"command": [sys.executable, str(PROGRAM), str(tmp_path / "log"), "stdio"]}
    with served_swarm(tmp_path, mcp_urls=[upstream]) as server:
        [child] = server.children
        status = await asyncio.to_thread(getattr(server, ending))
        assert await eventually(lambda: not is_running(child))
        assert status == (0 if ending == "stop" else -9)


async def test_over_stdio_logs_are_json_and_stay_off_stdout(fresh_home, microscope, tmp_path):
    config = write_config(tmp_path, transport="stdio", model="builtin", mcp_urls=[microscope.url])
    log = tmp_path / "stderr"
    transport = StdioTransport(
        COMMAND[0],
        [*COMMAND[1:], "serve", "--yaml", str(config)],
        {"AGENT_MCP_HOME": str(fresh_home)},
        keep_alive=False,
        log_file=log,
    )
    async with Client(transport) as client:
        text = await data(client, "query_agent", prompt="Compute the wavelength at 200 kV")

    entries = [json.loads(line) for line in log.read_text().splitlines() if line.startswith("{")]
    assert "FINAL ANSWER:" in text
    assert "run done" in [entry["message"] for entry in entries]


def test_a_port_in_use_is_one_clear_message(lab):
    refused = agent_mcp("serve", "--port", lab.base.rpartition(":")[2])
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "Address already in use" in refused.stderr
