"""What either planner makes of a request, before code completes and checks it."""

from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.swarm.planning.reading import Requirement
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

Values = dict[str, list[Any]]


@dataclass(frozen=True)
class Reference:
    """A value that an earlier call will return."""

    slot: Slot


@dataclass(eq=False)
class Call:
    tool: ToolSpec
    values: Values = field(default_factory=dict)
    """Each parameter's values. Several fan the call out, unless the parameter takes a list.
    None at all keep its default, whatever other calls are given."""
    turn: int = 0
    """That of the token which asks for it."""
    ends_a_loop: bool = False
    """It is made once, though the calls before it are made for each value of a list."""

    def copy(self) -> "Call":
        return replace(self, values=dict(self.values))

    def rivals(self, name: str) -> list[str]:
        """The parameters that are set, and that cannot be given together with `name`."""
        groups = (group for group in self.tool.hints.exclusive if name in group)
        return [
            other for group in groups for other in group if other != name and self.values.get(other)
        ]


@dataclass
class Draft:
    calls: list[Call]
    requirements: list[Requirement] = field(default_factory=list)
    excluded: dict[ToolSpec, str] = field(default_factory=dict)
    """The tools that the request rules out, each with the name that it used."""
    inputs: dict[str, Any] = field(default_factory=dict)
    """The files of an earlier turn that still hold."""


class OffTopicError(Exception):
    """The request is not one for these tools."""
