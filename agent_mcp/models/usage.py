"""Counting model calls and tokens, wherever in a task they are spent."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Usage:
    calls: int = 0
    """Requests sent to a model, retries and failures included."""
    input_tokens: int = 0
    output_tokens: int = 0


_meters: ContextVar[tuple[Usage, ...]] = ContextVar("model_meters", default=())


@contextmanager
def metering() -> Iterator[Usage]:
    """Count the calls of this task and of the tasks that it starts. Outer meters count too."""
    usage = Usage()
    token = _meters.set((*_meters.get(), usage))
    try:
        yield usage
    finally:
        _meters.reset(token)


def spend(calls: int = 0, input_tokens: int = 0, output_tokens: int = 0) -> None:
    for usage in _meters.get():
        usage.calls += calls
        usage.input_tokens += input_tokens
        usage.output_tokens += output_tokens
