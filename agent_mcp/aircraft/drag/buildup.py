"""An aircraft's total drag, built up from friction and form, induced, wave and trim drag."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from agent_mcp.aircraft.atmosphere import standard_air
from agent_mcp.aircraft.drag import correlations, lattice, loading, technology
from agent_mcp.aircraft.drag.loading import SolvedLoading, StripLoading
from agent_mcp.aircraft.drag.shape import DragShape, Floats, Nacelles, Values
from agent_mcp.aircraft.drag.strips import strips_of

LIFTS = np.linspace(0, 1.2, 13)
"""The lift coefficients of a polar's table: up to about where a clean transport wing stalls."""
# The shape of the loading hardly changes with Mach number, so one lattice serves a whole polar.
_LATTICE_MACH = 0.7
_ALTITUDES_M = (0.0, 6000.0, 11_000.0, 16_000.0)
_MACHS = (0.2, 0.4, 0.55, 0.62, 0.67, 0.7, 0.72, *(step / 100 for step in range(74, 96)))
_LIGHT_CRUISE_CL = 0.3


@dataclass(frozen=True)
class BuildUp:
    """The drag coefficient of a clean, trimmed aircraft, on the shape's reference area."""

    shape: DragShape
    technology_year: float | None = None
    """Of entry into service. With none, the Korn factor is inferred from the wing's sections."""
    nacelles: Nacelles | None = None
    """In place of the shape's own."""
    loading: SolvedLoading | None = None
    drag_factor: float = 1
    korn_factor: float | None = None
    """In place of that of the year or the sections."""
    static_margin: float = 0.25
    """In mean chords. It places the centre of gravity about which the tails trim.

    The default is a rigid airliner's in cruise, in the middle of its range of loading.
    """
    correction: float = 0
    """A constant added to CD, so that the polar passes through a RANS solution's drag."""

    def total(self, cl: float, mach: float, altitude_m: float) -> float:
        return float(self.polar(np.array(cl), mach, altitude_m))

    def polar(self, cl: Floats, mach: float, altitude_m: float) -> Floats:
        """Return the total drag coefficient at each of several lift coefficients."""
        return self._with_friction(self._inviscid(cl, mach), cl, mach, altitude_m)

    def terms(self, cl: float, mach: float, altitude_m: float) -> dict[str, float]:
        """Return the parts of the drag coefficient by name, without `correction`."""
        terms = {part: float(cd) for part, cd in self._parasite(mach, altitude_m).items()}
        with_lift = correlations.VISCOUS_LIFT_FACTOR * sum(terms.values()) * cl**2
        untrimmed = loading.with_unloaded_tails(self._lattice, self._as_set).at(cl)
        induced, wave = float(self._induced(untrimmed)), float(self._wave(untrimmed, mach))
        terms |= {"viscous rise with lift": with_lift, "induced": induced, "wave": wave}
        if self._lattice.strips.is_tail.any():
            terms["trim"] = float(self._inviscid(np.array(cl), mach)) - induced - wave
        return {name: self.drag_factor * cd for name, cd in terms.items()}

    def curves(
        self, point: tuple[float, float] | None = None, aoa_offset_deg: float = 0
    ) -> list[dict[str, Any]]:
        """Tabulate the polar as curves, from Mach 0.2 to well past drag divergence.

        A `point`, as a Mach number and an altitude, is added to the grid.
        """
        usual = np.array(_MACHS)
        light = self._wave(self._trimmed.at(_LIGHT_CRUISE_CL), usual[:, None])
        is_past = np.r_[light[:-1] > correlations.HIGHEST_TRUSTED_WAVE_DRAG, True]
        machs = sorted({*_MACHS[: is_past.argmax() + 1], *(point or ())[:1]})
        altitudes = sorted({*_ALTITUDES_M, *(point or ())[1:]})
        # By Mach number, altitude and lift: one pass of array arithmetic for the whole table.
        grid = np.array(machs)[:, None, None]
        inviscid = self._inviscid(LIFTS, grid)[:, None]
        drags = self._with_friction(inviscid, LIFTS, grid, np.array(altitudes)[:, None])
        lifts = LIFTS.round(2).tolist()
        return [
            {"mach": mach, "altitude_m": altitude_m, "cl": lifts, "cd": cd, "aoa_deg": angles}
            for mach, by_altitude in zip(machs, drags.round(8).tolist(), strict=True)
            for angles in [(self.aoa_deg(LIFTS, mach) + aoa_offset_deg).round(3).tolist()]
            for altitude_m, cd in zip(altitudes, by_altitude, strict=True)
        ]

    def lift(self, mach: float) -> lattice.Lift:
        return lattice.solve(self.shape, mach).lift

    def moment_m(self, cl: float, mach: float, about_x_m: float) -> float:
        """Return the untrimmed nose-up moment, over dynamic pressure and reference area."""
        solved = lattice.solve(self.shape, mach)
        angle = (cl - solved.lifts[0]) / solved.lifts[1]
        camber = loading.sections_moment_m(solved, technology.section_moment(self.wing_korn_factor))
        return float(solved.moments_m[0] + angle * solved.moments_m[1] + cl * about_x_m + camber)

    def aoa_deg(self, cl: Floats, mach: float) -> Floats:
        """Return the angle of attack for each lift. It is within 2% of what `lift` gives."""
        lift = self._lattice.lift
        solved, wanted = (
            correlations.lift_slope_per_deg(*self._planform, each) for each in (_LATTICE_MACH, mach)
        )
        return lift.zero_lift_deg + cl / lift.slope_per_deg * solved / wanted

    def span_efficiency(self, cl: float) -> float:
        """Return the span efficiency with unloaded tails: 1 if elliptic, more with winglets."""
        circulation = loading.with_unloaded_tails(self._lattice, self._as_set).at(cl)
        elliptic = cl**2 * self.shape.reference_area_m2 / (math.pi * self.span_m**2)
        return elliptic / float(self._induced(circulation))

    def span_loading(self, cl: float) -> tuple[Floats, Floats]:
        """Return each wing strip's y, and its trimmed lift per span over the mean at CL 1."""
        strips = self._lattice.strips
        loads = self._trimmed.at(cl) * self._lattice.lift_weights * self.span_m / strips.width
        return strips.centre[~strips.is_tail, 1], loads[~strips.is_tail]

    @cached_property
    def span_m(self) -> float:
        low, high = self._lattice.strips.span_limits
        return high - low

    @cached_property
    def wing_korn_factor(self) -> float:
        if self.korn_factor is not None:
            return self.korn_factor
        if self.technology_year is not None:
            return technology.korn_factor_in(self.technology_year)
        strips = self._lattice.strips
        return strips.wing_mean(np.array([*map(technology.korn_factor_of, strips.rear_camber)]))

    @cached_property
    def _planform(self) -> tuple[float, float]:
        """The wing's aspect ratio, and its sweep at mid-chord."""
        strips = self._lattice.strips
        aspect_ratio = self.span_m**2 / strips.area[~strips.is_tail].sum()
        return float(aspect_ratio), strips.wing_mean(strips.sweep(0.5))

    @cached_property
    def _lattice(self) -> lattice.Lattice:
        return lattice.solve(self.shape, _LATTICE_MACH)

    @cached_property
    def _as_set(self) -> StripLoading:
        return loading.as_set(self._lattice, self.loading)

    @cached_property
    def _trimmed(self) -> StripLoading:
        moment = technology.section_moment(self.wing_korn_factor)
        return loading.trimmed(self._lattice, self._as_set, moment, self.static_margin)

    def _with_friction(
        self, inviscid: Floats, cl: Floats, mach: Values, altitude_m: Values
    ) -> Floats:
        parasite = sum(self._parasite(mach, altitude_m).values())
        viscous = parasite * (1 + correlations.VISCOUS_LIFT_FACTOR * cl**2)
        return np.asarray(self.drag_factor * (viscous + inviscid) + self.correction)

    def _inviscid(self, cl: Floats, mach: Values) -> Floats:
        circulation = self._trimmed.at(cl)
        return self._induced(circulation) + self._wave(circulation, mach)

    def _induced(self, circulation: Floats) -> Floats:
        drag = self._lattice.induced_drag(circulation)
        return drag / correlations.fuselage_span_factor(self.shape.fuselage_width_m / self.span_m)

    def _wave(self, circulation: Floats, mach: Values) -> Floats:
        chord, thickness, sweep, area = self._wave_strips
        sections = correlations.section_wave_drag(
            mach, 2 * circulation / chord, thickness, sweep, self.wing_korn_factor
        )
        return np.asarray(sections @ area / self.shape.reference_area_m2)

    @cached_property
    def _wave_strips(self) -> Floats:
        """Chord, thickness ratio, the sweep of the shock, and exposed area."""
        strips = self._lattice.strips
        area = strips.exposed_area(self.shape.fuselage_width_m)
        # A shock runs along a whole wing, and does not bend with a kink in its trailing edge.
        sweeps = np.bincount(strips.sheet, area * strips.sweep(0.5)) / np.bincount(
            strips.sheet, area
        )
        chord = np.maximum(strips.centre[:, 3], 1e-6)
        return np.array([chord, strips.thickness_ratio, sweeps[strips.sheet], area])

    def _parasite(self, mach: Values, altitude_m: Values) -> dict[str, Floats]:
        """Friction and form drag at no lift, by part."""
        installation, excrescence = self._allowances
        airs = map(standard_air, np.ravel(altitude_m).tolist())
        at_mach_one = [air.reynolds_number_per_metre(1) for air in airs]
        reynolds_per_m = np.reshape(at_mach_one, np.shape(altitude_m)) * mach

        def friction(length_m: float) -> Floats:
            return correlations.skin_friction(reynolds_per_m * length_m, mach)

        chord, thickness, sweep, on_wing, on_tails = self._skin_strips
        by_strip = np.expand_dims(mach, -1)
        skin = correlations.skin_friction(np.multiply.outer(reynolds_per_m, chord), by_strip)
        skin = skin * correlations.wing_form_factor(thickness, sweep, by_strip)
        areas = {
            "wing": skin @ on_wing,
            "tails and pylons": skin @ on_tails * correlations.TAIL_INTERFERENCE,
            "bodies": sum(
                body.wetted_area_m2
                * friction(body.length_m)
                * correlations.body_form_factor(body.length_m / body.diameter_m)
                for body in self.shape.bodies
            ),
            "nacelles": sum(
                each.total_wetted_area_m2
                * friction(each.length_m)
                * correlations.nacelle_form_factor(each.length_m / each.diameter_m)
                * installation
                for each in ([self.nacelles] if self.nacelles else self.shape.nacelles)
            ),
        }
        areas["excrescences"] = excrescence * sum(areas.values())
        area_m2 = self.shape.reference_area_m2
        return {part: np.asarray(area / area_m2) for part, area in areas.items() if np.any(area)}

    @cached_property
    def _allowances(self) -> tuple[float, float]:
        """The factor on a nacelle's drag for its installation, and the share of excrescences."""
        year = self.technology_year or technology.DEFAULT_YEAR
        has_pylons = any(surface.role == "other" for surface in self.shape.surfaces)
        pylons = 0 if has_pylons else correlations.PYLON_SHARE
        return (
            (1 + pylons) * technology.nacelle_interference(year),
            technology.excrescence(year, self.shape.wetted_area_m2),
        )

    @cached_property
    def _skin_strips(self) -> Floats:
        """Chord, thickness ratio, sweep, and the wetted area that is wing and that is not."""
        columns = []
        for surface in self.shape.surfaces:
            strips = strips_of(surface)
            area = strips.exposed_area(self.shape.fuselage_width_m)
            area *= surface.wetted_area_m2 / area.sum()
            is_wing = surface.role == "wing"
            shares = area * is_wing, area * (not is_wing)
            columns.append([strips.chord, strips.thickness_ratio, strips.sweep(0.25), *shares])
        return np.concatenate(columns, axis=1)
