"""The defaults of a jet transport, which follow its shape, and where they do not suit."""

from agent_mcp.aircraft.geometry import Layout
from agent_mcp.aircraft.tables import interpolate

JET_TRANSPORT = "default for a jet transport"
ALTITUDE_FT = 35_000
TECHNOLOGY_YEAR = 1995
SLOWEST_JET_MACH = 0.6

# From a mid-size business jet to a little past the A380.
_SPAN_M = (15, 100)
_FUSELAGE_LENGTH_M = (15, 100)
_FUSELAGE_WIDTH_M = (1.8, 9)
_LEAST_TRANSONIC_SWEEP_DEG = 14
# A blended wing body has about 4; below this lie the deltas of supersonic aircraft.
_LEAST_ASPECT_RATIO = 3
# FLOPS knows one wing. Tails, canards and struts stay below this; a second wing does not.
_MOST_TAIL_OVER_WING = 0.6
_LARGEST_TWIN_WING_M2 = 500

_MACH_BY_SWEEP = ((14, 20, 26, 30, 33), (0.74, 0.78, 0.78, 0.82, 0.85))
# Older designs all had about the same bypass ratio and aspect ratio, so only high ones date a file.
_YEAR_BY_BPR = ((6.5, 9, 12, 15), (TECHNOLOGY_YEAR, 2010, 2018, 2030))
_YEAR_BY_ASPECT_RATIO = ((10.5, 11, 15), (TECHNOLOGY_YEAR, 2015, 2035))


def cruise_mach(sweep_deg: float) -> float:
    """Return the usual cruise Mach number for a quarter-chord sweep: 0.78 at 25°, 0.85 at 33°."""
    return round(interpolate(*_MACH_BY_SWEEP, abs(sweep_deg)), 2)


def engine_count(wing_area_m2: float) -> int:
    return 4 if wing_area_m2 > _LARGEST_TWIN_WING_M2 else 2


def technology_year(bpr: float | None, jet_aspect_ratio: float | None) -> tuple[int, str]:
    """Infer the year of entry into service from a file's engine or wing, with the reason."""
    years = [(float(TECHNOLOGY_YEAR), "default; nothing in the file points to a later one")]
    if bpr:
        years.append((interpolate(*_YEAR_BY_BPR, bpr), f"the file's bypass ratio of {bpr:g}"))
    if jet_aspect_ratio:
        reason = f"the wing's aspect ratio of {jet_aspect_ratio:.1f}"
        years.append((interpolate(*_YEAR_BY_ASPECT_RATIO, jet_aspect_ratio), reason))
    year, reason = max(years, key=lambda each: round(each[0]))
    return round(year), reason


def unlike_a_transport(layout: Layout) -> str | None:
    """Describe the aircraft in a few words if its wing is not a transport's, else return None."""
    return unlike_a_transport_wing(layout.main_wing.span_m, layout.main_wing.aspect_ratio)


def unlike_a_transport_wing(span_m: float, aspect_ratio: float) -> str | None:
    if not _SPAN_M[0] <= span_m <= _SPAN_M[1]:
        return f"an aircraft with a span of {span_m:.3g} m"
    if aspect_ratio < _LEAST_ASPECT_RATIO:
        return f"a wing of aspect ratio {aspect_ratio:.1f}"
    return None


def unlike_a_jet(layout: Layout) -> str | None:
    """Describe the aircraft in a few words if its wing is not a jet's, else return None."""
    sweep_deg = abs(layout.main_wing.sweep_deg)
    if sweep_deg < _LEAST_TRANSONIC_SWEEP_DEG:
        return unlike_a_transport(layout) or f"a wing with {sweep_deg:.0f}° of sweep"
    return unlike_a_transport(layout)


def lacking_a_cabin(layout: Layout) -> str | None:
    """Describe the aircraft in a few words if it has no airliner's cabin, else return None."""
    body = layout.main_fuselage
    if body is None:
        return unlike_a_transport(layout) or "an aircraft with no fuselage"
    return unlike_a_transport(layout) or unlike_a_cabin(body.length_m, body.width_m)


def unlike_a_cabin(length_m: float, width_m: float) -> str | None:
    if (
        _FUSELAGE_LENGTH_M[0] <= length_m <= _FUSELAGE_LENGTH_M[1]
        and _FUSELAGE_WIDTH_M[0] <= width_m <= _FUSELAGE_WIDTH_M[1]
    ):
        return None
    return f"a fuselage {length_m:.3g} m long and {width_m:.3g} m wide"


def unlike_tube_and_wing(layout: Layout) -> str | None:
    """Describe the aircraft in a few words if FLOPS does not hold for it, else return None."""
    wing = layout.main_wing
    others_m2 = sum(w.planform_area_m2 for w in layout.wings if w is not wing and w.span_axis == 1)
    if others_m2 > _MOST_TAIL_OVER_WING * wing.planform_area_m2:
        wing_m2 = f"a wing of {wing.planform_area_m2:.0f} m²"
        return lacking_a_cabin(layout) or f"{others_m2:.0f} m² of lifting surfaces beside {wing_m2}"
    return lacking_a_cabin(layout)
