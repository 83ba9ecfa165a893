"""Chat models behind one interface. Importing this package loads no model library."""

from agent_mcp.models.completion import complete
from agent_mcp.models.interface import Capabilities, ChatModel, ContextOverflowError
from agent_mcp.models.resolving import resolve_model
from agent_mcp.models.usage import Usage, metering

__all__ = [
    "Capabilities",
    "ChatModel",
    "ContextOverflowError",
    "Usage",
    "complete",
    "metering",
    "resolve_model",
]
