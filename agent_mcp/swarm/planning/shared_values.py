"""Passing a value that is given for one call to the other calls that take the same quantity."""

from collections import Counter, defaultdict
from dataclasses import replace

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning.draft import Call, Reference, Values
from agent_mcp.swarm.planning.slots import Measure, Slot
from agent_mcp.swarm.planning.toolset import (
    Toolset,
    alters_its_input,
    is_sequential,
    runs_only_when_asked,
)
from agent_mcp.swarm.planning.written_order import WrittenOrder
from agent_mcp.toolbox.spec import ToolSpec


def offered(source: Call, call: Call, toolset: Toolset) -> Values:
    """The source's values, for those of the call's parameters that are the same quantity."""
    slots = toolset.parameters[source.tool]
    given = {slots[name].quantity: name for name in source.values}
    return {
        name: [slots[other].in_unit_of(slot, value) for value in source.values[other]]
        for name, slot in toolset.parameters[call.tool].items()
        if (other := given.get(slot.quantity))
        and all(_can_be_shared(slots[other], value) for value in source.values[other])
    }


def _can_be_shared(slot: Slot, value: object) -> bool:
    """What alters the subject travels with that, and a change of "+10%" would be made twice."""
    alters = slot.is_relative and (isinstance(value, str) or alters_its_input(slot.tool))
    return not (alters or isinstance(value, Reference))


def lacking(source: Call, call: Call, toolset: Toolset) -> Values:
    """The values that the source offers, and that the call has no value of its own for."""
    offers = offered(source, call, toolset).items()
    return {name: values for name, values in offers if _is_open(call, name)}


def agree(source: Call, call: Call, toolset: Toolset) -> bool:
    """Whether every quantity that both calls set has the same values in both."""
    offers = offered(source, call, toolset).items()
    return all(call.values.get(name, values) == values for name, values in offers)


def spread(calls: list[Call], toolset: Toolset) -> list[Call]:
    """Give each call the values that others have for its parameters; split it if they differ."""
    order = WrittenOrder(calls)
    givers: dict[Measure, dict[ToolSpec, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, call in enumerate(calls):
        for name in call.values:
            givers[toolset.parameters[call.tool][name].quantity][call.tool].append(place)
    filled: list[Call] = []
    for call in calls:
        sources = {
            place
            for name, slot in toolset.parameters[call.tool].items()
            if _is_open(call, name) and not is_sequential(call.tool)
            for places in givers[slot.quantity].values()
            for place in order.in_case_of(call, places)
        }
        filled += _filled_from([calls[place] for place in sorted(sources)], call, toolset)
    return filled


def leave_deferred_values(calls: list[Call], toolset: Toolset) -> None:
    """Drop the value of each parameter that `defers`, if another plain tool is given it too."""
    for call in calls:
        for name in [name for name in call.values if _defers(call, name)]:
            others = (o for o in calls if not (o.tool is call.tool or runs_only_when_asked(o.tool)))
            if any(offered(o, call, toolset).get(name) == call.values[name] for o in others):
                del call.values[name]


def _defers(call: Call, name: str) -> bool:
    return bool(call.tool.parameters[name].get("defers"))


def _is_open(call: Call, name: str) -> bool:
    """Another step's value never alters the subject: its passengers are not the cabin's seats."""
    alters = alters_its_input(call.tool) and call.tool.parameters[name].get("relative")
    return not (name in call.values or call.rivals(name) or _defers(call, name) or alters)


def _filled_from(sources: list[Call], call: Call, toolset: Toolset) -> list[Call]:
    """The call with what the sources agree on, once for each case in which they differ."""
    offers = {source: lacking(source, call, toolset) for source in sources}
    pairs = [pair for offer in offers.values() for pair in offer.items()]
    variants = Counter(name for name, _ in dict.fromkeys((n, repr(v)) for n, v in pairs))
    agreed = {name: values for name, values in pairs if variants[name] == 1}
    disputed = [name for name in variants if variants[name] > 1]
    cases = {source: offer for source, offer in offers.items() if offer.keys() & disputed}
    if len({source.tool for source in cases}) > 1:
        label = toolset.parameters[call.tool][disputed[0]].label
        raise MissingInputError(f"Which {label} should {call.tool.name} use?")
    return [replace(call, values=agreed | case | call.values) for case in [*cases.values()] or [{}]]
