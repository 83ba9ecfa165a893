"""Keeping secrets out of records and logs."""

import json
import os
import re
import secrets
from pathlib import Path
from typing import Any

MASK = "[secret]"
_SECRET_WORDS = "password|passwd|secret|api_?key|authorization"
_SECRET_VARIABLE = re.compile(rf"(?i)(?:^|_)(?:{_SECRET_WORDS}|token)$")
# A `page_token` is no secret.
_SECRET_ARGUMENT = re.compile(rf"(?i)(?:^|_)(?:{_SECRET_WORDS}|(?:access|auth|api)_token)$|^token$")
# Masking a shorter value would garble ordinary words and numbers.
_MIN_LENGTH = 8

_known: set[str] = set()


def protect(secret: str) -> None:
    """From now on, `redact` masks this value, also as JSON spells it."""
    if len(secret) >= _MIN_LENGTH:
        _known.update((secret, json.dumps(secret, ensure_ascii=False)[1:-1]))


def protect_environment() -> None:
    for name, value in os.environ.items():
        if _SECRET_VARIABLE.search(name):
            protect(value)


def redact(text: str) -> str:
    for secret in _known:
        text = text.replace(secret, MASK)
    return text


def mask_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments as a record may show them."""
    hidden = [
        name
        for name, value in arguments.items()
        if _SECRET_ARGUMENT.search(name) and isinstance(value, str)
    ]
    for name in hidden:
        protect(arguments[name])
    return {**arguments, **dict.fromkeys(hidden, MASK)}


def saved_secret(path: Path) -> str:
    """The secret in this file, made on first need and readable by its owner alone."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(32))
        try:
            # Unlike a rename, a link fails if another process got there first.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()
