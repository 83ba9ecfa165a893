"""Choosing a tool for a request that names neither a tool nor a result."""

from agent_mcp.swarm.builtin_planner.accounting import Account
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.demands import lacks_its_name, lacks_its_verb
from agent_mcp.swarm.builtin_planner.refusals import UndecidedError, refusal
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import OffTopicError
from agent_mcp.swarm.tool_search import index_of, summary
from agent_mcp.toolbox.spec import ToolSpec

_ON_TOPIC = 0.4
"""The cosine similarity between a request and the nearest description or example of a tool."""


def only_fitting_tool(conversation: Conversation, catalogue: Catalogue) -> ToolSpec | None:
    """The one tool that takes every value and accounts for every word, if there is one."""
    settings = [setting for setting in conversation.reading.settings if not setting.optional]
    unread = _unread_by_tool(conversation, catalogue)
    # A skill is a long study, so it needs a value of its own, or more than one loose word.
    wants_a_skill = all(len(unread[tool]) > 1 for tool in unread if not tool.is_skill) or any(
        setting.named and all(slot.tool.is_skill for slot in setting.likely) for setting in settings
    )
    takers = catalogue.usual(
        tool
        for tool in unread
        if not (unread[tool] or (tool.hints.implied and tool.hints.implied.by))
        and (wants_a_skill or not tool.is_skill)
        if not all(lacks_its_verb(tool, token) for token in conversation.reading.tokens)
        if all(any(slot.tool is tool for slot in setting.likely) for setting in settings)
    )
    if len(takers) > 1 or not (any(unread.values()) or any(s.named for s in settings)):
        requiring = {slot.tool for s in settings for slot in s.likely if slot.is_required}
        takers = [tool for tool in takers if tool in requiring]
    return takers[0] if len(takers) == 1 else None


def tool_for_unnamed(conversation: Conversation, catalogue: Catalogue) -> ToolSpec:
    """The one tool that fits. Otherwise raises OffTopicError, a refusal or a question."""
    reading = conversation.reading
    words = [token for token in reading.tokens if token.is_significant and not token.is_used]
    has_label = any(setting.named for setting in reading.settings)
    is_a_conversion = words and all(token.is_a_unit for token in words) and not has_label
    unread = _unread_by_tool(conversation, catalogue)
    if is_a_conversion or not unread:
        raise OffTopicError
    if tool := only_fitting_tool(conversation, catalogue):
        return tool
    conversation.settle(reading.questions)
    # Values are left out, or an example with the same figures would seem to mean the same.
    text = " ".join(token.text for token in reading.tokens if token.kind in ("word", "term"))
    nearness = dict(zip(unread, index_of(tuple(unread)).by_meaning(text), strict=True))
    # An abbreviation has no meaning to compare, but one that is asked for is a term of the trade.
    is_known = any(t.meanings or (t.is_in_a_question and t.text.isupper()) for t in words)
    if not (has_label or is_known or max(nearness.values()) > _ON_TOPIC):
        raise OffTopicError
    ranked = sorted(unread, key=lambda tool: (len(unread[tool]), -nearness[tool]))
    if unread[ranked[0]]:
        raise refusal(unread[ranked[0]], reading.text, [])
    offers = "\n".join(f"- {t.name}: {summary(t)}" for t in ranked[:3] if not unread[t])
    raise UndecidedError(f"What should I run or report? The nearest tools are:\n{offers}", "tool")


def _unread_by_tool(
    conversation: Conversation, catalogue: Catalogue
) -> dict[ToolSpec, list[Token]]:
    reading = conversation.reading
    tools = (tool for tool in catalogue.tools.values() if tool not in reading.excluded)
    tools = (tool for tool in tools if not lacks_its_name(tool, reading))
    return {
        tool: Account(conversation, catalogue, [tool], reading.likely).unread() for tool in tools
    }
