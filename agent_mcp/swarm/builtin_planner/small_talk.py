"""Telling small talk from a technical word, for a word that no list holds."""

from functools import cache, lru_cache
from typing import Any

from agent_mcp.errors import SetupError
from agent_mcp.models import embeddings
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.tokens import Token

_MOST_WORDS = 3000
_EVERYDAY, _MARGIN = 0.5, 0.1
"""Cosine similarities between single words."""


def is_small_talk(token: Token, catalogue: Catalogue) -> bool:
    """Whether an unknown word is nearer in meaning to everyday words than to technical ones."""
    if token.text.istitle() and token.before({",", "!", "\n"}).word in english.GREETINGS:
        return True
    # The embedding of a very short word says little.
    if token.kind != "word" or len(token.word) < 4 or token.stems[0] in catalogue.users:
        return False
    if (
        token.is_a_verb
        or token.word in english.DEGREE_WORDS
        or not token.is_significant
        or token.stems[0] in english.NEVER_IDLE
    ):
        return False
    everyday, technical = _similarities(token.word, catalogue)
    if _is_in_an_aside(token):
        return everyday > technical + _MARGIN * token.is_in_a_condition
    return not token.is_in_a_condition and everyday > max(_EVERYDAY, technical + _MARGIN)


def _is_in_an_aside(token: Token) -> bool:
    """A clause about the writer, which asks for nothing: "My boss keeps nagging me"."""
    clause = token.whole_segment()
    opening = [t.word.replace("’", "'").partition("'")[0] for t in clause if t.kind != "mark"][:2]
    asks = any(other.quantity or other.tools or other.slots("result") for other in clause)
    return not asks and not english.SOCIAL_STARTS.isdisjoint(opening)


@lru_cache(maxsize=1024)
def _similarities(word: str, catalogue: Catalogue) -> tuple[float, float]:
    """To the nearest everyday word and the nearest technical one; zeros without the embedder."""
    try:
        vector = embeddings.embed(word)
    except SetupError:
        return 0, 0
    everyday, technical = _everyday_vectors() @ vector, _technical_vectors(catalogue) @ vector
    return float(everyday.max()), float(technical.max())


@cache
def _everyday_vectors() -> Any:
    return embeddings.embed_and_keep(english.everyday_words())


@lru_cache(maxsize=4)
def _technical_vectors(catalogue: Catalogue) -> Any:
    own = (word for word in catalogue.spellings if len(word) > 3 and not english.is_everyday(word))
    return embeddings.embed_and_keep([*english.CIRCUMSTANCES, *sorted(own)][:_MOST_WORDS])
