"""A step's values as rows and columns."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from agent_mcp import paths
from agent_mcp.runs import fields
from agent_mcp.runs.record import StepRecord

_MAX_ROWS = 60


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[Any]]
    rows_left_out: int = 0


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if 10_000 <= abs(value) < 1e12 else f"{value:,.5g}"
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def heading(step: StepRecord, *path: str) -> str:
    """A field's name with its unit, as an answer has them."""
    return fields.heading(fields.field_of(step, ".".join(path), None, {}))


def fields_of(step: StepRecord, values: Mapping[str, Any]) -> list[tuple[str, str, Any]]:
    """The name, heading and value of each field that is not a table."""
    return [
        (name, heading(step, name), value)
        for name, value in values.items()
        if value is not None and value != [] and rows_of(value) is None
    ]


def headlines_of(step: StepRecord) -> list[tuple[str, Any]]:
    """The heading and value of each result that the tool puts first."""
    return [
        (title, value)
        for name, title, value in fields_of(step, step.result or {})
        if name in step.labels and step.labels[name].headline and name not in step.arguments
    ]


def arguments_of(step: StepRecord) -> list[tuple[str, Any]]:
    """The heading and value of each argument, but for the files that earlier steps handed on."""
    return [
        (heading(step, name), value)
        for name, value in step.arguments.items()
        if not all(map(_is_kept, value if isinstance(value, list) and value else [value]))
    ]


def _is_kept(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(f"{paths.artifacts()}{os.sep}")


def rows_of(value: Any) -> list[dict[str, Any]] | None:
    """A list of objects, or an object of equally long lists, as rows."""
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        return value
    columns = list(value.values()) if isinstance(value, dict) else []
    if all(isinstance(column, list) for column in columns) and len(set(map(len, columns))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def tables_of(step: StepRecord) -> Iterable[Table]:
    for name, value in (step.result or {}).items():
        if rows := rows_of(value):
            columns = list(dict.fromkeys(column for row in rows for column in row))
            yield Table(
                heading(step, name),
                [heading(step, name, column) for column in columns],
                [[row.get(column) for column in columns] for row in rows[:_MAX_ROWS]],
                max(0, len(rows) - _MAX_ROWS),
            )
