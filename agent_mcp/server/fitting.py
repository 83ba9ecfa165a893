"""Keeping a tool's reply within the size that clients take."""

import json
from itertools import accumulate
from typing import Any

MOST_CHARACTERS = 1_000_000
"""Claude Desktop refuses a larger result, and the Python MCP client a larger streamed one."""
MOST_FOR_A_RUN = 800_000
"""The rest is kept for its pictures."""


def size_of(value: Any) -> int:
    """Its length as it is sent."""
    return len(json.dumps(value, separators=(",", ":")))


def without_largest(document: dict[str, Any], room: int) -> dict[str, Any]:
    """Drop whole fields, largest first, until the rest fits, and name them under `left_out`.

    A list that was only shortened would pass for the whole.
    """
    sizes = {name: size_of({name: value}) for name, value in document.items()}
    left_out = []
    while sum(sizes.values()) > room:
        left_out.append(largest := max(sizes, key=sizes.__getitem__))
        del sizes[largest]
    return {name: document[name] for name in sizes} | ({"left_out": left_out} if left_out else {})


def without_middle(text: str, room: int, where_whole: str) -> str:
    """Drop lines from the middle of a text until the rest fits, and say so in their place."""
    if size_of(text) <= room:
        return text
    lines = text.split("\n")
    sizes = [size_of(line) for line in lines]
    first, last = (
        sum(total <= room // 2 for total in accumulate(from_an_end))
        for from_an_end in (sizes, reversed(sizes))
    )
    gap = f"({len(lines) - first - last:,} lines are left out here. See {where_whole}.)"
    return "\n".join([*lines[:first], gap, *lines[len(lines) - last :]])
