"""Air and its combustion products, from pyCycle's table of chemical equilibrium."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pycycle.constants import AIR_JETA_TAB_SPEC

Array = NDArray[np.float64]
Values = Any
"""A number, or an array of them."""

_TEMPERATURES_K = np.geomspace(150, 2500, 140)
_PRESSURES_PA = np.geomspace(2e3, 1e7, 170)
_TYPICAL_PRESSURE_PA = 5e5
_REFERENCE_TEMPERATURE_K = 298.15


def _cubic_weights(old: Array, new: Array) -> Array:
    """The matrix that interpolates by a cubic, in the logarithm, through the four nearest values.

    It is written out because importing SciPy takes longer than building twenty engines.
    """
    old, new = np.log(old), np.log(new)
    nearest = np.clip(np.searchsorted(old, new) - 2, 0, len(old) - 4)[:, None] + np.arange(4)
    powers = (old[nearest] - new[:, None])[..., None] ** np.arange(4)
    weights = np.zeros((len(new), len(old)))
    np.put_along_axis(weights, nearest, np.linalg.inv(powers)[:, 0], axis=1)
    return weights


_BY_PRESSURE = _cubic_weights(AIR_JETA_TAB_SPEC["P"], _PRESSURES_PA)
_BY_TEMPERATURE = _cubic_weights(AIR_JETA_TAB_SPEC["T"], _TEMPERATURES_K).T


@cache
def property_table() -> dict[str, Array]:
    """pyCycle's table, resampled at steps of 2% in temperature and 5% in pressure.

    pyCycle reads its table linearly. At the original steps of 34 K that misplaces a cold stream's
    pressure by up to 1%, which is several per cent of the work of a low-pressure-ratio fan.
    """
    table = {"FAR": AIR_JETA_TAB_SPEC["FAR"], "P": _PRESSURES_PA, "T": _TEMPERATURES_K}
    for name in ("h", "S", "gamma", "Cp", "Cv", "rho", "R"):
        table[name] = _BY_PRESSURE @ AIR_JETA_TAB_SPEC[name] @ _BY_TEMPERATURE
    return table


class Gas:
    """A mixture of fixed composition. Enthalpy is sensible: zero at 298.15 K."""

    def __init__(self, fuel_air_ratio: float) -> None:
        row = int(np.argmin(abs(AIR_JETA_TAB_SPEC["FAR"] - fuel_air_ratio)))
        at_pressure = _BY_PRESSURE[np.searchsorted(_PRESSURES_PA, _TYPICAL_PRESSURE_PA)]
        enthalpy, entropy, self._gamma, gas_constants = (
            at_pressure @ AIR_JETA_TAB_SPEC[name][row] @ _BY_TEMPERATURE
            for name in ("h", "S", "gamma", "R")
        )
        self.fuel_air_ratio = float(AIR_JETA_TAB_SPEC["FAR"][row])
        self.gas_constant = float(gas_constants[0])
        self.formation_enthalpy = np.interp(_REFERENCE_TEMPERATURE_K, _TEMPERATURES_K, enthalpy)
        self._enthalpy = enthalpy - self.formation_enthalpy
        self._log_pressure = entropy / self.gas_constant

    def enthalpy(self, temperature: Values) -> Values:
        return np.interp(temperature, _TEMPERATURES_K, self._enthalpy)

    def temperature(self, enthalpy: Values) -> Values:
        return np.interp(enthalpy, self._enthalpy, _TEMPERATURES_K)

    def gamma(self, enthalpy: Values) -> Values:
        return np.interp(enthalpy, self._enthalpy, self._gamma)

    def pressure_ratio(self, enthalpy: Values, rise: Values) -> Values:
        """Return the pressure ratio of an isentropic change of enthalpy."""
        start = np.interp(enthalpy, self._enthalpy, self._log_pressure)
        return np.exp(np.interp(enthalpy + rise, self._enthalpy, self._log_pressure) - start)

    def enthalpy_rise(self, enthalpy: Values, pressure_ratio: Values) -> Values:
        """Return the enthalpy rise of an isentropic change of pressure."""
        end = np.interp(enthalpy, self._enthalpy, self._log_pressure) + np.log(pressure_ratio)
        return np.interp(end, self._log_pressure, self._enthalpy) - enthalpy


AIR = Gas(0)
PRODUCTS = Gas(0.021)
TABLE_HEATING_VALUE_J_KG = float(
    AIR.formation_enthalpy - (1 + PRODUCTS.fuel_air_ratio) * PRODUCTS.formation_enthalpy
) / (PRODUCTS.fuel_air_ratio)
"""What the table's fuel releases, 44.8 MJ/kg, since pyCycle gives it no enthalpy of formation."""

# Burnt fuel raises the heat capacity by nearly the same share at every turbine temperature.
_FUEL_SHARE = PRODUCTS.fuel_air_ratio / (1 + PRODUCTS.fuel_air_ratio)
_HEAT_CAPACITY_BY_FUEL = float(1 - AIR.enthalpy(1100) / PRODUCTS.enthalpy(1100)) / _FUEL_SHARE


class BurntGas:
    """`PRODUCTS`, with the heat capacity of a gas that holds this share of burnt fuel by mass."""

    gas_constant = PRODUCTS.gas_constant

    def __init__(self, fuel_share: Values) -> None:
        self._scale = 1 + _HEAT_CAPACITY_BY_FUEL * (fuel_share - _FUEL_SHARE)

    def temperature(self, enthalpy: Values) -> Values:
        return PRODUCTS.temperature(enthalpy / self._scale)

    def gamma(self, enthalpy: Values) -> Values:
        return 1 / (1 - (1 - 1 / PRODUCTS.gamma(enthalpy / self._scale)) / self._scale)

    def pressure_ratio(self, enthalpy: Values, rise: Values) -> Values:
        return PRODUCTS.pressure_ratio(enthalpy / self._scale, rise / self._scale) ** self._scale

    def enthalpy_rise(self, enthalpy: Values, pressure_ratio: Values) -> Values:
        scale = self._scale
        return scale * PRODUCTS.enthalpy_rise(enthalpy / scale, pressure_ratio ** (1 / scale))


def fuel_air_ratio(air_enthalpy: Values, exit_temperature: Values, heating_value: float) -> Values:
    """Return the fuel-air ratio that heats air to `exit_temperature`, by an energy balance."""
    hot_air = AIR.enthalpy(exit_temperature)
    products = (1 + PRODUCTS.fuel_air_ratio) * PRODUCTS.enthalpy(exit_temperature)
    kept_by_fuel = (products - hot_air) / PRODUCTS.fuel_air_ratio
    return (hot_air - air_enthalpy) / (heating_value - kept_by_fuel)
