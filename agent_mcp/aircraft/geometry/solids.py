"""The jobs that build, check and fuse the solid: one to export, and one to mesh."""

from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.geometry.fusing import FusedSolids
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.aircraft.geometry.halving import to_starboard
from agent_mcp.aircraft.geometry.joints import Piece, pieces_of
from agent_mcp.aircraft.geometry.layout import Part
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.jobs import Workspace

STEP_FILE = "aircraft.step"
BREP_FILE = "aircraft.brep"
_FLOAT = "<f8"


def build(workspace: Workspace, parts: list[dict[str, Any]]) -> dict[str, Any]:
    """Write the whole aircraft as BREP and as STEP, and return its figures and warnings."""
    pieces, changes = pieces_of([_unpacked(**each) for each in parts])
    with gmsh_session(workspace.cores) as gmsh:
        union = FusedSolids(gmsh)
        _write_fused(union, pieces, workspace.folder)
        _write_step(gmsh, workspace.folder / STEP_FILE)
        return {
            "wetted_areas_m2": union.wetted_areas,
            "solid_count": len(union.solids),
            "largest_volume_error": union.largest_volume_error,
            "warnings": [*changes, *union.changes, *_floating(union)],
        }


def build_for_meshing(
    workspace: Workspace, parts: list[dict[str, Any]], is_half: bool, frame: list[list[float]]
) -> dict[str, Any]:
    """Write a BREP of the aircraft's `points @ frame`; with `is_half`, only where y > 0.

    Mapping the finished solid would take half as long as fusing it.
    """
    pieces, changes = pieces_of([_unpacked(**each) for each in parts])
    with gmsh_session(workspace.cores) as gmsh:
        union = FusedSolids(gmsh, np.array(frame))
        _write_fused(union, to_starboard(pieces) if is_half else pieces, workspace.folder)
        return {"warnings": [*changes, *union.changes, *_floating(union, is_half)]}


def _write_fused(union: FusedSolids, pieces: list[Piece], folder: Path) -> None:
    progress.report("geometry: lofting and fusing")
    union.fuse(pieces)
    union.gmsh.write(str(folder / BREP_FILE))


def packed(part: Part) -> dict[str, Any]:
    """Return a part as a job's input. Its points are hex, since decimals are slow to write."""
    return {
        "uid": part.uid,
        "kind": part.kind,
        "mirror_axis": part.mirror_axis,
        "rings": [ring.astype(_FLOAT).tobytes().hex() for ring in part.skin.points],
        "seams": part.skin.seams,
    }


def _unpacked(rings: list[str], seams: list[int], **identity: Any) -> Part:
    points = np.array([np.frombuffer(bytes.fromhex(ring), _FLOAT).reshape(-1, 3) for ring in rings])
    return Part(skin=Skin(points, tuple(seams)), **identity)


def _floating(union: FusedSolids, is_half: bool = False) -> list[str]:
    occ = union.gmsh.model.occ

    def with_its_image(solid: int) -> float:
        _, low, _, _, high, _ = occ.getBoundingBox(3, solid)
        return float(occ.getMass(3, solid)) * (2 if is_half and low > -high / 2 else 1)

    *loose, largest = sorted(union.solids, key=with_its_image) if union.solids[1:] else union.solids
    # One that stops short of the plane of symmetry is not joined to its own image.
    loose += [largest] if is_half and occ.getBoundingBox(3, largest)[1] > 0 else []
    names = ", ".join(sorted({name for solid in loose for name in union.members(solid)}))
    return [f"The shape is in separate solids. Not joined to the largest: {names}."] * bool(loose)


def _write_step(gmsh: Any, step: Path) -> None:
    gmsh.write(str(step))
    # gmsh labels every STEP file as millimetres, whatever it holds.
    labelled = step.read_bytes()
    assert b"SI_UNIT(.MILLI.,.METRE.)" in labelled
    step.write_bytes(labelled.replace(b"SI_UNIT(.MILLI.,.METRE.)", b"SI_UNIT($,.METRE.)"))
