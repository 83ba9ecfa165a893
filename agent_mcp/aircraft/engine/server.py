"""The engine server."""

from typing import Annotated

from pydantic import Field

from agent_mcp.aircraft import cpacs, reasons
from agent_mcp.aircraft.engine.analysis import EngineRequest, run_engine
from agent_mcp.aircraft.engine.result import EngineResult
from agent_mcp.aircraft.parameters import (
    BypassRatio,
    CpacsPath,
    EngineCount,
    PressureRatio,
    StaticThrustN,
    TechnologyYear,
)
from agent_mcp.aircraft.resolving import Choices
from agent_mcp.aircraft.serving import discipline_server, tool
from agent_mcp.declarations import field

server = discipline_server(
    "engine", "Thrust and fuel consumption of an aircraft's turbofans, from pyCycle."
)


@tool(
    server,
    title="engine cycle",
    reasons=reasons.ENGINE,
    key_assumptions=[
        "aircraft",
        "cruise Mach",
        "cruise altitude",
        "bypass ratio",
        "thrust per engine",
        "technology year",
    ],
    uses=["masses"],
    provides=["engine-deck"],
    alters=[
        *("thrust_lbf", "static_thrust_n", "bpr", "opr", "engine_count", "technology_year"),
        *("turbine_inlet_temperature_k", "fan_pressure_ratio"),
    ],
    exclusive=[["thrust_lbf", "static_thrust_n"]],
    inspect="cpacs_inspect",
    replaces={"kept_by": "keep_file_deck", "unless": ["pyCycle", "pycycle_run_engine"]},
    covers=[
        "cruise",
        "cruising",
        "flight",
        "fly",
        "top of climb",
        "thermodynamic",
        "consumption",
        "air",
        "fuel consumption",
        "fuel efficiency",
    ],
    aliases=[
        "pyCycle",
        "engine",
        "engine cycle",
        "cycle analysis",
        "engine analysis",
        "propulsion",
        "turbofan",
        "engine model",
        "engine performance",
        "engine deck",
        "engine fuel consumption",
        "engine fuel efficiency",
        "powerplant",
        "cycle",
        "gas turbine",
        "jet engine",
    ],
    examples=[
        "Run pyCycle at Mach 0.78 and 35,000 ft",
        "What is the TSFC in cruise?",
        "What are the TSFC and thrust at top of climb?",
        "Analyse the engine cycle",
        "Specific fuel consumption of a turbofan with bypass ratio 11 and OPR 45",
        "Run the engine for 5,900 lbf of thrust",
        "How much thrust does each engine give at FL370?",
        "Make an engine deck with four engines",
        "How thirsty is the engine at 80% throttle?",
        "Compute the propulsion system's fuel flow and net thrust",
        "How efficient is the plane's engine at part power?",
        "Run the thermodynamic cycle of an ultra-high-bypass engine at its design point",
    ],
)
async def pycycle_run_engine(
    cpacs_path: CpacsPath = None,
    mach: Annotated[
        float | None,
        field(
            "Flight Mach number.",
            label="Mach",
            aliases=["Mach", "M"],
            choice_aliases={"0": ["standing still", "stationary", "parked", "test stand"]},
            ge=0,
            le=0.95,
        ),
    ] = None,
    altitude_ft: Annotated[
        float | None,
        field(
            "Pressure altitude.",
            label="altitude",
            unit="ft",
            aliases=["altitude", "flight level", "FL"],
            ge=0,
            le=55_000,
        ),
    ] = None,
    thrust_lbf: Annotated[
        float | None,
        field(
            "Net thrust of one engine at this Mach number and altitude, which sets its size.",
            label="design thrust",
            unit="lbf",
            aliases=[
                "thrust",
                "design thrust",
                "cruise thrust",
                "net thrust",
                "thrust per engine",
                "Fn",
            ],
            ge=10,
            le=150_000,
        ),
    ] = None,
    bpr: BypassRatio = None,
    opr: PressureRatio = None,
    engine_count: EngineCount = None,
    turbine_inlet_temperature_k: Annotated[
        float | None,
        field(
            "Burner exit temperature at maximum climb thrust. Left out: by year and size.",
            label="turbine inlet temperature",
            unit="K",
            aliases=["turbine inlet temperature", "T4", "TIT", "burner exit temperature"],
            ge=1100,
            le=2000,
        ),
    ] = None,
    fan_pressure_ratio: Annotated[
        float | None,
        field(
            "Fan pressure ratio. Left out: the one that suits the bypass ratio.",
            label="fan pressure ratio",
            aliases=["fan pressure ratio", "FPR"],
            ge=1.1,
            le=3.5,
        ),
    ] = None,
    throttle: Annotated[
        float,
        field(
            "The share of its maximum climb thrust at which the engine gives the thrust and "
            "TSFC reported, and thrust_lbf if that is given.",
            label="throttle",
            aliases=["throttle", "power setting", "part power"],
            named_only=True,
            ge=0.2,
            le=1,
        ),
    ] = 1.0,
    weight_kg: Annotated[
        float | None,
        field(
            "With no thrust given, the engines are sized for this mass if it is above the design "
            "take-off mass.",
            label="weight",
            unit="kg",
            aliases=["weight", "mass"],
            defers=True,
            gt=0,
            le=1_000_000,
        ),
    ] = None,
    static_thrust_n: StaticThrustN = None,
    technology_year: TechnologyYear = None,
    keep_file_deck: Annotated[
        bool, field("Report the file's own engine map, if it has one.")
    ] = False,
) -> EngineResult:
    """Design the aircraft's turbofan engine with pyCycle, and give its TSFC and thrust.

    It also writes the engine deck that a mission needs.
    """
    request = EngineRequest(
        Choices.of(locals()), mach, altitude_ft, thrust_lbf, throttle, weight_kg, keep_file_deck
    )
    return await run_engine(cpacs.load(cpacs_path), request)


@tool(server, internal=True)
async def pycycle_try_engine(
    mach: Annotated[float, Field(ge=0, le=0.95)],
    altitude_ft: Annotated[float, Field(ge=0, le=55_000)],
    thrust_lbf: Annotated[float, Field(ge=10, le=150_000)],
    cpacs_path: CpacsPath = None,
    throttle: Annotated[float, Field(ge=0.2, le=1)] = 1.0,
    bpr: BypassRatio = None,
    opr: PressureRatio = None,
    engine_count: EngineCount = None,
) -> EngineResult:
    """Another size of an engine, for a skill that has pyCycle check one size of it."""
    request = EngineRequest(
        Choices.of(locals()), mach, altitude_ft, thrust_lbf, throttle, None, False
    )
    return await run_engine(cpacs.load(cpacs_path), request, confirm=False)
