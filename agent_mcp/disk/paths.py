"""Where things are kept on disk."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import platformdirs


def expanded(path: str | os.PathLike[str]) -> Path:
    """With `~` replaced. `Path.expanduser` raises for a file that is merely named "~old.xml"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def home() -> Path:
    """Run records, artifacts and cached results."""
    chosen = os.environ.get("AGENT_MCP_HOME", "")
    if chosen.startswith("/"):
        return _as_path(chosen)
    return expanded(chosen).absolute() if chosen else platformdirs.user_data_path("agent-mcp")


_as_path = lru_cache(Path)
"""The home is asked for at every turn, and reading a path takes longer than most uses of it."""


def downloads() -> Path:
    """Programs and models, which can always be fetched again."""
    return platformdirs.user_cache_path("agent-mcp")


def artifacts() -> Path:
    """Files that run records refer to. Only `runs prune` removes them."""
    return home() / "artifacts"


def packed() -> Path:
    """The artifacts of large studies, as differences from one another."""
    return home() / "packed"


def solver_cache() -> Path:
    """Finished jobs, dropped oldest first when the folder outgrows its bound."""
    return home() / "cache"


def sign_in(url: str) -> Path:
    """The OAuth tokens for one tool server."""
    return home() / "sign-ins" / hashlib.sha256(url.encode()).hexdigest()[:16]


def open_log(name: str) -> BinaryIO:
    """A file in the home for child processes to write to, emptied when it passes 10 MB."""
    home().mkdir(parents=True, exist_ok=True, mode=0o700)
    log = (home() / name).open("ab")
    if log.tell() > 10_000_000:
        log.truncate(0)
    return log
