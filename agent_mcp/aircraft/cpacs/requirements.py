"""The top-level requirements that a file states, under the names of CPACS 2 and of CPACS 3."""

from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.document import Document

_NAUTICAL_MILE_M = 1852
# No aircraft is designed for 25 km, and none flies 25,000 km.
_LONGEST_RANGE_KM = 25_000


def _requirement(document: Document, *paths: str) -> float | None:
    places = (f"{path}{leaf}" for path in paths for leaf in ("/actual", "/required"))
    overall = elements.find(document.model, "global")
    plain = [path for path in paths if elements.find(overall, f"{path}/required") is None]
    return elements.positive(overall, *places, *plain)


def stated_seats(document: Document) -> int | None:
    seats = _requirement(document, "payload/paxSeats", "paxSeats")
    return None if seats is None else round(seats)


def stated_cruise_mach(document: Document) -> float | None:
    return _requirement(document, "performanceTargets/cruiseMach", "machCruise")


def stated_cruise_altitude_m(document: Document) -> float | None:
    return _requirement(document, "performanceTargets/initialCruiseAltitude")


def stated_design_range_m(document: Document) -> float | None:
    value = _requirement(document, "designRange")
    if value is not None and value < _LONGEST_RANGE_KM:
        source = f"the file's designRange of {value:g} is too short for metres, so it is read as km"
        document.assume("design range", round(value * 1000 / _NAUTICAL_MILE_M), source, "nmi")
        return value * 1000
    return value
