"""What the six discipline servers share as MCP servers."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, Self, TypeVar

from fastmcp import FastMCP
from fastmcp.server.dependencies import get_context
from fastmcp.tools import ToolResult
from pydantic import BaseModel, ConfigDict

from agent_mcp import __version__, jobs, progress
from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.parameters import AIRCRAFT, DESIGN
from agent_mcp.declarations import META_KEY, ToolHints, field
from agent_mcp.disk import packing
from agent_mcp.errors import AgentMcpError

Function = TypeVar("Function", bound=Callable[..., Awaitable[BaseModel]])


class Solver(BaseModel):
    name: str
    version: str


class MassGroups(BaseModel):
    """The parts of the operating empty mass."""

    structure_kg: float = field(
        "Wing, tails, fuselage, gear and nacelles.", label="structure", unit="kg"
    )
    propulsion_kg: float = field(
        "Engines, their controls and the fuel system.", label="propulsion", unit="kg"
    )
    systems_kg: float = field(
        "Controls, power, avionics and air conditioning.", label="systems", unit="kg"
    )
    furnishings_kg: float = field(
        "Seats, galleys and cabin fittings.", label="furnishings", unit="kg"
    )
    operator_items_kg: float = field(
        "Crew, catering, oil and unusable fuel.", label="operator items", unit="kg"
    )

    @classmethod
    def of(cls, groups: Mapping[str, Mapping[str, float]]) -> Self:
        """Sum the items of each group, given in kg."""
        return cls(**{f"{name}_kg": sum(items.values()) for name, items in groups.items()})


class DisciplineResult(BaseModel):
    """The fields that every discipline's result has."""

    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")

    cpacs_path: Path = field("A new CPACS file that holds these results.")
    assumptions: list[Assumption]
    warnings: list[str] = field(
        "What a signing engineer should know about this result.", default=[]
    )
    unusable: list[str] = field("Why these figures must not be relied on.", default=[])
    method: str
    solver: Solver


def discipline_server(name: str, instructions: str) -> FastMCP:
    return FastMCP(name, instructions=instructions, version=__version__)


def tool(server: FastMCP, **hints: Any) -> Callable[[Function], Function]:
    """Serve an async function as a pure tool, and leave it callable as plain Python.

    `hints` are the fields of `ToolHints`. A tool that is not internal works on an aircraft.
    """
    on_aircraft = {} if hints.get("internal") else {"carries": ["cpacs_path"], "subject": AIRCRAFT}
    declared = ToolHints.model_validate(
        {"pure": True, **on_aircraft, **hints, "uses": [DESIGN, *hints.get("uses", [])]}
    )

    def register(function: Function) -> Function:
        @wraps(function)
        async def served(**arguments: Any) -> ToolResult:
            return await _answer(function(**arguments), function.__module__.rpartition(".")[0])

        server.tool(
            served,
            meta={META_KEY: declared.model_dump(exclude_defaults=True)},
            annotations={"readOnlyHint": True},
        )
        return function

    return register


async def _answer(call: Awaitable[BaseModel], discipline: str) -> ToolResult:
    messages: asyncio.Queue[str | None] = asyncio.Queue()
    relay = asyncio.create_task(_relay_progress(messages))
    try:
        with (
            packing.in_study(_study_points()),
            progress.listening(messages.put_nowait),
            jobs.watching_outcomes() as outcomes,
            jobs.watching_outcomes(discipline) as own_outcomes,
        ):
            result = await call
    except AgentMcpError as error:
        return ToolResult(str(error), is_error=True, meta={META_KEY: {"error": error.kind}})
    else:
        messages.put_nowait(None)
        await relay
    finally:
        relay.cancel()
    # A tool that only looked up another discipline's result has still done its own work.
    cached = bool(own_outcomes) and all(outcome.cached for outcome in outcomes)
    return ToolResult(
        structured_content=result.model_dump(mode="json"), meta={META_KEY: {"cached": cached}}
    )


def _study_points() -> int:
    """How many points the swarm says that this call's study has."""
    request = get_context().request_context
    return int(((request and request.meta) or {}).get(META_KEY, {}).get("study_points", 1))


async def _relay_progress(messages: asyncio.Queue[str | None]) -> None:
    context = get_context()
    sent = 0
    while (message := await messages.get()) is not None:
        sent += 1
        await context.report_progress(sent, message=message)
