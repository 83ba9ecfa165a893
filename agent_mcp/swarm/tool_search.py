"""Finding the tools that a request is about, by its words and, where they fail, by its meaning."""

import asyncio
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from agent_mcp.errors import SetupError
from agent_mcp.models import embeddings
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5
"""BM25's k1 and b."""
_MEANING_WEIGHT = 3
_KNOWN_SHARE = 0.75
"""Words decide alone when the tools' texts hold this share of the query's words."""


class ToolIndex:
    """BM25 over what tools declare, and their embeddings once those are needed."""

    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self.tools = tools
        self._embedder_missing = False
        counts = [Counter(_stems_of(tool)) for tool in tools]
        mean_length = sum(count.total() for count in counts) / max(len(counts), 1) or 1
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for position, count in enumerate(counts):
            length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / mean_length
            for word, times in count.items():
                self._weights[word][position] = times / (times + _SATURATION * length)

    def knows(self, word_stem: str) -> bool:
        return word_stem in self._weights

    def by_words(self, query: str) -> list[float]:
        """Each tool's BM25 score."""
        scores = [0.0] * len(self.tools)
        for word in dict.fromkeys(content_stems(query)):
            weights = self._weights.get(word, {})
            rarity = math.log(1 + (len(self.tools) - len(weights) + 0.5) / (len(weights) + 0.5))
            for position, weight in weights.items():
                scores[position] += rarity * weight
        return scores

    def by_meaning(self, query: str) -> list[float]:
        """Each tool's cosine similarity at its nearest text; zeros without the embedder."""
        scores = [0.0] * len(self.tools)
        if self._embedder_missing or not self.tools:
            return scores
        try:
            owners, vectors = self._vectors
            similarities = vectors @ _embed_query(query)
        except SetupError as error:
            logging.getLogger(__name__).warning("Tool search goes by words alone. %s", error)
            self._embedder_missing = True
            return scores
        for position, similarity in zip(owners, similarities.tolist(), strict=True):
            scores[position] = max(scores[position], similarity)
        return scores

    def by_both(self, query: str) -> list[float]:
        """Each tool's score by words, as a share of the best, and by meaning, added up."""
        scores = self.by_words(query)
        best = max(scores) or 1
        pairs = zip(scores, self.by_meaning(query), strict=True)
        return [score / best + _MEANING_WEIGHT * near for score, near in pairs]

    @cached_property
    def _vectors(self) -> tuple[list[int], Any]:
        texts = [
            (position, text)
            for position, tool in enumerate(self.tools)
            for text in (f"{tool.name.replace('_', ' ')}: {summary(tool)}", *tool.hints.examples)
        ]
        return [owner for owner, _ in texts], embeddings.embed_and_keep([t for _, t in texts])


_embed_query = lru_cache(maxsize=512)(embeddings.embed)


@lru_cache(maxsize=16)
def index_of(tools: tuple[ToolSpec, ...]) -> ToolIndex:
    return ToolIndex(tools)


async def search_tools(query: str, tools: Sequence[ToolSpec], limit: int) -> list[ToolSpec]:
    """The `limit` tools that suit `query` best, best first.

    With no more than `limit` tools the embedder is never loaded, since all are returned anyway.
    """
    index = index_of(tuple(tools))
    scores = index.by_words(query)
    words = content_stems(query)
    if len(tools) > limit and sum(map(index.knows, words)) < _KNOWN_SHARE * len(words):
        scores = await asyncio.to_thread(index.by_both, query)
    order = sorted(range(len(tools)), key=lambda position: -scores[position])
    return [tools[position] for position in order[:limit]]


def summary(tool: ToolSpec) -> str:
    """The first paragraph of the tool's description, on one line."""
    return tool.first_paragraph[:400]


def _stems_of(tool: ToolSpec) -> list[str]:
    names = " ".join([tool.name, *tool.hints.aliases])
    fields = [
        f"{name} {schema.get('label', '')}"
        for name, schema in (*tool.parameters.items(), *tool.results.items())
    ]
    texts = [names, names, names, summary(tool), tool.description[:2000], *tool.hints.examples]
    return content_stems(" ".join([*texts, *fields]))
