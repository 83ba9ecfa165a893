"""The tool that each step of a plain English request most likely wants."""

import asyncio
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.model_planner.dialogue import Dialogue
from agent_mcp.swarm.model_planner.notes import Notes
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset, is_sequential, job_of
from agent_mcp.swarm.readers.sums import has_a_dimension
from agent_mcp.swarm.tool_search import index_of, search_tools, summary
from agent_mcp.swarm.words import WORD, content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Workflow

_CONSIDERED = 5
_MOST_TRIED, _MOST_OFFERED = 16, 3
_CLEAR_LEAD = 0.75
"""With such a lead, a search is right as often as a small model, and saves it a question."""
_MOST_TASKS = 6
_BETWEEN_TASKS = re.compile(r"(?i)(?<=[\w,;.°]) (?:then|afterwards|after that) ")
_BETWEEN_CLAUSES = re.compile(r"(?<=[,;]) | (?=and )")
_WORDS_THAT_DESCRIBE = 2


@dataclass(frozen=True, eq=False)
class RequestedStep:
    """One step of the request, and the tool that it most likely wants."""

    text: str
    tool: ToolSpec


async def tasks_in(
    notes: Notes, typed: str, toolset: Toolset, dialogue: Dialogue
) -> list[RequestedStep]:
    """The request's steps. Two in a row for one tool are one, unless "then" parts them."""
    tasks: list[RequestedStep] = []
    stages = _BETWEEN_TASKS.split(notes.plainly, maxsplit=_MOST_TASKS - 1)
    steps = [
        each for stage in stages for each in enumerate(_steps_in(stage, notes.wanted, toolset))
    ]
    for place, step in steps:
        tool = await _likeliest_tool(step, notes, toolset)
        if not (tool.hints.aliases or tool.name in step.split()):
            # A restatement is apt to lose the words that tell two tools apart.
            whole = "" if steps[1:] else typed
            offered = await _nearest(step, whole, tool, toolset)
            tool = offered[0]
            if offered[1:]:
                # A clause may only say more about the step before it.
                offered += [last.tool for last in tasks[-1:] if place and last.tool not in offered]
                tool = toolset.tools[await dialogue.tool_for(whole or step, offered)]
        if tasks and tasks[-1].tool is tool and (place or not is_sequential(tool)):
            step = f"{tasks.pop().text} {step}"
        tasks.append(RequestedStep(step, tool))
    return tasks


def _steps_in(text: str, wanted: Sequence[str], toolset: Toolset) -> list[str]:
    """The text, parted before each clause that describes another tool than the last one did.

    Only tools that declare no dependence are parted so: the others bring their prerequisites.
    """
    index = index_of(tuple(toolset.tools.values()))
    steps: list[str] = []
    current = None
    for clause in _BETWEEN_CLAUSES.split(text, maxsplit=_MOST_TASKS - 1):
        scores = index.by_words(clause)
        tool = index.tools[scores.index(max(scores))]
        shared = {*content_stems(clause)} & {*content_stems(f"{tool.name} {summary(tool)}")}
        is_wanted = any(_says(clause, name) and not _says(" ".join(steps), name) for name in wanted)
        is_a_step = len(shared) >= _WORDS_THAT_DESCRIBE or (wanted[1:] and is_wanted)
        if not steps or (is_a_step and is_sequential(tool) and (tool is not current or not shared)):
            steps.append(clause)
            current = tool
        else:
            steps[-1] += f" {clause}"
    return steps


async def _nearest(step: str, typed: str, found: ToolSpec, toolset: Toolset) -> list[ToolSpec]:
    """The tools for the model to choose from, where the one `found` declares no names.

    A search is misled by what a request mentions in passing: "the trays are sized, so what will it
    cost?". It nearly always has the right tool among its first few, and the model tells those
    apart if it is shown their descriptions beside the question.
    """
    index, text = index_of(tuple(toolset.tools.values())), f"{step} ; {typed}"
    nearness = dict(zip(index.tools, await asyncio.to_thread(index.by_both, text), strict=True))
    unnamed = {tool for tool in index.tools if not tool.hints.aliases}
    nearest = sorted(unnamed | {found}, key=lambda tool: (-nearness[tool], tool.name))
    able = sorted(nearest[:_MOST_TRIED], key=lambda tool: _misfits(step, tool, toolset))
    first, *others = nearest
    if able[0] is first and all(nearness[first] - nearness[t] > _CLEAR_LEAD for t in others):
        return [first]
    return [tool for tool in index.tools if tool in (first, *able[:_MOST_OFFERED])]


