import asyncio
import json
import sys
from contextlib import ExitStack

import pytest

from agent_mcp.errors import ArgumentError
from agent_mcp.toolbox import connection
from agent_mcp.toolbox.spec import alternatives
from tests.support.lab import MODEL, OPERATOR, PROGRAM, Microscope
from tests.support.processes import eventually, free_port
from tests.support.replay_server import ReplayServer
from tests.support.scripted_ollama import call

ANY_OBJECT = {"type": "object", "properties": {}}


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(connection, "CHECK_EVERY_S", 0.2)


def over_stdio(folder):
    (log := folder / "effects.jsonl").touch()
    return log, {"name": "scope", "command": [sys.executable, str(PROGRAM), str(log), "stdio"]}


async def test_a_server_that_is_down_at_start_joins_later(open_swarm, microscope, tmp_path):
    port = free_port()
    late = {"name": "late", "url": f"http://127.0.0.1:{port}/mcp"}
    swarm = await open_swarm(mcp_urls=[microscope.url, late])

    assert (await swarm.call("list_devices", {})).status == "done"
    with pytest.raises(ArgumentError, match="The tool server late is down"):
        await swarm.call("get_cryostat", {})
    with Microscope(tmp_path, port, "extra"):
        await eventually(lambda: "get_cryostat" in swarm.toolbox.tools)
        assert (await swarm.call("get_cryostat", {})).steps[0].result == {"result": "cold"}


async def test_a_call_with_effects_is_not_sent_again_when_its_server_dies(open_swarm, tmp_path):
    with Microscope(tmp_path, free_port()) as dying:
        swarm = await open_swarm(mcp_urls=[dying.url])
        run = await swarm.call("crash", {})
        assert run.status == "failed"
        assert "unknown, so it was not sent again" in run.answer

        dying.kill()
        dying.start()
        assert (await swarm.call("move_stage", {"x_um": 1})).status == "done"
        assert [effect["tool"] for effect in dying.effects()] == ["crash", "move_stage"]


async def test_a_stdio_server_is_restarted_and_only_a_pure_call_is_retried(open_swarm, tmp_path):
    log, entry = over_stdio(tmp_path)
    swarm = await open_swarm(mcp_urls=[entry])

    assert (await swarm.call("crash_once", {})).steps[0].result == {"survived": True}
    assert (await swarm.call("crash", {})).status == "failed"
    assert (await swarm.call("list_devices", {})).status == "done"
    assert log.read_text().count('"crash"') == 1


async def test_a_forgotten_session_is_renewed_before_a_call_with_effects(open_swarm, monkeypatch):
    monkeypatch.setattr(connection, "CHECK_EVERY_S", 60)
    with ReplayServer([{"name": "fire", "inputSchema": ANY_OBJECT}]) as old:
        swarm = await open_swarm(mcp_urls=[old.url])
        old.sessions.clear()
        await asyncio.sleep(0.15)

        assert (await swarm.call("fire", {})).status == "done"
        assert len(old.calls) == 1


async def test_changed_tools_are_noticed(open_swarm):
    with ReplayServer([{"name": "first", "inputSchema": ANY_OBJECT}]) as changing:
        swarm = await open_swarm(mcp_urls=[changing.url])
        changing.tools = [{"name": "second", "inputSchema": ANY_OBJECT}]
        await eventually(lambda: list(swarm.toolbox.tools) == ["second"])
        assert (await swarm.call("second", {})).status == "done"


async def test_only_clashing_names_get_a_prefix(open_swarm):
    def tools(*names):
        return [{"name": name, "inputSchema": ANY_OBJECT} for name in names]

    with ReplayServer(tools("ping", "lift")) as one, ReplayServer(tools("ping")) as two:
        entries = [{"name": "one", "url": one.url}, {"name": "two", "url": two.url}]
        swarm = await open_swarm(mcp_urls=entries)
        await swarm.call("two_ping", {})

        assert list(swarm.toolbox.tools) == ["one_ping", "lift", "two_ping"]
        assert (one.calls, two.calls[0]["name"]) == ([], "ping")
        assert [tool.name for tool in swarm.toolbox.public_tools(["one_*"])] == ["one_ping", "lift"]
        assert len(swarm.toolbox.public_tools(["ping"])) == 2


