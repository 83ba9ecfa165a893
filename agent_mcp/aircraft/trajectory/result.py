"""What the trajectory tool returns."""

from copy import copy
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from agent_mcp.aircraft.mission.result import MissionResult
from agent_mcp.aircraft.serving import DisciplineResult
from agent_mcp.declarations import field


def _as_in_segment_mission(name: str) -> Any:
    return copy(MissionResult.model_fields[name])


class PhaseResult(BaseModel):
    name: str
    fuel_kg: float
    distance_nmi: float
    time_min: float


class Profile(BaseModel):
    distance_nmi: list[float]
    altitude_ft: list[float]


class TrajectoryResult(DisciplineResult):
    block_fuel_kg: float = _as_in_segment_mission("block_fuel_kg")
    reserve_fuel_kg: float = _as_in_segment_mission("reserve_fuel_kg")
    takeoff_mass_kg: float = _as_in_segment_mission("takeoff_mass_kg")
    landing_mass_kg: float = _as_in_segment_mission("landing_mass_kg")
    oew_kg: float = _as_in_segment_mission("oew_kg")
    payload_kg: float = _as_in_segment_mission("payload_kg")
    range_nmi: float = _as_in_segment_mission("range_nmi")
    block_time_h: float = _as_in_segment_mission("block_time_h")
    cruise_mach: float = _as_in_segment_mission("cruise_mach")
    cruise_altitude_ft: float = _as_in_segment_mission("cruise_altitude_ft")
    polar_source: str = _as_in_segment_mission("polar_source")
    engine_source: str = _as_in_segment_mission("engine_source")
    masses_source: str = _as_in_segment_mission("masses_source")
    wing_area_m2: float = field("Wing area flown.", label="wing area flown", unit="m**2")
    converged: bool = field("The optimiser met its tolerance; one that does not is an error.")
    iterations: int = field("Iterations of the optimiser.")
    phases: list[PhaseResult] = field("Climb, cruise and descent, above 1,500 ft.", label="phases")
    profile: Profile = field("Altitude over the distance from the start of the climb.")
    timeseries_path: Path = field(
        "A CSV file of altitude, Mach number, mass, thrust and drag over time.",
        label="time series",
        aliases=["time series", "time history"],
    )
