"""Changing the aircraft in a CPACS file."""

from dataclasses import replace

from agent_mcp import __version__
from agent_mcp.aircraft.changing.result import ChangeResult
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.design_parameters import Given
from agent_mcp.aircraft.resolving import aircraft_of, defaults, notes
from agent_mcp.aircraft.resolving.present import PresentValues
from agent_mcp.aircraft.resolving.seats import warn_if_crowded
from agent_mcp.aircraft.resolving.variants import changes_between, variant_of
from agent_mcp.aircraft.serving import Solver
from agent_mcp.aircraft.tables import Masses
from agent_mcp.aircraft.writing import three_view, write_aircraft
from agent_mcp.errors import InputError, MissingInputError

_ROUNDING = 1e-3
_METHOD = (
    "The file's sections are moved and scaled, and measured again. The empty mass and any aero map "
    "of the file's follow by the differences of the FLOPS equations and the drag build-up."
)


def change(document: Document, given: dict[str, Given]) -> ChangeResult:
    """Apply the design parameters to the file's aircraft, and save it as a new file."""
    if not given:
        raise MissingInputError('What should change? Give a design parameter, as in span_m="+10%".')
    baseline, variant = aircraft_of(document), variant_of(document, given)
    warn_if_crowded(document, baseline, variant)
    _warn_if_no_longer_an_airliner(document, variant)
    masses = None
    if PresentValues(replace(baseline, oew_kg=None))["oew_kg"]:
        masses = design_of(variant).masses
        _note_what_is_held(document, design_of(baseline), design_of(variant))
        _judge_fuel(document, design_of(baseline).masses, masses)
    written = write_aircraft(document, variant, "change_aircraft")
    is_redrawn = variant.dimensions != baseline.dimensions
    return ChangeResult(
        changes=changes_between(baseline, variant, also=given),
        oew_kg=masses.oew_kg if masses else None,
        mtow_kg=masses.mtow_kg if masses else None,
        fuel_capacity_kg=masses.fuel_capacity_kg if masses else None,
        three_view_path=three_view(written, baseline=document) if is_redrawn else None,
        cpacs_path=written.save(),
        assumptions=written.assumptions,
        warnings=written.warnings,
        method=_METHOD,
        solver=Solver(name="agent-mcp CPACS editor", version=__version__),
    )


def _warn_if_no_longer_an_airliner(document: Document, variant: Aircraft) -> None:
    """Later tools judge the new file afresh, and would ask for masses that this one gave."""
    if (frame := if_known(variant.airframe)) is None:
        return
    wing = defaults.unlike_a_transport_wing(frame.span_m, frame.span_m**2 / frame.wing_area_m2)
    if unlike := wing or defaults.unlike_a_cabin(frame.fuselage_length_m, frame.fuselage_width_m):
        document.warn(
            f"The mass equations do not hold for {unlike}, so these masses are extrapolated, and "
            "later tools will estimate none."
        )


def _note_what_is_held(document: Document, baseline: Design, variant: Design) -> None:
    """Record the baseline's defaults as assumptions, since the changed aircraft keeps them."""
    if if_known(baseline.aircraft.airframe):
        notes.note_turbofan(document, baseline, with_masses=False)
        if baseline.aircraft.mtow_kg is None:
            source = "that of the baseline, held as the limit"
            document.assume("design take-off mass", round(baseline.masses.mtow_kg), source, "kg")
    notes.note_defaults(document, baseline.aircraft, "design Mach", "payload")
    named = {name for name, origin in variant.aircraft.origins.items() if origin.kind == "call"}
    document.assumptions = [each for each in document.assumptions if each.name not in named]
    notes.note_masses(document, variant, list_estimates=False)


def _judge_fuel(document: Document, before: Masses, masses: Masses) -> None:
    if masses.design_fuel_kg <= 0:
        raise InputError(
            f"After this change the empty mass, {masses.oew_kg:,.0f} kg, and the payload leave no "
            f"fuel within the take-off mass of {masses.mtow_kg:,.0f} kg. Size the aircraft again "
            "with size_aircraft."
        )
    tanks_kg, carried_kg = masses.fuel_capacity_kg, before.carried_fuel_kg
    if tanks_kg and tanks_kg < (1 - _ROUNDING) * carried_kg:
        document.warn(
            f"The tanks now hold about {tanks_kg:,.0f} kg of fuel, and the aircraft carried "
            f"{carried_kg:,.0f} kg on its design mission. It may no longer fly as far."
        )
