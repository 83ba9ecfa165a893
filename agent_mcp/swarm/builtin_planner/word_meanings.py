"""Placing an unknown word among the known ones, by its embedding."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from agent_mcp.errors import SetupError
from agent_mcp.models import embeddings
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue

_MOST_WORDS = 3000


class Neighbours(NamedTuple):
    everyday: float
    """The cosine similarity to the nearest everyday word."""
    technical: float
    technical_word: str


@lru_cache(maxsize=1024)
def neighbours_of(word: str, catalogue: Catalogue) -> Neighbours | None:
    """None where the embedder is not to be had."""
    try:
        vector = embeddings.embed(word)
    except SetupError:
        return None
    words, vectors = _technical_words(catalogue)
    technical = vectors @ vector
    everyday = _everyday_vectors() @ vector
    return Neighbours(float(everyday.max()), float(technical.max()), words[technical.argmax()])


@cache
def _everyday_vectors() -> Any:
    return embeddings.embed_and_keep(english.everyday_words())


@lru_cache(maxsize=4)
def _technical_words(catalogue: Catalogue) -> tuple[list[str], Any]:
    own = (word for word in catalogue.spellings if len(word) > 3 and not english.is_everyday(word))
    words = [*english.CIRCUMSTANCES, *sorted(own)][:_MOST_WORDS]
    return words, embeddings.embed_and_keep(words)
