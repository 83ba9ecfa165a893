"""What the built-in planner can still tell a model about a request that it could not plan."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.builtin_planner import plan_by_rules
from agent_mcp.swarm.model_planner.checking import Checked, Checker
from agent_mcp.swarm.model_planner.prompt import as_json
from agent_mcp.swarm.model_planner.writing import items_of
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Turn
from agent_mcp.swarm.readers.likely_tools import likeliest_tool
from agent_mcp.swarm.readers.sums import with_sums_done
from agent_mcp.workflow.format import Workflow

_TASKS = re.compile(r"(?i)(?<=[\w,;.°]) (?:then|afterwards|after that) ")
_MOST_TASKS = 6
_NO_TOOL = as_json({"plan": ["talk"]})


@dataclass
class SecondReading:
    by_rules: Plan
    suggestion: list[Any] = field(default_factory=list)
    """A plan for the model to accept, in the form of its own."""
    checked: Checked | None = None
    """The suggestion, checked against the request as it was typed."""
    hints: list[str] = field(default_factory=list)
    """What else is known, where there is no suggestion."""


async def read_restatement(text: str, checker: Checker) -> SecondReading:
    """What the built-in planner makes of a model's English, less the phrases that it cannot read.

    A model wrote `text`, so a plan is suggested only if it passes the checks that its own must.
    """
    earlier = [turn for turn in checker.request.earlier if turn.workflow]
    text, formulas = with_sums_done(text)
    restated = replace(checker.request, text=text, earlier=earlier, results=())
    whole = await plan_by_rules(restated)
    if whole.reply:
        return SecondReading(whole, ["overview"])
    if workflow := await _less_what_is_unread(restated, whole):
        items = items_of(workflow, checker.toolset, text, formulas)
        checked = await checker.check(items)
        if not checked.faults:
            return SecondReading(whole, items, checked)
    # A small model calls whichever tool it is pointed to, even for a poem. But among tools that
    # declare no names, a request with a quantity is more likely work in words that they lack.
    has_quantities = any(each.units or each.name for each in read_figures(text))
    has_names = any(tool.hints.aliases for tool in checker.toolset.tools.values())
    if whole.off_topic and (has_names or not has_quantities):
        return SecondReading(whole, hints=[f"If no tool suits it, reply {_NO_TOOL}."])
    tasks = _TASKS.split(text)[:_MOST_TASKS]
    tools = [await likeliest_tool(task, checker.toolset) for task in tasks]
    names = ", then ".join(name for name, _ in groupby(tool.name for tool in tools))
    return SecondReading(whole, hints=[f"Likeliest: {names}"])


async def _less_what_is_unread(request: PlanRequest, plan: Plan) -> Workflow | None:
    """The workflow that the built-in planner gives once it is told to go ahead."""
    if plan.unread:
        asked = [*request.earlier, Turn(request.text, question=plan.question)]
        plan = await plan_by_rules(replace(request, text="go ahead", earlier=asked))
    return None if plan.plan_again else plan.workflow
