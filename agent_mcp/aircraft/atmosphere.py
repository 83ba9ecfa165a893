"""The ICAO standard atmosphere by pressure altitude, and the units that aircraft are quoted in."""

import math
from dataclasses import dataclass
from functools import lru_cache

METRES_PER_FOOT = 0.3048
METRES_PER_NAUTICAL_MILE = 1852.0
METRES_PER_SECOND_PER_KNOT = METRES_PER_NAUTICAL_MILE / 3600
KILOGRAMS_PER_POUND = 0.45359237
GRAVITY = 9.80665
NEWTONS_PER_POUND_FORCE = KILOGRAMS_PER_POUND * GRAVITY
HEAT_CAPACITY_RATIO = 1.4
TSFC_PER_HOUR_PER_SI = GRAVITY * 3600
"""Turns kg/(N·s) into lb/lbf/h."""

_GAS_CONSTANT = 287.05287
# The top of each layer in metres, and the change of temperature in a metre of it.
_LAYERS = ((11_000, -0.0065), (20_000, 0.0), (32_000, 0.001))


@dataclass(frozen=True)
class Air:
    """Still air at one altitude, in SI."""

    temperature: float
    pressure: float
    density: float
    speed_of_sound: float
    dynamic_viscosity: float

    def dynamic_pressure(self, mach: float) -> float:
        return 0.5 * HEAT_CAPACITY_RATIO * self.pressure * mach**2

    def reynolds_number_per_metre(self, mach: float) -> float:
        return self.density * mach * self.speed_of_sound / self.dynamic_viscosity


@lru_cache(maxsize=4096)
def standard_air(pressure_altitude: float) -> Air:
    """The air at a pressure altitude in metres, as an altimeter or a flight level gives it.

    Source: ICAO Doc 7488 (1993), up to 32 km. Pressure altitude is geopotential height; taking it
    for geometric height would overstate the pressure at FL350 by 0.3%. It is written out because
    the atmosphere packages import SciPy, which would slow the start of every server.
    """
    if pressure_altitude > _LAYERS[-1][0]:
        raise ValueError(f"{pressure_altitude:,.0f} m is above the atmosphere's top layer")
    temperature, pressure, base = 288.15, 101_325.0, 0.0
    for top, lapse in _LAYERS:
        rise = min(pressure_altitude, top) - base
        if lapse:
            pressure *= (1 + lapse * rise / temperature) ** (-GRAVITY / _GAS_CONSTANT / lapse)
        else:
            pressure *= math.exp(-GRAVITY * rise / (_GAS_CONSTANT * temperature))
        temperature, base = temperature + lapse * rise, base + rise
    return Air(
        temperature=temperature,
        pressure=pressure,
        density=pressure / (_GAS_CONSTANT * temperature),
        speed_of_sound=math.sqrt(HEAT_CAPACITY_RATIO * _GAS_CONSTANT * temperature),
        dynamic_viscosity=1.458e-6 * temperature**1.5 / (temperature + 110.4),
    )
