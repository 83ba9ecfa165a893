"""From two meshes to cells of no size."""

from collections.abc import Sequence

# The line through two coarse meshes is itself off, by up to this share of the step that it takes.
_UNCERTAIN_SHARE = 0.5


def extrapolate(densities: Sequence[float], values: Sequence[float]) -> tuple[float, float]:
    """Richardson's estimate and its uncertainty. Edges and shocks make the error first order."""
    (coarse_density, fine_density), (coarse, fine) = densities, values
    step = (fine - coarse) * coarse_density / (fine_density - coarse_density)
    return fine + step, _UNCERTAIN_SHARE * abs(step)
