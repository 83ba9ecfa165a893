"""A compressible vortex lattice on an aircraft's wings and tails.

The method is the textbook one (Katz and Plotkin, Low-Speed Aerodynamics; Drela, Flight Vehicle
Aerodynamics): a horseshoe vortex on each panel, a wake that trails along x, Prandtl-Glauert
stretching for compressibility, and drag from the Trefftz plane. It knows no thickness, shocks or
stall.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.drag import correlations
from agent_mcp.aircraft.drag.shape import DragShape, Floats
from agent_mcp.aircraft.drag.strips import Strips, lifting_strips

_CHORDWISE = 3
_ROWS_AT_ONCE = 24


@dataclass(frozen=True)
class Lift:
    """The whole aircraft's lift curve and neutral point, with its tails untrimmed."""

    slope_per_deg: float
    zero_lift_deg: float
    neutral_point_m: float
    """The x about which the moment does not change with the angle of attack."""
    mean_chord_m: float


@dataclass(frozen=True, eq=False)
class Lattice:
    """A solved vortex lattice: three basic solutions, of which any flight state is a sum.

    They are those of the shape at no angle of attack, of one radian of that angle, and of one
    radian of tail setting. Circulations are over the flight speed, so they are in metres.
    """

    shape: DragShape
    strips: Strips
    circulations: Floats
    """By solution and strip."""
    moments_m: Floats
    """Of each solution: nose up about x = 0, over dynamic pressure and reference area."""

    @cached_property
    def lift_weights(self) -> Floats:
        """What each strip's circulation adds to the lift coefficient."""
        return 2 * self.strips.step[:, 1] / self.shape.reference_area_m2

    @cached_property
    def lifts(self) -> Floats:
        return self.circulations @ self.lift_weights

    @cached_property
    def lift(self) -> Lift:
        return Lift(
            slope_per_deg=math.radians(self.lifts[1]),
            zero_lift_deg=math.degrees(-self.lifts[0] / self.lifts[1]),
            neutral_point_m=float(-self.moments_m[1] / self.lifts[1]),
            mean_chord_m=self.strips.wing_mean(self.strips.chord),
        )

    def induced_drag(self, circulation: Floats) -> Floats:
        """The drag coefficient of a circulation, whose last axis is the strips."""
        return np.asarray((circulation @ self._trefftz * circulation).sum(axis=-1))

    @cached_property
    def _trefftz(self) -> Floats:
        strips = self.strips
        first, second, centre = (
            points[:, 1] + 1j * points[:, 2]
            for points in (strips.first_edge, strips.second_edge, strips.centre)
        )
        cores = _cores(strips)
        cores = np.maximum(cores, cores.T) / 2

        def flux(vortices: Floats) -> Floats:
            """Through each strip of the wake, from a unit vortex at each of these points."""
            own = ((second - first)[:, None] / (centre[:, None] - vortices + 1e-12)).real
            # Another surface's vortices may fall anywhere on a strip, so the flux is integrated.
            far, near = (
                np.abs(end[:, None] - vortices) ** 4 + cores**4 + 1e-40 for end in (second, first)
            )
            return np.asarray(np.where(cores > 0, np.log(far / near) / 4, own) / (2 * np.pi))

        return np.asarray((flux(first) - flux(second)) / self.shape.reference_area_m2)


