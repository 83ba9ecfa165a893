"""The arguments and results of every skill that works on an aircraft at a flight point."""

from pathlib import Path

from agent_mcp.aircraft.parameters import CpacsPath
from agent_mcp.declarations import field
from agent_mcp.skills import SkillArguments, SkillResult


class FlightArguments(SkillArguments):
    cpacs_path: CpacsPath = None
    mach: float | None = field(
        "Flight Mach number.", default=None, label="Mach", aliases=["Mach", "M"], gt=0, lt=1
    )
    altitude_ft: float | None = field(
        "Pressure altitude.",
        default=None,
        label="altitude",
        unit="ft",
        aliases=["altitude", "height", "flight level"],
        ge=0,
        le=65_000,
    )


class AircraftResult(SkillResult):
    cpacs_path: Path = field("A new CPACS file that holds these results.")
