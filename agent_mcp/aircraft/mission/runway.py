"""The take-off and the landing of the aircraft in a CPACS file."""

import math
from dataclasses import replace

from pydantic import BaseModel

from agent_mcp import __version__
from agent_mcp.aircraft.atmosphere import METRES_PER_SECOND_PER_KNOT
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.design.runway import field_aircraft
from agent_mcp.aircraft.flight.field import Airport, FieldAircraft, Takeoff, required_gradient
from agent_mcp.aircraft.flight.high_lift import Flaps
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.loading import ROUNDING, LoadLimits
from agent_mcp.aircraft.parameters import listed
from agent_mcp.aircraft.resolving import aircraft_of, notes
from agent_mcp.aircraft.serving import DisciplineResult, Solver
from agent_mcp.declarations import field
from agent_mcp.errors import InputError, SolverError

# A tenth of the drag in the first climb, which is about the error of its polar.
_GRADIENT_TOLERANCE = 0.01
_CURVE_POINTS = 13
_METHOD = (
    "Torenbeek's balanced field length, with the most flap that leaves the second-segment climb of "
    "CS 25.121, and Loftin's landing field length, on a dry, level runway in still air. Maximum "
    "lift is Raymer's estimate for the wing's sweep and flaps. Engine: {engine}. Masses: {masses}."
)


class FieldLengths(BaseModel):
    mass_kg: float = field("Of the aircraft.", label="gross mass", unit="kg")
    takeoff_m: float | None = field(
        "None if it cannot take off.", label="take-off field length", unit="m"
    )
    landing_m: float = field("Landing field length.", label="landing field length", unit="m")


class FieldResult(DisciplineResult):
    takeoff_field_length_m: float = field(
        "Balanced: to stop, or to reach 35 ft, after an engine fails at the worst moment.",
        label="take-off field length",
        unit="m",
        aliases=listed(
            """take-off field length, balanced field length, field length, take-off distance,
                take-off length, TOFL, BFL, take-off field, take-off runway, take-off run"""
        ),
        cues=listed("take off, takeoff, get off, get out, depart, airborne, get airborne, operate"),
        assumes="mtow_kg",
        headline=True,
    )
    landing_field_length_m: float = field(
        "From 50 ft to a stop, divided by 0.6.",
        label="landing field length",
        unit="m",
        aliases=listed(
            """landing field length, landing distance, landing length, LFL,
                landing runway length, landing field, landing runway"""
        ),
        cues=["land", "stop", "operate"],
        assumes="max_landing_kg",
        headline=True,
    )
    approach_speed_kt: float = field(
        "1.23 times the stall speed.",
        label="approach speed",
        unit="knot",
        aliases=listed(
            """approach speed, landing speed, Vref, Vapp, landing reference speed,
                approach velocity, threshold speed, final approach speed, reference speed"""
        ),
        cues=["approach", "land", "land at"],
        assumes="max_landing_kg",
        headline=True,
    )
    stall_speed_kt: float = field(
        "Equivalent airspeed at 1 g, with landing flaps.",
        label="landing stall speed",
        unit="knot",
        aliases=["stall speed", "stalling speed"],
        cues=["stall"],
        assumes="max_landing_kg",
    )
    engine_out_gradient: float = field(
        "Height as a share of distance in the second segment, with one engine out.",
        label="engine-out climb gradient",
        aliases=listed(
            """engine-out climb gradient, engine-out gradient, engine-out climb, climb gradient,
                climb gradient with one engine out, climb gradient with one engine inoperative,
                second segment climb gradient, second segment gradient, second segment climb,
                OEI climb gradient, OEI gradient, OEI climb, one-engine-inoperative climb,
                engine-inoperative climb, one-engine-out climb,
                climb gradient after an engine failure, climb gradient with an engine out,
                climb gradient on one engine, climb with an engine out,
                one-engine-out climb gradient, one-engine-inoperative climb gradient,
                single-engine climb gradient"""
        ),
        assumes="mtow_kg",
        headline=True,
    )
    required_gradient: float = field(
        "The least that CS 25.121 allows.",
        label="required gradient",
        aliases=["required gradient", "required climb gradient", "regulatory minimum"],
    )
    v2_kt: float = field(
        "Equivalent airspeed of the first climb.",
        label="take-off safety speed",
        unit="knot",
        aliases=["take-off safety speed", "V2"],
        assumes="mtow_kg",
    )
    cl_max_landing: float = field(
        "With landing flaps.",
        label="landing CLmax",
        aliases=["CLmax", "maximum lift coefficient"],
    )
    cl_max_takeoff: float = field("With the flaps set for this take-off.", label="take-off CLmax")
    takeoff_weight_kg: float = field("For the take-off's figures.", label="takes off at", unit="kg")
    landing_weight_kg: float = field("For the landing's figures.", label="lands at", unit="kg")
    by_mass: list[FieldLengths] = field("Both lengths at this airport, from empty to heavy.")
    engine_source: str = field("Where the engine deck came from.", label="engine used")
    masses_source: str = field("Where the masses came from.", label="masses used")