@lru_cache(maxsize=32)
def solve(shape: DragShape, mach: float) -> Lattice:
    """Solve the vortex lattice of a shape at one Mach number."""
    strips = lifting_strips(shape)
    fronts = np.arange(_CHORDWISE) / _CHORDWISE

    def points(edges: Floats, panel_fraction: float) -> Floats:
        """One row for each axis, and one column for each panel."""
        x, y, z, chord = edges.T
        x = x[:, None] + np.outer(np.maximum(chord, 1e-6), fronts + panel_fraction / _CHORDWISE)
        return np.array([x.ravel(), y.repeat(_CHORDWISE), z.repeat(_CHORDWISE)])

    first, second = points(strips.first_edge, 0.25), points(strips.second_edge, 0.25)
    stretch = np.array([[1 / math.sqrt(1 - mach**2)], [1], [1]])
    _, dy, dz = second - first
    normal = np.array([-dz, dy]) / np.hypot(dy, dz)
    controls = points(strips.centre, 0.75) * stretch
    cores = _cores(strips).repeat(_CHORDWISE, axis=0).repeat(_CHORDWISE, axis=1)
    twins = (_CHORDWISE * _twins(strips)[:, None] + np.arange(_CHORDWISE)).ravel()
    solved = np.flatnonzero(twins >= np.arange(len(twins)))
    # A few rows at a time stay in the processor's cache, which is twice as fast.
    wash = np.vstack(
        [
            _normal_wash(
                controls[:, rows], normal[:, rows], first * stretch, second * stretch, cores[rows]
            )
            for rows in np.array_split(solved, math.ceil(len(solved) / _ROWS_AT_ONCE))
        ]
    )
    wash = wash[:, solved] + wash[:, twins[solved]] * (twins[solved] != solved)
    angles = [
        strips.lifting_angle.repeat(_CHORDWISE),
        normal[1],
        normal[1] * strips.is_tail.repeat(_CHORDWISE),
    ]
    panels = np.empty((3, len(twins)))
    panels[:, solved] = np.linalg.solve(wash, -np.transpose(angles)[solved]).T
    panels[:, twins[solved]] = panels[:, solved]
    moments = -2 * panels @ (dy * points(strips.centre, 0.25)[0]) / shape.reference_area_m2
    moments[1] += _fuselage_moment_m(shape, strips)
    return Lattice(shape, strips, panels.reshape(3, -1, _CHORDWISE).sum(axis=2), moments)


def _twins(strips: Strips) -> NDArray[np.intp]:
    """The mirror image of each strip, which carries the same load; itself, unless all have one."""
    own = np.arange(len(strips.sheet))
    sheets = strips.sheet
    images = np.searchsorted(sheets, sheets) + np.searchsorted(sheets, sheets, "right") - 1 - own
    one = np.column_stack([strips.first_edge, strips.lifting_angle])
    other = np.column_stack([strips.second_edge * [1, -1, 1, 1], strips.lifting_angle])[images]
    return images if np.abs(one - other).max() < 1e-9 else own


def _cores(strips: Strips) -> Floats:
    """The radius of each strip's trailing vortices (columns), as each strip (rows) feels them.

    A wake is a sheet, so a tail that lies in it must not feel the lines that stand for it.
    """
    widest = np.zeros(strips.sheet.max() + 1)
    np.maximum.at(widest, strips.sheet, strips.width)
    return np.asarray(0.7 * widest[strips.sheet] * (strips.sheet[:, None] != strips.sheet))


def _normal_wash(
    points: Floats, normal: Floats, first: Floats, second: Floats, cores: Floats
) -> Floats:
    """At each point (rows), from a horseshoe vortex of unit strength on each panel (columns)."""
    normal_y, normal_z = normal[:, :, None]
    blur = (cores * cores) ** 2 + 1e-40

    def from_corner(corners: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        x, y, z = points[:, :, None] - corners[:, None]
        across = y * y + z * z
        distance = np.sqrt(x * x + across)
        turning = y * normal_z - z * normal_y
        trailing = turning * (1 + x / distance) / np.sqrt(across * across + blur)
        return np.array([x, y, z]), distance, turning, trailing

    one, to_one, one_turning, one_trailing = from_corner(first)
    other, to_other, other_turning, other_trailing = from_corner(second)
    product = to_one * to_other
    crossed = one[0] * other_turning - other[0] * one_turning
    spread = product * (product + np.einsum("kij,kij->ij", one, other)) + blur
    bound = crossed * (to_one + to_other) / spread
    return np.asarray((bound + other_trailing - one_trailing) / (4 * np.pi))


def _fuselage_moment_m(shape: DragShape, strips: Strips) -> float:
    """For one radian of angle of attack, over dynamic pressure and reference area."""
    if (body := shape.fuselage) is None:
        return 0
    x, y, _, chord = strips.centre[~strips.is_tail].T
    root = np.abs(y).argmin()
    position = (x[root] + chord[root] / 4 - body.nose_x_m) / body.length_m
    factor = correlations.fuselage_moment_factor(position)
    return factor * body.diameter_m**2 * body.length_m / shape.reference_area_m2
