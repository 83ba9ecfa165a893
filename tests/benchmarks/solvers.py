"""Each solver job on the D150: servers warm, result cache empty."""

import asyncio
import json
import re
import shutil
from dataclasses import dataclass

from agent_mcp import Swarm
from agent_mcp.disk import paths
from agent_mcp.runs.record import value_at
from tests.benchmarks import rivals
from tests.benchmarks.timing import finished, header, row, timed

CRUISE = {"mach": 0.78, "altitude_ft": 35000}
REQUEST = "Estimate block fuel for {} nmi at FL350 and Mach 0.78"
KM_3000 = 3000 / 1.852
FLOW, CYCLE = ["gmsh"], ["openmdao.api", "pycycle.api"]


@dataclass
class Row:
    name: str
    target: float
    ours: tuple | str
    """A tool with its arguments, or a request."""
    our_figure: str
    theirs: dict
    their_figure: str
    preset: str | None = None
    """The peer's preset, where its recipe can stand in for it."""
    keeps_cache: bool = False


def _peer_flow(step, preset):
    return ["su2_run_aero", {**CRUISE, "aoa": 2, "step_path": step, "preset": preset}]


def peer_request(step):
    calls = [
        _peer_flow(step, "laptop"),
        ["pycycle_run_engine", CRUISE],
        ["nseg_run_mission", {"range_nmi": 1500}],
    ]
    return {"warm": FLOW + CYCLE, "calls": calls}


async def step_file(cpacs, folder):
    async with Swarm() as swarm:
        exported = finished(await swarm.call("tigl_export_geometry", {"cpacs_path": cpacs}))
    return str(rivals.in_metres(exported.steps[0].result["step_path"], folder / "aircraft.step"))


def rows(step):
    point = {**CRUISE, "aoa_deg": 2, "step_path": step}

    def aero(name, target, preset, their_preset):
        theirs = {"warm": FLOW, "calls": [_peer_flow(step, their_preset)]}
        ours = ("su2_run_aero", {**point, "preset": preset})
        return Row(
            f"aero point from a STEP, {name}", target, ours, "cl", theirs, "CL", their_preset
        )

    def script(name, warm, arguments):
        return {"warm": warm, "script": name, "arguments": ["--cpacs", "aircraft.xml", *arguments]}

    def request(name, target, range_nmi, keeps_cache):
        # The peer has no cache, so each of these costs it the same; it is timed once.
        theirs = peer_request(step)
        return Row(
            name,
            target,
            REQUEST.format(range_nmi),
            "block_fuel_kg",
            theirs,
            "total_fuel_burned_kg",
            keeps_cache=keeps_cache,
        )

    polar = {"cd0": 0.022, "k": 0.045}
    return [
        aero("laptop", 8, "laptop", "laptop"),
        aero("workstation", 6, "workstation", "workstation"),
        aero("default", 4, "auto", "laptop"),
        Row(
            "five-angle sweep, laptop",
            12,
            (
                "aoa-sweep",
                {**CRUISE, "step_path": step, "preset": "laptop", "angles_deg": [0, 1, 2, 3, 4]},
            ),
            "history.2.cl",
            script(
                "run_aoa_sweep.py",
                FLOW,
                ["--step", step, *["--preset", "laptop", "--aoa-list", "0,1,2,3,4"]],
            ),
            "points.2.CL",
        ),
        Row(
            "engine point",
            8,
            ("pycycle_run_engine", CRUISE),
            "tsfc_per_h",
            {"warm": CYCLE, "calls": [["pycycle_run_engine", CRUISE]]},
            "TSFC_lb_lbf_hr",
        ),
        Row(
            "engine resize",
            10,
            ("engine-resize", {**CRUISE, **polar, "weight_kg": 70_000, "range_nmi": KM_3000}),
            "block_fuel_kg",
            script("run_engine_resize.py", CYCLE, ["--weight", "70000", "--range-km", "3000"]),
            "converged.block_fuel_kg",
        ),
        Row(
            "cruise match, sizing, given polar",
            30,
            (
                "cruise-match",
                {**CRUISE, **polar, "oew_kg": 42_000, "payload_kg": 18_000, "range_nmi": KM_3000},
            ),
            "takeoff_mass_kg",
            script(
                "run_cruise_match.py",
                CYCLE,
                [
                    "--cd0",
                    "0.022",
                    "--k",
                    "0.045",
                    "--oew",
                    "42000",
                    "--payload",
                    "18000",
                    "--range-km",
                    "3000",
                ],
            ),
            "converged.W_TO_kg",
        ),
        Row(
            "Aviary mission",
            2,
            ("aviary_run_mission", {"range_nmi": 1500}),
            "block_fuel_kg",
            {"warm": ["aviary.api"], "calls": [["aviary_run_mission", {"range_nmi": 1500}]]},
            "fuel_burned_kg",
        ),
        request("request to block fuel", 5, 1500, keeps_cache=False),
        request("the same request again", 100, 1500, keeps_cache=True),
        request("with only the range changed", 50, 2000, keeps_cache=True),
    ]


