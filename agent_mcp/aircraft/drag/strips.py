"""Lifting surfaces, joined where they meet and cut into streamwise strips."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import combinations, product
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from agent_mcp.aircraft.drag.shape import DragShape, Floats, LiftingSurface, Role
from agent_mcp.errors import InputError

_STRIPS = {"wing": 48, "tail": 16}
_MOST_STRIPS = 240
_X, _Y, _Z, _CHORD, _THICKNESS, _ANGLE, _REAR_CAMBER = range(7)


@dataclass(frozen=True, eq=False)
class Strips:
    """One row for each strip. Edges are the x, y and z of the leading edge, and the chord."""

    first_edge: Floats
    second_edge: Floats
    centre: Floats
    """Midway in the angle of the cosine spacing, where a lattice converges fastest."""
    thickness_ratio: Floats
    lifting_angle: Floats
    rear_camber: Floats
    sheet: NDArray[np.int_]
    """Strips of one unbroken surface have the same number."""
    is_tail: NDArray[np.bool_]

    @classmethod
    def together(cls, parts: list[Self]) -> Self:
        columns = ([getattr(part, each.name) for part in parts] for each in fields(cls))
        return cls(*map(np.concatenate, columns))

    @property
    def step(self) -> Floats:
        return self.second_edge - self.first_edge

    @property
    def width(self) -> Floats:
        return np.asarray(np.hypot(self.step[:, _Y], self.step[:, _Z]))

    @property
    def chord(self) -> Floats:
        return (self.first_edge[:, _CHORD] + self.second_edge[:, _CHORD]) / 2

    @property
    def area(self) -> Floats:
        return self.chord * self.width

    @property
    def span_limits(self) -> tuple[float, float]:
        ends = np.r_[self.first_edge[:, _Y], self.second_edge[:, _Y]]
        return float(ends.min()), float(ends.max())

    def sweep(self, chord_fraction: float) -> Floats:
        """Return each strip's sweep at a chord fraction, in radians and never negative."""
        aft = self.step[:, _X] + chord_fraction * self.step[:, _CHORD]
        return np.asarray(np.arctan2(np.abs(aft), self.width))

    def exposed_area(self, fuselage_width_m: float) -> Floats:
        """Return each strip's area outside the fuselage's width."""
        ends = np.array([self.first_edge[:, _Y], self.second_edge[:, _Y]])
        inside = np.ptp(np.clip(ends, -fuselage_width_m / 2, fuselage_width_m / 2), axis=0)
        return np.asarray(self.chord * np.maximum(self.width - inside, 1e-6 * self.width))

    def wing_mean(self, values: Floats) -> float:
        """Average a value of each strip over the area of the wings, without the tails."""
        return float(np.average(values, weights=self.area * ~self.is_tail))


class _Sheet(NamedTuple):
    role: Role
    stations: Floats

    def reversed(self) -> "_Sheet":
        return _Sheet(self.role, self.stations[::-1] * [1, 1, 1, 1, 1, -1, -1])


@lru_cache(maxsize=256)
def strips_of(surface: LiftingSurface) -> Strips:
    """Cut one surface into strips, without its mirror image."""
    return _cut(_Sheet(surface.role, np.array(surface.stations, dtype=float)), 24, 0)


@lru_cache(maxsize=32)
def lifting_strips(shape: DragShape) -> Strips:
    """Cut both sides of all wings, tails and winglets into strips, through the fuselage."""
    sheets = []
    for surface in shape.surfaces:
        stations = np.array(surface.stations, dtype=float)
        if surface.mirrored:
            stations[:, _Y] = np.maximum(stations[:, _Y], 0)
            sheets.append(_Sheet(surface.role, stations[::-1] * [1, -1, 1, 1, 1, 1, 1]))
        sheets.append(_Sheet(surface.role, stations))
    # Halves meet first, so that a T-tail's fin is not taken for a winglet at its root.
    level = _joined([each for each in sheets if each.role in _STRIPS], shape.fuselage_width_m)
    fins = [each for each in sheets if each.role == "fin"]
    sheets = [each for each in _joined(level + fins, 0) if each.role in _STRIPS]
    if not any(sheet.role == "wing" for sheet in sheets):
        raise InputError("The aircraft has no wing to carry it. Add one that spans along y.")
    share = min(1, _MOST_STRIPS / sum(_STRIPS[sheet.role] for sheet in sheets))
    return Strips.together(
        [
            _cut(_to_starboard(sheet), 2 * max(2, round(share * _STRIPS[sheet.role] / 2)), number)
            for number, sheet in enumerate(sheets)
        ]
    )


