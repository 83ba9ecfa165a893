"""The swarm as a client's own model meets it: finding tools, calling them, seeing pictures."""

import asyncio
import base64
import io
import json
import os
import shlex
import shutil
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
import mcp_types
import numpy as np
import pytest
from fastmcp import Client
from fastmcp.exceptions import ToolError
from PIL import Image

from agent_mcp.disk.files import found_in_roots
from agent_mcp.server import inherited_tools, replies
from agent_mcp.server.swarm_host import build_server
from tests.cpacs import samples
from tests.support.lab import MODEL, OPERATOR, write_config
from tests.support.processes import agent_mcp
from tests.support.replay_server import ReplayServer
from tests.support.right_model import planning, step
from tests.support.scripted_ollama import call
from tests.support.typescript import with_typescript_sdk


def encoded(pixels, kind):
    Image.fromarray(pixels).save(stream := io.BytesIO(), kind)
    return base64.b64encode(stream.getvalue()).decode()


def opened(block):
    return Image.open(io.BytesIO(base64.b64decode(block)))


@pytest.fixture
def camera():
    """Someone else's server, whose one tool returns a 16-bit TIFF."""
    counts = np.random.default_rng(1).integers(0, 60_000, (32, 48), np.uint16)
    with ReplayServer([{"name": "take.image", "inputSchema": {}}]) as server:
        server.block = {"type": "image", "data": encoded(counts, "TIFF"), "mimeType": "image/tiff"}
        usual = server.result_of
        server.result_of = lambda method, params: (
            {"content": [server.block]} if method == "tools/call" else usual(method, params)
        )
        yield server


@pytest.fixture
async def connect(open_swarm):
    async with AsyncExitStack() as stack:

        async def connect(for_desktop=False, **settings):
            swarm = await open_swarm(from_network=True, **settings)
            client = Client(await build_server(swarm, for_desktop))
            return await stack.enter_async_context(client)

        yield connect


async def test_a_model_can_tell_what_is_attached(connect, microscope):
    client = await connect(mcp_urls=["bundled", {"name": "scope", "url": microscope.url}])
    listed = {tool.name: tool for tool in await client.list_tools()}
    for text in (client.instructions, listed["describe_tools"].description):
        assert "scope (microscope): list_devices" in text
        assert "su2_run_aero" in text
        assert "check_lens" not in text
    assert len(client.instructions) < 2048
    assert all(tool.annotations.read_only_hint is not None for tool in listed.values())
    assert listed["get_run"].annotations.read_only_hint
    assert listed["call_tool"].annotations.destructive_hint


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_later_client_is_told_of_later_tools(open_swarm, rig, mode):
    swarm = await open_swarm(from_network=True, mcp_urls=[rig.url])
    server = await build_server(swarm)
    swarm.toolbox.upstreams[next(iter(swarm.toolbox.upstreams))].connection.tools = [
        mcp_types.Tool(name="anneal", input_schema={"type": "object"})
    ]
    async with Client(server, mode=mode) as client:
        assert "anneal" in client.instructions


async def test_a_long_listing_keeps_every_name_and_gives_the_rest_on_asking(connect, monkeypatch):
    monkeypatch.setattr(inherited_tools, "_MOST_CHARACTERS", 5_000)
    client = await connect(mcp_urls=["bundled"])
    first, *_, last = (await client.call_tool("describe_tools", {})).data["tools"]
    assert ("input_schema" in first, "input_schema" in last) == (True, False)
    [tool] = (await client.call_tool("describe_tools", {"query": "nseg_run_mission"})).data["tools"]
    assert tool["input_schema"]["properties"]["cruise_mach"]["type"] == "number"
    assert "block_fuel_kg (kg)" in tool["results"]


async def test_tools_are_described_by_name_glob_or_purpose(connect):
    client = await connect(allowed_tools=["*_stage", "compute_*", "erase_data", "check_*"])

    async def described(query):
        found = (await client.call_tool("describe_tools", {"query": query})).data["tools"]
        return {tool["name"]: tool for tool in found}

    every = await described("")
    assert list(every) == ["compute_wavelength", "move_stage", "erase_data"]
    voltage = every["compute_wavelength"]["input_schema"]["properties"]["voltage_kv"]
    assert (voltage["unit"], voltage["maximum"]) == ("kilovolt", 1000)
    assert [tool.get("waits_for_approval") for tool in every.values()] == [None, None, True]
    assert list(await described("move_*")) == ["move_stage"]
    assert (
        next(iter(await described("how long is an electron's wavelength"))) == "compute_wavelength"
    )


