"""Choosing the fewest tools that meet a request's demands."""

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.demands import Demand, demands_in
from agent_mcp.swarm.builtin_planner.incidental import is_an_unnamed_rival
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.toolset import alters_its_input, runs_only_when_asked
from agent_mcp.toolbox.spec import ToolSpec

Selection = dict[ToolSpec, list[Token]]
"""The chosen tools, each with the tokens that ask for it."""


def select(reading: Reading, catalogue: Catalogue) -> Selection:
    """The tools that the request asks for by a name or a result; empty if there are none.

    The most particular demand is met first, and a tool is added only for one that is not met.
    """
    demands = demands_in(reading, catalogue)
    selection: Selection = {}
    for demand in sorted(demands, key=_generality):
        # A prerequisite whose result is asked for runs even if the file holds its fact.
        # A tool that is there for a result of its own stands in for no other.
        usual = catalogue.usual(demand.named or demand.giving)
        rivals = {t for t in selection if is_an_unnamed_rival(t, reading.text, catalogue)}
        chosen = [tool for tool in selection if tool in usual or tool not in rivals]
        planned = catalogue.with_prerequisites(chosen)
        able = [t for t in demand.giving if t in (chosen if demand.named else planned)]
        able += [tool for tool in chosen if _includes(tool, demand, selection[tool], catalogue)]
        able = [t for t in able if not _has_another_task(t, demand, selection.get(t, []), reading)]
        able[:0] = [tool for tool in demand.named if tool in planned]
        tool = able[0] if able else _best(demand, demands, reading, catalogue)
        selection.setdefault(tool, []).append(demand.token)
    for tokens in selection.values():
        tokens.sort(key=lambda token: token.start)
    return {tool: selection[tool] for tool in catalogue.tools.values() if tool in selection}


def _generality(demand: Demand) -> tuple[int, ...]:
    """Names come before results, a skill's before a plain tool's, and "Aviary" before "mission"."""
    if not demand.named:
        return 2, len(demand.giving)
    is_plain = not any(map(runs_only_when_asked, demand.named))
    return is_plain, not demand.token.is_a_proper_name, -len(demand.token.stems)


def _includes(tool: ToolSpec, demand: Demand, names: list[Token], catalogue: Catalogue) -> bool:
    """Whether a chosen tool stands for the more general one that is asked for beside it."""
    token = demand.token
    is_offered = tool in demand.echoing or any(slot.tool is tool for slot in token.slots("choice"))
    if is_offered and any(name.clause == token.clause for name in names):
        return True
    is_beside = any(name.stage == token.stage for name in names)
    if not is_beside and any(map(alters_its_input, demand.named)):
        return False
    facts = {fact for other in demand.named for fact in other.hints.provides}
    if tool.is_skill and facts.intersection(tool.hints.provides):
        return is_beside or not token.is_a_proper_name
    is_beside |= alters_its_input(tool) and token.is_in_a_question and token.phase == names[0].phase
    may_stand_in = tool.is_skill or (demand.named and not token.is_a_proper_name)
    return bool(is_beside and may_stand_in) and catalogue.words[tool] >= {*token.stems} > set()


def _has_another_task(tool: ToolSpec, demand: Demand, names: list[Token], reading: Reading) -> bool:
    """In "get this, then run that", neither tool answers for the other."""
    token = demand.token
    beside = [s.likely for s in reading.settings if s.token.segment == token.segment]
    foreign = (slots for slots in beside if all(slot.tool is not tool for slot in slots))
    needing = {slot.tool for slots in foreign for slot in slots if slot.is_required}
    # A tool that alters its subject gives the result for its own case, and not for one more.
    is_apart = names and all(name.segment < token.segment for name in names)
    if is_apart and alters_its_input(tool) and needing.intersection(demand.giving):
        return True
    # In "the result for 5 km, and a study for 9 km", the study is made once.
    studied = {name.segment for name in names}
    own = {slot for s in reading.settings if s.token.segment in studied for slot in s.likely}
    is_given_again = any(slot.is_required and slot in own for slots in beside for slot in slots)
    if tool.is_skill and token.segment not in studied and is_given_again:
        return True
    if not names or any(name.clause == token.clause for name in names):
        return False
    if token.phase < min(name.phase for name in names):
        return True
    values = (s for s in reading.settings if s.token.clause == token.clause)
    has_its_own = any(not any(slot.is_required for slot in value.likely) for value in values)
    return tool.is_skill and has_its_own and all(name.phase != token.phase for name in names)


def _best(
    demand: Demand, demands: list[Demand], reading: Reading, catalogue: Catalogue
) -> ToolSpec:
    """Of the tools that would do, the one that fits the rest of the request best."""

    def fit(tool: ToolSpec) -> tuple[int, ...]:
        planned = set(catalogue.with_prerequisites([tool]))
        words = {word for token in demand.token.whole_segment() for word in token.stems}
        results = [slot for slot in demand.token.slots("result") if slot.tool is tool]
        return (
            # A column of a table is for points of the tool's own choosing.
            not (results and all(slot.nested for slot in results)),
            sum(not planned.isdisjoint(slot.tool for slot in s.likely) for s in reading.settings)
            + sum(not planned.isdisjoint((*other.named, *other.giving)) for other in demands)
            - len(planned) // 2,
            any(slot.is_headline for slot in results),
            len(words & catalogue.words[tool]),
        )

    fits = {tool: fit(tool) for tool in catalogue.usual(demand.named or demand.giving)}
    best = [tool for tool in fits if fits[tool] == max(fits.values())]
    if len(best) > 1:
        raise MissingInputError(f"Which should I run: {joined([t.name for t in best[:4]], 'or')}?")
    return best[0]
