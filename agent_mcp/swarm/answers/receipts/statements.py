"""Markdown cut into sentences and table cells, each knowing what stands above and beside it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from agent_mcp.quantities import Figure, read_figures, read_quantities
from agent_mcp.swarm.answers.naming import (
    PHRASAL,
    WORD,
    inferred_label,
    key_of,
    phrasal_key,
    whole_unit,
)
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.markup import without_markup
from agent_mcp.swarm.words import FUNCTION_WORDS

_MAX_SENTENCE_CHARACTERS = 400
_MAX_ROW_TITLES = 3
_MAX_CELLS_BESIDE = 16
_ITEM = re.compile(
    r"(\s*)(?:>\s*)*(?:(?P<heading>#{1,6}) +)?(?P<bullet>(?:[-+•*]|[0-9]{1,2}[.)]) +)?"
)
_RULE = re.compile(r"\n[ :-]+\|[ |:-]+")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bvs\.)(?<!approx\.)(?<!e\.g\.)(?<!i\.e\.)\s+(?=[^\W\d_])"
)
_ORDINAL = re.compile(
    r"(?i)\b(?:step|run|point|gate|option|case|table|figure|rung|attempt|iteration) #?"
    r"([0-9]{1,2})(?=[:)]|[.,](?![0-9])|\s*$|\s*\|| (?:is|was|and|to|of|gave|had|used|failed)\b)"
)
_RATIO_SYMBOL = re.compile(r"\b[A-Z]/[A-Z]\b(?<!/[KVN])")
"""In "0.03 L/D 17" the L is no litre."""
_RATIO_TO_ONE = re.compile(r"[0-9](:1)(?![0-9]|[.:][0-9])")
_SQUARE_OF_A_SYMBOL = re.compile(r"[A-Z](\^2)(?![0-9.,]*[0-9])")
_VALUE_SIGN = re.compile(r"\d|\b(?:than|above|below|exceeds?|positive|negative)\b|(?:s|ly) with\b")
_NAME_LIKE = re.compile(r"[\w/\\-]+(?:[.,][\w/\\-]+)*")
_LONG_NUMBER = re.compile(r"\d[.,]\d|\d{4}|(?![0-9])\d")
_MARK = re.compile(r"[,;:=()<>≤≥→~≈±]|->|(?<!\S)[-+]|[–—/]")
_UNIT_IN_TITLE = re.compile(r"[(\[]\s*(?:in )?(.+?)\s*[)\]]\s*:?\s*$|(?:,| in) (\S+?)\s*:?\s*$")
_LINKING_WORDS = (
    FUNCTION_WORDS
    | lexicon.VERBS_OF_BEING
    | frozenset(
        """above after against although around before below between compared despite down during
        equals excluding including instead less more near not per plus respectively since through
        under versus vs whereas within without""".split()  # noqa: SIM905
    )
)


@dataclass(frozen=True)
class Token:
    kind: Literal["word", "link", "figure", "unit"]
    """A link is a function word or a punctuation mark."""
    text: str
    start: int
    end: int
    key: str = ""
    readings: tuple[Figure, ...] = ()
    """As written; then, if that is bare, with the unit of its list, column or row."""
    phrasal_key: str = ""


@dataclass(eq=False)
class Statement:
    text: str
    start: int
    end: int
    tokens: list[Token]
    above: list["Statement"] = field(default_factory=list)
    """What introduces it, nearest first: the sentence before, a parent item, a heading."""
    titles: list["Statement"] = field(default_factory=list)
    """For a table's cell, its column's header and the cells that name its row."""
    row: "Statement | None" = None
    cells: list["Statement"] = field(default_factory=list)
    """For a table's row, its first cells."""


