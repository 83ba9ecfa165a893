from agent_mcp.declarations import META_KEY
from agent_mcp.errors import error_of_kind


async def call_tool(client, tool, arguments):
    """A FastMCP client's call, with the result and the errors that the toolbox would give."""
    reply = await client.call_tool(tool, arguments, raise_on_error=False)
    if reply.is_error:
        kind = (reply.meta or {}).get(META_KEY, {}).get("error")
        raise error_of_kind(kind, reply.content[0].text)
    return reply.structured_content
