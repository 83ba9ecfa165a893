"""A plan to suggest, from a model's notes on a request that the built-in planner cannot read."""

from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.builtin_planner import catalogue_of, has_a_condition, plan_by_rules
from agent_mcp.swarm.model_planner.checking import Checked, Checker
from agent_mcp.swarm.model_planner.dialogue import Dialogue
from agent_mcp.swarm.model_planner.listing import signature
from agent_mcp.swarm.model_planner.notes import Notes
from agent_mcp.swarm.model_planner.prompt import as_json
from agent_mcp.swarm.model_planner.writing import items_of
from agent_mcp.swarm.planning.describing import does_the_same, in_words
from agent_mcp.swarm.readers.entries import entries_in
from agent_mcp.swarm.readers.likely_tools import tasks_in
from agent_mcp.swarm.readers.placing import Placing
from agent_mcp.swarm.readers.sums import with_sums_done
from agent_mcp.swarm.readers.unaccounted import concerns_about, unaccounted_items
from agent_mcp.swarm.words import WHY, content_stems


@dataclass
class SecondReading:
    """The plan that code made from a model's notes, to be suggested to that model."""

    suggestion: list[Any]
    """A plan for the model to accept, in the form of its own."""
    checked: Checked = field(default_factory=Checked)
    """The suggestion, checked against the request as it was typed."""
    hints: list[str] = field(default_factory=list)
    is_by_rules: bool = False
    """The built-in planner accounted for every word of the model's sentence."""
    is_off_topic: bool = False


async def read_notes(notes: Notes, checker: Checker, dialogue: Dialogue) -> SecondReading:
    """The built-in planner's plan for the model's sentence, or else its values, each in a place."""
    toolset = checker.toolset
    earlier = [turn for turn in checker.request.earlier if turn.workflow]
    text, formulas = with_sums_done(notes.plainly)
    restated = replace(checker.request, text=text, earlier=earlier, results=())
    whole = await plan_by_rules(restated)
    if whole.reply:
        return SecondReading(["overview"])
    rival = None
    if whole.workflow and not whole.plan_again:
        items = items_of(whole.workflow, toolset, text, formulas)
        checked = await checker.check(items)
        if _says_all(text, notes, checker.request.text, checked.left_out):
            if not checked.faults:
                return SecondReading(items, checked, is_by_rules=True)
            rival = whole.workflow
    if earlier and WHY.search(notes.plainly) and not read_figures(checker.request.text):
        # Any value in these notes is an earlier result, and would be placed as an argument.
        return SecondReading(["talk"], is_off_topic=True)
    tasks = await tasks_in(notes, checker.request.task or checker.request.text, toolset, dialogue)
    tools = [task.tool for task in tasks]
    signatures = [*map(signature, dict.fromkeys(tools))]
    is_conditional = whole.question and has_a_condition(text, catalogue_of(tuple(restated.tools)))
    if whole.plan_again or is_conditional:
        return SecondReading([], hints=signatures)  # Notes cannot hold a condition.
    has_quantities = any(each.units or each.name for each in read_figures(text))
    # Among tools that declare no names, a request with a quantity is more likely work in words
    # that they lack than off topic.
    has_names = any(tool.hints.aliases for tool in toolset.tools.values())
    if whole.off_topic and (has_names or not has_quantities):
        # "Explain the mass breakdown" may want a run, and "explain induced drag" none.
        results = [slot for tool in tools for slot in toolset.results[tool]]
        if any(slot.is_called(name) for slot in results for name in notes.wanted):
            hint = f"If it needs no tool, reply {as_json({'plan': ['talk']})}."
            return SecondReading([], hints=[*signatures, hint], is_off_topic=True)
        return SecondReading(["talk"], is_off_topic=True)
    placing = Placing(notes, tasks, checker, dialogue)
    items = await placing.items()
    items += unaccounted_items(placing, whole)
    checked = await checker.check(items, is_final=True)
    if checked.plan.workflow:
        checked.concerns += concerns_about(placing, whole, checked.plan.workflow)
        if rival and not does_the_same(rival, checked.plan.workflow, toolset):
            checked.concerns.append(f"It can also be read as: {in_words(rival, toolset)}.")
    is_in_doubt = checked.faults or checked.unsupported or checked.concerns
    hints = [*checked.concerns, *signatures] if is_in_doubt else []
    return SecondReading(items, checked, hints, is_off_topic=whole.off_topic)


def _says_all(sentence: str, notes: Notes, typed: str, left_out: list[str]) -> bool:
    """Whether the sentence, with its sums done, has each limit and typed value that is noted.

    `left_out` are the typed figures that the sentence's plan does not use.
    """
    for entry in entries_in(notes):
        if entry.figures and isinstance(entry.value, list):
            # Its members are no terms of a sum, as "150 / 50" would be read.
            members = [replace(entry, value=with_sums_done(each)[0]) for each in entry.value]
            is_lost = entry.is_in(notes.plainly) and not all(m.is_in(sentence) for m in members)
        elif entry.figures:
            is_lost = bool(entry.sign) and not entry.is_in(notes.plainly)
        else:
            words = {*content_stems(entry.text)} - {*content_stems(sentence)}
            is_lost = not words.isdisjoint(content_stems(typed))
        if is_lost or (entry.figures and entry.is_in(" ; ".join(left_out))):
            return False
    return True
