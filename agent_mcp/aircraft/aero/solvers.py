"""The jobs behind a flow solution: each is cached alone, so one mesh serves every angle."""

import asyncio
import math
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_mcp import jobs
from agent_mcp.aircraft import geometry
from agent_mcp.aircraft.aero.flow.loading import WallLoads
from agent_mcp.aircraft.aero.flow.settings import RESTART_FILE, FlowCase
from agent_mcp.aircraft.aero.flow.solve import Solution
from agent_mcp.aircraft.aero.meshing import model, sizing
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.disk.paths import expanded
from agent_mcp.errors import InputError
from agent_mcp.machine import programs

_MESHING = "agent_mcp.aircraft.aero.meshing"
_LARGEST_FILE_BYTES = {"step_path": 500e6, "mesh_path": 2e9}
_BASE_BYTES = 200_000_000
_BYTES_PER_CELL = 2200
# Hexahedra and prisms have five times the points of as many tetrahedra, and RANS more equations.
_BYTES_PER_GIVEN_CELL = 5000
# With fewer, dividing the mesh costs what it saves.
_CELLS_PER_RANK = 10_000
_LONGEST_SOLVE_S = 48 * 3600
# From density 24 to 48, six trims of five aircraft gain 2% to 13% of their lift.
_LOST_LIFT_TIMES_DENSITY_SQUARED, _MOST_LOST_LIFT = 60, 0.2


@dataclass(frozen=True)
class PreparedDomain:
    """The air around one shape, and the job folder that holds its files."""

    domain: model.Domain
    folder: Path


@dataclass(frozen=True)
class MeshFiles:
    """A volume mesh, by the job folder that holds its files."""

    folder: Path
    cells: int
    surface_density: float | None
    """None for a user's own."""


@dataclass(frozen=True)
class Flow:
    """SU2's solution on one mesh, and the job folder that holds its files."""

    mesh: MeshFiles
    solution: Solution
    loading: WallLoads
    folder: Path


def memory_bytes(cells: int) -> int:
    """Estimate the peak memory to mesh and solve this many cells. SU2 sets the peak."""
    return _BASE_BYTES + _BYTES_PER_CELL * cells


async def prepare_aircraft(document: Document, farfield_factor: float) -> PreparedDomain:
    layout = geometry.measure(document)
    sweeps = (wing.mid_chord_sweep_deg for wing in layout.wings if wing.role == "main")
    sweep, half_model = math.tan(math.radians(next(sweeps, 0))), layout.symmetric
    brep = await geometry.loft_for_meshing(document, sizing.frame_for_sweep(sweep, half_model))
    known = {"bounds": layout.bounds, "half_model": half_model, "sweep": sweep}
    parts = (*layout.wings, *layout.fuselages, *layout.nacelles, *layout.pylons)
    known["wetted_area_m2"] = sum(part.wetted_area_m2 for part in parts)
    return await _prepare("around_loft", farfield_factor, max_cores=1, solid_file=brep, **known)


async def prepare_step(
    step: Path, unit: model.LengthUnit | None, farfield_factor: float
) -> PreparedDomain:
    step = _checked(step, "step_path")
    # A STEP's several solids are fused here, which a second core speeds up.
    return await _prepare(
        "around_step", farfield_factor, max_cores=2, solid_file=step, length_unit=unit
    )


async def _prepare(
    function: str, farfield_factor: float, max_cores: int, **inputs: Any
) -> PreparedDomain:
    job = jobs.Job(
        f"{_MESHING}.domain:{function}",
        {**inputs, "farfield_factor": float(farfield_factor)},
        solver=jobs.with_version("gmsh"),
        max_cores=max_cores,
        timeout_s=1800,
    )
    outcome = await jobs.run(job)
    return PreparedDomain(model.Domain.model_validate(outcome.value), outcome.folder)


async def adopt_mesh(mesh_file: Path, unit: model.LengthUnit | None) -> PreparedDomain:
    inputs = {"mesh_file": _checked(mesh_file, "mesh_path"), "length_unit": unit}
    outcome = await jobs.run(jobs.Job(f"{_MESHING}.adopt:adopt", inputs))
    return PreparedDomain(model.UsersMesh.model_validate(outcome.value), outcome.folder)


