"""Which words of a statement name each of its figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from agent_mcp.quantities import Figure, dimension_of
from agent_mcp.swarm.answers import lexicon
from agent_mcp.swarm.answers.naming import keys_of
from agent_mcp.swarm.answers.statements import Statement, Token

Knows = Callable[[Sequence[str], Figure], bool]
"""Whether these words name something that this figure, by its unit, could be a value of."""


@dataclass(frozen=True)
class Chunk:
    """Words that stand together: a name, with whatever adjectives and verbs touch it."""

    first: int
    last: int
    words: tuple[str, ...]
    """The head first: "span of the main wing" is span, wing, main."""
    governed: bool
    """After a preposition, as "reserves" is in "fuel without reserves"."""


@dataclass(eq=False)
class Phrase:
    """One figure, and what its statement says that it is."""

    statement: Statement
    index: int
    name: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    """The words on both sides of it, known or not."""
    subject: tuple[str, ...] = ()
    """What it is said outright to be: "X is 5", "an X of 5", "X: 5"."""
    noun: tuple[str, ...] = ()
    """The words straight after it: "150 passengers", "5 kg of X"."""
    is_condition: bool = False
    repeats: "Phrase | None" = None
    """The figure that this one gives again in another unit."""
    name_span: range = field(default=range(0))

    @property
    def token(self) -> Token:
        return self.statement.tokens[self.index]

    @property
    def figure(self) -> Figure:
        return self.token.readings[0]

    def before(self, count: int) -> list[str]:
        """The nearest words and marks in front, nearest first, without fillers."""
        earlier = reversed(self.statement.tokens[: self.index])
        return [form for token in earlier if (form := form_of(token)) not in lexicon.FILLERS][
            :count
        ]

    def after(self, count: int) -> list[str]:
        return [form_of(token) for token in self.statement.tokens[self.index + 1 :][:count]]

    @property
    def clause(self) -> range:
        """The tokens around the figure, as far as the nearest breaks, the leading one included."""
        tokens = self.statement.tokens
        breaks = [
            index for index, token in enumerate(tokens) if token.text in lexicon.CLAUSE_BREAKS
        ]
        # In "the reference (18.5)" and "comes to 18.5" the break parts nothing.
        if (
            self.index > 1
            and self.index - 1 in breaks
            and tokens[self.index - 1].text in ("(", "to")
        ):
            if tokens[self.index - 2].kind == "word":
                breaks.remove(self.index - 1)
        start = max((index for index in breaks if index < self.index), default=0)
        return range(start, min((i for i in breaks if i > self.index), default=len(tokens)))

    @property
    def nearby(self) -> set[str]:
        """Everything said in its clause, or in the titles of its cell."""
        tokens = [self.statement.tokens[index] for index in self.clause]
        tokens += [token for title in self.statement.titles for token in title.tokens]
        return set(map(form_of, tokens))


def form_of(token: Token) -> str:
    return "#" if token.kind == "figure" else token.key or token.text


def chunks_of(tokens: list[Token]) -> list[Chunk]:
    chunks: list[Chunk] = []
    for index, token in enumerate(tokens):
        if token.kind != "word" or token.key in lexicon.HEDGES:
            continue
        last = chunks[-1] if chunks else None
        between = [each.text for each in tokens[last.last + 1 : index]] if last else ["."]
        in_ratio = between == ["to"] and "ratio" in map(form_of, tokens[index : index + 2])
        if last and (between in (["of"], ["of", "the"]) or last.words[0] != tokens[last.last].key):
            if between in ([], ["of"], ["of", "the"]):
                chunks[-1] = Chunk(last.first, index, (*last.words, token.key), last.governed)
                continue
        if last and (not between or in_ratio):
            chunks[-1] = Chunk(last.first, index, (token.key, *last.words), last.governed)
        else:
            lead = [t.text for t in tokens[max(0, index - 3) : index] if t.text not in _ARTICLES]
            governed = bool(lead) and lead[-1] in lexicon.PREPOSITIONS
            chunks.append(Chunk(index, index, (token.key,), governed))
    return chunks


_ARTICLES = ("a", "an", "the", "this", "that", "its", "these")


def read_phrases(statement: Statement, knows: Knows) -> list[Phrase]:
    return _Reader(statement, knows).phrases


class _Reader:
    def __init__(self, statement: Statement, knows: Knows) -> None:
        self.statement, self.tokens, self.knows = statement, statement.tokens, knows
        self.chunks = chunks_of(self.tokens)
        self.used: set[Chunk] = set()
        self.phrases = [
            Phrase(statement, index)
            for index, token in enumerate(self.tokens)
            if token.kind == "figure"
        ]
        self._pair_lists()
        for position, phrase in enumerate(self.phrases):
            if not phrase.name:
                self._read(phrase, self.phrases[:position])

    def _between(self, first: int, last: int) -> list[str]:
        forms = map(form_of, self.tokens[first + 1 : last])
        return [form for form in forms if form not in lexicon.FILLERS]

    def _take(self, phrase: Phrase, chunk: Chunk) -> None:
        phrase.name, phrase.name_span = chunk.words, range(chunk.first, chunk.last + 1)
        self.used.add(chunk)

    def _is_listed(self, first: int, last: int) -> bool:
        joint = self._between(first, last)
        return bool(joint) and lexicon.LIST_JOINTS.issuperset(joint)

    def _pair_lists(self) -> None:
        """ "CL and CD are 0.52 and 0.030": as many names as figures, in order."""
        runs: list[list[Phrase]] = []
        for phrase in self.phrases:
            if runs and self._is_listed(runs[-1][-1].index, phrase.index):
                runs[-1].append(phrase)
            else:
                runs.append([phrase])
        for run in (run for run in runs if len(run) > 1):
            names = [chunk for chunk in self.chunks if chunk.last < run[0].index][-len(run) :]
            if (
                len(names) == len(run)
                and all(
                    self._is_listed(a.last, b.first) for a, b in zip(names, names[1:], strict=False)
                )
                and all(any(self.knows(name.words, each.figure) for each in run) for name in names)
            ):
                for phrase, name in zip(run, names, strict=True):
                    self._take(phrase, name)
                    phrase.own = name.words

    def _read(self, phrase: Phrase, earlier: list[Phrase]) -> None:
        previous = earlier[-1] if earlier else None
        floor = previous.index if previous else -1
        free = [c for c in self.chunks if c.last < phrase.index and c not in self.used]
        near = free[-1] if free and free[-1].first > floor else None
        link = self._between(near.last, phrase.index) if near else ["#"]
        lead = phrase.before(2)
        phrase.is_condition = (
            bool(lead)
            and lead[0] in lexicon.CONDITIONAL
            and not (lead[0] == "at" and lead[-1] in lexicon.VERBS_WITH_AT)
        )
        following = self._following(phrase)
        phrase.noun = following.words if following else ()
        phrase.own = (*phrase.noun, *(near.words if near and not phrase.is_condition else ()))
        touching = near if link in ([], ["of"], ["="], ["("]) else None
        if near and link and (link == ["of"] or lexicon.COPULAS.issuperset(link)):
            phrase.subject = near.words if touching or not near.governed else ()
        if phrase.figure.name:
            phrase.name, phrase.subject = keys_of(phrase.figure.name), ()
            phrase.own = phrase.name
            # "cruise Mach 0.78"; but in "CL is Mach 0.78" the name is spoken for all the same.
            self.used.update([touching] if touching and not link else [])
            phrase.is_condition = True
        elif previous and self._is_repetition(previous, phrase):
            phrase.name, phrase.repeats = previous.name, previous.repeats or previous
            phrase.own, phrase.is_condition = previous.own, previous.is_condition
        else:
            self._find_name(phrase, earlier, free, touching, following)

    def _following(self, phrase: Phrase) -> Chunk | None:
        chunk = next((chunk for chunk in self.chunks if chunk.first > phrase.index), None)
        if chunk is None:
            return None
        link = self._between(phrase.index, chunk.first)
        closed = self._between(chunk.last, chunk.last + 2) == [")"]
        if link not in ([], ["of"], ["in"], ["as"], ["for"]) and not (link == ["("] and closed):
            return None
        # In "CL 0.52 CD 0.03" and "5 kg for a range of 9 km" the name is the next figure's.
        later = next((each for each in self.phrases if each.index > chunk.last), None)
        if (
            later
            and link != ["of"]
            and self._between(chunk.last, later.index) in ([], ["of"], ["="], [":"])
        ):
            if self.knows(chunk.words, later.figure) or later.figure.name:
                return None
        return chunk

    def _is_repetition(self, previous: Phrase, phrase: Phrase) -> bool:
        joint = self._between(previous.index, phrase.index)
        units = phrase.figure.unit, previous.figure.unit
        alike = dimension_of(units[0]) == dimension_of(units[1]) or "percent" in units
        return joint in (["("], ["or"], [",", "or"], ["/"], ["="]) and alike and len(set(units)) > 1

    def _find_name(
        self,
        phrase: Phrase,
        earlier: list[Phrase],
        free: list[Chunk],
        touching: Chunk | None,
        following: Chunk | None,
    ) -> None:
        def known(chunk: Chunk | None) -> bool:
            return chunk is not None and self.knows(chunk.words, phrase.figure)

        # A noun after a bare number is its unit, and settles the matter.
        counted = following and following.first == phrase.index + 1 and not phrase.figure.units
        ungoverned = [chunk for chunk in reversed(free) if not chunk.governed]
        governed = [chunk for chunk in reversed(free) if chunk.governed]
        stated = [chunk for chunk in ungoverned[:1] if chunk.words == phrase.subject]
        choices = [following if counted else None, touching, *stated, following]
        if not phrase.is_condition:
            choices += [*ungoverned, *governed]
        chosen = next(filter(known, choices), None)
        if chosen:
            self._take(phrase, chosen)
            self.used.update([following] if following and known(following) else [])
            if chosen is following and counted:
                phrase.subject = ()
            elif chosen is touching and chosen.governed:
                phrase.is_condition = True
        elif (
            earlier
            and self._is_listed(earlier[-1].index, phrase.index)
            and _alike(earlier[-1], phrase)
        ):
            phrase.name, phrase.is_condition = earlier[-1].name, earlier[-1].is_condition
        elif not phrase.is_condition:
            phrase.name = self._inherited(phrase, earlier)

    def _inherited(self, phrase: Phrase, earlier: list[Phrase]) -> tuple[str, ...]:
        """From an earlier figure, the titles of a cell, or what introduces the statement."""
        names = [each.name for each in reversed(earlier) if not each.is_condition]
        titles = [free_words(title, self.knows) for title in self.statement.titles]
        names.append(tuple(word for title in titles for word in title))
        for lead in self.statement.above[:2]:
            names += [free_words(lead, self.knows)]
            names += [
                each.name
                for each in reversed(read_phrases(_alone(lead), self.knows))
                if not each.is_condition
            ]
        if titles and not phrase.own:
            phrase.own = names[len([e for e in earlier if not e.is_condition])]
        return next((name for name in names if self.knows(name, phrase.figure)), ())


def _alike(first: Phrase, second: Phrase) -> bool:
    """Whether the second only continues the first one's list."""
    ends = first.token.readings[-1], second.token.readings[-1]
    return (ends[0].units, ends[0].name) == (ends[1].units, ends[1].name)


def _alone(statement: Statement) -> Statement:
    return Statement(statement.text, statement.start, statement.end, statement.tokens)


def free_words(statement: Statement, knows: Knows) -> tuple[str, ...]:
    """The words of a title that name none of its own figures."""
    reader = _Reader(_alone(statement), knows)
    free = sorted((c for c in reader.chunks if c not in reader.used), key=lambda c: c.governed)
    return tuple(word for chunk in free for word in chunk.words)
