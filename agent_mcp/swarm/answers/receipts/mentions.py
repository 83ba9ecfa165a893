"""The recorded values that a statement gives, or points at by their tool, row or point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.evidence import Evidence
from agent_mcp.swarm.answers.receipts.phrases import Phrase, chunks_of
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source
from agent_mcp.swarm.answers.receipts.statements import Statement, Token

ANY_FIGURE = Figure(1, 0, 0)
"""Bare, and so a value of anything."""


class Mention(NamedTuple):
    place: int
    """Where the text gives the value, or names its tool or point; -1 where it does neither."""
    source: Source


@dataclass(frozen=True)
class Mentions:
    evidence: Evidence
    phrases: Mapping[Statement, list[Phrase]]
    found: Mapping[Phrase, Source]
    """The source of each figure that the record holds as it stands."""

    def given(self, statement: Statement) -> list[Mention]:
        cells = statement.row.cells if statement.row else [statement]
        return [
            Mention(phrase.token.start, self.found[phrase])
            for cell in cells
            for phrase in self.phrases[cell]
            if phrase in self.found and not phrase.repeats
            if self.found[phrase].kind in ("result", "given", "limit")
        ]

    def named(self, statement: Statement) -> list[Mention]:
        """The results that it names in full, and that have only one value."""
        mentions = []
        for chunk in chunks_of(statement.tokens):
            results = self.evidence.named(chunk.words, ANY_FIGURE, "result")
            plain = [each for each in results if not each.detail]
            if len(plain) == 1 and any(name <= {*chunk.words} for name in plain[0].names):
                mentions.append(Mention(statement.tokens[chunk.first].start, plain[0]))
        return mentions

    def narrowed(self, sources: list[Source], tokens: Sequence[Token]) -> list[Mention]:
        """The distinct values at the points, rows and tools that the tokens mention."""
        if not sources:
            return []
        places = dict.fromkeys(sources, -1)
        for mark in sorted({mark.path for source in sources for mark in source.marks}):
            if not mark.startswith("arguments.") or len(self.evidence.marks[mark]) < 2:
                continue
            at = {
                source: token.start
                for source in places
                for own in source.marks
                for token in tokens
                if own.path == mark and any(renders(figure, own) for figure in token.readings)
            }
            if len(set(at.values())) > 1 or len(at) == 1:
                places = at
            elif at:
                places = {source: places[source] for source in at}
        common = frozenset.intersection(*(each.tags | each.owner for each in sources))
        for source in places:
            telling = (source.tags | source.owner) - common - source.words
            places[source] = next((t.start for t in tokens if t.key in telling), places[source])
        mentioned = [source for source in places if places[source] >= 0]
        plain = [source for source in places if not source.detail or source.past]
        kept = mentioned if len(mentioned) > 1 else [*(plain or places), *mentioned]
        return sorted(
            {each.value: Mention(places[each], each) for each in kept}.values(),
            key=lambda mention: mention.place,
        )


def value_in(source: Source, other: Source) -> float:
    value = convert(source.value, source.unit, other.unit)
    assert value is not None
    return value


def are_comparable(first: Source, second: Source) -> bool:
    if first.value == second.value or convert(1, first.unit, second.unit) is None:
        return False
    # Pure numbers are of one kind only where their names say so.
    return bool(first.unit or first.words & second.words - lexicon.GENERIC)
