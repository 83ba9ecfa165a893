"""What the mission tools return."""

from pydantic import BaseModel

from agent_mcp.aircraft.assumption import Assumption
from agent_mcp.aircraft.parameters import listed, phrases
from agent_mcp.aircraft.serving import DisciplineResult, MassGroups
from agent_mcp.declarations import field

KEY_ASSUMPTIONS = [
    "aircraft",
    "cruise Mach",
    "flight levels",
    "payload",
    "passengers",
    "reserves",
    "technology year",
]


class PhaseResult(BaseModel):
    name: str
    fuel_kg: float = field("Fuel burnt.", label="fuel", unit="kg")
    distance_nmi: float = field("Distance flown.", label="distance", unit="nautical_mile")
    time_min: float = field("Time taken.", label="time", unit="minute")


class SegmentResult(PhaseResult):
    start_mass_kg: float = field("Mass at its start.", label="start mass", unit="kg")
    end_mass_kg: float = field("Mass at its end.", label="end mass", unit="kg")
    start_altitude_ft: float = field("Altitude at its start.", label="start altitude", unit="ft")
    end_altitude_ft: float = field("Altitude at its end.", label="end altitude", unit="ft")
    end_mach: float = field("Mach number at its end.", label="end Mach")


class ProfilePoint(BaseModel):
    distance_nmi: float = field("Distance flown so far.", label="distance", unit="nautical_mile")
    altitude_ft: float = field("Pressure altitude.", label="altitude", unit="ft")
    mass_kg: float = field("Mass of the aircraft.", label="mass", unit="kg")


class FlightResult(DisciplineResult):
    """What the segment mission and Aviary both give."""

    block_fuel_kg: float = field(
        "Fuel burnt from gate to gate, taxi included. Reserves are carried and not burnt.",
        label="block fuel",
        unit="kg",
        aliases=listed(
            """block fuel, fuel, fuel burn, fuel burnt, fuel load, mission fuel, kerosene,
                how thirsty, burn, gas, jet fuel, Jet A, fuel consumption, fuel used, block burn"""
        ),
        headline=True,
    )
    block_fuel_uncertainty_kg: float = field(
        "Plus or minus, from the validation against real transports.",
        label="block fuel uncertainty",
        unit="kg",
        aliases=listed(
            """block fuel uncertainty, fuel uncertainty, uncertainty, error bar, spread,
                scatter, uncertainty bounds, error bounds, uncertainty range, confidence bounds,
                error band, uncertainty band, plus or minus, margin of error, error margin,
                confidence interval, confidence band, how uncertain, how accurate, tolerance,
                accuracy"""
        ),
    )
    co2_kg: float = field(
        "Carbon dioxide from the block fuel.",
        label="CO2",
        unit="kg",
        aliases=listed(
            """CO2, CO₂, carbon dioxide, emissions, emit, carbon emissions, CO2 footprint,
                carbon footprint, greenhouse gas, greenhouse gas emissions, carbon, CO2 emissions,
                CO2 output"""
        ),
    )
    reserve_fuel_kg: float = field(
        "Contingency, alternate and holding fuel.",
        label="reserve fuel",
        unit="kg",
        aliases=["reserve fuel", "reserves"],
        headline=True,
    )
    takeoff_mass_kg: float = field(
        "Mass at brake release: empty mass, payload, reserves, and block fuel less the taxi out.",
        label="take-off mass",
        unit="kg",
        aliases=[
            *listed("take-off mass, takeoff mass, takeoff weight, TOW"),
            *phrases(
                "weigh|weight|mass|how heavy is it|how heavy are we", "at|on", "take-off|departure"
            ),
        ],
        headline=True,
    )
    landing_mass_kg: float = field(
        "Mass at the end of the landing.",
        label="landing mass",
        unit="kg",
        aliases=[
            "landing mass",
            "landing weight",
            "touchdown weight",
            "touchdown mass",
            *phrases(
                "weigh|weight|mass|how heavy is it|how heavy are we",
                "at|on",
                "landing|touchdown|arrival",
            ),
        ],
    )
    oew_kg: float = field("Operating empty mass flown.", label="empty mass", unit="kg")
    payload_kg: float = field("Payload flown.", label="payload", unit="kg")
    extra_fuel_kg: float = field(
        "Fuel beyond the mission's needs that the take-off mass holds.",
        label="tankered fuel",
        unit="kg",
    )
    range_nmi: float = field(
        "The sum of the segments' distances.", label="range", unit="nautical_mile", headline=True
    )
    block_time_h: float = field(
        "Time from gate to gate.",
        label="block time",
        unit="hour",
        aliases=listed(
            """block time, flight time, duration, trip time, gate-to-gate time, block hours,
                flying time, journey time"""
        ),
        cues=["block"],
        headline=True,
    )
    cruise_mach: float = field("Mach number flown in cruise.", label="cruise Mach")
    cruise_altitude_ft: float = field(
        "Altitude at which the cruise starts.", label="cruise altitude", unit="ft"
    )
    polar_source: str = field("Where the drag polar came from.", label="drag polar used")
    engine_source: str = field("Where the engine deck came from.", label="engine used")
    masses_source: str = field("Where the masses came from.", label="masses used")