async def measure(options, folder):
    step = await step_file(options.cpacs, folder)
    chosen = [one for one in rows(step) if re.search(options.rows, one.name)]
    theirs = {}
    header(
        "Job",
        "Ours, s",
        "Peer, s" if options.peer else "Recipe, s",
        "Ratio",
        "Target",
        "Our result",
        "Its result",
    )
    async with Swarm() as swarm:
        for one in chosen:
            # Row by row, since the speed of a shared machine drifts from minute to minute.
            if (key := json.dumps(one.theirs)) not in theirs:
                theirs[key] = await asyncio.to_thread(_time_rival, one, options, step)
            if not one.keeps_cache:
                await _warm_up(swarm, one)
                shutil.rmtree(paths.solver_cache())
            seconds, run = await timed(_run(swarm, one, options.cpacs))
            their_seconds, their_result = theirs[key]
            row(
                one.name,
                f"{seconds:.2f}",
                f"{their_seconds:.1f}" if their_seconds else "–",
                f"{their_seconds / seconds:.1f}×" if their_seconds else "–",
                f"{one.target}×",
                _figure(run.steps[-1].result, one.our_figure, options.limit_cl),
                _figure(their_result, one.their_figure, options.limit_cl),
            )
            await swarm.finish_reports()


def _time_rival(one, options, step):
    if options.peer and not options.alone:
        return rivals.run_peer(options.peer.resolve(), options.cpacs, one.theirs)[:2]
    if one.preset and not options.alone:
        return rivals.run_recipe(step, one.preset)
    return None, None


async def _run(swarm, one, cpacs):
    if isinstance(one.ours, str):
        return finished(await swarm.query(one.ours, cpacs_path=cpacs))
    tool, arguments = one.ours
    return finished(await swarm.call(tool, {**arguments, "cpacs_path": cpacs}))


async def _warm_up(swarm, one):
    """The same kind of job on another aircraft, so that only imports and set-up are shared."""
    if isinstance(one.ours, str):
        # Twice: while pyCycle is being imported, only one core meshes, so one mesher stays cold.
        for _ in range(2):
            shutil.rmtree(paths.solver_cache(), ignore_errors=True)
            finished(await swarm.query(one.ours))
            await swarm.finish_reports()
    else:
        tool, arguments = one.ours
        coarse = {"preset": "laptop"} if arguments.get("preset") == "workstation" else {}
        finished(
            await swarm.call(
                tool,
                {**arguments, **coarse} | ({"step_path": None} if "step_path" in arguments else {}),
            )
        )
    await swarm.finish_reports()


def _figure(result, path, limit_cl):
    value, name = value_at(result, path.split(".")), path.rpartition(".")[2]
    if value is None:
        return "–" if result is None else f"none: {json.dumps(result)[:200]}"
    if name.lower() == "cl":
        return f"CL {value:.3f}" + (f" ({value / limit_cl - 1:+.1%})" if limit_cl else "")
    return f"TSFC {value:.3f}" if value < 10 else f"{value:,.0f} kg"
