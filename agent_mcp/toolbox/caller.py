"""The one path of every tool call: allow-list, validation, approval, deadline, record, review."""

import asyncio
import contextvars
import itertools
import json
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from opentelemetry import trace

from agent_mcp import progress
from agent_mcp.disk import files, packing
from agent_mcp.disk.yaml_files import suggestion
from agent_mcp.errors import (
    AgentMcpError,
    ArgumentError,
    InputError,
    RefusedError,
    UnusableResultError,
    UpstreamError,
    error_of_kind,
)
from agent_mcp.privacy import redaction
from agent_mcp.privacy.secret_finding import named_by_tool
from agent_mcp.runs.events import Event, Listener
from agent_mcp.runs.journal import Journal, patiently
from agent_mcp.runs.record import Approval, StepRecord
from agent_mcp.toolbox import results
from agent_mcp.toolbox.arguments import problems
from agent_mcp.toolbox.catalogue import OWN_CHARTS, Call, Toolbox
from agent_mcp.toolbox.labels import labels_of, meanings_of
from agent_mcp.toolbox.questions import Asker
from agent_mcp.toolbox.results import Reply
from agent_mcp.toolbox.review import check_result
from agent_mcp.toolbox.shared_paths import is_our_file, with_shared_paths
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.toolbox.stored_files import at_hand
from agent_mcp.toolbox.verdict import reasons_against

_tracer = trace.get_tracer("agent_mcp")
_TRANSCRIPT_RESULT_CHARS = 1_500


class ApprovalNeeded(BaseException):
    """Stops the run until a person decides. No `except Exception` can take it for a failure."""

    def __init__(self, approvals: Sequence[Approval]) -> None:
        self.approvals = list(approvals)


