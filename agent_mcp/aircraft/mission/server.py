"""The mission server."""

from pathlib import Path
from typing import Annotated

from agent_mcp.aircraft import cpacs, reasons
from agent_mcp.aircraft.atmosphere import METRES_PER_FOOT
from agent_mcp.aircraft.design_parameters import Given
from agent_mcp.aircraft.flight import ALTERNATE_NMI, CONTINGENCY_SHARE, HOLD_MIN
from agent_mcp.aircraft.flight.field import Airport
from agent_mcp.aircraft.flight.high_lift import Flaps
from agent_mcp.aircraft.mission.analysis import run_mission
from agent_mcp.aircraft.mission.payload_range import PayloadRangeResult, find_payload_range
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.mission.result import KEY_ASSUMPTIONS, MissionResult, ThrustEstimate
from agent_mcp.aircraft.mission.runway import FieldResult, find_field_performance
from agent_mcp.aircraft.mission.thrust import estimate_thrust
from agent_mcp.aircraft.mission.variants import Variant, VariantFlights, fly_variants
from agent_mcp.aircraft.parameters import (
    MISSION_WORDS,
    AlternateNmi,
    BypassRatio,
    Cd0,
    ContingencyFrac,
    CpacsPath,
    CruiseAltitudeFt,
    CruiseMach,
    EngineCount,
    HeadwindKt,
    HoldMin,
    InducedFactor,
    IsaDeviationK,
    LoadFactor,
    NamedPayloadKg,
    OewKg,
    OptionalRangeNmi,
    Passengers,
    PayloadKg,
    PressureRatio,
    RangeNmi,
    WeightKg,
    listed,
    phrases,
)
from agent_mcp.aircraft.resolving import Choices
from agent_mcp.aircraft.resolving.inspection import Inspection, inspect_file
from agent_mcp.aircraft.serving import discipline_server, tool
from agent_mcp.declarations import A_PLACE, field

server = discipline_server(
    "mission", "Block fuel of a mission, payload against range, and field performance."
)


@tool(
    server,
    title="mission",
    reasons=reasons.FLIGHT,
    key_assumptions=KEY_ASSUMPTIONS,
    needs=["drag-polar", "engine-deck"],
    uses=["masses"],
    charts=[
        {"title": "Mission profile", "data": "profile", "x": "distance_nmi", "y": ["altitude_ft"]},
        {
            "title": "Fuel by segment",
            "data": "segments",
            "y": ["fuel_kg"],
            "total": "block_fuel_kg",
        },
        {
            "title": "Take-off mass",
            "y": [
                "oew_kg",
                "payload_kg",
                "trip_fuel_kg",
                "taxi_in_fuel_kg",
                "reserve_fuel_kg",
                "extra_fuel_kg",
            ],
            "total": "takeoff_mass_kg",
        },
        {"title": "Empty mass", "data": "oew_groups", "total": "oew_kg"},
    ],
    supplied_by={"drag-polar": ["cd0", "k"]},
    exclusive=[["payload_kg", "load_factor"]],
    inspect="cpacs_inspect",
    covers=[*MISSION_WORDS, "per segment", "profile"],
    aliases=listed("NSEG, segment mission, mission, mission analysis, Breguet, segment model"),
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
    load_factor: LoadFactor = None,
    step_climb: Annotated[
        bool | None,
        field(
            "Climb in steps. Left out: unless an altitude is given.",
            label="step climb",
            aliases=["step climb", "step climbs", "stepped cruise"],
        ),
    ] = None,
    headwind_kt: HeadwindKt = 0,
    isa_deviation_k: IsaDeviationK = 0,
    alternate_nmi: AlternateNmi = ALTERNATE_NMI,
    hold_min: HoldMin = HOLD_MIN,
    contingency_frac: ContingencyFrac = CONTINGENCY_SHARE,
) -> MissionResult:
    """Fly a mission segment by segment, and give its block fuel, reserves and take-off mass.

    It needs a drag polar, from su2_run_aero or from the file.
    """
    arguments = dict(locals())
    return run_mission(cpacs.load(arguments.pop("cpacs_path")), MissionRequest(**arguments))


