"""The forces on a point-mass aircraft in one flight condition, in the weather of one day."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_FOOT, Air, standard_air
from agent_mcp.aircraft.tables import DragPolar, EngineDeck

RESIDUAL_CLIMB_FT_MIN = 300
BUFFET_MARGIN_G = 1.3

_RESIDUAL_CLIMB_M_S = RESIDUAL_CLIMB_FT_MIN * METRES_PER_FOOT / 60
# Textbook values for turbofans: thrust is held up to a corner temperature, and falls past it.
_CLIMB_FLAT_RATING_K, _TAKEOFF_FLAT_RATING_K = 10, 15
_THRUST_LOSS_PER_K = 0.008


class Condition(NamedTuple):
    """A Mach number at a pressure altitude. Its air and true speed are a standard day's."""

    mach: float
    altitude_m: float

    @classmethod
    def at_calibrated_speed(cls, speed: float, altitude_m: float) -> "Condition":
        """Return the condition at a calibrated airspeed in m/s."""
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
    def altitude_ft(self) -> float:
        return round(self.altitude_m / METRES_PER_FOOT, 3)

    def toward(self, other: "Condition", share: float) -> "Condition":
        return Condition(
            self.mach + share * (other.mach - self.mach),
            self.altitude_m + share * (other.altitude_m - self.altitude_m),
        )

    def lift_coefficient(self, mass_kg: float, area_m2: float) -> float:
        return mass_kg * GRAVITY / (self.air.dynamic_pressure(self.mach) * area_m2)

    def residual_climb_thrust(self, mass_kg: float) -> float:
        """Return the thrust beyond the drag that a climb of 300 ft/min takes."""
        return mass_kg * GRAVITY * _RESIDUAL_CLIMB_M_S / self.speed

    def __str__(self) -> str:
        return f"Mach {self.mach:.3g} and {self.altitude_ft:,.0f} ft"


def _impact_pressure_ratio(mach: float) -> float:
    return float((1 + 0.2 * mach**2) ** 3.5 - 1)


def _mach_of(impact_pressure_ratio: float) -> float:
    return float((5 * ((1 + impact_pressure_ratio) ** (2 / 7) - 1)) ** 0.5)


def drag(polar: DragPolar, at: Condition, mass_kg: float) -> float:
    """Return the drag in level flight, in newtons."""
    force_n = at.air.dynamic_pressure(at.mach) * polar.reference_area_m2
    return force_n * polar.drag_coefficient(mass_kg * GRAVITY / force_n, *at)


def thrust_share(isa_deviation_k: float, flat_rating_k: float = _TAKEOFF_FLAT_RATING_K) -> float:
    """Return the thrust on a hot day over that on a standard day, by default at take-off."""
    return 1 - _THRUST_LOSS_PER_K * max(isa_deviation_k - flat_rating_k, 0)


def buffet_cl(mach: float) -> float:
    """The lift coefficient at which a clean transport wing starts to buffet.

    A typical textbook boundary, and no one wing's: 1.2 at low speed, and 0.85 at Mach 0.78.
    """
    return min(1.2, 0.85 + 0.9 * (0.78 - mach))


@dataclass(frozen=True)
class PointMass:
    """All that a mission needs to know of an aircraft, but for its mass."""

    polar: DragPolar
    deck: EngineDeck
    wing_area_m2: float
    """The real wing, which sets speeds and buffet. The polar's area is only a reference."""
    ceiling_m: float = 41_000 * METRES_PER_FOOT
    """The highest level that a mission chooses by itself."""

    def at_lift_coefficient(self, cl: float, mass_kg: float, altitude_m: float) -> Condition:
        at_mach_one = Condition(1, altitude_m).lift_coefficient(max(mass_kg, 1), self.wing_area_m2)
        return Condition(math.sqrt(at_mach_one / cl), altitude_m)

    @cached_property
    def slowest_in_deck(self) -> Condition:
        """The condition for taxiing: the deck's lowest Mach number, as idle extrapolates badly."""
        return Condition(min((line.altitude_m, line.mach) for line in self.deck.lines)[1], 0)

    @cached_property
    def low_speed_polar(self) -> tuple[float, float]:
        """cd0 and k of CD = cd0 + k·CL² on the real wing, from the polar at moderate lift.

        With flaps out the wing lifts far more than a clean one can, so the polar's own values
        there would be those of a stall.
        """
        scale = self.wing_area_m2 / self.polar.reference_area_m2
        low, high = (self.polar.drag_coefficient(cl * scale, 0.3, 0) / scale for cl in (0.3, 0.6))
        k = max((high - low) / (0.6**2 - 0.3**2), 0.01)
        return max(low - k * 0.3**2, 0.001), k


