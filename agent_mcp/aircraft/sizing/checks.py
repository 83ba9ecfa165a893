"""The requirements that size a wing and its engines, checked on one design."""

from dataclasses import replace
from typing import Literal, NamedTuple

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_SECOND_PER_KNOT
from agent_mcp.aircraft.design import Design
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.design import TOP_OF_CLIMB_SHARE
from agent_mcp.aircraft.design.runway import field_aircraft
from agent_mcp.aircraft.flight import Condition, FlightPlan
from agent_mcp.aircraft.flight.performance import Day, FlightPoint
from agent_mcp.aircraft.flight.route import trip_route
from agent_mcp.aircraft.sizing.brief import LIMIT_MARGIN, SPAN_MARGIN, SizingBrief

FIELD_LENGTH = "take-off field length"
APPROACH = "approach speed"
ENGINE_OUT = "climb with one engine out"
TOP_OF_CLIMB = "top of climb"
BUFFET = "buffet margin"
FUEL_VOLUME = "fuel volume"
SPAN_LIMIT = "span limit"

# The design parameter by which each is asked for. The others always hold.
PARAMETER_OF = {
    FIELD_LENGTH: "takeoff_field_length_m",
    APPROACH: "approach_speed_kt",
    TOP_OF_CLIMB: "design_altitude_ft",
    BUFFET: "design_altitude_ft",
    SPAN_LIMIT: "max_span_m",
}
# Stands for a take-off that is impossible, whose length is infinite.
_LONGEST_FIELD_M = 20_000
# A flight chooses its first level lower down, where it is heavier than this requirement takes it.
_TOP_OF_CLIMB_MARGIN = 0.02
_WORDING = {
    FIELD_LENGTH: "it takes {:,.0f} m, and {:,.0f} m are allowed",
    APPROACH: "it is {:.1f} kt, and {:.1f} kt are allowed",
    ENGINE_OUT: "it takes {:,.0f} N of static thrust, and each engine has {:,.0f} N",
    TOP_OF_CLIMB: "it takes {:,.0f} N, and the engines give {:,.0f} N",
    BUFFET: "the aircraft weighs {:,.0f} kg at the design altitude, and may weigh {:,.0f} kg",
    FUEL_VOLUME: "the design fuel is {:,.0f} kg, and the wing has room for {:,.0f} kg",
    SPAN_LIMIT: "the span is {:.2f} m, and {:.2f} m are allowed",
}


class RequirementCheck(NamedTuple):
    """What one requirement takes of a design, against what is allowed."""

    requirement: str
    needed: float
    allowed: float
    unit: Literal["m", "kt", "N", "kg"]
    margin: float = LIMIT_MARGIN
    """The share by which a sizing aims to beat it."""

    @property
    def ratio(self) -> float:
        """Needed over allowed: above 1 if the requirement is not met."""
        return self.needed / self.allowed

    @property
    def ratio_with_margin(self) -> float:
        """The ratio with the sizing's margin: above 1 if that margin is not kept."""
        return self.ratio / (1 - self.margin)

    def __str__(self) -> str:
        figures = _WORDING[self.requirement].format(self.needed, self.allowed)
        return f"The {self.requirement} is not met: {figures}."


def checks_of(design: Design, brief: SizingBrief, fuel_kg: float) -> dict[str, RequirementCheck]:
    """Check each requirement at sea level, ISA. `fuel_kg` is what the design mission takes."""
    masses, airframe, jet = design.masses, known(design.aircraft.airframe), field_aircraft(design)
    top, top_kg = _hardest_climb(design), TOP_OF_CLIMB_SHARE * masses.mtow_kg
    field_m = min(jet.takeoff(masses.mtow_kg).field_length_m, _LONGEST_FIELD_M)
    tanks_kg = max(brief.share_of_tanks, 1) * airframe.fuel_capacity_kg
    checks = [
        RequirementCheck(FIELD_LENGTH, field_m, brief.takeoff_field_length_m, "m"),
        RequirementCheck(APPROACH, approach_speed_kt(design), brief.approach_speed_kt, "kt"),
        RequirementCheck(
            ENGINE_OUT, jet.thrust_for_climb_n(masses.mtow_kg), jet.static_thrust_n, "N"
        ),
        RequirementCheck(
            TOP_OF_CLIMB, top.required_thrust(top_kg), top.max_thrust, "N", _TOP_OF_CLIMB_MARGIN
        ),
        RequirementCheck(BUFFET, top_kg, _top_of_climb(design).buffet_mass_kg, "kg"),
        RequirementCheck(
            FUEL_VOLUME,
            fuel_kg,
            tanks_kg,
            "kg",
            1 - min(brief.share_of_tanks, 1) * (1 - LIMIT_MARGIN),
        ),
    ]
    if brief.max_span_m:
        checks.append(
            RequirementCheck(SPAN_LIMIT, airframe.span_m, brief.max_span_m, "m", SPAN_MARGIN)
        )
    return {check.requirement: check for check in checks}


def approach_speed_kt(design: Design) -> float:
    landing_kg = design.masses.max_landing_kg or design.masses.mtow_kg
    speed = field_aircraft(design).landing(landing_kg).approach_speed_m_s
    return speed / METRES_PER_SECOND_PER_KNOT


def thrust_to_weight_needed(
    design: Design, brief: SizingBrief, wing_loading_kg_m2: float
) -> dict[str, float]:
    """Return the thrust-to-weight ratio that each requirement needs at a wing loading."""
    jet, top = field_aircraft(design), _hardest_climb(design)
    # Scaling the mass on the same wing changes the loading, and nothing else.
    mass_kg = wing_loading_kg_m2 * jet.wing_area_m2
    at_the_top = top.required_thrust(TOP_OF_CLIMB_SHARE * mass_kg) / top.max_thrust
    thrusts_n = {
        FIELD_LENGTH: jet.thrust_for_field_n(mass_kg, brief.takeoff_field_length_m),
        ENGINE_OUT: jet.thrust_for_climb_n(mass_kg),
        TOP_OF_CLIMB: at_the_top * jet.static_thrust_n,
    }
    return {name: jet.engine_count * n / (mass_kg * GRAVITY) for name, n in thrusts_n.items()}


def field_length_with_m(design: Design, thrust_to_weight: float) -> float:
    """Return the take-off field length with engines of another thrust-to-weight ratio."""
    jet, mtow_kg = field_aircraft(design), design.masses.mtow_kg
    other = replace(jet, static_thrust_n=thrust_to_weight * mtow_kg * GRAVITY / jet.engine_count)
    return min(other.takeoff(mtow_kg).field_length_m, _LONGEST_FIELD_M)


def _hardest_climb(design: Design) -> FlightPoint:
    """The top of climb, unless a large wing at the climb's speed takes more thrust on the way."""
    top, top_kg = _top_of_climb(design), TOP_OF_CLIMB_SHARE * design.masses.mtow_kg
    day = Day(design.point_mass(design.polar, design.deck))
    route = trip_route(day.aircraft, FlightPlan(design.range_m, top.at.mach, top.at.altitude_m))
    points = [*map(day.point, route.path), top]
    return max(points, key=lambda point: point.required_thrust(top_kg) / point.max_thrust)


def _top_of_climb(design: Design) -> FlightPoint:
    wanted = design.aircraft.requirements
    day = Day(design.point_mass(design.polar, design.deck))
    return day.point(Condition(known(wanted.mach), known(wanted.altitude_m)))
