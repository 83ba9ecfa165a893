"""A design on the runway, and its stability in pitch. Every tool takes these figures from here."""

from typing import NamedTuple

from agent_mcp.aircraft.design import changes
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.sizing import Design
from agent_mcp.aircraft.flight.field import LAPSE_MACH, SEA_LEVEL, Airport, FieldAircraft
from agent_mcp.aircraft.flight.high_lift import HighLift
from agent_mcp.aircraft.flight.performance import thrust_share
from agent_mcp.errors import InputError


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
    build_up = changes.build_up_of(known(aircraft.shape), design.drag_basis)
    lift = build_up.lift(mach or known(aircraft.requirements.mach))
    return Balance(lift.neutral_point_m, design.cg_m, mac_m)


def field_aircraft(design: Design, airport: Airport = SEA_LEVEL) -> FieldAircraft:
    """Return a design's runway model: usual flaps and slats, and its thrust at that airport."""
    aircraft, deck = design.aircraft, design.deck
    airframe = known(aircraft.airframe)
    if deck.engine_count < 2:
        raise InputError("A balanced field length needs two engines or more, since one fails.")
    at_rest_n, climbing_n = (deck.max_thrust_n(m, airport.altitude_m) for m in (0, LAPSE_MACH))
    return FieldAircraft(
        wing_area_m2=airframe.wing_area_m2,
        span_m=airframe.span_m,
        high_lift=HighLift.usual(airframe.sweep_deg, aircraft.technology.year),
        engine_count=deck.engine_count,
        static_thrust_n=at_rest_n * thrust_share(airport.isa_deviation_k),
        thrust_lapse=climbing_n / at_rest_n,
    )
