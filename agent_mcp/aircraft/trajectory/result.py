"""What the trajectory tool returns."""

from pathlib import Path

from pydantic import BaseModel

from agent_mcp.aircraft.mission.result import FlightResult, PhaseResult
from agent_mcp.declarations import field


class Profile(BaseModel):
    distance_nmi: list[float] = field(
        "Distance flown so far.", label="distance", unit="nautical_mile"
    )
    altitude_ft: list[float] = field("Pressure altitude.", label="altitude", unit="ft")


class TrajectoryResult(FlightResult):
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
