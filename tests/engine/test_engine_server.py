import pytest
from fastmcp import Client
from fastmcp.exceptions import ToolError
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_mcp import jobs
from agent_mcp.aircraft.engine.server import pycycle_run_engine, pycycle_try_engine, server
from agent_mcp.errors import InputError, MissingInputError, SolverError
from tests.cpacs.samples import MASSES, aircraft_file, design_in

pytestmark = pytest.mark.solver

CRUISE = {"mach": 0.78, "altitude_ft": 35_000}
BENCHMARK = {"mach": 0.8, "altitude_ft": 35_000, "thrust_lbf": 5900, "bpr": 5.105, "opr": 30.094}
BENCHMARK_TSFC = 0.63072


def engine_xml(**analysis):
    values = "".join(f"<{tag}>{value}</{tag}>" for tag, value in analysis.items())
    return f'<engines><engine uID="fan"><analysis>{values}</analysis></engine></engines>'


def placed(pairs):
    pair = '<engine uID="e{}" symmetry="x-z-plane"><engineUID>fan</engineUID></engine>'
    return f"<engines>{''.join(pair.format(index) for index in range(pairs))}</engines>"


async def test_an_engine_like_pycycles_benchmark():
    engine = await pycycle_run_engine(**BENCHMARK)
    # The benchmark's ratios hold in cruise and its fuel is not Jet A; see test_pycycle_agreement.
    assert engine.tsfc_per_h == pytest.approx(BENCHMARK_TSFC, rel=0.02)
    assert engine.opr == pytest.approx(30.094)
    assert engine.net_thrust_n == pytest.approx(5900 * 4.44822, rel=1e-5)
    assert engine.residual < 1e-6


async def test_consumption_falls_from_bypass_ratio_3_to_15():
    engines = [await pycycle_run_engine(**CRUISE, thrust_lbf=6000, bpr=b) for b in (3, 5.5, 9, 15)]
    consumption = [engine.tsfc_per_h for engine in engines]
    static = [engine.static_thrust_n / engine.net_thrust_n for engine in engines]
    print(consumption, static)
    assert consumption == sorted(consumption, reverse=True)
    assert consumption[0] < 0.72 and consumption[-1] > 0.5
    assert all(3.5 < ratio < 5.5 for ratio in static)


async def test_another_point_is_the_same_engine_and_needs_no_new_solve(tmp_path):
    path = aircraft_file(tmp_path, vehicles=engine_xml(thrust00=90_000))
    high = await pycycle_run_engine(path, **CRUISE)
    with jobs.watching_outcomes() as outcomes:
        low = await pycycle_run_engine(path, mach=0.6, altitude_ft=20_000)
    assert [outcome.cached for outcome in outcomes] == [True]
    assert low.net_thrust_n > high.net_thrust_n
    decks = [design_in(run.cpacs_path).deck for run in (high, low)]
    assert decks[0].lines == decks[1].lines


async def test_deck_gives_the_reported_point_and_runs_from_idle_to_full():
    engine = await pycycle_run_engine(**CRUISE, thrust_lbf=5000, throttle=0.8)
    deck = design_in(engine.cpacs_path).deck
    assert deck.max_thrust_n(0.78, 10_668) * 0.8 == pytest.approx(engine.net_thrust_n)
    flow = deck.fuel_flow_kg_s(engine.net_thrust_n, 0.78, 10_668)
    assert flow * 3600 * 9.80665 / engine.net_thrust_n == pytest.approx(engine.tsfc_per_h)
    assert deck.max_thrust_n(0.78, 6000) > deck.max_thrust_n(0.78, 12_000)
    for line in deck.lines:
        assert line.fuel_flow_kg_s == sorted(line.fuel_flow_kg_s)
        assert line.fuel_flow_kg_s[0] > 0
        assert line.thrust_n[0] < 0.1 * line.thrust_n[-1]


async def test_the_files_cycle_count_and_static_thrust_are_used(tmp_path):
    stated = engine_xml(thrust00=90_000, bpr00=9, opr00=30)
    path = aircraft_file(tmp_path, model=placed(2), vehicles=stated)
    before = path.read_bytes()
    engine = await pycycle_run_engine(path, **CRUISE)
    assert (engine.bpr, engine.engine_count) == (9, 4)
    assert engine.static_thrust_n == pytest.approx(90_000)
    assert engine.total_thrust_n == pytest.approx(4 * engine.net_thrust_n)
    assert not {"bypass ratio", "engines"} & {a.name for a in engine.assumptions}
    assert path.read_bytes() == before
    assert (await pycycle_run_engine(path, **CRUISE, bpr=5.5)).bpr == 5.5


