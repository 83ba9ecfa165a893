"""Reading CPACS files, and adding results to copies of them."""

from agent_mcp.aircraft.cpacs.document import Document, load

__all__ = ["Document", "load"]
