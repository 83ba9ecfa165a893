"""Reading CPACS files, and adding results to copies of them."""

from agent_mcp.aircraft.cpacs.deck import EngineDeck, ThrottleLine
from agent_mcp.aircraft.cpacs.document import Document, load
from agent_mcp.aircraft.cpacs.flights import FlownMission
from agent_mcp.aircraft.cpacs.masses import Masses
from agent_mcp.aircraft.cpacs.polar import DragPolar, PolarCurve

__all__ = [
    "Document",
    "DragPolar",
    "EngineDeck",
    "FlownMission",
    "Masses",
    "PolarCurve",
    "ThrottleLine",
    "load",
]
