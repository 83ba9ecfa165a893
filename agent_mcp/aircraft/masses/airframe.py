"""The few dimensions that the mass equations take."""

from dataclasses import dataclass
from typing import Literal

SurfaceRole = Literal["horizontal_tail", "vertical_tail", "canard"]

# FLOPS's 23 lb of fuel in a cubic foot of its volume parameter, which is about a tenth low for
# the validation transports.
_FUEL_KG_PER_M3 = 368.4 * 1.1
# Tanks in the hold add up to about this share to those of the wing.
_MOST_FURTHER_TANKS = 0.4
FREIGHT_KG_PER_M3 = 11
"""Of a fuselage's length times its width squared. About 7% of that is free hold, at 160 kg/m³."""


@dataclass(frozen=True)
class TailGroup:
    """All the tails of one role, with the shape of the largest."""

    role: SurfaceRole
    area_m2: float
    taper_ratio: float
    centre_x_m: float
    count: int = 1


@dataclass(frozen=True)
class Airframe:
    wing_area_m2: float
    span_m: float
    taper_ratio: float
    sweep_deg: float
    """Of the quarter-chord line."""
    thickness_ratio: float
    mac_m: float
    mac_leading_edge_x_m: float
    surfaces: tuple[TailGroup, ...]
    fuselage_length_m: float
    fuselage_width_m: float
    fuselage_height_m: float
    wetted_area_m2: float
    fuselage_count: int = 1
    nose_x_m: float = 0

    @property
    def freight_capacity_kg(self) -> float:
        """What the holds take beside the passengers' bags, to about 15%."""
        volume_m3 = self.fuselage_count * self.fuselage_width_m**2 * self.fuselage_length_m
        return FREIGHT_KG_PER_M3 * volume_m3

    @property
    def fuel_capacity_kg(self) -> float:
        """What the wing's tanks hold, to about 15%."""
        taper = self.taper_ratio
        volume_m3 = self.thickness_ratio * self.wing_area_m2**2 / self.span_m
        return _FUEL_KG_PER_M3 * volume_m3 * (1 - taper / (1 + taper) ** 2)

    @property
    def most_fuel_kg(self) -> float:
        """The most fuel that fits, with extra tanks in the hold."""
        return (1 + _MOST_FURTHER_TANKS) * self.fuel_capacity_kg


@dataclass(frozen=True)
class Powerplant:
    """Thrust, mass and nacelle are those of one engine."""

    on_wing: int
    on_fuselage: int
    static_thrust_n: float
    dry_mass_kg: float
    nacelle_length_m: float
    nacelle_diameter_m: float

    @property
    def count(self) -> int:
        return self.on_wing + self.on_fuselage
