"""The mission server."""

from agent_mcp.aircraft import cpacs, design
from agent_mcp.aircraft.mission.analysis import Request, estimate_thrust, run_mission
from agent_mcp.aircraft.mission.result import KEY_ASSUMPTIONS, MissionResult, ThrustEstimate
from agent_mcp.aircraft.parameters import (
    MISSION_WORDS,
    Cd0,
    CpacsPath,
    CruiseAltitudeFt,
    CruiseMach,
    EngineCount,
    InducedFactor,
    OewKg,
    OptionalRangeNmi,
    Passengers,
    PayloadKg,
    RangeNmi,
    WeightKg,
)
from agent_mcp.aircraft.serving import discipline_server, tool

server = discipline_server(
    "mission", "Block fuel and take-off mass of a mission, integrated segment by segment."
)


@tool(
    server,
    title="mission",
    key_assumptions=KEY_ASSUMPTIONS,
    needs=["drag-polar", "engine-deck"],
    uses=["masses"],
    charts=[
        {"title": "Mission profile", "data": "profile", "x": "distance_nmi", "y": ["altitude_ft"]},
        {"title": "Fuel by segment", "data": "segments", "y": ["fuel_kg"]},
        {
            "title": "Take-off mass",
            "y": ["oew_kg", "payload_kg", "trip_fuel_kg", "reserve_fuel_kg"],
        },
    ],
    supplied_by={"drag-polar": ["cd0", "k"]},
    inspect="cpacs_inspect",
    covers=[*MISSION_WORDS, "per segment", "profile"],
    aliases=[
        "NSEG",
        "segment mission",
        "mission",
        "mission analysis",
        "Breguet",
        "segment model",
    ],
    examples=[
        "Use NSEG to estimate block fuel for 1500 nmi",
        "How much fuel does it burn over 3,000 km?",
        "Fly a 2,000 NM mission with 150 passengers",
        "What is the take-off mass for 2,500 nmi carrying 17 t?",
        "Give the fuel for each segment: taxi, climb, cruise and descent",
        "Can it fly 2,800 nmi at Mach 0.78?",
        "Trip fuel and reserves for a 500 nmi sector",
        "What thrust margin is left at top of climb on a 1,000 nmi flight from 70 t?",
        "Mission fuel with cd0 0.022 and k 0.045",
        "How long does a 900 nmi flight take?",
        "How much does the plane consume on an 800 nmi route?",
        "Fuel consumption for a 600 km leg, a short-haul hop",
        "Ferry the empty airliner on a journey of 2,000 nmi",
        "Transport 180 people on board over a long-haul stage of 2,900 nmi",
        "Run the whole chain end to end for an operating distance of 1,000 nmi",
    ],
)
async def nseg_run_mission(
    range_nmi: RangeNmi,
    cpacs_path: CpacsPath = None,
    cruise_mach: CruiseMach = None,
    cruise_altitude_ft: CruiseAltitudeFt = None,
    payload_kg: PayloadKg = None,
    num_passengers: Passengers = None,
    weight_kg: WeightKg = None,
    oew_kg: OewKg = None,
    cd0: Cd0 = None,
    k: InducedFactor = None,
) -> MissionResult:
    """Fly a mission segment by segment, and give its block fuel, reserves and take-off mass.

    It needs a drag polar and an engine deck, from earlier tools or from the file.
    """
    request = Request(
        range_nmi,
        cruise_mach,
        cruise_altitude_ft,
        payload_kg,
        num_passengers,
        weight_kg,
        oew_kg,
        cd0,
        k,
    )
    return await run_mission(cpacs.load(cpacs_path), request)


@tool(server, internal=True)
async def nseg_estimate_thrust(
    cpacs_path: CpacsPath = None,
    range_nmi: OptionalRangeNmi = None,
    cruise_mach: CruiseMach = None,
    cruise_altitude_ft: CruiseAltitudeFt = None,
    payload_kg: PayloadKg = None,
    num_passengers: Passengers = None,
    weight_kg: WeightKg = None,
    oew_kg: OewKg = None,
    cd0: Cd0 = None,
    k: InducedFactor = None,
    engine_count: EngineCount = None,
) -> ThrustEstimate:
    """The drag and the thrust that a mission will need in cruise, before there is an engine."""
    request = Request(
        range_nmi,
        cruise_mach,
        cruise_altitude_ft,
        payload_kg,
        num_passengers,
        weight_kg,
        oew_kg,
        cd0,
        k,
    )
    return await estimate_thrust(cpacs.load(cpacs_path), request, engine_count)


@tool(server, internal=True)
async def cpacs_inspect(cpacs_path: CpacsPath = None) -> design.Inspection:
    """Which facts a CPACS file already holds, so that no tool need be run for them."""
    return design.inspect(cpacs_path)
