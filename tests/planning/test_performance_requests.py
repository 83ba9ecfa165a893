"""A designer's questions about range, cruise, runways and stability, with no chat model."""

import pytest

from agent_mcp import Swarm

SU2, VLM, ENGINE, MISSION = "su2_run_aero", "vlm_run_aero", "pycycle_run_engine", "nseg_run_mission"
REACH, FIELD, WEIGHTS = "payload_range", "field_performance", "weights_estimate"
AT_MTOW = {"weight_kg": "${weights.mtow_kg}"}


def flight(aero=SU2, **arguments):
    return [(aero, {}), (ENGINE, {}), (MISSION, {"range_nmi": 1500} | arguments)]


PLANS = {
    "How far can it fly carrying 12 t?": [(REACH, {"payload_kg": 12_000})],
    "Block fuel for 1500 nm": flight(),
    "Quick block fuel for 1500 nm": flight(VLM),
    "Quick block fuel | 1500 nm": flight(VLM),
    "Quick block fuel for 900 nm | now for 1500": flight(VLM),
    "Block fuel for 1500 nm, don't run the CFD": flight(VLM),
    "Quick question: block fuel for 1500 nm?": flight(),
    "L/D at Mach 0.8": [(SU2, {"mach": 0.8})],
    "A quick L/D at Mach 0.8": [(VLM, {"mach": 0.8})],
    "A quick CFD run": [(SU2, {})],
    "Quick L/D on the laptop preset": [(SU2, {"preset": "laptop"})],
    "Quick TSFC": [(ENGINE, {})],
    "Block fuel for 1500 nm at ISA-10": flight(isa_deviation_k=-10),
    "Block fuel for 1500 nm at ISA + 15 °C": flight(isa_deviation_k=15),
    "Block fuel for 900 nm at MTOW | now for 1500": [(WEIGHTS, {}), *flight(**AT_MTOW)],
    "Block fuel for 1500 nm with max payload": [
        (REACH, {}),
        *flight(payload_kg="${payload_range.max_payload_kg}"),
    ],
    "Approach speed at a landing weight of 60 t": [(FIELD, {"landing_weight_kg": 60_000})],
    "Take-off distance at a 5000 ft airport": [(FIELD, {"airport_altitude_ft": 5000})],
    "Take-off field length at sea level": [(FIELD, {"airport_altitude_ft": 0})],
    "Climb gradient with one engine out": [(FIELD, {})],
    "Best Mach at FL350 for 800 nm": [
        ("best-cruise", {"range_nmi": 800, "cruise_altitude_ft": 35_000})
    ],
}


@pytest.mark.parametrize(("text", "expected"), PLANS.items())
async def test_the_plan(plan, text, expected):
    made = await plan(*text.split(" | "))
    assert made.workflow, made.question
    assert [(step.tool, step.arguments) for step in made.workflow.steps] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Can it use a 1800 m runway?",
        "Landing distance on a wet runway",
        "Take-off field length with a 10 kt headwind",
        "What is the clean stall speed?",
        "How far does it get on 8 t?",
        "L/D with max payload",
        "How much payload can it carry for 3000 nm?",
        "Block fuel for 1500 nm with full tanks",
        "Block fuel for 1500 nm | How much is that compared to the first one?",
    ],
)
async def test_what_the_tools_do_not_honour_is_asked_about(plan, text):
    assert (await plan(*text.split(" | "))).question


async def test_no_step_of_one_compared_plan_feeds_the_other(plan):
    made = await plan(
        "Estimate the weights for 180 seats, then fly 1500 nm",
        "Block fuel for 1500 nm",
        "How does that compare with the first one?",
    )
    tools = [step.tool for step in made.workflow.steps]
    assert tools.count(MISSION) == 2 and tools.index(MISSION) < tools.index(WEIGHTS)


@pytest.fixture(scope="module")
async def swarm(session_home):
    async with Swarm(model="builtin") as swarm:
        yield swarm


async def answered(swarm, text, **options):
    run = await swarm.query(text, **options)
    assert run.status == "done", run.answer
    return run.answer, run.steps[-1].result


@pytest.mark.parametrize(
    ("text", "label", "field", "low", "high"),
    [
        ("Draw the payload-range diagram.", "ferry range", "ferry_range_nmi", 3200, 4200),
        ("What's the ferry range?", "**ferry range", "ferry_range_nmi", 3200, 4200),
        (
            "How far can it fly with max payload?",
            "**range at maximum payload",
            "max_payload_range_nmi",
            1200,
            2400,
        ),
        (
            "What is the best cruise Mach and altitude for a 1500 nm trip?",
            "**cruise altitude",
            "cruise_mach",
            0.7,
            0.79,
        ),
        (
            "What is the take-off field length at MTOW?",
            "**take-off field length",
            "takeoff_field_length_m",
            1700,
            2400,
        ),
        ("What's the approach speed?", "**approach speed", "approach_speed_kt", 125, 145),
        ("Where is the CG?", "**centre of gravity", "cg_m", 15, 18),
        ("What is the static margin?", "**static margin", "static_margin", 0.1, 0.5),
    ],
)
async def test_the_answer_holds_the_figure(swarm, text, label, field, low, high):
    answer, result = await answered(swarm, text)
    assert label in answer
    assert low < result[field] < high


