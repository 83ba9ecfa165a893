"""How a trimmed aircraft spreads its lift over its wings and tails."""

from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from agent_mcp.aircraft.drag.lattice import Lattice
from agent_mcp.aircraft.drag.shape import Floats


class SolvedLoading(BaseModel):
    """A flow solver's span loading of the whole aircraft, with its tails as they are set."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    harmonics: tuple[float, ...] = Field(min_length=1)
    """Glauert's sine series, scaled so that its first term is CL."""

    @property
    def cl(self) -> float:
        return self.harmonics[0]


@dataclass(frozen=True, eq=False)
class StripLoading:
    """The circulation of each strip, which is linear in the aircraft's lift."""

    at_no_lift: Floats
    per_lift: Floats

    def at(self, cl: Floats | float) -> Floats:
        return np.asarray(self.at_no_lift + np.multiply.outer(cl, self.per_lift))


def glauert_terms(places: Floats, count: int) -> Floats:
    """Return the matrix from lift at `places` (−1 to 1 of the span) to Glauert's sine terms."""
    theta = np.arccos(np.clip(places, -0.9999, 0.9999))
    return np.asarray(np.sin(np.outer(np.arange(1, count + 1), theta)) / np.sin(theta))


def as_set(lattice: Lattice, solved: SolvedLoading | None) -> StripLoading:
    """Return the untrimmed loading, with the tails at the angle that the shape gives them.

    A solver's loading reshapes the wing's, so that the two agree at the solved lift. The lattice
    still gives what five terms cannot: the winglets' and tails' shares, and the change with lift.
    """
    per_lift = lattice.circulations[1] / lattice.lifts[1]
    loading = StripLoading(lattice.circulations[0] - lattice.lifts[0] * per_lift, per_lift)
    if solved is None:
        return loading
    strips, count = lattice.strips, len(solved.harmonics)
    low, high = strips.span_limits
    places = (2 * strips.centre[:, 1] - low - high) / (high - low)
    terms = glauert_terms(places, count)
    harmonics = terms * lattice.lift_weights
    widest = np.bincount(strips.sheet, strips.step[:, 1] * ~strips.is_tail).argmax()
    sines = terms * np.sqrt(np.maximum(1 - places**2, 0)) * (strips.sheet == widest)
    lacking = solved.harmonics - harmonics @ loading.at(solved.cl)
    change = np.linalg.solve(harmonics @ sines.T, lacking) @ sines
    return StripLoading(loading.at_no_lift + change, per_lift)


def with_unloaded_tails(lattice: Lattice, loading: StripLoading) -> StripLoading:
    """Return the loading with no lift on the tails, against which trim drag is counted."""
    if not lattice.strips.is_tail.any():
        return loading
    on_tails = lattice.lift_weights * lattice.strips.is_tail
    setting = _per_tail_setting(lattice, loading)
    return StripLoading(
        *(
            part - setting * (part @ on_tails) / (setting @ on_tails)
            for part in (loading.at_no_lift, loading.per_lift)
        )
    )


def trimmed(
    lattice: Lattice, loading: StripLoading, section_moment: float, static_margin: float
) -> StripLoading:
    """Return the loading with the tails set for no moment about the centre of gravity.

    `section_moment` is the coefficient of the wing's aerofoils, and `static_margin` is in mean
    chords. An aircraft with no tail is left as it is.
    """
    strips, lift = lattice.strips, lattice.lift
    if not strips.is_tail.any():
        return loading
    about_neutral_point = lattice.moments_m + lift.neutral_point_m * lattice.lifts
    sections = sections_moment_m(lattice, section_moment)
    per_moment = _per_tail_setting(lattice, loading) / about_neutral_point[2]
    return StripLoading(
        loading.at_no_lift - per_moment * (about_neutral_point[0] + sections),
        loading.per_lift + per_moment * static_margin * lift.mean_chord_m,
    )


def sections_moment_m(lattice: Lattice, section_moment: float) -> float:
    """Return the moment of the wing's camber, which the lattice's flat plates lack."""
    strips = lattice.strips
    arms = strips.area * strips.chord * np.cos(strips.sweep(0.25)) ** 2 * ~strips.is_tail
    return float(section_moment * arms.sum() / lattice.shape.reference_area_m2)


def _per_tail_setting(lattice: Lattice, loading: StripLoading) -> Floats:
    """The change for one radian of tail setting, at an unchanged lift."""
    return np.asarray(lattice.circulations[2] - lattice.lifts[2] * loading.per_lift)
