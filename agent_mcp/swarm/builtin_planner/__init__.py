"""The built-in planner: it reads English requests by rules, with no chat model."""

from agent_mcp.swarm.builtin_planner.catalogue import catalogue_of
from agent_mcp.swarm.builtin_planner.conditions import has_a_condition
from agent_mcp.swarm.builtin_planner.planner import plan_by_rules
from agent_mcp.swarm.builtin_planner.preferences import preferred_first

__all__ = ["catalogue_of", "has_a_condition", "plan_by_rules", "preferred_first"]