async def test_default_engines_are_sized_for_the_take_off_or_the_top_of_climb(tmp_path):
    path = aircraft_file(tmp_path, model=MASSES)
    two, four = [await pycycle_run_engine(path, engine_count=count) for count in (2, 4)]
    high = aircraft_file(
        tmp_path, "<global><altCruise>11900</altCruise></global>" + MASSES, name="high.xml"
    )
    climber = await pycycle_run_engine(high)
    assert (two.sized_by, climber.sized_by) == ("take-off", "top of climb")
    assert climber.static_thrust_n > two.static_thrust_n
    assert 2 * two.static_thrust_n == pytest.approx(0.31 * 77_000 * 9.80665)
    assert 4 * four.static_thrust_n == pytest.approx(0.26 * 77_000 * 9.80665)
    assert 2000 < two.engine_mass_kg < 2700
    assert "thrust per engine" in {assumption.name for assumption in two.assumptions}
    assert (await pycycle_run_engine(path, weight_kg=60_000)).net_thrust_n == two.net_thrust_n
    assert (await pycycle_run_engine(path, weight_kg=85_000)).net_thrust_n > two.net_thrust_n


@settings(max_examples=15)
@given(st.floats(3, 12), st.floats(2000, 20_000), st.floats(0, 0.88), st.floats(0, 39_000))
async def test_an_engine_is_sized_for_a_thrust_anywhere(bpr, thrust_lbf, mach, altitude_ft):
    engine = await pycycle_try_engine(mach, altitude_ft, thrust_lbf, bpr=bpr)
    assert engine.solver.name != "pyCycle"
    assert engine.thrust_lbf == pytest.approx(thrust_lbf, rel=2e-6)


async def test_a_take_off_rating_is_the_thrust_on_the_test_stand():
    engine = await pycycle_run_engine(mach=0, altitude_ft=0, static_thrust_n=120_000)
    assert engine.net_thrust_n == pytest.approx(120_000)
    assert 0.3 < engine.tsfc_per_h < 0.42


async def test_a_cycle_that_cannot_run_fails_and_spoils_nothing():
    with pytest.raises(SolverError, match="cannot drive a fan"):
        await pycycle_run_engine(**CRUISE, thrust_lbf=6000, bpr=15, fan_pressure_ratio=2)
    engine = await pycycle_run_engine(**CRUISE, thrust_lbf=6000, opr=31)
    assert 0.58 < engine.tsfc_per_h < 0.63


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ({"altitude_ft": 55_000, "thrust_lbf": 100_000}, "static_thrust_n"),
        ({"thrust_lbf": 20_000, "throttle": 0.2}, "static_thrust_n"),
        ({"weight_kg": 600_000, "engine_count": 1}, "engine_count"),
    ],
)
async def test_no_argument_sizes_an_engine_far_above_the_largest_rating(arguments, remedy):
    with pytest.raises(InputError, match=f"up to 700 kN.*{remedy}"):
        await pycycle_run_engine(**arguments)


async def test_the_whole_range_of_thrusts_is_there_at_sea_level():
    engine = await pycycle_run_engine(mach=0, altitude_ft=0, thrust_lbf=150_000)
    assert engine.thrust_lbf == pytest.approx(150_000)
    assert not engine.warnings


async def test_a_generous_first_engine_for_a_large_twin_is_only_a_warning():
    engine = await pycycle_run_engine(mach=0.85, altitude_ft=35_000, thrust_lbf=32_000)
    assert any("extrapolated above 700 kN" in warning for warning in engine.warnings)


async def test_a_files_engine_above_the_largest_rating_is_a_warning(tmp_path):
    path = aircraft_file(tmp_path, vehicles=engine_xml(thrust00=750_000))
    engine = await pycycle_run_engine(path)
    assert any("extrapolated above 700 kN" in warning for warning in engine.warnings)


async def test_a_files_impossible_cycle_is_named(tmp_path):
    path = aircraft_file(tmp_path, vehicles=engine_xml(opr00=1))
    with pytest.raises(InputError, match=r"opr00 = 1.*10 to 70"):
        await pycycle_run_engine(path, **CRUISE)


async def test_a_test_wing_is_asked_for_its_thrust(public_data):
    with pytest.raises(MissingInputError, match="thrust_lbf"):
        await pycycle_run_engine(public_data / "cpacs/simpletest.cpacs.xml", **CRUISE)


@pytest.mark.parametrize(
    "arguments", [{"thrust_lbf": -5}, {"mach": 1.5}, {"bpr": 40}, {"altitude": 0}, {"opr": "nan"}]
)
async def test_impossible_and_unknown_arguments_are_refused(arguments):
    async with Client(server) as client:
        with pytest.raises(ToolError, match=next(iter(arguments))):
            await client.call_tool("pycycle_run_engine", arguments)
