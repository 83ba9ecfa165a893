"""The values in a model's notes: those that it listed, and those that only its sentence has."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from agent_mcp.quantities import Figure, read_figures, read_quantities, with_values_written_out
from agent_mcp.swarm.model_planner.notes import Notes, Written
from agent_mcp.swarm.readers.sums import has_a_dimension, sums_in, with_parts_in_signs

_SIGN = r"(?:(?P<most>at most|<=?|≤)|at least|>=?|≥)\s*"
"""As the prompt's examples write a limit, or in symbols."""
_LOOSE_SIGN = (
    r"(?:(?P<most>at most|<=?|≤|under|below|(?:less|no more) than|up to|within|not exceeding)"
    r"|at least|>=?|≥|over|above|(?:more|no less) than)\s*"
)
"""Within a listed value. In a sentence, "never over 9 t" would turn these round."""
DENIAL = r"\b(?:not|never|cannot|no(?= (?:more|less) than)|\w+n['’]t)\b"
_REACH = 60


@dataclass(frozen=True)
class NotedValue:
    """One value in a model's notes, under the model's name for it."""

    name: str
    value: Written
    sign: str = ""
    """For a limit, `<=` or `>=`."""

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ", ".join(self.value)

    @cached_property
    def figures(self) -> list[Figure]:
        return read_figures(self.text)

    @property
    def is_a_list(self) -> bool:
        """Whether it is three or more figures with nothing but commas or "and" between them."""
        return any(each.kind == "list" and each.figures[2:] for each in read_quantities(self.text))

    def is_in(self, text: str) -> bool:
        """Whether the text has this value: "5°" is not in "tilt to 15°"."""
        sizes = _sizes_in(text)
        return all(f.value in sizes for f in self.figures) if self.figures else self.text in text

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


def entries_in(notes: Notes) -> list[NotedValue]:
    """The values that the notes list, then any other quantity in their sentence."""
    listed = [_listed(name, value, notes.plainly) for name, value in notes.given.items() if value]
    for terms in sums_in(notes.plainly):
        listed = _with_terms_joined(listed, terms, notes.plainly)
    sizes = {abs(figure.value) for entry in listed for figure in entry.figures}
    return [*listed, *_unlisted(with_values_written_out(notes.plainly), sizes)]


def without_denials_of(limits: Iterable[NotedValue], sentence: str) -> str:
    """The sentence, less each denial that a limit has taken in: the "never" of "never over 9 t"."""
    for limit in limits:
        value = re.escape(limit.text)
        for found in re.finditer(rf"(?i)({DENIAL})((?: [^\W\d]+){{0,3}} ){value}", sentence):
            # To deny the side that the limit has is to ask for the other.
            if _sign(re.search(rf"(?i){_LOOSE_SIGN}$", found[2])) != limit.sign:
                sentence = sentence.replace(found[0], found[0][len(found[1]) :])
    return sentence


def _with_terms_joined(
    entries: list[NotedValue], terms: list[Figure], sentence: str
) -> list[NotedValue]:
    """The entries, with a sum of the sentence in the place of those that hold only its terms."""
    formula = sentence[terms[0].start : terms[-1].end]
    elsewhere = sentence[: terms[0].start] + sentence[terms[-1].end :]
    parts = [e for e in entries if e.figures and e.is_in(formula) and not e.is_in(elsewhere)]
    if not parts or any(len(part.figures) >= len(terms) for part in parts):
        return entries
    named = max(reversed(parts), key=lambda part: any(map(has_a_dimension, part.figures)))
    return [*(entry for entry in entries if entry not in parts), replace(named, value=formula)]


def _listed(name: str, value: Written, sentence: str) -> NotedValue:
    name = name.replace("_", " ")
    if not isinstance(value, str):
        return NotedValue(name, value)
    value = with_parts_in_signs(value)
    if len(figures := read_figures(value)) == 1 and not figures[0].units:
        value = _with_its_unit(value, figures[0], sentence)
    limit = re.match(rf"(?i){_LOOSE_SIGN}(?=\S*[0-9])", with_values_written_out(value))
    # "At most MTOW" is a limit too, unlike "over the Alps".
    limit = limit or re.match(rf"(?i){_SIGN}(?=\S)", value)
    value = limit.string[limit.end() :] if limit else value
    # The words after a sum are its name: "900 nmi + 8% extra".
    if (sums := sums_in(value)) and re.fullmatch(
        r"[^\W\d]*(?: [^\W\d]+)*", value[sums[0][-1].end :]
    ):
        value = value[: sums[0][-1].end]
    # "Mean sea level" is better left whole than made "mean FL0".
    if any(not each.start for each in read_figures(with_values_written_out(value))):
        value = with_values_written_out(value)
    limit = limit or re.search(rf"(?i){_SIGN}{re.escape(value)}(?![0-9.,]*[0-9])", sentence)
    return NotedValue(name, value, _sign(limit))


def _with_its_unit(value: str, bare: Figure, sentence: str) -> str:
    """The value with the figure as the sentence has it: for "FL": "370", "FL370"."""
    twins = [each for each in read_figures(sentence) if each.value / each.multiplier == bare.value]
    if len(twins) != 1 or not twins[0].units:
        return value
    return value[: bare.start] + sentence[twins[0].start : twins[0].end] + value[bare.end :]


def _unlisted(sentence: str, sizes: set[float]) -> Iterator[NotedValue]:
    """Each other quantity of the sentence, named by the words around it."""
    for each in read_quantities(sentence):
        if sizes.isdisjoint(abs(figure.value) for figure in each.figures):
            before = sentence[max(0, each.start - _REACH) : each.start]
            limit = re.search(rf"(?i){_SIGN}$", before)
            leading = re.search(
                r"(?:\b[^\W\d]+ ){0,3}$", before[: limit.start()] if limit else before
            )
            trailing = re.match(r"(?: [^\W\d]+){0,2}", sentence[each.end :])
            words = " … ".join(found[0].strip() for found in (leading, trailing) if found)
            yield NotedValue(words.strip(" …"), sentence[each.start : each.end], _sign(limit))


@lru_cache(maxsize=64)
def _sizes_in(text: str) -> frozenset[float]:
    return frozenset(figure.value for figure in read_figures(text))


def _sign(limit: re.Match[str] | None) -> str:
    return "" if limit is None else "<=" if limit["most"] else ">="
