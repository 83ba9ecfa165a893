"""Telling a call that is made only for its own results from one that others are to build on.

"Block fuel and the static margin" must give the fuel that "block fuel" gives, though the tool for
the static margin makes a drag polar too.
"""

from collections.abc import Sequence

from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.own_data import is_asked_for
from agent_mcp.swarm.planning.shared_values import offered
from agent_mcp.swarm.planning.toolset import builds_on
from agent_mcp.toolbox.spec import ToolSpec


def is_an_unnamed_rival(tool: ToolSpec, text: str, catalogue: Catalogue) -> bool:
    """Whether it would replace the usual tool's result, though the request does not name it."""
    return bool(tool.hints.replaces) and catalogue.is_special(tool) and not is_asked_for(tool, text)


def mark_incidental(calls: Sequence[Call], text: str, catalogue: Catalogue) -> None:
    """Set `is_incidental` on calls that are not named, and give no other call a new value."""
    for call in calls:
        if call.tool.hints.replaces is None or is_asked_for(call.tool, text):
            continue
        takers = (other for other in calls if builds_on(other.tool, call.tool))
        has_no_news = any(
            call.values.items() <= offered(other, call, catalogue).items() for other in takers
        )
        could_differ = call.values or catalogue.has_rivals(call.tool)
        call.is_incidental = catalogue.is_special(call.tool) or bool(could_differ and has_no_news)


def mark_as_before(calls: Sequence[Call]) -> None:
    """Set `is_incidental` on an earlier plan's calls, in which such a call comes late."""
    earlier: set[ToolSpec] = set()
    for call in calls:
        is_late = any(builds_on(tool, call.tool) for tool in earlier)
        call.is_incidental = bool(call.tool.hints.replaces) and is_late and call.tool not in earlier
        earlier.add(call.tool)
