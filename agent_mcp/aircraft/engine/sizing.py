"""How large an engine must be, when neither the call nor the file says."""

import math
from contextlib import suppress

from agent_mcp.aircraft import design, geometry
from agent_mcp.aircraft.atmosphere import GRAVITY
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.mission.flight import MAX_CRUISE_CL
from agent_mcp.aircraft.mission.performance import Condition, drag
from agent_mcp.errors import InputError

# Raymer, Aircraft Design, chapters 5 and 12, for jet transports.
TAKEOFF_THRUST_TO_WEIGHT = 0.25
_EQUIVALENT_SKIN_FRICTION = 0.003
_SPAN_EFFICIENCY = 0.8
_NACELLE_SHARE_OF_WETTED_AREA = 0.08
# Midway between a conventional and a supercritical section.
_KORN_FACTOR = 0.91
DRAG_ALLOWANCE = 0.1
"""The handbook polar's usual error: the engine must also fly the polar that SU2 will give."""


def top_of_climb_thrust(document: Document, at: Condition, mass_kg: float) -> float | None:
    """Of all engines together; None where the wing cannot cruise."""
    layout = geometry.measure(document)
    if at.mach == 0 or at.lift_coefficient(mass_kg, layout.reference_area_m2) > MAX_CRUISE_CL:
        return None
    drag_n = (1 + DRAG_ALLOWANCE) * handbook_drag(layout, at, mass_kg)
    with suppress(InputError):
        drag_n = max(drag_n, drag(design.drag_polar(document, at.mach), at, mass_kg))
    return drag_n + at.residual_climb_thrust(mass_kg)


def handbook_drag(layout: geometry.Layout, at: Condition, mass_kg: float) -> float:
    """Friction from the wetted area, induced drag from the span, and Korn-Lock wave drag."""
    import numpy as np

    from agent_mcp.aircraft.aero.correlations import section_wave_drag

    wing = layout.main_wing
    pressure = at.air.dynamic_pressure(at.mach)
    airframe_m2 = sum(part.wetted_area_m2 for part in (*layout.wings, *layout.fuselages))
    friction_m2 = _EQUIVALENT_SKIN_FRICTION * airframe_m2 * (1 + _NACELLE_SHARE_OF_WETTED_AREA)
    induced_m2 = (mass_kg * GRAVITY / pressure / wing.span_m) ** 2 / (math.pi * _SPAN_EFFICIENCY)
    wave = section_wave_drag(
        at.mach,
        np.array(at.lift_coefficient(mass_kg, wing.planform_area_m2)),
        np.array(wing.thickness_ratio),
        np.radians(wing.half_chord_sweep_deg),
        _KORN_FACTOR,
    )
    return pressure * (friction_m2 + induced_m2 + float(wave) * wing.planform_area_m2)
