"""What a model may point to: a recorded value, a quotation, or a calculation over those.

Each is a whole line of code's, with its label, unit and point. No word in it is the model's.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from agent_mcp.quantities import as_a_difference, read_figures
from agent_mcp.runs.fields import Field, is_number
from agent_mcp.runs.labels import whole_unit
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.answers.arithmetic import calculate, gap_with_share, in_unit
from agent_mcp.swarm.answers.text import join, labelled, plain, quoted, shown, visible, with_receipt

OPERATIONS = ("compare", "share", "sum", "mean", "convert")

_MAX_FIGURES = 60
_RANGE = re.compile(r" ?(?:to|[-–]|\.\.+) ?")
_BARE_LIMIT = re.compile(r"(?i)\((?:max|min|limit)\w*[ .:=]*$")
"""It is in the unit of the figure before it: "4 Pa (max 30)"."""
_STAMP = re.compile(
    r"\b(?:[0-9]+([-/.])[0-9]+\1[0-9]|[0-9]{1,2}:[0-9]{2}|(?=\w*[a-df])[0-9a-f]{7,}\b)[\w:.+-]*"
)
"""A date, a time of day, a version or a hash. Its digits measure nothing."""
_CLAUSE_END = re.compile(r"[.,;](?= )|[，。；|\n]")
_NAME_START = re.compile(rf"{_CLAUSE_END.pattern}|[()]")


class Fact(NamedTuple):
    """One statement that an explanation may make, written by code."""

    line: str
    words: str = ""
    """A finding in words, for which the line is the evidence."""
    is_main: bool = True
    """Such a finding is told whether or not a model chooses it."""
    topic: str = ""
    """Of findings that share one, only the first is told."""
    value: Field | None = None
    """Where the line holds one number, with which code can calculate."""

    def __str__(self) -> str:
        words = self.words.removesuffix(".")
        words = words[:1].upper() + words[1:] if words[:2].islower() else words
        return join(": ", words, self.line) + "." * bool(words and not self.line.endswith(".”"))


def facts_of(value: Field, point: str) -> Iterator[Fact]:
    """The facts in a value. A text gives itself whole, then each figure with its clause."""
    if not isinstance(text := value.value, str):
        yield Fact(labelled(value) + point, value=value if is_number(text) else None)
        return
    measured = _STAMP.sub(lambda found: "x" * len(found[0]), text)
    figures = [figure for figure in read_figures(measured) if not figure.spelled]
    figures = figures if len(figures) <= _MAX_FIGURES else []
    ends = (_CLAUSE_END.search(text, one.end, other.start) for one, other in pairwise(figures))
    starts = [0, *(found.end() for found in ends if found)]
    leads = [text[max(n for n in starts if n <= each.start) : each.start] for each in figures]
    parts = ([part.strip(" ,;:=") for part in _NAME_START.split(lead)] for lead in leads)
    # "Drift (corrected) 3 nm" is named by more than what follows its bracket.
    names = [
        last or ("" if "(" in lead.rpartition(")")[2] else lead.strip(" ,;:=")) or value.label.label
        for lead, (*_, last) in zip(leads, parts, strict=True)
    ]
    for index, (low, high) in enumerate(pairwise(figures)):
        is_bare = not high.units and text.startswith(")", high.end)
        if is_bare and _BARE_LIMIT.search(text, low.end, high.start):
            figures[index + 1] = replace(high, units=low.units)
        if _RANGE.fullmatch(text, low.end, high.start):
            figures[index] = replace(low, units=low.units or high.units)
            names[index : index + 2] = f"{names[index]}, from", f"{names[index]}, up to"

    def excerpt(start: int, end: int) -> str:
        words = "… " * (start > 0) + text[start:end].strip(" ,;|\n") + " …" * (end < len(text))
        quotation = f"“{quoted(words, value.step, value.path)}”{point}"
        return join(": ", plain(value.label.label), quotation)

    if len(figures) != 1:
        yield Fact(excerpt(0, len(text)))
    for start, end in pairwise([*starts, len(text)]):
        inside = [each for each in zip(figures, names, strict=True) if start <= each[0].start < end]
        for figure, name in inside:
            one = replace(value, value=figure.value, label=FieldLabel(label=name, unit=figure.unit))
            yield Fact(f"{shown(one)} in " * (len(inside) > 1) + excerpt(start, end), value=one)


def calculated(operation: str, facts: Sequence[Fact], unit: str = "") -> str:
    """A line that shows a calculation over recorded values, or "" if it has no meaning."""
    values, lines = [fact.value for fact in facts if fact.value], [fact.line for fact in facts]
    if not values or len(values) < len(facts):
        return ""
    if operation == "convert":
        target = whole_unit(unit) or ""
        if str(values[0].label.unit).startswith("delta_"):
            target = as_a_difference(target)
        found = in_unit(values[0], target) if target else None
        return f"{lines[0]} = {with_receipt(values[0], visible(shown(found)))}" if found else ""
    if not (result := calculate("difference" if operation == "compare" else operation, values)):
        return ""
    if operation == "compare":
        sign = " > " if result.value > 0 else " < " if result.value else " = "
        return sign.join(lines) + f", by {gap_with_share(*values)}" * bool(result.value)
    terms = {"mean": "; ", "sum": " + ", "share": " ÷ "}[operation].join(lines)
    digits = 3 if operation == "share" else None
    return f"{'mean of ' * (operation == 'mean')}{terms} = {shown(result, digits)}"
