"""Starting the bundled servers, and knowing their tools without starting them.

The other half is the program `agent_mcp.toolbox.bundled`.
"""

from __future__ import annotations

import asyncio
import json
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil

from agent_mcp import jobs
from agent_mcp.config import BUNDLED, Settings
from agent_mcp.disk import checked_json, paths
from agent_mcp.errors import SetupError, UpstreamError
from agent_mcp.machine.processes import kill_tree
from agent_mcp.toolbox.bundled import bundled_servers
from agent_mcp.toolbox.saved_listings import listing_file

if TYPE_CHECKING:
    import mcp_types

_PROGRAM = (sys.executable, "-P", "-m", "agent_mcp.toolbox.bundled")
_LOG = "servers.log"
# Windows cannot fork. On macOS a fork may crash in the system's frameworks, as a download's
# look-up of the proxy does.
_FORKS = sys.platform == "linux"


class Launcher:
    """Starts the bundled servers. On Linux each is a fork of one host process."""

    def __init__(self, settings: Settings) -> None:
        self._is_wanted = any(entry.url == BUNDLED for entry in settings.servers)
        # Unlike other people's programs, our own get the whole environment: proxies, certificates.
        self._environment = {**os.environ, "AGENT_MCP_HOME": str(paths.home())}
        if settings.cluster:
            self._environment[jobs.CLUSTER_VARIABLE] = settings.cluster
        self._host: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def warm_up(self) -> None:
        """Begin to load the host process, and return at once."""
        if _FORKS and self._is_wanted:
            self._line()

    def transport(self, server: str) -> AbstractAsyncContextManager[Any]:
        """Starts the server, which ends when the connection does."""
        from agent_mcp.toolbox.transports import over_stdio

        if _FORKS:
            return self._fork(server)
        return over_stdio([*_PROGRAM, "serve", server], self._environment, None)

    def _line(self) -> socket.socket:
        """To the host, which is started if need be."""
        if self._host is None or self._host[0].poll() is not None:
            self.close()
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs, paths.open_log(_LOG) as log:
                process = subprocess.Popen(
                    [*_PROGRAM, "host"],
                    stdin=theirs.fileno(),
                    stdout=log,
                    stderr=log,
                    env=self._environment,
                    start_new_session=True,  # Ctrl-C is the swarm's to handle
                )
            self._host = process, ours
        return self._host[1]

    @asynccontextmanager
    async def _fork(self, server: str) -> AsyncIterator[Any]:
        from agent_mcp.toolbox.transports import over_socket

        ours, theirs = socket.socketpair()
        with ours:
            ours.setblocking(False)
            with theirs:
                socket.send_fds(self._line(), [server.encode()], [theirs.fileno()])
            if not (pid := await asyncio.get_running_loop().sock_recv(ours, 32)):
                raise UpstreamError(f"it did not start; see {paths.home() / _LOG}")
            process = psutil.Process(int(pid))
            try:
                async with over_socket(ours) as streams:
                    yield streams
            finally:
                # One that hangs would not notice that its connection has closed.
                if process.is_running():
                    kill_tree(process.pid)

    def close(self) -> None:
        if self._host:
            (process, line), self._host = self._host, None
            with process, line:
                if process.poll() is None:
                    kill_tree(process.pid)


async def bundled_tools() -> dict[str, list[mcp_types.Tool]]:
    """Each bundled server's tools, cached on disk so that listing them starts no server."""
    # Not at the top, since a command starts the host before its own slow imports.
    import mcp_types

    saved = _listing_file()
    if (listings := checked_json.read(saved)) is None:
        lister = await asyncio.create_subprocess_exec(
            *_PROGRAM, "list", stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        printed, complaint = await lister.communicate()
        if lister.returncode:
            raise SetupError(f"The bundled servers do not load: {complaint.decode()[-500:]}")
        checked_json.write(saved, listings := json.loads(printed))
    return {
        server: [mcp_types.Tool.model_validate(tool) for tool in tools]
        for server, tools in listings.items()
    }


def _listing_file() -> Path:
    servers = bundled_servers()
    specs = [
        find_spec(package) for package in {point.module.split(".")[0] for point in servers.values()}
    ]
    folders = [folder for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    return listing_file(" ".join(servers), folders)
