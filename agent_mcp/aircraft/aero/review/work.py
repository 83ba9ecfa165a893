"""The jobs that measure and draw a solution. VTK loads only in these workers, as it may crash."""

from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp.aircraft.aero.review.measures import MeshedWing, SolutionMeasures
from agent_mcp.aircraft.aero.review.sections import PressureSection, wing_area, wing_sections
from agent_mcp.aircraft.aero.review.wall import read_wall, triangles_of
from agent_mcp.jobs import Workspace


def measure(workspace: Workspace, vtu_path: Path) -> dict[str, Any]:
    """Measure a solution's file for the checks. Return `SolutionMeasures` as a dict."""
    wall = read_wall(vtu_path)
    first, second, third = np.moveaxis(wall.surface.points[triangles_of(wall.surface)], 1, 0)
    span = float(np.ptp(wall.surface.points[:, 1]))
    return SolutionMeasures(
        mach=wall.mach,
        span_m=span,
        # Each triangle is half of its cross product, and a closed surface covers its plan twice.
        plan_area_m2=abs(np.cross(second - first, third - first)[:, 2]).sum() / 4,
        wing=_measure_wing(wing_sections(wall.surface), span),
    ).model_dump()


def render(
    workspace: Workspace,
    vtu_path: Path,
    mach: float | None,
    aoa_deg: float | None,
    altitude_ft: float | None,
) -> str:
    """Draw the surface pressure in the job's folder, and return the picture's file name."""
    from agent_mcp.aircraft.aero.review.picture import draw

    wall = read_wall(vtu_path)
    flight_point = {
        "Mach {:.3g}": wall.mach if mach is None else mach,
        "α {:z.1f}°": wall.aoa_deg if aoa_deg is None else aoa_deg,
        "{:,.0f} ft": altitude_ft,
    }
    known = [form.format(value) for form, value in flight_point.items() if value is not None]
    draw(wall, workspace.folder / "surface-pressure.png", ", ".join(known))
    return "surface-pressure.png"


def _measure_wing(sections: list[PressureSection], span: float) -> MeshedWing | None:
    inner = [section for section in sections if 0.2 < section.station < 0.9]
    if len(inner) < 2:
        return None
    loads = [
        np.trapezoid(section.lower.cp, section.lower.x)
        - np.trapezoid(section.upper.cp, section.upper.x)
        for section in sections
    ]
    sweep_slope, _ = np.polyfit(
        [section.station * span / 2 for section in inner], [section.nose_x for section in inner], 1
    )
    # Not the highest Cp anywhere: single points at tips and sharp edges overshoot.
    peaks = [
        max(side.cp[side.x < 0.1].max() for side in (section.upper, section.lower))
        for section in inner
    ]
    return MeshedWing(
        area_m2=wing_area(sections, span),
        normal_force_coefficient=np.average(loads, weights=[section.chord for section in sections]),
        leading_edge_sweep=np.arctan(sweep_slope),
        attachment_cp=np.median(peaks),
        leading_edge_spacing=np.median([_spacing(section, 0, 0.01) for section in inner]),
        trailing_edge_spacing=np.median([_spacing(section, 0.99, 1) for section in inner]),
        skin_spacing=np.median([_spacing(section, 0.2, 0.8) for section in inner]),
    )


def _spacing(section: PressureSection, start: float, end: float) -> float:
    """The length of the cut's segments in a part of the chord, weighted to discount slivers."""
    lengths = []
    for side in (section.upper, section.lower):
        within = (side.x[1:] >= start) & (side.x[:-1] <= end)
        lengths += list(np.hypot(np.diff(side.x), np.diff(side.z))[within])
    return float(np.average(lengths, weights=lengths))
