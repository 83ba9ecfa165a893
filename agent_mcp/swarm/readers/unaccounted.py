"""What a plan that was placed from a model's notes leaves unaccounted for.

A small model accepts nearly any suggestion, and cannot tell a harmless word from a condition. So
what the built-in planner could not read stays a question, unless the notes settle it.
"""

import re
from collections.abc import Iterator

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.model_planner.drafting import Item
from agent_mcp.swarm.planning.describing import main_calls
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import Plan
from agent_mcp.swarm.planning.toolset import alters_for_good
from agent_mcp.swarm.readers.entries import DENIAL, NotedValue, without_denials_of
from agent_mcp.swarm.readers.names import best_named, declared_stems
from agent_mcp.swarm.readers.placing import Placing
from agent_mcp.swarm.readers.sums import sums_in, with_sums_done
from agent_mcp.swarm.words import WORD, content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Workflow

_TURNS = re.compile(rf"(?i){DENIAL}|\b(?:except|skip|avoid|instead|twice|thrice|again|unless)\b")
_ABSENCES = re.compile(r"(?i)\b(?:no|without)\b")
_REACH = 16
"""How many characters may lie between a sum's figure and a word of that sum."""


def unaccounted_items(placing: Placing, by_rules: Plan) -> Iterator[Item]:
    """An "ignore" or "unsupported" item for each noted value or word that found no place.

    `by_rules` is what the built-in planner made of the model's sentence.
    """
    tools = [task.tool for task in placing.tasks]
    # A model also notes the tool that it has in mind, and a plain "yes".
    known = declared_stems(tools, placing.checker.toolset) | _stems("tool", "yes")
    is_strict = any(map(_needs_every_word_read, tools))
    for entry in placing.unplaced:
        # The checks ask about a figure of the sentence that goes unused, and know of no other.
        is_unsaid = entry.sign and not (entry.figures and entry.is_in(placing.notes.plainly))
        # A phrase in a tool's own words is its job, under whatever name it is noted.
        words = _stems(entry.text) if len(_stems(entry.text)) > 1 else _stems(str(entry))
        if is_unsaid or (not entry.figures and not known >= words):
            is_a_remark = not (is_strict or entry.sign) and _is_idle(entry, placing, known)
            yield {"ignore" if is_a_remark else "unsupported": str(entry)}
        elif entry.figures and _is_an_aside(entry, placing, by_rules, known):
            yield {"ignore": entry.text}
    noted = _stems(*map(str, [*placing.placed, *placing.unplaced]))
    # Where a value has several figures, any word may say what to do with them.
    has_parts = any(entry.figures and not _is_plain(entry, placing) for entry in placing.placed)
    for phrase in by_rules.unread if has_parts or is_strict else ():
        words = _stems(_without_placed_figures(phrase, placing))
        is_noted = not words or words & noted or phrase in placing.notes.wanted
        if not ((is_noted and words <= noted | known) or _is_part_of_a_sum(phrase, placing)):
            yield {"unsupported": phrase}


def concerns_about(placing: Placing, by_rules: Plan, workflow: Workflow) -> Iterator[str]:
    """A sentence for each thing that the user must agree to before the placed plan runs."""
    toolset, last = placing.checker.toolset, placing.checker.request.last_workflow
    is_worked_out = any(not _is_plain(entry, placing) for entry in placing.placed)
    others = toolset.tools.keys() - {step.tool for step in workflow.steps}
    # The built-in planner sees the result of a sum, and not the names of its terms.
    sums = (with_sums_done(entry.text)[0] for entry in placing.placed if sums_in(entry.text))
    asked = by_rules.question or ""
    is_settled = any(entry.text in asked for entry in placing.without_rivals)
    is_settled |= by_rules.undecided == "parameter" and any(f'"{s}"' in asked for s in sums)
    # It knew of no tool, and one has been chosen since.
    is_settled |= by_rules.undecided == "tool"
    question = "" if by_rules.unread or is_worked_out or is_settled else by_rules.question
    if question and not any(name in question for name in others):
        yield question
    if passed_over := [*_passed_over(placing, by_rules), *_wanted_elsewhere(placing)]:
        yield f"I would take no account of {joined(passed_over, 'or')}."
    yield from (f'I take "{entry}" for the {slot.label}.' for entry, slot in placing.guesses())
    for task in placing.tasks if placing.tasks[1:] else ():
        for entry in (each for each in placing.placed if each.figures and each.is_in(task.text)):
            if not any(entry.is_in(each.text) for each in placing.given_to(task)):
                yield f'The plan makes no use of "{entry.text}".'
    if last and (dropped := [*_dropped(placing, last, workflow)]):
        yield f"I would not keep the earlier {joined(dropped)}."


