"""From tools and values to calls: which step takes which value."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.binding import Bound
from agent_mcp.swarm.builtin_planner.reading import Options, Reading
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.builtin_planner.sequence import occurrences, with_loops_ended
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Call, Values
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.slots import Measure
from agent_mcp.toolbox.spec import ToolSpec


class Given(NamedTuple):
    """A value, or a list, that the request gives a parameter in one place."""

    name: str
    values: list[Any]
    token: Token


def calls_for(selection: Selection, bound: Bound, reading: Reading) -> list[Call]:
    """One call for each time that a tool is asked for, and for each case that it is given."""
    anchors = occurrences(selection, reading)
    given: dict[Call, list[Given]] = defaultdict(list)
    places = Counter((_measure(options), s.token.clause) for s, options in bound.items())
    times = Counter(_measure(options) for options in bound.values())
    for setting, options in bound.items():
        tools = {slot.tool for slot in options}
        takers = [call for call in anchors if call.tool in tools]
        if not takers:
            takers = [Call(next(iter(options)).tool)]
            anchors = {takers[0]: [setting.token], **anchors}
        takers.sort(key=lambda call: _closeness(anchors[call], setting.token))
        # Given once, a value holds for every tool, or for every tool of its clause. Given again
        # there, each is for the nearest step.
        if times[_measure(options)] > 1:
            clause = setting.token.clause
            is_alone = places[_measure(options), clause] == 1
            beside = [c for c in takers if any(t.clause == clause for t in anchors[c])]
            takers = (beside if is_alone else []) or takers[-1:]
        takers = list({call.tool: call for call in takers}.values())
        for call in takers:
            slot = next(slot for slot in options if slot.tool is call.tool)
            given[call].append(Given(slot.name, options[slot], setting.token))
    calls = {
        replace(call, values=case): tokens
        for call, tokens in anchors.items()
        for case in _runs(call.tool, given[call], tokens)
    }
    return with_loops_ended(calls, reading)


def _measure(options: Options) -> Measure:
    return next(iter(options)).quantity


def _closeness(anchors: list[Token], value: Token) -> tuple[bool, bool, bool, bool, int]:
    return max(
        (
            a.segment == value.segment,
            a.clause == value.clause,
            a.stage == value.stage,
            a.start <= value.start,
            -abs(a.start - value.start),
        )
        for a in anchors
    )


def _runs(tool: ToolSpec, given: list[Given], anchors: list[Token]) -> list[Values]:
    """In "at 2 degrees, then at 4 on the fine mesh", a later run's values are not the first's."""

    def replaces(one: str, other: str) -> bool:
        names = {one, other}
        return len(names) == 1 or any(names <= set(group) for group in tool.hints.exclusive)

    times = Counter(each.name for each in given)
    clauses = {
        each.token.clause
        for each in given
        if sum(count for name, count in times.items() if replaces(each.name, name)) > 1
    }
    # "Run it at A, and run it at B": the tool is ordered twice in the same words.
    ordered = [t for t in anchors if t.tools and t.lead in english.ORDERS]
    twice = {word for word, count in Counter(t.word for t in ordered).items() if count > 1}
    clauses |= {t.clause for t in ordered if t.word in twice} & {g.token.clause for g in given}
    if len(clauses) < 2:
        return cases_of(given)
    shared = [
        each
        for each in given
        if each.token.clause not in clauses
        or any(token.word in english.EACH for token in each.token.whole_segment())
    ]
    standing = shared
    unset: Values = {each.name: [] for each in given}
    runs: list[Values] = []
    for clause in sorted(clauses):
        own = [each for each in given if each.token.clause == clause and each not in shared]
        standing = [g for g in standing if not any(replaces(g.name, o.name) for o in own)] + own
        runs += [unset | case for case in cases_of(standing)]
    # Runs that differ in one value are one step, which fans out.
    differing = [name for name in unset if any(run[name] != runs[0][name] for run in runs)]
    is_a_list = len(differing) < 2 and all(all(run.values()) for run in runs)
    return cases_of(given) if is_a_list else runs


def cases_of(given: list[Given]) -> list[Values]:
    """The values of each call. One quantity given twice is a list; several are two calls."""
    said: dict[str, list[list[Any]]] = defaultdict(list)
    in_pairs = any(t.word == "respectively" for each in given[:1] for t in each.token.later())
    for name, values, _ in given:
        said[name] += [[value] for value in values] if in_pairs else [values]
    once = {name: lists[0] for name, lists in said.items() if all(v == lists[0] for v in lists)}
    repeated = {name: lists for name, lists in said.items() if name not in once}
    if in_pairs and len(repeated) == 1:
        raise MissingInputError('What goes with what in "respectively"? Give each case in full.')
    if len(repeated) < 2:
        merged = {
            name: list(dict.fromkeys(value for values in lists for value in values))
            for name, lists in repeated.items()
        }
        return [once | merged]
    if len({len(lists) for lists in repeated.values()}) > 1:
        raise MissingInputError(
            f"Which values of {joined(list(repeated))} go together? Give each case in full."
        )
    cases = zip(*repeated.values(), strict=True)
    return [once | dict(zip(repeated, case, strict=True)) for case in cases]
