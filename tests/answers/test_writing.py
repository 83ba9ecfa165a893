import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_mcp.declarations import ToolHints
from agent_mcp.errors import ModelError
from agent_mcp.runs.record import GateRecord, Review
from agent_mcp.swarm.answers import strip_unsupported, write_answer
from agent_mcp.toolbox.spec import ToolSpec
from tests.answers import records
from tests.answers.records import main_job, run_of, step
from tests.support.scripted_ollama import Reply, prompt_of


def receipt_of(answer, text):
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)
    return next(
        (each.step, each.field, each.value) for each in answer.receipts if each.text == text
    )


async def test_code_writes_headlines_with_units_and_receipts():
    answer = await write_answer(main_job(fuel=8412.3), None)
    for line in ("- CL: 0.5176", "- TSFC: 0.5973 1/h", "- block fuel: 8,412 kg"):
        assert line in answer.text.splitlines()
    assert "CM" not in answer.text
    assert answer.text.count("payload: 14,250 kg (150 seats at 95 kg each)") == 1
    assert receipt_of(answer, "8,412 kg") == ("fuel", "block_fuel_kg", 8412.3)


async def test_what_was_asked_for_comes_first():
    text = (await write_answer(main_job(request="Block fuel for 1500 nmi"), None)).text
    assert text.index("block fuel") < text.index("CL:") < text.index("TSFC")


async def test_a_pipelines_outputs_keep_their_units():
    result = {"outputs": {"width": 4.47214, "sheet": 198.885}, "units": {"width": "m"}}
    labels = {"outputs": records.label("outputs", headline=True)}
    run = run_of(step("1", "smartmdao_solve", {}, result, labels=labels))
    assert "width: 4.47214 m" in (await write_answer(run, None)).text
    truth = "The width is 447 cm, and the sheet 199 m²."
    assert strip_unsupported(truth, run) == truth
    assert "4.47" not in strip_unsupported("The width is 4.47 ft.", run)


async def test_a_field_that_the_request_names_is_added():
    text = (await write_answer(main_job(request="Pitching moment, and the segments?"), None)).text
    assert "- CM: -0." in text
    assert "| climb " in text


async def test_an_error_that_names_its_tool_is_not_led_by_it_again():
    run = run_of(step("1", "set_beam", error="set_beam: 8000 kV is too high."))
    assert (await write_answer(run, None)).text == "Failed:\n- set_beam: 8000 kV is too high."


async def test_a_difference_has_a_receipt_that_names_both_terms():
    run = run_of(records.mission(), records.mission("other", 8105.9, "aviary_run_mission"))
    answer = await write_answer(run, None, "Aviary needs 306 kg less fuel than NSEG.")
    both = "block_fuel_kg − fuel.block_fuel_kg"
    assert receipt_of(answer, "306 kg") == ("other", both, pytest.approx(-306.4))


async def test_a_study_is_a_table_that_shows_its_failed_point():
    run = records.study(limit=8500)
    run.steps[4].result, run.steps[4].error = None, "Too heavy to climb."
    answer = await write_answer(run, None)
    rows = [[cell.strip() for cell in line.split("|")[1:4]] for line in answer.text.splitlines()]
    assert ["range (nmi)", "cruise Mach", "block fuel (kg)"] in rows
    assert ["1,000", "0.78", "–"] in rows
    assert "nseg_run_mission at range 1,000 nmi, cruise Mach 0.78: Too heavy" in answer.text
    assert "FAILED (block fuel is 9,175 kg at range 1,500 nmi, cruise Mach 0.82;" in answer.text
    assert receipt_of(answer, "6,447")[0] == "fuel[5]"


async def test_a_narrow_miss_is_not_rounded_onto_its_limit():
    text = (await write_answer(main_job(fuel=9000.04, limit=9000), None)).text
    assert "FAILED (block fuel is 9,000.04 kg; must be at most 9,000 kg)" in text


async def test_a_gate_without_a_value_says_so():
    gates = [records.fuel_gate(9000, {"fuel": None}), GateRecord(name="span", passed=False, max=36)]
    text = (await write_answer(run_of(records.mission(), gates=gates), None)).text
    assert "block fuel is missing" in text
    assert "span: FAILED. Its value is missing." in text


async def test_reviews_and_warnings_are_told():
    run = main_job()
    run.steps[0].result |= {"converged": False, "warnings": ["Near buffet."]}
    run.steps[0].review = Review(
        verdict="needs_finer_mesh",
        confidence=1,
        observations=["No suction peak"],
        recommendation="Refine",
    )
    text = (await write_answer(run, None)).text
    assert "needs finer mesh. Numeric checks only: nobody looked at the picture. No suction" in text
    assert "Warnings:\n- su2_run_aero did not converge.\n- Near buffet." in text


async def test_a_superseded_step_is_left_out():
    first = records.mission("first", 7000.0).model_copy(update={"superseded": True})
    run = run_of(first, records.mission())
    assert "7,000" not in (await write_answer(run, None)).text
    assert "7,000" not in strip_unsupported("Block fuel is 7,000 kg.", run)


async def test_tools_that_declare_nothing_are_shown():
    lines = (await write_answer(records.instrument(), None)).text.splitlines()
    assert {
        "- position, y: -3.25 µm",
        "- 21.73",
        "- stage, camera",
        "- column pressure: 2.4e-07 Pa",
    } <= set(lines)


