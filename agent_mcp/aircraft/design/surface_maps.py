"""Where each section of a wing, a tail or a fin goes when the surface is reshaped."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, repeat
from typing import NamedTuple, Self

from agent_mcp.aircraft.drag import LiftingSurface, WingStation

Point = tuple[float, float, float]


class SurfaceMeans(NamedTuple):
    """A surface's area on one side, and means over it."""

    area_m2: float
    chord_m: float
    leading_edge_x_m: float
    thickness_ratio: float


def means_of(stations: tuple[WingStation, ...], axis: int) -> SurfaceMeans:
    """Return a surface's area and mean values. `axis` is 1 for a span along y, 2 for a fin."""
    area = weight = chord = x = thickness = 0.0
    for inner, outer in pairwise(stations):
        area += abs(outer[axis] - inner[axis]) * (inner.chord_m + outer.chord_m) / 2
        width = math.hypot(outer.y_m - inner.y_m, outer.z_m - inner.z_m)
        for near, far in (inner, outer), (outer, inner):
            share = width * (2 * near.chord_m + far.chord_m)
            weight += share
            chord += share * near.chord_m
            x += share * near.x_m
            thickness += share * near.thickness_ratio
    return SurfaceMeans(area, chord / weight, x / weight, thickness / weight)


@dataclass(frozen=True)
class SurfaceMap:
    """Maps the points and chords of a lifting surface to those of its new shape.

    Straight edges stay straight, and kinks keep their share of the span.

    Twist and dihedral stay. So does a centre section, which is as wide as the fuselage.
    """

    surface: LiftingSurface
    axis: int
    root: WingStation
    side: WingStation
    """Where the sweep starts: the root, or the outer end of a centre section."""
    tip: WingStation
    body_scale: float = 1
    span_scale: float = 1
    """Outboard of `side`."""
    chord_scale: float = 1
    tip_chord_gain_m: float = 0
    thickness_scale: float = 1
    shear: float = 0
    """Aft, for each metre outboard of `side`."""
    shift: Point = (0, 0, 0)

    @classmethod
    def of(cls, surface: LiftingSurface, axis: int) -> Self:
        """Return the identity map of a surface."""
        stations = surface.stations
        first = min(stations, key=lambda each: abs(each.y_m)) if axis == 1 else stations[0]
        if axis == 2 and stations[-1].chord_m > 1.2 * first.chord_m:
            first = stations[-1]  # a fin that hangs below the fuselage
        tip = max(stations, key=lambda each: abs(each[axis] - first[axis]))
        index = stations.index(first)
        side = stations[index + (1 if stations.index(tip) > index else -1)]
        width = abs(side[axis] - first[axis])
        # As `Planform.outer_sweep_deg` tells a centre section.
        is_centre = abs(side.x_m - first.x_m) < 0.05 * width < 0.01 * abs(tip[axis] - first[axis])
        return cls(surface, axis, first, side if is_centre else first, tip)

    def fitted(
        self,
        span: float,
        area: float,
        sweeps_deg: tuple[float, float],
        taper: float = 0,
        thickness: float = 1,
        body_scale: float = 1,
    ) -> Self:
        """Return the map that scales span, area and thickness, sets the sweep and adds taper."""
        outer_m = self._outboard_m(self.tip)
        inner_m = abs(self.side[self.axis] - (self.root.z_m if self.axis == 2 else 0))
        span_scale = (span * (inner_m + outer_m) - body_scale * inner_m) / outer_m
        fit = replace(
            self,
            body_scale=body_scale,
            span_scale=span_scale,
            tip_chord_gain_m=taper * self.root.chord_m,
        )
        old, new = means_of(self.surface.stations, self.axis), fit.means
        fit = replace(
            fit,
            chord_scale=area * old.area_m2 / new.area_m2,
            thickness_scale=thickness * old.thickness_ratio / new.thickness_ratio,
        )
        before, after = (math.tan(math.radians(each)) for each in sweeps_deg)
        return replace(fit, shear=self._slope + after - before - fit._slope)

    def moved(self, by: Point) -> Self:
        return replace(self, shift=by)

    def leading_edge(self, at: Point | WingStation) -> Point:
        """The new place of a point on the leading edge, on either side of the aircraft."""
        outboard_m = self._outboard_m(at)
        x, y, z = at[:3]
        if outboard_m:
            x = self.side.x_m + self.span_scale * (x - self.side.x_m + self.shear * outboard_m)
            z = self.side.z_m + self.span_scale * (z - self.side.z_m)
        inboard_m = abs(y) - outboard_m * (self.axis == 1)
        y_m = inboard_m * self.body_scale + (abs(y) - inboard_m) * self.span_scale
        return x + self.shift[0], math.copysign(y_m, y), z + self.shift[2]

    def chord_m(self, at: Point | WingStation, old_m: float) -> float:
        share = min(self._outboard_m(at) / self._outboard_m(self.tip), 1)
        return self.chord_scale * (old_m + share * self.tip_chord_gain_m)

    def station(self, old: WingStation, camber_angle: float = 0) -> WingStation:
        """Return the reshaped station. Its camber scales with its thickness."""
        return WingStation(
            *self.leading_edge(old),
            self.chord_m(old, old.chord_m),
            old.thickness_ratio * self.thickness_scale,
            old.lifting_angle + camber_angle * (self.thickness_scale - 1),
            old.rear_camber * self.thickness_scale,
        )

    @cached_property
    def stations(self) -> tuple[WingStation, ...]:
        return tuple(
            map(self.station, self.surface.stations, self.surface.camber_angles or repeat(0))
        )

    @property
    def means(self) -> SurfaceMeans:
        return means_of(self.stations, self.axis)

    def _outboard_m(self, at: Point | WingStation) -> float:
        if self.axis == 1:
            return max(abs(at[1]) - abs(self.side.y_m), 0)
        return max((at[2] - self.side.z_m) * math.copysign(1, self.tip.z_m - self.root.z_m), 0)

    @property
    def _slope(self) -> float:
        """Of the quarter-chord line."""
        side, tip = self.station(self.side), self.station(self.tip)
        aft_m = tip.x_m - side.x_m + (tip.chord_m - side.chord_m) / 4
        return aft_m / (self.span_scale * self._outboard_m(self.tip))
