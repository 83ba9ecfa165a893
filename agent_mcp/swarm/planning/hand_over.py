"""Handing the whole request to a tool that takes its job in words, such as the pipeline writer."""

import asyncio

from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.nearest import nearness
from agent_mcp.swarm.planning.reader import read
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.tool_search import summary
from agent_mcp.workflow.format import Step, Workflow

_LEAST_NEARNESS = 0.35
_SCHEMA = {
    "type": "object",
    "properties": {"suits": {"type": "boolean"}},
    "required": ["suits"],
    "additionalProperties": False,
}


async def hand_over(
    request: PlanRequest, catalogue: Catalogue, model: ChatModel
) -> Workflow | None:
    """For a request that no other plan fits. The tool gets the user's own words, and no others."""
    from langchain_core.messages import HumanMessage, SystemMessage

    if not (slot := await asyncio.to_thread(_taker, request.text, catalogue)):
        return None
    question = (
        f'Reply with JSON. "suits" is whether this tool can do the request: {summary(slot.tool)}'
    )
    reply = await model.structured([SystemMessage(question), HumanMessage(request.text)], _SCHEMA)
    step = Step(id="solve", tool=slot.tool.name, arguments={slot.name: request.text})
    return Workflow(name="solve", steps=[step]) if reply["suits"] else None


def _taker(text: str, catalogue: Catalogue) -> Slot | None:
    """Such a tool's parameter, if the request names the tool or is nearest to it in meaning."""
    slots = {slot.tool: slot for slot in catalogue.texts if slot.is_prose}
    if not slots:
        return None
    reading = read(text, catalogue)
    named = [
        tool for token in reading.tokens if not token.spent for tool in token.tools if tool in slots
    ]
    nearest, score = next(iter(nearness(reading, catalogue, [*catalogue.tools.values()]).items()))
    return slots[named[0]] if named else slots.get(nearest) if score > _LEAST_NEARNESS else None
