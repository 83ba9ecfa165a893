"""One run while it is under way: what its agents share."""

import glob
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field

from agent_mcp.config import AgentConfig
from agent_mcp.privacy import redaction
from agent_mcp.privacy.secret_finding import Secret, secrets_in, secrets_in_request
from agent_mcp.runs.events import Event, Listener
from agent_mcp.runs.fields import study_of
from agent_mcp.runs.journal import Journal
from agent_mcp.runs.record import GateRecord, Run, StepRecord, ValueSource
from agent_mcp.swarm.input_files import ATTACHED, attachments, note_files
from agent_mcp.swarm.roster import Roster
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.catalogue import Toolbox
from agent_mcp.workflow.format import Workflow
from agent_mcp.workflow.gates import Targets
from agent_mcp.workflow.references import with_inputs


class OutOfSteps(Exception):
    """Stops the run in the middle of a turn, where resuming it goes on.

    It is no `AgentMcpError`, since the graph would end the turn over one, and store that.
    """


class Interrupted(Exception):
    """Stops the run in mid-turn when a tool server or the disk fails. It can be resumed."""


class Order(BaseModel):
    """What was asked for: all that is needed to carry the run out, in any process."""

    request: str = ""
    instructions: str = ""
    """Standing rules for the chat model, such as a front end's system message."""
    workflow: Workflow | None = None
    """Given, it is executed as it stands and no agent is asked."""
    inputs: dict[str, Any] = Field(default_factory=dict)
    files: list[str] = Field(default_factory=list)
    thread_id: str | None = None
    targets: Targets | None = None
    from_network: bool = False
    is_replay: bool = False
    """Nobody asked for its effects a second time, so each waits for approval."""
    max_steps: int = 10
    models: dict[str, str] = Field(default_factory=dict)
    """The model settings in force, which an option may have overridden."""
    servers: list[str] = Field(default_factory=list)
    """The tool servers that had listed their tools; the run cannot resume without them."""

    def secrets(self) -> list[Secret]:
        """The secrets in the request, the inputs and the workflow, known before anything runs."""
        steps = self.workflow.steps if self.workflow else []
        written = [[step.arguments, step.for_each] for step in steps]
        given = [self.inputs, with_inputs(written, self.inputs)]
        words = f"{self.request}\n{self.instructions}"
        return [*secrets_in(given), *(() if self.workflow else secrets_in_request(words))]


class TurnReport(BaseModel):
    """How an agent's turn ended."""

    agent: str
    task: str
    outcome: Literal["done", "declined", "stopped"] = "done"
    """`stopped` ends the run; after `declined` another agent may be asked."""
    text: str = ""
    reason: str = ""
    """Why it stopped, in code's words rather than a model's."""
    error_kind: str | None = None
    for_user: bool = False
    """The question in `reason` is the user's alone to answer, so no other agent is tried."""
    needs_calls: bool = False
    """It was declined as a worker's job, so general knowledge cannot stand in for the calls."""
    was_question: bool = False
    """It counts as declined only because another agent was given the task."""


class PlannedWork(BaseModel):
    """A workflow that has been planned, and what may follow it."""

    planner: AgentConfig
    task: str
    workflow: dict[str, Any]
    sources: list[ValueSource] = []
    plan_again: bool
    """The rest of the request depends on its results."""
    may_mend: bool
    """Its planner may write it again if an argument is refused."""


class Ledger(BaseModel):
    """What the agents have done so far, saved after each one's turn."""

    transcript: list[str] = Field(default_factory=list)
    decisions: int = 0
    step_ids: set[str] = Field(default_factory=set)
    workflows: list[dict[str, Any]] = Field(default_factory=list)
    gates: list[GateRecord] = Field(default_factory=list)
    reading: str = ""
    sources: list[ValueSource] = Field(default_factory=list)
    offers: list[dict[str, Any]] = Field(default_factory=list)
    unfinished: dict[str, Any] | None = None
    """The plan that has just run, while more is to follow from its results."""
    explain: bool = False
    """Whether the request calls for an explanation, and not for results alone."""
    reports: list[TurnReport] = Field(default_factory=list)
    reviewed: set[str] = Field(default_factory=set)
    """The steps that the seeker has reported on."""
    notes: list[str] = Field(default_factory=list)
    """What code adds to the answer, whatever a model says."""
    agent: str | None = None
    """Whose turn it is; None once the supervisor has finished."""
    task: str = ""
    refinement: Literal["allowed", "asked", "closed"] = "allowed"
    mending: bool = False
    """An argument of the last workflow was refused, and the next one replaces it."""
    plans: list[str] = Field(default_factory=list)
    """A digest of each plan, to stop a planner that goes round in circles."""
    given_up: TurnReport | None = None
    """The planner's question or refusal, during the turn in which another agent tries its task."""
    handed_over: PlannedWork | None = None
    """The plan that the skill worker is to run."""
    next_turn: tuple[str, str] | None = None
    """The agent and the task that the last turn calls for, which leave the supervisor no choice."""

    def account(self) -> dict[str, Any]:
        """The fields of the run's record that come from here."""
        return {
            "gates": list(self.gates),
            "reading": self.reading,
            "sources": list(self.sources),
            "offers": self.offers,
            "workflows": self.workflows,
            "transcript": self.transcript,
        }


