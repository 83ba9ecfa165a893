"""A run's results, written out by code: single steps, comparisons and studies."""

from collections.abc import Collection, Iterator

from agent_mcp.runs import fields
from agent_mcp.runs.fields import ANONYMOUS, Field, declares_results, is_number, title_of
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.arithmetic import written_change
from agent_mcp.swarm.answers.cases import Case, is_pair
from agent_mcp.swarm.answers.comparing import between
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import MORE, Answer, bullets, join, labelled, plain, shown, table

_MAX_LINES = 30
_MAX_ROWS = 200
_MAX_COLUMNS = 8
_MAX_LINE_CHARACTERS = 100
_FEW_CASES = 4


class Results:
    """`leading` is what was asked for; `preparing` are the steps that only fed it."""

    def __init__(self, run: Run, groups: list[list[Case]]) -> None:
        self._run, self._selection = run, Selection(run.request, run)
        done = [group for group in groups if any(case.step.result is not None for case in group)]
        self.preparing = [group for group in done if self._only_feeds(group)]
        self.leading = [group for group in done if not self._only_feeds(group)]
        if not self.leading:
            self.leading, self.preparing = self.preparing, []
        self.leading.sort(key=lambda group: (not self._asked(group), group[0].is_preparation))

    def _only_feeds(self, group: list[Case]) -> bool:
        feeds = all(case.is_preparation and declares_results(case.step) for case in group)
        return feeds and not self._asked(group)

    def _asked(self, group: list[Case]) -> list[Field]:
        step = next(case.step for case in group if case.step.result is not None)
        return self._selection.asked(step) if declares_results(step) else []

    def written(self) -> Iterator[Answer]:
        calls: dict[str, Case] = {}
        for group in self.leading:
            if not (declares_results(group[0].step) or (group[0].step.point and group[1:])):
                calls |= {case.step.id: case for case in group if case.step.result is not None}
            elif len(group) == 1:
                yield self._single(group[0])
            else:
                yield self._comparison(*group) if is_pair(group) else self._study(group)
        # An instrument's calls are a sequence of events, so they keep their order.
        yield from (self._single(calls[step.id]) for step in self._run.steps if step.id in calls)

    def written_preparations(self) -> Iterator[Answer]:
        told = [each.value for group in self.leading for each in group[0].fixed]
        for case in (case for group in self.preparing if len(group) < _FEW_CASES for case in group):
            values = (labelled(each) for each in self._singles(case.step) if each.label.headline)
            yield join([heading_of([case], told), join(values, ", ")], ": ")

    def _singles(self, step: StepRecord) -> list[Field]:
        """The values to show that fit a line or a cell."""
        return [
            each
            for value in self._selection.shown(step)
            if not _is_rows(value)
            for each in (fields.leaves(step, value) if isinstance(value.value, dict) else [value])
        ]

    def _single(self, case: Case) -> Answer:
        step, title = case.step, heading_of([case])
        asked = tuple(f"{each.path}." for each in self._asked([case]))
        values = self._singles(step)
        first = [each for each in values if f"{each.path}.".startswith(asked)]
        lines = [_line(step, value) for value in (first or values)[:_MAX_LINES]]
        lines += [Answer(MORE)] * (len(first or values) > _MAX_LINES)
        tables = [self._rows(step, each) for each in self._selection.shown(step) if _is_rows(each)]
        if first:
            rest = [each for each in values if not f"{each.path}.".startswith(asked)]
            others = join((labelled(each) for each in rest if each.path != "summary"), ", ")
            words = [shown(each) for each in rest if each.path == "summary"]
            lead = join((join(["**", line, "**"]) for line in lines), "\n")
            text = join([lead, bullets([join([title, others], ": "), *words])], "\n")
        elif (
            declares_results(step)
            or sum(len(each.text) for each in lines[1:]) > _MAX_LINE_CHARACTERS
        ):
            text = join([join([title, ":"]), bullets(lines)], "\n")
        else:
            is_void = (step.result or {}).keys() <= {*ANONYMOUS, *fields.NOTES}
            nothing = "" if tables else "done" if is_void else "no value"
            text = join([title, ": ", join(lines, "; ") or nothing])
        return join([*tables, text] if asked and not first else [text, *tables], "\n\n")

    def _rows(self, step: StepRecord, parent: Field) -> Answer:
        rows = [
            {cell.name: cell for cell in fields.children(step, row) if _fits_a_cell(step, cell)}
            for row in fields.children(step, parent)
        ]
        if not (names := list(dict.fromkeys(name for row in rows for name in row))):
            return labelled(parent, ": ")
        asked = {names[0], *self._selection.asked_within(step, parent)}
        kept = sorted(names, key=lambda name: name not in asked)[:_MAX_COLUMNS]
        written = _table([{name: row[name] for name in row if name in kept} for row in rows])
        is_unnamed = parent.path in (*ANONYMOUS, "history")
        return join(["" if is_unnamed else f"{plain(parent.label.label)}:", written], "\n\n")

    def _comparison(self, base: Case, other: Case) -> Answer:
        found = between(base, other, self._singles(base.step), self._singles(other.step))
        asked = {each.path for each in self._asked([base])}
        lead = (join(["**", each.written(": "), "**"]) for each in found if each.base.path in asked)
        header: list[Answer | str] = ["quantity", base.name, other.name, "change"]
        written = table(header, [each.cells() for each in found[:_MAX_ROWS]])
        return join([join(lead, "\n"), join([heading_of([base, other]), ":"]), written], "\n\n")

    def _study(self, group: list[Case]) -> Answer:
        results = [{each.key: each for each in self._singles(case.step)} for case in group]
        main = next((each for each in results[0].values() if is_number(each.value)), None)
        rows: list[dict[str, Field | Answer]] = []
        for case, result in zip(group, results, strict=True):
            row: dict[str, Field | Answer] = {"call": Answer(plain(case.tag))} if case.tag else {}
            row |= {f"arguments.{name}": value for name, value in case.varied.items()}
            row |= {f".{key}": value for key, value in result.items()}
            is_short = len(group) <= _FEW_CASES and len(case.varied) <= 1
            if is_short and rows and main and main.key in result:
                title = f"{plain(main.label.label)} against the first row"
                row[title] = written_change(result[main.key], main)
            rows.append(row)
        return join([heading_of(group), ":\n\n", _table(rows)])


