"""Handbook methods for the drag that an inviscid solution lacks, or gets wrong.

All are textbook relations: Shevell, Fundamentals of Flight; Raymer, Aircraft Design; Mason,
Configuration Aerodynamics.
"""

import math

import numpy as np

from agent_mcp.aircraft.drag.shape import Floats, Values

VISCOUS_LIFT_FACTOR = 0.38
"""Boundary layers thicken with lift, by this × CD0 × CL²: Shevell, from Douglas flight tests."""
TAIL_INTERFERENCE = 1.04
"""Raymer, for a conventional tail."""
PYLON_SHARE = 0.35
"""A pylon's wetted area over its nacelle's, as in FAST-OAD's CS-25 geometry."""
LEAST_REYNOLDS = 1e5
"""Below it a boundary layer cannot be made turbulent."""
HIGHEST_TRUSTED_WAVE_DRAG = 0.01
"""Lock's curve 0.04 in Mach number past drag divergence."""


def skin_friction(reynolds: Values, mach: Values) -> Floats:
    """Return a turbulent flat plate's friction: Prandtl-Schlichting with Raymer's Mach factor.

    Within about 4% for Reynolds numbers of 1e6 to 1e9.
    """
    turbulent = np.maximum(reynolds, LEAST_REYNOLDS)
    return np.asarray(0.455 / np.log10(turbulent) ** 2.58 / (1 + 0.144 * mach**2) ** 0.65)


def wing_form_factor(thickness_ratio: Floats, sweep: Floats, mach: Values) -> Floats:
    """Return Shevell's form factor, for subcritical sections up to about 20% thick."""
    # Past Mach 0.85 the Prandtl-Glauert term would count again what the wave drag holds.
    normal_mach = np.minimum(mach * np.cos(sweep), 0.85)
    slope = (2 - mach**2) * np.cos(sweep) / np.sqrt(1 - normal_mach**2)
    return np.asarray(1 + slope * thickness_ratio + 100 * thickness_ratio**4)


def body_form_factor(fineness: float) -> float:
    """Return Raymer's form factor, for streamlined bodies 3 to 20 diameters long."""
    fineness = max(fineness, 3)
    return 1 + 60 / fineness**3 + fineness / 400


def nacelle_form_factor(fineness: float) -> float:
    """Return Raymer's form factor, for a nacelle through which the air flows."""
    return 1 + 0.35 / fineness


def fuselage_span_factor(width_over_span: float) -> float:
    """Return the factor on span efficiency for a fuselage: Shevell's 1 − 2·(width/span)²."""
    return 1 - 2 * min(width_over_span, 0.35) ** 2


def fuselage_moment_factor(wing_position: float) -> float:
    """A fuselage's nose-up moment per radian, over dynamic pressure × width² × length.

    Gilruth's, as the textbooks give it. `wing_position` is the place of the root's quarter chord,
    as a share of the fuselage's length.
    """
    factors = [0.115, 0.172, 0.344, 0.487, 0.688, 0.888, 1.146]
    return float(np.interp(wing_position, np.linspace(0.1, 0.7, 7), factors))


def section_wave_drag(
    mach: Values, cl: Floats, thickness_ratio: Floats, sweep: Floats, korn_factor: float
) -> Floats:
    """Return a section's wave drag, by Korn's equation and Lock's fourth-power rise (Mason).

    `sweep` is at mid-chord, and counts by simple sweep theory. It places drag divergence within
    about 0.02 in Mach number, and holds to about 0.04 beyond it.
    """
    cosine = np.cos(sweep)
    divergence = korn_factor / cosine - thickness_ratio / cosine**2 - np.abs(cl) / (10 * cosine**3)
    critical = divergence - (0.1 / 80) ** (1 / 3)
    return np.asarray(20 * np.square(np.square(np.maximum(mach - critical, 0))))


def lift_slope_per_deg(aspect_ratio: float, sweep: float, mach: float) -> float:
    """Return a subsonic wing's lift slope by DATCOM, within 10%. `sweep` is at mid-chord."""
    root = math.sqrt(4 + aspect_ratio**2 * (1 - mach**2 + math.tan(sweep) ** 2))
    return math.radians(2 * math.pi * aspect_ratio / (2 + root))
