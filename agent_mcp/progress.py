"""Progress messages, from wherever work happens to whoever is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report(message: str) -> None:
    """Say what is happening now, in one short line: "mesh: 87,000 cells"."""
    current_listener()(message)


def current_listener() -> Listener:
    """For reporting on this task's behalf from another task or thread."""
    return _listener.get() or (lambda _message: None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the reports of this task, and of the tasks that it starts, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
