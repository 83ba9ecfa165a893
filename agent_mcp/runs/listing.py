"""A run's row in a list of runs."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from agent_mcp.runs.record import Run, Status

State = Literal[
    "running",
    "done",
    "gate_failed",
    "failed",
    "interrupted",
    "needs_input",
    "needs_approval",
    "cancelled",
]


class RunSummary(BaseModel):
    run_id: str
    created_at: datetime
    status: Status
    failed_gates: int = 0
    request: str
    state: State
    """The status, with an interruption told from a failure, and a failed gate from success."""
    subject: str = ""
    """The name of the file that it was about."""
    arguments: str = ""
    outcome: str = ""
    """The main results; or the gate's margin, the cause, the question, or the step under way."""


def state_of(run: Run) -> State:
    if run.interrupted:
        return "interrupted"
    return "gate_failed" if run.exit_status == 3 else run.status