async def solve_on_each_mesh(
    prepared: PreparedDomain, densities: list[float], case: FlowCase
) -> list[Flow]:
    """Mesh at each density in parallel, and solve the meshes coarsest first.

    A coarse mesh is solved while the next is being made. The finer one then has every core, and a
    trim on it starts from the angle and the flow already found.
    """
    if isinstance(prepared.domain, model.UsersMesh):
        return [
            await _solve(prepared, MeshFiles(prepared.folder, prepared.domain.cells, None), case)
        ]
    *coarser, finest = densities
    if not coarser:
        start_case = _started_at(case, case.aoa_deg, _lost_lift(finest))
        return [await _solve(prepared, await _generate(prepared, finest), start_case)]
    # The coarser ones ask for a core first, since the finest solve waits longer for them.
    flows, mesh = await gather_or_cancel(
        solve_on_each_mesh(prepared, coarser, case), _generate(prepared, finest)
    )
    start, last = None, flows[-1]
    if case.target_cl is not None and last.solution.converged:
        more = _lost_lift(finest) - _lost_lift(coarser[-1])
        case, start = _started_at(case, last.solution.aoa_deg, more), last.folder / RESTART_FILE
    return [*flows, await _solve(prepared, mesh, case, start)]


def _lost_lift(density: float) -> float:
    """The share of an airliner's lift that a mesh typically loses. It only starts a trim."""
    return min(_MOST_LOST_LIFT, _LOST_LIFT_TIMES_DENSITY_SQUARED / density**2)


def _started_at(case: FlowCase, aoa_deg: float, more_lift: float) -> FlowCase:
    """A trim that starts where `aoa_deg` would give this share more of its lift."""
    if case.target_cl is None:
        return case
    angle = aoa_deg + more_lift * case.target_cl / case.lift_slope_per_deg
    return case.model_copy(update={"aoa_deg": round(angle, 2)})


async def _generate(prepared: PreparedDomain, density: float) -> MeshFiles:
    job = jobs.Job(
        f"{_MESHING}.generate:generate",
        {
            "domain_file": prepared.folder / model.DOMAIN_FILE,
            "body_points": prepared.folder / model.BODY_POINTS_FILE,
            "domain": prepared.domain.model_dump(),
            "surface_density": density,
        },
        solver=jobs.with_version("gmsh"),
        # The solver's need, so that a mesh which could not be solved is never made.
        memory_bytes=memory_bytes(
            sizing.predict_cells(prepared.domain.shape, prepared.domain.half_model, density)
        ),
    )
    outcome = await jobs.run(job)
    return MeshFiles(outcome.folder, outcome.value, density)


async def _solve(
    prepared: PreparedDomain, mesh: MeshFiles, case: FlowCase, start: Path | None = None
) -> Flow:
    own = mesh.surface_density is None
    job = jobs.Job(
        "agent_mcp.aircraft.aero.flow.solve:solve",
        {
            "mesh": mesh.folder / model.MESH_FILE,
            "wall": mesh.folder / model.WALL_FILE,
            "shape": prepared.domain.shape.model_dump(),
            "case": case.model_dump(),
            "label": f"SU2 on {mesh.cells:,} cells",
            "start": start,
        },
        solver=_su2(),
        max_cores=max(1, mesh.cells // _CELLS_PER_RANK),
        memory_bytes=_BYTES_PER_GIVEN_CELL * mesh.cells if own else memory_bytes(mesh.cells),
        timeout_s=_LONGEST_SOLVE_S,
    )
    outcome = await jobs.run(job)
    solution, loading = Solution(**outcome.value["solution"]), WallLoads(**outcome.value["loading"])
    return Flow(mesh, solution, loading, outcome.folder)


async def gather_or_cancel(*calls: Awaitable[Any]) -> list[Any]:
    """Like `asyncio.gather`, but the first failure ends the other jobs."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _checked(path: Path, parameter: str) -> Path:
    path = expanded(path)
    if not path.is_file():
        raise InputError(f"{parameter}: there is no file {path}.")
    size, limit = path.stat().st_size, _LARGEST_FILE_BYTES[parameter]
    if not 0 < size <= limit:
        raise InputError(
            f"{parameter}: {path} is {'empty' if not size else f'{size / 1e6:,.0f} MB'}. "
            f"Give a file of at most {limit / 1e6:,.0f} MB."
        )
    return path


def _su2() -> str:
    """Ours is known by its pin, so that installing it does not change a job's key."""
    found = programs.find(programs.SU2)
    if found is None or found.is_relative_to(programs.SU2.prefix):
        return " ".join(programs.SU2.specs)
    return f"{found.resolve()} {found.stat().st_mtime_ns}"
