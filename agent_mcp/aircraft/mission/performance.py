"""The forces on a point-mass aircraft in one flight condition."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_FOOT, Air, standard_air
from agent_mcp.aircraft.cpacs import DragPolar, EngineDeck

RESIDUAL_CLIMB_FT_MIN = 300


class Condition(NamedTuple):
    mach: float
    altitude_m: float

    @classmethod
    def at_calibrated_speed(cls, speed: float, altitude_m: float) -> "Condition":
        """A calibrated airspeed names the impact pressure that it would give at sea level."""
        sea_level = standard_air(0)
        impact = sea_level.pressure * _impact_pressure_ratio(speed / sea_level.speed_of_sound)
        return cls(_mach_of(impact / standard_air(altitude_m).pressure), altitude_m)

    @property
    def air(self) -> Air:
        return standard_air(self.altitude_m)

    @property
    def speed(self) -> float:
        return self.mach * standard_air(self.altitude_m).speed_of_sound

    @property
    def calibrated_speed(self) -> float:
        sea_level = standard_air(0)
        impact = self.air.pressure * _impact_pressure_ratio(self.mach)
        return sea_level.speed_of_sound * _mach_of(impact / sea_level.pressure)

    @property
    def energy_height(self) -> float:
        return self.altitude_m + self.speed**2 / (2 * GRAVITY)

    @property
    def altitude_ft(self) -> float:
        return round(self.altitude_m / METRES_PER_FOOT, 3)

    def lift_coefficient(self, mass_kg: float, area_m2: float) -> float:
        return mass_kg * GRAVITY / (self.air.dynamic_pressure(self.mach) * area_m2)

    def residual_climb_thrust(self, mass_kg: float) -> float:
        """What the engines must have in hand, over the drag, at the top of climb."""
        return mass_kg * GRAVITY * RESIDUAL_CLIMB_FT_MIN * METRES_PER_FOOT / 60 / self.speed

    def __str__(self) -> str:
        return f"Mach {self.mach:.3g} and {self.altitude_ft:,.0f} ft"


def _impact_pressure_ratio(mach: float) -> float:
    return float((1 + 0.2 * mach**2) ** 3.5 - 1)


def _mach_of(impact_pressure_ratio: float) -> float:
    return float((5 * ((1 + impact_pressure_ratio) ** (2 / 7) - 1)) ** 0.5)


def drag(polar: DragPolar, at: Condition, mass_kg: float, extra_cd: float = 0) -> float:
    """In level flight. A trial mission that has burnt more than its mass makes no lift."""
    force_n = standard_air(at.altitude_m).dynamic_pressure(at.mach) * polar.reference_area_m2
    cl = max(mass_kg, 0) * GRAVITY / force_n
    return force_n * (polar.drag_coefficient(cl, at.mach, at.altitude_m) + extra_cd)


class Setting(NamedTuple):
    thrust: float
    fuel_flow: float


@dataclass(frozen=True)
class Aircraft:
    """Thrust and fuel flow are those of all its engines together."""

    polar: DragPolar
    deck: EngineDeck
    # Every trial mass flies through the same conditions.
    _idle: dict[Condition, Setting] = field(default_factory=dict, init=False, repr=False)

    def drag(self, at: Condition, mass_kg: float, extra_cd: float = 0) -> float:
        return drag(self.polar, at, mass_kg, extra_cd)

    def max_thrust(self, at: Condition) -> float:
        return self.deck.engine_count * self.deck.max_thrust_n(at.mach, at.altitude_m)

    def fuel_flow(self, at: Condition, thrust: float) -> float:
        count = self.deck.engine_count
        return count * self.deck.fuel_flow_kg_s(thrust / count, at.mach, at.altitude_m)

    def idle(self, at: Condition) -> Setting:
        if at not in self._idle:
            thrust = self.deck.engine_count * self.deck.idle_thrust_n(at.mach, at.altitude_m)
            self._idle[at] = Setting(thrust, self.fuel_flow(at, thrust))
        return self._idle[at]

    def at_lift_coefficient(self, cl: float, mass_kg: float, altitude_m: float) -> Condition:
        at_mach_one = Condition(1, altitude_m).lift_coefficient(
            max(mass_kg, 1), self.polar.reference_area_m2
        )
        return Condition((at_mach_one / cl) ** 0.5, altitude_m)
