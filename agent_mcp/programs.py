"""External programs: the one on PATH, or else conda-forge's, installed without root."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from agent_mcp import paths, progress
from agent_mcp.errors import SetupError


@dataclass(frozen=True)
class Program:
    name: str
    executable: str
    specs: tuple[str, ...]
    download_mb: int

    @property
    def prefix(self) -> Path:
        return paths.downloads() / "programs" / self.name.lower()


SU2 = Program("SU2", "SU2_CFD", ("su2 8.5.*",), download_mb=151)
OLLAMA = Program("Ollama", "ollama", ("ollama * cpu*",), download_mb=30)
BUBBLEWRAP = Program("bubblewrap", "bwrap", ("bubblewrap",), download_mb=1)

_INSTALLED_MARK = ".installed"


def find(program: Program) -> Path | None:
    """The program's executable, if this machine has it."""
    if on_path := shutil.which(program.executable):
        return Path(on_path)
    if (program.prefix / _INSTALLED_MARK).exists():
        return program.prefix / "bin" / program.executable
    return None


def ensure(program: Program) -> Path:
    """The program's executable, installed now if need be. Blocks while it downloads."""
    return find(program) or install(program) / "bin" / program.executable


def install(program: Program) -> Path:
    """Install the program's packages from conda-forge, once, and return their prefix."""
    program.prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(program.prefix.with_suffix(".lock")):
        if not (program.prefix / _INSTALLED_MARK).exists():
            progress.report(f"installing {program.name} ({program.download_mb} MB, once)")
            # Its own thread, because the caller may already be inside an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _download(program)).result()
            (program.prefix / _INSTALLED_MARK).touch()
    return program.prefix


async def _download(program: Program) -> None:
    import rattler

    try:
        records = await rattler.solve(
            ["conda-forge"], program.specs, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, program.prefix, show_progress=False)
    except Exception as error:
        raise SetupError(
            f"{program.name} could not be installed from conda-forge: {error}. Check the network, "
            f"or put {program.executable} on PATH."
        ) from error
