"""The words of a request that its plan does not account for.

Any of them may be a condition that no tool honours, and a plan that ignored it would answer
another question than the one that was asked.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.back_references import refers_back
from agent_mcp.swarm.planning.catalogue import EXAMPLE, FIELD, Catalogue, is_terse
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.swarm.planning.word_meanings import neighbours_of
from agent_mcp.swarm.words import content_stems, stem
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
    quoted = english.joined([f'"{phrase}"' for phrase in phrases], "or")
    plan = f"I would run {english.joined([tool.name for tool in tools])}, but" if tools else "I"
    return (
        f"{plan} found no way to take account of {quoted}. "
        'Rephrase the request, or say "go ahead" to run it without that.'
    )


@dataclass
class Audit:
    conversation: Conversation
    catalogue: Catalogue
    tools: Sequence[ToolSpec]
    used: Collection[Slot]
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
        if self._has_a_degree_for_a_value(token):
            return [token.before(), token]
        if (
            self._points_at_a_value(token)
            or self._lacks_its_value(token)
            or self._is_a_bare_condition(token)
        ):
            return [token]
        return [] if self._is_explained(token) or self._is_harmless(token) else [token]

    @cached_property
    def _described(self) -> set[str]:
        return {word for slot in self.used for word in content_stems(slot.description)}

    @cached_property
    def _speakers(self) -> list[ToolSpec]:
        """The plan's tools, and the plain tools whose work its skills do."""
        facts = (fact for tool in self.tools if tool.is_skill for fact in tool.hints.provides)
        return [*self.tools, *(tool for fact in facts for tool in self.catalogue.providers(fact))]

    def _is_known(self, word: str, least: float = FIELD) -> bool:
        users = self.catalogue.users.get(word, {})
        return word in self._described or any(users.get(t, 0) >= least for t in self._speakers)

    def _own(self, token: Token, role: str) -> list[Slot]:
        return [slot for slot in token.slots(role) if slot.tool in self.tools]

    def _is_the_subject(self, token: Token) -> bool:
        return self.catalogue.subject_stems.issuperset(token.stems)

    def _is_a_skills_to_find(self, token: Token) -> bool:
        found = [s for s in self._own(token, "result") if s.is_headline]
        found += [slot for slot in self._own(token, "parameter") if slot.is_list]
        return any(t.is_skill and t in self.tools for t in (*token.tools, *(s.tool for s in found)))

    def _has_a_degree_for_a_value(self, token: Token) -> bool:
        """ "At maximum payload" and "with bigger engines" set a value without giving it."""
        degree, parameters = token.before(), self._own(token, "parameter")
        if (
            degree.word not in english.DEGREE_WORDS
            or degree.spent
            or self._is_a_skills_to_find(token)
        ):
            return False
        if any(slot in self.used for slot in parameters):
            return degree.before().word == "at"
        return bool(parameters) or self._is_the_subject(token)

    def _points_at_a_value(self, token: Token) -> bool:
        """ "At that angle", where no angle has been given."""
        if token.is_object or token.tools or self._is_the_subject(token) or not refers_back(token):
            return False
        numbers = (slot for slot in self.catalogue.numbers if slot.tool in self.tools)
        named = [slot for slot in numbers if slot.stems.issuperset(token.stems)]
        return bool(named) and not any(slot in self.used for slot in named)

    def _lacks_its_value(self, token: Token) -> bool:
        """ "At its empty weight", "which Mach", "per passenger", "engine weight"."""
        parameters, results = self._own(token, "parameter"), self._own(token, "result")
        if (
            token.tools
            or self._is_a_skills_to_find(token)
            or any(s in self.used for s in parameters)
        ):
            return False
        lead = token.before(english.ARTICLES).word
        if parameters and lead in ("which", "what"):
            return not any(slot.is_headline for slot in results)
        is_a_part = token.before().tools and not results and any(s.is_number for s in parameters)
        is_a_point = lead == "at" and token.slots("result") and not token.is_object
        return bool(is_a_part or is_a_point or (parameters and lead == "per"))

    def _is_a_bare_condition(self, token: Token) -> bool:
        """ "With step climbs" sets no parameter, though a tool's description has both words."""

        def is_in_the_phrase(other: Token) -> bool:
            joins = other.kind == "word" and not other.stems and other.word not in english.ARTICLES
            return (
                other.segment == token.segment
                and not joins
                and other.word not in english.ACCOMPANYING
            )

        opening = [token, *takewhile(is_in_the_phrase, token.earlier())]
        phrase = [*opening, *takewhile(is_in_the_phrase, token.later())]
        if any(t.kind not in ("word", "mark") or t.word in english.USUAL for t in phrase):
            return False
        lead = opening[-1].before().word
        if token.word in english.DEGREE_WORDS:
            return lead == "at" or lead in english.ACCOMPANYING
        return lead in english.ACCOMPANYING and token.is_telling and not self._is_the_subject(token)

    def _is_explained(self, token: Token) -> bool:
        # Where a word narrows the request, it is not enough that some field's name holds it.
        narrows = token.before(english.ARTICLES).word == "of" or token.after().kind == "term"
        least = EXAMPLE if narrows or is_in_a_condition(token) else FIELD
        return bool(
            not token.is_telling
            or token.is_a_unit
            or self.conversation.file_words.issuperset(token.stems)
            or (token.is_object and token.tools)
            or all(self._is_known(word, least) for word in token.stems)
            or any(meaning.tool in self.tools for meaning in token.meanings)
            or any(slot.stems.issuperset(token.stems) for slot in self._slots_beside(token))
            or (token.text.istitle() and token.before({",", "!", "\n"}).word in english.GREETINGS)
        )

    def _slots_beside(self, token: Token) -> Iterator[Slot]:
        """Two names of one thing may overlap: "pitching moment" and "moment coefficient"."""
        for other in (token.before(), token.after()):
            yield from (*self._own(other, "parameter"), *self._own(other, "result"))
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
            return self._is_known(stem(near.technical_word))
        if self.strict:
            return False
        if _is_in_an_aside(token):
            return near.everyday > near.technical + _MARGIN * is_a_condition
        return not is_a_condition and near.everyday > max(_SMALL_TALK, near.technical + _MARGIN)


def _in_segment(token: Token, side: Iterator[Token]) -> list[Token]:
    return list(takewhile(lambda other: other.segment == token.segment, side))


def _is_in_an_aside(token: Token) -> bool:
    """A clause about the writer, which asks for nothing: "My boss keeps nagging me"."""
    clause = [*_in_segment(token, token.earlier())[::-1], token, *_in_segment(token, token.later())]
    opening = [re.split("['’]", other.word)[0] for other in clause if other.kind != "mark"][:2]
    asks = any(other.quantity or other.tools or other.slots("result") for other in clause)
    return not asks and not english.SOCIAL_STARTS.isdisjoint(opening)


def is_in_a_condition(token: Token) -> bool:
    for other in _in_segment(token, islice(token.earlier(), 4)):
        if other.word in english.CONDITION_STARTS or other.quantity:
            return True
        if not other.stems and other.word not in english.ARTICLES | {"-", "of"}:
            break
    return english.is_negation(token.before().word)
