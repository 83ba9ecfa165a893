"""Finding runs among all of them, by text, file, state and date."""

import math
import re
import zlib
from collections.abc import Mapping
from contextlib import closing
from datetime import date
from functools import partial
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from agent_mcp.errors import ArgumentError
from agent_mcp.runs.index import RunIndex, with_index, words_in
from agent_mcp.runs.listing import RunSummary, State
from agent_mcp.runs.store import RunStore

NO_FILE = "none"
"""As a `subject`: the runs that were given no file."""
MAX_TEXT_CHARACTERS = 500
_NEWEST = 2**62
_MAX_SUBJECTS = 200
_MIN_ID_CHARACTERS = 6


class RunSearch(BaseModel):
    """What to look for among the runs."""

    text: str = Field(default="", max_length=MAX_TEXT_CHARACTERS)
    """Each word must start a word of the run; a number, or a phrase in quotes, must be there."""
    subject: str = ""
    """The name of the file that the run was about."""
    state: State | None = None
    since: date | None = None
    until: date | None = None
    """Days in UTC, both included."""
    before: int = Field(default=_NEWEST, ge=-_NEWEST, le=_NEWEST)
    """Where the page starts: another page's `older` or `newer`."""

    @classmethod
    def of(cls, given: Mapping[str, tuple[str, Any]]) -> Self:
        """From each field and its value, under the name by which an error is to call it."""
        try:
            return cls.model_validate({field: value for field, value in given.values() if value})
        except ValidationError as error:
            first = error.errors()[0]
            name = next(name for name, (field, _) in given.items() if field == first["loc"][0])
            raise ArgumentError(f"{name}: {first['msg']}.") from None

    @property
    def is_narrowed(self) -> bool:
        return any((self.text.strip(), self.subject, self.state, self.since, self.until))


class Found(BaseModel):
    runs: list[RunSummary]
    total: int
    skipped: int
    """How many of the total are on newer pages."""
    older: int | None
    newer: int | None
    """The `before` of the next and the previous page, where there is one."""
    unread: int
    """Older runs that there was no time to look through."""
    subjects: list[str]
    """The files that runs have been about, the latest first."""


def find_runs(search: RunSearch, limit: int, patience_s: float | None = None) -> Found:
    """The matching runs, newest first. It opens its own connection, so a thread may call it.

    Runs that are new to the index are read for up to `patience_s`: by default, as far as needed.
    """
    if patience_s is None:
        patience_s = math.inf if search.is_narrowed else 0
    with closing(RunStore()) as store:
        return with_index(store, partial(_find, search, min(limit, _NEWEST), patience_s))


def _find(search: RunSearch, limit: int, patience_s: float, index: RunIndex) -> Found:
    # The latest few need nothing of the older runs, however many those are.
    is_latest_alone = not (search.is_narrowed or patience_s or search.before != _NEWEST)
    index.refresh(newest=limit + 1 if is_latest_alone else None)
    index.read_newest(limit, search.before)
    unread = 0 if is_latest_alone else index.read_on(patience_s)
    condition, given = _condition(search)
    # Without a condition, the runs that are still unread count too.
    matching = f"FROM {'runs' if search.is_narrowed else 'entries'} WHERE {condition}"
    while True:
        # A search costs the same for one page as for all; a plain list need not read them all.
        query = f"SELECT position {matching} AND position < ? ORDER BY position DESC LIMIT ?"
        older = index.column(query, *given, search.before, -1 if search.is_narrowed else limit + 1)
        if not index.reread_changed(page := older[:limit]):
            break
    query = f"SELECT position {matching} AND position >= ? ORDER BY position"
    newer = index.column(query, *given, search.before)
    total = len(newer) + len(older) if search.is_narrowed else index.count()
    summaries = "SELECT summary FROM runs WHERE position = ?"
    packed = [each for position in page for each in index.column(summaries, position)]
    return Found(
        runs=[RunSummary.model_validate_json(zlib.decompress(each)) for each in packed],
        total=total,
        skipped=len(newer),
        older=page[-1] if older[limit:] else None,
        newer=next(iter(newer[limit:]), _NEWEST) if newer else None,
        unread=unread,
        subjects=index.column(
            "SELECT subject FROM entries WHERE subject > '' GROUP BY subject "
            "ORDER BY max(position) DESC LIMIT ?",
            _MAX_SUBJECTS,
        ),
    )


def _condition(search: RunSearch) -> tuple[str, list[Any]]:
    asked = {
        "state = ?": search.state,
        "day >= ?": search.since and str(search.since),
        "day <= ?": search.until and str(search.until),
        "subject = ?": "" if search.subject == NO_FILE else search.subject or None,
    }
    tests = [(test, [value]) for test, value in asked.items() if value is not None]
    for phrase, word in re.findall(r'["“]([^"”]*)["”]|(\S+)', search.text):
        if not (words := words_in(phrase or word)):
            continue
        sought = f" {words} " if words[-1].isdigit() else f" {words}"
        if len(word) >= _MIN_ID_CHARACTERS and re.fullmatch("[-0-9a-fA-F]+", word):
            tests.append(("(instr(words, ?) OR instr(run_id, ?))", [sought, word.lower()]))
        else:
            tests.append(("instr(words, ?)", [sought]))
    condition = " AND ".join(test for test, _ in tests) or "true"
    return condition, [value for _, values in tests for value in values]
