"""Leaving out the port side of a symmetric aircraft, which halves the work of fusing it."""

from dataclasses import replace

import numpy as np

from agent_mcp.aircraft.geometry.joints import Piece
from agent_mcp.aircraft.geometry.skin import Skin

_ON_PLANE = 1e-9
# Of the way to the next ring. An end on the plane would have to be cut along its own face.
_OVERHANG = 0.03


def to_starboard(pieces: list[Piece]) -> list[Piece]:
    """Return pieces that fill the same space where y > 0. What is left to port means nothing."""
    return [
        replace(piece, skin=_trimmed(piece.skin))
        for piece in pieces
        if piece.skin.bounds[1, 1] > _ON_PLANE * piece.skin.size
    ]


def _trimmed(skin: Skin) -> Skin:
    """End a wing just past its ring in the plane. Any other skin is left whole."""
    y = skin.points[..., 1] / skin.size
    starboard = np.flatnonzero(y.min(axis=1) > _ON_PLANE)
    if not len(starboard) or len(starboard) != (y.max(axis=1) > _ON_PLANE).sum():
        return skin
    first, last = max(starboard[0] - 1, 0), min(starboard[-1] + 1, len(y) - 1)
    points = skin.points[first : last + 1].copy()
    for end, following in ((0, 1), (-1, -2)):
        ring, next_ring = points[end], points[following]
        if np.abs(ring[:, 1]).max() <= _ON_PLANE * skin.size:
            # Each point goes on along its own line, to one plane, since an end must be flat.
            ring += (ring - next_ring) * _OVERHANG * next_ring[:, 1].min() / next_ring[:, 1:2]
        elif ring[:, 1].min() < 0:
            return skin
    return replace(skin, points=points)
