"""An airfoil as a ring of points: lower trailing edge, nose, upper trailing edge."""

import math

import numpy as np

from agent_mcp.aircraft.geometry.splines import Array

NOSE = 64
"""The index of the leading edge, and the number of intervals on each side."""
SEAMS = (0, NOSE, 2 * NOSE)
THINNEST_BASE = 5e-4
"""In chords. A thinner trailing edge is rounding in the file, and no mesh could resolve it."""

_THINNEST_WEDGE = np.radians(1)


def chord_line(ring: Array) -> tuple[Array, Array]:
    """Return the leading and the trailing edge, of one ring or of many."""
    return ring[..., NOSE, :], (ring[..., 0, :] + ring[..., -1, :]) / 2


def thicknesses(ring: Array) -> Array:
    """Return the thickness in chords at each point of the ring; negative where the sides cross."""
    along, height, _ = _in_chords(ring)
    lower, upper = slice(NOSE, None, -1), slice(NOSE, None)
    above, below = (np.interp(along, along[side], height[side]) for side in (upper, lower))
    return np.where(np.arange(len(ring)) < NOSE, above - height, height - below)


def without_cusp(ring: Array) -> Array:
    """Thicken an airfoil near its tail, so that the splines of its two sides never meet."""
    along, _, up = _in_chords(ring)
    thickness = thicknesses(ring)
    lacking = np.clip(_THINNEST_WEDGE * (1 - along) - thickness, 0, None) * (along > 0.8)
    lacking[[0, -1]] = 0
    if thickness.max() < THINNEST_BASE:
        return ring
    return ring + np.outer(lacking * np.sign(np.arange(len(ring)) - NOSE) / 2, up)


def base_of(ring: Array) -> float:
    """The trailing edge's thickness in chords; negative where the two sides cross."""
    _, height, _ = _in_chords(ring)
    return float(height[-1] - height[0])


def with_base(ring: Array, thickness: float) -> Array:
    """The airfoil with this trailing-edge thickness, faired in over the last fifth of the chord."""
    along, _, up = _in_chords(ring)
    share = np.clip((along - 0.8) / 0.2, 0, 1) * np.sign(np.arange(len(ring)) - NOSE) / 2
    share[[0, -1]] = -0.5, 0.5
    changed: Array = ring + np.outer(share, thickness * up - (ring[-1] - ring[0]))
    if not thickness:
        changed[-1] = changed[0]
    return changed


def _in_chords(ring: Array) -> tuple[Array, Array, Array]:
    """Each point's distance along the chord and above it, and one chord's length upwards."""
    nose, tail = chord_line(ring)
    chord, offsets = tail - nose, ring - nose
    squared = max(float(chord @ chord), 1e-30)
    up = offsets[NOSE + 1 :].sum(axis=0) - offsets[:NOSE].sum(axis=0)
    up -= chord * (up @ chord) / squared
    up *= math.sqrt(squared / max(float(up @ up), 1e-30))
    return offsets @ chord / squared, offsets @ up / squared, up
