"""Cutting a request into words, values, files and the terms that the catalogue knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Literal

from agent_mcp.quantities import Figure, Quantity, read_figures, read_quantities, read_unit
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue, Meaning
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import COMPOUND, FUNCTION_WORDS, WORD, content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec

_SUFFIX = r"\.[A-Za-z][A-Za-z0-9]{1,5}"
_FILE = re.compile(
    rf"""(?P<quote>["'`“])(?P<quoted>[^"'`“”\n]+{_SUFFIX})["'`”]"""
    rf"|(?<![^\s=(:,])(?P<bare>(?:[A-Za-z]:)?[\w~./\\+-]*\w\.[a-z][a-z0-9]{{1,5}}"
    r"|[\w~./\\+-]*\w\.[A-Z]{3,5})(?![\w/\\]|\.\w)"
)
_QUOTATION = re.compile(r"""(?<!\w)["'“`]([^"'“”`\n\0]{1,200})["'”`](?!\w)""")
_NUMBERING = re.compile(r"(?m)^ *(?:[0-9]{1,2}[.)]|[-*•]) |(?<= )\(?[1-9]\) (?=[A-Za-z])")
_PIECE = re.compile(rf"(?P<compound>{COMPOUND.pattern})|{WORD.pattern}|\n|[^\s\w]|_")
_LONGEST_TERM = 7

Kind = Literal["word", "mark", "term", "value", "file", "name", "quotation"]


@dataclass(eq=False)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    word: str = ""
    """In lower case, with a slip of the keys mended."""
    meanings: list[Meaning] = field(default_factory=list)
    quantity: Quantity | None = None
    sentence: int = 0
    stage: int = 0
    """Stages follow one another: "this, then that"."""
    segment: int = 0
    """Segments are what commas and "and" part."""
    spent: bool = False
    """Accounted for, as a label, a comparison or the object of a negation."""

    is_a_unit: bool = False
    """A unit with no figure, as in "give it in pounds"."""
    is_object: bool = False
    """Names a tool's subject without asking for the tool: "run it on this geometry"."""

    @property
    def stems(self) -> list[str]:
        return content_stems(self.word)

    @property
    def tools(self) -> list[ToolSpec]:
        return [meaning.tool for meaning in self.meanings if meaning.role == "tool"]

    def slots(self, role: str) -> list[Slot]:
        found = (meaning.slot for meaning in self.meanings if meaning.role == role)
        return list(dict.fromkeys(slot for slot in found if slot))


def tokenise(text: str, catalogue: Catalogue) -> list[Token]:
    masked = _NUMBERING.sub(lambda match: ";".ljust(len(match[0])), text)
    whole = list(_files(masked))
    whole += _quotations(_without(masked, whole), catalogue)
    whole += subject_names(_without(masked, whole), catalogue)
    masked = _without(masked, whole)
    figures = [figure for figure in read_figures(masked) if not _is_only_a_word(figure, masked)]
    singles = [_value(text, Quantity((figure,), figure.start, figure.end)) for figure in figures]
    pieces = list(_pieces(_without(masked, singles), catalogue))
    tokens = _with_terms(sorted([*whole, *singles, *pieces], key=lambda t: t.start), catalogue)
    tokens = _with_series(text, masked, tokens, catalogue)
    _number_parts(tokens)
    return tokens


def _without(text: str, tokens: list[Token]) -> str:
    letters = list(text)
    for token in tokens:
        letters[token.start : token.end] = "\0" * (token.end - token.start)
    return "".join(letters)


def _files(text: str) -> Iterator[Token]:
    for match in _FILE.finditer(text):
        name = match["quoted"] or match["bare"]
        if name.lower() != "n.mi" and not re.fullmatch(r"[\d.]+\.\w+", name):
            yield Token("file", name, *match.span())


def _quotations(text: str, catalogue: Catalogue) -> Iterator[Token]:
    """Quotation marks make a text value, where some tool takes one and the text is no term."""
    slots = (slot for slots in catalogue.parameters.values() for slot in slots.values())
    if any(slot.is_text for slot in slots):
        for match in _QUOTATION.finditer(text):
            if not catalogue.spelled(match[1]):
                yield Token("quotation", match[1], *match.span())


def subject_names(text: str, catalogue: Catalogue) -> list[Token]:
    """Where the request names a particular subject, such as one type of machine."""
    subjects = (tool.hints.subject for tool in catalogue.tools.values())
    patterns = {pattern for subject in subjects if subject for pattern in subject.name_patterns}
    measures = [figure for figure in read_figures(text) if figure.units or figure.name]
    found: list[Token] = []
    for start, end in sorted(m.span() for pattern in patterns for m in re.finditer(pattern, text)):
        # Neither "L/D 16" nor "A 1500 km trip" holds a name.
        if text[start - 1 : start] == "/" or re.match(r"[.,][0-9]", text[end : end + 2]):
            continue
        if any(figure.start < end and start < figure.end for figure in measures):
            continue
        if found and start <= found[-1].end + 1:
            start, end = found[-1].start, max(end, found.pop().end)
        # A maker's name takes in the model number after it.
        if model := re.match(r" [0-9]{2,4}(?:-[0-9]+)?\b(?![.,][0-9])", text[end:]):
            if text[start:end].isalpha() and not any(f.start == end + 1 for f in measures):
                end += model.end()
        found.append(Token("name", text[start:end], start, end))
    return found


def _is_only_a_word(figure: Figure, text: str) -> bool:
    """As in "one run", "the two cases" and "zero-lift"."""
    counted = figure.spelled and not figure.units
    following = WORD.search(text, figure.end)
    if counted and figure.value == 0 and text.startswith("-", figure.end):
        return True
    return counted and (
        figure.value == 1
        or (figure.value in (2, 3) and (not following or english.is_everyday(following[0])))
    )


def _value(text: str, quantity: Quantity) -> Token:
    span = quantity.start, quantity.end
    return Token("value", text[slice(*span)], *span, quantity=quantity)


def _pieces(text: str, catalogue: Catalogue) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        piece = match[0].replace("-", "") if match["compound"] else match[0]
        if piece == "\0":
            continue
        glued = re.fullmatch(r"([^\W\d]{2,})([0-9]+)", piece)
        if glued and not catalogue.spelled(piece) and _is_parameter(glued[1], catalogue):
            middle = match.start() + len(glued[1])
            yield Token("word", glued[1], match.start(), middle, glued[1].lower())
            figure = Figure(float(glued[2]), middle, match.end())
            yield _value(text, Quantity((figure,), middle, match.end()))
        elif piece[0].isalpha():
            is_a_unit = read_unit(text, match.start())[1] >= match.end()
            yield Token(
                "word", piece, *match.span(), _mended(piece.lower(), catalogue), is_a_unit=is_a_unit
            )
        else:
            yield Token("mark", piece, *match.span(), piece)


def _is_parameter(word: str, catalogue: Catalogue) -> bool:
    return any(meaning.role == "parameter" for meaning in catalogue.spelled(word))


def _mended(word: str, catalogue: Catalogue) -> str:
    """The known word that is one slip away. A changed letter makes another word too easily."""
    known = stem(word) in catalogue.users or catalogue.spelled(word) or english.is_everyday(word)
    if known or len(word) < 3:
        return word
    if word.startswith("re") and len(word) > 5 and stem(word[2:]) in catalogue.users:
        return word[2:]
    # An abbreviation of one parameter's name: "alt", "temp".
    names = {slot.quantity[0] for slot in catalogue.numbers if slot.quantity[0].startswith(word)}
    if len(word) < 5 and len(names) == 1 and " " not in min(names):
        return min(names)
    for vocabulary in (catalogue.spellings, english.everyday_words(), FUNCTION_WORDS):
        alike = [other for other in vocabulary if other[0] == word[0]]
        for near in get_close_matches(word, alike, n=5, cutoff=0.66):
            swapped = sorted(near) == sorted(word) and sum(map(str.__ne__, near, word)) == 2
            is_long_enough = len(word) > 3 or vocabulary is FUNCTION_WORDS
            is_checked = len(word) > 4 or vocabulary is catalogue.spellings
            if is_long_enough and (swapped or (is_checked and _is_one_slip(word, near))):
                return near
    return word


def _is_one_slip(word: str, known: str) -> bool:
    if len(word) == len(known):
        return len(word) > 6 and sum(map(str.__ne__, word, known)) == 1
    shorter, longer = sorted((word, known), key=len)
    return len(longer) > 4 + (word == longer) and any(
        longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer))
    )


def _with_terms(tokens: list[Token], catalogue: Catalogue) -> list[Token]:
    """Replace the words of each known phrase with one token, the longest phrases first."""
    found = []
    for first in range(len(tokens)):
        for last in range(first, min(first + _LONGEST_TERM, len(tokens))):
            window = tokens[first : last + 1]
            if window[-1].kind != "word" and window[-1].word not in ("-", "_", "/"):
                break
            # In "take-off mass max 77 t", the last word is a comparison.
            compares = (
                first < last
                and window[-1].stems in (["maximum"], ["minimum"])
                and any(t.quantity for t in tokens[last + 1 : last + 2])
            )
            if window[0].kind == window[-1].kind == "word" and not compares:
                if meanings := _meanings(window, catalogue):
                    # Between equals, a phrase in its declared order wins, and then the later one.
                    in_order = bool(catalogue.spelled(" ".join(t.word for t in window)))
                    found.append(
                        (-2 * sum(bool(t.stems) for t in window) - in_order, first, last, meanings)
                    )
    merged: list[Token | None] = list(tokens)
    taken: set[int] = set()
    for _, first, last, meanings in sorted(found, key=lambda match: (match[0], -match[1])):
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            window = tokens[first : last + 1]
            text = window[0].text + "".join(
                " " * (token.start > before.end) + token.text for before, token in pairwise(window)
            )
            word = " ".join(token.word for token in window)
            term = Token("term", text, window[0].start, window[-1].end, word, meanings)
            merged[first : last + 1] = [term, *[None] * (last - first)]
    return [token for token in merged if token]


def _meanings(window: list[Token], catalogue: Catalogue) -> list[Meaning]:
    words = [token.word for token in window]
    if words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS:
        # "a" and "s" may not join their neighbour to spell something else.
        phrase = " ".join(words)
        return [m for m in catalogue.spelled(phrase) if m.phrase.lower() == phrase]
    meanings = list(catalogue.spelled(" ".join(words)))
    if all(word in english.WITHIN_A_PHRASE or word not in FUNCTION_WORDS for word in words):
        stems = [stem_ for token in window for stem_ in token.stems]
        if len(stems) == len(set(stems)):
            meanings += catalogue.worded(stems)
    return list(dict.fromkeys(meanings))


def _with_series(text: str, masked: str, tokens: list[Token], catalogue: Catalogue) -> list[Token]:
    """Join values into lists and ranges, but for neighbours that belong to different things."""
    letters = list(masked)
    position = {token.start: index for index, token in enumerate(tokens)}
    for series in read_quantities(masked):
        members = [position[f.start] for f in series.figures if f.start in position]
        for earlier, later in pairwise(members if series.kind == "list" else ()):
            if _are_apart(tokens, members[0], earlier, later, catalogue):
                letters[tokens[earlier].end] = "\n"
    for series in read_quantities("".join(letters)):
        if series.kind != "single" and series.start in position:
            outside = [t for t in tokens if t.end <= series.start or t.start >= series.end]
            tokens = sorted([*outside, _value(text, series)], key=lambda token: token.start)
    return tokens


def _are_apart(
    tokens: list[Token], first: int, earlier: int, later: int, catalogue: Catalogue
) -> bool:
    opening, one, other = (_figure(tokens[index]) for index in (first, earlier, later))
    if one.units and other.units and one.units != other.units:
        return True
    lead = next((t for t in reversed(tokens[:first]) if t.word not in english.LABEL_TO_VALUE), None)
    before = named_slots(opening, catalogue) or (lead.slots("parameter") if lead else [])
    before = [slot for slot in before if slot.value_of(opening, named=True) is not None]
    rest = [t for t in tokens[later + 1 : later + 5] if t.word not in ("of", "=", ":")]
    after = named_slots(other, catalogue)
    if not after and rest and not (rest[1:] and rest[1].kind == "value"):
        after = [s for s in rest[0].slots("parameter") if s.value_of(other, named=True) is not None]
    if before and after:
        return not set(before) & set(after)
    if before and other.units and not one.units:
        values = ((slot, slot.value_of(other, named=True)) for slot in before)
        return not any(value is not None and slot.admits(value) for slot, value in values)
    # In "at 70 t, 15 t payload" the label is the second figure's alone.
    is_last = not rest or rest[0].kind != "value"
    only_comma = [token.word for token in tokens[earlier + 1 : later]] == [","]
    return bool(
        after and one.units and earlier == first and is_last and only_comma and not one.name
    )


def _figure(token: Token) -> Figure:
    assert token.quantity
    return token.quantity.figures[0]


def named_slots(figure: Figure, catalogue: Catalogue) -> list[Slot]:
    """The parameters that a figure's own notation names, as FL350 names an altitude."""
    meanings = catalogue.spelled(figure.name) if figure.name else []
    return list(dict.fromkeys(m.slot for m in meanings if m.slot and m.role == "parameter"))


def _number_parts(tokens: list[Token]) -> None:
    sentence = stage = segment = 0
    for token in tokens:
        ends = token.kind == "mark" and token.word in english.SENTENCE_ENDS
        sentence += ends
        stage += ends or token.word in english.STAGE_STARTS
        segment += ends or token.word in english.SEGMENT_STARTS
        token.sentence, token.stage, token.segment = sentence, stage, segment
