"""The aircraft's drag, term by term, from its shape and one solved span loading."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agent_mcp.aircraft.aero import correlations
from agent_mcp.aircraft.aero.flow.loading import Loading
from agent_mcp.aircraft.aero.meshing.shape import Body, Panel, Shape
from agent_mcp.aircraft.aero.meshing.surface import Floats, X
from agent_mcp.aircraft.atmosphere import standard_air

# A body shorter than this many diameters, and than a third of the aircraft, is taken for a nacelle.
_NACELLE_FINENESS = 3.5


@dataclass(frozen=True)
class Nacelles:
    """Those that the geometry lacks."""

    count: int
    length_m: float
    diameter_m: float


@dataclass(frozen=True)
class BuildUp:
    """Away from the solved lift, the extra lift is spread elliptically along the main wing."""

    shape: Shape
    loading: Loading
    area_m2: float
    korn_factor: float
    """Of the main wing; other surfaces get that of their own sections."""
    nacelles: Nacelles | None = None
    correction: float = 0
    """What takes the whole polar through a viscous solution's own drag."""

    def total_at(self, cl: float, mach: float, altitude_m: float) -> float:
        return float(self.total(np.array(cl), mach, altitude_m))

    def total(self, cl: Floats, mach: float, altitude_m: float) -> Floats:
        parasite = sum(self.parasite(mach, altitude_m).values())
        viscous = parasite * (1 + correlations.VISCOUS_LIFT_FACTOR * cl**2)
        return np.asarray(viscous + self.induced(cl) + self.wave(cl, mach) + self.correction)

    def parasite(self, mach: float, altitude_m: float) -> dict[str, float]:
        """Friction and form drag at no lift, by part."""
        reynolds_per_m = standard_air(altitude_m).reynolds_number_per_metre(mach)

        def friction(length_m: float) -> float:
            return float(correlations.skin_friction(reynolds_per_m * length_m, mach))

        def nacelle(length_m: float, diameter_m: float) -> float:
            form = correlations.nacelle_form_factor(length_m / diameter_m)
            return friction(length_m) * form * correlations.NACELLE_INTERFERENCE

        areas = dict.fromkeys(("wing", "tails and pylons", "bodies", "nacelles"), 0.0)
        for strips in self._strips:
            form = correlations.wing_form_factor(strips.thickness, strips.quarter_sweep, mach)
            skin = correlations.skin_friction(reynolds_per_m * strips.chord, mach)
            area = strips.wetted_area_m2 * float(np.average(skin * form, weights=strips.area))
            if strips.is_wing:
                areas["wing"] += area
            else:
                areas["tails and pylons"] += area * correlations.TAIL_INTERFERENCE
        for body in self.shape.bodies:
            if body in nacelles_of(self.shape):
                areas["nacelles"] += body.wetted_area_m2 * nacelle(body.length_m, body.diameter_m)
            else:
                fullness = correlations.body_form_factor(body.length_m / body.diameter_m)
                areas["bodies"] += body.wetted_area_m2 * friction(body.length_m) * fullness
        if added := self.nacelles:
            wetted = added.count * math.pi * added.diameter_m * added.length_m
            areas["nacelles"] += wetted * nacelle(added.length_m, added.diameter_m)
        areas["excrescences"] = correlations.EXCRESCENCE * sum(areas.values())
        return {part: area / self.area_m2 for part, area in areas.items() if area}

    def induced(self, cl: Floats) -> Floats:
        """Lifting-line theory for a flat wake, so winglets and stacked wings earn no credit."""
        higher = np.array(self.loading.harmonics[1:])
        not_elliptic = np.arange(2, len(higher) + 2) @ higher**2
        return np.asarray((cl**2 + not_elliptic) * self.area_m2 / (math.pi * self.shape.span_m**2))

    def wave(self, cl: Floats, mach: float) -> Floats:
        drag = np.zeros_like(cl)
        for strips, solved in zip(self._strips, self.loading.section_lifts, strict=True):
            lifts = solved + np.multiply.outer(cl - self.loading.cl, strips.share_of_lift)
            sections = correlations.section_wave_drag(
                mach, lifts, strips.thickness, strips.mid_sweep, strips.korn_factor
            )
            drag = drag + sections @ strips.area / self.area_m2
        return drag

    @cached_property
    def _strips(self) -> list["_Strips"]:
        wings, span = self.shape.wings, self.shape.span_m
        strips = []
        for panel in self.shape.panels:
            is_wing = panel in wings
            ellipse = np.sqrt(np.maximum(1 - (2 * panel.stations / span) ** 2, 0))
            elliptic = 4 * self.area_m2 / (math.pi * span) * ellipse / panel.chords_m
            strips.append(
                _Strips(
                    is_wing=is_wing,
                    wetted_area_m2=panel.wetted_area_m2,
                    korn_factor=self.korn_factor if is_wing else korn_factor_of([panel]),
                    chord=panel.chords_m,
                    area=panel.strip_areas_m2,
                    thickness=panel.thickness_ratios,
                    quarter_sweep=panel.sweeps(0.25),
                    mid_sweep=panel.sweeps(0.5),
                    # Bounded, for pointed tips, and for two wings that share the lift.
                    share_of_lift=np.minimum(elliptic, 1.5) * is_wing,
                )
            )
        return strips


@dataclass(frozen=True)
class _Strips:
    is_wing: bool
    wetted_area_m2: float
    korn_factor: float
    chord: Floats
    area: Floats
    thickness: Floats
    quarter_sweep: Floats
    mid_sweep: Floats
    share_of_lift: Floats


def nacelles_of(shape: Shape) -> list[Body]:
    length_m = shape.bounds[1][X] - shape.bounds[0][X]
    return [
        body
        for body in shape.bodies
        if body.length_m < min(_NACELLE_FINENESS * body.diameter_m, length_m / 3)
    ]


def korn_factor_of(panels: list[Panel]) -> float:
    sections = [section for panel in panels for section in panel.sections]
    factors = [correlations.korn_factor_of(section.rear_camber) for section in sections]
    return float(np.average(factors, weights=[section.chord_m for section in sections]))
