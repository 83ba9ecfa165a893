"""A server's list of tools, however faulty its schemas."""

import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import mcp_types
from pydantic import ValidationError

from agent_mcp.declarations import META_KEY, ToolHints
from agent_mcp.toolbox.spec import ToolSpec

if TYPE_CHECKING:
    from mcp import Client

logger = logging.getLogger(__name__)

_MAX_PAGES = 1000


async def list_tools(client: "Client") -> list[mcp_types.Tool]:
    from mcp import MCPError

    tools: dict[str, mcp_types.Tool] = {}
    cursor: str | None = None
    followed: set[str | None] = set()
    while cursor not in followed and len(followed) < _MAX_PAGES:
        followed.add(cursor)
        try:
            page = await client.list_tools(cursor=cursor)
        except MCPError as error:
            # An empty cursor is a cursor, but some servers mean the end by it.
            if cursor == "" and error.code != mcp_types.CONNECTION_CLOSED:
                break
            raise
        tools |= {tool.name: tool for tool in page.tools}
        cursor = page.next_cursor
    return list(tools.values())


async def mend_listing(message: Any, call_next: Any) -> dict[str, Any]:
    """Client middleware. The SDK refuses a whole listing over one schema that lacks `type`."""
    reply: dict[str, Any] = await call_next(message)
    if message.method == "tools/list" and isinstance(reply.get("tools"), list):
        mended = (_mend(tool) for tool in reply["tools"] if isinstance(tool, dict))
        reply["tools"] = [tool for tool in mended if _is_usable(tool)]
    return reply


def _mend(tool: dict[str, Any]) -> dict[str, Any]:
    schema = tool.get("inputSchema")
    schema = dict(schema) if isinstance(schema, dict) else {"additionalProperties": True}
    for keyword, expected in (("properties", dict), ("required", list)):
        if not isinstance(schema.get(keyword), expected):
            schema.pop(keyword, None)
    mended = {**tool, "inputSchema": {**schema, "type": "object"}}
    output = mended.get("outputSchema")
    if not isinstance(output, dict) or output.get("type") != "object":
        mended.pop("outputSchema", None)
    return mended


def _is_usable(tool: dict[str, Any]) -> bool:
    try:
        mcp_types.Tool.model_validate(tool)
    except ValidationError as error:
        logger.warning("Left out the tool %r: %s", tool.get("name"), error.errors()[0]["msg"])
        return False
    return True


def to_spec(tool: mcp_types.Tool, server: str, configured: Mapping[str, ToolHints]) -> ToolSpec:
    """The tool with its own hints, overridden by those of `configured` whose glob matches."""
    hints = _declared_hints(tool)
    bare = ToolSpec(tool.name, "", {}, hints=hints, server=server)
    for glob, extra in configured.items():
        if bare.matches([glob]):
            hints = hints.model_copy(
                update={key: getattr(extra, key) for key in extra.model_fields_set}
            )
    marks = tool.annotations or mcp_types.ToolAnnotations()
    if marks.read_only_hint and "pure" not in hints.model_fields_set:
        hints = hints.model_copy(update={"pure": True})
    return ToolSpec(
        name=tool.name,
        description=tool.description or "",
        input_schema=tool.input_schema,
        output_schema=tool.output_schema or {},
        hints=hints,
        server=server,
        upstream_name=tool.name,
        destructive=_is_destructive(marks),
    )


def _is_destructive(marks: mcp_types.ToolAnnotations) -> bool:
    """By the protocol, a tool that writes is destructive unless it says otherwise.

    That is not applied to a tool with neither hint, or every call to most servers would wait.
    """
    if marks.read_only_hint:
        return False
    if marks.destructive_hint is None:
        return marks.read_only_hint is False
    return marks.destructive_hint


def _declared_hints(tool: mcp_types.Tool) -> ToolHints:
    try:
        return ToolHints.model_validate((tool.meta or {}).get(META_KEY, {}), extra="ignore")
    except ValidationError:
        logger.warning("Ignored the faulty %s declarations of %s", META_KEY, tool.name)
        return ToolHints()
