"""One Aviary mission for the aircraft in a CPACS file."""

from dataclasses import replace
from functools import cache
from importlib.metadata import version

from agent_mcp import jobs
from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Design, design_of
from agent_mcp.aircraft.flight import FlightState
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.analysis import (
    CO2_PER_FUEL,
    PlannedMission,
    plan_mission,
    split_payload_and_fuel,
)
from agent_mcp.aircraft.mission.loading import FlownMasses
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.mission.result import PhaseResult
from agent_mcp.aircraft.resolving import aircraft_of
from agent_mcp.aircraft.serving import Solver
from agent_mcp.aircraft.tables import DragPolar
from agent_mcp.aircraft.trajectory.case import Guess, Trajectory, TrajectoryCase
from agent_mcp.aircraft.trajectory.result import Profile, TrajectoryResult
from agent_mcp.disk import files
from agent_mcp.errors import InputError

_SERIES_NAME = "trajectory.csv"
_METHOD = (
    "Aviary's energy-state climb, cruise and descent, collocated by Dymos and optimised for least "
    "fuel by SLSQP at constant cruise Mach number and altitude. Taxi, take-off, landing and "
    "reserves are the segment mission's. Drag polar: {polar}. Engine: {engine}. Masses: {masses}."
)


async def run_trajectory(document: Document, request: MissionRequest) -> TrajectoryResult:
    """Fly the segment mission as a first guess, then have Aviary optimise it."""
    design = design_of(aircraft_of(document))
    mach = sources.cruise_mach(document, design, request)
    # Aviary's cruise is one phase, at one level.
    request = replace(request, step_climb=False)
    planned = plan_mission(
        document, design, request, mach, _drag_polar(document, design, request, mach)
    )
    mission, limits = planned.mission, planned.limits
    case = trajectory_case(planned, holds_ramp_mass=request.weight_kg is not None)
    outcome = await jobs.run(
        jobs.Job(
            "agent_mcp.aircraft.trajectory.optimisation:fly",
            {"case": case.model_dump(), "series_name": _SERIES_NAME},
            solver=f"Aviary {aviary_version()}",
            timeout_s=300,
        )
    )
    flown = Trajectory.model_validate(outcome.value)

    takeoff_kg = flown.ramp_mass_kg - case.taxi_out_kg
    landing_kg = flown.ramp_mass_kg - flown.block_fuel_kg + mission.taxi_in.fuel_kg
    # Aviary's fuel is not quite the plan's, so the masses are checked and shared out again.
    payload_kg, extra_fuel_kg = planned.payload_kg, planned.extra_fuel_kg
    if request.weight_kg is None:
        limits.check_takeoff_mass(takeoff_kg)
    else:
        fuel_kg = takeoff_kg - flown.zero_fuel_kg
        payload_kg, extra_fuel_kg = split_payload_and_fuel(
            document, design, request, limits, fuel_kg
        )
    unusable = planned.judge(
        document, FlownMasses(request, takeoff_kg, landing_kg, payload_kg, extra_fuel_kg)
    )
    # Aviary's phases take the place of the guessed ones within the whole mission.
    time_s = (
        sum(segment.end.time_s for segment in mission.segments)
        - case.time_s
        + sum(phase.time_s for phase in flown.phases)
    )
    distance_m = (
        sum(segment.end.distance_m for segment in mission.segments)
        - case.distance_m
        + sum(phase.distance_m for phase in flown.phases)
    )
    range_nmi, cruise = distance_m / METRES_PER_NAUTICAL_MILE, mission.top_of_climb.at
    if not unusable:
        document.store(
            cpacs.FlownMission(
                source="aviary_run_mission",
                block_fuel_kg=flown.block_fuel_kg,
                block_time_s=time_s,
                distance_m=distance_m,
                description=f"{range_nmi:,.0f} nmi at {cruise}, payload {payload_kg:,.0f} kg",
            )
        )
    return TrajectoryResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=unusable,
        method=_METHOD.format(
            polar=planned.polar.source, engine=planned.deck.source, masses=limits.source
        ),
        solver=Solver(name="Aviary", version=aviary_version()),
        block_fuel_kg=flown.block_fuel_kg,
        block_fuel_uncertainty_kg=planned.block_fuel_uncertainty_kg(flown.block_fuel_kg, request),
        co2_kg=CO2_PER_FUEL * flown.block_fuel_kg,
        reserve_fuel_kg=flown.reserve_fuel_kg,
        takeoff_mass_kg=takeoff_kg,
        landing_mass_kg=landing_kg,
        oew_kg=limits.oew_kg,
        payload_kg=payload_kg,
        extra_fuel_kg=extra_fuel_kg,
        range_nmi=round(range_nmi, 1),
        block_time_h=time_s / 3600,
        cruise_mach=cruise.mach,
        cruise_altitude_ft=cruise.altitude_ft,
        wing_area_m2=planned.polar.reference_area_m2,
        polar_source=planned.polar.source,
        engine_source=planned.deck.source,
        masses_source=limits.source,
        converged=True,
        iterations=flown.iterations,
        phases=[
            PhaseResult(
                name=phase.name,
                fuel_kg=phase.fuel_kg,
                time_min=phase.time_s / 60,
                distance_nmi=phase.distance_m / METRES_PER_NAUTICAL_MILE,
            )
            for phase in flown.phases
        ],
        profile=Profile(
            distance_nmi=[round(x / METRES_PER_NAUTICAL_MILE, 1) for x, _ in flown.profile_m],
            altitude_ft=[round(z / METRES_PER_FOOT) for _, z in flown.profile_m],
        ),
        timeseries_path=files.keep_file(outcome.folder / _SERIES_NAME),
    )


