"""Air and its combustion products, from pyCycle's table of chemical equilibrium."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pycycle.constants import AIR_JETA_TAB_SPEC
from scipy.interpolate import CubicSpline

Array = NDArray[np.float64]
Values = Any
"""A number, or an array of them."""

_TEMPERATURES_K = np.geomspace(150, 2500, 140)
_PRESSURES_PA = np.geomspace(2e3, 1e7, 170)
_TYPICAL_PRESSURE_PA = 5e5
_REFERENCE_TEMPERATURE_K = 298.15


@cache
def property_table() -> dict[str, Array]:
    """pyCycle's table, resampled by splines at steps of 2% in temperature and 5% in pressure.

    pyCycle reads its table linearly. At the original steps of 34 K that misplaces a cold stream's
    pressure by up to 1%, which is several per cent of the work of a low-pressure-ratio fan.
    """
    original = AIR_JETA_TAB_SPEC
    table = {"FAR": original["FAR"], "P": _PRESSURES_PA, "T": _TEMPERATURES_K}
    for name in ("h", "S", "gamma", "Cp", "Cv", "rho", "R"):
        by_pressure = CubicSpline(np.log(original["P"]), np.eye(len(original["P"])))
        by_temperature = CubicSpline(np.log(original["T"]), np.eye(len(original["T"])))
        table[name] = (
            by_pressure(np.log(_PRESSURES_PA))
            @ original[name]
            @ by_temperature(np.log(_TEMPERATURES_K)).T
        )
    return table


class Gas:
    """A mixture of fixed composition. Enthalpy is sensible: zero at 298.15 K."""

    def __init__(self, fuel_air_ratio: float) -> None:
        table = property_table()
        row = int(np.argmin(abs(table["FAR"] - fuel_air_ratio)))
        column = int(np.searchsorted(_PRESSURES_PA, _TYPICAL_PRESSURE_PA))
        self.fuel_air_ratio = float(table["FAR"][row])
        self.gas_constant = float(table["R"][row, column, 0])
        enthalpy = table["h"][row, column]
        self.formation_enthalpy = np.interp(_REFERENCE_TEMPERATURE_K, _TEMPERATURES_K, enthalpy)
        self._enthalpy = enthalpy - self.formation_enthalpy
        self._log_pressure = table["S"][row, column] / self.gas_constant
        self._gamma = table["gamma"][row, column]

    def enthalpy(self, temperature: Values) -> Values:
        return np.interp(temperature, _TEMPERATURES_K, self._enthalpy)

    def temperature(self, enthalpy: Values) -> Values:
        return np.interp(enthalpy, self._enthalpy, _TEMPERATURES_K)

    def gamma(self, enthalpy: Values) -> Values:
        return np.interp(enthalpy, self._enthalpy, self._gamma)

    def pressure_ratio(self, enthalpy: Values, rise: Values) -> Values:
        """Across an isentropic change of enthalpy."""
        start = np.interp(enthalpy, self._enthalpy, self._log_pressure)
        return np.exp(np.interp(enthalpy + rise, self._enthalpy, self._log_pressure) - start)

    def enthalpy_rise(self, enthalpy: Values, pressure_ratio: Values) -> Values:
        """Across an isentropic change of pressure."""
        end = np.interp(enthalpy, self._enthalpy, self._log_pressure) + np.log(pressure_ratio)
        return np.interp(end, self._log_pressure, self._enthalpy) - enthalpy


AIR = Gas(0)
PRODUCTS = Gas(0.021)


def fuel_air_ratio(air_enthalpy: Values, exit_temperature: Values) -> Values:
    """What a burner needs. The enthalpy of a kilogram of air and its fuel is linear in the fuel."""
    hot_air = AIR.enthalpy(exit_temperature)
    products = PRODUCTS.enthalpy(exit_temperature) + PRODUCTS.formation_enthalpy
    released = hot_air + AIR.formation_enthalpy - (1 + PRODUCTS.fuel_air_ratio) * products
    return (hot_air - air_enthalpy) * PRODUCTS.fuel_air_ratio / released
