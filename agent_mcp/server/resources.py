"""Reports, records and artifacts as MCP resources, and skills as MCP prompts."""

import asyncio
import mimetypes
from collections.abc import Callable
from pathlib import Path

from fastmcp import FastMCP
from fastmcp.exceptions import ResourceError
from fastmcp.resources import ResourceContent, ResourceResult

from agent_mcp.runs.record import value_at
from agent_mcp.runs.returned_files import as_returned
from agent_mcp.swarm.core import Swarm

_ANY_BYTES = "application/octet-stream"
# Python's own table. A system's may take a `.vtu` mesh for another program's format.
_TYPES = mimetypes.MimeTypes()


def add_resources(server: FastMCP, swarm: Swarm) -> None:
    @server.resource("agent-mcp://runs/{run_id}/report", mime_type="text/html")
    async def report(run_id: str) -> str:
        """A run's self-contained report."""
        run = await swarm.store.get_without_blocking(run_id)
        return (await swarm.finished_report(run)).read_text(encoding="utf-8")

    @server.resource("agent-mcp://runs/{run_id}/record", mime_type="application/json")
    async def record(run_id: str) -> str:
        """A run's whole record, however large."""
        run = await swarm.store.get_without_blocking(run_id)
        return await asyncio.to_thread(run.as_json, with_intact=True)

    @server.resource("agent-mcp://runs/{run_id}/steps/{step_id}/{field}", mime_type=_ANY_BYTES)
    async def result_file(run_id: str, step_id: str, field: str) -> ResourceResult:
        """The file or files that a field of a step's result names: a mesh, or `attachments`."""
        run = await swarm.store.get_without_blocking(run_id)
        results = {step.id: step.result or {} for step in run.steps}
        value = value_at(results.get(step_id), field.split("."))
        listed = value if isinstance(value, list) else [value]
        if not (names := [name for name in listed if isinstance(name, str) and "://" not in name]):
            raise ResourceError(f"Step {step_id} of that run has no file under {field}.")
        return _contents([as_returned(Path(swarm.orders.located(name))) for name in names])

    @server.resource("agent-mcp://artifacts/{digest}/{name}", mime_type=_ANY_BYTES)
    async def artifact(digest: str, name: str) -> ResourceResult:
        """The file behind the handle artifact:DIGEST/NAME."""
        return _contents([Path(swarm.orders.located(f"artifact:{digest}/{name}"))])

    for skill in swarm.usable_skills:
        server.prompt(_giving(skill.instructions), name=skill.name, description=skill.description)


def _contents(paths: list[Path]) -> ResourceResult:
    return ResourceResult(
        [
            ResourceContent(
                path.read_bytes(), _TYPES.guess_type(path, strict=False)[0] or _ANY_BYTES
            )
            for path in paths
        ]
    )


def _giving(instructions: str) -> Callable[[], str]:
    return lambda: instructions
