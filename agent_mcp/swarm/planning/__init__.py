"""What every reader of a request shares: the draft that it writes, and how that becomes a workflow.

Nothing here depends on the language of the request.
"""

from agent_mcp.swarm.planning.request import Plan, PlanRequest, Turn

__all__ = ["Plan", "PlanRequest", "Turn"]
