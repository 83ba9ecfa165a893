"""The integration itself, on an engine of constant TSFC, for which there are closed forms."""

import math
from itertools import pairwise

import pytest
from ambiance import Atmosphere
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_mcp.aircraft.atmosphere import GRAVITY, standard_air
from agent_mcp.aircraft.cpacs import DragPolar, EngineDeck, ThrottleLine
from agent_mcp.aircraft.mission import flight, segments
from agent_mcp.aircraft.mission.performance import Aircraft, Condition
from agent_mcp.errors import SolverError

CD0, K, AREA_M2 = 0.02, 0.04, 122.4
FUEL_PER_THRUST = 0.6 / 3600 / GRAVITY
CRUISE = Condition(0.78, 10_668)
NMI = 1852


def aircraft(static_thrust_n=110_000, engine_count=2):
    def line(altitude_m):
        most_n = static_thrust_n * standard_air(altitude_m).density / 1.225
        thrusts = [0.03 * most_n, most_n]
        flows = [FUEL_PER_THRUST * thrust for thrust in thrusts]
        return ThrottleLine(mach=0.8, altitude_m=altitude_m, thrust_n=thrusts, fuel_flow_kg_s=flows)

    lines = [line(altitude_m) for altitude_m in range(0, 16_000, 1000)]
    deck = EngineDeck(source="test", engine_count=engine_count, lines=lines)
    return Aircraft(DragPolar.parabolic(CD0, K, AREA_M2), deck)


def closed(range_nmi, zero_fuel_kg=56_000, cruise=CRUISE, **engines):
    return flight.fly_closed(
        aircraft(**engines), cruise, range_nmi * NMI, zero_fuel_kg, lambda _: None
    )


@given(st.floats(-1000, 32_000))
def test_the_atmosphere_is_icaos_by_pressure_altitude(altitude_m):
    icao = Atmosphere(Atmosphere.geop2geom_height(altitude_m))
    for name, value in vars(standard_air(altitude_m)).items():
        assert value == pytest.approx(getattr(icao, name).item(), rel=1e-5)


@given(mach=st.floats(0.1, 0.95), altitude_m=st.floats(0, 16_000))
def test_calibrated_speed_converts_both_ways_and_never_exceeds_true_speed(mach, altitude_m):
    at = Condition(mach, altitude_m)
    assert Condition.at_calibrated_speed(at.calibrated_speed, altitude_m).mach == pytest.approx(
        mach
    )
    assert at.calibrated_speed <= at.speed * (1 + 1e-9)


def test_cruise_follows_the_range_equation_for_constant_altitude():
    cruise = segments.level(aircraft(), "cruise", CRUISE, 75_000, 6 * 3600)
    start, end = (CRUISE.lift_coefficient(s.mass_kg, AREA_M2) for s in (cruise.start, cruise.end))
    angle = math.atan(start * math.sqrt(K / CD0)) - math.atan(end * math.sqrt(K / CD0))
    range_m = CRUISE.speed * angle / (FUEL_PER_THRUST * GRAVITY * math.sqrt(K * CD0))
    assert cruise.end.distance_m == pytest.approx(range_m, rel=1e-4)


def test_climb_fuel_pays_for_the_energy_gained_and_the_drag():
    plane, climb = aircraft(), closed(1500).leg.climb
    impulse = 0
    for low, high in pairwise(climb.states):
        speed, mass_kg = (low.at.speed + high.at.speed) / 2, (low.mass_kg + high.mass_kg) / 2
        drag = (plane.drag(low.at, mass_kg) + plane.drag(high.at, mass_kg)) / 2
        impulse += drag * (high.time_s - low.time_s)
        impulse += mass_kg * GRAVITY * (high.at.energy_height - low.at.energy_height) / speed
    assert climb.fuel_kg == pytest.approx(FUEL_PER_THRUST * impulse, rel=0.01)


@settings(max_examples=30)
@given(
    range_nmi=st.floats(40, 3000),
    zero_fuel_kg=st.floats(40_000, 60_000),
    mach=st.floats(0.65, 0.82),
    altitude_ft=st.integers(15, 350).map(lambda level: 100 * level),
)
def test_distances_and_masses_close(range_nmi, zero_fuel_kg, mach, altitude_ft):
    cruise = Condition(mach * (0.5 + altitude_ft / 70_000), altitude_ft * 0.3048)
    mission = closed(range_nmi, zero_fuel_kg, cruise, static_thrust_n=160_000)
    parts = mission.segments
    assert sum(part.end.distance_m for part in parts) == pytest.approx(range_nmi * NMI, abs=1)
    assert sum(part.fuel_kg for part in parts) == pytest.approx(mission.block_fuel_kg)
    assert all(part.fuel_kg >= 0 and part.end.distance_m >= 0 for part in parts)
    for earlier, later in pairwise(parts):
        assert later.start.mass_kg == pytest.approx(earlier.end.mass_kg)
    left_kg = parts[-1].end.mass_kg - zero_fuel_kg
    assert left_kg == pytest.approx(sum(mission.reserves_kg.values()), abs=0.1)


@pytest.mark.parametrize("shorter_nmi", [120, 170])
def test_the_mass_closes_where_a_short_flight_changes_level(shorter_nmi):
    level, longer_nmi = closed(shorter_nmi).top_of_climb.at, shorter_nmi + 10
    for _ in range(16):
        range_nmi = (shorter_nmi + longer_nmi) / 2
        mission = closed(range_nmi)
        assert -0.1 < mission.takeoff_mass_kg - mission.takeoff_fuel_kg - 56_000 < 20
        if mission.top_of_climb.at == level:
            shorter_nmi = range_nmi
        else:
            longer_nmi = range_nmi


def test_fuel_grows_with_range_and_with_payload():
    by_range = [closed(range_nmi).block_fuel_kg for range_nmi in (50, 150, 250, 500, 2500)]
    assert by_range == sorted(by_range)
    assert closed(1500, 60_000).block_fuel_kg > closed(1500, 50_000).block_fuel_kg


def test_a_fixed_mass_flies_the_same_mission_as_its_closure():
    mission = closed(1500)
    fixed = flight.fly(aircraft(), CRUISE, 1500 * NMI, mission.takeoff_mass_kg)
    assert fixed.block_fuel_kg == pytest.approx(mission.block_fuel_kg)


def test_four_engines_give_twice_the_thrust_of_two():
    two, four = closed(1500), closed(1500, engine_count=4)
    available = [mission.thrust_margin + mission.required_thrust for mission in (two, four)]
    assert available[1] == pytest.approx(2 * available[0])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"static_thrust_n": 63_000}, r"too small to reach Mach 0.78 and 35,000 ft.*kg\. Drag"),
        ({"static_thrust_n": 45_000}, "The climb stops at"),
        ({"static_thrust_n": 10_000}, "cannot take off"),
        ({"range_nmi": 5}, "range is shorter"),
        ({"cruise": Condition(0.4, 10_668)}, "lift coefficient"),
    ],
)
def test_a_mission_that_cannot_be_flown_says_why(changes, reason):
    with pytest.raises(SolverError, match=reason):
        closed(**{"range_nmi": 1500, **changes})
