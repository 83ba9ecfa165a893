"""An aircraft with other dimensions, in well under a millisecond.

    stretched = reshaped(aircraft, fuselage_length_m=44, span_m=36)

The same `Reshaping` redraws the aircraft's CPACS file, so the two agree.
"""

import math
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.design.aircraft import Aircraft, if_known, known
from agent_mcp.aircraft.design.dimensions import Dimensions
from agent_mcp.aircraft.design.surface_maps import Point, SurfaceMap, means_of
from agent_mcp.aircraft.drag import DragBody, DragShape, LiftingSurface, WingStation
from agent_mcp.aircraft.masses import Airframe
from agent_mcp.errors import InputError

# An airliner's nose and tail cone, in widths of its fuselage.
_NOSE, _TAIL_CONE = 1.65, 3.43
_LEAST_CABIN_SHARE = 0.1
# Of the length. An airliner has about a sixth, and past this the wing runs into the tail.
_MOST_ROOT_SHARE = 0.55
# What lies within this many chords of a surface's leading edge hangs on that surface.
_REACH = 1.5


def reshaped(aircraft: Aircraft, **dimensions: float) -> Aircraft:
    """Return the aircraft with these `Dimensions` changed. The wing moves with the fuselage."""
    before = known(aircraft.dimensions)
    if replace(before, **dimensions) == before:
        return aircraft
    change = Reshaping(known(aircraft.shape), before, dimensions)
    airframe = if_known(aircraft.airframe)
    return aircraft.changed(
        dimensions=change.after,
        shape=change.shape,
        wing_area_m2=change.after.wing_area_m2,
        airframe=change.airframe(airframe) if airframe else aircraft.airframe,
    )