class FlightPoint:
    """An aircraft in one condition on one day. Thrust and fuel flow are of all engines together.

    At a given Mach number and pressure altitude, temperature changes neither drag nor corrected
    thrust. True speed and fuel flow both go as its square root.
    """

    def __init__(self, day: "Day", at: Condition) -> None:
        air = at.air
        self.at = at
        self._day = day
        self._polar, self._deck = day.aircraft.polar, day.aircraft.deck
        self._pressure = air.dynamic_pressure(at.mach)
        self._force_n = self._pressure * self._polar.reference_area_m2
        self.engine_count = self._deck.engine_count
        self.temperature_ratio = 1 + day.isa_deviation_k / air.temperature
        self._flow_scale = self.engine_count * math.sqrt(self.temperature_ratio)
        self.speed = day.speed(at)
        self.ground_speed = self.speed - day.headwind_m_s
        self._deck_thrust = self.engine_count * self._deck.max_thrust_n(*at)
        self.max_thrust = self._deck_thrust * day.climb_thrust_share
        self.takeoff_thrust = self._deck_thrust * day.takeoff_thrust_share

    def drag(self, mass_kg: float) -> float:
        """Return the drag in level flight. A trial with a negative mass makes no lift."""
        cl = mass_kg * GRAVITY / self._force_n if mass_kg > 0 else 0
        return self._force_n * self._polar.drag_coefficient(cl, *self.at)

    def drag_with_flaps(self, mass_kg: float, extra_cd: float) -> float:
        cd0, k = self._day.aircraft.low_speed_polar
        force_n = self._pressure * self._day.aircraft.wing_area_m2
        return force_n * (cd0 + extra_cd) + k * (mass_kg * GRAVITY) ** 2 / force_n

    def fuel_flow(self, thrust: float) -> float:
        return self._flow_scale * self._deck.fuel_flow_at(thrust / self._deck_thrust, *self.at)

    def fuel_per_metre(self, mass_kg: float) -> float:
        """Return the fuel burnt in level flight, in kg for each metre over the ground."""
        return self.fuel_flow(self.drag(mass_kg)) / self.ground_speed

    def required_thrust(self, mass_kg: float) -> float:
        """Return the thrust for the drag and the residual climb."""
        return self.drag(mass_kg) + mass_kg * GRAVITY * _RESIDUAL_CLIMB_M_S / self.speed

    @property
    def buffet_mass_kg(self) -> float:
        """The greatest mass that keeps the required margin to buffet."""
        lift_n = buffet_cl(self.at.mach) * self._pressure * self._day.aircraft.wing_area_m2
        return lift_n / BUFFET_MARGIN_G / GRAVITY

    @cached_property
    def max_fuel_flow(self) -> float:
        return self.fuel_flow(self.max_thrust)

    @cached_property
    def idle(self) -> tuple[float, float]:
        """Thrust and fuel flow."""
        thrust = self.engine_count * self._deck.idle_thrust_n(*self.at)
        return thrust, self.fuel_flow(thrust)


class EnergyStep(NamedTuple):
    """A climb, descent or change of speed between two conditions."""

    middle: FlightPoint
    energy_gain_m: float
    """In energy height: true height, and the height that the speed could be traded for."""


class Day:
    """An aircraft in one day's weather. It remembers points, since each trial mass meets them."""

    def __init__(
        self, aircraft: PointMass, isa_deviation_k: float = 0, headwind_m_s: float = 0
    ) -> None:
        self.aircraft = aircraft
        self.isa_deviation_k = isa_deviation_k
        self.headwind_m_s = headwind_m_s
        self.climb_thrust_share = thrust_share(isa_deviation_k, _CLIMB_FLAT_RATING_K)
        self.takeoff_thrust_share = thrust_share(isa_deviation_k)
        self._points: dict[Condition, FlightPoint] = {}
        self._steps: dict[tuple[Condition, Condition], EnergyStep] = {}

    def speed(self, at: Condition) -> float:
        """The true airspeed."""
        air = at.air
        return at.mach * air.speed_of_sound * math.sqrt(1 + self.isa_deviation_k / air.temperature)

    def point(self, at: Condition) -> FlightPoint:
        if (point := self._points.get(at)) is None:
            point = self._points[at] = FlightPoint(self, at)
        return point

    def step(self, start: Condition, end: Condition) -> EnergyStep:
        if (step := self._steps.get((start, end))) is None:
            middle = FlightPoint(self, start.toward(end, 0.5))
            # Warm air is thinner, so more true height lies between two pressure altitudes.
            rise_m = (end.altitude_m - start.altitude_m) * middle.temperature_ratio
            speeding_m = (self.speed(end) ** 2 - self.speed(start) ** 2) / (2 * GRAVITY)
            step = self._steps[start, end] = EnergyStep(middle, rise_m + speeding_m)
        return step
