"""Sizing the wing, the engines and the tails together with the take-off mass.

The wing is the smallest that lands slowly enough, holds the fuel and stays clear of buffet. The
engines are the smallest that take off, climb with one out and reach the top of climb. That is the
corner of the textbook constraint diagram (Loftin, NASA RP-1060), closed on a flown mission.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from agent_mcp.aircraft.atmosphere import GRAVITY
from agent_mcp.aircraft.design import Design, closing
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.reshaping import reshaped
from agent_mcp.aircraft.design.runway import field_aircraft
from agent_mcp.aircraft.design.stability import balance
from agent_mcp.aircraft.flight import Mission
from agent_mcp.aircraft.sizing import checks
from agent_mcp.aircraft.sizing.brief import LIMIT_MARGIN, SPAN_MARGIN, SizingBrief, SizingEstimate
from agent_mcp.aircraft.sizing.checks import RequirementCheck
from agent_mcp.aircraft.sizing.tails import tail_gain
from agent_mcp.errors import InputError, SolverError

GIVEN = "given"
HEAVIEST_KG = 700_000
SPANS_M = (15, 100)
LEAST_ASPECT_RATIO = 5

_TOLERANCES = SizingEstimate(2e-4, 8e-4, 6e-4, 2e-3, 4e-3, 4e-3)
# With this share of its mass to spare, an aircraft seldom has to be closed again once it is drawn.
_MASS_MARGIN = 4e-4
# No airliner has more than the first, past which the wing grows. The second is for a held wing.
_MOST_USUAL_THRUST_TO_WEIGHT, _MOST_THRUST_TO_WEIGHT = 0.4, 0.7
# A wing that moves aft takes the neutral point with it, and about half of the mass.
_MARGIN_PER_CHORD_MOVED = 0.5
_WING_PLACES = (0.2, 0.7)
_LIGHT_TRIAL_GROWTH = 1.3
_MOST_TRIES_TO_FLY = 8
_LEEWAY_OF_A_TRIAL = 1.3


@dataclass(frozen=True)
class SizedAircraft:
    """One estimate of an aircraft, and how it meets its brief."""

    brief: SizingBrief
    estimate: SizingEstimate
    passes: int = 0

    @cached_property
    def design(self) -> Design:
        brief, estimate, frame = self.brief, self.estimate, self.brief.airframe
        drawn = known(brief.aircraft.dimensions)
        length_m = brief.dimensions.get("fuselage_length_m", drawn.fuselage_length_m)
        dimensions = {
            "wing_area_m2": estimate.wing_area_m2,
            "span_m": self._span[0],
            "wing_x_m": frame.nose_x_m + estimate.wing_place * length_m,
            "tail_area_m2": estimate.tail_gain * drawn.tail_area_m2,
            "fin_area_m2": estimate.fin_gain * drawn.fin_area_m2,
            **brief.dimensions,
        }
        try:
            aircraft = reshaped(brief.aircraft, **dimensions)
        except InputError as error:
            raise closing.NoClosureError(str(error)) from None
        engines = replace(aircraft.engines, static_thrust_n=estimate.static_thrust_n)
        return Design(aircraft.changed(engines=engines, mtow_kg=estimate.mtow_kg))

    @cached_property
    def mission(self) -> Mission:
        """The design mission."""
        return self.design.design_mission(self.design.range_m)

    @cached_property
    def checks(self) -> dict[str, RequirementCheck]:
        return checks.checks_of(self.design, self.brief, self.mission.takeoff_fuel_kg)

    @property
    def sized_by(self) -> dict[str, str]:
        """The requirement that set each of the wing area, the span and the thrust."""
        needs = {
            "wing_area_m2": self._wing_growths(self.checks),
            "static_thrust_n": self._thrust_growths(self.checks),
        }
        largest = {name: max(each, key=each.__getitem__) for name, each in needs.items()}
        return largest | {"span_m": self._span[1]}

    def improved(self, tries: int = 1) -> SizingEstimate:
        """Return the sizing loop's next estimate."""
        self.check_is_an_airliner(_LEEWAY_OF_A_TRIAL)
        estimate, design = self.estimate, self.design
        try:
            zero_fuel_kg = estimate.mtow_kg - design.masses.design_fuel_kg
        except InputError:
            # It weighs more than that empty.
            return estimate._replace(mtow_kg=_LIGHT_TRIAL_GROWTH * estimate.mtow_kg)
        try:
            found = self.checks
        except SolverError:
            # The flight's error stands, unless a larger wing or engine was still to come.
            unflown = checks.checks_of(design, self.brief, max(design.masses.design_fuel_kg, 0))
            grown = self._grown(unflown, estimate.mtow_kg)
            gains = (
                grown.wing_area_m2 / estimate.wing_area_m2,
                grown.static_thrust_n / estimate.static_thrust_n,
            )
            if max(gains) < 1 + LIMIT_MARGIN or tries == _MOST_TRIES_TO_FLY:
                raise
            return SizedAircraft(self.brief, grown).improved(tries + 1)
        needed_kg = (zero_fuel_kg + self.mission.takeoff_fuel_kg) * (1 + _MASS_MARGIN)
        return self._grown(found, closing.next_mass_kg(estimate.mtow_kg, needed_kg))

    def _grown(self, found: dict[str, RequirementCheck], mtow_kg: float) -> SizingEstimate:
        estimate, frame = self.estimate, known(self.design.aircraft.airframe)

        def scaled(value: float, growths: dict[str, float]) -> float:
            gain = 1 if GIVEN in growths else max(growths.values()) * mtow_kg / estimate.mtow_kg
            return value * gain

        grown = estimate._replace(
            mtow_kg=mtow_kg,
            wing_area_m2=scaled(estimate.wing_area_m2, self._wing_growths(found)),
            static_thrust_n=scaled(estimate.static_thrust_n, self._thrust_growths(found)),
        )
        if "wing_x_m" in self.brief.dimensions:
            return grown
        lacking = self.brief.static_margin - balance(self.design).static_margin
        aft = lacking / _MARGIN_PER_CHORD_MOVED * frame.mac_m / frame.fuselage_length_m
        place = min(max(estimate.wing_place + aft, _WING_PLACES[0]), _WING_PLACES[1])
        grown = grown._replace(wing_place=place)
        frame = known(SizedAircraft(self.brief, grown).design.aircraft.airframe)
        return grown._replace(
            tail_gain=tail_gain(self.brief.airframe, frame, "horizontal_tail"),
            fin_gain=tail_gain(self.brief.airframe, frame, "vertical_tail"),
        )

    def _wing_growths(self, found: dict[str, RequirementCheck]) -> dict[str, float]:
        """The factor on the wing's area that each requirement asks for."""
        if "wing_area_m2" in self.brief.dimensions:
            return {GIVEN: 1}
        field_m = found[checks.FIELD_LENGTH].needed
        if "static_thrust_n" not in self.brief.given:
            field_m = checks.field_length_with_m(self.design, _MOST_USUAL_THRUST_TO_WEIGHT)
        return {
            checks.APPROACH: found[checks.APPROACH].ratio_with_margin ** 2,
            checks.FUEL_VOLUME: found[checks.FUEL_VOLUME].ratio_with_margin ** (2 / 3),
            checks.BUFFET: found[checks.BUFFET].ratio_with_margin,
            checks.FIELD_LENGTH: min(field_m / self._aimed_field_m, 2),
        }

    def _thrust_growths(self, found: dict[str, RequirementCheck]) -> dict[str, float]:
        if "static_thrust_n" in self.brief.given:
            return {GIVEN: 1}
        # On the wing that is to come, which saves the loop a pass.
        jet, gain = field_aircraft(self.design), max(self._wing_growths(found).values())
        jet = replace(jet, wing_area_m2=gain * jet.wing_area_m2, span_m=gain**0.5 * jet.span_m)
        mtow_kg = self.estimate.mtow_kg
        is_wing_held = "wing_area_m2" in self.brief.dimensions
        most = _MOST_THRUST_TO_WEIGHT if is_wing_held else _MOST_USUAL_THRUST_TO_WEIGHT
        most_n = most * mtow_kg * GRAVITY / jet.engine_count
        for_field_n = min(jet.thrust_for_field_n(mtow_kg, self._aimed_field_m), most_n)
        return {
            checks.FIELD_LENGTH: for_field_n / jet.static_thrust_n,
            checks.ENGINE_OUT: found[checks.ENGINE_OUT].ratio_with_margin,
            checks.TOP_OF_CLIMB: found[checks.TOP_OF_CLIMB].ratio_with_margin,
        }

    @property
    def _aimed_field_m(self) -> float:
        return self.brief.takeoff_field_length_m * (1 - LIMIT_MARGIN)

    @cached_property
    def _span(self) -> tuple[float, str]:
        """The span, and what set it."""
        brief = self.brief
        if "span_m" in brief.dimensions:
            return brief.dimensions["span_m"], GIVEN
        span_m = (brief.aspect_ratio * self.estimate.wing_area_m2) ** 0.5
        most_m = brief.max_span_m and brief.max_span_m * (1 - SPAN_MARGIN)
        if most_m and span_m > most_m and "aspect_ratio" not in brief.given:
            return most_m, checks.SPAN_LIMIT
        return span_m, "aspect ratio"

    def check_is_an_airliner(self, leeway: float = 1) -> None:
        """Raise if it is outside the methods' range by more than the factor `leeway`."""
        span_m, area_m2 = self._span[0], self.estimate.wing_area_m2
        if self.estimate.mtow_kg > leeway * HEAVIEST_KG:
            raise closing.NoClosureError(f"The take-off mass grows past {HEAVIEST_KG:,} kg.")
        thrust_n = self.estimate.static_thrust_n * self.brief.aircraft.engines.count
        is_sized = "static_thrust_n" not in self.brief.given
        if is_sized and thrust_n > leeway * self.estimate.mtow_kg * GRAVITY:
            raise closing.NoClosureError("The engines' thrust grows past the aircraft's weight.")
        if not SPANS_M[0] / leeway <= span_m <= SPANS_M[1] * leeway:
            low, high = SPANS_M
            raise closing.NoClosureError(f"The span leaves the range of {low} to {high} m.")
        if span_m**2 / area_m2 < LEAST_ASPECT_RATIO / leeway:
            raise closing.NoClosureError(f"The aspect ratio falls below {LEAST_ASPECT_RATIO}.")


def size(brief: SizingBrief) -> SizedAircraft:
    """Iterate masses, wing and engines until they agree. Only a held value can miss a requirement.

    Raises `SolverError` if there is none.
    """
    latest = SizedAircraft(brief, brief.first)

    def improve(*values: float) -> SizingEstimate:
        nonlocal latest
        latest = SizedAircraft(brief, SizingEstimate(*values), latest.passes + 1)
        return latest.improved()

    held = {
        "wing_area_m2": brief.dimensions.get("wing_area_m2"),
        "static_thrust_n": brief.given.get("static_thrust_n"),
    }
    first = brief.first._replace(**{name: value for name, value in held.items() if value})
    is_drawn = "wing_x_m" in brief.dimensions
    closing.close(improve, first, 1.5 * _MASS_MARGIN if is_drawn else _TOLERANCES)
    latest.check_is_an_airliner()
    return latest
