"""The ways of carrying MCP to a server. This imports the SDK, which takes half a second."""

import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
import httpx2
import mcp_types
from anyio.abc import UNIXSocketStream
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.sse import sse_client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage

from agent_mcp.config import ServerEntry
from agent_mcp.disk import paths
from agent_mcp.errors import UpstreamError
from agent_mcp.toolbox.server_log import masked_log
from agent_mcp.toolbox.stray_output import without_stray_output

_MAX_REPLY_BYTES = 256 * 2**20
_NETWORK_VARIABLES = (
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
)
_SIGN_IN = "it wants you to sign in; run `agent-mcp login NAME --yaml F`"


@asynccontextmanager
async def over_http(entry: ServerEntry) -> AsyncIterator[Any]:
    assert entry.url
    async with (
        _http_client(entry) as client,
        streamable_http_client(
            entry.url,
            http_client=client,
            max_sse_event_size=_MAX_REPLY_BYTES,
            keep_open_on_network_error=True,
        ) as streams,
    ):
        yield streams


@asynccontextmanager
async def over_sse(entry: ServerEntry) -> AsyncIterator[Any]:
    """The HTTP transport of the 2024 protocol."""
    assert entry.url
    async with sse_client(
        entry.url,
        httpx_client_factory=lambda *_, **__: _http_client(entry),
        max_sse_event_size=_MAX_REPLY_BYTES,
    ) as streams:
        yield streams


def _http_client(entry: ServerEntry) -> httpx2.AsyncClient:
    assert entry.url
    auth = None
    if paths.sign_in(entry.url).exists() and "authorization" not in map(str.lower, entry.headers):
        from agent_mcp.toolbox.sign_in import SavedSignIn

        auth = SavedSignIn(entry.url, _ask_for_sign_in)
    return httpx2.AsyncClient(
        headers=entry.headers,
        auth=auth,
        # A solver may be silent for an hour; the toolbox sets the deadline.
        timeout=httpx2.Timeout(10, read=None, pool=None),
        # Servers close an idle connection after 5 s; a call sent just then would be lost.
        limits=httpx2.Limits(max_connections=None, keepalive_expiry=2),
        event_hooks={"response": [] if auth else [_explain_refusal]},
    )


def _ask_for_sign_in(_page: str) -> None:
    raise UpstreamError(_SIGN_IN)


async def _explain_refusal(response: httpx2.Response) -> None:
    if response.status_code != 401:
        return
    token = 'set `headers: {Authorization: "Bearer ${TOKEN}"}`'
    if "resource_metadata" in response.headers.get("WWW-Authenticate", ""):
        raise UpstreamError(f"{_SIGN_IN}, or {token}")
    raise UpstreamError(f"it wants a token; {token}")


@asynccontextmanager
async def over_stdio(
    command: list[str], env: dict[str, str], folder: Path | None
) -> AsyncIterator[Any]:
    env = _way_out() | env
    server = StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=folder)
    with masked_log("servers.log") as log:
        async with (
            stdio_client(server, errlog=log) as (printed, outgoing),  # type: ignore[arg-type]
            without_stray_output(printed) as incoming,
        ):
            yield incoming, outgoing


def _way_out() -> dict[str, str]:
    """What `uvx` and `npx` need behind a proxy. A proxy's password is not given away."""
    return {
        name: value
        for name, value in os.environ.items()
        if name.upper() in _NETWORK_VARIABLES and "@" not in value
    }


@asynccontextmanager
async def over_socket(connected: socket.socket) -> AsyncIterator[Any]:
    """As over stdio, a message to a line, but through a Unix socket."""
    to_client, incoming = anyio.create_memory_object_stream[SessionMessage]()
    outgoing, from_client = anyio.create_memory_object_stream[SessionMessage]()

    async def read() -> None:
        lines = BufferedByteReceiveStream(connection)
        with to_client, suppress(anyio.IncompleteRead, anyio.BrokenResourceError):
            while True:
                line = await lines.receive_until(b"\n", _MAX_REPLY_BYTES)
                message = mcp_types.jsonrpc_message_adapter.validate_json(line, by_name=False)
                await to_client.send(SessionMessage(message))

    async def write() -> None:
        with from_client, suppress(anyio.BrokenResourceError):
            async for sent in from_client:
                line = sent.message.model_dump_json(by_alias=True, exclude_unset=True)
                await connection.send(f"{line}\n".encode())

    with to_client, incoming, outgoing, from_client:
        connection = await UNIXSocketStream.from_socket(connected)
        async with connection, anyio.create_task_group() as pumps:
            pumps.start_soon(read)
            pumps.start_soon(write)
            yield incoming, outgoing
            pumps.cancel_scope.cancel()
