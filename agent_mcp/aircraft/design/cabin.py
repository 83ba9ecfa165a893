"""Passengers and payload."""

from agent_mcp.aircraft.cpacs import Document, Masses, requirements
from agent_mcp.aircraft.cpacs.masses import stated_masses
from agent_mcp.aircraft.design import suitability
from agent_mcp.errors import MissingInputError

PASSENGER_KG = 95

_LIGHTEST_PASSENGER_KG = 70
_SEAT_OR_AISLE_WIDTH_M = 0.5
_CABIN_SHARE_OF_WIDTH = 0.94
_MOST_ABREAST_ON_ONE_AISLE = 6
_COCKPIT_AND_TAIL_CONE_IN_WIDTHS = 2.6
_CABIN_LENGTH_PER_ROW_M = 1.1


def seats_in(length_m: float, width_m: float) -> int:
    """Seats of a two-class cabin on one deck, in a fuselage of this size.

    A row takes 1.1 m with its share of galleys, lavatories and exits (Scholz, Aircraft Design,
    ch. 6). Within about 20% of typical layouts, from regional jets to twin aisles.
    """
    places = int(_CABIN_SHARE_OF_WIDTH * width_m / _SEAT_OR_AISLE_WIDTH_M)
    abreast = max(min(places - 1, _MOST_ABREAST_ON_ONE_AISLE), places - 2)
    cabin_m = max(length_m - _COCKPIT_AND_TAIL_CONE_IN_WIDTHS * width_m, length_m / 2)
    return abreast * round(cabin_m / _CABIN_LENGTH_PER_ROW_M)


def seats(document: Document, question: str = "How many passengers?") -> int:
    """The seats that the aircraft is furnished with."""
    if (estimate := document.peek(Masses)) and estimate.passengers is not None:
        document.assume("passengers", estimate.passengers, f"as in {estimate.source}")
        return estimate.passengers
    if stated := requirements.stated_seats(document):
        return stated
    body = suitability.require_cabin(document, question)
    count = seats_in(body.length_m, body.width_m) * suitability.cabin_count(document, body)
    size = f"{body.length_m:.1f} m by {body.width_m:.2f} m"
    document.assume("passengers", count, f"two-class seats in a fuselage of {size}")
    return count


def mass_of_passengers(document: Document, count: int) -> float:
    document.assume("mass per passenger", PASSENGER_KG, "default, with baggage", "kg")
    return float(count * PASSENGER_KG)


def payload(
    document: Document, payload_kg: float | None = None, passengers: int | None = None
) -> float:
    """The whole payload in kg. One that is given includes any passengers."""
    if payload_kg is not None:
        if passengers and payload_kg < passengers * _LIGHTEST_PASSENGER_KG:
            raise MissingInputError(
                f"What is the whole payload? {payload_kg:,.0f} kg cannot include {passengers} "
                f"passengers. If it is cargo beside them, give a payload of "
                f"{payload_kg + passengers * PASSENGER_KG:,.0f} kg."
            )
        return payload_kg
    if passengers is not None:
        return mass_of_passengers(document, passengers)
    if (estimate := document.peek(Masses)) and estimate.design_payload_kg is not None:
        document.assume("payload", estimate.design_payload_kg, f"as in {estimate.source}", "kg")
        return estimate.design_payload_kg
    if stated_kg := stated_masses(document).payload_kg:
        return stated_kg
    return mass_of_passengers(document, seats(document, "What payload?"))
