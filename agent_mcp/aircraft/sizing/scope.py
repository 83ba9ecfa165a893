"""Refusing at once what these methods cannot size."""

from collections.abc import Mapping
from dataclasses import replace

from agent_mcp.aircraft.design import Aircraft, cabin
from agent_mcp.aircraft.design.aircraft import known
from agent_mcp.aircraft.design_parameters import Given
from agent_mcp.aircraft.resolving import defaults
from agent_mcp.aircraft.resolving.seats import DENSEST_OVER_USUAL_SEATS
from agent_mcp.aircraft.sizing import trends
from agent_mcp.aircraft.sizing.values import SizingValues
from agent_mcp.errors import InputError, MissingInputError


def check_can_design(seats: float, given: Mapping[str, Given | None]) -> None:
    """Raise unless these seats and a range are enough to design a new airliner from."""
    fewest, most = trends.SEATS
    if not fewest <= seats <= most:
        raise InputError(
            f"A new aircraft has {fewest} to {most} seats, not {seats:g}: the methods are those of "
            "single-deck jet airliners."
        )
    if given.get("design_range_nmi") is None:
        raise MissingInputError("For what range? A new aircraft needs design_range_nmi.")


def check_is_a_jet_airliner(
    aircraft: Aircraft, settled: SizingValues, held: dict[str, float]
) -> None:
    """Raise if the speed or the cabin is no jet airliner's. `held` are its new dimensions."""
    values = settled.values
    if values.get("design_mach", 1) < defaults.SLOWEST_JET_MACH:
        raise InputError(
            f"An airliner slower than Mach {defaults.SLOWEST_JET_MACH} has propellers, and only "
            "jets can be sized. Give a higher design_mach."
        )
    if not held.keys() & {"fuselage_length_m", "fuselage_width_m"}:
        return
    drawn = replace(known(aircraft.dimensions), **held)
    size = drawn.fuselage_length_m, drawn.fuselage_width_m
    if unlike := defaults.unlike_a_cabin(*size):
        raise InputError(f"No airliner has {unlike}. Give other seats, or another fuselage.")
    seats = values.get("num_passengers", known(aircraft.requirements.seats))
    cabins = known(aircraft.airframe).fuselage_count
    most = int(DENSEST_OVER_USUAL_SEATS * cabins * cabin.seats_in(*size))
    if seats > most and settled.given.keys() & {"fuselage_length_m", "fuselage_width_m"}:
        raise InputError(
            "A fuselage of {:.1f} m by {:.2f} m".format(*size)
            + f" holds at most about {most} seats, not {seats:.0f}. Give a larger one, or "
            "leave it out to have it sized."
        )
