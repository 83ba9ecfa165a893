"""Building a `SizingBrief` from a call's parameters, the file's aircraft and the defaults."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs.document import EXAMPLE, Document
from agent_mcp.aircraft.design import Aircraft, Design, FileTable, cabin, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design.design import DESIGN_SHARE_OF_TANKS
from agent_mcp.aircraft.design.propulsion import takeoff_thrust_n
from agent_mcp.aircraft.design.runway import field_aircraft
from agent_mcp.aircraft.design.stability import balance
from agent_mcp.aircraft.design_parameters import DESIGN_PARAMETERS, Given, applied
from agent_mcp.aircraft.resolving import Choices, aircraft_of, defaults
from agent_mcp.aircraft.resolving.present import PresentValues, dimensions_for
from agent_mcp.aircraft.resolving.variants import payload_for
from agent_mcp.aircraft.sizing import checks, scope, trends
from agent_mcp.aircraft.sizing.brief import LIMIT_MARGIN, SizingBrief, SizingEstimate
from agent_mcp.aircraft.sizing.values import WING_SIZE, SizingValues
from agent_mcp.errors import InputError

_PLAUSIBLE_STATIC_MARGINS = (0.05, 0.6)
_LONGEST_RUNWAY_M = DESIGN_PARAMETERS["takeoff_field_length_m"].high
_HEAVY_WING_KG_M2 = 700
_AS_IT_IS = "that of the aircraft as it was"


@dataclass
class SizingStart:
    """The aircraft that a sizing starts from. A new one is drawn from the bundled example."""

    document: Document
    is_new: bool
    given: dict[str, float] = field(default_factory=dict)
    adjusts_chosen_oew: bool = False
    """An empty mass that an earlier tool chose, or that is given as a change, grows with the
    aircraft as a file's own does. Only one that is given as a number is held."""

    @classmethod
    def of(cls, cpacs_path: Path | list[Path] | None, given: Mapping[str, Given | None]) -> Self:
        seats = given.get("num_passengers")
        if cpacs_path is None and isinstance(seats, int | float):
            scope.check_can_design(seats, given)
            start = cls(Document(EXAMPLE), is_new=True, given=applied(given, {}))
        else:
            start = cls(cpacs.load(cpacs_path), is_new=False)
            start.given = applied(given, start.present)
            oew_kg = given.get("oew_kg")
            start.adjusts_chosen_oew = isinstance(oew_kg, str) or bool(
                oew_kg is None and start.aircraft.oew_kg
            )
        return start

    @cached_property
    def aircraft(self) -> Aircraft:
        aircraft = aircraft_of(self.document)
        if if_known(aircraft.airframe) is None:
            unlike = defaults.unlike_tube_and_wing(geometry.measure(self.document))
            unlike = unlike or "an aircraft with no turbofans"
            raise InputError(f"Only a tube-and-wing jet transport can be sized, and not {unlike}.")
        return aircraft

    @cached_property
    def present(self) -> dict[str, float | None]:
        """The design parameters of the aircraft as it is, with the requirements that it meets."""
        design = self._design
        field_m = field_aircraft(design).takeoff(design.masses.mtow_kg).field_length_m
        return {
            **PresentValues(self.aircraft),
            "takeoff_field_length_m": field_m if field_m < _LONGEST_RUNWAY_M else None,
            "approach_speed_kt": checks.approach_speed_kt(design),
        }

    def brief(self, given: Mapping[str, float] | None = None) -> SizingBrief:
        """Return the brief for the call's parameters, or for `given` with no assumptions noted."""
        settled = SizingValues(self.given if given is None else given, self.document, given is None)
        return self._new_brief(settled) if self.is_new else self._brief_from_file(settled)

    @property
    def _design(self) -> Design:
        return design_of(self.aircraft)

    def _new_brief(self, settled: SizingValues) -> SizingBrief:
        seats, range_nmi = settled.given["num_passengers"], settled.given["design_range_nmi"]
        for_seats, for_range = f"usual for {seats:.0f} seats", "usual for this range"
        year = settled.settle(
            "technology_year", trends.TECHNOLOGY_YEAR, "default for a new aircraft"
        )
        mach = settled.settle("design_mach", trends.cruise_mach(range_nmi), for_range)
        sweep = settled.settle("sweep_deg", trends.sweep_deg(mach), f"usual at Mach {mach:g}")
        thickness = trends.thickness_ratio(mach, sweep, year)
        settled.settle(
            "thickness_ratio", thickness, "the most that the Mach number and sweep allow"
        )
        settled.settle("fuselage_width_m", trends.fuselage_width_m(seats), for_seats)
        length_m = trends.fuselage_length_m(seats)
        if "fuselage_width_m" in settled.given:
            length_m = self._length_in_width_m(seats, settled.given["fuselage_width_m"])
        settled.settle("fuselage_length_m", length_m, for_seats)
        field_m = trends.takeoff_field_length_m(seats, range_nmi)
        settled.settle("takeoff_field_length_m", field_m, "usual for these seats and this range")
        settled.settle("approach_speed_kt", trends.approach_speed_kt(seats), for_seats)
        mtow_kg = trends.rough_mtow_kg(seats, range_nmi, year)
        area_m2 = mtow_kg / trends.rough_wing_loading_kg_m2(seats)
        count = settled.settle(
            "engine_count", defaults.engine_count(mtow_kg / _HEAVY_WING_KG_M2), for_seats
        )
        ratio = settled.aspect_ratio(trends.aspect_ratio(year), f"usual in {year:.0f}")
        settled.note("static margin", trends.STATIC_MARGIN, "default; the wing is placed for it")
        dimensions = settled.dimensions | {
            "tail_sweep_deg": sweep + trends.TAIL_OVER_WING_SWEEP_DEG,
            "fin_sweep_deg": sweep + trends.FIN_OVER_WING_SWEEP_DEG,
        }
        # A new aircraft usually needs a little less of these than the example's scaled.
        tails = 0.9 * (area_m2 / known(self.aircraft.wing_area_m2)) ** 0.8
        thrust_n = 0.93 * takeoff_thrust_n(mtow_kg, round(count))
        first = SizingEstimate(mtow_kg, area_m2, thrust_n, trends.ROUGH_WING_PLACE, tails, tails)
        return self._brief(
            settled, dimensions, ratio, DESIGN_SHARE_OF_TANKS, trends.STATIC_MARGIN, first
        )

    def _length_in_width_m(self, seats: float, width_m: float) -> float:
        """The usual fuselage, with as many more or fewer rows as another width takes."""
        usual_m = cabin.length_for(seats, trends.fuselage_width_m(seats))
        return trends.fuselage_length_m(seats) + cabin.length_for(seats, width_m) - usual_m

    def _brief_from_file(self, settled: SizingValues) -> SizingBrief:
        present, design, drawn = self.present, self._design, known(self.aircraft.dimensions)
        was_nmi = design.range_m / METRES_PER_NAUTICAL_MILE
        range_nmi = settled.settle("design_range_nmi", was_nmi, _AS_IT_IS)
        seats, field_m = known(self.aircraft.requirements.seats), present["takeoff_field_length_m"]
        settled.settle(
            "takeoff_field_length_m",
            field_m / (1 - LIMIT_MARGIN)
            if field_m
            else trends.takeoff_field_length_m(seats, range_nmi),
            _AS_IT_IS if field_m else "usual for this range",
        )
        settled.settle(
            "approach_speed_kt", checks.approach_speed_kt(design) / (1 - LIMIT_MARGIN), _AS_IT_IS
        )
        ratio = settled.aspect_ratio(drawn.aspect_ratio, _AS_IT_IS)
        dimensions = self._cabin(settled) | settled.dimensions
        margin = balance(design).static_margin
        if not _PLAUSIBLE_STATIC_MARGINS[0] <= margin <= _PLAUSIBLE_STATIC_MARGINS[1]:
            source = f"default, in place of the aircraft's {margin:.2f}; the wing is placed for it"
            settled.note("static margin", margin := trends.STATIC_MARGIN, source)
        masses, frame = design.masses, known(self.aircraft.airframe)
        filled = masses.carried_fuel_kg / frame.fuel_capacity_kg
        year = self.aircraft.technology.year
        growth = trends.rough_mtow_kg(settled.given.get("num_passengers", seats), range_nmi, year)
        growth /= trends.rough_mtow_kg(seats, was_nmi, year)
        sizes = masses.mtow_kg, drawn.wing_area_m2, design.turbofan.static_thrust_n
        mtow_kg, area_m2, thrust_n = (growth * each for each in sizes)
        place = (drawn.wing_x_m - frame.nose_x_m) / frame.fuselage_length_m
        first = SizingEstimate(mtow_kg, area_m2, thrust_n, place)
        share = max(filled / (1 - LIMIT_MARGIN), DESIGN_SHARE_OF_TANKS)
        return self._brief(settled, dimensions, ratio, share, margin, first)

    def _cabin(self, settled: SizingValues) -> dict[str, float]:
        """Other seats take rows in or out, until that makes too long or too short a tube."""
        seats = settled.given.get("num_passengers")
        if seats is None or settled.given.keys() & {"fuselage_length_m", "fuselage_width_m"}:
            rest = {name: value for name, value in settled.given.items() if name not in WING_SIZE}
            return dimensions_for(self.aircraft, rest)
        drawn, (least, most) = known(self.aircraft.dimensions), trends.SLENDERNESS
        was = drawn.fuselage_length_m / drawn.fuselage_width_m
        with suppress(InputError):
            stretch = dimensions_for(self.aircraft, {"num_passengers": seats})
            slenderness = stretch["fuselage_length_m"] / drawn.fuselage_width_m
            if min(least, was) <= slenderness <= max(most, was):
                return stretch
        source = f"usual for {seats:.0f} seats, which do not suit the aircraft's cross-section"
        settled.settle("fuselage_width_m", trends.fuselage_width_m(seats), source)
        settled.settle("fuselage_length_m", trends.fuselage_length_m(seats), source)
        return {}

    def _brief(
        self,
        settled: SizingValues,
        dimensions: dict[str, float],
        aspect_ratio: float,
        share_of_tanks: float,
        static_margin: float,
        first: SizingEstimate,
    ) -> SizingBrief:
        values = settled.values
        scope.check_is_a_jet_airliner(self.aircraft, settled, dimensions)
        return SizingBrief(
            aircraft=self._wanted(values),
            dimensions=dimensions,
            aspect_ratio=aspect_ratio,
            takeoff_field_length_m=values["takeoff_field_length_m"],
            approach_speed_kt=values["approach_speed_kt"],
            max_span_m=values.get("max_span_m"),
            share_of_tanks=share_of_tanks,
            static_margin=static_margin,
            given=settled.given,
            first=first,
        )

    def _wanted(self, values: dict[str, float]) -> Aircraft:
        payload_kg = payload_for(self.aircraft, values.get("num_passengers"))
        aircraft = aircraft_of(
            self.document, Choices.of({**values, "design_payload_kg": payload_kg})
        )
        if not self.adjusts_chosen_oew:
            return aircraft
        weighed = replace(self.aircraft, oew_kg=aircraft.oew_kg)
        if "oew_kg" in values:
            weighed = replace(weighed, mtow_kg=self._design.masses.mtow_kg)
        own = FileTable(design_of(weighed).masses, describes=weighed)
        return replace(aircraft, oew_kg=None, own_masses=own)
