"""Take-off and landing on a dry, level runway in still air, by the rules of CS-25.

For example:

    jet = FieldAircraft(122.6, 33.9, HighLift.usual(25, 1988), 2, 118_000, thrust_lapse=0.78)
    print(jet.takeoff(77_000).field_length_m, jet.landing(66_000).approach_speed_m_s)
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import (
    GRAVITY,
    METRES_PER_FOOT,
    METRES_PER_SECOND_PER_KNOT,
    standard_air,
)
from agent_mcp.aircraft.flight.high_lift import HighLift

LAPSE_MACH = 0.25
"""Where `FieldAircraft.thrust_lapse` is read: about the speed of the first climb."""
CLIMB_DRAG_FACTOR, LENGTH_FACTOR = 0.9, 1.04
"""Calibrated on the field lengths of 32 transports, as docs/validation.md says."""

# Over the 1 g stall speed: CS 25.107 and 25.125.
_V2_MARGIN, _APPROACH_MARGIN = 1.13, 1.23
_SCREEN_HEIGHT_M = 35 * METRES_PER_FOOT
# Shares of the lift that landing flaps add. With none, the slats alone are out. The most gives four
# fifths of the landing's maximum lift, as is usual (Raymer, section 5.3).
_LEAST_TAKEOFF_FLAP, _MOST_TAKEOFF_FLAP = 0.0, 0.4
# Zero-lift drag and span efficiency, with no flap and at the setting that a handbook's are for.
_CLEAN_POLAR, _FLAPPED_POLAR, _FLAPPED_SETTING = (0.018, 0.825), (0.033, 0.775), 0.7
_ENGINE_OUT_EFFICIENCY = 0.96
_LANDING_M_PER_KT2 = 0.3 * METRES_PER_FOOT
_SEA_LEVEL_DENSITY = standard_air(0).density


class Airport(NamedTuple):
    altitude_m: float = 0
    """Pressure altitude."""
    isa_deviation_k: float = 0

    @property
    def density(self) -> float:
        air = standard_air(self.altitude_m)
        return air.density / (1 + self.isa_deviation_k / air.temperature)


SEA_LEVEL = Airport()


class Takeoff(NamedTuple):
    field_length_m: float
    """Balanced. Infinite if the aircraft cannot accelerate, or cannot climb with an engine out."""
    engine_out_gradient: float
    """In the second segment: at V2, with the gear up."""
    v2_m_s: float
    """Equivalent airspeed."""
    cl_max: float


class Landing(NamedTuple):
    """Speeds are equivalent airspeeds, which is what the pilot reads."""

    field_length_m: float
    approach_speed_m_s: float
    stall_speed_m_s: float
    cl_max: float


def required_gradient(engine_count: int) -> float:
    """The least second-segment gradient that CS 25.121(b) allows."""
    return {2: 0.024, 3: 0.027}.get(engine_count, 0.030)


@dataclass(frozen=True)
class FieldAircraft:
    """All that a take-off or a landing needs to know of a jet with two engines or more."""

    wing_area_m2: float
    span_m: float
    high_lift: HighLift
    engine_count: int
    static_thrust_n: float
    """Of one engine, at the airport on that day."""
    thrust_lapse: float
    """The share of that which is left at `LAPSE_MACH`."""

    def landing(self, mass_kg: float, airport: Airport = SEA_LEVEL) -> Landing:
        """Return the landing's speeds and its field length, with the rules' factor of 1/0.6.

        Source: Loftin's fit to jet transports, NASA RP-1060 (1980), as in Roskam, Airplane
        Design I, section 3.3: 0.3 ft for each square knot of true approach speed.
        """
        cl_max = self.high_lift.cl_max()
        stall = self._speed(mass_kg, cl_max, _SEA_LEVEL_DENSITY)
        true_speed = _APPROACH_MARGIN * self._speed(mass_kg, cl_max, airport.density)
        length_m = _LANDING_M_PER_KT2 * (true_speed / METRES_PER_SECOND_PER_KNOT) ** 2
        return Landing(length_m, _APPROACH_MARGIN * stall, stall, cl_max)

    def takeoff(self, mass_kg: float, airport: Airport = SEA_LEVEL) -> Takeoff:
        """Return the take-off with the most flap that leaves the required climb, or the least."""
        needed = required_gradient(self.engine_count)

        def climbs(flap_setting: float) -> bool:
            return self._gradient(mass_kg, airport, flap_setting) >= needed

        flap_setting = _MOST_TAKEOFF_FLAP
        if not climbs(flap_setting):
            flap_setting = _LEAST_TAKEOFF_FLAP
            if climbs(flap_setting):
                flap_setting = _boundary(climbs, _LEAST_TAKEOFF_FLAP, _MOST_TAKEOFF_FLAP)
        return self._takeoff(mass_kg, airport, flap_setting)

    def thrust_for_climb_n(self, mass_kg: float) -> float:
        """Return the least static thrust that meets the engine-out gradient at sea level."""
        cl = self._climb_cl(_LEAST_TAKEOFF_FLAP)
        needed = required_gradient(self.engine_count) + self._drag_over_lift(_LEAST_TAKEOFF_FLAP)
        left = self._thrust_share(mass_kg, cl, SEA_LEVEL) * (self.engine_count - 1)
        return needed * mass_kg * GRAVITY / left

    def thrust_for_field_n(self, mass_kg: float, field_length_m: float) -> float:
        """Return the least static thrust for a sea-level field length, or infinity."""

        def fits(thrust_n: float) -> bool:
            takeoff = replace(self, static_thrust_n=thrust_n).takeoff(mass_kg)
            return takeoff.field_length_m <= field_length_m

        as_much_as_weight_n = mass_kg * GRAVITY / self.engine_count
        return _boundary(fits, as_much_as_weight_n, 0) if fits(as_much_as_weight_n) else math.inf

    def _takeoff(self, mass_kg: float, airport: Airport, flap_setting: float) -> Takeoff:
        """Source: Torenbeek, Synthesis of Subsonic Airplane Design (1982), section 5.4.5."""
        cl_max, cl = self.high_lift.cl_max(flap_setting), self._climb_cl(flap_setting)
        gradient = self._gradient(mass_kg, airport, flap_setting)
        # Forces that are linear in speed squared have their mean at V2/√2, where CL would be twice.
        thrust_n = self.static_thrust_n * self._thrust_share(mass_kg, 2 * cl, airport)
        acceleration_g = self.engine_count * thrust_n / (mass_kg * GRAVITY) - 0.02 - 0.01 * cl_max
        length_m = math.inf
        if acceleration_g > 0 and gradient > 0:
            energy_m = mass_kg / (self.wing_area_m2 * airport.density * cl) + _SCREEN_HEIGHT_M
            spare_gradient = gradient - required_gradient(self.engine_count)
            run_m = 0.863 / (1 + 2.3 * spare_gradient) * energy_m * (1 / acceleration_g + 2.7)
            reaction_m = 200 * math.sqrt(_SEA_LEVEL_DENSITY / airport.density)
            length_m = LENGTH_FACTOR * (run_m + reaction_m)
        return Takeoff(length_m, gradient, self._speed(mass_kg, cl, _SEA_LEVEL_DENSITY), cl_max)

    def _gradient(self, mass_kg: float, airport: Airport, flap_setting: float) -> float:
        cl = self._climb_cl(flap_setting)
        thrust_n = self.static_thrust_n * self._thrust_share(mass_kg, cl, airport)
        thrust_over_weight = (self.engine_count - 1) * thrust_n / (mass_kg * GRAVITY)
        return thrust_over_weight - self._drag_over_lift(flap_setting)

    def _climb_cl(self, flap_setting: float) -> float:
        return self.high_lift.cl_max(flap_setting) / _V2_MARGIN**2

    def _drag_over_lift(self, flap_setting: float) -> float:
        """At V2 with one engine out.

        Source: the middles of the ranges in Roskam, Airplane Design I, table 3.6, with Torenbeek's
        loss for flying with one engine out.
        """
        cl, share = self._climb_cl(flap_setting), flap_setting / _FLAPPED_SETTING
        cd0, efficiency = (
            clean + share * (flapped - clean)
            for clean, flapped in zip(_CLEAN_POLAR, _FLAPPED_POLAR, strict=True)
        )
        aspect_ratio = self.span_m**2 / self.wing_area_m2
        induced = cl / (math.pi * aspect_ratio * efficiency * _ENGINE_OUT_EFFICIENCY)
        return CLIMB_DRAG_FACTOR * (cd0 / cl + induced)

    def _thrust_share(self, mass_kg: float, cl: float, airport: Airport) -> float:
        air = standard_air(airport.altitude_m)
        mach = self._speed(mass_kg, cl, air.density) / air.speed_of_sound
        return 1 - (1 - self.thrust_lapse) * mach / LAPSE_MACH

    def _speed(self, mass_kg: float, cl: float, density: float) -> float:
        return math.sqrt(2 * mass_kg * GRAVITY / (density * self.wing_area_m2 * cl))


def _boundary(holds: Callable[[float], bool], good: float, bad: float) -> float:
    """The value nearest to `bad` at which a condition holds, given that it holds at `good`.

    It is found by halving, since a field length may be infinite and the answer must be on the
    right side of a legal limit.
    """
    for _ in range(20):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good
