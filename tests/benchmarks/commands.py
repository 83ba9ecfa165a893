"""Start-up against the frameworks' own import, and every command through each interface."""

import asyncio
import statistics
import sys
import time

from fastmcp import Client

from agent_mcp import Swarm
from agent_mcp.disk.yaml_files import as_yaml
from tests.benchmarks.scale import command
from tests.benchmarks.solvers import REQUEST
from tests.benchmarks.timing import finished, header, row, timed
from tests.support.lab import served_swarm

FRAMEWORKS = "from fastmcp import FastMCP; from langgraph.graph import StateGraph"
ROUNDS = 7
QUESTION = "What is the block fuel?"


async def measure_start_up(options, folder):
    def request():
        return command("query", "--cpacs", options.cpacs, REQUEST.format(1500))

    def frameworks():
        return command("-c", FRAMEWORKS, program=[sys.executable])

    for _ in range(2):
        await request()
    await frameworks()
    # In turn, since the speed of a shared machine drifts.
    rounds = [[(await timed(each()))[0] for each in (request, frameworks)] for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    header("Repeated request, s", "Importing FastMCP and LangGraph, s", "Ratio", "Aim")
    row(f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}×", "at most 1.3×")


async def measure(options, folder):
    header("Command", "Command line, s", "MCP, s", "Python, s", "Longest stall of the loop, s")
    with served_swarm(folder, file_roots=[str(options.cpacs.parent)]) as server:
        async with Swarm() as swarm, Client(server.url) as client:
            for missions in sorted({1, options.missions}):
                study = write_study(folder, options.cpacs, missions)
                run = finished(await swarm.run_workflow(study))
                size = f", {missions:,} mission(s)"
                for name, ways in on_a_record(swarm, run.run_id, options.cpacs, study).items():
                    await show(name + size, client, *ways)
            for name, ways in on_an_aircraft(swarm, str(options.cpacs)).items():
                await show(name, client, *ways)


def write_study(folder, cpacs, missions):
    ranges = [600 + point * 1000 / missions for point in range(missions)]
    steps = [
        {"id": "aero", "tool": "vlm_run_aero"},
        {"id": "engine", "tool": "pycycle_run_engine"},
        {"id": "fuel", "tool": "nseg_run_mission", "for_each": {"range_nmi": ranges}},
    ]
    (path := folder / "study.yaml").write_text(
        as_yaml({"inputs": {"cpacs_path": str(cpacs)}, "steps": steps})
    )
    return path


def on_a_record(swarm, run_id, cpacs, study):
    """For each: the command line's words, the MCP call, and the Python call."""
    return {
        "`runs show`": (
            ["runs", "show", run_id],
            ("get_run", {"run_id": run_id}),
            lambda: swarm.runs.wait(run_id),
        ),
        "`runs report`": (["runs", "report", run_id], None, None),
        "`runs list`": (["runs", "list"], ("list_runs", {}), None),
        "`ask`": (
            ["ask", QUESTION, "--cpacs", cpacs],
            ("ask_runs", {"question": QUESTION, "file": str(cpacs)}),
            lambda: swarm.ask(QUESTION, cpacs),
        ),
        "`run`": (["run", study], None, lambda: swarm.run_workflow(study)),
    }


def on_an_aircraft(swarm, cpacs):
    request = "Quick estimate of block fuel for 1200 nmi"
    arguments = {"cpacs_path": cpacs}
    return {
        "`query`, with no CFD": (
            ["query", request, "--cpacs", cpacs],
            ("query_agent", {"prompt": request, "files": [cpacs]}),
            lambda: swarm.query(request, **arguments),
        ),
        "`brief`": (
            ["brief", request, "--cpacs", cpacs],
            ("author_workflow", {"prompt": request, "files": [cpacs]}),
            lambda: swarm.brief(request, **arguments),
        ),
        "`call weights_estimate`": (
            ["call", "weights_estimate", "--cpacs", cpacs],
            ("call_tool", {"name": "weights_estimate", "arguments": arguments}),
            lambda: swarm.call("weights_estimate", arguments),
        ),
        "`tools`": (["tools"], ("describe_tools", {}), None),
        "`skills`": (["skills"], None, None),
        "`connect`": (["connect", "cursor"], None, None),
    }


async def show(name, client, words, tool_call, python_call):
    cells = [(await timed(command(*words)))[0], None, None, None]
    if tool_call:
        await client.call_tool(*tool_call)
        cells[1], _ = await timed(client.call_tool(*tool_call))
    if python_call:
        cells[2:] = await timed(longest_stall(python_call()))
    row(name, *("–" if seconds is None else f"{seconds:.2f}" for seconds in cells))


async def longest_stall(work):
    """How long another run of the same swarm would have had to wait, at worst."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.wait([task], timeout=0.005)
        longest = max(longest, time.perf_counter() - before)
    task.result()
    return longest
