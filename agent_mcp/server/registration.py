"""Serving a function as a tool, with our errors as plain tool errors."""

import logging
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError

from agent_mcp.errors import AgentMcpError
from agent_mcp.redaction import redact


def register(server: FastMCP, function: Callable[..., Awaitable[Any]], **options: Any) -> None:
    @wraps(function)
    async def served(**arguments: Any) -> Any:
        try:
            return await function(**arguments)
        except AgentMcpError as error:
            raise ToolError(redact(str(error)), log_level=logging.INFO) from None

    server.tool(served, **options)
