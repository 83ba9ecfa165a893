import pytest
from fastmcp import Client
from fastmcp.exceptions import ToolError

from agent_mcp.aircraft.aero.server import su2_run_aero
from agent_mcp.aircraft.engine.server import pycycle_run_engine
from agent_mcp.aircraft.mission.server import cpacs_inspect, nseg_run_mission, server
from agent_mcp.aircraft.weights.server import weights_estimate
from agent_mcp.errors import InputError, SolverError
from tests.cpacs.samples import MASSES, aircraft_file, analyses, mass_breakdown

pytestmark = pytest.mark.solver

POLAR = {"cd0": 0.02, "k": 0.04}
OWN_DECK = """<engines><engine uID="fan"><name>Catalogue fan</name><analysis><performanceMaps>
<performanceMap uID="deck">
  <flightLevel mapType="vector">0;0;400;400</flightLevel>
  <machNumber mapType="vector">0.8;0.8;0.8;0.8</machNumber>
  <thrust mapType="vector">5000;100000;1000;22000</thrust>
  <mDotFuel mapType="vector">0.075;1.5;0.015;0.33</mDotFuel>
</performanceMap></performanceMaps></analysis></engine></engines>"""


@pytest.fixture(scope="module")
def weighed(tmp_path_factory):
    return aircraft_file(tmp_path_factory.mktemp("weighed"), model=MASSES)


@pytest.fixture(scope="module")
async def engined(weighed):
    return (await pycycle_run_engine(weighed)).cpacs_path


async def default_chain(path):
    return [(await tool(path)).cpacs_path for tool in (su2_run_aero, pycycle_run_engine)]


async def test_the_d150_flies_1500_nmi_on_defaults(public_data):
    mission = await nseg_run_mission(1500, await default_chain(public_data / "cpacs/D150_v30.xml"))
    print(f"\nD150: {mission.block_fuel_kg:,.0f} kg, TSFC {mission.cruise_tsfc_per_h:.3f}")
    assert 7300 < mission.block_fuel_kg < 10_000
    assert 0.52 < mission.cruise_tsfc_per_h < 0.66
    assert mission.polar_source == "su2_run_aero"


async def test_the_books_balance_over_mcp(engined):
    async with Client(server) as client:
        arguments = {"cpacs_path": str(engined), "range_nmi": 1500, "num_passengers": 120, **POLAR}
        mission = (await client.call_tool("nseg_run_mission", arguments)).structured_content
    parts = {segment["name"]: segment for segment in mission["segments"]}
    assert list(parts) == [
        "taxi out",
        "take-off",
        "climb",
        "cruise",
        "descent",
        "landing",
        "taxi in",
    ]
    assert sum(part["distance_nmi"] for part in parts.values()) == pytest.approx(1500, abs=0.001)
    assert sum(part["fuel_kg"] for part in parts.values()) == pytest.approx(
        mission["block_fuel_kg"]
    )
    fuel_kg = mission["block_fuel_kg"] + mission["reserve_fuel_kg"] - parts["taxi out"]["fuel_kg"]
    assert mission["takeoff_mass_kg"] == pytest.approx(42_100 + 120 * 95 + fuel_kg, abs=0.1)
    flows = {name: part["fuel_kg"] / part["time_min"] for name, part in parts.items()}
    assert flows["take-off"] > flows["climb"] > flows["cruise"] > flows["descent"]
    assert flows["take-off"] < 5 * flows["cruise"]
    assert mission["masses_source"] == "the file's mass breakdown"
    assert {"reserves", "taxi", "thrust per engine"} <= {a["name"] for a in mission["assumptions"]}


async def test_the_point_at_which_an_engine_was_run_is_not_how_it_is_flown(weighed, engined):
    engine = await pycycle_run_engine(weighed, mach=0.74, altitude_ft=31_000)
    one, other = [
        await nseg_run_mission(1000, path, **POLAR) for path in (engine.cpacs_path, engined)
    ]
    assert (one.block_fuel_kg, one.cruise_mach) == (other.block_fuel_kg, 0.78)


