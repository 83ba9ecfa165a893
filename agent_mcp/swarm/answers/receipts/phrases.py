"""Which words of a statement name each of its figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from agent_mcp.quantities import Figure, dimension_of
from agent_mcp.swarm.answers.naming import keys_of
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.statements import Statement, Token

_TO_A_NOUN: tuple[list[str], ...] = ([], ["of"], ["in"], ["as"], ["for"])
_VERSUS = (["versus"], ["vs"], ["against"])
_ARTICLES = ("a", "an", "the", "this", "that", "its", "these")


class Vocabulary:
    """What is known of names. This one knows no name, and takes any word for one."""

    def knows(self, words: Sequence[str], figure: Figure) -> bool:
        """Whether the words name something that the figure, by its unit, could be a value of."""
        return bool(words)

    def is_whole_name(self, words: Sequence[str]) -> bool:
        return False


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
    lead: tuple[str, ...] = ()
    """The words straight before it, whatever links them to it."""
    is_condition: bool = False
    is_uncertainty: bool = False
    repeats: "Phrase | None" = None
    """The figure that this one gives again in another unit."""
    name_span: range = range(0)

    @property
    def token(self) -> Token:
        return self.statement.tokens[self.index]

    @property
    def figure(self) -> Figure:
        return self.token.readings[0]

    @property
    def counted(self) -> tuple[str, ...]:
        """The noun that serves a bare number as its unit: "150 passengers"."""
        return self.noun if not self.figure.units and set(self.after(1)) <= set(self.noun) else ()

    @property
    def called(self) -> tuple[str, ...]:
        """The heads of what the figure is said outright to be."""
        of_noun = self.noun[:1] if self.after(1) == ["of"] else ()
        return (*self.subject[:1], *of_noun, *(self.own if self.statement.titles else ()))

    @property
    def per(self) -> list[str]:
        """What it is said to be per, in its name or straight after it."""
        forms = [form_of(self.statement.tokens[index]) for index in self.name_span]
        return [word for link, word in pairwise([*forms, "#", *self.after(2)]) if link == "per"]

    @property
    def title_words(self) -> set[str]:
        return {form_of(token) for title in self.statement.titles for token in title.tokens}

    def before(self, count: int) -> list[str]:
        """The nearest words and marks in front, nearest first, without fillers."""
        tokens = self.statement.tokens
        forms = (form_of(tokens[index]) for index in reversed(range(self.index)))
        return list(islice((form for form in forms if form not in lexicon.FILLERS), count))

    def after(self, count: int) -> list[str]:
        return [
            form_of(token)
            for token in self.statement.tokens[self.index + 1 : self.index + 1 + count]
        ]

    @property
    def clause(self) -> range:
        """The tokens around the figure, as far as the nearest breaks, the leading one included."""
        tokens = self.statement.tokens
        breaks = [
            index
            for index, token in enumerate(tokens)
            if token.text in lexicon.CLAUSE_BREAKS and tokens[index - 1].text != "according"
        ]
        # In "the reference (18.5)" and "comes to 18.5" the break parts nothing.
        lead = tokens[max(0, self.index - 2) : self.index]
        if len(lead) == 2 and lead[0].kind == "word" and lead[1].text in ("(", "to"):
            breaks.remove(self.index - 1)
        start = max((index for index in breaks if index < self.index), default=0)
        return range(start, min((i for i in breaks if i > self.index), default=len(tokens)))

    @property
    def nearby(self) -> set[str]:
        """Everything said in its clause, or in the titles of its cell."""
        return {form_of(self.statement.tokens[index]) for index in self.clause} | self.title_words


def form_of(token: Token) -> str:
    return "#" if token.kind == "figure" else token.key or token.text


def chunks_of(tokens: list[Token]) -> list[Chunk]:
    chunks: list[Chunk] = []
    for index, token in enumerate(tokens):
        if token.kind != "word" or token.key in lexicon.HEDGES:
            continue
        last = chunks[-1] if chunks else None
        between = [each.text for each in tokens[last.last + 1 : index]] if last else ["."]
        if last and index > 1 and _counts(*tokens[index - 2 : index]):
            between = ["."]  # In "two engines give" the name is over.
        onward = set(map(form_of, tokens[index + 1 : index + 2]))
        in_ratio = between == ["to"] and onward & {"ratio", "is"}
        past_the_head = last and not between and last.words[0] != tokens[last.last].key
        if last and (between in (["of"], ["of", "the"], ["per"]) or past_the_head):
            chunks[-1] = Chunk(last.first, index, (*last.words, token.key), last.governed)
        elif last and (not between or in_ratio):
            chunks[-1] = Chunk(last.first, index, (token.key, *last.words), last.governed)
        else:
            lead = [t.text for t in tokens[max(0, index - 3) : index] if t.text not in _ARTICLES]
            governed = bool(lead) and lead[-1] in lexicon.PREPOSITIONS
            chunks.append(Chunk(index, index, (token.key,), governed))
    return chunks


def _counts(number: Token, noun: Token) -> bool:
    figure = number.readings[-1] if number.readings else None
    is_bare = figure is not None and not (figure.units or figure.name) and figure.value.is_integer()
    return is_bare and noun.text.endswith("s") and noun.key != noun.text.lower()


def _with_whole_names(chunks: list[Chunk], tokens: list[Token], known: Vocabulary) -> list[Chunk]:
    """A preposition parts two names, except inside one: "fuel for the design range"."""
    joined = chunks[:1]
    for chunk in chunks[1:]:
        last = joined[-1]
        link = {token.text for token in tokens[last.last + 1 : chunk.first]} - set(_ARTICLES)
        words = (*last.words, *chunk.words)
        if link in ({"for"}, {"in"}, {"at"}) and known.is_whole_name(words):
            joined[-1] = Chunk(last.first, chunk.last, words, last.governed)
        else:
            joined.append(chunk)
    return joined


def read_phrases(
    statement: Statement, vocabulary: Vocabulary, read: Mapping[Statement, list[Phrase]]
) -> list[Phrase]:
    """`read` has the phrases of the statements before this one."""
    return _Reader(statement, vocabulary, read).phrases


class _Reader:
    def __init__(
        self, statement: Statement, vocabulary: Vocabulary, read: Mapping[Statement, list[Phrase]]
    ) -> None:
        self.read = read
        self.statement, self.tokens, self.knows = statement, statement.tokens, vocabulary.knows
        self.chunks = _with_whole_names(chunks_of(self.tokens), self.tokens, vocabulary)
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
        """As many names as figures go in order: "CL and CD are 0.52 and 0.030"."""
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
                and not any(each.index + 1 == names[0].first for each in self.phrases)
                and all(self._is_listed(a.last, b.first) for a, b in pairwise(names))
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
        after_verb = lead[:1] == ["at"] and lead[-1] in lexicon.VERBS_OF_BEING | {"in", "out"}
        # Nor is it one in "the climb accounts for 2 t", or in "L/D is high, at 17".
        after_verb |= lead == ["for", "accounts"] or (lead == ["at", ","] and not earlier)
        phrase.is_condition = bool(lexicon.CONDITIONAL.intersection(lead[:1])) and not after_verb
        following = self._following(phrase)
        phrase.noun = following.words if following else ()
        phrase.lead = near.words if near else ()
        phrase.own = (*phrase.noun, *(near.words if near and not phrase.is_condition else ()))
        touching = near if link in ([], ["of"], ["="], ["("]) else None
        if near and (link == ["of"] or _equates(link)):
            phrase.subject = near.words if touching or not near.governed else ()
        if phrase.figure.name:
            phrase.name, phrase.subject = keys_of(phrase.figure.name), ()
            phrase.own = phrase.name
            # In "cruise Mach 0.78" the first word is spoken for too.
            if touching and not link:
                self._take(phrase, touching)
                phrase.name = phrase.own
            phrase.is_condition = True
        elif lead[:1] == ["±"]:
            named = (c.words for c in reversed(free) if self.knows(c.words, phrase.figure))
            of = previous.name if previous and lead[1:] == ["#"] else next(named, ())
            phrase.name = phrase.own = (*sorted(lexicon.UNCERTAINTIES), *of)
            phrase.is_uncertainty = True
        elif previous and self._is_repetition(previous, phrase):
            phrase.name, phrase.repeats = previous.name, previous.repeats or previous
            phrase.own, phrase.is_condition = previous.own, previous.is_condition
        else:
            self._find_name(phrase, earlier, free, touching, following)

    def _following(self, phrase: Phrase) -> Chunk | None:
        chunk = next((chunk for chunk in self.chunks if chunk.first > phrase.index), None)
        if chunk is None or phrase.after(1) == ["the"]:
            return None
        link = self._between(phrase.index, chunk.first)
        closed = self._between(chunk.last, chunk.last + 2) == [")"]
        # In "of that, 5 kg is X" the figure is the subject.
        equated = link in (["is"], ["are"]) and phrase.before(1) in ([], [","], [";"], ["and"])
        if link not in _TO_A_NOUN and not (equated or (link == ["("] and closed)):
            return None
        # In "CL 0.52 CD 0.03" and "5 kg for a range of 9 km" the name is the next figure's.
        later = next((each for each in self.phrases if each.index > chunk.last), None)
        if not later or _counts(phrase.token, self.tokens[phrase.index + 1]):
            return chunk
        onward = self._between(chunk.last, later.index)
        touches = onward == ["of"] or (link != ["of"] and onward in ([], ["="], [":"]))
        spoken_for = touches and (later.figure.name or self.knows(chunk.words, later.figure))
        return None if spoken_for else chunk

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
        counted = phrase.counted
        ungoverned = [chunk for chunk in reversed(free) if not chunk.governed]
        governed = [chunk for chunk in reversed(free) if chunk.governed]
        stated = [chunk for chunk in ungoverned[:1] if chunk.words == phrase.subject]
        choices = [following if counted else None, touching, *stated, following]
        if not phrase.is_condition:
            choices += [*ungoverned, *governed]
        if following and not following.words[1:] and phrase.after(2)[1:] in (["is"], ["was"]):
            self.used.add(
                following
            )  # In "fuel for the 900 km trip is", the trip is not the subject.
        contrasts = earlier and not known(following) and phrase.before(1) in _VERSUS
        if contrasts and (names := [n for n in _names(earlier) if self.knows(n, phrase.figure)]):
            phrase.name = names[0]
        elif chosen := next(filter(known, choices), None):
            self._take(phrase, chosen)
            self.used.update([following] if following and known(following) else [])
            if (
                chosen is touching
                and not phrase.subject
                and known(following)
                and phrase.after(1) == ["of"]
            ):
                phrase.name = (*phrase.noun, *chosen.words)  # As in "the climb uses 2 t of fuel".
            elif chosen is not following and phrase.after(3)[::2] == ["(", ")"]:
                phrase.name += phrase.noun  # As in "CD: 0.03 (extrapolated)".
                phrase.subject = phrase.subject and phrase.name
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
        titles = tuple(word for title in self.statement.titles for word in self._free_words(title))
        phrase.own = phrase.own or titles
        names = [*_names(earlier), titles]
        for lead in self.statement.above[:2]:
            names += [self._free_words(lead), *_names(self.read[lead])]
        return next((name for name in names if self.knows(name, phrase.figure)), ())

    def _free_words(self, title: Statement) -> tuple[str, ...]:
        """The words that name none of the title's own figures."""
        taken = {index for phrase in self.read[title] for index in phrase.name_span}
        free = (chunk for chunk in chunks_of(title.tokens) if chunk.first not in taken)
        return tuple(w for chunk in sorted(free, key=lambda c: c.governed) for w in chunk.words)


def _names(phrases: list[Phrase]) -> list[tuple[str, ...]]:
    return [phrase.name for phrase in reversed(phrases) if not phrase.is_condition]


def _equates(link: list[str]) -> bool:
    """Whether the words between a name and a figure say that the one is the other."""
    verbs = lexicon.COPULAS | lexicon.VERBS_OF_BEING
    says_is = (
        link[:1] and link[0] in verbs and not (link[-1] == "at" and link[-2] in lexicon.COPULAS)
    )
    return bool(says_is) and (verbs | {"to", "at", "in", "out", "as"}).issuperset(link)


def _alike(first: Phrase, second: Phrase) -> bool:
    """Whether the second only continues the first one's list."""
    ends = first.token.readings[-1], second.token.readings[-1]
    return (ends[0].units, ends[0].name) == (ends[1].units, ends[1].name)
