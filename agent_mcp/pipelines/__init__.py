"""SmartMDAO code, written by a model or a person: checked, run in a sandbox, and recorded."""

from agent_mcp.pipelines.constraint import Constraint
from agent_mcp.pipelines.record import Limits, PipelineRecord
from agent_mcp.pipelines.running import (
    run_agent_pipeline,
    run_agent_pipeline_async,
    run_agent_task,
    run_agent_task_async,
)

__all__ = [
    "Constraint",
    "Limits",
    "PipelineRecord",
    "run_agent_pipeline",
    "run_agent_pipeline_async",
    "run_agent_task",
    "run_agent_task_async",
]