@pytest.mark.parametrize("exposed", [False, True])
async def test_a_call_keeps_every_rule(connect, microscope, exposed):
    allowed = ["move_stage", "erase_data", "compute_*", "check_lens"]
    client = await connect(allowed_tools=allowed, expose_tools=["*"])

    async def use(name, **arguments):
        request = (
            (name, arguments) if exposed else ("call_tool", {"name": name, "arguments": arguments})
        )
        return await client.call_tool(*request, raise_on_error=False)

    moved = await use("move_stage", x_um=2)
    run = (await client.call_tool("get_run", {"run_id": moved.data["run_id"]})).data
    assert (run["kind"], run["intact"], run["steps"][0]["result"]["moved_um"]) == ("call", True, 2)
    text, link = moved.content
    assert json.loads(text.text)["report_url"] == Path(run["report_path"]).as_uri()
    assert "move_stage" in (await client.read_resource(link.uri))[0].text
    assert (await use("erase_data")).structured_content["status"] == "needs_approval"
    refused = await use("compute_wavelength", voltage_kv=7000)
    assert ("at most 1000" in refused.content[0].text, refused.is_error) == (True, exposed)
    assert (await use("expose", seconds=0)).is_error
    hidden = await use("check_lens", grid=1)
    assert hidden.is_error or hidden.data["error_kind"] == "refused"
    assert [effect["tool"] for effect in microscope.effects()] == ["move_stage"]


async def test_exposed_tools_have_usable_names_and_never_hide_our_own(connect):
    tools = [{"name": name, "inputSchema": {}} for name in ("get_run", "rig.zero", "other")]
    with ReplayServer(tools) as rig:
        client = await connect(
            mcp_urls=[{"name": "rig", "url": rig.url}], expose_tools=["get_*", "rig.*"]
        )
        names = [tool.name for tool in await client.list_tools()]
        for name in ("rig_get_run", "rig_zero"):
            await client.call_tool(name, {})
    assert (names.count("get_run"), "other" in names) == (1, False)
    assert [made["name"] for made in rig.calls] == ["get_run", "rig.zero"]


async def test_a_picture_is_shown_to_the_client_and_to_the_worker(connect, camera, ollama):
    ollama.script = [call("take_image"), "It is noisy."]
    client = await connect(mcp_urls=[camera.url], model=MODEL, startup_agents=[OPERATOR])
    reply = await client.call_tool("query_agent", {"prompt": "Take an image and show it to me"})
    text, picture, _ = reply.content
    assert reply.data == text.text
    assert (picture.mime_type, opened(picture.data).size) == ("image/png", (48, 32))
    assert ollama.requests[1]["messages"][-1]["images"] == [picture.data]


async def test_a_noisy_picture_is_brought_under_a_clients_limit(connect, camera):
    noise = np.random.default_rng(1).integers(0, 255, (1024, 1024, 3), np.uint8)
    camera.block |= {"data": encoded(noise, "PNG"), "mimeType": "image/png"}
    client = await connect(mcp_urls=[camera.url])
    picture = (await client.call_tool("call_tool", {"name": "take.image"})).content[1]
    assert len(picture.data) < 1e6
    assert opened(picture.data).format == "JPEG"


async def test_a_picture_outside_the_shared_folders_is_not_sent(connect, rig, tmp_path):
    Image.new("RGB", (4, 4)).save(private := tmp_path / "private.png")
    rig.replies["measure"] = {"picture_path": str(private)}
    for roots, kinds in (([], []), ([tmp_path], ["image"])):
        client = await connect(mcp_urls=[rig.url], file_roots=roots)
        reply = await client.call_tool("call_tool", {"name": "measure"})
        assert [block.type for block in reply.content[1:-1]] == kinds


async def test_an_artifact_is_read_with_its_own_type(connect, camera):
    client = await connect(mcp_urls=[camera.url])
    run = (await client.call_tool("call_tool", {"name": "take.image"})).data
    [made] = run["steps"]
    for address in (
        f"runs/{run['run_id']}/steps/{made['id']}/attachments",
        made["result"]["attachments"][0].replace("artifact:", "artifacts/"),
    ):
        [content] = await client.read_resource(f"agent-mcp://{address}")
        assert (content.mime_type, content.blob) == ("image/tiff", camera.block["data"])


