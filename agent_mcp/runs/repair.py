"""Rebuilding a damaged run store from the rows that can still be read."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from agent_mcp.disk import paths
from agent_mcp.runs import database


class Repair(BaseModel):
    kept: int
    lost: list[str]
    """The ids of runs that are known to have been there."""
    damaged_copy: Path


def repair_store() -> Repair | None:
    """Rebuild the store, and keep a copy of it as it was. None if nothing is wrong with it."""
    path = paths.home() / "runs.db"
    with suppress(database.DamagedStoreError), closing(database.connect(path)) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
            return None
    copy = path.with_name(f"runs-damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
    try:
        damaged = database.connect(path)
    except database.DamagedStoreError:
        path.rename(copy)
        return Repair(kept=0, lost=[], damaged_copy=copy)
    # The damage may have held a migration back. That runs when the new file is next opened.
    (version,) = damaged.execute("PRAGMA user_version").fetchone()
    with (
        tempfile.TemporaryDirectory(dir=paths.home()) as scratch,
        closing(database.connect(Path(scratch, path.name), database.MIGRATIONS[:version])) as fresh,
    ):
        with closing(damaged):
            damaged.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            shutil.copy(path, copy)
            with database.transaction(fresh):
                lost = {table: _copy_rows(damaged, fresh, table) for table in database.INDEXES}
                # A lost entry may have been the note that a call with effects was sent.
                for run_id in _runs_of(damaged, "journal", lost["journal"]):
                    fresh.execute("UPDATE runs SET \"order\" = x'' WHERE run_id = ?", (run_id,))
            lost_runs = _runs_of(damaged, "runs", lost["runs"])
            # Unlike a rename, this is seen by a server that has the file open.
            fresh.backup(damaged)
        (kept,) = fresh.execute("SELECT count(*) FROM runs").fetchone()
    return Repair(kept=kept, lost=lost_runs, damaged_copy=copy)


def _copy_rows(damaged: sqlite3.Connection, fresh: sqlite3.Connection, table: str) -> set[int]:
    """Returns the ids of those that could not be copied."""
    lost = set()
    for row_id in database.row_ids(damaged, table):
        try:
            (row,) = damaged.execute(f"SELECT * FROM {table} WHERE rowid = ?", (row_id,))
            fresh.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        except (sqlite3.DatabaseError, ValueError):
            lost.add(row_id)
    return lost


def _runs_of(damaged: sqlite3.Connection, table: str, rows: set[int]) -> list[str]:
    """The runs that these rows belonged to, as far as the table's index tells."""
    run_ids = []
    query = f"SELECT rowid, run_id FROM {table} INDEXED BY {database.INDEXES[table][0]}"
    with suppress(database.DamagedStoreError):
        for row_id, run_id in damaged.execute(query):
            run_ids += [run_id] if row_id in rows else []
    return run_ids
