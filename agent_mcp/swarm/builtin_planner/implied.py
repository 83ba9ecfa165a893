"""Tools that a request asks for by a value alone, as "with 5% more drag" asks for a change."""

from collections.abc import Iterator
from dataclasses import replace

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, Meaning
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Draft
from agent_mcp.swarm.planning.toolset import alters_its_input
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec


def by_phrase(reading: Reading, catalogue: Catalogue) -> Iterator[Selection]:
    """The tools that a declared phrase implies, such as "what if", unless a run is ordered."""
    # In "make one, then improve it", the first step is no part of the second.
    stages = {token.stage for token in reading.tokens if any(map(alters_its_input, token.tools))}
    free = (token for token in reading.tokens if not token.is_used)
    orders_a_run = any(token.tools and token.lead in english.ORDERS for token in free)
    if orders_a_run or len(stages) > 1:
        return
    # "Compare it at A and B" has its own cases, and needs no study to make two.
    has_cases = reading.compares and reading.has_a_list
    for tool in (t for t in catalogue.implied if t.is_skill and reading.has_a_phrase_of(t)):
        values = _values_for(tool, reading)
        lists = (listed[1:] for each in values for listed in each.options.values())
        if values and (not has_cases or values[1:] or any(lists)):
            yield {tool: [values[0].token]}
    for tool, hints in catalogue.implied.items():
        is_cued = hints.together and all(map(reading.has_any_of, hints.together))
        if is_cued and tool not in reading.excluded:
            yield {tool: reading.tokens[:1]}


def read_description(reading: Reading, catalogue: Catalogue) -> None:
    """Let a description name the tool that makes such a thing: "a 50 mm, 200 g lens"."""
    if any(alters_its_input(tool) for token in reading.tokens for tool in token.tools):
        return
    for tool, hints in catalogue.implied.items():
        pairs = {(slot.quantity[0], s.token) for s in reading.settings for slot in s.likely}
        given = [[value for name, value in pairs if name == each] for each in hints.describing]
        # A second such value would be that of a use of the subject.
        if not given or len(given[0]) != 1:
            continue
        kinds = {alias.split()[-1] for alias in tool.hints.aliases if alias.startswith("a new ")}
        nouns = catalogue.subject_stems.union(*map(content_stems, kinds))
        for noun in (t for t in reading.tokens if t.stems and nouns.issuperset(t.stems)):
            outside = (t for t in noun.earlier() if not (t.quantity or t.stems))
            article = next((t for t in outside if t.word not in ("-", ",")), noun)
            if article.word not in ("a", "an") or noun.after().names_a_job:
                continue
            # In "the price of a lens for 50 mm", the value may as well go with the price.
            is_free = article.before().word not in ("of", "for", "on", "in") and all(given)
            # "Can a lens reach 50 mm?" asks about one that there is.
            is_free &= not english.FITTING.fullmatch(
                reading.text, max(0, article.before().before().start), article.start
            )
            value = given[0][0]
            is_attached = noun.after().word == "with" and value.segment == noun.segment
            if is_free or is_attached or article.start < value.start < noun.start:
                article.meanings, article.tools = [Meaning("tool", tool, noun.word)], [tool]
                return


def description_in(setting: Setting, catalogue: Catalogue) -> list[Token]:
    """The tokens by which the value describes the subject, if any: "a 100-seat aircraft"."""
    last = max(setting.token, setting.label or setting.token, key=lambda token: token.end)
    nouns = [t for t in (last, last.after()) if set() < {*t.stems} <= catalogue.subject_stems]
    earlier = (t for t in setting.token.earlier() if not (t.quantity or t.is_used))
    lead = next((t for t in earlier if t.word not in ("-", ",")), last)
    return [setting.token, last, nouns[0]] if nouns and lead.word in ("a", "an") else []


