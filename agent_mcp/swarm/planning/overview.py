"""What is attached, for someone who asks what the swarm can do."""

from collections.abc import Sequence

from agent_mcp.toolbox.prose import first_sentence
from agent_mcp.toolbox.spec import ToolSpec

_MOST_TOOLS = 40
_EXAMPLES = 2


def overview(tools: Sequence[ToolSpec]) -> str:
    """A Markdown list of the tools and skills, each with its first sentence and some examples."""
    offered = [tool for tool in tools if not tool.hints.internal]
    if not offered:
        return "No tool is attached."
    parts = []
    for heading, is_skill in (("Tools", False), ("Skills", True)):
        group = [tool for tool in offered if tool.is_skill == is_skill]
        lines = [_line(tool) for tool in group[:_MOST_TOOLS]]
        if more := group[_MOST_TOOLS:]:
            lines.append(f"- and {len(more):,} more, which `agent-mcp tools` lists")
        if lines:
            parts.append("\n".join([f"{heading}:", "", *lines]))
    return "\n\n".join(parts)


def _line(tool: ToolSpec) -> str:
    sentence = first_sentence(tool.first_paragraph)
    examples = " or ".join(f'"{example}"' for example in tool.hints.examples[:_EXAMPLES])
    parts = (f"- `{tool.name}`", sentence[:300], examples and f"Try {examples}")
    return " ".join(filter(None, parts)).replace("` ", "`: ", 1)
