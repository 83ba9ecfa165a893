"""Changing the last plan, or taking values from it: "now at Mach 0.8"."""

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.binding import Bound
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.draft import Call, Draft, is_sequential
from agent_mcp.swarm.planning.reading import Options, Reading
from agent_mcp.swarm.planning.selection import Selection


def is_a_repeat(reading: Reading, selection: Selection, previous: Draft) -> bool:
    """Whether the request is the last one again, with changes."""
    names_a_file = any(token.kind == "file" for token in reading.tokens)
    changes = bool(reading.settings or reading.requirements or names_a_file)
    if not selection:
        return changes or bool(english.REPETITION.search(reading.text))
    modifies = any(token.word == "with" for token in reading.tokens[:3])
    ran = {call.tool for call in previous.calls}
    return (
        changes
        and modifies
        and ran >= set(selection)
        and bool(english.FOLLOW_UP.search(reading.text))
    )


def changed(previous: Draft, bound: Bound, reading: Reading) -> Draft:
    calls = [call.copy() for call in previous.calls]
    changes: Options = {}
    for options in bound.values():
        for slot, values in options.items():
            changes[slot] = changes.get(slot, []) + values
    for slot, values in changes.items():
        if not any(call.tool is slot.tool for call in calls):
            calls.insert(0, Call(slot.tool))
        for call in (call for call in calls if call.tool is slot.tool):
            for rival in call.rivals(slot.name):
                del call.values[rival]
            call.values[slot.name] = values
    # To change an exposure is not to move the stage again.
    if changes and not english.REPETITION.search(reading.text):
        touched = {slot.tool for slot in changes}
        calls = [call for call in calls if call.tool in touched or not is_sequential(call.tool)]
    return Draft(calls)


def inherit(draft: Draft, previous: Draft, catalogue: Catalogue, *, everything: bool) -> None:
    """Fill in from the last plan: every value for a follow-up, else only what is required."""
    draft.inputs = previous.inputs
    said = {catalogue.parameters[c.tool][name].quantity for c in draft.calls for name in c.values}
    planned = catalogue.with_prerequisites(call.tool for call in draft.calls)
    absent = [
        tool for tool in planned if everything and all(c.tool is not tool for c in draft.calls)
    ]
    draft.calls[:0] = [Call(tool) for tool in absent if any(c.tool is tool for c in previous.calls)]
    earlier = {
        (slot := catalogue.parameters[call.tool][name]).quantity: (slot, values)
        for call in previous.calls
        for name, values in call.values.items()
    }
    for call in draft.calls:
        for slot in catalogue.parameters[call.tool].values():
            wanted = everything or (slot.is_required and not is_sequential(call.tool))
            if wanted and slot.quantity in earlier.keys() - said and not call.rivals(slot.name):
                source, values = earlier[slot.quantity]
                call.values[slot.name] = [source.in_unit_of(slot, value) for value in values]
    restated = {slot for requirement in draft.requirements for slot in requirement.options}
    draft.requirements[:0] = [
        old
        for old in (previous.requirements if everything else ())
        if restated.isdisjoint(old.options) and any(slot.tool in planned for slot in old.options)
    ]
