"""Removing old runs, and the files that only they refer to."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from agent_mcp.disk import files, packing, paths
from agent_mcp.errors import AgentMcpError
from agent_mcp.runs import database
from agent_mcp.runs.index import RunIndex, with_index
from agent_mcp.runs.report import report_path
from agent_mcp.runs.store import RunStore

_ARTIFACT = re.compile(rf"artifacts?[:/\\]+{files.ARTIFACT_FOLDER}[/\\]")


def prune(store: RunStore, before: datetime) -> int:
    """Remove the runs made before a time, but for those that run or wait. Returns how many."""

    def is_old(path: Path) -> bool:
        """A newer file that no run names yet may be an upload, or part of a call under way."""
        try:
            return path.stat().st_mtime < before.timestamp()
        except FileNotFoundError:  # another process's draft
            return False

    removed = remove_records(store, before)
    with_index(store, RunIndex.refresh)
    for run_id in removed:
        shutil.rmtree(report_path(run_id).parent, ignore_errors=True)
    wanted = {digest for text in stored_texts(store) for digest in _ARTIFACT.findall(text)}
    for folder in filter(is_old, paths.artifacts().glob("*")):
        if folder.name[:16] not in wanted:
            _remove_unedited(folder)
    packs = list(paths.packed().glob("?" * 16))
    unwanted = {pack for pack in packs if pack.name not in wanted and is_old(pack)}
    bases = set(paths.packed().glob(f"*{packing.BASE_SUFFIX}"))
    bases -= {packing.base_of(pack) for pack in packs if pack not in unwanted}
    temporary = [*paths.home().glob("pipelines/*.json"), *paths.home().glob("uploads/*")]
    for path in filter(is_old, [*unwanted, *bases, *temporary]):
        path.unlink()
    return len(removed)


def remove_records(store: RunStore, before: datetime) -> list[str]:
    """Remove those runs from the store alone, and return their ids."""
    with database.transaction(store.connection):
        rows = store.connection.execute(
            "DELETE FROM runs WHERE created_at < ? "
            "AND status NOT IN ('running', 'needs_approval') RETURNING run_id",
            (before.astimezone(UTC).isoformat(),),
        ).fetchall()
        store.connection.executemany("DELETE FROM journal WHERE run_id = ?", rows)
    return [run_id for (run_id,) in rows]


def stored_texts(store: RunStore) -> Iterator[str]:
    """Everything stored that can name a file."""
    query = (
        'SELECT record FROM runs UNION ALL SELECT "order" FROM runs '
        "UNION ALL SELECT value FROM journal"
    )
    for (stored,) in store.connection.execute(query):
        with suppress(AgentMcpError):  # no run can resume from it
            yield store.cipher.decrypt(stored)


def _remove_unedited(folder: Path) -> None:
    """A file that differs from the folder's digest is the user's work, which nothing remakes."""
    if folder.name.startswith(packing.LOAN_PREFIX):
        shutil.rmtree(folder, ignore_errors=True)
    for file in folder.glob("*"):
        if file.name.startswith(".") or not files.is_edited(file):
            with suppress(OSError):
                file.unlink()
    with suppress(OSError):
        folder.rmdir()
