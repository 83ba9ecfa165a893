"""One aircraft, and all that follows from it. Nothing here reads XML or runs a solver.

design = design_of(aircraft)
design.masses.mtow_kg, design.turbofan.static_thrust_n, design.range_m
design_of(aircraft.changed(engines=replace(aircraft.engines, bpr=11))).masses.oew_kg
"""

from agent_mcp.aircraft.design.aircraft import (
    Aircraft,
    Engines,
    FileTable,
    Gap,
    Origin,
    Requirements,
    Technology,
)
from agent_mcp.aircraft.design.design import Design, design_of
from agent_mcp.aircraft.design.dimensions import Dimensions
from agent_mcp.aircraft.design.reshaping import reshaped

__all__ = [
    "Aircraft",
    "Design",
    "Dimensions",
    "Engines",
    "FileTable",
    "Gap",
    "Origin",
    "Requirements",
    "Technology",
    "design_of",
    "reshaped",
]
