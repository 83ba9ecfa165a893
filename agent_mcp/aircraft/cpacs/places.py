"""Writing each kind of result in the schema's own place, and taking it out again."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.cpacs.results import Choice, FlownMission
from agent_mcp.aircraft.cpacs.tree import INPUTS, MASS_BREAKDOWN, OUR_PREFIX, Tree, is_ours
from agent_mcp.aircraft.tables import DragPolar, EngineDeck, Masses, Result

ENGINE_UID = f"{OUR_PREFIX}engine"
_POLAR_UID = f"{OUR_PREFIX}clean_cruise"
_GROUP_PLACES = {
    "structure": "mEM/mStructure",
    "propulsion": "mEM/mPowerUnits",
    "systems": "mEM/mSystems",
    "furnishings": "mEM/mFurnishing",
    "operator_items": "mOperatorItems",
}
_ITEM_PLACES = {
    "mEM/mStructure/mWingsStructure": ("wing", "horizontal_tail", "vertical_tail", "canard"),
    "mEM/mStructure/mFuselagesStructure": ("fuselage",),
    "mEM/mStructure/mLandingGears": ("landing_gear",),
}


class Place(NamedTuple):
    """How one kind of result is found and written in the CPACS tree."""

    find: Callable[[Any, Tree], Element | None]
    write: Callable[[Any, Tree], None]
    rests_on: tuple[str, ...]
    """The `INPUTS` whose edit outdates such a result, unless its tool names fewer."""
    alters: str = ""
    """The input that writing it changes."""


def _takes_aero_maps(tree: Tree) -> bool:
    has_some = elements.find(tree.model, "analyses/aeroPerformance/aeroMap") is not None
    return has_some or tree.version >= (3, 1)


def _find_polar(polar: DragPolar, tree: Tree) -> Element | None:
    path = "aeroPerformance/aeroMap"
    if not _takes_aero_maps(tree):
        path = "aeroPerformanceMaps/aeroPerformanceMap"
    return elements.with_uid(tree.model, f"analyses/{path}", _POLAR_UID)


def _write_polar(polar: DragPolar, tree: Tree) -> None:
    # A map's coefficients mean nothing beside a missing or placeholder area.
    if elements.positive(tree.model, "reference/area") != polar.reference_area_m2:
        elements.put(tree.model, "reference/area", repr(polar.reference_area_m2))
    if _takes_aero_maps(tree):
        _write_aero_map(polar, elements.ensure(tree.model, "analyses/aeroPerformance"))
    elif tree.version == (3, 0):
        _write_grid(polar, elements.ensure(tree.model, "analyses/aeroPerformanceMaps"))


def _write_aero_map(polar: DragPolar, maps: Element) -> None:
    aero_map = elements.renew(maps, "aeroMap", _POLAR_UID)
    elements.put(aero_map, "name", "Clean cruise polar")
    elements.put(aero_map, "description", f"From {polar.source}")
    elements.put(aero_map, "boundaryConditions/atmosphericModel", "ISA")
    table = elements.ensure(aero_map, "aeroPerformanceMap")
    rows = [
        (curve.altitude_m, curve.mach, 0.0, *point)
        for curve in polar.curves
        for point in zip(curve.aoa_deg, curve.cd, curve.cl, strict=True)
    ]
    tags = ("altitude", "machNumber", "angleOfSideslip", "angleOfAttack", "cd", "cl")
    for tag, column in zip(tags, zip(*rows, strict=True), strict=True):
        elements.put_vector(table, tag, column)


def _write_grid(polar: DragPolar, maps: Element) -> None:
    """CPACS 3.0 takes only a full grid, so it gets the curve nearest to the solved point."""
    mach, altitude_m = polar.mach or polar.max_mach, polar.altitude_m or 0
    curve = min(polar.curves, key=lambda c: (abs(c.mach - mach), abs(c.altitude_m - altitude_m)))
    table = elements.renew(maps, "aeroPerformanceMap", _POLAR_UID)
    elements.put(table, "atmosphericModel/atmosphericModel", "ISA")
    elements.put_vector(table, "machNumber", [curve.mach])
    elements.put_vector(table, "altitude", [curve.altitude_m])
    elements.put_vector(table, "angleOfSideslip", [0])
    elements.put_vector(table, "angleOfAttack", curve.aoa_deg)
    elements.put_vector(table, "cd", curve.cd, "array")
    elements.put_vector(table, "cl", curve.cl, "array")


def our_engine(tree: Tree) -> Element | None:
    return elements.with_uid(tree.root, "vehicles/engines/engine", ENGINE_UID)


def rating_of(deck: EngineDeck) -> dict[str, float | None]:
    return {"thrust00": deck.max_thrust_n(0, 0), "bpr00": deck.bpr, "opr00": deck.opr}


def _write_deck(deck: EngineDeck, tree: Tree) -> None:
    engine = elements.renew(elements.ensure(tree.root, "vehicles/engines"), "engine", ENGINE_UID)
    elements.put(engine, "name", "Turbofan")
    elements.put(engine, "description", f"One of {deck.engine_count}, from {deck.source}")
    for tag, value in rating_of(deck).items():
        if value is not None:
            elements.put(engine, f"analysis/{tag}", value)
    maps = elements.ensure(engine, "analysis/performanceMaps")
    table = elements.renew(maps, "performanceMap", f"{ENGINE_UID}_deck")
    elements.put(table, "name", "Idle to maximum thrust")
    units = "flightLevel is in hundreds of feet; offtakes are in kg/s and W, at the top of climb"
    elements.put(table, "description", units)
    elements.put(table, "bleedAirOfftake", deck.bleed_kg_s)
    elements.put(table, "powerOfftake", deck.power_offtake_w)
    rows = [
        (line.altitude_m / METRES_PER_FOOT / 100, line.mach, *point)
        for line in deck.lines
        for point in zip(line.thrust_n, line.fuel_flow_kg_s, strict=True)
    ]
    tags = ("flightLevel", "machNumber", "thrust", "mDotFuel")
    for tag, column in zip(tags, zip(*rows, strict=True), strict=True):
        elements.put_vector(table, tag, column)


def mass_values(masses: Masses) -> dict[str, float]:
    """Return each mass in kg, by its path in the CPACS mass breakdown."""
    payload_kg = masses.design_payload_kg or 0.0
    values = {
        "designMasses/mTOM": masses.mtow_kg,
        "designMasses/mZFM": masses.max_zero_fuel_kg or masses.oew_kg + payload_kg,
        "designMasses/mMLM": masses.max_landing_kg or masses.mtow_kg,
        "designMasses/mMRM": masses.mtow_kg,
        "payload/massDescription": payload_kg,
        "fuel/massDescription": masses.mtow_kg - masses.oew_kg - payload_kg,
        "mOEM/massDescription": masses.oew_kg,
    }
    if totals := {group: sum(items.values()) for group, items in masses.groups.items()}:
        values["mOEM/mEM/massDescription"] = masses.oew_kg - totals["operator_items"]
        for group, place in _GROUP_PLACES.items():
            values[f"mOEM/{place}/massDescription"] = totals[group]
        for place, items in _ITEM_PLACES.items():
            mass_kg = sum(masses.groups["structure"].get(item, 0) for item in items)
            values[f"mOEM/{place}/massDescription"] = mass_kg
    return values


def _write_masses(masses: Masses, tree: Tree) -> None:
    """Only the masses change in a breakdown that the file has; the rest of it is kept."""
    breakdown = elements.ensure(tree.model, MASS_BREAKDOWN)
    for path, mass_kg in mass_values(masses).items():
        if elements.find(breakdown, path) is None:
            name = path.removesuffix("/massDescription").rpartition("/")[2]
            elements.ensure(breakdown, path).set("uID", f"{OUR_PREFIX}{name}")
        elements.put(breakdown, f"{path}/mass", mass_kg)


def masses_overwritten_by(masses: Masses, tree: Tree) -> dict[str, str]:
    """Return the text of each mass that writing would replace, by its path in the breakdown."""
    breakdown = elements.find(tree.model, MASS_BREAKDOWN)
    return {
        f"{path}/mass": elements.text(breakdown, f"{path}/mass")
        for path in mass_values(masses)
        if elements.find(breakdown, path) is not None
    }


def remove_masses(masses: Masses, breakdown: Element, overwritten: dict[str, str]) -> None:
    """Leave the breakdown as it was before the masses were written."""
    for path in mass_values(masses):
        if (own := overwritten.get(f"{path}/mass")) is not None:
            mass = elements.put(breakdown, f"{path}/mass", own)
            if not own:
                elements.ensure(breakdown, path).remove(mass)
        elif (added := elements.find(breakdown, path)) is not None and is_ours(added):
            elements.remove(added)


def _mission_uid(mission: FlownMission) -> str:
    return OUR_PREFIX + re.sub(r"\W", "_", mission.source)


def _find_mission(mission: FlownMission, tree: Tree) -> Element | None:
    return elements.with_uid(tree.model, "analyses/trajectories/trajectory", _mission_uid(mission))


def _write_mission(mission: FlownMission, tree: Tree) -> None:
    trajectories = elements.ensure(tree.model, "analyses/trajectories")
    trajectory = elements.renew(trajectories, "trajectory", _mission_uid(mission))
    elements.put(trajectory, "name", mission.source)
    elements.put(trajectory, "description", mission.description)
    elements.put(trajectory, "global/fuelMass", mission.block_fuel_kg)
    elements.put(trajectory, "global/time", mission.block_time_s)
    elements.put(trajectory, "global/distance", mission.distance_m)


_EVERYTHING = tuple(INPUTS)
PLACES: dict[type[Result], Place] = {
    DragPolar: Place(_find_polar, _write_polar, ("geometry", "reference area"), "reference area"),
    EngineDeck: Place(lambda _, tree: our_engine(tree), _write_deck, _EVERYTHING),
    Masses: Place(
        lambda _, tree: elements.find(tree.model, MASS_BREAKDOWN),
        _write_masses,
        _EVERYTHING,
        "mass breakdown",
    ),
    FlownMission: Place(_find_mission, _write_mission, _EVERYTHING),
    Choice: Place(lambda *_: None, lambda *_: None, ()),
}
