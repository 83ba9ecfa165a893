"""What either planner makes of a request, before code completes and checks it."""

from dataclasses import dataclass, field
from typing import Any

from agent_mcp.swarm.planning.reading import Requirement
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec


@dataclass(frozen=True)
class Reference:
    """A value that an earlier call will return."""

    slot: Slot


@dataclass(eq=False)
class Call:
    tool: ToolSpec
    values: dict[str, list[Any]] = field(default_factory=dict)
    """Each parameter's values. Several fan the call out, unless the parameter takes a list."""

    def copy(self) -> "Call":
        return Call(self.tool, dict(self.values))

    def rivals(self, name: str) -> list[str]:
        """The parameters that are set, and that cannot be given together with `name`."""
        groups = (group for group in self.tool.hints.exclusive if name in group)
        return [
            other for group in groups for other in group if other != name and other in self.values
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


def is_sequential(tool: ToolSpec) -> bool:
    """A tool that declares no dependence may act on a state, so order and repetition matter."""
    return not (tool.hints.needs or tool.hints.provides or tool.hints.carries)
