"""What either planner makes of a request, before code completes and checks it."""

from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

Values = dict[str, list[Any]]


@dataclass(frozen=True)
class Reference:
    """A value that an earlier call will return."""

    slot: Slot
    within: str = ""
    """The path from the result field to the value: ".0.span_m"."""


@dataclass(eq=False)
class Call:
    """One planned use of a tool, which becomes a step of the workflow."""

    tool: ToolSpec
    values: Values = field(default_factory=dict)
    """Each parameter's values. Several fan the call out, unless the parameter takes a list.
    None at all keep its default, whatever other calls are given."""
    phase: int = 0
    """How often the request has said "then" before it. It builds on no skill of a later phase."""
    is_incidental: bool = False
    """It is made for its own results. Another call builds on it only if that needs it anyway."""
    after: list["Call"] = field(default_factory=list)
    """The calls that change its subject, though it takes none of their facts."""

    def copy(self) -> "Call":
        return replace(self, values=dict(self.values))

    def references(self) -> list[Reference]:
        """Those of its values that an earlier call will return."""
        return [v for values in self.values.values() for v in values if isinstance(v, Reference)]

    def rivals(self, name: str) -> list[str]:
        """The parameters that are set, and that cannot be given together with `name`."""
        groups = (group for group in self.tool.hints.exclusive if name in group)
        return [
            other for group in groups for other in group if other != name and self.values.get(other)
        ]


@dataclass(frozen=True, eq=False)
class Requirement:
    """A gate that is not yet tied to a step."""

    name: str
    options: dict[Slot, dict[str, Any]]
    """For each result that could be meant, the gate's `min`, `max` or `equals`: a value in that
    result's unit, or a `Reference` to another result."""
    within: str = ""
    """The path from the result field to the value: ".0.span_m"."""


@dataclass
class Draft:
    """The calls and limits that a request states, with no prerequisite added yet."""

    calls: list[Call]
    requirements: list[Requirement] = field(default_factory=list)
    excluded: dict[ToolSpec, str] = field(default_factory=dict)
    """The tools that the request rules out, each with the name that it used."""
    files: Values = field(default_factory=dict)
    """The files for each parameter. With several, each step that takes them runs once for each."""


class OffTopicError(Exception):
    """The request is not one for these tools."""
