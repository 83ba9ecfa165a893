"""The parameters that several tools and skills take. It imports no solver and no server."""

from itertools import product
from pathlib import Path
from typing import Annotated

from pydantic import Field

from agent_mcp.declarations import A_PLACE, A_ROUTE, Subject, field


def phrases(*parts: str) -> list[str]:
    """Return every phrase that takes one of the `|`-separated alternatives from each part.

    >>> phrases("best|optimum", "|cruise", "Mach")
    ['best Mach', 'best cruise Mach', 'optimum Mach', 'optimum cruise Mach']
    """
    return [" ".join(filter(None, words)) for words in product(*(p.split("|") for p in parts))]


def listed(text: str) -> tuple[str, ...]:
    """Split a comma-separated list of names, which may run over several lines.

    >>> listed("span, wing span")
    ('span', 'wing span')
    """
    return tuple(" ".join(name.split()) for name in text.split(","))


AIRCRAFT = Subject(
    parameter="cpacs_path",
    noun="aircraft",
    aliases=["plane", "airplane", "aeroplane", "airliner", "airframe", "jet", "seater", "bird"],
    suffixes=[".xml", ".cpacs"],
    default="the bundled example narrowbody",
    name_patterns=[
        r"\b(?:A|B|D|E|F|DC|MD|CRJ|ERJ|ATR|DLR-F|CSR)-?[0-9]{2,4}(?:-[0-9]+|neo|ceo)?\b",
        # "A 192-seat cabin" and "A 500 nmi hop" name no type.
        r"\b(?:A(?= 3[0-8][0-9]\b(?![ -][a-z]{1,4}\b))|[BDEF]|DC|MD|CRJ|ERJ|ATR|CSR) [0-9]{2,4}\b",
        r"\bthe 7[0-9]7\b|\b7[0-9]7(?:-[0-9]+| MAX)\b",
        r"(?i)\b(?:airbus|boeing|embraer|bombardier|cessna|gulfstream|concorde|dreamliner|onera)\b",
    ],
)
DESIGN = "design"
"""The fact that a tool provides by changing or sizing the aircraft. Every tool uses it."""
BYPASS_RATIOS = (1, 20)
PRESSURE_RATIOS = (10, 70)
MAX_STATIC_THRUST_N = 700_000
"""Of one engine. The largest turbofans are rated at about 500 kN."""

