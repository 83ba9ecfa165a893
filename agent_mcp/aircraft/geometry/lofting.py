"""The aircraft as a fused solid."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_mcp import jobs
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.geometry.measuring import measure
from agent_mcp.aircraft.geometry.parts import omission_warning
from agent_mcp.aircraft.geometry.solids import BREP_FILE, STEP_FILE, packed
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.disk import files

_TIMEOUT_S = 600


@dataclass(frozen=True)
class Solid:
    step_path: Path
    """In metres, and labelled so. An artifact, which a result may name."""
    brep_path: Path
    """In metres. It lies in the job cache, and is for further jobs."""
    wetted_areas_m2: dict[str, float]
    """The exposed area of each component, by uID; those that meet end to end count as one."""
    solid_count: int
    """More than one if some component touches no other."""
    largest_volume_error: float
    """Of any component's loft against its sections, as a fraction."""


async def loft(document: Document) -> Solid:
    """Fuse the aircraft into a solid in a cached job, and note what it lacks or changed."""
    figures, folder = await _fused(document, "build")
    return Solid(files.keep_file(folder / STEP_FILE), folder / BREP_FILE, **figures)


async def loft_for_meshing(document: Document, frame: Array) -> Path:
    """As `loft`, but return only a BREP, of the aircraft's `points @ frame`.

    That of a symmetric aircraft holds only where y > 0.
    """
    is_half = measure(document).symmetric
    _, folder = await _fused(document, "build_for_meshing", is_half=is_half, frame=frame.tolist())
    return folder / BREP_FILE


async def _fused(document: Document, function: str, **inputs: Any) -> tuple[dict[str, Any], Path]:
    layout = measure(document)
    parts = [packed(part) for part in layout.parts]
    outcome = await jobs.run(
        jobs.Job(
            f"agent_mcp.aircraft.geometry.solids:{function}",
            {"parts": parts, **inputs},
            solver=jobs.with_version("gmsh"),
            max_cores=len(parts),
            timeout_s=_TIMEOUT_S,
        )
    )
    figures = dict(outcome.value)
    for warning in (*map(omission_warning, layout.not_lofted), *figures.pop("warnings")):
        document.warn(warning)
    return figures, outcome.folder
