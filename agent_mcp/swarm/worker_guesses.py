"""Noticing a number that a worker made up in answer to the planner's question."""

import math
import re
from collections.abc import Iterator
from typing import Any

_HANDLE = re.compile(r"artifact:\S+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?")
_PREFIXES = [1000.0**power for power in range(-3, 4)]


def numbers_in(value: Any) -> Iterator[float]:
    """The size of each number in a call's arguments, but for zeros, which need no source."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, int | float) and not isinstance(value, bool) and value:
        yield abs(value)


def is_stated(number: float, text: str) -> bool:
    """Whether the text holds the number, perhaps under another prefix, as 0.2 mm holds 200 um."""
    return any(
        math.isclose(number, stated * prefix)
        for written in _NUMBER.findall(_HANDLE.sub("", text))
        for stated in _readings(written)
        for prefix in _PREFIXES
    )


def _readings(written: str) -> Iterator[float]:
    """A comma may mark decimals, thousands or the next column."""
    for text in (written.replace(",", "."), written.replace(",", ""), *written.split(",")):
        if text.count(".") <= 1:
            yield float(text)
