"""The tools on a worker's desk: the few that its task calls for, and the swarm's own."""

from collections.abc import Collection, Mapping
from typing import Any

from agent_mcp.errors import ArgumentError
from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.toolbox.results import artifact_of
from agent_mcp.toolbox.spec import ToolSpec

REPORT_DONE, FIND_TOOLS, READ_ARTIFACT = "report_done", "find_tools", "read_artifact"
_ON_DESK = 12
_FOUND_AT_ONCE = 5
_PAGE_CHARS = 3_000


def _function(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }


def _own(name: str, description: str, **types: str) -> dict[str, Any]:
    properties = {parameter: {"type": kind} for parameter, kind in types.items()}
    return _function(
        name, description, {"type": "object", "properties": properties, "required": list(types)[:1]}
    )


_OWN = {
    REPORT_DONE: _own(
        REPORT_DONE, "End your turn, and say what was found or what failed.", summary="string"
    ),
    FIND_TOOLS: _own(
        FIND_TOOLS, "Search for tools that are not listed, by what they do.", query="string"
    ),
    READ_ARTIFACT: _own(
        READ_ARTIFACT,
        "Read the text behind an artifact: handle.",
        handle="string",
        offset="integer",
    ),
}


class Desk:
    def __init__(self, tools: Mapping[str, ToolSpec], supplied: Collection[str]) -> None:
        self.tools = tools
        self.shown = list(tools)
        """Most relevant first."""
        self._supplied = supplied

    async def lay_out(self, task: str) -> None:
        if len(self.tools) > _ON_DESK:
            self.shown = await self._search(task, _ON_DESK)

    def functions(self, has_artifacts: bool) -> list[dict[str, Any]]:
        offered = [self._as_function(self.tools[name]) for name in self.shown]
        own = [REPORT_DONE]
        if len(self.shown) < len(self.tools):
            own.append(FIND_TOOLS)
        if has_artifacts:
            own.append(READ_ARTIFACT)
        return offered + [_OWN[name] for name in own if name not in self.tools]

    def is_own(self, name: str) -> bool:
        return name in _OWN and name not in self.tools

    async def use_own(self, name: str, arguments: Mapping[str, Any]) -> str:
        if name == FIND_TOOLS:
            found = await self._search(str(arguments.get("query", "")), _FOUND_AT_ONCE)
            self.shown = list(dict.fromkeys(found + self.shown))[:_ON_DESK]
            return f"Now listed: {', '.join(found) or 'nothing new'}."
        try:
            artifact = artifact_of(arguments.get("handle"))
        except ArgumentError as error:
            return str(error)
        if artifact is None or artifact.suffix not in (".txt", ".json"):
            return "That is not the handle of a text. Pass it to a tool as an argument instead."
        text = artifact.read_text(encoding="utf-8", errors="replace")
        offset = max(arguments["offset"], 0) if isinstance(arguments.get("offset"), int) else 0
        end = offset + _PAGE_CHARS
        return text[offset:end] + (
            f"\n(More from offset {end}, of {len(text)}.)" if end < len(text) else ""
        )

    async def _search(self, query: str, limit: int) -> list[str]:
        ranked = await search_tools(query, list(self.tools.values()), limit)
        return [tool.name for tool in ranked]

    def _as_function(self, tool: ToolSpec) -> dict[str, Any]:
        """Without what code fills in, since a model that is shown a path parameter guesses one."""
        subject = (
            [tool.hints.subject.parameter]
            if tool.hints.subject and tool.hints.subject.parameter not in tool.required
            else []
        )
        hidden = {*self._supplied, *subject} & tool.parameters.keys()
        schema = tool.input_schema
        if hidden:
            properties = {
                name: value for name, value in tool.parameters.items() if name not in hidden
            }
            schema = {
                **schema,
                "properties": properties,
                "required": [name for name in tool.required if name not in hidden],
            }
        return _function(tool.name, tool.description, schema)
