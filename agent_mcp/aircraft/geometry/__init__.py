"""An aircraft's shape: its dimensions at once, and its solid from a cached job."""

from agent_mcp.aircraft.geometry.layout import Body, Layout, Section, Wing
from agent_mcp.aircraft.geometry.measuring import measure

__all__ = ["Body", "Layout", "Section", "Wing", "measure"]
