"""`run-index.db`: each run's summary and words, so that a search need read no record.

It is made from the store when runs are listed, so a run pays nothing for it, and it can always be
thrown away. Rows share their `position` with the store's. One with no summary is still to be read.
No run is missing between the first row and the last; older ones may be, until a search needs them.
"""

import re
import sqlite3
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from agent_mcp import __version__
from agent_mcp.disk import paths
from agent_mcp.errors import InputError, StorageError
from agent_mcp.runs.store import RunStore

Value = TypeVar("Value")

_COLUMNS = (
    "position INTEGER PRIMARY KEY, run_id TEXT, stamp TEXT, may_change INTEGER, day TEXT, "
    "state TEXT, subject TEXT, words TEXT, summary BLOB"
)
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS entries ({_COLUMNS});
    CREATE INDEX IF NOT EXISTS unread ON entries (position) WHERE summary IS NULL;
    CREATE INDEX IF NOT EXISTS changeable ON entries (position) WHERE may_change;
    CREATE INDEX IF NOT EXISTS by_subject ON entries (subject);
    CREATE TEMP TABLE running ({_COLUMNS});
    CREATE TEMP VIEW runs AS
        SELECT * FROM entries WHERE summary IS NOT NULL UNION ALL SELECT * FROM running;
"""
# Another release may word its summaries differently.
_FORMAT = zlib.crc32(f"{__version__} {_SCHEMA}".encode()) >> 1
_BATCH = 100
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[\u2e80-\ud7ff]|[^\W0-9_\u2e80-\ud7ff]+")


def words_in(text: str) -> str:
    """Its words and numbers, so that "Mach_0.78, 1,500nmi" is "mach 0.78 1500 nmi"."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(_WORD.findall(re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", plain)))


def with_index(store: RunStore, use: Callable[["RunIndex"], Value]) -> Value:
    """Call `use` with the index. If that is damaged or read-only, one in memory serves."""
    path = paths.home() / "run-index.db"
    try:
        path.touch(mode=0o600)
        with closing(RunIndex(store, path)) as index:
            return use(index)
    except StorageError:
        raise
    except (sqlite3.DatabaseError, zlib.error, UnicodeError, OSError):
        with suppress(OSError):
            path.unlink()
    with closing(RunIndex(store, ":memory:")) as index:
        return use(index)


