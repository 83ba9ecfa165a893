"""The ICAO standard atmosphere by pressure altitude, and the units that aircraft are quoted in."""

from dataclasses import dataclass
from functools import lru_cache

METRES_PER_FOOT = 0.3048
METRES_PER_NAUTICAL_MILE = 1852.0
METRES_PER_SECOND_PER_KNOT = METRES_PER_NAUTICAL_MILE / 3600
KILOGRAMS_PER_POUND = 0.45359237
GRAVITY = 9.80665
NEWTONS_PER_POUND_FORCE = KILOGRAMS_PER_POUND * GRAVITY
HEAT_CAPACITY_RATIO = 1.4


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

    Source: ICAO Doc 7488 (1993), from -5 km to 80 km. Pressure altitude is geopotential height;
    taking it for geometric height would overstate the pressure at FL350 by 0.3%.
    """
    from ambiance import Atmosphere

    air = Atmosphere(Atmosphere.geop2geom_height(pressure_altitude))
    return Air(
        temperature=air.temperature.item(),
        pressure=air.pressure.item(),
        density=air.density.item(),
        speed_of_sound=air.speed_of_sound.item(),
        dynamic_viscosity=air.dynamic_viscosity.item(),
    )
