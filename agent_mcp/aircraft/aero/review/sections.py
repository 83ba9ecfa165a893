"""Streamwise cuts through the main wing."""

from dataclasses import dataclass

import numpy as np
import pyvista as pv
from numpy.typing import NDArray

from agent_mcp.aircraft.aero.review.wall import CP

Array = NDArray[np.float64]

STATIONS = (np.arange(40) + 0.5) / 40
# From one station to the next inboard, a wing's chord grows by a few percent; a cut that meets a
# fuselage or a nacelle grows by far more than this.
_BODY_JUMP = 1.5
# Rounded tips and winglets make chords jump too, so the search starts inboard of them.
_CLEAR_OF_TIP = 0.85


@dataclass(frozen=True)
class Side:
    """The upper or lower surface, from leading edge to trailing edge, in chords."""

    x: Array
    z: Array
    cp: Array


@dataclass(frozen=True)
class PressureSection:
    station: float
    """As a fraction of the half span."""
    nose_x: float
    chord: float
    upper: Side
    lower: Side


def wing_sections(surface: pv.PolyData) -> list[PressureSection]:
    """Cut the starboard wing at each of `STATIONS` that is clear of bodies, root first."""
    low, high = surface.bounds[2:4]
    stations_y = (low + high) / 2 + STATIONS * (high - low) / 2
    cuts = surface.contour(list(stations_y), scalars=surface.points[:, 1].astype(float))
    lines = cuts.strip(join=True, max_length=100_000)
    longest: dict[int, PressureSection] = {}
    for cell in lines.cell:
        ids = np.array(cell.point_ids)
        points = np.asarray(lines.points[ids], dtype=float)
        index = int(abs(stations_y - points[0, 1]).argmin())
        chord = np.ptp(points[:, 0])
        if len(ids) > 3 and chord > (longest[index].chord if index in longest else 0):
            longest[index] = _section(STATIONS[index], points[:-1], lines[CP][ids[:-1]])

    sections: list[PressureSection] = []
    for _, section in sorted(longest.items(), reverse=True):
        outboard = sections[-1] if sections and sections[-1].station < _CLEAR_OF_TIP else None
        if outboard is None or section.chord < _BODY_JUMP * outboard.chord:
            sections.append(section)
    return sections[::-1]


def wing_area(sections: list[PressureSection], span: float) -> float:
    """Return the plan area of both halves, with the root chord carried through the body."""
    if not sections:
        return 0.0
    chords = np.interp(STATIONS, [s.station for s in sections], [s.chord for s in sections])
    return float(chords.mean() * span)


def _section(station: float, loop: Array, cp: Array) -> PressureSection:
    nose = loop[:, 0].argmin()
    nose_x = float(loop[nose, 0])
    loop, cp = np.roll(loop - loop[nose], -nose, axis=0), np.roll(cp, -nose).astype(float)
    tail = int(loop[:, 0].argmax())
    chord = loop[tail, 0]
    sides = [
        Side(loop[ids, 0] / chord, loop[ids, 2] / chord, cp[ids])
        for ids in (np.arange(tail + 1), np.r_[0, len(loop) - 1 : tail - 1 : -1])
    ]
    lower, upper = sorted(sides, key=lambda side: float(np.trapezoid(side.z, side.x)))
    return PressureSection(float(station), nose_x, float(chord), upper, lower)