CpacsPath = Annotated[
    Path | list[Path] | None,
    field(
        "The aircraft's CPACS file, or several versions of one file to merge. "
        "Left out: the bundled example narrowbody."
    ),
]
_RANGE = field(
    "Distance from take-off to landing.",
    label="range",
    unit="nautical_mile",
    aliases=listed(
        """range, distance, stage length, sector length, mission range, trip distance,
            trip length"""
    ),
    covers=[A_ROUTE],
    ge=20,
    le=12_000,
)
RangeNmi = Annotated[float, _RANGE]
OptionalRangeNmi = Annotated[float | None, _RANGE]
CruiseMach = Annotated[
    float | None,
    field(
        "Cruise Mach number. Left out: the design's.",
        label="Mach",
        aliases=["Mach", "M", "cruise Mach", "cruise Mach number"],
        ge=0.2,
        le=0.95,
    ),
]
CruiseAltitudeFt = Annotated[
    float | None,
    field(
        "Cruise pressure altitude. Left out: the best levels.",
        label="altitude",
        unit="ft",
        aliases=["altitude", "cruise altitude", "flight level", "FL", "alt", "cruise level"],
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
        aliases=["payload", "carrying", "PL", "traffic load", "commercial load"],
        includes=["num_passengers"],
        choice_aliases={"0": phrases("|empty", "positioning flight")},
        cues=listed("cargo, freight, on board, aboard, haul, lift, load"),
        covers=listed("cargo, freight, bags, baggage, luggage, mail, belly, hold, revenue load"),
        from_results=["max_payload_kg"],
        ge=0,
        le=300_000,
    ),
]
NamedPayloadKg = Annotated[PayloadKg, Field(json_schema_extra={"named_only": True})]
"""For a tool with no other mass, to which "on 8 t" or "at 70 t" must not become the payload."""
Passengers = Annotated[
    int | None,
    field(
        "Passengers, at 95 kg each, in place of payload_kg.",
        label="passengers",
        aliases=listed("passengers, pax, seats, people, places, persons, travellers, occupants"),
        covers=listed("booked, seated, paying, fare-paying, their bags, their luggage"),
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
        covers=listed("depart, departure, brake release, actual, heavy, gross, aircraft"),
        from_results=["mtow_kg"],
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
        aliases=[
            "empty mass",
            "OEW",
            "empty",
            "empty weight",
            "operating empty mass",
            "operating empty weight",
        ],
        gt=0,
        le=500_000,
    ),
]
LoadFactor = Annotated[
    float | None,
    field(
        "The fraction of the seats that is taken.",
        label="load factor",
        aliases=[
            *listed(
                """load factor, seat factor, occupancy, cabin factor, passenger load factor, LF,
                PLF"""
            ),
            *(f"seats {taken}" for taken in ("filled", "occupied", "taken", "sold")),
        ],
        cues=listed(
            """full, cabin full, seats full, loaded, load, filled, cabin filled, booked,
                occupied"""
        ),
        choice_aliases={
            "1": [
                "full cabin",
                "all seats filled",
                "every seat filled",
                "every seat taken",
                "full house",
                "full load of passengers",
                "full passenger load",
                "sold out",
                "fully booked",
            ],
            "0.5": [*phrases("half-full|half-empty", "|cabin"), "half the seats filled"],
        },
        named_only=True,
        ge=0,
        le=1,
    ),
]
HeadwindKt = Annotated[
    float,
    field(
        "Mean headwind; negative for a tailwind.",
        label="headwind",
        unit="knot",
        aliases=listed(
            """headwind, head wind, headwind component, adverse wind, opposing wind, front wind,
                frontal wind, contrary wind, HW"""
        ),
        covers=listed(
            "wind, jet stream, jetstream, winter, prevailing, westerly, mean, stiff, blow"
        ),
        opposites=listed(
            """tailwind, following wind, wind behind, wind from behind, tailwind component,
                wind on the tail, wind at our back, favourable wind, back wind, rear wind, TW"""
        ),
        cues=["into wind", "against wind", "wind on nose", "on nose", "into jet stream"],
        named_only=True,
        ge=-200,
        le=200,
    ),
]
IsaDeviationK = Annotated[
    float,
    field(
        "Air temperature above the standard day's.",
        label="ISA deviation",
        unit="delta_degC",
        aliases=[
            *listed(
                """ISA deviation, ISA, delta ISA, ISA offset, DISA, ISA dev, ΔISA,
                temperature deviation"""
            ),
            *phrases("warmer than|hotter than|above|over", "ISA|standard"),
        ],
        named_only=True,
        cues=phrases("hot|warm|cold|cool|temperature", "ISA"),
        covers=listed(
            """hot, warm, cold, cool, chilly, heat, heatwave, summer, winter, tropical, arctic,
            desert, temperature, atmosphere, air, weather, ambient, outside, aloft"""
        ),
        opposites=phrases("colder than|cooler than|below", "ISA|standard"),
        ge=-40,
        le=40,
    ),
]
AlternateNmi = Annotated[
    float,
    field(
        "Distance of the diversion in the reserves.",
        label="alternate",
        unit="nautical_mile",
        aliases=[
            "alternate",
            "diversion",
            "divert",
            *phrases("alternate|diversion", "airport|airfield"),
            "alternate distance",
            *("diversion distance", "altn"),
        ],
        cues=["alternate", "diversion", "divert"],
        covers=[A_PLACE, *listed("nearest, distant, remote, reserves, allowance, destination")],
        named_only=True,
        ge=0,
        le=1000,
    ),
]
HoldMin = Annotated[
    float,
    field(
        "Holding time in the reserves.",
        label="hold",
        unit="minute",
        aliases=["hold", "holding", "final reserve", "holding time", "loiter"],
        cues=["hold", "reserve"],
        covers=listed("reserves, allowance, stack, destination, wait"),
        named_only=True,
        ge=0,
        le=180,
    ),
]
ContingencyFrac = Annotated[
    float,
    field(
        "Share of the trip fuel added to the reserves.",
        label="contingency",
        aliases=listed("contingency, contingency fuel, route reserve, contingency allowance, cont"),
        covers=["reserves", "of trip fuel"],
        named_only=True,
        ge=0,
        le=0.3,
    ),
]
Cd0 = Annotated[
    float | None,
    field(
        "Zero-lift drag coefficient of CD = cd0 + k·CL², which replaces any other polar.",
        label="CD0",
        aliases=["CD0", "zero-lift drag", "zero-lift drag coefficient"],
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
BypassRatio = Annotated[
    float | None,
    field(
        "Bypass ratio at take-off. Left out: the file's, else by year.",
        label="bypass ratio",
        aliases=["bypass ratio", "BPR", "bypass"],
        ge=BYPASS_RATIOS[0],
        le=BYPASS_RATIOS[1],
    ),
]
PressureRatio = Annotated[
    float | None,
    field(
        "Overall pressure ratio at take-off. Left out: the file's, else by year.",
        label="overall pressure ratio",
        aliases=["overall pressure ratio", "OPR", "pressure ratio"],
        ge=PRESSURE_RATIOS[0],
        le=PRESSURE_RATIOS[1],
    ),
]
EngineCount = Annotated[
    int | None,
    field(
        "Number of engines. Left out: the file's, else by size.",
        label="engines",
        aliases=["engines", "engine count", "number of engines"],
        ge=1,
        le=12,
    ),
]
StaticThrustN = Annotated[
    float | None,
    field(
        "Take-off thrust of one engine, at rest at sea level. Left out: the file's, else sized.",
        label="static thrust",
        unit="N",
        aliases=[
            *listed(
                """static thrust, take-off thrust, takeoff thrust, SLS thrust,
                sea-level static thrust, rated thrust, thrust rating"""
            ),
            *phrases("static|take-off", "thrust per engine"),
        ],
        ge=1000,
        le=MAX_STATIC_THRUST_N,
    ),
]
TechnologyYear = Annotated[
    int | None,
    field(
        "Year of entry into service. Left out: told from the file, else 1995.",
        label="technology year",
        aliases=[
            "technology year",
            "entry into service",
            "EIS",
            "technology level",
            "year of entry into service",
        ],
        ge=1960,
        le=2050,
    ),
]

MISSION_WORDS = listed(
    """shuttle, rotation, crossing, charter, cabin, steady, constant, average, ATC,
        air traffic control, cap, dispatch, count, revenue, scheduled, service, eastbound,
        westbound, northbound, southbound, outbound, inbound, nonstop, domestic, transatlantic,
        transcontinental, one-way, en route, fleet, operator, great circle, network, feeder, policy,
        regional, commuter, holiday, transcon, red-eye, milk run, delivery, line, trunk,
        coast to coast, point to point, airway, commercial, non-stop, direct, run, block,
        chock to chock, haul, commute, cover, calm air, ISA day, standard atmosphere,
        ISA conditions, short range, medium range, narrowbody, fly, flown, flight, trip, route, leg,
        sector, hop, journey, travel, short haul, long haul, cruise, cruising, on board, aboard,
        carry, transport, consume, consumption, usage, how long, medium haul, city pair, day, stage,
        airline, operation, gate to gate, no wind, zero wind, still air, nil wind"""
)
"""What a request may call a mission, for the `covers` of each tool that flies one."""
