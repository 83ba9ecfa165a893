"""Settings of Python itself that shorten a command, whose time goes mostly to imports."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000
_USUAL_THRESHOLDS = gc.get_threshold()


@contextmanager
def tuned() -> Iterator[None]:
    _keep_bytecode()
    # pydantic would read every installed package's metadata, in search of plugins for tracing.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports make a million objects and next to no garbage.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        # Otherwise the exit spends a third of a second taking those objects apart.
        gc.freeze()


def settle() -> None:
    """For a server, once it is imported: rare collections would let its memory creep up."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)


def _keep_bytecode() -> None:
    """uv compiles nothing when it installs, and leaves that to each module's first import.

    Where Python could not keep the result, as in a read-only installation, every command and
    each of its child processes would compile thousands of files again.
    """
    if Path(typer.__spec__.cached or "").exists():
        return
    from agent_mcp.disk import paths

    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(paths.downloads() / "bytecode")
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
