"""The tails that keep an aircraft as stable as the one that it is drawn from.

A tail's volume, its area times its arm, answers to the wing and to the fuselage, whose nose turns
the aircraft away from the wind. The textbooks' volume coefficients follow the wing alone, and give
a long-haul twin far too large a fin. Morris and Ashford (SAE 670370) add the fuselage's width
squared times its length; that the two count equally is our choice.
"""

from agent_mcp.aircraft.masses import Airframe, SurfaceRole


def tail_gain(drawn: Airframe, now: Airframe, role: SurfaceRole) -> float:
    """Return the factor on a tail's drawn area that keeps the aircraft as stable as it was."""
    arms_m = [_arm_m(each, role) for each in (drawn, now)]
    if min(arms_m) <= 0:
        return 1

    def wing(frame: Airframe) -> float:
        return frame.wing_area_m2 * (frame.span_m if role == "vertical_tail" else frame.mac_m)

    def fuselage(frame: Airframe) -> float:
        return frame.fuselage_width_m**2 * frame.fuselage_length_m

    growth = (wing(now) / wing(drawn) + fuselage(now) / fuselage(drawn)) / 2
    return growth * arms_m[0] / arms_m[1]


def _arm_m(frame: Airframe, role: SurfaceRole) -> float:
    """Zero if there is no such tail."""
    wing_x_m = frame.mac_leading_edge_x_m + frame.mac_m / 4
    return next((tail.centre_x_m - wing_x_m for tail in frame.surfaces if tail.role == role), 0)
