"""What an unfinished run has done so far, so that resuming it repeats nothing."""

import json
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial
from secrets import token_hex
from typing import Any, TypeVar

from agent_mcp.privacy import redaction
from agent_mcp.privacy.secret_finding import Secret
from agent_mcp.runs import database
from agent_mcp.runs.cipher import Cipher
from agent_mcp.runs.record import INTERRUPTIONS, LONG_RUN, StepRecord
from agent_mcp.runs.waiting import in_thread, pause

Value = TypeVar("Value")

WRITE_FAULTS = (sqlite3.OperationalError, OSError)
_RETRY_AFTER_S = (0.1, 0.4, 0.5, 1, 1, 2, 2, 3)


async def patiently(write: Callable[[], Value]) -> Value:
    """Make a write, trying again for ten seconds, since a disk may be full only briefly."""
    for pause_s in _RETRY_AFTER_S:
        try:
            return write()
        except WRITE_FAULTS:
            await pause(pause_s)
    return write()


class Journal:
    """One unfinished run's progress. It is encrypted, since it holds the run's secrets."""

    def __init__(
        self, connection: sqlite3.Connection, run_id: str, cipher: Cipher, is_new: bool = False
    ) -> None:
        self._cipher = cipher
        self._connection = connection
        self._run_id = run_id
        self._written: set[str] | None = set() if is_new else None
        """The kinds of entry in a new run's journal, which has no other writer until it stops."""

    def finished_step(self, step_id: str) -> StepRecord | None:
        stored = self._read("step", step_id)
        return None if stored is None else StepRecord.model_validate_json(stored)

    def record_step(self, step: StepRecord) -> None:
        stored = step.model_dump_json()
        self.record_secrets(redaction.take_unsaved(stored))
        self._write("step", step.id, stored)

    def steps(self, *, masked: bool = True) -> list[StepRecord]:
        """The finished steps in the order they began, each holding the calls made under it."""
        return _nested_steps(self._read_all("step"), self.secrets() if masked else None)

    async def steps_without_blocking(self) -> list[StepRecord]:
        """As `steps`. Those of a large study take a second, which other runs must not wait out."""
        stored = self._read_all("step")
        build = partial(_nested_steps, stored, self.secrets())
        return await in_thread(build) if len(stored) > LONG_RUN else build()

    def doubtful_effects(self) -> list[str]:
        """A sentence for each sending of a call with effects that no step accounts for."""
        unanswered = self._connection.execute(
            "SELECT key FROM journal WHERE run_id = ?1 AND kind = 'sent' "
            "EXCEPT SELECT key FROM journal WHERE run_id = ?1 AND kind = 'step'",
            (self._run_id,),
        )
        repeated = self._connection.execute(
            "SELECT key FROM journal WHERE run_id = ? AND kind = 'sent again'", (self._run_id,)
        )
        return [
            *(f"{step} had been sent, and may have taken effect." for (step,) in unanswered),
            *(
                f"{step} was sent again with approval, and may have taken effect more than once."
                for (step,) in repeated
            ),
        ]

    def has_sent_under(self, step_id: str) -> bool:
        """Whether a skill has made a call with effects."""
        query = "SELECT 1 FROM journal WHERE run_id = ? AND kind = 'sent' AND instr(key, ?) = 1"
        return bool(self._connection.execute(query, (self._run_id, f"{step_id}/")).fetchone())

    def forget_interrupted(self) -> None:
        """Let the calls that an interruption failed be made again. Any sending stays noted."""
        lost = [step for step in self.steps() if step.error_kind in INTERRUPTIONS]
        for step in lost:
            lost += [inner for inner in step.steps if inner.error_kind in INTERRUPTIONS]
        # Inner calls first, so that a crash here leaves none of them out of reach.
        for step in reversed(lost):
            self._connection.execute(
                "DELETE FROM journal WHERE run_id = ? AND kind = 'step' AND key = ?",
                (self._run_id, step.id),
            )

    def was_sent(self, step_id: str) -> bool:
        return self._read("sent", step_id) is not None

    async def mark_sent(self, step_id: str) -> None:
        """Note, on the disk itself, that a call with effects is about to leave."""
        with database.transaction(self._connection):
            # One approval covers one sending.
            self._connection.execute(
                "DELETE FROM journal WHERE run_id = ? AND kind = 'approval' AND key = ?",
                (self._run_id, step_id),
            )
            self._write("sent again" if self.was_sent(step_id) else "sent", step_id, "true")
        await database.flush(self._connection)

    def approval(self, step_id: str) -> bool | None:
        stored = self._read("approval", step_id)
        return None if stored is None else stored == "true"

    def record_approval(self, step_id: str, approved: bool) -> None:
        self._write("approval", step_id, json.dumps(approved))

    async def remember(self, key: str, decide: Callable[[], Awaitable[Value]]) -> Value:
        """A model's decision, as JSON. A resumed run gets the one that it acted on before."""
        if (stored := self._read("decision", key)) is not None:
            decided: Value = json.loads(stored)
            return decided
        decided = await decide()
        redaction.learn(decided)
        if learnt := redaction.take_unsaved():
            self.record_secrets(learnt)
            self._mask_request()
        self._write("decision", key, json.dumps(decided))
        return decided

    def extensions(self) -> int:
        """How many times the run has been given a new allowance of steps."""
        return int(self._read("extensions", "") or 0)

    def record_extension(self) -> None:
        self._write("extensions", "", str(self.extensions() + 1))

    def secrets(self) -> list[Secret]:
        """The secrets that the run has met, which a resumed run must go on masking."""
        return [secret for stored in self._read_all("secrets") for secret in json.loads(stored)]

    def record_secrets(self, learnt: list[Secret]) -> None:
        if learnt:
            self._write("secrets", token_hex(8), json.dumps(learnt))

    def state(self) -> str | None:
        """Where the run stood after its latest turn, as JSON, or None before the first."""
        stored: str | None = self._read("state", "")
        return stored

    def record_state(self, state: str) -> None:
        self._write("state", "", state)

    def progress(self) -> Any:
        """What the run was last doing, as JSON; see `agent_mcp.runs.live`."""
        return json.loads(self._read("progress", "") or "null")

    def record_progress(self, progress: Any) -> None:
        self._write("progress", "", json.dumps(progress))

    def clear(self) -> None:
        self._connection.execute("DELETE FROM journal WHERE run_id = ?", (self._run_id,))

    def _mask_request(self) -> None:
        """A word of the request may prove to be a password only when a plan passes it as one."""
        query = "SELECT json_extract(record, '$.request') FROM runs WHERE run_id = ?"
        (request,) = self._connection.execute(query, (self._run_id,)).fetchone()
        if (masked := redaction.redact(request)) != request:
            self._connection.execute(
                "UPDATE runs SET record = json_set(record, '$.request', ?) WHERE run_id = ?",
                (masked, self._run_id),
            )
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _has_no(self, kind: str) -> bool:
        return self._written is not None and kind not in self._written

    def _read_all(self, kind: str) -> list[str]:
        if self._has_no(kind):
            return []
        rows = self._connection.execute(
            "SELECT value FROM journal WHERE run_id = ? AND kind = ? ORDER BY rowid",
            (self._run_id, kind),
        )
        return [self._cipher.decrypt(value) for (value,) in rows]

    def _read(self, kind: str, key: str) -> Any:
        if self._has_no(kind):
            return None
        row = self._connection.execute(
            "SELECT value FROM journal WHERE run_id = ? AND kind = ? AND key = ?",
            (self._run_id, kind, key),
        ).fetchone()
        return row and self._cipher.decrypt(row[0])

    def _write(self, kind: str, key: str, value: str) -> None:
        if self._written is not None:
            self._written.add(kind)
        self._connection.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET value = excluded.value",
            (self._run_id, kind, key, self._cipher.encrypt(value)),
        )


def _nested_steps(stored: list[str], secrets: list[Secret] | None) -> list[StepRecord]:
    """With `secrets` as None, nothing is masked."""
    steps = [StepRecord.model_validate_json(text) for text in stored]
    if secrets is not None:
        with redaction.run_scope(secrets):
            steps = [step.redacted() for step in steps]
    by_id = {step.id: step for step in sorted(steps, key=lambda step: str(step.started_at))}
    outermost: list[StepRecord] = []
    for step in by_id.values():
        parent = by_id.get(step.id.rpartition("/")[0])
        (parent.steps if parent else outermost).append(step)
    return outermost
