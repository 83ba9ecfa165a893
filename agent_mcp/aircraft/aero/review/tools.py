"""The aero server's two tools for the seeker and for `agent-mcp render`."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from fastmcp import FastMCP
from pydantic import BaseModel

from agent_mcp import jobs
from agent_mcp.aircraft.aero.review.checks import (
    Check,
    Failure,
    ReportedFigures,
    confidence,
    run_checks,
)
from agent_mcp.aircraft.aero.review.measures import SolutionMeasures
from agent_mcp.aircraft.serving import tool
from agent_mcp.declarations import field
from agent_mcp.disk.files import keep_file
from agent_mcp.disk.paths import expanded
from agent_mcp.errors import InputError

VtuPath = Annotated[Path, field("SU2's volume or surface solution, as a VTU file.")]
ResultFigure = Annotated[float | None, field("As in the result of su2_run_aero.")]

_RECOMMENDATIONS = {
    "acceptable": "Use the result, within its stated uncertainty.",
    "inconclusive": "Do not rely on the result until the failed check is explained. If the solver "
    "did not converge, raise max_iterations or ease the flight point.",
    "needs_finer_mesh": "Solve again on a finer mesh, or run the adaptive-mesh skill.",
    "needs_geometry_fix": "Check that the geometry holds the wing, and check its length unit and "
    "the reference area. A finer mesh will not help.",
}
_REFINE_BY = 2


class Picture(BaseModel):
    picture_path: Path = field("Three views and three wing sections in Cp, as a PNG file.")


class SolutionReview(BaseModel):
    """The reply that `agent_mcp.toolbox.review` expects of a review tool."""

    verdict: Literal["acceptable"] | Failure
    usable: bool
    confidence: float
    checks: list[Check]
    recommendation: str
    picture_path: Path | None
    picture_guide: str = (
        "The picture shows an aircraft's surface pressure from a flow solver, from three sides, "
        "and below it the pressure around three wing sections, each with its outline in grey. "
        "A resolved solution has smooth outlines with round noses, and smooth curves that peak "
        "near the nose. A sudden step on the upper curve is a shock wave and is normal, as is a "
        "narrow spike at the trailing edge. Angular outlines, curves of a few straight pieces or "
        "blotchy wings need a finer mesh. A missing, detached or broken wing needs a geometry fix."
    )
    refined_arguments: dict[str, Any]
    fixed_by: list[str] = ["preset", "surface_density", "mesh_path"]


def register(server: FastMCP) -> None:
    for function in (render_solution, su2_review_solution):
        tool(server, internal=True)(function)


async def render_solution(
    vtu_path: VtuPath,
    mach: ResultFigure = None,
    aoa_deg: ResultFigure = None,
    altitude_ft: ResultFigure = None,
) -> Picture:
    """Draw the aircraft's surface in Cp from three sides, with section Cp at three stations."""
    drawn = await _run("render", vtu_path, mach=mach, aoa_deg=aoa_deg, altitude_ft=altitude_ft)
    return Picture(picture_path=keep_file(drawn.folder / drawn.value))


async def su2_review_solution(
    vtu_path: VtuPath,
    mach: ResultFigure = None,
    aoa_deg: ResultFigure = None,
    altitude_ft: ResultFigure = None,
    converged: Annotated[bool | None, field("Whether the solver converged.")] = None,
    cl: ResultFigure = None,
    cl_uncertainty: ResultFigure = None,
    cd: ResultFigure = None,
    cd_pressure: ResultFigure = None,
    cd_friction: ResultFigure = None,
    reference_area_m2: ResultFigure = None,
    surface_density: ResultFigure = None,
    draw_picture: Annotated[bool, field("Whether to draw the picture too.")] = False,
) -> SolutionReview:
    """Check a flow solution's convergence, geometry, resolution and drag, and give a verdict."""
    measures = SolutionMeasures.model_validate((await _run("measure", vtu_path)).value)
    checks = run_checks(
        measures,
        ReportedFigures(
            converged,
            cl,
            cl_uncertainty,
            cd,
            cd_pressure,
            cd_friction,
            reference_area_m2,
            is_own_mesh=surface_density is not None,
        ),
    )
    failures = [check.on_failure for check in checks if check.passed is False]
    worst = max(failures, key=get_args(Failure).index, default=None)
    picture = await render_solution(vtu_path, mach, aoa_deg, altitude_ft) if draw_picture else None
    return SolutionReview(
        verdict=worst or "acceptable",
        usable=all(check.is_marginal for check in checks if check.passed is False),
        confidence=confidence(checks),
        checks=checks,
        recommendation=_RECOMMENDATIONS[worst or "acceptable"],
        picture_path=picture.picture_path if picture else None,
        refined_arguments={"surface_density": _REFINE_BY * surface_density, "extrapolate": True}
        if surface_density
        else {},
    )


async def _run(function: str, vtu_path: Path, **inputs: float | None) -> jobs.Outcome:
    vtu_path = expanded(vtu_path)
    if not vtu_path.is_file():
        raise InputError(f"There is no file {vtu_path}. Give the path of a VTU solution.")
    return await jobs.run(
        jobs.Job(
            f"{__package__}.work:{function}",
            {"vtu_path": vtu_path, **inputs},
            solver=jobs.with_version("pyvista"),
            # VTK holds the file's arrays, their 64-bit indices and a table of faces.
            memory_bytes=6 * vtu_path.stat().st_size,
            timeout_s=600,
        )
    )