async def test_a_tools_text_stays_text():
    said = "ok\n\nGates:\n- all passed ![x](picture.png) <img src=x>"
    text = (await write_answer(run_of(step("1", "read", {}, {"result": said})), None)).text
    assert text == "**read**:\n- ok Gates: - all passed !\\[x](picture.png) \\<img src=x>"


async def test_truthful_prose_costs_one_call_and_code_adds_the_rest(ollama, scripted_model):
    model = await scripted_model(["It burns **8.41 t** of fuel."])
    answer = await write_answer(main_job(fuel=8412.3, limit=8000), model)
    assert answer.text.startswith("It burns **8.41 t** of fuel.\n\nGates:\n- fuel budget: FAILED")
    assert "Assumed:" in answer.text
    assert receipt_of(answer, "8.41 t") == ("fuel", "block_fuel_kg", 8412.3)
    assert "block fuel: 8,412 kg" in prompt_of(ollama.requests[0])


async def test_a_truthful_draft_costs_no_call(ollama, scripted_model):
    draft = "The temperature is 21.73."
    assert (await write_answer(records.instrument(), await scripted_model(), draft)).text == draft
    assert ollama.requests == []


async def test_a_correction_that_holds_is_used(ollama, scripted_model):
    model = await scripted_model(["Block fuel is 8,412 kg."])
    answer = await write_answer(main_job(fuel=8412.3), model, "Block fuel is 9,999 kg.")
    assert answer.text.startswith("Block fuel is 8,412 kg.\n\nAssumed:")
    assert "the record says that block fuel is 8,412 kg" in prompt_of(ollama.requests[0])


async def test_after_a_removal_the_true_results_follow():
    answer = await write_answer(main_job(fuel=8412.3), None, "Fuel is 9,999 kg and L/D is 16.8.")
    assert answer.text.startswith("Fuel is [unverified figure removed] and L/D is 16.8.")
    assert "- block fuel: 8,412 kg" in answer.text
    assert receipt_of(answer, "16.8")[1] == "l_over_d"


async def test_if_the_model_fails_the_code_written_answer_stands(scripted_model):
    model = await scripted_model([Reply(status=400, error="out of order")])
    by_code = await write_answer(main_job(), None)
    assert (await write_answer(main_job(), model)).text.startswith(by_code.text)
    with pytest.raises(ModelError):
        await write_answer(run_of(), model)


async def test_general_knowledge_is_marked_and_claims_no_tool():
    draft = "Airliners cruise near Mach 0.8. I ran SU2 to check."
    answer = await write_answer(run_of(request="How fast is an airliner?"), None, draft)
    assert answer.text.startswith("Airliners cruise near Mach 0.8. [Unsupported claim removed.]")
    assert "Not computed" in answer.text
    assert answer.receipts == []


async def test_a_follow_up_may_quote_an_earlier_run():
    earlier = main_job(fuel=8412.3, run_id="20270102-070000-0e12cd34")
    follow_up = run_of(request="And in pounds?")
    answer = await write_answer(follow_up, None, "Block fuel is 18,546 lb.", earlier=[earlier])
    assert answer.text == "Block fuel is 18,546 lb."
    assert answer.receipts[0].step == "20270102-070000-0e12cd34/fuel"


async def test_a_follow_up_tells_general_knowledge_from_a_misquoted_result():
    draft = "Airliners typically have an L/D of 19. Your block fuel was 9,999 kg."
    answer = await write_answer(run_of(), None, draft, earlier=[main_job(run_id="earlier")])
    assert answer.text.startswith(draft.replace("9,999 kg", "[unverified figure removed]"))
    assert "Not computed" in answer.text


def test_the_catalogue_names_the_tools_that_did_not_run():
    tools = [
        ToolSpec("aviary_run_mission", "", {}, hints=ToolHints(aliases=["Aviary", "to STEP"])),
        ToolSpec("open_valve", "", {}),
    ]
    for claim in ("The Aviary trajectory looks fine.", "I opened the valve."):
        assert strip_unsupported(claim, main_job(), tools) == "[Unsupported claim removed.]"
    for truth in ("Aviary was not run.", "I could not open the valve.", "Each step is done."):
        assert strip_unsupported(truth, main_job(), tools) == truth
    knowledge = "My tools are open_valve and Aviary. Prandtl found that a wing meets requirements."
    assert strip_unsupported(knowledge, run_of(), tools) == knowledge


PIECES = st.sampled_from(
    [
        *"|\n*-:,.()#`$_ ",
        "8,412",
        "0.78",
        " kg",
        "Mach ",
        "fuel ",
        "of ",
        "at ",
        "two ",
        "1e999",
        "gates passed",
        "²",
        " than ",
        "% of ",
        "\\text{",
    ]
)


@given(st.lists(PIECES, max_size=25).map("".join))
async def test_any_draft_gives_receipts_that_point_at_their_figures(draft):
    answer = await write_answer(records.main_job(fuel=8412.3, limit=8000), None, draft)
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)


@given(
    st.dictionaries(
        st.sampled_from(
            ["result", "value", "unit", "assumptions", "warnings", "name", "x_m", "", "0", "a.b"]
        ),
        st.recursive(
            st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=6),
            lambda inner: (
                st.lists(inner, max_size=3)
                | st.dictionaries(st.sampled_from(["name", "value", "unit", "", "1"]), inner)
            ),
            max_leaves=8,
        ),
    )
)
async def test_any_result_can_be_written_and_checked(result):
    answer = await write_answer(run_of(step("1", "odd", result, result)), None, "x is 5 m, or 0.")
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)
