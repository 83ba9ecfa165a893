"""Start-up, memory, each interface, and inputs far larger than usual."""

import asyncio
import copy
import subprocess
import sys
from contextlib import suppress
from itertools import product

import psutil
from fastmcp import Client
from lxml import etree

from agent_mcp import Swarm
from agent_mcp.disk.yaml_files import as_yaml
from tests.benchmarks.solvers import REQUEST
from tests.benchmarks.timing import finished, header, row, timed
from tests.support.lab import served_swarm
from tests.support.processes import COMMAND
from tests.support.replay_server import ReplayServer

ADJECTIVES = "red green blue amber violet north south east west upper"
PARTS = "pump valve mirror laser heater stage filter shutter magnet camera"
VALUES = "pressure voltage current angle offset gain drift noise flow strain"


async def show(name, awaitable):
    seconds, value = await timed(awaitable)
    row(name, f"{seconds:.2f} s")
    return value


def command(*arguments, program=COMMAND):
    return asyncio.to_thread(
        subprocess.run, [*program, *arguments], capture_output=True, check=True
    )


def memory_mb(pid):
    """Of a process and all its children, with shared pages counted once."""
    total = 0
    root = psutil.Process(pid)
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            info = process.memory_full_info()
            total += getattr(info, "pss", info.rss)
    return round(total / 2**20)


async def measure(options, folder):
    header("What", "Measured")
    await command("tools")
    await show("`import typer`", command("-c", "import typer", program=[sys.executable]))
    await show("`--help`", command("--help"))
    await interfaces(options.cpacs, folder)
    async with Swarm() as swarm:
        await large_study(swarm, options.cpacs, folder)
        await large_file(swarm, options.cpacs, folder)
        await another_aircraft(swarm)
        await many_runs(swarm, options.cpacs)
    if options.vtu:
        await show(
            f"`render` of a {options.vtu.stat().st_size / 1e6:.0f} MB solution, command line",
            command("render", options.vtu, "-o", folder / "large.png"),
        )
    await many_tools()


async def interfaces(cpacs, folder):
    request = REQUEST.format(1500)
    await show(
        "main job, command line, nothing warm or cached",
        command("query", "--cpacs", cpacs, request),
    )
    await show("the same again, command line", command("query", "--cpacs", cpacs, request))
    with served_swarm(folder, file_roots=[str(cpacs.parent)]) as server:
        row("idle server, memory", f"{memory_mb(server.process.pid)} MB")
        async with Client(server.url) as client:

            def ask(text):
                return client.call_tool("query_agent", {"prompt": text, "files": [str(cpacs)]})

            job = asyncio.create_task(ask(request.replace("0.78", "0.76") + ", workstation preset"))
            peak = 0
            while not job.done():
                peak = max(peak, memory_mb(server.process.pid))
                await asyncio.sleep(0.3)
            row("main job at the workstation preset, peak memory", f"{peak} MB")
            await ask(request)
            await show("the same again, MCP", ask(request))


async def large_study(swarm, cpacs, folder):
    points = {"range_nmi": list(range(500, 2500, 40)), "payload_kg": list(range(5000, 15000, 1000))}
    steps = [
        {"id": "aero", "tool": "su2_run_aero", "with": {"mach": 0.78, "altitude_ft": 35000}},
        {
            "id": "engine",
            "tool": "pycycle_run_engine",
            "with": {"mach": 0.78, "altitude_ft": 35000},
        },
        {"id": "fuel", "tool": "nseg_run_mission", "for_each": points},
    ]
    (path := folder / "study.yaml").write_text(
        as_yaml({"inputs": {"cpacs_path": str(cpacs)}, "steps": steps})
    )
    finished(await swarm.query(REQUEST.format(1500), cpacs_path=cpacs))
    await swarm.finish_reports()
    finished(await show("500 missions on one polar, Python", swarm.run_workflow(path)))


async def large_file(swarm, cpacs, folder):
    tree = etree.parse(cpacs)
    airfoils = tree.find(".//wingAirfoils")
    for number in range(30_000_000 // len(etree.tostring(airfoils[0]))):
        airfoils.append(copy.deepcopy(airfoils[0]))
        airfoils[-1].set("uID", f"spare{number}")
    tree.write(path := folder / "large.xml")
    finished(
        await show(
            "main job on a 30 MB CPACS file, solves cached",
            swarm.query(REQUEST.format(1500), cpacs_path=path),
        )
    )


async def another_aircraft(swarm):
    await swarm.finish_reports()
    finished(await show("main job on the example, Python", swarm.query(REQUEST.format(1500))))
    await swarm.finish_reports()


async def many_runs(swarm, cpacs):
    finished(await swarm.call("weights_estimate", {"cpacs_path": cpacs}))
    swarm.store.connection.execute(
        """
        WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 100000)
        INSERT INTO runs SELECT -n, 'copy' || n, created_at, status, thread_id, subject,
            subject_hash, owner, signal, "order", record, seal
        FROM copies, (SELECT * FROM runs ORDER BY position DESC LIMIT 1)
        """
    )
    # Otherwise the next write would pay for emptying the log of these copies.
    swarm.store.forget_deleted()
    await show("`ask` among 100,000 runs, Python", swarm.ask("What is the current CD?", cpacs))
    finished(
        await show(
            "main job again among them, Python", swarm.query(REQUEST.format(1500), cpacs_path=cpacs)
        )
    )


async def many_tools():
    tools = [
        {
            "name": f"read_{adjective}_{part}_{value}",
            "description": f"Read the {value} of the {adjective} {part}.",
            "inputSchema": {"type": "object", "properties": {}},
            "_meta": {"agent-mcp": {"pure": True}},
        }
        for adjective, part, value in product(ADJECTIVES.split(), PARTS.split(), VALUES.split())
    ]
    with ReplayServer(tools) as upstream:
        async with Swarm(mcp_urls=[upstream.url]) as swarm:
            for name, request in (("first", "amber laser drift"), ("next", "west pump gain")):
                run = await show(
                    f"{name} query among 1,000 tools, Python", swarm.query(f"Read the {request}")
                )
                assert [step.tool for step in run.steps] == ["read_" + request.replace(" ", "_")], (
                    run.answer
                )
