"""An engine's thrust and fuel flow over the flight envelope."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.tables.interpolation import RaggedGrid
from agent_mcp.aircraft.tables.result import Result
from agent_mcp.errors import InputError

_ALTITUDE_TOLERANCE_M = 30
_MACH_TOLERANCE = 0.05


class ThrottleLine(BaseModel):
    """One engine at one Mach number and altitude, from its lowest thrust to its highest."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    mach: float
    altitude_m: float
    thrust_n: list[float] = Field(min_length=2)
    fuel_flow_kg_s: list[float]

    @model_validator(mode="after")
    def _is_a_line(self) -> Self:
        if len(self.thrust_n) != len(self.fuel_flow_kg_s):
            raise ValueError("thrust_n and fuel_flow_kg_s differ in length")
        if any(low >= high for low, high in pairwise(self.thrust_n)) or self.thrust_n[-1] <= 0:
            raise ValueError("thrust_n must rise to a positive value")
        return self

    def scaled(self, factor: float) -> "ThrottleLine":
        """Return the line with thrust and fuel flow multiplied by `factor`."""
        thrusts = [factor * thrust_n for thrust_n in self.thrust_n]
        flows = [factor * flow for flow in self.fuel_flow_kg_s]
        return self.model_copy(update={"thrust_n": thrusts, "fuel_flow_kg_s": flows})

    def fuel_flow_at(self, throttle: float) -> float:
        """Return the fuel flow at a share of maximum thrust. It is never below idle's."""
        thrusts, flows = self.thrust_n, self.fuel_flow_kg_s
        thrust_n = throttle * thrusts[-1]
        if thrust_n <= thrusts[0]:
            return flows[0]
        # Written out, since this is where a mission spends most of its time.
        upper = bisect_right(thrusts, thrust_n, 1, len(thrusts) - 1)
        slope = (flows[upper] - flows[upper - 1]) / (thrusts[upper] - thrusts[upper - 1])
        return flows[upper] + slope * (thrust_n - thrusts[upper])


def throttle_lines(rows: Iterable[Sequence[float]]) -> list[ThrottleLine]:
    """Group rows of Mach number, altitude, thrust and fuel flow into throttle lines."""
    points: defaultdict[tuple[float, float], dict[float, float]] = defaultdict(dict)
    for mach, altitude_m, thrust_n, fuel_flow_kg_s in rows:
        if fuel_flow_kg_s > 0:
            points[mach, altitude_m][thrust_n] = fuel_flow_kg_s
    return [
        ThrottleLine(
            mach=mach,
            altitude_m=altitude_m,
            thrust_n=sorted(flows),
            fuel_flow_kg_s=[flows[thrust_n] for thrust_n in sorted(flows)],
        )
        for (mach, altitude_m), flows in points.items()
        if len(flows) > 1 and max(flows) > 0
    ]


class EngineDeck(Result):
    """Thrust and fuel flow of one engine, over Mach number, altitude and throttle."""

    noun = "engine deck"

    engine_count: int = Field(ge=1)
    lines: list[ThrottleLine] = Field(min_length=1)
    bpr: float | None = None
    opr: float | None = None
    mach: float | None = None
    """With `altitude_m`, the point for which a tool designed the engine."""
    altitude_m: float | None = None
    bleed_kg_s: float = 0
    power_offtake_w: float = 0

    def max_thrust_n(self, mach: float, altitude_m: float) -> float:
        around = self._grid.around(altitude_m, mach)
        return sum([line.thrust_n[-1] * weight for line, weight in around])

    def idle_thrust_n(self, mach: float, altitude_m: float) -> float:
        around = self._grid.around(altitude_m, mach)
        return sum([line.thrust_n[0] * weight for line, weight in around])

    def fuel_flow_kg_s(self, thrust_n: float, mach: float, altitude_m: float) -> float:
        """Return the fuel flow at a thrust, interpolated between lines at equal throttle."""
        return self.fuel_flow_at(thrust_n / self.max_thrust_n(mach, altitude_m), mach, altitude_m)

    def fuel_flow_at(self, throttle: float, mach: float, altitude_m: float) -> float:
        flow = 0.0
        for line, weight in self._grid.around(altitude_m, mach):
            flow += line.fuel_flow_at(throttle) * weight
        return flow

    def covers(self, mach: float, altitude_m: float) -> bool:
        return (
            altitude_m <= max(line.altitude_m for line in self.lines) + _ALTITUDE_TOLERANCE_M
            and mach <= max(line.mach for line in self.lines) + _MACH_TOLERANCE
        )

    def check_covers(self, mach: float, altitude_m: float) -> None:
        if not self.covers(mach, altitude_m):
            raise InputError(
                f"The engine deck from {self.source} does not reach Mach {mach:g} at "
                f"{altitude_m / METRES_PER_FOOT:,.0f} ft. Run pycycle_run_engine there first."
            )

    @cached_property
    def _grid(self) -> RaggedGrid[ThrottleLine]:
        # Real decks hold only the Mach numbers usual at each altitude; a climb may pass them.
        lines = ((line.altitude_m, line.mach, line) for line in self.lines)
        return RaggedGrid(lines, inner_overhang=1)
