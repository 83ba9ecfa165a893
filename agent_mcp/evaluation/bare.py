"""Asking a model with none of our code around it."""

import base64
import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from langchain_core.messages import HumanMessage, SystemMessage

from agent_mcp.errors import InputError
from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning.assembly import WrittenCall
from agent_mcp.toolbox.spec import ToolSpec


async def tool_calls(
    model: ChatModel, instruction: str, turns: Sequence[str], tools: Sequence[ToolSpec]
) -> list[WrittenCall]:
    functions = [
        {
            "type": "function",
            "function": {
                "name": t.name,
                "description": t.description,
                "parameters": t.input_schema,
            },
        }
        for t in tools
    ]
    reply = await model.chat([SystemMessage(instruction), *map(HumanMessage, turns)], functions)
    return [(call["name"], call["args"]) for call in reply.tool_calls]


async def text_reply(model: ChatModel, instruction: str, prompt: str) -> str:
    return str((await model.chat([SystemMessage(instruction), HumanMessage(prompt)])).text)


async def reply_to_image(model: ChatModel, prompt: str, image: Path) -> str:
    try:
        encoded = base64.b64encode(image.read_bytes()).decode()
    except OSError as error:
        raise InputError(f"The suite's image {image} cannot be read: {error.strerror}.") from None
    url = f"data:{mimetypes.guess_type(image)[0] or 'image/png'};base64,{encoded}"
    parts: list[Any] = [
        {"type": "text", "text": prompt},
        {"type": "image_url", "image_url": {"url": url}},
    ]
    return str((await model.chat([HumanMessage(parts)])).text)