def _dropped(placing: Placing, last: Workflow, workflow: Workflow) -> Iterator[str]:
    """The last plan's values and limits that this one lacks, unless it names another job."""
    toolset = placing.checker.toolset
    now = {call.tool: call.values for call in main_calls(workflow, toolset)}
    words = _stems(placing.notes.plainly) - _stems(*map(str, placing.placed))
    names_a_job = not words.isdisjoint(declared_stems(now, toolset))
    lasts = not placing.checker.request.has_new_files
    going_on = [
        call
        for call in main_calls(last, toolset)
        if call.tool in now or not names_a_job or (lasts and alters_for_good(call.tool))
    ]
    for call in going_on:
        lacking = (name for name in call.values if name not in now.get(call.tool, ()))
        yield from (toolset.parameters[call.tool][name].label for name in lacking)
    gated = {gate.value.partition(".")[2] for gate in workflow.gates}
    for gate in last.gates if going_on else ():
        if gate.value.partition(".")[2] not in gated:
            yield gate.name


def _wanted_elsewhere(placing: Placing) -> list[str]:
    """What the sentence asks for, that the planned tools do not give and another tool does."""
    toolset, notes = placing.checker.toolset, placing.notes
    tools = toolset.with_prerequisites(task.tool for task in placing.tasks)
    facts = {fact for tool in tools for fact in tool.hints.provides}
    # A skill, or a second way to do a job, gives what the plain tool for that job does.
    tools = [t for t in toolset.tools.values() if t in tools or facts & {*t.hints.provides}]
    others = [tool for tool in toolset.tools.values() if not (tool in tools or tool.is_skill)]

    def is_given_by(name: str, tool: ToolSpec) -> bool:
        slots = (*toolset.results[tool], *toolset.parameters[tool].values())
        jobs = map(_stems, (*tool.hints.aliases, *tool.hints.covers))
        return any(slot.is_called(name) for slot in slots) or _stems(name) in jobs

    def is_elsewhere(name: str) -> bool:
        if any(is_given_by(name, tool) for tool in tools):
            return False
        words = _stems(name)
        is_alien = words.isdisjoint(
            declared_stems(tools, toolset) | _stems(*map(str, placing.placed))
        )
        is_near = not words.isdisjoint(declared_stems(others, toolset))
        return (is_alien and is_near) or any(is_given_by(name, tool) for tool in others)

    asked = (name for name in notes.wanted if name.casefold() in notes.plainly.casefold())
    return [f'"{name}"' for name in asked if is_elsewhere(name)]


def _passed_over(placing: Placing, by_rules: Plan) -> list[str]:
    """The words that the built-in planner would have acted on, and that no note holds.

    Such are the "no" of "no payload", and the result in "at MTOW".
    """
    toolset, notes = placing.checker.toolset, placing.notes
    tools = toolset.with_prerequisites(task.tool for task in placing.tasks)
    held = _stems(*map(str, placing.placed), *notes.wanted, *by_rules.unread)
    held |= _stems(*(name for tool in tools for name in (*tool.hints.aliases, *tool.hints.covers)))
    slots = (s for t in toolset.tools.values() for s in toolset.parameters[t].values() if s.aliases)
    meaningful = _stems(*(slot.label for slot in slots if " " not in slot.label)) - held
    meaningful |= _stems(*(s.label for t in tools for s in toolset.results[t] if s.label.isupper()))
    words = [word for word in WORD.findall(notes.plainly) if stem(word) in meaningful - held]
    sentence = without_denials_of((each for each in placing.placed if each.sign), notes.plainly)
    turns = _TURNS.findall(sentence)
    # "No payload" may be noted as a zero.
    if all(figure.value for entry in placing.placed for figure in entry.figures):
        turns += _ABSENCES.findall(sentence)
    noted = _stems(*map(str, placing.placed), *notes.wanted)
    return [f'"{word}"' for word in (*words, *turns) if stem(word) not in noted]


