"""The engine's gas path as plain array arithmetic, for thousands of operating points at once.

It has the stations, bleeds and losses of the pyCycle model, and agrees with it at the design point.
Flows and works are per kilogram of core air.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from agent_mcp.aircraft.atmosphere import HEAT_CAPACITY_RATIO, standard_air
from agent_mcp.aircraft.turbofan import cycle as fixed
from agent_mcp.aircraft.turbofan.cycle import Cycle
from agent_mcp.aircraft.turbofan.gas import AIR, BurntGas, Gas, Values, fuel_air_ratio


class GasState(NamedTuple):
    """Total enthalpy and pressure."""

    enthalpy: Values
    pressure: Values

    def compressed(self, work: Values, efficiency: Values) -> "GasState":
        ratio = AIR.pressure_ratio(self.enthalpy, work * efficiency)
        return GasState(self.enthalpy + work, self.pressure * ratio)

    def after_loss(self, loss: float) -> "GasState":
        return GasState(self.enthalpy, self.pressure * (1 - loss))


@dataclass(frozen=True)
class Intake:
    speed: Values
    ambient_pressure: Values
    face: GasState

    @classmethod
    def at(cls, mach: Values, altitude_m: Values) -> Self:
        airs = [standard_air(float(altitude)) for altitude in np.ravel(altitude_m)]
        pressure = np.reshape([air.pressure for air in airs], np.shape(altitude_m))
        temperature = np.reshape([air.temperature for air in airs], np.shape(altitude_m))
        speed = mach * np.sqrt(HEAT_CAPACITY_RATIO * AIR.gas_constant * temperature)
        rammed = GasState(AIR.enthalpy(temperature), pressure).compressed(speed**2 / 2, 1)
        return cls(speed, pressure, rammed.after_loss(1 - fixed.INLET_RECOVERY))

    @cached_property
    def temperature(self) -> Values:
        return AIR.temperature(self.face.enthalpy)


DESIGN_INTAKE = Intake.at(fixed.DESIGN_MACH, fixed.DESIGN_ALTITUDE_M)


class Stage(NamedTuple):
    """A compressor's work, and its isentropic efficiency."""

    work: Values
    efficiency: Values


@dataclass(frozen=True)
class Compression:
    """The gas path from the fan's face to the burner's entry."""

    fan: Stage
    booster: Stage
    compressor: Stage
    bypass: GasState
    delivery: GasState

    @classmethod
    def through(cls, face: GasState, fan: Stage, booster: Stage, compressor: Stage) -> Self:
        behind_fan = face.compressed(*fan)
        boosted = behind_fan.after_loss(fixed.BOOSTER_DUCT_LOSS).compressed(*booster)
        delivery = boosted.after_loss(fixed.COMPRESSOR_DUCT_LOSS).compressed(*compressor)
        return cls(
            fan, booster, compressor, behind_fan.after_loss(fixed.BYPASS_DUCT_LOSS), delivery
        )


class Turbine(NamedTuple):
    gas: BurntGas
    entry_enthalpy: Values
    drop: Values
    pressure_ratio: Values

    @property
    def isentropic_efficiency(self) -> Values:
        return -self.drop / self.gas.enthalpy_rise(self.entry_enthalpy, 1 / self.pressure_ratio)


@dataclass(frozen=True)
class Expansion:
    """The gas path from the burner to the core nozzle's entry."""

    burner_fuel_air_ratio: Values
    fuel: Values
    high_turbine: Turbine
    low_turbine: Turbine
    flow: Values
    exhaust: GasState

    @classmethod
    def driving(cls, cycle: Cycle, air: Compression, temperature: Values, bpr: Values) -> Self:
        """Burn fuel, and expand it to drive the compressors. Blade cooling air does no work."""
        cooling = cycle.cooling_flows
        hot = air.delivery.enthalpy
        warm = hot - (1 - fixed.INTERSTAGE_WORK) * air.compressor.work
        delivered = 1 - cycle.cabin_bleed - cooling.low_vanes - cooling.low_blades
        burnt = delivered * (1 - cooling.high_vanes - cooling.high_blades)
        ratio = fuel_air_ratio(hot, temperature, cycle.fuel_heating_value_j_kg)
        # The offtake keeps its share of the spool's work, as the turbine's fixed ratio demands.
        heat = temperature / cycle.turbine_inlet_temperature_k
        high_work = heat * cycle.power_offtake_w / cycle.core_flow_kg_s + air.compressor.work * (
            delivered + (1 - delivered) * fixed.INTERSTAGE_WORK
        )
        low_work = (1 + bpr) * air.fan.work + air.booster.work

        fuel, heated = ratio * burnt, (hot + ratio * cycle.fuel_heating_value_j_kg) / (1 + ratio)
        stream = _Stream(burnt + fuel, fuel, heated)
        stream.mix(delivered * cooling.high_vanes, hot)
        high = stream.expand(high_work, cycle.efficiencies.high_turbine)
        stream.mix(delivered * cooling.high_blades, hot)
        stream.mix(cooling.low_vanes, warm)
        low = stream.expand(low_work, cycle.efficiencies.low_turbine)
        stream.mix(cooling.low_blades, warm)

        kept = (
            (1 - fixed.BURNER_LOSS) * (1 - fixed.TURBINE_DUCT_LOSS) * (1 - fixed.EXHAUST_DUCT_LOSS)
        )
        pressure = air.delivery.pressure * kept / high.pressure_ratio / low.pressure_ratio
        return cls(ratio, fuel, high, low, stream.flow, GasState(stream.enthalpy, pressure))


