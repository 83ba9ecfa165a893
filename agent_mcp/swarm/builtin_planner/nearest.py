"""Choosing a tool for a request that names neither a tool nor a result."""

from collections.abc import Sequence

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner.accounting import Account, phrases_around
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.refusals import refusal
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import OffTopicError
from agent_mcp.swarm.tool_search import index_of, summary
from agent_mcp.toolbox.spec import ToolSpec

_WORTH_OF_WORDS = 0.15
_WITHOUT_EXAMPLES = 0.15
"""About how much farther a request lies from a description than from an example of its kind."""
_ON_TOPIC = 0.45
"""The cosine similarity between a request and a tool's nearest example, plus its words' worth."""


def only_fitting_tool(conversation: Conversation, catalogue: Catalogue) -> ToolSpec | None:
    """The one tool that takes every value and accounts for every word, if there is one."""
    settings = [setting for setting in conversation.reading.settings if not setting.optional]
    unread = _unread_by_tool(conversation, catalogue)
    offers = [{slot.tool for slot in setting.likely} for setting in settings]
    # A skill is a long study, so it needs a value of its own, or more than one loose word.
    wants_a_skill = all(len(unread[tool]) > 1 for tool in unread if not tool.is_skill) or any(
        setting.named and all(slot.tool.is_skill for slot in setting.likely) for setting in settings
    )
    takers = catalogue.usual(
        tool
        for tool in _able(conversation.reading, catalogue)
        if not unread[tool] and all(tool in tools for tools in offers)
        if wants_a_skill or not tool.is_skill
    )
    if len(takers) > 1 or not (any(unread.values()) or any(s.named for s in settings)):
        requiring = {slot.tool for s in settings for slot in s.likely if slot.is_required}
        takers = [tool for tool in takers if tool in requiring]
    return takers[0] if len(takers) == 1 else None


def tool_for_unnamed(conversation: Conversation, catalogue: Catalogue) -> ToolSpec:
    """Raises OffTopicError, a refusal or a question, unless just one tool fits."""
    reading = conversation.reading
    words = [token for token in reading.tokens if token.stems and not token.is_used]
    significant = [token for token in words if token.is_significant and not token.is_a_unit]
    has_label = any(setting.named for setting in reading.settings)
    is_a_conversion = any(token.is_a_unit for token in words) and not (significant or has_label)
    if is_a_conversion or not (words or reading.settings) or not catalogue.tools:
        raise OffTopicError
    if tool := only_fitting_tool(conversation, catalogue):
        return tool
    ranked = _by_meaning(
        reading, catalogue, _able(reading, catalogue) or [*catalogue.tools.values()]
    )
    if max(ranked.values()) < _ON_TOPIC and not (has_label or any(t.meanings for t in significant)):
        raise OffTopicError
    unread = _unread_by_tool(conversation, catalogue)
    if unknown := min((unread[tool] for tool in ranked), key=len):
        raise refusal(phrases_around(unknown), reading.text, [])
    fitting = [tool for tool in ranked if not unread[tool]]
    if conversation.waived:
        return fitting[0]
    if question := next(filter(conversation.is_open, reading.questions), None):
        raise MissingInputError(question.text)
    offers = "\n".join(f"- {tool.name}: {summary(tool)}" for tool in fitting[:3])
    raise MissingInputError(f"What should I run or report? The nearest tools are:\n{offers}")


def _unread_by_tool(
    conversation: Conversation, catalogue: Catalogue
) -> dict[ToolSpec, list[Token]]:
    given = {slot for setting in conversation.reading.settings for slot in setting.likely}
    return {
        tool: Account(conversation, catalogue, [tool], given, allows_small_talk=False).unread()
        for tool in catalogue.tools.values()
    }


def _by_meaning(
    reading: Reading, catalogue: Catalogue, among: Sequence[ToolSpec]
) -> dict[ToolSpec, float]:
    """The tools with their nearness to the request, nearest first."""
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
