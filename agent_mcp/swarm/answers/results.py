"""A run's results, written out by code."""

from collections.abc import Iterator
from dataclasses import replace

from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.fields import (
    ANONYMOUS,
    NOTES,
    Field,
    arguments_of,
    children,
    declares_results,
    is_number,
    leaves,
    results_of,
    study_of,
    succeeded,
)
from agent_mcp.swarm.answers.naming import is_named_in
from agent_mcp.swarm.answers.text import (
    Answer,
    column_title,
    is_path,
    join,
    labelled,
    section,
    shown,
    table,
)

_MAX_LINES = 30
_MAX_ROWS = 200
_MAX_COLUMNS = 8
_MAX_CONDITIONS = 6
_ABOUT_THE_METHOD = ("method", "solver")
_MORE = "… (the rest is in the record)"


def written_results(run: Run, everything: bool = False) -> list[Answer]:
    """A block for each step: its headline results and those that the request names."""
    groups: dict[str, list[StepRecord]] = {}
    for step in run.current_steps:
        groups.setdefault(study_of(step), []).append(step)
    done = (steps for steps in groups.values() if any(map(succeeded, steps)))
    # What was asked for leads, and the steps that only prepared for it follow.
    return [
        _study(steps, run.request) if len(steps) > 1 else _single(steps[0], run.request, everything)
        for steps in sorted(done, key=lambda steps: not _answers(steps[0], run.request))
    ]


def _answers(step: StepRecord, request: str) -> bool:
    results = (each for name, each in step.labels.items() if name not in step.arguments)
    return any(label.headline and is_named_in(request, label) for label in results)


def wanted_fields(step: StepRecord, request: str, everything: bool = False) -> list[Field]:
    results = [value for name, value in results_of(step).items() if name not in NOTES]
    if not declares_results(step):
        return _with_names(results)
    return [
        value
        for value in results
        if value.value is not None
        # A result that echoes an argument is already among the step's conditions.
        and step.arguments.get(value.path) != value.value
        and (
            value.label.headline
            or value.path == "summary"
            or (value.path == "history" and step.steps)
            or (everything and isinstance(value.value, int | float))
            or _is_asked_for(step, value, request)
        )
    ]


def _with_names(values: list[Field]) -> list[Field]:
    """`{"name": …, "value": …, "unit": …}` is one quantity."""
    by_name = {value.name: value for value in values}
    if by_name.keys() != {"name", "value", "unit"} or not is_number(by_name["value"].value):
        return values
    label = by_name["value"].label.model_copy(update={"label": shown(by_name["name"]).text})
    return [replace(by_name["value"], label=label)]


def _is_asked_for(step: StepRecord, value: Field, request: str) -> bool:
    if value.path in _ABOUT_THE_METHOD or (value.value is True and not value.declared):
        return False
    if is_path(value.value):
        return len(value.label.label.split()) > 1 and is_named_in(request, value.label)
    return is_named_in(request, value.label) or bool(_asked_within(step, value, request))


def _asked_within(step: StepRecord, parent: Field, request: str) -> set[str]:
    """Nested fields that the request names, unless a plain result answers to the same words."""
    if not isinstance(parent.value, dict | list):
        return set()
    labels = {leaf.name: leaf.label for leaf in leaves(step, parent) if is_number(leaf.value)}
    plain = " ; ".join(
        name
        for label in step.labels.values()
        if label.headline
        for name in (label.label, *label.aliases)
    )
    given = " ; ".join(value.label.label for value in arguments_of(step).values())
    return {
        name
        for name, label in labels.items()
        if name not in step.arguments
        and name not in (step.result or {})
        and is_named_in(request, label)
        and not is_named_in(f"{plain} ; {given}", label)
    }


