"""Figures against references. Run with `-s` to see them."""

from pathlib import Path

import numpy as np
import pytest

from agent_mcp.aircraft import cpacs, drag, geometry
from agent_mcp.aircraft.tables import DragPolar
from tests.aero.wings import write_onera_m6

pytestmark = pytest.mark.solver

D150_POINT = {"mach": 0.78, "altitude_ft": 35_000, "aoa_deg": 2}
WHOLE_AIRCRAFT = [
    "D150WithGuides.xml",
    "D150_AGILE_Hangar_v3.xml",
    "D150_simple.xml",
    "D150_v30.xml",
    "simpleAircraft.xml",
    "simpletest.cpacs.xml",
    "simpletest_standard_profile_superellipse_guides.cpacs.xml",
]


async def test_onera_m6(aero, public_data, tmp_path):
    section = np.loadtxt(public_data / "aero" / "oneram6_airfoil_upper.txt")
    wing = write_onera_m6(tmp_path / "onera_m6.xml", section)
    result = await aero(cpacs_path=wing, mach=0.8395, aoa_deg=3.06, altitude_ft=0)
    print(f"ONERA M6: CL {result['cl']:.4f}, raw CD {result['cd_pressure']:.4f}")
    print(f"induced {result['cd_induced']:.4f}, wave {result['cd_wave']:.4f}")
    assert result["converged"] and not result["unusable"]
    assert result["cl"] == pytest.approx(0.286, rel=0.04)
    assert result["cd_pressure"] == pytest.approx(0.012, rel=0.2)


async def test_a_blunt_fuselage_is_unusable_and_gives_no_polar(aero, public_data):
    point = {"mach": 0.3, "altitude_ft": 10_000, "aoa_deg": 6}
    blunt = public_data / "cpacs" / "simpletest.cpacs.xml"
    result = await aero(cpacs_path=blunt, preset="laptop", **point)
    assert any("separates" in reason for reason in result["unusable"])
    assert cpacs.load(Path(result["cpacs_path"])).stored(DragPolar) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", [None, "D150_v30.xml"])
async def test_the_vortex_lattice_agrees_with_su2(aero, public_data, name):
    path = name and public_data / "cpacs" / name
    shape = drag.shape_of(geometry.measure(cpacs.load(path)))
    point = {"cpacs_path": path, "mach": 0.5, "altitude_ft": 10_000}
    low, high = [(await aero(aoa_deg=angle, **point)) for angle in (0, 4)]
    lift = drag.BuildUp(shape).lift(0.5)
    slope = (high["cl"] - low["cl"]) / 4
    margin = (low["cm"] - high["cm"]) / (high["cl_finest_mesh"] - low["cl_finest_mesh"])
    neutral_point_m = low["moment_origin_m"][0] + margin * low["reference_length_m"]
    print(f"{name}: {lift}; SU2 {slope:.4f}, {-low['cl'] / slope:.2f}, {neutral_point_m:.2f}")
    # Thickness, which a lattice lacks, steepens an inviscid lift curve.
    assert 0.85 < lift.slope_per_deg / slope < 1.02
    assert lift.neutral_point_m == pytest.approx(neutral_point_m, abs=0.1 * lift.mean_chord_m)

    cruise = await aero(cpacs_path=path, target_cl=0.52, mach=0.78, altitude_ft=35_000)
    loading = cpacs.load(Path(cruise["cpacs_path"])).stored(DragPolar).loading
    by_lattice, by_su2 = (
        drag.BuildUp(shape, loading=each).total(0.52, 0.78, 10_668)
        for each in (None, drag.SolvedLoading(**loading))
    )
    print(f"{name}: L/D {cruise['l_over_d']:.2f}; lattice's CD {by_lattice / by_su2 - 1:+.1%}")
    assert by_lattice == pytest.approx(by_su2, rel=0.03)


@pytest.mark.slow
async def test_the_d150_cruises_like_an_airliner(aero, public_data):
    d150 = public_data / "cpacs" / "D150_v30.xml"
    result = await aero(cpacs_path=d150, mach=0.78, altitude_ft=35_000, preset="workstation")
    print(
        f"D150 trimmed: CL {result['cl']:.3f}, CD {result['cd']:.4f}, L/D {result['l_over_d']:.1f}"
    )
    assert result["converged"]
    assert 15 < result["l_over_d"] < 19


@pytest.mark.slow
@pytest.mark.timeout(3600)
async def test_the_d150_presets_approach_the_fine_mesh_limit(aero, public_data):
    d150 = public_data / "cpacs" / "D150_v30.xml"
    densities = [60, 80, 120, 200]
    lifts = [
        (await aero(cpacs_path=d150, surface_density=density, **D150_POINT))["cl"]
        for density in densities
    ]
    limit = np.polyfit(1 / np.array(densities), lifts, 1)[1]
    print(f"D150: CL {np.round(lifts, 4)} at densities {densities}, limit {limit:.4f}")
    for preset, tolerance in {"laptop": 0.18, "workstation": 0.09, "auto": 0.05}.items():
        cl = (await aero(cpacs_path=d150, preset=preset, **D150_POINT))["cl"]
        print(f"{preset}: CL {cl:.4f}, {cl / limit - 1:+.1%}")
        assert cl == pytest.approx(limit, rel=tolerance)


@pytest.mark.slow
@pytest.mark.parametrize("name", WHOLE_AIRCRAFT)
async def test_every_whole_public_aircraft_meshes_and_solves(aero, public_data, name):
    point = {"mach": 0.5, "altitude_ft": 10_000, "aoa_deg": 3}
    result = await aero(cpacs_path=public_data / "cpacs" / name, preset="laptop", **point)
    assert result["converged"]
    assert 0.05 < result["cl"] < 1
    assert result["cd"] > result["cd_induced"] > 0


@pytest.mark.slow
async def test_onera_m6_on_average_over_meshes(aero, public_data, tmp_path):
    """Another size of box gives another mesh, so the mean owes little to any one of them."""
    section = np.loadtxt(public_data / "aero" / "oneram6_airfoil_upper.txt")
    wing = write_onera_m6(tmp_path / "onera_m6.xml", section)
    point = {"cpacs_path": wing, "mach": 0.8395, "aoa_deg": 3.06, "altitude_ft": 0}
    lifts = [(await aero(farfield_factor=f, **point))["cl"] for f in (9.4, 9.7, 10, 10.3, 10.6)]
    print(f"ONERA M6: CL {np.round(lifts, 4)}, mean {np.mean(lifts):.4f}")
    assert 0.282 < np.mean(lifts) < 0.295
