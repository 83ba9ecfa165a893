"""Finding the source of one figure, or saying why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers import cues, lexicon
from agent_mcp.swarm.answers.evidence import Evidence, foremost
from agent_mcp.swarm.answers.naming import keys_of
from agent_mcp.swarm.answers.phrases import Phrase, form_of, read_phrases
from agent_mcp.swarm.answers.points import Setting
from agent_mcp.swarm.answers.rounding import could_be, renders
from agent_mcp.swarm.answers.sources import Source
from agent_mcp.swarm.answers.statements import Statement
from agent_mcp.swarm.answers.text import labelled

_LARGEST_EVERYDAY_NUMBER = 12


class Attribution:
    def __init__(self, statements: Sequence[Statement], evidence: Evidence) -> None:
        self._evidence = evidence
        self.phrases: dict[Statement, list[Phrase]] = {}
        for statement in statements:
            self.phrases[statement] = read_phrases(statement, evidence, self.phrases)

    def is_figure(self, phrase: Phrase) -> bool:
        """Not so "one of them" or "two things"; but "four engines" is."""
        figure = phrase.figure
        if not figure.spelled or figure.units or figure.value > _LARGEST_EVERYDAY_NUMBER:
            return True
        name = phrase.counted[-1:] or (() if phrase.noun else phrase.subject)
        return figure.value != 1 and self._evidence.knows(name, figure)

    def is_general_knowledge(self, phrase: Phrase) -> bool:
        """Whether it is about things at large, and poses as nothing that the record holds."""
        at_large = lexicon.AT_LARGE.intersection(map(form_of, phrase.statement.tokens))
        return bool(at_large) or not self._evidence.named(phrase.name, phrase.figure, "result")

    def source_of(self, phrase: Phrase) -> Source | None:
        finders = (self._counts, self._values, self._limits, self._differences, self._in_texts)
        found = (
            source
            for figure in phrase.token.readings
            for finder in finders
            for source in finder(phrase, figure)
        )
        return next(found, None)

    def complaint(self, phrase: Phrase) -> str:
        """What is wrong with the figure, for the model's one correction."""
        meant = self._evidence.named(phrase.name, phrase.figure, "result", "given")
        if any(_matches(phrase, phrase.figure, source) for source in meant):
            return "it belongs to another point, row, tool or run, or is worded as something else"
        plain = {labelled(each.field, " is ").text for each in meant if not each.detail}
        if len(plain) == 1:
            return f"the record says that {plain.pop()}"
        return "the record has no such value for the quantity that you name"

    def _counts(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        # In "2 of the 3 gates" the noun follows a later number.
        later = [each for each in self.phrases[phrase.statement] if each.index >= phrase.index]
        noun = next((each.noun for each in later[:2] if each.noun), ())
        if not figure.units and not figure.name and (phrase.noun or not phrase.subject):
            for source in self._evidence.of_kind("count"):
                if source.value == figure.value and source.words.intersection(noun):
                    yield source

    def _values(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if cues.must_be_a_change(phrase):
            return
        name = _name(phrase, figure)
        if name:
            rivals = self._evidence.named(name, figure, "result", "given")
            for source in self._admitted(phrase, figure, rivals):
                if figure.name or not self._is_misnamed(phrase, source):
                    yield source
        yield from self._admitted(phrase, figure, self._by_row(phrase, figure))
        for rivals in () if name else self._unnamed(phrase, figure):
            yield from self._admitted(phrase, figure, rivals)

    def _admitted(self, phrase: Phrase, figure: Figure, rivals: list[Source]) -> Iterator[Source]:
        """Those of the rivals that have this value, at the point that the text names."""
        matching = [source for source in rivals if _matches(phrase, figure, source)]
        if not matching:
            return
        computed = [source for source in rivals if source.kind == "result"]
        setting = Setting(phrase, computed, self.phrases, self._evidence.marks)
        for source in sorted(matching, key=lambda source: (source.detail, source.kind != "result")):
            if source.kind == "given":
                if not (source.past and phrase.nearby & lexicon.PRESENT):
                    yield source
                continue
            written = next(iter(figure.values_in(source.unit)), figure.value)
            if cues.comparison_holds(phrase, written, [source.value], 2) and setting.admits(source):
                yield source

    def _is_misnamed(self, phrase: Phrase, source: Source) -> bool:
        """A "fuel capacity" is not fuel, and a "landing mass" is not just any mass."""
        own = source.words | source.tags | source.owner
        of_noun = phrase.noun if phrase.after(1) == ["of"] else ()
        if cues.is_called_a_limit(phrase) - own or (
            own.isdisjoint(of_noun) and self._evidence.knows(of_noun, phrase.figure)
        ):
            return True
        if self._evidence.labelled_words.intersection(phrase.per) - own:
            return True
        if not phrase.subject or source.anonymous:
            return False
        head = phrase.subject[0]
        foreign = set(phrase.subject) - own - lexicon.HARMLESS
        foreign_head = head in foreign and cues.is_noun(phrase, head)
        if phrase.subject != phrase.name:
            # The name is inherited, so a subject of its own must be a tool, a row or a run.
            return foreign_head and (own | self._evidence.tags).isdisjoint(phrase.subject)
        if not source.field.declared:
            return False  # Its name is a programmer's shorthand, which prose may well spell out.
        return foreign_head or bool(foreign and own.intersection(phrase.name) <= lexicon.GENERIC)

    def _by_row(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """The rows' values, where the words name a row and no quantity: "climb takes 2 t"."""
        words = set(phrase.own) - lexicon.GENERIC
        others = sorted(words - self._evidence.row_names)
        if len(others) == len(words) or self._evidence.knows(others, figure):
            return []
        named = self._evidence.named(phrase.own, figure, "result")
        if any(name <= set(phrase.own) for each in named if not each.detail for name in each.names):
            return []
        return [
            source
            for source in self._evidence.of_kind("result")
            if source.detail and not source.past and could_be(figure, source.field)
        ]

    def _unnamed(self, phrase: Phrase, figure: Figure) -> Iterator[list[Source]]:
        """What a figure may be that no known word names."""
        sources = self._evidence.of_kind("result", "given")
        possible = [source for source in sources if could_be(figure, source.field)]
        if self._evidence.labelled_words.intersection(phrase.called):
            return
        if not self._is_outscored(phrase, 0):
            yield [source for source in possible if source.anonymous]
        if self._has_foreign_subject(phrase):
            # "The sum of 17 and 25" repeats what the tool was given.
            operand = phrase.before(1) == ["of"] and not figure.units
            yield [s for s in possible if operand and s.kind == "given" and not s.field.declared]
            return
        if phrase.is_condition:
            yield [source for source in possible if source.kind == "given"]
            # In "takes off at 66 t" the verb is the name.
            yield self._evidence.named(phrase.lead, figure, "result") or possible
        elif figure.units:
            for unit in dict.fromkeys(source.unit for source in possible):
                yield foremost([source for source in possible if source.unit == unit])
        elif not self._is_outscored(phrase, 0):
            concluded = lexicon.COPULAS.intersection(phrase.before(1))
            undeclared = (source for source in possible if not source.field.declared)
            yield [source for source in undeclared if source.kind == "result" or not concluded]

    def _has_foreign_subject(self, phrase: Phrase) -> bool:
        foreign = set(phrase.called) - lexicon.HARMLESS - self._evidence.tags
        return bool(foreign or self._evidence.labelled_words.intersection(phrase.subject))

    def _limits(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if not cues.may_be_a_limit(phrase):
            return
        named = self._evidence.named(phrase.name, figure, "limit")
        results = self._evidence.named(phrase.name, figure, "result")
        for source in self._evidence.of_kind("limit", "request"):
            fits = source in named or source.kind == "request" or not phrase.name
            if fits and _matches(phrase, figure, source):
                converted = (convert(each.value, each.unit, source.unit) for each in results)
                seen = source.compared_with or [each for each in converted if each is not None]
                if cues.comparison_holds(phrase, source.value, seen, 4):
                    yield source

    def _differences(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if not cues.may_be_a_change(phrase):
            return
        margins = [each for each in self._evidence.of_kind("difference") if each.anonymous]
        for source in self._evidence.named(phrase.name, figure, "difference") or margins:
            as_written = cues.is_signed(phrase) or source.value > 0
            signed = figure if as_written else replace(figure, value=-figure.value)
            if _matches(phrase, signed, source) and cues.direction(phrase) * source.value >= 0:
                yield source

    def _in_texts(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        for source in self._evidence.of_kind("text", "request"):
            if _matches(phrase, figure, source) and self._fits_text(phrase, figure, source):
                yield source

    def _fits_text(self, phrase: Phrase, figure: Figure, source: Source) -> bool:
        """Whether a number in a tool's text, or the request, is named there as it is here."""
        same_noun = phrase.noun and not phrase.subject and source.words.issuperset(phrase.noun)
        if source.kind == "text" and (same_noun or _is_quoted(phrase, source.passage)):
            return True
        if source.words.intersection(phrase.counted):
            return True
        if phrase.counted and source.unit:
            return False
        name = _name(phrase, figure)
        computed = self._evidence.named(name, figure, "result")
        if source.kind == "text" and any(_matches(phrase, figure, each) for each in computed):
            return False  # The text only repeats a result, which was refused for its point.
        if phrase.is_condition and (figure.name or not name):
            return True
        if source.kind == "request" and computed:
            return False  # What was asked for is not what was found.
        if telling := self._evidence.labelled_words.intersection((*name, *phrase.called)):
            synonyms = [each for rival in computed for each in rival.names if telling <= each]
            return any(each <= source.words for each in (telling, *synonyms))
        overlap = len(source.words.intersection(phrase.own))
        concluded = source.kind == "request" and lexicon.COPULAS.intersection(phrase.before(1))
        if self._is_outscored(phrase, overlap) or (concluded and not overlap):
            return False
        if overlap or source.anonymous or not self._has_foreign_subject(phrase):
            return True
        # Whatever it is called, the only pressure in the record is that pressure.
        measured = (each for each in self._evidence.sources if each.unit)
        return source.kind == "text" and [source] == [
            s for s in measured if could_be(figure, s.field)
        ]

    def _is_outscored(self, phrase: Phrase, overlap: int) -> bool:
        """Whether the figure's words fit another number of a tool's text better."""
        said = set(phrase.own) - (lexicon.HARMLESS - lexicon.PRESENT)
        texts = (source for source in self._evidence.of_kind("text") if not source.anonymous)
        return not phrase.is_condition and any(len(each.words & said) > overlap for each in texts)


def _name(phrase: Phrase, figure: Figure) -> tuple[str, ...]:
    return keys_of(figure.name) if figure.name else phrase.name


def _matches(phrase: Phrase, figure: Figure, source: Source) -> bool:
    hedged = cues.is_hedged(phrase)
    return renders(figure, source.field, hedged=hedged, other_units=source.other_units)


def _is_quoted(phrase: Phrase, passage: str) -> bool:
    """Whether the figure stands inside the tool's own sentence."""
    said, passage = phrase.statement.text.lower(), passage.lower().strip(" .")
    place = phrase.token.start - phrase.statement.start
    found = said.find(passage)
    has_words = len(passage.split()) > 2 or said.strip(" .") == passage
    return has_words and 0 <= found <= place < found + len(passage)
