"""Whether "higher than", "falls to" or "lowest at" is so, whatever the figures beside it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from agent_mcp.swarm.answers.fields import Field
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.evidence import foremost
from agent_mcp.swarm.answers.receipts.mentions import (
    ANY_FIGURE,
    Mentions,
    are_comparable,
    value_in,
)
from agent_mcp.swarm.answers.receipts.phrases import Phrase, chunks_of, form_of
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source
from agent_mcp.swarm.answers.receipts.statements import Statement, Token
from agent_mcp.swarm.answers.text import labelled

_MOST_POINTS_COMPARED = 100
_SIDES = ("above", "below", "under", "over", "exceed", "<", ">", "≤", "≥")
_CLAUSE_BREAKS = (";", ":", ",", "and", "but", "while", "whereas", "becaus", "since", "so", "or")
_DEGREES = keys("well far slightly comfortably just only still barely safely")


class Comparisons:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._evidence = mentions, mentions.evidence
        self._phrases, self._found = mentions.phrases, mentions.found

    def complaint(self, statement: Statement) -> str | None:
        """Why the statement's "higher than" or "rises to" is not so, if it is not."""
        forms = [form_of(token) for token in statement.tokens]
        if lexicon.MODALS.intersection(forms):
            return None
        for value, sign, base in (*self._trends(statement), *self._comparisons(statement, forms)):
            if are_comparable(value, base) and sign * (value.value - value_in(base, value)) < 0:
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
        if not sign or any(
            each.source.kind == "result" for each in self._mentions.given(statement)
        ):
            return None
        for chunk in chunks_of(statement.tokens):
            named = self._evidence.named(chunk.words, ANY_FIGURE, "result")
            points = [each for each in named if _point_of(each)]
            if len({each.value for each in points}) > 2:
                meant = self._mentions.narrowed(points, tokens)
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
        if not sign:
            return None
        subjects = (each.words for each in chunks_of(tokens[:joint]))
        named = (self._evidence.named(words, ANY_FIGURE, "result") for words in subjects)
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
            if (
                (source := self._found.get(phrase))
                and source.kind == "result"
                and not phrase.repeats
            ):
                by_quantity.setdefault(source.quantity, []).append(phrase)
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
                named = self._evidence.named(words, ANY_FIGURE, "result", "given")
                named = [each for each in named if each.kind == "result"] or named
                if named and not chunk.governed:
                    opening = [p.token for p in phrases[:1] if p.index < 2 and p.is_condition]
                    return self._the_one(named, words, [*opening, *tokens], borrowed)
        # Between two tools, it is their first result that is compared.
        firsts = foremost(self._evidence.of_kind("result"))
        is_one_quantity = len({each.quantity for each in firsts}) == 1
        return self._the_one(firsts, (), tokens, borrowed=True) if is_one_quantity else None

    def _the_one(
        self, named: list[Source], words: Sequence[str], tokens: list[Token], borrowed: bool
    ) -> Source | None:
        left = self._mentions.narrowed(named, tokens)
        left = [each for each in left if each.place >= 0] or ([] if borrowed else left)
        if len(left) != 1:
            return None
        source = left[0].source
        foreign = set(words) - source.words - source.tags - lexicon.GENERIC
        is_exact = not (foreign or source.per) and any(name <= {*words} for name in source.names)
        return source if is_exact or left[0].place >= 0 else None


def _clauses(forms: list[str]) -> list[range]:
    breaks = [-1, *(i for i, form in enumerate(forms) if form in _CLAUSE_BREAKS), len(forms)]
    return [range(start + 1, end) for start, end in pairwise(breaks)]


def _point_of(source: Source) -> dict[str, Field]:
    return {mark.path: mark for mark in source.marks if mark.is_argument}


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
