"""What a run is doing now, kept in its journal for those who watch from another process."""

import asyncio
from contextlib import suppress
from datetime import datetime
from itertools import islice

from pydantic import BaseModel

from agent_mcp.privacy import redaction
from agent_mcp.runs import values
from agent_mcp.runs.events import Event
from agent_mcp.runs.journal import WRITE_FAULTS, Journal
from agent_mcp.runs.listing import RunSummary
from agent_mcp.runs.record import StepRecord

# A run that ends sooner than this writes nothing.
_WRITE_AFTER_S = 0.5
_MAX_STEPS_NAMED = 12
_MAX_PLAN_LINES = 200
_MAX_LINE_CHARACTERS = 1000


class Underway(BaseModel):
    id: str
    tool: str
    arguments: str
    started_at: datetime | None
    message: str


class Progress(BaseModel):
    plan: list[str] = []
    """Its lines, and the agents' notices, as the terminal shows them."""
    steps: list[Underway] = []
    underway: int = 0
    finished: int = 0

    def __str__(self) -> str:
        if not self.steps:
            return "Between steps" if self.finished else "Starting"
        first = self.steps[0]
        counts = [f"{self.underway - 1} more under way"] * (self.underway > 1)
        counts += [f"{self.finished} finished"] * bool(self.finished)
        return " · ".join([f"{first.id}: {first.message or 'started'}", *counts])


def progress_of(journal: Journal) -> Progress:
    # A value may have proved to be a secret since this was written.
    return Progress.model_validate(redaction.redact(journal.progress() or {}, journal.secrets()))


def add_progress(summary: RunSummary, journal: Journal) -> None:
    """Let the row of a run under way say what it is doing."""
    progress = progress_of(journal)
    summary.outcome = str(progress)
    summary.arguments = next((step.arguments for step in progress.steps), "")


class ProgressRecorder:
    """A listener that keeps the journal's `Progress` up to date."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._plan: list[str] = []
        self._steps: dict[str, StepRecord] = {}
        self._messages: dict[str, str] = {}
        self._finished = 0
        self._timer: asyncio.TimerHandle | None = None

    def __call__(self, event: Event) -> None:
        if event.kind == "ended":
            if self._timer:
                self._timer.cancel()
            return
        if event.kind in ("plan", "notice"):
            lines = (line[:_MAX_LINE_CHARACTERS] for line in event.text.splitlines())
            self._plan = [*self._plan, *lines][-_MAX_PLAN_LINES:]
        elif event.step:
            self._follow(event, event.step)
        loop = asyncio.get_running_loop()
        self._timer = self._timer or loop.call_later(_WRITE_AFTER_S, self._write)

    def _follow(self, event: Event, step: StepRecord) -> None:
        outermost = step.id.partition("/")[0]
        if event.kind in ("progress", "question"):
            self._messages[outermost] = event.text.removeprefix(f"{outermost}: ")
        elif event.kind == "step_started" and step.id == outermost:
            self._steps[outermost] = step
        elif event.kind == "step_ended" and step.id == outermost:
            self._steps.pop(outermost, None)
            self._messages.pop(outermost, None)
            self._finished += 1

    def _write(self) -> None:
        self._timer = None
        steps = [
            Underway(
                id=step.id,
                tool=step.tool,
                arguments=", ".join(map(values.labelled, values.given_to(step))),
                started_at=step.started_at,
                message=self._messages.get(step.id, ""),
            )
            for step in islice(self._steps.values(), _MAX_STEPS_NAMED)
        ]
        progress = Progress(
            plan=self._plan, steps=steps, underway=len(self._steps), finished=self._finished
        )
        with suppress(*WRITE_FAULTS):  # the run matters more than the view of it
            self._journal.record_progress(progress.model_dump(mode="json"))
