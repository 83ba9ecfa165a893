"""From a model's notes to a plan, with a model that accepts every suggestion, as small ones do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.evaluation.suites import locate, read_tools
from agent_mcp.quantities import read_figures
from agent_mcp.swarm.model_planner.mentions import normalised
from agent_mcp.swarm.planning.assembly import calls_in
from tests.support.right_model import asked_for, noted, planning, step

MISSION = "nseg_run_mission"


@pytest.fixture
def read(plan, scripted_model):
    """Plans a text from these notes. `replies` are those to the questions, by the field asked."""

    async def read(text, notes, tools=None, **replies):
        def reply(request):
            kind = asked_for(request)
            if kind in ("plainly", "plan"):
                return notes if kind == "plainly" else {"plan": ["suggested"]}
            return {kind: replies[kind]}

        return await plan(
            text, model=await scripted_model(reply), **{"tools": tools} if tools else {}
        )

    return read


def last_call(plan):
    assert plan.workflow, plan.question
    return list(calls_in(plan.workflow))[-1]


def gates(plan):
    return {gate.value.partition(".")[2]: gate.bounds for gate in plan.workflow.gates}


async def test_values_go_by_their_names_with_no_question(read, ollama):
    made = await read(
        "Charter: 900 Seemeilen, 12 vorn und 120 hinten, nur 7 t Sprit",
        noted(
            "Fuel for 900 nmi with 12 + 120 guests, at most 7 t",
            "fuel",
            distance="900 nmi",
            passenger_guests="12 + 120",
            fuel="at most 7 t",
        ),
    )
    assert last_call(made) == (MISSION, {"range_nmi": 900, "num_passengers": 132})
    assert gates(made) == {"block_fuel_kg": {"max": 7000}}
    assert [*map(asked_for, ollama.requests)] == ["plainly", "plan"]


async def test_the_model_chooses_among_the_parameters_that_fit(read, ollama):
    notes = noted("Fuel for 900 nmi with 9 t of melons", "fuel", distance="900 nmi", melons="9 t")
    made = await read("900 nmi mit 9 t Melonen", notes, sets="payload")
    options = ollama.requests[1]["format"]["properties"]["sets"]["enum"]

    assert last_call(made) == (MISSION, {"range_nmi": 900, "payload_kg": 9000})
    assert {"payload", "empty mass", "none of these"} <= {*options}
    assert "range" not in options


@pytest.mark.parametrize(
    ("sentence", "wanted", "extra", "named"),
    [
        ("with 9 t of ice", "fuel", {"ice": "9 t"}, "9 t"),
        ("on hydrogen", "fuel", {"hydrogen": "yes"}, "hydrogen"),
        ("on hydrogen", "fuel", {"fuel": "hydrogen"}, "hydrogen"),
        ("in icing", "fuel", {}, "icing"),
        ("return", "fuel", {}, "return"),
        ("and its noise", "noise", {}, "noise"),
    ],
)
async def test_what_has_no_place_draws_a_question(read, sentence, wanted, extra, named):
    notes = noted(f"Fuel for 900 nmi {sentence}", wanted, distance="900 nmi", **extra)
    made = await read(f"Sprit 900 nmi {sentence}", notes, sets="none of these")
    assert made.workflow is None
    assert named in made.question


async def test_a_bare_number_with_no_place_is_set_aside_and_named(read):
    notes = noted("Fuel for 900 nmi for slide 12", "fuel", distance="900 nmi")
    made = await read("Folie 12: Sprit für 900 nmi", notes, sets="none of these")
    assert last_call(made) == (MISSION, {"range_nmi": 900})


@pytest.mark.parametrize(("name", "value"), [("fuel", "7 t"), ("block_time", "3")])
async def test_a_limit_with_no_side_draws_a_question(read, name, value):
    notes = noted(f"Fuel for 900 nmi, {value} in mind", distance="900 nmi", **{name: value})
    made = await read(f"Sprit 900 nmi, {value}", notes)
    assert f'no use of "{value}' in made.question


async def test_a_range_takes_its_spacing_from_another_note(read):
    sentence = "TSFC for a 3000 ft step from FL290 to FL350"
    notes = noted(sentence, "TSFC", altitude="FL290 to FL350", step="3000 ft")
    made = await read("TSFC alle 3000 ft von FL290 bis FL350", notes, sets="altitude")
    assert made.workflow.steps[0].for_each == {"altitude_ft": [29_000, 32_000, 35_000]}


@pytest.mark.parametrize(("written", "passengers"), [("144", 144), ("150", None)])
async def test_a_sum_done_in_the_models_head_is_done_again(read, written, passengers):
    notes = noted("Fuel for 900 nmi, 192 seats, 3/4 taken", "fuel", distance="900 nmi")
    notes["given"] |= {"seats": "192", "taken": "3/4"}
    made = await read(
        "900 nmi, 192 Sitze, zu drei Vierteln", notes, sets="passengers", value=written
    )
    assert (made.workflow and last_call(made)[1]["num_passengers"]) == passengers


async def test_a_value_in_words_is_the_models_own_proposal(read):
    notes = noted("Fuel from Oslo to Rome", "fuel", distance="Oslo to Rome")
    made = await read("Fuel from Oslo to Rome", notes, number=1100)
    assert last_call(made) == (MISSION, {"range_nmi": 1100})
    assert [(each.source, each.text) for each in made.sources] == [("proposed", "Oslo to Rome")]


@pytest.mark.parametrize(
    "values", [{"distance": "900 klicks"}, {"distance": "900 nmi", "payload": "15"}]
)
async def test_a_number_is_not_given_a_unit_that_nobody_wrote(read, values):
    text = f"Fuel for a jaunt: {'; '.join(f'{name} {value}' for name, value in values.items())}"
    made = await read(text, noted(text, "fuel", **values))
    assert "has no unit" in made.question


async def test_each_step_takes_its_own_values(read, microscope_tools):
    notes = noted("Tilt to 5° first, then tilt to 9° last", first_tilt="5°", last_tilt="9°")
    made = await read("Erst 5° kippen, dann 9°", notes, microscope_tools)
    assert [given for _, given in calls_in(made.workflow)] == [{"alpha_deg": 5}, {"alpha_deg": 9}]


async def test_a_step_is_not_placed_as_a_position(read, microscope_tools):
    notes = noted("Move the stage 200 um to the left", x="200 um")
    made = await read("Tisch 200 um nach links", notes, microscope_tools)
    assert (made.workflow, len(made.offers)) == (None, 1)


async def test_a_follow_up_drops_no_earlier_value_in_silence(plan, scripted_model):
    def reply(request):
        notes = noted("Fuel for 900 nmi with 90 souls", "fuel", distance="900 nmi", souls="90")
        replies = {"plainly": notes, "sets": {"sets": "passengers"}}
        return replies.get(asked_for(request), {"plan": ["suggested"]})

    texts = "Fuel for 900 nmi at Mach 0.7", "Und mit 90 Seelen?"
    assert (
        "not keep the earlier Mach"
        in (await plan(*texts, model=await scripted_model(reply))).question
    )


def trip(more, *wanted, **given):
    """Notes whose sentence the built-in planner cannot read, for its "souls"."""
    sentence = f"Fuel for 900 nmi with 90 souls{more}"
    return noted(sentence, *wanted, **{"distance": "900 nmi", "souls": "90"} | given)


def cases(plan):
    calls = calls_in(plan.workflow)
    return [(v["range_nmi"], v["num_passengers"]) for tool, v in calls if tool == MISSION]


async def test_a_noted_value_that_the_sentence_lacks_is_kept(read):
    notes = noted("Fuel for 900 nmi", "fuel", distance="900 nmi", passengers="90")
    assert cases(await read("Sprit 900 nmi, 90 Leute", notes)) == [(900, 90)]


@pytest.mark.parametrize(
    ("typed", "extra"),
    [("höchstens sieben Tonnen", {"fuel": "at most seven tonnes"}), ("mit LNG", {"kind": "LNG"})],
)
async def test_a_noted_condition_that_the_sentence_lacks_draws_a_question(read, typed, extra):
    notes = noted("Fuel for 900 nmi", "fuel", distance="900 nmi", **extra)
    made = await read(f"Sprit 900 nmi, {typed}", notes, sets="none of these")
    assert made.question
    assert made.workflow is None


async def test_a_limit_by_another_result_is_a_gate_and_no_input(read):
    notes = trip(", take-off mass at most MTOW", "fuel", **{"take-off mass": "at most MTOW"})
    made = await read("900 nmi, 90 Seelen, unter MTOW", notes, sets="passengers")
    assert (cases(made), len(gates(made))) == ([(900, 90)], 1)


@pytest.mark.parametrize("denied", ["never over", "no more than"])
@pytest.mark.parametrize(("limit", "runs"), [("at most 7 t", True), ("over 7 t", False)])
async def test_a_denied_limit_is_not_turned_round(read, denied, limit, runs):
    notes = trip(f", fuel {denied} 7 t", "fuel", fuel=limit)
    made = await read("900 nmi, 90 Seelen, nie über 7 t", notes, sets="passengers")
    assert (made.workflow and gates(made)) == ({"block_fuel_kg": {"max": 7000}} if runs else None)


@pytest.mark.parametrize(
    ("sentence", "wanted", "given", "named"),
    [
        ("Never tilt the holder to 5°", [], {"tilt": "5°"}, "Never"),
        ("Don't tilt the holder to 5°", [], {"tilt": "5°"}, "Don't"),
        ("Do not tilt the holder to 0°", [], {"tilt": "0°"}, '"not"'),
        ("Tilt the holder by 2 * 5°", [], {"tilt": "2 * 5°"}, "a change"),
        ("Take 5 shots of an image", ["image"], {"shots": "5"}, '"5"'),
        ("Tilt to 5° and blank the beam", ["blank the beam"], {"tilt": "5°"}, "blank the beam"),
        ("Move stage x to 5 um gently, then move stage y to 5 um", [], {"x": "5 um"}, "5 um"),
    ],
)
async def test_no_order_to_an_instrument_is_passed_over(
    read, microscope_tools, sentence, wanted, given, named
):
    notes = noted(sentence, *wanted, **given)
    # Asked for the tool of "blank the beam", the model takes it for more about the tilt.
    replies = {"sets": "none of these", "tool": "tilt_stage"}
    made = await read(f"Bitte 5: {sentence}", notes, microscope_tools, **replies)
    assert made.workflow is None
    assert named in made.question


async def test_each_member_of_a_list_goes_to_its_own_step(read, microscope_tools):
    notes = noted("Swing the tilt to 15°, then swing the tilt to 5°", tilt=["5°", "15°"])
    made = await read("Erst 15° kippen, dann 5°", notes, microscope_tools, tool="tilt_stage")
    assert [given for _, given in calls_in(made.workflow)] == [{"alpha_deg": 15}, {"alpha_deg": 5}]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("900 nmi with 90 souls and 1500 nmi with 120 souls", 2),
        ("900 nmi and 1500 nmi with 90 and 120 souls", 4),
    ],
)
async def test_lists_are_paired_where_the_sentence_pairs_them(read, sentence, count):
    notes = noted(f"Fuel for {sentence}", distance=["900 nmi", "1500 nmi"], souls=["90", "120"])
    made = cases(await read(f"Sprit {sentence}", notes, sets="passengers"))
    assert (len(made), made[0], made[-1]) == (count, (900, 90), (1500, 120))


async def test_a_list_with_a_slash_is_no_quotient(read):
    notes = noted("Fuel for 900 nmi with 150 / 50 passengers", passengers=["150", "50"])
    made = await read("Sprit 900 nmi mit 150 / 50 Leuten", notes, sets="range")
    assert cases(made) == [(900, 150), (900, 50)]


async def test_a_word_beside_a_written_sum_is_no_part_of_it(read):
    notes = noted("Fuel for 2 * 900 nmi on hydrogen", "fuel", distance="2 * 900 nmi")
    assert "hydrogen" in (await read("Zweimal 900 nmi mit Wasserstoff", notes)).question


async def test_a_result_of_another_tool_is_not_dropped(read):
    notes = trip(", and the take-off distance", "fuel", "take-off distance")
    made = await read("Sprit, Startstrecke: 900 nmi, 90 Seelen", notes, sets="passengers")
    assert "take-off distance" in made.question


async def test_a_condition_is_left_to_the_model(plan, scripted_model, ollama):
    notes = trip(", if fuel is at most 7 t try Mach 0.7", fuel="at most 7 t", mach="0.7")
    model = await scripted_model(
        lambda r: notes if asked_for(r) == "plainly" else {"plan": ["talk"]}
    )
    await plan("900 nmi, 90 Seelen; falls unter 7 t, Mach 0.7", model=model)
    assert [*map(asked_for, ollama.requests)] == ["plainly", "plan"]
    assert "Suggested" not in ollama.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize("notes", [trip(""), noted("And with 90 souls?", souls="90")])
async def test_a_follow_up_drops_no_earlier_limit_in_silence(plan, scripted_model, notes):
    replies = {"plainly": notes, "sets": {"sets": "passengers"}}
    model = await scripted_model(lambda r: replies.get(asked_for(r), {"plan": ["suggested"]}))
    made = await plan("Fuel for 900 nmi, at most 7 t of fuel", "Und mit 90 Seelen?", model=model)
    assert "fuel at most 7 t" in made.question


def in_han(number):
    text = ""
    for size, name in ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十"), (1, "")):
        digit, number = divmod(number, size)
        if digit:
            text += "零一二三四五六七八九"[digit] + name
        elif text and number and not text.endswith("零"):
            text += "零"
    return text


@given(st.integers(10, 99_999))
def test_a_number_in_han_characters_is_read(number):
    assert [each.value for each in read_figures(normalised(f"飞{in_han(number)}公里"))] == [number]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *[("3万6千フィート", [36_000]), ("2000千米", [2000]), ("两千八百", [2800])],
        *[("千二百キロ", [1200]), ("百五十人", [150]), ("1万2000", [12_000]), ("2千500", [2500])],
        *[("一萬二千", [12_000]), ("一亿二千万", [120_000_000]), ("1,200万", [12_000_000])],
        *[("十二点五吨", [12.5]), ("马赫零点七八", [0.78]), ("3.5万", [35_000])],
        *[("二〇〇〇公里", [2000]), ("二百〇五", [205]), ("五十千米", [50]), ("地点二十", [20])],
        *[
            (vague, [])
            for vague in ("一万二", "两三百", "四十五十", "十几", "两万半", "千万", "一起")
        ],
    ],
)
def test_han_numbers_as_people_write_them(text, values):
    assert [each.value for each in read_figures(normalised(text))] == values


async def test_a_sum_in_the_sentence_is_not_taken_apart(read):
    notes = noted(
        "Fuel for 900 nmi with a load of 100 * 90 kg + 2 t",
        "fuel",
        distance="900 nmi",
        guests="100",
        each="90 kg",
        payload="2 t",
    )
    made = await read("Charter, 900 nmi, 100 Gäste zu 90 kg und 2 t Fracht", notes)
    assert last_call(made) == (MISSION, {"range_nmi": 900, "payload_kg": 11_000})


async def test_words_after_a_sum_do_not_spoil_it(read):
    notes = noted("Fuel for 900 nmi plus 5% extra", "fuel", distance="900 nmi + 5% extra")
    made = await read("Sprit für 900 nmi und 5% mehr", notes)
    assert last_call(made) == (MISSION, {"range_nmi": 945})


async def test_a_limit_has_the_side_that_another_tool_caps(read):
    notes = noted("Approach speed: 135 kt", "approach speed", approach_speed="135 kt")
    made = await read("Anflug: 135 kt, geht das?", notes)
    assert gates(made) == {"approach_speed_kt": {"max": 135}}


@pytest.mark.parametrize(
    ("sentence", "wanted", "given", "guess"),
    [
        ("Fuel for 900 nmi, 40 kt wind", "fuel", {"range": "900 nmi", "wind": "40 kt"}, "headwind"),
        ("Take-off distance at 30 °C", "take-off distance", {"temperature": "30 °C"}, "ISA"),
        ("Take-off distance, 2 km runway", "take-off distance", {"runway": "2 km"}, "elevation"),
    ],
)
async def test_part_of_a_name_is_put_to_the_user(read, sentence, wanted, given, guess):
    made = await read(f"Bitte: {sentence}", noted(sentence, wanted, **given))
    assert made.workflow is None
    assert guess in made.question


@pytest.mark.parametrize(
    ("picked", "preset"),
    [("industry (finest)", "industry"), ("auto", None), ("none of these", None)],
)
async def test_a_described_choice_is_not_left_at_its_default(read, picked, preset):
    notes = noted("Run SU2 with a lavish preset", "SU2", preset="lavish")
    made = await read("SU2 mit üppigem Netz", notes, value=picked)
    assert (made.workflow and last_call(made)[1]["preset"]) == preset


async def test_a_dropped_number_with_decimals_draws_a_question(read):
    notes = noted("What is the TSFC at FL360?", "TSFC", altitude="FL360")
    made = await read("0.62 ist die Grenze. TSFC auf FL360?", notes)
    assert 'no use of "0.62"' in made.question


async def test_the_quick_tier_is_kept_where_values_are_placed(read):
    notes = noted(
        "Quick fuel for 900 nmi with 9 t of melons", "fuel", range="900 nmi", melons="9 t"
    )
    made = await read("Schnell: 900 nmi mit 9 t Melonen", notes, sets="payload")
    assert made.workflow.steps[0].tool == "vlm_run_aero"


async def test_steps_that_only_commas_part_each_get_their_tool(read):
    sentence = "Gently tilt the holder to 5 deg, and collect a spectrum for 20 s"
    notes = noted(sentence, "spectrum", alpha="5 deg", exposure="20 s")
    made = await read(
        "Sanft auf 5 deg kippen, 20 s Spektrum", notes, read_tools(locate("microscope"))
    )
    (offer,) = made.offers or [made]
    assert [step.tool for step in offer.workflow.steps] == ["tilt_stage", "acquire_spectrum"]


async def test_a_value_that_the_model_converted_keeps_its_size(read):
    notes = noted("What is the range with a 13.5 tonne payload?", "range", payload="13.5 tonne")
    made = await read("¿Hasta dónde llega con 13.500 kg de carga de pago?", notes)
    assert last_call(made) == ("payload_range", {"payload_kg": 13_500})


async def test_a_unit_after_a_quotient_is_that_of_the_whole(read):
    notes = noted("Find the block fuel for 2100 nmi, then for 2100 / 3 nmi", distance="2100 nmi")
    made = await read("Quick block fuel for 2100 nmi, and then for a third of that", notes)
    assert list(calls_in(made.workflow)) == [
        ("vlm_run_aero", {}),
        ("pycycle_run_engine", {}),
        (MISSION, {"range_nmi": 2100}),
        (MISSION, {"range_nmi": 700}),
    ]


async def test_a_range_whose_ends_are_noted_twice_takes_its_count(read):
    sentence = "Get the TSFC at four equally spaced altitudes from FL300 to FL390"
    notes = noted(sentence, "TSFC", altitude="FL300 to FL390", altitudes=["FL300", "FL390"])
    made = await read(f"{sentence}, ends included", notes, sets="altitude")
    assert made.workflow.steps[0].for_each == {"altitude_ft": [30_000, 33_000, 36_000, 39_000]}


async def test_a_placed_value_is_not_asked_about_for_its_spelling(read):
    sentence = "What is the take-off field length for a 70-ton aircraft?"
    notes = noted(sentence, "take-off field length", aircraft="70 tonnes")
    made = await read("Quelle piste faut-il pour décoller à 70 tonnes ?", notes, sets="weight")
    assert last_call(made) == ("field_performance", {"weight_kg": 70_000})


async def test_a_limit_that_only_one_result_can_meet_needs_no_question(read):
    notes = noted("Check that the vacuum is at most 0.0002 Pa", vacuum="at most 0.0002 Pa")
    tools = read_tools(locate("microscope"))
    made = await read("Vakuum höchstens 0.0002 Pa?", notes, tools, sets="column pressure")
    assert gates(made) == {"pressure_pa": {"max": 0.0002}}


async def test_a_why_in_the_restatement_asks_for_an_explanation(read):
    notes = noted("What is the block fuel for 900 nmi, and why?", "block fuel", distance="900 nmi")
    made = await read("Wie viel Treibstoff für 900 nmi, und warum?", notes)
    assert (last_call(made), made.explain) == ((MISSION, {"range_nmi": 900}), True)


async def test_a_step_may_equal_an_end_of_its_range(read):
    sentence = "TSFC for a 5000 ft step from 5000 to 15000 ft"
    notes = noted(sentence, "TSFC", altitude="5000 to 15000 ft", step="5000 ft")
    made = await read("TSFC alle 5000 ft von 5000 bis 15000 ft", notes, sets="altitude")
    assert made.workflow.steps[0].for_each == {"altitude_ft": [5000, 10_000, 15_000]}


async def test_a_why_in_another_language_makes_no_call_of_a_result(plan, scripted_model):
    first, question = "Block fuel for 900 nmi", "Was bedeutet dieser Wert?"
    notes = noted("What does the thirst of 900 nmi mean?", "fuel", distance="900 nmi")
    model = await scripted_model(
        lambda request: notes if asked_for(request) == "plainly" else {"plan": ["suggested"]}
    )
    made = await plan(first, question, model=model)
    assert (made.workflow, made.off_topic, made.explain) == (None, True, True)


@pytest.mark.parametrize(
    ("sentence", "thrust"), [("half of 9000 lbf", 4500), ("a quarter of 9000 lbf", 2250)]
)
async def test_a_part_of_a_value_is_worked_out(read, sentence, thrust):
    notes = noted(f"Run the engine, each providing {sentence}", "engine", thrust=sentence)
    made = await read("Triebwerk rechnen, mit einem Teil von 9000 lbf", notes)
    (offer,) = made.offers or [made]
    assert last_call(offer)[1] == {"thrust_lbf": thrust}


async def test_a_length_is_taken_off_a_flight_level(read):
    notes = noted("Run SU2 at FL370 - 4500 ft", altitude="FL370 - 4500 ft")
    made = await read("SU2 4500 ft unter FL370", notes)
    assert list(calls_in(made.workflow)) == [("su2_run_aero", {"altitude_ft": 32500})]


async def test_halfway_is_the_mean_and_not_the_sum(read, microscope_tools):
    sentence = "Move the stage to halfway between x = 120 um, y = -40 um and x = 300 um, y = 100 um"
    notes = noted(sentence, x="120 um + 300 um", y="-40 um + 100 um")
    made = await read(f"Bitte: {sentence}", notes, microscope_tools)
    (offer,) = made.offers or [made]
    assert last_call(offer) == ("move_stage", {"x_um": 210, "y_um": 30})


async def test_the_figures_of_a_midpoint_are_not_visited_in_turn(read, microscope_tools):
    sentence = "Move the stage to the midpoint between (120 um, -60 um) and (380 um, 200 um)"
    notes = noted(sentence, x_um="120, -60, 380, 200")
    assert (await read(f"Bitte: {sentence}", notes, microscope_tools)).workflow is None


@pytest.mark.parametrize("correction", ["no wait,", "scratch that,", "sorry,", "oops,"])
async def test_a_value_that_is_taken_back_is_not_run(read, correction):
    typed = f"tsfc at FL350, {correction} FL390 pls mate"
    made = await read(typed, noted("What is the TSFC at FL390?", "TSFC", altitude="FL390"))
    assert list(calls_in(made.workflow)) == [("pycycle_run_engine", {"altitude_ft": 39000})]
    both = noted("What is the TSFC at FL350 and FL390?", "TSFC", altitude=["FL350", "FL390"])
    assert 'taken back "FL350"' in (await read(typed, both)).question


async def test_a_name_that_two_tools_share_picks_the_usual_one(read):
    sentence = "Run the CFD at Mach 0.76, trimmed at 85% of 76 t, chop chop"
    made = await read(f"Bitte: {sentence}", noted(sentence, Mach="0.76", weight="85% of 76 t"))
    (offer,) = made.offers or [made]
    assert last_call(offer) == ("su2_run_aero", {"mach": 0.76, "weight_kg": 64600})


async def test_the_name_of_a_sums_term_settles_its_place(read):
    sentence = "What is the block fuel for 1400 nmi with 138 * 88 kg + 1.2 t?"
    notes = noted(sentence, "block fuel", range="1400 nmi", freight="1.2 t")
    made = await read("1400 nmi, 138 Leute à 88 kg und 1.2 t Fracht", notes, sets="payload")
    assert last_call(made)[1] == {"range_nmi": 1400, "payload_kg": 13344}


async def test_a_named_method_that_the_restatement_loses_draws_a_question(read):
    notes = noted("Calculate the L/D at FL330", "L/D", altitude="FL330")
    made = await read("Vortex-lattice L/D auf FL330, bitte", notes)
    assert 'no account of "Vortex-lattice"' in made.question


async def test_a_limit_on_the_span_is_no_span(read):
    sentence = "Design a jet with 210 seats, a range of 3200 nmi, and a maximum wing span of 36 m"
    notes = noted(sentence, "design", seats="210", range="3200 nmi", wing_span="36 m")
    made = await read("Diseña: 210 plazas, 3200 nmi, envergadura máxima 36 m", notes)
    assert last_call(made)[1]["max_span_m"] == 36


async def test_what_a_verb_acts_on_is_no_second_job(plan, microscope_tools):
    made = await plan("Focus the microscope", tools=microscope_tools)
    assert made.workflow is None or [step.tool for step in made.workflow.steps] == ["autofocus"]


@pytest.mark.parametrize(
    "wording",
    [
        "0.04 Mach slower than Mach 0.78",
        "Mach 0.78, but 0.04 Mach lower",
        "Mach 0.78, but slower by 0.04",
        "Mach 0.78, but 0.04 less",
    ],
)
@pytest.mark.parametrize(
    "given", [{"Mach": "0.78 + 0.04"}, {"Mach": "0.78", "Mach_change": "0.04"}]
)
async def test_a_decrease_is_taken_off(read, wording, given):
    sentence = f"Block fuel for 900 nmi at {wording}"
    notes = noted(sentence, "block fuel", distance="900 nmi", **given)
    made = await read(f"Bitte: {sentence}", notes, sets="Mach", value="0.78 + 0.04")
    made = made.offers[0] if made.offers else made
    assert last_call(made) == (MISSION, {"range_nmi": 900, "cruise_mach": 0.74})


@pytest.mark.parametrize("written", ["0.78 + 0.04", "0.82", "0.78 - 0.04"])
async def test_a_models_own_plan_does_not_add_a_decrease(plan, scripted_model, written):
    text = "Block fuel for 900 nmi, 0.04 Mach slower than Mach 0.78"
    steps = [step(MISSION, range_nmi="900 nmi", cruise_mach=written)]
    made = await plan(text, model=await scripted_model(planning({text: steps})))
    if "-" in written:
        assert last_call(made)[1]["cruise_mach"] == 0.74
    else:
        assert '"0.04 Mach" is a decrease' in made.question


@pytest.mark.parametrize(
    "sentence",
    ["Does 1500 nmi burn less than 2000 nmi?", "Tell me if 1500 nmi burns less than 2000 nmi"],
)
async def test_two_cases_are_no_difference(read, sentence):
    notes = noted(sentence, "block fuel", distance=["1500 nmi", "2000 nmi"])
    made = await read(f"Bitte: {sentence}", notes, tool=MISSION)
    for plan in made.offers or [made]:
        assert plan.workflow is None or last_call(plan)[1]["range_nmi"] == 2000


async def test_noted_seats_are_not_flown_as_a_load_unasked(read):
    sentence = "Block fuel for 900 nmi with 200 seats for the Lisbon gig"
    notes = noted(sentence, "block fuel", distance="900 nmi", seats="200", gig="Lisbon")
    assert 'I take "seats: 200" for the passengers' in (await read(sentence, notes)).question


async def test_a_field_length_for_a_mission_is_not_given_at_another_mass_unasked(read):
    sentence = "Take-off distance for a 1500 nm mission, for the Lisbon gig"
    notes = noted(sentence, "take-off distance", range="1500 nm", gig="Lisbon")
    made = await read(sentence, notes, tool="field_performance", sets="none of these")
    assert made.workflow is None or "${" in str(made.workflow.steps[-1].arguments)
