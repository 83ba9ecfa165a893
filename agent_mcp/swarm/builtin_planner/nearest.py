"""Choosing a tool by a request's values and meaning, where its words do not decide."""

from collections.abc import Sequence

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner.catalogue import EXAMPLE, Catalogue
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import OffTopicError
from agent_mcp.swarm.tool_search import index_of, summary
from agent_mcp.toolbox.spec import ToolSpec

_FEW_TOOLS = 3
_WORTH_OF_WORDS = 0.15
_WITHOUT_EXAMPLES = 0.15
"""About how much farther a request lies from a description than from an example of its kind."""
_ON_TOPIC, _SURE, _CLEAR_LEAD = 0.45, 0.55, 0.06
"""Cosine similarities between a request and a tool's nearest example, plus its words' worth."""


def nearness(
    reading: Reading, catalogue: Catalogue, among: Sequence[ToolSpec]
) -> dict[ToolSpec, float]:
    """The tools by meaning, nearest first."""
    tools = tuple(catalogue.tools.values())
    # Values are left out, or an example with the same figures would seem to mean the same.
    words = " ".join(token.text for token in reading.tokens if token.kind in ("word", "term"))
    by_meaning, by_words = index_of(tools).by_meaning(words), index_of(tools).by_words(words)
    no_examples = not any(tool.hints.examples for tool in tools)
    most = max([1.0, *by_words])
    scores = {
        tool: near + _WORTH_OF_WORDS * shared / most + _WITHOUT_EXAMPLES * no_examples
        for tool, near, shared in zip(tools, by_meaning, by_words, strict=True)
    }
    return {tool: scores[tool] for tool in sorted(among, key=lambda tool: -scores[tool])}


def clearly_nearest(reading: Reading, catalogue: Catalogue) -> ToolSpec | None:
    ranked = nearness(reading, catalogue, _able(reading, catalogue))
    best, second = (*ranked.values(), 0, 0)[:2]
    return next(iter(ranked)) if best > _SURE and best - second > _CLEAR_LEAD else None


def tool_for_unnamed(reading: Reading, catalogue: Catalogue, *, agreed: bool) -> ToolSpec:
    """For a request that names neither a tool nor a result. `agreed`: the user said to go ahead."""
    words = [token for token in reading.tokens if token.stems and not token.spent]
    telling = [token for token in words if token.is_telling and not token.is_a_unit]
    has_label = any(setting.named for setting in reading.settings)
    is_a_conversion = any(token.is_a_unit for token in words) and not (telling or has_label)
    if is_a_conversion or not (words or reading.settings) or not catalogue.tools:
        raise OffTopicError
    if tool := _only_taker(reading, catalogue, telling):
        return tool
    # A word that most tools share, such as their subject, does not choose among them.
    chooses = any(
        len(catalogue.users.get(word, ())) <= _FEW_TOOLS
        for token in telling
        for word in token.stems
        if word not in catalogue.subject_stems
    )
    if (chooses or not (telling or reading.settings)) and (
        tool := clearly_nearest(reading, catalogue)
    ):
        return tool
    ranked = nearness(reading, catalogue, _able(reading, catalogue) or [*catalogue.tools.values()])
    if max(ranked.values()) < _ON_TOPIC and not has_label:
        raise OffTopicError
    if agreed:
        return next(iter(ranked))
    offers = "\n".join(f"- {tool.name}: {summary(tool)}" for tool in list(ranked)[:3])
    raise MissingInputError(f"What should I run or report? The nearest tools are:\n{offers}")


def _able(reading: Reading, catalogue: Catalogue) -> list[ToolSpec]:
    """The tools that, with their prerequisites, could take every value of the request."""
    takers = [
        {slot.tool for slot in s.options} for s in reading.settings if s.options and not s.optional
    ]
    return [
        tool
        for tool in catalogue.tools.values()
        if tool not in reading.excluded
        and all(tools.intersection(catalogue.with_prerequisites([tool])) for tools in takers)
    ]


def _only_taker(reading: Reading, catalogue: Catalogue, telling: list[Token]) -> ToolSpec | None:
    """The one tool that the values are for, if it also knows each of the other words."""
    offers = [setting.likely for setting in reading.settings]
    takers = catalogue.usual(
        tool
        for tool in _able(reading, catalogue)
        if all(any(s.tool is tool for s in options) for options in offers)
    )
    requiring = {slot.tool for options in offers for slot in options if slot.is_required}
    if len(takers) > 1 or not any(setting.named for setting in reading.settings):
        takers = [tool for tool in takers if tool in requiring]
    if len(takers) != 1:
        return None
    stems = (word for token in telling for word in token.stems)
    knows_them = all(catalogue.users.get(word, {}).get(takers[0], 0) >= EXAMPLE for word in stems)
    return takers[0] if knows_them else None
