"""The folder of finished jobs.

Results name the files in it, so a user may edit one. Such an entry is neither used nor removed,
and its job is solved again in `KEY-2`.
"""

import os
import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from agent_mcp.disk import checked_json, files, paths
from agent_mcp.jobs.job import Outcome
from agent_mcp.jobs.locks import try_lock

# Written last, by a rename: a folder without it is a job that never finished.
_RECEIPT = "outcome.json"
_DEFAULT_BOUND_GB = 20
# A caller may still be reading the files of an outcome that it was handed this recently.
_IN_USE_S = 3 * 3600
# Trimming walks the whole cache, which after every job would make a study quadratic.
_TRIM_INTERVAL_S = 60


def lock_for(key: str) -> Path:
    return paths.home() / "locks" / "jobs" / key


def may_hold(key: str) -> bool:
    """False for a job that is new, which can then ask for its cores without waiting its turn."""
    return (paths.solver_cache() / key).exists()


def look_up(key: str) -> Outcome | None:
    """The job's outcome, if its value and every file of it are as they were stored."""
    folder = _folder_for(key)
    receipt = checked_json.read(folder / _RECEIPT)
    if receipt is None or not all((folder / name).is_file() for name in receipt["files"]):
        return None
    os.utime(folder)
    return Outcome(receipt["value"], folder, cached=True)


def clear(key: str) -> Path:
    """An empty folder for the job to work in."""
    folder = _folder_for(key)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def store(folder: Path, value: Any) -> Outcome:
    digests = {str(file.relative_to(folder)): files.digest_of(file) for file in _files_in(folder)}
    checked_json.write(folder / _RECEIPT, {"value": value, "files": digests})
    return Outcome(value, folder, cached=False)


def is_edited(path: Path) -> bool:
    """Whether it is a job's file that no longer holds what the job wrote."""
    real, root = Path(os.path.realpath(path)), paths.solver_cache().resolve()
    if root not in real.parent.parents:
        return False
    return real in _edited_files(root / real.relative_to(root).parts[0])


def trim() -> None:
    """Drop the least recently used outcomes until the cache is within its bound."""
    stamp = paths.home() / "locks" / "trimmed"
    if stamp.exists() and abs(time.time() - stamp.stat().st_mtime) < _TRIM_INTERVAL_S:
        return
    stamp.parent.mkdir(exist_ok=True)
    stamp.touch()
    bound = float(os.environ.get("AGENT_MCP_CACHE_GB", _DEFAULT_BOUND_GB)) * 1e9
    entries = []
    for folder in paths.solver_cache().iterdir():
        with suppress(FileNotFoundError):  # another process is trimming too
            size = sum(file.stat().st_size for file in _files_in(folder))
            entries.append((folder.stat().st_mtime, size, folder))
    excess = sum(size for _, size, _ in entries) - bound
    for used_at, size, folder in sorted(entries):
        if excess <= 0 or time.time() - used_at < _IN_USE_S:
            return
        with ExitStack() as held:
            key = folder.name.partition("-")[0]
            if try_lock(lock_for(key), held) and not _edited_files(folder):
                shutil.rmtree(folder, ignore_errors=True)
                excess -= size


def _folder_for(key: str) -> Path:
    folders = files.numbered(paths.solver_cache() / key)
    return next(folder for folder in folders if not _edited_files(folder))


def _edited_files(folder: Path) -> list[Path]:
    receipt = checked_json.read(folder / _RECEIPT) or {"files": {}}
    return [
        folder / name
        for name, digest in receipt["files"].items()
        if (folder / name).exists() and files.digests_of_existing([str(folder / name)]) != [digest]
    ]


def _files_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and file.name != _RECEIPT]
