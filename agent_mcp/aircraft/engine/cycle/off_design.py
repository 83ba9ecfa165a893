"""Thrust and fuel flow away from the design point, by matching the flows of a fixed engine.

Source: the matching of a two-spool turbofan with choked turbine vanes and fixed nozzles, as in
Mattingly, Heiser and Pratt, Aircraft Engine Design, chapter 5. Efficiencies follow the design
lines of pyCycle's compressor maps. docs/validation.md has the error against pyCycle's own
off-design solutions, each of which takes as long as this whole envelope.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from pycycle.maps.Fan_map import FanMap
from pycycle.maps.HPC_map import HPCMap

from agent_mcp.aircraft.engine.cycle import technology as tech
from agent_mcp.aircraft.engine.cycle.gas import AIR, Values
from agent_mcp.aircraft.engine.cycle.gas_path import (
    Compression,
    Expansion,
    Intake,
    OperatingPoint,
    Stage,
    bypass_jet,
    core_jet,
)

_BISECTIONS = 24
_AIR_EXPONENT = 2 / 7


@dataclass(frozen=True)
class Performance:
    thrust_n: Values
    fuel_flow_kg_s: Values


class MatchedEngine:
    """The engine of one cycle, which gives exactly `rated` at its design point."""

    def __init__(self, cycle: tech.Cycle, rated: Performance) -> None:
        self.cycle = cycle
        self._rated = rated
        self._design = design = OperatingPoint.designed(cycle)
        self._bypass_area = cycle.bpr / bypass_jet(design.intake, design.air).flow_per_area
        self._core_area = design.gas.flow / core_jet(design.intake, design.gas).flow_per_area
        self._fan_line = _EfficiencyLine(FanMap, cycle.fan_pressure_ratio)
        self._compressor_line = _EfficiencyLine(HPCMap, cycle.compressor_pressure_ratio)

    def highest_temperature(self, intake: Intake, takeoff: Values) -> Values:
        """In cold air the spools' corrected speed is the limit, and in warm air the turbine."""
        climb = self.cycle.turbine_inlet_temperature_k
        by_speed = climb * intake.temperature / self._design.intake.temperature
        extra = self.cycle.typical(tech.TAKEOFF_EXTRA_TEMPERATURES_K)
        return np.minimum(by_speed, climb + extra * takeoff)

    def performance(self, intake: Intake, temperature: Values) -> Performance:
        """The fan speeds up until the core nozzle can just pass what the turbines leave."""
        low = np.zeros(np.broadcast(intake.speed, temperature).shape)
        high = (
            low
            + 2 * self._design.air.fan.work * temperature / self.cycle.turbine_inlet_temperature_k
        )
        for _ in range(_BISECTIONS):
            fan_work = (low + high) / 2
            point, core_flow = self._operate(intake, temperature, fan_work)
            capacity = self._core_area * core_jet(intake, point.gas).flow_per_area
            has_room = capacity > core_flow * point.gas.flow
            low, high = np.where(has_room, fan_work, low), np.where(has_room, high, fan_work)
        return Performance(
            self._rated.thrust_n * core_flow * point.net_thrust / self._design.net_thrust,
            self._rated.fuel_flow_kg_s * core_flow * point.gas.fuel / self._design.gas.fuel,
        )

    def _operate(
        self, intake: Intake, temperature: Values, fan_work: Values
    ) -> tuple[OperatingPoint, Values]:
        """The gas path at a trial fan work, and its core flow as a share of the design's."""
        design = self._design
        heat = temperature / self.cycle.turbine_inlet_temperature_k
        fan_load = fan_work / design.air.fan.work
        warmth = intake.temperature / design.intake.temperature
        fan = Stage(fan_work, tech.FAN_EFFICIENCY * self._fan_line(fan_load / warmth))
        booster = Stage(design.air.booster.work * fan_load, tech.BOOSTER_EFFICIENCY)
        entry_warmth = AIR.temperature(intake.face.enthalpy + fan.work + booster.work) / (
            AIR.temperature(design.air.delivery.enthalpy - design.air.compressor.work)
        )
        # Between two choked vanes the turbine's pressure ratio is fixed, so its work goes as T4.
        compressor = Stage(
            design.air.compressor.work * heat,
            tech.COMPRESSOR_EFFICIENCY * self._compressor_line(heat / entry_warmth),
        )
        air = Compression.through(intake.face, fan, booster, compressor)
        core_flow = air.delivery.pressure / design.air.delivery.pressure / np.sqrt(heat)
        bpr = self._bypass_area * bypass_jet(intake, air).flow_per_area / core_flow
        gas = Expansion.driving(air, temperature, bpr, offtake_scale=heat)
        return OperatingPoint(intake, air, gas, bpr), core_flow


class _EfficiencyLine:
    """Efficiency against corrected work along a map's design line, both relative to design."""

    def __init__(self, chart: Any, pressure_ratio: float) -> None:
        def along_line(values: Any) -> Any:
            line = chart.defaults["RlineMap"]
            return np.array([np.interp(line, chart.RlineMap, row) for row in values[0]])

        def over_design(values: Any) -> Any:
            return values / np.interp(chart.defaults["NcMap"], chart.NcMap, values)

        self._efficiency = over_design(along_line(chart.effMap))
        ratios = 1 + (pressure_ratio - 1) * over_design(along_line(chart.PRmap) - 1)
        self._work = over_design((ratios**_AIR_EXPONENT - 1) / self._efficiency)

    def __call__(self, work: Values) -> Values:
        return np.interp(work, self._work, self._efficiency)
