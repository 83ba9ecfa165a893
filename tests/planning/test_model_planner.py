"""What code checks in a model's plan, and how the two readers settle a difference."""

import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.declarations import ToolHints
from agent_mcp.models.budget import estimate_text_tokens
from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.model_planner.checking import Checker
from agent_mcp.swarm.model_planner.prompt import prefix
from agent_mcp.swarm.planning import PlanRequest
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.swarm.readers import make_plan
from agent_mcp.toolbox.spec import ToolSpec
from tests.support.right_model import asked_for, noted, planning, step
from tests.support.scripted_ollama import prompt_of

AERO, ENGINE, MISSION = "su2_run_aero", "pycycle_run_engine", "nseg_run_mission"


@pytest.fixture
def check(aircraft_tools):
    async def check(text, *items, restated="", tools=aircraft_tools, **options):
        request = PlanRequest(text, tools, **options)
        return await Checker(request, toolset_of(tuple(tools)), restated).check(items)

    return check


@pytest.fixture
def read(plan, scripted_model):
    """Plans the last text with a model that gives `reply` to it."""

    async def read(*texts, reply, **options):
        return await plan(
            *texts, model=await scripted_model(planning({texts[-1]: reply})), **options
        )

    return read


def last_call(plan):
    return list(calls_in(plan.workflow))[-1][1]


@pytest.mark.parametrize(
    ("text", "restated", "written", "nmi", "source"),
    [
        ("fuel for 1852 km", "", "1852 km", 1000, "quoted"),
        ("fuel for 1852 km", "", 1852, 1000, "quoted"),
        ("fuel for 1852 km", "", "1852 nm", 1000, "quoted"),
        ("fuel for 1852 km", "", "1002", 1000, "quoted"),
        ("топливо на 1852 км", "fuel for 1852 km", "1852 nmi", 1000, "quoted"),
        ("топливо на 1 852 км", "", "1852 km", 1000, "quoted"),
        ("Sprit für 1.852 km", "", "1852 km", 1000, "quoted"),
        ("航程１８５２km的燃油", "", "1852", 1000, "quoted"),
        ("وقود ١٨٥٢ كم", "", "1852 km", 1000, "quoted"),
        ("carburant pour 900 miles nautiques", "fuel for 900 nmi", "900 nmi", 900, "quoted"),
        ("fuel for 1000 miles", "fuel for 1000 nmi", "1000 nmi", 868.976, "quoted"),
        ("1852 km and back", "", "2 * 1852 km", 2000, "worked out"),
        ("1852 km and back", "", "2 × 1852 km = 1 km", 2000, "worked out"),
        ("1852 km and back", "", "3704 km", 2000, "worked out"),
        ("800 nmi and 10% more", "", "800 nmi + 10%", 880, "worked out"),
        ("800 nmi and 10% more", "", "1.1 * 800 nmi", 880, "worked out"),
        ("75% of 800 nmi", "", "75% of 800 nmi", 600, "worked out"),
        ("50% of 3704 km", "", "0.5 * 2000 nmi", 1000, "worked out"),
        ("1500 nmi and back, plus 2%", "", "2 * 1500 nmi + 2%", 3060, "worked out"),
        ("飞0.1万海里", "fly 1000 nmi", "1000 nmi", 1000, "quoted"),
        ("3 h at 450 kt", "", "3 h * 450 kt", 1350, "worked out"),
        ("(800 nm less 100 nm) twice", "", "(800 nm - 100 nm) * 2", 1400, "worked out"),
        ("Paris to Rome", "", "600 nmi (paris to rome)", 600, "proposed"),
        ("tausend Seemeilen", "fuel for 1000 nmi", 1000, 1000, "proposed"),
    ],
)
async def test_a_number_is_traced_to_its_source(check, text, restated, written, nmi, source):
    checked = await check(text, step(MISSION, range_nmi=written), restated=restated)
    assert not checked.faults
    (found,) = checked.plan.sources
    assert (found.value, found.source) == (pytest.approx(nmi), source)
    assert last_call(checked.plan) == {"range_nmi": found.value}


