"""Redrawing a file's geometry to other dimensions."""

from dataclasses import asdict
from functools import partial

import numpy as np

from agent_mcp.aircraft import drag
from agent_mcp.aircraft.cpacs import Document, elements
from agent_mcp.aircraft.design import Dimensions
from agent_mcp.aircraft.design.reshaping import Reshaping
from agent_mcp.aircraft.design.surface_maps import SurfaceMap
from agent_mcp.aircraft.geometry import Layout, measure
from agent_mcp.aircraft.geometry.editing import (
    EditableComponent,
    Move,
    PlacedElement,
    components_of,
)
from agent_mcp.aircraft.geometry.layout import point_of
from agent_mcp.aircraft.geometry.reading import number, triple
from agent_mcp.aircraft.resolving.airframe import dimensions_of
from agent_mcp.errors import InputError

# Guide curves and twist make a first drawing miss by a little, which a second one makes up.
_MOST_DRAWINGS = 4
_CLOSE_ENOUGH, _TOO_FAR = 1e-4, 5e-3
_SAME_SECTION_IN_CHORDS = 0.06


def redrawn(document: Document, wanted: Dimensions) -> Document:
    """Return a copy of the document with its geometry and reference values changed to `wanted`."""
    layout = measure(document)
    before, shape = dimensions_of(layout), drag.shape_of(layout)
    targets = aimed = asdict(wanted)
    for _ in range(_MOST_DRAWINGS):
        try:
            drawn = document.edited(partial(_draw, layout, Reshaping(shape, before, aimed)))
            found = asdict(dimensions_of(measure(drawn)))
        except InputError as error:
            raise InputError(
                f"The aircraft cannot be drawn with these dimensions. {error}"
            ) from None
        misses = {name: _miss(name, found[name], wanted) for name in targets}
        if max(misses.values()) < _CLOSE_ENOUGH or max(misses.values()) > 0.2:
            break
        aimed = {name: value + targets[name] - found[name] for name, value in aimed.items()}
    if misses[worst := max(misses, key=misses.__getitem__)] > _TOO_FAR:
        raise InputError(
            f"The aircraft cannot be drawn with these dimensions: its {worst} would come out as "
            f"{found[worst]:.4g}, not {targets[worst]:.4g}. Make a smaller change."
        )
    return drawn


def _miss(name: str, found: float, wanted: Dimensions) -> float:
    value: float = getattr(wanted, name)
    size = 90 if name.endswith("_deg") else wanted.span_m if name.endswith("_x_m") else value
    return abs(found - value) / (size or 1)


def _draw(layout: Layout, change: Reshaping, draft: Document) -> None:
    main = layout.main_fuselage
    cabins = {
        body.uid
        for body in layout.as_listed.fuselages
        if main and np.allclose([body.length_m, body.width_m], [main.length_m, main.width_m])
    }
    shifts: dict[str, np.ndarray] = {}
    for component in components_of(draft.root, draft.model):
        sections = component.sections
        host = next((each for each in change.surfaces if _is_part_of(sections, each)), None)
        if sections and component.uid in cabins:
            component.reshape([_with_fuselage(change, each) for each in sections])
        elif host:
            component.reshape([_with_surface(host, each) for each in sections])
        else:
            # An engine stays on its pylon.
            parent = elements.text(component.element, "parentUID")
            by = shifts[parent] if parent in shifts else _carried_by(change, component)
            if sections:
                shifts[component.uid] = by
            component.shift(by)
    _move_reference(draft, layout, change)


def _is_part_of(sections: list[PlacedElement], host: SurfaceMap) -> bool:
    """A left half, and the inner or outer piece of a wing, are parts of it too."""
    stations = np.array([(s.x_m, abs(s.y_m), s.z_m) for s in host.surface.stations])
    reach_m = _SAME_SECTION_IN_CHORDS * host.root.chord_m
    edges = [(x, abs(y), z) for x, y, z in (each.at for each in sections)]
    gaps_m = [np.linalg.norm(stations - edge, axis=1).min() for edge in edges]
    return any(each.chord_m for each in sections) and max(gaps_m) < reach_m


def _with_surface(host: SurfaceMap, placed: PlacedElement) -> Move:
    at = point_of(placed.at)
    scale = host.chord_m(at, placed.chord_m) / placed.chord_m if placed.chord_m > 1e-6 else 1
    return Move(placed, np.array(host.leading_edge(at)), (scale, 1, scale * host.thickness_scale))


def _with_fuselage(change: Reshaping, placed: PlacedElement) -> Move:
    scale = change.body_scale
    return Move(placed, np.array(change.on_body(point_of(placed.at))), (1, scale, scale))


def _carried_by(change: Reshaping, component: EditableComponent) -> np.ndarray:
    """How far a part moves that keeps its shape: a surface by its root, a body by its middle."""
    anchor, points = component.origin, [each.at for each in component.sections]
    if any(each.chord_m for each in component.sections):
        anchor = min(points, key=lambda point: abs(point[1]))
    elif points:
        anchor = np.mean(points, axis=0)
    return np.asarray(change.carried(point_of(anchor)) - anchor)


def _move_reference(draft: Document, layout: Layout, change: Reshaping) -> None:
    """Scale the reference area and length, unless they are placeholders, and move the point."""
    for name, used, gain in (
        ("area", layout.reference_area_m2, change.after.wing_area_m2 / change.before.wing_area_m2),
        ("length", layout.reference_length_m, change.mac_gain),
    ):
        if number(draft.model, f"reference/{name}", 0.0) == used and abs(gain - 1) > 1e-9:
            elements.put(draft.model, f"reference/{name}", used * gain)
    aft_m = change.after.wing_x_m - change.before.wing_x_m
    if (x_m := triple(draft.model, "reference/point", 0.0)[0]) and abs(aft_m) > 1e-9:
        elements.put(draft.model, "reference/point/x", x_m + aft_m)
