"""How aerofoils and the finish of an airframe follow its year of entry into service."""

import numpy as np

DEFAULT_YEAR = 1990
CONVENTIONAL_KORN_FACTOR, SUPERCRITICAL_KORN_FACTOR = 0.87, 0.95
# Classic sections have less camber at 80% of the chord than at 40%; supercritical ones have 1 to
# 2% of the chord more.
_SUPERCRITICAL_REAR_CAMBER = 0.008


def korn_factor_in(year: float) -> float:
    """Korn's technology factor for the wings of a year.

    The textbook values (Mason, Configuration Aerodynamics) are 0.87 for NACA 6-series sections and
    0.95 for supercritical ones. The dates, and the later gain from wings shaped by CFD, are ours.
    """
    factors = [CONVENTIONAL_KORN_FACTOR, SUPERCRITICAL_KORN_FACTOR, 0.97, 0.98]
    return float(np.interp(year, [1960, 1985, 2015, 2035], factors))


def korn_factor_of(rear_camber: float) -> float:
    """Korn's technology factor, from how far aft a section carries its camber."""
    factors = [CONVENTIONAL_KORN_FACTOR, SUPERCRITICAL_KORN_FACTOR]
    return float(np.interp(rear_camber, [0.001, _SUPERCRITICAL_REAR_CAMBER], factors))


def section_moment(korn_factor: float) -> float:
    """Return the moment coefficient of aerofoils with this Korn factor. Rear loading raises it.

    The textbook values are about −0.05 for a cambered NACA section and −0.12 for a supercritical.
    """
    factors = [CONVENTIONAL_KORN_FACTOR, SUPERCRITICAL_KORN_FACTOR]
    return float(np.interp(korn_factor, factors, [-0.05, -0.12]))


def nacelle_interference(year: float) -> float:
    """The factor on a nacelle's own drag for the wing or body beside it.

    Raymer's textbook values are 1.3 within a diameter of either, and 1 far from both. That half of
    this has since been designed out with CFD is our estimate.
    """
    return float(np.interp(year, [1990, 2015], [1.3, 1.15]))


def excrescence(year: float, wetted_area_m2: float) -> float:
    """Return the drag of gaps, rivets, aerials and leaks, as a share of friction and form drag.

    Such things do not grow with the aircraft. The power law follows the curve in FAST-OAD's CS-25
    aerodynamics, which gives 11% for 750 m² and 6.4% for 2,500 m²; Shevell's textbook figure is 6
    to 9%. The trend with the year is ours: bonded and composite skins have fewer joints.
    """
    finish = np.interp(year, [1960, 1990, 2015, 2035], [1.3, 1, 0.6, 0.5])
    return float(0.11 * finish * (np.clip(wetted_area_m2, 500, 2500) / 750) ** -0.45)
