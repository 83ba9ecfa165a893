"""The job that runs SU2_CFD."""

import math
import os
import re
import shutil
import subprocess
import threading
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from agent_mcp import progress
from agent_mcp.aircraft.aero.flow import settings
from agent_mcp.aircraft.aero.flow.history import read_history
from agent_mcp.aircraft.aero.flow.loading import measure_loading, read_wall
from agent_mcp.aircraft.aero.flow.settings import FlowCase
from agent_mcp.aircraft.aero.meshing.shape import SurveyedShape
from agent_mcp.errors import SolverError
from agent_mcp.jobs import Workspace
from agent_mcp.machine import programs

_CONFIGURATION_FILE = "case.cfg"
_LOG_FILE = "su2.log"
_POLL_S = 0.25
# In orders of magnitude. Lift and drag stand still in a solve that is stuck, too.
_LEAST_RESIDUAL_DROP = 0.5
# All ranks are on one machine. Left to itself, Open MPI spends a second looking for a network.
_LOCAL_MPI = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_osc": "^ucx",
    "OMPI_MCA_coll": "^ucc,hcoll",
    # UCX is linked in though unused, and patching malloc for it takes a third of a second.
    "UCX_MEM_EVENTS": "no",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # The cores come from the jobs' budget; two launchers would both bind to the first ones.
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "PRTE_MCA_hwloc_default_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


class Solution(BaseModel):
    """The coefficients at SU2's last iteration, and how well it converged."""

    cl: float
    cd: float
    cm: float
    aoa_deg: float
    converged: bool
    iterations: int
    residual_drop: float
    tolerance: float
    version: str


def solve(
    workspace: Workspace,
    mesh: Path,
    wall: Path,
    shape: dict[str, Any],
    case: dict[str, Any],
    label: str,
    start: Path | None = None,
) -> dict[str, Any]:
    """Run SU2 as a job. Return its solution and span loading, to be cached together."""
    wanted = FlowCase.model_validate(case)
    solution = converge(workspace, mesh, wanted, label, start)
    pressures = read_wall(workspace.folder / settings.RESTART_FILE, wall, wanted.half_model)
    loading = measure_loading(
        pressures, SurveyedShape.model_validate(shape), solution.aoa_deg, wanted.reference_area_m2
    )
    return {"solution": solution.model_dump(), "loading": loading.model_dump()}


def converge(
    workspace: Workspace, mesh: Path, wanted: FlowCase, label: str, start: Path | None = None
) -> Solution:
    """Run SU2, again with smaller steps if it does not converge, within the iteration cap.

    Only the first attempt begins with the flow in `start`, since that may be why it failed.
    """
    command = _command(programs.ensure(programs.SU2), workspace.cores)
    # Links, because SU2's configuration cannot spell a path with a space or a comma in it.
    links = {settings.MESH_FILE: mesh} | ({settings.START_FILE: start} if start else {})
    for name, target in links.items():
        (workspace.folder / name).symlink_to(target)
    spent, solution = 0, None
    for pace in settings.paces(wanted, start is not None):
        left = wanted.max_iterations - spent
        allowed = pace.iteration_limit if left > 3 * pace.iteration_limit else left
        configuration = settings.configuration(wanted, pace, allowed)
        (workspace.folder / _CONFIGURATION_FILE).write_text(configuration)
        solution = _attempt(command, workspace.folder, label, pace.tolerance(wanted))
        if solution:
            spent += solution.iterations
            if solution.converged or spent >= wanted.max_iterations:
                break
        progress.report(f"{label}: not settling, so starting again with smaller steps")
    for name in links:
        (workspace.folder / name).unlink()
    if solution is None:
        raise SolverError(
            f"SU2 diverged at Mach {wanted.mach:g}, even with its smallest steps. The inviscid "
            "flow has no steady solution far beyond cruise: try a lower angle, lift or Mach "
            "number, or a finer mesh."
        )
    return solution


def _command(executable: Path, cores: int) -> list[str]:
    # Only the launcher beside SU2 is known to be of the MPI that it was built with. Any other,
    # or a serial build, would run several whole copies over one another's files.
    ours = executable.is_relative_to(programs.SU2.prefix)
    launcher = shutil.which("mpirun", path=executable.parent) if ours and cores > 1 else None
    ranks = [launcher, "--oversubscribe", "-n", str(cores)] if launcher else []
    return [*ranks, str(executable), _CONFIGURATION_FILE]


def _attempt(command: list[str], folder: Path, label: str, tolerance: float) -> Solution | None:
    """Run SU2 once. Return None if the solution diverged."""
    history_path = folder / settings.HISTORY_FILE
    history_path.unlink(missing_ok=True)
    with (folder / _LOG_FILE).open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdout=log, stderr=log, env={**_LOCAL_MPI, **os.environ}
        )
    history = _follow(process, history_path, label)
    output = (folder / _LOG_FILE).read_text(errors="replace")
    if "has diverged" in output or any(not math.isfinite(row["CL"]) for row in history):
        return None
    if process.returncode or not history:
        reason = re.search(r"Error in .*?\n-+\n(.*?)\n-+ Error Exit", output, re.DOTALL)
        raise SolverError(
            f"SU2 stopped with status {process.returncode}: "
            f"{' '.join(reason[1].split()) if reason else 'it gave no reason'} "
            f"(see {folder / _LOG_FILE})."
        )
    last, residuals = history[-1], [row["rms[Rho]"] for row in history]
    release = re.search(r"Release (\S+)", output)
    return Solution(
        cl=last["CL"],
        cd=last["CD"],
        cm=last["CMy"],
        aoa_deg=last["AoA"],
        # SU2 exits with status 0 at its iteration cap too.
        converged="All convergence criteria satisfied" in output
        and max(residuals) - min(residuals) > _LEAST_RESIDUAL_DROP,
        iterations=len(history),
        residual_drop=max(residuals) - residuals[-1],
        tolerance=tolerance,
        version=release[1] if release else "unknown",
    )


def _follow(
    process: "subprocess.Popen[bytes]", history_path: Path, label: str
) -> list[dict[str, float]]:
    """Report from the history file, which SU2 flushes, as it does not its standard output."""
    reported = 0
    # Popen's own wait with a timeout polls, and would notice the end up to 50 ms late.
    (waiting := threading.Thread(target=process.wait, daemon=True)).start()
    while True:
        waiting.join(_POLL_S)
        has_ended = not waiting.is_alive()
        history = read_history(history_path)
        if len(history) > reported:
            reported, last = len(history), history[-1]
            progress.report(
                f"{label}: iteration {reported}, residual {10 ** min(last['rms[Rho]'], 99):.1e}, "
                f"CL {last['CL']:.4f} at {last['AoA']:.2f}°"
            )
        if has_ended:
            return history