def by_value(reading: Reading, selection: Selection, catalogue: Catalogue) -> list[Selection]:
    """For a value that no selected tool takes: a skill in their place, or a tool before them."""
    usual = (tool for tool in catalogue.tools.values() if not catalogue.is_special(tool))
    planned = catalogue.with_prerequisites(selection) or list(usual)
    taken = [s for s in reading.settings if s.optional or _is_taken(s, planned, reading, catalogue)]
    names = (token for tokens in selection.values() for token in tokens if token.tools)
    names_a_tool = any(t.is_a_proper_name or t.phase or t.lead in english.ORDERS for t in names)
    found = [
        {tool: [values[0].token], **({} if tool.is_skill else selection)}
        for tool in catalogue.implied
        if not (tool.is_skill and names_a_tool)
        if (values := [s for s in _values_for(tool, reading) if s not in taken])
    ]
    # A question supposes its change, and does not order it.
    asks = any(token.word in english.SUPPOSING for token in reading.tokens)
    return sorted(found, key=lambda tools: (len(tools), asks and not next(iter(tools)).is_skill))


def _is_taken(value: Setting, tools: list[ToolSpec], reading: Reading, toolset: Catalogue) -> bool:
    """Whether one of the tools takes it. A subject that is described is no change of this one."""
    is_described = any(description_in(each, toolset) for each in reading.settings)
    name = value.label.word if value.label and not is_described else ""
    slots = (slot for slot in value.options if slot.tool in tools)
    return any(not toolset.only_loads(slot, name, reading.likely) for slot in slots)


def in_plain_tools(reading: Reading, selection: Selection, catalogue: Catalogue) -> list[Selection]:
    """Select the plain tool for an ordered change, where a skill would make a study of it."""
    for tool in (t for t in catalogue.implied if not t.is_skill):
        if not (reading.has_a_phrase_of(tool) and (values := _values_for(tool, reading))):
            continue
        clauses = {setting.token.clause for setting in values}
        takers = {slot.tool for value in values for slot in value.options}
        # Neither "fit new pumps" nor "the stretched one" asks for a tool of its own.
        asking = {
            t: [n for n in names if not (_is_idle(n, t, takers, clauses) or _is_given(n, tool))]
            for t, names in selection.items()
        }
        others = {t: names for t, names in asking.items() if names}
        is_elsewhere = all(n.clause not in clauses for names in others.values() for n in names)
        dropped = [t for t in selection.keys() - others if alters_its_input(t) and t is not tool]
        is_replaced = all(others and _values_for(t, reading) for t in dropped)
        if is_elsewhere and is_replaced and not any(map(alters_its_input, others)):
            return [{tool: [setting.token for setting in values]} | others]
    return []


def _is_given(name: Token, tool: ToolSpec) -> bool:
    return not (name.tools or name.phase) and any(s.tool is tool for s in name.slots("result"))


def _is_idle(name: Token, tool: ToolSpec, takers: set[ToolSpec], clauses: set[int]) -> bool:
    is_aside = name.clause in clauses or (tool.is_skill and name.before().word == "the")
    return is_aside and not takers.isdisjoint([tool] if name.quantity else name.tools)


def without_last_values(previous: Draft, reading: Reading, tools: list[ToolSpec]) -> Draft:
    """The last plan less its changes, since a second "what if" starts afresh unless it adds."""
    if english.ADDITION.search(reading.text) or reading.tokens[0].word == "and":
        return previous
    implying = {tool: tool.hints.implied.by for tool in tools if tool.hints.implied}
    calls = [
        replace(c, values={n: v for n, v in c.values.items() if n not in implying.get(c.tool, ())})
        for c in previous.calls
    ]
    return replace(previous, calls=calls)


def _values_for(tool: ToolSpec, reading: Reading) -> list[Setting]:
    names = tool.hints.implied.by if tool.hints.implied and tool not in reading.excluded else []
    return [
        setting
        for setting in reading.settings
        if setting.named and not (setting.label and setting.label.lead in ("is", "than"))
        if any(
            slot.tool is tool
            and not {slot.name, setting.label and setting.label.word}.isdisjoint(names)
            for slot in setting.options
        )
    ]
