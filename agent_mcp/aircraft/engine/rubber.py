"""An engine whose cycle is solved, and whose size is still free."""

from importlib.metadata import version
from typing import Self

from pydantic import BaseModel

from agent_mcp import jobs
from agent_mcp.aircraft.cpacs import ThrottleLine
from agent_mcp.aircraft.mission.performance import Condition
from agent_mcp.aircraft.serving import Solver

_TIMEOUT_S = 120


def pycycle() -> Solver:
    return Solver(name="pyCycle", version=version("om-pycycle"))


class RubberEngine(BaseModel):
    """Thrust and every flow go as the engine's size, since no loss in the cycle depends on it."""

    thrust_n: float
    air_flow_kg_s: float
    opr: float
    fan_pressure_ratio: float
    residual: float
    lines: list[ThrottleLine]

    @classmethod
    async def solve(
        cls,
        at: Condition,
        bpr: float,
        opr: float,
        turbine_inlet_temperature_k: float,
        fan_pressure_ratio: float | None,
    ) -> Self:
        job = jobs.Job(
            "agent_mcp.aircraft.engine.cycle.job:solve_cycle",
            {
                "mach": float(at.mach),
                "altitude_m": float(at.altitude_m),
                "bpr": float(bpr),
                "opr": float(opr),
                "turbine_inlet_temperature_k": float(turbine_inlet_temperature_k),
                "fan_pressure_ratio": fan_pressure_ratio,
            },
            solver=str(pycycle()),
            timeout_s=_TIMEOUT_S,
        )
        return cls.model_validate((await jobs.run(job)).value)

    @property
    def static_thrust_n(self) -> float:
        return next(line for line in self.lines if line.mach == line.altitude_m == 0).thrust_n[-1]

    def lines_at_scale(self, scale: float) -> list[ThrottleLine]:
        """Rounded, because every one of these numbers is written to the CPACS file."""
        return [
            ThrottleLine(
                mach=line.mach,
                altitude_m=line.altitude_m,
                thrust_n=[float(f"{scale * value:.7g}") for value in line.thrust_n],
                fuel_flow_kg_s=[float(f"{scale * value:.6g}") for value in line.fuel_flow_kg_s],
            )
            for line in self.lines
        ]
