"""The drag polar of the clean aircraft."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import mul
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agent_mcp.aircraft.tables.interpolation import RaggedGrid
from agent_mcp.aircraft.tables.result import Result
from agent_mcp.errors import InputError

# Below this Mach number a transport wing has no wave drag, so any slower polar holds.
_SUBCRITICAL_MACH = 0.6
_MACH_TOLERANCE = 0.011


class PolarCurve(BaseModel):
    """Total drag against lift at one Mach number and altitude."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    mach: float
    altitude_m: float
    cl: list[float] = Field(min_length=3)
    cd: list[float]
    aoa_deg: list[float] = []
    """Needed only to write the curve into a file."""

    @model_validator(mode="after")
    def _is_a_curve(self) -> Self:
        if {len(self.cd), len(self.aoa_deg or self.cd)} != {len(self.cl)}:
            raise ValueError("cl, cd and aoa_deg differ in length")
        if any(low >= high for low, high in pairwise(self.cl)):
            raise ValueError("cl must rise")
        return self

    def interpolant(self) -> Callable[[float], float]:
        """Return CD as a function of CL. Past the ends it follows the best-fit parabola."""
        lifts, least = self.cl, min(self.cd)
        square, linear = (sum(map(mul, row, self.cd)) for row in _parabola_weights(*lifts))
        square = max(square, 0.0)
        # Less the square term, drag is a straight line in each interval. A mission asks for
        # thousands of values, so the lines are worked out here.
        points = [(cl, cd - square * cl * cl) for cl, cd in zip(lifts, self.cd, strict=True)]
        slopes = [linear, *((b[1] - a[1]) / (b[0] - a[0]) for a, b in pairwise(points)), linear]
        starts = zip([points[0], *points], slopes, strict=True)
        intercepts = [rest - slope * cl for (cl, rest), slope in starts]

        def drag_coefficient(cl: float) -> float:
            interval = bisect_right(lifts, cl)
            cd: float = (square * cl + slopes[interval]) * cl + intercepts[interval]
            return cd if 0 < interval < len(lifts) else max(cd, least)

        return drag_coefficient


@lru_cache(maxsize=16)
def _parabola_weights(*lifts: float) -> list[list[float]]:
    """What each drag adds to the square term of the best-fit parabola, and to its linear term."""
    import numpy as np

    return list(np.linalg.pinv(np.vander(lifts, 3))[:2].tolist())


class DragBasis(BaseModel):
    """The inputs of the drag, other than the shape. They change with no new flow solution."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    nacelles: tuple[int, float, float] | None
    """Their count, length and diameter; None for those of the shape itself."""
    technology_year: float | None
    drag_factor: float


class DragPolar(Result):
    """The clean aircraft's drag against lift, over Mach number and altitude."""

    noun = "drag polar"

    reference_area_m2: float = Field(gt=0)
    curves: list[PolarCurve] = Field(min_length=1)
    mach: float | None = None
    """With `altitude_m`, the point at which a tool solved the flow."""
    altitude_m: float | None = None
    loading: dict[str, Any] | None = None
    """The span loading of that solution."""
    basis: DragBasis | None = None

    @classmethod
    def parabolic(cls, cd0: float, k: float, reference_area_m2: float) -> Self:
        """Return the polar CD = cd0 + k·CL², which holds at every subsonic Mach number."""
        lifts = [0.0, 0.75, 1.5]
        drags = [cd0 + k * cl**2 for cl in lifts]
        curve = PolarCurve(mach=1, altitude_m=0, cl=lifts, cd=drags)
        source = f"the given CD = {cd0:g} + {k:g}·CL²"
        return cls(source=source, reference_area_m2=reference_area_m2, curves=[curve])

    def drag_coefficient(self, cl: float, mach: float, altitude_m: float) -> float:
        """Return CD, interpolated between the curves. Outside them, the nearest holds."""
        return sum([curve(cl) * weight for curve, weight in self._grid.around(mach, altitude_m)])

    @property
    def max_mach(self) -> float:
        return max(curve.mach for curve in self.curves)

    def covers(self, mach: float) -> bool:
        return mach <= max(self.max_mach + _MACH_TOLERANCE, _SUBCRITICAL_MACH)

    def check_covers(self, mach: float) -> None:
        if not self.covers(mach):
            raise InputError(f"{self.shortfall(mach)} Run su2_run_aero there first.")

    def shortfall(self, mach: float) -> str:
        """Return the message that says why the polar does not reach this Mach number."""
        return (
            f"The drag polar from {self.source} ends at Mach {self.max_mach:g}, so it lacks the "
            f"wave drag at Mach {mach:g}."
        )

    @cached_property
    def _grid(self) -> RaggedGrid[Callable[[float], float]]:
        return RaggedGrid((c.mach, c.altitude_m, c.interpolant()) for c in self.curves)
