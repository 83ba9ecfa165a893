"""Telling a repeat that the request asks for from a worker that is stuck in a loop.

The two look alike call by call. So at the first repeat the model is asked, apart from its loop,
how many times the request needs the call, and code holds it to that count.
"""

import json
import math
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import HumanMessage, SystemMessage

from agent_mcp.errors import ModelError
from agent_mcp.models import ChatModel
from agent_mcp.models.schemas import without_references
from agent_mcp.privacy.redaction import mask_arguments
from agent_mcp.runs.record import StepRecord
from agent_mcp.toolbox.spec import ToolSpec, alternatives

_FREE_ROUNDS = 5
"""How often a sequence such as move, image may run unasked: one side of an ordinary grid."""
_ROUNDS_UNTIL_A_CONDITION = 20
_PROMPT = """\
Say how many times in all the request needs the given tool calls to be made. Reply in JSON.
If it asks for them once, or not at all: {"repeat": "no", "times": 1}
If it gives a number of times, items or positions: {"repeat": "count", "times": that number}
If they go on until a condition is met: {"repeat": "until", "times": 1}
A distance, a duration or a setting is not a number of times."""
_SCHEMA = {
    "type": "object",
    "properties": {
        "repeat": {"enum": ["no", "count", "until"]},
        "times": {"type": "integer", "minimum": 1, "maximum": 10_000},
    },
    "required": ["repeat", "times"],
}


@dataclass(frozen=True, order=True)
class ToolCall:
    """A call, in a form that is equal for any two ways of writing it."""

    tool: str
    arguments: str
    pure: bool

    @classmethod
    def of(
        cls, name: str, tool: ToolSpec | None, arguments: dict[str, Any], supplied: Collection[str]
    ) -> "ToolCall":
        by_code = {*supplied, *(tool.hints.carries if tool else ())}
        written = {key: value for key, value in arguments.items() if key not in by_code}
        schema = without_references(tool.input_schema) if tool and arguments else {}
        plain = mask_arguments(_without_defaults(written, schema))
        text = json.dumps(plain, sort_keys=True, ensure_ascii=False)
        return cls(name, text, bool(tool and tool.hints.pure))

    def __str__(self) -> str:
        return f"{self.tool}({self.arguments})"


Calls = tuple[ToolCall, ...]
Count = dict[str, Any]
"""The model's reply: `repeat` and `times`."""


async def ask_count(model: ChatModel, request: str, calls: Calls) -> Count:
    """Ask the model how many times the request needs these calls."""
    listing = "\n".join(map(str, calls))
    messages = [SystemMessage(_PROMPT), HumanMessage(f"{request}\n\nTool calls:\n{listing}")]
    try:
        return await model.structured(messages, _SCHEMA)
    except ModelError:
        # A model that cannot say has given no reason to repeat anything.
        return {"repeat": "no", "times": 1}


class Repeats:
    """The calls of one worker's turn, and how often each may be made."""

    def __init__(self) -> None:
        self._counts: dict[Calls, Count] = {}
        self._calls: list[ToolCall] = []
        self._steps: list[StepRecord] = []
        self._done_by_planner: set[ToolCall] = set()
        self._reply: Calls = ()
        self._reply_start = 0
        self._is_same_reply = False

    def add(self, call: ToolCall, step: StepRecord, by_planner: bool = False) -> None:
        self._calls.append(call)
        self._steps.append(step)
        if by_planner and not call.pure:
            self._done_by_planner.add(call)

    def begin_reply(self, calls: Sequence[ToolCall]) -> None:
        if calls:
            self._is_same_reply, self._reply = tuple(calls) == self._reply, tuple(calls)
            self._reply_start = len(self._calls)

    async def allows(self, call: ToolCall, count_of: Callable[[Calls], Awaitable[Count]]) -> bool:
        """Whether the call may be sent. `count_of` asks the model how often a repeat is needed."""
        if self._calls[-1:] == [call] and self._steps[-1].error and not call.pure:
            return False
        for calls, rounds in self._repeats_needing_a_count(call):
            key = tuple(sorted(calls))
            if key not in self._counts:
                self._counts[key] = await count_of(calls)
            count = self._counts[key]
            most = {"no": 1, "count": count["times"], "until": _ROUNDS_UNTIL_A_CONDITION}
            if rounds > most[count["repeat"]]:
                return False
        return True

    def shortfalls(self) -> list[str]:
        """A sentence for each call that was made less often than the model said it must be."""
        return [
            f"The request was read as {count['times']} calls to {calls[0].tool}, but {made} were "
            "made."
            for calls, count in self._counts.items()
            if len(calls) == 1
            and count["repeat"] == "count"
            and (made := sum(call.tool == calls[0].tool for call in self._calls)) < count["times"]
        ]

    def _repeats_needing_a_count(self, call: ToolCall) -> Iterator[tuple[Calls, int]]:
        """Each sequence that this call would repeat, and which round of it that would be."""
        if call in self._done_by_planner:
            yield (call,), self._calls.count(call) + 1
        calls = [*self._calls, call]
        for length in range(1, len(calls)):
            start = len(calls) - length
            while start > 0 and calls[start - 1] == calls[start - 1 + length]:
                start -= 1
            rounds = math.ceil((len(calls) - start) / length)
            sequence = tuple(calls[start : start + length])
            # What the model wrote out within one reply, it meant.
            if rounds == 1 or start >= self._reply_start or _repeats_itself(sequence):
                continue
            if all(each.pure for each in sequence):
                results = [step.result for step in self._steps[start:]]
                if results[-length:] == results[-2 * length : -length]:
                    yield sequence, rounds
            elif (
                length == 1
                or rounds > _FREE_ROUNDS
                or (self._is_same_reply and length == len(self._reply))
            ):
                yield sequence, rounds


def _repeats_itself(calls: Calls) -> bool:
    return any(calls == calls[shift:] + calls[:shift] for shift in range(1, len(calls)))


def _without_defaults(value: Any, schema: Any) -> Any:
    """The value without the fields that equal their default, and with 5.0 as 5."""

    def keyword(name: str) -> dict[str, Any]:
        found = (option.get(name) for option in alternatives(schema))
        return next((each for each in found if isinstance(each, dict)), {})

    if isinstance(value, list):
        return [_without_defaults(item, keyword("items")) for item in value]
    if not isinstance(value, dict):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    fields = keyword("properties")
    return {
        name: _without_defaults(item, fields.get(name))
        for name, item in value.items()
        if not any(option.get("default", ...) == item for option in alternatives(fields.get(name)))
    }
