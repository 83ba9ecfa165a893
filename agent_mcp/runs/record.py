"""What is known about one run."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from agent_mcp.declarations import Chart, Reason
from agent_mcp.privacy.redaction import mask_arguments, redact

Status = Literal["running", "done", "failed", "needs_input", "needs_approval", "cancelled"]
RunKind = Literal["query", "workflow", "call"]
Source = Literal["quoted", "worked out", "result", "chosen", "proposed"]
Verdict = Literal["acceptable", "inconclusive", "needs_finer_mesh", "needs_geometry_fix"]

UNUSABLE = "unusable"
"""The result field that lists why its figures must not be relied on, and the `error_kind` of such
a step, which alone has both a result and an error."""
OUT_OF_STEPS = "out_of_steps"
"""The `error_kind` of a run that failed at `max_steps`, which can be resumed."""
INTERRUPTIONS = ("upstream", "storage")
"""The kinds of error that say nothing against the work: a tool server or the disk gave out."""
LONG_RUN = 200
"""Work on more steps than this belongs in a thread, off the event loop."""


class _Record(BaseModel):
    # Another server's NaN must not make a record, or `--json`, unreadable.
    model_config = ConfigDict(ser_json_inf_nan="null", defer_build=True)


Part = TypeVar("Part", bound=_Record)


class Review(_Record):
    """The seeker's opinion of a step's result."""

    verdict: Verdict
    confidence: float
    observations: list[str]
    recommendation: str
    checks: list[dict[str, Any]] = []
    picture_path: str | None = None
    looked_at_by: str | None = None
    """The vision model that saw the picture, if any did."""
    refined_arguments: dict[str, Any] = {}


class FieldLabel(_Record):
    """What a tool's schema said of one result field, kept so that a record reads on its own."""

    label: str
    unit: str | None = None
    aliases: list[str] = Field(default_factory=list)
    headline: bool = False


class StepRecord(_Record):
    id: str
    """Unique in its run. A point of a fanned-out step is `fuel[2]`; a nested call is `sweep/1`."""
    agent: str
    tool: str
    arguments: dict[str, Any]
    result: dict[str, Any] | None = None
    error: str | None = None
    error_kind: str | None = None
    cached: bool = False
    seconds: float = 0
    started_at: datetime | None = None
    point: dict[str, Any] = Field(default_factory=dict)
    """The `for_each` values of this step."""
    input_hashes: dict[str, str] = Field(default_factory=dict)
    labels: dict[str, FieldLabel] = Field(default_factory=dict)
    """For the tool's declared result fields and parameters."""
    charts: list[Chart] = Field(default_factory=list)
    title: str = ""
    key_assumptions: list[str] = Field(default_factory=list)
    carries: list[str] = Field(default_factory=list)
    """These four are as the tool declared them."""
    reasons: list[Reason] = Field(default_factory=list)
    """The tool's, which a study keeps with its first point alone."""
    meanings: list[str] = Field(default_factory=list)
    """Where it has no reasons: what its descriptions say of its results, a sentence each."""
    review: Review | None = None
    superseded: bool = False
    """A later step mended or refined this one, and the answer rests on that."""
    steps: list["StepRecord"] = Field(default_factory=list)
    """The calls that a skill made."""

    @property
    def unusable(self) -> list[str]:
        """Why its result must not be relied on."""
        return self.result[UNUSABLE] if self.result and self.error_kind == UNUSABLE else []

    def mark_unusable(self, reasons: Sequence[str]) -> None:
        """Fail the step, and keep its figures."""
        listed = [*self.unusable, *reasons]
        self.result = {**(self.result or {}), UNUSABLE: listed}
        self.error, self.error_kind = " ".join(listed), UNUSABLE

    def redacted(self) -> Self:
        named = ("arguments", "result", "point")
        masked: dict[str, Any] = {name: mask_arguments(getattr(self, name)) for name in named}
        masked["steps"] = [step.redacted() for step in self.steps]
        masked["review"] = self.review and _with_masked(
            self.review, "observations", "recommendation", "checks", "refined_arguments"
        )
        return _with_masked(self.model_copy(update=masked), "error")


class GateRecord(_Record):
    name: str
    passed: bool
    value: str = ""
    min: float | str | None = None
    max: float | str | None = None
    equals: bool | float | str | None = None
    """Each as written: a value, or a reference such as `${weights.mtow_kg}`."""
    observed: dict[str, Any] = {}
    """The value at each step or point that the gate covers; None where it is missing."""
    limits: dict[str, dict[str, Any]] = {}
    """Where a bound is a reference: at each step or point, its value, under `min`, `max` or
    `equals`. None where it is missing."""
    margin: float | None = None
    """The distance to the nearer bound at the worst point, in the field's unit; negative when the
    gate fails. None for `equals`, and where a value is missing or unusable."""
    unusable: list[str] = []
    """The steps that give a value or a limit from an unusable result. Any one fails the gate."""


class ValueSource(_Record):
    """Where a value in a plan comes from."""

    step: str
    name: str
    """The parameter; for a gate's bound, the result field."""
    value: Any
    source: Source
    text: str = ""
    """What was quoted, evaluated or referred to; for a proposal, the words that it stands for."""

    def redacted(self) -> Self:
        value = mask_arguments({self.name: self.value})[self.name]
        text = redact(self.text) if value == self.value else ""
        return self.model_copy(update={"value": value, "text": text})


class Receipt(_Record):
    """Where one figure of the answer comes from."""

    text: str
    start: int
    end: int
    """`answer[start:end]` is `text`."""
    step: str | None
    """None for a figure that the request itself gave."""
    field: str | None
    value: float
    unit: str | None = None


class Approval(_Record):
    """A call that waits for a person."""

    step: str
    tool: str
    arguments: dict[str, Any]
    reason: str