async def _likeliest_tool(text: str, notes: Notes, toolset: Toolset) -> ToolSpec:
    """The first in a search, of those that give what is wanted and take the text's quantities.

    A skill, or a second way to do a job, comes first if the text names it, and otherwise last.
    """
    wanted = [name for name in notes.wanted if name.casefold() in text.casefold()]
    given = [name for name, value in notes.given.items() if str(value) in text]
    every = list(toolset.tools.values())
    if quoted := [tool for tool in every if "_" in tool.name and tool.name in text.split()]:
        return quoted[0]
    scores = dict(zip(every, index_of(tuple(every)).by_words(text), strict=True))
    # That a tool could take a value is no reason to call one that the words hardly point to.
    found = await search_tools(text, every, _CONSIDERED)
    ranked = [t for t in found if t is found[0] or scores[t] >= max(scores.values()) / 2]
    ranked += [t for t in every if any(s.is_called(w) for s in toolset.results[t] for w in wanted)]
    words = _all_stems(text)
    usual = {name for t in every if not toolset.is_special(t) for name in t.hints.aliases}

    def standing(tool: ToolSpec) -> int:
        if not toolset.is_special(tool):
            return 0
        names = map(_all_stems, {tool.name, *tool.hints.aliases} - usual)
        return -1 if any(name and name <= words for name in names) else 1

    def lacking(names: list[str], slots: Collection[Slot]) -> int:
        return sum(not any(slot.is_called(name) for slot in slots) for name in names)

    def rank(tool: ToolSpec) -> tuple[int, ...]:
        place = standing(tool)
        # No tool finds what it has to be given.
        results = [slot for slot in toolset.results[tool] if slot.name not in tool.required]
        unmet = 0 if place < 0 else len(wanted) if place else lacking(wanted, results)
        unnamed = lacking(given, toolset.parameters[tool].values())
        return unmet, _misfits(text, tool, toolset), place, unnamed

    return min(ranked, key=rank)


def names_passed_over(text: str, workflow: Workflow, toolset: Toolset) -> Iterator[str]:
    """The text's names for another way to do a planned job, which a restatement may lose."""
    planned = [toolset.tools[step.tool] for step in workflow.steps if step.tool in toolset.tools]
    own = {name for tool in planned for name in tool.hints.aliases}
    for tool in filter(toolset.is_special, toolset.tools.values()):
        if not (tool in planned or tool.is_skill) and job_of(tool) in map(job_of, planned):
            patterns = (
                re.escape(n).replace("\\ ", "[- ]") for n in tool.hints.aliases if n not in own
            )
            found = (re.search(rf"(?i)\b{pattern}\b", text) for pattern in patterns)
            yield from islice((each[0] for each in found if each), 1)


def _misfits(text: str, tool: ToolSpec, toolset: Toolset) -> int:
    """How many of the text's quantities the tool can neither take nor give."""
    tools = toolset.with_prerequisites([tool])
    slots = [slot for each in tools for slot in toolset.parameters[each].values()]
    slots += toolset.results[tool]
    return sum(
        not any(
            (value := slot.value_of(figure, named=False)) is not None and slot.admits(value)
            for slot in slots
        )
        for figure in read_figures(text)
        if has_a_dimension(figure)
    )


def _says(text: str, name: str) -> bool:
    words = set(content_stems(name))
    return bool(words) and words <= set(content_stems(text))


def _all_stems(text: str) -> set[str]:
    """Everyday words count, since "speed" alone does not say "which speed". Articles do not."""
    return {stem(word) for word in WORD.findall(text.casefold())} - {"a", "an", "the"}
