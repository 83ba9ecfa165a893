"""From a request to a plan, by way of two readers that fail in different places.

Where there is a chat model it is always asked. The built-in planner's plan is a suggestion to it,
and never runs in the place of the model's own: where they differ, the user chooses.
"""

from agent_mcp.swarm.readers.asking_why import only_asks_why
from agent_mcp.swarm.readers.planner import make_plan

__all__ = ["make_plan", "only_asks_why"]