@tool(
    server,
    title="payload and range",
    reasons=reasons.PAYLOAD_RANGE + reasons.FLIGHT,
    key_assumptions=[*KEY_ASSUMPTIONS, "maximum payload", "fuel capacity"],
    uses=["masses", "drag-polar", "engine-deck"],
    charts=[
        {
            "title": "Payload and range",
            "data": "corners",
            "x": "range_nmi",
            "y": ["payload_kg"],
            "marks": {"flown": ["range_nmi", "payload_kg"]},
        }
    ],
    exclusive=[["payload_kg", "load_factor"]],
    covers=[
        *MISSION_WORDS,
        *listed(
            """squeeze, design payload, draw, diagram, chart, curve, corners, corner points,
            full tanks, envelope, kink, break points, capability, left, mission, reserves,
            distance"""
        ),
    ],
    aliases=[
        "payload-range",
        "how far",
        *("range-payload", "ferried", "furthest", "farthest", "payload trades against range"),
        *phrases("how many", "miles|nautical miles|kilometres"),
        "maximum range",
        *("our reach", "its reach", "at what range", "trade payload for fuel"),
        *phrases("what|which|maximum|maximal|greatest|longest", "distance"),
        *("maximal range", "greatest range", "still-air range", "useful range", "range of action"),
        *phrases("longest", "route|sector|stage|flight|trip|leg|mission"),
        "range capability",
        "payload versus range",
        "payload vs range",
        *phrases("how much payload can", "it|we|I|the aircraft", "carry|take|lift"),
        *("payload against range", "range versus payload", "range vs payload", "achievable range"),
        *("payload-range trade-off", "attainable range", "longest range"),
    ],
    examples=[
        "Draw the payload-range diagram",
        "How far can it fly with max payload?",
        "What is the ferry range?",
        "How far can it carry 12 t?",
    ],
)
async def payload_range(
    cpacs_path: CpacsPath = None,
    payload_kg: NamedPayloadKg = None,
    num_passengers: Passengers = None,
    load_factor: LoadFactor = None,
    cruise_mach: CruiseMach = None,
    cruise_altitude_ft: CruiseAltitudeFt = None,
    headwind_kt: HeadwindKt = 0,
    isa_deviation_k: IsaDeviationK = 0,
    alternate_nmi: AlternateNmi = ALTERNATE_NMI,
    hold_min: HoldMin = HOLD_MIN,
    contingency_frac: ContingencyFrac = CONTINGENCY_SHARE,
    max_payload_kg: Annotated[
        float | None,
        field(
            "Left out: from the file's zero-fuel mass limit, else estimated.",
            label="maximum payload",
            unit="kg",
            aliases=["maximum payload", "maximum structural payload", "payload limit"],
            named_only=True,
            gt=0,
            le=300_000,
        ),
    ] = None,
    fuel_capacity_kg: Annotated[
        float | None,
        field(
            "Usable fuel with full tanks. Left out: estimated from the wing.",
            label="fuel capacity",
            unit="kg",
            aliases=["fuel capacity", "tank capacity", "usable fuel", "maximum fuel"],
            cues=["tank", "tank hold", "tankage"],
            named_only=True,
            gt=0,
            le=400_000,
        ),
    ] = None,
) -> PayloadRangeResult:
    """Find the range with a payload, and its diagram.

    It flies the drag polar of an earlier step or of the file, and else the vortex lattice's.
    """
    arguments = dict(locals())
    del arguments["cpacs_path"], arguments["max_payload_kg"], arguments["fuel_capacity_kg"]
    request = MissionRequest(None, **arguments)
    return find_payload_range(cpacs.load(cpacs_path), request, max_payload_kg, fuel_capacity_kg)


