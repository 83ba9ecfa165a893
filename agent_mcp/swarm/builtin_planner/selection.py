"""Choosing the fewest tools that account for the most of a request.

A set of tools is worth the best explanation of every token, less a cost for each tool in it.
"""

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.evidence import Evidence, Gains
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.tool_search import index_of
from agent_mcp.toolbox.spec import ToolSpec

_TAKES_VALUE = 1.5
_TOOL_COST, _SKILL_COST, _PREREQUISITE_COST, _MISSING_VALUE_COST = 1.2, 1.7, 0.2, 0.3
_LEAST_CONTRIBUTION = 0.9
_TIE, _CLEAR_LEAD_IN_MEANING = 0.03, 0.04
_MOST_CANDIDATES = 12

Selection = dict[ToolSpec, list[Token]]
"""The chosen tools, each with the tokens that ask for it."""
Tools = frozenset[ToolSpec]


def select(reading: Reading, catalogue: Catalogue) -> Selection:
    """Empty where no name or result in the request asks for a tool."""
    evidence = Evidence(reading, catalogue)
    if not evidence.anchors:
        return {}
    worth = _search(evidence)
    tied = [tools for tools, value in worth.items() if value > max(worth.values()) - _TIE]
    chosen = tied[0] if len(tied) == 1 else _break_tie(tied, reading, catalogue)
    selection: Selection = {tool: [] for tool in catalogue.tools.values() if tool in chosen}
    available = catalogue.with_prerequisites(selection)
    for token, gains in evidence.demands.items():
        # A prerequisite whose result is asked for runs even if the file holds its fact.
        tool = max(available, key=lambda tool: gains.get(tool, 0))
        if tool in gains:
            selection.setdefault(tool, []).append(token)
        elif token.kind == "term":
            raise MissingInputError(
                f'I could not fit "{token.text}" into one plan. Ask for it apart.'
            )
    return {tool: tokens or evidence.anchors[tool] for tool, tokens in selection.items()}


def _search(evidence: Evidence) -> dict[Tools, float]:
    """The worth of each set that is met by adding the best tool again and again, from any start."""
    worth = {Tools([tool]): _worth(Tools([tool]), evidence) for tool in evidence.anchors}
    starts = sorted(worth, key=lambda tools: -worth[tools])[:_MOST_CANDIDATES]
    for tools in starts:
        while larger := [
            tools | one for one in starts if one - tools and _is_lean(tools | one, evidence)
        ]:
            worth |= {option: _worth(option, evidence) for option in larger if option not in worth}
            tools = max(larger, key=lambda option: worth[option])
    return worth


def _explained(tools: list[ToolSpec], by: dict[Token, Gains]) -> float:
    return sum(max([0, *(gains.get(tool, 0) for tool in tools)]) for gains in by.values())


def _is_lean(tools: Tools, evidence: Evidence) -> bool:
    """Whether each tool meets a demand that the others do not. A value alone adds no tool."""

    def met(by: Tools) -> float:
        return _explained(evidence.catalogue.with_prerequisites(by), evidence.demands)

    whole = met(tools)
    return all(whole - met(tools - {tool}) > _LEAST_CONTRIBUTION for tool in tools)


def _worth(tools: Tools, evidence: Evidence) -> float:
    catalogue = evidence.catalogue
    available = catalogue.with_prerequisites(tools)
    settings = [setting for setting in evidence.reading.settings if not setting.optional]
    taken = [[slot for slot in setting.likely if slot.tool in available] for setting in settings]
    given = {slot for slots in taken for slot in slots}
    missing = sum(
        slot.is_required and not slot.is_file and slot not in given
        for tool in tools
        for slot in catalogue.parameters[tool].values()
    )
    return (
        _explained(available, evidence.demands)
        + (_explained([*tools], evidence.hints) + _explained(available, evidence.hints)) / 2
        + _TAKES_VALUE * sum(map(bool, taken))
        - sum(_SKILL_COST if tool.is_skill else _TOOL_COST for tool in tools)
        - _PREREQUISITE_COST * (len(available) - len(tools))
        - _MISSING_VALUE_COST * missing
    )


def _break_tie(tied: list[Tools], reading: Reading, catalogue: Catalogue) -> Tools:
    tools = tuple(catalogue.tools.values())
    rivals = catalogue.usual(
        t for t in tools if 0 < sum(t in option for option in tied) < len(tied)
    )
    if len(rivals) > 1:
        nearness = dict(zip(tools, index_of(tools).by_meaning(reading.text), strict=True))
        rivals.sort(key=lambda tool: -nearness[tool])
        if nearness[rivals[0]] - nearness[rivals[1]] < _CLEAR_LEAD_IN_MEANING:
            names = joined([tool.name for tool in rivals[:4]], "or")
            raise MissingInputError(f"Which should I run: {names}?")
    return next(option for option in tied if rivals[0] in option)
