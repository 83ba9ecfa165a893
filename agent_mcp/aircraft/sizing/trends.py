"""What is usual for a new jet airliner, given its seats, its range and its year.

"MARILib" is ENAC's library for teaching overall aircraft design (marilib/MARILib_obj). Where it
has classes, the trend here runs through their middles, so that no requirement jumps.
"""

import math

from agent_mcp.aircraft.drag.technology import korn_factor_in
from agent_mcp.aircraft.tables import interpolate

SEATS = (50, 450)
TECHNOLOGY_YEAR = 2020
STATIC_MARGIN = 0.25
"""Of the rigid aircraft in cruise at its design load: what the drag build-up trims for."""
ROUGH_WING_PLACE = 0.4
TAIL_OVER_WING_SWEEP_DEG, FIN_OVER_WING_SWEEP_DEG = 5, 10
"""MARILib's, so that the tails meet their shocks after the wing."""
SLENDERNESS = (7.0, 14.5)
"""A fuselage's length over its width, from an A310 to a 757-300."""

# MARILib's: the most seats of each number abreast.
_ABREAST = ((70, 4), (120, 5), (225, 6), (300, 8), (375, 9), (math.inf, 10))
_CRUISE_CL, _DIVERGENCE_OVER_CRUISE_MACH, _HALF_CHORD_SWEEP_LOSS_DEG = 0.55, 0.03, 3.5
_THICKNESS_RATIOS = (0.09, 0.13)


def fuselage_width_m(seats: float) -> float:
    """Return the usual width, by MARILib's regression on seats abreast and aisles."""
    abreast = _abreast(seats)
    return 0.38 * abreast + 1.05 * (1 if abreast <= 6 else 2) + 0.55


def fuselage_length_m(seats: float) -> float:
    """Return the usual length, by MARILib's regression: cockpit, cabin and tail cone."""
    width_m, rows = fuselage_width_m(seats), seats / _abreast(seats)
    return float(4 + 6.3 * (width_m - 0.64) + 0.005 * rows**2.25 + 1.5 * width_m)


def _abreast(seats: float) -> int:
    return next(abreast for most, abreast in _ABREAST if seats <= most)


def cruise_mach(range_nmi: float) -> float:
    """Return the usual Mach number for a range: from today's narrowbodies to long-haul twins."""
    return round(interpolate((3500, 7000), (0.78, 0.85), range_nmi), 2)


def sweep_deg(mach: float) -> float:
    """Return the usual sweep, by MARILib's law: 26° at Mach 0.78 and 32° at Mach 0.85."""
    return math.degrees(1.6 * max(mach - 0.5, 0))


def thickness_ratio(mach: float, sweep_deg: float, year: float) -> float:
    """The mean thickness at which drag diverges a little past the cruise.

    It is Korn's equation, as in the drag build-up (Mason, Configuration Aerodynamics).
    """
    cosine = math.cos(math.radians(sweep_deg - _HALF_CHORD_SWEEP_LOSS_DEG))
    thin_wing_mach = korn_factor_in(year) / cosine - _CRUISE_CL / (10 * cosine**3)
    ratio = (thin_wing_mach - mach - _DIVERGENCE_OVER_CRUISE_MACH) * cosine**2
    return min(max(ratio, _THICKNESS_RATIOS[0]), _THICKNESS_RATIOS[1])


def aspect_ratio(year: float) -> float:
    """Return our estimate of a new wing's aspect ratio: 7.5 in 1970, 9.3 in 1990, 10 in 2015."""
    return interpolate((1970, 1990, 2015, 2035), (7.5, 9.3, 10, 11.5), year)


def takeoff_field_length_m(seats: float, range_nmi: float) -> float:
    """Return the usual field length, after MARILib: 1,500 m at short range, 3,000 m at long.

    That a widebody has a long runway even for a short range is our addition.
    """
    by_range_m = interpolate((750, 2500, 4500, 6500), (1500, 2000, 2500, 3000), range_nmi)
    return round(max(by_range_m, interpolate((100, 300), (1500, 2500), seats)), -1)


def approach_speed_kt(seats: float) -> float:
    """Return the usual approach speed, after MARILib: 120 kt for 50 seats, 140 kt from 250."""
    return round(interpolate((50, 150, 250), (120, 137, 140), seats))


def rough_mtow_kg(seats: float, range_nmi: float, year: float) -> float:
    """Guess the MTOW, to start the sizing loop and to choose the number of engines."""
    fuel_progress = interpolate((1970, 1995, 2020, 2050), (1.5, 1, 0.7, 0.6), year)
    return 6000 + 95 * seats * (2.7 + fuel_progress * range_nmi / 1200)


def rough_wing_loading_kg_m2(seats: float) -> float:
    return interpolate((50, 150, 300), (400, 570, 630), seats)
