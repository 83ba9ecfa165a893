"""Adjusting a file's own masses and aero maps by the differences that the models give.

So a changed aircraft rests on the same data as its baseline, and other programs read it too.
"""

from functools import partial

import numpy as np

from agent_mcp.aircraft.cpacs import Document, elements, file_polars, places
from agent_mcp.aircraft.cpacs.tree import MASS_BREAKDOWN
from agent_mcp.aircraft.design import Aircraft, Design, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.geometry import measure
from agent_mcp.aircraft.resolving import aircraft_of
from agent_mcp.aircraft.resolving.filed import altitude_finder
from agent_mcp.aircraft.tables import Masses, PolarCurve


def has_own_masses(aircraft: Aircraft) -> bool:
    return bool(aircraft.own_masses and aircraft.own_masses.table.oew_kg)


def with_aero_maps_adjusted(redrawn: Document, source: Document, aircraft: Aircraft) -> Document:
    """Return a copy of `redrawn` with the file's aero maps adjusted to the new shape."""
    filed = aircraft_of(source)
    own = known(filed.own_polar)
    assert own is not None
    before, after = design_of(own.describes or filed), design_of(aircraft)

    def adjusted_cd(curve: PolarCurve) -> list[float]:
        polar = own.table.model_copy(update={"curves": [curve]})
        return after.polar_adjusted_from(before, polar).curves[0].cd

    gain = measure(redrawn).reference_length_m / measure(source).reference_length_m
    altitude_at = altitude_finder(source)
    return redrawn.edited(
        lambda draft: file_polars.adjust_drag(draft, adjusted_cd, altitude_at, gain)
    )


def with_masses_adjusted(document: Document, filed: Aircraft, aircraft: Aircraft) -> Document:
    """Return the file with its mass totals and limits adjusted. Finer items stay."""
    assert filed.own_masses is not None
    before, after = design_of(filed.own_masses.describes or filed), design_of(aircraft)
    old, new = _with_groups(before), _with_groups(after)
    has_changed = (old.oew_kg, old.mtow_kg) != (new.oew_kg, new.mtow_kg)
    if not (has_changed or old.design_payload_kg != new.design_payload_kg):
        return document
    written = document.edited(partial(_adjust_masses, old, new))
    written.choose("oew_kg", None, "the file's mass breakdown")
    return written


def _with_groups(design: Design) -> Masses:
    groups = design.groups if if_known(design.aircraft.airframe) else {}
    payload_kg = if_known(design.aircraft.requirements.payload_kg)
    return design.masses.model_copy(update={"groups": groups, "design_payload_kg": payload_kg})


def _adjust_masses(old: Masses, new: Masses, draft: Document) -> None:
    draft.take_out_masses()
    breakdown = elements.find(draft.model, MASS_BREAKDOWN)
    was, now = places.mass_values(old), places.mass_values(new)
    gains_kg = {path: now[path] - was[path] for path in now.keys() & was.keys()}
    loaded_kg = gains_kg["mOEM/massDescription"] + gains_kg["payload/massDescription"]
    gains_kg["designMasses/mZFM"] = loaded_kg
    if old.mtow_kg == new.mtow_kg:
        gains_kg["designMasses/mMLM"] = loaded_kg
    for path, gain_kg in gains_kg.items():
        for leaf in f"{path}/mass", f"{path}/massDescription/mass":
            if breakdown is not None and (mass_kg := elements.positive(breakdown, leaf)):
                most_kg = new.mtow_kg if path.endswith(("mZFM", "mMLM")) else np.inf
                elements.put(breakdown, leaf, min(max(mass_kg + gain_kg, 0), most_kg))
    if breakdown is not None and breakdown.xpath("mOEM/mEM/*/*/*/massDescription"):
        draft.warn("Only the totals of the file's mass breakdown have followed, not its items.")
