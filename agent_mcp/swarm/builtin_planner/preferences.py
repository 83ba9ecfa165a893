"""A word such as "quick" makes another tool the usual way to do a job."""

import re

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.toolset import job_of, toolset_of
from agent_mcp.toolbox.spec import ToolSpec


def preferred_first(request: PlanRequest, said: str) -> list[ToolSpec]:
    """The tools, with each that is `preferred_for` what is said ahead of the others for its job.

    A follow-up keeps the choice of the plan that it follows, so that the two can be compared.
    """
    last = request.last_workflow
    kept = {step.tool for step in last.steps} if last and english.FOLLOW_UP.search(said) else ()
    tools = list(request.tools)
    for tool in toolset_of(tuple(tools)).preferable:
        words = "|".join(map(re.escape, tool.hints.preferred_for))
        wish = re.search(rf"(?i)\b(?:{words})\b{english.ABOUT_THE_ASKING}", said)
        is_denied = wish and any(map(english.is_negation, said[: wish.start()].split()[-3:]))
        ran = [other for other in tools if other.name in kept and job_of(other) == job_of(tool)]
        if not is_denied and (wish or ran == [tool]):
            usual = next(n for n, other in enumerate(tools) if job_of(other) == job_of(tool))
            tools.insert(usual, tools.pop(tools.index(tool)))
    return tools
