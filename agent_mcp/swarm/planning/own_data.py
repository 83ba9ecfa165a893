"""Keeping an input file's own data, so that a further result in a request changes no other."""

import itertools
import re
from contextlib import suppress

from agent_mcp.errors import InputError
from agent_mcp.swarm.planning.draft import Call, Values
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.toolbox.spec import ToolSpec


def is_asked_for(tool: ToolSpec, text: str) -> bool:
    """Whether the text holds a name by which the tool is asked to replace other data."""
    names = tool.hints.replaces.unless if tool.hints.replaces else []
    return any(re.search(rf"(?i)(?<![a-z]){re.escape(name)}", text) for name in names)


async def keep_own_data(calls: list[Call], request: PlanRequest, files: Values) -> None:
    """Tell each call that would replace what a file holds whether the request asks for that.

    A follow-up keeps the answer that its first request was given, unless it names the tool itself.
    """
    for call in calls if files else ():
        hints = call.tool.hints
        if hints.replaces and await _facts_in(files, call, request) & set(hints.provides):
            if is_asked_for(call.tool, request.text):
                call.values[hints.replaces.kept_by] = [False]
            else:
                call.values.setdefault(hints.replaces.kept_by, [True])


async def _facts_in(files: Values, call: Call, request: PlanRequest) -> set[str]:
    facts: set[str] = set()
    for paths in itertools.product(*files.values()):
        # A file that cannot be read holds nothing to keep, and the call itself will say why.
        with suppress(InputError):
            facts |= await request.facts_of(call.tool, dict(zip(files, paths, strict=True)))
    return facts
