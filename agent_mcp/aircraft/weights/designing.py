"""Sizing an aircraft, writing it as CPACS, and reporting what that file holds."""

from dataclasses import replace

import numpy as np

from agent_mcp import __version__
from agent_mcp.aircraft.atmosphere import GRAVITY
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.stability import balance
from agent_mcp.aircraft.resolving import aircraft_of, notes
from agent_mcp.aircraft.resolving.present import PresentValues
from agent_mcp.aircraft.serving import Solver
from agent_mcp.aircraft.sizing import SizedAircraft, SizingStart, checks, faults, size
from agent_mcp.aircraft.weights.analysis import judge_tanks
from agent_mcp.aircraft.weights.design_result import (
    ConstraintPoint,
    Requirement,
    SizedBy,
    SizingResult,
    WingLoadingLimits,
)
from agent_mcp.aircraft.writing import three_view, write_aircraft

_TOOL = "size_aircraft"
_METHOD = "Sized for sea-level runways, with FLOPS masses, on {polar} and {engine}."
_MOST_DRAWINGS = 3
_DIAGRAM_LOADINGS = np.linspace(0.6, 1.3, 8).tolist()
_HIGHEST_DRAWN_THRUST_TO_WEIGHT = 0.6


def design_aircraft(start: SizingStart) -> SizingResult:
    """Size the aircraft, write it as CPACS, and report what that file holds."""
    brief = start.brief()
    with faults.explain_failure(start):
        faults.check_given_empty_mass(start)
        sized = size(brief)
        _note_defaults(start.document, sized)
        written, drawn = _drawn(start, sized)
    design, found = drawn.design, drawn.checks
    masses, dimensions = design.masses, known(design.aircraft.dimensions)
    unusable, remarks = faults.unmet(drawn)
    for remark in remarks:
        written.warn(remark)
    # A wing that is sized keeps the further tanks that it had, which may be the most already.
    keeps_its_tanks = brief.share_of_tanks >= 1 and "wing_area_m2" not in brief.dimensions
    unusable += judge_tanks(written, design, masses.design_fuel_kg, not keeps_its_tanks)
    unusable += notes.note_findings(written, drawn.mission.findings)
    loading, stability = masses.mtow_kg / dimensions.wing_area_m2, balance(design)
    thrust_n = design.aircraft.engines.count * design.turbofan.static_thrust_n
    sized_by = SizedBy(**sized.sized_by)
    present = PresentValues(design.aircraft)
    return SizingResult(
        **{name: present[name] for name in present if name in SizingResult.model_fields}
        | {
            "takeoff_field_length_m": found[checks.FIELD_LENGTH].needed,
            "approach_speed_kt": found[checks.APPROACH].needed,
        },
        mtow_kg=masses.mtow_kg,
        block_fuel_kg=drawn.mission.block_fuel_kg,
        drivers=str(sized_by),
        sized_by=sized_by,
        requirements=[
            Requirement(**check._asdict(), margin_frac=1 - check.ratio) for check in found.values()
        ],
        payload_kg=known(design.aircraft.requirements.payload_kg),
        max_landing_kg=masses.max_landing_kg,
        fuel_capacity_kg=masses.fuel_capacity_kg,
        l_over_d=drawn.mission.mid_cruise.l_over_d,
        tail_area_m2=dimensions.tail_area_m2,
        fin_area_m2=dimensions.fin_area_m2,
        cg_m=stability.cg_m,
        static_margin=stability.static_margin,
        wing_loading_kg_m2=loading,
        thrust_to_weight=thrust_n / (masses.mtow_kg * GRAVITY),
        constraints=_constraint_lines(drawn, loading),
        wing_loading_limits=WingLoadingLimits(
            approach_kg_m2=loading / found[checks.APPROACH].ratio ** 2,
            fuel_volume_kg_m2=loading / found[checks.FUEL_VOLUME].ratio_with_margin ** (2 / 3),
            buffet_kg_m2=loading / found[checks.BUFFET].ratio,
        ),
        three_view_path=three_view(written, baseline=None if start.is_new else start.document),
        cpacs_path=written.save(),
        assumptions=written.assumptions,
        warnings=written.warnings,
        unusable=unusable,
        method=_METHOD.format(polar=design.polar.source, engine=design.deck.source),
        solver=Solver(name="agent-mcp sizing", version=__version__),
    )


def _drawn(start: SizingStart, sized: SizedAircraft) -> tuple[Document, SizedAircraft]:
    """The file, and the aircraft that later tools will find in it.

    Its measured skin differs a little from the loop's, so its masses are closed once more. If that
    takes it past a limit, it is sized again from what was measured.
    """
    written, name = start.document, None
    if start.is_new:
        name = "{num_passengers:.0f}-seat jet for {design_range_nmi:,.0f} nmi".format(**start.given)
    for _ in range(_MOST_DRAWINGS):
        aircraft = sized.design.aircraft
        if start.adjusts_chosen_oew:
            aircraft = aircraft.changed(oew_kg=sized.design.masses.oew_kg, own_masses=None)
        written = write_aircraft(written, aircraft, _TOOL, name)
        measured = aircraft_of(written)
        drawn = size(sized.brief.holding(measured, sized.estimate))
        if not any(c.ratio > 1 >= sized.checks[n].ratio for n, c in drawn.checks.items()):
            break
        first = drawn.estimate._replace(tail_gain=1, fin_gain=1)
        sized = size(replace(sized.brief, aircraft=measured, first=first))
    if drawn.passes > 1:
        written = write_aircraft(written, drawn.design.aircraft, _TOOL)
    return written, drawn


def _note_defaults(document: Document, sized: SizedAircraft) -> None:
    aircraft = sized.design.aircraft
    notes.note_turbofan(document, sized.design)
    notes.note_defaults(document, aircraft, "design Mach", "design altitude", "payload")


def _constraint_lines(sized: SizedAircraft, loading_kg_m2: float) -> list[ConstraintPoint]:
    return [
        ConstraintPoint(constraint=name, wing_loading_kg_m2=round(loading, 1), thrust_to_weight=r)
        for loading in (share * loading_kg_m2 for share in _DIAGRAM_LOADINGS)
        for name, ratio in checks.thrust_to_weight_needed(
            sized.design, sized.brief, loading
        ).items()
        if (r := round(ratio, 4)) < _HIGHEST_DRAWN_THRUST_TO_WEIGHT
    ]
