"""From solved meshes to the figures of a result."""

import math
from dataclasses import dataclass, replace

from agent_mcp.aircraft.aero import curves, polar, trust
from agent_mcp.aircraft.aero.extrapolation import LIFT_SCATTER, extrapolate
from agent_mcp.aircraft.aero.flow import settings
from agent_mcp.aircraft.aero.flow.history import read_history
from agent_mcp.aircraft.aero.flow.settings import FlowCase
from agent_mcp.aircraft.aero.meshing import model
from agent_mcp.aircraft.aero.meshing.shape import SurveyedShape
from agent_mcp.aircraft.aero.result import AeroResult, DragTerm, SolvedMesh
from agent_mcp.aircraft.aero.review.tools import su2_review_solution
from agent_mcp.aircraft.aero.solvers import Flow
from agent_mcp.aircraft.aero.subject import AeroSubject
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, standard_air
from agent_mcp.aircraft.drag import BuildUp
from agent_mcp.aircraft.serving import Solver

# As a share of the drag. It covers each of the six airliners in docs/validation.md.
_BUILD_UP_UNCERTAINTY = 0.08


@dataclass(frozen=True)
class _Point:
    cl: float
    aoa_deg: float
    cl_uncertainty: float | None = None
    aoa_uncertainty_deg: float | None = None


async def report(
    subject: AeroSubject, shape: SurveyedShape, case: FlowCase, altitude_m: float, flows: list[Flow]
) -> AeroResult:
    """Add the drag build-up to SU2's solutions, review them, and store a usable polar."""
    document, finest, mach = subject.document, flows[-1], case.mach
    converged = all(flow.solution.converged for flow in flows)
    point = (
        _best_point(case, flows)
        if converged
        else _Point(finest.solution.cl, finest.solution.aoa_deg)
    )
    build_up = subject.build_up(
        subject.drag_shape(shape, case.reference_area_m2), finest.loading.span
    )
    if case.viscosity:
        # SU2 has solved the shape alone, untrimmed and with no nacelles but its own.
        bare = replace(build_up, nacelles=None, drag_factor=1)
        handbook = bare.terms(finest.solution.cl, mach, altitude_m)
        untrimmed = sum(handbook.values()) - handbook.get("trim", 0)
        build_up = replace(build_up, correction=finest.solution.cd - untrimmed)
    drag = polar.drag_at(build_up, point.cl, mach, altitude_m)
    pressure = finest.loading.cd_pressure if case.viscosity else finest.solution.cd
    reynolds = standard_air(altitude_m).reynolds_number_per_metre(mach) * case.reference_length_m
    if converged:
        # Run here too, and from the cache later, because its outcome decides on the polar.
        review = await su2_review_solution(
            finest.folder / settings.VOLUME_FILE,
            converged=True,
            cl=point.cl,
            cl_uncertainty=point.cl_uncertainty,
            surface_density=finest.mesh.surface_density,
            cd=drag.cd,
            cd_pressure=pressure,
            cd_friction=drag.cd_friction,
            reference_area_m2=case.reference_area_m2,
        )
        objections = trust.judge(point.cl, drag.cd_wave, reynolds, review.checks)
    else:
        reason = (
            f"SU2 did not converge in {case.max_iterations} iterations, so these figures are not "
            "a solution. Raise max_iterations, or ease the flight point."
        )
        objections = trust.Objections(unusable=[reason])
    for warning in objections.warnings:
        document.warn(warning)
    if converged and review.usable and not objections.unusable:
        subject.store_polar(
            polar.drag_polar("su2_run_aero", build_up, mach, altitude_m, point.cl, point.aoa_deg)
        )
    cd_uncertainty = cd_total_uncertainty = None
    if point.cl_uncertainty is not None:
        cd_uncertainty = _drag_uncertainty(build_up, point, flows[0], case, altitude_m)
        cd_total_uncertainty = math.hypot(cd_uncertainty, _BUILD_UP_UNCERTAINTY * drag.cd)
    history = read_history(finest.folder / settings.HISTORY_FILE)
    return AeroResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=objections.unusable,
        method=_method(case, flows, extrapolated=converged and len(flows) > 1),
        solver=Solver(name="SU2", version=finest.solution.version),
        cl=point.cl,
        **drag._asdict(),
        aoa_deg=point.aoa_deg,
        cm=finest.solution.cm,
        cd_pressure=pressure,
        drag_terms=_terms(
            build_up.terms(point.cl, mach, altitude_m), build_up, case, finest, drag.cd
        ),
        converged=converged,
        mach=mach,
        altitude_ft=round(altitude_m / METRES_PER_FOOT, 6),
        reynolds_number=reynolds,
        trimmed=case.target_cl is not None,
        physics="rans" if case.viscosity else "euler",
        reference_area_m2=case.reference_area_m2,
        reference_length_m=case.reference_length_m,
        moment_origin_m=case.moment_origin_m,
        wetted_area_m2=shape.wetted_area_m2,
        cl_finest_mesh=finest.solution.cl,
        cl_uncertainty=point.cl_uncertainty,
        cd_uncertainty=cd_uncertainty,
        cd_total_uncertainty=cd_total_uncertainty,
        aoa_uncertainty_deg=point.aoa_uncertainty_deg,
        surface_density=finest.mesh.surface_density,
        mesh_cells=finest.mesh.cells,
        half_model=case.half_model,
        meshes=[_summary(flow) for flow in flows],
        convergence=curves.convergence(history),
        log10_force_tolerance=math.log10(finest.solution.tolerance),
        trim_iterations=curves.trim_iterations(history),
        polar=curves.polar(build_up, mach, altitude_m),
        span_loading=curves.span_loading(finest.loading.span, shape),
        mesh_path=finest.mesh.folder / model.MESH_FILE,
        vtu_path=finest.folder / settings.VOLUME_FILE,
        surface_vtu_path=finest.folder / settings.SURFACE_FILE,
    )


