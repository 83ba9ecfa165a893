"""A run as the result of a tool call: its record, its pictures and a link to its report."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastmcp import Context
from fastmcp.server.dependencies import get_http_request
from fastmcp.tools import ToolResult
from mcp_types import ContentBlock, InputRequiredResult, ResourceLink, TextContent
from pydantic import Field

from agent_mcp.runs.record import Run
from agent_mcp.server import fitting
from agent_mcp.server.following import Follower
from agent_mcp.server.pictures import pictures_of
from agent_mcp.swarm.core import Swarm
from agent_mcp.toolbox.caller import outcome_text

Document = dict[str, Any]
Reply = ToolResult | InputRequiredResult
Start = Callable[[], Awaitable[str]]
Wait = Annotated[float, Field(ge=0, le=3600, description="Seconds to wait for the run to stop.")]

USUAL_WAIT_S = 45
"""Many clients give up on a call after 60 s, and pictures may take ten."""
RUN_SCHEMA = {"type": "object", "additionalProperties": True}
_LINKS_SINCE = "2025-06-18"
_STEPS_IN_BRIEF = 12
_RESULT_CHARACTERS = 3_000


@dataclass(frozen=True)
class Replies:
    swarm: Swarm
    for_desktop: bool
    """The client is a model's own, which gives up after a minute and pays for every word."""

    def follower(self, context: Context, wait_s: float | None, **options: bool) -> Follower:
        if self.for_desktop:
            wait_s = USUAL_WAIT_S if wait_s is None else min(wait_s, USUAL_WAIT_S)
        return Follower(context, self.swarm, wait_s, **options)

    async def with_run(
        self, follower: Follower, start: Start, *, brief: bool = False, draw: bool = False
    ) -> Reply:
        run = await follower.follow(start)
        if not isinstance(run, Run):
            return run
        return await self.result(follower.context, run, brief=brief, draw=draw)

    async def result(
        self, context: Context, run: Run, *, brief: bool = False, draw: bool = False
    ) -> ToolResult:
        """The run as structured content. As text, `brief` keeps what a model needs."""
        fit = partial(_fitted, run, self._additions(run), brief or self.for_desktop)
        text, document, size = await asyncio.to_thread(fit) if run.is_long else fit()
        return ToolResult(await self._content(context, run, text, draw, size), document)

    async def text_result(
        self, context: Context, run: Run, parts: list[str], draw: bool
    ) -> ToolResult:
        """Texts about the run, as one string. The last has first claim on the room."""
        room, kept = fitting.MOST_FOR_A_RUN // 2, []
        for part in reversed(parts):
            kept.append(fitting.without_middle(part, room, record_uri(run)))
            room -= fitting.size_of(kept[-1])
        text = "\n".join(reversed(kept))
        content = await self._content(context, run, text, draw, 2 * fitting.size_of(text))
        return ToolResult(content, {"result": text}, meta={"fastmcp": {"wrap_result": True}})

    async def _content(
        self, context: Context, run: Run, text: str, draw: bool, size_of_rest: int
    ) -> list[ContentBlock]:
        room = fitting.MOST_CHARACTERS - size_of_rest
        pictures = await pictures_of(run, self.swarm, draw=draw or self.for_desktop, room=room)
        blocks: list[ContentBlock] = [TextContent(text=text), *pictures]
        assert context.request_context
        if run.report_path and context.request_context.protocol_version >= _LINKS_SINCE:
            uri = f"agent-mcp://runs/{run.run_id}/report"
            about = f"The report of this run. A person can open it at {report_url(run)}"
            blocks.append(
                ResourceLink(uri=uri, name="report", description=about, mime_type="text/html")
            )
        return blocks

    def _additions(self, run: Run) -> Document:
        additions: Document = {"report_url": report_url(run)} if run.report_path else {}
        return additions | ({"progress": self.progress_of(run)} if run.status == "running" else {})

    def progress_of(self, run: Run) -> list[Document]:
        now = datetime.now(UTC)
        return [
            {
                "step": step.id,
                "tool": step.tool,
                "message": event.text,
                "seconds": round((now - (step.started_at or now)).total_seconds(), 1),
            }
            for event in self.swarm.runs.under_way(run.run_id)
            if (step := event.step)
        ]


def report_url(run: Run) -> str:
    """Where a browser finds the report: on this server, or over stdio on the same disk."""
    with suppress(RuntimeError):
        return f"{get_http_request().base_url}runs/{run.run_id}"
    return Path(run.report_path or "").absolute().as_uri()


def record_uri(run: Run) -> str:
    return f"agent-mcp://runs/{run.run_id}/record"


def what_next(run: Run) -> str:
    if run.status == "running":
        return (
            f'Run {run.run_id} is still going. Call get_run(run_id="{run.run_id}", '
            f"wait_s={USUAL_WAIT_S}) until it stops, and do not start it again."
        )
    if run.status == "needs_approval":
        return "Only the user can approve. Tell them how, as the answer says; then call get_run."
    return ""


def _fitted(run: Run, additions: Document, brief: bool) -> tuple[str, Document, int]:
    """A reply's text and structured content, and their size.

    The text is shortened first, since it only repeats the structured content.
    """
    document = run.model_dump(mode="json") | additions
    room, size = fitting.MOST_FOR_A_RUN, fitting.size_of(document)
    text = "" if brief or 2 * size > room else _as_text(document)
    if not text or size + fitting.size_of(text) > room:
        # Each quotation mark and backslash in it is escaped once more.
        text = _as_text(fitting.without_largest(_in_brief(run, document), room // 4))
    if size > (left := room - fitting.size_of(text)):
        document = fitting.without_largest(document, left) | {"record_uri": record_uri(run)}
        size = fitting.size_of(document)
    return text, document, size + fitting.size_of(text)


def _as_text(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _in_brief(run: Run, document: Document) -> Document:
    steps = [
        {"id": step.id, "tool": step.tool, "outcome": outcome_text(step, _RESULT_CHARACTERS)}
        for step in run.current_steps[-_STEPS_IN_BRIEF:]
    ]
    kept = ("run_id", "status", "answer", "progress", "report_url")
    brief = {name: document.get(name) for name in kept}
    brief |= {"latest_steps": steps, "next": what_next(run)}
    return {name: value for name, value in brief.items() if value}
