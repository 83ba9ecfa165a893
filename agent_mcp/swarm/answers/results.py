"""A run's results, written out by code: single steps, comparisons and studies."""

from collections.abc import Collection, Iterator

from agent_mcp.runs import fields
from agent_mcp.runs.fields import ANONYMOUS, Field, declares_results, is_number, succeeded
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.arithmetic import written_change
from agent_mcp.swarm.answers.cases import Case
from agent_mcp.swarm.answers.comparing import Comparison, paired, side_by_side, two_sides_of
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import capped, join, labelled, plain, shown, spread, table

_MAX_LINES = 30
_MAX_COLUMNS = 10
_FEW_CASES = _FEW_VALUES = 4

_Row = dict[str, Field | str]


class ResultWriter:
    """Writes the results. `leading` calls were asked for; `preparing` ones only fed those."""

    def __init__(self, run: Run, groups: list[list[Case]]) -> None:
        self._run, self._selection = run, Selection(run.request, run)
        done = [group for group in groups if any(case.step.result is not None for case in group)]
        self.leading = [group for group in done if not self._only_feeds(group)] or done
        self.preparing = [group for group in done if group not in self.leading]
        self.leading.sort(key=lambda group: (not self._asked(group), group[0].is_preparation))

    def _only_feeds(self, group: list[Case]) -> bool:
        feeds = all(case.is_preparation and declares_results(case.step) for case in group)
        return feeds and not self._asked(group)

    def _asked(self, group: list[Case]) -> tuple[str, ...]:
        """The start of the path of each value that the request names."""
        step = next(case.step for case in group if case.step.result is not None)
        return tuple(f"{each.path}." for each in self._selection.asked(step))

    def written(self) -> Iterator[str]:
        calls: dict[str, Case] = {}
        for group in self.leading:
            if not (declares_results(group[0].step) or (group[0].step.point and group[1:])):
                calls |= {case.step.id: case for case in group if case.step.result is not None}
            elif len(group) == 2 and all(succeeded(case.step) for case in group):
                yield self._comparison(*group)
            else:
                yield self._study(group) if group[1:] else self._single(group[0])
        # An instrument's calls are a sequence of events, so they keep their order.
        yield from (self._single(calls[step.id]) for step in self._run.steps if step.id in calls)

    def written_preparations(self) -> Iterator[str]:
        told = [each.value for group in self.leading for each in group[0].shared]
        for case in (case for group in self.preparing if len(group) < _FEW_CASES for case in group):
            values = (labelled(each) for each in self._singles(case.step) if each.label.headline)
            yield join(": ", heading_of([case], told), ", ".join(values))

    def _singles(self, step: StepRecord) -> list[Field]:
        """The values to show that fit a line or a cell."""
        return [
            each
            for value in self._selection.shown(step)
            if not _is_rows(value)
            for each in (fields.leaves(step, value) if isinstance(value.value, dict) else [value])
        ]

    def _single(self, case: Case) -> str:
        step, title, asked = case.step, heading_of([case]), self._asked([case])
        sides, compared = two_sides_of(step)
        apart = tuple(f"{each.path}." for each in sides)
        values = [each for each in self._singles(step) if not each.path.startswith(apart)]
        first = [each for each in values if f"{each.path}.".startswith(asked)]
        lines = capped([_line(value) for value in first or values], _MAX_LINES)
        tables = self._tables([case])
        if sides:
            tables.insert(0, side_by_side(compared, *(plain(each.label.label) for each in sides)))
        if lead := self._named(compared, or_first=not first) + lines * bool(first):
            rest = [each for each in values if each not in first]
            named = (each for each in rest if each.path != "summary")
            others = (labelled(v, " " if is_number(v.value) else ": ") + spread(v) for v in named)
            words = (shown(each) for each in rest if each.path == "summary")
            bold = "\n".join(f"**{line}**{_mark(case)}" for line in lead)
            text = join("\n- ", bold, join(": ", title, ", ".join(others)), *words)
        elif declares_results(step) or len(lines) > _FEW_VALUES:
            text = join("\n- ", f"{title}:", *lines)
        else:
            text = join(": ", title, "; ".join(lines) or ("" if tables else "done"))
        return join("\n\n", *([*tables, text] if asked and not lead else [text, *tables]))

    def _named(self, compared: list[Comparison], or_first: bool = False) -> list[str]:
        named = [each for each in compared if self._selection.is_asked(each.base)]
        return [each.written(": ") for each in named or compared[:or_first]]

    def _tables(self, group: list[Case]) -> list[str]:
        """A table for each result that is a list of objects, with the rows of all the calls."""
        lists: dict[str, list[tuple[Case, Field]]] = {}
        for case in group:
            for value in filter(_is_rows, self._selection.shown(case.step)):
                # A skill's way to its result is told only where the skill ran once.
                if not (group[1:] and value.path == "history" and case.step.steps):
                    lists.setdefault(value.path, []).append((case, value))
        return [self._rows(each, name_the_cases=len(group) > 1) for each in lists.values()]

    def _rows(self, lists: list[tuple[Case, Field]], name_the_cases: bool) -> str:
        parent = lists[0][1]
        rows = [
            (case, dict(_cells_of(case.step, row)))
            for case, value in lists
            for row in fields.children(case.step, value)
        ]
        columns = {name: cell for _, row in rows for name, cell in row.items()}
        too_large = {name for _, row in rows for name in row if not _fits_a_cell(row[name])}
        if not (fitting := [name for name in columns if name not in too_large]):
            return "\n".join(labelled(v, ": ") + case.at * name_the_cases for case, v in lists)
        others = sorted(fitting[1:], key=lambda name: not self._selection.is_asked(columns[name]))
        cut = [*others[_MAX_COLUMNS - 1 :], *(name for name in columns if name in too_large)]
        written = _table(
            [
                (_naming_cells(case) | _verdict_cell(case) if name_the_cases else {})
                | {name: row[name] for name in row if name not in cut}
                for case, row in rows
            ]
        )
        title = f"{plain(parent.label.label)}:" * (parent.path not in (*ANONYMOUS, "history"))
        names = plain(", ".join(columns[name].label.label for name in cut[:_MAX_LINES]))
        return join("\n\n", title, written, f"The report also has the columns {names}." * bool(cut))

    def _comparison(self, base: Case, other: Case) -> str:
        olds, news = ({each.key: each for each in self._singles(c.step)} for c in (base, other))
        found = list(paired(olds, news, base.at, other.at))
        lead = "\n".join(f"**{line}**" for line in self._named(found))
        written = side_by_side(found, base.name, other.name)
        return join(
            "\n\n", lead, f"{heading_of([base, other])}:", written, *self._tables([base, other])
        )

    def _study(self, group: list[Case]) -> str:
        results = [{each.key: each for each in self._singles(case.step)} for case in group]
        main = next((each for each in results[0].values() if is_number(each.value)), None)
        is_short = len(group) <= _FEW_CASES and len(group[0].varied) <= 1
        rows: list[_Row] = []
        for case, result in zip(group, results, strict=True):
            row = _naming_cells(case) | {f".{key}": value for key, value in result.items()}
            if case.step.unusable:
                row |= _verdict_cell(case)
            elif is_short and rows and main and main.key in result and succeeded(group[0].step):
                title = f"{plain(main.label.label)} against the first row"
                row[title] = written_change(result[main.key], main)
            rows.append(row)
        tables = self._tables(group)
        written = _table(rows) if any(results) or not tables else ""
        return join("\n\n", f"{heading_of(group)}:", written, *tables)