def find_field_performance(
    document: Document,
    weight_kg: float | None,
    landing_weight_kg: float | None,
    airport: Airport,
    flaps: Flaps | None,
) -> FieldResult:
    design = design_of(aircraft_of(document))
    if if_known(design.aircraft.airframe) is None:
        raise InputError(
            "The field methods hold for a jet transport with one wing, flaps and a fuselage, and "
            "this aircraft is not one."
        )
    deck, limits = sources.engine_deck(document, design), LoadLimits.of(document, design, None)
    jet = field_aircraft(design, airport)
    if flaps:
        jet = replace(jet, high_lift=replace(jet.high_lift, flaps=flaps))
    else:
        usual = f"{jet.high_lift.flaps}, with {'slats' if jet.high_lift.has_slats else 'no slats'}"
        document.assume("flaps", usual, "usual for the technology year")
        notes.note_defaults(document, design.aircraft, "technology year")
    mtow_kg = design.masses.mtow_kg
    mlw_kg = design.masses.max_landing_kg or design.estimated_landing_kg
    takeoff_kg = _mass_kg(document, limits, "take-off", weight_kg, mtow_kg)
    landing_kg = _mass_kg(document, limits, "landing", landing_weight_kg or weight_kg, mlw_kg)
    takeoff, landing = jet.takeoff(takeoff_kg, airport), jet.landing(landing_kg, airport)
    unusable = _judge_climb(document, jet, takeoff, takeoff_kg)
    # As in a mission, a mass that the user gives counts for more than an estimate of its limit.
    if not design.masses.mtow_is_estimate and takeoff_kg > ROUNDING * mtow_kg:
        unusable.append(f"It may not take off above {mtow_kg:,.0f} kg. Take off lighter.")
    elif not design.masses.mtow_is_estimate and landing_kg > ROUNDING * mtow_kg:
        unusable.append(
            f"It cannot land heavier than it may take off, {mtow_kg:,.0f} kg. Land lighter."
        )
    return FieldResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=unusable,
        method=_METHOD.format(engine=deck.source, masses=limits.source),
        solver=Solver(name="agent-mcp field performance", version=__version__),
        takeoff_field_length_m=takeoff.field_length_m,
        landing_field_length_m=landing.field_length_m,
        approach_speed_kt=landing.approach_speed_m_s / METRES_PER_SECOND_PER_KNOT,
        stall_speed_kt=landing.stall_speed_m_s / METRES_PER_SECOND_PER_KNOT,
        engine_out_gradient=takeoff.engine_out_gradient,
        required_gradient=required_gradient(jet.engine_count),
        v2_kt=takeoff.v2_m_s / METRES_PER_SECOND_PER_KNOT,
        cl_max_landing=landing.cl_max,
        cl_max_takeoff=takeoff.cl_max,
        takeoff_weight_kg=takeoff_kg,
        landing_weight_kg=landing_kg,
        by_mass=_by_mass(jet, airport, limits.oew_kg, max(takeoff_kg, landing_kg, mtow_kg)),
        engine_source=deck.source,
        masses_source=limits.source,
    )


def _mass_kg(
    document: Document, limits: LoadLimits, phase: str, given_kg: float | None, limit_kg: float
) -> float:
    """The mass that is given for the take-off or the landing, else its limit."""
    if given_kg is None:
        document.assume(f"{phase} mass", round(limit_kg), f"the maximum {phase} mass", "kg")
        return limit_kg
    if given_kg <= limits.oew_kg:
        raise InputError(
            f"A {phase} mass of {given_kg:,.0f} kg is not above the empty mass of "
            f"{limits.oew_kg:,.0f} kg ({limits.source})."
        )
    limits.check_liftable(phase, given_kg)
    if round(given_kg) > round(limit_kg):
        document.warn(
            f"The {phase} figures are for {given_kg:,.0f} kg, which is above the maximum {phase} "
            f"mass of {limit_kg:,.0f} kg."
        )
    return given_kg


def _judge_climb(
    document: Document, jet: FieldAircraft, takeoff: Takeoff, mass_kg: float
) -> list[str]:
    """Warn of a climb that is too shallow, and return one that is so beyond doubt."""
    remedy = "Take off lighter, or from a lower or cooler airport, or fit larger engines."
    if math.isinf(takeoff.field_length_m):
        raise SolverError(
            f"At {mass_kg:,.0f} kg the aircraft cannot climb with one engine out, so no field is "
            f"long enough. {remedy}"
        )
    required = required_gradient(jet.engine_count)
    shallow = (
        f"With one engine out it climbs at {takeoff.engine_out_gradient:.2%}, even with the least "
        f"flap, and CS 25.121 asks for {required:.1%}."
    )
    if takeoff.engine_out_gradient < required - _GRADIENT_TOLERANCE:
        return [f"{shallow} {remedy}"]
    if takeoff.engine_out_gradient < required - 5e-5:
        document.warn(shallow)
    return []


def _by_mass(
    jet: FieldAircraft, airport: Airport, lightest_kg: float, heaviest_kg: float
) -> list[FieldLengths]:
    rows = []
    for step in range(_CURVE_POINTS):
        mass_kg = lightest_kg + (heaviest_kg - lightest_kg) * step / (_CURVE_POINTS - 1)
        takeoff_m = jet.takeoff(mass_kg, airport).field_length_m
        rows.append(
            FieldLengths(
                mass_kg=round(mass_kg),
                takeoff_m=None if math.isinf(takeoff_m) else round(takeoff_m),
                landing_m=round(jet.landing(mass_kg, airport).field_length_m),
            )
        )
    return rows
