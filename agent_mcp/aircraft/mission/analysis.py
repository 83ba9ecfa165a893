"""One mission for the aircraft in a CPACS file."""

import math
from dataclasses import dataclass

from agent_mcp import __version__, progress
from agent_mcp.aircraft import cpacs, flight
from agent_mcp.aircraft.atmosphere import (
    METRES_PER_FOOT,
    METRES_PER_NAUTICAL_MILE,
    METRES_PER_SECOND_PER_KNOT,
)
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.flight import (
    TAXI_IN_MIN,
    TAXI_OUT_MIN,
    FlightPlan,
    Mission,
    Segment,
)
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.loading import FlownMasses, LoadLimits, payload_of
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.mission.result import (
    MissionResult,
    ProfilePoint,
    SegmentResult,
)
from agent_mcp.aircraft.resolving import aircraft_of, notes
from agent_mcp.aircraft.serving import MassGroups, Solver
from agent_mcp.aircraft.tables import DragPolar, EngineDeck

CO2_PER_FUEL = 3.16
"""The mass of carbon dioxide from a mass of Jet A, as ICAO counts it."""
# What an empty mass that is 5% off adds, as a share of the block fuel.
_ESTIMATED_MASS_UNCERTAINTY = 0.03
_PROFILE_STRIDE = 5
_LEFT_OVER = "what the given weight leaves, up to the design payload"
_METHOD = (
    "Point-mass integration of taxi, take-off, climb, cruise at constant Mach number, idle descent "
    "and landing, between sea-level airports. Drag polar: {polar}. Engine: {engine}. "
    "Masses: {masses}."
)


@dataclass(frozen=True)
class PlannedMission:
    """A loaded aircraft, and its flight."""

    design: Design
    polar: DragPolar
    deck: EngineDeck
    mission: Mission
    limits: LoadLimits
    payload_kg: float
    extra_fuel_kg: float

    def block_fuel_uncertainty_kg(self, block_fuel_kg: float, request: MissionRequest) -> float:
        has_estimated_mass = self.limits.is_estimate and request.weight_kg is None
        return block_fuel_kg * math.hypot(
            flight.FUEL_UNCERTAINTY, _ESTIMATED_MASS_UNCERTAINTY * has_estimated_mass
        )

    def flown_masses(self, request: MissionRequest) -> FlownMasses:
        takeoff_kg, landing_kg = self.mission.takeoff_mass_kg, self.mission.landing_mass_kg
        return FlownMasses(request, takeoff_kg, landing_kg, self.payload_kg, self.extra_fuel_kg)

    def judge(self, document: Document, flown: FlownMasses) -> list[str]:
        """Warn of each limit that is passed, and return those passed beyond the method's error."""
        return notes.note_findings(document, (*self.mission.findings, *self.limits.findings(flown)))


def plan_mission(
    document: Document, design: Design, request: MissionRequest, mach: float, polar: DragPolar
) -> PlannedMission:
    """Load the aircraft and fly it, or say why it cannot be done."""
    deck, plan = sources.engine_deck(document, design), flight_plan(request, mach)
    deck.check_covers(mach, plan.altitude_m or 0)
    aircraft = design.point_mass(polar, deck)
    limits = LoadLimits.of(document, design, request.oew_kg)
    progress.report(f"mission: {request.range_nmi:,.0f} nmi at Mach {mach:g}")

    if request.weight_kg is None:
        payload_kg = payload_of(document, design.aircraft, request)
        mission = flight.fly_closed(
            aircraft, plan, limits.oew_kg + payload_kg, limits.check_takeoff_mass
        )
        spare_kg = limits.spare_mass(mission.takeoff_mass_kg, payload_kg, mission.takeoff_fuel_kg)
        extra_fuel_kg = float(round(spare_kg))
    else:
        limits.check_above_empty(request.weight_kg)
        limits.check_takeoff_mass(request.weight_kg, is_given=True)
        mission = flight.fly(aircraft, plan, request.weight_kg)
        payload_kg, extra_fuel_kg = split_payload_and_fuel(
            document, design, request, limits, mission.takeoff_fuel_kg
        )
    note_procedures(document, request, mission)
    return PlannedMission(design, polar, deck, mission, limits, payload_kg, extra_fuel_kg)


