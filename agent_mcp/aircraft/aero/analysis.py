"""From a request to solved meshes."""

from functools import partial

import numpy as np
import psutil

from agent_mcp.aircraft.aero import solvers
from agent_mcp.aircraft.aero.flow.settings import FlowCase, Viscosity
from agent_mcp.aircraft.aero.meshing.model import Domain, UsersMesh
from agent_mcp.aircraft.aero.meshing.sizing import predict_cells
from agent_mcp.aircraft.aero.planform import SurveyedPlanform, main_planform
from agent_mcp.aircraft.aero.report import report
from agent_mcp.aircraft.aero.request import AeroRequest, level_flight_cl
from agent_mcp.aircraft.aero.result import AeroResult, SizeEstimate
from agent_mcp.aircraft.aero.subject import AeroSubject
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, standard_air
from agent_mcp.aircraft.drag import correlations
from agent_mcp.errors import InputError

_CONVERGENCE_EPS = 1e-3
# SU2 also holds a trim to half of this in CL, and the last of that is closed by the lift slope.
_TRIM_CONVERGENCE_EPS = 2e-3
# Thickness, tail and shocks make the inviscid lift curve steeper than the handbook's, and most so
# near cruise lift. This only steers the trim, which overshoots on a slope that is too low.
_SLOPE_GAIN_BY_MACH = (0.5, 0.78), (1.1, 1.42)
_MAX_ITERATIONS = {"euler": 600, "rans": 5000}
# Without wall functions the first cell must lie in the viscous sublayer.
_GOOD_Y_PLUS, _HIGHEST_Y_PLUS = 2, 10


async def analyse(request: AeroRequest) -> AeroResult:
    """Mesh the aircraft, solve the flow with SU2, and return the tool's result."""
    subject = AeroSubject(request)
    mach, altitude_ft = await subject.cruise_point()
    altitude_m = altitude_ft * METRES_PER_FOOT
    # The loft comes first, so that it has asked for its cores before any shorter job does.
    prepared, mass_kg = await solvers.gather_or_cancel(
        subject.prepared_domain(), subject.trim_mass_kg()
    )
    planform = main_planform(prepared.domain.shape)
    reference = subject.reference(planform)
    target_cl = request.target_cl
    if mass_kg:
        target_cl = level_flight_cl(mass_kg, mach, altitude_m, reference.area_m2)
    slope = planform.lift_slope_per_deg(mach, reference.area_m2)
    aoa_deg = request.aoa_deg or 0
    if target_cl is not None:
        gain = float(np.interp(mach, *_SLOPE_GAIN_BY_MACH))
        aoa_deg = target_cl / (slope * gain**0.25) - planform.lifting_angle_deg
        slope *= gain
    case = FlowCase(
        half_model=prepared.domain.half_model,
        mach=mach,
        aoa_deg=aoa_deg,
        target_cl=target_cl,
        lift_slope_per_deg=slope,
        viscosity=_viscosity(subject, prepared.domain, planform, mach, altitude_m)
        if request.physics == "rans"
        else None,
        reference_area_m2=reference.area_m2,
        reference_length_m=reference.length_m,
        moment_origin_m=reference.moment_origin_m,
        convergence_eps=request.cl_convergence_eps
        or (_CONVERGENCE_EPS if target_cl is None else _TRIM_CONVERGENCE_EPS),
        max_iterations=request.max_iterations or _MAX_ITERATIONS[request.physics],
    )
    densities = request.densities(
        partial(predict_cells, prepared.domain.shape, prepared.domain.half_model)
    )
    flows = await solvers.solve_on_each_mesh(prepared, densities, case)
    return await report(subject, prepared.domain.shape, case, altitude_m, flows)


async def estimate_size(request: AeroRequest, surface_density: float) -> SizeEstimate:
    """Predict a mesh's cells and the memory to solve on it, without meshing."""
    domain = (await AeroSubject(request).prepared_domain()).domain
    cells = predict_cells(domain.shape, domain.half_model, surface_density)
    return SizeEstimate(
        mesh_cells=cells,
        memory_bytes=solvers.memory_bytes(cells),
        memory_available_bytes=psutil.virtual_memory().available,
    )


def _viscosity(
    subject: AeroSubject, domain: Domain, planform: SurveyedPlanform, mach: float, altitude_m: float
) -> Viscosity:
    assert isinstance(domain, UsersMesh)
    air = standard_air(altitude_m)
    reynolds_per_m = air.reynolds_number_per_metre(mach)
    friction = float(correlations.skin_friction(reynolds_per_m * planform.mean_chord_m, mach))
    wall_unit_m = 1 / (reynolds_per_m * (friction / 2) ** 0.5)
    y_plus = domain.first_cell_height_m / wall_unit_m
    if y_plus > _HIGHEST_Y_PLUS:
        raise InputError(
            f"This mesh has no boundary layer for RANS: its wall cells are "
            f"{domain.first_cell_height_m:.2g} m high, which is y+ {y_plus:,.0f} here. Give a mesh "
            f"whose first layer is about {wall_unit_m:.1g} m high, or use physics: euler."
        )
    if y_plus > _GOOD_Y_PLUS:
        subject.document.warn(f"The first cell is at y+ {y_plus:.0f}; friction needs about 1.")
    return Viscosity(reynolds_per_m=reynolds_per_m, temperature_k=air.temperature)
