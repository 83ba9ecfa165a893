"""What differs between a run and its replay."""

import math
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from agent_mcp.runs.record import Run

# Beyond this, a figure has changed; within it, only the order of a sum has.
_RELATIVE_TOLERANCE = 1e-9


class Difference(BaseModel):
    what: str
    before: Any
    after: Any


def differences(before: Run, after: Run) -> list[Difference]:
    old, new = dict(_facts(before)), dict(_facts(after))
    return [
        Difference(what=what, before=old.get(what), after=new.get(what))
        for what in {**old, **new}
        if not _is_same(old.get(what), new.get(what))
    ]


def _facts(run: Run) -> Iterator[tuple[str, Any]]:
    """Inputs, versions, verdicts and single values. Paths differ between homes and say nothing."""
    yield from ((f"input {path}", run.input_hashes[name]) for name, path in run.input_files.items())
    yield from ((f"version of {name}", version) for name, version in run.versions.items())
    yield from ((f"gate {gate.name}", gate.passed) for gate in run.gates)
    for step in run.current_steps:
        yield f"{step.id} error", step.error
        for name, value in (step.result or {}).items():
            if name == "solver" or not (name.endswith("_path") or isinstance(value, list | dict)):
                yield f"{step.id}.{name}", value


def _is_same(before: Any, after: Any) -> bool:
    if isinstance(before, float) and isinstance(after, float):
        return math.isclose(before, after, rel_tol=_RELATIVE_TOLERANCE)
    return bool(before == after)
