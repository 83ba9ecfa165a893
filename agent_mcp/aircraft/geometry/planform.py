"""A wing's span, area, chords and angles, by TiGL's definitions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agent_mcp.aircraft.geometry.airfoil_rings import chord_line
from agent_mcp.aircraft.geometry.splines import Array

# A mirrored surface steeper than this is one of a pair of fins, not half of a V-tail.
_FIN_PAIR_DEG = 65


@dataclass(frozen=True, eq=False)
class Planform:
    rings: Array
    mirror_axis: int | None

    def chord_points(self, fraction: float) -> Array:
        nose, tail = chord_line(self.rings)
        return nose + fraction * (tail - nose)

    @cached_property
    def chords(self) -> Array:
        chords: Array = np.linalg.norm(self.chord_points(1) - self.chord_points(0), axis=1)
        return chords

    @cached_property
    def axes(self) -> tuple[int, int, int]:
        """The axes that its chords, its span and its thickness lie nearest to."""
        depth = int(np.abs(self.chord_points(1) - self.chord_points(0)).sum(axis=0).argmax())
        reach = np.abs(np.diff(self.chord_points(0), axis=0)).sum(axis=0)
        if self.mirror_axis is not None:
            reach[self.mirror_axis] *= np.tan(np.radians(_FIN_PAIR_DEG))
        reach[depth] = -1
        span = int(reach.argmax())
        return depth, span, 3 - depth - span

    @property
    def halves(self) -> int:
        return 1 if self.mirror_axis is None else 2

    @property
    def area(self) -> float:
        """The area of all halves, projected on the plane of chord and span."""
        nose, tail = self.chord_points(0), self.chord_points(1)
        doubled = np.cross(tail[1:] - nose[:-1], nose[1:] - tail[:-1])[:, self.axes[2]]
        return float(np.abs(doubled).sum()) / 2 * self.halves

    @property
    def span(self) -> float:
        along = self.rings[..., self.axes[1]]
        return float(2 * np.abs(along).max() if self._spans_mirror else np.ptp(along))

    @property
    def aspect_ratio(self) -> float:
        """Span squared over area. For a pair of fins, that of one."""
        area = self.area if self._spans_mirror else self.area / self.halves
        return self.span**2 / area if area else 0.0

    def mean(self, values: Array) -> Array:
        """The mean over the wing's area of something that is linear between the sections."""
        inner, outer = self.chords[:-1], self.chords[1:]
        steps = [np.diff(self.chord_points(edge), axis=0) for edge in (0, 1)]
        widths = np.linalg.norm(np.delete(steps, self.axes[0], axis=-1), axis=-1).mean(axis=0)
        weights = np.r_[widths * (2 * inner + outer), 0] + np.r_[0, widths * (inner + 2 * outer)]
        mean: Array = weights @ values / max(weights.sum(), 1e-30)
        return mean

    @cached_property
    def root_and_tip(self) -> tuple[int, int]:
        along = self.chord_points(0.5)[:, self.axes[1]]
        root = 0
        tip_to_tip = self.axes[1] == 1 and abs(along[0] + along[-1]) < 0.05 * np.ptp(along)
        if self._spans_mirror or tip_to_tip:
            root = int(np.abs(along).argmin())
        elif self.chords[-1] > 1.2 * self.chords[0] and self.chords[-1] >= self.chords.max():
            root = len(along) - 1
        return root, int(np.abs(along - along[root]).argmax())

    def sweep_deg(self, chord_fraction: float) -> float:
        return self._angle_towards(self.axes[0], chord_fraction, self.root_and_tip[0])

    def outer_sweep_deg(self, chord_fraction: float) -> float:
        """Return the sweep outboard of any short, unswept centre section inside the body."""
        root, tip = self.root_and_tip
        side = root + int(np.sign(tip - root))
        nose = self.chord_points(0)
        depth, width = np.abs(nose[side] - nose[root])[list(self.axes[:2])]
        is_centre = depth < 0.05 * width and width < 0.2 * abs(nose[tip] - nose[root])[self.axes[1]]
        return self._angle_towards(self.axes[0], chord_fraction, side if is_centre else root)

    def dihedral_deg(self, chord_fraction: float) -> float:
        return self._angle_towards(self.axes[2], chord_fraction, self.root_and_tip[0])

    @property
    def _spans_mirror(self) -> bool:
        return self.mirror_axis == self.axes[1]

    def _angle_towards(self, axis: int, chord_fraction: float, start: int) -> float:
        points = self.chord_points(chord_fraction)
        outwards = points[self.root_and_tip[1]] - points[start]
        return float(np.degrees(np.arctan2(outwards[axis], abs(outwards[self.axes[1]]))))
