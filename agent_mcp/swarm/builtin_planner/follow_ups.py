"""Changing the last plan, or taking values from it: "now at Mach 0.8"."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

from agent_mcp.declarations import WITH_NO_FILE
from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.binding import Bound
from agent_mcp.swarm.builtin_planner.calls import Given, cases_of
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.planning.draft import Call, Draft, Values
from agent_mcp.swarm.planning.slots import Measure
from agent_mcp.swarm.planning.toolset import alters_for_good, builds_on, is_sequential
from agent_mcp.toolbox.spec import ToolSpec


def is_a_repeat(reading: Reading, selection: Selection, previous: Draft) -> bool:
    """Whether the request is the last one again, with changes."""
    names_a_file = any(token.kind in ("file", "name") for token in reading.tokens)
    changes = bool(reading.settings or reading.requirements or names_a_file)
    tools = {call.tool for call in previous.calls}
    limited = {r.token for r in reading.requirements if any(s.tool in tools for s in r.options)}
    if all(limited.issuperset(tokens) for tokens in selection.values()):
        return changes or bool(english.REPETITION.search(reading.text))
    # "Now with the other engine" names a tool, and still wants all of the last plan.
    modifies = any(token.word == "with" for token in reading.tokens[:3])
    is_a_follow_up = modifies and bool(english.FOLLOW_UP.search(reading.text))
    return changes and is_a_follow_up and tools >= set(selection)


def changed(previous: Draft, bound: Bound, reading: Reading) -> Draft:
    """The last plan, with a follow-up's values in place of its own."""
    changes: dict[ToolSpec, list[Given]] = defaultdict(list)
    standing = {(call.tool, name) for call in previous.calls for name in call.values}
    for setting, options in bound.items():
        # "Now with 80 guests" loads the subject differently, and does not remake it.
        using = {slot: v for slot, v in options.items() if not alters_for_good(slot.tool)}
        for slot, values in (using or options).items():
            # The tool would apply the change to its own value, and not to the last plan's.
            if setting.is_a_change and (slot.tool, slot.name) in standing:
                raise MissingInputError(
                    f'Of which {slot.label} is "{setting.token.text}"? Give the value itself.'
                )
            changes[slot.tool].append(Given(slot.name, values, setting.token))
    added = [Call(tool) for tool in changes if all(c.tool is not tool for c in previous.calls)]
    calls = []
    for call in (*added, *previous.calls):
        cases = cases_of(changes.get(call.tool, []))
        # "Compare with Mach 0.8" needs the last case too.
        is_one_case = len(cases) == 1 and all(len(values) == 1 for values in cases[0].values())
        if reading.compares and is_one_case and call.values.keys() >= cases[0].keys() > set():
            calls.append(call.copy())
        for case in cases:
            rivals = {rival for name in case for rival in call.rivals(name)}
            kept = {name: values for name, values in call.values.items() if name not in rivals}
            calls.append(replace(call, values=kept | case))
    # To change an exposure is not to move the stage again.
    if changes and not english.REPETITION.search(reading.text):
        calls = [call for call in calls if call.tool in changes or not is_sequential(call.tool)]
    return Draft(calls)


def inherit(draft: Draft, previous: Draft, catalogue: Catalogue, *, everything: bool) -> None:
    """Fill in from the last plan: every value for a follow-up, else only what is required."""
    draft.files = previous.files
    said = catalogue.quantities_set_by(draft.calls)
    tools = [call.tool for call in draft.calls]
    usual = catalogue.with_prerequisites(tools)
    facts = {fact for tool in usual for fact in (*tool.hints.needs, *tool.hints.uses)}
    facts -= {fact for tool in tools for fact in tool.hints.provides}
    # After "size the engine", "now fly it" flies that engine.
    draft.calls[:0] = [
        Call(call.tool, {} if call.tool in usual else _unchanged(call, said, catalogue))
        for call in (previous.calls if everything else ())
        if facts.intersection(call.tool.hints.provides) and call.tool not in draft.excluded
        if call.values or call.tool.is_skill or call.tool in usual
    ]
    planned = catalogue.with_prerequisites(call.tool for call in draft.calls)
    draft.calls = [
        replace(call, values=case | call.values)
        for call in draft.calls
        for case in _inherited(call, previous, said, catalogue, everything=everything)
    ]
    referred = {each.slot.tool for call in draft.calls for each in call.references()}
    lacking = referred - {call.tool for call in draft.calls}
    draft.calls[:0] = [call.copy() for call in previous.calls if call.tool in lacking]
    restated = {slot for requirement in draft.requirements for slot in requirement.options}
    draft.requirements[:0] = [
        old
        for old in (previous.requirements if everything else ())
        if restated.isdisjoint(old.options) and any(slot.tool in planned for slot in old.options)
    ]


def keep_the_subject(draft: Draft, previous: Draft, catalogue: Catalogue) -> None:
    """Repeat the calls that made the thread's subject: "its weight" after "design a lens"."""
    tools = catalogue.with_prerequisites(call.tool for call in draft.calls)
    given = [
        (call, catalogue.parameters[call.tool][name])
        for call in draft.calls
        for name, values in call.values.items()
        if values
    ]
    needed = [(call, name) for call, slot in given for name in slot.required_with(WITH_NO_FILE)]
    if needed and all(call.values.get(name) for call, name in needed):
        return  # It describes a new one.
    for old, call in product(previous.calls, draft.calls):
        if call.tool is old.tool and alters_for_good(call.tool) and not call.tool.is_skill:
            kept = {name: v for name, v in old.values.items() if not call.rivals(name)}
            call.values |= {name: v for name, v in kept.items() if not call.values.get(name)}
    said = {slot.quantity for _, slot in given}
    draft.calls[:0] = [
        Call(call.tool, _unchanged(call, said, catalogue))
        for call in previous.calls
        if alters_for_good(call.tool) and call.tool not in (*tools, *draft.excluded)
        if any(builds_on(tool, call.tool) for tool in tools)
    ]


def _inherited(
    call: Call, previous: Draft, said: set[Measure], catalogue: Catalogue, *, everything: bool
) -> list[Values]:
    """What the call takes from each case of the last plan."""
    wanted = [
        slot
        for slot in catalogue.parameters[call.tool].values()
        if everything or (slot.is_required and not is_sequential(call.tool))
        if slot.quantity not in said and not call.rivals(slot.name)
    ]

    hints = call.tool.hints
    implying = hints.implied.by if hints.implied else ()
    changes = {s.name for s in wanted if hints.supposes and (s.is_relative or s.name in implying)}

    def offer(source: Call) -> Values:
        slots = catalogue.parameters[source.tool]
        return {
            slot.name: [slots[name].in_unit_of(slot, value) for value in values]
            for name, values in source.values.items()
            for slot in wanted
            if slot.quantity == slots[name].quantity
            # Another tool's value would be taken for a change to the subject.
            if source.tool is call.tool or slot.name not in changes
        }

    common = {name: values for source in previous.calls for name, values in offer(source).items()}
    last = [source for source in previous.calls if source.tool is previous.calls[-1].tool]
    cases = [common] if is_sequential(call.tool) else [common | offer(source) for source in last]
    return [case for place, case in enumerate(cases) if case not in cases[:place]]


def _unchanged(call: Call, said: set[Measure], catalogue: Catalogue) -> Values:
    """Its values, with the defaults that the new request's values would otherwise replace."""
    slots = catalogue.parameters[call.tool].values()
    return {slot.name: [] for slot in slots if slot.quantity in said} | call.values
