"""Finding the source of one figure, or saying why it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers import lexicon
from agent_mcp.swarm.answers.evidence import Evidence, foremost
from agent_mcp.swarm.answers.fields import Field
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
        self.phrases = {each: read_phrases(each, evidence.knows) for each in statements}
        marks = {(m.path, m.value): m for source in evidence.sources for m in source.marks}
        self._marks: dict[str, list[Field]] = {}
        for mark in marks.values():
            self._marks.setdefault(mark.path, []).append(mark)

    def is_figure(self, phrase: Phrase) -> bool:
        """ "One of them" and "two things" are no figures; "four engines" is."""
        figure = phrase.figure
        if not figure.spelled or figure.units or figure.value > _LARGEST_EVERYDAY_NUMBER:
            return True
        named = phrase.noun[-1:] if phrase.after(1) != ["of"] else ()
        stated = phrase.subject if not phrase.noun and figure.value != 1 else ()
        return figure.value != 1 and self._evidence.knows((*named, *stated), figure)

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
        plain = {labelled(each.field, " is ").text for each in meant if not each.detail}
        if any(self._matches(phrase, phrase.figure, source) for source in meant):
            return "it belongs to another point, row, tool or run than the one you name"
        return (
            f"the record says that {plain.pop()}"
            if len(plain) == 1
            else ("the record has no such value for the quantity that you name")
        )

    def _matches(self, phrase: Phrase, figure: Figure, source: Source) -> bool:
        lead = phrase.statement.tokens[max(0, phrase.index - 1)]
        marked = phrase.statement.text[: phrase.token.start - phrase.statement.start].rstrip()
        hedged = form_of(lead) in lexicon.HEDGES or marked.endswith(("~", "≈"))
        return renders(figure, source.field, hedged=hedged, other_units=source.other_units)

    def _counts(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        # "2 of the 3 gates", "3 × 3 points": the noun may follow a later number.
        later = [each for each in self.phrases[phrase.statement] if each.index >= phrase.index]
        noun = next((each.noun for each in later[:2] if each.noun), ())
        if not figure.units and not figure.name and (phrase.noun or not phrase.subject):
            for source in self._evidence.of_kind("count"):
                if source.value == figure.value and source.words.intersection(noun):
                    yield source

    def _values(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        if _must_be_a_change(phrase):
            return
        name = keys_of(figure.name) if figure.name else phrase.name
        rivals = self._evidence.named(name, figure, "result", "given")
        for group in (
            (rivals, self._by_row(phrase, figure)) if name else self._unnamed(phrase, figure)
        ):
            matching = [source for source in group if self._matches(phrase, figure, source)]
            computed = [source for source in group if source.kind == "result"]
            setting = Setting(phrase, computed, self.phrases, self._marks) if matching else None
            for source in sorted(matching, key=lambda source: source.detail):
                if group is rivals and not figure.name and self._is_misnamed(phrase, source):
                    continue
                written = figure.values_in(source.unit) or [figure.value]
                if source.kind == "result" and not _comparison_holds(
                    phrase, written[0], [source.value], 2
                ):
                    continue
                if source.kind == "given" and self._is_outdated(phrase, source, group):
                    continue
                if source.kind == "given" or (setting and setting.admits(source)):
                    yield source

    def _is_outdated(self, phrase: Phrase, source: Source, group: list[Source]) -> bool:
        return source.past and bool(phrase.nearby & lexicon.PRESENT) and len(group) > 1

    def _is_misnamed(self, phrase: Phrase, source: Source) -> bool:
        """ "Fuel capacity" is not fuel, and "landing mass" is not just any mass."""
        said = self._evidence.spelt_out(phrase.name)
        own = source.words | source.tags | source.owner
        titled = bool(phrase.statement.titles)
        if (
            not titled
            and lexicon.LIMIT_NOUNS.intersection((*phrase.subject[:1], *phrase.after(1))) - own
        ):
            return True
        if phrase.noun and phrase.name != phrase.noun and phrase.after(1) == ["of"]:
            if self._evidence.knows(phrase.noun, phrase.figure) and own.isdisjoint(phrase.noun):
                return True
        if not phrase.subject or source.anonymous:
            return False
        foreign = [word for word in phrase.subject if word not in own | lexicon.HARMLESS]
        if phrase.subject != phrase.name:
            # The name is inherited, so a subject of its own must be a tool, a row or a run.
            tags = {tag for each in self._evidence.sources for tag in each.tags | each.owner}
            return (
                not tags.intersection(phrase.subject)
                and own.isdisjoint(phrase.subject)
                and (self._is_noun(phrase, phrase.subject[0]) and phrase.subject[0] in foreign)
            )
        if len(said) > len(phrase.name):
            return False
        only_generic = not own.intersection(said) - lexicon.GENERIC
        suspects = foreign if only_generic else [w for w in foreign if w == phrase.subject[0]]
        return any(self._is_noun(phrase, word) or only_generic for word in suspects)

    def _is_noun(self, phrase: Phrase, word: str) -> bool:
        written = next(token.text for token in phrase.statement.tokens if token.key == word)
        return not written.lower().endswith(("ed", "ly", "own"))

    def _by_row(self, phrase: Phrase, figure: Figure) -> list[Source]:
        """ "Climb takes 1,600 kg" names a row and no quantity."""
        if self._evidence.knows([w for w in phrase.own if w not in lexicon.GENERIC], figure):
            return []
        rows = [
            source
            for source in self._evidence.of_kind("result")
            if source.detail and not source.past and could_be(figure, source.field)
        ]
        shared = {tag for each in self._evidence.sources if not each.detail for tag in each.tags}
        return (
            rows if any((source.tags - shared).intersection(phrase.own) for source in rows) else []
        )

    def _unnamed(self, phrase: Phrase, figure: Figure) -> Iterator[list[Source]]:
        """What a figure may be that no known word names."""
        possible = [
            source
            for source in self._evidence.of_kind("result", "given")
            if could_be(figure, source.field)
        ]
        yield self._by_row(phrase, figure)
        if self._evidence.labelled_words.intersection(self._called(phrase)):
            return
        if not self._outscored(phrase, figure, 0):
            yield [source for source in possible if source.anonymous]
        if self._has_foreign_subject(phrase):
            return
        if phrase.is_condition:
            yield [source for source in possible if source.kind == "given"]
        if figure.units or phrase.is_condition:
            for unit in dict.fromkeys(source.unit for source in possible):
                alike = [source for source in possible if source.unit == unit]
                yield alike if phrase.is_condition else foremost(alike)
        elif not phrase.noun:
            yield [source for source in possible if len(possible) == 1]

    def _called(self, phrase: Phrase) -> tuple[str, ...]:
        """The head of what the figure is said outright to be."""
        of_noun = phrase.noun[:1] if phrase.after(1) == ["of"] else ()
        titles = phrase.own if phrase.statement.titles else ()
        return (*phrase.subject[:1], *of_noun, *titles)

    def _has_foreign_subject(self, phrase: Phrase) -> bool:
        tags = {tag for source in self._evidence.sources for tag in source.tags | source.owner}
        called = set(self._called(phrase)) - lexicon.HARMLESS - tags
        return bool(called) or bool(set(phrase.subject[1:]) & self._evidence.labelled_words)

    def _limits(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        said = phrase.nearby | set(phrase.before(4))
        if not said & lexicon.LIMIT_CUES or not self._is_put_as_a_limit(phrase):
            return
        named = self._evidence.named(phrase.name, figure, "limit")
        results = self._evidence.named(phrase.name, figure, "result")
        for source in self._evidence.of_kind("limit", "request"):
            fits = source in named or source.kind == "request" or not phrase.name
            if fits and self._matches(phrase, figure, source):
                seen = source.compared_with or [
                    value
                    for each in results
                    if (value := convert(each.value, each.unit, source.unit)) is not None
                ]
                if _comparison_holds(phrase, source.value, seen):
                    yield source

    def _is_put_as_a_limit(self, phrase: Phrase) -> bool:
        """In "fuel is 9,000 kg under the budget" the cue belongs to something else."""
        around = {*phrase.before(3), *phrase.subject, *phrase.noun[:2]}
        around |= {form_of(token) for title in phrase.statement.titles for token in title.tokens}
        repeated = phrase.repeats is not None and self._is_put_as_a_limit(phrase.repeats)
        return repeated or bool(around & lexicon.LIMIT_CUES)

    def _differences(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        signed = phrase.token.text.startswith(("+", "-", "−", "–"))
        first = phrase.repeats or phrase
        direction = _direction(first)
        if not (signed or _may_be_a_change(first)):
            return
        named = self._evidence.named(phrase.name, figure, "difference")
        margins = [each for each in self._evidence.of_kind("difference") if each.anonymous]
        for source in named if phrase.name and named else margins:
            size = replace(
                figure, value=figure.value if signed or source.value > 0 else -figure.value
            )
            if self._matches(phrase, size, source) and direction * source.value >= 0:
                yield source

    def _in_texts(self, phrase: Phrase, figure: Figure) -> Iterator[Source]:
        name = keys_of(figure.name) if figure.name else phrase.name
        computed = self._evidence.named(name, figure, "result")
        telling = self._evidence.labelled_words.intersection((*name, *self._called(phrase)))
        said = set(phrase.own) - lexicon.FILLERS
        for source in self._evidence.of_kind("text", "request"):
            if not self._matches(phrase, figure, source):
                continue
            overlap = len(source.words & said)
            if (source.kind == "text" and _words_of(phrase.statement.text) == _words_of(
                source.passage
            )) or (
                not figure.units
                and phrase.after(1)[:1] == [*phrase.noun[-1:]] != []
                and source.words.issuperset(phrase.noun)
            ):
                yield source
            elif source.kind == "request" and computed and not phrase.is_condition:
                # What was asked for is not what was found.
                continue
            elif telling and not phrase.is_condition:
                synonyms = (names for each in computed for names in each.names)
                if telling <= source.words or any(
                    each <= source.words for each in synonyms if telling <= each
                ):
                    yield source
            elif not self._outscored(phrase, figure, overlap):
                if overlap or source.anonymous or not self._has_foreign_subject(phrase):
                    yield source

    def _outscored(self, phrase: Phrase, figure: Figure, overlap: int) -> bool:
        """Whether the figure's words fit another number of a tool's text better."""
        said = set(phrase.own) - lexicon.HARMLESS
        return not phrase.is_condition and any(
            len(source.words & said) > overlap
            for source in self._evidence.of_kind("text")
            if not source.anonymous
        )


def _words_of(text: str) -> list[str]:
    return text.lower().strip(" .").split()


def _must_be_a_change(phrase: Phrase) -> bool:
    first = phrase.repeats or phrase
    by = first.before(1) == ["by"] and bool(_direction(first))
    return by or bool(lexicon.COMPARATIVES.intersection(first.after(1)))


def _may_be_a_change(phrase: Phrase) -> bool:
    lead = phrase.before(2)
    touching = {*lead[:1], *phrase.after(1), *(lead[1:] if lead[:1] in (["of"], ["is"]) else ())}
    changes = lexicon.UP | lexicon.DOWN | {"by"}
    return bool(touching & changes or (phrase.nearby | set(phrase.after(2))) & lexicon.CHANGE_NOUNS)


def _direction(phrase: Phrase) -> int:
    """Up or down, by the nearest word that says."""
    for word in (*phrase.after(1), *phrase.before(12)):
        if sign := (word in lexicon.UP) - (word in lexicon.DOWN):
            return sign
    return 0


def _comparison_holds(
    phrase: Phrase, limit: float, values: Sequence[float], reach: int = 4
) -> bool:
    """ "Fuel is under 9 t" is a claim about the fuel, unless it is put as a demand."""
    lead = phrase.before(6)
    near = next((word for word in lead[:reach] if word in lexicon.ABOVE | lexicon.BELOW), None)
    if near is None or not values or lexicon.OBLIGATIONS.intersection(phrase.before(12)):
        return True
    if lexicon.LIMIT_NOUNS.intersection(lead[lead.index(near) :]):
        return True
    above = (near in lexicon.ABOVE) != bool(lexicon.NEGATIONS.intersection(lead))
    return any(value >= limit if above else value <= limit for value in values)
