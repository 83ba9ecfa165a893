"""Wording the questions that a planner asks."""

import json
from typing import Any

from agent_mcp.quantities import symbol_of
from agent_mcp.swarm.planning.slots import Slot


def joined(phrases: list[str], conjunction: str = "and") -> str:
    """The phrases as a list in a sentence, each once: "a, b and c"."""
    *first, last = dict.fromkeys(phrases)
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def one_line(text: str) -> str:
    """The text on one line, so that no quoted word of a model's can pass for a line of code's."""
    return " ".join(text.split())


def shown(value: Any, slot: Slot, digits: int = 6) -> str:
    """A value with the slot's unit: "9000 kg"."""
    if type(value) not in (int, float):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    number = str(value) if isinstance(value, int) else f"{value:.{digits}g}"
    return f"{number} {symbol_of(slot.units[0])}".strip()
