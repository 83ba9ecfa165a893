"""The swarm as an OpenAI-style chat model, for chat front ends."""

import json
import re
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from typing import Any

from fastmcp import FastMCP
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from agent_mcp.errors import AgentMcpError, BusyError, InputError
from agent_mcp.models.completion import read_messages
from agent_mcp.runs.events import Event
from agent_mcp.runs.record import Run
from agent_mcp.swarm.core import Swarm

# The protocol has no session, so the run id that ends each reply is what ties a thread together.
_RUN_ID = re.compile(r"Run ([0-9]{8}-[0-9]{6}-[0-9a-f]{8})\s*$")


def add_chat_api(server: FastMCP, swarm: Swarm) -> None:
    @server.custom_route("/v1/models", methods=["GET"])
    async def list_models(_request: Request) -> Response:
        model = {
            "id": swarm.settings.name,
            "object": "model",
            "created": 0,
            "owned_by": "agent-mcp",
        }
        return JSONResponse({"object": "list", "data": [model]})

    @server.custom_route("/v1/chat/completions", methods=["POST"])
    async def chat_completions(request: Request) -> Response:
        try:
            body = await request.json()
            prompt, thread_id = _read_turn(body, swarm)
            events = swarm.stream(prompt, thread_id=thread_id)
            accepted = await anext(events)
        except ValueError:
            return _error(InputError("The body is not JSON."))
        except AgentMcpError as error:
            return _error(error)
        assert accepted.run
        head = {
            "id": f"chatcmpl-{accepted.run.run_id}",
            "created": int(time.time()),
            "model": swarm.settings.name,
        }
        if body.get("stream"):
            return StreamingResponse(_chunks(head, events), media_type="text/event-stream")
        [run] = [event.run async for event in events if event.run]
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": _reply(run)},
            "finish_reason": "stop",
        }
        return JSONResponse({**head, "object": "chat.completion", "choices": [choice]})


def _read_turn(body: Any, swarm: Swarm) -> tuple[str, str]:
    messages = read_messages(body.get("messages") if isinstance(body, dict) else None)
    if messages[-1].type != "human":
        raise InputError("The last message must be the user's.")
    replies = [message.text for message in messages if message.type == "ai"]
    thread_id = None
    if replies and (earlier := _RUN_ID.search(replies[-1])):
        with suppress(InputError):  # pruned, or from another server
            thread_id = swarm.store.get(earlier[1]).thread_id
    return messages[-1].text, thread_id or secrets.token_hex(8)


async def _chunks(head: dict[str, Any], events: AsyncGenerator[Event, None]) -> AsyncIterator[str]:
    """Progress streams as reasoning. The answer comes whole, since code builds it last."""

    def chunk(finish_reason: str | None = None, **delta: str) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        document = {**head, "object": "chat.completion.chunk", "choices": [choice]}
        return f"data: {json.dumps(document)}\n\n"

    async with aclosing(events):
        yield chunk(role="assistant", content="")
        async for event in events:
            yield (
                chunk(content=_reply(event.run))
                if event.run
                else chunk(reasoning_content=f"{event.text}\n")
            )
    yield chunk("stop")
    yield "data: [DONE]\n\n"


def _reply(run: Run) -> str:
    return f"{run.answer}\n\nRun {run.run_id}"


def _error(error: AgentMcpError) -> Response:
    status = 429 if isinstance(error, BusyError) else 400
    return JSONResponse({"error": {"message": str(error), "type": error.kind}}, status)
