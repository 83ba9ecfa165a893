"""The user's table of reference values, read from CSV as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from agent_mcp.disk.saved_text import read_saved_text
from agent_mcp.errors import InputError
from agent_mcp.runs.fields import Field
from agent_mcp.runs.labels import inferred_label, whole_unit
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.answers.selection import word_stems

MAX_REFERENCE_BYTES = 200_000
MAX_REFERENCE_VALUES = 400
_MAX_CELLS = 200_000

_UNIT_IN_NAME = re.compile(r"(.{1,200}?)\s*[(\[](.{1,40})[)\]]")
_VALUE_START = re.compile(r"['~≈]?\s*[-+−–(]?\s*[.,]?[0-9]")
_NUMBER = re.compile(
    r"['~≈]? ?(?:\+|(?P<minus>[-−–]))?(?P<digits>[.,]?[0-9]+(?:[.,][0-9]+|[ '’][0-9]{3})*)"
    r"(?P<power>[eE][-+]?[0-9]{1,2})? ?(?P<unit>.*)"
)
_GROUPED = re.compile(r"[0-9]*|[0-9]{1,3}(?:[.,][0-9]{2,3})*[.,][0-9]{3}")
_NAME_TITLES = word_stems("quantity parameter metric field property item variable")
_REMARK_TITLES = word_stems("source note comment remark description")
_SUBJECT_TITLES = ("", "name", "aircraft", "model", "type", "id")
"""Such a column holds no values, though "737-800" starts like one."""
_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "nan", "?", "tbd")

_Rows = dict[int, list[str]]
"""The cells of each line, by its number."""


def read_reference(path: Path) -> list[tuple[Field, str]]:
    """Each value, with the title of the column or the row that says what it is a value of."""
    text = unicodedata.normalize("NFKC", read_saved_text(path, MAX_REFERENCE_BYTES))
    try:
        # Commas come last, since they also stand inside numbers.
        splits = {delimiter: _rows(text, delimiter) for delimiter in "\t;|,"}
        best = max(splits, key=lambda each: sum(len(row) > 1 for row in splits[each].values()))
        found = _values(*_header_and_body(splits[best]), best) if splits[best] else []
        values = list(islice(found, MAX_REFERENCE_VALUES + 1))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}.") from None
    if not values:
        raise InputError(f"{path} holds no values. It needs rows such as `block fuel,8200,kg`.")
    if values[MAX_REFERENCE_VALUES:]:
        raise InputError(f"{path} has over {MAX_REFERENCE_VALUES} values. Keep those that matter.")
    return values


def _rows(text: str, delimiter: str) -> _Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader)
    return {n: row for n, row in rows if any(row) and not row[0].startswith(("#", "sep="))}


def _header_and_body(rows: _Rows) -> tuple[list[str], _Rows]:
    """Each row of the body is as long as the header."""
    if len(rows) * max(map(len, rows.values())) > _MAX_CELLS:
        raise InputError(f"it spans over {_MAX_CELLS:,} cells. Keep those that matter")
    # Titles and footnotes fill one cell.
    filled = {line: row for line, row in rows.items() if sum(map(bool, row)) > 1}
    rows = filled if any(map(_has_values, filled.values())) else rows
    margin = min(next(i for i, cell in enumerate(row) if cell) for row in rows.values())
    rows = {line: row[margin:] for line, row in rows.items()}
    # A row that only groups the columns has fewer titles than the header below it.
    above = list(takewhile(lambda line: not _has_values(rows[line]), rows))
    top = max(above or [min(rows)], key=lambda line: len(_titles_in(rows[line])))
    header = rows[top]
    if _has_values(header[1:2]) and not word_stems(header[0]) & _NAME_TITLES:
        header, top = ["quantity", "value", "unit"], 0
    body: _Rows = {}
    for line, row in rows.items():
        if line <= top or row == header or row[0].lower() in ("total", "sum"):
            continue
        if any(row[len(header) :]):
            raise InputError(f"line {line}: it has more cells than the header. Quote any commas")
        row += [""] * (len(header) - len(row))
        is_units = any(map(_unit, row[1:])) and not _titles_in(row[1:])
        if line in above and is_units and not word_stems(" ".join(header)) & word_stems("unit"):
            header = [_with_unit(title, unit) for title, unit in zip(header, row, strict=False)]
        elif line in above and _titles_in(row[1:]) == row[1:]:
            raise InputError(f"line {line}: this is a second header row. Give a column one title")
        else:
            body[line] = row
    for index, title in enumerate(header if body else ()):
        if title.lower() in ("quantity", "value") and not any(row[index] for row in body.values()):
            raise InputError(f"the column {title!r} is empty")
    return header, body


def _has_values(cells: list[str]) -> bool:
    return any(map(_VALUE_START.match, cells))


def _titles_in(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip("()[]").lower() not in _NOTHING and not _unit(cell)]


def _unit(cell: str) -> str | None:
    text = cell.strip("()[]") if cell.startswith(("(", "[")) else cell
    return whole_unit(text) or whole_unit(text.lower().removesuffix("."))


def _with_unit(title: str, cell: str) -> str:
    return f"{_label(title).label} ({cell.strip('()[]')})" if _unit(cell) else title


def _label(title: str) -> FieldLabel:
    """Of "block fuel (kg)" or `block_fuel_kg`."""
    found = _UNIT_IN_NAME.fullmatch(title)
    if found and not _titles_in([found[2]]):
        return FieldLabel(label=found[1], unit=_unit(found[2]))
    return inferred_label(title.replace(" ", "_")) if "_" in title else FieldLabel(label=title)


def _values(header: list[str], body: _Rows, delimiter: str) -> Iterator[tuple[Field, str]]:
    """Quantities go down a column, or else across the header with a row for each subject."""
    titles = dict(enumerate(title.lower() for title in header))
    units = [index for index, title in titles.items() if title in ("unit", "units")][:1]
    names = [index for index, title in titles.items() if word_stems(title) & _NAME_TITLES][:1]
    is_down = units or names or "value" in titles.values()
    numeric = [
        index
        for index, title in titles.items()
        if not (
            index in units + names or title in _SUBJECT_TITLES or word_stems(title) & _REMARK_TITLES
        )
        and _has_values([row[index] for row in body.values()])
    ]
    names = names or sorted(titles.keys() - {*numeric, *units})
    marks = _decimal_marks(body) or ({"."} if delimiter == "," else set())
    for line, row in body.items():
        name, unit = (row[columns[0]] if columns else "" for columns in (names, units))
        for index in (index for index in numeric if row[index].lower() not in _NOTHING):
            quantity, subject = (name, header[index]) if is_down else (header[index], name)
            yield _value(line, row[index], _label(quantity), unit, marks), subject


def _value(line: int, cell: str, label: FieldLabel, unit: str, marks: set[str]) -> Field:
    """`marks` are what the rest of the table says that the mark in 8,200 is."""
    if not label.label:
        raise InputError(f"line {line}: its value has no name")
    if unit != "1" and _titles_in([unit]):
        raise InputError(f"line {line}: {unit!r} is not a known unit. Write one such as kg or nmi")
    found = _NUMBER.fullmatch(cell)
    if not found or (found["unit"] and not whole_unit(found["unit"])):
        raise InputError(f"line {line}: {cell!r} is not a number with a known unit")
    digits = re.sub("[ '’]", "", found["digits"])
    if not (mark := _decimal_mark(digits)) and len(marks) != 1:
        raise InputError(f"line {line}: {cell} can be read two ways. Write no thousands marks")
    whole, _, fraction = digits.partition(mark or min(marks))
    if re.search("[.,]", fraction) or not _GROUPED.fullmatch(whole):
        raise InputError(f"line {line}: {cell!r} is not a number")
    size = float(f"{re.sub('[.,]', '', whole)}.{fraction}{found['power'] or ''}")
    label = FieldLabel(label=label.label, unit=_unit(found["unit"]) or _unit(unit) or label.unit)
    return Field(None, f"reference, line {line}", -size if found["minus"] else size, label)


def _decimal_marks(body: _Rows) -> set[str]:
    numbers = (_NUMBER.fullmatch(cell) for row in body.values() for cell in row)
    written = (found["digits"] for found in numbers if found)
    return {_decimal_mark(digits) for digits in written if re.search("[.,]", digits)} - {""}


def _decimal_mark(digits: str) -> str:
    """Empty where the number alone cannot tell: 8,200 and 8.200."""
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits):
        return ""
    last = re.findall("[.,]", f".{digits}")[-1]
    return {".": ",", ",": "."}[last] if digits.count(last) > 1 else last
