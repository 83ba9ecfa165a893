"""The tool servers that installed packages offer through the `agent_mcp.servers` entry point.

As a program, serves the named one over stdio; with no name, prints the tools of them all.
"""

import asyncio
import json
import os
import sys
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from agent_mcp.processes import kill_tree


def bundled_servers() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="agent_mcp.servers")}


async def _listings() -> dict[str, list[Any]]:
    return {
        name: [
            tool.to_mcp_tool().model_dump(mode="json", by_alias=True, exclude_none=True)
            for tool in await point.load().list_tools()
        ]
        for name, point in bundled_servers().items()
    }


async def _serve(name: str) -> None:
    await bundled_servers()[name].load().run_stdio_async(show_banner=False, log_level="WARNING")
    # The swarm has hung up. Nothing here is worth an orderly exit, and the swarm is waiting.
    kill_tree(os.getpid())


if __name__ == "__main__":
    if len(sys.argv) > 1:
        asyncio.run(_serve(sys.argv[1]))
    else:
        print(json.dumps(asyncio.run(_listings())))
