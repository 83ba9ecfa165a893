"""The drag polar that a mission flies, from one solved point."""

import numpy as np

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.aero.buildup import BuildUp
from agent_mcp.aircraft.aero.planform import Planform
from agent_mcp.aircraft.aero.request import HIGHEST_CL

LIFTS = np.linspace(0, HIGHEST_CL, 13)
_ALTITUDES_M = (0.0, 6000.0, 13_000.0)
_SUBCRITICAL_MACHS = (0.2, 0.4, 0.6)
_MACH_STEP = 0.02


def drag_polar(
    build_up: BuildUp,
    planform: Planform,
    mach: float,
    altitude_m: float,
    cl: float,
    aoa_deg: float,
) -> cpacs.DragPolar:
    """Angles pass through the solved point with a handbook slope, about one zero-lift angle."""
    zero_lift_deg = aoa_deg - cl / planform.lift_slope_per_deg(mach, build_up.area_m2)
    transonic = mach + _MACH_STEP * np.arange(-20, 3)
    machs = {
        *_SUBCRITICAL_MACHS,
        mach,
        *transonic[(transonic > 0.61) & (transonic < 0.96)].round(6),
    }
    curves = [
        cpacs.PolarCurve(
            mach=speed,
            altitude_m=height,
            cl=LIFTS.round(2).tolist(),
            cd=build_up.total(LIFTS, speed, height).round(6).tolist(),
            aoa_deg=(zero_lift_deg + LIFTS / planform.lift_slope_per_deg(speed, build_up.area_m2))
            .round(3)
            .tolist(),
        )
        for speed in sorted(machs)
        for height in sorted({*_ALTITUDES_M, altitude_m})
    ]
    return cpacs.DragPolar(
        source="su2_run_aero",
        reference_area_m2=build_up.area_m2,
        curves=curves,
        mach=mach,
        altitude_m=altitude_m,
    )


def parabola_near(
    build_up: BuildUp, cl: float, mach: float, altitude_m: float
) -> tuple[float, float]:
    """cd0 and k of the parabola through no lift and `cl` (or, if that is low, 0.5)."""
    lift = cl if abs(cl) > 0.2 else 0.5
    cd0, cd = build_up.total(np.array([0, lift]), mach, altitude_m).tolist()
    return cd0, (cd - cd0) / lift**2
