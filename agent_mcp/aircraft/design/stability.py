"""A design's static stability in pitch."""

from typing import NamedTuple

from agent_mcp.aircraft.design import adjusting
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.design import Design


class Balance(NamedTuple):
    """The neutral point and the centre of gravity, as x in the aircraft's axes."""

    neutral_point_m: float
    cg_m: float
    mac_m: float

    @property
    def static_margin(self) -> float:
        return (self.neutral_point_m - self.cg_m) / self.mac_m


def balance(design: Design, mach: float | None = None) -> Balance:
    """Return the rigid aircraft's balance at MTOW, by default at the design Mach number."""
    aircraft, mac_m = design.aircraft, design.mass_case.airframe.mac_m
    build_up = adjusting.build_up_of(known(aircraft.shape), design.drag_basis)
    lift = build_up.lift(mach or known(aircraft.requirements.mach))
    return Balance(lift.neutral_point_m, design.cg_m, mac_m)
