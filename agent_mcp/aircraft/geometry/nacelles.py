"""Nacelles: cowls that are airfoils set around the engine's axis, and a centre body."""

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, find, find_all
from agent_mcp.aircraft.geometry import airfoils, splines
from agent_mcp.aircraft.geometry.airfoil_rings import (
    SEAMS,
    THINNEST_BASE,
    base_of,
    with_base,
)
from agent_mcp.aircraft.geometry.outlines import curve_through, distinct
from agent_mcp.aircraft.geometry.placement import Transform, transformation_of
from agent_mcp.aircraft.geometry.reading import fault, number, point_list, referred
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array


def cowl_skin(cowl: Element, profiles: dict[str, Element], placement: Transform) -> Skin:
    """Sections are blended in cylindrical coordinates, so that a single one gives a round cowl."""
    sections: dict[float, Array] = {}
    for section in find_all(cowl, "sections/section"):
        move = transformation_of(section)
        angle, x, radius = move.shift
        shape = airfoils.airfoil(referred(section, "profileUID", profiles), thickness_axis=1)
        sections[angle % 360] = shape @ move.matrix.T + [x, 0, radius]
    if not sections:
        raise fault(cowl, "has no sections. Give it at least one.")
    angles = sorted(sections)
    rings = [sections[angle] for angle in (*angles, angles[0])]
    if min(map(base_of, rings)) < THINNEST_BASE / 2:
        rings = [with_base(ring, 0.0) for ring in rings]
    blend = splines.around(np.array([*angles, angles[0] + 360]), np.array(rings))
    turn = np.linspace(0, 360, 65)
    flat = blend((turn - angles[0]) % 360 + angles[0])
    return Skin(placement(_revolved(flat, turn[:, None])), SEAMS)


def centre_body_skin(cowl: Element, profiles: dict[str, Element], placement: Transform) -> Skin:
    listed = find(referred(cowl, "curveUID", profiles), "pointList")
    points = np.empty((0, 3)) if listed is None else distinct(point_list(listed))
    if len(points) < 2:
        raise fault(cowl, "has a curve of fewer than two points. Give it more.")
    x, radius, _ = splines.resampled(curve_through(points, [], 1.0)[0], np.linspace(0, 1, 33)).T
    flat = np.column_stack([x + number(cowl, "xOffset", 0.0), 0 * x, np.abs(radius)])
    return Skin(placement(_revolved(flat[:, None], np.linspace(0, 360, 129))), (0, 64, 128))


def _revolved(flat: Array, degrees: Array) -> Array:
    """Points of the x-z plane, turned about the x axis."""
    angle, radius = np.radians(degrees % 360), flat[..., 2]
    turned = flat[..., 0], -radius * np.sin(angle), radius * np.cos(angle)
    return np.stack(np.broadcast_arrays(*turned), axis=-1)
