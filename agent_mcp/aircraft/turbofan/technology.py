"""How turbofans change with their size and their year of entry into service.

Sources, by the names used below:

- CFM56 class and N+3: the `high_bypass_turbofan` and `N+3ref` examples of pyCycle. The second is
  NASA's reference geared fan for about 2035.
- TASOPT: Drela's transport aircraft optimiser, whose 737 has the same CFM56-class fan.
- Poll-Schumann: the aircraft performance model in pycontrails 0.63.5.
- FAST: the engine database of ideas-um/FAST, which cites type certificates and Roux's handbook.
- ICAO: the engine emissions databank, version 32, as pycontrails ships it.

docs/validation.md gives the errors.
"""

import math

import numpy as np

from agent_mcp.aircraft.tables.idle import idle_flow_lapse
from agent_mcp.aircraft.turbofan.cycle import Efficiencies
from agent_mcp.aircraft.turbofan.gas import Values

FUEL_HEATING_VALUE_J_KG = 43.1e6
"""Jet A's lower heating value."""
TECHNOLOGY_YEARS = (1960, 2050)
INSTALLED_IDLE_FACTOR = 1.1
"""What offtakes add to a test bed's idle fuel flow, as in pycontrails' fuel flow method 2."""

REFERENCE_THRUST_N = 120e3
REFERENCE_BPR = 5.5
_REFERENCE_CORE_FLOW_KG_S, _REFERENCE_CLIMB_OPR = 22.0, 33.0
# The smallest and largest engines of the sources, over the reference. No trend goes past them.
_THRUST_SIZES = (0.125, 4.5)
_CORE_SIZES = (0.2, 4.5)
_CFM56_YEAR, _N3_YEAR = 1990, 2035
# Past N+3 little is left to gain: at its pace, a fan of 2050 would lose next to nothing.
_PACE_AFTER_N3 = 0.4
_CFM56 = Efficiencies(0.902, 0.931, 0.903, 0.873, 0.881)
_N3 = Efficiencies(0.970, 0.905, 0.910, 0.910, 0.920)
_CFM56_FAN_PRESSURE_RATIO, _N3_FAN_PRESSURE_RATIO = 1.685, 1.3
_FAN_EFFICIENCY_BY_PRESSURE_RATIO = -0.077
# Above it a fan has a second stage, and no stage works harder.
SINGLE_STAGE_FAN_PRESSURE_RATIO = 1.9

# A compressor's exit temperature goes as this power of its pressure ratio.
_COMPRESSION_EXPONENT = 0.315
# The intake's total temperature at the top of climb, and at rest on a day 15 K above standard.
_CLIMB_INTAKE_K, _HOT_DAY_K = 247, 303.15
# Of the three like parts of a blade row's loss: the profile's, the end walls' and the tip gap's.
_TIP_GAP_SHARE = 1 / 3

LOSS_FACTOR = 1.148
"""The cycle's one calibrated factor. tests/turbofan/test_real_engines.py fits it."""


def efficiencies(
    year: float, core_flow_kg_s: Values, bpr: Values, opr: Values, fan_pressure_ratio: Values
) -> Efficiencies:
    """Each component's polytropic efficiency, from the air flow at the top of climb.

    Losses change linearly with the year, from CFM56 class towards N+3. They rise as blades get
    smaller. Those of the high spool are sized by the corrected flow at the compressor's exit, as in
    N+3's table for small cores, so a higher pressure ratio costs efficiency. A fan of lower
    pressure ratio has slower tips and weaker shocks, so part of N+3's gain is due to that, by
    TASOPT's slope, and not to its year.
    """
    years = min(year, _N3_YEAR) - _CFM56_YEAR + _PACE_AFTER_N3 * max(year - _N3_YEAR, 0)
    progress = years / (_N3_YEAR - _CFM56_YEAR)
    core = np.clip(core_flow_kg_s / _REFERENCE_CORE_FLOW_KG_S, *_CORE_SIZES)
    fan = core * (1 + bpr) / (1 + REFERENCE_BPR)
    squeezed = core * (opr / _REFERENCE_CLIMB_OPR) ** (_COMPRESSION_EXPONENT / 2 - 1)
    low_spool, high_spool = _loss_by_size(core, core), _loss_by_size(core, squeezed)
    scales = Efficiencies(_loss_by_size(fan, fan), low_spool, high_spool, high_spool, low_spool)
    ratio = np.clip(fan_pressure_ratio, _N3_FAN_PRESSURE_RATIO, SINGLE_STAGE_FAN_PRESSURE_RATIO)
    cfm56, n3 = (
        source._replace(fan=source.fan + _FAN_EFFICIENCY_BY_PRESSURE_RATIO * (ratio - its_ratio))
        for source, its_ratio in (
            (_CFM56, _CFM56_FAN_PRESSURE_RATIO),
            (_N3, _N3_FAN_PRESSURE_RATIO),
        )
    )
    return Efficiencies(
        *(
            1 - LOSS_FACTOR * (1 - old - progress * (new - old)) * scale
            for old, new, scale in zip(cfm56, n3, scales, strict=True)
        )
    )