async def test_a_long_run_outlasts_the_call_and_tells_its_progress(connect, ollama, monkeypatch):
    monkeypatch.setattr(replies, "USUAL_WAIT_S", 0.2)
    ollama.script = [call("expose", seconds=600)]
    client = await connect(for_desktop=True, model=MODEL, startup_agents=[OPERATOR])
    said = (await client.call_tool("query_agent", {"prompt": "Expose the sample"})).data
    assert "is still going. Call get_run(" in said
    asking, heard = {"run_id": said.split()[1], "wait_s": 3600}, []

    async def hear(_progress, _total, message):
        heard.append(message)

    async with asyncio.timeout(60):
        while "shutter open" not in str(heard):
            run = (await client.call_tool("get_run", asking, progress_handler=hear)).data
    [under_way] = run["progress"]
    assert (under_way["tool"], under_way["message"]) == ("expose", "expose: shutter open")
    assert (await client.call_tool("cancel_run", {"run_id": run["run_id"]})).data[
        "status"
    ] == "cancelled"
    with pytest.raises(ToolError, match="There is no tool"):
        await client.call_tool("call_tool", {"name": "absent"})


@pytest.fixture
def chat(open_swarm):
    async def chat(messages, **settings):
        app = (await build_server(await open_swarm(from_network=True, **settings))).http_app()
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            reply = await client.post(
                "http://127.0.0.1/v1/chat/completions", json={"messages": messages}
            )
        return reply.json()["choices"][0]["message"]["content"]

    return chat


RULE = {"role": "system", "content": "Never exceed 3 kV"}
PICTURE = encoded(np.zeros((8, 8), np.uint8), "PNG")
WITH_PICTURE = {
    "role": "user",
    "content": [
        {"type": "text", "text": "Take an image like this one"},
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PICTURE}"}},
    ],
}


async def test_the_chat_route_uses_a_system_message_and_pictures(chat, camera, ollama):
    ollama.script = [call("take_image"), "Here it is."]
    answer = await chat(
        [RULE, WITH_PICTURE], mcp_urls=[camera.url], model=MODEL, startup_agents=[OPERATOR]
    )
    system, request = ollama.requests[0]["messages"]
    assert system["content"].endswith("Never exceed 3 kV")
    assert opened(request["images"][0]).size == (8, 8)
    assert opened(answer.partition("(data:image/png;base64,")[2].partition(")")[0]).size == (48, 32)


async def test_the_planner_is_given_the_system_message_too(chat, rig, ollama):
    ollama.script = planning({"Move the rig to 3": [step("move", x="3")]})
    await chat(
        [RULE, {"role": "user", "content": "Move the rig to 3"}], mcp_urls=[rig.url], model=MODEL
    )
    assert "Never exceed 3 kV" in ollama.requests[0]["messages"][0]["content"]


async def test_the_chat_route_says_what_it_could_not_use(chat):
    answer = await chat([RULE, WITH_PICTURE])
    assert "The system message was not used" in answer
    assert "No model looked at your picture" in answer


def entry_for(client, *options):
    printed = agent_mcp("connect", client, *options).stdout
    if client == "claude-code":
        return json.loads(shlex.split(printed)[-1])
    return json.loads(printed)["servers" if client == "vscode" else "mcpServers"]["agent-mcp"]


