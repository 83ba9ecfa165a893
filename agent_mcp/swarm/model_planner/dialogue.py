"""The exchange with the model about one request, and the form of each reply."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from agent_mcp.models import ChatModel
from agent_mcp.swarm.model_planner.listing import short_description
from agent_mcp.swarm.model_planner.notes import Notes
from agent_mcp.swarm.model_planner.prompt import (
    ACCEPT,
    PLAN,
    as_json,
    order_for_notes,
    prefix,
    situation,
)
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec

FLAGS = ("explain", "once", "hold", "overview", "talk", "hand over")
SUGGESTED = "suggested"
_MOST_ITEMS = 100
_MOST_REPEATS = 1000
_MOST_WANTED = 8
_TEXT = {"type": "string", "minLength": 1, "maxLength": 200}


class Dialogue:
    """The questions to the model. Each extends the last, so its server reads only what is new."""

    def __init__(
        self, model: ChatModel, request: PlanRequest, toolset: Toolset, shown: Sequence[ToolSpec]
    ) -> None:
        self._model, self._shown, self._text = model, shown, request.text
        system, *examples = prefix(shown, request.instructions)
        self._messages: list[BaseMessage] = [SystemMessage(system)]
        self._messages += [
            kind(text) for kind, text in zip(cycle([HumanMessage, AIMessage]), examples)
        ]
        self._opening = situation(request, toolset)

    def fits(self) -> bool:
        return self._model.fits([*self._messages, HumanMessage(self._opening)])

    async def notes(self) -> Notes:
        value = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT, "maxItems": _MOST_ITEMS}]}
        form = _object(
            plainly={**_TEXT, "maxLength": 1000},
            wanted={"type": "array", "items": _TEXT, "maxItems": _MOST_WANTED},
            given={"type": "object", "additionalProperties": value},
        )
        return Notes(**await self._ask(order_for_notes(self._text), form, restating=True))

    async def plan(self, notes: Sequence[str], *, may_accept: bool) -> list[Any]:
        """The items of the model's plan.

        All is said in one list, and a call's values under free keys. A grammar holds the optional
        fields of an object to one order, and a model that writes them in another loses some.
        """
        names = [tool.name for tool in self._shown]
        call = _object(tool={"enum": names}, **{"with": {"type": "object"}})
        call["properties"]["times"] = {"type": "integer", "minimum": 1, "maximum": _MOST_REPEATS}
        limit = _object(require=_TEXT)
        branch = {"type": "array", "items": {"anyOf": [call, limit]}, "maxItems": _MOST_ITEMS}
        kinds = [
            {"enum": [*[SUGGESTED] * may_accept, *FLAGS]},
            call,
            limit,
            _object(**{"if": _TEXT, "then": branch, "else": branch}),
            _object(ignore=_TEXT),
            _object(unsupported=_TEXT),
        ]
        items = {"type": "array", "items": {"anyOf": kinds}, "minItems": 1, "maxItems": _MOST_ITEMS}
        order = ACCEPT if may_accept else PLAN
        return list((await self._ask("\n".join([*notes, order]), _object(plan=items)))["plan"])

    async def choose(self, question: str, key: str, options: Sequence[str]) -> str:
        order = f"{question} Reply {{{as_json(key)}: {' or '.join(map(as_json, options))}}}."
        reply = await self._ask(order, _object(**{key: {"enum": list(options)}}), restating=True)
        return str(reply[key])

    async def tool_for(self, step: str, tools: Sequence[ToolSpec]) -> str:
        """The name of one tool for one step. Asked for a list, a small model names them all."""
        lines = [f"- {tool.name}: {short_description(tool)}" for tool in tools]
        lines += [f"Request: {step}" if step == self._text else f"One step of it: {step}"]
        lines += ['Which one of these is best for it? Reply {"tool": name}.']
        form = _object(tool={"enum": [tool.name for tool in tools]})
        reply = await self._ask("\n".join(lines), form, restating=True)
        return str(reply["tool"])

    async def write(self, question: str) -> str:
        """One value, which is traced like any other."""
        order = f'{question} Reply {{"value": text}}.'
        return str((await self._ask(order, _object(value=_TEXT), restating=True))["value"])

    async def estimate(self, quantity: str, words: str) -> float:
        """The model's own number for words that stand for one."""
        order = f'What is the {quantity} for {words}? Reply {{"number": number}}.'
        reply = await self._ask(order, _object(number={"type": "number"}), restating=True)
        return float(reply["number"])

    async def _ask(
        self, question: str, schema: dict[str, Any], restating: bool = False
    ) -> dict[str, Any]:
        """`restating` lifts the penalty on repetition, which changes the request's words and
        figures. In a plan, that penalty keeps a small model from writing out every parameter."""
        self._messages.append(HumanMessage(f"{self._opening}\n{question}".strip()))
        self._opening = ""
        reply = await self._model.structured(self._messages, schema, restating=restating)
        self._messages.append(AIMessage(as_json(reply)))
        return reply


def _object(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
