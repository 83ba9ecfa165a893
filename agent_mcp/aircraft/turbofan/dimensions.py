"""The mass and size of a turbofan and its nacelle.

Mass and fan diameter are power laws, fitted to the engine database of ideas-um/FAST, which cites
type certificates and Roux's handbook. docs/validation.md has their errors.
"""

import math

from agent_mcp.aircraft.turbofan.technology import REFERENCE_BPR, REFERENCE_THRUST_N


def dry_mass_kg(static_thrust_n: float, bpr: float, year: float) -> float:
    """Estimate the engine's certified dry mass, with no nacelle, reverser or pylon.

    Bypass ratios rose as materials improved, so a fit cannot tell the two apart. The power of the
    bypass ratio is therefore set, between those that Fitzgerald's model in TASOPT gives at equal
    thrust for geared fans (about 0.15) and direct ones (0.8). Below a bypass ratio of 4, a larger
    core weighs what the smaller fan saves.
    """
    size = static_thrust_n / REFERENCE_THRUST_N
    fan = (1 + max(bpr, 4)) / (1 + REFERENCE_BPR)
    return float(2422 * size**0.864 * fan**0.3 * math.exp(-0.0039 * (year - 2000)))


def fan_diameter_m(static_thrust_n: float, bpr: float, year: float) -> float:
    """Estimate the fan's diameter. Fans of equal thrust and bypass ratio shrank until 2016."""
    size = static_thrust_n / REFERENCE_THRUST_N
    fan = (1 + bpr) / (1 + REFERENCE_BPR)
    return float(1.658 * size**0.427 * fan**0.3 * math.exp(-0.003 * (min(year, 2016) - 2000)))


def nacelle_diameter_m(fan_diameter_m: float) -> float:
    """Estimate the nacelle's largest diameter, with room for its lip and the accessories."""
    return 1.25 * fan_diameter_m


def nacelle_length_m(nacelle_diameter_m: float, bpr: float) -> float:
    """The fan cowl's length.

    Its proportions at a bypass ratio of 5.5 are those of Aviary's single-aisle example. Larger
    fans are taken to have shorter cowls for their diameter, as the core inside does not grow.
    """
    return float(1.55 * nacelle_diameter_m * ((1 + REFERENCE_BPR) / (1 + bpr)) ** 0.2)
