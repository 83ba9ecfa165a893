"""A first estimate of the thrust that a mission needs, before any engine is sized."""

import math

from agent_mcp.aircraft import flight
from agent_mcp.aircraft.atmosphere import (
    GRAVITY,
    METRES_PER_FOOT,
    METRES_PER_NAUTICAL_MILE,
)
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import design_of
from agent_mcp.aircraft.flight import (
    Condition,
)
from agent_mcp.aircraft.mission import sources
from agent_mcp.aircraft.mission.loading import payload_of
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.mission.result import (
    ThrustEstimate,
)
from agent_mcp.aircraft.resolving import Choices, aircraft_of, notes

# Both are generous, so that a first engine errs on the large side.
_FIRST_TSFC_PER_S = 0.7 / 3600
_RESERVES_AS_RANGE_M = 700 * METRES_PER_NAUTICAL_MILE


def estimate_thrust(
    document: Document, request: MissionRequest, engines: Choices
) -> ThrustEstimate:
    """Estimate the cruise drag and the thrust needed, before any engine is sized.

    At the weight given; else at Breguet's mass for the range; else at the design mass.
    """
    design = design_of(aircraft_of(document, engines))
    mach = sources.cruise_mach(document, design, request)
    altitude_ft = notes.cruise_altitude_ft(
        document, design.aircraft, request.cruise_altitude_ft, mach
    )
    cruise = Condition(mach, altitude_ft * METRES_PER_FOOT)
    polar = sources.drag_polar(document, design, request, mach)
    if request.weight_kg is not None:
        mass_kg = request.weight_kg
    elif request.range_nmi is None:
        mass_kg = design.masses.mtow_kg
    else:
        mass_kg = (request.oew_kg or design.masses.oew_kg) + payload_of(
            document, design.aircraft, request
        )
        seconds = (
            request.range_nmi * METRES_PER_NAUTICAL_MILE + _RESERVES_AS_RANGE_M
        ) / cruise.speed
        drag_to_lift = flight.drag(polar, cruise, mass_kg) / (mass_kg * GRAVITY)
        # Past this no mission closes, and the mission itself says why.
        mass_kg *= math.exp(min(seconds * _FIRST_TSFC_PER_S * drag_to_lift, math.log(2.5)))
    drag_n = flight.drag(polar, cruise, mass_kg)
    return ThrustEstimate(
        mach=mach,
        altitude_ft=altitude_ft,
        mass_kg=mass_kg,
        drag_n=drag_n,
        required_thrust_n=drag_n + cruise.residual_climb_thrust(mass_kg),
        engine_count=design.aircraft.engines.count,
        assumptions=document.assumptions,
        warnings=document.warnings,
    )
