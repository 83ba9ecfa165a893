"""From solved meshes to the figures of a result."""

import math
from dataclasses import dataclass, replace

import numpy as np

from agent_mcp.aircraft.aero import correlations, curves, polar
from agent_mcp.aircraft.aero.buildup import BuildUp, korn_factor_of
from agent_mcp.aircraft.aero.extrapolation import LIFT_SCATTER, extrapolate
from agent_mcp.aircraft.aero.flow import settings
from agent_mcp.aircraft.aero.flow.settings import Case
from agent_mcp.aircraft.aero.meshing import model
from agent_mcp.aircraft.aero.meshing.shape import Shape
from agent_mcp.aircraft.aero.planform import main_planform
from agent_mcp.aircraft.aero.request import HIGHEST_CL
from agent_mcp.aircraft.aero.result import AeroResult, DragTerm, SolvedMesh
from agent_mcp.aircraft.aero.solvers import Flow
from agent_mcp.aircraft.aero.subject import Subject
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, standard_air
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.serving import Solver

# Lock's curve 0.04 in Mach number past drag divergence.
_HIGHEST_TRUSTED_WAVE_DRAG = 0.01
_LEAST_TURBULENT_REYNOLDS = 1e6
_MOST_RAW_DRAG_RATIO = 3


@dataclass(frozen=True)
class _Point:
    cl: float
    aoa_deg: float
    cl_uncertainty: float | None = None
    aoa_uncertainty_deg: float | None = None


def report(
    subject: Subject,
    shape: Shape,
    case: Case,
    altitude_m: float,
    flows: list[Flow],
    korn_factor: float | None,
) -> AeroResult:
    document, finest, mach = subject.document, flows[-1], case.mach
    converged = all(flow.solution.converged for flow in flows)
    point = (
        _best_point(case, flows)
        if converged
        else _Point(finest.solution.cl, finest.solution.aoa_deg)
    )
    if korn_factor is None:
        korn_factor = korn_factor_of(shape.wings)
        source = "the wing's rear camber: 0.87 is a conventional section, 0.95 a supercritical one"
        document.assume("Korn factor", round(korn_factor, 3), source)
    build_up = BuildUp(shape, finest.loading, case.reference_area_m2, korn_factor)
    if case.viscosity:
        handbook = build_up.total_at(finest.solution.cl, mach, altitude_m)
        build_up = replace(build_up, correction=finest.solution.cd - handbook)
    build_up = replace(build_up, nacelles=subject.missing_nacelles(shape, case.reference_area_m2))
    cd = build_up.total_at(point.cl, mach, altitude_m)
    induced = float(build_up.induced(np.array(point.cl)))
    wave = float(build_up.wave(np.array(point.cl), mach))
    reynolds = standard_air(altitude_m).reynolds_number_per_metre(mach) * case.reference_length_m
    _warn(document, point.cl, wave, reynolds)
    if converged and not case.viscosity and finest.solution.cd > _MOST_RAW_DRAG_RATIO * cd:
        document.warn(
            f"SU2's raw drag is {finest.solution.cd / cd:.0f} times the build-up. The flow "
            "separates, as behind a blunt body, or the mesh is far too coarse: trust neither CL "
            "nor CD."
        )
    if converged:
        planform = main_planform(shape)
        document.store(
            polar.drag_polar(build_up, planform, mach, altitude_m, point.cl, point.aoa_deg)
        )
    else:
        document.warn(
            f"SU2 did not converge in {case.max_iterations} iterations. These figures are not a "
            "solution, and no drag polar was written."
        )
    cd0, k = polar.parabola_near(build_up, point.cl, mach, altitude_m)
    elliptic = point.cl**2 * case.reference_area_m2 / (math.pi * shape.span_m**2)
    return AeroResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        method=_method(case, flows, extrapolated=converged and len(flows) > 1),
        solver=Solver(name="SU2", version=finest.solution.version),
        cl=point.cl,
        cd=cd,
        l_over_d=point.cl / cd,
        aoa_deg=point.aoa_deg,
        cm=finest.solution.cm,
        cd_friction=cd - induced - wave,
        cd_induced=induced,
        cd_wave=wave,
        cd_pressure=_pressure_drag(finest, build_up, case),
        drag_terms=_terms(build_up, case, finest, point.cl, altitude_m),
        cd0=cd0,
        k=k,
        span_efficiency=elliptic / induced if abs(point.cl) > 0.05 else None,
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
        cd_uncertainty=None
        if point.cl_uncertainty is None
        else _drag_uncertainty(build_up, point, flows[0], case, altitude_m),
        aoa_uncertainty_deg=point.aoa_uncertainty_deg,
        surface_density=finest.mesh.surface_density,
        mesh_cells=finest.mesh.cells,
        half_model=case.half_model,
        meshes=[_summary(flow) for flow in flows],
        convergence=curves.convergence(finest.folder / settings.HISTORY_FILE),
        polar=curves.polar(build_up, mach, altitude_m),
        span_loading=curves.span_loading(build_up.loading, shape),
        mesh_path=finest.mesh.folder / model.MESH_FILE,
        vtu_path=finest.folder / settings.VOLUME_FILE,
        surface_vtu_path=finest.folder / settings.SURFACE_FILE,
    )


