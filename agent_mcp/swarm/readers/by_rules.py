"""The built-in planner's plan, in the form that a run records and goes on from."""

from dataclasses import replace

from agent_mcp.swarm.builtin_planner import plan_by_rules
from agent_mcp.swarm.planning.describing import sources_in
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Rest
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.swarm.readers.asking_why import without_asking_why
from agent_mcp.swarm.readers.corrections import taken_back


async def read_by_rules(request: PlanRequest) -> Plan:
    """The built-in planner's plan, with the source of each value."""
    plan = await plan_by_rules(request)
    text = "" if plan.workflow else without_asking_why(request.text, request.tools)
    if text not in ("", request.text):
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
