"""A value or a condition reaches the step that it is meant for, or the planner asks."""

import pytest

from agent_mcp.swarm.planning.assembly import calls_in

MISSION = "nseg_run_mission"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Run SU2 at Mach 0.84 and FL370 - 4500 ft", '"FL370 - 4500 ft" come to'),
        ("Block fuel for 1500 nm + 200 nm", '"1500 nm + 200 nm" come to'),
        ("Best cruise for one leg of an out-and-back trip that totals 2500 nmi", "come to"),
        ("Block fuel for the outbound leg of a 2500 nm journey", "come to"),
        ("Block fuel for a 2500 nm out-and-back trip", "come to"),
        ("Block fuel for legs totalling 2500 nm", "come to"),
        ("Static margin for a 1500 nm mission", "takes nothing from"),
        ("MTOW on a 1500 nm mission", "takes nothing from"),
        ("Take-off mass with 120 passengers", "What range"),
        ("Resize for 3000 nmi using today's engines", "engines"),
        ("Resize for 3000 nmi with our engines", "engines"),
        ("Block fuel for 900 nm with tomorrow's engines", "engines"),
        ("Block fuel for 900 nm, we don't need reserves", 'leave out "reserves"'),
        ("Block fuel for 900 nm, we don't need the taxi fuel", 'leave out "taxi fuel"'),
    ],
)
async def test_it_asks(plan, text, said):
    made = await plan(text)
    assert made.workflow is None
    assert said in made.question


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Best cruise in the 900 nm range that uses the least fuel", {"best-cruise": [900]}),
        (
            "Block fuel for 900 nm and best cruise for 1500 nm",
            {"best-cruise": [1500], MISSION: [900]},
        ),
        ("Best cruise and block fuel for 900 nm", {"best-cruise": [900]}),
        ("Can an aircraft carry 160 passengers for 2200 nm?", {MISSION: [160, 2200]}),
        (
            "Can a twin-engine aircraft carry 160 passengers for 2200 nm with fuel under 13 tons?",
            {"change_aircraft": [2], MISSION: [160, 2200]},
        ),
        ("Block fuel for 1500 nm + 200 nm alternate", {MISSION: [200, 1500]}),
        ("As part of the review, block fuel for 900 nm", {MISSION: [900]}),
        ("Block fuel for 900 nm, I don't care about CO2", {MISSION: [900]}),
        ("Static margin and block fuel for 1500 nm", {MISSION: [1500], "vlm_run_aero": []}),
        ("Estimate the operating empty mass", {"weights_estimate": []}),
        ("Estimate the gross mass", {"weights_estimate": []}),
        ("Take-off field length for a 70-ton aircraft", {"field_performance": [70_000]}),
        ("Block fuel for a 70 t jet over 1500 nm", {MISSION: [1500, 70_000]}),
    ],
)
async def test_each_step_has_its_own_values(plan, text, expected):
    calls = calls_in((await plan(text)).workflow)
    steps = [(tool, sorted(values.values())) for tool, values in calls]
    asked = [step for step in steps if step[0] not in ("su2_run_aero", "pycycle_run_engine")]
    assert sorted(asked) == sorted(expected.items())


@pytest.mark.parametrize("word", ["lower", "slower", "lighter", "shorter", "less", "fewer"])
@pytest.mark.parametrize("wording", ["2 t {} payload", "2 t payload {}", "the payload {} by 2 t"])
async def test_a_decrease_is_never_the_value_itself(plan, wording, word):
    made = await plan(f"Block fuel for 1500 nm with {wording.format(word)}")
    assert "reads as a change" in made.question


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("5 degrees sweep less", {"sweep_deg": "-5 deg"}),
        ("2 m of span shorter", {"span_m": "-2 m"}),
        ("500 kg OEW lighter", {"oew_kg": "-500 kg"}),
        ("20 seats fewer", {"num_passengers": "-20"}),
        ("20 seats more", {"num_passengers": "+20"}),
        ("5% drag less", {"drag_factor": "-5%"}),
    ],
)
async def test_a_direction_may_follow_the_name(plan, change, expected):
    made = await plan(f"What if it has {change} on 1500 nm?")
    assert list(calls_in(made.workflow)) == [("what-if", {"range_nmi": 1500, **expected})]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("What if the OEW is +500 kg lighter on 1500 nm?", "reads as a change"),
        ("Resize with today's technology", "technology"),
        ("Resize it for 3000 nm with current technology", "technology"),
        ("Resize it with today's standards", "today's"),
    ],
)
async def test_no_condition_is_dropped(plan, text, said):
    assert said in (await plan(text)).question


async def test_a_resizing_keeps_its_technology(plan):
    made = await plan("Resize it for 3000 nm with the same technology")
    assert list(calls_in(made.workflow)) == [("size_aircraft", {"design_range_nmi": 3000})]


@pytest.mark.parametrize(
    ("turns", "tool"),
    [
        ("Block fuel for 1500 nm with 200 seats", "what-if"),
        ("Block fuel for 1500 nm | now with 200 seats", "what-if"),
        ("Fly 1500 nm in Aviary with 200 seats", "change_aircraft"),
        ("Block fuel for 1500 nm with 200 passengers", MISSION),
        ("What if we fly 1500 nm with 200 passengers?", MISSION),
        ("Block fuel for 1500 nm with 200 seats at a load factor of 85%", MISSION),
    ],
)
async def test_seats_are_the_aircrafts_and_passengers_the_flights(plan, turns, tool):
    calls = calls_in((await plan(*turns.split(" | "))).workflow)
    assert [name for name, values in calls if values.get("num_passengers") == 200] == [tool]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Block fuel for 1500 nmi, not 2000 km", {"range_nmi": 1500}),
        ("Block fuel for 1500 nmi on the project's model", {"range_nmi": 1500}),
        (
            "Fly 1500 nmi with 15 t of payload instead of 30000 lb",
            {"range_nmi": 1500, "payload_kg": 15000},
        ),
        (
            "Fly 1500 nmi with 15 t payload, actually 15 t payload at FL370",
            {"range_nmi": 1500, "payload_kg": 15000, "cruise_altitude_ft": 37000},
        ),
    ],
)
async def test_a_value_that_is_replaced_or_repeated_is_used_once(plan, text, values):
    assert list(calls_in((await plan(text)).workflow))[-1] == (MISSION, values)


async def test_a_plan_keeps_the_source_of_each_value(plan):
    made = await plan("Block fuel for 1500 nm")
    assert [source.text for source in made.sources] == ["1500 nm"]


async def test_the_rules_run_no_value_that_is_taken_back(plan):
    made = await plan("TSFC at FL350 sorry FL390")
    assert "You may have taken back" in made.question
