"""What a text says of two recorded values: how far apart they are, and which is the larger."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers.fields import Field
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.evidence import Evidence, foremost
from agent_mcp.swarm.answers.receipts.phrases import Phrase, chunks_of, form_of
from agent_mcp.swarm.answers.receipts.rounding import could_be, renders
from agent_mcp.swarm.answers.receipts.sources import Source, differences, share_of
from agent_mcp.swarm.answers.receipts.statements import Statement, Token
from agent_mcp.swarm.answers.text import labelled

_ANY_FIGURE = Figure(1, 0, 0)
_MOST_POINTS_COMPARED = 100
_SIDES = ("above", "below", "under", "over", "exceed", "<", ">", "≤", "≥")
_CLAUSE_BREAKS = (";", ":", ",", "and", "but", "while", "whereas", "becaus", "since", "so", "or")
_DEGREES = keys("well far slightly comfortably just only still barely safely")


class _Mention(NamedTuple):
    place: int
    """Where the text gives the value, or names its tool or point; -1 where it does neither."""
    source: Source


class Relations:
    def __init__(
        self,
        evidence: Evidence,
        phrases: Mapping[Statement, list[Phrase]],
        found: Mapping[Phrase, Source],
    ) -> None:
        """`found` has the source of each figure that the record holds as it stands."""
        self._evidence, self._phrases, self._found = evidence, phrases, found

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
                start = _value_in(base.source, value.source)
                for change in differences(value.source.field, start, base.source.field.address):
                    size = replace(change.field, value=abs(change.value))
                    if direction * change.value >= 0 and (
                        _is_rounded(phrase, figure, size)
                        or cues.is_an_agreement(phrase) * _is_just_above(figure, size.value, change)
                    ):
                        yield change

    def _pairs(self, phrase: Phrase) -> Iterator[tuple[_Mention, _Mention]]:
        """Two values that are given beside the figure, or the only two that it can be about."""
        statement = phrase.statement
        given = self._given(statement) or [e for a in statement.above[:1] for e in self._given(a)]
        figure = _ANY_FIGURE if phrase.figure.unit == "percent" else phrase.figure
        named = self._evidence.named(phrase.name, figure, "result")
        for first, second in combinations(given, 2):
            about = not named or not first.source.words.isdisjoint(phrase.name)
            if about and _are_comparable(first.source, second.source):
                yield first, second
        results = self._evidence.of_kind("result")
        beside = [each.source for each in given if each.source.kind == "result"]
        for meant in named[:1] or beside[-1:] or foremost(results)[:1]:
            alike = [each for each in results if each.quantity == meant.quantity]
            if len(left := self._narrowed(alike, _tokens_about(statement))) == 2:
                yield left[0], left[1]

    def _given(self, statement: Statement) -> list[_Mention]:
        cells = statement.row.cells if statement.row else [statement]
        return [
            _Mention(phrase.token.start, self._found[phrase])
            for cell in cells
            for phrase in self._phrases[cell]
            if phrase in self._found and not phrase.repeats
            if self._found[phrase].kind in ("result", "given", "limit")
        ]

    def _narrowed(self, sources: list[Source], tokens: Sequence[Token]) -> list[_Mention]:
        """The distinct values at the points, rows and tools that the tokens mention."""
        if not sources:
            return []
        places = dict.fromkeys(sources, -1)
        for mark in {mark.path for source in sources for mark in source.marks}:
            if not mark.startswith("arguments.") or len(self._evidence.marks[mark]) < 2:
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
            {each.value: _Mention(places[each], each) for each in kept}.values(),
            key=lambda mention: mention.place,
        )

    def _shares(self, phrase: Phrase, of: tuple[str, ...]) -> Iterator[Source]:
        lead = phrase.statement.tokens[phrase.clause.start : phrase.index]
        said = {token.key for token in lead} | phrase.title_words
        given = [each.source for each in self._given(phrase.statement)]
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
        wholes = limits or self._evidence.named(of, _ANY_FIGURE, "result", "given")
        if not wholes and lexicon.HARMLESS.issuperset(of):
            wholes = [*given, *foremost(self._evidence.of_kind("result"))]
        for whole in (each for each in wholes if not each.detail and each.value):
            watched = [
                e for e in self._evidence.of_kind("result") if e.value in whole.compared_with
            ]
            for part in watched if len(watched) == 1 else parts:
                if _are_comparable(part, whole):
                    share = share_of(part.field, _value_in(whole, part), whole.field.address)
                    if _is_rounded(phrase, phrase.figure, share.field):
                        yield share

    def complaint(self, statement: Statement) -> str | None:
        """Why the statement's "higher than" or "rises to" is not so, if it is not."""
        forms = [form_of(token) for token in statement.tokens]
        if lexicon.MODALS.intersection(forms):
            return None
        for value, sign, base in (*self._trends(statement), *self._comparisons(statement, forms)):
            if _are_comparable(value, base) and sign * (value.value - _value_in(base, value)) < 0:
                known = (labelled(each.field, " is ").text for each in (value, base))
                return f"it is the other way round: {', and '.join(known)}"
        complaints = (
            check(statement, clause)
            for clause in _clauses(forms)
            if lexicon.NEGATIONS.isdisjoint(forms[clause.start : clause.stop])
            for check in (self._of_sign, self._of_extreme, self._of_slope)
        )
        return next(filter(None, complaints), None)

    def _of_sign(self, statement: Statement, clause: range) -> str | None:
        for index in clause[1:]:
            sign = {"positive": 1, "negative": -1}.get(statement.tokens[index].text.lower())
            if sign and statement.tokens[index - 1].text in lexicon.COPULAS:
                source = self._side(statement, range(clause.start, index), leading=True)
                if source and sign * source.value < 0:
                    return labelled(source.field, " is ").text
        return None

    def _of_extreme(self, statement: Statement, clause: range) -> str | None:
        """That X is highest at a point must hold along one line of the study at least."""
        tokens = statement.tokens[clause.start : clause.stop]
        said = {token.key for token in tokens}
        sign = bool(said & lexicon.GREATEST) - bool(said & lexicon.LEAST)
        if not sign or any(each.source.kind == "result" for each in self._given(statement)):
            return None
        for chunk in chunks_of(statement.tokens):
            named = self._evidence.named(chunk.words, _ANY_FIGURE, "result")
            points = [each for each in named if _point_of(each)]
            if len({each.value for each in points}) > 2:
                meant = self._narrowed(points, tokens)
                if all(_is_beaten(each.source, points, sign, tokens) for each in meant):
                    return f"it is {'greater' if sign > 0 else 'less'} at another point"
                break
        return None

    def _of_slope(self, statement: Statement, clause: range) -> str | None:
        """That X rises with Y must hold between some two points."""
        tokens = statement.tokens[clause.start : clause.stop]
        forms = [form_of(token) for token in tokens]
        if "with" not in forms or "#" in forms:
            return None
        joint = forms.index("with")
        sign, against = (cues.trend_of(words) for words in (forms[:joint], forms[joint:]))
        subjects = (each.words for each in chunks_of(tokens[:joint]))
        named = (self._evidence.named(words, _ANY_FIGURE, "result") for words in subjects)
        points = [each for each in next(filter(None, named), []) if _point_of(each)]
        slopes = [
            (second.value - first.value) * (_point_of(second)[axis].value - mark.value)
            for first, second in combinations(points[:_MOST_POINTS_COMPARED], 2)
            for axis, mark in _point_of(first).items()
            if _moves(first, second) == {axis}
            and keys(mark.label.label).intersection(forms[joint:])
        ]
        is_false = slopes and all(sign * (against or 1) * slope < 0 for slope in slopes)
        return "the study's points show the opposite" if is_false else None

    def _trends(self, statement: Statement) -> Iterator[tuple[Source, int, Source]]:
        """In "it falls from A to B", "it is A and then falls to B"."""
        by_quantity: dict[object, list[Phrase]] = {}
        for phrase in self._phrases[statement]:
            if (source := self._found.get(phrase)) and source.kind == "result":
                by_quantity.setdefault(source.quantity, []).extend([phrase] * (not phrase.repeats))
        for first, second in (pair for each in by_quantity.values() for pair in pairwise(each)):
            if second.before(1) in (["to"], ["→"], ["->"]):
                opening = cues.trend_before(first) if "from" in first.before(3) else 0
                yield self._found[second], cues.trend_before(second) or opening, self._found[first]
            elif second.before(1) == ["from"]:
                yield self._found[first], cues.trend_before(second), self._found[second]

    def _comparisons(
        self, statement: Statement, forms: list[str]
    ) -> Iterator[tuple[Source, int, Source]]:
        for clause, index in ((each, index) for each in _clauses(forms) for index in each):
            form, start, end = forms[index], clause.start, clause.stop
            if form in lexicon.COMPARATIVES and "than" in forms[index:end]:
                after = forms.index("than", index)
            elif form in _SIDES:
                after = index
            else:
                continue
            value = self._side(statement, range(start, after), leading=True)
            base = self._side(statement, range(after + 1, end), leading=False)
            sign = (form in lexicon.UP or form in lexicon.ABOVE) * 2 - 1
            if value and base and lexicon.NEGATIONS.isdisjoint(forms[start:index]):
                yield value, sign, base

    def _side(self, statement: Statement, span: range, leading: bool) -> Source | None:
        """The one value that a side of a comparison gives, or names."""
        tokens = statement.tokens[span.start : span.stop]
        phrases = [each for each in self._phrases[statement] if each in self._found]
        values = [p for p in phrases if self._found[p].kind in ("result", "given", "limit")]
        values = [p for p in values if not (p.repeats or cues.is_a_circumstance(p, self._found[p]))]
        if inside := [each for each in values if each.index in span]:
            return self._found[inside[-1 if leading else 0]]
        if leading and all(token.kind == "link" or token.key in _DEGREES for token in tokens):
            earlier = [each for each in values if each.index < span.start]
            return self._found[earlier[0]] if len(earlier) == 1 else None
        for chunks, borrowed in ((chunks_of(tokens), False), (chunks_of(statement.tokens), True)):
            for chunk in chunks:
                words = [word for word in chunk.words if word not in lexicon.COMPARATIVES]
                named = self._evidence.named(words, _ANY_FIGURE, "result", "given")
                named = [each for each in named if each.kind == "result"] or named
                if named and not chunk.governed:
                    opening = [p.token for p in phrases[:1] if p.index < 2 and p.is_condition]
                    return self._the_one(named, words, [*opening, *tokens], borrowed)
        # Between two tools, it is their first result that is compared.
        firsts = foremost(self._evidence.of_kind("result"))
        is_one_quantity = len({each.quantity for each in firsts}) == 1
        return self._the_one(firsts, (), tokens, borrowed=True) if is_one_quantity else None

    def _the_one(
        self, named: list[Source], words: Iterable[str], tokens: list[Token], borrowed: bool
    ) -> Source | None:
        left = self._narrowed(named, tokens)
        left = [each for each in left if each.place >= 0] or ([] if borrowed else left)
        if len(left) != 1:
            return None
        source = left[0].source
        foreign = set(words) - source.words - source.tags - lexicon.GENERIC
        return None if (foreign or source.per) and left[0].place < 0 else source