class Reshaping:
    """Where each part of a shape goes when some of its dimensions change."""

    def __init__(self, shape: DragShape, before: Dimensions, changed: dict[str, float]) -> None:
        self._shape, self.before = shape, before
        self.after = after = replace(before, **changed)
        self.body_scale = _ratio(after.fuselage_width_m, before.fuselage_width_m)
        self._frames = _body_frames(before), _body_frames(after)
        if "wing_x_m" not in changed:
            self.after = replace(after, wing_x_m=self.body_x_m(before.wing_x_m))
        self.wing = self._wing_map()
        self.surfaces = [self.wing, *self._tail_maps()]
        """The maps of the wing, the fins and the tails."""

    def body_x_m(self, x_m: float) -> float:
        """Return the new x of a point. Nose and tail cone keep their proportions."""
        old, new = self._frames
        within = min(max(x_m, old[0]), old[-1])
        return float(np.interp(within, old, new)) + (x_m - within) * self.body_scale

    def on_body(self, point: Point) -> Point:
        """Return the new place of a point of the fuselage. Heights scale about z = 0."""
        x, y, z = point
        return self.body_x_m(x), y * self.body_scale, z * self.body_scale

    def carried(self, point: Point, hosts: list[SurfaceMap] | None = None) -> Point:
        """Return the new place of an engine, pod or winglet, at the same offset from its host."""
        x, y, z = point
        near = [(each, *_nearest(each, point)) for each in hosts or self.surfaces]
        host, chords, edge = min(near, key=lambda each: each[1])
        if chords > _REACH or (abs(y) < self._half_width_m and host.axis == 1):
            return self.on_body(point)
        to = host.leading_edge(edge)
        return to[0] + x - edge[0], to[1] + y - edge[1], to[2] + z - edge[2]

    @cached_property
    def shape(self) -> DragShape:
        old = self._shape
        return DragShape(
            surfaces=tuple(map(self._surface, old.surfaces)),
            bodies=tuple(map(self._body, old.bodies)),
            reference_area_m2=old.reference_area_m2 * self._gain("wing_area_m2"),
            nacelles=old.nacelles,
        )

    def airframe(self, old: Airframe) -> Airframe:
        after = self.after
        mac_m = old.mac_m * self.mac_gain
        tails = []
        for tail in old.surfaces:
            axis, gain = (2, "fin_area_m2") if tail.role == "vertical_tail" else (1, "tail_area_m2")
            maps = [each for each in self.surfaces[1:] if each.axis == axis]
            if tail.role == "canard" or not maps:
                tails.append(replace(tail, centre_x_m=self.body_x_m(tail.centre_x_m)))
                continue
            was, now = means_of(maps[0].surface.stations, axis), maps[0].means
            aft_m = now.leading_edge_x_m - was.leading_edge_x_m + 0.4 * (now.chord_m - was.chord_m)
            area_m2 = tail.area_m2 * self._gain(gain)
            tails.append(replace(tail, area_m2=area_m2, centre_x_m=tail.centre_x_m + aft_m))
        return replace(
            old,
            wing_area_m2=after.wing_area_m2,
            span_m=after.span_m,
            taper_ratio=after.taper_ratio,
            sweep_deg=after.sweep_deg,
            thickness_ratio=after.thickness_ratio,
            mac_m=mac_m,
            mac_leading_edge_x_m=after.wing_x_m - mac_m / 4,
            surfaces=tuple(tails),
            fuselage_length_m=after.fuselage_length_m,
            fuselage_width_m=after.fuselage_width_m,
            fuselage_height_m=old.fuselage_height_m * self.body_scale,
            wetted_area_m2=old.wetted_area_m2
            + self.shape.wetted_area_m2
            - self._shape.wetted_area_m2,
        )

    @property
    def mac_gain(self) -> float:
        return self.wing.means.chord_m / means_of(self.wing.surface.stations, 1).chord_m

    @property
    def _half_width_m(self) -> float:
        return self.before.fuselage_width_m / 2

    def _gain(self, name: str) -> float:
        return _ratio(getattr(self.after, name), getattr(self.before, name))

    def _wing_map(self) -> SurfaceMap:
        before, after = self.before, self.after
        wings = (each for each in self._shape.surfaces if each.role == "wing")
        unchanged = SurfaceMap.of(max(wings, key=_area_m2), 1)
        if after.span_m < 1.5 * after.fuselage_width_m and self._gain("span_m") < self.body_scale:
            raise InputError(
                f"A span of {after.span_m:.3g} m leaves hardly any wing outside a fuselage that "
                f"is {after.fuselage_width_m:.3g} m wide. Give a longer span."
            )
        fit = unchanged.fitted(
            self._gain("span_m"),
            self._gain("wing_area_m2"),
            (before.sweep_deg, after.sweep_deg),
            after.taper_ratio - before.taper_ratio,
            self._gain("thickness_ratio"),
            self.body_scale,
        )
        if min(each.chord_m for each in fit.stations) < 0:
            raise InputError(
                f"A taper ratio of {after.taper_ratio:.3g} leaves part of this wing with no chord. "
                "Give a higher one."
            )
        was, now = means_of(unchanged.surface.stations, 1), fit.means
        drift_m = now.leading_edge_x_m - was.leading_edge_x_m + (now.chord_m - was.chord_m) / 4
        up_m = unchanged.root.z_m * (self.body_scale - 1)
        fit = fit.moved((after.wing_x_m - before.wing_x_m - drift_m, 0, up_m))
        root = fit.station(fit.root)
        most = max(_MOST_ROOT_SHARE, 2 * _ratio(fit.root.chord_m, before.fuselage_length_m))
        if 0 < most * after.fuselage_length_m < root.chord_m:
            raise InputError(
                f"The wing would not fit: its root chord of {root.chord_m:.3g} m takes up most of "
                f"a fuselage that is {after.fuselage_length_m:.3g} m long. Make a smaller change."
            )
        return fit

    def _tail_maps(self) -> list[SurfaceMap]:
        """Each keeps the trailing edge of its root where it is fixed. Fins may carry tails."""
        maps: list[SurfaceMap] = []
        for role, axis in ("fin", 2), ("tail", 1):
            sweeps = (getattr(each, f"{role}_sweep_deg") for each in (self.before, self.after))
            old_deg, new_deg = sweeps
            area = self._gain(f"{role}_area_m2")
            surfaces = (each for each in self._shape.surfaces if each.role == role)
            for surface in sorted(surfaces, key=_area_m2, reverse=True):
                unchanged = SurfaceMap.of(surface, axis)
                root = unchanged.root
                is_winglet = axis == 2 and _nearest(self.wing, root[:3])[0] < 0.5 < abs(root.y_m)
                if is_winglet or root.x_m < self.before.wing_x_m:
                    continue
                fit = unchanged.fitted(area**0.5, area, (old_deg, new_deg), 0, 1, self.body_scale)
                fixed = root.x_m + root.chord_m, root.y_m, root.z_m
                fins = [fin for fin in maps if fin.axis == 2 and _is_high_on(fin, root)]
                x, _, z = self.carried(fixed, fins) if fins else self.on_body(fixed)
                now = fit.station(root)
                maps.append(fit.moved((x - now.x_m - now.chord_m, 0, z - now.z_m)))
        return maps

    def _surface(self, old: LiftingSurface) -> LiftingSurface:
        for each in self.surfaces:
            if each.surface is old:
                # A tail's share inside the tail cone hardly changes.
                hidden_m = self._half_width_m if each is self.wing else 0
                was = _skin_m2(old.stations, hidden_m)
                now = _skin_m2(each.stations, hidden_m * self.body_scale)
                wetted_m2 = old.wetted_area_m2 * _ratio(now, was)
                cambers = tuple(each.thickness_scale * angle for angle in old.camber_angles)
                return replace(
                    old, stations=each.stations, wetted_area_m2=wetted_m2, camber_angles=cambers
                )
        root = min(old.stations, key=lambda each: abs(each.y_m))[:3]
        by = np.subtract(self.carried(root), root).tolist()
        moved = (
            WingStation(s.x_m + by[0], s.y_m + by[1], s.z_m + by[2], *s[3:]) for s in old.stations
        )
        return replace(old, stations=tuple(moved))

    def _body(self, body: DragBody) -> DragBody:
        """Only a fuselage changes, and no tank or fairing."""
        if not math.isclose(body.length_m, self.before.fuselage_length_m):
            return body
        old, new = self._frames
        cabin_m2 = min(math.pi * body.diameter_m * (old[2] - old[1]), body.wetted_area_m2)
        cones = (new[1] - new[0]) / (old[1] - old[0])
        cabin = (new[2] - new[1]) / (old[2] - old[1])
        return replace(
            body,
            length_m=self.after.fuselage_length_m,
            diameter_m=body.diameter_m * self.body_scale,
            wetted_area_m2=self.body_scale
            * (cabin_m2 * cabin + (body.wetted_area_m2 - cabin_m2) * cones),
        )


