"""Exceptions, denials and conditions are honoured or asked about, and never dropped."""

import pytest

from agent_mcp.swarm.planning.assembly import calls_in

MISSION = "nseg_run_mission"


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Sensitivity of block fuel to everything except the engine", "engine"),
        ("Sensitivity of block fuel to everything but the span", "span"),
        ("Sensitivity of block fuel to all parameters apart from drag", "apart"),
        ("Sensitivity of block fuel to span and drag but not sweep", "sweep"),
        ("Optimise the aircraft for fuel, except the engine", "engine"),
        ("Optimise the aircraft without changing the wing", "without"),
        ("Resize the aircraft for 3000 nm but not the engines", "engines"),
        ("Drag without the engine", "engine"),
        ("Drag with no engine", "engine"),
        ("Wetted area without the nacelles", "without the nacelles"),
        ("Wetted area, fin off", "off"),
        ("Empty weight, leaving out the tail", "leaving"),
        ("Empty weight less the landing gear", "less"),
        ("Block fuel for 1500 nm, not in still air", "not in still air"),
        ("Block fuel for 1500 nm when it is not an ISA day", "ISA"),
        ("Take-off distance on a runway that is not dry", "not dry"),
        ("Optimise the wing and leave the engine alone", "engine"),
        ("Optimise the aircraft, keeping the span", "span"),
        ("Optimise the aircraft with the wing unchanged", "wing"),
        ("Optimise the wing for fuel but hold the sweep", "sweep"),
        ("Optimise the wing for fuel; the span stays as it is", "span"),
        ("Resize for 3000 nm with the existing wing", "wing"),
        ("Block fuel for 1500 nm for the icing review", "icing"),
        ("Block fuel for 1500 nm for the icing case", "icing"),
        ("Take-off distance for the wet runway report", "wet"),
        ("Take-off distance on a rough runway", "rough"),
        ("Block fuel for 1500 nm in bad conditions", "bad"),
        ("Block fuel for 1500 nm, cruise only", "only"),
        ("Block fuel for 1500 nm flying low", "low"),
        ("L/D in a turn", "turn"),
    ],
)
async def test_what_no_plan_honours_is_named(plan, text, phrase):
    made = await plan(text)
    assert made.workflow is None
    assert phrase in " ".join(made.unread)


@pytest.mark.parametrize(
    "text",
    [
        "Not sure how much fuel we need for 1500 nm",
        "Block fuel for 1500 nm if you don't mind",
        "No rush, but what is the block fuel for 1500 nm?",
        "Block fuel for 1500 nm, no wind",
        "Block fuel for 1500 nm on a typical day",
        "Block fuel for 1500 nm for the weights review",
    ],
)
async def test_a_denial_or_an_occasion_that_changes_nothing_is_passed_over(plan, text):
    assert (await plan(text)).workflow == (await plan("Block fuel for 1500 nm")).workflow


@pytest.mark.parametrize(
    "text",
    [
        "What if we put 10 degrees on the sweep?",
        "What if the sweep is 12 degrees over target?",
        "What if the wing puts on 2 degrees of sweep?",
        "Block fuel for 1000 nm with the payload 2 t heavy",
    ],
)
async def test_an_offset_is_not_taken_for_the_value(plan, text):
    assert "reads as a change" in (await plan(text)).question


@pytest.mark.parametrize(
    "text",
    [
        "Take-off distance for a 1500 nm mission",
        "Approach speed at the end of a 1500 nm mission",
        "Block fuel for 1500 nm | and the take-off distance for that mission?",
    ],
)
async def test_the_runway_for_a_mission_is_at_its_masses(plan, text):
    assert (await plan(*text.split(" | "))).workflow.steps[-1].arguments == {
        "weight_kg": "${mission.takeoff_mass_kg}",
        "landing_weight_kg": "${mission.landing_mass_kg}",
    }


async def test_a_runway_beside_a_mission_may_be_at_either_mass(plan):
    text = "Fly 1500 nm, and give the field length"
    assert "At what take-off mass" in (await plan(text)).question
    for made in await plan(text, "go ahead"), await plan(f"{text} at MTOW"):
        assert made.workflow.steps[-1].arguments == {}


@pytest.mark.parametrize(
    "text",
    [
        "What if the span is 10% longer, with 120 passengers",
        "What if the span is 10% longer, for 120 passengers?",
        "What if BPR is 12 and we carry 120 people?",
        "Stretch the fuselage by 3 m and fly 1000 nm with 120 passengers",
        "Optimise the wing for a 1000 nm mission with 120 passengers",
    ],
)
async def test_passengers_beside_a_change_may_be_seats_or_a_load(plan, text):
    assert '"120 seats"' in (await plan(text)).question


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (
            "What if the span is 36 m, with 120 passengers | 120 seats",
            ("what-if", {"span_m": 36, "num_passengers": 120}),
        ),
        (
            "What if the span is 36 m, with 120 passengers | payload 11.4 t",
            ("what-if", {"span_m": 36, "payload_kg": 11_400}),
        ),
        ("Stretch the fuselage for 200 passengers", ("what-if", {"num_passengers": 200})),
        (
            "Block fuel for 1000 nm with 120 passengers and 5% more drag",
            (MISSION, {"range_nmi": 1000, "num_passengers": 120}),
        ),
    ],
)
async def test_passengers_go_where_the_request_says(plan, text, call):
    assert list(calls_in((await plan(*text.split(" | "))).workflow))[-1] == call


async def test_a_design_keeps_its_range_beside_a_flight(plan):
    first, *_, last = calls_in((await plan("Resize for 3000 nm and fuel for 900 nm")).workflow)
    assert first == ("size_aircraft", {"design_range_nmi": 3000})
    assert last == (MISSION, {"range_nmi": 900})


async def test_what_may_go_up_to_a_value_is_limited_by_it(plan):
    made = await plan("Optimise the wing; the span can go up to 36 m")
    assert [gate.bounds for gate in made.workflow.gates] == [{"max": 36}]


async def test_a_verdict_needs_a_limit(plan):
    made = await plan("We guaranteed 2,500 nm with 150 passengers. Do we meet it?")
    assert "Name a result and a limit" in made.question
    made = await plan("Is the range with 150 passengers at least 2500 nm?")
    assert [gate.bounds for gate in made.workflow.gates] == [{"min": 2500}]
