"""The words and values of a request that ask for a tool, each with the tools that would do."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, own_verbs, sets_a_state
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import alters_its_input, is_sequential, runs_only_when_asked
from agent_mcp.toolbox.spec import ToolSpec


@dataclass
class Demand:
    token: Token
    named: list[ToolSpec] = field(default_factory=list)
    giving: list[ToolSpec] = field(default_factory=list)
    """The tools that compute the result, or do the job, that it names."""
    echoing: list[ToolSpec] = field(default_factory=list)
    """The tools that return it only because they take it. None is added for its sake."""


def demands_in(reading: Reading, catalogue: Catalogue) -> list[Demand]:
    supplied = _supplied_facts(reading)
    gated = {each.token for each in reading.requirements if not each.token.tools}
    free = (t for t in reading.tokens if not (t.is_used or t in gated))
    given = reading.likely
    found = [_of_term(token, supplied, given, catalogue) for token in free]
    for requirement in (*reading.requirements, *reading.targets):
        giving = _giving(requirement.options, given, catalogue)
        found.append(Demand(requirement.token, giving=giving))
    demands = [demand for demand in found if _is_left(demand, reading)]
    for setting in sorted(reading.settings, key=lambda setting: not setting.named):
        if _is_left(demand := _of_value(setting, demands), reading):
            demands.append(demand)
    # "At 200 kV" says under which condition the segment's job is done, and is not that job.
    asked = {d.token.segment for d in demands if not (d.token.quantity and d.token.lead == "at")}
    for number, segment in groupby(reading.tokens, key=lambda token: token.segment):
        loose = () if number in asked else _of_loose_words(list(segment), reading, catalogue)
        demands += [demand for demand in loose if _is_left(demand, reading)]
    return demands


def _is_left(demand: Demand, reading: Reading) -> bool:
    """Drop the tools that are ruled out, and say whether any is left to ask for."""
    for tools in (demand.named, demand.giving):
        # A skill would only run the tool that is ruled out.
        is_ruled_out = any(tool in reading.excluded and not tool.is_skill for tool in tools)
        # "What is the tilt?" asks for no tool that tilts.
        tools[:] = [
            tool
            for tool in tools
            if not (tool in reading.excluded or (is_ruled_out and runs_only_when_asked(tool)))
            and not (sets_a_state(tool) and demand.token.is_in_a_question)
            and not lacks_its_verb(tool, demand.token)
            and not lacks_its_name(tool, reading)
        ]
    return bool(demand.named or demand.giving)


def lacks_its_name(tool: ToolSpec, reading: Reading) -> bool:
    """Whether the tool alters the subject and so must be named, but the request does not."""
    is_implied = tool.hints.implied and tool.hints.implied.by
    return alters_its_input(tool) and not (is_implied or tool in reading.named)


def lacks_its_verb(tool: ToolSpec, token: Token) -> bool:
    """Whether the request names only what a tool with effects acts on: the column of a vent."""
    if tool.hints.pure or tool.hints.aliases or sets_a_state(tool) or token.is_a_proper_name:
        return False
    verbs = own_verbs(tool)
    said = {stem for other in token.whole_segment() for stem in other.stems}
    # "Is it fit for an image?" names a purpose, and orders nothing.
    return verbs.isdisjoint(said) if verbs else token.lead in ("for", "before")


def _of_term(token: Token, supplied: set[str], given: set[Slot], catalogue: Catalogue) -> Demand:
    meanings = token.meanings_as_written
    named = [meaning.tool for meaning in meanings if meaning.role == "tool"]
    results = [m.slot for m in meanings if m.role == "result" and m.slot]
    computed = [slot for slot in results if _is_computed(slot, catalogue)]
    # No study runs for a side result that a plain tool returns too.
    plain = [slot for slot in results if not runs_only_when_asked(slot.tool)]
    if computed and not any(s in plain or (s.tool.is_skill and s.is_headline) for s in computed):
        computed = plain or computed
    giving = _giving(computed, given, catalogue)
    is_needless = any(supplied & {*t.hints.provides} for t in catalogue.usual(named + giving)[:1])
    # Values that stand in for the usual tool give none of the results that only its rival has.
    is_needless &= not (giving and all(map(catalogue.is_special, giving)))
    # "At the same position" calls for a value, and not for the tool that reads one.
    is_a_place = token.before(english.ARTICLES | english.USUAL).word == "at"
    is_needless |= is_a_place and any(is_sequential(t) and not sets_a_state(t) for t in named)
    is_needless |= token.lead in english.HOLDING
    if (token.is_object or is_needless) and not token.is_a_proper_name:
        return Demand(token)
    return Demand(token, [*named], giving, [slot.tool for slot in results])


def _giving(results: Collection[Slot], given: set[Slot], catalogue: Catalogue) -> list[ToolSpec]:
    """Their tools, less any that would first have to be given the very same value."""
    needs = ((slot.tool, catalogue.parameters[slot.tool].get(slot.name)) for slot in results)
    able = [tool for tool, own in needs if not (own and own.is_required and own not in given)]
    return able or [slot.tool for slot in results]


def _is_computed(result: Slot, catalogue: Catalogue) -> bool:
    """Not a flag, and not a value that the tool returns only because it was given it."""
    echoed = result.name in catalogue.parameters[result.tool]
    return not result.has_type("boolean") and (result.is_headline or not echoed)


def _supplied_facts(reading: Reading) -> set[str]:
    """The facts for which the request's own values stand in, as CD0 and k do for a polar."""
    given = {(slot.tool, slot.name) for s in reading.settings if s.named for slot in s.options}
    return {
        fact
        for tool, _ in given
        for fact, names in tool.hints.supplied_by.items()
        if all((tool, name) in given for name in names)
    }


