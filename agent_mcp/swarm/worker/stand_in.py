"""The further rules for a worker that tries a task which the planner gave up."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from agent_mcp.config import AgentConfig
from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.context import request_in_thread
from agent_mcp.swarm.session import Session, TurnReport
from agent_mcp.swarm.worker.conversions import SI_PREFIX_FACTORS
from agent_mcp.swarm.worker.repeats import ToolCall

_HANDLE = re.compile(r"artifact:\S+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?")


class StandIn:
    """Keeps a worker that takes over from the planner from guessing what the planner asked for."""

    def __init__(self, session: Session, agent: AgentConfig, given_up: TurnReport) -> None:
        self.question = ""
        """Once set, the turn ends with a question to the user."""
        self.needs_calls = given_up.needs_calls
        self._session = session
        self._agent = agent
        self._given_up = given_up
        self._planner_asked = given_up.outcome == "stopped"
        self._checks_values = self._planner_asked

    def stops(self, call: ToolCall, texts_read: Sequence[str]) -> bool:
        """Whether the call answers the planner's question with a number that has no source.

        Only the first numbers to have an effect are checked. Later ones may be worked out from
        those, as the points of a grid are.
        """
        numbers = list(_numbers_in(json.loads(call.arguments)))
        if not self._checks_values or call.pure or not numbers:
            return False
        session = self._session
        sources = [
            self._agent.system_prompt,
            session.order.instructions,
            *session.toolbox.instructions_for(session.caller(self._agent).tools.values()).values(),
            *(turn.request for turn in session.earlier_turns),
            request_in_thread(session),
            *(json.dumps(step.result, ensure_ascii=False) for step in session.steps()),
            *texts_read,
        ]
        self._checks_values = not all(_is_stated(number, "\n".join(sources)) for number in numbers)
        if self._checks_values:
            session.transcribe(f"[{self._agent.name}] {call} was not sent: a value has no source.")
            self.question = self._given_up.reason
        return self._checks_values

    def ending(self, report: TurnReport, has_called: bool, has_read: bool) -> TurnReport:
        """The worker's own report if it did the task, and else what the planner had said."""
        given_up = self._given_up
        if self.question:
            reason = given_up.reason if self._planner_asked else self.question
            asking = {"outcome": "stopped", "reason": reason, "error_kind": MissingInputError.kind}
            return report.model_copy(update=asking)
        if has_called or (has_read and report.text and not self._planner_asked):
            return report
        outcome = "stopped" if given_up.needs_calls else given_up.outcome
        return given_up.model_copy(update={"agent": report.agent, "outcome": outcome})


def _numbers_in(value: Any) -> Iterator[float]:
    """The size of each number in a call's arguments, but for zeros, which need no source."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float) and not isinstance(value, bool) and value:
        yield abs(value)


def _is_stated(number: float, text: str) -> bool:
    """Whether the text holds the number, perhaps under another prefix, as 0.2 mm holds 200 um."""
    return any(
        math.isclose(number, stated * prefix)
        for written in _NUMBER.findall(_HANDLE.sub("", text))
        for stated in _readings(written)
        for prefix in SI_PREFIX_FACTORS
    )


def _readings(written: str) -> Iterator[float]:
    """A comma may mark decimals, thousands or the next column."""
    for text in (written.replace(",", "."), written.replace(",", ""), *written.split(",")):
        if text.count(".") <= 1:
            yield float(text)
