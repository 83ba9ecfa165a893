from contextlib import aclosing
from pathlib import Path

import pytest

from agent_mcp.aircraft.aero.server import server, su2_run_aero
from agent_mcp.models import resolve_model
from tests.aero.wings import naca_upper_side, write_wing


@pytest.mark.solver
async def test_smolvlm_sees_a_real_solution_and_cannot_pass_a_bad_mesh(
    review, smol_vision, tmp_path
):
    wing = write_wing(tmp_path / "wing.xml", naca_upper_side(0.12), [(0, 0, 1), (0, 2, 1)], area=4)
    flow = await su2_run_aero(wing, mach=0.5, altitude_ft=0, aoa_deg=4, surface_density=10)
    async with aclosing(await resolve_model(smol_vision)) as model:
        found = await review(server, flow.model_dump(mode="json"), model=model)
    assert found.looked_at_by == smol_vision, found.observations
    assert found.verdict in ("needs_finer_mesh", "needs_geometry_fix")
    assert Path(found.picture_path).is_file()
