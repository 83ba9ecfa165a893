"""The record of every run, shared by all processes that use one home."""

import asyncio
import hmac
import logging
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from agent_mcp.disk import paths
from agent_mcp.errors import AgentMcpError, InputError, StorageError
from agent_mcp.runs import database
from agent_mcp.runs.cipher import Cipher, seal_key
from agent_mcp.runs.journal import Journal
from agent_mcp.runs.owners import is_alive, new_owner
from agent_mcp.runs.record import OUT_OF_STEPS, Run, Status
from agent_mcp.runs.repair import row_ids

logger = logging.getLogger(__name__)

Signal = Literal["cancel", "resume"]

# Damage can turn a text into a blob.
_RECORD = "run_id, status, CAST(record AS TEXT), seal"
# The write-ahead log holds a second copy of a record until it is emptied.
_LARGE_RECORD_CHARS = 4_000_000


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


class SealedRun(NamedTuple):
    run: Run
    """As it will be read back."""
    record: str
    seal: str | None


class RunStore:
    def __init__(self) -> None:
        self.connection = database.connect(paths.home() / "runs.db")
        self._seal_key = seal_key()
        self._cipher = Cipher(self._seal_key)

    @cached_property
    def _owner(self) -> str:
        return new_owner()

    def close(self) -> None:
        if "_owner" in vars(self):
            self._release_runs()
        self.connection.close()

    def _release_runs(self) -> None:
        # If this fails, the runs are free all the same once the process has gone.
        with suppress(StorageError):
            self.connection.execute(
                "UPDATE runs SET owner = '' WHERE status IN ('running', 'needs_approval') AND "
                "owner = ?",
                (self._owner,),
            )

    def journal(self, run_id: str, *, is_new: bool = False) -> Journal:
        return Journal(self.connection, run_id, self._cipher, is_new)

    def create(self, run: Run, order: str) -> None:
        """Record a run as accepted. `order` is all that is needed to carry it out again."""
        self.connection.execute(
            "INSERT INTO runs (run_id, created_at, status, thread_id, subject, subject_hash, "
            'owner, "order", record) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
            (
                *(run.run_id, run.created_at.isoformat(), run.status, run.thread_id),
                *(*_subject_of(run), self._owner, self._cipher.encrypt(order)),
                run.redacted().model_dump_json(),
            ),
        )

    def save(self, run: Run) -> Run:
        """Seal and store a run that has stopped, and return it as it will be read back."""
        return self.save_sealed(self.seal(run))

    def seal(self, run: Run) -> SealedRun:
        """The slow half of `save`. It touches no file, so a thread may do it."""
        run = run.redacted()
        record = run.as_json()
        # Cancelling a run whose record was changed must not vouch for the change.
        seal = None if run.intact is False else self._seal(record)
        # The steps, which are nearly all of a study, have been through JSON in the journal.
        rest = Run.model_validate_json(run.model_dump_json(exclude={"steps"}))
        run = rest.model_copy(update={"steps": run.steps, "intact": seal is not None})
        return SealedRun(run, record, seal)

    def save_sealed(self, sealed: SealedRun) -> Run:
        run, record, seal = sealed
        with database.transaction(self.connection):
            # First, so that the record takes the room that this frees.
            if run.is_final:
                self.connection.execute(
                    "UPDATE runs SET \"order\" = '{}' WHERE run_id = ?", (run.run_id,)
                )
                self.journal(run.run_id).clear()
            self.connection.execute(
                "UPDATE runs SET status = ?, record = ?, seal = ?, subject = ?, subject_hash = ?, "
                "signal = NULL WHERE run_id = ?",
                (run.status, record, seal, *_subject_of(run), run.run_id),
            )
        if len(record) > _LARGE_RECORD_CHARS:
            with suppress(StorageError):  # the run is stored, whatever becomes of this
                self.forget_deleted()
        return run

    def resolve(self, run_id: str) -> str:
        """`last` stands for the newest run, and an id's last eight characters for the whole."""
        found = []
        if run_id == "last":
            query = "SELECT run_id FROM runs ORDER BY position DESC LIMIT 1"
            found = [newest for (newest,) in self.connection.execute(query)]
        elif re.fullmatch("[0-9a-f]{8}", run_id):
            query = "SELECT run_id FROM runs WHERE substr(run_id, -8) = ?"
            found = [whole for (whole,) in self.connection.execute(query, (run_id,))]
        return found[0] if len(found) == 1 else run_id

    def get(self, run_id: str, *, with_live_steps: bool = True) -> Run:
        """The run's record. If it is under way, its steps so far are read from its journal."""
        run = self._read(*self._row_of(run_id))
        if run.status == "running" and with_live_steps:
            run.steps = self.journal(run.run_id).steps()
        return self._failed_if_lost(run)

    async def get_without_blocking(self, run_id: str) -> Run:
        """As `get`. A large study takes a second to read, which other runs must not wait out."""
        whole_id, status, record, seal = self._row_of(run_id)
        read = partial(self._read, whole_id, status, record, seal)
        run = await asyncio.to_thread(read) if len(record) > _LARGE_RECORD_CHARS else read()
        if run.status == "running":
            run.steps = await self.journal(whole_id).steps_without_blocking()
        return self._failed_if_lost(run)

    def _row_of(self, run_id: str) -> Any:
        found = self._rows(_RECORD, "run_id = ?", self.resolve(run_id), limit=1, or_fail=True)
        if not found:
            raise _unknown(run_id)
        return found[0]

    def _failed_if_lost(self, run: Run) -> Run:
        if run.status == "running" and self.has_lost_its_process(run.run_id):
            told = [*self.journal(run.run_id).doubtful_effects(), run.how_to_resume]
            run.answer = " ".join(["The process that ran it has ended.", *told])
            run.status, run.interrupted = "failed", True
        return run

    def order_of(self, run_id: str) -> str:
        """The run's order, as JSON. Raises if its record or journal is damaged."""
        if self.get(run_id).intact is False:
            raise StorageError(
                f"The record of run {run_id} has been changed, so the run cannot go on. Ask again."
            )
        for (entry,) in self.connection.execute(
            "SELECT value FROM journal WHERE run_id = ?", (run_id,)
        ):
            self._cipher.decrypt(entry)
        return self._cipher.decrypt(self._column(run_id, '"order"'))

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
            return [each for each in row_ids(self.connection, "runs") if each > after]

    def running_positions(self) -> list[int]:
        return [position for (position,) in self._rows("position", "status = 'running'", limit=-1)]

    def stamp_at(self, position: int) -> tuple[str, str]:
        """The run's id, and a text that changes with its record. Empty if it cannot be read."""
        columns = "run_id, status, length(CAST(record AS BLOB)), seal"
        with suppress(database.DamagedStoreError):
            query = f"SELECT {columns} FROM runs WHERE position = ?"
            for run_id, *rest in self.connection.execute(query, (position,)).fetchall():
                return str(run_id), " ".join(map(str, rest))
        return "", ""

    def revision(self) -> str:
        """A text that changes when the store does, or when a run loses its process."""
        (by_others,) = self.connection.execute("PRAGMA data_version").fetchone()
        owners = {owner for (owner,) in self._rows("owner", "status = 'running'", limit=-1)}
        lost = sum(not is_alive(owner) for owner in owners)
        return f"{self._owner} {by_others} {self.connection.total_changes} {lost}"

    def has_lost_its_process(self, run_id: str) -> bool:
        """Whether it is marked as running, and nothing runs it."""
        # The status comes last, as the run may have ended properly just before its process.
        is_dead = not is_alive(self._column(run_id, "owner"))
        return is_dead and self._column(run_id, "status") == "running"

    def turns_before(self, run: Run, limit: int) -> list[Run]:
        """The latest turns of the run's thread that came before it, oldest first.

        They reach back no further than a damaged one, which may have changed the subject.
        """
        if run.thread_id is None:
            return []
        condition = "thread_id = ? AND status != 'running' AND created_at < ?"
        values = run.thread_id, run.created_at.isoformat()
        turns = self._read_each(self._rows(_RECORD, condition, *values, limit=limit))
        whole = list(takewhile(lambda turn: turn.intact, turns))
        if turns and not whole and not run.input_files and self._column(turns[0].run_id, "subject"):
            raise StorageError(
                f"The record of the turn before, run {turns[0].run_id}, is damaged. Ask again in "
                "full, and give the file."
            )
        return whole[::-1]

    async def about(self, subject: str, digest: str, limit: int) -> list[Run]:
        """The latest runs on a file, whether it has since been edited or moved; newest first."""
        rows = {
            row[0]: row
            for column, value in (("subject", subject), ("subject_hash", digest))
            for row in self._rows(
                _RECORD, f"{column} = ? AND status != 'running'", value, limit=limit
            )
        }
        runs = await asyncio.to_thread(self._read_each, rows.values())
        return sorted(runs, key=lambda run: run.created_at, reverse=True)[:limit]

    def latest_subject(self) -> tuple[str, str]:
        query = "SELECT subject, subject_hash FROM runs ORDER BY position DESC LIMIT 1"
        subject, digest = self.connection.execute(query).fetchone() or ("", "")
        return subject, digest

    def is_held_elsewhere(self, run_id: str) -> bool:
        """Whether another live swarm is running this run, or waits to go on with it."""
        owner = self._column(run_id, "owner")
        active = self._column(run_id, "status") in ("running", "needs_approval")
        return active and owner != self._owner and is_alive(owner)

    def claim(self, run_id: str) -> bool:
        """Take a run over and mark it as running, unless another has it or has finished it."""
        owner = self._column(run_id, "owner")
        if self.is_held_elsewhere(run_id):
            return False
        claimed = self.connection.execute(
            "UPDATE runs SET owner = ?, status = 'running', signal = NULL "
            "WHERE run_id = ? AND owner = ? "
            "AND (status IN ('running', 'needs_approval', 'cancelled') "
            "OR json_extract(record, '$.interrupted') "
            "OR json_extract(record, '$.error_kind') = ?)",
            (self._owner, run_id, owner, OUT_OF_STEPS),
        )
        return claimed.rowcount == 1

    def orphans(self) -> list[str]:
        """Unfinished runs whose process has gone, oldest first, but for those that are damaged."""
        found = []
        for run_id, owner in reversed(self._rows("run_id, owner", "status = 'running'", limit=-1)):
            try:
                if not is_alive(owner) and self.order_of(run_id):
                    found.append(run_id)
            except StorageError as error:
                logger.warning("Run %s cannot be resumed: %s", run_id, error)
        return found

    def send_signal(self, run_id: str, signal: Signal) -> None:
        self.connection.execute(
            "UPDATE runs SET signal = ? WHERE run_id = ? AND status IN ('running', "
            "'needs_approval')",
            (signal, run_id),
        )

    def forget_deleted(self) -> None:
        """Empty the write-ahead log, which still holds what has been deleted."""
        self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def wait_for_holder(self, run_id: str) -> None:
        """Wait while another process works on the run, or has yet to act on a signal."""
        while self.is_held_elsewhere(run_id) and (
            self._column(run_id, "status") == "running" or self._column(run_id, "signal")
        ):
            await asyncio.sleep(0.1)

    def signals(self) -> list[tuple[str, Signal]]:
        """What other processes ask of the runs that this one holds."""
        query = "SELECT run_id, signal FROM runs WHERE signal IS NOT NULL AND owner = ?"
        return self.connection.execute(query, (self._owner,)).fetchall()

    def remove_before(self, time: datetime) -> list[str]:
        with database.transaction(self.connection):
            rows = self.connection.execute(
                "DELETE FROM runs WHERE created_at < ? "
                "AND status NOT IN ('running', 'needs_approval') RETURNING run_id",
                (time.astimezone(UTC).isoformat(),),
            ).fetchall()
            self.connection.executemany("DELETE FROM journal WHERE run_id = ?", rows)
        return [run_id for (run_id,) in rows]

    def all_text(self) -> Iterator[str]:
        """Everything stored that can name a file."""
        query = (
            'SELECT record FROM runs UNION ALL SELECT "order" FROM runs '
            "UNION ALL SELECT value FROM journal"
        )
        for (stored,) in self.connection.execute(query):
            with suppress(AgentMcpError):  # no run can resume from it
                yield self._cipher.decrypt(stored)

    def spawned_agents(self, swarm: str) -> list[tuple[str, str]]:
        """The name of each, and its configuration as JSON."""
        query = "SELECT name, config FROM agents WHERE swarm = ? ORDER BY rowid"
        try:
            return self.connection.execute(query, (swarm,)).fetchall()
        except database.DamagedStoreError as damage:
            logger.warning("The spawned agents are left out. %s", damage)
            return []

    def add_agent(self, swarm: str, name: str, config: str) -> None:
        self.connection.execute("REPLACE INTO agents VALUES (?, ?, ?)", (swarm, name, config))

    def remove_agent(self, swarm: str, name: str) -> None:
        self.connection.execute("DELETE FROM agents WHERE swarm = ? AND name = ?", (swarm, name))

    def _column(self, run_id: str, column: str) -> Any:
        query = f"SELECT {column} FROM runs WHERE run_id = ?"
        row = self.connection.execute(query, (run_id,)).fetchone()
        if row is None:
            raise _unknown(run_id)
        return row[0]

    def _rows(
        self, columns: str, condition: str, *values: str, limit: int, or_fail: bool = False
    ) -> list[Any]:
        """Newest first. In a damaged file, those that can be read; with `or_fail`, at least one."""
        query = f"SELECT {columns} FROM runs WHERE {condition} ORDER BY position DESC LIMIT ?"
        try:
            return self.connection.execute(query, (*values, limit)).fetchall()
        except StorageError as damage:
            query = f"SELECT {columns} FROM runs NOT INDEXED WHERE position = ? AND {condition}"
            rows: list[Any] = []
            for position in reversed(row_ids(self.connection, "runs")):
                with suppress(StorageError):
                    rows += self.connection.execute(query, (position, *values))
                if len(rows) == limit:
                    break
            if or_fail and not rows:
                raise
            logger.warning("Some runs may be left out. %s", damage)
            return rows

    def _read_each(self, rows: Iterable[Any]) -> list[Run]:
        """A record that cannot be read is there as an empty run that is not intact."""
        runs = []
        for run_id, *stored in rows:
            try:
                runs.append(self._read(run_id, *stored))
            except StorageError:
                runs.append(Run(run_id=run_id, created_at=datetime.now(UTC), intact=False))
        return runs

    def _read(self, run_id: str, status: Status, record: str, seal: str | None) -> Run:
        try:
            run = Run.from_json(record)
        except ValidationError:
            raise StorageError(f"The record of run {run_id} is damaged.") from None
        if status == "running":
            live: dict[str, Any] = {
                "run_id": run_id,
                "status": status,
                "answer": "",
                "approvals": [],
                "error_kind": None,
                "interrupted": False,
            }
            return run.model_copy(update={**live, "steps": []})
        run.intact = run.run_id == run_id and hmac.compare_digest(
            str(seal).encode(), self._seal(record).encode()
        )
        return run

    def _seal(self, record: str) -> str:
        return hmac.digest(self._seal_key, record.encode(), "sha256").hex()


def _subject_of(run: Run) -> tuple[str, str]:
    name, path = next(iter(run.input_files.items()), ("", ""))
    return path, run.input_hashes.get(name, "")


def _unknown(run_id: str) -> InputError:
    return InputError(f"There is no run {run_id!r}. `agent-mcp runs list` shows the ids.")
