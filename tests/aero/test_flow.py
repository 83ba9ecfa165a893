import math
import re
from pathlib import Path

import pytest
from fastmcp import Client

from agent_mcp import progress
from agent_mcp.aircraft import cpacs, geometry
from agent_mcp.aircraft.aero.flow import settings
from agent_mcp.aircraft.aero.flow.solve import converge
from agent_mcp.aircraft.aero.meshing.solids import read_step
from agent_mcp.aircraft.aero.meshing.su2_format import Mesh, read_mesh, write_mesh
from agent_mcp.aircraft.aero.review.tools import su2_review_solution
from agent_mcp.aircraft.aero.server import server, su2_run_aero
from agent_mcp.aircraft.drag import correlations
from agent_mcp.aircraft.geometry.gmsh_session import gmsh_session
from agent_mcp.aircraft.tables import DragPolar
from agent_mcp.errors import InputError, MissingInputError
from agent_mcp.jobs import Workspace
from tests.aero.walls import mesh_with_boundary_layer
from tests.aero.wings import naca_upper_side, write_wing
from tests.support.calling import call_tool

pytestmark = pytest.mark.solver

POINT = {"mach": 0.5, "altitude_ft": 0}
COARSE = {**POINT, "surface_density": 30}


@pytest.fixture(scope="module")
async def solved(aero, plank):
    return await aero(cpacs_path=plank, aoa_deg=4, **COARSE)


async def test_a_plain_wing_agrees_with_theory(solved):
    assert solved["converged"] and solved["half_model"]
    assert solved["cl"] == pytest.approx(4 * correlations.lift_slope_per_deg(5, 0, 0.5), rel=0.1)
    # Glauert's lifting line gives 0.96 for this planform.
    assert solved["span_efficiency"] == pytest.approx(0.96, abs=0.04)
    assert solved["cd_wave"] == 0
    # Abbott and von Doenhoff's NACA 0012 has 0.0098 with a rough leading edge, at Re 6e6.
    assert 0.0075 < solved["cd0"] < 0.0098
    # About the quarter chord, where the lift acts.
    assert solved["cm"] / solved["cl"] == pytest.approx(0, abs=0.03)
    assert sum(term["cd"] for term in solved["drag_terms"]) == pytest.approx(solved["cd"])
    assert solved["l_over_d"] == pytest.approx(solved["cl"] / solved["cd"])


async def test_the_polar_goes_to_a_new_file(solved, plank):
    assert cpacs.load(plank).stored(DragPolar) is None
    polar = cpacs.load(Path(solved["cpacs_path"])).stored(DragPolar)
    assert polar.drag_coefficient(solved["cl"], 0.5, 0) == pytest.approx(solved["cd"], rel=1e-3)


async def test_a_mesh_that_the_review_rejects_gives_no_polar(aero, plank):
    rough = await aero(cpacs_path=plank, aoa_deg=4, surface_density=10, **POINT)
    told = ("converged", "cl", "surface_density", "reference_area_m2")
    review = await su2_review_solution(Path(rough["vtu_path"]), **{n: rough[n] for n in told})
    assert (review.verdict, review.usable) == ("needs_finer_mesh", False)
    assert cpacs.load(Path(rough["cpacs_path"])).stored(DragPolar) is None


async def test_altitude_sets_the_reynolds_number_without_a_new_solve(aero, plank, solved):
    high = await aero(cpacs_path=plank, aoa_deg=4, **{**COARSE, "altitude_ft": 35_000})
    assert solved["reynolds_number"] == pytest.approx(1.165e7, rel=0.002)
    assert high["reynolds_number"] == pytest.approx(3.927e6, rel=0.002)
    assert high["cd_friction"] > 1.15 * solved["cd_friction"]
    assert high["vtu_path"] == solved["vtu_path"]


async def test_the_iteration_cap_is_not_convergence(aero, plank):
    capped = await aero(cpacs_path=plank, aoa_deg=4, max_iterations=3, **COARSE)
    assert not capped["converged"]
    assert any("did not converge" in reason for reason in capped["unusable"])
    assert cpacs.load(Path(capped["cpacs_path"])).stored(DragPolar) is None


