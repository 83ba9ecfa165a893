"""Thrust and fuel flow away from the design point, by matching the flows of a fixed engine.

Source: the matching of a two-spool turbofan with choked turbine vanes and fixed nozzles, as in
Mattingly, Heiser and Pratt, Aircraft Engine Design, chapter 5. Efficiencies follow the design
lines of pyCycle's compressor maps. docs/validation.md has the error against pyCycle's own
off-design solutions, each of which takes as long as this whole envelope.
"""

from typing import Any

import numpy as np
from pycycle.maps.Fan_map import FanMap
from pycycle.maps.HPC_map import HPCMap

from agent_mcp.aircraft.turbofan.cycle import Cycle
from agent_mcp.aircraft.turbofan.gas import AIR, Values
from agent_mcp.aircraft.turbofan.gas_path import (
    Compression,
    Expansion,
    Intake,
    OperatingPoint,
    Stage,
    bypass_jet,
)

_BISECTIONS = 7
_SECANT_STEPS = 4
_AIR_EXPONENT = 2 / 7
# One less the efficiency, at the design point of pyCycle's fan map.
_MAP_LOSS = 0.105
# Tells a solver which way to go from a trial that leaves the core nozzle no pressure.
_BACKFLOW_SLOPE = 5


class _EfficiencyLine:
    """Efficiency against corrected work along a map's design line, both relative to design."""

    def __init__(self, chart: Any, typical_pressure_ratio: float) -> None:
        def along_line(values: Any) -> Any:
            line = chart.defaults["RlineMap"]
            return np.array([np.interp(line, chart.RlineMap, row) for row in values[0]])

        def over_design(values: Any) -> Any:
            return values / np.interp(chart.defaults["NcMap"], chart.NcMap, values)

        self._efficiency = over_design(along_line(chart.effMap))
        ratios = 1 + (typical_pressure_ratio - 1) * over_design(along_line(chart.PRmap) - 1)
        self._work = over_design((ratios**_AIR_EXPONENT - 1) / self._efficiency)

    def __call__(self, design: Stage, work: Values, temperature_ratio: Values) -> Stage:
        """`temperature_ratio` is the temperature at the entry over that at the design point."""
        relative = np.interp(work / design.work / temperature_ratio, self._work, self._efficiency)
        # A map's gain at part speed is a share of the losses, so better machines gain less.
        losses = (1 - design.efficiency) / _MAP_LOSS
        return Stage(work, design.efficiency * relative ** np.minimum(losses, 1))


_FAN_LINE = _EfficiencyLine(FanMap, 1.65)
_COMPRESSOR_LINE = _EfficiencyLine(HPCMap, 11)


class MatchedEngine:
    """The engine of one cycle, with its nozzles and turbine vanes fixed."""

    def __init__(self, cycle: Cycle) -> None:
        self.cycle = cycle
        self.design = design = OperatingPoint.designed(cycle)
        self._bypass_area = cycle.bpr * cycle.core_flow_kg_s / design.bypass_jet.flow_per_area
        self._core_area = design.gas.flow * cycle.core_flow_kg_s / design.core_jet.flow_per_area
        self._compressor_entry_k = AIR.temperature(
            design.air.delivery.enthalpy - design.air.compressor.work
        )

    def run(self, intake: Intake, temperature: Values) -> OperatingPoint:
        """Return the operating point at a turbine temperature, by matching the core's flow."""
        heat = temperature / self.cycle.turbine_inlet_temperature_k
        low = np.zeros(np.broadcast(intake.speed, temperature).shape)
        high = low + 2 * heat
        room_low, room_high = low + 1, low - 1
        for step in range(_BISECTIONS + _SECANT_STEPS):
            share = 0.5 if step < _BISECTIONS else room_low / (room_low - room_high)
            fan_load = low + share * (high - low)
            point = self.trial(intake, temperature, fan_load)
            room = self.room_in_core_nozzle(point)
            low, room_low = np.where(room > 0, (fan_load, room), (low, room_low))
            high, room_high = np.where(room > 0, (high, room_high), (fan_load, room))
        return point

    def room_in_core_nozzle(self, point: OperatingPoint) -> Values:
        """Return the core nozzle's spare capacity, squared to be near linear. Zero at a match."""
        capacity = self._core_area * point.core_jet.flow_per_area
        room = (capacity / point.core_flow_kg_s / point.gas.flow) ** 2 - 1
        return room + _BACKFLOW_SLOPE * np.minimum(point.core_nozzle_pressure_ratio - 1, 0)

    def trial(self, intake: Intake, temperature: Values, fan_load: Values) -> OperatingPoint:
        """The gas path with the fan at `fan_load` times its design work."""
        design = self.design.air
        heat = temperature / self.cycle.turbine_inlet_temperature_k
        temperature_ratio = intake.temperature / self.design.intake.temperature
        fan = _FAN_LINE(design.fan, design.fan.work * fan_load, temperature_ratio)
        booster = Stage(design.booster.work * fan_load, design.booster.efficiency)
        entry_k = AIR.temperature(intake.face.enthalpy + fan.work + booster.work)
        # Between two choked vanes the turbine's pressure ratio is fixed, so its work goes as T4.
        compressor = _COMPRESSOR_LINE(
            design.compressor, design.compressor.work * heat, entry_k / self._compressor_entry_k
        )
        air = Compression.through(intake.face, fan, booster, compressor)
        pressure = air.delivery.pressure / design.delivery.pressure
        core_flow_kg_s = self.cycle.core_flow_kg_s * pressure / np.sqrt(heat)
        jet = bypass_jet(intake, air)
        bpr = self._bypass_area * jet.flow_per_area / core_flow_kg_s
        gas = Expansion.driving(self.cycle, air, temperature, bpr)
        return OperatingPoint(intake, air, gas, jet, bpr, core_flow_kg_s)
