import pytest
from fastmcp import Client
from lxml import etree

from agent_mcp.aircraft.mission.server import nseg_run_mission
from agent_mcp.aircraft.weights.server import server, weights_estimate
from agent_mcp.errors import InputError, MissingInputError, SolverError
from tests.aircraft.airliners import NARROWBODY, airliner_file
from tests.cpacs import samples
from tests.support.calling import call_tool

CERAS_MTOW_KG, CERAS_OEW_KG = 77_000, 42_100


async def test_the_takeoff_mass_closes_and_the_groups_sum_to_the_empty_mass():
    async with Client(server) as client:
        result = await call_tool(client, "weights_estimate", {})
    assert sum(result["groups"].values()) == pytest.approx(result["oew_kg"])
    carried_kg = result["oew_kg"] + result["payload_kg"] + result["required_fuel_kg"]
    assert carried_kg == pytest.approx(result["mtow_kg"], abs=1)
    assert {"passengers", "design range"} <= {item["name"] for item in result["assumptions"]}


@pytest.mark.parametrize(
    "arguments",
    [{"mtow_target_kg": CERAS_MTOW_KG}, {"design_payload_kg": 17_000}, {}],
    ids=["at its MTOW", "closed on its payload", "all defaults"],
)
async def test_the_examples_empty_mass_is_within_5_percent_of_ceras(arguments):
    result = await weights_estimate(**arguments)
    print(f"OEW {result.oew_kg:,.0f} kg, MTOW {result.mtow_kg:,.0f} kg")
    assert result.oew_kg == pytest.approx(CERAS_OEW_KG, rel=0.05)


async def test_more_passengers_weigh_more_and_later_tools_use_the_result():
    usual, dense = await weights_estimate(), await weights_estimate(num_passengers=180)
    assert dense.groups.furnishings_kg > usual.groups.furnishings_kg
    assert dense.items_kg["structure"]["wing"] > usual.items_kg["structure"]["wing"]
    masses = samples.design_in(dense.cpacs_path).masses
    assert (masses.mtow_kg, masses.design_payload_kg) == (dense.mtow_kg, 180 * 95)


async def test_seats_that_no_layout_would_hold_are_asked_about_however_they_are_reached():
    densest = await weights_estimate(num_passengers=195)
    for path in (None, densest.cpacs_path):
        with pytest.raises(MissingInputError, match="about 195 at most, not 250"):
            await weights_estimate(path, num_passengers=250)


async def test_a_rerun_keeps_no_assumption_that_it_has_replaced():
    first = await weights_estimate()
    again = await weights_estimate(first.cpacs_path, design_range_nmi=first.design_range_nmi)
    assert again.mtow_kg == pytest.approx(first.mtow_kg, abs=2)
    assert "design range" not in {item.name for item in again.assumptions}


async def test_replacing_the_files_masses_is_said(tmp_path):
    own = samples.analyses(samples.mass_breakdown(CERAS_MTOW_KG, CERAS_OEW_KG, 17_000))
    result = await weights_estimate(samples.aircraft_file(tmp_path, own))
    assert result.payload_kg == 17_000
    assert "OEW 42,100 kg" in result.warnings[0]


@pytest.mark.parametrize("oew_kg", [42_100, None])
async def test_a_file_with_no_mtow_keeps_its_other_limits(tmp_path, oew_kg):
    breakdown = samples.mass_breakdown(oew=oew_kg, mzfm=58_000).replace(
        "</designMasses>", "<mMLM><mass>61000</mass></mMLM></designMasses>"
    )
    path = samples.aircraft_file(tmp_path, samples.analyses(breakdown))
    result = await weights_estimate(path)
    written = etree.parse(result.cpacs_path)
    assert [written.findtext(f".//{tag}/mass") for tag in ("mZFM", "mMLM")] == ["58000", "61000"]
    heavy = await nseg_run_mission(300, path, payload_kg=26_000, cd0=0.02, k=0.04)
    assert "above the maximum landing mass of 61,000 kg" in heavy.unusable[0]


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


async def test_the_centre_of_gravity_lies_on_the_wing_and_moves_aft_with_rear_engines(tmp_path):
    usual = await weights_estimate()
    assert 0.15 < usual.cg_mac_frac < 0.4
    assert usual.wing_loading_kg_m2 == pytest.approx(usual.mtow_kg / 122.4, rel=1e-3)
    assert 0.28 < usual.thrust_to_weight < 0.34
    at_the_rear = samples.placed(("fuselage", 'symmetry="x-z-plane"'))
    rear = await weights_estimate(samples.aircraft_file(tmp_path, at_the_rear))
    assert rear.empty_cg_m > usual.empty_cg_m + 2


@pytest.mark.parametrize("change", [{"span_m": 38}, {"sweep_deg": 32}, {"thickness_ratio": 0.1}])
async def test_a_longer_more_swept_or_thinner_wing_is_heavier(tmp_path, change):
    usual, changed = [
        await weights_estimate(
            airliner_file(tmp_path, row), mtow_target_kg=77_000, technology_year=1995
        )
        for row in (NARROWBODY, NARROWBODY | change)
    ]
    assert changed.items_kg["structure"]["wing"] > 1.03 * usual.items_kg["structure"]["wing"]


