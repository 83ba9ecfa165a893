"""What a run has done so far of a workflow, for a planner that is asked again."""

from typing import Any

from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.workflow.format import Workflow


def _is_call(record: StepRecord, tool: str, arguments: dict[str, Any]) -> bool:
    return record.tool == tool and arguments.items() <= record.arguments.items()


def is_step_of(record: StepRecord, workflow: Workflow) -> bool:
    return any(_is_call(record, *call) for call in calls_in(workflow))


def has_run(workflow: Workflow, request: PlanRequest) -> bool:
    """Whether running it would only repeat what this run has done, or fail as it has failed."""
    records = request.results
    if any(record.error and is_step_of(record, workflow) for record in records):
        return True
    return all(any(_is_call(record, *call) for record in records) for call in calls_in(workflow))