class MissionResult(FlightResult):
    trip_fuel_kg: float = field(
        "Block fuel less taxi fuel.",
        label="trip fuel",
        unit="kg",
        aliases=["trip fuel", "trip burn"],
    )
    taxi_in_fuel_kg: float = field(
        "Fuel for the taxi in, which is on board at take-off.", label="taxi-in fuel", unit="kg"
    )
    oew_groups: MassGroups | None = field(
        "The groups that sum to the empty mass, where that is estimated.", label="empty mass groups"
    )
    reserves_kg: dict[str, float] = field("The reserve fuel, by purpose.")
    fuel_per_seat_km_g: float | None = field(
        "Block fuel over seats and distance.",
        label="fuel per seat-kilometre",
        unit="g/km",
        aliases=[
            "fuel per seat-kilometre",
            "fuel per seat-km",
            "fuel per seat",
            *phrases(
                "fuel|fuel burn|burn", "per seat|per seat-km|per seat-kilometre|per seat-mile"
            ),
            "per-seat fuel",
        ],
    )
    cruise_levels_ft: list[float] = field(
        "Each level flown in cruise.", label="cruise levels", unit="ft"
    )
    cruise_cl: float = field("Lift coefficient in mid-cruise.", label="mid-cruise lift coefficient")
    cruise_l_over_d: float = field("Lift over drag in mid-cruise.", label="mid-cruise L/D")
    cruise_tsfc_per_h: float = field(
        "TSFC in mid-cruise, in lb/lbf/h.", label="mid-cruise TSFC", unit="pound/force_pound/hour"
    )
    thrust_margin_n: float = field(
        "Thrust of all engines at the top of climb, less drag and a 300 ft/min residual climb.",
        label="thrust margin",
        unit="N",
        aliases=["thrust margin", "top-of-climb margin"],
    )
    required_thrust_n: float = field(
        "Drag plus the thrust for the residual climb, at the top of climb.",
        label="required thrust",
        unit="N",
        aliases=["required thrust"],
    )
    top_of_climb_drag_n: float = field(
        "Drag at the start of the cruise.", label="top-of-climb drag", unit="N"
    )
    top_of_climb_mass_kg: float = field(
        "Mass at the start of the cruise.", label="top-of-climb mass", unit="kg"
    )
    engine_count: int = field("Number of engines.", label="engines")
    segments: list[SegmentResult] = field(
        "Taxi out, take-off, climb, cruise, descent, landing and taxi in.",
        label="segments",
        aliases=listed(
            """segments, segment breakdown, phases, flight phases, fuel breakdown, taxi fuel,
                climb fuel, cruise fuel, descent fuel"""
        ),
    )
    profile: list[ProfilePoint] = field("Points along the flight, from the start of the take-off.")


class ThrustEstimate(BaseModel):
    """Level flight at the take-off mass, which no later point of the mission exceeds."""

    mach: float
    altitude_ft: float
    mass_kg: float
    drag_n: float
    required_thrust_n: float
    engine_count: int
    assumptions: list[Assumption]
    warnings: list[str]
