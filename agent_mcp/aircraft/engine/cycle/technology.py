"""What a designer chooses, and the component losses that every engine here shares.

The losses are those of the CFM56-class engine in pyCycle's `high_bypass_turbofan` example.
Flows are shares of the air that enters the component named.
"""

from dataclasses import dataclass

import numpy as np

# The cycle does not depend on size, so it is solved for this core and then scaled.
CORE_FLOW_KG_S = 25.6
POWER_OFFTAKE_W = 186_400.0

INLET_RECOVERY = 0.999
FAN_EFFICIENCY = 0.8948
BOOSTER_EFFICIENCY = 0.9243
COMPRESSOR_EFFICIENCY = 0.8707
HIGH_TURBINE_EFFICIENCY = 0.8888
LOW_TURBINE_EFFICIENCY = 0.8996
CORE_NOZZLE_VELOCITY_COEFFICIENT = 0.9933
BYPASS_NOZZLE_VELOCITY_COEFFICIENT = 0.9939

BOOSTER_DUCT_LOSS = 0.0048
COMPRESSOR_DUCT_LOSS = 0.0101
BURNER_LOSS = 0.054
TURBINE_DUCT_LOSS = 0.0051
EXHAUST_DUCT_LOSS = 0.0107
BYPASS_DUCT_LOSS = 0.0149
BYPASS_LEAK = 0.005

# Taken from the middle of the compressor, when this share of its work is done.
INTERSTAGE_WORK = 0.5
CABIN_BLEED = 0.0445
LOW_VANE_COOLING = 0.050708
LOW_BLADE_COOLING = 0.020274
# Taken from the air that leaves the compressor.
HIGH_VANE_COOLING = 0.067214
HIGH_BLADE_COOLING = 0.101256

# The booster's share of the logarithm of the pressure ratio behind the fan.
BOOSTER_SHARE = 0.228
# Bypass over core jet speed, by bypass ratio. Thrust per fuel peaks near 0.8, which engines of high
# bypass ratio aim for; the example engine has 0.6, for a lighter low-pressure turbine.
JET_SPEED_RATIOS = {5.0: 0.6, 12.0: 0.8}
# The take-off rating may run this much hotter than the climb rating, for a few minutes. A large
# fan has static thrust to spare, so the two ratings draw together as the bypass ratio rises.
TAKEOFF_EXTRA_TEMPERATURES_K = {6.0: 125.0, 12.0: 60.0}


@dataclass(frozen=True)
class Cycle:
    """The design point, at the maximum climb rating."""

    mach: float
    altitude_m: float
    bpr: float
    opr: float
    turbine_inlet_temperature_k: float
    fan_pressure_ratio: float

    def typical(self, by_bypass_ratio: dict[float, float]) -> float:
        return float(np.interp(self.bpr, list(by_bypass_ratio), list(by_bypass_ratio.values())))

    @property
    def booster_pressure_ratio(self) -> float:
        return float(self._pressure_ratio_behind_fan**BOOSTER_SHARE)

    @property
    def compressor_pressure_ratio(self) -> float:
        return self._pressure_ratio_behind_fan / self.booster_pressure_ratio

    @property
    def _pressure_ratio_behind_fan(self) -> float:
        ducts = (1 - BOOSTER_DUCT_LOSS) * (1 - COMPRESSOR_DUCT_LOSS)
        return self.opr / self.fan_pressure_ratio / ducts
