"""Serving the swarm."""

import sys

from fastmcp import FastMCP

from agent_mcp import __version__
from agent_mcp.config import Settings
from agent_mcp.server.chat_api import add_chat_api
from agent_mcp.server.contract_tools import ContractTools
from agent_mcp.server.listening import Listener
from agent_mcp.server.logs import log_as_json
from agent_mcp.server.pages import add_pages
from agent_mcp.server.resources import add_resources
from agent_mcp.server.run_tools import RunTools
from agent_mcp.swarm.core import Swarm


def build_server(swarm: Swarm) -> FastMCP:
    server = FastMCP(
        swarm.settings.name,
        instructions=(
            "An agent swarm for engineering. Give it a plain-English request with query_agent."
        ),
        version=__version__,
    )
    ContractTools(swarm).add_to(server)
    RunTools(swarm).add_to(server)
    add_resources(server, swarm)
    add_chat_api(server, swarm)
    add_pages(server, swarm)
    return server


async def serve_swarm(settings: Settings) -> None:
    log_as_json()
    is_stdio = settings.transport == "stdio"
    listener = None if is_stdio else Listener(settings, settings.http_host, settings.http_port)
    async with Swarm(settings, from_network=True) as swarm:
        server = build_server(swarm)
        swarm.load_graph()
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