def heading_of(group: list[Case], told: Collection[object] = ()) -> Answer:
    """Such as "Mission at range 1,500 nmi". Values that are `told` already are left out."""
    case, title = group[0], " and ".join(dict.fromkeys(plain(title_of(c.step)) for c in group))
    own = [] if group[1:] else list(case.varied.values())
    number = f", {case.tag}" if case.tag.startswith("call ") and not group[1:] else ""
    given = join(map(labelled, own + [each for each in case.fixed if each.value not in told]), ", ")
    return join([title[:1].upper(), title[1:], number, " at " if given else "", given])


def _line(step: StepRecord, value: Field) -> Answer:
    if value.path == "summary" and declares_results(step):
        return shown(value)
    if not value.label.label or {value.path, value.label.label} <= set(ANONYMOUS):
        is_text = isinstance(value.value, str) and plain(value.value)
        return join(["“", shown(value), "”"]) if is_text else shown(value)
    if spread := fields.uncertainty_of(step, value):
        kind = f" ({plain(spread.label.label)})"
        return join([labelled(value, ": "), " ± ", shown(spread, digits=2), kind])
    return labelled(value, ": ")


def _is_rows(value: Field) -> bool:
    rows = value.value
    return isinstance(rows, list) and bool(rows) and all(isinstance(r, dict) and r for r in rows)


def _fits_a_cell(step: StepRecord, cell: Field) -> bool:
    is_single = cell.value is not None and not isinstance(cell.value, dict | list)
    return is_single and not (step.labels and fields.is_path(cell.value))


def _table(rows: list[dict[str, Field | Answer]]) -> Answer:
    """A column of fields takes their label and unit for its title; any other, its key."""
    header = {name: cell for row in rows[:_MAX_ROWS] for name, cell in row.items()}
    units = {name: cell.label.unit for name, cell in header.items() if isinstance(cell, Field)}

    def cell(name: str, content: Field | Answer | str) -> Answer | str:
        if not isinstance(content, Field):
            return content
        return shown(content, with_unit=content.label.unit != units.get(name))

    titles = [
        plain(fields.heading(each)) if isinstance(each, Field) else name
        for name, each in header.items()
    ]
    body = [[cell(name, row.get(name, "–")) for name in header] for row in rows[:_MAX_ROWS]]
    return join([table(titles, body), MORE if len(rows) > _MAX_ROWS else ""], "\n\n")
