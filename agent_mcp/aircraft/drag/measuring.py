"""From a measured aircraft to the shape that its drag depends on."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from agent_mcp.aircraft.drag.shape import (
    DragBody,
    DragShape,
    Floats,
    LiftingSurface,
    Nacelles,
    Role,
    WingStation,
)

if TYPE_CHECKING:
    from agent_mcp.aircraft.geometry.layout import Layout, Wing, WingSection

CHORD_FRACTIONS = (1 - np.cos(np.pi * (np.arange(16) + 0.5) / 16)) / 2
"""Cosine spacing, over which thin-aerofoil theory's integral is a plain mean."""
# A body shorter than this many diameters, and than a third of the aircraft, is taken for a nacelle.
_NACELLE_FINENESS = 3.5
_ROLES: dict[str, Role] = {
    "main": "wing",
    "horizontal tail": "tail",
    "canard": "tail",
    "fin": "fin",
}


def shape_of(layout: "Layout") -> DragShape:
    surfaces, bodies = [], []
    for wing in (*layout.wings, *layout.pylons):
        if wing.span_axis:
            surfaces.append(_surface(wing, _role(wing) if wing in layout.wings else "other"))
        else:
            # Its sections follow one another along the flow, as a body's do.
            length, width, height = np.ptp(wing.bounds, axis=0).tolist()
            diameter = math.sqrt(width * height)
            bodies.append(DragBody(length, diameter, wing.wetted_area_m2, wing.bounds[0][0]))
    for body in layout.fuselages:
        diameter, count = math.sqrt(body.width_m * body.height_m), 1 + body.mirrored
        one = DragBody(body.length_m, diameter, body.wetted_area_m2 / count, body.bounds[0][0])
        bodies += [one] * count
    others, nacelles = split_off_nacelles(bodies, layout.bounds[1][0] - layout.bounds[0][0])
    for cowl in layout.nacelles:
        diameter, count = math.sqrt(cowl.width_m * cowl.height_m), 1 + cowl.mirrored
        # Half of a cowl lies inside the duct, whose losses the engine's thrust already bears.
        outside = min(cowl.wetted_area_m2 / count / 2, math.pi * diameter * cowl.length_m)
        nacelles += (Nacelles(count, cowl.length_m, diameter, outside),)
    return DragShape(tuple(surfaces), others, layout.reference_area_m2, nacelles)


def split_off_nacelles(
    bodies: Iterable[DragBody], aircraft_length_m: float
) -> tuple[tuple[DragBody, ...], tuple[Nacelles, ...]]:
    """Split bodies into the long ones and the short, stout ones, which are taken for nacelles."""
    others, nacelles = [], []
    for body in bodies:
        if body.length_m < min(_NACELLE_FINENESS * body.diameter_m, aircraft_length_m / 3):
            nacelles.append(Nacelles(1, body.length_m, body.diameter_m, body.wetted_area_m2))
        else:
            others.append(body)
    return tuple(others), tuple(nacelles)


def camber_figures(camber: Floats) -> tuple[float, float]:
    """A section's lifting angle at no incidence, and its rear camber.

    `camber` is the camber line's height in chords at `CHORD_FRACTIONS`.
    """
    forward, rear = np.interp([0.4, 0.8], CHORD_FRACTIONS, camber)
    return float(np.mean(camber / (1 - CHORD_FRACTIONS))), float(rear - forward)


def _role(wing: "Wing") -> Role:
    if wing.role in _ROLES:
        return _ROLES[wing.role]
    if wing.wetted_area_m2 < wing.surface_area_m2 / 3:
        return "other"
    return "wing" if wing.span_axis == 1 else "fin"


def _surface(wing: "Wing", role: Role) -> LiftingSurface:
    sections = list(wing.sections)
    noses = np.array([section.leading_edge for section in sections])
    side = -1 if wing.mirrored and noses[:, 1].sum() < 0 else 1
    noses[:, 1] *= side
    if noses[-1, wing.span_axis] < noses[0, wing.span_axis]:
        sections, noses = sections[::-1], noses[::-1]
    along = np.gradient(noses, axis=0)
    normals = np.column_stack([np.zeros(len(noses)), -along[:, 2] * side, along[:, 1]])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    figures = list(map(_section_figures, sections, normals))
    stations = (
        WingStation._make((*nose.tolist(), *each[:-1]))
        for nose, each in zip(noses, figures, strict=True)
    )
    cambers = tuple(each[-1] for each in figures)
    return LiftingSurface(role, tuple(stations), wing.wetted_area_m2, wing.mirrored, cambers)


def _section_figures(section: "WingSection", normal: Floats) -> tuple[float, ...]:
    """Chord, thickness ratio, lifting angle, rear camber, and the camber's part of that angle."""
    chord = np.subtract(section.trailing_edge, section.leading_edge)
    if section.chord_m < 1e-6:
        return 0, section.thickness_ratio, 0, 0, 0
    offsets = section.points - section.leading_edge
    along = offsets @ chord / section.chord_m**2
    heights = (offsets - np.outer(along, chord)) @ normal / section.chord_m
    nose = len(along) // 2
    lower = np.interp(CHORD_FRACTIONS, along[nose::-1], heights[nose::-1])
    upper = np.interp(CHORD_FRACTIONS, along[nose:], heights[nose:])
    angle, rear_camber = camber_figures((lower + upper) / 2)
    incidence = float(-chord @ normal) / section.chord_m
    return section.chord_m, section.thickness_ratio, incidence + angle, rear_camber, angle
