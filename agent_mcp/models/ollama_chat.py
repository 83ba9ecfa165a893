"""Chat through langchain-ollama, mended where it or the client beneath it loses something."""

import json
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import aclosing
from typing import Any, Self

import httpx
from langchain_core.messages import AIMessage, BaseMessage
from langchain_ollama import ChatOllama
from pydantic import model_validator

from agent_mcp.errors import ModelError
from agent_mcp.models.backend import TransientError
from agent_mcp.models.interface import ContextOverflowError, Schema, Tool
from agent_mcp.models.ollama_service import OllamaModel, OllamaService
from agent_mcp.models.replies import ends_in_a_loop
from agent_mcp.models.schemas import for_grammar
from agent_mcp.redaction import redact

_MAX_REPLY_TOKENS = 4096
_TEMPERATURES = (0.0, 0.5, 0.8)
"""Repeatable at first; a retry at zero would only repeat the fault."""
_FORMAT_WITHOUT_THINKING_SINCE = (0, 21, 1)
_PARTS_BETWEEN_LOOP_CHECKS = 64


class _MendedChatOllama(ChatOllama):
    """Posts its own request: the `ollama` client strips tool schemas and cannot forbid cuts."""

    http: httpx.AsyncClient

    @model_validator(mode="after")
    def _set_clients(self) -> Self:
        return self

    async def _acreate_chat_stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, **kwargs: Any
    ) -> AsyncIterator[Mapping[str, Any] | str]:
        parameters = self._chat_params(messages, stop, **kwargs)
        body = {key: value for key, value in parameters.items() if value is not None}
        _name_tool_results(body["messages"])
        # ASCII escapes, because a tool's text may hold a lone surrogate that UTF-8 cannot.
        content = json.dumps({**body, "truncate": False, "shift": False})
        async with self.http.stream(
            "POST", "/api/chat", content=content, headers={"Content-Type": "application/json"}
        ) as response:
            if response.is_error:
                await response.aread()
                wait = response.headers.get("Retry-After")
                raise _failure(self.model, response.status_code, response.text, wait)
            reply = await self._gather(response)
        yield reply

    async def _gather(self, response: httpx.Response) -> dict[str, Any]:
        """The stream as one part. Leaving it early closes the request, which stops the model."""
        pieces: dict[str, list[str]] = {"content": [], "thinking": []}
        calls: list[dict[str, Any]] = []
        part: dict[str, Any] = {}
        async with aclosing(_parts(response)) as parts:
            async for part in parts:
                if part.get("error"):
                    raise _failure(self.model, 500, json.dumps(part))
                message = part.get("message") or {}
                calls += message.get("tool_calls") or []
                for kind, gathered in pieces.items():
                    gathered.append(message.get(kind) or "")
                    due = len(gathered) % _PARTS_BETWEEN_LOOP_CHECKS == 0
                    if due and ends_in_a_loop("".join(gathered)):
                        raise TransientError("it repeated itself without end")
        if not part.get("done") or part.get("done_reason") == "load":
            raise TransientError("its reply broke off")
        for call in calls:
            # Given as text, the arguments are decoded once, and a string of JSON stays a string.
            arguments = call["function"].get("arguments") or {}
            if not isinstance(arguments, str):
                call["function"]["arguments"] = json.dumps(arguments)
        return {**part, "message": {"content": "".join(pieces["content"]), "tool_calls": calls}}


async def _parts(response: httpx.Response) -> AsyncGenerator[dict[str, Any], None]:
    # Split as bytes: `aiter_lines` also breaks at U+0085, which JSON strings may hold unescaped.
    rest = b""
    async for chunk in response.aiter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        for line in filter(bytes.strip, lines):
            yield json.loads(line)
    if rest.strip():
        yield json.loads(rest)


def _name_tool_results(messages: list[dict[str, Any]]) -> None:
    """Chat templates label a result with `tool_name`, which langchain-ollama leaves out."""
    names = {}
    for message in messages:
        for call in message.get("tool_calls", []):
            names[call["id"]] = call["function"]["name"]
        if message.get("tool_call_id") in names:
            message["tool_name"] = names[message["tool_call_id"]]


def _failure(model: str, status: int, body: str, retry_after: str | None = None) -> ModelError:
    try:
        reason = redact(str(json.loads(body)["error"]))[:300]
    except (ValueError, KeyError, TypeError):
        reason = f"HTTP {status}"
    if re.search("context (length|size|window)", reason):
        return ContextOverflowError(f"The prompt does not fit the context of {model}: {reason}.")
    if status == 429 or (status >= 500 and "memory" not in reason):
        return TransientError(f"Ollama said: {reason}", retry_after)
    return ModelError(f"Ollama refused the request to {model}: {reason}.")


class OllamaBackend:
    def __init__(self, service: OllamaService, model: OllamaModel) -> None:
        self.name, self.identity, self.capabilities = model.name, model.identity, model.capabilities
        self._service = service
        self._format_needs_thinking = (
            (0, 0, 0) < model.server_version < _FORMAT_WITHOUT_THINKING_SINCE
        )
        self._chat = _MendedChatOllama(model=model.name, http=service.http, disable_streaming=True)

    async def send(
        self,
        messages: Sequence[BaseMessage],
        tools: Sequence[Tool],
        schema: Schema | None,
        attempt: int,
        restating: bool = False,
    ) -> AIMessage:
        # Thinking costs most of a reply's time, so it is kept for when a plain try has failed.
        think = attempt > 0 or (schema is not None and self._format_needs_thinking)
        try:
            return await self._chat.ainvoke(
                list(messages),
                tools=list(tools) or None,
                format=None if schema is None else for_grammar(schema),
                reasoning=think if self.capabilities.thinking else None,
                options={
                    # The same for every call: a change makes Ollama load the model again.
                    "num_ctx": self.capabilities.context_tokens,
                    "num_predict": _MAX_REPLY_TOKENS,
                    "temperature": _TEMPERATURES[attempt],
                    "seed": attempt + 1,
                    # The default penalty turns a second "rises" into "falls". A retry keeps it,
                    # since the fault may have been a loop.
                    **({"repeat_penalty": 1.0} if restating and not attempt else {}),
                },
            )
        except httpx.ReadTimeout as error:
            raise ModelError(f"{self.name} fell silent. Try a smaller model.") from error
        except httpx.HTTPError as error:
            if isinstance(error, httpx.ConnectError):
                await self._service.start()
            raise TransientError(f"Ollama at {self._service.address} did not answer") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise TransientError(f"the exchange could not be read ({error})") from error

    async def aclose(self) -> None:
        await self._service.aclose()
