"""A step's values as pages and lists write them, with the digits that an answer gives them."""

import json
import math
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from agent_mcp.disk import paths
from agent_mcp.quantities import symbol_of
from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, is_number
from agent_mcp.runs.numbers import RESULT_DIGITS, digits_of, is_a_year, number_text
from agent_mcp.runs.record import FieldLabel, StepRecord, value_at

MISSING = "–"
_BRIEF_CHARACTERS = 300
_BRIEF_ITEMS = 12
_NO_LABEL = FieldLabel(label="")


def field_at(step: StepRecord, path: str) -> Field:
    """The result at a dotted path, or the argument at one that starts with `arguments.`."""
    parent = path.rpartition(".")[0]
    holder = raw_at(step, parent) if parent else step.result
    if parent == "arguments":
        holder = step.arguments | step.point
    return fields.field_of(
        step, path, raw_at(step, path), holder if isinstance(holder, dict) else {}
    )


def raw_at(step: StepRecord, path: str) -> Any:
    """The bare value of `field_at`."""
    parts = path.split(".")
    if parts[0] == "arguments" and parts[1:]:
        return value_at(step.arguments | step.point, parts[1:])
    return value_at(step.result, parts)


def named_in_full(step: StepRecord, path: str) -> Field:
    """As `field_at`, and a nested result is labelled with the way to it: "baseline, fuel"."""
    value = field_at(step, path)
    if value.is_argument or "." not in path:
        return value
    inside = fields.leaves(step, field_at(step, path.partition(".")[0]))
    return next((leaf for leaf in inside if leaf.path == path), value)


def in_per_cent(value: Field) -> Field:
    """A fraction as a percentage, and any other value as it is."""
    if not value.is_fraction:
        return value

    def scaled(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(scaled, part))
        return float(f"{100 * part:.12g}") if is_number(part) else part

    label = value.label.model_copy(update={"unit": "percent"})
    return replace(value, value=scaled(value.value), label=label, is_fraction=False)


def has_unit_of(value: Field, other: Field) -> bool:
    return (value.label.unit, value.is_fraction) == (other.label.unit, other.is_fraction)


def written_under(value: Field, column: Field) -> str:
    """With its unit only if the column's heading does not give it."""
    return written(value) if has_unit_of(value, column) else with_unit(value)


def on_axis(column: Field, value: Any) -> Any:
    """A value of the column, in the unit of its heading."""
    return in_per_cent(replace(column, value=value)).value if column.is_fraction else value


def heading(value: Field) -> str:
    """Its name and unit, for a column of `written` values."""
    return fields.heading(in_per_cent(value))


def written(value: Any) -> str:
    """A field's value, or a bare one, without its unit."""
    if not isinstance(value, Field):
        value = Field(None, "", value, _NO_LABEL)
    value = in_per_cent(value)
    content = value.value
    if is_number(content):
        text = number_text(content, digits_of(value))
        return text.replace(",", "") if is_a_year(value) else text
    if content is None or isinstance(content, bool):
        return {None: MISSING, True: "yes", False: "no"}[content]
    if isinstance(content, list) and not any(isinstance(item, dict | list) for item in content):
        items = (v if isinstance(v, str) else written(replace(value, value=v)) for v in content)
        return "; ".join(items) or "none"
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def with_unit(value: Field) -> str:
    value = in_per_cent(value)
    has_unit = is_number(value.value) or isinstance(value.value, list)
    return _with_symbol(written(value), value.label.unit if has_unit else None)


def written_like(value: Field, model: Field) -> str:
    """With its unit, and with as many decimals as another value, such as the sum of its kind."""
    value, other = in_per_cent(value), written(model)
    text = f"{value.value:,.{len(other.partition('.')[2])}f}"
    is_alike = symbol_of(value.label.unit) == symbol_of(in_per_cent(model).label.unit)
    is_lost = "e" in other or not text.strip("-0.") or not is_alike
    return with_unit(value) if is_lost else _with_symbol(text, value.label.unit)


