"""The most passengers that an aircraft's cabin takes."""

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Aircraft, cabin
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.masses import Airframe
from agent_mcp.errors import MissingInputError

# One class at the least pitch, against two classes.
DENSEST_OVER_USUAL_SEATS = 1.3


def usual_seats(frame: Airframe) -> int:
    """Return the seats of a two-class layout, in all of an airframe's cabins."""
    return frame.fuselage_count * cabin.seats_in(frame.fuselage_length_m, frame.fuselage_width_m)


def check_cabin_holds(aircraft: Aircraft, passengers: int, remedy: str) -> None:
    """Raise if no cabin layout seats the passengers. `remedy` ends the error's advice."""
    seats = if_known(aircraft.requirements.seats)
    if seats is None or passengers <= seats:
        return
    # Seats that an earlier call chose may be a dense layout already.
    usual = if_known((aircraft.as_filed or aircraft).requirements.seats) or seats
    if frame := if_known(aircraft.airframe):
        usual = max(usual, usual_seats(frame))
    if passengers > (most := max(round(DENSEST_OVER_USUAL_SEATS * usual), seats)):
        raise MissingInputError(
            f"How many passengers? The aircraft has {seats} seats, and its cabin would take about "
            f"{most} at most, not {passengers}. Give fewer, or {remedy}."
        )


def warn_if_crowded(document: Document, baseline: Aircraft, variant: Aircraft) -> None:
    """Warn if a change leaves more seats than the variant's fuselage takes."""
    before, after = if_known(baseline.airframe), if_known(variant.airframe)
    seats = if_known(variant.requirements.seats)
    if not (before and after and seats):
        return
    # A baseline may be denser than any one deck, as with two decks.
    density = (if_known(baseline.requirements.seats) or 0) / usual_seats(before)
    most = round(max(density, DENSEST_OVER_USUAL_SEATS) * usual_seats(after))
    if seats > most:
        document.warn(
            f"A fuselage of {after.fuselage_length_m:.1f} m by {after.fuselage_width_m:.2f} m "
            f"holds at most about {most} seats, and these figures are for {seats}. Give fewer as "
            "num_passengers."
        )
