"""Starting the bundled servers, and knowing their tools without starting them.

The other half is the program `agent_mcp.bundled`.
"""

import asyncio
import hashlib
import json
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import mcp_types

from agent_mcp import jobs, paths
from agent_mcp.bundled import bundled_servers
from agent_mcp.errors import SetupError
from agent_mcp.processes import kill_tree

_PROGRAM = (sys.executable, "-P", "-m", "agent_mcp.bundled")


class Launcher:
    """Holds the host process, of which each bundled server is a fork."""

    def __init__(self, cluster: str | None) -> None:
        # Unlike other people's programs, our own get the whole environment: proxies, certificates.
        self._environment = {**os.environ, "AGENT_MCP_HOME": str(paths.home())}
        if cluster:
            self._environment[jobs.CLUSTER_VARIABLE] = cluster
        self._host: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._asking = asyncio.Lock()

    def start(self) -> socket.socket:
        """The line to the host, at once: it loads while the swarm does something else."""
        if self._host is None or self._host[0].poll() is not None:
            self.close()
            ours, theirs = socket.socketpair()
            ours.setblocking(False)
            with theirs, paths.open_log("servers.log") as log:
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
    async def transport(self, server: str) -> AsyncIterator[Any]:
        """Starts the server, which ends when the connection does."""
        from agent_mcp.toolbox.transports import over_socket

        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                async with self._asking:
                    host = self.start()
                    socket.send_fds(host, [server.encode()], [theirs.fileno()])
                    # macOS loses a descriptor that is closed before it has been received.
                    await asyncio.get_running_loop().sock_recv(host, 1)
            async with over_socket(ours) as streams:
                yield streams

    def close(self) -> None:
        if self._host:
            (process, line), self._host = self._host, None
            with process, line:
                if process.poll() is None:
                    kill_tree(process.pid)


async def bundled_tools() -> dict[str, list[mcp_types.Tool]]:
    """By server. Kept on disk, so that a request starts only the servers that it calls."""
    saved = paths.downloads() / "listings" / f"{_source_fingerprint()}.json"
    if not saved.exists():
        lister = await asyncio.create_subprocess_exec(
            *_PROGRAM, "list", stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        listings, complaint = await lister.communicate()
        if lister.returncode:
            raise SetupError(f"The bundled servers do not load: {complaint.decode()[-500:]}")
        saved.parent.mkdir(parents=True, exist_ok=True)
        draft = saved.with_suffix(f".{os.getpid()}")
        draft.write_bytes(listings)
        draft.replace(saved)
    return {
        server: [mcp_types.Tool.model_validate(tool) for tool in tools]
        for server, tools in json.loads(saved.read_bytes()).items()
    }


def _source_fingerprint() -> str:
    servers = bundled_servers()
    specs = [
        find_spec(package) for package in {point.module.split(".")[0] for point in servers.values()}
    ]
    folders = [folder for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    sources = sorted(source for folder in folders for source in Path(folder).rglob("*.py"))
    stamps = [(source, source.stat().st_mtime_ns) for source in sources]
    return hashlib.sha256(repr([list(servers), stamps]).encode()).hexdigest()[:24]
