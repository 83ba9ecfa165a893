"""What the mesh sizes and the drag build-up need to know of an aircraft's shape."""

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from agent_mcp.aircraft.aero.meshing.surface import Floats, X, Y, Z

Point = tuple[float, float, float]


class SurveyedSection(BaseModel):
    """A streamwise cut through a lifting surface."""

    leading_edge: Point
    trailing_edge: Point
    thickness_ratio: float
    rear_camber: float
    """The camber line's height at 80% of the chord less that at 40%, in chords."""
    lifting_angle: float
    """In radians: incidence and camber together, by thin-aerofoil theory."""

    @property
    def chord_m(self) -> float:
        return self.trailing_edge[X] - self.leading_edge[X]


class Panel(BaseModel):
    """The exposed part of a wing, tail, fin or pylon: one side, unless the two sides meet."""

    span_axis: int
    spacing_m: float
    sections: list[SurveyedSection]
    wetted_area_m2: float = 0

    @property
    def normal_axis(self) -> int:
        return Z if self.span_axis == Y else Y

    @property
    def leading_edges(self) -> Floats:
        return np.array([section.leading_edge for section in self.sections])

    @property
    def trailing_edges(self) -> Floats:
        return np.array([section.trailing_edge for section in self.sections])

    @property
    def stations(self) -> Floats:
        return self.leading_edges[:, self.span_axis]

    @property
    def chords_m(self) -> Floats:
        return np.array([section.chord_m for section in self.sections])

    @property
    def thickness_ratios(self) -> Floats:
        return np.array([section.thickness_ratio for section in self.sections])

    @property
    def strip_areas_m2(self) -> Floats:
        return np.asarray(self.chords_m * np.gradient(self.stations))

    @property
    def area_m2(self) -> float:
        return float(self.strip_areas_m2.sum())

    def sweeps(self, chord_fraction: float) -> Floats:
        """Return the sweep of a line at this chord fraction, in radians, at each section."""
        line = self.leading_edges[:, X] + chord_fraction * self.chords_m
        return np.asarray(np.arctan(np.abs(np.gradient(line, self.stations))))

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        """Which points of the aircraft's wall lie on this panel."""
        stations, along = self.stations, points[:, self.span_axis]

        def local(values: Floats) -> Floats:
            return np.asarray(np.interp(along, stations, values))

        leading, trailing, normal = self.leading_edges, self.trailing_edges, self.normal_axis
        chord = local(self.chords_m)
        fraction = (points[:, X] - local(leading[:, X])) / chord
        chord_line = local(leading[:, normal]) + fraction * local((trailing - leading)[:, normal])
        return np.asarray(
            (along > stations[0] - self.spacing_m)
            & (along < stations[-1] + self.spacing_m)
            & (np.abs(fraction - 0.5) < 0.55 + self.spacing_m / chord)
            & (
                np.abs(points[:, normal] - chord_line)
                < chord * (local(self.thickness_ratios) + 0.03)
            )
        )


class SurveyedBody(BaseModel):
    """A fuselage, nacelle, tank or boom."""

    length_m: float
    diameter_m: float
    wetted_area_m2: float
    nose: Point
    tail: Point


class SurveyedShape(BaseModel):
    """The whole aircraft, both sides, with x aft and z up."""

    bounds: tuple[Point, Point]
    panels: list[Panel]
    bodies: list[SurveyedBody]
    lofted_sweep: float | None = None
    """dx/dy of the wing's mid-chord line, where its CPACS file gave that before the survey."""

    @property
    def span_m(self) -> float:
        return self.bounds[1][Y] - self.bounds[0][Y]

    @property
    def wetted_area_m2(self) -> float:
        parts: list[Panel | SurveyedBody] = [*self.panels, *self.bodies]
        return sum(part.wetted_area_m2 for part in parts)

    @property
    def wings(self) -> list[Panel]:
        """The level panels that carry the aircraft, as against tails and canards."""
        level = [(panel, panel.area_m2) for panel in self.panels if panel.span_axis == Y]
        largest = max((area for _, area in level), default=0)
        return [panel for panel, area in level if area > 0.5 * largest]
