"""What a planner is given, and what it returns."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_mcp.runs.record import StepRecord
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Gate, Workflow

FactsOf = Callable[[ToolSpec, dict[str, Any]], Awaitable[set[str]]]


async def _no_facts(tool: ToolSpec, inputs: dict[str, Any]) -> set[str]:
    return set()


@dataclass(frozen=True)
class Turn:
    """An earlier request of the same thread, and what came of it."""

    request: str
    workflow: Workflow | None = None
    question: str | None = None


@dataclass(frozen=True)
class PlanRequest:
    text: str
    tools: Sequence[ToolSpec]
    inputs: dict[str, Any] = field(default_factory=dict)
    """Files that the user supplied for a named parameter."""
    files: Sequence[str] = ()
    """Other files that the user supplied, bound by their name or suffix."""
    facts_of: FactsOf = _no_facts
    """The facts that the input files already hold for a tool."""
    earlier: Sequence[Turn] = ()
    results: Sequence[StepRecord] = ()
    """What this run has done so far, when it plans again."""
    task: str | None = None
    """The planner's share of the request. A model wrote it, so it is no source of values."""
    targets: Sequence[Gate] = ()
    """A project's gates, whose `value` is `field` or `tool.field`."""


@dataclass(frozen=True)
class Plan:
    """A workflow, a question, a reply or `off_topic`. With none of them, the run is finished."""

    workflow: Workflow | None = None
    question: str | None = None
    off_topic: bool = False
    plan_again: bool = False
    """The request depends on this workflow's results: run it, then plan with `results`."""
    run_once: bool = False
    """The user wants no second, refined run."""
    unread: tuple[str, ...] = ()
    """The phrases, as typed, on which the built-in planner gave up."""
    reply: str | None = None
    """The whole answer to a request that needs no tool, such as "What can you do?"."""
