"""The SQLite file, its format version and its migrations."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from agent_mcp.disk import paths
from agent_mcp.errors import SetupError, StorageError
from agent_mcp.runs.cipher import Cipher, seal_key
from agent_mcp.runs.waiting import in_thread

# Entry N takes a file from format N to N + 1. A released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE runs (
        position INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE, created_at TEXT NOT NULL,
        status TEXT NOT NULL, thread_id TEXT, subject TEXT NOT NULL, subject_hash TEXT NOT NULL,
        owner TEXT NOT NULL, signal TEXT, "order" TEXT NOT NULL, record TEXT NOT NULL, seal TEXT
    );
    CREATE INDEX runs_by_thread ON runs (thread_id) WHERE thread_id IS NOT NULL;
    CREATE INDEX runs_by_subject ON runs (subject);
    CREATE INDEX runs_by_subject_hash ON runs (subject_hash);
    CREATE INDEX runs_by_status ON runs (status);
    CREATE INDEX runs_signalled ON runs (owner) WHERE signal IS NOT NULL;
    CREATE TABLE journal (
        run_id TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
        UNIQUE (run_id, kind, key)
    );
    CREATE TABLE agents (
        swarm TEXT NOT NULL, name TEXT NOT NULL, config TEXT NOT NULL, UNIQUE (swarm, name)
    );
    """,
    """
    UPDATE OR IGNORE journal SET kind = 'state', value = state_in_checkpoint(value)
    WHERE kind = 'checkpoint';
    DELETE FROM journal WHERE kind = 'checkpoint'
    """,
)
INDEXES = {
    "runs": ("sqlite_autoindex_runs_1", "runs_by_status"),
    "journal": ("sqlite_autoindex_journal_1",),
    "agents": ("sqlite_autoindex_agents_1",),
}
"""By table, the indexes that name all of its rows."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(StorageError, sqlite3.OperationalError):
    """SQLite's error, in words that say what to do."""


class DamagedStoreError(StoreError):
    """The part of the file that a statement needed cannot be read. Other parts may."""


def _explaining(method: Callable[..., Any]) -> Callable[..., Any]:
    """The method, raising a `StoreError` in place of SQLite's own."""

    def explained(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except sqlite3.DatabaseError as error:
            raise _explained(error) from None

    return explained


def _explained(error: sqlite3.DatabaseError) -> StoreError:
    path, code = paths.home() / "runs.db", getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGE:
        return DamagedStoreError(
            f"Part of {path} is damaged. `agent-mcp runs repair` keeps all that can be read."
        )
    advice = " Free some space, and try again." if code == sqlite3.SQLITE_FULL else ""
    return StoreError(f"The run records at {path} cannot be used: {error}.{advice}")


class _Cursor(sqlite3.Cursor):
    """SQLite reads as rows are fetched, so an error may come at any of them."""

    __next__ = _explaining(sqlite3.Cursor.__next__)
    fetchone = _explaining(sqlite3.Cursor.fetchone)
    fetchall = _explaining(sqlite3.Cursor.fetchall)


class _Connection(sqlite3.Connection):
    __exit__ = _explaining(sqlite3.Connection.__exit__)

    @_explaining
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        return self.cursor(_Cursor).execute(sql, parameters)


def connect(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """Open the file in autocommit mode, brought up to the current format."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)
        connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False, factory=_Connection
        )
        # A damaged byte then breaks its record's seal, and not every query that meets it.
        connection.text_factory = lambda text: text.decode(errors="replace")
        if _mode_and_format(connection) != ("wal", len(migrations)):
            from filelock import FileLock  # slow to import, and seldom needed

            with FileLock(path.with_suffix(".lock")):
                connection.execute("PRAGMA journal_mode = WAL")
                _migrate(connection, path, migrations)
    except StoreError:
        raise
    except (OSError, sqlite3.DatabaseError) as error:
        raise SetupError(
            f"The run records at {path} cannot be opened: {error}. "
            "Set AGENT_MCP_HOME to a folder that you can write to."
        ) from None
    # A commit survives `kill -9` as it is; `flush` is for where a power cut matters too.
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA secure_delete = ON")
    # Emptying the log waits for the disk, so do it seldom.
    connection.execute("PRAGMA wal_autocheckpoint = 8000")
    # One large record would otherwise leave the log as large, for as long as a server runs.
    connection.execute("PRAGMA journal_size_limit = 33000000")
    return connection


def transaction(connection: sqlite3.Connection) -> sqlite3.Connection:
    """For a `with` block that holds no `await`, since all runs share the connection."""
    connection.execute("BEGIN IMMEDIATE")
    return connection


async def flush(connection: sqlite3.Connection) -> None:
    """Put every commit so far on the disk, as `synchronous = FULL` would, without blocking."""
    _, _, path = connection.execute("PRAGMA database_list").fetchone()
    # SQLite holds no lock on the log itself, so closing it here releases none.
    with Path(f"{path}-wal").open("rb") as log:
        await in_thread(os.fsync, log.fileno())


def row_ids(connection: sqlite3.Connection, table: str) -> list[int]:
    """Of all rows that the table or one of its indexes still names, in order."""
    found: set[int] = set()
    for source in ("NOT INDEXED", *(f"INDEXED BY {index}" for index in INDEXES[table])):
        with suppress(sqlite3.DatabaseError):
            for (row_id,) in connection.execute(f"SELECT rowid FROM {table} {source}"):
                found.add(row_id)
    return sorted(found)


def _mode_and_format(connection: sqlite3.Connection) -> tuple[str, int]:
    (mode,) = connection.execute("PRAGMA journal_mode").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return mode, version


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(migrations):
        connection.close()
        raise SetupError(
            f"{path} has format {version}, and this agent-mcp reads up to {len(migrations)}. "
            "Upgrade agent-mcp."
        )
    connection.create_function("state_in_checkpoint", 1, _state_in_checkpoint)
    for reached, script in enumerate(migrations[version:], start=version + 1):
        try:
            with connection:
                connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached};")
        except sqlite3.DatabaseError as error:
            # A damaged file stays as it is, so that its other parts can be read and repaired.
            if version and error.sqlite_errorcode & 0xFF in _DAMAGE:
                return
            raise


def _state_in_checkpoint(stored: bytes | str) -> bytes | str:
    """Format 1 kept a run's state inside a checkpoint of LangGraph's."""
    with suppress(StorageError, ValueError, LookupError, TypeError):
        cipher = Cipher(seal_key())
        values = json.loads(cipher.decrypt(stored))["checkpoint"]["channel_values"]
        state = {"ledger": json.loads(values["ledger"]), "next_node": values["next_node"]}
        return cipher.encrypt(json.dumps(state))
    # Still damaged, so that its run alone is refused.
    return stored
