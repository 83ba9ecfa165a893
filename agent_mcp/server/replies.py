"""How a run reaches an MCP client: its progress, and its questions to a person."""

import asyncio
import itertools
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import mcp_types
from fastmcp import Context
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from agent_mcp.runs.events import Event, Listener
from agent_mcp.runs.record import Run
from agent_mcp.swarm.core import Swarm

_HEARTBEAT_S = 15
_APPROVAL_FORM = {
    "type": "object",
    "properties": {"approve": {"type": "boolean", "title": "Approve", "default": False}},
    "required": ["approve"],
}


async def with_progress(context: Context, wait: Callable[[Listener], Awaitable[Run]]) -> Run:
    """Relay the run's events as progress, with a heartbeat for clients that time out on silence."""
    events: asyncio.Queue[Event] = asyncio.Queue()

    async def relay() -> None:
        for count in itertools.count(1):
            text = "still working"
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_S):
                    event = await events.get()
                    text = "finished" if event.kind == "ended" else event.text
            await context.report_progress(count, message=text)

    relaying = asyncio.create_task(relay())
    try:
        return await wait(events.put_nowait)
    finally:
        relaying.cancel()


async def see_through(
    context: Context,
    swarm: Swarm,
    start: Callable[[Listener], Awaitable[Run]],
    wait_s: float | None = None,
) -> Run | mcp_types.InputRequiredResult:
    """Carry a run out, putting its approvals to the person behind the client where it can ask.

    On the stateless protocol the question is this call's result, and the client calls again
    with the answer and our sealed state. `wait_s` bounds the wait after each decision.
    """

    async def act_on(reply: Any, run: Run) -> Run:
        """A dismissed question decides nothing, and the run goes on waiting."""
        if not isinstance(reply, mcp_types.ElicitResult) or reply.action == "cancel":
            return run
        approved = reply.action == "accept" and (reply.content or {}).get("approve") is True
        return await with_progress(
            context, lambda listener: swarm.decide(run, approved, listener, wait_s)
        )

    if context.request_state:
        run_id, asked = json.loads(context.request_state)
        run = swarm.store.get(run_id)
        if _question(run) == asked:
            run = await act_on((context.input_responses or {}).get("approval"), run)
            if _question(run) == asked:
                return run
    else:
        run = await with_progress(context, start)
    can_ask = mcp_types.ClientCapabilities(elicitation=mcp_types.ElicitationCapability())
    while run.status == "needs_approval" and context.session.check_client_capability(can_ask):
        asked = _question(run)
        assert context.request_context
        if context.request_context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            form = mcp_types.ElicitRequestFormParams(message=asked, requested_schema=_APPROVAL_FORM)
            return mcp_types.InputRequiredResult(
                input_requests={"approval": mcp_types.ElicitRequest(params=form)},
                request_state=json.dumps([run.run_id, asked]),
            )
        reply = await context.session.elicit_form(asked, _APPROVAL_FORM, context.request_id)
        run = await act_on(reply, run)
        if _question(run) == asked:
            break
    return run


def _question(run: Run) -> str:
    return "\n".join(
        f"Approve {call.tool}({json.dumps(call.arguments)}), step {call.step}? {call.reason}"
        for call in run.approvals
    )
