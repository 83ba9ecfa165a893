"""How much of a model's context a prompt takes, without the model's own tokenizer."""

import json
import math
import re
from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage

from agent_mcp.models.interface import Tool

# Local models spend a token on every digit, so "four characters a token" is far too kind to
# solver results.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|[\"':,{}\[\]]{1,2}|\s{2,8}| (?=[0-9])|[^ ]")
_WHOLE_TOKEN = re.compile(r"[^\W\d_]+|[0-9]{1,3}")
_MARGIN = 1.1
"""Rare words, such as the names of solvers, split into more tokens than their length says."""
_TOKENS_PER_MESSAGE = 8
_TOKENS_PER_IMAGE = 1200
_REPLY_TOKENS = 1024


def prompt_room(context_tokens: int) -> int:
    """What a prompt may take, with the rest kept for the reply."""
    return context_tokens - min(_REPLY_TOKENS, context_tokens // 4)


def estimate_text_tokens(text: str) -> int:
    return math.ceil(_TOKEN.subn("", text)[1] * _MARGIN)


def estimate_tokens(messages: Sequence[BaseMessage], tools: Sequence[Tool] = ()) -> int:
    texts: list[str] = [message.text for message in messages]
    texts += [json.dumps(tool, ensure_ascii=False) for tool in tools]
    texts += [
        call["name"] + json.dumps(call["args"], ensure_ascii=False)
        for message in messages
        if isinstance(message, AIMessage)
        for call in message.tool_calls
    ]
    return (
        estimate_text_tokens("\n".join(texts))
        + _TOKENS_PER_MESSAGE * len(texts)
        + _TOKENS_PER_IMAGE * count_images(messages)
    )


def fewest_tokens(messages: Sequence[BaseMessage]) -> int:
    """What even a hosted model's tokenizer needs, which takes three digits at a time."""
    return sum(_WHOLE_TOKEN.subn("", message.text)[1] for message in messages)


def count_images(messages: Sequence[BaseMessage]) -> int:
    return sum(
        isinstance(block, dict) and block.get("type") in ("image", "image_url")
        for message in messages
        if isinstance(message.content, list)
        for block in message.content
    )
