"""From the entries of `mcp_urls` to connections."""

import asyncio
import hashlib
import json
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2
import mcp_types
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from agent_mcp import jobs, paths
from agent_mcp.bundled import bundled_servers
from agent_mcp.config import BUNDLED, ServerEntry, Settings
from agent_mcp.errors import SetupError, UpstreamError
from agent_mcp.toolbox.connection import Connection

_HOST_PROGRAM = (sys.executable, "-P", "-m", "agent_mcp.bundled")
_MAX_REPLY_BYTES = 256 * 2**20


async def open_connections(settings: Settings) -> list[Connection]:
    """One connection for each server, under distinct names. None has been started."""
    connections: list[Connection] = []
    for entry in settings.mcp_urls:
        if entry.url == BUNDLED:
            connections += await _bundled_connections(settings)
        elif entry.command:
            folder = settings.source and settings.source.parent
            transport = partial(_stdio, entry.command, entry.env, folder)
            connections.append(Connection(entry.name or _name_of(entry), transport))
        else:
            connections.append(Connection(entry.name or _name_of(entry), partial(_http, entry)))
    taken: set[str] = set()
    for position, connection in enumerate(connections, start=1):
        if connection.name in taken:
            connection.name += str(position)
        taken.add(connection.name)
    return connections


def _name_of(entry: ServerEntry) -> str:
    """`http://lab:8010/aero/mcp` is "aero", and `http://lab:8000/mcp` is "lab_8000"."""
    if entry.command:
        name = Path(next((word for word in reversed(entry.command) if word[:1] != "-"), "")).stem
    else:
        address = urlsplit(entry.url or "")
        folders = [part for part in address.path.split("/") if part not in ("", "mcp")]
        name = folders[-1] if folders else f"{address.hostname}_{address.port or ''}"
    name = re.sub(r"[^A-Za-z0-9-]+", "_", name).strip("_")
    return name if name[:1].isalpha() else f"server_{name}"


@asynccontextmanager
async def _http(entry: ServerEntry) -> AsyncIterator[Any]:
    assert entry.url
    async with (
        httpx2.AsyncClient(
            headers=entry.headers,
            # A solver may be silent for an hour; the toolbox sets the deadline.
            timeout=httpx2.Timeout(10, read=None, pool=None),
            # Servers close an idle connection after 5 s; a call sent just then would be lost.
            limits=httpx2.Limits(max_connections=None, keepalive_expiry=2),
            event_hooks={"response": [_explain_refusal]},
        ) as client,
        streamable_http_client(
            entry.url,
            http_client=client,
            max_sse_event_size=_MAX_REPLY_BYTES,
            keep_open_on_network_error=True,
        ) as streams,
    ):
        yield streams


async def _explain_refusal(response: httpx2.Response) -> None:
    if response.status_code == 401:
        raise UpstreamError("it wants a token; set `headers: {Authorization: Bearer ${TOKEN}}`")


@asynccontextmanager
async def _stdio(
    command: list[str], env: dict[str, str], folder: Path | None
) -> AsyncIterator[Any]:
    server = StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=folder)
    with paths.open_log("servers.log") as log:
        async with stdio_client(server, errlog=log) as streams:  # type: ignore[arg-type]
            yield streams


async def _bundled_connections(settings: Settings) -> list[Connection]:
    # Unlike other people's programs, our own get the whole environment: proxies, certificates.
    env = {**os.environ, "AGENT_MCP_HOME": str(paths.home())}
    if settings.cluster:
        env[jobs.CLUSTER_VARIABLE] = settings.cluster
    connections = []
    for name, tools in (await _bundled_listings()).items():
        transport = partial(_stdio, [*_HOST_PROGRAM, name], env, None)
        connection = Connection(name, transport, on_demand=True)
        connection.tools = [mcp_types.Tool.model_validate(tool) for tool in tools]
        connections.append(connection)
    return connections


async def _bundled_listings() -> dict[str, list[Any]]:
    """Kept on disk, so that a request starts only the servers that it calls."""
    saved = paths.downloads() / "listings" / f"{_source_fingerprint()}.json"
    if not saved.exists():
        lister = await asyncio.create_subprocess_exec(
            *_HOST_PROGRAM, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE
        )
        listings, complaint = await lister.communicate()
        if lister.returncode:
            raise SetupError(f"The bundled servers do not load: {complaint.decode()[-500:]}")
        saved.parent.mkdir(parents=True, exist_ok=True)
        draft = saved.with_suffix(f".{os.getpid()}")
        draft.write_bytes(listings)
        draft.replace(saved)
    by_server: dict[str, list[Any]] = json.loads(saved.read_bytes())
    return by_server


def _source_fingerprint() -> str:
    servers = bundled_servers()
    specs = [
        find_spec(package) for package in {point.module.split(".")[0] for point in servers.values()}
    ]
    folders = [folder for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    sources = sorted(source for folder in folders for source in Path(folder).rglob("*.py"))
    stamps = [(source, source.stat().st_mtime_ns) for source in sources]
    return hashlib.sha256(repr([list(servers), stamps]).encode()).hexdigest()[:24]
