"""The folder of finished jobs."""

import json
import os
import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from agent_mcp import paths
from agent_mcp.jobs.job import Outcome
from agent_mcp.jobs.locks import try_lock

# Written last, by a rename: a folder without it is a job that never finished.
_RECEIPT = "outcome.json"
_DEFAULT_BOUND_GB = 20
# A caller may still be reading the files of an outcome that it was handed this recently.
_IN_USE_S = 3 * 3600
# Trimming walks the whole cache, which after every job would make a study quadratic.
_TRIM_INTERVAL_S = 60


def folder_for(key: str) -> Path:
    return paths.solver_cache() / key


def lock_for(key: str) -> Path:
    return paths.home() / "locks" / "jobs" / key


def look_up(key: str) -> Outcome | None:
    folder = folder_for(key)
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        # Results name these files, so a user may since have edited or removed one.
        if receipt["files"] != _inventory(folder):
            return None
    except (FileNotFoundError, ValueError):
        return None
    os.utime(folder)
    return Outcome(receipt["value"], folder, cached=True)


def clear(key: str) -> Path:
    """An empty folder for the job to work in."""
    folder = folder_for(key)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def store(key: str, value: Any) -> Outcome:
    folder = folder_for(key)
    draft = folder / f"{_RECEIPT}.draft"
    draft.write_text(json.dumps({"value": value, "files": _inventory(folder)}))
    draft.replace(folder / _RECEIPT)
    return Outcome(value, folder, cached=False)


def trim() -> None:
    """Drop the least recently used outcomes until the cache is within its bound."""
    stamp = paths.home() / "locks" / "trimmed"
    if stamp.exists() and abs(time.time() - stamp.stat().st_mtime) < _TRIM_INTERVAL_S:
        return
    stamp.touch()
    bound = float(os.environ.get("AGENT_MCP_CACHE_GB", _DEFAULT_BOUND_GB)) * 1e9
    entries = []
    for folder in paths.solver_cache().iterdir():
        with suppress(FileNotFoundError):  # another process is trimming too
            size = sum(size for size, _ in _inventory(folder).values())
            entries.append((folder.stat().st_mtime, size, folder))
    excess = sum(size for _, size, _ in entries) - bound
    for used_at, size, folder in sorted(entries):
        if excess <= 0 or time.time() - used_at < _IN_USE_S:
            return
        with ExitStack() as held:
            if try_lock(lock_for(folder.name), held):
                shutil.rmtree(folder, ignore_errors=True)
                excess -= size


def _inventory(folder: Path) -> dict[str, list[int]]:
    return {
        str(file.relative_to(folder)): [status.st_size, status.st_mtime_ns]
        for file in folder.rglob("*")
        if file.is_file() and not file.name.startswith(_RECEIPT) and (status := file.stat())
    }
