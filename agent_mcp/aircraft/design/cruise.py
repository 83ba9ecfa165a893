"""The cruise Mach number and altitude."""

from dataclasses import dataclass

from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.cpacs import Document, requirements
from agent_mcp.aircraft.design import suitability

DEFAULT_MACH = 0.78
DEFAULT_ALTITUDE_FT = 35_000
_SLOWEST_JET_MACH = 0.65


@dataclass(frozen=True)
class CruisePoint:
    mach: float
    altitude_ft: float

    @property
    def altitude_m(self) -> float:
        return self.altitude_ft * METRES_PER_FOOT


def cruise_point(
    document: Document,
    mach: float | None = None,
    altitude_ft: float | None = None,
    purpose: str = "cruise",
) -> CruisePoint:
    """`purpose` names the assumptions, so that the design point is not taken for the one flown."""
    if mach is None:
        mach = requirements.stated_cruise_mach(document)
    if altitude_ft is None and (altitude_m := requirements.stated_cruise_altitude_m(document)):
        altitude_ft = round(altitude_m / METRES_PER_FOOT, 1)
    if mach is None:
        unknown = "Mach number and altitude" if altitude_ft is None else "Mach number"
        suitability.require_swept_wing(document, f"At what {unknown}?")
        mach = DEFAULT_MACH
        document.assume(f"{purpose} Mach", mach, suitability.JET_TRANSPORT)
    if altitude_ft is None:
        is_fast = mach >= _SLOWEST_JET_MACH
        require = suitability.require_transport if is_fast else suitability.require_swept_wing
        require(document, "At what altitude?")
        altitude_ft = DEFAULT_ALTITUDE_FT
        document.assume(f"{purpose} altitude", altitude_ft, suitability.JET_TRANSPORT, "ft")
    return CruisePoint(mach, altitude_ft)