class RunIndex:
    """Its view `runs` has the rows that have been read, and those of the runs under way."""

    def __init__(self, store: RunStore, path: Path | str) -> None:
        self._store = store
        self.connection = sqlite3.connect(path, timeout=30)

    def close(self) -> None:
        self.connection.close()

    def refresh(self, newest: int | None = None) -> None:
        """Take note of the runs that have come, gone or changed: all, or the `newest` so many."""
        self.connection.executescript(
            "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
        )
        if self.column("PRAGMA user_version") != [_FORMAT]:
            self.connection.executescript(
                f"DROP TABLE IF EXISTS entries; PRAGMA user_version = {_FORMAT}"
            )
        self.connection.executescript(_SCHEMA)
        self._match_positions(newest)
        self.reread_changed(self.column("SELECT position FROM entries WHERE may_change"))
        # Never on disk: a word of the request may yet prove to be a password.
        self._read(self._store.table.running_positions())

    def count(self) -> int:
        """How many runs there are, read or not."""
        return self._store.table.count() or int(self.column("SELECT count(*) FROM entries")[0])

    def read_newest(self, count: int, before: int) -> None:
        """Read what is unread among the `count` runs that come before a position."""
        newest = "SELECT * FROM entries WHERE position < ? ORDER BY position DESC LIMIT ?"
        unread = f"SELECT position FROM ({newest}) WHERE summary IS NULL"
        self._read(self.column(unread, before, count))

    def read_on(self, seconds: float) -> int:
        """Read unread runs for so long, newest first. Returns how many are left."""
        unread = "FROM entries WHERE summary IS NULL AND position NOT IN "
        unread += "(SELECT position FROM running)"
        deadline, reached = time.monotonic() + seconds, 2**62
        while time.monotonic() < deadline:
            query = f"SELECT position {unread} AND position < ? ORDER BY position DESC LIMIT ?"
            if not (batch := self.column(query, reached, _BATCH)):
                return 0
            self._read(batch)
            reached = batch[-1]
        # A run under way has no summary here, and is no unread one.
        (left,) = self.column("SELECT count(*) FROM entries WHERE summary IS NULL")
        both = "running JOIN entries USING (position) WHERE entries.summary IS NULL"
        return int(left - self.column(f"SELECT count(*) FROM {both}")[0])

    def reread_changed(self, positions: Iterable[int]) -> bool:
        """Read again those whose records are not as they were. Returns whether there were any."""
        query = "SELECT stamp FROM entries WHERE position = ? AND summary IS NOT NULL"
        changed = [
            position
            for position in positions
            for stamp in self.column(query, position)
            if stamp != self._store.table.stamp_at(position)[1]
        ]
        self._read(changed)
        return bool(changed)

    def column(self, query: str, *values: Any) -> list[Any]:
        return [value for (value,) in self.connection.execute(query, values)]

    def _match_positions(self, newest: int | None) -> None:
        table = self._store.table
        last = "SELECT position, run_id FROM entries WHERE run_id != '' ORDER BY position DESC"
        with self.connection:
            # The store gives a position to a second run only after losing all those above it.
            for position, run_id in self.connection.execute(f"{last} LIMIT 1").fetchall():
                if table.stamp_at(position)[0] != run_id:
                    self.connection.execute("DELETE FROM entries")
            (top,) = self.column("SELECT max(position) FROM entries")
            if top is not None:
                self._add(table.positions(after=top))
            if newest and len(latest := table.newest_positions(newest)) == newest:
                self._keep_exactly(latest, down_to=latest[-1])
            elif not self._has_every_position():
                self._keep_exactly(table.positions(), down_to=-(2**63))

    def _has_every_position(self) -> bool:
        table = self._store.table
        has_oldest = self.column("SELECT min(position) FROM entries") == [table.oldest_position()]
        return has_oldest and self.column("SELECT count(*) FROM entries") == [table.count()]

    def _keep_exactly(self, positions: list[int], down_to: int) -> None:
        indexed = set(self.column("SELECT position FROM entries WHERE position >= ?", down_to))
        self._add(sorted({*positions} - indexed))
        gone = zip(indexed.difference(positions))
        self.connection.executemany("DELETE FROM entries WHERE position = ?", gone)

    def _add(self, positions: Iterable[int]) -> None:
        query = "INSERT OR IGNORE INTO entries (position) VALUES (?)"
        self.connection.executemany(query, zip(positions))

    def _read(self, positions: Iterable[int]) -> None:
        # All reading comes first, so that no other process waits for it.
        rows = [self._row_at(position) for position in positions]
        with self.connection:
            for is_running, row in rows:
                table = "running" if is_running else "entries"
                self.connection.execute(f"REPLACE INTO {table} VALUES (?,?,?,?,?,?,?,?,?)", row)
                if is_running:
                    self.connection.execute(
                        "REPLACE INTO entries (position) SELECT position FROM entries "
                        "WHERE position = ? AND summary IS NOT NULL",
                        row[:1],
                    )
                else:
                    self.connection.execute("DELETE FROM running WHERE position = ?", row[:1])

    def _row_at(self, position: int) -> tuple[bool, tuple[Any, ...]]:
        """Whether the run is under way, and its row."""
        # Here, since a list whose rows are all in the index needs none of this.
        from agent_mcp.runs.summary import searchable_texts, summary_of, summary_of_damaged

        # The stamp comes first: if the run changes meanwhile, it is read again next time.
        run_id, stamp = self._store.table.stamp_at(position)
        try:
            run = self._store.get(run_id, with_live_steps=False)
            summary = summary_of(run)
            if run.status == "running":
                from agent_mcp.runs.live import add_progress

                add_progress(summary, self._store.journal(run_id))
            texts = list(searchable_texts(run))
            is_running, may_change = run.intact is None, not run.is_final
        except (StorageError, InputError):
            summary, texts, is_running, may_change = summary_of_damaged(run_id), [], False, True
        texts += [summary.request, summary.arguments, summary.outcome]
        words = " | ".join(map(words_in, dict.fromkeys(filter(None, texts))))
        # zlib's checksum also tells a damaged summary from a sound one.
        packed = zlib.compress(summary.model_dump_json().encode(), 1)
        return is_running, (
            *(position, run_id, stamp, may_change),
            *(str(summary.created_at.date()), summary.state, summary.subject, f" {words} ", packed),
        )