def test_a_solve_that_is_stuck_has_not_converged(solved, tmp_path, monkeypatch):
    crawl = settings.SolverPace(1e-9, [1, 1, 1e-9, 1e-9], 2, 3, 1, 9, 20)
    monkeypatch.setattr(settings, "paces", lambda *_: [crawl])
    case = {
        "half_model": True,
        "mach": 0.5,
        "aoa_deg": 4,
        "target_cl": None,
        "lift_slope_per_deg": 0.08,
        "viscosity": None,
        "reference_area_m2": 5,
        "reference_length_m": 1,
        "moment_origin_m": (0, 0, 0),
        "convergence_eps": 1e-3,
        "max_iterations": 20,
    }
    stuck = converge(
        Workspace(tmp_path, 1), Path(solved["mesh_path"]), settings.FlowCase(**case), ""
    )
    assert "All convergence criteria satisfied" in (tmp_path / "su2.log").read_text()
    assert not stuck.converged


async def test_a_weight_is_trimmed_on_the_same_mesh_with_live_progress(plank, solved):
    weight_kg = solved["cl"] * 0.7 * 101_325 * 0.5**2 * 5 / 9.80665
    lines = []
    with progress.listening(lines.append):
        trimmed = await su2_run_aero(cpacs_path=plank, weight_kg=weight_kg, **COARSE)
    assert trimmed.converged and trimmed.trimmed
    assert trimmed.cl == pytest.approx(solved["cl"], abs=1e-4)
    assert trimmed.aoa_deg == pytest.approx(4, abs=0.05)
    assert trimmed.mesh_path == Path(solved["mesh_path"])
    assert any(re.search(r"iteration \d+, residual \d\.\de-\d", line) for line in lines)


async def test_a_trim_that_starts_from_the_coarser_flow_ends_where_a_converged_one_does(
    aero, plank
):
    trim = {"cpacs_path": plank, "target_cl": 0.4, **COARSE}
    restarted = await aero(extrapolate=True, **trim)
    settled = await aero(cl_convergence_eps=1e-4, **trim)
    fine = restarted["meshes"][-1]
    # From the free stream, the first iteration has no lift.
    assert restarted["convergence"][0]["cl"] > 0.2
    assert fine["converged"] and fine["iterations"] < settled["meshes"][0]["iterations"]
    assert fine["aoa_deg"] == pytest.approx(settled["aoa_deg"], abs=0.03)
    assert restarted["cd"] == pytest.approx(settled["cd"], rel=0.002)


async def test_a_weight_that_the_wing_cannot_carry_is_refused(aero, plank):
    with pytest.raises(InputError, match=r"stalls.*no more than 10,849 kg"):
        await aero(cpacs_path=plank, weight_kg=20_000, **COARSE)


async def test_a_mesh_too_large_for_memory_is_refused_before_meshing(aero):
    with pytest.raises(InputError, match="GB of memory"):
        await aero(aoa_deg=2, surface_density=2000)


async def test_the_size_of_a_mesh_is_predicted(plank, solved):
    async with Client(server) as client:
        arguments = {"cpacs_path": plank, "surface_density": 30}
        estimate = await call_tool(client, "su2_estimate_size", arguments)
    assert estimate["mesh_cells"] == pytest.approx(solved["mesh_cells"], rel=0.3)


@pytest.mark.parametrize("is_mislabelled", [False, True])
async def test_a_bare_step_gives_the_same_lift(aero, plank, solved, tmp_path, is_mislabelled):
    text = (await geometry.loft(cpacs.load(plank))).step_path.read_text()
    if is_mislabelled:
        milli, plain = "SI_UNIT(.MILLI.,.METRE.)", "SI_UNIT($,.METRE.)"
        text = text.replace(*((milli, plain) if milli in text else (plain, milli)))
    (tmp_path / "own.stp").write_text(text)
    own = await aero(step_path=tmp_path / "own.stp", aoa_deg=4, **COARSE)
    assert own["reference_area_m2"] == pytest.approx(5, rel=0.002)
    assert own["cl"] == pytest.approx(solved["cl"], rel=0.04)
    units = [each["value"] for each in own["assumptions"] if each["name"] == "length unit"]
    assert units == (["m"] if is_mislabelled else [])
    with pytest.raises(MissingInputError, match="angle of attack"):
        await aero(step_path=tmp_path / "own.stp", **COARSE)


def write_box(step):
    with gmsh_session() as gmsh:
        gmsh.model.occ.addBox(500, 0, 0, 30, 4, 4)
        gmsh.model.occ.synchronize()
        gmsh.write(str(step))


def test_a_far_off_point_does_not_decide_the_unit(tmp_path):
    step = tmp_path / "metres labelled as millimetres.step"
    write_box(step)
    with gmsh_session():
        solids = read_step(step, None)
    assert solids.wall.size == pytest.approx(30)
    assert "0.03 m across" in solids.unit_note


