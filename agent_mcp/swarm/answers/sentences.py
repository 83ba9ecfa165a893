"""One sentence of a model's, with each figure in it written by code, or else refused whole."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from agent_mcp.quantities import Figure, read_figures
from agent_mcp.runs.fields import is_number
from agent_mcp.swarm.answers.arithmetic import NotComputableError
from agent_mcp.swarm.answers.citations import cited_facts, converted
from agent_mcp.swarm.answers.fact_sheet import TOKEN, FactSheet
from agent_mcp.swarm.answers.facts import Fact
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.text import Answer, join, one_line, plain

_MAX_CHARACTERS = 1000
_SAME_VALUE = 0.005
_STYLING = re.compile(r"^(?:[-+•>#]+ |[0-9]{1,2}[.)] )+|\*\*|`")
_BRACKETS = re.compile("SQUARE BRACKET|LENTICULAR|TORTOISE|HALF BRACKET|CEILING|FLOOR")
_ROUND = str.maketrans("[]", "()")
_CITATION = re.compile(
    r"\[ ?(?P<square>(?:mean[ (of]*)?v[0-9][^\[\]]*)\]|\((?P<round>v[0-9][^()\[\]]*)\)"
    r"|\[known: ?(?P<known>[^\[\]]*)\]"
)
_INDEX = re.compile(r"(?<=[^\W\d_²³₀-₉])[²³₀-₉]")
_DESIGNATION = re.compile(
    r"(?<![\w/-])(?P<word>[A-Z][A-Za-z]*)[- ]?(?P<number>[0-9]{1,5})"
    r"(?:-?[A-Za-z]{1,3}[0-9]?|-[0-9]{1,3}){0,4}(?!\w|[.,][0-9])",
    re.ASCII,
)


class UnsourcedError(ValueError):
    """The sentence cannot be shown. The message tells the model why."""


def written_sentence(sentence: str, sheet: FactSheet) -> Answer:
    """The sentence with each citation, and each figure copied from the record, in code's words.

    "It burns [v1]" becomes "It burns [block fuel 7,998 kg]". Where no tool was run, a figure
    that is not in the record is marked as not computed, where it would otherwise be refused.
    """
    text = _STYLING.sub("", "".join(map(_bracket_or_same, one_line(sentence))))
    if len(text) > _MAX_CHARACTERS:
        raise UnsourcedError("it is too long")
    cited = {found.span(): _cited(found, sheet) for found in _CITATION.finditer(text)}
    offered = [fact for facts in cited.values() if isinstance(facts, list) for fact in facts]
    rest = _without_names(_CITATION.sub(lambda found: _blank(found[0]), text), sheet)
    words, told = keys(rest), set()
    for figure in _figures(rest):
        typed = text[figure.start : figure.end]
        if fact := _copied(figure, words | keys(figure.name or ""), offered, sheet):
            told.add(fact.written.text)
        elif sheet.has_run:
            raise UnsourcedError(f"{typed} is not a cited value")
        meaning = [_in_unit_of(figure, fact)] if fact else _known(typed, sheet)
        cited[figure.start, figure.end] = meaning
        rest = rest[: figure.start] + _blank(typed) + rest[figure.end :]
    # Whatever the reader of figures did not understand, no digit of any script is left.
    if stray := next(
        (mark for mark in _INDEX.sub("", rest) if unicodedata.category(mark)[0] == "N"), None
    ):
        raise UnsourcedError(f"the number with {stray} in it is not a cited value")
    return join(_pieces(text, cited, told))


def _bracket_or_same(mark: str) -> str:
    """Whatever looks like a square bracket is one, so that it cannot pass for code's."""
    name = unicodedata.name(mark, "")
    return ("[" if "LEFT" in name else "]") if _BRACKETS.search(name) else mark


def _blank(text: str) -> str:
    return "\0" * len(text)


def _cited(found: re.Match[str], sheet: FactSheet) -> list[Fact] | str:
    if found["known"] is not None:
        return _known(found["known"], sheet)
    try:
        return cited_facts(found["square"] or found["round"], sheet)
    except NotComputableError as error:
        raise UnsourcedError(f"{found[0]} cannot be used: {error}") from None


def _known(text: str, sheet: FactSheet) -> str:
    """The model's own knowledge, marked. A recorded value may not shed its label that way."""
    if any(_is_recorded(figure, sheet) for figure in _figures(text)):
        raise UnsourcedError(f"{text} is a recorded value, so cite it")
    return f"{text} (not computed)"


def _figures(text: str) -> list[Figure]:
    """A small count in words is left to the model: "one of the two"."""
    # Chinese and Japanese set no space before a figure.
    found = read_figures("".join("\0" if unicodedata.category(c) == "Lo" else c for c in text))
    return [each for each in found if not each.spelled or each.units or each.value > 12]


