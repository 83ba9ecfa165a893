"""The two ways in which code that runs without an exception can still be wrong."""

import difflib
from collections.abc import Iterable


class InvalidError(Exception):
    """The pipeline is put together wrongly; one argument a fault."""


class WrongResultError(Exception):
    """The pipeline ran, and what it gave is not an answer."""


def did_you_mean(name: object, known: Iterable[str]) -> str:
    choices = sorted(known)
    nearest = difflib.get_close_matches(str(name), choices, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"There are: {', '.join(choices)}."
