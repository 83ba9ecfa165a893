"""What a mass estimate is given."""

from pydantic import BaseModel

from agent_mcp.aircraft.atmosphere import GRAVITY


def typical_static_thrust_n(mtow_kg: float, engine_count: int) -> float:
    """Of one engine. Jet transports have a thrust of about 0.31 of their weight with two engines,
    and 0.26 with four, since more is left when one fails."""
    return (0.21 + 0.2 / max(engine_count, 2)) * mtow_kg * GRAVITY / engine_count


class Surface(BaseModel):
    """All lifting surfaces of one role, with the shape of the largest."""

    area_m2: float
    aspect_ratio: float
    taper_ratio: float
    thickness_ratio: float
    count: int


class Airframe(BaseModel):
    wing_area_m2: float
    span_m: float
    taper_ratio: float
    quarter_chord_sweep_deg: float
    thickness_ratio: float
    surfaces: dict[str, Surface]
    """By role: horizontal_tail, vertical_tail, canard."""
    fuselage_count: int
    fuselage_length_m: float
    fuselage_width_m: float
    fuselage_height_m: float
    wetted_area_m2: float
    """Without the nacelles."""

    @property
    def fin_count(self) -> int:
        return self.surfaces["vertical_tail"].count if "vertical_tail" in self.surfaces else 0


class SizingCase(BaseModel):
    airframe: Airframe
    wing_engine_count: int
    fuselage_engine_count: int
    bpr: float
    static_thrust_n: float | None
    """Of one engine. None: it grows with the take-off mass."""
    engine_mass_kg: float | None
    passengers: int
    payload_kg: float
    range_m: float
    mach: float
    altitude_m: float
    mtow_kg: float | None = None
    """Given, the aircraft is weighed at it; else it is iterated."""
    oew_kg: float | None = None
    """Given, the take-off mass closes on it and not on the estimate."""

    @property
    def engine_count(self) -> int:
        return self.wing_engine_count + self.fuselage_engine_count


class Sizing(BaseModel):
    """What a mass estimate gives."""

    mtow_kg: float
    groups: dict[str, dict[str, float]]
    max_landing_kg: float
    fuel_capacity_kg: float
    static_thrust_n: float
    required_fuel_kg: float
    """For the design mission at `mtow_kg`, with reserves."""
    iterations: int

    @property
    def oew_kg(self) -> float:
        return sum(sum(items.values()) for items in self.groups.values())