def _clauses(forms: list[str]) -> list[range]:
    breaks = [-1, *(i for i, form in enumerate(forms) if form in _CLAUSE_BREAKS), len(forms)]
    return [range(start + 1, end) for start, end in pairwise(breaks)]


def _point_of(source: Source) -> dict[str, Field]:
    return {mark.path: mark for mark in source.marks if mark.path.startswith("arguments.")}


def _moves(source: Source, other: Source) -> set[str]:
    """The axes on which two points differ."""
    here, there = _point_of(source), _point_of(other)
    return {axis for axis in here.keys() & there.keys() if here[axis].value != there[axis].value}


def _is_beaten(source: Source, rivals: list[Source], sign: int, tokens: list[Token]) -> bool:
    """Along every axis on which the tokens place it."""
    point = _point_of(source)
    figures = [figure for token in tokens for figure in token.readings]
    varied = set().union(*(_moves(source, rival) for rival in rivals))
    axes = [path for path in varied if any(renders(figure, point[path]) for figure in figures)]
    better = [_moves(source, rival) for rival in rivals if sign * rival.value > sign * source.value]
    return bool(axes) and all({path} in better for path in axes)


def _tokens_about(statement: Statement) -> list[Token]:
    return statement.row.tokens if statement.row else statement.tokens


def _in_order(
    pair: tuple[_Mention, _Mention], statement: Statement
) -> list[tuple[_Mention, _Mention]]:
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


def _is_just_above(figure: Figure, size: float, change: Source) -> bool:
    """Values 3.2% apart agree "within 4%"."""
    bounds = figure.values_in(change.unit) if could_be(figure, change.field) else []
    return any(size <= bound <= 2 * size for bound in bounds)


def _value_in(source: Source, other: Source) -> float:
    value = convert(source.value, source.unit, other.unit)
    assert value is not None
    return value


def _are_comparable(first: Source, second: Source) -> bool:
    if first.value == second.value or convert(1, first.unit, second.unit) is None:
        return False
    # Pure numbers are of one kind only where their names say so.
    return bool(first.unit or first.words & second.words - lexicon.GENERIC)
