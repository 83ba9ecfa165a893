"""Which process holds a run, whether it is still there, and what other processes ask of it.

psutil is imported late, since a command that only reads finished runs needs none of this.
"""

import os
import secrets
from contextlib import suppress
from functools import cached_property
from typing import Literal

from agent_mcp.errors import StorageError
from agent_mcp.runs.record import OUT_OF_STEPS
from agent_mcp.runs.table import RunTable
from agent_mcp.runs.waiting import pause

Signal = Literal["cancel", "resume"]


class Owners:
    """One open store's view of who holds each run."""

    def __init__(self, table: RunTable) -> None:
        self._table = table
        self._connection = table.connection

    @cached_property
    def name(self) -> str:
        """This store's name as an owner. The start time tells its process from a later one."""
        import psutil

        return f"{os.getpid()} {psutil.Process().create_time()} {secrets.token_hex(4)}"

    def release_runs(self) -> None:
        if "name" not in vars(self):  # it never held one
            return
        # If this fails, the runs are free all the same once the process has gone.
        with suppress(StorageError):
            self._connection.execute(
                "UPDATE runs SET owner = '' WHERE status IN ('running', 'needs_approval') AND "
                "owner = ?",
                (self.name,),
            )

    def is_held_elsewhere(self, run_id: str) -> bool:
        """Whether another live swarm is running this run, or waits to go on with it."""
        owner = self._table.column(run_id, "owner")
        active = self._table.column(run_id, "status") in ("running", "needs_approval")
        return active and owner != self.name and is_alive(owner)

    def claim(self, run_id: str) -> bool:
        """Take a run over and mark it as running, unless another has it or has finished it."""
        owner = self._table.column(run_id, "owner")
        if self.is_held_elsewhere(run_id):
            return False
        claimed = self._connection.execute(
            "UPDATE runs SET owner = ?, status = 'running', signal = NULL "
            "WHERE run_id = ? AND owner = ? "
            "AND (status IN ('running', 'needs_approval', 'cancelled') "
            "OR json_extract(record, '$.interrupted') "
            "OR json_extract(record, '$.error_kind') = ?)",
            (self.name, run_id, owner, OUT_OF_STEPS),
        )
        return claimed.rowcount == 1

    def has_lost_its_process(self, run_id: str) -> bool:
        """Whether it is marked as running, and nothing runs it."""
        # The status comes last, as the run may have ended properly just before its process.
        is_dead = not is_alive(self._table.column(run_id, "owner"))
        return is_dead and self._table.column(run_id, "status") == "running"

    def send_signal(self, run_id: str, signal: Signal) -> None:
        self._connection.execute(
            "UPDATE runs SET signal = ? WHERE run_id = ? AND status IN ('running', "
            "'needs_approval')",
            (signal, run_id),
        )

    async def wait_for_holder(self, run_id: str) -> None:
        """Wait while another process works on the run, or has yet to act on a signal."""
        while self.is_held_elsewhere(run_id) and (
            self._table.column(run_id, "status") == "running"
            or self._table.column(run_id, "signal")
        ):
            await pause(0.1)

    def signals(self) -> list[tuple[str, Signal]]:
        """What other processes ask of the runs that this one holds."""
        query = "SELECT run_id, signal FROM runs WHERE signal IS NOT NULL AND owner = ?"
        return self._connection.execute(query, (self.name,)).fetchall()

    def revision(self) -> str:
        """A text that changes when the store does, or when a run loses its process."""
        (by_others,) = self._connection.execute("PRAGMA data_version").fetchone()
        owners = {owner for (owner,) in self._table.rows("owner", "status = 'running'", limit=-1)}
        lost = sum(not is_alive(owner) for owner in owners)
        return f"{self.name} {by_others} {self._connection.total_changes} {lost}"


def is_alive(owner: str) -> bool:
    import psutil

    try:
        pid, started_at, _ = owner.split()
        process = psutil.Process(int(pid))
        is_same = abs(process.create_time() - float(started_at)) < 2
        return is_same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.NoSuchProcess, ValueError):
        return False
