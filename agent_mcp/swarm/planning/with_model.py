"""The model planner: one schema-constrained call, checked by code, and one turn to repair it."""

import asyncio
import json
from typing import TYPE_CHECKING

from agent_mcp.errors import MissingInputError
from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning.assembly import assemble
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.draft import OffTopicError
from agent_mcp.swarm.planning.leftovers import cannot_honour
from agent_mcp.swarm.planning.menu import HARMLESS, Menu
from agent_mcp.swarm.planning.replies import departures, draft_of_reply
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.tool_search import summary
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Workflow

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage

_INSTRUCTIONS = """\
You plan tool calls for an engineer. Reply with JSON.
- "steps": the calls that the request needs, in order, each with its "tool" and "arguments". \
Prerequisites are added for you. Give no steps if no tool suits the request.
- An argument's value is one of the listed values, exactly as the request writes it. Code \
converts units and expands lists. Use every listed value. Leave out every other argument.
- "requirements": those of the possible requirements that the request states.
- "words": for each listed phrase, "unsupported condition", "unsupported result" or \
"unsupported job" if it asks for one that the chosen tools lack, and otherwise "harmless".
- "follows_on": whether the values of the previous plan still hold.

Tools:
"""
_TOOLS_IN_PREFIX = 24


async def plan_with_model(model: ChatModel, request: PlanRequest, menu: Menu) -> Workflow | None:
    """None where the model gives no plan that passes the checks."""
    from langchain_core.messages import AIMessage, HumanMessage

    conversation, catalogue = menu.conversation, menu.catalogue
    if not await asyncio.to_thread(
        lambda: menu.tools and menu.schema and not menu.is_beyond_any_tool
    ):
        return None
    # No model can mend what is missing or impossible in a request that code has understood.
    expected = (
        await assemble(menu.sure, request, conversation, catalogue)
        if menu.sure and not menu.task
        else None
    )
    messages = _prompt(model, request, menu)
    for _ in ("plan", "repair"):
        reply = await model.structured(messages, menu.schema)
        if not reply["steps"] and not menu.sure:
            if menu.settings and not menu.task:
                return None
            raise OffTopicError
        draft, faults = draft_of_reply(reply, menu)
        if refused := [
            word for word, verdict in reply.get("words", {}).items() if verdict != HARMLESS
        ]:
            raise MissingInputError(cannot_honour(refused, [call.tool for call in draft.calls]))
        if not faults:
            try:
                workflow = await assemble(draft, request, conversation, catalogue)
            except MissingInputError:
                if expected:
                    return None
                raise
            if not (faults := departures(workflow, expected, catalogue) if expected else []):
                return workflow
        repair = " ".join([*faults, "Write the whole plan again."])
        messages += [AIMessage(json.dumps(reply)), HumanMessage(repair)]
    return None


def _prompt(model: ChatModel, request: PlanRequest, menu: Menu) -> list["BaseMessage"]:
    from langchain_core.messages import HumanMessage, SystemMessage

    def listing(tools: list[ToolSpec]) -> list["BaseMessage"]:
        described = "\n".join(_describe(tool, menu.catalogue) for tool in tools)
        return [SystemMessage(_INSTRUCTIONS + described), HumanMessage(_situation(request, menu))]

    # The whole catalogue, where it fits, is the same for every request, so the model caches it.
    every = list(menu.catalogue.tools.values())
    if len(every) <= _TOOLS_IN_PREFIX and model.fits(messages := listing(every)):
        return messages
    return listing(menu.tools)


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


def _situation(request: PlanRequest, menu: Menu) -> str:
    conversation, lines = menu.conversation, []
    if previous := conversation.previous:
        calls = (
            f"{call.tool.name} {json.dumps(call.values, default=str)}" for call in previous.calls
        )
        lines.append(f"Previous plan: {'; '.join(calls)}")
    lines.append(f"Request: {conversation.reading.text.strip()}")
    if menu.task:
        lines.append(f"Plan only this part of it: {menu.task}")
    lines += [f"Also give: {target.token.text}" for target in conversation.reading.targets]
    lines += [
        f"Refused: {record.tool}: {record.error}" for record in request.results if record.error
    ]
    lines.append(f"Values: {json.dumps(list(menu.settings), ensure_ascii=False)}")
    if menu.limits:
        lines.append(f"Possible requirements: {json.dumps(list(menu.limits), ensure_ascii=False)}")
    if menu.phrases:
        lines.append(f"Phrases: {json.dumps(menu.phrases, ensure_ascii=False)}")
    return "\n".join(lines)
