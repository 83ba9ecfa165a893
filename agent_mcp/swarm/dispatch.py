"""The life of runs: accepted, queued, carried out, paused, resumed, cancelled."""

import asyncio
import logging
import platform
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any

from opentelemetry import trace
from pydantic import ValidationError

from agent_mcp import __version__
from agent_mcp.errors import AgentMcpError, BusyError, InputError, StorageError
from agent_mcp.models import metering
from agent_mcp.privacy import redaction
from agent_mcp.runs.events import Event, Listener, Question
from agent_mcp.runs.journal import WRITE_FAULTS, Journal, patiently
from agent_mcp.runs.live import ProgressRecorder
from agent_mcp.runs.record import INTERRUPTIONS, OUT_OF_STEPS, Run, RunKind
from agent_mcp.runs.report import report_path
from agent_mcp.runs.store import RunStore, SealedRun, new_run_id
from agent_mcp.swarm.conclusion import run_so_far
from agent_mcp.swarm.input_files import attachments, changed_file, files_named_in, note_files
from agent_mcp.swarm.roster import Roster
from agent_mcp.swarm.session import Order, Session, saved_state
from agent_mcp.toolbox.caller import ApprovalNeeded
from agent_mcp.toolbox.catalogue import Toolbox

logger = logging.getLogger(__name__)
_tracer = trace.get_tracer("agent_mcp")

_SIGNAL_POLL_S = 0.2
_TURNS_REMEMBERED = 6


@dataclass
class _Active:
    listeners: list[Listener]
    task: "asyncio.Task[Run]" = field(init=False)
    cancelled: "asyncio.Future[None]" = field(default_factory=asyncio.Future)
    under_way: dict[str, Event] = field(default_factory=dict)
    """The latest event of each step that has not ended, for whoever looks in later."""
    questions: list[Question] = field(default_factory=list)

    def notify(self, event: Event) -> None:
        if event.step and event.kind == "step_ended":
            self.under_way.pop(event.step.id, None)
        elif event.step:
            self.under_way[event.step.id] = event
        if event.question:
            self.questions.append(event.question)
        for listener in tuple(self.listeners):
            try:
                listener(event)
            except Exception:
                # A closed terminal must not cut a run off between a call and its record.
                logger.exception("a listener failed")


