import pytest
from fastmcp import Client

from agent_mcp.aircraft.aero.server import server
from tests.aero.wings import naca_upper_side, write_wing
from tests.support.calling import call_tool


@pytest.fixture(scope="session")
def aero():
    async def run(**arguments):
        async with Client(server) as client:
            return await call_tool(client, "su2_run_aero", arguments)

    return run


@pytest.fixture(scope="session")
def plank(tmp_path_factory):
    """A rectangular wing of 1 m by 5 m, with a NACA 0012 section."""
    path = tmp_path_factory.mktemp("aero") / "plank wing, é.xml"
    return write_wing(path, naca_upper_side(0.12), [(0, 0, 1), (0, 2.5, 1)], area=5)
