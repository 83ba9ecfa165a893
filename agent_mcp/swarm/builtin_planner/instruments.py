"""Steps of an instrument, whose state lasts from one call to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, sets_a_state
from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.steps import MOST_STEPS
from agent_mcp.swarm.planning.toolset import is_sequential
from agent_mcp.swarm.words import WORD


@dataclass(eq=False)
class CallAfterLoop(Call):
    """A call that is made once, though those before it are made for each value of a list."""


def as_instrument_steps(calls: list[Call], text: str, catalogue: Catalogue) -> list[Call]:
    """The calls as an instrument makes them: settings are kept, and lists become loops."""
    kept: list[Call] = []
    for call in calls:
        slots = catalogue.parameters[call.tool].values()
        last = next((other for other in reversed(kept) if other.tool is call.tool), None)
        if sets_a_state(call.tool):
            if slots and not (any(call.values.values()) or any(s.is_required for s in slots)):
                labels = joined([slot.label for slot in slots], "or")
                raise MissingInputError(f"What {labels} should {call.tool.name} use?")
        elif last and is_sequential(call.tool):
            held = {n: v for n, v in last.values.items() if len(v) == 1 and not call.rivals(n)}
            call = replace(call, values=held | call.values)
        kept.append(call)
    says_each = not english.EACH.isdisjoint(WORD.findall(text.lower()))
    return list(islice(_unrolled(kept, catalogue, says_each), MOST_STEPS + 1))


def _unrolled(calls: list[Call], catalogue: Catalogue, says_each: bool) -> Iterator[Call]:
    """ "Tilt to 10 and 20, and take an image at each" takes an image after each tilt."""
    while calls:
        call, *calls = calls
        slots = catalogue.parameters[call.tool]
        name = next((n for n, v in call.values.items() if v[1:] and not slots[n].is_list), None)
        ends = (
            n for n, c in enumerate(calls) if isinstance(c, CallAfterLoop) or c.tool is call.tool
        )
        body = calls[: next(ends, None)]
        if name and body and is_sequential(call.tool) and (says_each or sets_a_state(call.tool)):
            calls = calls[len(body) :]
            for value in call.values[name]:
                one = Call(call.tool, call.values | {name: [value]})
                yield from _unrolled([one, *body], catalogue, says_each)
        else:
            yield call
