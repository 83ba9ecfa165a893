"""The numeric checks of a flow solution, and the verdict that follows from them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent_mcp.aircraft.aero.review.measures import MeshedWing, SolutionMeasures

Failure = Literal["inconclusive", "needs_finer_mesh", "needs_geometry_fix"]

ACCEPTABLE_LIFT_ERROR = 0.075
"""Midway between an error that must pass (5%) and one that must not (10%)."""
# Near zero lift every error is a large fraction, so errors count against at least this CL.
_LEAST_LIFT = 0.1
_OWN_MESH_FACTOR, _OTHER_MESH_FACTOR = 650, 950
# Camber and thickness carry an error of their own, which does not vanish with the lift.
_LEAST_LOAD = 0.25
_USABLE_LIFT_ERROR = 0.1
"""The limit, and the third of it by which the estimate of the error may itself be out."""


class Check(BaseModel):
    name: str
    passed: bool | None
    """None where the check could not be made."""
    observation: str
    value: float | None = None
    on_failure: Failure
    is_marginal: bool = False
    """If it fails, it is by less than its own error."""


@dataclass(frozen=True)
class ReportedFigures:
    """What the solver's own result says. A bare file has none of it."""

    converged: bool | None = None
    cl: float | None = None
    cl_uncertainty: float | None = None
    cd: float | None = None
    cd_pressure: float | None = None
    cd_friction: float | None = None
    reference_area_m2: float | None = None
    is_own_mesh: bool = False


def run_checks(measures: SolutionMeasures, reported: ReportedFigures) -> list[Check]:
    checks = [_convergence(reported), _wing(measures, reported)]
    if wing := measures.wing:
        checks += [_stagnation(wing, measures.mach, reported), *_edges(wing)]
        checks.append(_mesh_uncertainty(wing, measures, reported))
    return [*checks, _raw_drag(reported)]


def confidence(checks: list[Check]) -> float:
    """Grade the verdict from 0 to 1, by how much was checked and how clear the outcome is."""
    decisive = [check for check in checks if check.passed is False] or checks
    borderline = [
        check
        for check in decisive
        if check.name == "mesh uncertainty" and 0.05 < (check.value or 0) < 0.1
    ]
    if decisive[0].passed is False:
        return 0.6 if borderline == decisive else 0.95
    made = sum(check.passed is not None for check in checks) / len(checks)
    return round(made * (0.6 if borderline else 0.95), 2)


def attachment_cp(mach: float, sweep: float) -> float:
    """Return the highest pressure coefficient that theory gives on a swept leading edge.

    Only the flow normal to the edge stagnates. Isentropic, γ = 1.4.
    """
    normal_mach = mach * math.cos(sweep)
    return float(((1 + 0.2 * normal_mach**2) ** 3.5 - 1) / (0.7 * mach**2))


def single_mesh_error(wing: MeshedWing, span_m: float, mach: float, is_own_mesh: bool) -> float:
    """Estimate the relative error in lift of one mesh, from the size of its cells.

    The error of a second-order scheme goes as the square of the coarsest part's spacing, with
    the skin allowed four times the edges' cells. A wing feels it in proportion to its lift slope
    (Helmbold's). For our own meshes, whose trailing edges are opened, the factor is the upper
    quartile of those 5 to 12% off, on two airliners and two plain wings at Mach 0.3 to 0.84. For
    any other it is the largest seen on the D150. Both are for SU2's JST scheme.
    """
    spacing = max(wing.leading_edge_spacing, wing.trailing_edge_spacing, wing.skin_spacing / 4)
    aspect_ratio = span_m**2 / wing.area_m2
    stretch = max(1 - mach**2, 0) + math.tan(wing.leading_edge_sweep) ** 2
    slope_over_two_pi = aspect_ratio / (2 + math.sqrt(4 + aspect_ratio**2 * stretch))
    factor = _OWN_MESH_FACTOR if is_own_mesh else _OTHER_MESH_FACTOR
    return factor * spacing**2 * slope_over_two_pi


def _convergence(reported: ReportedFigures) -> Check:
    observation = {
        True: "The solver converged.",
        False: "The solver stopped before lift and drag had settled.",
        None: "Convergence was not checked: the file alone does not show it.",
    }[reported.converged]
    return Check(
        name="convergence",
        passed=reported.converged,
        observation=observation,
        on_failure="inconclusive",
    )


