"""Nacelles: cowls that are airfoils set around the engine's axis, and a centre body."""

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, find, find_all
from agent_mcp.aircraft.geometry import airfoils, splines
from agent_mcp.aircraft.geometry.airfoil_rings import (
    NOSE,
    SEAMS,
    THINNEST_BASE,
    base_of,
    with_base,
)
from agent_mcp.aircraft.geometry.outlines import curve_through, distinct
from agent_mcp.aircraft.geometry.placement import Transform, transformation_of
from agent_mcp.aircraft.geometry.reading import by_uid, fault, number, point_list, referred
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array


def cowl_skin(cowl: Element, profiles: dict[str, Element], placement: Transform) -> Skin:
    """Build a cowl by blending its sections around the axis. A single one gives a round cowl."""
    moves = {each: transformation_of(each) for each in find_all(cowl, "sections/section")}
    if not moves:
        raise fault(cowl, "has no sections. Give it at least one.")
    sections: dict[float, Array] = {}
    for section, move in moves.items():
        shape = airfoils.airfoil(referred(section, "profileUID", profiles), thickness_axis=1)
        ring = _in_meridian(shape, move)
        if (duct := find(cowl, "rotationCurve")) is not None:
            reference = moves[referred(duct, "referenceSectionUID", by_uid(moves))]
            wall = _in_meridian(_curve(duct, "curveProfileUID", profiles), reference)
            ring = _with_duct(ring, duct, wall)
        sections[move.shift[0] % 360] = ring
    angles = sorted(sections)
    rings = [sections[angle] for angle in (*angles, angles[0])]
    if min(map(base_of, rings)) < THINNEST_BASE / 2:
        rings = [with_base(ring, 0.0) for ring in rings]
    blend = splines.around(np.array([*angles, angles[0] + 360]), np.array(rings))
    turn = np.linspace(0, 360, 65)
    flat = blend((turn - angles[0]) % 360 + angles[0])
    return Skin(placement(_revolved(flat, turn[:, None])), SEAMS)


def centre_body_skin(cowl: Element, profiles: dict[str, Element], placement: Transform) -> Skin:
    flat = splines.resampled(_curve(cowl, "curveUID", profiles), np.linspace(0, 1, 33))
    flat += [number(cowl, "xOffset", 0.0), 0, 0]
    return Skin(placement(_revolved(flat[:, None], np.linspace(0, 360, 129))), (0, 64, 128))


def _curve(user: Element, path: str, profiles: dict[str, Element]) -> Array:
    """A curve of the x-y plane, turned into the x-z plane."""
    listed = find(referred(user, path, profiles), "pointList")
    points = np.empty((0, 3)) if listed is None else distinct(point_list(listed))
    if len(points) < 2:
        raise fault(user, "has a curve of fewer than two points. Give it more.")
    return curve_through(points[:, [0, 2, 1]], [], power=1.0)[0]


def _in_meridian(points: Array, move: Transform) -> Array:
    """A section's translation is an angle about the axis, a distance along it, and a radius."""
    _, x, radius = move.shift
    return Transform(move.matrix, np.array([x, 0, radius]))(points)


def _with_duct(ring: Array, duct: Element, wall: Array) -> Array:
    """The section with part of its inner side moved on to the duct's round wall."""
    names = ("startZetaBlending", "startZeta", "endZeta", "endZetaBlending")
    limits = np.sort([number(duct, name) for name in names]) + 1e-9 * np.arange(4)
    along = splines.distances_along(ring[: NOSE + 1])
    share = np.interp(along / along[-1] - 1, limits, [0, 1, 1, 0])[1:-1]
    wall = wall[wall[:, 0].argsort()]
    inner = ring[1:NOSE]
    shaped = ring.copy()
    shaped[1:NOSE, 2] += share * (np.interp(inner[:, 0], wall[:, 0], wall[:, 2]) - inner[:, 2])
    outer = np.interp(inner[:, 0], ring[NOSE:, 0], ring[NOSE:, 2])
    if ((shaped[1:NOSE, 2] > outer) & (share > 0)).any():
        raise fault(duct, "passes through the cowl's outer side. Move it nearer to the axis.")
    return shaped


def _revolved(flat: Array, degrees: Array) -> Array:
    """Points of the x-z plane, turned about the x axis."""
    angle, radius = np.radians(degrees % 360), flat[..., 2]
    turned = flat[..., 0], -radius * np.sin(angle), radius * np.cos(angle)
    return np.stack(np.broadcast_arrays(*turned), axis=-1)
