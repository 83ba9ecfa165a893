"""Adjusting a file's polar or deck by the difference that the models give for a change.

A file's own data are better than our models, but describe only the aircraft in the file. Once they
are adjusted, the two sides of a comparison rest on the same data.
"""

from typing import NamedTuple

import numpy as np

from agent_mcp.aircraft import drag
from agent_mcp.aircraft.tables import DragBasis, DragPolar, EngineDeck, PolarCurve, ThrottleLine


class DragCase(NamedTuple):
    """All that the build-up's drag depends on. With no shape, only the drag factor counts."""

    shape: drag.DragShape | None
    basis: DragBasis


def build_up_of(
    shape: drag.DragShape, basis: DragBasis, loading: drag.SolvedLoading | None = None
) -> drag.BuildUp:
    return drag.BuildUp(
        shape,
        technology_year=basis.technology_year,
        nacelles=drag.Nacelles(*basis.nacelles) if basis.nacelles else None,
        loading=loading,
        drag_factor=basis.drag_factor,
    )


def adjusted_polar(polar: DragPolar, before: DragCase, after: DragCase) -> DragPolar:
    """Adjust a polar by the build-up's difference between two cases.

    Drag follows the build-up's at the same lift coefficient, and the area follows the wing's.
    """
    if before == after:
        return polar
    loading = drag.SolvedLoading.model_validate(polar.loading) if polar.loading else None
    models = [
        build_up_of(shape, basis.model_copy(update={"drag_factor": 1}), loading)
        for shape, basis in (before, after)
        if shape
    ]

    def adjusted(curve: PolarCurve) -> PolarCurve:
        cd = np.array(curve.cd) / before.basis.drag_factor
        if models:
            old, new = (m.polar(np.array(curve.cl), curve.mach, curve.altitude_m) for m in models)
            cd += new - old
        return curve.model_copy(update={"cd": (cd * after.basis.drag_factor).tolist()})

    old_m2, new_m2 = [model.shape.reference_area_m2 for model in models] or (1, 1)
    return DragPolar(
        **polar.model_dump(exclude={"source", "reference_area_m2", "curves", "basis"}),
        source=f"{polar.source}, moved by the drag build-up for the changes made",
        reference_area_m2=polar.reference_area_m2 * (new_m2 / old_m2),
        curves=[adjusted(curve) for curve in polar.curves],
        basis=after.basis,
    )


def adjusted_lines(own: EngineDeck, before: EngineDeck, after: EngineDeck) -> list[ThrottleLine]:
    """Adjust the deck `own` by the difference between two model decks.

    Thrust follows the models' maximum, and fuel flow theirs at the same share of it.
    """
    lines = []
    for line in own.lines:
        at = line.mach, line.altitude_m
        old_n, new_n = before.max_thrust_n(*at), after.max_thrust_n(*at)
        if min(old_n, new_n) <= 0:
            continue
        shares = [thrust_n / line.thrust_n[-1] for thrust_n in line.thrust_n]
        flows = [
            flow
            * after.fuel_flow_kg_s(share * new_n, *at)
            / before.fuel_flow_kg_s(share * old_n, *at)
            for share, flow in zip(shares, line.fuel_flow_kg_s, strict=True)
        ]
        lines.append(line.scaled(new_n / old_n).model_copy(update={"fuel_flow_kg_s": flows}))
    return lines


def with_fuel_scaled(lines: list[ThrottleLine], factor: float) -> list[ThrottleLine]:
    if factor == 1:
        return lines
    return [
        line.model_copy(update={"fuel_flow_kg_s": [factor * flow for flow in line.fuel_flow_kg_s]})
        for line in lines
    ]
