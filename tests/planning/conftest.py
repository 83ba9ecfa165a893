import pytest

from agent_mcp import Swarm
from agent_mcp.evaluation.suites import locate, read_tools
from agent_mcp.swarm.planning import PlanRequest, Turn
from agent_mcp.swarm.readers import make_plan


@pytest.fixture(scope="session")
async def aircraft_tools(session_home):
    async with Swarm(model="builtin") as swarm:
        return swarm.toolbox.public_tools()


@pytest.fixture(scope="session")
def microscope_tools():
    return read_tools(locate("microscope"))


@pytest.fixture
def plan(aircraft_tools):
    """Plans the last of its texts, with the others as the thread's earlier turns."""

    async def plan(*texts, model=None, tools=aircraft_tools, **options):
        turns = []
        for text in texts:
            made = await make_plan(PlanRequest(text, tools, earlier=list(turns), **options), model)
            turns.append(Turn(text, made.workflow, made.question, offers=made.offers))
        return made

    return plan