async def test_each_clients_entry_starts_the_swarm(fresh_home, microscope, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    config = write_config(tmp_path, mcp_urls=[microscope.url])
    monkeypatch.chdir(tmp_path)
    clients = ("claude-desktop", "claude-code", "cursor", "vscode")
    entry, *others = (
        entry_for(client, "--yaml", "agent.yaml", "--folder", ".") for client in clients
    )
    assert all(other | {"type": "stdio"} == entry | {"type": "stdio"} for other in others)
    assert "sk-test" not in str(entry)
    async with Client({"mcpServers": {"swarm": entry | {"cwd": "/"}}}) as client:
        run = (await client.call_tool("call_tool", {"name": "list_devices"})).data
        asked = await client.call_tool("start_query", {"prompt": "Hi", "files": [str(config)]})
    assert str(config) in asked.data["input_files"].values()
    assert Path(run["report_path"]).is_relative_to(fresh_home)


@pytest.mark.slow
@pytest.mark.solver
def test_the_typescript_sdk_gets_a_block_fuel_and_the_pressure_picture():
    program = with_typescript_sdk(Path(__file__).with_name("desktop_client.mjs"))
    command = [*program, json.dumps(entry_for("claude-desktop"))]
    got = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert "nseg_run_mission" in got["instructions"]
    assert all("input_schema" in tool for tool in got["tools"])
    assert 6_000 < got["fuel"]["result"]["block_fuel_kg"] < 11_000
    [picture] = [block for block in got["aero"]["content"] if block["type"] == "image"]
    assert len(opened(picture["data"]).getcolors(2**24)) > 1000


async def test_every_bundled_tool_is_described_whole():
    async with Client({"mcpServers": {"swarm": entry_for("claude-desktop")}}) as client:
        described = (await client.call_tool("describe_tools")).structured_content
    assert len(described["tools"]) >= 20
    assert all("input_schema" in tool for tool in described["tools"])


async def test_a_client_names_a_file_in_a_shared_folder_by_its_name_alone(connect, tmp_path):
    (folder := tmp_path / "aircraft").mkdir()
    jet = samples.aircraft_file(folder, name="jet.xml")
    (folder / "link.xml").symlink_to(samples.aircraft_file(tmp_path, name="private.xml"))
    client = await connect(mcp_urls=["bundled"], file_roots=[tmp_path / "other", folder])
    for tool, arguments in [
        ("query_agent", {"prompt": "Estimate the weights of jet.xml"}),
        ("query_agent", {"prompt": "Estimate the weights", "files": ["jet.xml"]}),
        ("call_tool", {"name": "weights_estimate", "arguments": {"cpacs_path": "jet.xml"}}),
    ]:
        await client.call_tool(tool, arguments)
        run = (await client.call_tool("get_run", {"run_id": "last"})).structured_content
        assert (run["status"], [*run["input_files"].values()]) == ("done", [str(jet)])
    for name in ("../private.xml", "link.xml", "absent.xml"):
        with pytest.raises(ToolError, match="outside file_roots"):
            await client.call_tool("query_agent", {"prompt": "Weigh it", "files": [name]})


@pytest.mark.parametrize(("command", "has_path"), [("python", True), ("/usr/bin/rig", False)])
def test_connect_passes_on_the_path_that_finds_a_servers_command(tmp_path, command, has_path):
    servers = {"mcpServers": {"rig": {"command": command}}}
    (path := tmp_path / "servers.yaml").write_text(json.dumps(servers))
    printed = json.loads(agent_mcp("connect", "cursor", "--yaml", path).stdout)
    [entry] = printed["mcpServers"].values()
    assert ("PATH" in entry["env"]) == has_path
    if has_path:
        assert shutil.which("sh", path=entry["env"]["PATH"]) == shutil.which("sh")
        assert entry["env"]["PATH"].startswith(os.environ["PATH"].partition(os.pathsep)[0])


@pytest.mark.parametrize("works_in_a_root", [False, True])
async def test_a_relative_name_is_sent_and_recorded_as_the_path_that_was_checked(
    connect, tmp_path, monkeypatch, works_in_a_root
):
    roots = [tmp_path / "first", tmp_path / "second"]
    for root, name in zip(roots, ("one.txt", "two.txt"), strict=True):
        root.mkdir()
        (root / name).write_text(name)
    monkeypatch.chdir(roots[0] if works_in_a_root else tmp_path)
    schema = {"properties": {"notes_path": {"type": "string", "format": "path"}}}
    tool = {"name": "count_letters", "inputSchema": schema, "_meta": {"agent-mcp": {"pure": True}}}
    with ReplayServer([tool]) as server:
        client = await connect(mcp_urls=[server.url], file_roots=roots)
        await client.call_tool(
            "query_agent", {"prompt": "Count the letters of one.txt and two.txt"}
        )
        run = (await client.call_tool("get_run", {"run_id": "last"})).structured_content
    whole = [str(roots[0] / "one.txt"), str(roots[1] / "two.txt")]
    assert [step["arguments"]["notes_path"] for step in run["steps"]] == whole
    assert sorted(run["input_files"].values()) == whole


def test_a_relative_name_tells_nothing_of_the_folders_that_it_passes_through(tmp_path):
    for folder in ("shared", "private/there"):
        (tmp_path / folder).mkdir(parents=True)
    (file := tmp_path / "shared" / "a.txt").touch()
    for passed in ("there", "absent"):
        name = f"../private/{passed}/../../shared/a.txt"
        assert found_in_roots(name, [tmp_path / "shared"]) == str(file)
