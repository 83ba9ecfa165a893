"""From the entries of `mcp_urls` to connections."""

import re
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from agent_mcp.config import BUNDLED, ServerEntry, Settings
from agent_mcp.toolbox.connection import Connection
from agent_mcp.toolbox.launcher import Launcher, bundled_tools


async def open_connections(settings: Settings, launcher: Launcher) -> list[Connection]:
    """One connection for each server, under distinct names. None has been started."""
    connections: list[Connection] = []
    folder = settings.source and settings.source.parent
    for entry in settings.mcp_urls:
        if entry.url == BUNDLED:
            connections += [
                Connection(name, partial(launcher.transport, name), known_tools=tools)
                for name, tools in (await bundled_tools()).items()
            ]
        else:
            transport = partial(_transport, entry, folder)
            connections.append(Connection(entry.name or _name_of(entry), transport))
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


def _transport(entry: ServerEntry, folder: Path | None) -> AbstractAsyncContextManager[Any]:
    from agent_mcp.toolbox.transports import over_http, over_stdio

    return over_stdio(entry.command, entry.env, folder) if entry.command else over_http(entry)
