"""Planning with a chat model, and the built-in planner as its second reader."""

from dataclasses import replace

from agent_mcp.errors import MissingInputError
from agent_mcp.models import ChatModel
from agent_mcp.quantities import with_values_written_out
from agent_mcp.swarm.builtin_planner import preferred_first
from agent_mcp.swarm.differences import taken_for_levels
from agent_mcp.swarm.model_planner.checking import Checked, Checker
from agent_mcp.swarm.model_planner.dialogue import Dialogue
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.notes import Notes
from agent_mcp.swarm.model_planner.planner import ModelReading, read_with_model
from agent_mcp.swarm.model_planner.writing import items_of
from agent_mcp.swarm.planning.describing import does_the_same
from agent_mcp.swarm.planning.overview import overview
from agent_mcp.swarm.planning.phrasing import joined, one_line
from agent_mcp.swarm.planning.progress import has_run
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Rest
from agent_mcp.swarm.planning.toolset import Toolset, toolset_of
from agent_mcp.swarm.readers.asking_why import without_asking_why
from agent_mcp.swarm.readers.by_rules import read_by_rules
from agent_mcp.swarm.readers.corrections import as_corrected, run_though_taken_back
from agent_mcp.swarm.readers.decreases import not_taken_off
from agent_mcp.swarm.readers.likely_tools import names_passed_over
from agent_mcp.swarm.readers.offers import chosen_offer, offering
from agent_mcp.swarm.readers.second_reading import read_notes
from agent_mcp.swarm.readers.sums import with_parts_in_signs, with_units_on_top
from agent_mcp.swarm.tool_search import search_tools
from agent_mcp.swarm.words import WHY, content_stems

_LONGEST_SHORTLIST = 32


async def plan_with_model(request: PlanRequest, model: ChatModel) -> Plan:
    """Ask the model for a plan, and suggest one to it from the built-in planner or its notes."""
    toolset = toolset_of(tuple(request.tools))
    if request.unfinished and request.unfinished.rest:
        return await _go_on(request.unfinished.rest, request, toolset)
    dialogue = await _dialogue(request, model, toolset)
    if offer := await chosen_offer(request, dialogue):
        return offer
    by_rules = Plan() if request.task else await read_by_rules(request)
    if by_rules.workflow or by_rules.reply:
        plan = await _with_suggestion(by_rules, dialogue, Checker(request, toolset))
    else:
        # It would plan for a closing "and if we miss, why?", which the answer deals with.
        if model.capabilities.is_small and (job := without_asking_why(request)) is not request:
            request = job
            dialogue = await _dialogue(request, model, toolset)
        plan = await _by_notes(dialogue, Checker(request, toolset))
    return Plan() if plan.workflow and request.results and has_run(plan.workflow, request) else plan


async def _go_on(rest: Rest, request: PlanRequest, toolset: Toolset) -> Plan:
    """The next stage of a plan. Code alone judges its conditions and works out its values."""
    if rest.items is None:
        return await read_by_rules(replace(request, text=rest.text))
    try:
        return await Checker(request, toolset, rest.text).next_stage(rest)
    except (PlanFaultError, MissingInputError) as failure:
        return Plan(question=str(failure), for_user=True)


async def _dialogue(request: PlanRequest, model: ChatModel, toolset: Toolset) -> Dialogue:
    """Over every tool, or over a shortlist if they do not all fit the model's context."""
    every = list(toolset.tools.values())
    dialogue, count = Dialogue(model, request, toolset, every), _LONGEST_SHORTLIST
    about = " ".join([*(turn.request for turn in request.earlier[-1:]), request.text])
    while count and not dialogue.fits():
        dialogue = Dialogue(model, request, toolset, await search_tools(about, every, count))
        count //= 2
    return dialogue


