"""Whether a figure is given for the right point, row, tool or run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from agent_mcp.swarm.answers.fields import Field
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.phrases import Phrase, form_of
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source
from agent_mcp.swarm.answers.receipts.statements import Statement, Token

Found = TypeVar("Found")
_CONTRASTS = lexicon.CONTRASTS - {"under", "over"}


def _forms(tokens: list[Token]) -> set[str]:
    return {form for token in tokens for form in (form_of(token), token.phrasal_key)}


@dataclass
class Setting:
    """A figure among the others of its text, and the sources that its name could mean."""

    phrase: Phrase
    rivals: Sequence[Source]
    phrases: dict[Statement, list[Phrase]]
    marks: dict[str, list[Field]]
    """Every value that each mark takes, by the mark's path."""

    def __post_init__(self) -> None:
        self.phrase = self.phrase.repeats or self.phrase
        self._peers = [
            other.index
            for other in self.phrases[self.phrase.statement]
            if other is self.phrase or (self._is_peer(other) and not other.repeats)
        ]

    def _is_peer(self, other: Phrase) -> bool:
        """Another value of the same quantity, which takes its own share of the conditions."""
        return not other.is_condition and any(
            renders(figure, rival.field) for figure in other.token.readings for rival in self.rivals
        )

    def admits(self, source: Source) -> bool:
        verdicts = [self._by_mark(source, mark) for mark in source.marks]
        verdicts += [self._by_words(source, "tags"), self._by_words(source, "owner")]
        if False in verdicts or not self._is_as_extreme_as_said(source):
            return False
        if source.owner and source.field.step is None:
            return verdicts[-1] is True
        plain = [rival for rival in self.rivals if not rival.detail]
        if not source.detail or True in verdicts or self._is_in_its_row(source):
            return True
        if not plain:
            # Rows that have names must be named, but for the one that stands for the whole.
            is_named = any(
                r.tags != source.tags and r.field.step == source.field.step for r in self.rivals
            )
            return source.principal or not is_named
        if self.phrase.is_condition:
            return True
        said = self.phrase.nearby
        # "It rose from X" and "against X" may well speak of an earlier value.
        return bool(said & lexicon.PAST_HINTS) and (source.past or "from" in said)

    def _is_in_its_row(self, source: Source) -> bool:
        """Whether the other cells of a table's row hold the other values of the source's."""
        row = self.phrase.statement.row
        cells = [cell for cell in row.cells if cell is not self.phrase.statement] if row else []
        figures = (each.figure for cell in cells for each in self.phrases[cell])
        own = [mark for mark in source.marks if not mark.is_argument]
        return sum(any(renders(figure, mark) for mark in own) for figure in figures) > 1

    def _by_mark(self, source: Source, mark: Field) -> bool | None:
        """Whether the condition that goes with the figure is the source's; None if none does."""
        values = self.marks.get(mark.path, [])
        if len(values) < 2:
            return None
        statement = self.phrase.statement
        conditions = self._conditions(statement, mark, values)
        chosen = self._paired([(each.index, each) for each in conditions])
        beside = statement.row.cells if statement.row else []
        for other in [] if chosen else (*statement.titles[:1], *beside, *statement.above):
            if other in statement.above and any(map(self._is_peer, self.phrases[other])):
                continue
            if found := self._conditions(other, mark, values):
                chosen = found[0] if len(found) == 1 else None
                break
        if chosen is None:
            return None
        given = [each for each in source.marks if each.is_argument]
        if mark not in given and any(renders(chosen.figure, each) for each in given):
            return None  # The step's own condition, which a row's column may happen to share.
        agrees = any(renders(figure, mark) for figure in chosen.token.readings)
        shared = all(
            any(other.path == mark.path and other.value == mark.value for other in rival.marks)
            for rival in self.rivals
        )
        return None if agrees and shared else agrees

    def _conditions(self, statement: Statement, mark: Field, values: list[Field]) -> list[Phrase]:
        words = keys(" ; ".join([mark.label.label, *mark.label.aliases, mark.name]))
        # A row's other results are no conditions, unless they are worded or placed as such.
        is_input = mark.is_argument or f"arguments.{mark.path}" in self.marks
        leads_row = statement.row is not None and len(statement.titles) < 2
        return [
            other
            for other in self.phrases[statement]
            if other is not self.phrase
            and not other.repeats
            and (is_input or other.is_condition or leads_row or other.index == 0)
            and (not other.name or words.intersection(other.name) or other.figure.units)
            and any(renders(figure, value) for figure in other.token.readings for value in values)
        ]

    def _paired(self, found: list[tuple[int, Found]]) -> Found | None:
        """The one of several conditions in a sentence that goes with this figure."""
        if len(found) < 2:
            return found[0][1] if found else None
        if len(found) == len(self._peers):
            return found[self._peers.index(self.phrase.index)][1]
        earlier = [each for index, each in found if index < self.phrase.index]
        later = [each for index, each in found if index > self.phrase.index]
        inside = [each for index, each in found if index in self.phrase.clause]
        if len(inside) == 1:
            return inside[0]
        if found[0][0] < self._peers[0]:
            # "Across 500 to 1,500 nmi it peaks at X" ties X to neither end.
            listed = (
                len(earlier) > 1 and found[len(earlier) - 1][0] - found[len(earlier) - 2][0] <= 2
            )
            return None if listed else earlier[-1]
        return later[0] if later else None

    def _by_words(self, source: Source, which: str) -> bool | None:
        def words(rival: Source) -> frozenset[str]:
            own: frozenset[str] = getattr(rival, which)
            return own

        rivals = self.rivals
        in_full = not source.detail and source.names[0] <= set(self.phrase.name)
        if which == "tags" and in_full and not self._copies_a_row(source):
            # "Cruise L/D" is still L/D, though a row called "cruise" has one too.
            rivals = [rival for rival in rivals if not rival.detail]
        everywhere = frozenset.intersection(*map(words, rivals))
        telling = frozenset().union(*map(words, rivals)) - everywhere - source.words
        details = [words(rival) for rival in rivals if rival.detail]
        rows = {id(rival.field.holder) for rival in rivals if rival.detail}
        if which == "tags" and len(rows) > 1 and not source.detail:
            telling -= frozenset.intersection(*details)
        if source.owner and source.field.step is None and which == "owner":
            telling |= source.owner
        said = self._telling_words(telling)
        if not said:
            return None
        own = said & words(source)
        if not own or any(len(said & words(rival)) > len(own) for rival in rivals):
            return False
        # Words that fit the step's result as well do not point at one of its rows.
        shared = any(own <= words(rival) for rival in rivals if not rival.detail)
        # Nor does "wing" point at the tail, though both are listed under `wings`.
        shared |= not source.principal and any(r.principal and own <= words(r) for r in rivals)
        return None if source.detail and shared and which == "tags" else True

    def _copies_a_row(self, source: Source) -> bool:
        """The aircraft's span is the main wing's, and so not the tail's."""
        own = (source.field.step, source.quantity, source.value)
        return any(r.detail and (r.field.step, r.quantity, r.value) == own for r in self.rivals)

    def _telling_words(self, telling: frozenset[str]) -> set[str]:
        statement = self.phrase.statement
        others = [each for each in self.phrases[statement] if each.index not in self._peers]
        taken = {index for other in others for index in other.name_span}
        groups: list[tuple[int, set[str]]] = []
        for index, token in enumerate(statement.tokens):
            if telling & _forms([token]) and index not in taken:
                joined = groups and groups[-1][0] == index - 1
                said = {*(telling & _forms([token]))}
                groups.append((index, said | (groups.pop()[1] if joined else set())))
        if len(groups) == len(self._peers) > 1 and groups[-1][0] < self._peers[0]:
            return groups[self._peers.index(self.phrase.index)][1]
        clause = self.phrase.clause
        inside = [found for index, found in groups if index in clause]
        contrasts = any(token.text in _CONTRASTS for token in statement.tokens[: self._peers[0]])
        parted = any(token.text == ";" for token in statement.tokens[: self.phrase.index])
        opening = [found for index, found in groups if index < self._peers[0]]
        if contrasts or parted or self.phrase.nearby & lexicon.PAST_HINTS - {"was", "were"}:
            opening = []
        if inside or len(opening) == 1:
            return set().union(*(inside or opening))
        for other in (*statement.titles, *statement.above):
            introduces = other in statement.titles or not self.phrases[other]
            found = telling & _forms(other.tokens)
            contrasts = any(token.text in _CONTRASTS for token in other.tokens)
            if found and introduces and not contrasts and not other.text.rstrip().endswith("."):
                return set(found)
        return set()

    def _is_as_extreme_as_said(self, source: Source) -> bool:
        """The "lowest X" must be the lowest, at least along one line of the study."""
        said = {*self.phrase.name, *self.phrase.lead} - source.words
        sign = bool(said & lexicon.GREATEST) - bool(said & lexicon.LEAST)
        if not sign:
            return True
        kind = (source.quantity, source.detail)
        alike = [rival for rival in self.rivals if (rival.quantity, rival.detail) == kind]
        beaten_by = [rival for rival in alike if sign * rival.value > sign * source.value]
        if not beaten_by:
            return True
        # Only a condition that comes first narrows the field: "At 500 nmi, the lowest is …".
        opening = [
            figure
            for other in self.phrases[self.phrase.statement]
            if other.index < self.phrase.index
            for figure in other.token.readings
        ]
        held = [m for m in source.marks if any(renders(figure, m) for figure in opening)]
        return not any(
            all(any((o.path, o.value) == (m.path, m.value) for o in rival.marks) for m in held)
            for rival in beaten_by
        )
