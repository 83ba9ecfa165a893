"""From a CPACS document to its layout."""

import hashlib
from dataclasses import asdict, replace
from weakref import WeakKeyDictionary

import numpy as np
from lxml import etree

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.cpacs.elements import find, find_all
from agent_mcp.aircraft.geometry import reading
from agent_mcp.aircraft.geometry.airfoil_rings import chord_line, thicknesses
from agent_mcp.aircraft.geometry.layout import (
    Body,
    Component,
    Components,
    Layout,
    Part,
    Point,
    Role,
    Shape,
    Wing,
    WingSection,
    point_of,
)
from agent_mcp.aircraft.geometry.parts import Parts, read_parts
from agent_mcp.aircraft.geometry.planform import Planform
from agent_mcp.aircraft.geometry.reference import reference_values
from agent_mcp.aircraft.geometry.saved_shapes import Measured, saved_or_measured
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.errors import InputError

_SHAPES_KEPT = 4
# In chords.
_JOINT_TOLERANCE = 0.05
_shapes: dict[str, Measured] = {}
_measured: WeakKeyDictionary[Document, Layout] = WeakKeyDictionary()


def measure(document: Document) -> Layout:
    """Measure the aircraft in a document, noting on it what was assumed or left out."""
    if document not in _measured:
        # Every tool of a chain, and every point of a study, meets the same shape in another file.
        key = _shape_key(document)
        known = _shapes.pop(key, None)
        shape, warnings = _shapes[key] = known or saved_or_measured(
            key, lambda: _measure_shape(document)
        )
        for old in list(_shapes)[:-_SHAPES_KEPT]:
            _shapes.pop(old, None)
        for warning in warnings:
            document.warn(warning)
        area, length, point = reference_values(document, shape)
        _measured[document] = Layout(
            **vars(shape), reference_area_m2=area, reference_length_m=length, reference_point=point
        )
    return _measured[document]


def _shape_key(document: Document) -> str:
    """Return a hash of every part of the file that the shape is read from."""
    tags = ("analyses", "reference", "global", "name", "description")
    unread = [find(document.model, tag) for tag in tags]
    read = [
        *(child for child in document.model.iterfind("*") if child not in unread),
        *find_all(document.root, "vehicles/engines/engine/nacelle"),
    ]
    # The profiles, which may be nearly all of a large file, count through the fingerprint.
    digest = hashlib.sha256(document.geometry_fingerprint().encode())
    for element in read:
        owners = [reading.uid(ancestor) for ancestor in element.iterancestors()]
        digest.update(repr(owners).encode())
        digest.update(etree.tostring(element, with_tail=False))
    return digest.hexdigest()


def _measure_shape(document: Document) -> Measured:
    parts = read_parts(document.root, document.model)
    _check_nothing_vital_is_missing(document, parts)
    whole = _with_twins_joined(parts.found)
    pieces = _pieces_of_one_wing(parts, whole)
    components = _components(parts, whole, pieces)
    is_as_listed = len(whole) == len(parts.found) and not pieces
    shape = Shape(
        **vars(components),
        as_listed=components if is_as_listed else _components(parts, parts.found, {}),
        symmetric=all(part.mirror_axis == 1 or part.skin.is_image_of(part.skin) for part in whole),
        bounds=_bounds([skin for part in whole for skin in part.skins]),
        not_lofted=tuple(parts.not_lofted),
        parts=tuple(whole),
    )
    return shape, tuple(parts.warnings)


def _with_twins_joined(parts: list[Part]) -> list[Part]:
    """A left half that the file writes out in full becomes the image of its right half."""
    joined: list[Part] = []
    for part in parts:
        for index, other in enumerate(joined):
            alike = part.kind == other.kind and part.mirror_axis is other.mirror_axis is None
            if alike and part.skin.is_image_of(other.skin):
                right = max(other, part, key=lambda each: float(each.skin.bounds[:, 1].sum()))
                joined[index] = replace(right, mirror_axis=1)
                break
        else:
            joined.append(part)
    return joined


def _pieces_of_one_wing(parts: Parts, chosen: list[Part]) -> dict[str, str]:
    """For each wing that starts at the tip section of another, the uID of the innermost one."""
    rings = {
        part.uid: _outwards(parts.sections[part.uid])
        for part in chosen
        if part.kind == "wing"
        and part.mirror_axis == 1
        and Planform(parts.sections[part.uid], 1).axes[1] == 1
    }
    innermost: dict[str, str] = {}
    for outer in sorted(rings, key=lambda uid: np.abs(rings[uid][0, :, 1]).mean()):
        root = np.array(chord_line(rings[outer][0]))
        for inner in rings:
            gap_m = np.abs(np.array(chord_line(rings[inner][-1])) - root).max()
            if inner != outer and gap_m < _JOINT_TOLERANCE * np.linalg.norm(root[1] - root[0]):
                innermost[outer] = innermost.get(inner, inner)
    return innermost


def _outwards(rings: Array) -> Array:
    return rings if abs(rings[0, :, 1].mean()) <= abs(rings[-1, :, 1].mean()) else rings[::-1]


def _sections(parts: Parts, group: list[Part]) -> Array:
    if len(group) == 1:
        return parts.sections[group[0].uid]
    first, *others = (_outwards(parts.sections[part.uid]) for part in group)
    return np.concatenate([first, *(rings[1:] for rings in others)])