async def _with_suggestion(by_rules: Plan, dialogue: Dialogue, checker: Checker) -> Plan:
    workflow, request = by_rules.workflow, checker.request
    suggestion = items_of(workflow, checker.toolset, request.text) if workflow else ["overview"]
    hints = ["What follows from its results is planned too."] if by_rules.plan_again else []
    reading = await read_with_model(dialogue, checker, suggestion, hints)
    if reading.is_the_suggestion:
        reading.checked = Checked(by_rules)
    return _settled(reading, by_rules if workflow else None, checker)


async def _by_notes(dialogue: Dialogue, checker: Checker) -> Plan:
    """A small model translates and names values far better than it writes calls."""
    notes = Notes(checker.request.task) if checker.request.task else await dialogue.notes()
    asks_why = bool(WHY.search(notes.plainly))
    if not checker.request.task:
        notes = _tidied(notes, checker.request)
        # A restatement is apt to leave out such a word as "quick".
        tools = preferred_first(checker.request, f"{notes.plainly} ; {checker.request.text}")
        text = as_corrected(checker.request.text, notes.plainly)
        request = replace(checker.request, text=text, tools=tools)
        checker = Checker(request, toolset_of(tuple(tools)), notes.plainly)
    second = await read_notes(notes, checker, dialogue)
    reading = await read_with_model(dialogue, checker, second.suggestion, second.hints)
    if reading.is_the_suggestion:
        reading.checked = second.checked
    if asks_why:
        reading.flags.add("explain")
    checked, text = reading.checked, checker.request.text
    checked.concerns += run_though_taken_back(text, checked.plan.sources)
    checked.concerns += not_taken_off(notes.plainly, checked.plan.sources)
    if workflow := checked.plan.workflow:
        sources = checked.plan.sources
        checked.concerns += taken_for_levels(notes.plainly, workflow, sources, checker.toolset)
        names = names_passed_over(text, workflow, checker.toolset)
        checked.concerns += [f'I would take no account of "{name}".' for name in names]
    if second.is_off_topic and checked.unsupported and not checked.has_calls:
        return Plan(off_topic=True, explain="explain" in reading.flags)
    other = second.checked.plan if second.is_by_rules and checked.plan.workflow else None
    return _settled(reading, other, checker)


def _tidied(notes: Notes, request: PlanRequest) -> Notes:
    """With figures as code reads them, and without a closing question about the reasons."""
    whole = with_parts_in_signs(with_units_on_top(with_values_written_out(notes.plainly)))
    job = without_asking_why(replace(request, text=whole)).text
    why = {*content_stems(whole)} - {*content_stems(job)}
    names = (name.replace("_", " ") for name in notes.wanted)
    return replace(
        notes, plainly=job, wanted=[n for n in names if why.isdisjoint(content_stems(n))]
    )


def _settled(reading: ModelReading, other: Plan | None, checker: Checker) -> Plan:
    """The plan that runs, or the question in its way. `other` is the built-in planner's."""
    checked, flags, toolset = reading.checked, reading.flags, checker.toolset
    explain, once = "explain" in flags, "once" in flags or bool(other and other.run_once)
    plan = replace(checked.plan, explain=explain, run_once=once)
    objections = [*map(str, checked.faults[:3]), *checked.concerns]
    if checked.unsupported:
        asked_for = joined([f'"{words}"' for words in checked.unsupported], "or")
        objections[:0] = [f"No tool here takes account of {asked_for}, or computes it."]
    if "hold" in flags and plan.workflow:
        objections.append("Nothing has been run yet.")
    if other and not does_the_same(plan.workflow, other.workflow, toolset):
        reason = "This can be read in two ways." if plan.workflow else "I am not sure what to run."
        other = replace(other, explain=explain, run_once=once)
        return offering([*objections, reason], [plan, other], toolset)
    if plan.workflow and objections:
        return offering(objections, [plan], toolset, for_user=not checked.unsupported)
    if plan.workflow:
        return replace(plan, reading="") if other and not checker.restatement else plan
    if objections:
        return Plan(question=one_line(" ".join(objections)))
    if "overview" in flags:
        return Plan(reply=overview(checker.request.tools))
    return Plan(off_topic=True, explain=plan.explain, needs_worker="hand over" in flags)
