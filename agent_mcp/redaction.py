"""Keeping secrets out of records and logs."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

Value = TypeVar("Value")

MASK = "[secret]"
_ALWAYS = "password|passwd|secret|api_?key|authorization"
_SECRET_SETTING = re.compile(rf"(?:^|_)(?:{_ALWAYS}|token|key|cookie)$")
# A `page_token` or a `sort_key` is no secret.
_SECRET_ARGUMENT = re.compile(rf"(?:^|_)(?:{_ALWAYS}|(?:access|auth|api)_token)$|^token$")
# Looking for a shorter value in other text would garble ordinary words and numbers.
_MIN_LENGTH = 8

_configured: set[str] = set()
_of_this_run: ContextVar[set[str] | None] = ContextVar("run_secrets", default=None)


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|-", "_", name).lower()


def protect(secret: str) -> None:
    """From now on, `redact` masks this value."""
    if len(secret) >= _MIN_LENGTH:
        _configured.add(secret)


def protect_setting(name: str, value: str) -> None:
    """Protect a header's or a variable's value, if its name says that it is a secret."""
    if _SECRET_SETTING.search(snake_case(name)) and not value.startswith("/"):
        protect(value.removeprefix("Bearer "))


def protect_environment() -> None:
    for name, value in os.environ.items():
        protect_setting(name, value)


@contextmanager
def run_scope(known: Iterable[str] = ()) -> Iterator[None]:
    """A password that one run passes to a tool is masked in that run, and garbles no other."""
    token = _of_this_run.set(set(known))
    try:
        yield
    finally:
        _of_this_run.reset(token)


def of_this_run() -> set[str]:
    return _of_this_run.get() or set()


def redact(value: Value) -> Value:
    """Text, or the strings inside a JSON value, with every known secret masked."""
    known = _configured | of_this_run()
    masked: Value = _masked(value, sorted(known, key=len, reverse=True)) if known else value
    return masked


def _masked(value: Any, known: list[str]) -> Any:
    if isinstance(value, dict):
        return {key: _masked(item, known) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, known) for item in value]
    for secret in known if isinstance(value, str) else ():
        value = value.replace(secret, MASK)
    return value


def mask_arguments(arguments: Value) -> Value:
    """Arguments as a record may show them: those named like secrets are masked at any depth."""
    masked: Value = redact(_masked_by_name(arguments, is_secret=False))
    return masked


def _names_a_secret(argument: str) -> bool:
    return bool(_SECRET_ARGUMENT.search(snake_case(argument)))


def _masked_by_name(value: Any, is_secret: bool) -> Any:
    if isinstance(value, dict):
        return {
            key: _masked_by_name(item, is_secret or _names_a_secret(str(key)))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_masked_by_name(item, is_secret) for item in value]
    # YAML reads a password of digits as a number.
    text = str(value) if type(value) in (str, int) else ""
    # A reference such as ${login.token} is not the secret itself.
    if not is_secret or not text or text.startswith("${"):
        return value
    if len(text) >= _MIN_LENGTH and (known := _of_this_run.get()) is not None:
        known.add(text)
    return MASK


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
