"""The built-in planner's plan, in the form that a run records and goes on from."""

from dataclasses import replace

from agent_mcp.swarm.builtin_planner import plan_by_rules
from agent_mcp.swarm.planning.describing import sources_in
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Rest
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.swarm.readers.asking_why import without_asking_why
from agent_mcp.swarm.readers.corrections import run_though_taken_back


async def read_by_rules(request: PlanRequest) -> Plan:
    """The built-in planner's plan, with the source of each value."""
    plan = await plan_by_rules(request)
    if not plan.workflow and (job := without_asking_why(request)) is not request:
        second = await plan_by_rules(job)
        plan = second if second.workflow else plan
    if plan.workflow is None:
        return plan
    said = "\n".join([*(turn.request for turn in request.earlier), request.text])
    sources = tuple(sources_in(plan.workflow, said, toolset_of(tuple(request.tools))))
    if concern := next(run_though_taken_back(request.text, sources), None):
        return Plan(question=f"{concern} Ask again with only the values to run.")
    return replace(plan, sources=sources, rest=Rest(request.text) if plan.plan_again else None)