@pytest.mark.parametrize(
    ("text", "values", "fault"),
    [
        ("fuel for 900 nmi", {"range_nmi": "900 nmi", "cruise_mach": 0.78}, "no Mach of 0.78"),
        ("Paris to Rome", {"range_nmi": "600 nmi (Oslo)"}, "no range of 600 nmi"),
        ("fuel for 2000 km", {"range_nmi": "2000 km * 0.54"}, "no range of"),
        ("fuel for 9 t", {"range_nmi": "9 t"}, "is no range"),
        ("fuel for 900 nmi", {"range_nmi": "900 nmi / 0"}, "is no range"),
        ("fuel for 900 nmi", {"range_nmi": "900 ** 900"}, "is no range"),
        ("fuel for 900 nmi", {"range_nmi": "900 + __import__('os')"}, "is no range"),
        ("топливо на 1852 км", {"range_nmi": 1852}, "has no unit"),
        ("900 nmi with 12 t", {"range_nmi": "900 nmi"}, 'no use of "12 t"'),
        ("900 nmi, empty weight 42 t", {"range_nmi": 900, "weight_kg": "42 t"}, "the empty mass"),
        ("900 nmi", {"range_nmi": 900, "cpacs_path": "/etc/a.xml"}, "names no file"),
        ("9 nmi", {"range_nmi": "9 nmi"}, "must be at least 20"),
        ("fuel", {}, "What range"),
    ],
)
async def test_a_fact_against_the_plan_stops_it(check, text, values, fault):
    checked = await check(text, step(MISSION, **values))
    assert checked.plan.workflow is None
    assert fault in str(checked.faults[0])


async def test_a_restatement_cannot_swap_the_users_numbers_for_its_own(check):
    checked = await check("CFD bei Mach 0,6", step(AERO, mach=0.85), restated="CFD at Mach 0.85")
    assert "no Mach of 0.85" in str(checked.faults[0])