def _body_frames(size: Dimensions) -> list[float]:
    """The x of the nose, of both ends of the cabin, and of the tail."""
    length_m = size.fuselage_length_m
    most_m = (1 - _LEAST_CABIN_SHARE) * length_m / (_NOSE + _TAIL_CONE)
    width_m = min(size.fuselage_width_m, most_m)
    along = 0, _NOSE * width_m, length_m - _TAIL_CONE * width_m, length_m
    return [size.nose_x_m + each for each in along]


def _ratio(new: float, old: float) -> float:
    return new / old if old else 1


def _area_m2(surface: LiftingSurface) -> float:
    return means_of(surface.stations, 2 if surface.role == "fin" else 1).area_m2


def _skin_m2(stations: tuple[WingStation, ...], hidden_m: float) -> float:
    """The wetted area of one side outboard of `hidden_m`, by Raymer's fit to thickness."""
    total = 0.0
    for pair in pairwise(stations):
        inner, outer = sorted(pair, key=lambda each: abs(each.y_m))
        near, far = abs(inner.y_m), abs(outer.y_m)
        if far < hidden_m:
            continue
        cut = (hidden_m - near) / (far - near) if near < hidden_m else 0
        chord_m = (inner.chord_m * (1 - cut) + outer.chord_m * (1 + cut)) / 2
        width_m = (1 - cut) * math.hypot(outer.y_m - inner.y_m, outer.z_m - inner.z_m)
        thickness = (inner.thickness_ratio + outer.thickness_ratio) / 2
        total += width_m * chord_m * (1.977 + 0.52 * thickness)
    return total


def _nearest(host: SurfaceMap, point: Point) -> tuple[float, Point]:
    """How many chords the point is from the leading edge at its own span, and that edge's point."""
    stations = sorted(host.surface.stations, key=lambda each: each[host.axis])
    along = abs(point[1]) if host.axis == 1 else point[2]
    spans = [each[host.axis] for each in stations]
    x, y, z, chord_m = (float(np.interp(along, spans, [s[i] for s in stations])) for i in range(4))
    edge = x, math.copysign(y, point[1]), z
    return math.dist(point, edge) / max(chord_m, 0.2 * host.root.chord_m), edge


def _is_high_on(fin: SurfaceMap, root: WingStation) -> bool:
    height = (root.z_m - fin.root.z_m) / (fin.tip.z_m - fin.root.z_m)
    return height > 0.25 and _nearest(fin, root[:3])[0] < _REACH
