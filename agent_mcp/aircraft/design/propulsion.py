"""How many engines there are, and their cycle."""

from dataclasses import dataclass

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.cpacs.file_engines import stated_engines
from agent_mcp.aircraft.design import suitability

DEFAULT_COUNT = 2
DEFAULT_BPR = 5.5
DEFAULT_OPR = 30.0
# A result may list one of these beside another value that its call gave to the engine tool.
_OF_THE_AIRFRAME = f"{suitability.JET_TRANSPORT}; estimated masses and nacelles always use it"


@dataclass(frozen=True)
class Engines:
    count: int
    bpr: float
    opr: float
    static_thrust_n: float | None
    """Of one engine at sea level, if the file gives it."""


def engines(
    document: Document, count: int | None = None, bpr: float | None = None, opr: float | None = None
) -> Engines:
    stated = stated_engines(document)
    opr = opr or stated.opr
    if opr is None:
        document.assume("overall pressure ratio", DEFAULT_OPR, suitability.JET_TRANSPORT)
    return Engines(
        count=count or engine_count(document),
        bpr=bpr or bypass_ratio(document),
        opr=opr or DEFAULT_OPR,
        static_thrust_n=stated.static_thrust_n,
    )


def engine_count(document: Document) -> int:
    if count := stated_engines(document).count:
        return count
    document.assume("engines", DEFAULT_COUNT, _OF_THE_AIRFRAME)
    return DEFAULT_COUNT


def bypass_ratio(document: Document) -> float:
    if bpr := stated_engines(document).bpr:
        return bpr
    document.assume("bypass ratio", DEFAULT_BPR, _OF_THE_AIRFRAME)
    return DEFAULT_BPR
