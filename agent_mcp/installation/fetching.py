"""Fetching all that the product would otherwise fetch at first use."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from agent_mcp import conda_forge, programs, system_libraries
from agent_mcp.downloads import size_in_words
from agent_mcp.errors import AgentMcpError, SetupError
from agent_mcp.installation import ollama
from agent_mcp.installation.checks import Check
from agent_mcp.models import embeddings
from agent_mcp.models.ollama_service import OllamaService
from agent_mcp.pipelines import isolation

_EMBEDDINGS_BYTES = 24e6
_NVIDIA_OLLAMA_BYTES = 850e6


@dataclass(frozen=True)
class Download:
    name: str
    size_bytes: float | None
    fetch: Callable[[], object]

    def __str__(self) -> str:
        size = (
            f"about {size_in_words(self.size_bytes)}" if self.size_bytes else "size not yet known"
        )
        return f"{self.name} ({size})"


async def plan(service: OllamaService, models: list[str]) -> list[Download]:
    """What this machine lacks, the large models last. Nothing is downloaded yet."""
    downloads = [_of_packages(each) for each in _packages_needed() if not each.installed]
    if not embeddings.is_downloaded():
        downloads.append(Download("tool-search model", _EMBEDDINGS_BYTES, embeddings.download))
    # One that fails to start is reported by the pull, or by the checks that follow.
    with suppress(SetupError):
        await service.start()
    has_ollama = await ollama.version(service) or programs.find(programs.OLLAMA)
    if not has_ollama and service.is_local:
        size = _NVIDIA_OLLAMA_BYTES if conda_forge.has_nvidia_gpu() else None
        downloads.append(_of_packages(programs.OLLAMA, size))
    return downloads + [
        Download(name, ollama.APPROXIMATE_BYTES.get(name), partial(_pull, service, name))
        for name in await ollama.absent(service, models)
    ]


def carry_out(downloads: list[Download], runner: asyncio.Runner) -> list[Check]:
    """The failures. One does not hold back the other downloads."""
    failures = []
    for download in downloads:
        try:
            # Blocking downloads stay outside the event loop, which would hold back a Ctrl-C.
            if asyncio.iscoroutine(started := download.fetch()):
                runner.run(started)
        except AgentMcpError as error:
            failures.append(Check(download.name, "fault", "the download failed", str(error)))
    return failures


def _packages_needed() -> list[programs.Packages]:
    lacks_landlock = sys.platform == "linux" and not isolation.has_landlock()
    needs = {
        programs.SU2: not programs.find(programs.SU2),
        system_libraries.MESHING: bool(system_libraries.missing_for_gmsh()),
        system_libraries.RENDERING: not system_libraries.can_render(),
        programs.BUBBLEWRAP: lacks_landlock and not programs.find(programs.BUBBLEWRAP),
    }
    return [packages for packages, needed in needs.items() if needed]


def _of_packages(packages: programs.Packages, size_bytes: float | None = None) -> Download:
    fetch = partial(programs.install, packages)
    return Download(packages.name, size_bytes or packages.download_mb * 1e6, fetch)


async def _pull(service: OllamaService, name: str) -> None:
    await service.start()
    if not await ollama.version(service):
        mend = "Install it first" if service.is_local else "Start it there, or correct OLLAMA_HOST"
        raise SetupError(f"No Ollama answers at {service.address} to pull {name}. {mend}.")
    await ollama.pull(service, name)
