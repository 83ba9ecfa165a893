from contextlib import AsyncExitStack

import pytest
from fastmcp import Client

from agent_mcp.declarations import META_KEY
from agent_mcp.errors import error_of_kind
from agent_mcp.skills import load_skills


@pytest.fixture(scope="session")
def run_skill():
    """`await run_skill(name, arguments, *servers)`, against FastMCP servers in this process."""
    skills = {skill.name: skill for skill in load_skills()}

    async def run(name, arguments, *servers):
        async with AsyncExitStack() as stack:
            clients = {}
            for server in servers:
                client = await stack.enter_async_context(Client(server))
                clients |= {tool.name: client for tool in await client.list_tools()}

            async def call(tool, arguments):
                if tool in skills:
                    return await skills[tool].run(arguments, call)
                reply = await clients[tool].call_tool(tool, arguments, raise_on_error=False)
                if reply.is_error:
                    kind = (reply.meta or {}).get(META_KEY, {}).get("error")
                    raise error_of_kind(kind, reply.content[0].text)
                return reply.structured_content

            return await call(name, arguments)

    return run
