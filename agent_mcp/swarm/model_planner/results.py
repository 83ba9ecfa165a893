"""Finding the result that a model's plan refers to, and its value once there is one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_mcp.disk.yaml_files import suggestion
from agent_mcp.runs.fields import study_of
from agent_mcp.runs.record import StepRecord, value_at
from agent_mcp.swarm.model_planner.arithmetic import Operand
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.planning.draft import Reference
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec

RESULT_REFERENCE = re.compile(r"\$\{([^{}]+)\}")
"""`${tool.field}`, or `${field}`."""


class NotYetKnownError(Exception):
    """The plan goes on only once this tool has run."""

    def __init__(self, tool: ToolSpec) -> None:
        self.tool = tool


@dataclass
class ResultFinder:
    """Finds the tool result that a name in a model's plan refers to."""

    toolset: Toolset
    records: Sequence[StepRecord]
    """What this run has done."""
    planned: list[ToolSpec] = field(default_factory=list)
    """The tools of the calls so far, which have yet to run."""
    is_rehearsal: bool = False
    """The plan is only being checked, so any number will do for a result that is to come."""

    def find(self, path: str) -> list[Reference]:
        """Each result that `tool.field` or `field` may mean, the likeliest first."""
        path = path.strip().removeprefix("${").removesuffix("}")
        tools = self.toolset.tools
        named = max((name for name in tools if path.startswith(f"{name}.")), key=len, default="")
        name, dot, within = path[len(named) + bool(named) :].partition(".")
        ran = [tools[record.tool] for record in reversed(self.records) if record.tool in tools]
        near = [*self.toolset.with_prerequisites(reversed(self.planned)), *ran]
        others = sorted(tools.values(), key=self.toolset.is_special)
        among = [tools[named]] if named else dict.fromkeys([*near, *others])
        slots = [s for tool in among for s in self.toolset.results[tool] if s.is_called(name)]
        slots = [slot for slot in slots if not slot.nested]
        # A tool that lists no results may give any.
        silent = [tool for tool in ([tools[named]] if named else near) if not tool.results]
        if not slots and re.fullmatch(r"[\w-]+", name):
            slots = [Slot(tool, name, {}) for tool in silent[:1]]
        if not slots or not re.fullmatch(r"(?:[\w-]+(?:\.[\w-]+)*)?", within):
            known = {slot.name for tool in among for slot in self.toolset.results[tool]}
            raise PlanFaultError(f"Nothing here computes {name}.", suggestion(name, known).strip())
        return [Reference(slot, dot + within) for slot in slots]

    def is_to_come(self, reference: Reference) -> bool:
        tool = reference.slot.tool
        has_run = any(record.tool == tool.name for record in self.records)
        return tool in self.planned or not has_run

    def value(self, reference: Reference) -> Any:
        """As the latest step of its tool gave it. Raises NotYetKnownError before that has run."""
        slot = reference.slot
        if self.is_to_come(reference):
            if self.is_rehearsal:
                return 1.0
            raise NotYetKnownError(slot.tool)
        *_, last = records = [record for record in self.records if record.tool == slot.tool.name]
        step = study_of(last)
        if sum(study_of(record) == step for record in records) > 1:
            raise PlanFaultError(f"{slot.tool.name} gave several values of {slot.label}.")
        value = value_at(last.result, (slot.name + reference.within).split("."))
        if value is None:
            raise PlanFaultError(f"{slot.tool.name} gave no {slot.label}.")
        return value

    def operand(self, path: str) -> Operand:
        reference = self.find(path)[0]
        value = self.value(reference)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise PlanFaultError(f"{reference.slot.label} is not a number.")
        return Operand(value, (None,) if reference.within else reference.slot.units)
