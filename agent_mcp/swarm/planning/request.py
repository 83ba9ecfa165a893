"""What a planner is given, and what it returns."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Literal

from agent_mcp.runs.record import StepRecord, ValueSource
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Gate, Workflow

FactsOf = Callable[[ToolSpec, dict[str, Any]], Awaitable[set[str]]]
Undecided = Literal["tool", "parameter"]
"""Which tool to run, or which parameter a value is for."""


async def _no_facts(tool: ToolSpec, inputs: dict[str, Any]) -> set[str]:
    return set()


@dataclass(frozen=True)
class Rest:
    """The part of a plan that waits for results."""

    text: str
    """The request in English, as the built-in planner read it or as a model restated it."""
    items: list[dict[str, Any]] | None = None
    """What remains of a model's plan. Without them, the built-in planner reads `text` again."""
    stages: tuple[Workflow, ...] = ()
    """Those that run before it, and the sources of their values."""
    sources: tuple[ValueSource, ...] = ()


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
    undecided: Undecided | None = None
    """The kind of the built-in planner's question, if it only asks for a choice to be made."""
    reply: str | None = None
    """The whole answer to a request that needs no tool, such as "What can you do?"."""
    rest: Rest | None = None
    explain: bool = False
    """The user wants an explanation, and not results alone."""
    reading: str = ""
    """What the workflow does, in words, where only a model has read the request so."""
    sources: tuple[ValueSource, ...] = ()
    offers: tuple["Plan", ...] = ()
    """The plans that the question numbers, of which the user may choose one."""
    for_user: bool = False
    """No other agent could answer the question in the user's place."""
    needs_worker: bool = False
    """It is off topic for a planner only because its calls cannot be known in advance."""


@dataclass(frozen=True)
class Turn:
    """An earlier request of the same thread, and what came of it."""

    request: str
    workflow: Workflow | None = None
    question: str | None = None
    answer: str = ""
    offers: Sequence[Plan] = ()


@dataclass(frozen=True)
class PlanRequest:
    """All that a planner is given: the request, the tools, the files and the thread's turns."""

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
    instructions: Mapping[str, str] = field(default_factory=dict)
    """What each tool server says about using its tools."""
    unfinished: Plan | None = None
    """The plan that has just run, if more was to follow its results."""

    def path_of(self, name: str) -> str:
        """The path of the supplied file that has this name, or else the name itself."""
        supplied = (*self.files, *map(str, self.inputs.values()))
        return next((p for p in supplied if PurePath(p).name.casefold() == name.casefold()), name)

    @property
    def has_new_files(self) -> bool:
        """Whether it comes with a file that the thread's last plan did not read."""
        known = {*map(str, self.last_workflow.inputs.values())} if self.last_workflow else set()
        return not known.issuperset(map(str, (*self.inputs.values(), *self.files)))

    @property
    def last_workflow(self) -> Workflow | None:
        """The workflow of the thread's latest turn that had one."""
        return next((turn.workflow for turn in reversed(self.earlier) if turn.workflow), None)