@tool(
    server,
    title="field performance",
    reasons=reasons.RUNWAY,
    key_assumptions=["aircraft", "take-off mass", "landing mass", "flaps", "thrust per engine"],
    uses=["masses", "engine-deck"],
    charts=[
        {
            "title": "Field length",
            "data": "by_mass",
            "x": "mass_kg",
            "y": ["takeoff_m", "landing_m"],
            "y_title": "field length",
            "marks": {
                "take-off": ["takeoff_weight_kg", "takeoff_field_length_m"],
                "landing": ["landing_weight_kg", "landing_field_length_m"],
            },
        }
    ],
    covers=listed(
        """take off, takeoff, land, landing, runway, airport, dry, ISA, day, airfield,
            aerodrome, depart, departure, standard day, paved, still air, get airborne, airborne,
            low-speed, approach, field, engine failed, engine fails, engine failure,
            engine inoperative, engine out, sea level, strip, final approach, threshold, hub,
            destination, brake release, how long, how slow, maximum weight, maximum mass, legal,
            minimum runway, minimum field length, shortest, required runway, available, operate,
            stall, speeds, stop, tarmac, pavement, concrete, get in, fly, ldg, SL"""
    ),
    aliases=[
        *listed(
            """field performance, runway length, field length, field perf, V-speeds,
            field requirements, runway requirements, take-off performance, landing performance,
            runway performance"""
        ),
        *phrases("how fast", "is it on|does it|do we", "approach|final approach|land"),
        *listed(
            """runway, how slow, airfield performance, hot and high,
            take-off and landing performance, low-speed performance, low-speed numbers"""
        ),
    ],
    examples=[
        "What is the take-off field length?",
        "What is the approach speed at 60 t?",
        "Take-off distance at an airport elevation of 5,000 ft and ISA+15",
    ],
)
async def field_performance(
    cpacs_path: CpacsPath = None,
    weight_kg: Annotated[
        float | None,
        field(
            "The mass for every figure. Left out: MTOW for take-off, and MLW for landing.",
            label="weight",
            unit="kg",
            aliases=["weight", "mass", "take-off mass", "takeoff weight", "TOW"],
            cues=["take off", "takeoff", "depart", "departure", "brake release"],
            covers=["aircraft"],
            from_results=["mtow_kg", "max_landing_kg", "takeoff_mass_kg"],
            gt=0,
            le=1_000_000,
        ),
    ] = None,
    landing_weight_kg: Annotated[
        float | None,
        field(
            "Another mass for the landing's figures.",
            label="landing weight",
            unit="kg",
            aliases=[
                *listed("landing weight, landing mass, LW, LDW, ldg weight, touchdown weight"),
                *("ldg mass", "touchdown mass"),
            ],
            cues=["land", "touch down", "touchdown", "arrive", "arrival"],
            from_results=["landing_mass_kg"],
            named_only=True,
            gt=0,
            le=1_000_000,
        ),
    ] = None,
    airport_altitude_ft: Annotated[
        float,
        field(
            "The airport's pressure altitude.",
            label="airport elevation",
            unit="ft",
            aliases=listed(
                """airport elevation, elevation, airport altitude, field elevation, airport,
                    airfield, aerodrome, airfield elevation, runway elevation, AMSL,
                    above sea level, above mean sea level, field altitude, pressure altitude,
                    runway altitude, elev, MSL, ASL"""
            ),
            cues=["airport", "airfield", "aerodrome", "elevation", "high airport", "field"],
            opposites=phrases("below", "|mean", "sea level"),
            covers=[A_PLACE, *listed("high, hot and high, mountain, plateau, elevated, situated")],
            stands_for="altitude",
            named_only=True,
            ge=-1500,
            le=10_000,
        ),
    ] = 0,
    isa_deviation_k: IsaDeviationK = 0,
    flaps: Annotated[
        Flaps | None, field("Their kind. Left out: by the technology year.", label="flaps")
    ] = None,
) -> FieldResult:
    """Find the runway that take-off and landing need."""
    airport = Airport(airport_altitude_ft * METRES_PER_FOOT, isa_deviation_k)
    return find_field_performance(
        cpacs.load(cpacs_path), weight_kg, landing_weight_kg, airport, flaps
    )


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
    bpr: BypassRatio = None,
    opr: PressureRatio = None,
) -> ThrustEstimate:
    """The drag and the thrust that a mission will need in cruise, before its engine is sized."""
    arguments = dict(locals())
    document = cpacs.load(arguments.pop("cpacs_path"))
    engines = Choices.of({name: arguments.pop(name) for name in ("engine_count", "bpr", "opr")})
    return estimate_thrust(document, MissionRequest(**arguments), engines)


@tool(server, internal=True, reasons=reasons.WHOLE_AIRCRAFT)
async def nseg_fly_variants(
    cpacs_path: CpacsPath = None,
    other_path: Path | None = None,
    changes: list[dict[str, Given]] | None = None,
    range_nmi: OptionalRangeNmi = None,
    cruise_mach: CruiseMach = None,
    cruise_altitude_ft: CruiseAltitudeFt = None,
    payload_kg: PayloadKg = None,
) -> VariantFlights:
    """One mission for the aircraft and for each variant: another file, or design parameters."""
    request = MissionRequest(range_nmi, cruise_mach, cruise_altitude_ft, payload_kg)
    variants: list[Variant] = [*filter(None, [other_path]), *(changes or [])]
    return fly_variants(cpacs.load(cpacs_path), variants, request)


@tool(server, internal=True)
async def cpacs_inspect(cpacs_path: CpacsPath = None) -> Inspection:
    """Which facts a CPACS file already holds, so that no tool need be run for them."""
    return inspect_file(cpacs_path)