def _best_point(case: Case, flows: list[Flow]) -> _Point:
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


def _pressure_drag(flow: Flow, build_up: BuildUp, case: Case) -> float:
    return build_up.loading.cd_pressure if case.viscosity else flow.solution.cd


def _drag_uncertainty(
    build_up: BuildUp, point: _Point, coarse: Flow, case: Case, altitude_m: float
) -> float:
    """What the coarse mesh's loading would change, and at a fixed angle the lift's uncertainty."""
    on_coarse = replace(build_up, loading=coarse.loading)
    cd = build_up.total_at(point.cl, case.mach, altitude_m)
    lift_error = (point.cl_uncertainty or 0) if case.target_cl is None else 0
    moved = build_up.total_at(point.cl + math.copysign(lift_error, point.cl), case.mach, altitude_m)
    return abs(on_coarse.total_at(point.cl, case.mach, altitude_m) - cd) + abs(moved - cd)


def _terms(
    build_up: BuildUp, case: Case, flow: Flow, cl: float, altitude_m: float
) -> list[DragTerm]:
    if case.viscosity:
        pressure, solved = build_up.loading.cd_pressure, flow.solution.cd
        nacelles = build_up.total_at(cl, case.mach, altitude_m) - solved
        terms = [
            ("pressure", pressure, "SU2"),
            ("skin friction", solved - pressure, "SU2"),
            *([("nacelles", nacelles, "correlation")] if build_up.nacelles else []),
        ]
    else:
        parasite = build_up.parasite(case.mach, altitude_m)
        with_lift = correlations.VISCOUS_LIFT_FACTOR * sum(parasite.values()) * cl**2
        wave = float(build_up.wave(np.array(cl), case.mach))
        terms = [
            *((part, cd, "correlation (friction and form)") for part, cd in parasite.items()),
            ("viscous rise with lift", with_lift, "correlation (Shevell)"),
            ("induced", float(build_up.induced(np.array(cl))), "SU2's span loading"),
            ("wave", wave, "correlation (Korn-Lock) on SU2's section lifts"),
        ]
    return [DragTerm(name=name, cd=cd, source=source) for name, cd, source in terms]


def _method(case: Case, flows: list[Flow], *, extrapolated: bool) -> str:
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
        "correlations, and wave drag from the Korn-Lock correlation on SU2's section lifts. "
        "SU2's raw pressure drag is no part of CD."
    )


def _warn(document: Document, cl: float, cd_wave: float, reynolds: float) -> None:
    if abs(cl) > HIGHEST_CL:
        document.warn(f"At CL {cl:.2f} a real clean wing has stalled, which this flow cannot show.")
    if cd_wave > _HIGHEST_TRUSTED_WAVE_DRAG:
        document.warn(
            "The wing is far past drag divergence here, where the wave drag is only a rough guide."
        )
    if reynolds < _LEAST_TURBULENT_REYNOLDS:
        document.warn(
            f"At a Reynolds number of {reynolds:,.0f} much of the boundary layer is laminar, and "
            "the friction here is fully turbulent."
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
