"""An aircraft's shape, reduced to the few dimensions that handbook methods take."""

from agent_mcp.aircraft import geometry
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import suitability
from agent_mcp.aircraft.weights.case import Airframe, Surface

# FLOPS knows one wing. Tails, canards and struts stay below this; a second wing does not.
_MOST_TAIL_OVER_WING = 0.6


def airframe(document: Document, question: str) -> Airframe:
    """`question` is asked if the aircraft is no transport with a wing and a fuselage."""
    body = suitability.require_cabin(document, question)
    layout = geometry.measure(document)
    wing = layout.main_wing
    others_m2 = sum(w.planform_area_m2 for w in layout.wings if w is not wing and w.span_axis == 1)
    if others_m2 > _MOST_TAIL_OVER_WING * wing.planform_area_m2:
        surfaces_m2 = f"{others_m2:.0f} m² of lifting surfaces"
        wing_m2 = f"a wing of {wing.planform_area_m2:.0f} m²"
        raise suitability.UnsuitedError(question, f"{surfaces_m2} beside {wing_m2}")
    surfaces = {
        # FLOPS has no term for a winglet or a strut; a tail's is the nearest.
        "horizontal_tail": _surface(layout, "horizontal tail", "other"),
        "vertical_tail": _surface(layout, "fin"),
        "canard": _surface(layout, "canard"),
    }
    return Airframe(
        wing_area_m2=wing.planform_area_m2,
        span_m=wing.span_m,
        taper_ratio=wing.taper_ratio,
        quarter_chord_sweep_deg=wing.sweep_deg,
        thickness_ratio=wing.thickness_ratio,
        surfaces={role: surface for role, surface in surfaces.items() if surface},
        fuselage_count=suitability.cabin_count(document, body),
        fuselage_length_m=body.length_m,
        fuselage_width_m=body.width_m,
        fuselage_height_m=body.height_m,
        wetted_area_m2=sum(part.wetted_area_m2 for part in (*layout.wings, *layout.fuselages)),
    )


def _surface(layout: geometry.Layout, *roles: str) -> Surface | None:
    wings = [wing for wing in layout.wings if wing.role in roles]
    if not wings:
        return None
    largest = max(wings, key=lambda wing: wing.planform_area_m2)
    return Surface(
        area_m2=sum(wing.planform_area_m2 for wing in wings),
        thickness_ratio=largest.thickness_ratio,
        aspect_ratio=largest.aspect_ratio,
        taper_ratio=largest.taper_ratio,
        count=sum(1 + wing.mirrored for wing in wings) if "fin" in roles else 1,
    )
