"""Keeping a request that names a subject, such as the A350, from being run on another."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from agent_mcp.declarations import Subject
from agent_mcp.swarm.planning.phrasing import joined

MODEL_NUMBER = re.compile(r" [A-Z]?[0-9]{1,4}(?:-[0-9]+)?\b")
"""After a maker's name, it is part of that name."""


def undescribed(names: Sequence[str], paths: Sequence[Any], subject: Subject) -> list[str]:
    """The names that none of these files can describe, to judge by the numbers in both.

    A file with no number in its name may describe any one of them.
    """
    stems = " , ".join(PurePath(str(path)).stem.replace("_", " ").upper() for path in paths)
    found = (each for pattern in subject.name_patterns for each in re.finditer(pattern, stems))
    models = ((each[0], MODEL_NUMBER.match(stems, each.end())) for each in found)
    filed = {_number(name) or _number(model[0] if model else "") for name, model in models} - {""}
    numbered = {_number(name): name for name in names if _number(name)}
    lacking = [name for number, name in numbered.items() if number not in filed]
    if not paths:
        return lacking or list(names)
    return lacking if len(filed) >= len(paths) or len(numbered) > len(paths) else []


def stand_in(paths: Sequence[Any], subject: Subject) -> str | None:
    """The names of the files, or the default, that would be used for a subject with no file."""
    return joined([PurePath(str(path)).name for path in paths]) if paths else subject.default


def _number(name: str) -> str:
    return next(iter(re.findall(r"[0-9]+", name)), "")
