"""The numbers in a request and its thread, and which of them a plan has accounted for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agent_mcp.quantities import Figure, Quantity, read_figures, read_quantities, read_unit
from agent_mcp.runs.record import Source
from agent_mcp.swarm.model_planner.han_numerals import with_han_numerals_in_digits

_STEM = 5
_MOST_TWINS = 24
"""How many mentions of one number are looked at, which keeps a long request's time linear."""
_GROUPED = re.compile(r"(?<![\w.,])[1-9][0-9]{0,2}(?:[ .][0-9]{3})+(?![0-9]|[.,][0-9])")
_COMMA_DECIMAL = re.compile(r"(?<![\w.,])[0-9]{1,3},[0-9]{3}(?![0-9]|[.,][0-9])")


@dataclass(frozen=True, eq=False)
class Message:
    """A text in which a plan's numbers may have their source."""

    text: str
    kind: Literal["request", "earlier", "answer", "restatement"]
    """The request itself, an earlier request or plan, an earlier answer, or the model's wording."""


@dataclass(frozen=True, eq=False)
class Mention:
    """One number in one message."""

    figure: Figure
    message: Message
    is_implied: bool = False
    """It needs no accounting for: a point of a range, or another language's reading of "35.000"."""
    is_a_point: bool = False
    series: Quantity | None = None
    """The list or range that it is part of, whose label is its own."""

    @property
    def text(self) -> str:
        return self.message.text[self.figure.start : self.figure.end]

    @property
    def before(self) -> str:
        return self.message.text[: (self.series or self.figure).start]

    @property
    def after(self) -> str:
        return self.message.text[(self.series or self.figure).end :]

    @property
    def source(self) -> Source:
        if self.message.kind == "answer":
            return "result"
        return "worked out" if self.is_a_point else "quoted"