class Document:
    """Offsets are those of `plain`, the text without its markup; `span` gives the original's."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        """`names` are identifiers whose digits are no figures, such as run ids."""
        plain = without_markup(text)
        self.plain, self.span = plain.text, plain.span
        self._names = sorted((name for name in names if name in self.plain), key=len, reverse=True)
        # Most transcript lines give no value and compare none, so their words need no reading.
        self.has_figures = bool(_VALUE_SIGN.search(self.plain) or read_figures(self.plain))
        self.statements: list[Statement] = []
        self._read_lines()

    def _read_lines(self) -> None:
        leads: list[tuple[float, Statement]] = []
        header: list[Statement] = []
        for line in re.finditer(r"[^\n]*\S[^\n]*|\n\s*\n", self.plain):
            if not line[0].strip():
                header = []
            elif self._is_row(line, in_a_table=bool(header)):
                if line[0].strip(" |:-\r"):
                    header = self._read_row(line, header, [lead for _, lead in reversed(leads)])
            else:
                header = []
                leads = self._read_prose(line, leads)

    def _is_row(self, line: re.Match[str], in_a_table: bool) -> bool:
        cells = line[0].split("|")
        if len(cells) < 2 or max(map(len, cells)) > _MAX_SENTENCE_CHARACTERS:
            return False
        return in_a_table or len(cells) > 2 or bool(_RULE.match(self.plain, line.end()))

    def _read_prose(
        self, line: re.Match[str], leads: list[tuple[float, Statement]]
    ) -> list[tuple[float, Statement]]:
        item = _ITEM.match(line[0])
        assert item is not None
        depth = len(item["heading"]) - 7 if item["heading"] else len(item[1]) + bool(item["bullet"])
        leads = [(level, lead) for level, lead in leads if level < depth]
        above = [lead for _, lead in reversed(leads)]
        start = line.start() + item.end()
        previous: list[Statement] = []
        for sentence in self._sentences(start, line.end()):
            previous = [self._statement(*sentence, [*previous, *above])]
            self.statements += previous
        # "Results:" also introduces the plain lines that follow it.
        introduces = not depth and previous[0].text.rstrip().endswith(":")
        if introduces:
            leads = [(level, lead) for level, lead in leads if level != -0.5]
        return [*leads, (-0.5 if introduces else depth, previous[0])]

    def _sentences(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        gaps = [gap.span() for gap in _SENTENCE_END.finditer(self.plain, start, end)]
        for stop, following in (*gaps, (end, end)):
            # Each figure is weighed against the others of its sentence, so length costs dearly.
            while stop - start > _MAX_SENTENCE_CHARACTERS:
                limit = start + _MAX_SENTENCE_CHARACTERS
                cuts = (self.plain.rfind(mark, start + 1, limit) for mark in (", ", " "))
                cut = next((cut + 1 for cut in cuts if cut > 0), limit)
                yield start, cut
                start = cut
            yield start, stop
            start = following

    def _read_row(
        self, line: re.Match[str], header: list[Statement], above: list[Statement]
    ) -> list[Statement]:
        inner = re.compile(r"\s*\|?(.*?)\|?\s*$").match(self.plain, *line.span())
        assert inner is not None
        cells, start = [], inner.start(1)
        for text in inner[1].split("|"):
            cells.append(self._statement(start, start + len(text), above))
            start += len(text) + 1
        units = [unit for cell in cells[1:] if (unit := whole_unit(cell.text.strip()))]
        # Each cell is weighed against these, so their number is bounded.
        first = cells[:_MAX_CELLS_BESIDE]
        row = Statement(line[0], *line.span(), [], above, cells=first)
        leading: list[Statement] = []
        for cell, title in zip(cells, header, strict=False):
            cell.titles = [title, *leading]
            implied = (_unit_in(each.text) for each in (*cell.titles, *above[:1]))
            # A column called "Min" holds no minutes.
            alone = None if title.text.strip().istitle() else whole_unit(title.text.strip())
            _give_unit(cell, next(filter(None, (alone, *units, *implied)), None))
            is_words = {token.kind for token in cell.tokens} - {"link"} == {"word"}
            if not leading or (is_words and len(leading) < _MAX_ROW_TITLES):
                leading.insert(0, cell)
        for cell in cells:
            cell.row = row
        row.tokens = [token for cell in first for token in cell.tokens]
        self.statements += cells
        return header or cells

    def _statement(self, start: int, end: int, above: list[Statement]) -> Statement:
        text = self.plain[start:end]
        tokens = _tokens(text, start, self._names) if self.has_figures else []
        statement = Statement(text, start, end, tokens, above)
        if tokens and (name := re.match("(.*?)[:=]", text)):
            _give_unit(statement, _unit_in(name[1]))
        return statement


def has_digits(text: str) -> bool:
    return bool(re.search(r"\d", text))


def _unit_in(title: str) -> str | None:
    found = _UNIT_IN_TITLE.search(title[-60:])
    return whole_unit(found[1] or found[2]) if found else None


def _give_unit(statement: Statement, unit: str | None) -> None:
    for index, token in enumerate(statement.tokens):
        if unit and token.readings and not (token.readings[-1].units or token.readings[-1].name):
            statement.tokens[index] = replace(
                token, readings=(replace(token.readings[0], units=(unit,)),)
            )


def _tokens(text: str, offset: int, names: list[str]) -> list[Token]:
    """Each kind of token is blanked out before the next kind is looked for."""
    tokens = []
    finders = (_figure_tokens, _stray_digits, _unit_tokens, _word_tokens)
    for find in (partial(_name_tokens, names), *finders):
        letters = list(text)
        for token in find(text):
            tokens.append(replace(token, start=token.start + offset, end=token.end + offset))
            letters[token.start : token.end] = "¤" * (token.end - token.start)
        text = "".join(letters)
    return sorted((each for each in tokens if each.kind != "unit"), key=lambda each: each.start)


def _name_tokens(names: list[str], text: str) -> Iterator[Token]:
    listed = "|".join(
        rf"(?<![\w.]){re.escape(name)}(?!\w|\.[0-9])" for name in names if name in text
    )
    for found in re.finditer(listed, text) if listed else ():
        yield Token("word", found[0], *found.span(), key=found[0])
    for found in _RATIO_SYMBOL.finditer(text):
        yield Token("word", found[0], *found.span(), key=key_of(found[0]))
    for pattern in (_ORDINAL, _RATIO_TO_ONE, _SQUARE_OF_A_SYMBOL):
        for found in pattern.finditer(text):
            yield Token("link", found[1], *found.span(1))


def _stray_digits(text: str) -> Iterator[Token]:
    """Digits that the reader takes for part of a name, in no name that the record holds."""
    for found in _NAME_LIKE.finditer(text):
        if _LONG_NUMBER.search(found[0]):
            unknown = Figure(float("nan"), *found.span())
            yield Token("figure", found[0], *found.span(), readings=(unknown,))


def _unit_tokens(text: str) -> Iterator[Token]:
    """The unit in "fuel (kg)" or `fuel_kg` is no word of the name."""
    for found in re.finditer(r"[(\[](?:in )?([^()\[\]]{1,16})[)\]]", text):
        if whole_unit(found[1]):
            yield Token("unit", found[0], *found.span())
    for found in re.finditer(r"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+", text):
        if (label := inferred_label(found[0])).unit:
            start = found.start() + len(label.label)
            yield Token("unit", text[start : found.end()], start, found.end())


def _word_tokens(text: str) -> Iterator[Token]:
    for found in WORD.finditer(text):
        word = found[0].lower()
        if word not in _LINKING_WORDS:
            phrasal = PHRASAL.match(text, found.start())
            longer = phrasal_key(*phrasal.groups()) if phrasal else ""
            yield Token("word", found[0], *found.span(), key_of(found[0]), phrasal_key=longer)
        elif not text.endswith(("-", "_"), 0, found.start()):
            yield Token("link", word, *found.span())
    for found in _MARK.finditer(text):
        yield Token("link", found[0], *found.span())


def _figure_tokens(text: str) -> Iterator[Token]:
    written = {figure.start: figure for figure in read_figures(text)}
    quantities = read_quantities(text) if len(written) > 1 else ()
    shared = {figure.start: figure for quantity in quantities for figure in quantity.figures}
    for figure in _with_durations_joined(text, list(written.values())):
        # "Zero-lift" and "two-class" are words.
        if not (figure.spelled and not figure.units and text.startswith("-", figure.end)):
            other = shared.get(figure.start, figure)
            readings = (figure,) if figure.units or other == figure else (figure, other)
            yield Token(
                "figure",
                text[figure.start : figure.end],
                figure.start,
                figure.end,
                readings=readings,
            )


def _with_durations_joined(text: str, figures: list[Figure]) -> list[Figure]:
    joined: list[Figure] = []
    for figure in figures:
        hours = joined[-1] if joined and joined[-1].unit == "hour" else None
        if hours and figure.unit == "minute" and text[hours.end : figure.start] in (" ", " and "):
            joined[-1] = replace(figure, value=figure.value + 60 * hours.value, start=hours.start)
        else:
            joined.append(figure)
    return joined
