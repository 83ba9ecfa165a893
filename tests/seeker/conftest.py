from functools import partial

import numpy as np
import pytest
from fastmcp import Client, FastMCP

from agent_mcp.aircraft.aero.review.tools import register
from agent_mcp.declarations import ToolHints
from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.seeker import review_step
from agent_mcp.toolbox.spec import ToolSpec
from tests.support.calling import call_tool


@pytest.fixture(scope="session")
def review_server():
    server = FastMCP("review")
    register(server)
    return server


@pytest.fixture(scope="session")
def wing_file(tmp_path_factory):
    """A surface VTU of a rectangular wing, 1 m by 8 m, with CL 0.5 at Mach 0.5."""
    import pyvista as pv

    def write(points_a_side=60, half=True):
        turn = np.linspace(0, 2 * np.pi, 2 * points_a_side + 1)
        turn, y = np.meshgrid(turn, np.linspace(0 if half else -4, 4, 24), indexing="ij")
        x = (1 + np.cos(turn)) / 2
        z = 0.08 * np.sin(turn) * np.sqrt(1 - x)
        wing = pv.StructuredGrid(x, y, z).cast_to_unstructured_grid()
        cp = 1.06 * np.exp(-60 * x) - np.sin(turn) / np.pi
        wing["Pressure_Coefficient"] = cp.ravel(order="F")
        wing["Pressure"] = 1e5 * (1 + 0.7 * 0.5**2 * wing["Pressure_Coefficient"])
        skin = wing.extract_surface(algorithm="geometry").triangulate().clean(tolerance=1e-9)
        tips = skin.extract_feature_edges(
            feature_edges=False, manifold_edges=False, non_manifold_edges=False
        )
        tips = tips.clip("-y", origin=(0, 1, 0)) if half else tips
        closed = (skin + tips.triangulate_contours()).clean()
        path = tmp_path_factory.mktemp("wing") / "flow é.vtu"
        closed.cast_to_unstructured_grid().save(path)
        return path

    return write


@pytest.fixture(scope="session")
def review():
    """`await review(server, result, arguments, model)`: the seeker's review of one flow step."""

    async def run(server, result, arguments=None, model=None, **options):
        step = StepRecord(
            id="aero", agent="planner", tool="solve", arguments=arguments or {}, result=result
        )
        solver = ToolSpec("solve", "", {}, hints=ToolHints(review="su2_review_solution"))
        async with Client(server) as client:
            tools = {
                t.name: ToolSpec(t.name, "", t.input_schema) for t in await client.list_tools()
            }
            return await review_step(
                step, solver, tools, partial(call_tool, client), model, **options
            )

    return run
