"""A difference or a share that a model gives, worked out again from the values that it is of."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from agent_mcp.quantities import Figure
from agent_mcp.swarm.answers.fields import Field
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.evidence import foremost
from agent_mcp.swarm.answers.receipts.mentions import (
    ANY_FIGURE,
    Mention,
    Mentions,
    are_comparable,
    value_in,
)
from agent_mcp.swarm.answers.receipts.phrases import Phrase
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source, differences, share_of
from agent_mcp.swarm.answers.receipts.statements import Statement, Token


class Arithmetic:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._evidence = mentions, mentions.evidence
        self._phrases = mentions.phrases

    def worked_out(self, phrase: Phrase) -> Source | None:
        """The difference or share that the figure is, where the text says of which values."""
        # In "A is 28% of the drag, and B 64%", the whole is named once.
        earlier = [each for each in self._phrases[phrase.statement] if each.index <= phrase.index]
        wholes = [each.noun for each in earlier if cues.is_a_share(each)]
        if wholes and phrase.figure.unit == "percent":
            return next(self._shares(phrase, wholes[-1]), None)
        found = (e for figure in phrase.token.readings for e in self._differences(phrase, figure))
        return next(found, None)

    def _differences(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if not cues.may_be_a_change(phrase) and not cues.is_an_agreement(phrase):
            return
        direction = cues.direction(phrase)
        if cues.is_signed(phrase):
            direction, figure = (figure.value > 0) * 2 - 1, replace(figure, value=abs(figure.value))
        for pair in self._pairs(phrase):
            orders = [pair, pair[::-1]] if not direction else _in_order(pair, phrase.statement)
            for value, base in orders:
                start = value_in(base.source, value.source)
                for change in differences(value.source.field, start, base.source.field.address):
                    size = replace(change.field, value=abs(change.value))
                    is_bound = cues.is_an_agreement(phrase) and _is_just_above(figure, size)
                    if direction * change.value >= 0 and (
                        is_bound or _is_rounded(phrase, figure, size)
                    ):
                        yield change

    def _pairs(self, phrase: Phrase) -> Iterator[tuple[Mention, Mention]]:
        """Two values that are given beside the figure, or the only two that it can be about."""
        statement = phrase.statement
        given = self._mentions.given(statement) or [
            e for a in statement.above[:1] for e in self._mentions.given(a)
        ]
        figure = ANY_FIGURE if phrase.figure.unit == "percent" else phrase.figure
        named = self._evidence.named(phrase.name, figure, "result")
        for first, second in combinations(given, 2):
            about = not named or not first.source.words.isdisjoint(phrase.name)
            if about and are_comparable(first.source, second.source):
                yield first, second
        for first, second in combinations(self._mentions.named(statement), 2):
            if not given and are_comparable(first.source, second.source):
                yield first, second
        results = self._evidence.of_kind("result")
        beside = [each.source for each in given if each.source.kind == "result"]
        for meant in named[:1] or beside[-1:] or foremost(results)[:1]:
            alike = [each for each in results if each.quantity == meant.quantity]
            if len(left := self._mentions.narrowed(alike, _tokens_about(statement))) == 2:
                yield left[0], left[1]

    def _shares(self, phrase: Phrase, of: tuple[str, ...]) -> Iterator[Source]:
        lead = phrase.statement.tokens[phrase.clause.start : phrase.index]
        said = {token.key for token in lead} | phrase.title_words
        given = [each.source for each in self._mentions.given(phrase.statement)]
        parts = given + [
            each
            for each in self._evidence.of_kind("result")
            if (each.tags & said & self._evidence.row_names)
            or (
                not each.detail
                and any(n & said - lexicon.GENERIC and n <= said | {*of} for n in each.names)
            )
        ]
        limits = self._evidence.of_kind("limit") if lexicon.LIMIT_NOUNS & {*of} else []
        wholes = limits or self._evidence.named(of, ANY_FIGURE, "result", "given")
        if not wholes and lexicon.HARMLESS.issuperset(of):
            wholes = [*given, *foremost(self._evidence.of_kind("result"))]
        for whole in (each for each in wholes if not each.detail):
            watched = [
                e for e in self._evidence.of_kind("result") if e.value in whole.compared_with
            ]
            for part in watched if len(watched) == 1 else parts:
                if are_comparable(part, whole) and (size := value_in(whole, part)):
                    share = share_of(part.field, size, whole.field.address)
                    if _is_rounded(phrase, phrase.figure, share.field):
                        yield share


def _tokens_about(statement: Statement) -> list[Token]:
    return statement.row.tokens if statement.row else statement.tokens


def _in_order(pair: tuple[Mention, Mention], statement: Statement) -> list[tuple[Mention, Mention]]:
    """The value, then what it is measured from; nothing where the text does not say which."""
    first, second = pair
    contrast = next((t.start for t in statement.tokens if t.text in lexicon.CONTRASTS), None)
    after = [each for each in pair if contrast is not None and each.place > contrast]
    if after:
        return [(second, first) if after[0] is first else (first, second)]
    if first.source.past != second.source.past:
        return [(second, first) if first.source.past else (first, second)]
    return [(second, first)] if second.place >= 0 else []


def _is_rounded(phrase: Phrase, figure: Figure, value: Field) -> bool:
    """A whole number of per cent needs no "about", but its closing zero is a digit."""
    is_near = abs(figure.value - value.value) <= figure.resolution / 2
    hedged = cues.is_hedged(phrase) or (value.label.unit == "percent" and is_near)
    return renders(figure, value, hedged=hedged) and (hedged or value.label.unit != "percent")


def _is_just_above(figure: Figure, size: Field) -> bool:
    """Values 3.2% apart agree "within 4%"."""
    bounds = figure.values_in(size.label.unit)
    return any(size.value <= bound <= 2 * size.value for bound in bounds)