WRITTEN = st.recursive(
    st.none()
    | st.booleans()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.integers()
    | st.text(max_size=12)
    | st.lists(
        st.sampled_from([*"+-*/(),%=", " ", " ", "900", "12", "t", "nmi", "x0", " to ", "${cd}"]),
        max_size=9,
    ).map("".join),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@given(
    values=st.dictionaries(st.sampled_from(["range_nmi", "payload_kg", "bpr", "preset"]), WRITTEN),
    limit=st.text(st.sampled_from([*"<>=. 12t${}", "cd", "block_fuel_kg"]).map(lambda s: s[0])),
)
async def test_no_reply_breaks_the_checks_or_runs_a_number_without_a_source(
    aircraft_tools, values, limit
):
    request = PlanRequest("Fuel for 900 nmi and 12 t", aircraft_tools)
    checker = Checker(request, toolset_of(tuple(aircraft_tools)))
    for items in ([step(MISSION, **values)], [step(AERO), {"require": f"cd {limit}"}]):
        plan = (await checker.check(items)).plan
        sourced = [(each.name, each.value) for each in plan.sources]
        for _, arguments in calls_in(plan.workflow) if plan.workflow else ():
            assert all(pair in sourced for pair in arguments.items())


async def test_the_order_of_a_calls_values_is_free(read, ollama):
    made = await read(
        "mit 150 Gästen über 900 nmi", reply=[step(MISSION, num_passengers=150, range_nmi=900)]
    )
    assert last_call(made) == {"range_nmi": 900, "num_passengers": 150}

    def optional_fields(schema):
        if isinstance(schema, dict):
            yield len(schema.get("properties", ())) - len(schema.get("required", ()))
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from optional_fields(inner) if isinstance(inner, dict | list) else ()

    assert max(count for sent in ollama.requests for count in optional_fields(sent["format"])) <= 1


async def test_each_case_keeps_its_own_prerequisite(check):
    fly = {"range_nmi": "1500 nmi", "cd0": 0.02, "k": 0.045}
    text = "1500 nmi with cd0 0.02 and k 0.045, bypass ratio 12 versus bypass ratio 6"
    apart = [step(ENGINE, bpr=12), step(MISSION, **fly), step(ENGINE, bpr=6), step(MISSION, **fly)]
    together = [step(MISSION, bpr=ratio, **fly) for ratio in (12, 6)]
    for items in (apart, together):
        calls = calls_in((await check(text, *items)).plan.workflow)
        assert [(tool, given.get("bpr")) for tool, given in calls] == [
            *((ENGINE, 12), (MISSION, None), (ENGINE, 6), (MISSION, None))
        ]


async def test_limits_make_one_gate_and_results_are_referred_to(check):
    checked = await check(
        "best angle, then CFD there; L/D from 15 to 19",
        step("aoa-sweep"),
        step(AERO, aoa_deg="${aoa-sweep.best_aoa_deg}"),
        {"require": f"{AERO}.l_over_d >= 15"},
        {"require": f"{AERO}.l_over_d <= 19"},
    )
    workflow = checked.plan.workflow
    assert workflow.steps[1].arguments == {"aoa_deg": "${aoa-sweep.best_aoa_deg}"}
    assert [gate.bounds for gate in workflow.gates] == [{"min": 15, "max": 19}]


async def test_a_later_stage_builds_on_the_first(check, aircraft_tools, scripted_model):
    text = "Triebwerk mit BPR 9; bei TSFC unter 0,6 dann 900 nmi"
    branch = {"if": "tsfc_per_h < 0.6", "then": [step(MISSION, range_nmi="900 nmi")], "else": []}
    checked = await check(text, step(ENGINE, bpr=9), branch, restated="if TSFC < 0.6")
    first = checked.plan
    assert not checked.faults

    assert first.plan_again

    async def after(tsfc):
        done = StepRecord(id="e", agent="", tool=ENGINE, arguments={}, result={"tsfc_per_h": tsfc})
        request = PlanRequest(text, aircraft_tools, results=[done], unfinished=first)
        return (await make_plan(request, await scripted_model([]))).workflow

    assert await after(0.61) is None
    assert (ENGINE, {"bpr": 9}) in calls_in(await after(0.59))


async def test_a_change_goes_to_a_relative_parameter_as_text(check):
    span = {"type": ["number", "string"], "unit": "m", "relative": True}
    tools = [ToolSpec("stretch", "Stretch the beam.", {"properties": {"span_m": span}})]
    for text, written, sent in [
        ("10% länger", "+10%", "+10%"),
        ("50 cm kürzer", "-50 cm", "-0.5 m"),
        ("auf 300 cm", "300 cm", 3),
    ]:
        checked = await check(text, step("stretch", span_m=written), tools=tools)
        assert last_call(checked.plan) == {"span_m": sent}


async def test_files_are_bound_by_what_tools_declare(check):
    files = ["/data/a.xml", "/data/b.xml"]
    one = await check("Masse von b.xml", step("weights_estimate"), files=files[1:])
    both = await check(
        "vergleiche", step("weights_estimate", cpacs_path=["a.xml", "b.xml"]), files=files
    )
    unsaid = await check("Masse", step("weights_estimate"), files=files)
    unfiled = await check("Masse des A350", step("weights_estimate"))

    assert one.plan.workflow.inputs == {"cpacs_path": files[1]}
    assert both.plan.workflow.steps[0].for_each == {"cpacs_path": files}
    assert "a.xml or b.xml" in str(unsaid.faults[0])
    assert "Which file describes the A350?" in unfiled.concerns[0]


async def test_a_fault_gets_one_repair(plan, scripted_model, ollama):
    wrong, right = ({"plan": [step(MISSION, range_nmi=value)]} for value in (1243, "2000 km"))
    restated = noted("?")

    mended = await plan("Sprit für 2000 km", model=await scripted_model([restated, wrong, right]))
    assert "no range of 1243" in ollama.requests[-1]["messages"][-1]["content"]
    stubborn = await plan("Sprit für 2000 km", model=await scripted_model([restated, wrong, wrong]))

    assert last_call(mended) == {"range_nmi": pytest.approx(1079.914)}
    assert stubborn.question == "The request gives no range of 1243."


@pytest.mark.parametrize(
    ("text", "extra", "reason"),
    [
        ("900 nmi mit Wasserstoff", [{"unsupported": "Wasserstoff"}], '"Wasserstoff"'),
        ("900 nmi, in 10 min brauche ich es", [{"ignore": "10 min"}], 'leave out "10 min"'),
        ("900 nmi, aber noch nicht starten", ["hold"], "Nothing has been run"),
    ],
)
async def test_what_would_be_left_out_draws_a_question(plan, scripted_model, text, extra, reason):
    model = await scripted_model(
        planning({text: ("?", [step(MISSION, range_nmi="900 nmi"), *extra])})
    )
    assert reason in (await plan(text, model=model)).question
    assert last_call(await plan(text, "1", model=model)) == {"range_nmi": 900}


async def test_a_parameter_that_no_tool_has_is_an_unsupported_condition(read):
    made = await read("CFD mit Winglets", reply=("?", [step(AERO, winglets=True)]))
    assert made.workflow is None
    assert '"winglets"' in made.question


@pytest.mark.parametrize("choice", ["1", "2"])
async def test_where_the_readers_differ_the_user_chooses(plan, scripted_model, choice):
    text = "Block fuel for 1500 nmi"
    model = await scripted_model(
        planning({text: [step("aviary_run_mission", range_nmi="1500 nmi")]})
    )

    asked, chosen = await plan(text, model=model), await plan(text, choice, model=model)

    assert (asked.workflow, asked.for_user, len(asked.offers)) == (None, True, 2)
    assert chosen.workflow.steps[-1].tool == {"1": "aviary_run_mission", "2": MISSION}[choice]


@pytest.mark.parametrize(("mass", "offers"), [("mtow_kg", 0), ("oew_kg", 2), (None, 2)])
async def test_readers_that_pass_on_different_results_differ(read, mass, offers):
    given = {"weight_kg": f"${{weights_estimate.{mass}}}"} if mass else {}
    reply = [step("weights_estimate"), step("field_performance", **given)]
    made = await read("Approach speed at MTOW", reply=reply)
    assert (len(made.offers), made.workflow is None) == (offers, bool(offers))


async def test_the_built_in_plan_never_runs_in_the_place_of_none(read):
    made = await read("Run SU2 at Mach 0.8", reply=["talk"])
    assert (made.workflow, len(made.offers)) == (None, 1)


async def test_a_reply_with_a_value_is_no_choice(plan, scripted_model, ollama):
    model = await scripted_model(planning({"Run SU2 at Mach 0.8": ["suggested", "hold"]}))
    made = await plan("Run SU2 at Mach 0.8", "Run SU2 at Mach 0.7", model=model)
    assert last_call(made) == {"mach": 0.7}
    assert "run" not in map(asked_for, ollama.requests)


async def test_the_model_sees_the_request_the_thread_and_every_tool(read, ollama, aircraft_tools):
    await read("Run SU2 at Mach 0.8", "¿y más alto?", reply=["talk"])
    prompt = prompt_of(ollama.requests[-1])
    assert all(text in prompt for text in ("¿y más alto?", "Run SU2 at Mach 0.8", '"require"'))
    assert all(tool.name in prompt for tool in aircraft_tools)


async def test_a_catalogue_that_does_not_fit_is_searched(read, ollama):
    ollama.context_tokens = 4096
    tools = [ToolSpec(f"read_gauge_{n}", f"Read gauge {n} of the rig.", {}) for n in range(600)]
    tools.append(ToolSpec("open_shutter", "Open the shutter.", {}))
    made = await read("Open the shutter", reply=[step("open_shutter")], tools=tools)
    assert made.workflow.steps[0].tool == "open_shutter"
    assert len(json.dumps(ollama.requests[0]["format"])) < 5000


def test_the_prefix_stays_short(aircraft_tools):
    # The estimate is 14% over SmolLM3's own count, chat template included.
    assert estimate_text_tokens("".join(prefix(aircraft_tools, {}))) < 2500 * 1.14


def tool(name, hints=None, results=(), required=(), **parameters):
    schema = {"properties": parameters, "required": list(required)}
    outputs = {"properties": dict(results)}
    return ToolSpec(name, f"{name}.", schema, outputs, ToolHints(**(hints or {})))


def number(unit, **more):
    return {"type": "number", "unit": unit, **more}


def done(name, **result):
    return StepRecord(id=name, agent="", tool=name, arguments={}, result=result)


async def stage_after(plan, text, tools, *records):
    request = PlanRequest(text, tools, results=records)
    return await Checker(request, toolset_of(tuple(tools))).next_stage(plan.rest)


def when(test, *then):
    return {"if": test, "then": list(then), "else": []}


async def test_a_baseline_keeps_its_defaults(check):
    cases = [step(MISSION, range_nmi=900), step(MISSION, range_nmi=900, num_passengers=150)]
    calls = calls_in((await check("900 nmi, as is and with 150", *cases)).plan.workflow)
    assert [given for name, given in calls if name == MISSION] == [
        {"range_nmi": 900},
        {"range_nmi": 900, "num_passengers": 150},
    ]


async def test_a_file_that_one_call_reads_is_not_given_to_one_that_writes(check):
    path = {"type": "string", "format": "path"}
    tools = [tool("load", path=path), tool("save", path=path)]
    checked = await check(
        "load raw.csv, save", step("load", path="raw.csv"), step("save"), tools=tools
    )
    assert checked.plan.workflow.inputs == {}
    assert list(calls_in(checked.plan.workflow)) == [("load", {"path": "raw.csv"}), ("save", {})]


async def test_a_later_stage_takes_its_own_file(check, aircraft_tools):
    text, weigh = "a.xml; over 70 t, b.xml", partial(step, "weights_estimate")
    items = [weigh(cpacs_path="a.xml"), when("mtow_kg > 70 t", weigh(cpacs_path="b.xml"))]
    first = (await check(text, *items)).plan
    second = await stage_after(first, text, aircraft_tools, done("weights_estimate", mtow_kg=8e4))
    assert [plan.workflow.inputs["cpacs_path"] for plan in (first, second)] == ["a.xml", "b.xml"]


async def test_the_third_stage_builds_on_the_first_and_gets_the_gate(check, aircraft_tools):
    text = "alpha 4; L/D over 15: BPR 9; TSFC under 0.6: 900 nmi, at most 6 t"
    first = (
        await check(
            text,
            {"require": "block_fuel_kg <= 6 t"},
            step(AERO, aoa_deg=4),
            when("l_over_d > 15", step(ENGINE, bpr=9)),
            when("tsfc_per_h < 0.6", step(MISSION, range_nmi="900 nmi")),
        )
    ).plan
    records = done(AERO, l_over_d=16), done(ENGINE, tsfc_per_h=0.5)
    second = await stage_after(first, text, aircraft_tools, records[0])
    third = await stage_after(second, text, aircraft_tools, *records)

    assert [given for _, given in calls_in(third.workflow)] == [
        {"aoa_deg": 4},
        {"bpr": 9},
        {"range_nmi": 900},
    ]
    assert [len(plan.workflow.gates) for plan in (first, second, third)] == [0, 0, 1]
    assert {each.source for each in third.sources} == {"quoted"}


async def test_a_later_stages_missing_value_is_asked_for_first(check, microscope_tools):
    items = [step("acquire_image"), when("signal_to_noise < 5", step("tilt_stage"))]
    checked = await check("image; under 5, tilt", *items, tools=microscope_tools)
    assert "What alpha" in str(checked.faults[0])


async def test_a_result_named_x_is_no_sign_for_times(check):
    tools = [tool("read", results={"x": number("mm")}), tool("move", to=number("mm"))]
    text = "Twice as far, and 5 mm more"
    first = await check(text, step("read"), step("move", to="2 x ${read.x} + 5 mm"), tools=tools)
    second = await stage_after(first.plan, text, tools, done("read", x=20))
    assert last_call(second) == {"to": 45}


async def test_a_difference_of_temperatures_is_no_temperature(check):
    oven = tool(
        "heat",
        to=number("degree_Celsius"),
        by={**number("K", relative=True), "type": ["number", "string"]},
    )
    tools = [tool("read", results={"temp": number("degree_Celsius")}), oven]

    change = await check("50 °C cooler", step("heat", by="-50 °C"), tools=tools)
    steps = "68 to 104 °F in steps of 18 °F"
    series = await check(steps, step("heat", to=steps), tools=tools)
    first = await check(
        "5 °C less", step("read"), step("heat", to="${read.temp} - 5 °C"), tools=tools
    )
    second = await stage_after(first.plan, "5 °C less", tools, done("read", temp=20))

    assert last_call(change.plan) == {"by": "-50 K"}
    assert series.plan.workflow.steps[0].for_each == {"to": [20, 30, 40]}
    assert last_call(second) == {"to": 15}


async def test_equal_numbers_keep_their_own_units(check, microscope_tools):
    moves = [step("move_stage", x_um=each) for each in ("1 mm", "1 µm")]
    moved = await check(
        "先移动1毫米，再移动1微米", *moves, restated="1 mm, then 1 µm", tools=microscope_tools
    )
    assert [given["x_um"] for _, given in calls_in(moved.plan.workflow)] == [1000, 1]
    for text, restated in [
        ("200 км, 200 пассажиров", "200 km, 200 passengers"),
        ("200 km with 200 passengers", ""),
    ]:
        flown = await check(
            text, step(MISSION, range_nmi="200 km", num_passengers=200), restated=restated
        )
        assert last_call(flown.plan) == {
            "range_nmi": pytest.approx(107.9914),
            "num_passengers": 200,
        }


async def test_an_effect_is_repeated_as_often_as_the_request_says(check):
    tools = [tool("prime", {"provides": ["primed"]}), tool("dispense", {"needs": ["primed"]})]
    thrice = await check("dispense 3 times", step("dispense", 3), tools=tools)
    unasked = await check("dispense", step("dispense", 40), tools=tools)
    assert [name for name, _ in calls_in(thrice.plan.workflow)] == ["prime", *["dispense"] * 3]
    assert "no count of 40" in str(unasked.faults[0])


async def test_a_proposal_is_not_explained_away_by_chance(check):
    tools = [tool("heat", to=number("degree_Celsius"))]
    boiled = await check(
        "Bring sample 50 to the boil", step("heat", to="100 °C (the boil)"), tools=tools
    )
    uncited = await check("Bring sample 50 to the boil", step("heat", to="100 °C"), tools=tools)
    assert "own assumption" in boiled.concerns[0]
    assert "gives no to of 100" in str(uncited.faults[0])


async def test_no_tool_is_hinted_at_for_an_off_topic_request(read, ollama):
    made = await read("Write me a poem about clouds", reply=["talk"])
    assert made.off_topic
    assert 'Suggested: ["talk"]' in ollama.requests[-1]["messages"][-1]["content"]
