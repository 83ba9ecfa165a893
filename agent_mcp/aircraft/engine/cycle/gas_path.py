"""The engine's gas path as plain array arithmetic, for thousands of operating points at once.

It has the stations, bleeds and losses of the pyCycle model. It gives pyCycle its starting
values, and carries pyCycle's design point over the flight envelope. Flows and works are per
kilogram of core air.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from agent_mcp.aircraft.atmosphere import standard_air
from agent_mcp.aircraft.engine.cycle import technology as tech
from agent_mcp.aircraft.engine.cycle.gas import AIR, PRODUCTS, Gas, Values, fuel_air_ratio

_INTERSTAGE_BLEED = tech.CABIN_BLEED + tech.LOW_VANE_COOLING + tech.LOW_BLADE_COOLING
_DELIVERED = 1 - _INTERSTAGE_BLEED
_BURNT = _DELIVERED * (1 - tech.HIGH_VANE_COOLING - tech.HIGH_BLADE_COOLING)
_OFFTAKE_J_KG = tech.POWER_OFFTAKE_W / tech.CORE_FLOW_KG_S


class Station(NamedTuple):
    """Total enthalpy and pressure."""

    enthalpy: Values
    pressure: Values

    def compressed(self, work: Values, efficiency: Values) -> "Station":
        ratio = AIR.pressure_ratio(self.enthalpy, work * efficiency)
        return Station(self.enthalpy + work, self.pressure * ratio)

    def after_loss(self, loss: float) -> "Station":
        return Station(self.enthalpy, self.pressure * (1 - loss))


@dataclass(frozen=True)
class Intake:
    speed: Values
    ambient_pressure: Values
    face: Station

    @classmethod
    def at(cls, mach: Values, altitude_m: Values) -> Self:
        airs = [standard_air(float(altitude)) for altitude in np.ravel(altitude_m)]
        temperature, pressure, speed_of_sound = (
            np.reshape([getattr(air, name) for air in airs], np.shape(altitude_m))
            for name in ("temperature", "pressure", "speed_of_sound")
        )
        speed = mach * speed_of_sound
        rammed = Station(AIR.enthalpy(temperature), pressure).compressed(speed**2 / 2, 1)
        return cls(speed, pressure, rammed.after_loss(1 - tech.INLET_RECOVERY))

    @property
    def temperature(self) -> Values:
        return AIR.temperature(self.face.enthalpy)


class Stage(NamedTuple):
    work: Values
    efficiency: Values


@dataclass(frozen=True)
class Compression:
    """Everything up to the burner's entry."""

    fan: Stage
    booster: Stage
    compressor: Stage
    bypass: Station
    delivery: Station

    @classmethod
    def through(cls, face: Station, fan: Stage, booster: Stage, compressor: Stage) -> Self:
        behind_fan = face.compressed(*fan)
        boosted = behind_fan.after_loss(tech.BOOSTER_DUCT_LOSS).compressed(*booster)
        delivery = boosted.after_loss(tech.COMPRESSOR_DUCT_LOSS).compressed(*compressor)
        return cls(fan, booster, compressor, behind_fan.after_loss(tech.BYPASS_DUCT_LOSS), delivery)


@dataclass(frozen=True)
class Expansion:
    """Everything from the burner to the core nozzle's entry."""

    burner_fuel_air_ratio: Values
    high_pressure_ratio: Values
    low_pressure_ratio: Values
    flow: Values
    exhaust: Station

    @property
    def fuel(self) -> Values:
        return self.burner_fuel_air_ratio * _BURNT

    @classmethod
    def driving(
        cls, air: Compression, temperature: Values, bpr: Values, offtake_scale: Values = 1
    ) -> Self:
        """The turbines take what the compressors need. Vane air does work; blade air does none."""
        hot = air.delivery.enthalpy
        warm = hot - (1 - tech.INTERSTAGE_WORK) * air.compressor.work
        ratio = fuel_air_ratio(hot, temperature)
        high_work = _OFFTAKE_J_KG * offtake_scale + air.compressor.work * (
            _DELIVERED + _INTERSTAGE_BLEED * tech.INTERSTAGE_WORK
        )
        low_work = (1 + bpr) * air.fan.work + air.booster.work

        stream = _Stream(_BURNT * (1 + ratio), PRODUCTS.enthalpy(temperature))
        stream.mix(_DELIVERED * tech.HIGH_VANE_COOLING, hot)
        high = stream.expand(high_work, tech.HIGH_TURBINE_EFFICIENCY)
        stream.mix(_DELIVERED * tech.HIGH_BLADE_COOLING, hot)
        stream.mix(tech.LOW_VANE_COOLING, warm)
        low = stream.expand(low_work, tech.LOW_TURBINE_EFFICIENCY)
        stream.mix(tech.LOW_BLADE_COOLING, warm)

        kept = (1 - tech.BURNER_LOSS) * (1 - tech.TURBINE_DUCT_LOSS) * (1 - tech.EXHAUST_DUCT_LOSS)
        exhaust = Station(stream.enthalpy, air.delivery.pressure * kept / high / low)
        return cls(ratio, high, low, stream.flow, exhaust)


