"""The weights server."""

from typing import Annotated

from pydantic import BaseModel

from agent_mcp.aircraft import cpacs
from agent_mcp.aircraft.atmosphere import METRES_PER_NAUTICAL_MILE
from agent_mcp.aircraft.cpacs.masses import stated_masses
from agent_mcp.aircraft.design.sizing import aviary_version, sizing_case, weigh
from agent_mcp.aircraft.parameters import CpacsPath
from agent_mcp.aircraft.serving import (
    DisciplineResult,
    Solver,
    discipline_server,
    tool,
)
from agent_mcp.aircraft.weights import design_fuel
from agent_mcp.aircraft.weights.case import Sizing, SizingCase
from agent_mcp.declarations import field
from agent_mcp.errors import InputError

server = discipline_server(
    "weights", "Empty and take-off mass of a jet transport, from a FLOPS group mass build-up."
)

_METHOD = (
    "FLOPS group mass equations (NASA/TM-2017-219627) with the calibration of NASA's 737-800-class "
    "reference; design fuel by Breguet's equation with a handbook L/D and TSFC."
)


class Groups(BaseModel):
    structure_kg: float = field(
        "Wing, tails, fuselage, gear and nacelles.", label="structure", unit="kg"
    )
    propulsion_kg: float = field(
        "Engines, their controls and the fuel system.", label="propulsion", unit="kg"
    )
    systems_kg: float = field(
        "Controls, power, avionics and air conditioning.", label="systems", unit="kg"
    )
    furnishings_kg: float = field(
        "Seats, galleys and cabin fittings.", label="furnishings", unit="kg"
    )
    operator_items_kg: float = field(
        "Crew, catering, oil and unusable fuel.", label="operator items", unit="kg"
    )


class WeightsResult(DisciplineResult):
    oew_kg: float = field(
        "Operating empty mass.",
        label="OEW",
        unit="kg",
        aliases=["OEW", "OEM", "operating empty weight", "empty weight", "empty mass"],
        headline=True,
    )
    mtow_kg: float = field(
        "Maximum take-off mass, for which the structure is sized.",
        label="MTOW",
        unit="kg",
        aliases=[
            "MTOW",
            "MTOM",
            "maximum take-off weight",
            "maximum take-off mass",
            "gross weight",
        ],
        headline=True,
    )
    payload_kg: float = field("Design payload.", label="design payload", unit="kg", headline=True)
    fuel_kg: float = field(
        "Fuel on board at MTOW with the design payload, reserves included.",
        label="design fuel",
        unit="kg",
        headline=True,
    )
    required_fuel_kg: float = field(
        "Fuel that the design range takes at MTOW, reserves included.",
        label="fuel for the design range",
        unit="kg",
    )
    max_landing_kg: float = field(
        "Maximum landing mass.",
        label="MLW",
        unit="kg",
        aliases=["MLW", "maximum landing weight", "maximum landing mass"],
    )
    fuel_capacity_kg: float = field(
        "Fuel that the wing can hold.",
        label="fuel capacity",
        unit="kg",
        aliases=["fuel capacity", "tank capacity"],
    )
    num_passengers: int = field("Seats furnished.", label="passengers")
    design_range_nmi: float = field("Design range.", label="design range", unit="nautical_mile")
    groups: Groups = field(
        "The groups that sum to the OEW.",
        label="mass groups",
        aliases=["mass breakdown", "weight breakdown", "group masses"],
    )
    items_kg: dict[str, dict[str, float]] = field("The items of each group.", unit="kg")
    iterations: int = field("Mass build-ups until the take-off mass closed; 1 if it was given.")