@pytest.mark.solver
async def test_each_condition_moves_the_block_fuel_its_own_way(swarm):
    async def fuel_kg(condition):
        return (await answered(swarm, f"Block fuel for 1500 nm {condition}"))[1]["block_fuel_kg"]

    usual_kg = await fuel_kg("")
    for condition, (low, high) in {
        "with a 50 kt headwind": (1.08, 1.15),
        "at ISA+15": (1.001, 1.04),
        "with a 100 nm alternate": (0.98, 0.999),
        "at 85% load factor": (0.95, 0.99),
        "at MTOW": (1.05, 1.15),
    }.items():
        assert low < await fuel_kg(condition) / usual_kg < high, condition
    answer, result = await answered(swarm, "How much CO2 does a 1000 nm flight emit?")
    assert f"**CO2: {result['co2_kg']:,.0f} kg" in answer
    answer, result = await answered(swarm, "What is the uncertainty on the block fuel for 1500 nm?")
    assert f"{result['block_fuel_uncertainty_kg']:,.0f} kg" in answer


@pytest.mark.solver
async def test_a_thread_compares_its_last_answer_with_its_first(swarm):
    texts = [
        "Block fuel for 1500 nm",
        "TSFC with BPR 11",
        "now block fuel for 1500 nm with that engine",
    ]
    first, _, last = [(await answered(swarm, text, thread_id="engines"))[1] for text in texts]
    answer, _ = await answered(
        swarm, "How much is that compared to the first one?", thread_id="engines"
    )
    assert f"down {first['block_fuel_kg'] - last['block_fuel_kg']:,.0f} kg" in answer


async def test_a_thread_says_why_its_runs_came_out_as_they_did(swarm):
    thread = {"thread_id": "winds"}
    _, still = await answered(swarm, "Quick block fuel for 1400 nmi", **thread)
    _, windy = await answered(swarm, "Now with a 55 kt headwind, and under 8 t of fuel", **thread)
    rise = f"up {windy['block_fuel_kg'] - still['block_fuel_kg']:,.0f} kg"
    for question in ("Why did fuel go up?", "Why did it fail?", "Why does 55 kt cost more fuel?"):
        run = await swarm.query(question, **thread)
        assert (run.status, run.steps) == ("done", [])
        assert rise in run.answer
        assert "A headwind lowers the speed over the ground" in run.answer
    for question in ("Why is the sky blue?", "Why would fuel go up in 90 kt of ice?"):
        assert (await swarm.query(question, **thread)).status == "needs_input"


@pytest.mark.parametrize(
    "question",
    [
        "Same aeroplane, same weight. Where did the extra runway come from?",
        "The field length is a lot worse on that one. Any idea what causes that?",
        "What's behind the jump?",
    ],
)
async def test_a_remark_before_a_why_runs_nothing(swarm, question):
    thread = {"thread_id": question}
    await swarm.query("Take-off field length at sea level", **thread)
    await swarm.query("Now at a 5,400 ft airport", **thread)
    run = await swarm.query(question, **thread)
    assert (run.status, run.steps) == ("done", [])
    assert "less thrust" in run.answer


async def test_an_order_before_a_why_is_run(swarm):
    await swarm.query("Take-off field length at sea level", thread_id="order")
    run = await swarm.query("Estimate the OEW, and tell me what causes that", thread_id="order")
    assert [step.tool for step in run.steps] == ["weights_estimate"]


async def test_a_failed_limit_on_co2_has_the_levers_of_fuel(swarm):
    run = await swarm.query("Quick run of 1000 nmi. CO2 must be below 14 t. If not, why?")
    assert "A lower value of this would help: range 1,000 nmi" in run.answer


@pytest.mark.parametrize(
    "closing",
    [
        ", and explain why if it fails",
        ". If not, tell me why and what would help.",
        ". If not, what's holding it back?",
        ", and justify your answer.",
        ". If not, what keeps it so high?",
        ". I need the rationale, in words that a manager can follow.",
    ],
)
async def test_a_closing_why_is_for_the_answer(swarm, closing):
    run = await swarm.query(f"Check that the approach speed is under 125 kt{closing}")
    assert [gate.passed for gate in run.gates] == [False]
    assert "A heavier aircraft stalls at a higher speed" in run.answer


@pytest.mark.parametrize(
    "closing",
    [
        ", and explain the flutter margin",
        ", and say why. Then repeat it on hydrogen",
        ". For that reason, on hydrogen.",
        ". The reason is ice on the wing.",
        ", and to see why, assume hydrogen",
    ],
)
async def test_a_further_job_is_no_closing_why(plan, closing):
    assert (await plan(f"Block fuel for 1500 nmi{closing}")).workflow is None
