"""The masses of the aircraft in a CPACS file."""

from dataclasses import replace
from typing import Any

from agent_mcp import __version__
from agent_mcp.aircraft import masses
from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.design.design import TOP_OF_CLIMB_SHARE
from agent_mcp.aircraft.flight import FUEL_UNCERTAINTY, MAX_CRUISE_CL, Condition
from agent_mcp.aircraft.resolving import Choices, aircraft_of, notes, storing
from agent_mcp.aircraft.resolving.empty_mass import check_empty_mass
from agent_mcp.aircraft.resolving.seats import check_cabin_holds
from agent_mcp.aircraft.serving import MassGroups, Solver
from agent_mcp.aircraft.tables import Masses
from agent_mcp.aircraft.weights.result import WeightsResult
from agent_mcp.errors import InputError, SolverError

_METHOD = (
    "FLOPS group mass equations (NASA/TM-2017-219627), calibrated on six airliners, with the "
    "engine's own mass. The design mission is flown segment by segment on {polar} and {engine}."
)


def estimate_weights(document: Document, choices: Choices, keep_file_masses: bool) -> WeightsResult:
    if choices.num_passengers:
        remedy = "stretch it with change_aircraft, or state its paxSeats in the file"
        check_cabin_holds(aircraft_of(document), choices.num_passengers, remedy)
    aircraft = aircraft_of(document, choices)
    # The file's aircraft is the measure, since the call's may close only on too low a mass.
    check_empty_mass(choices.oew_kg, aircraft_of(document), "Correct oew_kg, or leave it out.")
    own = aircraft.own_masses and aircraft.own_masses.table
    if own and own.mtow_kg and own.oew_kg and not keep_file_masses and if_known(aircraft.airframe):
        if not document.has_stored(Masses):
            document.warn(
                f"These masses replace the file's own (OEW {own.oew_kg:,.0f} kg, MTOW "
                f"{own.mtow_kg:,.0f} kg) in the new file; any finer items there are left unchanged."
            )
        choices = replace(choices, estimate_masses=True)
        aircraft = aircraft_of(document, choices)
    design = design_of(aircraft)
    found = design.masses
    payload_kg = if_known(aircraft.requirements.payload_kg)
    fuel_kg = found.mtow_kg - found.oew_kg - (payload_kg or 0)
    if fuel_kg <= 0:
        raise InputError(
            f"An MTOW of {found.mtow_kg:,.0f} kg leaves no fuel: the empty mass is "
            f"{found.oew_kg:,.0f} kg and the payload {payload_kg or 0:,.0f} kg. "
            "Raise mtow_target_kg, or leave it out to have it iterated."
        )
    notes.note_masses(document, design, list_estimates=False)
    notes.note_defaults(document, aircraft, "payload")
    unusable: list[str] = []
    if if_known(aircraft.airframe):
        estimated = _estimated(document, design, unusable)
        unusable += _judge_altitude(design)
        unusable += _judge_fuel(document, design, fuel_kg, estimated["required_fuel_kg"])
    else:
        document.warn(
            "The file's own masses stand. FLOPS's equations do not hold for this aircraft, so "
            "nothing is estimated."
        )
        estimated = {"method": "Read from the file's mass breakdown."}
    if not unusable:
        choices.store_in(document, "weights_estimate")
        storing.store_masses(document, design)
        storing.refresh(document, design)
    area_m2 = if_known(aircraft.wing_area_m2)
    return WeightsResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        unusable=unusable,
        solver=Solver(name="agent-mcp FLOPS masses", version=__version__),
        oew_kg=found.oew_kg,
        mtow_kg=found.mtow_kg,
        payload_kg=payload_kg,
        fuel_kg=None if payload_kg is None else fuel_kg,
        max_landing_kg=found.max_landing_kg,
        fuel_capacity_kg=found.fuel_capacity_kg,
        num_passengers=if_known(aircraft.requirements.seats),
        wing_loading_kg_m2=area_m2 and found.mtow_kg / area_m2,
        masses_source=found.source,
        iterations=design.iterations,
        **estimated,
    )