def _loss_by_size(flow: Values, annulus: Values) -> Values:
    """A component's loss over the reference's, from its air flow and its area over theirs.

    Turbulent friction goes as the Reynolds number to the power of -0.2. A tip gap is taken to be as
    tight as it can be made at any size, so its leak goes as one over the blade's height.
    """
    height = annulus**0.5
    return (1 - _TIP_GAP_SHARE) * (flow / height) ** -0.2 + _TIP_GAP_SHARE / height


def climb_temperature_k(year: float, static_thrust_n: float, opr: Values) -> Values:
    """The burner's exit temperature at the maximum climb rating, and at this pressure ratio.

    The highest temperature of a year is Poll-Schumann's trend, after Cumpsty and Heyes. It is met
    in a take-off on a hot day, and the climb is taken to keep its ratio to the intake's. Small
    blades are harder to cool, which is taken to cost 2% for each halving of the thrust. It stays in
    proportion to the compressor's exit temperature, since a core that is too cool for its pressure
    ratio is weak, and one that is too hot wastes fuel.
    """
    takeoff_k = 2000 * (1 - math.exp(62.8 - 0.0325 * year))
    size = min(_size(static_thrust_n), 1) ** 0.03
    climb_k = size * takeoff_k * _CLIMB_INTAKE_K / _HOT_DAY_K
    compressor_exit_k = _CLIMB_INTAKE_K * opr**_COMPRESSION_EXPONENT
    return np.clip(climb_k, 1.85 * compressor_exit_k, 2.15 * compressor_exit_k)


def cooling(year: float, temperature_k: Values) -> Values:
    """Return the turbine cooling air, as a multiple of the CFM56 class's at its 1,587 K.

    It is taken to grow in step with the temperature above what an uncooled blade stands. That is
    1,100 K until 1990, and then rises by 7 K a year with better alloys, coatings and films.
    """
    uncooled_k = 1100 + 7 * max(year - _CFM56_YEAR, 0)
    return np.clip((temperature_k - uncooled_k) / (1587.2 - 1100), 0.1, 1.4)


def jet_speed_ratio(bpr: float) -> float:
    """Bypass over core jet speed at the top of climb, which sets the fan's pressure ratio.

    Thrust per fuel peaks near 0.8, which engines of high bypass ratio aim for. The CFM56 class
    has 0.6, for a lighter low-pressure turbine.
    """
    return float(np.interp(bpr, (5, 12), (0.6, 0.8)))


def climb_thrust_n(static_thrust_n: float, bpr: float) -> float:
    """The maximum climb thrust at Mach 0.8 and 35,000 ft, with bleed and power offtake.

    Fitted to the cruise ratings of 55 engines of FAST, which scatter by 10%, and raised by 4% for
    the climb rating less the offtakes. None of them has a bypass ratio above 9. Larger fans are
    given the core that their aircraft need in the climb: N+3 has 0.21 of its static thrust there.
    """
    size = _size(static_thrust_n)
    return float(
        0.228 * static_thrust_n * size**-0.075 * ((1 + min(bpr, 8)) / (1 + REFERENCE_BPR)) ** -0.225
    )


def idle_fuel_flow_kg_s(static_thrust_n: float, bpr: float, altitude_m: Values) -> Values:
    """Return idle flow with no offtakes: a fit to 473 ICAO engines, with Poll-Schumann's lapse."""
    on_ground = 0.1189 * static_thrust_n / REFERENCE_THRUST_N * _size(static_thrust_n) ** -0.206
    on_ground *= ((1 + bpr) / (1 + REFERENCE_BPR)) ** -0.459
    return on_ground * idle_flow_lapse(altitude_m)


def bleed_kg_s(static_thrust_n: float) -> float:
    """One engine's cabin air in cruise. On a twin of 180 seats it is 0.27 kg a minute for each."""
    return 0.4 * _cabin_size(static_thrust_n)


def power_offtake_w(static_thrust_n: float) -> float:
    """An assumed load of one engine's generator and pumps in cruise."""
    return 50e3 * _cabin_size(static_thrust_n)


def _size(static_thrust_n: float) -> float:
    return min(max(static_thrust_n / REFERENCE_THRUST_N, _THRUST_SIZES[0]), _THRUST_SIZES[1])


def _cabin_size(static_thrust_n: float) -> float:
    """Larger aircraft fly further and have fewer seats for their thrust. So have business jets."""
    size = static_thrust_n / REFERENCE_THRUST_N
    return float(min(size, size**0.75))


def typical_bpr(year: float) -> float:
    """The bypass ratio of a new engine: JT8D, JT9D, CFM56, LEAP, and then design studies."""
    return float(np.interp(year, (1965, 1972, 2000, 2016, 2035), (1.2, 5, 5.5, 11, 15)))


def typical_opr(year: float, static_thrust_n: float) -> float:
    """The pressure ratio at take-off, fitted to 129 engines of FAST and held below 55."""
    size = static_thrust_n / REFERENCE_THRUST_N
    return float(np.clip(30 * math.exp(0.0136 * (min(year, 2025) - 2000)) * size**0.25, 12, 55))