class RunState(BaseModel):
    """Where a run stands between two turns, which is where resuming it starts."""

    ledger: Ledger
    next_node: str


def saved_state(journal: Journal) -> RunState | None:
    """The state at the start of the run's current turn, or None if no turn has begun."""
    stored = journal.state()
    return None if stored is None else RunState.model_validate_json(stored)


@dataclass
class Session:
    """One run under way: its order, its record, and the tools and agents that carry it out."""

    run: Run
    order: Order
    toolbox: Toolbox
    roster: Roster
    journal: Journal
    notify: Listener
    earlier_turns: Sequence[Run] = ()
    ledger: Ledger = field(default_factory=Ledger)
    model_remark: str = ""
    """Why the model that `auto` chose takes no part."""

    def caller(self, agent: AgentConfig) -> Caller:
        """The means by which this agent calls the tools that it is allowed."""
        globs = agent.tools
        if agent is self.roster.default_worker:
            globs = [glob.escape(tool.name) for tool in self.toolbox.unbundled_tools()]
        return Caller(
            self.toolbox,
            self.journal,
            agent.name,
            globs,
            self.order.from_network,
            self.notify,
            self.transcribe,
            self.order.is_replay,
        )

    def recall(self, turns: Sequence[Run]) -> None:
        """Take in the thread's earlier turns, and inherit the last one's files unless replaced."""
        self.earlier_turns = turns
        if not turns:
            return
        before = turns[-1]
        self.order.inputs = self.run.inputs = {**before.inputs, **self.order.inputs}
        attached = [path for name, path in before.input_files.items() if name.startswith(ATTACHED)]
        self.order.files = self.order.files or attached
        self.note_files({**self.order.inputs, **attachments(self.order.files)})

    def note_files(self, named: dict[str, Any]) -> None:
        note_files(self.run, named, self.toolbox, self.order.from_network)

    def transcribe(self, line: str) -> None:
        """Add a line to the run's transcript, with secrets masked."""
        # One entry is one line, so that no tool's or model's text can pass for another entry.
        self.ledger.transcript.append(redaction.redact(" ".join(line.split())))

    def announce(self, kind: Literal["notice", "plan"], text: str) -> None:
        """Tell whoever is watching the run."""
        self.notify(Event(kind, redaction.redact(text)))

    def next_decision(self) -> str:
        """Count one decision against `max_steps`, and name it for the journal."""
        allowed = self.order.max_steps
        if self.ledger.decisions >= allowed:
            allowed *= 1 + self.journal.extensions()
        if self.ledger.decisions >= allowed:
            raise OutOfSteps(
                f"The limit of {allowed} step(s) was reached before the request was finished. "
                + self.run.how_to_resume
            )
        self.ledger.decisions += 1
        return str(self.ledger.decisions)

    def new_step_id(self, wanted: str) -> str:
        """Reserve `wanted` as a step's id, with a number added if it is taken."""
        step_id, copy = wanted, 1
        while step_id in self.ledger.step_ids:
            copy += 1
            step_id = f"{wanted}-{copy}"
        self.ledger.step_ids.add(step_id)
        return step_id

    def steps(self) -> list[StepRecord]:
        """The current steps that this turn may know of. A resumed turn meets its own ones again."""
        return [
            step
            for step in self.journal.steps(masked=False)
            if study_of(step) in self.ledger.step_ids and not step.superseded
        ]

    def supersede(self, steps: Sequence[StepRecord]) -> None:
        """Mark the steps as replaced by later calls."""
        for step in steps:
            self.journal.record_step(step.model_copy(update={"superseded": True, "steps": []}))