def _without_names(text: str, sheet: FactSheet) -> str:
    """Blanks the names that have digits: the record's own, and those such as AISI 304."""

    def token(found: re.Match[str]) -> str:
        is_mixed = re.search("[0-9]", found[0]) and re.search("[A-Za-z]", found[0])
        is_name = is_mixed and not read_figures(found[0]) and found[0].lower() in sheet.names
        return _blank(found[0]) if is_name else found[0]

    def designation(found: re.Match[str]) -> str:
        word, number = found["word"], found["number"]
        start, end = found.start("number"), found.end()
        # A last capital is a variant in one word (Ti-6Al-4V). After a space it is a unit (TIT
        # 1700K), but for the L of low-carbon steels.
        is_grade = re.search("[0-9]L$" if " " in found[0] else "[0-9][A-Z]$", found[0])
        within = (each for each in _figures(text[start:]) if each.start < end - start)
        has_unit = not is_grade and any(each.units for each in within)
        is_label = any(each.name for each in _figures(found[0])) or keys(word) & sheet.labels
        is_value = len(number) > 2 and _is_recorded(Figure(float(number), 0, 0), sheet)
        is_any_word = not found.start() and " " in found[0] and not word.isupper()
        is_quoted = any(found[0] in fact.name.text for fact in sheet.values)
        is_figure = has_unit or is_label or ((is_value or is_any_word) and not is_quoted)
        return found[0] if is_figure else _blank(found[0])

    return _DESIGNATION.sub(designation, TOKEN.sub(token, text))


def _matches(figure: Figure, facts: list[Fact]) -> Iterator[tuple[float, Fact]]:
    """The facts of which the figure is a rounding, each with its relative error."""
    rounding = figure.resolution / 1.999 / abs(figure.value) if figure.value else 0
    for fact in facts:
        if fact.value and is_number(value := fact.value.value):
            unit = fact.value.label.unit
            as_is = not figure.units or not (unit or fact.value.declared)
            for typed in [figure.value] if as_is else figure.values_in(unit):
                error = abs(abs(typed) - abs(value)) / abs(value) if value else abs(typed)
                if error <= min(0.05, max(_SAME_VALUE, rounding)):
                    yield error, fact


def _is_recorded(figure: Figure, sheet: FactSheet) -> bool:
    return any(error <= _SAME_VALUE / 10 for error, _ in _matches(figure, sheet.values))


def _copied(
    figure: Figure, words: frozenset[str], cited: list[Fact], sheet: FactSheet
) -> Fact | None:
    """The fact that the figure was copied from: one that the sentence cites, or else names."""
    offered = [each for fact in cited for each in (fact, *fact.parts)]
    found = list(_matches(figure, sheet.values))
    named = [each for each in found if keys(each[1].name.text) & words]
    # What the request gave is better shown as the argument that it became.
    if named and not any(fact.value and fact.value.path for _, fact in named):
        named = [each for each in found if each[1].value and each[1].value.is_argument] or named

    def fitness(match: tuple[float, Fact]) -> tuple[float, ...]:
        error, fact = match
        is_exact = figure.value and error * abs(figure.value) < figure.resolution / 1.999
        name = keys(fact.name.text)
        return -is_exact, len(name - words), -len(keys(fact.written.text) & words), error

    return min([*_matches(figure, offered), *named], key=fitness, default=(0, None))[1]


def _in_unit_of(figure: Figure, fact: Fact) -> Fact:
    for unit in figure.units:
        with suppress(NotComputableError):
            return converted(fact, unit)
    return fact


def _pieces(
    text: str, meanings: dict[tuple[int, int], list[Fact] | str], told: set[str]
) -> Iterator[Answer | str]:
    position, words = 0, " "
    for (start, end), meaning in sorted(meanings.items()):
        words, position = words + text[position:start].translate(_ROUND), end
        if isinstance(meaning, str):
            words += meaning
            continue
        # A copied figure and its citation are one reference.
        facts = [each for each in meaning if text[start] not in "[(" or not _is_told(each, told)]
        if not facts:
            words = words[0] + words[1:].rstrip(" ,")
            continue
        # So are a label and its value: "at Mach 0.8" is "at [Mach 0.8]".
        if label := re.escape(facts[0].name.text):
            words = words[0] + re.sub(rf"(?i)(?<![\w-]){label}(?: of|:)? $", "", words[1:])
        yield _escaped(words)
        inside = (replace(f.written, text=f.written.text.translate(_ROUND)) for f in facts)
        yield join((join(["[", each, "]"]) for each in inside), " ")
        words = "]"
    yield _escaped(words + text[position:].translate(_ROUND))


def _is_told(fact: Fact, told: set[str]) -> bool:
    parts = {part.written.text for part in fact.parts}
    return fact.written.text in told or len(told & parts) >= min(2, len(parts)) > 0


def _escaped(words: str) -> str:
    """`words` start with what precedes them, a space or code's bracket, which may make a link."""
    return plain(f"{words}[")[words[0] == "]" : -1]