async def test_wind_weather_reserves_and_load_factor_are_flown(weighed):
    async def flown(**arguments):
        return await nseg_run_mission(1500, weighed, **POLAR, **arguments)

    still = await flown()
    assert still.co2_kg == pytest.approx(3.16 * still.block_fuel_kg)
    assert still.fuel_per_seat_km_g == pytest.approx(1000 * still.block_fuel_kg / 150 / 2778)
    assert 1.09 < (await flown(headwind_kt=50)).block_fuel_kg / still.block_fuel_kg < 1.14
    assert (await flown(isa_deviation_k=15)).block_time_h < still.block_time_h
    assert (await flown(load_factor=0.8)).payload_kg == pytest.approx(120 * 95)
    assert (await flown(load_factor=0.85, num_passengers=180)).payload_kg == pytest.approx(153 * 95)
    assert len((await flown(step_climb=False)).cruise_levels_ft) == 1
    bare = await flown(alternate_nmi=0, hold_min=0, contingency_frac=0)
    assert bare.reserve_fuel_kg == 0
    assert "reserves" not in {item.name for item in bare.assumptions}


@pytest.mark.parametrize(
    ("arguments", "limit", "is_unusable"),
    [
        ({"range_nmi": 500, "num_passengers": 194}, "zero-fuel mass", False),
        ({"range_nmi": 500, "payload_kg": 18_500}, "zero-fuel mass", True),
        ({"range_nmi": 2750, "payload_kg": 15_200}, "take-off mass", False),
        ({"range_nmi": 2000, "weight_kg": 76_000}, "take-off mass", True),
        (
            {"range_nmi": 1500, "cruise_mach": 0.64, "cruise_altitude_ft": 35_000},
            "cruise starts",
            False,
        ),
        (
            {"range_nmi": 1500, "cruise_mach": 0.58, "cruise_altitude_ft": 35_000},
            "cruise starts",
            True,
        ),
        ({"range_nmi": 500, "cruise_altitude_ft": 20_000}, "cruise is at", False),
        ({"range_nmi": 500, "cruise_altitude_ft": 13_500}, "cruise is at", True),
        ({"range_nmi": 3900, "payload_kg": 0}, "fuel", False),
        ({"range_nmi": 5000, "payload_kg": 0}, "fuel", True),
        ({"range_nmi": 500, "payload_kg": 0, "weight_kg": 75_000}, "fuel", False),
    ],
)
async def test_a_limit_passed_by_more_than_the_methods_error_is_unusable(
    tmp_path, arguments, limit, is_unusable
):
    path = aircraft_file(tmp_path, analyses(mass_breakdown(75_000, 42_000, 14_000, mzfm=60_000)))
    mission = await nseg_run_mission(cpacs_path=path, **arguments, **POLAR)
    said = mission.unusable if is_unusable else mission.warnings
    assert any(sentence.startswith(f"The {limit}") for sentence in said), mission.takeoff_mass_kg
    assert bool(mission.unusable) == is_unusable
    assert (b"agent_mcp_nseg" in mission.cpacs_path.read_bytes()) != is_unusable


async def test_the_files_own_deck_is_flown_until_a_tool_gives_a_newer_one(tmp_path):
    path = aircraft_file(tmp_path, model=MASSES, vehicles=OWN_DECK)
    assert set((await cpacs_inspect(path)).facts) == {"engine-deck", "masses"}
    own = await nseg_run_mission(1000, path, **POLAR)
    assert "Catalogue fan" in own.engine_source
    assert own.cruise_tsfc_per_h == pytest.approx(1.5e-5 * 9.80665 * 3600)
    newer = await nseg_run_mission(1000, (await pycycle_run_engine(path)).cpacs_path, **POLAR)
    assert newer.engine_source == "pycycle_run_engine"