def _wing(measures: SolutionMeasures, reported: ReportedFigures) -> Check:
    """A missing wing leaves the tailplane in its place, and a wrong scale counts squared."""
    area = measures.wing.area_m2 if measures.wing else 0
    found = f"The meshed wing has about {area:.4g} m² over a span of {measures.span_m:.4g} m"
    if reported.reference_area_m2:
        ratio = area / reported.reference_area_m2
        # Conventions for the reference area differ by up to a fifth.
        passed = 0.75 <= ratio <= 1.33
        against = f"the reference area of {reported.reference_area_m2:.4g} m²"
    else:
        ratio = area / measures.plan_area_m2
        # An airliner's wing is about half of its plan, and its tailplane a fifth of the rest.
        passed = ratio >= 0.27
        against = "the aircraft's plan area"
    fault = "" if passed else ": the wing is missing, or the scale or reference area is wrong"
    return Check(
        name="wing",
        passed=passed,
        value=ratio,
        observation=f"{found}, {ratio:.2g} times {against}{fault}.",
        on_failure="needs_geometry_fix",
    )


def _stagnation(wing: MeshedWing, mach: float | None, reported: ReportedFigures) -> Check:
    if mach is None:
        return _not_made("stagnation pressure", "the Mach number is not known")
    theory = attachment_cp(mach, wing.leading_edge_sweep)
    ratio = wing.attachment_cp / theory
    return Check(
        name="stagnation pressure",
        passed=0.65 <= ratio <= 1.35,
        value=ratio,
        observation=f"Cp peaks at {wing.attachment_cp:.2f} on the leading edge; theory gives "
        f"{theory:.2f} for its sweep.",
        # An unfinished solve has the wrong pressures on any mesh.
        on_failure="inconclusive" if reported.converged is False else "needs_finer_mesh",
    )


def _edges(wing: MeshedWing) -> Iterator[Check]:
    """A transport wing's nose radius is 1 to 2% of the chord; coarser cells cannot show it."""
    limit = 0.02
    spacings = {
        "leading edge": wing.leading_edge_spacing,
        "trailing edge": wing.trailing_edge_spacing,
    }
    for name, spacing in spacings.items():
        yield Check(
            name=name,
            passed=spacing <= limit,
            value=spacing,
            observation=f"Cells at the {name} are {spacing:.2%} of the chord (limit {limit:.0%}).",
            on_failure="needs_finer_mesh",
        )


def _mesh_uncertainty(
    wing: MeshedWing, measures: SolutionMeasures, reported: ReportedFigures
) -> Check:
    lift = abs(wing.normal_force_coefficient if reported.cl is None else reported.cl)
    share = single_mesh_error(wing, measures.span_m, measures.mach or 0, reported.is_own_mesh)
    error = share * max(lift, _LEAST_LOAD)
    source = "the size of the cells on the wing"
    if reported.cl_uncertainty is not None:
        # Two coarse meshes may agree by chance, so extrapolating earns at most half the error.
        error, source = max(reported.cl_uncertainty, error / 2), "the two meshes solved"
    fraction = error / max(lift, _LEAST_LIFT)
    amount = "over 50%" if fraction > 0.5 else f"about {fraction:.1%}"
    return Check(
        name="mesh uncertainty",
        passed=fraction <= ACCEPTABLE_LIFT_ERROR,
        value=fraction,
        observation=f"From {source}, CL is uncertain by {amount} "
        f"(limit {ACCEPTABLE_LIFT_ERROR:.1%}).",
        on_failure="needs_finer_mesh",
        is_marginal=error <= _USABLE_LIFT_ERROR * max(lift, _LEAST_LOAD),
    )


def _raw_drag(reported: ReportedFigures) -> Check:
    if reported.cd is None or reported.cd_pressure is None or reported.cd_friction is None:
        return _not_made("raw drag", "there is no drag build-up to compare with")
    inviscid = reported.cd - reported.cd_friction
    gap = (reported.cd_pressure - inviscid) / reported.cd
    return Check(
        name="raw drag",
        passed=-1 <= gap <= 2,
        value=gap,
        observation=f"The solver's raw pressure drag is {reported.cd_pressure:.4f}; the build-up "
        f"gives {inviscid:.4f} without friction.",
        on_failure="inconclusive",
    )


def _not_made(name: str, reason: str) -> Check:
    observation = f"The {name} was not checked: {reason}."
    return Check(name=name, passed=None, observation=observation, on_failure="inconclusive")