def run_mission(document: Document, request: MissionRequest) -> MissionResult:
    """Fly one mission, store it in the file if it is usable, and return the result."""
    design = design_of(aircraft_of(document))
    mach = sources.cruise_mach(document, design, request)
    # An aircraft that we have no engine for should hear so first, and not be sent to SU2.
    sources.engine_deck(document, design)
    planned = plan_mission(
        document, design, request, mach, sources.drag_polar(document, design, request, mach)
    )
    mission, limits, payload_kg = planned.mission, planned.limits, planned.payload_kg
    unusable = planned.judge(document, planned.flown_masses(request))
    top, middle = mission.top_of_climb, mission.mid_cruise
    distance_m = sum(segment.end.distance_m for segment in mission.segments)
    if not unusable:
        document.store(
            cpacs.FlownMission(
                source="nseg_run_mission",
                block_fuel_kg=mission.block_fuel_kg,
                block_time_s=mission.block_time_s,
                distance_m=distance_m,
                description=f"{request.range_nmi:,.0f} nmi at {top.at}, "
                f"payload {payload_kg:,.0f} kg",
            )
        )
    seats = max(if_known(design.aircraft.requirements.seats) or 0, request.num_passengers or 0)
    return MissionResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=unusable,
        method=_METHOD.format(
            polar=planned.polar.source, engine=planned.deck.source, masses=limits.source
        ),
        solver=Solver(name="agent-mcp segment mission", version=__version__),
        block_fuel_kg=mission.block_fuel_kg,
        block_fuel_uncertainty_kg=planned.block_fuel_uncertainty_kg(mission.block_fuel_kg, request),
        co2_kg=CO2_PER_FUEL * mission.block_fuel_kg,
        fuel_per_seat_km_g=1e6 * mission.block_fuel_kg / seats / distance_m if seats else None,
        trip_fuel_kg=mission.trip_fuel_kg,
        taxi_in_fuel_kg=mission.taxi_in.fuel_kg,
        oew_groups=MassGroups.of(design.groups) if limits.is_estimate else None,
        reserve_fuel_kg=sum(mission.reserves_kg.values()),
        reserves_kg=mission.reserves_kg,
        takeoff_mass_kg=mission.takeoff_mass_kg,
        landing_mass_kg=mission.landing_mass_kg,
        oew_kg=limits.oew_kg,
        payload_kg=payload_kg,
        extra_fuel_kg=planned.extra_fuel_kg,
        range_nmi=round(distance_m / METRES_PER_NAUTICAL_MILE, 3),
        block_time_h=mission.block_time_s / 3600,
        cruise_mach=top.at.mach,
        cruise_altitude_ft=top.at.altitude_ft,
        cruise_levels_ft=mission.cruise_levels_ft,
        cruise_cl=middle.cl,
        cruise_l_over_d=middle.l_over_d,
        cruise_tsfc_per_h=middle.tsfc_per_h,
        thrust_margin_n=mission.thrust_margin,
        required_thrust_n=mission.required_thrust,
        top_of_climb_drag_n=mission.top_of_climb_drag,
        top_of_climb_mass_kg=top.mass_kg,
        engine_count=planned.deck.engine_count,
        polar_source=planned.polar.source,
        engine_source=planned.deck.source,
        masses_source=limits.source,
        segments=[_row(segment) for segment in mission.segments],
        profile=_profile(mission),
    )