def written_spread(uncertainty: Field) -> str:
    """Such as "± 640", in the unit of the value that it follows."""
    spread = in_per_cent(uncertainty).value
    return f"± {number_text(spread, 2)}" if is_number(spread) else ""


def labelled(value: Field) -> str:
    """In brief, such as "range 1,500 nmi". A file goes by its name, and a long value is cut."""
    content, rest = value.value, ""
    if isinstance(content, str):
        content = PurePath(content).name if content.startswith("/") else content
        content, rest = content[:_BRIEF_CHARACTERS], "…" * (len(content) > _BRIEF_CHARACTERS)
    elif isinstance(content, list) and all(map(is_number, content[:_BRIEF_ITEMS])):
        content, rest = content[:_BRIEF_ITEMS], "…" * (len(content) > _BRIEF_ITEMS)
    elif isinstance(content, list | dict):
        content = reprlib.repr(content)
    return f"{value.label.label} {with_unit(replace(value, value=content))}{rest}".strip()


def labelled_range(values: Sequence[Field]) -> str:
    """One quantity over several calls: "range 500 to 3,000 nmi"."""
    if not all(is_number(each.value) for each in values):
        distinct = list({labelled(each): each for each in values}.values())
        return labelled(distinct[0]) + f" and {len(distinct) - 1} more" * (len(distinct) > 1)
    low, high = (pick(values, key=lambda each: each.value) for pick in (min, max))
    if written(low) == written(high):
        return labelled(low)
    return f"{low.label.label} {written(low)} to {with_unit(high)}".strip()


def written_gap(gap: float, value: Field, base: Any) -> str:
    """A signed distance from `base`, to the last digit shown of `value`: "-283 kg (-2.0%)"."""
    if not is_number(gap):
        return MISSING
    gap, value = in_per_cent(replace(value, value=gap)).value, in_per_cent(value)
    lost = _magnitude(value.value) - _magnitude(gap)
    # Twelve digits hide binary rounding: 0.3 - 0.1 is 0.2.
    size = number_text(float(f"{gap:.12g}"), min(RESULT_DIGITS, max(2, digits_of(value) - lost)))
    plus = "+" * (gap > 0)
    text = _with_symbol(plus + size, value.label.unit)
    # A per cent of a temperature in degrees, or of a percentage, would mislead.
    is_scale = symbol_of(value.label.unit) not in ("°C", "°F", "%")
    if gap and is_scale and is_number(base) and base > 0 and is_number(share := 100 * gap / base):
        text += f" ({plus}{number_text(share, 2)}%)"
    return text


def given_to(step: StepRecord) -> Iterator[Field]:
    """Its arguments, but for the files that earlier steps handed on."""
    return (each for each in fields.arguments_of(step).values() if not is_kept(each.value))


def conditions_of(step: StepRecord) -> str:
    """Where a point lies in its study: "range 3,000 nmi, cruise Mach 0.8"."""
    return ", ".join(labelled(field_at(step, f"arguments.{name}")) for name in step.point)


def is_kept(value: Any) -> bool:
    """Whether it names only files of this machine's store, which tell a reader nothing."""
    items = value if isinstance(value, list) and value else [value]
    if not all(map(fields.is_path, items)):
        return False
    ours = (f"{paths.artifacts()}/", f"{paths.solver_cache()}/", "artifact:")
    return all(isinstance(item, str) and item.startswith(ours) for item in items)


def by_study(steps: Sequence[StepRecord]) -> dict[str, list[StepRecord]]:
    """The points of each fanned-out step in their order, and each other step alone."""
    groups: dict[str, list[StepRecord]] = {}
    for step in steps:
        groups.setdefault(fields.study_of(step), []).append(step)
    return {
        name: sorted(group, key=lambda step: (len(step.id), step.id))
        for name, group in groups.items()
    }


def _with_symbol(number: str, unit: str | None) -> str:
    symbol = symbol_of(unit)
    return number + symbol if symbol in ("", "%") else f"{number} {symbol}"


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0