def _components(parts: Parts, chosen: list[Part], pieces: dict[str, str]) -> Components:
    skins = [skin for part in chosen for skin in part.skins]
    groups: dict[tuple[str, str], list[Part]] = {}
    for part in chosen:
        if part.uid not in pieces:
            groups.setdefault((part.kind, part.uid), []).append(part)
    for outer, innermost in pieces.items():
        groups["wing", innermost] += [part for part in chosen if part.uid == outer]
    surfaces: dict[str, list[Wing]] = {"wing": [], "pylon": []}
    bodies: dict[str, list[Body]] = {"fuselage": [], "nacelle": []}
    for (kind, _), group in groups.items():
        component = _component(group, skins)
        if kind in surfaces:
            planform = Planform(_sections(parts, group), group[0].mirror_axis)
            surfaces[kind].append(_wing(component, planform))
        else:
            bodies[kind].append(_body(component, group[0]))
    return Components(
        wings=_with_roles(surfaces["wing"]),
        fuselages=tuple(bodies["fuselage"]),
        nacelles=tuple(bodies["nacelle"]),
        pylons=tuple(surfaces["pylon"]),
    )


def _check_nothing_vital_is_missing(document: Document, parts: Parts) -> None:
    if not parts.found:
        reasons = "; ".join(parts.not_lofted) or "it defines no wing and no fuselage"
        raise InputError(f"{document.name} has no shape: {reasons}. Add sections and segments.")
    areas = {uid: Planform(rings, None).area for uid, rings in parts.sections.items()}
    largest = max(areas, key=areas.__getitem__, default=None)
    if largest in parts.flat_wings and areas[largest]:
        # Leaving it out would quietly make the tailplane the main wing.
        raise InputError(
            f"The largest wing, {largest}, is degenerate: it has no thickness. Check its airfoils "
            "and the z scaling of its sections."
        )


def _bounds(skins: list[Skin]) -> tuple[Point, Point]:
    corners = np.concatenate([skin.bounds for skin in skins])
    return point_of(corners.min(axis=0)), point_of(corners.max(axis=0))


def _component(group: list[Part], skins: list[Skin]) -> Component:
    def surface(part: Part) -> float:
        return part.skin.side_area + part.skin.end_area * (part.kind in ("wing", "pylon"))

    def wetted(part: Part) -> float:
        return part.skin.area_outside([skin for skin in skins if skin is not part.skin])

    return Component(
        uid=group[0].uid,
        mirrored=group[0].mirror_axis is not None,
        bounds=_bounds([part.skin for part in group]),
        surface_area_m2=sum(surface(part) * len(part.skins) for part in group),
        wetted_area_m2=sum(wetted(part) * len(part.skins) for part in group),
        volume_m3=sum(part.skin.volume * len(part.skins) for part in group),
    )


def _wing(component: Component, planform: Planform) -> Wing:
    thickness = np.array([thicknesses(ring).max() for ring in planform.rings])
    # A pointed tip has no ratio of its own.
    real = np.flatnonzero(planform.chords > 1e-6 * planform.chords.max())
    thickness = np.interp(np.arange(len(thickness)), real, thickness[real])
    root, tip = planform.chords[list(planform.root_and_tip)]
    return Wing(
        **asdict(component),
        role="other",
        sections=tuple(
            _section(ring, float(chord), float(ratio))
            for ring, chord, ratio in zip(planform.rings, planform.chords, thickness, strict=True)
        ),
        span_axis=planform.axes[1],
        span_m=planform.span,
        planform_area_m2=planform.area,
        aspect_ratio=planform.aspect_ratio,
        mac_m=float(planform.mean(planform.chords)),
        mac_leading_edge=point_of(planform.mean(planform.chord_points(0))),
        sweep_deg=planform.outer_sweep_deg(0.25),
        mid_chord_sweep_deg=planform.outer_sweep_deg(0.5),
        leading_edge_sweep_deg=planform.sweep_deg(0),
        dihedral_deg=planform.dihedral_deg(0),
        taper_ratio=float(tip / (root or planform.chords.max())),
        thickness_ratio=float(planform.mean(thickness)),
    )


def _section(ring: Array, chord: float, thickness_ratio: float) -> WingSection:
    nose, tail = chord_line(ring)
    return WingSection(point_of(nose), point_of(tail), chord, thickness_ratio, ring)


def _body(component: Component, part: Part) -> Body:
    sizes = np.ptp(part.skin.points, axis=1)
    length, width, height = np.ptp(component.bounds, axis=0).tolist()
    stations = np.column_stack([part.skin.centres[:, 0], sizes[:, 1:]])
    if part.kind == "nacelle":
        stations = stations[:0]
    elif length >= max(width, height):
        # Of the sections themselves, or an upswept tail would count as height.
        width, height = sizes[:, 1:].max(axis=0).tolist()
    return Body(
        **asdict(component),
        length_m=length,
        width_m=width,
        height_m=height,
        stations=tuple(map(point_of, stations)),
    )


def _with_roles(wings: list[Wing]) -> tuple[Wing, ...]:
    level = [wing for wing in wings if wing.span_axis == 1]
    main = max(level, key=lambda wing: wing.planform_area_m2, default=None)

    def role(wing: Wing) -> Role:
        if wing is main:
            return "main"
        if wing.wetted_area_m2 < wing.surface_area_m2 / 3:
            return "other"  # mostly buried: a pylon or a fairing
        if wing.span_axis == 2:
            # Ahead of the wing it is a strut or a pylon.
            is_aft = main is None or wing.mac_leading_edge[0] > main.mac_leading_edge[0]
            return "fin" if is_aft else "other"
        if main is None or wing.span_axis == 0:
            return "other"
        behind = wing.mac_leading_edge[0] - main.mac_leading_edge[0]
        if behind > main.mac_m:
            return "horizontal tail"
        return "canard" if behind + wing.mac_m < 0 else "other"

    return tuple(replace(wing, role=role(wing)) for wing in wings)
