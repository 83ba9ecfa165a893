"""Cutting a request into files, names, values, words and terms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from agent_mcp.quantities import (
    Figure,
    Quantity,
    read_figures,
    read_quantities,
    read_unit,
    symbol_of,
)
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.terms import mended, with_terms
from agent_mcp.swarm.builtin_planner.tokens import Token, chain
from agent_mcp.swarm.builtin_planner.verb_phrases import with_verb_phrases
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.subjects import MODEL_NUMBER
from agent_mcp.swarm.words import COMPOUND, WORD

_FILE = re.compile(
    r"""["'`“](?P<quoted>[^"'`“”\n]+\.[A-Za-z][A-Za-z0-9]{1,5})["'`”]"""
    r"|(?<![^\s=(:,])(?P<bare>(?:[A-Za-z]:)?[\w~./\\+-]*\w\.(?:[a-z][a-z0-9]{1,5}|[A-Z]{3,5}))"
    r"(?![\w/\\]|\.\w)"
)
_QUOTATION = re.compile(r"""(?<!\w)["'“`]([^"'“”`\n\0]{1,200})["'”`](?!\w)""")
_SIGNED = re.compile(
    r"(?<![\w./\\-])(?P<name>[A-Za-z]+)(?P<sign> ?[-+−]| \+ )"
    r"(?P<number>[0-9]+(?:\.[0-9]+)?)(?![0-9_]|[.-]\w)"
)
_NUMBERING = re.compile(r"(?m)^ *(?:[0-9]{1,2}[.)]|[-*•]) |(?<= )\(?[1-9]\) (?=[A-Za-z])")
# Digits that are left are part of a designation (F-16, 3D), or a figure that could not be read.
_PIECE = re.compile(rf"{COMPOUND.pattern}|(?:[^\W_]+-)?\d[^\W_]*|{WORD.pattern}|\n|[^\s\w\0]|_")


def with_signs_parted(text: str, catalogue: Catalogue) -> str:
    """The text with "ISA+15" as "ISA +15". Only a parameter that may be negative has a sign."""

    def parted(match: re.Match[str]) -> str:
        name, sign, number = match.groups()
        named = catalogue.parameters_named(name)
        slots = [slot for slot in named if slot.is_number and slot.admits(-float(number))]
        if not slots:
            return match[0]
        # "An ISA+20 day" is not twenty days, so its own unit is written out.
        is_a_noun = english.A_DAY.match(text, match.end()) and slots[0].units[0]
        unit = f" {symbol_of(slots[0].units[0])}" if is_a_noun else ""
        return f"{name} {sign.strip()}{number}{unit}"

    return _SIGNED.sub(parted, text)


def tokenise(text: str, catalogue: Catalogue) -> list[Token]:
    masked = _NUMBERING.sub(lambda match: ";".ljust(len(match[0])), text)
    whole = list(_files(masked))
    whole += _quotations(_without(masked, whole), catalogue)
    whole += _subject_names(_without(masked, whole), catalogue)
    masked = _without(masked, whole)
    figures = [f for f in read_figures(masked) if not _is_only_a_word(f, masked, catalogue)]
    singles = [_value(text, Quantity((figure,), figure.start, figure.end)) for figure in figures]
    pieces = _pieces(_without(masked, singles), catalogue)
    tokens = with_terms(sorted([*whole, *singles, *pieces], key=lambda t: t.start), catalogue)
    tokens = with_verb_phrases(tokens, catalogue)
    return chain(_with_series(text, masked, chain(tokens), catalogue))


def _without(text: str, tokens: list[Token]) -> str:
    letters = list(text)
    for token in tokens:
        letters[token.start : token.end] = "\0" * (token.end - token.start)
    return "".join(letters)


def _files(text: str) -> Iterator[Token]:
    for match in _FILE.finditer(text):
        name = match["quoted"] or match["bare"]
        is_a_measure = read_unit(name)[1] == len(name) or re.fullmatch(r"[\d.]+\.\w+", name)
        if not is_a_measure:
            yield Token("file", name, *match.span())


def _quotations(text: str, catalogue: Catalogue) -> Iterator[Token]:
    """Quotation marks make a text value, where some tool takes one and the text is no term."""
    for match in _QUOTATION.finditer(text) if catalogue.texts else ():
        if not catalogue.spelled(match[1]):
            yield Token("quotation", match[1], *match.span())


def _subject_names(text: str, catalogue: Catalogue) -> list[Token]:
    """Where the text names a particular subject, such as one type of machine."""
    patterns = {pattern for subject in catalogue.subjects for pattern in subject.name_patterns}
    measures = [figure for figure in read_figures(text) if figure.units or figure.name]

    def holds_a_measure(start: int, end: int) -> bool:
        continues = re.match(r"[.,][0-9]", text[end : end + 2])
        return bool(continues) or any(f.start < end and start < f.end for f in measures)

    found: list[Token] = []
    for start, end in sorted(m.span() for pattern in patterns for m in re.finditer(pattern, text)):
        # Neither "L/D 16" nor "A 1500 km trip" holds a name.
        if text[start - 1 : start] == "/" or holds_a_measure(start, end):
            continue
        # A maker's name takes in the model number after it.
        model = MODEL_NUMBER.match(text, end) if text[start:end].isalpha() else None
        end = model.end() if model and not holds_a_measure(*model.span()) else end
        found.append(Token("name", text[start:end], start, end))
    return found


def _is_only_a_word(figure: Figure, text: str, catalogue: Catalogue) -> bool:
    """As in "one run", "zero-lift" or a known name. Elsewhere, "with one engine" counts."""
    if not figure.spelled or figure.units:
        return False
    name = re.match(r"[A-Za-z]+[- ][A-Za-z]+", text[figure.start : figure.end + 40])
    if name and catalogue.spelled(name[0]):
        return True
    if text[: figure.start].lower().endswith("with ") and figure.value == 1:
        before, after = text[: figure.start].split(), text[figure.start :].split(maxsplit=3)
        return any(catalogue.spelled(" ".join(before[-count:] + after[:3])) for count in (2, 3))
    return figure.value == 1 or (figure.value == 0 and text.startswith("-", figure.end))


def _value(text: str, quantity: Quantity) -> Token:
    span = quantity.start, quantity.end
    return Token("value", text[slice(*span)], *span, quantity=quantity)


def _pieces(text: str, catalogue: Catalogue) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        piece, (start, end) = match[0], match.span()
        if piece[0].isalnum():
            word = mended(piece.lower().replace("-", ""), catalogue)
            yield Token("word", piece, start, end, word, is_a_unit=read_unit(text, start)[1] >= end)
        else:
            yield Token("mark", piece, start, end, piece)


def _with_series(text: str, masked: str, tokens: list[Token], catalogue: Catalogue) -> list[Token]:
    """Join values into lists and ranges, but for neighbours that belong to different things."""
    letters = list(masked)
    values = {token.start: token for token in tokens if token.quantity}
    for series in read_quantities(masked):
        members = [values[figure.start] for figure in series.figures if figure.start in values]
        is_no_range = len(members) == 2 and not series.between and _is_an_index(members[0])
        for one, other in pairwise(members if series.kind == "list" or is_no_range else ()):
            if _are_apart(members, one, other, catalogue):
                letters[one.end] = "|"
    for series in read_quantities("".join(letters)):
        if series.kind != "single" and series.start in values:
            outside = [t for t in tokens if t.end <= series.start or t.start >= series.end]
            tokens = sorted([*outside, _value(text, series)], key=lambda token: token.start)
    return tokens


def _is_an_index(value: Token) -> bool:
    """Whether it numbers a thing, as the 9 does in "set valve 9 to 60 bar"."""
    return any(slot.has_type("integer") for slot in value.before().slots("parameter"))


def _are_apart(members: list[Token], one: Token, other: Token, catalogue: Catalogue) -> bool:
    first, second = _figure(one), _figure(other)
    is_later = one.after({",", "and"}).word == "then"
    if first.units and second.units and (is_later or first.units != second.units):
        return True
    held = {"at"} if members[0].before().before().word in english.HOLDING else set()
    before = _labelled_by(members[0].before(english.LABEL_TO_VALUE | held), members[0], catalogue)
    label = other.after({"of"})
    labels_the_next = label.after({"of", "=", ":"}).kind == "value"
    after = _labelled_by(None if labels_the_next else label, other, catalogue)
    if before and after:
        return set(before).isdisjoint(after)
    if before and second.units and not first.units:
        values = ((slot, slot.value_of(second, named=True)) for slot in before)
        return not any(value is not None and slot.admits(value) for slot, value in values)
    # In "at 70 t, 15 t payload" the label is the second figure's alone.
    is_a_pair = len(members) == 2 and one.after().word == "," and one.after().after() is other
    return bool(after and first.units and not first.name and is_a_pair)


def _labelled_by(label: Token | None, value: Token, catalogue: Catalogue) -> list[Slot]:
    figure = _figure(value)
    labelled = label.slots("parameter") if label else []
    slots = catalogue.parameters_named(figure.name or "") or labelled
    return [slot for slot in slots if slot.value_of(figure, named=True) is not None]


def _figure(token: Token) -> Figure:
    assert token.quantity
    return token.quantity.figures[0]
