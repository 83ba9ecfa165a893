"""Extrapolating a figure from two meshes to an infinitely fine one."""

import math
from collections.abc import Sequence

LIFT_SCATTER = 0.015
"""The share by which lift differs between unstructured meshes of almost the same density."""


def extrapolate(
    densities: Sequence[float], values: Sequence[float], scatter: float
) -> tuple[float, float]:
    """Return Richardson's second-order estimate from two meshes, and its uncertainty.

    Shocks and edges leave a first-order error, but on affordable meshes it is the smaller part,
    and taking the whole for first order would overshoot and double the scatter. The uncertainty
    joins the whole correction and the `scatter`, which two meshes cannot tell from it.
    """
    (coarse_density, fine_density), (coarse, fine) = densities, values
    correction = (fine - coarse) / ((fine_density / coarse_density) ** 2 - 1)
    return fine + correction, math.hypot(correction, scatter)
