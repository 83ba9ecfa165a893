"""What the weights tool returns."""

from agent_mcp.aircraft.parameters import listed, phrases
from agent_mcp.aircraft.serving import DisciplineResult, MassGroups
from agent_mcp.declarations import field


class WeightsResult(DisciplineResult):
    oew_kg: float = field(
        "Operating empty mass.",
        label="OEW",
        unit="kg",
        aliases=[
            "OEW",
            "OEM",
            "operating empty weight",
            "empty weight",
            "empty mass",
            "operating empty mass",
        ],
        headline=True,
    )
    mtow_kg: float = field(
        "Maximum take-off mass, for which the structure is sized.",
        label="MTOW",
        unit="kg",
        aliases=[
            *listed("MTOW, MTOM, maximum take-off weight, maximum take-off mass, gross weight"),
            "gross mass",
        ],
        headline=True,
    )
    payload_kg: float | None = field(
        "Design payload.", label="design payload", unit="kg", headline=True
    )
    fuel_kg: float | None = field(
        "Fuel on board at MTOW with the design payload, reserves included.",
        label="design fuel",
        unit="kg",
        headline=True,
    )
    required_fuel_kg: float | None = field(
        "Fuel that the design range takes at MTOW, reserves included.",
        default=None,
        label="fuel for the design range",
        unit="kg",
    )
    max_landing_kg: float | None = field(
        "Maximum landing mass.",
        label="MLW",
        unit="kg",
        aliases=["MLW", "maximum landing weight", "maximum landing mass"],
    )
    fuel_capacity_kg: float | None = field(
        "Fuel that the wing can hold, or the design fuel if that takes further tanks.",
        label="fuel capacity",
        unit="kg",
        aliases=["fuel capacity", "tank capacity"],
    )
    num_passengers: int | None = field("Seats furnished.", label="passengers")
    design_range_nmi: float | None = field(
        "Design range.", default=None, label="design range", unit="nautical_mile"
    )
    groups: MassGroups | None = field(
        "The groups that sum to the OEW.",
        default=None,
        label="mass groups",
        aliases=["mass breakdown", "weight breakdown", "group masses"],
    )
    items_kg: dict[str, dict[str, float]] = field("The items of each group.", default={}, unit="kg")
    cg_m: float | None = field(
        "The x of the centre of gravity at MTOW, with the design payload.",
        default=None,
        label="centre of gravity",
        assumes="mtow_kg",
        unit="m",
        aliases=listed(
            """centre of gravity, center of gravity, CG, CG position, CG location,
                centre of mass, balance point"""
        ),
    )
    cg_mac_frac: float | None = field(
        "The same, in mean chords behind that chord's leading edge.",
        default=None,
        label="CG on the mean chord",
        aliases=[
            *listed("percent MAC, percent of MAC, percentage of MAC, fraction of MAC"),
            *phrases(
                "percent|percentage", "of the mean aerodynamic chord|of the mean chord|of the MAC"
            ),
        ],
        assumes="mtow_kg",
    )
    empty_cg_m: float | None = field(
        "The x of the OEW's centre of gravity.", default=None, label="empty CG", unit="m"
    )
    wing_loading_kg_m2: float | None = field(
        "MTOW over the wing's area.", label="wing loading", unit="kg/m**2", aliases=["wing loading"]
    )
    thrust_to_weight: float | None = field(
        "Static thrust of all engines over the weight at MTOW.",
        default=None,
        label="thrust-to-weight ratio",
        aliases=["thrust-to-weight ratio", "thrust-to-weight", "T/W"],
    )
    masses_source: str = field("Where the OEW and the MTOW came from.", label="masses used")
    iterations: int = field("Passes until the masses and the engine agreed.")
