"""The job that builds, checks, fuses and exports the solid."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.geometry.faces import add_solid
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.aircraft.geometry.joints import pieces_of
from agent_mcp.aircraft.geometry.layout import Part
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.errors import InputError, SolverError
from agent_mcp.jobs import Workspace

STEP_FILE = "aircraft.step"
BREP_FILE = "aircraft.brep"
VOLUME_TOLERANCE = 0.01
# Surfaces that touch without crossing can defeat a union; parts grown by a hair do cross.
_SWELLINGS = (0.0, 1e-3, 3e-3)

Pieces = list[tuple[str, Skin]]


class _FusionError(Exception):
    pass


def build(workspace: Workspace, parts: list[dict[str, Any]]) -> dict[str, Any]:
    pieces = pieces_of([_part(**each) for each in parts])
    progress.report(f"geometry: lofting and fusing {len(parts)} components")
    for swelling in _SWELLINGS:
        with gmsh_session() as gmsh:
            try:
                solid = _fuse(gmsh, _swollen(pieces.skins, swelling))
            except _FusionError as error:
                failure = error
                continue
            _export(gmsh, workspace.folder)
        if swelling:
            pieces.changes.append(
                f"Some surfaces touch without crossing, so the solid's smaller components are up "
                f"to {swelling:.1%} larger than in the file."
            )
        return {**solid, "warnings": pieces.changes + solid["warnings"]}
    raise SolverError(
        f"The components could not be fused: {failure}. Look for surfaces that coincide or just "
        "touch, and make them overlap."
    )


def _part(points: list[Any], seams: list[int], **identity: Any) -> Part:
    return Part(skin=Skin(np.array(points), tuple(seams)), **identity)


def _swollen(pieces: Pieces, swelling: float) -> Pieces:
    """Each component grown by its own amount, and an image just as its original."""
    uids = list(dict.fromkeys(uid for uid, _ in sorted(pieces, key=lambda each: -each[1].volume)))
    grown = []
    for uid, skin in pieces:
        share = (
            swelling * (1 + uids.index(uid) / len(uids)) / 2 * (uid != uids[0] or len(uids) == 1)
        )
        offsets = skin.points - skin.bounds.mean(axis=0)
        grown.append((uid, replace(skin, points=skin.points + share * offsets)))
    return grown


def _fuse(gmsh: Any, pieces: Pieces) -> dict[str, Any]:
    occ = gmsh.model.occ
    lofts = [_checked_loft(gmsh, uid, skin) for uid, skin in pieces]
    solids = [solid for solid, _ in lofts]
    owned = [
        (uid, face)
        for (uid, _), solid in zip(pieces, solids, strict=True)
        for face in _faces(gmsh, solid)
    ]
    marks = np.array([_mark(gmsh, face) for _, face in owned])
    if len(solids) > 1:
        solids = _union(gmsh, solids)
    wetted = {uid: 0.0 for uid, _ in pieces}
    members: dict[int, set[str]] = {solid: set() for solid in solids}
    for solid in solids:
        for face in _faces(gmsh, solid):
            uid, _ = owned[np.linalg.norm(marks - _mark(gmsh, face), axis=1).argmin()]
            wetted[uid] += occ.getMass(2, face)
            members[solid].add(uid)
    _check_nothing_is_lost(pieces, wetted)
    del members[max(solids, key=lambda solid: occ.getMass(3, solid))]
    apart = ", ".join(sorted(set().union(*members.values())))
    warning = f"The shape is {len(solids)} solids. Not joined to the largest: {apart}."
    return {
        "wetted_areas_m2": wetted,
        "solid_count": len(solids),
        "largest_volume_error": max(error for _, error in lofts),
        "warnings": [warning] if apart else [],
    }


def _checked_loft(gmsh: Any, uid: str, skin: Skin) -> tuple[int, float]:
    """The solid, and how far its volume is from that of its sections."""
    try:
        solid, volume = add_solid(gmsh, skin)
    except Exception as failure:  # gmsh raises nothing narrower
        raise _degenerate(uid, f"OpenCASCADE cannot loft it ({failure})") from failure
    gmsh.model.occ.synchronize()
    if not _is_closed(gmsh, solid):
        raise _degenerate(uid, "its surface does not close")
    error = abs(volume / skin.volume - 1)
    if error > VOLUME_TOLERANCE:
        raise _degenerate(uid, f"its loft holds {volume:.4g} m³ and its sections {skin.volume:.4g}")
    return solid, error


def _union(gmsh: Any, solids: list[int]) -> list[int]:
    # Merging faces would undo the marks, and it takes time.
    gmsh.option.setNumber("Geometry.OCCUnionUnify", 0)
    try:
        fused, _ = gmsh.model.occ.fuse([(3, solids[0])], [(3, solid) for solid in solids[1:]])
    except Exception as error:  # gmsh raises nothing narrower
        raise _FusionError(str(error)) from error
    gmsh.model.occ.synchronize()
    if not fused or not all(_is_closed(gmsh, solid) for _, solid in fused):
        raise _FusionError("the result is not closed")
    return [solid for _, solid in fused]


def _degenerate(uid: str, reason: str) -> InputError:
    return InputError(f"{uid} is degenerate: {reason}. Check its sections and profiles.")


def _check_nothing_is_lost(pieces: Pieces, wetted: dict[str, float]) -> None:
    """A union can fail in silence, so its areas are compared with an estimate made without it."""
    for uid, found in wetted.items():
        own = [skin for name, skin in pieces if name == uid]
        sides = sum(
            skin.area_outside([other for _, other in pieces if other is not skin]) for skin in own
        )
        slack = 0.06 * sum(skin.side_area for skin in own)
        if not sides - slack < found < sides + slack + sum(skin.end_area for skin in own):
            raise _FusionError(f"{uid} has {found:.3g} m² exposed, where {sides:.3g} is expected")


def _faces(gmsh: Any, solid: int) -> list[int]:
    return [int(face) for face in gmsh.model.getAdjacencies(3, solid)[1]]


def _mark(gmsh: Any, face: int) -> Array:
    """A point of the face's untrimmed surface, by which it is known again after trimming."""
    point: Array = gmsh.model.getValue(2, face, [0.0031, 0.0047])
    return point


def _is_closed(gmsh: Any, solid: int) -> bool:
    edges = (gmsh.model.getAdjacencies(2, face)[1] for face in _faces(gmsh, solid))
    uses = Counter(int(edge) for each in edges for edge in each)
    return all(count == 2 or gmsh.model.occ.getMass(1, edge) < 1e-6 for edge, count in uses.items())


def _export(gmsh: Any, folder: Path) -> None:
    gmsh.write(str(folder / BREP_FILE))
    step = folder / STEP_FILE
    gmsh.write(str(step))
    # gmsh labels every STEP file as millimetres, whatever it holds.
    labelled = step.read_bytes()
    assert b"SI_UNIT(.MILLI.,.METRE.)" in labelled
    step.write_bytes(labelled.replace(b"SI_UNIT(.MILLI.,.METRE.)", b"SI_UNIT($,.METRE.)"))
