"""The swarm's tool for coupled problems that no other tool covers."""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from agent_mcp.declarations import ToolHints, field
from agent_mcp.errors import ArgumentError, SolverError
from agent_mcp.pipelines.record import Backend, Optimum
from agent_mcp.pipelines.running import run_agent_task_async
from agent_mcp.toolbox.spec import ToolSpec


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: str = field("The whole problem in words: equations, unknowns, objective and limits.")
    inputs: dict[str, Any] = field("The given values, by name.", default={})
    backend: Backend = field("The optimiser.", default="scipy")


class _Result(BaseModel):
    outputs: dict[str, Any] = field("Every computed variable.", headline=True)
    units: dict[str, str] = field("The unit of each output that declares one.")
    optimum: Optimum | None = field("The objective, design and constraints of an optimisation.")
    warnings: list[str]
    record_path: Path = field("The code and every attempt, as JSON.")


SPEC = ToolSpec(
    name="smartmdao_solve",
    description=(
        "Solve coupled equations, a fixed point or a constrained optimisation that the request "
        "itself states and no other tool covers. A model writes SmartMDAO code, which is checked "
        "and run in a sandbox."
    ),
    input_schema=_Arguments.model_json_schema(),
    output_schema=_Result.model_json_schema(),
    hints=ToolHints(
        aliases=["SmartMDAO", "pipeline"],
        examples=[
            "Minimise the surface of a box of a given volume",
            "Solve these two coupled equations for y1 and y2",
            "Find the optimum of the Sellar problem",
            "Maximise this function subject to these constraints",
            "Iterate these rules until the set stops changing",
            "Write a pipeline for this multidisciplinary analysis",
        ],
    ),
)


async def solve(
    arguments: Mapping[str, Any], call_model: Callable[[str], Awaitable[str]]
) -> dict[str, Any]:
    """Handle one call of `SPEC`. Raises `SolverError` when no attempt succeeds."""
    try:
        asked = _Arguments.model_validate(arguments)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise ArgumentError(f"{SPEC.name}: {faults}.") from None
    record = await run_agent_task_async(asked.task, asked.inputs, call_model, backend=asked.backend)
    if record.status != "success":
        raise SolverError(
            f"No pipeline worked in {len(record.attempts)} attempts. The last: {record.error} "
            f"See {record.record_path}."
        )
    result = record.model_dump(mode="json", include=set(_Result.model_fields))
    result["warnings"].append("A model wrote these equations. Read them in the pipeline's record.")
    return result
