"""A worker's turn: the tool-calling loop, with its rules held in code."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from agent_mcp.config import AgentConfig
from agent_mcp.disk import files
from agent_mcp.errors import (
    ArgumentError,
    InputError,
    ModelError,
    RefusedError,
    UpstreamError,
)
from agent_mcp.models import ChatModel
from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.context import request_in_thread, worker_brief, worker_instructions
from agent_mcp.swarm.session import Session, TurnReport
from agent_mcp.swarm.worker.conversation import PICTURES_AT_ONCE, WorkerConversation
from agent_mcp.swarm.worker.conversions import wrong_conversion
from agent_mcp.swarm.worker.repeats import Calls, Count, Repeats, ToolCall, ask_count
from agent_mcp.swarm.worker.run_files import RunFiles, artifacts_in, picture_url, text_page
from agent_mcp.swarm.worker.stand_in import StandIn
from agent_mcp.swarm.worker.tools import ASK_USER, FIND_TOOLS, REPORT_DONE, WorkerTools
from agent_mcp.toolbox.caller import outcome_text
from agent_mcp.workflow.executor import carried_values
from agent_mcp.workflow.format import Step, Workflow

_RESULT_CHARS = 2_000
_ATTACHED_CHARS = 3_000
_FEW_TOOLS, _FEWEST_TOOLS = 6, 3
_SAME_LOOK_UPS = 3
_REMINDER = (
    "Nothing was done, since that reply made no tool call. Make the first call now. If the answer "
    "needs none, give it with report_done."
)
# A tool named "move" cannot be told from the word.
_NAME_OF_SEVERAL_WORDS = re.compile(r"[^\W_]+(?:[_./-][^\W_]+)+")
# Sending one of these again could repeat an effect, or would go round a refusal.
_FINAL_KINDS = (UpstreamError.kind, RefusedError.kind)


class _TurnOver(Exception):
    pass


class Worker:
    """Lets a chat model call tools until its task is done."""

    def __init__(self, session: Session, agent: AgentConfig, model: ChatModel) -> None:
        self._session = session
        self._agent = agent
        self._model = model
        self._caller = session.caller(agent)
        given_up = session.ledger.given_up
        self._stand_in = StandIn(session, agent, given_up) if given_up else None
        self._offered = WorkerTools(
            self._caller.tools, session.order.inputs, may_ask=given_up is not None
        )
        self._files = RunFiles(session)
        self._conversation = WorkerConversation(
            worker_instructions(session, agent), worker_brief(session, _RESULT_CHARS // 2)
        )
        self._repeats = Repeats()
        self._steps: list[StepRecord] = []
        self._failed: list[StepRecord] = []
        self._look_ups: Counter[str] = Counter()
        self._last_reply: list[tuple[str, dict[str, Any]]] = []
        self._was_warned = False
        self._was_reminded = False
        self._corrections: set[str] = set()
        self._is_call_due = False
        self._has_read = False
        self._texts_read: list[str] = []
        self._summary = ""

    async def work(self) -> TurnReport:
        """Run the loop until the model reports, asks the user, or meets a failure that stands."""
        session = self._session
        await self._offered.lay_out(session.ledger.task)
        await self._show_attached_files()
        earlier = session.steps() if session.ledger.reports else []
        self._last_reply = [(step.tool, step.arguments) for step in earlier[-1:]]
        for step in earlier:
            self._repeats.add(self._as_call(step.tool, step.arguments), step, bool(self._stand_in))
        try:
            while True:
                await self._take_a_step()
        except _TurnOver:
            pass
        except ModelError as error:
            if self._stand_in is None or self._has_called():
                raise
            session.transcribe(f"[{self._agent.name}] {error}")
        return self._report()

    def _report(self) -> TurnReport:
        report = TurnReport(
            agent=self._agent.name, task=self._session.ledger.task, text=self._summary
        )
        if self._stand_in and not self._has_called():
            # Nothing was sent, so there is no failure to put before the planner's question.
            self._session.supersede(self._failed)
            self._failed = []
        if self._failed:
            report.outcome, report.error_kind = "stopped", self._failed[0].error_kind
            return report
        if self._has_called() and (shortfalls := self._repeats.shortfalls()):
            report.outcome, report.error_kind = "stopped", ModelError.kind
            report.reason = " ".join(shortfalls)
        if self._stand_in:
            return self._stand_in.ending(report, self._has_called(), self._has_read)
        return report

    def _has_called(self) -> bool:
        return any(step.error_kind != ArgumentError.kind for step in self._steps)

    async def _show_attached_files(self) -> None:
        """A short file is in the first message whole, which saves the call to read it."""
        attached, conversation = self._files.attached, self._conversation
        for path in attached:
            if url := await self._picture(path):
                if len(conversation.file_pictures) < PICTURES_AT_ONCE:
                    conversation.file_pictures[str(path)] = url
                continue
            # One that is no text may still be passed to a tool.
            with suppress(InputError):
                conversation.file_texts[str(path)] = await asyncio.to_thread(
                    text_page, path, 0, _ATTACHED_CHARS // len(attached)
                )
        self._texts_read += conversation.file_texts.values()
        self._has_read = bool(conversation.file_texts or conversation.file_pictures)

    async def _take_a_step(self) -> None:
        reply = await self._session.journal.remember(self._session.next_decision(), self._think)
        calls, self._is_call_due = reply["calls"], False
        self._conversation.add_reply(AIMessage(reply["text"], tool_calls=calls))
        if not calls:
            self._take_text(reply["text"])
            return
        made = [self._as_call(call["name"], call["args"]) for call in calls]
        self._repeats.begin_reply(
            [each for each in made if not self._offered.is_built_in(each.tool)]
        )
        steps_before, was_held = len(self._steps), False
        for position, call in enumerate(calls):
            if was_held or any(step.error for step in self._steps[steps_before:]):
                self._conversation.answer(call, "Not sent: the call before it was not done.")
            elif self._offered.is_built_in(call["name"]):
                await self._use_built_in(call, reply)
            elif reply.get("repeats_are_counted") and self._corrects(call):
                was_held = True
            elif reply.get("repeats_are_counted"):
                was_held = not await self._repeats.allows(made[position], self._count_of)
                await self._use_tool(call, made[position], may_send=not was_held)
            else:
                await self._use_tool_uncounted(calls, position, made[position])
        self._last_reply = [(call["name"], call["args"]) for call in calls]

    def _take_text(self, text: str) -> None:
        """A reply with no call ends the turn, unless one is known to be needed or was announced.

        Small models often write "I will call convert_time", and stop. They are reminded once, and
        the next reply must be a call.
        """
        needs_a_call = not self._steps and self._stand_in and self._stand_in.needs_calls
        named = set(_NAME_OF_SEVERAL_WORDS.findall(text)).intersection(self._offered.shown)
        if (needs_a_call or (named and not self._steps)) and not self._was_reminded:
            self._was_reminded = self._is_call_due = True
            self._conversation.remind(_REMINDER)
            return
        self._summary = "" if needs_a_call else text
        raise _TurnOver

    async def _use_tool_uncounted(
        self, calls: list[dict[str, Any]], position: int, this: ToolCall
    ) -> None:
        """For a reply that was stored before repeats were counted.

        It is met by the rule that it met then, or the journal's steps would be matched with the
        wrong calls: a call with effects, or a whole reply, is not sent twice in a row.
        """
        made = [(call["name"], call["args"]) for call in calls]
        before = made[position - 1 : position] if position else self._last_reply[-1:]
        is_repeat = made == self._last_reply or before == [made[position]]
        self._was_warned = False
        await self._use_tool(calls[position], this, may_send=this.pure or not is_repeat)

    async def _think(self) -> dict[str, Any]:
        while not self._model.fits(*(prompt := self._prompt())) and self._make_room():
            pass
        reply = await self._model.chat(*prompt, self._is_call_due)
        return {"text": reply.text, "calls": reply.tool_calls, "repeats_are_counted": True}

    def _prompt(self) -> tuple[list[BaseMessage], list[dict[str, Any]]]:
        messages = self._conversation.messages()
        can_read = bool(self._files.attached) or any(
            "artifact:" in message.text for message in messages[1:]
        )
        return messages, self._offered.functions(can_read)

    def _make_room(self) -> bool:
        """Shorten the prompt by one thing, whichever the worker will miss least."""
        conversation = self._conversation
        return (
            conversation.drop_picture(keep=1)
            or conversation.shorten_result(keep=1)
            or self._offered.put_one_away(keep=_FEW_TOOLS)
            or conversation.fold()
            or self._offered.put_one_away(keep=_FEWEST_TOOLS)
            or conversation.shorten_result()
            or conversation.drop_file_text()
            or conversation.drop_picture()
            or self._offered.put_one_away(keep=1)
        )

    async def _use_built_in(self, call: dict[str, Any], reply: dict[str, Any]) -> None:
        name, arguments = call["name"], call["args"]
        if name in (REPORT_DONE, ASK_USER) and len(reply["calls"]) == 1:
            if self._stand_in and name == ASK_USER:
                self._stand_in.question = str(
                    arguments.get("question") or "What exactly is to be done?"
                )
            else:
                self._summary = str(arguments.get("summary") or reply["text"])
            raise _TurnOver
        look_up = f"{name} {arguments} after {len(self._steps)} steps"
        self._look_ups[look_up] += 1
        if self._look_ups[look_up] > _SAME_LOOK_UPS:
            raise self._stuck_on(name)
        if name in (REPORT_DONE, ASK_USER):
            text = f"Not yet: read the results first, then call {name} alone."
        elif name == FIND_TOOLS:
            text = await self._offered.find(str(arguments.get("query", "")))
        else:
            text = await self._read(str(arguments.get("handle", "")), arguments.get("offset"))
        self._conversation.answer(call, text)

    async def _read(self, name: str, offset: Any) -> str:
        try:
            path = self._files.find(name, self._conversation.given_text())
            if url := await self._picture(path):
                self._conversation.show(name, url)
                text = "The picture follows."
            else:
                start = max(offset, 0) if isinstance(offset, int) else 0
                text = await asyncio.to_thread(text_page, path, start)
                self._texts_read.append(text)
        except InputError as error:
            blind = "" if self._model.capabilities.vision else " You cannot see pictures."
            return f"{error}{blind} A file or a handle can also be a tool's argument."
        self._has_read = True
        return text

    async def _picture(self, path: Path) -> str | None:
        if not self._model.capabilities.vision:
            return None
        return await asyncio.to_thread(picture_url, path)

    async def _use_tool(self, call: dict[str, Any], made: ToolCall, may_send: bool) -> None:
        name, written = call["name"], call["args"]
        if any(
            step.error_kind != ArgumentError.kind and step.tool != name for step in self._failed
        ):
            raise _TurnOver
        if not may_send:
            self._hold_back(call)
            return
        if self._stand_in and self._stand_in.stops(made, self._texts_read):
            raise _TurnOver
        inputs, supplied = self._session.order.inputs, {}
        if tool := self._offered.tools.get(name):
            supplied = {key: value for key, value in inputs.items() if key in tool.parameters}
            if tool.hints.carries:
                supplied |= carried_values(tool, self._session.steps(), merge=False)
        # The user's own files win over a model's guess; a carried value only fills a gap.
        arguments = supplied | {key: value for key, value in written.items() if key not in inputs}
        step = await self._caller.call(
            self._session.new_step_id(Step.id_for(name)), name, arguments
        )
        self._repeats.add(made, step)
        self._take_in(step, written)
        self._conversation.answer(call, outcome_text(step, _RESULT_CHARS), step)
        for handle, path in list(artifacts_in(step.result).items())[:PICTURES_AT_ONCE]:
            if url := await self._picture(path):
                self._conversation.show(handle, url)

    def _corrects(self, call: dict[str, Any]) -> bool:
        """Whether the call has a wrongly converted value. A model is told of each such once."""
        session, tool = self._session, self._offered.tools.get(call["name"])
        if not (tool and call["args"]):
            return False
        known = [self._agent.system_prompt, *self._texts_read]
        known += (str(step.arguments) for step in self._steps)
        known += (str(step.result) for step in self._steps[-1:])
        request = "\n".join([*(t.request for t in session.earlier_turns), session.order.request])
        if not (fault := wrong_conversion(tool, call["args"], request, "\n".join(known))):
            return False
        if fault in self._corrections:
            raise ModelError(f"{self._agent.name} kept converting a value wrongly: {fault}")
        self._corrections.add(fault)
        session.transcribe(f"[{self._agent.name}] A call to {call['name']} was not sent: {fault}")
        self._conversation.answer(call, f"Not sent: {fault}")
        return True

    def _hold_back(self, call: dict[str, Any]) -> None:
        """A model is told of a repeat once; the next ends the run."""
        if self._was_warned:
            raise self._stuck_on(call["name"])
        self._was_warned = True
        note = f"A repeat of the call to {call['name']} was not sent."
        self._session.transcribe(f"[{self._agent.name}] {note}")
        self._session.ledger.notes.append(note)
        self._conversation.answer(
            call,
            "Not sent: this very call has been made as often as the request asks. Use its result, "
            "and go on or call report_done.",
        )

    def _stuck_on(self, tool: str) -> ModelError:
        return ModelError(
            f"{self._agent.name} kept repeating the same call to {tool}, so it was stopped."
        )

    def _as_call(self, name: str, arguments: dict[str, Any]) -> ToolCall:
        tool = self._session.toolbox.tools.get(name)
        return ToolCall.of(name, tool, arguments, self._session.order.inputs)

    async def _count_of(self, calls: Calls) -> Count:
        session = self._session
        parts = [
            self._agent.system_prompt,
            self._conversation.files_text(),
            request_in_thread(session),
        ]
        return await session.journal.remember(
            f"{session.ledger.decisions} count {files.short_digest(str(calls))}",
            lambda: ask_count(self._model, "\n\n".join(filter(None, parts)), calls),
        )

    def _take_in(self, step: StepRecord, written: dict[str, Any]) -> None:
        # A refused call is mended by another to the same tool, or to a real one. A tool's own
        # failure stands, since a call with other arguments may be another job altogether.
        mended = [
            refused
            for refused in self._failed
            if refused.error_kind == ArgumentError.kind
            and (refused.tool == step.tool or refused.tool not in self._offered.tools)
        ]
        self._session.supersede(mended)
        self._failed = [other for other in self._failed if other not in mended]
        self._failed += [step] if step.error else []
        if step.error_kind != ArgumentError.kind:
            self._keep_for_export(step, written)
        self._steps.append(step)
        if step.error_kind in _FINAL_KINDS:
            raise _TurnOver

    def _keep_for_export(self, step: StepRecord, written: dict[str, Any]) -> None:
        inputs = self._session.order.inputs
        kept = [earlier.id for earlier in self._steps if earlier.error_kind != ArgumentError.kind]
        arguments = {name: step.arguments[name] for name in written if name not in inputs}
        workflow = Workflow(
            inputs={name: value for name, value in inputs.items() if name in step.arguments},
            steps=[Step(id=step.id, tool=step.tool, arguments=arguments, after=kept[-1:])],
        )
        self._session.ledger.workflows.append(workflow.as_document())
