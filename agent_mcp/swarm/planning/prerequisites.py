"""Ordering calls, each after those that provide what it needs, which are added if missing."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.shared_values import agree, lacking, offered
from agent_mcp.swarm.planning.toolset import Toolset, alters_its_input, builds_on, is_sequential
from agent_mcp.swarm.planning.written_order import WrittenOrder, hashable, identity_of
from agent_mcp.toolbox.spec import ToolSpec


async def in_running_order(
    calls: list[Call],
    request: PlanRequest,
    toolset: Toolset,
    excluded: dict[ToolSpec, str],
    inputs: dict[str, Any],
) -> list[Call]:
    """The calls in order, each straight after the providers that agree with it."""
    placer = _Placer(calls, request, toolset, excluded, inputs)
    for call in calls:
        await placer.place(call, ())
    return placer.ordered


@dataclass
class _Index:
    """The providers of one fact, by the values that they share with one kind of call."""

    places: dict[tuple[ToolSpec, tuple[str, ...]], dict[Hashable, list[int]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    indexed: int = 0


class _Providers:
    """Looks up, in a list of calls that may grow, those that agree with a call.

    Comparing every pair instead would take seconds for a request with a few hundred cases.
    """

    def __init__(self, calls: list[Call], toolset: Toolset) -> None:
        self._calls, self._toolset = calls, toolset
        self._indexes: dict[Hashable, _Index] = defaultdict(_Index)

    def agreeing(self, fact: str, call: Call) -> Iterator[list[int]]:
        """The places of the fact's providers that agree with the call, in lists of one tool."""
        index = self._indexes[fact, call.tool, frozenset(call.values)]
        for place, source in enumerate(self._calls[index.indexed :], start=index.indexed):
            if fact in source.tool.hints.provides:
                offers = offered(source, call, self._toolset)
                names = tuple(name for name in offers if name in call.values)
                index.places[source.tool, names][hashable([offers[n] for n in names])].append(place)
        index.indexed = len(self._calls)
        for (_, names), by_values in index.places.items():
            yield by_values[hashable([call.values[name] for name in names])]


