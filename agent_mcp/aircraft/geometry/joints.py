"""Makes parts fit to be fused: no near misses, which would leave slits and slivers."""

from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from agent_mcp.aircraft.geometry.airfoil_rings import SEAMS, with_base
from agent_mcp.aircraft.geometry.layout import Part
from agent_mcp.aircraft.geometry.skin import SAME_PLACE, Skin, area_vectors
from agent_mcp.aircraft.geometry.splines import Array

# In chords: the widest gap that is taken for a joint, and the depths to which a root may be sunk.
_WIDEST_GAP = 0.05
_DEPTHS = np.linspace(0, 0.25, 51)
_SHORTEST_RAMP = 0.02


@dataclass(frozen=True)
class Piece:
    """One closed surface of the component with this name."""

    name: str
    skin: Skin


def pieces_of(parts: list[Part]) -> tuple[list[Piece], list[str]]:
    """Turn parts into surfaces that can be fused. Also return a warning for each change made."""
    pieces, changes = [], []
    listed, parts = {part.uid for part in parts}, _chained(parts)
    changes += [
        f"{part.uid} meet end to end, so the solid fairs them into one surface."
        for part in parts
        if part.uid not in listed
    ]
    for part in parts:
        skin, axis = _centred(part.skin), part.mirror_axis
        if part.kind == "wing" and (ramped := _with_steps_ramped(skin)) is not None:
            skin = ramped
            changes.append(
                f"{part.uid} has two sections in one plane, so the solid joins them by a ramp."
            )
        if axis is not None and (joined := _joined_to_image(skin, axis)) is not None:
            skin, axis = joined, None
        elif part.kind in ("wing", "pylon"):
            hosts = [each for other in parts if other is not part for each in other.skins]
            skin, depth = _with_sunken_ends(skin, hosts, both=part.kind == "pylon")
            if depth:
                changes.append(
                    f"{part.uid} does not reach fully into the component that carries it, so the "
                    f"solid extends it by {depth:.3g} m."
                )
        for stretch in _between_pinches(skin):
            whole = replace(part, skin=stretch, mirror_axis=axis)
            pieces += [Piece(part.uid, each) for each in whole.skins]
    return pieces, changes


def _chained(parts: list[Part]) -> list[Part]:
    """Parts that meet end to end, as a wing and its winglet do, made into one."""
    done: list[Part] = []
    for part in parts:
        for other in done.copy():
            if (skin := _end_to_end(other, part)) is not None:
                done.remove(other)
                part = replace(other, uid=f"{other.uid} + {part.uid}", skin=skin)
        done.append(part)
    return done


def _end_to_end(first: Part, second: Part) -> Skin | None:
    a, b = first.skin, second.skin
    if (first.kind, first.mirror_axis, a.seams) != (second.kind, second.mirror_axis, b.seams):
        return None
    for leading, ahead in product((a.points, a.points[::-1]), (1, -1)):
        orders = (b.points[::ahead, ::around] for around in (1, -1))
        trailing = min(orders, key=lambda points: float(np.abs(points[0] - leading[-1]).sum()))
        if not _continues(leading, trailing, first.kind == "wing"):
            continue
        points = np.concatenate([leading, _faired_in(leading[-1], trailing)])
        if a.is_blunt != b.is_blunt:
            points = np.array([with_base(ring, 0.0) for ring in points])
        if np.linalg.norm(points[0] - points[-1], axis=1).max() < SAME_PLACE * a.size:
            points[-1] = points[0]
        return replace(a, points=points)
    return None


def _continues(leading: Array, trailing: Array, is_wing: bool) -> bool:
    """Wings need share only their chord line, since their airfoils may differ."""
    gaps = np.linalg.norm(leading[-1] - trailing[0], axis=1)
    size = np.ptp(leading[-1], axis=0).max()
    normal = area_vectors(leading[-1])
    arriving, leaving = leading[-1] - leading[-2], trailing[1] - trailing[0]
    onwards = (arriving @ normal).mean() * (leaving @ area_vectors(trailing[0])).mean() > 0
    parallel = normal @ area_vectors(trailing[0]) > 0
    return bool(onwards and parallel and gaps[list(SEAMS) if is_wing else ...].max() < 0.02 * size)


def _faired_in(end: Array, trailing: Array) -> Array:
    """The rings that follow `end`; a first ring that differs is reached over a short way."""
    gap = np.linalg.norm(end - trailing[0], axis=1).max()
    if gap < SAME_PLACE * np.ptp(end, axis=0).max():
        return trailing[1:]
    step = trailing[1] - trailing[0]
    share = min(0.5, 10 * gap / np.linalg.norm(step, axis=1).mean())
    return np.concatenate([[trailing[0] + share * step], trailing[1:]])


def _centred(skin: Skin) -> Skin:
    """Exactly symmetric if it nearly is, so that a half model's plane runs along its edges."""
    return skin.symmetrised(1) if skin.is_image_of(skin) else skin


def _with_steps_ramped(skin: Skin) -> Skin | None:
    """A flat step between two airfoils thins to nothing where they meet, and cannot be meshed."""
    points = skin.points.copy()
    for index in range(1, len(points) - 2):
        before, after, following = points[index : index + 3]
        chord, area = np.ptp(before, axis=0).max(), skin.ring_areas[index]
        gap = np.linalg.norm(after - before, axis=1).max()
        rise = np.abs((after - before) @ area).max()
        if gap > SAME_PLACE * chord and rise < SAME_PLACE * chord * np.linalg.norm(area):
            length = max(gap / 4, _SHORTEST_RAMP * chord)
            room = np.linalg.norm(following - after, axis=1).mean()
            after += (following - after) * length / max(room, 2 * length)
    return None if np.array_equal(points, skin.points) else replace(skin, points=points)


def _joined_to_image(skin: Skin, axis: int) -> Skin | None:
    """One skin from tip to tip, if an end lies on the mirror plane. A box wing has both there."""
    first, last = (_on_plane(skin.points[ends], axis) for ends in ([0, 1], [-1, -2]))
    if first is None and last is None:
        return None
    points = skin.points.copy()
    for end, ring in ((0, first), (-1, last)):
        if ring is not None:
            points[end] = ring
    if first is None:
        points = points[::-1]
    image = replace(skin, points=points).reflected(axis).points
    return replace(skin, points=np.concatenate([image[:0:-1], points]))


def _on_plane(rings: Array, axis: int) -> Array | None:
    """The first of two rings, slid along the loft on to the mirror plane if it is all but there."""
    end, following = rings[..., axis]
    apart = min(np.abs(following - end).min(), np.abs(following).min())
    near = min(_WIDEST_GAP * np.ptp(rings[0], axis=0).max(), apart / 2)
    if np.abs(end).max() >= near or following.min() * following.max() <= 0:
        return None
    ring: Array = rings[0] + (rings[1] - rings[0]) * (end / (end - following))[:, None]
    ring[:, axis] = 0
    return ring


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
    if not covered[_DEPTHS <= 2 * _WIDEST_GAP].any() or covered[0] == covered.max():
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
    moves = np.abs(np.diff(points, axis=0)).max(axis=(1, 2)) > 1e-4 * min(
        sizes.max(), skin.stations[-1]
    )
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
