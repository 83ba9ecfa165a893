"""What the engine tool returns."""

from agent_mcp.aircraft.serving import DisciplineResult
from agent_mcp.declarations import field


class EngineResult(DisciplineResult):
    tsfc_per_h: float = field(
        "Thrust-specific fuel consumption at this point, in lb/lbf/h.",
        label="TSFC",
        unit="pound/force_pound/hour",
        aliases=["TSFC", "SFC", "specific fuel consumption", "thrust-specific fuel consumption"],
        headline=True,
    )
    net_thrust_n: float = field(
        "Net thrust of one engine at this point.",
        label="net thrust per engine",
        unit="N",
        aliases=["thrust", "net thrust", "cruise thrust", "Fn", "thrust per engine"],
        headline=True,
    )
    thrust_lbf: float = field(
        "The same thrust, in pounds.", label="net thrust per engine", unit="lbf"
    )
    total_thrust_n: float = field(
        "Net thrust of all engines at this point.",
        label="total thrust",
        unit="N",
        aliases=["total thrust", "installed thrust"],
    )
    max_thrust_n: float = field(
        "One engine's maximum climb thrust at this point.",
        label="maximum climb thrust",
        unit="N",
        aliases=["thrust available"],
    )
    static_thrust_n: float = field(
        "One engine's take-off thrust, at rest at sea level.",
        label="static thrust",
        unit="N",
        aliases=["static thrust", "take-off thrust", "SLS thrust", "sea-level static thrust"],
    )
    fuel_flow_kg_s: float = field(
        "Fuel flow of one engine at this point.",
        label="fuel flow",
        unit="kg/s",
        aliases=["fuel flow"],
    )
    design_air_flow_kg_s: float = field(
        "Air flow of one engine at its maximum climb thrust at this point.",
        label="air flow",
        unit="kg/s",
        aliases=["air flow", "mass flow"],
    )
    engine_mass_kg: float = field(
        "Dry mass of one engine, without its nacelle.",
        label="engine mass",
        unit="kg",
        aliases=["engine mass", "engine weight", "dry mass"],
    )
    fan_diameter_m: float = field(
        "Diameter of the fan.", label="fan diameter", unit="m", aliases=["fan diameter"]
    )
    engine_count: int = field(
        "Number of engines.", label="engines", aliases=["engine count"], headline=True
    )
    bpr: float = field(
        "Bypass ratio at take-off.",
        label="bypass ratio",
        aliases=["bypass ratio", "BPR"],
        headline=True,
    )
    opr: float = field(
        "Overall pressure ratio at take-off.",
        label="overall pressure ratio",
        aliases=["overall pressure ratio", "OPR"],
        headline=True,
    )
    technology_year: float = field("Year of entry into service.", label="technology year")
    fan_pressure_ratio: float = field(
        "Fan pressure ratio at the design point.",
        label="fan pressure ratio",
        aliases=["fan pressure ratio", "FPR"],
    )
    turbine_inlet_temperature_k: float = field(
        "Burner exit temperature at the design point.",
        label="turbine inlet temperature",
        unit="K",
        aliases=["turbine inlet temperature", "T4", "burner exit temperature"],
    )
    mach: float = field("Mach number of this point.", label="Mach")
    altitude_ft: float = field("Altitude of this point.", label="altitude", unit="ft")
    throttle: float = field("Thrust over maximum climb thrust.", label="throttle")
    sized_by: str = field("What set the engine's size.", label="sized by")
    engine_source: str = field("Where thrust and fuel flow came from.", label="engine used")
    residual: float = field(
        "The largest relative imbalance left in pyCycle's solution.", label="cycle residual"
    )
