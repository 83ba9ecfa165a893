"""A mission as it was flown, and the figures that follow from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_SECOND_PER_KNOT, TSFC_PER_HOUR_PER_SI
from agent_mcp.aircraft.flight.leg import Leg
from agent_mcp.aircraft.flight.performance import (
    BUFFET_MARGIN_G,
    Condition,
    Day,
    FlightPoint,
    PointMass,
)
from agent_mcp.aircraft.flight.plan import FlightPlan
from agent_mcp.aircraft.flight.route import HIGHEST_USUAL_SPEED_KT, STEP_CLIMB_FT
from agent_mcp.aircraft.flight.segments import FlightState, Segment

FUEL_UNCERTAINTY = 0.07
"""Of polar, engine and mission together. docs/validation.md shows how many cases it covers."""

_LONGEST_USUAL_ROLL_M, _LONGEST_RUNWAY_M = 3000, 5000
# Transports' buffet boundaries, and their speed limits, lie within this share of the usual ones.
_SCATTER_OF_LIMITS = 0.15


class Finding(NamedTuple):
    """A limit that a flight passes, or a way in which it differs from what was asked."""

    message: str
    is_unusable: bool = False
    """The limit is exceeded by more than the method's error."""


@dataclass(frozen=True)
class CruiseFigures:
    cl: float
    """On the polar's reference area."""
    l_over_d: float
    tsfc_per_h: float


@dataclass(frozen=True)
class Mission:
    """A flown mission from gate to gate, with its reserves."""

    day: Day
    plan: FlightPlan
    taxi_out: Segment
    takeoff: Segment
    leg: Leg
    taxi_in: Segment
    reserves_kg: dict[str, float]

    @property
    def aircraft(self) -> PointMass:
        return self.day.aircraft

    @property
    def segments(self) -> list[Segment]:
        return [self.taxi_out, self.takeoff, *self.leg.segments, self.taxi_in]

    @property
    def takeoff_mass_kg(self) -> float:
        return self.takeoff.start.mass_kg

    @property
    def landing_mass_kg(self) -> float:
        return self.leg.landing.end.mass_kg

    @property
    def trip_fuel_kg(self) -> float:
        return self.takeoff_mass_kg - self.landing_mass_kg

    @property
    def block_fuel_kg(self) -> float:
        return self.taxi_out.fuel_kg + self.trip_fuel_kg + self.taxi_in.fuel_kg

    @property
    def block_time_s(self) -> float:
        return sum(segment.end.time_s for segment in self.segments)

    @property
    def takeoff_fuel_kg(self) -> float:
        """The fuel on board at brake release, when the taxi out is already burnt."""
        return self.trip_fuel_kg + self.taxi_in.fuel_kg + sum(self.reserves_kg.values())

    @property
    def cruise_levels_ft(self) -> list[float]:
        """The levels flown in order, except a last step that the descent cuts short."""
        pairs = pairwise(self.leg.cruise.states)
        held = list(dict.fromkeys(a.at.altitude_ft for a, b in pairs if a.at == b.at))
        return [ft for ft in held if round(ft - held[0]) % STEP_CLIMB_FT == 0]

    @property
    def top_of_climb(self) -> FlightState:
        return self.leg.cruise.start

    @property
    def top_of_climb_drag(self) -> float:
        return self._first_level.drag(self.top_of_climb.mass_kg)

    @property
    def required_thrust(self) -> float:
        return self._first_level.required_thrust(self.top_of_climb.mass_kg)

    @property
    def thrust_margin(self) -> float:
        return self._first_level.max_thrust - self.required_thrust

    @property
    def mid_cruise(self) -> CruiseFigures:
        """The figures half way along the cruise; in a step climb, at the level that it leaves."""
        cruise = self.leg.cruise
        half_m = cruise.end.distance_m / 2
        level = ((a, b) for a, b in pairwise(cruise.states) if a.at == b.at)
        start, end = [(a, b) for a, b in level if a.distance_m <= half_m][-1]
        share = min((half_m - start.distance_m) / (end.distance_m - start.distance_m or 1), 1)
        point, mass_kg = self.day.point(start.at), start.toward(end, share).mass_kg
        drag = point.drag(mass_kg)
        return CruiseFigures(
            cl=start.at.lift_coefficient(mass_kg, self.aircraft.polar.reference_area_m2),
            l_over_d=mass_kg * GRAVITY / drag,
            tsfc_per_h=point.fuel_flow(drag) / drag * TSFC_PER_HOUR_PER_SI,
        )

    @property
    def findings(self) -> Iterator[Finding]:
        """What was flown otherwise than asked, or outside what transports usually may."""
        top, plan = self.top_of_climb, self.plan
        asked = Condition(plan.mach, plan.altitude_m or top.at.altitude_m)
        if top.at != asked:
            goal = asked if plan.altitude_m else f"Mach {plan.mach:g}"
            yield Finding(f"The range is too short to reach {goal}, so the cruise is at {top.at}.")
        if (excess := top.mass_kg / self._first_level.buffet_mass_kg - 1) > 0:
            cl = top.at.lift_coefficient(top.mass_kg, self.aircraft.wing_area_m2)
            yield Finding(
                f"The cruise starts at a lift coefficient of {cl:.2f}, where most wings lack the "
                f"margin of {BUFFET_MARGIN_G:g} g to buffet. Cruise lower, or carry less.",
                excess > _SCATTER_OF_LIMITS,
            )
        if (roll_m := self.takeoff.states[1].distance_m) > _LONGEST_USUAL_ROLL_M:
            is_too_long = roll_m > _LONGEST_RUNWAY_M
            runways = "no runway allows" if is_too_long else "few runways allow"
            yield Finding(
                f"The take-off roll is about {roll_m:,.0f} m, which {runways}.", is_too_long
            )
        speed_kt = top.at.calibrated_speed / METRES_PER_SECOND_PER_KNOT
        if (excess := speed_kt / HIGHEST_USUAL_SPEED_KT - 1) > 0:
            yield Finding(
                f"The cruise is at {speed_kt:.0f} kt calibrated, above most transports' limit of "
                f"{HIGHEST_USUAL_SPEED_KT} kt. Cruise higher or slower.",
                excess > _SCATTER_OF_LIMITS,
            )

    @property
    def _first_level(self) -> FlightPoint:
        return self.day.point(self.top_of_climb.at)