@cache
def aviary_version() -> str:
    return version("aviary")


def trajectory_case(planned: PlannedMission, holds_ramp_mass: bool) -> TrajectoryCase:
    """Build Aviary's input from a flown segment mission.

    The changes of speed at 1,500 ft need flaps, so they stay with the take-off and landing.
    """
    mission, leg = planned.mission, planned.mission.leg
    climb, descent = leg.climb.states, leg.descent.states
    if len(climb) < 2 or len(descent) < 2:
        raise InputError(
            f"A cruise at {leg.cruise.start.at} leaves Aviary no climb to optimise. Give a higher "
            "altitude or a longer range, or use nseg_run_mission."
        )
    reserves = mission.reserves_kg
    return TrajectoryCase(
        polar=planned.polar,
        deck=planned.deck,
        guesses={
            "climb": _guess(climb),
            "cruise": _guess([leg.cruise.start, leg.cruise.end]),
            "descent": _guess(descent),
        },
        zero_fuel_kg=planned.limits.oew_kg + planned.payload_kg + planned.extra_fuel_kg,
        holds_ramp_mass=holds_ramp_mass,
        taxi_out_kg=mission.taxi_out.fuel_kg,
        takeoff_kg=mission.takeoff_mass_kg - climb[0].mass_kg,
        arrival_kg=descent[-1].mass_kg - leg.landing.end.mass_kg + mission.taxi_in.fuel_kg,
        fixed_reserve_kg=reserves["alternate"] + reserves["hold"],
        contingency_share=mission.plan.contingency_frac,
    )


def _guess(states: list[FlightState]) -> Guess:
    return Guess(
        times_s=[state.time_s - states[0].time_s for state in states],
        machs=[state.at.mach for state in states],
        altitudes_m=[state.at.altitude_m for state in states],
        distance_m=states[-1].distance_m - states[0].distance_m,
        start_kg=states[0].mass_kg,
        end_kg=states[-1].mass_kg,
    )


def _drag_polar(
    document: Document, design: Design, request: MissionRequest, mach: float
) -> DragPolar:
    """As the segment mission's, but with none the drag build-up stands in."""
    try:
        return sources.drag_polar(document, design, request, mach)
    except sources.NoPolarError as lack:
        polar = sources.model_polar(document, design, mach)
        document.assume("drag polar", polar.source, lack.reason)
        return polar
