"""Makes parts fit to be fused: no near misses, which would leave slits and slivers."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from agent_mcp.aircraft.geometry.layout import Part
from agent_mcp.aircraft.geometry.skin import SAME_PLACE, Skin, area_vectors
from agent_mcp.aircraft.geometry.splines import Array

# In root chords: the widest gap that is taken for a joint, and how far a root may be sunk.
_WIDEST_GAP = 0.05
_DEEPEST = 0.25
_DEPTHS = np.linspace(0, _DEEPEST, 51)


@dataclass
class Pieces:
    skins: list[tuple[str, Skin]] = field(default_factory=list)
    """Each closed surface, with its component's uID."""
    changes: list[str] = field(default_factory=list)


def pieces_of(parts: list[Part]) -> Pieces:
    pieces = Pieces()
    for part in parts:
        skin, axis = _centred(part.skin), part.mirror_axis
        if axis is not None and (joined := _joined_to_image(skin, axis)) is not None:
            skin, axis = joined, None
        if part.kind in ("wing", "pylon"):
            hosts = [each for other in parts if other is not part for each in other.skins]
            skin, depth = _with_sunken_ends(skin, hosts, both=part.kind == "pylon")
            if depth:
                pieces.changes.append(
                    f"{part.uid} does not reach fully into the component that carries it, so the "
                    f"solid extends it by {depth:.3g} m."
                )
        for stretch in _between_pinches(skin):
            whole = replace(part, skin=stretch, mirror_axis=axis)
            pieces.skins += [(part.uid, each) for each in whole.skins]
    return pieces


def _centred(skin: Skin) -> Skin:
    """Exactly symmetric if it nearly is, so that a half model's plane runs along its edges."""
    image = skin.reflected(1).matched_to(skin)
    return skin if image is None else replace(skin, points=(skin.points + image) / 2)


def _joined_to_image(skin: Skin, axis: int) -> Skin | None:
    """One skin from tip to tip, if an end ring lies on the mirror plane or all but does."""
    points = skin.points
    if abs(skin.centres[-1, axis]) < abs(skin.centres[0, axis]):
        points = points[::-1]
    root, following = points[0, :, axis], points[1, :, axis]
    apart = min(np.abs(following - root).min(), np.abs(following).min())
    near = min(_WIDEST_GAP * np.ptp(points[0], axis=0).max(), apart / 2)
    if np.abs(root).max() >= near or following.min() * following.max() <= 0:
        return None
    on_plane = points[0] + (points[1] - points[0]) * (root / (root - following))[:, None]
    on_plane[:, axis] = 0
    image = replace(skin, points=points).reflected(axis).points
    return replace(skin, points=np.concatenate([image[:0:-1], on_plane[None], points[1:]]))


def _with_sunken_ends(skin: Skin, hosts: list[Skin], both: bool) -> tuple[Skin, float]:
    """A wing's root, or both ends of a pylon, carried on until it is inside its neighbour."""
    points, deepest = skin.points.copy(), 0.0
    sizes = np.linalg.norm(skin.ring_areas[[0, -1]], axis=1)
    for (end, following), size in zip(((0, 1), (-1, -2)), sizes, strict=True):
        if size <= 1e-6 * sizes.max() or (size < 0.99 * sizes.max() and not both):
            continue
        chord = float(np.ptp(points[end], axis=0).max())
        outwards = points[end] - points[following]
        outwards /= max(abs(outwards.mean(axis=0) @ skin.ring_areas[end]) / size, 1e-9 * chord)
        depth = chord * _depth_to_sink(points[end], outwards * chord, hosts)
        moved = points[end] + depth * outwards
        # A section that shrinks on its way would turn inside out.
        if area_vectors(moved) @ skin.ring_areas[end] > 0.25 * size**2:
            points[end], deepest = moved, max(deepest, depth)
    return replace(skin, points=points), deepest


def _depth_to_sink(ring: Array, outwards: Array, hosts: list[Skin]) -> float:
    trials = ring[::4] + _DEPTHS[:, None, None] * outwards[::4]
    inside = np.zeros(trials.shape[:2], dtype=bool)
    for host in hosts:
        inside |= host.contains(trials.reshape(-1, 3)).reshape(inside.shape)
    covered = inside.mean(axis=1)
    if not covered[_DEPTHS <= _WIDEST_GAP].any() or covered[0] == covered.max():
        return 0.0
    best = np.flatnonzero(covered == covered.max())
    # Two steps further where there is room, so that the end does not graze the surface.
    return float(_DEPTHS[best[min(2, (len(best) - 1) // 2)]])


def _between_pinches(skin: Skin) -> list[Skin]:
    """Without repeated rings, and split wherever a ring is so small that it is a point."""
    points = skin.points.copy()
    sizes = np.ptp(points, axis=1).max(axis=1)
    is_point = sizes < 2 * SAME_PLACE * sizes.max()
    points[is_point] = skin.centres[is_point, None]
    moves = np.abs(np.diff(points, axis=0)).max(axis=(1, 2)) > 1e-4 * sizes.max()
    points, is_point = points[np.r_[True, moves]], is_point[np.r_[True, moves]]
    cuts = sorted({0, *np.flatnonzero(is_point).tolist(), len(points) - 1})
    stretches = [replace(skin, points=points[a : b + 1]) for a, b in pairwise(cuts)]
    return [_with_flat_ends(each) for each in stretches if each.volume > 1e-6 * skin.volume]


def _with_flat_ends(skin: Skin) -> Skin:
    """A profile need not be plane, but the face that closes it must."""
    points = skin.points.copy()
    for end in (0, -1):
        if (size := np.linalg.norm(skin.ring_areas[end])) > 1e-12 * skin.size**2:
            normal = skin.ring_areas[end] / size
            points[end] -= np.outer((points[end] - points[end].mean(axis=0)) @ normal, normal)
    return replace(skin, points=points)
