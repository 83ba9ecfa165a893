"""From a request in words to a valid workflow, with or without a chat model."""

from agent_mcp.swarm.planning.planner import make_plan
from agent_mcp.swarm.planning.request import Plan, PlanRequest, Turn

__all__ = ["Plan", "PlanRequest", "Turn", "make_plan"]
