"""The recorded values that the words around a figure can mean, whatever its value."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent_mcp.quantities import Figure, symbol_of
from agent_mcp.swarm.answers.naming import keys_of
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.evidence import Evidence, foremost
from agent_mcp.swarm.answers.receipts.phrases import Phrase, form_of
from agent_mcp.swarm.answers.receipts.sources import Source


class Candidates:
    def __init__(
        self, phrase: Phrase, figure: Figure, evidence: Evidence, earlier: Sequence[Source | None]
    ) -> None:
        """`figure` is one reading of the phrase's; `earlier`, the sources of those before it."""
        self.phrase, self.figure, self.evidence, self._earlier = phrase, figure, evidence, earlier
        self.name = keys_of(figure.name) if figure.name else phrase.name

    def groups(self) -> Iterator[list[Source]]:
        """Each is a set of rivals, likeliest first. A sure one shuts out those after it."""
        if self.phrase.is_uncertainty:
            named = self.evidence.named(self.name, self.figure, "result")
            yield [each for each in named if each.words & lexicon.UNCERTAINTIES]
            return
        subject = self.phrase.subject
        if in_context := self._by_context():
            yield in_context
            if self._is_vague() or subject not in ((), self.name):
                return
        if rows := self.in_the_row_at_hand() or self._by_row():
            yield rows
            if self._is_vague() or not self.name:
                return
        if not self.name:
            yield from self._unnamed()
            return
        named = self.evidence.named(self.name, self.figure, "result", "given")
        yield named
        if all(each.detail for each in named) and self.evidence.row_names.isdisjoint(self.name):
            # Where only the rows have a "distance", the whole one is the range that was given.
            units = {symbol_of(each.unit) for each in named if each.unit}
            given = self.evidence.possible(self.figure, "given")
            yield [e for e in given if symbol_of(e.unit) in units and e.field.is_argument]

    def _is_vague(self) -> bool:
        """Whether it is named by no more than a word such as "mass"."""
        return self.evidence.anchor(self.name, self.figure) in lexicon.GENERIC

    def _by_context(self) -> list[Source]:
        """Where the figure's own words are half a name: "thrust is 24 kN each, 48 kN in total"."""
        phrase = self.phrase
        own = set(phrase.subject or phrase.noun or phrase.own)
        if self._is_vague() and not phrase.subject:
            own &= lexicon.GENERIC
        if self.figure.name or not own:
            return []
        said = {token.key for token in phrase.statement.tokens} | phrase.title_words
        said.update(*(source.words for source in self._earlier if source))
        names = self.evidence.plain_names(self.figure)
        if any(name <= own for name in names):
            return []
        return [each for name in names if own < name <= said for each in names[name]]

    def in_the_row_at_hand(self) -> list[Source]:
        """In "the climb takes 21 min and covers 136 nmi", both are the climb's."""
        phrase, evidence = self.phrase, self.evidence
        if not self.figure.units or phrase.is_condition or evidence.knows(phrase.own, self.figure):
            return []
        results = evidence.possible(self.figure, "result")
        forms = map(form_of, phrase.statement.tokens[: phrase.index])
        if rows := {a for a, b in pairwise(forms) if b in lexicon.PARTS} & evidence.single_rows:
            return self._columns_meant([each for each in results if each.tags & rows])
        last = self._earlier[-1] if self._earlier else None
        goes_on = phrase.before(2)[1:] == ["and"] and evidence.row_names.isdisjoint(phrase.own)
        if phrase.name or not (last and last.detail and goes_on):
            return []
        return self._columns_meant([e for e in results if e.field.holder is last.field.holder])

    def _by_row(self) -> list[Source]:
        """The rows' values, where the words name a row and no quantity: "climb takes 2 t"."""
        phrase, figure, evidence = self.phrase, self.figure, self.evidence
        words = set(phrase.own) - lexicon.GENERIC
        stated = phrase.name if phrase.name_span else ()
        others = sorted({*words, *stated} - lexicon.GENERIC - evidence.row_names)
        if words.isdisjoint(evidence.single_rows) or evidence.knows(others, figure):
            return []
        named = evidence.named(phrase.own, figure, "result")
        names = (name for each in named if not each.detail for name in each.names)
        if any(name <= set(phrase.own) and name - lexicon.GENERIC for name in names):
            return []
        if not figure.units:
            return []
        return self._columns_meant(evidence.possible(figure, "result"))

    def _columns_meant(self, values: list[Source]) -> list[Source]:
        """Of rows' values in a fitting unit, those that a word names, or else each row's first."""
        cells = [each for each in values if each.detail and not each.past]
        said = {*self.phrase.own, *self.name}
        if named := [each for each in cells if each.words & said]:
            return named
        return list({id(each.field.holder): each for each in reversed(cells)}.values())

    def _unnamed(self) -> Iterator[list[Source]]:
        """What a figure may be that no known word names."""
        phrase, figure, evidence = self.phrase, self.figure, self.evidence
        if evidence.labelled_words.intersection(phrase.called):
            return
        possible = evidence.possible(figure, "result", "given")
        if figure.unit == "percent":
            # Unless it is named, 78% is no Mach number.
            possible = [each for each in possible if each.unit or not each.field.states_unit]
        given = [each for each in possible if each.kind == "given"]
        anonymous = [] if self.is_outscored(0) else [each for each in possible if each.anonymous]
        yield anonymous
        if figure.units or phrase.before(2) == ["of", "instead"]:
            # Whatever a study's point is called, it is one of those that were run.
            yield [each for each in given if len(evidence.marks.get(each.field.path, ())) > 1]
        if self.has_foreign_subject():
            # "The sum of 17 and 25" repeats what the tool was given.
            is_operand = phrase.before(1) == ["of"] and not figure.units
            yield [each for each in given if is_operand and not each.field.declared]
        elif by_verb := self.by_its_verb():
            yield by_verb
        elif phrase.is_condition:
            said = {token.key for token in phrase.statement.tokens}
            yield _conditions_among(given, said)
            yield [
                each
                for each in possible
                if each.field.label.headline or not each.field.states_unit or each.names[0] <= said
            ]
        elif figure.units or cues.is_in_a_grid(phrase):
            for unit in dict.fromkeys(symbol_of(each.unit) for each in possible):
                yield foremost([each for each in possible if symbol_of(each.unit) == unit])
        elif not self.is_outscored(0):
            if anonymous and cues.is_concluded(phrase) and not phrase.subject:
                return  # "That equals 42" is the tool's bare result, and no other number.
            undeclared = (each for each in possible if not each.field.declared)
            yield [e for e in undeclared if e.kind == "result" or not cues.is_concluded(phrase)]

    def by_its_verb(self) -> list[Source]:
        """In "takes off at 66 t" the verb is the name."""
        if self.phrase.before(1) != ["at"] or self.phrase.noun or self.figure.name:
            return []
        return self.evidence.named(self.phrase.lead, self.figure, "result", "given")

    def has_foreign_subject(self) -> bool:
        foreign = set(self.phrase.called) - lexicon.HARMLESS - self.evidence.tags
        return bool(foreign or self.evidence.labelled_words.intersection(self.phrase.subject))

    def is_outscored(self, overlap: int) -> bool:
        """Whether the figure's words fit another number of a tool's text better."""
        said = set(self.phrase.own) - (lexicon.HARMLESS - lexicon.PRESENT)
        texts = (source for source in self.evidence.of_kind("text") if not source.anonymous)
        return not self.phrase.is_condition and any(len(e.words & said) > overlap for e in texts)

    def is_misnamed(self, source: Source) -> bool:
        """A "fuel capacity" is not fuel, and a "landing mass" is not just any mass."""
        phrase, evidence = self.phrase, self.evidence
        if (source.per or source.kind == "given") and "total" in {*phrase.own} - source.words:
            return True
        is_by_name = source in evidence.named(self.name, self.figure, "result", "given")
        if self.figure.name or not is_by_name or source in self._by_context():
            return False
        own = source.words | source.tags | source.owner
        noun = phrase.noun if phrase.after(1) in (["of"], list(phrase.noun)) else ()
        return bool(
            cues.is_called_a_limit(phrase) - own
            or (own.isdisjoint(noun) and evidence.knows(noun, phrase.figure))
            or evidence.labelled_words.intersection(phrase.per) - own
            or (phrase.subject and noun != phrase.name and self._is_another_subject(source, own))
        )

    def _is_another_subject(self, source: Source, own: frozenset[str]) -> bool:
        phrase, head = self.phrase, self.phrase.subject[0]
        if source.anonymous:
            return False
        foreign = set(phrase.subject) - own - lexicon.HARMLESS
        foreign_head = head in foreign and cues.is_noun(phrase, head)
        if phrase.subject != phrase.name:
            # The name is inherited, so a subject of its own must be its tool, row or run.
            is_unknown = foreign_head and (own | self.evidence.tags).isdisjoint(phrase.subject)
            return is_unknown or head in self.evidence.row_names - own
        if not source.field.declared:
            return False  # Its name is a programmer's shorthand, which prose may well spell out.
        return foreign_head or bool(foreign and own.intersection(phrase.name) <= lexicon.GENERIC)


def _conditions_among(given: list[Source], said: set[str]) -> list[Source]:
    """An assumption needs a word of its name, unless nothing else was given in its unit."""
    values: dict[str, set[float]] = {}
    for each in given:
        values.setdefault(symbol_of(each.unit), set()).add(each.value)
    return [
        each
        for each in given
        if not each.field.path.startswith("assumptions.")
        or each.words & said
        or len(values[symbol_of(each.unit)]) == 1
    ]
