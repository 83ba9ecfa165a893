"""The mission server."""

from typing import Annotated

from agent_mcp.aircraft import cpacs, design
from agent_mcp.aircraft.mission.analysis import Request, estimate_thrust, run_mission
from agent_mcp.aircraft.mission.result import MissionResult, ThrustEstimate
from agent_mcp.aircraft.serving import CpacsPath, discipline_server, tool
from agent_mcp.declarations import field

server = discipline_server(
    "mission", "Block fuel and take-off mass of a mission, integrated segment by segment."
)

RangeNmi = Annotated[
    float,
    field(
        "Distance from take-off to landing.",
        label="range",
        unit="nautical_mile",
        aliases=["range", "distance", "stage length"],
        ge=20,
        le=12_000,
    ),
]
CruiseMach = Annotated[
    float | None,
    field(
        "Cruise Mach number. Left out: that of the polar and the engine.",
        label="Mach",
        aliases=["Mach", "M", "cruise Mach"],
        ge=0.2,
        le=0.95,
    ),
]
CruiseAltitudeFt = Annotated[
    float | None,
    field(
        "Cruise pressure altitude. Left out: that of the polar and the engine.",
        label="altitude",
        unit="ft",
        aliases=["altitude", "cruise altitude", "flight level", "FL"],
        ge=1500,
        le=55_000,
    ),
]
PayloadKg = Annotated[
    float | None,
    field(
        "The whole payload, passengers included. Left out: the design payload.",
        label="payload",
        unit="kg",
        aliases=["payload", "carrying", "cargo"],
        ge=0,
        le=300_000,
    ),
]
Passengers = Annotated[
    int | None,
    field(
        "Passengers, at 95 kg each, in place of payload_kg.",
        label="passengers",
        aliases=["passengers", "pax", "seats"],
        ge=0,
        le=1000,
    ),
]
WeightKg = Annotated[
    float | None,
    field(
        "A fixed take-off mass. Left out: the empty mass, the payload and the fuel needed.",
        label="weight",
        unit="kg",
        aliases=["weight", "take-off mass", "takeoff weight", "mass", "TOW"],
        gt=0,
        le=1_000_000,
    ),
]
OewKg = Annotated[
    float | None,
    field(
        "Operating empty mass. Left out: the file's, else estimated.",
        label="empty mass",
        unit="kg",
        aliases=["empty mass", "OEW", "empty", "empty weight", "operating empty mass"],
        gt=0,
        le=500_000,
    ),
]
Cd0 = Annotated[
    float | None,
    field(
        "Zero-lift drag coefficient of CD = cd0 + k·CL², which replaces any other polar.",
        label="CD0",
        aliases=["CD0", "zero-lift drag"],
        ge=0.003,
        le=0.2,
    ),
]
InducedFactor = Annotated[
    float | None,
    field(
        "Induced-drag factor of CD = cd0 + k·CL².",
        label="k",
        aliases=["k", "induced-drag factor"],
        ge=0.005,
        le=0.5,
    ),
]


@tool(
    server,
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
    range_nmi: RangeNmi | None = None,
    cruise_mach: CruiseMach = None,
    cruise_altitude_ft: CruiseAltitudeFt = None,
    payload_kg: PayloadKg = None,
    num_passengers: Passengers = None,
    weight_kg: WeightKg = None,
    oew_kg: OewKg = None,
    cd0: Cd0 = None,
    k: InducedFactor = None,
    engine_count: int | None = None,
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