class Run(_Record):
    run_id: str
    status: Status = "running"
    kind: RunKind = "query"
    request: str = ""
    inputs: dict[str, Any] = Field(default_factory=dict)
    input_files: dict[str, str] = Field(default_factory=dict)
    """The path of each file that it was given, its subject first."""
    input_hashes: dict[str, str] = Field(default_factory=dict)
    config_path: str | None = None
    thread_id: str | None = None
    created_at: datetime
    finished_at: datetime | None = None
    model: str | None = None
    model_calls: int = 0
    answer: str = ""
    """Markdown. For `needs_input` it is the question, and for `failed` it gives the reason."""
    error_kind: str | None = None
    interrupted: bool = False
    """It failed because a tool server, the disk or its own process gave out, and can be resumed."""
    receipts: list[Receipt] = Field(default_factory=list)
    reading: str = ""
    """How a model read the request, where no second reader confirmed it. The answer opens so."""
    sources: list[ValueSource] = Field(default_factory=list)
    offers: list[dict[str, Any]] = Field(default_factory=list)
    """For `needs_input`: the plans that the question numbers, of which the user may choose one."""
    steps: list[StepRecord] = Field(default_factory=list)
    gates: list[GateRecord] = Field(default_factory=list)
    workflows: list[dict[str, Any]] = Field(default_factory=list)
    """Each workflow that was executed, as its file would have it."""
    approvals: list[Approval] = Field(default_factory=list)
    transcript: list[str] = Field(default_factory=list)
    versions: dict[str, str] = Field(default_factory=dict)
    report_path: str | None = None
    intact: bool | None = None
    """Whether the stored record still matches the keyed hash made when the run stopped."""

    def as_json(self, *, with_intact: bool = False) -> str:
        """The record to store, with each step on a line of its own.

        No other thread runs during one call to pydantic, and a large study would take it a second.
        """
        rest = self.model_dump_json(exclude={"steps"} if with_intact else {"intact", "steps"})
        steps = ",".join(f"\n{step.model_dump_json()}" for step in self.steps)
        return f'{rest.removesuffix("}")},"steps":[{steps}\n]}}'

    @classmethod
    def from_json(cls, record: str) -> Self:
        """Read a record a step at a time, or whole if it is on one line."""
        first, *lines = record.split("\n")
        run = cls.model_validate_json(first + "".join(lines[-1:]))
        run.steps += [StepRecord.model_validate_json(line.rstrip(",")) for line in lines[:-1]]
        return run

    def redacted(self) -> Self:
        """A copy with secrets masked. Arguments go first, since they reveal the run's secrets."""
        given = {name: mask_arguments(getattr(self, name)) for name in ("inputs", "offers")}
        given["workflows"] = list(map(_masked_workflow, self.workflows))
        steps = [step.redacted() for step in self.steps]
        parts = {
            "steps": steps,
            "sources": [source.redacted() for source in self.sources],
            "gates": [_with_masked(gate, "equals", "observed", "limits") for gate in self.gates],
            "approvals": [_with_masked(call, "arguments") for call in self.approvals],
        }
        masked = self.model_copy(update={**given, **parts, **self._masked_answer()})
        return _with_masked(masked, "request", "reading", "transcript")

    def _masked_answer(self) -> dict[str, Any]:
        """Masked between its recorded figures, each of which keeps its receipt."""
        if redact(self.answer) == self.answer:
            return {}
        answer, receipts, reached = "", [], 0
        for receipt in sorted(self.receipts, key=lambda receipt: receipt.start):
            if receipt.step or redact(receipt.text) == receipt.text:
                answer += redact(self.answer[reached : receipt.start])
                place = {"start": len(answer), "end": len(answer) + len(receipt.text)}
                receipts.append(receipt.model_copy(update=place))
                answer, reached = answer + receipt.text, receipt.end
        return {"answer": answer + redact(self.answer[reached:]), "receipts": receipts}

    @property
    def is_final(self) -> bool:
        """Whether it is past resuming."""
        ended = self.status in ("done", "failed", "needs_input")
        return ended and not self.interrupted and self.error_kind != OUT_OF_STEPS

    @property
    def is_long(self) -> bool:
        return len(self.steps) + sum(len(gate.observed) for gate in self.gates) > LONG_RUN

    @property
    def how_to_resume(self) -> str:
        return f"`agent-mcp runs resume {self.run_id}` goes on from here."

    @property
    def current_steps(self) -> list[StepRecord]:
        return [step for step in self.steps if not step.superseded]

    @property
    def exit_status(self) -> int:
        if self.status == "done":
            return 0 if all(gate.passed for gate in self.gates) else 3
        bad_input = self.error_kind in ("input", "question", "argument")
        return 2 if bad_input or self.status in ("needs_input", "needs_approval") else 1


def _with_masked(record: Part, *fields: str) -> Part:
    return record.model_copy(update={name: redact(getattr(record, name)) for name in fields})


def _masked_workflow(document: dict[str, Any]) -> dict[str, Any]:
    """Its values alone: a password may also be the name of a step."""

    def masked(part: dict[str, Any], *keys: str) -> dict[str, Any]:
        return part | {key: mask_arguments(part[key]) for key in keys if key in part}

    return masked(document, "inputs") | {
        section: [masked(part, "with", "for_each", "equals") for part in document[section]]
        for section in ("steps", "gates")
        if section in document
    }


def value_at(result: Any, path: Sequence[str]) -> Any:
    """The value at a path of keys and list positions, or None where there is none."""
    for part in path:
        if isinstance(result, list) and part.isdecimal() and int(part) < len(result):
            result = result[int(part)]
        elif isinstance(result, dict):
            result = result.get(part)
        else:
            return None
    return result
