"""An aircraft's design values: from the call, else from its file, else from a stated default.

Every default is recorded on the document as an assumption. Where one does not suit the aircraft,
a `MissingInputError` asks for the value.
"""

from agent_mcp.aircraft.design.cabin import payload
from agent_mcp.aircraft.design.cruise import CruisePoint, cruise_point
from agent_mcp.aircraft.design.performance import (
    Flight,
    Inspection,
    drag_polar,
    engine_deck,
    flight,
    inspect,
)
from agent_mcp.aircraft.design.propulsion import Engines, engines
from agent_mcp.aircraft.design.sizing import masses

__all__ = [
    "CruisePoint",
    "Engines",
    "Flight",
    "Inspection",
    "cruise_point",
    "drag_polar",
    "engine_deck",
    "engines",
    "flight",
    "inspect",
    "masses",
    "payload",
]
