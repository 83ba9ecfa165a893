"""The words of a request that its plan does not account for.

Any of them may be a condition that no tool honours, and a plan that ignored it would answer
another question than the one that was asked.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import (
    EXAMPLE,
    FIELD,
    is_terse,
    stems_of,
)
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.scope import Scope
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.builtin_planner.unhonoured import unhonoured
from agent_mcp.swarm.builtin_planner.word_meanings import neighbours_of
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import stem
from agent_mcp.toolbox.spec import ToolSpec

_SMALL_TALK, _MARGIN, _SYNONYM = 0.5, 0.1, 0.74
"""Cosine similarities between single words."""
_COMMON_TO_TOOLS = 3
_MOST_WORDS = 24


def phrases_of(tokens: Sequence[Token], text: str) -> list[str]:
    """The tokens as the request has them, neighbours joined."""
    spans: list[tuple[int, int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        joins = spans and token.start <= spans[-1][1] + 1
        spans.append((spans.pop()[0] if joins else token.start, token.end))
    return list(dict.fromkeys(text[start:end] for start, end in spans))


def cannot_honour(phrases: list[str], tools: Sequence[ToolSpec]) -> str:
    quoted = joined([f'"{phrase}"' for phrase in phrases], "or")
    plan = f"I would run {joined([tool.name for tool in tools])}, but" if tools else "I"
    return (
        f"{plan} found no way to take account of {quoted}. "
        'Rephrase the request, or say "go ahead" to run it without that.'
    )


@dataclass
class Audit(Scope):
    conversation: Conversation
    strict: bool = False
    """For a tool that the request does not name: no word is then taken for small talk."""

    def leftovers(self) -> list[Token]:
        tokens = (t for t in self.conversation.reading.tokens if not self.conversation.waives(t))
        found = (word for token in tokens for word in self._unexplained(token))
        return list(dict.fromkeys(islice(found, _MOST_WORDS)))

    def _unexplained(self, token: Token) -> list[Token]:
        if token.kind == "word" and token.word[0].isdigit():
            return [] if english.COUNTING.fullmatch(token.word) else [token]
        if token.spent or len(token.word) < 2 or not token.stems:
            return []
        if self.conversation.file_words.issuperset(token.stems) and not token.slots("parameter"):
            return []
        if words := unhonoured(token, self):
            return words
        return [] if self._is_explained(token) or self._is_harmless(token) else [token]

    def _is_explained(self, token: Token) -> bool:
        # A word before a result must be known to a tool that gives it: "field length".
        giving = [slot.tool for slot in self.own(token.after(), "result")]
        users = self.catalogue.users.get(token.stems[0], {})
        if (
            giving
            and token.kind == "word"
            and token.is_telling
            and users
            and not (token.is_a_verb or users.keys() & giving)
        ):
            return False
        # Where a word narrows the request, it is not enough that some field's name holds it.
        narrows = token.before(english.ARTICLES).word == "of" or token.after().kind == "term"
        least = EXAMPLE if narrows or is_in_a_condition(token) else FIELD
        return bool(
            not token.is_telling
            or token.is_a_unit
            or self.is_the_subject(token)
            or self.conversation.file_words.issuperset(token.stems)
            or (token.is_object and token.tools)
            or all(self.knows(word, least) for word in token.stems)
            or any(meaning.tool in self.tools for meaning in token.meanings)
            or any(stems_of(slot).issuperset(token.stems) for slot in self._slots_beside(token))
            or (token.text.istitle() and token.before({",", "!", "\n"}).word in english.GREETINGS)
        )

    def _slots_beside(self, token: Token) -> Iterator[Slot]:
        """Two names of one thing may overlap: "pitching moment" and "moment coefficient"."""
        for other in (token.before(), token.after()):
            yield from (*self.own(other, "parameter"), *self.own(other, "result"))
            if other.quantity:
                yield from self.catalogue.parameters_named(other.quantity.name or "")

    def _is_harmless(self, token: Token) -> bool:
        """Whether a word that the plan's tools lack is small talk, or another name for theirs."""
        if token.word in english.DEGREE_WORDS or token.stems[0] in english.NEVER_IDLE:
            return False
        is_a_condition = is_in_a_condition(token)
        users = min(len(self.catalogue.users.get(word, ())) for word in token.stems)
        if users or token.kind == "term":
            # A terse tool has too few words of its own, so those of its neighbours count.
            enough = 1 if all(map(is_terse, self.tools)) else _COMMON_TO_TOOLS
            return users >= enough and not (is_a_condition or self.strict)
        # The embedding of a very short word says little.
        if len(token.word) < 4 or not (near := neighbours_of(token.word, self.catalogue)):
            return False
        # Opposites lie close too, and often share an ending: subsonic, supersonic.
        if near.technical > _SYNONYM and near.technical_word[-5:] != token.word[-5:]:
            return self.knows(stem(near.technical_word))
        if self.strict:
            return False
        if _is_in_an_aside(token):
            return near.everyday > near.technical + _MARGIN * is_a_condition
        return not is_a_condition and near.everyday > max(_SMALL_TALK, near.technical + _MARGIN)


def _is_in_an_aside(token: Token) -> bool:
    """A clause about the writer, which asks for nothing: "My boss keeps nagging me"."""
    clause = token.whole_segment()
    opening = [re.split("['’]", other.word)[0] for other in clause if other.kind != "mark"][:2]
    asks = any(other.quantity or other.tools or other.slots("result") for other in clause)
    return not asks and not english.SOCIAL_STARTS.isdisjoint(opening)


def is_in_a_condition(token: Token) -> bool:
    for other in token.earlier_in_segment()[:4]:
        if other.word in english.CONDITION_STARTS or other.quantity:
            return True
        if not other.stems and other.word not in english.ARTICLES | {"-", "of"}:
            break
    return english.is_negation(token.before().word)
