"""The record of every run, shared by all processes that use one home."""

import hmac
import logging
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic import ValidationError

from agent_mcp.disk import paths
from agent_mcp.errors import StorageError
from agent_mcp.runs import database
from agent_mcp.runs.cipher import Cipher, seal_key
from agent_mcp.runs.journal import Journal
from agent_mcp.runs.owners import Owners, is_alive
from agent_mcp.runs.record import Run, Status
from agent_mcp.runs.table import RunTable, unknown_run
from agent_mcp.runs.waiting import in_thread

logger = logging.getLogger(__name__)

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
    """Stores runs' records under a seal, and reads them back."""

    def __init__(self) -> None:
        self.connection = database.connect(paths.home() / "runs.db")
        self._seal_key = seal_key()
        self.cipher = Cipher(self._seal_key)
        self.table = RunTable(self.connection)
        self.owners = Owners(self.table)

    def close(self) -> None:
        self.owners.release_runs()
        self.connection.close()

    def journal(self, run_id: str, *, is_new: bool = False) -> Journal:
        return Journal(self.connection, run_id, self.cipher, is_new)

    def create(self, run: Run, order: str) -> None:
        """Record a run as accepted. `order` is all that is needed to carry it out again."""
        self.connection.execute(
            "INSERT INTO runs (run_id, created_at, status, thread_id, subject, subject_hash, "
            'owner, "order", record) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
            (
                *(run.run_id, run.created_at.isoformat(), run.status, run.thread_id),
                *(*_subject_of(run), self.owners.name, self.cipher.encrypt(order)),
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
        run = await in_thread(read) if len(record) > _LARGE_RECORD_CHARS else read()
        if run.status == "running":
            run.steps = await self.journal(whole_id).steps_without_blocking()
        return self._failed_if_lost(run)

    def _row_of(self, run_id: str) -> Any:
        found = self.table.rows(_RECORD, "run_id = ?", self.resolve(run_id), limit=1, or_fail=True)
        if not found:
            raise unknown_run(run_id)
        return found[0]

    def _failed_if_lost(self, run: Run) -> Run:
        if run.status == "running" and self.owners.has_lost_its_process(run.run_id):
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
            self.cipher.decrypt(entry)
        return self.cipher.decrypt(self.table.column(run_id, '"order"'))

    def turns_before(self, run: Run, limit: int) -> list[Run]:
        """The latest turns of the run's thread that came before it, oldest first.

        They reach back no further than a damaged one, which may have changed the subject.
        """
        if run.thread_id is None:
            return []
        condition = "thread_id = ? AND status != 'running' AND created_at < ?"
        values = run.thread_id, run.created_at.isoformat()
        turns = self._read_each(self.table.rows(_RECORD, condition, *values, limit=limit))
        whole = list(takewhile(lambda turn: turn.intact, turns))
        if (
            turns
            and not whole
            and not run.input_files
            and self.table.column(turns[0].run_id, "subject")
        ):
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
            for row in self.table.rows(
                _RECORD, f"{column} = ? AND status != 'running'", value, limit=limit
            )
        }
        runs = await in_thread(self._read_each, rows.values())
        return sorted(runs, key=lambda run: run.created_at, reverse=True)[:limit]

    def latest_subject(self) -> tuple[str, str]:
        query = "SELECT subject, subject_hash FROM runs ORDER BY position DESC LIMIT 1"
        subject, digest = self.connection.execute(query).fetchone() or ("", "")
        return subject, digest

    def orphans(self) -> list[str]:
        """Unfinished runs whose process has gone, oldest first, but for those that are damaged."""
        found = []
        for run_id, owner in reversed(
            self.table.rows("run_id, owner", "status = 'running'", limit=-1)
        ):
            try:
                if not is_alive(owner) and self.order_of(run_id):
                    found.append(run_id)
            except StorageError as error:
                logger.warning("Run %s cannot be resumed: %s", run_id, error)
        return found

    def forget_deleted(self) -> None:
        """Empty the write-ahead log, which still holds what has been deleted."""
        self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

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
