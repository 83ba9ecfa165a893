"""The top-level requirements that a file states, under the names of CPACS 2 and of CPACS 3."""

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs import elements
from agent_mcp.aircraft.cpacs.document import Document
from agent_mcp.errors import InputError

# No aircraft is designed for 25 km, and none flies 25,000 km.
_LONGEST_RANGE_KM = 25_000
_HIGHEST_CRUISE_M = 18_000
_HIGHEST_CRUISE_FT = 65_000


def _requirement(document: Document, *paths: str) -> float | None:
    places = (f"{path}{leaf}" for path in paths for leaf in ("/actual", "/required"))
    overall = elements.find(document.model, "global")
    plain = [path for path in paths if elements.find(overall, f"{path}/required") is None]
    return elements.positive(overall, *places, *plain)


def stated_seats(document: Document) -> int | None:
    seats = _requirement(document, "payload/paxSeats", "paxSeats")
    return None if seats is None else round(seats)


def stated_cruise_mach(document: Document) -> float | None:
    mach = _requirement(document, "performanceTargets/cruiseMach", "machCruise")
    if mach is not None and mach >= 1:
        raise InputError(
            f"The file's cruise Mach number is {mach:g}, and these methods hold only below 1. "
            "Correct it, or give a Mach number in the request."
        )
    return mach


def stated_cruise_altitude_m(document: Document) -> float | None:
    value = _requirement(document, "performanceTargets/initialCruiseAltitude", "altCruise")
    if value is not None and value > _HIGHEST_CRUISE_FT:
        raise InputError(
            f"The file's cruise altitude of {value:,.0f} is too high for metres and for feet. "
            "Correct it, or give an altitude in the request."
        )
    if value is not None and value > _HIGHEST_CRUISE_M:
        source = f"{value:g} is too high for metres"
        document.assume("unit of the file's cruise altitude", "feet", source)
        return value * METRES_PER_FOOT
    return value


def stated_design_range_m(document: Document) -> float | None:
    value = _requirement(document, "designRange")
    if value is not None and value < _LONGEST_RANGE_KM:
        source = f"the file's designRange of {value:g} is too short for metres, so it is read as km"
        document.assume(
            "design range", round(value * 1000 / METRES_PER_NAUTICAL_MILE), source, "nmi"
        )
        return value * 1000
    return value