@tool(
    server,
    title="mass estimate",
    key_assumptions=["aircraft", "passengers", "design range", "engines"],
    provides=["masses"],
    charts=[{"title": "Mass breakdown", "data": "groups"}],
    covers=[
        "weigh",
        "empty",
        "components",
        "groups",
        "wing",
        "fuselage",
        "tail",
        "landing gear",
        "layout",
    ],
    aliases=[
        "weights",
        "FLOPS",
        "mass estimate",
        "weight estimate",
        "mass build-up",
        "masses",
        "weight estimation",
        "mass estimation",
        "weight statement",
        "mass properties",
        "engine weight",
        "engine mass",
        "wing weight",
        "wing mass",
        "fuselage weight",
        "fuselage mass",
        "structural weight",
        "structural mass",
        "how heavy",
    ],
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
            aliases=[
                "MTOW",
                "MTOM",
                "MTOW target",
                "maximum take-off weight",
                "take-off mass",
                "maximum take-off mass",
            ],
            ge=3000,
            le=700_000,
        ),
    ] = None,
    num_passengers: Annotated[
        int | None,
        field(
            "Seats to furnish.",
            label="passengers",
            aliases=["passengers", "pax", "seats", "people", "persons", "seater"],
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
            aliases=["design Mach"],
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
            aliases=["design altitude"],
            ge=10_000,
            le=55_000,
        ),
    ] = None,
) -> WeightsResult:
    """Estimate the operating empty mass, maximum take-off mass and mass breakdown (FLOPS)."""
    document = cpacs.load(cpacs_path)
    case = sizing_case(
        document,
        "What does the aircraft weigh? FLOPS cannot estimate it, so add mTOM and mOEM to its "
        "massBreakdown.",
        mtow_kg=mtow_target_kg,
        passengers=num_passengers,
        payload_kg=design_payload_kg,
        range_nmi=design_range_nmi,
        mach=design_mach,
        altitude_ft=design_altitude_ft,
    )
    sizing = await weigh(case)
    fuel_kg = sizing.mtow_kg - sizing.oew_kg - case.payload_kg
    if fuel_kg <= 0:
        raise InputError(
            f"An MTOW of {sizing.mtow_kg:,.0f} kg leaves no fuel: the empty mass is "
            f"{sizing.oew_kg:,.0f} kg and the payload {case.payload_kg:,.0f} kg. "
            "Raise mtow_target_kg, or leave it out to have it iterated."
        )
    _assume_design_mission(document, case, sizing)
    document.store(
        cpacs.Masses(
            source="weights_estimate",
            mtow_kg=sizing.mtow_kg,
            mtow_is_estimate=mtow_target_kg is None,
            oew_kg=sizing.oew_kg,
            design_payload_kg=case.payload_kg,
            passengers=case.passengers,
            max_landing_kg=sizing.max_landing_kg,
            fuel_capacity_kg=sizing.fuel_capacity_kg,
            groups=sizing.groups,
        ),
    )
    _warn_of_fuel(document, sizing, fuel_kg)
    return WeightsResult(
        cpacs_path=document.save(),
        assumptions=document.assumptions,
        warnings=document.warnings,
        method=_METHOD,
        solver=Solver(name="Aviary (FLOPS masses)", version=aviary_version()),
        oew_kg=sizing.oew_kg,
        mtow_kg=sizing.mtow_kg,
        payload_kg=case.payload_kg,
        fuel_kg=fuel_kg,
        required_fuel_kg=sizing.required_fuel_kg,
        max_landing_kg=sizing.max_landing_kg,
        fuel_capacity_kg=sizing.fuel_capacity_kg,
        num_passengers=case.passengers,
        design_range_nmi=case.range_m / METRES_PER_NAUTICAL_MILE,
        groups=Groups(
            **{f"{name}_kg": sum(items.values()) for name, items in sizing.groups.items()}
        ),
        items_kg=sizing.groups,
        iterations=sizing.iterations,
    )


def _assume_design_mission(document: cpacs.Document, case: SizingCase, sizing: Sizing) -> None:
    if case.static_thrust_n is None:
        source = "a typical thrust for the take-off mass, for the engines' mass"
        document.assume("static thrust per engine", round(sizing.static_thrust_n), source, "N")
    if case.mtow_kg is None:
        source = "handbook estimate, for the design fuel"
        document.assume("design L/D", round(design_fuel.cruise_lift_to_drag(case), 1), source)
        document.assume("design TSFC", round(design_fuel.cruise_tsfc_per_h(case), 3), source, "1/h")
    if document.has_stored(cpacs.Masses):
        return
    stated = stated_masses(document)
    if stated.oew_kg and stated.mtow_kg:
        document.warn(
            f"These masses replace the file's own (OEW {stated.oew_kg:,.0f} kg, MTOW "
            f"{stated.mtow_kg:,.0f} kg) in the new file; any finer items there are left unchanged."
        )


def _warn_of_fuel(document: cpacs.Document, sizing: Sizing, fuel_kg: float) -> None:
    if fuel_kg < 0.99 * sizing.required_fuel_kg:
        document.warn(
            f"This MTOW leaves {fuel_kg:,.0f} kg of fuel, and the design range takes about "
            f"{sizing.required_fuel_kg:,.0f} kg."
        )
    if min(fuel_kg, sizing.required_fuel_kg) > sizing.fuel_capacity_kg:
        document.warn(
            f"The wing holds about {sizing.fuel_capacity_kg:,.0f} kg of fuel, less than the design "
            "mission takes; the mass of further tanks is not counted."
        )
