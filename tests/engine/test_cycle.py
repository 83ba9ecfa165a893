import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openmdao.utils.om_warnings import SolverWarning

from agent_mcp.aircraft.cpacs import ThrottleLine
from agent_mcp.aircraft.engine.cycle import technology, turbofan
from agent_mcp.aircraft.engine.cycle.gas_path import Intake, OperatingPoint
from agent_mcp.aircraft.engine.cycle.job import throttle_lines, with_matched_jets
from agent_mcp.aircraft.engine.cycle.off_design import MatchedEngine, Performance
from agent_mcp.errors import SolverError
from tests.engine.pycycle_off_design import OffDesign

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*INF_BOUND", "ignore:Conversion of an array:DeprecationWarning:.*pycycle"
)

# Mach, altitude in m and turbine inlet temperature in K, in steps that pyCycle can follow.
CRUISE = [(0.78, 10_668, temperature) for temperature in (1587.2, 1500, 1400)]
ENVELOPE = [
    *CRUISE,
    *[(0.78, 10_668, 1300), (0.7, 7500, 1450), (0.7, 7500, 1587.2), (0.5, 3000, 1587.2)],
    *[(0.35, 1000, 1650), (0.25, 0, 1712.2), (0.25, 0, 1550), (0.3, 450, 1400), (0.3, 450, 1275)],
]


def cycle_of(bpr, opr, mach=0.78, altitude_m=10_668, temperature_k=1587.2):
    return with_matched_jets(technology.Cycle(mach, altitude_m, bpr, opr, temperature_k, 1.5))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@settings(max_examples=25)
@given(
    bpr=st.floats(3, 15),
    opr=st.floats(20, 55),
    mach=st.floats(0.5, 0.9),
    altitude_m=st.floats(6000, 14_000),
    temperature_k=st.floats(1500, 1900),
)
def test_every_usual_cycle_gives_a_sound_deck(bpr, opr, mach, altitude_m, temperature_k):
    cycle = cycle_of(bpr, opr, mach, altitude_m, temperature_k)
    point = OperatingPoint.designed(cycle)
    engine = MatchedEngine(cycle, Performance(point.net_thrust, point.gas.fuel))
    lines = [ThrottleLine(**line) for line in throttle_lines(engine)]
    at_design = next(line for line in lines if (line.mach, line.altitude_m) == (mach, altitude_m))
    assert at_design.thrust_n[-1] == pytest.approx(point.net_thrust, rel=1e-5)
    assert at_design.fuel_flow_kg_s[-1] == pytest.approx(point.gas.fuel, rel=1e-5)
    assert lines[0].thrust_n[0] < 0.12 * lines[0].thrust_n[-1]
    for line in lines:
        assert line.fuel_flow_kg_s[0] > 0
        assert np.all(np.diff(line.fuel_flow_kg_s) > 0)


@pytest.mark.solver
def test_a_diverged_solve_raises_and_the_next_is_right():
    with pytest.raises(SolverError, match="pyCycle"), pytest.warns((SolverWarning, RuntimeWarning)):
        turbofan.solve_design_point(technology.Cycle(0.78, 10_668, 15, 30, 1200, 2.5))
    benchmark = turbofan.solve_design_point(
        technology.Cycle(0.8, 10_668, 5.105, 30.094, 1587.2, 1.685)
    )
    tsfc = benchmark.fuel_flow_kg_s / benchmark.thrust_n * 9.80665 * 3600
    assert tsfc == pytest.approx(0.63072, rel=0.002)


@pytest.mark.solver
@pytest.mark.parametrize(
    ("bpr", "opr", "points"),
    [
        (5.5, 30, CRUISE),
        *(
            pytest.param(bpr, opr, ENVELOPE, marks=pytest.mark.slow)
            for bpr, opr in ((3, 25), (5.5, 30), (10, 40))
        ),
        # Further down, pyCycle's own solution fails.
        pytest.param(15, 45, CRUISE, marks=pytest.mark.slow),
    ],
)
def test_the_deck_follows_pycycles_own_off_design_points(bpr, opr, points):
    cycle = cycle_of(bpr, opr)
    reference = OffDesign(cycle)
    rated = Performance(reference.rated.thrust_n, reference.rated.fuel_flow_kg_s)
    engine = MatchedEngine(cycle, rated)
    in_cruise, anywhere, at_full_thrust = [], [], []
    for mach, altitude_m, temperature_k in points:
        thrust_n, fuel_flow = reference.solve(mach, altitude_m, temperature_k)
        intake = Intake.at(mach, altitude_m)
        line = engine.performance(intake, temperature_k * np.linspace(0.9, 1.1, 21))
        anywhere.append(np.interp(thrust_n, line.thrust_n, line.fuel_flow_kg_s) / fuel_flow - 1)
        if (mach, altitude_m, temperature_k) in CRUISE:
            in_cruise.append(anywhere[-1])
        if temperature_k >= cycle.turbine_inlet_temperature_k:
            at_full_thrust.append(line.thrust_n[10] / thrust_n - 1)
    print(f"\nBPR {bpr}: fuel", np.round(anywhere, 3), "full thrust", np.round(at_full_thrust, 3))
    # The error at part power grows with the bypass ratio; these are the documented bounds.
    assert max(map(abs, in_cruise)) < (0.02 if bpr <= 10 else 0.03)
    assert max(map(abs, anywhere)) < 0.05
    assert max(map(abs, at_full_thrust)) < 0.07
