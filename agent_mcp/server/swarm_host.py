"""Serving the swarm."""

import sys
from importlib import import_module

from fastmcp import FastMCP

from agent_mcp import __version__
from agent_mcp.config import Settings
from agent_mcp.server.chat_api import add_chat_api
from agent_mcp.server.contract_tools import ContractTools
from agent_mcp.server.inherited_tools import InheritedTools
from agent_mcp.server.introduction import Introduction
from agent_mcp.server.listening import Listener
from agent_mcp.server.logs import log_as_json
from agent_mcp.server.pages import add_pages
from agent_mcp.server.replies import Replies
from agent_mcp.server.resources import add_resources
from agent_mcp.server.run_tools import RunTools
from agent_mcp.swarm.core import Swarm


async def build_server(swarm: Swarm, for_desktop: bool = False) -> FastMCP:
    server, replies = FastMCP(swarm.settings.name, version=__version__), Replies(swarm, for_desktop)
    ContractTools(replies).add_to(server)
    RunTools(replies).add_to(server)
    await InheritedTools(replies).add_to(server)
    server.add_middleware(Introduction(server, swarm))
    add_resources(server, swarm)
    add_chat_api(server, swarm)
    add_pages(server, swarm)
    return server


async def serve_swarm(settings: Settings, for_desktop: bool = False) -> None:
    """`for_desktop` serves over stdio, to a client that gives up on a call after a minute."""
    log_as_json()
    is_stdio = for_desktop or settings.transport == "stdio"
    listener = None if is_stdio else Listener(settings, settings.http_host, settings.http_port)
    async with Swarm(settings, from_network=True) as swarm:
        server = await build_server(swarm, for_desktop)
        import_module("agent_mcp.swarm.graph")  # or the first client would wait a second for it
        swarm.resume_interrupted()
        ready = [
            f"Model: {swarm.model_name}",
            f"MCP ready: {len(await server.list_tools())} tool(s) registered",
        ]
        if listener:
            ready[:0] = [f"Listening on {listener.url}/mcp", f"Reports: {listener.url}/runs"]
            # Runs stop first, so that a dropped client connection is not taken for a cancellation.
            await listener.serve(listener.mcp_app(server), ready, before_closing=swarm.runs.aclose)
        else:
            print("\n".join(ready), file=sys.stderr, flush=True)
            await server.run_stdio_async(show_banner=False)
