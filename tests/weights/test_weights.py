import pytest
from fastmcp import Client

from agent_mcp.aircraft import cpacs, design
from agent_mcp.aircraft.design.sizing import weigh
from agent_mcp.aircraft.weights.case import Airframe, SizingCase, Surface
from agent_mcp.aircraft.weights.server import server, weights_estimate
from agent_mcp.errors import InputError, SolverError
from tests.cpacs import samples
from tests.support.calling import call_tool

pytestmark = pytest.mark.solver

CERAS_MTOW_KG, CERAS_OEW_KG = 77_000, 42_100


async def test_the_takeoff_mass_closes_and_the_groups_sum_to_the_empty_mass():
    async with Client(server) as client:
        result = await call_tool(client, "weights_estimate", {})
    assert sum(result["groups"].values()) == pytest.approx(result["oew_kg"])
    carried_kg = result["oew_kg"] + result["payload_kg"] + result["required_fuel_kg"]
    assert carried_kg == pytest.approx(result["mtow_kg"], abs=0.1)
    assert {"passengers", "design range"} <= {item["name"] for item in result["assumptions"]}


@pytest.mark.parametrize(
    "arguments",
    [{"mtow_target_kg": CERAS_MTOW_KG}, {"design_payload_kg": 17_000}, {}],
    ids=["at its MTOW", "closed on its payload", "all defaults"],
)
async def test_the_examples_empty_mass_is_within_8_percent_of_ceras(arguments):
    result = await weights_estimate(**arguments)
    print(f"OEW {result.oew_kg:,.0f} kg, MTOW {result.mtow_kg:,.0f} kg")
    assert result.oew_kg == pytest.approx(CERAS_OEW_KG, rel=0.08)


async def test_more_passengers_weigh_more_and_later_tools_use_the_result():
    usual, dense = await weights_estimate(), await weights_estimate(num_passengers=180)
    assert dense.groups.furnishings_kg > usual.groups.furnishings_kg
    assert dense.items_kg["structure"]["wing"] > usual.items_kg["structure"]["wing"]
    document = cpacs.load(dense.cpacs_path)
    assert (await design.masses(document)).mtow_kg == dense.mtow_kg
    assert design.payload(document) == 180 * 95


async def test_a_rerun_keeps_no_assumption_that_it_has_replaced():
    first = await weights_estimate()
    again = await weights_estimate(first.cpacs_path, design_range_nmi=2500)
    assert again.mtow_kg == first.mtow_kg
    assert "design range" not in {item.name for item in again.assumptions}


async def test_replacing_the_files_masses_is_said(tmp_path):
    own = samples.analyses(samples.mass_breakdown(CERAS_MTOW_KG, CERAS_OEW_KG, 17_000))
    result = await weights_estimate(samples.aircraft_file(tmp_path, own))
    assert result.payload_kg == 17_000
    assert "OEW 42,100 kg" in result.warnings[0]


async def test_masses_that_cannot_close_are_refused():
    with pytest.raises(InputError, match="leaves no fuel"):
        await weights_estimate(mtow_target_kg=45_000)
    with pytest.raises(InputError, match="too low"):
        await weights_estimate(mtow_target_kg=5000)
    with pytest.raises(SolverError, match="No take-off mass closes"):
        await weights_estimate(design_payload_kg=150_000)


async def test_unknown_and_impossible_arguments_are_refused():
    async with Client(server) as client:
        for arguments, named in (({"mtow": 7e4}, "mtow"), ({"num_passengers": -1}, "equal to 0")):
            reply = await client.call_tool("weights_estimate", arguments, raise_on_error=False)
            assert reply.is_error
            assert named in reply.content[0].text


# Rounded public figures: wing (area, span, taper, sweep, t/c), tail areas, fuselage (length, width,
# height), engines and their thrust, seats, range in nmi, Mach, MTOW and OEW.
AIRLINERS = {
    "E190": (
        (92.5, 28.7, 0.25, 23, 0.12),
        (26, 16),
        (36.2, 3.01, 3.35),
        (2, 82e3),
        100,
        2400,
        0.78,
        50_300,
        27_900,
    ),
    "777-200ER": (
        (428, 60.9, 0.15, 31.6, 0.11),
        (101, 53),
        (62.9, 6.2, 6.2),
        (2, 417e3),
        305,
        7000,
        0.84,
        297_550,
        138_100,
    ),
    "747-400": (
        (525, 64.4, 0.25, 37.5, 0.1),
        (136, 77),
        (68.6, 6.5, 7.8),
        (4, 276e3),
        416,
        7260,
        0.85,
        396_890,
        178_750,
    ),
}


@pytest.mark.parametrize("name", AIRLINERS)
async def test_other_airliners_are_within_the_methods_stated_error(name):
    wing, tails, body, engines, seats, range_nmi, mach, mtow_kg, oew_kg = AIRLINERS[name]
    dimensions = (
        "wing_area_m2",
        "span_m",
        "taper_ratio",
        "quarter_chord_sweep_deg",
        "thickness_ratio",
    )
    dimensions += ("fuselage_length_m", "fuselage_width_m", "fuselage_height_m")
    airframe = Airframe(
        **dict(zip(dimensions, wing + body, strict=True)),
        surfaces={
            role: Surface(
                area_m2=area, aspect_ratio=3, taper_ratio=0.3, thickness_ratio=0.1, count=1
            )
            for role, area in zip(("horizontal_tail", "vertical_tail"), tails, strict=True)
        },
        fuselage_count=1,
        wetted_area_m2=1.7 * wing[0] + 2 * sum(tails) + 2.7 * body[0] * body[1],
    )
    sizing = await weigh(
        SizingCase(
            airframe=airframe,
            wing_engine_count=engines[0],
            fuselage_engine_count=0,
            bpr=5.5,
            static_thrust_n=engines[1],
            engine_mass_kg=None,
            passengers=seats,
            payload_kg=95 * seats,
            range_m=range_nmi * 1852,
            mach=mach,
            altitude_m=10_668,
            mtow_kg=mtow_kg,
        )
    )
    print(f"{name}: OEW {sizing.oew_kg:,.0f} kg")
    assert sizing.oew_kg == pytest.approx(oew_kg, rel=0.1)
