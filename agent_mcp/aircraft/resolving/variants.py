"""A file's aircraft with some design parameters changed, and all else as it was."""

import math
from collections.abc import Container, Mapping
from dataclasses import replace

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, Gap, design_of, reshaped
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.design_parameters import CHANGE_PARAMETERS, Change, Given, applied
from agent_mcp.aircraft.masses import Airframe
from agent_mcp.aircraft.resolving.choices import Choices
from agent_mcp.aircraft.resolving.empty_mass import check_empty_mass
from agent_mcp.aircraft.resolving.present import PresentValues, dimensions_for
from agent_mcp.aircraft.resolving.resolver import aircraft_of

# A redrawn file measures as asked to within this.
_ROUNDING = 2e-4


def variant_of(document: Document, given: Mapping[str, Given | None]) -> Aircraft:
    """Return the file's aircraft with these design parameters changed.

    Its empty mass and drag follow. Its take-off mass, engines and tanks are not sized again.
    """
    baseline = aircraft_of(document)
    present = PresentValues(baseline)
    values = applied(given, present)
    check_empty_mass(values.get("oew_kg"), baseline, 'For a change, give its sign: "-500 kg".')
    dimensions = dimensions_for(baseline, values)
    variant = aircraft_of(document, Choices.of(_held(baseline, present, values) | values))
    if dimensions:
        variant = reshaped(variant, **dimensions)
    if baseline.oew_kg and "oew_kg" not in values and if_known(baseline.airframe):
        old, new = (design_of(replace(each, oew_kg=None)).masses for each in (baseline, variant))
        variant = replace(variant, oew_kg=baseline.oew_kg + new.oew_kg - old.oew_kg)
    return variant


def changes_between(
    baseline: Aircraft, variant: Aircraft, also: Container[str] = ()
) -> list[Change]:
    """List the design parameters that differ between two aircraft, and those in `also`."""
    before, after = PresentValues(baseline), PresentValues(variant)
    return [
        Change(parameter=name, before=before[name], after=value)
        for name in CHANGE_PARAMETERS
        if (value := after[name]) is not None
        if name in also or not math.isclose(value, before[name] or 0, rel_tol=_ROUNDING)
    ]


def _held(
    baseline: Aircraft, present: PresentValues, values: dict[str, float]
) -> dict[str, float | None]:
    """Return the baseline's values to pin, which the variant would otherwise size or infer anew."""
    held: dict[str, float | None] = {}
    has_masses = present["oew_kg"] and not isinstance(baseline.mtow_kg, Gap)
    if isinstance(baseline.airframe, Airframe) and has_masses:
        masses = design_of(baseline).masses
        held["mtow_kg"] = masses.mtow_kg if baseline.mtow_kg is None else None
        tanks_kg = masses.fuel_capacity_kg or 0
        held["further_tanks_kg"] = max(tanks_kg - baseline.airframe.fuel_capacity_kg, 0)
    count = baseline.engines.count
    is_rated = baseline.engines.static_thrust_n and "engine_count" not in values
    if not is_rated and (thrust_n := present["static_thrust_n"]):
        # Another number of engines shares the same thrust.
        held["static_thrust_n"] = thrust_n * count / values.get("engine_count", count)
    if values.keys() & {"static_thrust_n", "engine_count"} and "technology_year" not in values:
        held["opr"] = present["opr"]
    return held | {"design_payload_kg": payload_for(baseline, values.get("num_passengers"))}


def payload_for(baseline: Aircraft, seats: float | None) -> float | None:
    """Scale a stated payload to a new number of seats. None leaves it to the default."""
    payload, old_seats = baseline.origins.get("payload"), if_known(baseline.requirements.seats)
    if seats and old_seats and payload and payload.kind != "default":
        return payload.value * seats / old_seats
    return None