class Mentions:
    """The numbers in some messages, looked up by size, and which of them a plan has used."""

    def __init__(self, messages: Sequence[Message]) -> None:
        """Where several `messages` hold a number, the first is taken as its source."""
        self._messages = [Message(normalised(each.text), each.kind) for each in messages]
        self._all = [mention for message in self._messages for mention in _mentions_in(message)]
        self._by_size: dict[str, list[Mention]] = defaultdict(list)
        self._used: set[tuple[Message, int]] = set()
        """Each character that the plan accounts for."""
        self._settled: set[Mention | float] = set()
        for mention in self._all:
            self._by_size[_size(mention.figure.value)].append(mention)
        for message in self._messages:
            for point in self._points_in(message):
                self._by_size[_size(point.figure.value)].append(point)

    def like(self, value: float) -> list[Mention]:
        """The mentions of this number. A model may write "200 µm to the left" as -200."""
        twins = self._by_size.get(_size(value), [])[:_MOST_TWINS]
        return [each for each in twins if each.figure.value >= 0 or value < 0]

    def given(self, written: Figure) -> list[Mention]:
        """The mentions that are a source for this figure, the likeliest first."""

        def distance(mention: Mention) -> tuple[int, ...]:
            units = mention.figure.units
            differs = bool(written.units) and set(written.units).isdisjoint(units)
            place = self._messages.index(mention.message)
            return differs and bool(units), place, not units, self.is_used(mention)

        twins = self.like(written.value)
        sources = (each for each in twins if each.message.kind != "restatement" or each.is_a_point)
        return sorted(sources, key=distance)

    def restated(self, value: float) -> list[Mention]:
        return [each for each in self.like(value) if each.message.kind == "restatement"]

    def of_the_user(self) -> list[Mention]:
        """Those in the request and the earlier ones, unused ones first."""
        own = (each for each in self._all if each.message.kind in ("request", "earlier"))
        return sorted(own, key=self.is_used)

    def use(self, mention: Mention) -> None:
        """Account for it, and for the same number wherever no other unit sets that apart."""
        if mention in self._settled:
            return
        self._settled.add(mention)
        units = set(mention.figure.units)
        for twin in (mention, *self._by_size[_size(mention.figure.value)]):
            is_apart = twin.figure.units and units.isdisjoint(twin.figure.units)
            is_restated = twin.message.kind == "restatement"
            if twin is mention or (not twin.is_a_point and (is_restated or not is_apart)):
                self._mark(twin)
        # The ends and the step of a restated range are the user's too.
        span = mention.figure.start, mention.figure.end
        for each in self._overlapping(mention.message, *span) if mention.is_a_point else ():
            for twin in self.given(each.figure)[:1]:
                self._mark(twin)

    def use_worked_out(self, value: float) -> None:
        """Account for a count or a result, where it is bare or the model has restated it."""
        twins = () if value in self._settled else self._by_size.get(_size(value), ())
        self._settled.add(value)
        for twin in twins:
            if not twin.is_a_point and (
                twin.message.kind == "restatement" or not twin.figure.units
            ):
                self._mark(twin)

    def within(self, words: str) -> list[Mention] | None:
        """The mentions in these words of the user's. None if the user did not write them."""
        pattern = r"\s*".join(map(re.escape, normalised(words).split()))
        for message in self._messages if pattern else ():
            found = re.search(rf"(?<![0-9]){pattern}(?![0-9])", message.text, re.IGNORECASE)
            if found and message.kind in ("request", "earlier"):
                # The "m" of "36 m" is not that number.
                sizes = {_size(figure.value) for figure in read_figures(found[0])}
                around = self._overlapping(message, *found.span())
                return [m for m in around if _size(m.figure.value) in sizes or m.text in found[0]]
        return None

    def has_any(self, *phrases: str) -> bool:
        """Whether a word of the request, or of its restatement, begins like one of these."""
        said = " ".join(m.text for m in self._messages if m.kind in ("request", "restatement"))
        starts = (re.escape(phrase[:_STEM]) for phrase in phrases if phrase)
        return any(re.search(rf"(?i)\b{start}", said) for start in starts)

    def is_used(self, mention: Mention) -> bool:
        return (mention.message, mention.figure.end - 1) in self._used

    def unused(self, kind: str) -> list[Mention]:
        return [
            each
            for each in self._all
            if each.message.kind == kind and not each.is_implied and not self.is_used(each)
        ]

    def _overlapping(self, message: Message, start: int, end: int) -> list[Mention]:
        inside = (each for each in self._all if each.message is message)
        return [each for each in inside if each.figure.start < end and each.figure.end > start]

    def _points_in(self, message: Message) -> Iterator[Mention]:
        """The inner points of each range whose ends the user gave."""
        for series in read_quantities(message.text):
            if series.kind == "range" and all(map(self.given, series.figures)):
                for point in (series.points() or [])[1:-1]:
                    whole = replace(point, start=series.start, end=series.end)
                    yield Mention(whole, message, is_implied=True, is_a_point=True)

    def _mark(self, mention: Mention) -> None:
        span = range(mention.figure.start, mention.figure.end)
        self._used.update((mention.message, position) for position in span)


def normalised(text: str) -> str:
    """The text with ASCII digits, set apart from scripts that put no space between words."""

    def plain(character: str) -> str:
        if character.isdecimal():
            return str(int(character))
        is_full_width = unicodedata.east_asian_width(character) == "F"
        return unicodedata.normalize("NFKC", character) if is_full_width else character

    if text.isascii():
        return text
    characters = with_han_numerals_in_digits("".join(map(plain, text)))
    return "".join(
        f" {character}" if _is_unspaced(character) != _is_unspaced(before) else character
        for before, character in zip(characters[0] + characters, characters, strict=False)
    )


def _is_unspaced(character: str) -> bool:
    is_thai = "\u0e00" <= character <= "\u0e7f"
    return is_thai or unicodedata.east_asian_width(character) == "W"


def _size(value: float) -> str:
    return f"{abs(value):.10g}"


def _mentions_in(message: Message) -> Iterator[Mention]:
    text = message.text
    for quantity in read_quantities(text):
        for figure in (*quantity.figures, *filter(None, [quantity.step])):
            yield Mention(figure, message, series=quantity)
    readings = [(found, re.sub("[ .]", "", found[0])) for found in _GROUPED.finditer(text)]
    readings += [(found, found[0].replace(",", ".")) for found in _COMMA_DECIMAL.finditer(text)]
    for found, digits in readings:
        units, end = read_unit(text, found.end() + text.startswith(" ", found.end()))
        figure = Figure(float(digits), found.start(), end if units else found.end(), units)
        yield Mention(figure, message, is_implied=True)