def title_of(
    step: StepRecord, leaving_out: frozenset[str] = frozenset(), bold: bool = False
) -> Answer:
    """The tool, and the conditions that it was given."""
    given = [
        labelled(value)
        for name, value in arguments_of(step).items()
        if name not in leaving_out and not is_path(value.value) and len(str(value.value)) <= 60
        if not name.endswith("_path")
    ][:_MAX_CONDITIONS]
    tool = f"**{step.tool}**" if bold else step.tool
    return join([tool, " (", join(given, ", "), ")"]) if given else Answer(tool)


def _single(step: StepRecord, request: str, everything: bool) -> Answer:
    lines: list[Answer | str] = []
    tables = []
    for value in wanted_fields(step, request, everything):
        if _is_rows(value):
            tables.append(_rows(step, value, request))
        else:
            lines += _lines(step, value)
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES:] = [_MORE]
    title = title_of(step, bold=True)
    heading = section(title, lines) or join([title, ":" if tables else ": done."])
    return join([heading, *tables], "\n\n")


def _is_rows(value: Field) -> bool:
    rows = value.value
    return isinstance(rows, list) and bool(rows) and all(isinstance(r, dict) and r for r in rows)


def _lines(step: StepRecord, value: Field, within: str = "") -> Iterator[Answer]:
    unnamed = value.path == "summary" or {value.path, value.label.label} <= set(ANONYMOUS)
    if isinstance(value.value, dict):
        prefix = within if unnamed else f"{within}{value.label.label}, "
        for child in children(step, value):
            yield from _lines(step, child, "" if child.name in ANONYMOUS else prefix)
    elif isinstance(value.value, list) and value.value and all(map(is_number, value.value)):
        items = [shown(item) for item in children(step, value)]
        listed = join([*items[:_MAX_LINES], _MORE if len(items) > _MAX_LINES else ""], ", ")
        yield join([f"{within}{value.label.label}: ", listed])
    else:
        yield shown(value) if unnamed else join([within, labelled(value, ": ")])


def _rows(step: StepRecord, parent: Field, request: str) -> Answer:
    rows = [{cell.name: cell for cell in children(step, row)} for row in children(step, parent)]
    columns = {
        name: cell
        for row in rows[:_MAX_ROWS]
        for name, cell in row.items()
        if cell.value is not None and not isinstance(cell.value, dict | list)
        if not (step.labels and is_path(cell.value))
    }
    if not columns:
        return labelled(parent, ": ")
    asked = _asked_within(step, parent, request)
    first = next(iter(columns))
    kept = sorted(columns, key=lambda name: name != first and name not in asked)[:_MAX_COLUMNS]
    header = {name: cell for name, cell in columns.items() if name in kept}
    return _table(header, rows)


def _study(steps: list[StepRecord], request: str) -> Answer:
    axes = frozenset(name for step in steps for name in step.point)
    rows = []
    for step in steps:
        given = arguments_of(step)
        row = {given[name].path: given[name] for name in step.point if name in given}
        row |= {
            value.path: value
            for value in wanted_fields(step, request)
            if value.path not in axes and not isinstance(value.value, dict | list)
        }
        rows.append(row)
    header = {name: cell for row in rows for name, cell in row.items()}
    varying = {
        name
        for step in steps
        for name, value in step.arguments.items()
        if steps[0].arguments.get(name) != value
    }
    title = join([title_of(steps[0], axes | varying, bold=True), ":"])
    return join([title, _table(header, rows) if header else ""], "\n\n")


def _table(header: dict[str, Field], rows: list[dict[str, Field]]) -> Answer:
    def cell(row: dict[str, Field], name: str) -> Answer | str:
        if name not in row or row[name].value is None:
            return "–"
        return shown(row[name], with_unit=row[name].label.unit != header[name].label.unit)

    body = [[cell(row, name) for name in header] for row in rows[:_MAX_ROWS]]
    written = table([column_title(value) for value in header.values()], body)
    return join([written, _MORE if len(rows) > _MAX_ROWS else ""], "\n\n")
