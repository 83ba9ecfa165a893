"""The take-off and landing model of a design."""

from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design.design import Design
from agent_mcp.aircraft.flight.field import LAPSE_MACH, SEA_LEVEL, Airport, FieldAircraft
from agent_mcp.aircraft.flight.high_lift import HighLift
from agent_mcp.aircraft.flight.performance import thrust_share
from agent_mcp.errors import InputError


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
