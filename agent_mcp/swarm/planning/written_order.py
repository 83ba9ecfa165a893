"""Which calls of a draft belong to one case, going by the order in which they are written."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from agent_mcp.swarm.planning.draft import Call
from agent_mcp.toolbox.spec import ToolSpec


class WrittenOrder:
    """The places of a draft's calls.

    In "engine, mission, engine, mission", each mission has only the engine before it.
    """

    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls
        self.place_of = {call: place for place, call in enumerate(calls)}
        self.places: dict[ToolSpec, list[int]] = defaultdict(list)
        for place, call in enumerate(calls):
            self.places[call.tool].append(place)
        self._last_twin = {identity_of(call): place for place, call in enumerate(calls)}

    def in_case_of(self, call: Call, places: list[int]) -> list[int]:
        """Of the positions of one tool's calls, those that belong to the same case as `call`."""
        if not places or call not in self.place_of:
            return places
        tool, here = self.calls[places[0]].tool, self.place_of[call]
        if tool is call.tool:
            return places
        alike, others = self.places[call.tool], self.places[tool]
        rank = bisect_left(alike, here)
        start = alike[rank - 1] + 1 if rank else 0
        earlier = bisect_left(others, here)
        has_its_own = earlier > bisect_left(others, start)
        resume = alike[-1] if earlier else self._last_twin[identity_of(call)]
        first = bisect_left(places, start) if has_its_own else 0
        return places[first : bisect_left(places, here)] + places[bisect_left(places, resume) :]


def identity_of(call: Call) -> Hashable:
    """A key that is equal for calls of one tool with equal values."""
    return call.tool, hashable(call.values)


def hashable(value: Any) -> Hashable:
    """The value with its lists and objects frozen, so that it can be a key."""
    if isinstance(value, dict):
        return frozenset((key, hashable(each)) for key, each in value.items())
    return tuple(map(hashable, value)) if isinstance(value, list) else value