@dataclass
class Dispatcher:
    """Accepts runs, limits how many go at once, and stores each when it stops."""

    store: RunStore
    toolbox: Toolbox
    roster: Roster
    carry_out: Callable[[Session], Awaitable[Run]]
    save: Callable[[SealedRun], Run]
    """Stores a run that has stopped."""

    def __post_init__(self) -> None:
        self.active: dict[str, _Active] = {}
        self._limits = self.toolbox.settings.limits
        self._slots = asyncio.Semaphore(self._limits.max_running)
        self._closing = False
        self._to_resume: list[str] = []
        self._unsaved: dict[str, Run] = {}
        """Runs that have stopped, and that the store could not take. It is tried again."""
        self._signal_watcher = asyncio.create_task(self._obey_signals())

    async def aclose(self) -> None:
        """Interrupt every run. Each stays `running` in the store, to be resumed later."""
        self._closing = True
        tasks = [self._signal_watcher, *(active.task for active in self.active.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        with suppress(*WRITE_FAULTS):
            self._save_the_unsaved()

    def submit(
        self, order: Order, kind: RunKind = "query", listener: Listener | None = None
    ) -> str:
        """Record the order as a new run, start it in the background, and return its id."""
        self._require_room()
        run = Run(
            run_id=new_run_id(),
            kind=kind,
            request=order.request,
            inputs=order.inputs,
            config_path=str(source) if (source := self.toolbox.settings.source) else None,
            thread_id=order.thread_id,
            created_at=datetime.now(UTC),
            versions={"agent-mcp": __version__, "python": platform.python_version()},
        )
        named = files_named_in(order.workflow, self.toolbox) if order.workflow else order.inputs
        note_files(run, {**named, **attachments(order.files)}, self.toolbox, order.from_network)
        with redaction.run_scope(secrets := order.secrets()):
            self.store.create(run, order.model_dump_json())
        journal = self.store.journal(run.run_id, is_new=True)
        journal.record_secrets(secrets)
        self._launch(run, order, journal, listener)
        return run.run_id

    def resume(self, run_id: str, listener: Listener | None = None) -> None:
        """Go on with an interrupted, cancelled or approved run, here or wherever it is held.

        One that ran out of steps gets as many again.
        """
        self._save_the_unsaved()
        run = self.store.get(run_id)
        if run.is_final:
            raise InputError(f"Run {run_id} is {run.status}, so there is nothing to resume.")
        if run_id in self.active:
            return
        self._require_room()
        try:
            order = Order.model_validate_json(self.store.order_of(run_id))
        except ValidationError:
            raise StorageError(f"What run {run_id} was asked is damaged. Ask again.") from None
        absent = self.toolbox.upstreams.keys() - self.toolbox.listed_servers()
        if absent.intersection(order.servers) and not self.store.owners.is_held_elsewhere(run_id):
            raise BusyError(
                f"Run {run_id} can go on once its tools are back.{self.toolbox.unreachable()}"
            )
        if not self.store.owners.claim(run_id):
            self.store.owners.send_signal(run_id, "resume")
            return
        if path := changed_file(run):
            changed = f"{path} has changed since this run began. Ask again."
            self._record_idle(
                _ended(
                    run,
                    status="failed",
                    answer=changed,
                    error_kind=InputError.kind,
                    interrupted=False,
                )
            )
            return
        try:
            self.store.journal(run_id).forget_interrupted()
            if run.error_kind == OUT_OF_STEPS:
                self.store.journal(run_id).record_extension()
        except Exception as error:
            self._record_idle(_failed(run, error))
            return
        self._launch(_as_running(run), order, self.store.journal(run_id), listener)

    def resume_when_possible(self, run_ids: Iterable[str]) -> None:
        """Resume these now, or as soon as there is room and their tool servers are back."""
        waiting, self._to_resume = [*self._to_resume, *run_ids], []
        for run_id in waiting:
            try:
                if self.store.owners.has_lost_its_process(run_id):
                    self.resume(run_id)
            except (BusyError, *WRITE_FAULTS):
                self._to_resume.append(run_id)
            except AgentMcpError as error:
                logger.warning("Run %s cannot be resumed: %s", run_id, error)

    async def wait(
        self, run_id: str, timeout_s: float | None = None, listener: Listener | None = None
    ) -> Run:
        """The run once it has stopped, or as it stands when the time is up."""
        run_id = self.store.resolve(run_id)
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                while run_id in self._to_resume:
                    await asyncio.sleep(_SIGNAL_POLL_S)
                if active := self.active.get(run_id):
                    return await self._follow(active, listener)
                await self.store.owners.wait_for_holder(run_id)
        run = self._unsaved.get(run_id) or await self.store.get_without_blocking(run_id)
        # To its client, a run that this swarm is about to take up again is still under way.
        return _as_running(run) if run_id in self._to_resume else run

    def under_way(self, run_id: str) -> list[Event]:
        """The latest event of each step that is running here."""
        return list(active.under_way.values()) if (active := self.active.get(run_id)) else []

    def open_questions(self, run_id: str) -> list[Question]:
        asked = active.questions if (active := self.active.get(run_id)) else []
        return [question for question in asked if not question.reply.done()]

    async def cancel(self, run_id: str) -> Run:
        """Cancel the run, whichever process holds it, and return its record."""
        run_id = self.store.resolve(run_id)
        if self._closing:
            raise BusyError("The swarm is shutting down; the run will resume when it is back.")
        if active := self.active.get(run_id):
            if not active.cancelled.done():
                active.cancelled.set_result(None)
            return await self._follow(active, None)
        self._save_the_unsaved()
        run = self.store.get(run_id)
        if run.is_final or run.status == "cancelled":
            return run
        if self.store.owners.claim(run_id):
            return self._record_idle(self._cancelled(run))
        self.store.owners.send_signal(run_id, "cancel")
        return await self.wait(run_id, timeout_s=10)

    async def _follow(self, active: _Active, listener: Listener | None) -> Run:
        active.listeners += [listener] if listener else []
        try:
            return await asyncio.shield(active.task)
        finally:
            if listener:
                active.listeners.remove(listener)

    def _seal(self, run: Run) -> SealedRun:
        return self.store.seal(run.model_copy(update={"report_path": str(report_path(run.run_id))}))

    def _record_idle(self, run: Run) -> Run:
        """For a run that ends without being taken up again."""
        journal = self.store.journal(run.run_id)
        # After a crash the record lags behind the saved state; after a pause it is ahead of it.
        if (saved := saved_state(journal)) and len(saved.ledger.transcript) > len(run.transcript):
            run = run.model_copy(update=saved.ledger.account())
        with redaction.run_scope(journal.secrets()):
            return self._record_or_hold(run)

    def _record_or_hold(self, run: Run) -> Run:
        """Store a run that has stopped. While the store cannot take it, it is held here."""
        try:
            return self.save(self._seal(run))
        except WRITE_FAULTS as error:
            doubts = self.store.journal(run.run_id).doubtful_effects()
            held = _failed(run, error, doubts)
        except Exception as error:
            # Something in it cannot be stored at all. The journal keeps what was done.
            held = _failed(run.model_copy(update={"steps": [], "gates": [], "receipts": []}), error)
        self._unsaved[run.run_id] = held.redacted()
        return self._unsaved[run.run_id]

    def _save_the_unsaved(self) -> None:
        for run_id, run in list(self._unsaved.items()):
            self.save(self._seal(run))
            del self._unsaved[run_id]

    def _require_room(self) -> None:
        if self._closing:
            raise BusyError("The swarm is shutting down. Try again when it is back.")
        if len(self.active) >= self._limits.max_running + self._limits.max_queued:
            raise BusyError(
                f"The queue is full: {self._limits.max_running} runs are under way and "
                f"{self._limits.max_queued} wait. Try again later."
            )

    def _launch(self, run: Run, order: Order, journal: Journal, listener: Listener | None) -> None:
        listeners: list[Listener] = [ProgressRecorder(journal), *([listener] if listener else [])]
        active = self.active[run.run_id] = _Active(listeners)
        session = Session(run, order, self.toolbox, self.roster, journal, active.notify)
        # The task inherits the scope, and stays in it to its end.
        with redaction.run_scope(journal.secrets()):
            if listener:
                active.notify(Event("accepted", f"run {run.run_id}", run=run.redacted()))
            active.task = asyncio.create_task(self._see_through(session, active), name=run.run_id)

    async def _see_through(self, session: Session, active: _Active) -> Run:
        run_id = session.run.run_id
        try:
            with (
                metering() as usage,
                _tracer.start_as_current_span("run", attributes={"run.id": run_id}),
            ):
                try:
                    run = await self._until_stopped(session, active)
                except Exception as error:  # even the journal could not be read
                    run = _failed(session.run, error)
                run.model_calls += usage.calls
                try:
                    seal = partial(self._seal, _ended(run))
                    sealed = await asyncio.to_thread(seal) if run.is_long else seal()
                    run = await patiently(partial(self.save, sealed))
                except Exception:
                    run = self._record_or_hold(_ended(run))
        finally:
            del self.active[run_id]
        logger.info("run %s", run.status, extra={"run_id": run_id, "model_calls": run.model_calls})
        active.notify(Event("ended", run.answer, run=run))
        return run

    async def _until_stopped(self, session: Session, active: _Active) -> Run:
        work = asyncio.create_task(self._work(session))
        endings: list[asyncio.Future[Any]] = [work, active.cancelled]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if work.cancel():
                await asyncio.wait([work])
        return self._cancelled(run_so_far(session)) if work.cancelled() else work.result()

    async def _work(self, session: Session) -> Run:
        try:
            async with self._slots:
                session.recall(self.store.turns_before(session.run, _TURNS_REMEMBERED))
                return await self.carry_out(session)
        except ApprovalNeeded as needed:
            waiting = "\n".join(
                f"{call.tool}({call.arguments}) waits for a person. {call.reason}"
                for call in needed.approvals
            )
            answer = (
                f"{waiting}\nDecide with `agent-mcp runs approve {session.run.run_id}`, or `runs "
                "reject`."
            )
            return _ended(
                run_so_far(session),
                status="needs_approval",
                answer=answer,
                approvals=needed.approvals,
            )
        except Exception as error:
            return _failed(run_so_far(session), error, session.journal.doubtful_effects())

    def _cancelled(self, run: Run) -> Run:
        doubts = self.store.journal(run.run_id).doubtful_effects()
        answer = " ".join(["Cancelled.", *doubts, run.how_to_resume])
        return _ended(run, status="cancelled", answer=answer, approvals=[], interrupted=False)

    async def _obey_signals(self) -> None:
        """`runs cancel` and `runs approve` in another process reach us through the store."""
        while True:
            await asyncio.sleep(_SIGNAL_POLL_S)
            with suppress(AgentMcpError, *WRITE_FAULTS):  # the next round tries again
                self._save_the_unsaved()
                self.resume_when_possible([])
                for run_id, signal in self.store.owners.signals():
                    with suppress(AgentMcpError):  # when busy, the signal stays and is seen again
                        if signal == "cancel":
                            await self.cancel(run_id)
                        else:
                            self.resume(run_id)


def _failed(run: Run, error: BaseException, remarks: Iterable[str] = ()) -> Run:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, AgentMcpError):
        reason, kind = str(error), error.kind
    elif isinstance(error, WRITE_FAULTS):
        reason, kind = f"The disk failed: {error}.", "storage"
    else:
        logger.error("run crashed", exc_info=error, extra={"run_id": run.run_id})
        reason = f"agent-mcp met a fault of its own: {type(error).__name__}: {error}"
        kind = AgentMcpError.kind
    interrupted = kind in INTERRUPTIONS
    return _ended(
        run,
        status="failed",
        answer=" ".join([reason, *remarks, *[run.how_to_resume] * interrupted]),
        receipts=[],
        approvals=[],
        error_kind=kind,
        interrupted=interrupted,
    )


def _as_running(run: Run) -> Run:
    fresh: dict[str, Any] = {
        "error_kind": None,
        "interrupted": False,
        "receipts": [],
        "status": "running",
        "answer": "",
        "approvals": [],
        "finished_at": None,
    }
    return run.model_copy(update=fresh)


def _ended(run: Run, **changes: Any) -> Run:
    return run.model_copy(update={**changes, "finished_at": datetime.now(UTC)})
