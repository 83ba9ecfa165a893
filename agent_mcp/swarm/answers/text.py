"""Text that keeps the receipts of its figures while it is put together."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from agent_mcp.quantities import read_figures, symbol_of
from agent_mcp.runs.record import Receipt
from agent_mcp.swarm.answers.fields import Field, is_number

RESULT_DIGITS = 4
"""Significant digits of a declared result: more would claim a precision that no solver has."""
EXACT_DIGITS = 7

_MAX_QUOTED_CHARACTERS = 4000


@dataclass(frozen=True)
class Answer:
    text: str = ""
    """Markdown that also reads as plain text."""
    receipts: list[Receipt] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.text)


def join(parts: Iterable[Answer | str], separator: str = "") -> Answer:
    """The parts that are not empty, with their receipts moved to where they now stand."""
    texts: list[str] = []
    receipts: list[Receipt] = []
    offset = 0
    for part in filter(None, parts):
        piece = Answer(part) if isinstance(part, str) else part
        receipts += [
            receipt.model_copy(
                update={"start": receipt.start + offset, "end": receipt.end + offset}
            )
            if offset
            else receipt
            for receipt in piece.receipts
        ]
        texts.append(piece.text)
        offset += len(piece.text) + len(separator)
    return Answer(separator.join(texts), receipts)


def section(title: Answer | str, items: Iterable[Answer | str]) -> Answer:
    """A titled list without repeats, or nothing where there are no items."""
    distinct: dict[str, Answer] = {}
    for item in filter(None, items):
        line = join(["- ", item])
        distinct.setdefault(line.text, line)
    return join([join([title, ":"]), *distinct.values()], "\n") if distinct else Answer()


def table(header: Sequence[str], rows: Sequence[Sequence[Answer | str]]) -> Answer:
    cells = [[_cell(cell) for cell in row] for row in (header, *rows)]
    widths = [
        min(60, max(3, *(len(c.text) for c in column))) for column in zip(*cells, strict=True)
    ]
    cells.insert(1, [Answer("-" * width) for width in widths])

    def line(row: list[Answer]) -> Answer:
        padded = (join([c, " " * (w - len(c.text))]) for c, w in zip(row, widths, strict=True))
        return join(["| ", join(padded, " | "), " |"])

    return join(map(line, cells), "\n")


def _cell(content: Answer | str) -> Answer:
    cell = join([content])
    # One character for another, so that the receipts keep their places.
    return Answer(cell.text.replace("|", "¦").replace("\n", " "), cell.receipts)


def column_title(value: Field) -> str:
    unit = symbol_of(value.label.unit)
    return f"{value.label.label} ({unit})" if unit else value.label.label


def number_text(value: float, digits: int) -> str:
    if isinstance(value, int) or not value:
        return f"{int(value):,}"
    magnitude = math.floor(math.log10(abs(value)))
    if not -5 <= magnitude < 12:
        return f"{value:.{digits}g}"
    written = f"{value:,.{max(0, digits - 1 - magnitude)}f}"
    # Zeros stay where they are digits of a rounded result, and go where the value is exact.
    exact = digits >= EXACT_DIGITS or float(written.replace(",", "")) == value
    return written.rstrip("0").rstrip(".") if exact and "." in written else written


@lru_cache(maxsize=4096, typed=True)
def as_shown(value: float, digits: int = RESULT_DIGITS) -> float:
    return float(number_text(value, digits).replace(",", ""))


def shown(value: Field, *, with_unit: bool = True, digits: int | None = None) -> Answer:
    """The value as an answer writes it."""
    if not is_number(value.value):
        return quoted(_in_words(value.value), value.step, value.path)
    rounded = value.declared and not value.is_argument
    text = number_text(value.value, digits or (RESULT_DIGITS if rounded else EXACT_DIGITS))
    text = f"{text} {symbol_of(value.label.unit)}".strip() if with_unit else text
    return Answer(text, [receipt_for(value, text)])


def receipt_for(value: Field, text: str, start: int = 0) -> Receipt:
    return Receipt(
        text=text,
        start=start,
        end=start + len(text),
        step=value.step,
        field=value.path or None,
        value=value.value,
        unit=value.label.unit,
    )


def labelled(value: Field, separator: str = " ") -> Answer:
    return join([value.label.label, shown(value)], separator)


def _in_words(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "missing", True: "yes", False: "no"}[value]
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return ", ".join(map(str, value)) or "none"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def quoted(text: str, step: str | None, path: str | None) -> Answer:
    """A tool's own words, on one line so that they cannot pose as a section of the answer."""
    line = " ".join(text.split())
    if len(line) > _MAX_QUOTED_CHARACTERS:
        line = line[:_MAX_QUOTED_CHARACTERS].rpartition(" ")[0] + " … (the rest is in the record)"
    # No picture or tag of a tool's may load by itself where the answer is shown as Markdown.
    line = re.sub(r"<(?=[A-Za-z/!?])|(?<=!)\[", lambda mark: f"\\{mark[0]}", line)
    figures = [] if is_path(line) else read_figures(line)
    receipts = [
        Receipt(
            text=line[figure.start : figure.end],
            start=figure.start,
            end=figure.end,
            step=step,
            field=path,
            value=figure.value,
            unit=figure.unit,
        )
        for figure in figures
        if not figure.spelled
    ]
    return Answer(line, receipts)


def is_path(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, str) and bool(re.match(r"/\S|[A-Za-z]:\\|artifact:|\w+://", first))
