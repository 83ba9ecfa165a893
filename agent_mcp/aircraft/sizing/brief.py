"""What an aircraft is sized to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from agent_mcp.aircraft.design import Aircraft
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.masses import Airframe

LIMIT_MARGIN, SPAN_MARGIN = 1e-3, 1e-4
"""The share by which a limit is beaten, so that the aircraft still meets it once it is drawn."""


class SizingEstimate(NamedTuple):
    """The unknowns of the sizing loop."""

    mtow_kg: float
    wing_area_m2: float
    static_thrust_n: float
    wing_place: float
    """Of the mean chord's quarter point, in fuselage lengths behind the nose."""
    tail_gain: float = 1
    fin_gain: float = 1
    """Areas, over those of the aircraft as it is drawn."""


@dataclass(frozen=True)
class SizingBrief:
    """The requirements that an aircraft is sized to, and the values that are held."""

    aircraft: Aircraft
    """As it is drawn so far, with the engines, technology, payload and range that are wanted."""
    dimensions: Mapping[str, float]
    """Those of `Dimensions` that are settled beforehand."""
    aspect_ratio: float
    """Where no span is settled."""
    takeoff_field_length_m: float
    approach_speed_kt: float
    max_span_m: float | None
    share_of_tanks: float
    """The most that the design fuel may be of what the wing holds."""
    static_margin: float
    given: Mapping[str, float]
    """The design parameters that were named. They are held, and no requirement moves them."""
    first: SizingEstimate

    @property
    def airframe(self) -> Airframe:
        return known(self.aircraft.airframe)

    def holding(self, drawn: Aircraft, estimate: SizingEstimate) -> Self:
        """Return a brief that fixes the drawn dimensions, and sizes only masses and thrust."""
        dimensions = vars(known(drawn.dimensions))
        return replace(self, aircraft=drawn, dimensions=dimensions, first=estimate)
