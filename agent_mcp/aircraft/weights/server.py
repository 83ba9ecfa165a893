"""The weights server."""

from typing import Annotated

from agent_mcp.aircraft import cpacs, reasons
from agent_mcp.aircraft.parameters import (
    BypassRatio,
    CpacsPath,
    EngineCount,
    OewKg,
    PressureRatio,
    StaticThrustN,
    TechnologyYear,
    listed,
)
from agent_mcp.aircraft.resolving import Choices
from agent_mcp.aircraft.serving import discipline_server, tool
from agent_mcp.aircraft.weights import design_tools
from agent_mcp.aircraft.weights.analysis import estimate_weights
from agent_mcp.aircraft.weights.result import WeightsResult
from agent_mcp.declarations import field

server = discipline_server(
    "weights", "Empty and take-off mass of a jet transport, from a FLOPS group mass build-up."
)


@tool(
    server,
    title="mass estimate",
    reasons=reasons.DESIGN,
    key_assumptions=["aircraft", "passengers", "design range", "engines", "technology year"],
    provides=["masses"],
    inspect="cpacs_inspect",
    replaces={
        "kept_by": "keep_file_masses",
        "unless": [
            "FLOPS",
            "weights_estimate",
            "mass estimate",
            "weight estimate",
            "estimate the weights",
            "estimate the masses",
        ],
    },
    charts=[
        {"title": "Empty mass", "data": "groups", "total": "oew_kg"},
        {"title": "Structure", "data": "items_kg.structure", "total": "groups.structure_kg"},
        {
            "title": "Maximum take-off mass",
            "y": ["oew_kg", "payload_kg", "fuel_kg"],
            "total": "mtow_kg",
        },
    ],
    covers=listed(
        """weigh, empty, components, groups, wing, fuselage, tail, landing gear, layout,
            from the nose, aft of the nose, behind the nose, datum, longitudinal, balance, MAC"""
    ),
    aliases=listed(
        """weights, FLOPS, mass estimate, weight estimate, mass build-up, masses,
            weight estimation, mass estimation, weight statement, mass properties, engine weight,
            engine mass, wing weight, wing mass, fuselage weight, fuselage mass, structural weight,
            structural mass, how heavy, how far back, weight and balance, mass and balance"""
    ),
    examples=[
        "Estimate the weights",
        "What are the OEW and MTOW?",
        "How heavy is this aircraft when empty?",
        "Give me the mass breakdown by group",
        "Estimate the empty mass for 180 passengers",
        "What is the operating empty weight for a take-off mass target of 78 t?",
        "Size the maximum take-off weight for a design range of 3,000 nmi",
        "How much does the wing structure weigh?",
        "Run the FLOPS mass build-up",
        "How much do the plane's fuselage, tail, landing gear and systems weigh?",
        "Weigh the airframe for a 160-seat layout",
    ],
)
async def weights_estimate(
    cpacs_path: CpacsPath = None,
    mtow_target_kg: Annotated[
        float | None,
        field(
            "Maximum take-off mass to size the structure for. Left out, it is iterated until it "
            "carries the payload over the design range.",
            label="MTOW target",
            unit="kg",
            aliases=listed(
                """MTOW, MTOM, MTOW target, maximum take-off weight, take-off mass,
                    maximum take-off mass, take-off weight"""
            ),
            defers=True,
            ge=3000,
            le=700_000,
        ),
    ] = None,
    num_passengers: Annotated[
        int | None,
        field(
            "Seats to furnish.",
            label="passengers",
            aliases=["seats", "passengers", "pax", "people", "persons", "seater"],
            defers=True,
            ge=0,
            le=900,
        ),
    ] = None,
    design_payload_kg: Annotated[
        float | None,
        field(
            "Payload of the design mission, passengers included.",
            label="design payload",
            unit="kg",
            aliases=["design payload"],
            ge=0,
            le=200_000,
        ),
    ] = None,
    design_range_nmi: Annotated[
        float | None,
        field(
            "Range that the aircraft is designed for; not that of one mission.",
            label="design range",
            unit="nautical_mile",
            aliases=["design range", "designed for"],
            ge=200,
            le=10_000,
        ),
    ] = None,
    design_mach: Annotated[
        float | None,
        field(
            "Design cruise Mach number.",
            label="design Mach",
            aliases=["design Mach", "design cruise Mach number"],
            ge=0.4,
            le=0.92,
        ),
    ] = None,
    design_altitude_ft: Annotated[
        float | None,
        field(
            "Design cruise altitude.",
            label="design altitude",
            unit="ft",
            aliases=["design altitude", "design cruise altitude"],
            ge=10_000,
            le=55_000,
        ),
    ] = None,
    engine_count: EngineCount = None,
    bpr: BypassRatio = None,
    opr: PressureRatio = None,
    static_thrust_n: StaticThrustN = None,
    technology_year: TechnologyYear = None,
    drag_factor: Annotated[
        float | None,
        field("Multiplies all drag.", label="drag factor", aliases=["drag factor"], ge=0.5, le=2),
    ] = None,
    tsfc_factor: Annotated[
        float | None,
        field(
            "Multiplies all fuel flow.",
            label="TSFC factor",
            aliases=["TSFC factor", "SFC factor", "fuel flow factor"],
            ge=0.5,
            le=2,
        ),
    ] = None,
    oew_kg: OewKg = None,
    keep_file_masses: Annotated[
        bool, field("Report the file's own masses, if it has them.")
    ] = False,
) -> WeightsResult:
    """Estimate the operating empty mass, maximum take-off mass and mass breakdown (FLOPS)."""
    choices = Choices.of({**locals(), "mtow_kg": mtow_target_kg})
    return estimate_weights(cpacs.load(cpacs_path), choices, keep_file_masses)


tool(server, **design_tools.SIZING_HINTS)(design_tools.size_aircraft)
tool(server, internal=True, reasons=reasons.WHOLE_AIRCRAFT)(design_tools.search_designs)
