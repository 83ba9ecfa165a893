"""The one way from a request to a plan."""

from agent_mcp.models import ChatModel
from agent_mcp.swarm.planning import Plan, PlanRequest
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.swarm.readers.by_rules import read_by_rules
from agent_mcp.swarm.readers.corrections import CALLED_OFF

MOST_CHARACTERS = 4000


async def make_plan(request: PlanRequest, model: ChatModel | None) -> Plan:
    """A workflow for the request, a question about it, or the verdict that it is off topic."""
    if len(request.text) > MOST_CHARACTERS:
        return Plan(
            question=f"A request may have {MOST_CHARACTERS:,} characters. Can you shorten it?"
        )
    if CALLED_OFF.search(request.text):
        return Plan(question="That ends by calling itself off. What should I run?", for_user=True)
    if model is None or not request.text.strip():
        return _without_effects(await read_by_rules(request), request)
    # LangChain's messages take time to import, and a swarm with no model does without them.
    from agent_mcp.swarm.readers.with_model import plan_with_model

    return await plan_with_model(request, model)


def _without_effects(plan: Plan, request: PlanRequest) -> Plan:
    """The plan if all its tools are pure, and otherwise a question."""
    pure = toolset_of(tuple(request.tools)).pure
    steps = plan.workflow.steps if plan.workflow else []
    if acting := [step.tool for step in steps if step.tool not in pure]:
        return Plan(
            question=f"{joined(acting)} may have outside effects, so I do not run it on my own "
            f"reading of the words. Run it with `agent-mcp call {acting[0]} NAME=VALUE`, or "
            "through a chat model. If it changes nothing, mark it `pure` under tool_hints."
        )
    return plan
