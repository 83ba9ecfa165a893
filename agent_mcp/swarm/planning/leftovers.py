"""The words of a request that its plan does not account for.

Any of them may be a condition that no tool honours, and a plan that ignored it would answer
another question than the one that was asked.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.back_references import refers_back
from agent_mcp.swarm.planning.catalogue import EXAMPLE, FIELD, Catalogue
from agent_mcp.swarm.planning.reading import Reading
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.tokens import Token, named_slots
from agent_mcp.swarm.planning.word_meanings import neighbours_of
from agent_mcp.swarm.words import content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec

_SMALL_TALK, _MARGIN, _SYNONYM = 0.5, 0.1, 0.74
"""Cosine similarities between single words."""
_COMMON_TO_TOOLS = 3
_MOST_LEFTOVERS = 8


def leftovers(
    reading: Reading,
    catalogue: Catalogue,
    tools: Sequence[ToolSpec],
    used: Collection[Slot],
    *,
    strict: bool = False,
) -> list[Token]:
    """`strict` is for a tool that the request does not name: no word is then taken as small talk."""
    audit = _Audit(reading, catalogue, tools, used, strict)
    found = (token for index in range(len(reading.tokens)) for token in audit.unexplained(index))
    return list(dict.fromkeys(found))


def phrases_of(tokens: Sequence[Token], text: str) -> list[str]:
    """The tokens as the request has them, neighbours joined."""
    spans: list[tuple[int, int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        joins = spans and token.start <= spans[-1][1] + 1
        spans.append((spans.pop()[0] if joins else token.start, token.end))
    return list(dict.fromkeys(text[start:end] for start, end in spans))[:_MOST_LEFTOVERS]


@dataclass
class _Audit:
    reading: Reading
    catalogue: Catalogue
    tools: Sequence[ToolSpec]
    used: Collection[Slot]
    strict: bool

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
        return word in self._described or any(
            users.get(tool, 0) >= least for tool in self._speakers
        )

    def unexplained(self, index: int) -> list[Token]:
        token = self.reading.tokens[index]
        if token.spent or len(token.word) < 2 or not token.stems:
            return []
        before = [
            t for t in self.reading.tokens[max(0, index - 6) : index] if t.segment == token.segment
        ]
        if self._points_at_a_value(index) or self._lacks_its_value(token, before):
            return [*(t for t in before[-1:] if t.word in english.DEGREE_WORDS), token]
        if self._is_a_bare_condition(index, before):
            return [token]
        # A word that is only part of some field's name is not enough to make a condition known.
        is_a_part = len(before) > 1 and "of" in (before[-1].word, before[-2].word)
        qualifies = any(t.kind == "term" for t in self.reading.tokens[index + 1 : index + 2])
        least = EXAMPLE if is_a_part or qualifies or _follows_a_condition_word(before) else FIELD
        explained = (
            english.is_everyday(token.word)
            or (token.is_object and token.tools)
            or all(self._is_known(word, least) for word in token.stems)
            or token.is_a_unit
            or any(set(token.stems) <= slot.stems for slot in self._slots_beside(index))
            or _is_a_signature(self.reading.text, token)
            or any(meaning.tool in self.tools for meaning in token.meanings)
        )
        return [] if explained or self._is_harmless(token, before) else [token]

    def _slots_beside(self, index: int) -> list[Slot]:
        """Two names of one thing may overlap: "pitching moment" and "moment coefficient"."""
        beside = self.reading.tokens[max(0, index - 1) : index + 2]
        named = (
            slot
            for t in beside
            if t.quantity
            for slot in named_slots(t.quantity.figures[0], self.catalogue)
        )
        meant = (
            m.slot
            for t in beside
            if t is not self.reading.tokens[index]
            for m in t.meanings
            if m.slot
        )
        return [slot for slot in (*named, *meant) if slot.tool in self.tools]

    def _points_at_a_value(self, index: int) -> bool:
        """ "At that angle", where no angle has been given."""
        token = self.reading.tokens[index]
        slots = (slot for tool in self.tools for slot in self.catalogue.parameters[tool].values())
        named = [slot for slot in slots if slot.is_number and set(token.stems) <= slot.stems]
        is_thing = token.is_object or token.tools or token.stems[0] in self.catalogue.subject_stems
        is_unset = named and not any(slot in self.used for slot in named)
        return bool(is_unset) and not is_thing and refers_back(self.reading, index)

    def _lacks_its_value(self, token: Token, before: list[Token]) -> bool:
        """ "At maximum payload" and "at its empty weight" set a value without giving it."""
        parameters = [slot for slot in token.slots("parameter") if slot.tool in self.tools]
        results = [slot for slot in token.slots("result") if slot.tool in self.tools]
        by_a_skill = any(tool.is_skill and tool in self.tools for tool in token.tools) or any(
            slot.tool.is_skill and (slot.is_list or (slot in results and slot.is_headline))
            for slot in (*parameters, *results)
        )
        if not before or by_a_skill:
            return False
        last = before[-1]
        if set(token.stems) <= self.catalogue.subject_stems and last.word in english.DEGREE_WORDS:
            return True
        if any(slot in self.used for slot in parameters):
            return (
                last.word in english.DEGREE_WORDS
                and before[-2:-1] != []
                and before[-2].word == "at"
            )
        if parameters and last.word in english.DEGREE_WORDS and not last.spent:
            return True
        lead = next((t.word for t in reversed(before) if t.word not in english.ARTICLES), "")
        if token.tools:
            return False
        if parameters and lead in ("which", "what"):
            return not any(slot.is_headline for slot in results)
        is_a_part = bool(last.tools) and not results and any(slot.is_number for slot in parameters)
        return bool(
            is_a_part
            or (parameters and lead == "per")
            or (token.slots("result") and lead == "at" and not token.is_object)
        )

    def _is_a_bare_condition(self, index: int, before: list[Token]) -> bool:
        """ "With step climbs" sets no parameter, though a tool's description has both words."""

        def is_in_the_phrase(other: Token) -> bool:
            joins = other.kind == "word" and not other.stems and other.word not in english.ARTICLES
            return (
                other.segment == token.segment
                and not joins
                and other.word not in english.ACCOMPANYING
            )

        token = self.reading.tokens[index]
        earlier = list(takewhile(is_in_the_phrase, reversed(before)))
        lead = before[-1 - len(earlier)].word if len(before) > len(earlier) else ""
        phrase = [*earlier, *takewhile(is_in_the_phrase, self.reading.tokens[index:])]
        if any(t.kind not in ("word", "mark") or t.word in english.USUAL for t in phrase):
            return False
        if token.word in english.DEGREE_WORDS:
            return lead == "at" or lead in english.ACCOMPANYING
        is_subject = set(token.stems) <= self.catalogue.subject_stems
        return (
            lead in english.ACCOMPANYING and not is_subject and not english.is_everyday(token.word)
        )

    def _is_harmless(self, token: Token, before: list[Token]) -> bool:
        """Whether a word that the plan's tools lack is one of theirs by another name, or small talk."""
        is_a_condition = _follows_a_condition_word(before)
        users = min(len(self.catalogue.users.get(word, ())) for word in token.stems)
        if (
            token.word in english.DEGREE_WORDS
            or token.stems[0] in english.NEVER_IDLE
            or len(token.word) < 4
        ):
            return False
        if users or token.kind == "term":
            return users >= _COMMON_TO_TOOLS and not (is_a_condition or self.strict)
        if not (near := neighbours_of(token.word, self.catalogue)):
            return False
        # Opposites lie close too, and often share an ending: subsonic, supersonic.
        is_opposite = near.technical_word[-5:] == token.word[-5:]
        if (
            near.technical > _SYNONYM
            and self._is_known(stem(near.technical_word))
            and not is_opposite
        ):
            return True
        if self.strict:
            return False
        if self._is_in_an_aside(token):
            return near.everyday > near.technical + _MARGIN * is_a_condition
        return not is_a_condition and near.everyday > max(_SMALL_TALK, near.technical + _MARGIN)

    def _is_in_an_aside(self, token: Token) -> bool:
        """A clause about the writer, which asks for nothing: "My boss keeps nagging me"."""
        clause = [t for t in self.reading.tokens if t.segment == token.segment and t.kind != "mark"]
        opens_socially = any(
            re.split("['’]", t.word)[0] in english.SOCIAL_STARTS for t in clause[:2]
        )
        return opens_socially and not any(
            t.quantity or t.tools or t.slots("result") for t in clause
        )


def _is_a_signature(text: str, token: Token) -> bool:
    return token.text.istitle() and bool(english.GREETING.search(text[: token.start]))


def _follows_a_condition_word(before: list[Token]) -> bool:
    if before and english.is_negation(before[-1].word):
        return True
    for other in reversed(before[-4:]):
        if other.word in english.CONDITION_STARTS or other.kind == "value":
            return True
        if not other.stems and other.word not in english.ARTICLES | {"-", "of"}:
            break
    return False


def cannot_honour(phrases: list[str], tools: Sequence[ToolSpec]) -> str:
    quoted = english.joined([f'"{phrase}"' for phrase in phrases], "or")
    plan = f"I would run {english.joined([tool.name for tool in tools])}, but" if tools else "I"
    return (
        f"{plan} found no way to take account of {quoted}. "
        'Rephrase the request, or say "go ahead" to run it without that.'
    )
