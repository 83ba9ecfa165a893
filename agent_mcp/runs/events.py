"""What a run tells those who watch it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from agent_mcp.runs.record import Run, StepRecord


@dataclass(frozen=True)
class Event:
    kind: Literal["accepted", "notice", "plan", "step_started", "progress", "step_ended", "ended"]
    text: str
    """One or more lines, fit to show as they are."""
    step: StepRecord | None = None
    run: Run | None = None
    """Set on the first event, `accepted`, and on the last, `ended`."""


Listener = Callable[[Event], None]