def _to_starboard(sheet: _Sheet) -> _Sheet:
    return sheet.reversed() if sheet.stations[-1, _Y] < sheet.stations[0, _Y] else sheet


def _joined(sheets: list[_Sheet], fuselage_width_m: float) -> list[_Sheet]:
    """Joins end to end, the nearest first. A gap would shed two tip vortices that do not exist."""
    sheets = list(sheets)
    while joints := list(_joints(sheets, fuselage_width_m)):
        _, one, other, first, second = min(joints, key=itemgetter(0))
        role = second.role if first.role == "fin" else first.role
        sheets[one] = _Sheet(role, np.vstack([first.stations, second.stations]))
        del sheets[other]
    return sheets


def _joints(
    sheets: list[_Sheet], fuselage_width_m: float
) -> Iterator[tuple[float, int, int, _Sheet, _Sheet]]:
    """For each possible joint: its gap, which two sheets, and those turned to run on."""
    both_ways = [(sheet, sheet.reversed()) for sheet in sheets]
    for one, other in combinations(range(len(sheets)), 2):
        if {sheets[one].role, sheets[other].role} in ({"wing", "tail"}, {"fin"}):
            continue
        for first, second in product(both_ways[one], both_ways[other]):
            gap = _gap(first.stations[-1].tolist(), second.stations[0].tolist(), fuselage_width_m)
            if gap is not None:
                yield gap, one, other, first, second


def _gap(end: list[float], start: list[float], fuselage_width_m: float) -> float | None:
    """The distance between two end sections, if they belong together."""
    if end[_X] >= start[_X] + start[_CHORD] or start[_X] >= end[_X] + end[_CHORD]:
        return None
    gap = float(np.hypot(end[_Y] - start[_Y], end[_Z] - start[_Z]))
    through_fuselage = 1.5 * fuselage_width_m * (end[_Y] * start[_Y] < 0)
    return gap if gap < max(min(end[_CHORD], start[_CHORD]) / 2, through_fuselage) else None


def _cut(sheet: _Sheet, count: int, number: int) -> Strips:
    """Strips keep their share of the span wherever the kinks lie, so drag moves smoothly."""
    stations = sheet.stations.copy()
    # Between two sections a surface is ruled: heights vary linearly, and their ratios do not.
    stations[:, _THICKNESS:] *= stations[:, [_CHORD]]
    along = np.r_[0, np.hypot(*np.diff(stations[:, [_Y, _Z]], axis=0).T).cumsum()]
    places = along[-1] * (1 - np.cos(np.linspace(0, np.pi, 2 * count + 1))) / 2
    cuts = np.column_stack([np.interp(places, along, column) for column in stations.T])
    edges, centres = cuts[::2, :_THICKNESS], cuts[1::2]
    fractions = (places[1::2] - places[:-1:2]) / np.diff(places[::2])
    thickness, angle, rear_camber = centres[:, _THICKNESS:].T / np.maximum(centres[:, _CHORD], 1e-9)
    return Strips(
        first_edge=edges[:-1],
        second_edge=edges[1:],
        centre=edges[:-1] + fractions[:, None] * np.diff(edges, axis=0),
        thickness_ratio=thickness,
        lifting_angle=angle,
        rear_camber=rear_camber,
        sheet=np.full(count, number),
        is_tail=np.full(count, sheet.role == "tail"),
    )
