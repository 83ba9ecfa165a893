"""The tools that a plan may use, with their parameters, results and prerequisites."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.slots import Measure, Slot, parameters_of, results_of
from agent_mcp.toolbox.spec import ToolSpec


class Toolset:
    """The tools that a planner may call, indexed by name and by the facts that they provide.

    A fact is what one tool declares that it `provides` and another that it `needs` or `uses`,
    such as a drag polar. A job is what several tools can each do: see `job_of`.
    """

    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self.tools = {tool.name: tool for tool in tools if not tool.hints.internal}
        self.parameters = {tool: parameters_of(tool) for tool in self.tools.values()}
        self.results = {tool: results_of(tool) for tool in self.tools.values()}
        self.implied = {t: t.hints.implied for t in self.tools.values() if t.hints.implied}
        self.implying = {name for hints in self.implied.values() for name in hints.by}
        self.pure = {name for name, tool in self.tools.items() if tool.hints.pure}
        self.preferable = [tool for tool in self.tools.values() if tool.hints.preferred_for]
        self._usual = {job_of(tool): tool for tool in reversed(self.tools.values())}
        self._providers: dict[str, list[ToolSpec]] = defaultdict(list)
        for tool in self.tools.values():
            for fact in tool.hints.provides:
                self._providers[fact].append(tool)

    def providers(self, fact: str) -> list[ToolSpec]:
        """The tools that may be added, unasked, to provide a fact; the plainest first."""
        tools = self._providers.get(fact, [])
        plain = [tool for tool in tools if not tool.is_skill] or tools
        return sorted(plain, key=lambda tool: len(tool.hints.needs) + len(tool.required))

    def has_rivals(self, tool: ToolSpec) -> bool:
        """Whether another tool can be added in its place, to provide one of its facts."""
        return any(len(self.providers(fact)) > 1 for fact in tool.hints.provides)

    def is_special(self, tool: ToolSpec) -> bool:
        """Whether it runs only when asked for: a skill, or any but the first way to do a job."""
        return runs_only_when_asked(tool) or self._usual[job_of(tool)] is not tool

    def only_loads(self, slot: Slot, name: str, given: Iterable[Slot]) -> bool:
        """Whether a word that asks for a change of design is being given to the load of one run.

        "200 seats" changes the cabin, so it is not the passengers of one flight, unless another
        given parameter is about the seats, such as the share of them that is taken.
        """
        others = (alias for s in given if s.name != slot.name for alias in s.aliases)
        is_a_load = not (slot.is_relative or slot.tool.hints.provides or name == slot.name)
        return name in self.implying and is_a_load and all(name not in a.split() for a in others)

    def quantities_set_by(self, calls: Iterable[Call]) -> set[Measure]:
        return {self.parameters[call.tool][name].quantity for call in calls for name in call.values}

    def with_prerequisites(self, tools: Iterable[ToolSpec]) -> list[ToolSpec]:
        """The tools, followed by the default provider of each fact that they still need."""
        found = list(dict.fromkeys(tools))
        for tool in found:
            for fact in tool.hints.needs:
                if not any(fact in other.hints.provides for other in found):
                    found += self.providers(fact)[:1]
        return found


def runs_only_when_asked(tool: ToolSpec) -> bool:
    """Whether it is never added for a result alone, as a skill or a change of design is not."""
    return tool.is_skill or bool(tool.hints.implied) or alters_its_input(tool)


def alters_its_input(tool: ToolSpec) -> bool:
    """Whether it provides a fact that it also uses, as a tool that changes a design does."""
    return not {*tool.hints.provides}.isdisjoint(tool.hints.uses)


def alters_for_good(tool: ToolSpec) -> bool:
    """Whether a thread's later requests are about the subject as this tool leaves it."""
    return alters_its_input(tool) and not tool.hints.supposes


def builds_on(tool: ToolSpec, other: ToolSpec) -> bool:
    """Whether it takes a fact that the other provides."""
    taken = {*tool.hints.needs, *tool.hints.uses}
    return tool is not other and not taken.isdisjoint(other.hints.provides)


def job_of(tool: ToolSpec) -> Hashable:
    """A key that is equal for tools that do one job: they need, or only give, the same facts."""
    hints = tool.hints
    if facts := frozenset(hints.needs or {*hints.provides} - {*hints.uses}):
        return bool(hints.needs), facts
    return tool


def is_sequential(tool: ToolSpec) -> bool:
    """Whether its calls keep their order and number: it declares no facts, so may have a state."""
    hints = tool.hints
    return not (hints.needs or hints.uses or hints.provides or hints.carries)


@lru_cache(maxsize=16)
def toolset_of(tools: tuple[ToolSpec, ...]) -> Toolset:
    return Toolset(tools)
