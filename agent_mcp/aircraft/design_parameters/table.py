"""Every design parameter, with its limits and the words for it."""

from typing import Any

from agent_mcp.aircraft.design_parameters.parameter import Parameter
from agent_mcp.aircraft.parameters import (
    BYPASS_RATIOS,
    MAX_STATIC_THRUST_N,
    PRESSURE_RATIOS,
    listed,
    phrases,
)
from agent_mcp.declarations import WITH_NO_FILE

SHAPE_PARAMETERS = {
    "span_m": Parameter(
        "span",
        "m",
        0.1,
        120,
        "Tip to tip.",
        ("wingspan", "wing span"),
        change_aliases=("longer wing", "shorter wing", "extend wing", "tip extension"),
        cues=("wing", "tip to tip"),
        doubtful_below=10,
        covers=listed("wing tip, wingtip, tip, extension, clip, longer wing, wider wing"),
    ),
    "wing_area_m2": Parameter(
        "wing area",
        "m**2",
        0.01,
        1500,
        "Of the main wing.",
        ("wing reference area", "wing planform area", "wing surface area"),
        change_aliases=listed(
            """larger wing, bigger wing, enlarge wing, smaller wing, shrink wing, grow wing,
                scale wing, area"""
        ),
        cues=("wing", "area"),
        doubtful_below=25,
    ),
    "aspect_ratio": Parameter(
        "aspect ratio",
        None,
        0.5,
        30,
        "Give at most two of span, wing area and this.",
        ("AR",),
        covers=listed("slender, slimmer, high aspect ratio, higher aspect ratio, stubby"),
    ),
    "sweep_deg": Parameter(
        "sweep",
        "degree",
        0,
        60,
        "Of the quarter chord.",
        cues=("sweep wing", "swept", "unsweep", "sweep back"),
        change_aliases=("sweep wing",),
        aliases=listed(
            """wing sweep, sweep angle, swept, sweepback, quarter-chord sweep,
                quarter-chord sweep angle, sweep at the quarter chord, quarter-chord wing sweep"""
        ),
    ),
    "taper_ratio": Parameter("taper ratio", None, 0.05, 1, "Tip over root chord.", ("taper",)),
    "thickness_ratio": Parameter(
        "thickness ratio",
        None,
        0.04,
        0.25,
        "The wing's mean thickness over chord.",
        (
            "t/c",
            "wing thickness",
            "thickness",
            "thickness-to-chord ratio",
            "thickness-to-chord",
            "relative thickness",
        ),
        change_aliases=("thicker wing", "thinner wing", "thicken wing", "thin wing"),
        covers=listed("aerofoil, airfoil, section, mean, average"),
    ),
    "fuselage_length_m": Parameter(
        "fuselage length",
        "m",
        0.1,
        100,
        "Nose to tail.",
        (
            "stretch the fuselage",
            "lengthen the fuselage",
            "shorten the fuselage",
            "extend the fuselage",
        ),
        change_aliases=listed(
            """longer fuselage, shorter fuselage, stretch, fuselage plug, plug,
                fuselage extension, lengthen, shrink fuselage, out of fuselage, off fuselage,
                from fuselage"""
        ),
        cues=("fuselage long", "fuselage", "overall length"),
        doubtful_below=12,
        covers=listed("barrel, frames, insert, body, nose to tail"),
    ),
    "fuselage_width_m": Parameter(
        "fuselage width",
        "m",
        0.01,
        9,
        "The height follows it.",
        ("fuselage diameter", "widen the fuselage"),
        change_aliases=("wider fuselage", "narrower fuselage", "widen fuselage"),
        cues=("fuselage wide", "fuselage across", "wide", "cabin wide"),
        doubtful_below=1.2,
    ),
}
CHANGE_PARAMETERS = SHAPE_PARAMETERS | {
    "num_passengers": Parameter(
        "passengers",
        None,
        1,
        900,
        "Seats. The fuselage's length follows, unless it is given.",
        (
            "pax",
            "seats",
            "seat",
            "seater",
            "seating capacity",
            "seat count",
            "passenger capacity",
            "people",
        ),
        covers=listed("capacity, layout, densify, all-economy, single-class, seating, accommodate"),
        is_count=True,
    ),
    "engine_count": Parameter(
        "engines",
        None,
        1,
        12,
        "Number of engines.",
        ("engine count",),
        is_count=True,
        choice_aliases={
            "2": ["twin", "twinjet", "twin-engine", "twin-engined", "twin engines"],
            "3": ["trijet"],
            "4": ["quad", "quadjet"],
        },
    ),
    "bpr": Parameter(
        "bypass ratio",
        None,
        *BYPASS_RATIOS,
        "At take-off.",
        ("BPR", "bypass"),
        covers=listed("geared, fan, turbofan, ultra-high bypass, high bypass, UHBR, powerplant"),
    ),
    "opr": Parameter(
        "overall pressure ratio",
        None,
        *PRESSURE_RATIOS,
        "At take-off.",
        ("OPR", "pressure ratio"),
        covers=listed("core, compressor, cycle, turbofan"),
    ),
    "static_thrust_n": Parameter(
        "static thrust",
        "N",
        1000,
        MAX_STATIC_THRUST_N,
        "Take-off thrust of one engine.",
        ("take-off thrust", "takeoff thrust", "SLS thrust", "rated thrust"),
        change_aliases=("thrust", "engine thrust", "uprate engine", "derate engine"),
        cues=("thrust to", "engine rated", "rated at", "uprate", "thrust class"),
        doubtful_below=15000,
        covers=listed("powerful, powerplant, turbofan, rating, sea level, thrust bump, push"),
    ),
    "technology_year": Parameter(
        "technology year",
        None,
        1960,
        2050,
        "Year of entry into service.",
        (
            "entry into service",
            "EIS",
            "technology level",
            "technology",
            *(
                "service entry",
                "EIS year",
                "EIS date",
                "EIS in",
                "entry into service in",
                "service entry in",
            ),
            *(
                f"{verb} service {by}"
                for verb in ("enter", "enters", "entering", "in")
                for by in ("in", "by")
            ),
        ),
        is_count=True,
        cues=("service", "enter service", "year", "tech", "technology", "EIS", "timeframe", "era"),
        covers=listed("modern, advanced, generation, state of the art, vintage, future, date"),
    ),
    "drag_factor": Parameter(
        "drag factor",
        None,
        0.5,
        2,
        "Multiplies all drag.",
        change_aliases=("drag", "total drag", "cruise drag", "CD"),
        covers=listed(
            """winglets, sharklets, riblets, laminar flow, laminar, clean-up, cleanup, fairing,
            antenna, radome, excrescence, roughness, paint, coating, dirty, aerodynamic, aero"""
        ),
        less_is_better=True,
    ),
    "tsfc_factor": Parameter(
        "TSFC factor",
        None,
        0.5,
        2,
        "Multiplies all fuel flow.",
        ("SFC factor",),
        less_is_better=True,
        change_aliases=listed(
            """TSFC, SFC, specific fuel consumption, thrust specific fuel consumption,
                fuel flow, engine fuel consumption, engine burn, thirstier, thirsty engine"""
        ),
        covers=listed(
            """deterioration, degradation, wear, worn, ageing, aging, tired, PIP, upgrade, overhaul,
            improvement, powerplant, turbofan, shortfall"""
        ),
    ),
    "oew_kg": Parameter(
        "empty mass",
        "kg",
        1,
        500_000,
        "Operating empty mass.",
        ("OEW", "empty weight", "operating empty mass", "operating empty weight", "OWE"),
        doubtful_below=5000,
        change_aliases=(
            *listed(
                """heavier airframe, lighter airframe, heavier structure, lighter structure,
                structural weight, structural mass, airframe weight, airframe mass, structure,
                airframe, overweight"""
            ),
            *phrases("aircraft|plane|it|interior|cabin|galley", "heavier|lighter"),
            *("weight saving", "mass saving", "weight growth", "mass growth", "weight reduction"),
            *listed("mass reduction, weight penalty, mass penalty, weight creep, weight gain"),
        ),
        covers=listed(
            """composite, carbon fibre, carbon fiber, CFRP, lightweight, interior, galley, lavatory,
            furnishings, refit, undercarriage, landing gear, systems, structure, structural, diet,
            reinforcement, creep, overrun, weigh"""
        ),
    ),
    "design_mach": Parameter("design Mach", None, 0.4, 0.92, "Design cruise Mach number."),
    "design_altitude_ft": Parameter("design altitude", "ft", 10_000, 55_000, "At top of climb."),
}
"""Those that can be changed without sizing the aircraft again."""
NAMES_IMPLYING_A_CHANGE = [
    *(name for name in CHANGE_PARAMETERS if name != "num_passengers"),
    *listed("seats, seat, seat count, seating capacity, passenger capacity"),
]
"""Words that imply a change of the aircraft. "Passengers" does not: it may be one flight's load."""
DESIGN_PARAMETERS = CHANGE_PARAMETERS | {
    "design_range_nmi": Parameter(
        "design range", "nautical_mile", 200, 10_000, "With the design payload.", ("designed for",)
    ),
    "takeoff_field_length_m": Parameter(
        "take-off field length",
        "m",
        500,
        6000,
        "The longest allowed, at the MTOW.",
        (
            "takeoff field length",
            "field length",
            "TOFL",
            "runway",
            "runway length",
            "balanced field length",
            "BFL",
            *("take-off distance", "take-off field", "strip", "take-off run", "TODA", "TORA"),
        ),
        covers=listed("airport, airfield, short field, operate, get off, get out, depart"),
    ),
    "approach_speed_kt": Parameter(
        "approach speed",
        "knot",
        80,
        220,
        "The highest allowed, at the landing mass.",
        ("Vapp", "Vref", "landing speed"),
        cues=("approach",),
    ),
    "max_span_m": Parameter(
        "span limit",
        "m",
        10,
        120,
        "The greatest span allowed.",
        (
            *("maximum span", "max span", "maximum wingspan", "wingspan limit", "span constraint"),
            *("gate", "gate limit", "span cap", "span restriction", "wingspan constraint"),
            *("gate box", "span box", "box", "maximum wing span"),
        ),
        covers=listed("Code C, Code D, Code E, ICAO, stand, airport, apron, hangar"),
    ),
}


_IN_A_SIZING: dict[str, dict[str, Any]] = {
    "num_passengers": {"requires": {WITH_NO_FILE: ["design_range_nmi"]}},
    "design_range_nmi": {"stands_for": "range", "change_aliases": ("range",)},
    "design_mach": {"stands_for": "Mach"},
    "design_altitude_ft": {"stands_for": "altitude"},
    "takeoff_field_length_m": {"caps": "takeoff_field_length_m"},
    "approach_speed_kt": {"caps": "approach_speed_kt"},
    "max_span_m": {"caps": "span_m"},
}
SIZING_PARAMETERS = {
    name: each._replace(**_IN_A_SIZING.get(name, {})) for name, each in DESIGN_PARAMETERS.items()
}
"""The same, for a tool to which a plain range or Mach number is the design's."""
