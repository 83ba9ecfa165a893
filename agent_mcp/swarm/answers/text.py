"""Text that keeps the receipts of its figures while it is put together."""

import json
import math
import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.quantities import read_figures, symbol_of
from agent_mcp.redaction import redact
from agent_mcp.runs.fields import Field, is_number, is_path
from agent_mcp.runs.record import FieldLabel, Receipt

RESULT_DIGITS = 4
"""Significant digits of a declared result: more would claim a precision that no solver has."""
EXACT_DIGITS = 7
MORE = "… (the rest is in the report)"

_MAX_ITEMS = 30
_MAX_QUOTED_CHARACTERS = 4000
# Control characters, and those that hide text or turn it round. Joiners are part of some scripts.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Only where Markdown would act on the character, since the same text is read unrendered in a pipe.
_MARKUP = re.compile(
    r"""
    \\(?![^\W_]|\s) | <(?=[A-Za-z/!?]) | (?<=\])[(:] | &(?=\#?\w+;) | ~(?=~)
    | (?<![ ])\* | \*(?![ ]) | (?<![^\W_])_ | ^[#>] | ^[-+](?![0-9.]) | ^`(?=``)
    """,
    re.VERBOSE,
)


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
        for each in piece.receipts:
            place = {"start": each.start + offset, "end": each.end + offset}
            receipts.append(each.model_copy(update=place) if offset else each)
        texts.append(piece.text)
        offset += len(piece.text) + len(separator)
    return Answer(separator.join(texts), receipts)


def section(title: Answer | str, items: Iterable[Answer | str]) -> Answer:
    """A titled list without repeats, or nothing where there are no items."""
    listed = bullets(distinct(items))
    return join([title, ":\n", listed]) if listed else Answer()


def bullets(items: Iterable[Answer | str]) -> Answer:
    return join((join(["- ", item]) for item in items if item), "\n")


def distinct(items: Iterable[Answer | str]) -> list[Answer]:
    found: dict[str, Answer] = {}
    for item in (join([item]) for item in items if item):
        found.setdefault(item.text, item)
    return list(found.values())


def table(header: Sequence[Answer | str], rows: Sequence[Sequence[Answer | str]]) -> Answer:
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


def plain(text: str) -> str:
    """Someone else's words as one line of text, which Markdown neither styles, links nor loads."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def one_line(text: str) -> str:
    # Masked here, since a secret is no longer found once some of its characters are escaped.
    return " ".join(_INVISIBLE.sub("", redact(text)).split())


def unit_of(value: Field) -> str:
    return plain(symbol_of(value.label.unit))


def number_text(value: float, digits: int) -> str:
    if isinstance(value, int) or not value:
        return f"{int(value):,}"
    magnitude = math.floor(math.log10(abs(value)))
    if not -5 <= magnitude < 12:
        return f"{value:.{digits}g}"
    written = f"{value:,.{max(0, digits - 1 - magnitude)}f}"
    # Zeros stay where they are digits of a rounded result, and go where the value is exact.
    exact = float(written.replace(",", "")) == value
    return written.rstrip("0").rstrip(".") if exact and "." in written else written


def as_shown(value: float, digits: int) -> float:
    return float(number_text(value, digits).replace(",", ""))


def digits_of(value: Field) -> int:
    """A solver's result is rounded. A given value or a reading stays whole, unless it is long."""
    if value.declared and not value.is_argument:
        return RESULT_DIGITS
    return EXACT_DIGITS if as_shown(value.value, EXACT_DIGITS) == value.value else RESULT_DIGITS + 1


def shown(value: Field, *, with_unit: bool = True, digits: int | None = None) -> Answer:
    """The value as an answer writes it."""
    if isinstance(value.value, list) and value.value and all(map(is_number, value.value)):
        items = (
            shown(replace(value, path=f"{value.path}.{index}", value=item), with_unit=False)
            for index, item in enumerate(value.value[:_MAX_ITEMS])
        )
        listed = join([*items, MORE if len(value.value) > _MAX_ITEMS else ""], ", ")
        return join([listed, unit_of(value) if with_unit else ""], " ")
    if not is_number(value.value):
        return quoted(_in_words(value.value), value.step, value.path)
    text = number_text(value.value, digits or digits_of(value))
    unit = unit_of(value) if with_unit else ""
    return with_receipt(value, f"{text}{unit}" if unit in ("", "%") else f"{text} {unit}")


def with_receipt(value: Field, text: str) -> Answer:
    return Answer(text, [_receipt(value, text, 0)])


def _receipt(value: Field, text: str, start: int) -> Receipt:
    source = {"step": value.step, "field": value.path or None, "unit": value.label.unit}
    return Receipt(text=text, start=start, end=start + len(text), value=value.value, **source)


def labelled(value: Field, separator: str = " ") -> Answer:
    return join([plain(value.label.label), shown(value)], separator)


def _in_words(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "missing", True: "yes", False: "no"}[value]
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, str):
        return one_line(value) or "empty"
    return json.dumps(value, ensure_ascii=False, default=str)


def shortened(text: str, length: int, mark: str) -> str:
    """Never cut within a figure or a Latin word. Chinese has no spaces at which to cut."""
    kept = text[:length].rstrip(string.ascii_letters + string.digits + string.punctuation)
    return text if len(text) <= length else f"{kept.rstrip()} {mark}"


def quoted(text: str, step: str | None, path: str | None) -> Answer:
    """A tool's or a user's own words, with a receipt for each figure in them."""
    line = shortened(plain(text), _MAX_QUOTED_CHARACTERS, MORE)
    receipts = []
    for each in [] if is_path(line) else read_figures(line):
        value = Field(step, path or "", each.value, FieldLabel(label="", unit=each.unit))
        receipts += (
            [] if each.spelled else [_receipt(value, line[each.start : each.end], each.start)]
        )
    return Answer(line, receipts)
