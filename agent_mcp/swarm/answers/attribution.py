"""Finding the source of one figure, or saying why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers import cues, lexicon
from agent_mcp.swarm.answers.evidence import Evidence, foremost
from agent_mcp.swarm.answers.naming import keys, keys_of
from agent_mcp.swarm.answers.phrases import Phrase, form_of, read_phrases
from agent_mcp.swarm.answers.points import Setting
from agent_mcp.swarm.answers.relations import Relations
from agent_mcp.swarm.answers.rounding import could_be, renders
from agent_mcp.swarm.answers.sources import Source
from agent_mcp.swarm.answers.statements import Statement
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
        self.relations = Relations(evidence, self.phrases, self._found)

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
        return self._found.get(phrase) or self.relations.worked_out(phrase)

    def _recorded(self, phrase: Phrase) -> Source | None:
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
        if phrase.is_uncertainty:
            rivals = self._evidence.named(name, figure, "result")
            doubts = [each for each in rivals if each.words & lexicon.UNCERTAINTIES]
            yield from self._admitted(phrase, figure, doubts)
            return
        in_context = self._by_context(phrase, figure)
        yield from self._admitted(phrase, figure, in_context)
        if in_context and phrase.subject and (phrase.subject != name or {*name} <= lexicon.GENERIC):
            return
        if rows := self._in_the_same_row(phrase, figure) or self._by_row(phrase, figure):
            yield from self._admitted(phrase, figure, rows)
            if self._evidence.anchor(name, figure) in (None, *lexicon.GENERIC):
                return
        if name:
            rivals = self._evidence.named(name, figure, "result", "given")
            for source in self._admitted(phrase, figure, rivals):
                if figure.name or not self._is_misnamed(phrase, source):
                    yield source
        for rivals in () if name else self._unnamed(phrase, figure):
            yield from self._admitted(phrase, figure, rivals)

    def _in_the_same_row(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """In "the climb takes 21 min and covers 136 nmi", both are the climb's."""
        results = [
            each for each in self._evidence.of_kind("result") if could_be(figure, each.field)
        ]
        if not figure.units or phrase.is_condition or self._evidence.knows(phrase.own, figure):
            return []
        forms = [form_of(token) for token in phrase.statement.tokens[: phrase.index]]
        rows = {a for a, b in pairwise(forms) if b in lexicon.PARTS} & self._evidence.single_rows
        if rows:
            return [each for each in results if each.detail and each.tags & rows]
        earlier = [each for each in self.phrases[phrase.statement] if each.index < phrase.index]
        last = self._found.get(earlier[-1]) if earlier else None
        if phrase.name or not last or not last.detail or phrase.before(2)[1:] != ["and"]:
            return []
        if self._evidence.row_names.intersection(phrase.own):
            return []
        return [each for each in results if each.field.holder is last.field.holder]

    def _by_context(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """Where the figure's own words are half a name: "thrust is 24 kN each, 48 kN in total"."""
        own = set(phrase.subject or phrase.noun or phrase.own)
        said = {token.key for token in phrase.statement.tokens} | phrase.title_words
        for earlier in self.phrases[phrase.statement]:
            said |= self._found[earlier].words if earlier in self._found else set()
        telling = own & self._evidence.labelled_words
        possible = [
            each
            for each in self._evidence.of_kind("result")
            if not each.detail and could_be(figure, each.field)
        ]
        if figure.name or any(name <= own for each in possible for name in each.names):
            return []
        return [
            each
            for each in possible
            if any(own <= name <= said and name - own for name in each.names)
            and telling <= each.words
            and own
        ]

    def _admitted(self, phrase: Phrase, figure: Figure, rivals: list[Source]) -> Iterator[Source]:
        """Those of the rivals that have this value, at the point that the text names."""
        hedged = cues.is_hedged(phrase)
        matching = [source for source in rivals if renders(figure, source.field, hedged=hedged)]
        if not matching:
            return
        computed = [source for source in rivals if source.kind == "result"]
        is_found = any(not each.detail and each.names[0] <= {*phrase.subject} for each in computed)
        setting = Setting(phrase, computed, self.phrases, self._evidence.marks)
        for source in sorted(matching, key=lambda source: (source.detail, source.kind != "result")):
            if (source.per or source.kind == "given") and "total" in {*phrase.own} - source.words:
                continue
            if source.kind == "given":
                # What an inner call was given is not what the step found.
                poses = source.detail and not phrase.is_condition and is_found
                if not (phrase.nearby & lexicon.PRESENT if source.past else poses):
                    yield source
                continue
            written = next(iter(figure.values_in(source.unit)), figure.value)
            if cues.comparison_holds(phrase, written, [source.value], 2) and setting.admits(source):
                yield source

    def _is_misnamed(self, phrase: Phrase, source: Source) -> bool:
        """A "fuel capacity" is not fuel, and a "landing mass" is not just any mass."""
        own = source.words | source.tags | source.owner
        of_noun = phrase.noun if phrase.after(1) in (["of"], list(phrase.noun)) else ()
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
            if head in self._evidence.row_names - own or phrase.name == of_noun:
                return phrase.name != of_noun
            # The name is inherited, so a subject of its own must be a tool, a row or a run.
            return foreign_head and (own | self._evidence.tags).isdisjoint(phrase.subject)
        if not source.field.declared:
            return False  # Its name is a programmer's shorthand, which prose may well spell out.
        return foreign_head or bool(foreign and own.intersection(phrase.name) <= lexicon.GENERIC)

    def _by_row(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """The rows' values, where the words name a row and no quantity: "climb takes 2 t"."""
        words = set(phrase.own) - lexicon.GENERIC
        others = sorted(words - self._evidence.row_names)
        if words.isdisjoint(self._evidence.single_rows) or self._evidence.knows(others, figure):
            return []
        named = self._evidence.named(phrase.own, figure, "result")
        names = (name for each in named if not each.detail for name in each.names)
        if any(name <= set(phrase.own) and name - lexicon.GENERIC for name in names):
            return []
        return [
            source
            for source in self._evidence.of_kind("result")
            if source.detail and not source.past and could_be(figure, source.field)
            if figure.units or not source.unit or phrase.statement.titles
        ]

    def _unnamed(self, phrase: Phrase, figure: Figure) -> Iterator[list[Source]]:
        """What a figure may be that no known word names."""
        sources = self._evidence.of_kind("result", "given")
        possible = [source for source in sources if could_be(figure, source.field)]
        if figure.unit == "percent":
            # Unless it is named, 78% is no Mach number.
            possible = [each for each in possible if each.unit or not each.field.states_unit]
        if self._evidence.labelled_words.intersection(phrase.called):
            return
        if not self._is_outscored(phrase, 0):
            yield [source for source in possible if source.anonymous]
        if figure.units or phrase.before(2) == ["of", "instead"]:
            # Whatever a study's point is called, it is one of those that were run.
            axes = (each for each in possible if each.kind == "given")
            yield [s for s in axes if len(self._evidence.marks.get(s.field.path, ())) > 1]
        if self._has_foreign_subject(phrase):
            # "The sum of 17 and 25" repeats what the tool was given.
            operand = phrase.before(1) == ["of"] and not figure.units
            yield [s for s in possible if operand and s.kind == "given" and not s.field.declared]
            return
        if by_verb := self._named_by_its_verb(phrase, figure):
            yield by_verb
        elif phrase.is_condition:
            # "Over 2,500 nmi" means the range that was flown, not one that was assumed beside it.
            given = [source for source in possible if source.kind == "given"]
            units = {each.unit for each in given if each.field.path.startswith("arguments.")}
            yield [
                each
                for each in given
                if not (
                    each.unit and each.unit in units and each.field.path.startswith("assumptions.")
                )
            ]
            said = {token.key for token in phrase.statement.tokens}
            likely = [
                each
                for each in possible
                if each.field.label.headline or not each.field.states_unit or each.names[0] <= said
            ]
            yield likely
        elif figure.units or self._is_in_a_grid(phrase):
            for unit in dict.fromkeys(source.unit for source in possible):
                yield foremost([source for source in possible if source.unit == unit])
        elif not self._is_outscored(phrase, 0):
            concluded = lexicon.COPULAS.intersection(phrase.before(1))
            undeclared = (source for source in possible if not source.field.declared)
            yield [source for source in undeclared if source.kind == "result" or not concluded]

    def _named_by_its_verb(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """In "takes off at 66 t" the verb is the name."""
        is_plain = phrase.before(1) == ["at"] and not phrase.noun and not figure.name
        return self._evidence.named(phrase.lead, figure, "result", "given") if is_plain else []

    def _is_in_a_grid(self, phrase: Phrase) -> bool:
        """Both its column and its row are points of a study."""
        titles = phrase.statement.titles
        return len(titles) == 2 and all(self.phrases[title] for title in titles)

    def _has_foreign_subject(self, phrase: Phrase) -> bool:
        foreign = set(phrase.called) - lexicon.HARMLESS - self._evidence.tags
        return bool(foreign or self._evidence.labelled_words.intersection(phrase.subject))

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
        if self._in_the_same_row(phrase, figure):
            return False
        if self._named_by_its_verb(phrase, figure) or _adds_a_direction(phrase, source):
            return False
        if phrase.is_condition and (figure.name or not name):
            return True
        if source.kind == "request" and computed:
            return False  # What was asked for is not what was found.
        return self._is_named_alike(phrase, figure, source, computed)

    def _is_named_alike(
        self, phrase: Phrase, figure: Figure, source: Source, computed: list[Source]
    ) -> bool:
        name = _name(phrase, figure)
        if (
            source.kind == "text"
            and {*name}.isdisjoint(phrase.own)
            and source.words & {*phrase.own}
        ):
            name = ()  # Its own words say more than a name that it inherits.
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


def _adds_a_direction(phrase: Phrase, source: Source) -> bool:
    """A tool's "it moved by 5%" does not bear out "it fell by 5%"."""
    if source.kind != "text" or not cues.must_be_a_change(phrase):
        return False
    moves = lexicon.UP if cues.direction(phrase) > 0 else lexicon.DOWN
    return moves.isdisjoint(keys_of(source.passage))


def _is_quoted(phrase: Phrase, passage: str) -> bool:
    """Whether the figure stands inside the tool's own sentence."""
    said, passage = phrase.statement.text.lower(), passage.lower().strip(" .")
    place = phrase.token.start - phrase.statement.start
    found = said.find(passage)
    has_words = len(passage.split()) > 2 or said.strip(" .") == passage
    return has_words and 0 <= found <= place < found + len(passage)
