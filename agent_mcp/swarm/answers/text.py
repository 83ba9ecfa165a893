"""Values and other people's words as text, in which each figure carries its receipt.

A receipt travels inside the string, between control characters, until `finished` takes it out.
So parts are put together as any strings are. `plain` strips those characters from foreign text.
"""

import json
import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from agent_mcp.privacy.redaction import redact
from agent_mcp.quantities import read_figures, symbol_of
from agent_mcp.runs.fields import Field, is_number, is_path
from agent_mcp.runs.numbers import digits_of, is_a_year, number_text
from agent_mcp.runs.record import FieldLabel, Receipt

_MAX_ITEMS = 30
_MAX_QUOTED_CHARACTERS = 4000
_RECEIPT = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")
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


def with_receipt(value: Field, text: str) -> str:
    """The text of a figure, marked with the step and field that the value comes from."""
    source = {"step": value.step, "field": value.path or None, "unit": value.label.unit}
    # A table would replace the bar.
    encoded = json.dumps(source | {"value": value.value}).replace("|", r"\u007c")
    return f"\x01{encoded}\x02{text}\x03"


def finished(*paragraphs: str) -> Answer:
    """Join the paragraphs as an answer, and move their receipts out of the text."""
    text, *rest = _RECEIPT.split(join("\n\n", *paragraphs))
    receipts = []
    for source, figure, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        place = {"start": len(text), "end": len(text) + len(figure)}
        receipts.append(Receipt(text=figure, **place, **json.loads(source)))
        text += figure + after
    return Answer(text, receipts)


def visible(text: str) -> str:
    """The text as a reader sees it, without its receipts."""
    return _RECEIPT.sub(r"\2", text)


def join(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def distinct(items: Iterable[str]) -> list[str]:
    """The items without repeats. Two that differ only in their receipts are one."""
    found: dict[str, str] = {}
    for item in filter(None, items):
        found.setdefault(visible(item), item)
    return list(found.values())


def capped(items: Sequence[str], limit: int) -> list[str]:
    """The first items, and a line that counts the rest."""
    more = len(items) - limit
    return [*items[:limit], *[f"and {more} more in the report"] * (more > 0)]


def section(title: str, items: Iterable[str]) -> str:
    """A titled list without repeats, or nothing where there are no items."""
    listed = distinct(items)
    return "\n- ".join([f"{title}:", *listed]) if listed else ""


def table(header: Sequence[str], rows: Sequence[Sequence[str]], limit: int = 200) -> str:
    cells = [[cell.replace("|", "¦") for cell in row] for row in (header, *rows[:limit])]
    columns = zip(*cells, strict=True)
    widths = [min(60, max(3, *(len(visible(cell)) for cell in each))) for each in columns]
    cells.insert(1, ["-" * width for width in widths])
    lines = []
    for row in cells:
        padded = (c + " " * (w - len(visible(c))) for c, w in zip(row, widths, strict=True))
        lines.append(f"| {' | '.join(padded)} |")
    more = f"\n\nThe report has {len(rows) - limit} more rows." * (len(rows) > limit)
    return "\n".join(lines) + more if rows else ""


def masked(text: str) -> str:
    """The text less secrets and invisible characters. Once escaped, a secret is not found."""
    return _INVISIBLE.sub("", redact(text))


def plain(text: str) -> str:
    """Someone else's words as one line of text, which Markdown neither styles, links nor loads."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(masked(text).split()))


def quoted(text: str, step: str | None, path: str, limit: int = _MAX_QUOTED_CHARACTERS) -> str:
    """A tool's or a user's own words, with a receipt for each figure in them."""
    line = plain(text)
    if len(line) > limit:
        # Never cut within a figure or a Latin word. Chinese has no spaces at which to cut.
        kept = line[:limit].rstrip(string.ascii_letters + string.digits + string.punctuation)
        line = f"{kept.rstrip()} … (the rest is in the report)"
    for each in [] if is_path(line) else reversed(read_figures(line)):
        if not each.spelled:
            value = Field(step, path, each.value, FieldLabel(label="", unit=each.unit))
            figure = with_receipt(value, line[each.start : each.end])
            line = line[: each.start] + figure + line[each.end :]
    return line


def shown(value: Field, digits: int | None = None, *, with_unit: bool = True) -> str:
    """The value as an answer writes it."""
    unit = plain(symbol_of(value.label.unit)) if with_unit and value.label.unit else ""
    match value.value:
        case number if is_number(number):
            number, unit = (100 * number, "%") if value.is_fraction else (number, unit)
            written = number_text(number, digits or digits_of(value))
            written = written.replace(",", "") if is_a_year(value) else written
            return with_receipt(value, join("" if unit == "%" else " ", written, unit))
        case [*items] if not any(isinstance(item, dict | list) for item in items):
            parts = [
                shown(replace(value, path=f"{value.path}.{index}", value=item), with_unit=False)
                for index, item in enumerate(items[:_MAX_ITEMS])
            ]
            listed = ", ".join(capped(parts + items[_MAX_ITEMS:], _MAX_ITEMS))
            return join(" ", listed, unit) if items else "none"
        case None | bool():
            return {None: "missing", True: "yes", False: "no"}[value.value]
        case other:
            words = other if isinstance(other, str) else json.dumps(other, ensure_ascii=False)
            return quoted(words, value.step, value.path) or "empty"


def spread(value: Field, *, with_unit: bool = True) -> str:
    """The uncertainty, such as " ± 400 kg", or nothing where the tool gives none."""
    return f" ± {shown(value.uncertainty, 2, with_unit=with_unit)}" if value.uncertainty else ""


def name_of(value: Field) -> str:
    """The value's label, with a receipt for any figure in it."""
    return quoted(value.label.label, value.step, value.path) or "the reading"


def labelled(value: Field, separator: str = " ") -> str:
    """The value after its label: "block fuel 8,068 kg"."""
    return join(separator, plain(value.label.label), shown(value))
