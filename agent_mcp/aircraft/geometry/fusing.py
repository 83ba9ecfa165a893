"""The union of the lofted pieces. OpenCASCADE can fail in silence, so every step is checked."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from agent_mcp import progress
from agent_mcp.aircraft.geometry.faces import add_solid
from agent_mcp.aircraft.geometry.joints import Piece
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.errors import InputError, SolverError

VOLUME_TOLERANCE = 0.01
# Surfaces that touch without crossing defeat a union; moved by a hair, they cross or they part.
# These are shares of the component's largest cross-section.
_NUDGES = (0.0, 1e-3, -2e-3, 4e-3)


class _UnionError(Exception):
    pass


@dataclass
class FusedSolids:
    """The solids in a gmsh model, into which pieces are fused and checked."""

    gmsh: Any
    frame: Array = field(default_factory=lambda: np.eye(3))
    """The solids, and their areas, are those of the pieces' `points @ frame`."""
    solids: list[int] = field(default_factory=list)
    wetted_areas: dict[str, float] = field(default_factory=dict)
    largest_volume_error: float = 0.0
    changes: list[str] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _marks: list[tuple[str, Array]] = field(default_factory=list)

    def fuse(self, pieces: list[Piece]) -> None:
        """Fuse the pieces all at once, which is quickest, or failing that one by one."""
        # Merging faces would undo the marks, and it takes time.
        self.gmsh.option.setNumber("Geometry.OCCUnionUnify", 0)
        try:
            self._add(pieces)
        except _UnionError:
            by_size = sorted(pieces, key=lambda piece: -piece.skin.volume)
            for name in dict.fromkeys(piece.name for piece in by_size):
                progress.report(f"geometry: fusing {name}")
                self._add_nudged([piece for piece in pieces if piece.name == name])

    def members(self, solid: int) -> set[str]:
        return {self._owner(face) for face in self._faces(solid)}

    def _add_nudged(self, pieces: list[Piece]) -> None:
        name = pieces[0].name
        size = max(float(np.ptp(piece.skin.points, axis=1).max()) for piece in pieces)
        for nudge in _NUDGES:
            try:
                self._add([_nudged(piece, nudge, size) for piece in pieces])
            except _UnionError as error:
                failure = error
                continue
            if nudge:
                self.changes.append(
                    f"{name} touches a surface without crossing it, so the solid moves it by "
                    f"{abs(nudge) * size * 1000:.2g} mm and scales it by {1 + abs(nudge):g}."
                )
            return
        raise SolverError(
            f"{name} cannot be fused with the rest of the aircraft: {failure}. Look for surfaces "
            "of it that cross themselves, or that lie along another component's."
        )

    def _add(self, pieces: list[Piece]) -> None:
        occ = self.gmsh.model.occ
        added = [self._loft(piece) for piece in pieces]
        first, *others = [(3, solid) for solid in (*self.solids, *added)]
        try:
            try:
                fused = occ.fuse([first], others, -1, False, False)[0] if others else [first]
            except Exception as error:  # gmsh raises nothing narrower
                raise _UnionError(str(error).strip()) from error
            solids = [solid for _, solid in fused]
            occ.synchronize()
            self.wetted_areas = self._checked_areas(solids, [*self._pieces, *pieces])
            self.solids = solids
            self._pieces += pieces
        finally:
            spent = [each for each in occ.getEntities(3) if each[1] not in self.solids]
            occ.remove(spent, recursive=True)
            occ.synchronize()

    def _loft(self, piece: Piece) -> int:
        try:
            solid, volume = add_solid(self.gmsh, piece.skin, self.frame)
        except Exception as failure:  # gmsh raises nothing narrower
            raise _degenerate(piece, f"OpenCASCADE cannot loft it ({failure})") from failure
        self.gmsh.model.occ.synchronize()
        if not self._is_closed(solid):
            raise _degenerate(piece, "its surface does not close")
        error = abs(volume / piece.skin.volume - 1)
        if error > VOLUME_TOLERANCE:
            raise _degenerate(piece, f"its loft misses the volume of its sections by {error:.1%}")
        self.largest_volume_error = max(self.largest_volume_error, error)
        self._marks += [(piece.name, self._mark(face)) for face in self._faces(solid)]
        return solid

    def _checked_areas(self, solids: list[int], pieces: list[Piece]) -> dict[str, float]:
        """Each component's exposed area, which must agree with an estimate made without CAD."""
        if not solids or not all(map(self._is_closed, solids)):
            raise _UnionError("the result is not closed")
        pieces = [Piece(p.name, replace(p.skin, points=p.skin.points @ self.frame)) for p in pieces]
        wetted = {piece.name: 0.0 for piece in pieces}
        for face in (face for solid in solids for face in self._faces(solid)):
            wetted[self._owner(face)] += self.gmsh.model.occ.getMass(2, face)
        for name, found in wetted.items():
            own = [piece.skin for piece in pieces if piece.name == name]
            # Where two surfaces coincide, either may own the face.
            least, most = (sum(_exposed(skin, pieces, side) for skin in own) for side in (-1, 1))
            ends = sum(skin.end_area for skin in own)
            slack = 0.05 * (ends + sum(skin.side_area for skin in own))
            if not least - slack < found < most + ends + slack:
                raise _UnionError(f"{name} has {found:.3g} m² exposed, and not about {most:.3g}")
        return wetted

    def _faces(self, solid: int) -> list[int]:
        return [int(face) for face in self.gmsh.model.getAdjacencies(3, solid)[1]]

    def _mark(self, face: int) -> Array:
        """A point of the face's untrimmed surface, by which it is known again after trimming."""
        point: Array = self.gmsh.model.getValue(2, face, [0.0031, 0.0047])
        return point

    def _owner(self, face: int) -> str:
        offsets = np.array([mark for _, mark in self._marks]) - self._mark(face)
        return self._marks[int(np.linalg.norm(offsets, axis=1).argmin())][0]

    def _is_closed(self, solid: int) -> bool:
        model = self.gmsh.model
        edges = (model.getAdjacencies(2, face)[1] for face in self._faces(solid))
        uses = Counter(int(edge) for each in edges for edge in each)
        return all(count == 2 or model.occ.getMass(1, edge) < 1e-6 for edge, count in uses.items())


def _exposed(skin: Skin, pieces: list[Piece], side: int) -> float:
    """The area that is exposed just outside the skin (1), or just inside it (-1)."""
    hair = 0.01 * np.sqrt(np.linalg.norm(skin.ring_areas, axis=1).max())
    return skin.area_outside([each.skin for each in pieces if each.skin is not skin], side * hair)


def _nudged(piece: Piece, nudge: float, size: float) -> Piece:
    """Nothing moves sideways, so that a symmetric aircraft stays so."""
    points = piece.skin.points
    shift = nudge * size * np.array([0.6, 0, 0.8])
    growth = abs(nudge) * (points - piece.skin.bounds.mean(axis=0))
    return replace(piece, skin=replace(piece.skin, points=points + shift + growth))


def _degenerate(piece: Piece, reason: str) -> InputError:
    return InputError(f"{piece.name} is degenerate: {reason}. Check its sections and profiles.")
