"""One mission for an aircraft and for variants of it, all on the same sources."""

from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.design_parameters import Change, Given
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.analysis import CO2_PER_FUEL, plan_mission
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.resolving import aircraft_of, notes
from agent_mcp.aircraft.resolving.seats import warn_if_crowded
from agent_mcp.aircraft.resolving.variants import changes_between, variant_of
from agent_mcp.aircraft.tables import DragPolar
from agent_mcp.errors import SolverError

Variant = Path | dict[str, Given]
"""Another file, or design parameters to change."""


class VariantFlight(BaseModel):
    changes: list[Change]
    block_fuel_kg: float
    co2_kg: float
    oew_kg: float
    mtow_kg: float
    l_over_d: float
    tsfc_per_h: float
    takeoff_mass_kg: float
    payload_kg: float
    fuel_per_seat_km_g: float | None
    warnings: list[str]
    """Those that the baseline lacks."""
    faults: list[str]
    """Why these figures must not be relied on."""


class VariantFlights(BaseModel):
    range_nmi: float
    baseline: VariantFlight
    variants: list[VariantFlight]
    polar_source: str
    assumptions: list[Assumption]
    warnings: list[str]


def fly_variants(
    document: Document, variants: list[Variant], request: MissionRequest
) -> VariantFlights:
    baseline = aircraft_of(document)
    cases = [_case(document, each) for each in variants]
    # SU2's polar serves all of them or none, and it holds only for the shape that was solved.
    is_solved = all(
        each.has_stored(DragPolar) and aircraft.dimensions == baseline.dimensions
        for each, aircraft in [(document, baseline), *cases]
    )
    design = design_of(baseline)
    mach = sources.cruise_mach(document, design, request)

    def polar_of(source: Document, aircraft: Aircraft) -> DragPolar:
        if is_solved:
            return sources.drag_polar(source, design_of(aircraft), request, mach)
        return design_of(aircraft).polar

    def fly(source: Document, aircraft: Aircraft, flown: MissionRequest) -> VariantFlight:
        return _fly(source, aircraft, baseline, flown, polar_of(source, aircraft))

    def fly_each(range_nmi: float) -> list[VariantFlight]:
        return [fly(*case, replace(request, range_nmi=range_nmi)) for case in cases]

    range_nmi = request.range_nmi or _design_range_nmi(baseline)
    reason = "the baseline's design range"
    try:
        flights = fly_each(range_nmi)
        is_too_far = any(flight.faults for flight in flights)
    except SolverError as error:
        if request.range_nmi:
            raise SolverError(f"With this change: {error}") from None
        is_too_far = True
    if is_too_far and not request.range_nmi:
        reach_nmi = min(_design_range_nmi(_with_no_range(aircraft)) for _, aircraft in cases)
        if reach_nmi < range_nmi:
            reason = f"all that the changed aircraft flies; the baseline's is {range_nmi:,} nmi"
            range_nmi = reach_nmi
        flights = fly_each(range_nmi)
    if not request.range_nmi:
        document.assume("range", range_nmi, reason, "nmi")
    notes.note_nacelles(document, design)
    first = fly(document, baseline, replace(request, range_nmi=range_nmi))
    for flight in flights:
        flight.warnings = [each for each in flight.warnings if each not in first.warnings]
    return VariantFlights(
        range_nmi=range_nmi,
        baseline=first,
        variants=flights,
        polar_source=polar_of(document, baseline).source,
        assumptions=document.assumptions,
        warnings=first.warnings,
    )


def _case(document: Document, variant: Variant) -> tuple[Document, Aircraft]:
    if isinstance(variant, Path):
        other = cpacs.load(variant)
        return other, aircraft_of(other)
    return document, variant_of(document, variant)


def _design_range_nmi(aircraft: Aircraft) -> int:
    """Rounded down, so that it can be flown."""
    return int(design_of(aircraft).range_m / METRES_PER_NAUTICAL_MILE + 1e-6)


def _with_no_range(aircraft: Aircraft) -> Aircraft:
    free = replace(aircraft.requirements, range_m=None)
    return replace(aircraft, requirements=free, mtow_kg=design_of(aircraft).masses.mtow_kg)


def _fly(
    document: Document,
    aircraft: Aircraft,
    baseline: Aircraft,
    request: MissionRequest,
    polar: DragPolar,
) -> VariantFlight:
    notes_on = document if aircraft is baseline else document.with_fresh_notes()
    warn_if_crowded(notes_on, baseline, aircraft)
    design = design_of(aircraft)
    mach = sources.cruise_mach(notes_on, design, request)
    polar.check_covers(mach)
    planned = plan_mission(notes_on, design, request, mach, polar)
    mission = planned.mission
    faults = planned.judge(notes_on, planned.flown_masses(request))
    assert request.range_nmi is not None
    seats = if_known(aircraft.requirements.seats)
    seat_km = seats and seats * request.range_nmi * METRES_PER_NAUTICAL_MILE / 1000
    return VariantFlight(
        changes=changes_between(baseline, aircraft),
        block_fuel_kg=mission.block_fuel_kg,
        co2_kg=CO2_PER_FUEL * mission.block_fuel_kg,
        oew_kg=planned.limits.oew_kg,
        mtow_kg=design.masses.mtow_kg,
        l_over_d=mission.mid_cruise.l_over_d,
        tsfc_per_h=mission.mid_cruise.tsfc_per_h,
        takeoff_mass_kg=mission.takeoff_mass_kg,
        payload_kg=planned.payload_kg,
        fuel_per_seat_km_g=1000 * mission.block_fuel_kg / seat_km if seat_km else None,
        warnings=notes_on.warnings,
        faults=faults,
    )
