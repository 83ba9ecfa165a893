"""How a flow solution spreads its lift along the span."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel

from agent_mcp.aircraft.aero.meshing.shape import Panel, Shape
from agent_mcp.aircraft.aero.meshing.surface import Floats, Surface, X, Y, Z

_PRESSURE = 3
# Higher ones hold the mesh's noise and the suction under a square tip's vortex, neither of which
# is bound circulation. With them the sum for induced drag does not converge.
_HARMONICS = 5
# Loading varies slowly, and each cut costs a pass over the wall.
_CUTS_PER_PANEL = 14


class Loading(BaseModel):
    harmonics: list[float]
    """Glauert's sine series of the span loading, scaled so that its first term is CL."""
    section_lifts: list[list[float]]
    """The lift coefficient of each section of each panel."""
    cd_pressure: float

    @property
    def cl(self) -> float:
        return self.harmonics[0]


def read_wall(surface_table: Path, wall_file: Path, half_model: bool) -> Surface:
    """The whole aircraft's wall, with the pressure coefficient as its fourth value."""
    with surface_table.open() as stream:
        names = [name.strip('" \n') for name in stream.readline().split(",")]
        wanted = ("PointID", "x", "y", "z", "Pressure_Coefficient")
        table = np.loadtxt(stream, delimiter=",", usecols=[names.index(name) for name in wanted])
    order = table[:, 0].argsort()
    rows = order[np.searchsorted(table[order, 0], np.load(wall_file))]
    wall = Surface(table[rows, 1:])
    return wall.with_mirror_image() if half_model else wall


def measure_loading(wall: Surface, shape: Shape, aoa_deg: float, area_m2: float) -> Loading:
    angle = np.radians(aoa_deg)
    forces = -wall.centres[:, [_PRESSURE]] * wall.area_vectors / area_m2
    lifts = forces @ [-np.sin(angle), 0, np.cos(angle)]
    middle = (shape.bounds[0][Y] + shape.bounds[1][Y]) / 2
    theta = np.arccos(np.clip((wall.centres[:, Y] - middle) / (shape.span_m / 2), -0.9999, 0.9999))
    orders = np.arange(1, _HARMONICS + 1)
    return Loading(
        # Each term is an integral over the span, so the triangles' lifts need no binning.
        harmonics=(np.sin(np.outer(orders, theta)) / np.sin(theta) @ lifts).tolist(),
        section_lifts=[_section_lifts(wall, panel).tolist() for panel in shape.panels],
        cd_pressure=float(forces.sum(axis=0) @ [np.cos(angle), 0, np.sin(angle)]),
    )


def _section_lifts(wall: Surface, panel: Panel) -> Floats:
    chosen = np.unique(np.linspace(0, len(panel.sections) - 1, _CUTS_PER_PANEL).round()).astype(int)
    own = Surface(wall.corners[panel.holds(wall.centres)])
    stations, lifts = [], []
    for index in chosen:
        station, chord = float(panel.stations[index]), panel.sections[index].chord_m
        segments = own.cut(panel.span_axis, station)
        runs = segments[:, 1, X] - segments[:, 0, X]
        # At a root or a tip the loop may be open, and then says nothing.
        if np.abs(runs).sum() > 1.9 * chord and abs(runs.sum()) < 0.02 * chord:
            area = runs @ segments[:, :, Y + Z - panel.span_axis].mean(axis=1)
            stations.append(station)
            lifts.append(-np.sign(area) * runs @ segments[:, :, _PRESSURE].mean(axis=1) / chord)
    if not lifts:
        return np.zeros(len(panel.sections))
    return np.asarray(np.interp(panel.stations, stations, lifts))