def flight_plan(request: MissionRequest, mach: float) -> FlightPlan:
    assert request.range_nmi is not None
    altitude_ft = request.cruise_altitude_ft
    return FlightPlan(
        range_m=request.range_nmi * METRES_PER_NAUTICAL_MILE,
        mach=mach,
        altitude_m=None if altitude_ft is None else altitude_ft * METRES_PER_FOOT,
        step_climb=request.step_climb,
        headwind_m_s=request.headwind_kt * METRES_PER_SECOND_PER_KNOT,
        isa_deviation_k=request.isa_deviation_k,
        alternate_m=request.alternate_nmi * METRES_PER_NAUTICAL_MILE,
        hold_s=60 * request.hold_min,
        contingency_frac=request.contingency_frac,
    )


def split_payload_and_fuel(
    document: Document, design: Design, request: MissionRequest, limits: LoadLimits, fuel_kg: float
) -> tuple[float, float]:
    """Return the payload and the extra fuel that make up a given take-off mass."""
    assert request.weight_kg is not None
    if request.gives_payload:
        payload_kg = payload_of(document, design.aircraft, request)
        return payload_kg, limits.spare_mass(request.weight_kg, payload_kg, fuel_kg)
    spare_kg = limits.spare_mass(request.weight_kg, 0, fuel_kg)
    design_kg = if_known(design.aircraft.requirements.payload_kg)
    payload_kg = spare_kg if design_kg is None else min(spare_kg, design_kg)
    # Aviary shares the mass out again, with its own fuel.
    document.assumptions = [each for each in document.assumptions if each.source != _LEFT_OVER]
    document.assume("payload", round(payload_kg), _LEFT_OVER, "kg")
    return payload_kg, spare_kg - payload_kg


def note_procedures(document: Document, request: MissionRequest, mission: Mission) -> None:
    """Record the default taxi times, reserves and flight levels as assumptions."""
    taxi = f"{TAXI_OUT_MIN} min out, {TAXI_IN_MIN} min in"
    document.assume("taxi", taxi, "usual airline planning; part of block fuel")
    usual = MissionRequest(None)
    reserves = [
        text
        for text, is_usual in (
            (
                f"{usual.contingency_frac:.0%} of trip fuel",
                request.contingency_frac == usual.contingency_frac,
            ),
            (
                f"a {usual.alternate_nmi} nmi alternate",
                request.alternate_nmi == usual.alternate_nmi,
            ),
            (f"a {usual.hold_min} min hold", request.hold_min == usual.hold_min),
        )
        if is_usual
    ]
    if reserves:
        listed = " and ".join(filter(None, [", ".join(reserves[:-1]), reserves[-1]]))
        document.assume("reserves", listed, "usual airline planning; carried and not burnt")
    if request.cruise_altitude_ft is None:
        first, *later = (f"FL{round(level / 100)}" for level in mission.cruise_levels_ft)
        levels = f"{first} to {later[-1]}, in steps" if later else first
        document.assume("flight levels", levels, "what burns least for this flight")


def _profile(mission: Mission) -> list[ProfilePoint]:
    points, flown_m = [], 0.0
    for segment in (mission.takeoff, *mission.leg.segments):
        states = segment.states[: -1 : 1 if segment is mission.leg.cruise else _PROFILE_STRIDE]
        if segment is mission.leg.landing:
            states.append(segment.end)
        points += [
            ProfilePoint(
                distance_nmi=round((flown_m + state.distance_m) / METRES_PER_NAUTICAL_MILE, 1),
                altitude_ft=round(state.at.altitude_ft),
                mass_kg=round(state.mass_kg),
            )
            for state in states
        ]
        flown_m += segment.end.distance_m
    return points


def _row(segment: Segment) -> SegmentResult:
    return SegmentResult(
        name=segment.name,
        fuel_kg=segment.fuel_kg,
        distance_nmi=segment.end.distance_m / METRES_PER_NAUTICAL_MILE,
        time_min=segment.end.time_s / 60,
        start_mass_kg=segment.start.mass_kg,
        end_mass_kg=segment.end.mass_kg,
        start_altitude_ft=segment.start.at.altitude_ft,
        end_altitude_ft=segment.end.at.altitude_ft,
        end_mach=segment.end.at.mach,
    )
