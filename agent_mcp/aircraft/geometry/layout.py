"""An aircraft's shape as plain data, in metres and in the aircraft's axes: x aft, y right, z up.

Areas and volumes include a component's mirror image; points are those of the half in the file.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.errors import InputError

Point = tuple[float, float, float]
Role = Literal["main", "horizontal tail", "canard", "fin", "other"]
Kind = Literal["wing", "fuselage", "pylon", "nacelle"]


def point_of(coordinates: Array) -> Point:
    x, y, z = map(float, coordinates)
    return x, y, z


@dataclass(frozen=True, eq=False)
class Part:
    """One closed surface, and perhaps its mirror image."""

    uid: str
    kind: Kind
    skin: Skin
    mirror_axis: int | None
    """1 for an image across the x-z plane. None also for a part that is its own image."""

    @cached_property
    def skins(self) -> list[Skin]:
        if self.mirror_axis is None:
            return [self.skin]
        return [self.skin, self.skin.reflected(self.mirror_axis)]


@dataclass(frozen=True, eq=False)
class WingSection:
    leading_edge: Point
    trailing_edge: Point
    chord_m: float
    thickness_ratio: float
    points: Array
    """From the lower trailing edge, round the leading edge (the middle one), to the upper."""


@dataclass(frozen=True)
class Component:
    """What is measured of every wing, body, pylon and nacelle."""

    uid: str
    mirrored: bool
    """There are two: the one described, and its image."""
    bounds: tuple[Point, Point]
    """Least and greatest coordinates, without the image."""
    surface_area_m2: float
    """Of the component alone. As in TiGL, a wing's ends count and a fuselage's do not."""
    wetted_area_m2: float
    """Of its sides, where no other component covers them."""
    volume_m3: float


@dataclass(frozen=True)
class Wing(Component):
    """A lifting surface or a pylon."""

    role: Role
    sections: tuple[WingSection, ...]
    span_axis: int
    """1 for a span along y, 2 for an upright surface."""
    span_m: float
    """Tip to tip; for a fin, its height."""
    planform_area_m2: float
    aspect_ratio: float
    mac_m: float
    mac_leading_edge: Point
    sweep_deg: float
    """Of the quarter-chord line, leaving out a straight centre section inside the fuselage."""
    mid_chord_sweep_deg: float
    """Likewise."""
    leading_edge_sweep_deg: float
    """From the root to the tip, as TiGL gives it."""
    dihedral_deg: float
    taper_ratio: float
    thickness_ratio: float
    """The mean, weighted by area."""


@dataclass(frozen=True)
class Body(Component):
    """A fuselage or a nacelle. Length, width and height are those of one."""

    length_m: float
    width_m: float
    height_m: float
    stations: tuple[tuple[float, float, float], ...]
    """The x, width and height of each cross-section of a fuselage."""


@dataclass(frozen=True)
class Components:
    wings: tuple[Wing, ...]
    fuselages: tuple[Body, ...]
    nacelles: tuple[Body, ...]
    pylons: tuple[Wing, ...]


@dataclass(frozen=True)
class Shape(Components):
    """The measured aircraft, without the reference values that a `Layout` adds."""

    symmetric: bool
    """The whole aircraft is its own mirror image in the x-z plane."""
    bounds: tuple[Point, Point]
    as_listed: Components
    """The same, but with left and right halves, or inner and outer wings, apart as in the file."""
    not_lofted: tuple[str, ...]
    """Each component or feature of the file that this shape lacks, with the reason."""
    parts: tuple[Part, ...]

    @property
    def main_wing(self) -> Wing:
        for wing in self.wings:
            if wing.role == "main":
                return wing
        raise InputError("The aircraft has no horizontal wing. Add one to the CPACS file.")

    @property
    def main_fuselage(self) -> Body | None:
        """The largest; None for a flying wing."""
        return max(self.fuselages, key=lambda body: body.volume_m3, default=None)


@dataclass(frozen=True)
class Layout(Shape):
    """The measured aircraft, with the area, length and point that coefficients refer to."""

    reference_area_m2: float
    reference_length_m: float
    reference_point: Point
