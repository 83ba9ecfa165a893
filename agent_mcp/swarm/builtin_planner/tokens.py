"""The pieces that a request is cut into."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice, takewhile
from typing import Literal

from agent_mcp.quantities import Quantity
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Meaning, all_stems, slots_in
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

_REACH = 30
"""How far a word is looked for within a segment, so that a long one takes linear time."""


@dataclass(eq=False)
class Token:
    kind: Literal["word", "mark", "term", "value", "file", "name", "quotation", "edge"]
    """A term is a phrase that some tool declares; a name is that of a particular subject."""
    text: str
    start: int
    end: int
    word: str = ""
    """In lower case, with a slip of the keys mended."""
    meanings: list[Meaning] = field(default_factory=list)
    quantity: Quantity | None = None
    sentence: int = -1
    phase: int = -1
    """How many times the request has said "then" or "also"."""
    stage: int = -1
    """Stages follow one another: "this, then that"."""
    clause: int = -1
    """A clause is a stage, or a part of one with a verb of its own: "do this and do that"."""
    segment: int = -1
    """Segments are what commas and "and" part."""
    is_used: bool = False
    """Accounted for, as a label, a comparison or the object of a negation."""
    is_linked: bool = False
    """Names an earlier result that the plan now being tried takes as a value."""
    is_a_verb: bool = False
    """The order that opens a clause."""
    is_a_unit: bool = False
    """A unit with no figure, as in "give it in pounds"."""
    is_object: bool = False
    """Names what is worked on, and asks for no tool: "run it on this geometry"."""
    _previous: "Token | None" = field(default=None, repr=False)
    _next: "Token | None" = field(default=None, repr=False)

    @cached_property
    def stems(self) -> list[str]:
        return content_stems(self.word)

    @cached_property
    def all_stems(self) -> frozenset[str]:
        return all_stems(self.word)

    @cached_property
    def is_significant(self) -> bool:
        """Whether it is a word or term that could bear on what is computed."""
        # A declared name is no everyday word for sharing its stem: "RANS" and "ran".
        if any(meaning.phrase.lower() == self.word for meaning in self.meanings):
            return bool(self.stems) and self.word not in english.everyday_words()
        return bool(self.stems) and not english.is_everyday(self.word)

    @property
    def lead(self) -> str:
        """The word before it, articles aside: the "at" of "at the top"."""
        return self.before(english.ARTICLES).word

    @property
    def is_last(self) -> bool:
        """Whether it ends its segment."""
        return self.after().segment != self.segment

    @property
    def denies(self) -> bool:
        """Whether it is a "not", or opens an exception: "rather than", "everything but"."""
        if self.word == "but":
            has_all = english.EVERY.intersection(t.word for t in self.before().whole_segment())
            return bool(has_all and self.after(english.ARTICLES).stems)
        is_a_pair = f"{self.word}-{self.after().word}" in english.NEGATING_PAIRS
        return is_a_pair or english.is_negation(self.word)

    @property
    def holders(self) -> list["Token"]:
        """The words beside it which say that it is to stay as it is: "keeping the span"."""
        before, rest = self.before(english.ARTICLES), self._in_segment(self.later())
        is_the_old_one = before.word in english.USUAL and before.lead in ("with", "around", "using")
        leading = [before] if is_the_old_one or before.word in english.KEEPING else []
        said = [*takewhile(lambda t: t.word in english.STAYING | {"is", "are", "it", "the"}, rest)]
        # "It stays under 5 m" is a limit, and "it stays as it is" is not.
        keeping = english.STAYING if said == rest else english.HOLDING
        return leading + said if any(t.word in keeping for t in said) else leading

    @property
    def is_in_a_question(self) -> bool:
        """Whether its segment asks for something, and gives no value."""
        segment = self.whole_segment()
        asks = any(token.word.partition(" ")[0] in english.ASKING for token in segment[:3])
        return asks and not any(token.quantity for token in segment)

    @cached_property
    def tools(self) -> list[ToolSpec]:
        return [meaning.tool for meaning in self.meanings if meaning.role == "tool"]

    @property
    def is_a_proper_name(self) -> bool:
        """Whether it is a tool's own name, such as "SU2", and not a word for its job."""
        names = (meaning for meaning in self.meanings if meaning.role == "tool")
        return any(name.phrase == name.tool.name or not name.phrase.islower() for name in names)

    @property
    def meanings_as_written(self) -> list[Meaning]:
        """Its meanings, by exact spelling if any: "weights" and "weight" share only a stem."""
        exact = [meaning for meaning in self.meanings if meaning.phrase.lower() == self.word]
        return exact if exact and " " not in self.word else self.meanings

    @property
    def names_a_job(self) -> bool:
        """Whether it asks for a tool or a result, and is no mere label."""
        return not self.is_used and bool(self.tools or self.slots("result"))

    @property
    def can_be_varied(self) -> bool:
        """Whether it names one of the things that some study can be told to vary."""
        return any(slot.is_list and slot.tool.is_skill for slot in self.slots("choice"))

    @property
    def opposed(self) -> set[Slot]:
        """The parameters whose negative it names."""
        return {meaning.slot for meaning in self.meanings if meaning.slot and meaning.is_opposite}

    def slots(self, role: str) -> list[Slot]:
        return slots_in(self.meanings, role)

    def earlier(self) -> Iterator["Token"]:
        """The tokens before it, nearest first."""
        token = self._previous
        while token:
            yield token
            token = token._previous

    def later(self) -> Iterator["Token"]:
        token = self._next
        while token:
            yield token
            token = token._next

    def earlier_in_segment(self) -> list["Token"]:
        return self._in_segment(self.earlier())

    def whole_segment(self) -> list["Token"]:
        return [*reversed(self.earlier_in_segment()), self, *self._in_segment(self.later())]

    def compound(self) -> list["Token"]:
        """The significant words that stand together with it, as in "flutter speed"."""

        def continues(other: Token) -> bool:
            is_a_joint = other.word == "-" and other.before().end == other.start
            within_joints = other.before().word == other.after().word == "-"
            is_a_noun = other.is_significant and not (other.is_a_verb or other.is_used)
            return is_a_noun or is_a_joint or within_joints

        earlier = [*takewhile(continues, islice(self.earlier(), _REACH))][::-1]
        later = takewhile(continues, islice(self.later(), _REACH))
        return [token for token in (*earlier, self, *later) if token.stems or token is self]

    def _in_segment(self, side: Iterator["Token"]) -> list["Token"]:
        return list(takewhile(lambda other: other.segment == self.segment, islice(side, _REACH)))

    def before(self, skipping: Collection[str] = ()) -> "Token":
        return next((token for token in self.earlier() if token.word not in skipping), _edge())

    def after(self, skipping: Collection[str] = ()) -> "Token":
        return next((token for token in self.later() if token.word not in skipping), _edge())


