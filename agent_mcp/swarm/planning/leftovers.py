"""The words of a request that its plan does not account for.

Any of them may be a condition that no tool honours, and a plan that ignored it would answer
another question than the one that was asked.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from agent_mcp.errors import SetupError
from agent_mcp.models import embeddings
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.reading import Reading
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.swarm.words import content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec

_SYNONYM = 0.62
_MOST_WORDS_TO_EMBED = 3000


def leftovers(
    reading: Reading, catalogue: Catalogue, tools: Sequence[ToolSpec], used: Collection[Slot]
) -> list[Token]:
    described = {word for slot in used for word in content_stems(slot.description)}

    def is_known(word: str) -> bool:
        return word in described or any(tool in catalogue.users.get(word, {}) for tool in tools)

    found = []
    for index, token in enumerate(reading.tokens):
        if token.spent or token.kind not in ("word", "term"):
            continue
        before = reading.tokens[:index]
        if _lacks_its_value(token, before, tools, used):
            found += [t for t in before[-1:] if t.word in english.DEGREE_WORDS] + [token]
        elif (
            len(token.word) == 1
            or english.is_everyday(token.word)
            or (token.is_object and token.tools)
        ):
            continue
        elif _is_a_bare_condition(reading.tokens, index, catalogue):
            found.append(token)
        elif not all(map(is_known, token.stems)) and not any(
            m.tool in tools for m in token.meanings
        ):
            if _is_a_condition(token, before) or not _is_small_talk(token, reading, catalogue):
                found.append(token)
    return list(dict.fromkeys(found))


def phrases_of(tokens: Sequence[Token], text: str) -> list[str]:
    """The tokens as the request has them, neighbours joined."""
    spans: list[tuple[int, int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        joins = spans and token.start <= spans[-1][1] + 1
        spans.append((spans.pop()[0] if joins else token.start, token.end))
    return list(dict.fromkeys(text[start:end] for start, end in spans))


def _lacks_its_value(
    token: Token, before: list[Token], tools: Sequence[ToolSpec], used: Collection[Slot]
) -> bool:
    """ "At maximum payload" and "at its empty weight" set a value without giving it."""
    parameters = [slot for slot in token.slots("parameter") if slot.tool in tools]
    if any(slot in used for slot in parameters) or not before or len(token.word) == 1:
        return False
    if parameters and before[-1].word in english.DEGREE_WORDS and not before[-1].spent:
        return not any(
            m.role != "parameter" and m.tool.is_skill and m.tool in tools for m in token.meanings
        )
    lead = next((t.word for t in reversed(before) if t.word not in english.ARTICLES), "")
    if parameters and lead in ("per", "which", "what"):
        return (
            lead == "per"
            or not any(slot.is_headline for slot in token.slots("result") if slot.tool in tools)
            and not any(slot.is_list for slot in parameters)
        )
    return (
        lead == "at"
        and bool(token.slots("result"))
        and not token.tools
        and not (parameters and len(before) > 0 and before[-1].word in ("this", "that"))
    )


def _is_a_bare_condition(tokens: list[Token], index: int, catalogue: Catalogue) -> bool:
    """ "With step climbs" sets no parameter, though a tool's description has both words."""
    token = tokens[index]
    segment = [other for other in tokens if other.segment == token.segment]
    place = segment.index(token)
    joints = [
        at
        for at, t in enumerate(segment)
        if t.kind == "word"
        and not t.stems
        and t.word not in english.ARTICLES
        or t.word in ("assuming", "assume", "without")
    ]
    first = max((at for at in joints if at < place), default=None)
    if first is None or segment[first].word not in ("with", "without", "assuming", "assume"):
        return False
    phrase = segment[first + 1 : min((at for at in joints if at > place), default=None)]
    is_subject = any(word in catalogue.subject_stems for word in token.stems)
    return not is_subject and all(
        t.kind in ("word", "mark") and t.word not in english.USUAL for t in phrase
    )


def _is_a_condition(token: Token, before: list[Token]) -> bool:
    for other in reversed(before[-4:]):
        if other.segment != token.segment:
            break
        if other.word in english.CONDITION_STARTS or other.kind == "value":
            return True
        if english.is_negation(other.word) and other is before[-1]:
            return True
        if not other.stems and other.word not in english.ARTICLES | {"-"}:
            break
    return False


def _is_small_talk(token: Token, reading: Reading, catalogue: Catalogue) -> bool:
    """Whether an unknown word is nearer in meaning to everyday words than to the tools' own."""
    if token.kind == "term" or any(word in catalogue.users for word in token.stems):
        return False
    try:
        everyday, technical = _nearness(token.word, catalogue)
    except SetupError:
        return False
    sentence = [t for t in reading.tokens if t.sentence == token.sentence and t.kind != "mark"]
    is_aside = sentence[0].word.split("'")[0] in english.SOCIAL_STARTS and not any(
        t.kind in ("term", "value") for t in sentence
    )
    return everyday > technical + (0.0 if is_aside else 0.1) and (is_aside or everyday > _SYNONYM)


@lru_cache(maxsize=1024)
def _nearness(word: str, catalogue: Catalogue) -> tuple[float, float]:
    vector = embeddings.embed(word)
    everyday, technical = (float((words @ vector).max()) for words in _word_vectors(catalogue))
    return everyday, technical


@lru_cache(maxsize=4)
def _word_vectors(catalogue: Catalogue) -> tuple[Any, Any]:
    own = sorted(w for w in catalogue.spellings if len(w) > 3 and not english.is_everyday(w))
    technical = [*english.CIRCUMSTANCES, *{stem(w): w for w in own}.values()][:_MOST_WORDS_TO_EMBED]
    return embeddings.embed_and_keep(english.everyday_words()), embeddings.embed_and_keep(technical)