def _of_value(setting: Setting, others: list[Demand]) -> Demand:
    """ "200 kV" asks for the one tool that exists to set a voltage, and so does its label."""
    slots = list(setting.likely)
    is_a_name = setting.label and setting.label.before().word != "-"
    meanings = setting.label.meanings_as_written if setting.label and is_a_name else []
    named = [meaning.tool for meaning in meanings if meaning.role == "tool"]
    demand = Demand(setting.token, [slot.tool for slot in slots if slot.tool in named])
    if len(slots) == 1 and is_sequential(tool := slots[0].tool):
        is_its_own = slots[0].is_required or bool(slots[0].choices)
        # Beside another task, a bare "for 1 min" may be a wait, and asks for no step.
        segment = setting.token.whole_segment()
        is_ordered = any(t.is_a_verb for t in segment) and setting.token.lead != "for"
        is_named = any(t.tools and not t.is_used for t in segment)
        is_alone = not (is_named if setting.named or is_ordered else others)
        is_its_own = is_its_own or (is_ordered and setting.named)
        if (is_its_own or setting.named) if sets_a_state(tool) else (is_its_own and is_alone):
            demand.giving.append(tool)
    return demand


def _of_loose_words(
    segment: list[Token], reading: Reading, catalogue: Catalogue
) -> Iterator[Demand]:
    """In a segment that names no tool: a tool's verb, or what a tool with no aliases is for."""
    values = [setting for setting in reading.settings if setting.token in segment]
    supplied = {slot.tool for value in values for slot in value.likely if slot.is_required}
    opening = None
    for token in (t for t in segment if t.is_significant and not (t.is_used or t.is_object)):
        # In "focus the microscope", the noun is what is acted on, and no second job.
        if opening and token.before(english.ARTICLES) is opening:
            continue
        doing = [
            tool
            for tool, verb in catalogue.verbs.items()
            if token.stems == [verb] and token.word not in english.VARYING and tool in supplied
        ]
        knowing = [tool for tool, words in catalogue.words.items() if words.issuperset(token.stems)]
        described = [tool for tool in knowing if not tool.hints.aliases]
        is_a_place = any(t.word == "at" for t in token.earlier_in_segment()[:4])
        if doing or (0 < len(described) <= 2 and not is_a_place):
            alike = [tool for tool in knowing if doing and tool in supplied]
            opening = token if token is segment[0] else opening
            yield Demand(token, giving=doing + alike or described, echoing=knowing)
