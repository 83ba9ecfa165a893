"""Reading the store's table of runs, as far as a damaged file allows."""

import logging
import sqlite3
from contextlib import suppress
from typing import Any, cast

from agent_mcp.errors import InputError, StorageError
from agent_mcp.runs import database

logger = logging.getLogger(__name__)


def unknown_run(run_id: str) -> InputError:
    return InputError(f"There is no run {run_id!r}. `agent-mcp runs list` shows the ids.")


class RunTable:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def column(self, run_id: str, column: str) -> Any:
        query = f"SELECT {column} FROM runs WHERE run_id = ?"
        row = self.connection.execute(query, (run_id,)).fetchone()
        if row is None:
            raise unknown_run(run_id)
        return row[0]

    def rows(
        self, columns: str, condition: str, *values: str, limit: int, or_fail: bool = False
    ) -> list[Any]:
        """Newest first. In a damaged file, those that can be read; with `or_fail`, at least one."""
        query = f"SELECT {columns} FROM runs WHERE {condition} ORDER BY position DESC LIMIT ?"
        try:
            return self.connection.execute(query, (*values, limit)).fetchall()
        except StorageError as damage:
            query = f"SELECT {columns} FROM runs NOT INDEXED WHERE position = ? AND {condition}"
            rows: list[Any] = []
            for position in reversed(database.row_ids(self.connection, "runs")):
                with suppress(StorageError):
                    rows += self.connection.execute(query, (position, *values))
                if len(rows) == limit:
                    break
            if or_fail and not rows:
                raise
            logger.warning("Some runs may be left out. %s", damage)
            return rows

    def count(self) -> int | None:
        """How many runs there are, or None if the file is too damaged to tell."""
        with suppress(database.DamagedStoreError):
            return int(self.connection.execute("SELECT count(*) FROM runs").fetchone()[0])
        return None

    def positions(self, after: int | None = None) -> list[int]:
        """The runs' places in the store's order. A later run has a higher one."""
        # The table's own pages hold the records, and are a thousand times as many.
        source = "runs INDEXED BY runs_by_status" if after is None else "runs"
        after = -(2**63) if after is None else after
        try:
            query = f"SELECT position FROM {source} WHERE position > ?"
            return [each for (each,) in self.connection.execute(query, (after,)).fetchall()]
        except database.DamagedStoreError as damage:
            logger.warning("Some runs may be left out. %s", damage)
            return [each for each in database.row_ids(self.connection, "runs") if each > after]

    def newest_positions(self, count: int) -> list[int]:
        """The places of the latest runs, newest first."""
        try:
            query = "SELECT position FROM runs ORDER BY position DESC LIMIT ?"
            return [each for (each,) in self.connection.execute(query, (count,)).fetchall()]
        except database.DamagedStoreError:
            return sorted(self.positions(), reverse=True)[:count]

    def oldest_position(self) -> int | None:
        """None if there is no run, or the file is too damaged to tell."""
        with suppress(database.DamagedStoreError):
            (oldest,) = self.connection.execute("SELECT min(position) FROM runs").fetchone()
            return cast(int | None, oldest)
        return None

    def running_positions(self) -> list[int]:
        return [position for (position,) in self.rows("position", "status = 'running'", limit=-1)]

    def stamp_at(self, position: int) -> tuple[str, str]:
        """The run's id, and a text that changes with its record. Empty if it cannot be read."""
        columns = "run_id, status, length(CAST(record AS BLOB)), seal"
        with suppress(database.DamagedStoreError):
            query = f"SELECT {columns} FROM runs WHERE position = ?"
            for run_id, *rest in self.connection.execute(query, (position,)).fetchall():
                return str(run_id), " ".join(map(str, rest))
        return "", ""