class _Placer:
    def __init__(
        self,
        calls: list[Call],
        request: PlanRequest,
        toolset: Toolset,
        excluded: dict[ToolSpec, str],
        inputs: dict[str, Any],
    ) -> None:
        self.request, self.toolset, self.excluded, self.inputs = request, toolset, excluded, inputs
        self.ordered: list[Call] = []
        self._written = WrittenOrder(calls)
        self._written_providers = _Providers(calls, toolset)
        self._ordered_providers = _Providers(self.ordered, toolset)
        self._placed: set[Call] = set()
        self._last_made: dict[Hashable, int] = {}

    async def place(self, call: Call, chain: tuple[ToolSpec, ...]) -> None:
        """Order the call after its providers. `chain` holds the tools that are waiting for it."""
        if call in self._placed:
            return
        if call.tool in chain:
            raise MissingInputError(
                f"{call.tool.name} needs its own result. Check its declarations."
            )
        for other in self._not_building_on(call):
            if other.tool not in chain:
                await self.place(other, (*chain, call.tool))
        call.after = self._changing_the_subject_of(call, chain)
        for other in call.after:
            await self.place(other, (*chain, call.tool))
        for fact in (*call.tool.hints.uses, *call.tool.hints.needs):
            for provider in await self._providers(fact, call, chain):
                await self.place(provider, (*chain, call.tool))
        if not self._is_a_repeat(call):
            self._last_made[identity_of(call)] = len(self.ordered)
            self._placed.add(call)
            self.ordered.append(call)

    def _serves(self, provider: Call, call: Call) -> bool:
        """An incidental call serves only those for which it would otherwise have been added."""
        if not provider.is_incidental or provider.phase < call.phase:
            return True
        needed = {*provider.tool.hints.provides} & {*call.tool.hints.needs}
        return any(self._allowed_providers(fact)[:1] == [provider.tool] for fact in needed)

    def _allowed_providers(self, fact: str) -> list[ToolSpec]:
        return [tool for tool in self.toolset.providers(fact) if tool not in self.excluded]

    def _not_building_on(self, call: Call) -> list[Call]:
        """Those that must come before it, since a step takes a fact from any earlier one."""
        return [
            other
            for other in (self._written.calls if call.is_incidental else ())
            if builds_on(other.tool, call.tool) and not self._serves(call, other)
        ]

    def _changing_the_subject_of(self, call: Call, chain: tuple[ToolSpec, ...]) -> list[Call]:
        """The calls with a value that `alters` the subject, of which this one would not hear.

        A draft with several cases has none, since this call's result may have to serve them all.
        """
        written = self._written
        if not call.tool.hints.provides or len(written.places) < len(written.calls):
            return []
        keeps_its_place = call.values or alters_its_input(call.tool)
        return [
            other
            for other in written.calls
            if other.tool not in (call.tool, *chain)
            if other.phase <= call.phase and any(map(other.values.get, other.tool.hints.alters))
            if all(len(values) < 2 for values in other.values.values())
            if {*other.tool.hints.carries} & {*call.tool.hints.carries}
            if not builds_on(call.tool, other.tool)
            if not (builds_on(other.tool, call.tool) and keeps_its_place)
        ]

    async def _providers(self, fact: str, call: Call, chain: tuple[ToolSpec, ...]) -> list[Call]:
        """Those that agree with the call; or else any that are written; or else a new one."""

        def may_serve(other: Call) -> bool:
            alters = fact in other.tool.hints.uses
            return (
                other.tool is not call.tool
                and self._serves(other, call)
                and not (
                    call.tool.hints.alters and call in self._changing_the_subject_of(other, ())
                )
                # Calls that each alter one thing keep their written order.
                and not (alters and fact in call.tool.hints.provides and other not in self._placed)
                # "Get the fuel, then resize the engine" wants the fuel as it is now.
                and not ((other.tool.is_skill or alters) and other.phase > call.phase)
                and (other.tool not in chain or fact in call.tool.hints.needs)
            )

        def of_its_case(groups: Iterable[list[int]]) -> list[Call]:
            places = sorted(n for group in groups for n in self._written.in_case_of(call, group))
            return [*filter(may_serve, (self._written.calls[place] for place in places))]

        agreeing = of_its_case(self._written_providers.agreeing(fact, call))
        made = (self.ordered[n] for ns in self._ordered_providers.agreeing(fact, call) for n in ns)
        if agreeing or any(map(may_serve, made)):
            return agreeing
        groups = [ns for tool, ns in self._written.places.items() if fact in tool.hints.provides]
        written = of_its_case(groups)
        every = (self._written.calls[place] for group in groups for place in group)
        if written or any(other in self._placed and may_serve(other) for other in every):
            return written
        return await self._new_provider(fact, call)

    def _is_a_repeat(self, call: Call) -> bool:
        """Whether the same call has been made, and nothing since calls for making it again."""
        last = self._last_made.get(identity_of(call))
        if last is None or is_sequential(call.tool):
            return False
        if not call.tool.hints.pure and call in self._written.calls:
            return False  # An effect that is written twice is wanted twice.
        since = self.ordered[last + 1 :]
        gives = set(call.tool.hints.provides)
        has_new_input = any(
            is_sequential(other.tool)
            or (
                _facts_taken(call) & {*other.tool.hints.provides}
                and agree(other, call, self.toolset)
            )
            for other in since
        )
        # A later step takes the latest provider, which would be the other case's.
        is_superseded = any(gives & {*other.tool.hints.provides} for other in since) and any(
            gives & _facts_taken(other) for other in since
        )
        return not (has_new_input or is_superseded)

    async def _new_provider(self, fact: str, call: Call) -> list[Call]:
        """A call to add for the fact; none if the files or the call's own values stand in."""
        hints = call.tool.hints
        stand_ins = hints.supplied_by.get(fact, [])
        missing = [name for name in stand_ins if not call.values.get(name)]
        if fact not in hints.needs or (stand_ins and not missing):
            return []
        slots = self.toolset.parameters[call.tool]
        labels = [slots[name].label for name in stand_ins if name in slots]
        if len(missing) < len(stand_ins):
            raise MissingInputError(f"What is {missing[0]}? Give {joined(labels)} together.")
        if self.inputs and fact in await self.request.facts_of(call.tool, self.inputs):
            return []
        providers = self.toolset.providers(fact)
        if allowed := self._allowed_providers(fact):
            tool = allowed[0]
            values = lacking(call, Call(tool), self.toolset)
            return [Call(tool, values, call.phase, is_incidental=self.toolset.has_rivals(tool))]
        if not providers:
            raise MissingInputError(
                f"{call.tool.name} needs a {fact}, which no tool here provides."
            )
        raise MissingInputError(
            f"{call.tool.name} needs a {fact}, and you ruled out {self.excluded[providers[0]]}. "
            + (f"Give {joined(labels)}, or allow it." if labels else "May I run it after all?")
        )


def _facts_taken(call: Call) -> set[str]:
    return {*call.tool.hints.needs, *call.tool.hints.uses}