def heading_of(group: list[Case], told: Collection[object] = ()) -> str:
    """A title such as "Mission at range 1,500 nmi", less the values that are `told` already."""
    case, titles = group[0], dict.fromkeys(fields.title_of(each.step) for each in group)
    title, given = plain(" and ".join(titles)), [v for v in case.shared if v.value not in told]
    if not group[1:]:
        title += f", {case.tag}" * case.tag.startswith("call ") + _mark(case)
        given = [*case.varied.values(), *given]
    conditions = ", ".join(capped(list(map(labelled, given)), _MAX_COLUMNS))
    return join(" at ", title[:1].upper() + title[1:], conditions)


def _mark(case: Case) -> str:
    return " (UNUSABLE)" * bool(case.step.unusable)


def _line(value: Field) -> str:
    if value.path == "summary" and value.declared:
        return shown(value)
    if not value.label.label or {value.path, value.label.label} <= set(ANONYMOUS):
        is_text = isinstance(value.value, str) and plain(value.value)
        return f"“{shown(value)}”" if is_text else shown(value)
    # "CL mesh uncertainty" says that it covers the mesh alone.
    kind = plain(value.uncertainty.label.label) if value.uncertainty else ""
    is_told = kind in ("", f"{value.label.label} uncertainty")
    return labelled(value, ": ") + spread(value) + f" ({kind})" * (not is_told)


def _is_rows(value: Field) -> bool:
    rows = value.value
    return isinstance(rows, list) and bool(rows) and all(isinstance(r, dict) and r for r in rows)


def _naming_cells(case: Case) -> _Row:
    """The cells that say which call of its group a row is from."""
    row: _Row = {"call": plain(case.tag)} if case.tag else {}
    return row | {f"arguments.{name}": value for name, value in case.varied.items()}


def _verdict_cell(case: Case) -> _Row:
    return {"verdict": "UNUSABLE"} if case.step.unusable else {}


def _cells_of(step: StepRecord, row: Field, within: str = "") -> Iterator[tuple[str, Field]]:
    """A row's values by column. Each field of an object within it is a column: "position, x".

    A tool that declares its results has chosen what a row shows, so its nested values stay out.
    """
    for cell in fields.children(step, row):
        is_detail = isinstance(cell.value, dict | list) and declares_results(step)
        if is_detail or (step.labels and fields.is_path(cell.value)):
            continue
        named = fields.relabelled(cell, join(", ", within, cell.label.label))
        if isinstance(cell.value, dict):
            yield from _cells_of(step, named, named.label.label)
        else:
            yield f"{within}.{cell.name}", named


def _fits_a_cell(cell: Field) -> bool:
    items = cell.value if isinstance(cell.value, list) else []
    return len(items) <= _FEW_VALUES and not any(isinstance(each, dict | list) for each in items)


def _table(rows: list[_Row]) -> str:
    """A column of fields takes their label for its title, and their unit if they share one."""
    titles, columns = [], []
    for name in dict.fromkeys(name for row in rows for name in row):
        cells = [row.get(name, "–") for row in rows]
        values = [each for each in cells if isinstance(each, Field)]
        mixed = len({each.label.unit for each in values}) > 1
        title = values and (values[0].label.label if mixed else fields.heading(values[0]))
        titles.append(plain(title) if title else name)
        columns.append([c if isinstance(c, str) else _cell(c, mixed) for c in cells])
    return table(titles, list(zip(*columns, strict=True)))


def _cell(value: Field, with_unit: bool) -> str:
    return shown(value, with_unit=with_unit) + spread(value, with_unit=with_unit)
