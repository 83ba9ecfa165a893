"""Wings, pylons and fuselages: from sections and segments to skins."""

from dataclasses import dataclass, field
from functools import partial
from typing import Self

import numpy as np

from agent_mcp.aircraft.cpacs.elements import Element, find_all
from agent_mcp.aircraft.geometry import airfoils, outlines, splines
from agent_mcp.aircraft.geometry.airfoil_rings import (
    NOSE,
    SEAMS,
    THINNEST_BASE,
    base_of,
    chord_line,
    with_base,
)
from agent_mcp.aircraft.geometry.guides import GuideStation, rings_along_guides
from agent_mcp.aircraft.geometry.placement import Transform, section_offsets, transformation_of
from agent_mcp.aircraft.geometry.reading import by_uid, fault, referred, uid
from agent_mcp.aircraft.geometry.skin import Skin, area_vectors
from agent_mcp.aircraft.geometry.splines import Array

MAX_SECTIONS = 2000


@dataclass
class Profiles:
    """The file's profiles by uID, each read at most once."""

    elements: dict[str, Element]
    _airfoils: dict[Element, Array] = field(default_factory=dict)
    _outlines: dict[tuple[Element, bool], outlines.Outline] = field(default_factory=dict)

    @classmethod
    def of(cls, root: Element) -> Self:
        groups = find_all(root, "vehicles/profiles")
        return cls(by_uid(profile for group in groups for profile in group.iterfind("*/*")))

    def airfoil(self, user: Element) -> Array:
        profile = referred(user, "airfoilUID", self.elements)
        if profile not in self._airfoils:
            self._airfoils[profile] = airfoils.airfoil(profile)
        return self._airfoils[profile]

    def outline(self, user: Element, mirrored: bool) -> outlines.Outline:
        key = referred(user, "profileUID", self.elements), mirrored
        if key not in self._outlines:
            self._outlines[key] = outlines.outline(*key)
        return self._outlines[key]


@dataclass(frozen=True)
class Chain:
    """Segments that follow one another, and the placed elements that they join."""

    segments: list[Element]
    elements: list[Element]
    transforms: list[Transform]


def chains_of(component: Element, placement: Transform) -> list[Chain]:
    sections = by_uid(find_all(component, "sections/section"))
    if len(sections) > MAX_SECTIONS:
        raise fault(
            component, f"has {len(sections):,} sections; at most {MAX_SECTIONS:,} are read."
        )
    offsets = section_offsets(component, sections)
    elements, transforms = {}, {}
    for name, section in sections.items():
        placed = placement.after(transformation_of(section).moved(offsets[name]))
        for element in find_all(section, "elements/element"):
            elements[uid(element)] = element
            transforms[element] = placed.after(transformation_of(element))
    links = {
        (referred(each, "fromElementUID", elements), referred(each, "toElementUID", elements)): each
        for each in find_all(component, "segments/segment")
    }
    chains = []
    while links:
        ends = {end for _, end in links}
        link = next((each for each in links if each[0] not in ends), next(iter(links)))
        path, segments = [*link], [links.pop(link)]
        while following := next((each for each in links if each[0] is path[-1]), None):
            path.append(following[1])
            segments.append(links.pop(following))
        chains.append(Chain(segments, path, [transforms[element] for element in path]))
    return chains


def wing_skin(chain: Chain, profiles: Profiles, x_direction: Array) -> tuple[Skin, Array, str]:
    """Return a wing's skin, its sections' rings, and any change made to its trailing edges."""
    shapes = [profiles.airfoil(element) for element in chain.elements]
    bases = [base_of(shape) for shape in shapes]
    change = ""
    if min(bases) < THINNEST_BASE / 2 < max(bases):
        # A face cannot run out to nothing along a wing, so the smaller change is made to all.
        if max(bases) < 0.01:
            shapes = [with_base(shape, 0.0) for shape in shapes]
            change = f"its blunt ones, up to {max(bases):.2%} of the chord thick, are closed"
        else:
            shapes = [
                with_base(shape, max(base, 0.001))
                for shape, base in zip(shapes, bases, strict=True)
            ]
            change = "its sharp ones are opened to 0.1% of the chord"
    rings = _untwisted([move(shape) for move, shape in zip(chain.transforms, shapes, strict=True)])
    stations = [_airfoil_station(ring) for ring in rings]
    points = rings_along_guides(
        stations, chain.segments, profiles.elements, x_direction, smooth_around=False
    )
    return Skin(points, SEAMS), np.array(rings), change


def fuselage_skin(chain: Chain, profiles: Profiles, mirrored: bool) -> Skin:
    used = [profiles.outline(element, mirrored) for element in chain.elements]
    different = list(dict.fromkeys(used))
    shapes, seams = outlines.rings(different)
    shape_of = dict(zip(different, shapes, strict=True))
    rings = [move(shape_of[each]) for move, each in zip(chain.transforms, used, strict=True)]
    stations = [
        _outline_station(ring, each, shape_of[each], move)
        for ring, each, move in zip(_untwisted(rings), used, chain.transforms, strict=True)
    ]
    up = np.array([0.0, 0.0, 1.0])
    return Skin(
        rings_along_guides(stations, chain.segments, profiles.elements, up, smooth_around=True),
        seams,
    )


def _untwisted(rings: list[Array]) -> list[Array]:
    """Reverses each ring that a negative scaling has made run against the one before."""
    result: list[Array] = []
    facing = np.zeros(3)
    for ring in rings:
        area = area_vectors(ring)
        against = area @ facing < -0.9 * np.linalg.norm(area) * np.linalg.norm(facing)
        if against and result:
            apart = [np.var(each - result[-1], axis=0).sum() for each in (ring, ring[::-1])]
            if apart[1] < apart[0]:
                ring, area = ring[::-1], -area
        facing = area if area.any() else facing
        result.append(ring)
    return result


def _airfoil_station(ring: Array) -> GuideStation:
    """An airfoil's circumference runs from -1 at the lower trailing edge to 1 at the upper."""
    nose, tail = chord_line(ring)
    indices = np.arange(len(ring), dtype=float)
    along = splines.distances_along(ring) + 1e-12 * indices
    circumference = np.interp(along, along[[0, NOSE, -1]], [-1, 0, 1])
    return GuideStation(
        ring,
        float(np.linalg.norm(tail - nose)),
        lambda at: splines.linear(np.array([at]), circumference, ring)[0],
        partial(np.interp, xp=circumference, fp=indices),
    )


def _outline_station(
    ring: Array, outline: outlines.Outline, shape: Array, move: Transform
) -> GuideStation:
    def unplaced(at: float) -> Array:
        along = splines.distances_along(move(outline.written[::4]))
        index = np.interp(at * along[-1], along, np.arange(len(along))) if along[-1] else 0
        point: Array = outline.written[round(index * (len(outline.written) - 1) / (len(along) - 1))]
        return point

    return GuideStation(
        ring,
        float(np.linalg.norm(np.diff(move(outline.diameter), axis=0))),
        lambda at: move(unplaced(at)),
        lambda at: float(np.linalg.norm(shape - unplaced(at), axis=1).argmin()),
    )
