"""The tools that a worker is shown: the few that its task calls for, and some built-in ones."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.toolbox.spec import ToolSpec

REPORT_DONE, FIND_TOOLS, READ_ARTIFACT = "report_done", "find_tools", "read_artifact"
ASK_USER = "ask_user"
_SHOWN_AT_ONCE = 12
_FOUND_AT_ONCE = 5


def _function(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }


def _built_in(name: str, description: str, **types: str) -> dict[str, Any]:
    properties = {parameter: {"type": kind} for parameter, kind in types.items()}
    return _function(
        name, description, {"type": "object", "properties": properties, "required": list(types)[:1]}
    )


_BUILT_IN = {
    REPORT_DONE: _built_in(
        REPORT_DONE, "End your turn, and say what was found or what failed.", summary="string"
    ),
    ASK_USER: _built_in(
        ASK_USER,
        "End your turn because a value is missing, or no tool can do what is asked.",
        question="string",
    ),
    FIND_TOOLS: _built_in(
        FIND_TOOLS, "Search for tools that are not listed, by what they do.", query="string"
    ),
    READ_ARTIFACT: _built_in(
        READ_ARTIFACT,
        "Read a text or see a picture: a given file by its name, or an artifact: handle.",
        handle="string",
        offset="integer",
    ),
}


class WorkerTools:
    """The tools that a worker's model is shown, which are few even where the swarm has many."""

    def __init__(
        self, tools: Mapping[str, ToolSpec], supplied: Collection[str], may_ask: bool
    ) -> None:
        self.tools = tools
        self.shown = list(tools)
        """Most relevant first."""
        self._supplied = frozenset(supplied)
        self._built_in = [
            name for name in _BUILT_IN if name not in tools and (may_ask or name != ASK_USER)
        ]

    async def lay_out(self, task: str) -> None:
        """Choose the tools that suit the task, if there are too many to show all."""
        if len(self.tools) > _SHOWN_AT_ONCE:
            self.shown = await self._search(task, _SHOWN_AT_ONCE)

    def functions(self, can_read: bool) -> list[dict[str, Any]]:
        """The shown tools and the built-in ones, as function definitions for the model."""
        needed = {FIND_TOOLS: len(self.shown) < len(self.tools), READ_ARTIFACT: can_read}
        offered = [_as_function(self.tools[name], self._supplied) for name in self.shown]
        return offered + [_BUILT_IN[name] for name in self._built_in if needed.get(name, True)]

    def is_built_in(self, name: str) -> bool:
        """Whether it is one that the loop answers itself, such as `report_done`."""
        return name in self._built_in

    async def find(self, query: str) -> str:
        """Show the tools that match the query, and return the reply for the model."""
        found = await self._search(query, _FOUND_AT_ONCE)
        self.shown = list(dict.fromkeys(found + self.shown))[:_SHOWN_AT_ONCE]
        return f"Now listed: {', '.join(found) or 'nothing new'}."

    def put_one_away(self, keep: int) -> bool:
        """Stop listing the least relevant tool, which `find_tools` can bring back."""
        return len(self.shown) > keep and bool(self.shown.pop())

    async def _search(self, query: str, limit: int) -> list[str]:
        ranked = await search_tools(query, list(self.tools.values()), limit)
        return [tool.name for tool in ranked]


@lru_cache(maxsize=256)
def _as_function(tool: ToolSpec, supplied: frozenset[str]) -> dict[str, Any]:
    """Without what code fills in, since a model that is shown a path parameter guesses one."""
    subject = (
        [tool.hints.subject.parameter]
        if tool.hints.subject and tool.hints.subject.parameter not in tool.required
        else []
    )
    hidden = {*supplied, *subject} & tool.parameters.keys()
    schema = tool.input_schema
    if hidden:
        properties = {name: value for name, value in tool.parameters.items() if name not in hidden}
        schema = {
            **schema,
            "properties": properties,
            "required": [name for name in tool.required if name not in hidden],
        }
    return _function(tool.name, tool.description, schema)