def _estimated(document: Document, design: Design, unusable: list[str]) -> dict[str, Any]:
    """The fields that need the mass equations. It adds to `unusable` if our MTOW cannot fly."""
    aircraft, found, groups = design.aircraft, design.masses, design.groups
    notes.note_turbofan(document, design, with_masses=False)
    notes.note_defaults(document, aircraft, "design Mach", "design altitude")
    case = design.mass_case
    if aircraft.oew_kg or (aircraft.own_masses and aircraft.own_masses.table.oew_kg):
        source = "the estimate's shares of the empty mass that is given"
        document.assume("mass groups", "scaled", source)
    range_nmi = required_kg = None
    try:
        range_nmi = design.range_m / METRES_PER_NAUTICAL_MILE
        required_kg = design.design_mission(design.range_m).takeoff_fuel_kg
    except SolverError as error:
        if found.mtow_is_estimate:
            unusable.append(f"The design mission cannot be flown. {error}")
        else:
            document.warn(f"The masses hold, but the design mission cannot be flown. {error}")
    if range_nmi and aircraft.requirements.range_m is None:
        source = "as far as the MTOW and the tanks take the design payload"
        document.assume("design range", round(range_nmi), source, "nmi")
    cg_m, thrust_n = design.cg_m, design.turbofan.static_thrust_n
    return {
        "method": _METHOD.format(polar=design.polar.source, engine=design.deck.source),
        "design_range_nmi": range_nmi,
        "required_fuel_kg": required_kg,
        "groups": MassGroups.of(groups),
        "items_kg": groups,
        "cg_m": cg_m,
        "cg_mac_frac": (cg_m - case.airframe.mac_leading_edge_x_m) / case.airframe.mac_m,
        "empty_cg_m": masses.empty_cg_m(case, groups),
        "thrust_to_weight": aircraft.engines.count * thrust_n / (found.mtow_kg * GRAVITY),
    }


def _judge_altitude(design: Design) -> list[str]:
    """Return a fault if the wing cannot reach a given design altitude, which sizing then skips."""
    aircraft, wanted = design.aircraft, design.aircraft.requirements
    origin = aircraft.origins.get("design altitude")
    if origin is None or origin.kind != "call":
        return []
    top = Condition(known(wanted.mach), known(wanted.altitude_m))
    mass_kg = TOP_OF_CLIMB_SHARE * design.masses.mtow_kg
    if (cl := top.lift_coefficient(mass_kg, known(aircraft.wing_area_m2))) < MAX_CRUISE_CL:
        return []
    return [
        f"The wing cannot carry {mass_kg:,.0f} kg at {top}: that takes a lift coefficient of "
        f"{cl:.2f}. Lower design_altitude_ft."
    ]


def _judge_fuel(
    document: Document, design: Design, fuel_kg: float, required_kg: float | None
) -> list[str]:
    """Warn where the fuel does not fit the range or the wing, and return what is beyond doubt."""
    if required_kg and fuel_kg < 0.99 * required_kg:
        lacking = (
            f"This MTOW leaves {fuel_kg:,.0f} kg of fuel, and the design range takes about "
            f"{required_kg:,.0f} kg."
        )
        # A range that only the file states is not what these masses were asked to meet.
        origin = design.aircraft.origins.get("design range")
        if origin and origin.kind == "call" and fuel_kg < (1 - FUEL_UNCERTAINTY) * required_kg:
            return [f"{lacking} Raise mtow_target_kg, or leave it out."]
        document.warn(lacking)
    return judge_tanks(document, design, fuel_kg, design.masses.mtow_is_estimate)


def judge_tanks(
    document: Document, design: Design, fuel_kg: float, is_mtow_computed: bool
) -> list[str]:
    """Warn of fuel that the wing cannot hold. Return a fault if a computed MTOW needs far more."""
    airframe = known(design.aircraft.airframe)
    tanks_kg, most_kg = airframe.fuel_capacity_kg, airframe.most_fuel_kg
    if fuel_kg <= tanks_kg or design.aircraft.further_tanks_kg is not None:
        return []
    short = f"The design fuel is {fuel_kg:,.0f} kg, and the wing holds about {tanks_kg:,.0f} kg"
    if is_mtow_computed and fuel_kg > most_kg:
        return [f"{short}, too little even with further tanks. Shorten the design range."]
    limit = f", up to {most_kg:,.0f} kg in all" if fuel_kg > most_kg else ""
    document.warn(f"{short}. Further tanks are assumed{limit}, and their mass is not counted.")
    return []