def _is_an_aside(entry: NotedValue, placing: Placing, by_rules: Plan, known: set[str]) -> bool:
    """Whether it is a bare number, such as that of "slide 12", for which no reader has a use."""
    name = _stems(entry.name)
    is_bare = not (entry.sign or any(figure.units for figure in entry.figures))
    is_unread = by_rules.off_topic or not _stems(*by_rules.unread).isdisjoint(name)
    is_unread |= any(entry.text in phrase for phrase in by_rules.unread)
    # A label follows its noun, and a count comes before it: "3 stops" bears on the answer.
    value = re.escape(entry.text)
    around = re.search(rf"(\w*)\W*\b{value} ([^\W\d]+)", placing.notes.plainly)
    unread = _stems(*by_rules.unread)
    is_a_count = around and _stems(around[2]) & unread and not _stems(around[1]) & unread
    return is_bare and is_unread and not is_a_count and not (name and name <= known)


def _is_idle(entry: NotedValue, placing: Placing, known: set[str]) -> bool:
    """Whether words bear on no parameter, and on no other tool as "end: the depth map" does."""
    toolset = placing.checker.toolset
    of_others = declared_stems(toolset.tools.values(), toolset) - known
    return _stems(entry.text).isdisjoint(of_others) and not _may_be_a_setting(entry, placing)


def _may_be_a_setting(entry: NotedValue, placing: Placing) -> bool:
    """Whether words bear on a parameter: "load: full", a code such as "96s4p", or any choice."""
    toolset = placing.checker.toolset
    own = [s for t in placing.tasks for s in toolset.parameters[t.tool].values() if not s.is_file]
    every = (slot for slots in toolset.parameters.values() for slot in slots.values())
    choices = {choice.casefold() for slot in every for choice in slot.choices}
    words = {word.casefold() for word in WORD.findall(entry.text)}
    is_coded = any(map(str.isdigit, entry.text))
    return bool(is_coded or words & choices or best_named(own, entry.name))


def _without_placed_figures(phrase: str, placing: Placing) -> str:
    """The phrase less its values that have a place, whose units may be spelt another way."""
    placed = {figure.value for entry in placing.placed for figure in entry.figures}
    for figure in reversed(read_figures(phrase)):
        if figure.units and figure.value in placed:
            phrase = phrase[: figure.start] + phrase[figure.end :]
    return phrase


def _is_plain(entry: NotedValue, placing: Placing) -> bool:
    """Whether the built-in planner saw it as one figure: as typed, or as the sentence's own sum."""
    is_spelt_out = entry.text in placing.notes.plainly
    return len(read_figures(with_sums_done(entry.text)[0] if is_spelt_out else entry.text)) == 1


def _is_part_of_a_sum(phrase: str, placing: Placing) -> bool:
    """Whether it stands among the figures of a value that the notes work out: "halfway between"."""
    sentence = placing.notes.plainly
    start = sentence.find(phrase)
    near = read_figures(sentence[max(0, start - _REACH) : start + len(phrase) + _REACH])
    # A sum that the sentence writes in signs leaves no word to stand for it.
    sums = (e for e in placing.placed if isinstance(e.value, str) and not _is_plain(e, placing))
    terms = (e.figures for e in sums if not e.is_a_list)
    sizes = {figure.value for figures in terms if len(figures) > 1 for figure in figures}
    return start >= 0 and len(_stems(phrase)) < 3 and any(each.value in sizes for each in near)


def _needs_every_word_read(tool: ToolSpec) -> bool:
    """Whether a word that it does not declare is worth a question.

    It is not where the tool is pure and says so little of itself that few words are its own.
    """
    return bool(tool.hints.aliases or tool.hints.examples or tool.results or not tool.hints.pure)


def _stems(*phrases: str) -> set[str]:
    return set(content_stems(" ; ".join(phrases)))