@dataclass
class _Stream:
    flow: Values
    enthalpy: Values

    def mix(self, flow: Values, enthalpy: Values) -> None:
        self.enthalpy = (self.flow * self.enthalpy + flow * enthalpy) / (self.flow + flow)
        self.flow = self.flow + flow

    def expand(self, work: Values, efficiency: float) -> Values:
        """Returns the pressure ratio that the work takes."""
        drop = work / self.flow
        ratio = 1 / PRODUCTS.pressure_ratio(self.enthalpy, -drop / efficiency)
        self.enthalpy = self.enthalpy - drop
        return ratio


class Jet(NamedTuple):
    """The flow through a convergent nozzle."""

    flow_per_area: Values
    thrust_per_flow: Values

    @classmethod
    def of(cls, gas: Gas, entry: Station, ambient_pressure: Values, coefficient: float) -> Self:
        gamma = gas.gamma(entry.enthalpy)
        sonic = entry.pressure * (2 / (gamma + 1)) ** (gamma / (gamma - 1))
        throat = np.maximum(sonic, ambient_pressure)
        # A nozzle with no pressure behind it passes next to nothing; it does not flow backwards.
        drop = np.maximum(-gas.enthalpy_rise(entry.enthalpy, throat / entry.pressure), 1e-6)
        speed = np.sqrt(2 * drop)
        flux = speed * throat / (gas.gas_constant * gas.temperature(entry.enthalpy - drop))
        return cls(flux, coefficient * speed + (throat - ambient_pressure) / flux)


def bypass_jet(intake: Intake, air: Compression) -> Jet:
    return Jet.of(AIR, air.bypass, intake.ambient_pressure, tech.BYPASS_NOZZLE_VELOCITY_COEFFICIENT)


def core_jet(intake: Intake, gas: Expansion) -> Jet:
    coefficient = tech.CORE_NOZZLE_VELOCITY_COEFFICIENT
    return Jet.of(PRODUCTS, gas.exhaust, intake.ambient_pressure, coefficient)


@dataclass(frozen=True)
class OperatingPoint:
    intake: Intake
    air: Compression
    gas: Expansion
    bpr: Values

    @classmethod
    def designed(cls, cycle: tech.Cycle) -> Self:
        intake = Intake.at(cycle.mach, cycle.altitude_m)
        enthalpy = intake.face.enthalpy
        stages = []
        for ratio, efficiency in (
            (cycle.fan_pressure_ratio, tech.FAN_EFFICIENCY),
            (cycle.booster_pressure_ratio, tech.BOOSTER_EFFICIENCY),
            (cycle.compressor_pressure_ratio, tech.COMPRESSOR_EFFICIENCY),
        ):
            stages.append(Stage(AIR.enthalpy_rise(enthalpy, ratio) / efficiency, efficiency))
            enthalpy = enthalpy + stages[-1].work
        air = Compression.through(intake.face, *stages)
        gas = Expansion.driving(air, cycle.turbine_inlet_temperature_k, cycle.bpr)
        return cls(intake, air, gas, cycle.bpr)

    @property
    def net_thrust(self) -> Values:
        bypass = bypass_jet(self.intake, self.air).thrust_per_flow * (1 - tech.BYPASS_LEAK)
        core = core_jet(self.intake, self.gas).thrust_per_flow * self.gas.flow
        return self.bpr * bypass + core - (1 + self.bpr) * self.intake.speed
