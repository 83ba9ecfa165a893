"""The drag at one solved point, and the polar that a mission flies."""

from typing import NamedTuple

import numpy as np

from agent_mcp.aircraft.aero.result import DragTerm
from agent_mcp.aircraft.drag import BuildUp
from agent_mcp.aircraft.tables import DragPolar


class Drag(NamedTuple):
    """The drag figures at one point, named as the result's fields are."""

    cd: float
    l_over_d: float
    cd_friction: float
    cd_induced: float
    cd_wave: float
    cd_trim: float
    cd0: float
    k: float
    span_efficiency: float | None


def drag_at(build_up: BuildUp, cl: float, mach: float, altitude_m: float) -> Drag:
    cd, terms = build_up.total(cl, mach, altitude_m), build_up.terms(cl, mach, altitude_m)
    trim, wave = terms.get("trim", 0), terms["wave"]
    induced = terms["induced"] + trim
    cd0, k = parabola_near(build_up, cl, mach, altitude_m)
    efficiency = build_up.span_efficiency(cl) if abs(cl) > 0.05 else None
    return Drag(cd, cl / cd, cd - induced - wave, induced, wave, trim, cd0, k, efficiency)


def named_terms(parts: dict[str, float], loading: str) -> list[DragTerm]:
    """List the drag terms with their sources. `loading` names the span loading's solver."""
    sources = {
        "viscous rise with lift": "correlation (Shevell)",
        "induced": f"{loading} span loading",
        "wave": f"correlation (Korn-Lock) on {loading} span loading",
        "trim": "vortex lattice",
        "pressure": "SU2",
        "skin friction": "SU2",
    }
    return [
        DragTerm(name=name, cd=part, source=sources.get(name, "correlation (friction and form)"))
        for name, part in parts.items()
    ]


def drag_polar(
    source: str, build_up: BuildUp, mach: float, altitude_m: float, cl: float, aoa_deg: float
) -> DragPolar:
    """Build the polar that is stored for missions.

    Its angles are the vortex lattice's, shifted to pass through the solved point.
    """
    offset_deg = aoa_deg - float(build_up.aoa_deg(np.array(cl), mach))
    return DragPolar(
        source=source,
        reference_area_m2=build_up.shape.reference_area_m2,
        curves=build_up.curves((mach, altitude_m), offset_deg),
        mach=mach,
        altitude_m=altitude_m,
        loading=build_up.loading.model_dump(mode="json") if build_up.loading else None,
    )


def parabola_near(
    build_up: BuildUp, cl: float, mach: float, altitude_m: float
) -> tuple[float, float]:
    """Return cd0 and k of the parabola through zero lift and `cl`, or 0.5 if `cl` is small."""
    lift = cl if abs(cl) > 0.2 else 0.5
    cd0, cd = build_up.polar(np.array([0, lift]), mach, altitude_m).tolist()
    return cd0, (cd - cd0) / lift**2