async def test_a_given_weight_is_shared_between_payload_and_extra_fuel(engined):
    light = await nseg_run_mission(1000, engined, weight_kg=58_000, **POLAR)
    heavy = await nseg_run_mission(1000, engined, weight_kg=70_000, payload_kg=10_000, **POLAR)
    assert (light.takeoff_mass_kg, light.extra_fuel_kg) == (58_000, 0)
    assert heavy.payload_kg == 10_000
    for mission in (light, heavy):
        carried_kg = mission.payload_kg + mission.extra_fuel_kg + mission.reserve_fuel_kg
        assert mission.segments[-1].end_mass_kg == pytest.approx(42_100 + carried_kg)


async def test_a_given_weight_adds_only_fuel_to_a_design_payload_of_zero():
    empty = await weights_estimate(design_payload_kg=0, mtow_target_kg=60_000)
    mission = await nseg_run_mission(500, empty.cpacs_path, weight_kg=55_000, **POLAR)
    assert mission.payload_kg == 0
    left_kg = mission.segments[-1].end_mass_kg - mission.oew_kg - mission.reserve_fuel_kg
    assert mission.extra_fuel_kg == pytest.approx(left_kg)


async def test_a_given_weight_outranks_an_estimated_limit():
    engine = await pycycle_run_engine(weight_kg=80_000)
    mission = await nseg_run_mission(1500, engine.cpacs_path, weight_kg=80_000, **POLAR)
    assert any("estimated design take-off mass" in warning for warning in mission.warnings)


async def test_a_short_flight_cruises_lower_and_says_so(engined):
    mission = await nseg_run_mission(120, engined, cruise_altitude_ft=35_000, **POLAR)
    assert mission.range_nmi == pytest.approx(120, abs=0.001)
    assert 15_000 < mission.cruise_altitude_ft < 30_000
    assert any("too short" in warning for warning in mission.warnings)


@pytest.mark.parametrize(
    ("arguments", "error", "reason"),
    [
        ({"range_nmi": 12_000}, SolverError, "maximum take-off mass of 77,000 kg"),
        ({"range_nmi": 12_000, "oew_kg": 42_000}, SolverError, "too small|cannot"),
        ({"range_nmi": 1500, "weight_kg": 90_000}, SolverError, "maximum take-off mass"),
        ({"range_nmi": 3000, "weight_kg": 50_000}, SolverError, "short of the empty mass"),
        ({"range_nmi": 1500, "weight_kg": 30_000}, InputError, "not above the empty mass"),
        ({"range_nmi": 1500, "cruise_altitude_ft": 44_000}, SolverError, "engine-resize"),
    ],
)
async def test_a_mission_that_cannot_be_flown_fails_with_the_reason(
    engined, arguments, error, reason
):
    with pytest.raises(error, match=reason):
        await nseg_run_mission(cpacs_path=engined, **arguments, **POLAR)


async def test_without_a_polar_it_names_the_tool_to_run(weighed):
    with pytest.raises(InputError, match="Run su2_run_aero"):
        await nseg_run_mission(1500, weighed)


async def test_an_empty_file_gives_no_fuel_figure(tmp_path):
    (tmp_path / "empty.xml").write_text("<cpacs/>")
    with pytest.raises(InputError, match="no aircraft"):
        await nseg_run_mission(1500, tmp_path / "empty.xml", **POLAR)


@pytest.mark.parametrize(
    "wrong", [{"range_nmi": 20_000}, {"cruise_mach": 1.5}, {"k": -0.04}, {"altitude": 35_000}]
)
async def test_impossible_and_unknown_arguments_are_refused(engined, wrong):
    arguments = {"cpacs_path": str(engined), "range_nmi": 1500, **POLAR, **wrong}
    async with Client(server) as client:
        with pytest.raises(ToolError, match=next(iter(wrong))):
            await client.call_tool("nseg_run_mission", arguments)
