"""The built-in planner's plan, in the form that a run records and goes on from."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.builtin_planner import plan_by_rules
from agent_mcp.swarm.planning.describing import sources_in
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Rest
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.swarm.readers.corrections import taken_back
from agent_mcp.swarm.words import EXPLAIN, ORDER, WHY
from agent_mcp.toolbox.spec import ToolSpec

_SENTENCE_END = re.compile(r"(?<=[.?!;]) +")
_CLAUSE_START = re.compile(r"(?i)^|,? (?:and|then|but) |, (?!and |then |but )| [-–—] ")
_ABOUT_THE_OUTCOME = re.compile(
    rf"(?i){WHY.pattern}|\bexplain(?:\W*$| (?:what|how|it|that|this|any"
    r"|(?:the|your) (?:results?|outcome|answer|differences?|trade))\b)"
)
_MORE_WORK = re.compile(
    r"(?i)\b(?:use|using|assum\w+|instead|repeat|(?:and|then|to|so) (?:re-?)?run)\b"
)
_IF_IT_FAILS = re.compile(r"(?i)(?:^|,? and )if (?:so|not|(?:it|we|they|that)\b[^,\d]{0,40})$")


async def read_by_rules(request: PlanRequest) -> Plan:
    """The built-in planner's plan, with the source of each value."""
    plan = await plan_by_rules(request)
    text = without_asking_why(request.text, request.tools)
    if not plan.workflow and text not in ("", request.text):
        job = await plan_by_rules(replace(request, text=text))
        plan = job if job.workflow else plan
    if plan.workflow is None:
        return plan
    said = "\n".join([*(turn.request for turn in request.earlier), request.text])
    sources = sources_in(plan.workflow, said, toolset_of(tuple(request.tools)))
    for value in (request.text[each.start : each.end] for each in taken_back(request.text)):
        if any(value == source.text for source in sources):
            return Plan(question=f'Is "{value}" taken back? Ask again with only the values to run.')
    return replace(
        plan, sources=tuple(sources), rest=Rest(request.text) if plan.plan_again else None
    )


def only_asks_why(text: str) -> bool:
    """Whether it asks for the reasons behind a result, and for no work."""
    return bool(WHY.search(text)) and not ORDER.search(without_asking_why(text, ()))


def without_asking_why(text: str, tools: Sequence[ToolSpec]) -> str:
    """The text, less each clause that only asks for reasons, to the end of its sentence.

    Such a clause is for the answer, and its words are none that a tool declares.
    """
    # "Explain the flutter margin" asks for a result too, unless no tool says which it gives.
    cue = _ABOUT_THE_OUTCOME if any(tool.hints.aliases for tool in tools) else EXPLAIN
    kept = []
    for sentence in _SENTENCE_END.split(text):
        if asking := cue.search(sentence):
            *_, clause = _CLAUSE_START.finditer(sentence, 0, asking.start())
            rest = sentence[clause.start() :]
            if not (read_figures(rest) or _MORE_WORK.search(rest)):
                job = _IF_IT_FAILS.sub("", sentence[: clause.start()])
                sentence = job and job + sentence[-1] * (sentence[-1] in ".?!;")
        kept.append(sentence)
    return " ".join(filter(None, kept))
