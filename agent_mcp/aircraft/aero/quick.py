"""Lift, drag and stability from the vortex lattice, with no mesh and no solver."""

from agent_mcp import __version__
from agent_mcp.aircraft.aero import curves, polar, trust
from agent_mcp.aircraft.aero.request import AeroRequest, level_flight_cl
from agent_mcp.aircraft.aero.result import LatticeResult
from agent_mcp.aircraft.aero.subject import AeroSubject
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, standard_air
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.stability import Balance, balance
from agent_mcp.aircraft.resolving import notes
from agent_mcp.aircraft.serving import Solver
from agent_mcp.errors import InputError, SolverError

_METHOD = (
    "A compressible vortex lattice, with the drag build-up. The lattice gives lift, moment, "
    "induced and trim drag, and with a correlation for the fuselage the neutral point. Friction "
    "and form drag come from correlations, and wave drag from Korn-Lock on the span loading. It "
    "knows no thickness or shocks, so its transonic lift at a given angle is only a guide."
)


async def analyse(request: AeroRequest, cg_m: float | None) -> LatticeResult:
    """Solve the vortex lattice at the requested point, and return the tool's result."""
    subject = AeroSubject(request)
    document, layout = subject.document, subject.layout
    assert layout
    shape = known(subject.design.aircraft.shape)
    mach, altitude_ft = await subject.cruise_point()
    altitude_m = altitude_ft * METRES_PER_FOOT
    mass_kg = await subject.trim_mass_kg()
    build_up = subject.build_up(shape, None)
    lift, cl = build_up.lift(mach), request.target_cl
    if mass_kg:
        cl = level_flight_cl(mass_kg, mach, altitude_m, shape.reference_area_m2)
    if cl is None:
        aoa_deg = request.aoa_deg or 0
        cl = lift.slope_per_deg * (aoa_deg - lift.zero_lift_deg)
    else:
        aoa_deg = lift.zero_lift_deg + cl / lift.slope_per_deg
    drag = polar.drag_at(build_up, cl, mach, altitude_m)
    reynolds = standard_air(altitude_m).reynolds_number_per_metre(mach) * layout.reference_length_m
    objections = trust.judge(cl, drag.cd_wave, reynolds, checks=[])
    for warning in objections.warnings:
        document.warn(warning)
    if not objections.unusable:
        subject.store_polar(
            polar.drag_polar("vlm_run_aero", build_up, mach, altitude_m, cl, aoa_deg)
        )
    if cg_m is None:
        stability = _estimated_balance(subject, mach)
    else:
        stability = Balance(lift.neutral_point_m, cg_m, layout.main_wing.mac_m)
    if stability and stability.static_margin < 0:
        document.warn("The centre of gravity is behind the neutral point: it is unstable in pitch.")
    return LatticeResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=objections.unusable,
        method=_METHOD,
        solver=Solver(name="agent-mcp vortex lattice", version=__version__),
        cl=cl,
        **drag._asdict(),
        aoa_deg=aoa_deg,
        cm=build_up.moment_m(cl, mach, layout.reference_point[0]) / layout.reference_length_m,
        drag_terms=polar.named_terms(build_up.terms(cl, mach, altitude_m), "the lattice's"),
        mach=mach,
        altitude_ft=altitude_ft,
        reynolds_number=reynolds,
        trimmed=request.aoa_deg is None,
        reference_area_m2=shape.reference_area_m2,
        reference_length_m=layout.reference_length_m,
        moment_origin_m=layout.reference_point,
        wetted_area_m2=shape.wetted_area_m2,
        polar=curves.polar(build_up, mach, altitude_m),
        span_loading=curves.lattice_loading(build_up, cl),
        static_margin=stability.static_margin if stability else None,
        neutral_point_m=lift.neutral_point_m,
        cg_m=stability.cg_m if stability else None,
        lift_slope_per_deg=lift.slope_per_deg,
    )


def _estimated_balance(subject: AeroSubject, mach: float) -> Balance | None:
    """None for an aircraft that the mass equations do not hold for."""
    try:
        found = balance(subject.design, mach)
    except (InputError, SolverError):
        subject.document.warn("There is no static margin: give cg_m, which cannot be estimated.")
        return None
    notes.note_masses(subject.document, subject.design)
    source = "estimated at MTOW with the design payload, to about a tenth of the mean chord"
    subject.document.assume("centre of gravity", round(found.cg_m, 2), source, "m")
    return found