@dataclass(frozen=True)
class Caller:
    """One agent's use of the toolbox in one run."""

    toolbox: Toolbox
    journal: Journal | None
    """None for look-ups that belong to no run, which may use pure tools alone."""
    agent: str = ""
    globs: Collection[str] = ("*",)
    from_network: bool = False
    notify: Listener = lambda _event: None
    transcribe: Callable[[str], None] = lambda _line: None
    is_replay: bool = False
    is_reviewing: bool = False
    """A review's own calls are not reviewed, whatever a glob in `tool_hints` gives them."""

    @property
    def tools(self) -> dict[str, ToolSpec]:
        return {tool.name: tool for tool in self.toolbox.public_tools(self.globs)}

    def tool_named(self, name: str) -> ToolSpec:
        if name not in self.toolbox.tools:
            nearest = suggestion(name, self.tools)
            raise ArgumentError(f"There is no tool {name!r}.{nearest}{self.toolbox.unreachable()}")
        return self.toolbox.tools[name]

    async def call(
        self,
        step_id: str,
        tool: str,
        arguments: dict[str, Any],
        point: dict[str, Any] | None = None,
    ) -> StepRecord:
        """Make the call, or recall it if this run made it before. A failure is in the record."""
        step = self._new_step(step_id, tool, arguments)
        step.point = redaction.mask_arguments(point or {})
        self.transcribe(f"[{self.agent}] EXECUTING TOOL: {tool}({_as_json(step.arguments)})")
        if finished := self.journal and self.journal.finished_step(step_id):
            step = finished
            await self._review(step)
            masked = step.redacted()
        else:
            masked = await self._carry_out(step, arguments)
        outcome = outcome_text(masked, _TRANSCRIPT_RESULT_CHARS)
        self.transcribe(f"[{self.agent}] TOOL RESULT: {outcome}")
        return step

    def refuse(
        self, step_id: str, tool: str, arguments: dict[str, Any], error: AgentMcpError
    ) -> StepRecord:
        """Record a call that could not even be put together."""
        step = self._new_step(step_id, tool, arguments)
        step.error, step.error_kind = str(error), error.kind
        if self.journal:
            self.journal.record_step(step)
        return step

    def under(self, parent_id: str) -> Call:
        """For the code of a skill or a review: its calls are recorded under the parent's step."""
        inner = replace(self, globs=("*",), transcribe=lambda _line: None)
        repeats: dict[str, Iterator[int]] = {}

        async def call(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
            # Named by content, since calls made side by side may start in another order on resume.
            name = f"{tool}-{files.short_digest(_as_json(arguments))}"
            repeat = next(repeats.setdefault(name, itertools.count(1)))
            step = await inner.call(f"{parent_id}/{name}-{repeat}", tool, arguments)
            if step.result is None:
                raise error_of_kind(step.error_kind, step.error or "")
            if step.unusable:
                raise UnusableResultError(tool, step.result)
            return step.result

        return call

    async def facts_in(self, tool: ToolSpec, inputs: Mapping[str, Any]) -> set[str]:
        """Which facts the input file already holds, as the tool's own server judges."""
        inspector = self.toolbox.tools.get(tool.hints.inspect or "")
        if inspector is None:
            return set()
        given = {name: value for name, value in inputs.items() if name in inspector.parameters}
        look_up = Caller(self.toolbox, None, from_network=self.from_network).under("inspect")
        return set((await look_up(inspector.name, given)).get("facts", ()))

    def _new_step(self, step_id: str, tool: str, arguments: dict[str, Any]) -> StepRecord:
        shown = redaction.mask_arguments(arguments)
        if self.journal:
            self.journal.record_secrets(redaction.take_unsaved())
        return StepRecord(
            id=step_id, agent=self.agent, tool=tool, arguments=shown, started_at=datetime.now(UTC)
        )

    async def _carry_out(self, step: StepRecord, arguments: dict[str, Any]) -> StepRecord:
        """Fill in the step's outcome, and return a copy with secrets masked."""
        # Progress arrives in the connection's task, which knows none of this run's secrets.
        run_context = contextvars.copy_context()

        def on_progress(message: str) -> None:
            message = run_context.copy().run(redaction.mask_arguments, message)
            lead = f"{step.id.partition('/')[0]}: "
            self.notify(Event("progress", lead + message.removeprefix(lead), step.model_copy()))

        asker = Asker(step, self.notify, client_may_return=self.from_network and bool(self.journal))
        title = step.id if step.id == step.tool else f"{step.id}: {step.tool}"
        with (
            _tracer.start_as_current_span(
                f"tool {step.tool}", attributes={"step": step.id}
            ) as span,
            ExitStack() as loans,
        ):
            try:
                tool = self._permitted(step)
                step.labels, step.charts = labels_of(tool), tool.hints.charts
                step.title, step.carries = tool.hints.title, tool.hints.carries
                step.key_assumptions = tool.hints.key_assumptions
                if not step.point or "[0]" in step.id:
                    step.reasons = tool.hints.reasons
                    step.meanings = redaction.redact(meanings_of(tool))
                arguments = self._checked(tool, at_hand(tool, arguments, loans), step)
                self._require_approval(tool, step)
                self.notify(Event("step_started", f"{title} started", step.model_copy()))
                with progress.listening(on_progress), asker.installed():
                    reply = await self._send(tool, arguments, step)
                step.result, step.cached = packing.without_loans(reply.result), reply.cached
                step.result = results.with_warnings(step.result, asker.account)
                redaction.learn(named_by_tool(tool.name, step.result))
                if reply.unusable:
                    step.mark_unusable(redaction.redact(list(reply.unusable)))
            except AgentMcpError as error:
                step.error, step.error_kind = (
                    redaction.redact(" ".join([str(error), *asker.account]))
                    or "It gave no reason.",
                    error.kind,
                )
                span.set_status(trace.StatusCode.ERROR, error.kind)
        if self.journal:
            await patiently(partial(self.journal.record_step, step))
        await self._review(step)
        ending = "cached" if step.cached else f"{step.seconds:.1f} s"
        if step.error:
            ending = "unusable" if step.unusable else "failed"
        self.notify(Event("step_ended", f"{title} ({ending})", masked := step.redacted()))
        return masked

    async def _review(self, step: StepRecord) -> None:
        """Before anything builds on the result, and after it is safe in the journal."""
        tools = self.toolbox.tools
        tool = tools.get(step.tool)
        is_due = step.result and not step.review and not self.is_reviewing
        if not (is_due and tool and tool.hints.review and self.journal):
            return
        call = replace(self, is_reviewing=True).under(step.id)
        findings = await check_result(step, tool, tools, call)
        step.review = findings.as_review_of(step)
        step.review.observations.append("Nobody looked at a picture.")
        if findings.reasons_against and not step.unusable:
            step.mark_unusable(findings.reasons_against)
        await patiently(partial(self.journal.record_step, step))

    def _permitted(self, step: StepRecord) -> ToolSpec:
        tool = self.tool_named(step.tool)
        # Only code that works under a step, whose calls have ids with a slash, reaches these.
        is_hidden = tool.hints.internal and "/" not in step.id
        if (
            is_hidden
            or not tool.matches(self.globs)
            or (self.journal is None and not tool.hints.pure)
        ):
            raise RefusedError(f"{self.agent or 'This caller'} may not use {tool.name}.")
        return tool

    def _checked(
        self, tool: ToolSpec, arguments: dict[str, Any], step: StepRecord
    ) -> dict[str, Any]:
        arguments = results.expand_handles(tool, arguments)
        if found := problems(tool, arguments):
            raise ArgumentError(" ".join(found.values()))
        declared, roots = tool.file_parameters, self.toolbox.settings.file_roots
        if self.from_network:
            arguments = with_shared_paths(tool, arguments, roots, is_sent=True)
            step.arguments = with_shared_paths(tool, step.arguments, roots)
        for name in arguments.keys() & tool.path_parameters:
            value = arguments[name]
            texts = [
                item
                for item in (value if isinstance(value, list) else [value])
                if isinstance(item, str)
            ]
            for text in filter(None, texts) if self.from_network else ():
                if is_our_file(tool, name, text):
                    files.require_shared(text, roots)
            if name in declared and (digests := files.digests_of_existing(texts)):
                step.input_hashes[name] = " ".join(digests)
        return arguments

    def _require_approval(self, tool: ToolSpec, step: StepRecord) -> None:
        if self.journal is None:
            return
        if not tool.hints.pure and self.journal.was_sent(step.id):
            reason = (
                "It was sent before the run was interrupted, and may already have taken effect."
            )
        elif standing := self.toolbox.approval_reason(tool):
            reason = standing
        elif self.is_replay and self._has_own_effects(tool):
            reason = "It may have effects, and a replay would repeat them."
        else:
            return
        approved = self.journal.approval(step.id)
        if approved is None:
            raise ApprovalNeeded(
                [Approval(step=step.id, tool=tool.name, arguments=step.arguments, reason=reason)]
            )
        if not approved:
            raise RefusedError(f"A person rejected the call to {tool.name}. {reason}")

    def _has_own_effects(self, tool: ToolSpec) -> bool:
        """A skill acts through its calls, each judged in its turn, unless it declares none."""
        local = self.toolbox.local_tools.get(tool.name)
        if local and (local.calls or not tool.is_skill):
            return False
        return not tool.hints.pure

    async def _send(self, tool: ToolSpec, arguments: dict[str, Any], step: StepRecord) -> Reply:
        local = self.toolbox.local_tools.get(tool.name)
        timeout_s = self.toolbox.settings.limits.tool_timeout_s
        started = None
        try:
            async with asyncio.timeout(timeout_s):
                if local is None:
                    upstream = self.toolbox.upstreams[tool.server]
                    await upstream.prepare(tool)
                may_act = self._has_own_effects(tool) if local else not tool.hints.pure
                if self.journal and may_act:
                    await self.journal.mark_sent(step.id)
                started = time.perf_counter()
                if local:
                    result = await local.run(arguments, self.under(step.id))
                    step.charts = [*step.charts, *result.pop(OWN_CHARTS, ())]
                    return Reply(result, reasons_against(result, tool.hints))
                return await upstream.call(tool, arguments)
        except TimeoutError:
            outcome = "and was cancelled." if started else "and was never sent."
            if started and not tool.hints.pure:
                outcome = "and was told to stop. Whether it took effect is unknown."
            raise UpstreamError(
                f"{tool.name} gave no result within limits.tool_timeout_s ({timeout_s:g} s), "
                + outcome
            ) from None
        except ArgumentError as error:
            # Whoever mended the call would start the skill over, and repeat its effects.
            if local and self.journal and self.journal.has_sent_under(step.id):
                raise InputError(f"{error} {tool.name} had already made other calls.") from None
            raise
        finally:
            step.seconds = round(time.perf_counter() - started, 3) if started else 0


def outcome_text(step: StepRecord, max_chars: int) -> str:
    """A step's result or error on one line, for a transcript or a model."""
    if step.result is None:
        return f"ERROR: {step.error}"
    if step.point:
        # Handles would add files to the disk for every point of a study.
        text = _as_json(results.single_values(step.result))
        text = text if len(text) <= max_chars else f"{text[:max_chars]}…"
    else:
        shown = results.shortened(step.result, max_chars)
        text = _as_json(shown["result"] if list(shown) == ["result"] else shown)
    return f"ERROR: unusable. {step.error} {text}" if step.unusable else text


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
