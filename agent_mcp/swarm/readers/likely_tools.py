"""The tool that a plain English request most likely wants, as a hint to a model."""

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

_CONSIDERED = 5


async def likeliest_tool(text: str, toolset: Toolset) -> ToolSpec:
    """The first in a search, of those that can take the most of the text's quantities.

    A skill, or a second way to do a job, comes first if the text names it, and otherwise last.
    """
    ranked = await search_tools(text, list(toolset.tools.values()), _CONSIDERED)
    figures = [figure for figure in read_figures(text) if figure.units and figure.unit != "percent"]
    words = set(content_stems(text))

    def misfits(tool: ToolSpec) -> int:
        tools = toolset.with_prerequisites([tool])
        slots = [slot for each in tools for slot in toolset.parameters[each].values()]
        slots += toolset.results[tool]
        return sum(
            not any(
                (value := slot.value_of(figure, named=False)) is not None and slot.admits(value)
                for slot in slots
            )
            for figure in figures
        )

    def standing(tool: ToolSpec) -> int:
        if not toolset.is_special(tool):
            return 0
        names = (set(content_stems(name)) for name in (tool.name, *tool.hints.aliases))
        return -1 if any(name and name <= words for name in names) else 1

    return min(ranked, key=lambda tool: (misfits(tool), standing(tool)))