def _best_point(case: FlowCase, flows: list[Flow]) -> _Point:
    """Of lift and angle, one was asked for; the other is extrapolated, given two meshes."""
    densities = [flow.mesh.surface_density or 0 for flow in flows]
    solutions = [flow.solution for flow in flows]
    # Even at no lift the two sides of a wing are meshed differently.
    scatter = LIFT_SCATTER * max(abs(solutions[-1].cl), 0.2)
    if case.target_cl is None:
        if len(flows) == 1:
            return _Point(solutions[0].cl, case.aoa_deg)
        cl, uncertainty = extrapolate(densities, [solution.cl for solution in solutions], scatter)
        return _Point(cl, case.aoa_deg, uncertainty)
    slope = case.lift_slope_per_deg
    angles = [solution.aoa_deg + (case.target_cl - solution.cl) / slope for solution in solutions]
    if len(flows) == 1:
        return _Point(case.target_cl, angles[0])
    angle, uncertainty = extrapolate(densities, angles, scatter / slope)
    return _Point(case.target_cl, angle, uncertainty * slope, uncertainty)


def _drag_uncertainty(
    build_up: BuildUp, point: _Point, coarse: Flow, case: FlowCase, altitude_m: float
) -> float:
    """What the coarse mesh's loading would change, and at a fixed angle the lift's uncertainty."""
    on_coarse = replace(build_up, loading=coarse.loading.span)
    cd = build_up.total(point.cl, case.mach, altitude_m)
    lift_error = (point.cl_uncertainty or 0) if case.target_cl is None else 0
    moved = build_up.total(point.cl + math.copysign(lift_error, point.cl), case.mach, altitude_m)
    return abs(on_coarse.total(point.cl, case.mach, altitude_m) - cd) + abs(moved - cd)


def _terms(
    parts: dict[str, float], build_up: BuildUp, case: FlowCase, flow: Flow, cd: float
) -> list[DragTerm]:
    if case.viscosity:
        pressure, solved, trim = flow.loading.cd_pressure, flow.solution.cd, parts.get("trim", 0)
        parts = {"pressure": pressure, "skin friction": solved - pressure}
        if build_up.nacelles:
            parts["nacelles"] = cd - solved - trim
        if trim:
            parts["trim"] = trim
    return polar.named_terms(parts, "SU2's")


def _method(case: FlowCase, flows: list[Flow], *, extrapolated: bool) -> str:
    cells = " and ".join(f"{flow.mesh.cells:,}" for flow in flows)
    meshes = f"{cells} cells ({'half' if case.half_model else 'full'} model)"
    if case.viscosity:
        return (
            f"SU2 RANS (Spalart-Allmaras) on {meshes}. Lift, moment and the shape's whole drag "
            "come from SU2. The split into induced and wave drag, and the polar away from this "
            "point, come from its span loading and from correlations."
        )
    return (
        f"SU2 Euler on {meshes}{', extrapolated to cells of no size' if extrapolated else ''}. "
        "Lift, moment and induced drag come from SU2. Friction and form drag come from "
        "correlations, wave drag from the Korn-Lock correlation on SU2's span loading, and trim "
        "drag from a vortex lattice. SU2's raw pressure drag is no part of CD."
    )


def _summary(flow: Flow) -> SolvedMesh:
    solution = flow.solution
    return SolvedMesh(
        surface_density=flow.mesh.surface_density,
        cells=flow.mesh.cells,
        cl=solution.cl,
        aoa_deg=solution.aoa_deg,
        cd=solution.cd,
        converged=solution.converged,
        iterations=solution.iterations,
        residual_drop=solution.residual_drop,
        history_path=flow.folder / settings.HISTORY_FILE,
    )