def test_the_unit_of_a_step_that_was_read_does_not_scale_the_next_one_written(tmp_path):
    write_box(step := tmp_path / "box.step")
    with gmsh_session():
        read_step(step, "mm")
    write_box(step)
    assert "CARTESIAN_POINT('',(500.,0.,0.))" in step.read_text()


async def test_a_step_of_one_side_is_completed(aero, solved, tmp_path):
    ends = [(0, 0, 1), (0, 2.5, 1)]
    side = write_wing(tmp_path / "side.xml", naca_upper_side(0.12), ends, area=5, mirrored=False)
    step_path = (await geometry.loft(cpacs.load(side))).step_path
    own = await aero(step_path=step_path, aoa_deg=4, **COARSE)
    assert own["half_model"] and "port side" in [each["name"] for each in own["assumptions"]]
    assert own["cl"] == pytest.approx(solved["cl"], rel=0.04)


async def test_a_step_of_another_aircraft_is_refused(aero, plank):
    step_path = (await geometry.loft(cpacs.load(plank))).step_path
    with pytest.raises(InputError, match="spans 5 m"):
        await aero(cpacs_path=cpacs.document.EXAMPLE, step_path=step_path, aoa_deg=2)


async def test_an_own_mesh_in_millimetres_gives_the_same_figures(aero, plank, solved, tmp_path):
    mesh = read_mesh(Path(solved["mesh_path"]))
    markers = {f"patch {index}": faces for index, faces in enumerate(mesh.markers.values())}
    write_mesh(tmp_path / "own mesh.su2", Mesh(mesh.points * 1000, mesh.cells, markers))
    own = await aero(cpacs_path=plank, mesh_path=tmp_path / "own mesh.su2", aoa_deg=4, **POINT)
    assert own["cl"] == pytest.approx(solved["cl"], rel=1e-3)
    assert own["cd"] == pytest.approx(solved["cd"], rel=0.02)


async def test_an_unsymmetric_aircraft_is_solved_whole(aero, solved, tmp_path):
    ends = [(0, 1, 1), (0, 6, 1)]
    path = write_wing(tmp_path / "aside.xml", naca_upper_side(0.12), ends, area=5, mirrored=False)
    whole = await aero(cpacs_path=path, aoa_deg=4, **COARSE)
    assert not whole["half_model"]
    assert whole["cl"] == pytest.approx(solved["cl"], rel=0.05)
    assert whole["span_efficiency"] == pytest.approx(solved["span_efficiency"], abs=0.05)


async def test_rans_is_refused_on_a_mesh_without_a_boundary_layer(aero, solved):
    with pytest.raises(InputError, match=r"no boundary layer.*y\+"):
        await aero(mesh_path=solved["mesh_path"], physics="rans", aoa_deg=4, **POINT)


async def test_rans_on_a_boundary_layer_mesh_has_turbulent_friction(aero, tmp_path):
    write_mesh(tmp_path / "lens.su2", mesh_with_boundary_layer((0.5, 1.5, 0.05), 2e-6, layers=32))
    viscous = await aero(mesh_path=tmp_path / "lens.su2", physics="rans", aoa_deg=0, **POINT)
    terms = {term["name"]: term for term in viscous["drag_terms"]}
    plate = correlations.skin_friction(viscous["reynolds_number"], 0.5)
    assert viscous["converged"]
    assert viscous["reference_area_m2"] == pytest.approx(math.pi * 0.5 * 1.5, rel=0.03)
    assert terms["skin friction"]["cd"] == pytest.approx(2 * plate, rel=0.3)
    assert {term["source"] for term in terms.values()} == {"SU2"}
    assert viscous["cd"] == pytest.approx(viscous["meshes"][0]["cd"])


async def test_the_example_is_trimmed_by_default_and_says_what_it_assumed(aero):
    cruise = await aero()
    assumed = {each["name"] for each in cruise["assumptions"]}
    assert {"aircraft", "nacelles", "Korn factor", "trim weight"} <= assumed
    assert cruise["converged"] and len(cruise["meshes"]) == 2
    # CeRAS's CSR-01, of the same class, cruises at 17.4.
    assert cruise["l_over_d"] == pytest.approx(17.4, rel=0.08)
    assert 0 < cruise["aoa_uncertainty_deg"] < 1
    assert cruise["cd_uncertainty"] < 0.02 * cruise["cd"]
    assert cruise["cd_total_uncertainty"] == pytest.approx(0.08 * cruise["cd"], rel=0.05)
    assert "correlations" in cruise["method"]
