"""Finding the source of one figure, or saying why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.arithmetic import Arithmetic
from agent_mcp.swarm.answers.receipts.candidates import Candidates
from agent_mcp.swarm.answers.receipts.evidence import Evidence
from agent_mcp.swarm.answers.receipts.mentions import Mentions
from agent_mcp.swarm.answers.receipts.phrases import Phrase, form_of, read_phrases
from agent_mcp.swarm.answers.receipts.points import Setting
from agent_mcp.swarm.answers.receipts.quotations import is_quoted_fairly
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source
from agent_mcp.swarm.answers.receipts.statements import Statement
from agent_mcp.swarm.answers.text import labelled

_LARGEST_EVERYDAY_NUMBER = 12
_EVERYDAY_NOUNS = keys("point step tool call case combination analysis check run value level")


class Attribution:
    def __init__(self, statements: Sequence[Statement], evidence: Evidence) -> None:
        self._evidence = evidence
        self.phrases: dict[Statement, list[Phrase]] = {}
        for statement in statements:
            self.phrases[statement] = read_phrases(statement, evidence, self.phrases)
        self._found: dict[Phrase, Source] = {}
        for phrase in filter(self.is_figure, chain(*self.phrases.values())):
            if source := self._recorded(phrase):
                self._found[phrase] = source
        self.mentions = Mentions(evidence, self.phrases, self._found)

    def is_figure(self, phrase: Phrase) -> bool:
        """Not so "one of them" or "two things"; but "four engines" is."""
        figure = phrase.figure
        if not figure.spelled or figure.units or figure.value > _LARGEST_EVERYDAY_NUMBER:
            return True
        name = phrase.counted[-1:] or (() if phrase.noun else phrase.subject)
        # "Two points" may be two remarks, but "all two points" and "two devices" are counts.
        nouns = {*name} if phrase.before(1) in (["all"], ["of"]) else {*name} - _EVERYDAY_NOUNS
        is_counted = any(each.words & nouns for each in self._evidence.of_kind("count"))
        return figure.value != 1 and (is_counted or self._evidence.knows(name, figure))

    def is_general_knowledge(self, phrase: Phrase) -> bool:
        """Whether it is about things at large, and poses as nothing that the record holds."""
        at_large = lexicon.AT_LARGE.intersection(map(form_of, phrase.statement.tokens))
        return bool(at_large) or not self._evidence.named(phrase.name, phrase.figure, "result")

    def source_of(self, phrase: Phrase) -> Source | None:
        return self._found.get(phrase) or Arithmetic(self.mentions).worked_out(phrase)

    def _recorded(self, phrase: Phrase) -> Source | None:
        before = (each for each in self.phrases[phrase.statement] if each.index < phrase.index)
        earlier = [self._found.get(each) for each in before]
        for figure in phrase.token.readings:
            meant = Candidates(phrase, figure, self._evidence, earlier)
            found = chain(
                self._counts(phrase, figure),
                self._values(meant),
                self._limits(phrase, figure),
                self._differences(phrase, figure),
                self._in_texts(meant),
            )
            if source := next(found, None):
                return source
        return None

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

    def _values(self, meant: Candidates) -> Iterator[Source]:
        phrase, figure, hedged = meant.phrase, meant.figure, cues.is_hedged(meant.phrase)
        for rivals in () if cues.must_be_a_change(phrase) else meant.groups():
            matching = [source for source in rivals if renders(figure, source.field, hedged=hedged)]
            computed = [source for source in rivals if source.kind == "result"]
            for source in sorted(matching, key=lambda each: (each.detail, each.kind != "result")):
                if not meant.is_misnamed(source) and self._is_in_place(meant, source, computed):
                    yield source

    def _is_in_place(self, meant: Candidates, source: Source, rivals: list[Source]) -> bool:
        """Whether it holds at the point, in the row and in the run that the text names."""
        phrase = meant.phrase
        if source.kind == "result":
            written = next(iter(meant.figure.values_in(source.unit)), meant.figure.value)
            setting = Setting(phrase, rivals, self.phrases, self._evidence.marks)
            return cues.comparison_holds(phrase, written, [source.value], 2) and setting.admits(
                source
            )
        if source.past:
            return not phrase.nearby & lexicon.PRESENT
        # What an inner call was given is not what the step found.
        is_found = any(not each.detail and each.names[0] <= {*phrase.subject} for each in rivals)
        return phrase.is_condition or not (source.detail and is_found)

    def _limits(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if not cues.may_be_a_limit(phrase):
            return
        named = self._evidence.named(phrase.name, figure, "limit")
        results = self._evidence.named(phrase.name, figure, "result")
        for source in self._evidence.of_kind("limit", "request"):
            is_unnamed = {*phrase.name}.isdisjoint(phrase.own) and (not results or phrase.noun)
            fits = source in named or source.kind == "request" or is_unnamed
            if fits and _matches(phrase, figure, source):
                converted = (convert(each.value, each.unit, source.unit) for each in results)
                seen = source.compared_with or [each for each in converted if each is not None]
                if cues.comparison_holds(phrase, source.value, seen, 4):
                    yield source

    def _differences(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if not cues.may_be_a_change(phrase):
            return
        margins = [each for each in self._evidence.of_kind("difference") if each.anonymous]
        rivals = self._evidence.named(phrase.name, figure, "difference") or margins
        # "Cut it by 412 kg to pass" speaks of the remedy, which runs the other way.
        is_remedy = (lexicon.OBLIGATIONS | lexicon.MODALS).intersection(phrase.before(12))
        for source in rivals:
            as_written = cues.is_signed(phrase) or source.value > 0
            signed = figure if as_written else replace(figure, value=-figure.value)
            direction = cues.direction(phrase) * (-1 if is_remedy and source.anonymous else 1)
            if not _matches(phrase, signed, source) or direction * source.value < 0:
                continue
            if not source.anonymous or (
                cues.may_be_a_margin(phrase)
                and Setting(phrase, rivals, self.phrases, self._evidence.marks).admits(source)
            ):
                yield source

    def _in_texts(self, meant: Candidates) -> Iterator[Source]:
        for source in self._evidence.of_kind("text", "request"):
            if _matches(meant.phrase, meant.figure, source) and is_quoted_fairly(source, meant):
                yield source


def _matches(phrase: Phrase, figure: Figure, source: Source) -> bool:
    hedged = cues.is_hedged(phrase)
    return renders(figure, source.field, hedged=hedged, other_units=source.other_units)