async def test_technology_factors_and_a_given_empty_mass_reach_the_design_mission():
    usual = await weights_estimate(design_range_nmi=2500)
    for factor in ("drag_factor", "tsfc_factor"):
        worse = await weights_estimate(design_range_nmi=2500, **{factor: 1.05})
        assert 1.04 < worse.fuel_kg / usual.fuel_kg < 1.09
    given = await weights_estimate(design_range_nmi=2500, oew_kg=45_000)
    assert given.oew_kg == pytest.approx(sum(dict(given.groups).values())) == 45_000
    assert given.mtow_kg > usual.mtow_kg + 45_000 - usual.oew_kg


async def test_a_range_that_no_tanks_would_hold_is_unusable_and_stores_nothing():
    near, far = [await weights_estimate(design_range_nmi=nmi) for nmi in (3200, 4600)]
    assert not near.unusable and "Further tanks" in near.warnings[0]
    assert "the wing holds about" in far.unusable[0]
    assert samples.design_in(far.cpacs_path) is samples.design_in(None)


async def test_a_light_payload_at_a_given_mtow_does_not_make_the_tanks_grow_without_end():
    wing_kg = (await weights_estimate()).fuel_capacity_kg
    light = await weights_estimate(mtow_target_kg=77_000, num_passengers=20)
    assert light.fuel_kg > 1.9 * wing_kg
    assert light.fuel_capacity_kg == pytest.approx(1.4 * wing_kg)
    assert light.required_fuel_kg == pytest.approx(light.fuel_capacity_kg, abs=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"static_thrust_n": 20_000}, "cannot take off"),
        ({"design_payload_kg": 60_000}, "wing is too small"),
        ({"design_altitude_ft": 55_000}, "Lower design_altitude_ft"),
    ],
)
async def test_a_design_that_cannot_fly_as_asked_is_unusable(arguments, cause):
    assert cause in (await weights_estimate(**arguments)).unusable[0]


async def test_an_mtow_that_cannot_fly_the_range_asked_for_is_unusable():
    near, far = [
        await weights_estimate(mtow_target_kg=72_000, design_range_nmi=nmi) for nmi in (2700, 3300)
    ]
    assert not near.unusable and "This MTOW leaves" in near.warnings[0]
    assert "This MTOW leaves" in far.unusable[0]


# Rounded figures that a model recalled, of types that nothing was fitted to.
FIGURES = "wing_area_m2 span_m sweep_deg length_overall_m fuselage_width_m design_mach"
ARGUMENTS = "num_passengers engine_count bpr static_thrust_n technology_year mtow_target_kg"
OTHERS = {
    "CRJ200": ((54.5, 21.2, 24.7, 26.8, 2.69, 0.74), (50, 2, 6.2, 38.8e3, 1992, 24_040), 13_835),
    "CRJ900": ((71.1, 24.9, 26.5, 36.2, 2.69, 0.78), (86, 2, 4.9, 59.4e3, 2003, 38_330), 21_845),
    "A321-200": ((122.6, 34.1, 25, 44.5, 3.95, 0.78), (185, 2, 5.5, 142e3, 1997, 93_500), 48_500),
    "767-300ER": ((283, 47.6, 31.5, 53.7, 5.2, 0.8), (218, 2, 5, 270e3, 1988, 186_900), 90_000),
    "A340-300": ((362, 60.3, 29.7, 63.7, 5.64, 0.82), (295, 4, 6.4, 151e3, 1993, 276_500), 130_000),
    "777-200ER": ((428, 60.9, 31.6, 62.9, 6.2, 0.84), (305, 2, 8.4, 417e3, 1997, 297_550), 138_100),
    "747-400": ((525, 64.4, 37.5, 68.6, 6.9, 0.85), (416, 4, 5, 276e3, 1989, 396_890), 178_750),
}


TOO_HEAVY = pytest.mark.xfail(reason="see docs/validation.md", strict=True)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=TOO_HEAVY if name == "CRJ200" else ()) for name in OTHERS]
)
async def test_other_airliners_are_within_the_methods_stated_error(tmp_path, name):
    figures, arguments, oew_kg = OTHERS[name]
    path = airliner_file(tmp_path, dict(zip(FIGURES.split(), figures, strict=True)))
    result = await weights_estimate(path, **dict(zip(ARGUMENTS.split(), arguments, strict=True)))
    print(f"{name}: OEW {result.oew_kg:,.0f} kg, {result.oew_kg / oew_kg - 1:+.1%}")
    assert result.oew_kg == pytest.approx(oew_kg, rel=0.1)


@pytest.mark.parametrize("altitude_ft", [45_500, 46_000, 46_500])
async def test_an_altitude_at_the_limit_of_the_wing_is_named_as_the_cause(altitude_ft):
    with pytest.raises(SolverError, match=f"reach {altitude_ft:,} ft .* Lower design_altitude_ft"):
        await weights_estimate(design_altitude_ft=altitude_ft)
