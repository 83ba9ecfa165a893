"""The arguments and results of the skills that solve the flow."""

from pathlib import Path
from typing import Any

from agent_mcp.declarations import field
from aircraft_skills.flight import AircraftResult, FlightArguments

AERO = "su2_run_aero"


class FlowArguments(FlightArguments):
    step_path: Path | None = field(
        "A STEP file to mesh in place of the CPACS geometry.", default=None
    )
    max_wall_s: float = field(
        "The longest that the skill may run.",
        default=7200,
        label="time budget",
        unit="second",
        aliases=["time budget", "time limit", "wall time"],
        gt=0,
    )

    def flow_case(self) -> dict[str, Any]:
        """What every solve of the study has in common."""
        return self.model_dump(include={*FlightArguments.model_fields, "step_path"})


class FlowResult(AircraftResult):
    mach: float = field("Flight Mach number.", label="Mach")
    altitude_ft: float = field("Pressure altitude.", label="altitude", unit="ft")


REFINEMENT_WORDS = [
    "refine",
    "refinement",
    "finer",
    "mesh",
    "grid",
    "converge",
    "until",
    "settle",
    "plateau",
    "stop changing",
    "stop",
    "adaptive",
    "independent",
]
"""What a request may call the work of a mesh study, for its `covers`."""