def _edge() -> Token:
    """What lies beyond either end of the request."""
    return Token("edge", "", -1, -1, is_used=True)


def chain(tokens: list[Token]) -> list[Token]:
    """Let each token know its neighbours, and its sentence, phase, stage and segment."""
    sentence = phase = stage = segment = 0
    for previous, token, following in zip(
        [None, *tokens], tokens, [*tokens[1:], None], strict=False
    ):
        ends = token.kind == "mark" and token.word in english.SENTENCE_ENDS
        sentence += ends
        phase += token.word in english.LATER or token.word == "also"
        stage += ends or token.word in english.STAGE_STARTS
        segment += ends or token.word in english.SEGMENT_STARTS
        token.sentence, token.phase, token.stage, token.segment = sentence, phase, stage, segment
        token._previous, token._next = previous, following
    return tokens


def plain_words(segment: list[Token]) -> list[Token]:
    """The segment without marks, and without the words that may stand before a verb."""
    return [t for t in segment if t.kind != "mark" and t.word not in english.BEFORE_A_VERB]


def _continues_a_list(token: Token) -> bool:
    """In "vary the length and pitch for …", the pitch is one more choice, and no order."""
    lists = {slot for slot in token.slots("choice") if slot.is_list}
    following = token.after()
    has_an_object = following.word in english.AFTER_A_VERB - {"to"} or following.slots("parameter")
    return not (has_an_object or lists.isdisjoint(token.before({",", "and"}).slots("choice")))


def mark_clauses(tokens: list[Token], verbs: Collection[str]) -> None:
    """Mark the verbs, and number the clauses. `verbs` are the stems of the tools' own."""
    clause = 0
    for _, members in groupby(tokens, key=lambda token: token.segment):
        segment = list(members)
        first = next(iter(plain_words(segment)), _edge())
        is_a_name = " " in first.word and bool(first.slots("parameter"))
        first.is_a_verb = bool(first.word) and (
            first.word.split()[0] in english.ORDERS
            or any(word in verbs for word in first.stems[:1])
            or bool(first.stems and first.after().word in english.AFTER_A_VERB and not is_a_name)
        )
        first.is_a_verb = first.is_a_verb and not _continues_a_list(first)
        asks = first.word in english.QUESTION_WORDS
        clause += first.is_a_verb or asks or segment[0].stage != segment[0].before().stage
        for token in segment:
            token.clause = clause