@dataclass
class _Stream:
    flow: Values
    fuel: Values
    enthalpy: Values

    def mix(self, flow: Values, enthalpy: Values) -> None:
        self.enthalpy = (self.flow * self.enthalpy + flow * enthalpy) / (self.flow + flow)
        self.flow = self.flow + flow

    def expand(self, work: Values, polytropic_efficiency: Values) -> Turbine:
        gas, entry, drop = BurntGas(self.fuel / self.flow), self.enthalpy, work / self.flow
        self.enthalpy = entry - drop
        ratio = gas.pressure_ratio(entry, -drop) ** (-1 / polytropic_efficiency)
        return Turbine(gas, entry, drop, ratio)


class Jet(NamedTuple):
    """The flow through a convergent nozzle."""

    flow_per_area: Values
    thrust_per_flow: Values

    @classmethod
    def of(
        cls, gas: Gas | BurntGas, entry: GasState, ambient_pressure: Values, coefficient: float
    ) -> Self:
        gamma = gas.gamma(entry.enthalpy)
        sonic = entry.pressure * (2 / (gamma + 1)) ** (gamma / (gamma - 1))
        throat = np.maximum(sonic, ambient_pressure)
        # A nozzle with no pressure behind it passes next to nothing; it does not flow backwards.
        drop = np.maximum(-gas.enthalpy_rise(entry.enthalpy, throat / entry.pressure), 1e-6)
        speed = np.sqrt(2 * drop)
        flux = speed * throat / (gas.gas_constant * gas.temperature(entry.enthalpy - drop))
        return cls(flux, coefficient * speed + (throat - ambient_pressure) / flux)


def bypass_jet(intake: Intake, air: Compression) -> Jet:
    return Jet.of(
        AIR, air.bypass, intake.ambient_pressure, fixed.BYPASS_NOZZLE_VELOCITY_COEFFICIENT
    )


@dataclass(frozen=True)
class OperatingPoint:
    intake: Intake
    air: Compression
    gas: Expansion
    bypass_jet: Jet
    bpr: Values
    core_flow_kg_s: Values

    @classmethod
    def designed(cls, cycle: Cycle) -> Self:
        enthalpy = DESIGN_INTAKE.face.enthalpy
        stages = []
        for ratio, polytropic_efficiency in (
            (cycle.fan_pressure_ratio, cycle.efficiencies.fan),
            (cycle.booster_pressure_ratio, cycle.efficiencies.booster),
            (cycle.compressor_pressure_ratio, cycle.efficiencies.compressor),
        ):
            work = AIR.enthalpy_rise(enthalpy, ratio ** (1 / polytropic_efficiency))
            stages.append(Stage(work, AIR.enthalpy_rise(enthalpy, ratio) / work))
            enthalpy = enthalpy + work
        air = Compression.through(DESIGN_INTAKE.face, *stages)
        gas = Expansion.driving(cycle, air, cycle.turbine_inlet_temperature_k, cycle.bpr)
        jet = bypass_jet(DESIGN_INTAKE, air)
        return cls(DESIGN_INTAKE, air, gas, jet, cycle.bpr, cycle.core_flow_kg_s)

    @cached_property
    def core_jet(self) -> Jet:
        coefficient = fixed.CORE_NOZZLE_VELOCITY_COEFFICIENT
        gas = BurntGas(self.gas.fuel / self.gas.flow)
        return Jet.of(gas, self.gas.exhaust, self.intake.ambient_pressure, coefficient)

    @property
    def core_nozzle_pressure_ratio(self) -> Values:
        return self.gas.exhaust.pressure / self.intake.ambient_pressure

    @property
    def opr(self) -> Values:
        return self.air.delivery.pressure / self.intake.face.pressure

    @property
    def air_flow_kg_s(self) -> Values:
        return self.core_flow_kg_s * (1 + self.bpr)

    @property
    def fuel_flow_kg_s(self) -> Values:
        return self.core_flow_kg_s * self.gas.fuel

    @property
    def thrust_n(self) -> Values:
        bypass = self.bypass_jet.thrust_per_flow * self.bpr * (1 - fixed.BYPASS_LEAK)
        core = self.core_jet.thrust_per_flow * self.gas.flow
        return self.core_flow_kg_s * (bypass + core) - self.air_flow_kg_s * self.intake.speed
