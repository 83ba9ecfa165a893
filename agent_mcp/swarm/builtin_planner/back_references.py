"""A value that the request takes from an earlier result: "at that angle", "at MTOW"."""

from collections.abc import Iterator
from itertools import permutations, product

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.cases import has_several_cases
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, stems_of
from agent_mcp.swarm.builtin_planner.reading import OpenQuestion, Reading
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Call, Reference
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import is_sequential

_BEFORE_A_CONDITION = ("at", "from", "with")
_BEFORE_A_JOB = frozenset(["for", "on", "in", "over", "during"])


def _refers_back(token: Token) -> bool:
    lead = token.before(english.POINTING | {"the"}).word
    points = token.before().word in english.POINTING and lead in english.BEFORE_A_NEW_VALUE
    return points and bool(token.stems) and not (token.is_used or token.tools)


def link(calls: list[Call], reading: Reading, catalogue: Catalogue, asked_for: list[Token]) -> None:
    """Set each parameter that plainly takes an earlier result.

    `asked_for` are the words by which the request asks for results, which say which one "that" is.
    """
    for token in reading.tokens:
        token.is_linked = False
        if token.lead in _BEFORE_A_CONDITION and not token.is_used:
            _link_declared(token, calls, catalogue)
        if token.is_linked or not _refers_back(token):
            continue
        earlier = {word for other in asked_for if other.start < token.start for word in other.stems}
        pairs = [
            (len(stems_of(result) & earlier), call, parameter, result)
            for position, source in enumerate(calls)
            for result in catalogue.results[source.tool]
            if result.is_number and not result.nested and result.name not in source.values
            if result in token.slots("result")
            or (result.is_headline and set(token.stems) <= stems_of(result))
            for call in calls[position + 1 :]
            for parameter in catalogue.parameters[call.tool].values()
            if _can_take(call, parameter, result, token)
        ]
        best = [pair for pair in pairs if pair[0] == max(other[0] for other in pairs)]
        if len(best) == 1:
            _, call, parameter, result = best[0]
            call.values[parameter.name] = [Reference(result)]
            token.is_linked = True


def link_assumed(
    calls: list[Call], reading: Reading, catalogue: Catalogue, asked: Selection
) -> Iterator[OpenQuestion]:
    """Link an assumed value to the run that is named, as in "the runway for 900 nmi", or ask."""
    said = {slot.name for t in reading.tokens if t.lead == "at" for slot in t.slots("result")}
    for call, source in permutations(list(calls), 2):
        assumed = {slot.schema.get("assumes") for slot in catalogue.results[call.tool]} - {None}
        links = {
            name: result
            for name, parameter in catalogue.parameters[call.tool].items()
            for result in catalogue.results[source.tool]
            if result.name in {*parameter.schema.get("from_results", ())} - assumed
            if name not in call.values
        }
        is_open = assumed and assumed.isdisjoint(said)
        if not (is_open and any(r.is_headline for r in links.values()) and call.tool in asked):
            continue
        name = asked[call.tool][0]
        others = asked.get(source.tool, ())
        is_beside = any(token.segment == name.segment for token in others)
        # In one list of results, each is as it would be alone.
        if not is_beside and any(token.clause == name.clause for token in others):
            continue
        if is_beside and not has_several_cases(calls):
            call.values |= {name: [Reference(result)] for name, result in links.items()}
            calls.append(calls.pop(calls.index(call)))
        else:
            label = next(iter(links.values())).label
            question = f'At what {label} is "{name.text}"? Say "go ahead" for the usual one.'
            yield OpenQuestion(name, question)


def unlinked(calls: list[Call], catalogue: Catalogue, asked: Selection) -> Iterator[OpenQuestion]:
    """Ask where a result is wanted "for" another job, but takes no value from that job."""
    for call, other in permutations((call for call in calls if call.tool in asked), 2):
        feeds_it = call.tool in catalogue.with_prerequisites([other.tool])
        if feeds_it or call.references() or other.tool.hints.provides or is_sequential(other.tool):
            continue
        if any(token.is_a_proper_name for token in asked[call.tool]):
            continue
        results = (token for token in asked[call.tool] if token.slots("result"))
        for result, job in product(results, filter(lambda t: t.tools, asked[other.tool])):
            between = {t.word for t in job.earlier_in_segment() if t.start > result.start}
            if result.segment == job.segment and between & _BEFORE_A_JOB:
                question = (
                    f'The "{result.text}" takes nothing from the "{job.text}". '
                    "Ask for it alone, with any values that it is to take."
                )
                yield OpenQuestion(result, question)


def _link_declared(token: Token, calls: list[Call], catalogue: Catalogue) -> None:
    """Set each parameter that has the named result among its `from_results`, as in "at MTOW"."""
    for result in token.slots("result"):
        sources = [call for call in calls if call.tool is result.tool]
        takers = [
            (call, name)
            for call in (calls if sources else ())
            for name, parameter in catalogue.parameters[call.tool].items()
            if result.name in parameter.schema.get("from_results", ())
            if name not in call.values and not call.rivals(name)
        ]
        # A tool that finds the value itself has already worked with it.
        token.is_linked |= bool(takers) and sources == calls
        for call, name in (taker for taker in takers if taker[0] not in sources):
            call.values[name], token.is_linked = [Reference(result)], True


def _can_take(call: Call, parameter: Slot, result: Slot, token: Token) -> bool:
    is_free = parameter.name not in call.values and not call.rivals(parameter.name)
    same_unit = parameter.quantity[1] == result.quantity[1] and result.in_unit_of(parameter, 1) == 1
    return is_free and same_unit and not parameter.is_list and stems_of(parameter) >= {*token.stems}
