"""The SQLite file, its format version and its migrations."""

import asyncio
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from agent_mcp.errors import SetupError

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
)


def connect(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """Open the file in autocommit mode, brought up to the current format."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)
        connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False
        )
        with FileLock(path.with_suffix(".lock")):
            connection.execute("PRAGMA journal_mode = WAL")
            _migrate(connection, path, migrations)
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
        await asyncio.to_thread(os.fsync, log.fileno())


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(migrations):
        connection.close()
        raise SetupError(
            f"{path} has format {version}, and this agent-mcp reads up to {len(migrations)}. "
            "Upgrade agent-mcp."
        )
    for reached, script in enumerate(migrations[version:], start=version + 1):
        with connection:
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached};")
