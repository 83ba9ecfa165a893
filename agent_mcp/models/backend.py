"""One request to one kind of model server, with no retries and no mending."""

from collections.abc import Sequence
from typing import Protocol

from langchain_core.messages import AIMessage, BaseMessage

from agent_mcp.errors import ModelError
from agent_mcp.models.interface import Capabilities, Schema, Tool


class TransientError(ModelError):
    """The request failed in a way that the next one may not."""


class Backend(Protocol):
    name: str
    identity: str
    capabilities: Capabilities

    async def send(
        self,
        messages: Sequence[BaseMessage],
        tools: Sequence[Tool],
        schema: Schema | None,
        attempt: int,
    ) -> AIMessage:
        """Never given both tools and a schema: together they make Ollama suppress the calls."""

    async def aclose(self) -> None: ...