async def test_faulty_schemas_cost_no_tool(open_swarm):
    faulty = [
        {"name": "untyped_output", "inputSchema": ANY_OBJECT, "outputSchema": {"anyOf": []}},
        {"name": "untyped_input", "inputSchema": {"properties": {}}},
        {"name": "no_schema"},
        {
            "name": "nonsense",
            "inputSchema": {"properties": {"x": {"type": "float"}}, "required": 1},
        },
        {"name": "lost_ref", "inputSchema": {"properties": {"x": {"$ref": "#/$defs/gone"}}}},
        {"name": "bad_hints", "inputSchema": ANY_OBJECT, "_meta": {"agent-mcp": {"needs": 3}}},
    ]
    with ReplayServer([*faulty, {"description": "nameless"}], page_size=2) as server:
        swarm = await open_swarm(mcp_urls=[server.url])
        for tool in faulty:
            arguments = dict.fromkeys(swarm.toolbox.tools[tool["name"]].parameters, 1)
            assert (await swarm.call(tool["name"], arguments)).status == "done"


async def test_headers_come_from_the_environment(open_swarm, monkeypatch):
    monkeypatch.setenv("SCOPE_KEY", "k-123456789")
    with ReplayServer([]) as server:
        await open_swarm(mcp_urls=[{"url": server.url, "headers": {"X-Key": "${SCOPE_KEY}"}}])
        assert {headers["X-Key"] for headers in server.headers} == {"k-123456789"}


def example_of(schema, root=None):
    root = root or schema
    if "$ref" in schema:
        return example_of(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    option = next(
        (one for one in alternatives(schema) if {"type", "enum"} & one.keys()), {"type": "string"}
    )
    if "enum" in option:
        return option["enum"][0]
    if option["type"] == "object":
        return {
            name: example_of(option["properties"][name], root)
            for name in option.get("required", [])
        }
    return {"string": "a", "number": 1, "integer": 1, "boolean": True, "array": []}[option["type"]]


@pytest.fixture
def public_servers(public_data):
    with ExitStack() as stack:
        yield [
            {
                "name": path.stem,
                "url": stack.enter_context(ReplayServer(json.loads(path.read_text()))).url,
            }
            for path in sorted((public_data / "public-servers").glob("*.json"))
        ]


async def test_all_68_public_tools_are_listed_and_callable(open_swarm, public_servers):
    swarm = await open_swarm(mcp_urls=public_servers)
    tools = swarm.toolbox.public_tools()

    assert len(tools) == 68
    for tool in tools:
        run = await swarm.call(tool.name, example_of(tool.input_schema))
        if tool.destructive:
            run = await swarm.decide(run, approved=True)
        assert run.status == "done", run.answer
        assert run.steps[0].result["called"] == tool.upstream_name


async def test_a_worker_among_the_public_tools_fits_8k(open_swarm, public_servers, ollama):
    ollama.context_tokens = 8192
    ollama.script = [
        call("find_tools", query="export the wing as a mesh"),
        call("report_done", summary="Looked."),
    ]
    swarm = await open_swarm(mcp_urls=public_servers, model=MODEL, startup_agents=[OPERATOR])

    run = await swarm.query("Open a CPACS file and summarise the wing")

    before, after = (
        {tool["function"]["name"] for tool in sent["tools"]} for sent in ollama.requests
    )
    assert run.status == "done"
    assert {"open_cpacs", "get_wing_summary", "find_tools"} <= before
    assert "export_component_mesh" in after
    assert all(
        len(json.dumps([sent["messages"], sent["tools"]])) / 3 < 8192 for sent in ollama.requests
    )


@pytest.mark.parametrize(
    ("block", "status"),
    [
        ({"type": "text", "text": '{"error": {"code": 5, "message": ""}}'}, "failed"),
        ({"type": "image", "data": "a", "mimeType": "image/png"}, "failed"),
        ({"type": "text", "text": r'{"name": "caf\udce9"}'}, "done"),
        ({"type": "text", "text": '{"length": 2.5, "error": 0.01}'}, "done"),
        ({"type": "text", "text": '{"error": 404}'}, "failed"),
    ],
    ids=["blank error", "bad base64", "half a surrogate", "an uncertainty", "an error's code"],
)
async def test_an_odd_reply_is_still_recorded(open_swarm, block, status):
    with ReplayServer([{"name": "fire", "inputSchema": ANY_OBJECT}]) as server:
        swarm = await open_swarm(mcp_urls=[server.url])
        listing = server.result_of
        server.result_of = lambda method, params: (
            {"content": [block]} if method == "tools/call" else listing(method, params)
        )
        run = await swarm.call("fire", {})
    assert (run.status, len(run.steps)) == (status, 1)
