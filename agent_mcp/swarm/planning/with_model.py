"""The model planner: one schema-constrained call, checked by code, and one turn to repair it."""

import asyncio
import json

from agent_mcp.errors import MissingInputError
from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import Draft, OffTopicError
from agent_mcp.swarm.planning.follow_ups import inherit
from agent_mcp.swarm.planning.leftovers import cannot_honour
from agent_mcp.swarm.planning.menu import Menu
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.tool_search import summary
from agent_mcp.toolbox.spec import ToolSpec

_INSTRUCTIONS = """\
You plan tool calls for an engineer. Reply with JSON.
- "steps": the calls that the request needs, in order, each with its "tool" and "arguments". \
Prerequisites are added for you. Give no steps if no tool suits the request.
- An argument's value is one of the listed values, exactly as the request writes it. Code converts \
units and expands lists. Use every listed value. Leave out any argument that the request does not give.
- "requirements": each listed value that is a limit on a result.
- "words": for each listed phrase, "unsupported" if it asks for a condition or a result that the \
chosen tools do not have, and otherwise "harmless".
- "follows_on": whether the values of the previous plan still hold.

Tools:
"""
_TOOLS_IN_PREFIX = 24


async def draft_from_model(
    model: ChatModel,
    request: PlanRequest,
    conversation: Conversation,
    catalogue: Catalogue,
    by_words: Draft | Exception,
) -> Draft | None:
    """None where the model gives no plan that passes the checks: the built-in reading then stands."""
    from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

    sure = by_words if isinstance(by_words, Draft) else None
    menu = await asyncio.to_thread(Menu, request, conversation, catalogue, sure)
    if not menu.tools or menu.doubts or not request.text.strip():
        return None

    def prompt(tools: list[ToolSpec]) -> list[BaseMessage]:
        listing = "\n".join(_describe(tool, catalogue) for tool in tools)
        return [
            SystemMessage(_INSTRUCTIONS + listing),
            HumanMessage(_situation(request, conversation, menu)),
        ]

    # The whole catalogue, where it fits, is the same for every request, so the model caches it.
    messages = prompt(list(catalogue.tools.values())[:_TOOLS_IN_PREFIX])
    if len(catalogue.tools) > _TOOLS_IN_PREFIX or not model.fits(messages):
        messages = prompt(menu.tools)
    for _ in ("plan", "repair"):
        reply = await model.structured(messages, menu.schema)
        if not reply["steps"] and not sure:
            if conversation.reading.settings and not request.task:
                return None
            raise OffTopicError
        draft, faults = menu.read(reply)
        if unsupported := [
            word for word, verdict in reply.get("words", {}).items() if verdict != "harmless"
        ]:
            raise MissingInputError(cannot_honour(unsupported, [call.tool for call in draft.calls]))
        if not faults:
            if conversation.previous:
                follows = reply["follows_on"] or english.FOLLOW_UP.search(request.text)
                inherit(draft, conversation.previous, catalogue, everything=bool(follows))
            return draft
        messages += [
            AIMessage(json.dumps(reply)),
            HumanMessage(" ".join([*faults, "Write the whole plan again."])),
        ]
    return None


def _describe(tool: ToolSpec, catalogue: Catalogue) -> str:
    def parameter(slot: Slot) -> str:
        about = "/".join(slot.choices) or ("" if slot.label == slot.plain_name else slot.label)
        return slot.name + (f" ({about})" if about else "")

    slots = [slot for slot in catalogue.parameters[tool].values() if not slot.is_file]
    gives = [slot.label for slot in catalogue.results[tool] if slot.is_headline]
    return (
        f"- {tool.name}: {summary(tool)} Arguments: {', '.join(map(parameter, slots)) or 'none'}."
        + (f" Gives: {', '.join(gives)}." if gives else "")
    )


def _situation(request: PlanRequest, conversation: Conversation, menu: Menu) -> str:
    lines = []
    if previous := conversation.previous:
        calls = (
            f"{call.tool.name} {json.dumps(call.values, default=str)}" for call in previous.calls
        )
        lines.append(f"Previous plan: {'; '.join(calls)}")
    lines.append(f"Request: {conversation.reading.text.strip()}")
    if request.task and request.task != request.text:
        lines.append(f"Plan only this part of it: {request.task}")
    lines += [f"Also give: {target.token.text}" for target in conversation.reading.targets]
    lines += [
        f"Refused: {record.tool}: {record.error}" for record in request.results if record.error
    ]
    lines.append(f"Values: {json.dumps(list(menu.values), ensure_ascii=False)}")
    if menu.words:
        lines.append(f"Phrases: {json.dumps(menu.words, ensure_ascii=False)}")
    return "\n".join(lines)
