"""Every tool that the swarm has, under one set of names."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from agent_mcp.config import Settings
from agent_mcp.errors import UpstreamError
from agent_mcp.privacy import redaction
from agent_mcp.toolbox.connection import CONNECT_TIMEOUT_S
from agent_mcp.toolbox.launcher import Launcher
from agent_mcp.toolbox.listing import to_spec
from agent_mcp.toolbox.results import encodable
from agent_mcp.toolbox.sources import open_connections
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.toolbox.transfer import TRANSFER_TOOLS
from agent_mcp.toolbox.upstream import Upstream

Call = Callable[[str, dict[str, Any]], Awaitable[dict[str, Any]]]
"""Calls a tool by name and returns its result, or raises its error."""

OWN_CHARTS = "_charts"
"""Under this key a local tool's result may hold charts, which go to its step's record instead."""
logger = logging.getLogger(__name__)

_START_WAIT_S = 10
QUIET_WAIT_S = 3.0
_INSTRUCTION_CHARS = 2_000
_ALL_INSTRUCTION_CHARS = 6_000


@dataclass(frozen=True)
class LocalTool:
    """A tool that runs inside the swarm, such as a skill, and may call others."""

    spec: ToolSpec
    run: Callable[[dict[str, Any], Call], Awaitable[dict[str, Any]]]
    calls: Collection[str] = ()


LocalTools = Callable[[Mapping[str, ToolSpec]], Iterable[LocalTool]]
"""The local tools that can work with the given upstream ones."""


class Toolbox:
    """The tools of all connected servers, and those that run inside the swarm."""

    def __init__(
        self,
        settings: Settings,
        offer: LocalTools = lambda _tools: (),
        is_served: bool = False,
        launcher: Launcher | None = None,
    ) -> None:
        """A toolbox that `is_served` opens without its slow servers, which its runs wait for."""
        self.settings = settings
        self._is_served = is_served
        self.local_tools: dict[str, LocalTool] = {}
        self._offer = offer
        self._launcher = launcher or Launcher(settings)
        self.upstreams: dict[str, Upstream] = {}
        self._listings: list[Any] | None = None
        self._tools: dict[str, ToolSpec] = {}
        self._public: dict[frozenset[str], list[ToolSpec]] = {}

    async def __aenter__(self) -> Self:
        connections = await open_connections(self.settings, self._launcher)
        self.upstreams = {connection.name: Upstream(connection) for connection in connections}
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_START_WAIT_S if self._is_served else None):
                    await self.wait_for_starting()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        with closing(self._launcher):
            await asyncio.gather(*(held.connection.close() for held in self.upstreams.values()))

    async def prepare(self, say: Callable[[str], None] = logger.warning) -> None:
        """For a run that is about to begin."""
        self._launcher.warm_up()
        await self.wait_for_starting(say)
        await self.reach_missing()

    async def wait_for_starting(self, say: Callable[[str], None] = logger.warning) -> None:
        """Wait until each server has answered or failed once, and say so if that takes long."""
        starting = [held.connection for held in self.upstreams.values()]
        if not (starting := [each for each in starting if each.is_starting]):
            return

        def tell() -> None:
            names = ", ".join(each.name for each in starting if each.is_starting)
            say(f"Waiting up to {CONNECT_TIMEOUT_S:g} s for the tool server {names} to start.")

        telling = asyncio.get_running_loop().call_later(QUIET_WAIT_S, tell)
        try:
            await asyncio.gather(*(each.first_attempt() for each in starting))
        finally:
            telling.cancel()

    async def reach_missing(self, wait_s: float = 0.5) -> None:
        """Try now the servers that have never listed their tools. A slow one joins later."""

        async def reach(upstream: Upstream) -> None:
            with suppress(UpstreamError, TimeoutError):
                async with asyncio.timeout(wait_s):
                    await upstream.connection.ready()

        missing = [
            upstream
            for upstream in self.upstreams.values()
            if upstream.connection.state == "down" and not upstream.connection.tools
        ]
        if missing:
            await asyncio.gather(*map(reach, missing))

    @property
    def tools(self) -> Mapping[str, ToolSpec]:
        """Every tool by name. A server that is down stays listed, so that no name shifts."""
        listings = [upstream.connection.tools for upstream in self.upstreams.values()]
        if self._listings is None or any(
            old is not new for old, new in zip(self._listings, listings, strict=True)
        ):
            self._listings, self._tools, self._public = listings, self._build(), {}
        return self._tools

    def public_tools(self, globs: Collection[str] = ("*",)) -> list[ToolSpec]:
        """The tools that match, but for those that only code calls."""
        tools, key = self.tools.values(), frozenset(globs)
        if key not in self._public:
            self._public[key] = [t for t in tools if not t.hints.internal and t.matches(globs)]
        return list(self._public[key])

    def unbundled_tools(self) -> list[ToolSpec]:
        """The public tools of the servers that the user has added."""
        return [
            tool
            for tool in self.public_tools()
            if tool.name not in self.local_tools
            and not self.upstreams[tool.server].connection.is_bundled
        ]

    def instructions_for(self, tools: Iterable[ToolSpec]) -> dict[str, str]:
        """The MCP `instructions` of these tools' servers, by server, in the order of `mcp_urls`.

        Each is cut to 2,000 characters, or to its share of 6,000. The bundled servers give none:
        they start on demand, and a prompt must not change when one does.
        """
        servers = {tool.server for tool in tools}
        texts = {
            name: text
            for name, upstream in self.upstreams.items()
            if name in servers
            and not upstream.connection.is_bundled
            and (text := encodable(redaction.redact(upstream.connection.instructions)).strip())
        }
        most = min(_INSTRUCTION_CHARS, _ALL_INSTRUCTION_CHARS // max(len(texts), 1))
        return {
            name: text if len(text) <= most else f"{text[:most]} (the rest is not shown)"
            for name, text in texts.items()
        }

    def approval_reason(self, tool: ToolSpec) -> str:
        """Why every call to this tool waits for a person; empty where none does."""
        if tool.destructive and not tool.matches(self.settings.skip_approval):
            return "Its server marks it as destructive."
        if tool.matches(self.settings.require_approval):
            return "It matches require_approval."
        return ""

    def warm(self, tools: Iterable[ToolSpec]) -> None:
        """Start these tools' servers now, so that a later step does not wait for its own."""
        for tool in tools:
            if tool.name in self.local_tools:
                calls = self.local_tools[tool.name].calls
                self.warm(self.tools[name] for name in calls if name in self.tools)
            else:
                self.upstreams[tool.server].connection.start()

    def listed_servers(self) -> list[str]:
        return [name for name, upstream in self.upstreams.items() if upstream.connection.tools]

    def health(self) -> dict[str, dict[str, Any]]:
        return {
            name: {"state": held.state, "tools": len(held.tools), "error": held.error}
            for name, upstream in self.upstreams.items()
            if (held := upstream.connection)
        }

    def unreachable(self) -> str:
        """A sentence for each server that is down, to follow a message about a missing tool."""
        return "".join(
            f" The tool server {name} is down: {health['error'] or 'still connecting'}."
            for name, health in self.health().items()
            if health["state"] == "down"
        )

    def _build(self) -> dict[str, ToolSpec]:
        specs = [
            to_spec(tool, name, self.settings.tool_hints)
            for name, upstream in self.upstreams.items()
            for tool in upstream.connection.tools
        ]
        specs = [
            spec for spec in specs if not (spec.hints.internal and spec.name in TRANSFER_TOOLS)
        ]
        users = Counter(spec.name for spec in specs)
        tools: dict[str, ToolSpec] = {}
        for spec in specs:
            name = spec.name
            while users[name] > (name == spec.name) or name in tools:
                name = f"{spec.server}_{name}"
            if self._is_allowed(spec):
                tools[name] = replace(spec, name=name)
        self.local_tools = {
            local.spec.name: local
            for local in self._offer(tools)
            if local.spec.name not in tools and self._is_allowed(local.spec)
        }
        return tools | {name: local.spec for name, local in self.local_tools.items()}

    def _is_allowed(self, spec: ToolSpec) -> bool:
        # Internal tools are reached only by way of an allowed tool that names them.
        return (spec.hints.internal and spec.hints.pure) or spec.matches(
            self.settings.allowed_tools
        )
