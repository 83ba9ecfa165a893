"""Writing a changed or a new aircraft, so that every later tool finds that same aircraft."""

import math
from functools import partial
from typing import Any

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import Document, elements
from agent_mcp.aircraft.design import Aircraft, FileTable, design_of
from agent_mcp.aircraft.design.aircraft import if_known, known
from agent_mcp.aircraft.resolving import Choices, aircraft_of, storing
from agent_mcp.aircraft.resolving.present import PresentValues
from agent_mcp.aircraft.tables import DragPolar, Masses
from agent_mcp.aircraft.writing import own_data
from agent_mcp.aircraft.writing.redrawing import redrawn

# A default may follow from an earlier choice: the payload from the seats, the engine from the year.
_FIRST_CHOICES = {
    "num_passengers": "passengers",
    "design_range_nmi": "design range",
    "design_mach": "design Mach",
    "technology_year": "technology year",
    "engine_count": "engines",
    "drag_factor": "drag factor",
    "tsfc_factor": "TSFC factor",
}
_LATER_CHOICES = {
    "design_payload_kg": "payload",
    "design_altitude_ft": "design altitude",
    "bpr": "bypass ratio",
    "opr": "overall pressure ratio",
    "static_thrust_n": "static thrust",
    "mtow_kg": "",
    "oew_kg": "",
    "further_tanks_kg": "further tanks",
}
_INFERRED_FROM_THE_SHAPE = ("passengers", "design Mach", "technology year", "engines")
_NOT_REDRAWN = (
    *("fuselages/fuselage/structure", "fuselages/fuselage/decks", "landingGear", "landingGears"),
    *("analyses/weightAndBalance", "analyses/loadAnalysis"),
)


def write_aircraft(
    document: Document, aircraft: Aircraft, tool: str, name: str | None = None
) -> Document:
    """Return a copy of the document that describes `aircraft`, a variant of the one in it.

    With a `name` it is a new design, whose header and requirements are written afresh.
    """
    filed = aircraft_of(document)
    is_redrawn = aircraft.dimensions != filed.dimensions
    written = redrawn(document, known(aircraft.dimensions)) if is_redrawn else document.edited()
    if name:
        written = written.edited(partial(_describe, aircraft, name, tool))
    elif is_redrawn:
        _keep_defaults(written, filed.as_filed or filed)
        _note_what_is_left(written)
    adjusts_polar = is_redrawn and isinstance(filed.own_polar, FileTable)
    if adjusts_polar:
        written = own_data.with_aero_maps_adjusted(written, document, aircraft)
    adjusts_masses = own_data.has_own_masses(aircraft)
    if adjusts_masses:
        written = own_data.with_masses_adjusted(written, filed, aircraft)
    for names in _FIRST_CHOICES, _LATER_CHOICES:
        _choose(written, aircraft, names, tool)
    for kind, is_adjusted in (DragPolar, adjusts_polar), (Masses, adjusts_masses):
        if is_adjusted:
            written.note_own_data_is_current(kind)
    design = design_of(aircraft_of(written))
    if if_known(design.aircraft.airframe):
        storing.store_masses(written, design, tool)
        storing.store_deck(written, design, tool)
    return written


def _keep_defaults(redrawn: Document, before: Aircraft) -> None:
    """Keep the defaults that were inferred from the old shape.

    The year is inferred from the wing, so a longer wing would otherwise bring a newer engine.
    """
    found = aircraft_of(redrawn.with_fresh_notes())
    found = found.as_filed or found
    changed = {
        name: (origin.value, origin.reason)
        for name in _INFERRED_FROM_THE_SHAPE
        if (origin := before.origins.get(name)) and origin.kind == "default"
        if name not in found.origins or found.origins[name].value != origin.value
    }
    if before.technology.year_sets_aerofoils and not found.technology.year_sets_aerofoils:
        changed["technology year"] = before.technology.year, "as for a jet"
    # The file's own nacelles and engine mass are those of the engine that it had.
    has_nacelles = known(before.shape).nacelles or before.engines.filed_mass_kg
    thrust_n = has_nacelles and PresentValues(before)["static_thrust_n"]
    if thrust_n and before.engines.static_thrust_n is None:
        changed["static thrust"] = thrust_n, "sized"
    for name, (value, reason) in changed.items():
        redrawn.kept_defaults[name] = value, f"{reason}, before the shape was changed"


def _choose(document: Document, aircraft: Aircraft, names: dict[str, str], tool: str) -> None:
    """Store what the call gave, and whatever the new file would otherwise be taken to have."""
    wanted, found = _values_of(aircraft), _values_of(aircraft_of(document))
    if own_data.has_own_masses(aircraft):
        wanted["oew_kg"] = None
    chosen = {
        name: value
        for name, origin in names.items()
        if (value := wanted[name]) is not None
        if not math.isclose(value, found[name] or 0, rel_tol=1e-7)
        or (origin in aircraft.origins and aircraft.origins[origin].kind == "call")
    }
    Choices.of(chosen).store_in(document, tool)


def _values_of(aircraft: Aircraft) -> dict[str, Any]:
    wanted, engines, technology = aircraft.requirements, aircraft.engines, aircraft.technology
    altitude_m = if_known(wanted.altitude_m)
    return {
        "num_passengers": if_known(wanted.seats),
        "design_payload_kg": if_known(wanted.payload_kg),
        "design_range_nmi": wanted.range_m and wanted.range_m / METRES_PER_NAUTICAL_MILE,
        "design_mach": if_known(wanted.mach),
        "design_altitude_ft": altitude_m and round(altitude_m / METRES_PER_FOOT, 6),
        "technology_year": technology.year,
        "drag_factor": technology.drag_factor,
        "tsfc_factor": technology.tsfc_factor,
        "engine_count": engines.count,
        "bpr": if_known(engines.bpr),
        "opr": engines.opr,
        "static_thrust_n": engines.static_thrust_n,
        "mtow_kg": if_known(aircraft.mtow_kg),
        "oew_kg": aircraft.oew_kg,
        "further_tanks_kg": aircraft.further_tanks_kg,
    }


def _describe(aircraft: Aircraft, name: str, tool: str, draft: Document) -> None:
    description = f"A conceptual design by {tool}. Its sections are generic."
    for parent in elements.ensure(draft.root, "header"), draft.model:
        elements.put(parent, "name", name)
        elements.put(parent, "description", description)
    wanted = aircraft.requirements
    for path, value in {
        "designRange": wanted.range_m,
        "payload/paxSeats": if_known(wanted.seats),
        "performanceTargets/cruiseMach": if_known(wanted.mach),
        "performanceTargets/initialCruiseAltitude": if_known(wanted.altitude_m),
    }.items():
        for leaf in ("required", "actual") if value else ():
            elements.put(draft.model, f"global/{path}/{leaf}", value or 0)
    draft.name = name
    draft.path = draft.path.with_name("aircraft.xml")


def _note_what_is_left(document: Document) -> None:
    left = [path for path in _NOT_REDRAWN if elements.find(document.model, path) is not None]
    if left:
        tags = ", ".join(path.rpartition("/")[2] for path in left)
        document.warn(f"These parts of the file still describe the earlier shape: {tags}.")
