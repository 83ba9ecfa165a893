"""The part of an answer that code writes."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agent_mcp.declarations import Chart
from agent_mcp.privacy import redaction
from agent_mcp.runs.record import GateRecord, Review, Run, ValueSource
from agent_mcp.swarm.answers import write_answer, written_assumptions
from agent_mcp.swarm.answers.fact_sheet import fact_sheet
from agent_mcp.swarm.answers.text import plain, visible
from agent_mcp.workflow.format import Gate
from agent_mcp.workflow.gates import judge
from tests.answers import records
from tests.answers.records import label, main_job, run_of, step

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.json"))
"""Runs of the real solvers, as an earlier version stored them."""


async def lines_of(run):
    answer = await write_answer(run)
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)
    return answer.text.splitlines()


def cells(lines):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line[:1] == "|"]


def receipt_of(answer, text):
    return next(
        (each.step, each.field, each.value) for each in answer.receipts if each.text == text
    )


async def test_what_was_asked_for_comes_first_with_its_uncertainty():
    run = main_job(fuel=8412.3, request="Block fuel for 1500 nmi")
    run.steps[2].result["block_fuel_uncertainty_kg"] = 512.3
    lines = await lines_of(run)
    assert lines[0] == "**block fuel: 8,412 kg ± 512 kg**"
    assert lines[1].startswith("- Nseg run mission at range 1,500 nmi: reserve fuel 2,311 kg")
    assert "CM" not in "".join(lines)
    assert receipt_of(await write_answer(run), "8,412 kg") == ("fuel", "block_fuel_kg", 8412.3)


async def test_a_total_uncertainty_is_shown_in_place_of_a_partial_one():
    run = main_job(fuel=8412.3, request="Block fuel for 1500 nmi")
    run.steps[2].result["block_fuel_total_uncertainty_kg"] = 512.3
    run.steps[2].result["block_fuel_uncertainty_kg"] = 2.0
    assert (await lines_of(run))[0].startswith("**block fuel: 8,412 kg ± 512 kg")


async def test_a_longer_name_does_not_ask_for_the_shorter_within_it():
    lines = await lines_of(main_job(request="Reserve fuel and thrust margin?"))
    assert [line.partition(":")[0] for line in lines if line.startswith("**")] == [
        "**reserve fuel",
        "**thrust margin",
    ]


async def test_a_field_or_a_table_that_the_request_names_is_added():
    lines = await lines_of(main_job(request="Pitching moment, and the segments?"))
    assert lines[0].startswith("**CM: -0.")
    assert [row[0] for row in cells(lines)[2:]] == ["taxi", "climb", "cruise"]


async def test_a_request_in_another_language_still_leads_with_the_last_step():
    lines = await lines_of(run_of(*records.two_engines().steps[:2], request="计算1500海里的燃油"))
    assert lines[1] == "- block fuel: 7,627 kg"
    assert "- Run engine at bypass ratio 12: TSFC 0.5572 1/h" in lines


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
async def test_a_record_of_an_earlier_version_is_shown(path):
    run = Run.model_validate_json(path.read_bytes())
    answer = await write_answer(run)
    assert {each.step for each in answer.receipts} >= {step.id for step in run.current_steps}
    assert answer.text.count("\n- assumed ") == 5
    assert written_assumptions(run).count("\n- ") > 5


async def test_the_declared_assumptions_are_shown_and_the_rest_counted():
    run = run_of(records.mission())
    others = [{"name": name, "value": 2, "source": "usual"} for name in ("range", "hold")]
    run.steps[0].result["assumptions"][:0] = others
    run.steps[0].key_assumptions = ["payload_kg", "range"]
    lines = await lines_of(run)
    assert [line for line in lines if "assumed" in line] == [
        "- assumed payload: 14,250 kg (150 seats at 95 kg each)",
        "- 2 more assumed: see the report, or `agent-mcp runs show 800-ab12 --assumptions`",
    ]
    assert "- hold: 2 (usual)" in written_assumptions(run)


async def test_of_two_tools_that_assume_one_thing_the_last_is_shown():
    run = main_job()
    run.steps[0].result["assumptions"] = [{"name": "payload_kg", "value": 9000}]
    run.steps[1].result["assumptions"] = []
    run.steps[2].key_assumptions = ["payload_kg"]
    (line,) = (line for line in await lines_of(run) if line.startswith("- assumed"))
    assert "14,250 kg" in line


async def test_a_source_that_is_a_tool_is_given_by_its_method_and_the_last_file_is_named():
    run = run_of(*records.two_engines().steps[:2])
    engine, flown = run.steps
    engine.result["method"] = "A cycle at 1.5 bar. Much more follows."
    flown.result |= {"deck_source": "run_engine", "cpacs_path": "/data/flown.xml"}
    engine.carries = flown.carries = ["cpacs_path"]
    lines = await lines_of(run)
    assert "- deck source: A cycle at 1.5 bar" in lines
    assert [line for line in lines if ".xml" in line] == ["Returned file: /data/flown.xml"]


async def test_each_side_of_a_comparison_names_its_own_source():
    run = records.two_engines()
    for engine, flown, method in zip(
        run.steps[::2], run.steps[1::2], ("Geared", "Direct"), strict=True
    ):
        engine.result["method"], flown.result["deck_source"] = method, "run_engine"
    lines = await lines_of(run)
    assert "- bypass ratio 12: deck source: Geared" in lines
    assert "- bypass ratio 6: deck source: Direct" in lines


async def test_the_models_reading_and_its_own_values_open_the_answer():
    sources = [
        ValueSource(step="fuel", name="range_nmi", value=1012, source="proposed", text="to Lisbon"),
        ValueSource(
            step="fuel", name="num_passengers", value=153, source="worked out", text="0.85 * 180"
        ),
    ]
    lines = await lines_of(
        run_of(records.mission(), reading="Read as: a mission.", sources=sources)
    )
    assert lines[:2] == [
        "Read as: a mission.",
        "**Assumed by the model:** range 1,012 nmi for “to Lisbon”",
    ]
    assert "- passengers 153, worked out as 0.85 * 180" in lines


async def test_a_comparison_has_its_differences_and_is_named_by_what_differs_upstream():
    lines = await lines_of(records.two_engines())
    assert lines[0] == (
        "**block fuel: 7,627 kg at bypass ratio 12 → 7,983 kg at bypass ratio 6, up 355 kg (4.7%)**"
    )
    assert cells(lines)[0] == ["quantity", "bypass ratio 12", "bypass ratio 6", "change"]


async def test_a_call_does_not_inherit_the_arguments_of_its_tools_last_call():
    first = records.mission("first", num_passengers=100)
    first.result["cpacs_path"] = "/data/first.xml"
    lines = await lines_of(run_of(first, records.mission(cpacs_path="/data/first.xml")))
    assert cells(lines)[0][1:3] == ["passengers 100", "passengers not given"]


async def test_two_tools_with_one_result_are_compared():
    run = run_of(records.mission(), records.mission("other", 8105.9, "aviary"), request="Fuel?")
    answer = await write_answer(run)
    assert "8,412 kg in nseg run mission → 8,106 kg in aviary, down 306 kg (3.6%)" in answer.text
    both = "block_fuel_kg − other.block_fuel_kg"
    assert receipt_of(answer, "306 kg") == ("fuel", both, pytest.approx(306.4))


async def test_a_study_is_in_order_and_its_failures_and_warnings_name_their_rows():
    run = records.study(limit=8000)
    run.steps[4].result, run.steps[4].error = None, "Too heavy to climb."
    run.steps[8].result["warnings"] = ["Near buffet."]
    run.steps.reverse()
    lines = await lines_of(run)
    header, _, *rows = cells(lines)
    assert header[:3] == ["range (nmi)", "cruise Mach", "block fuel (kg)"]
    assert [row[:2] for row in rows] == [
        [distance, mach]
        for distance in ("500", "1,000", "1,500")
        for mach in ("0.74", "0.78", "0.82")
    ]
    assert rows[4][2] == "–"
    assert (
        lines[1] == "- nseg run mission at range 1,000 nmi, cruise Mach 0.78: Too heavy to climb."
    )
    assert "- range 1,500 nmi, cruise Mach 0.82: Near buffet." in lines
    assert lines[3].startswith(
        "**FAILED** gate “fuel budget” at 2 of 9 points: block fuel 9,175 kg at range 1,500 nmi, "
        "cruise Mach 0.82, 1,175 kg over 8,000 kg; "
    )
    assert lines[-1] == "Called: nseg run mission 9 times (1 failed)."


@pytest.mark.parametrize(
    ("fuel", "line"),
    [
        (8068.2, "**FAILED** gate “fuel budget”: block fuel 8,068 kg, 1,068 kg over 7 t"),
        (7000.04, "**FAILED** gate “fuel budget”: block fuel 7,000.04 kg, 0.04 kg over 7 t"),
        (7000.0, "Passed gate “fuel budget”: block fuel 7,000 kg, exactly at 7 t"),
        (6500.0, "Passed gate “fuel budget”: block fuel 6,500 kg, 500 kg under 7 t"),
    ],
)
async def test_a_gate_leads_with_its_margin(fuel, line):
    assert (await lines_of(main_job(fuel=fuel, limit=7000, request="Is it under 7 t?")))[0] == line


async def test_a_gate_on_another_result_names_that_result():
    run = records.airliner()
    gate = Gate(name="fits", value="fuel.takeoff_mass_kg", max="${weights.mtow_kg}")
    run.gates = [judge(gate, {each.id: each.result for each in run.steps})]
    answer = await write_answer(run)
    assert answer.text.startswith(
        "Passed gate “fits”: take-off mass 63,565 kg, 4,898 kg under MTOW 68,463 kg"
    )
    assert receipt_of(answer, "68,463 kg")[:2] == ("weights", "mtow_kg")


async def test_a_gate_without_a_number_says_what_it_saw():
    gates = [
        records.fuel_gate(9000, {"fuel": None}),
        GateRecord(name="span", passed=False, max=36),
        GateRecord(
            name="sound", passed=False, value="fuel.ok", equals=True, observed={"fuel": False}
        ),
    ]
    assert (await lines_of(run_of(records.mission(), gates=gates)))[:3] == [
        "- **FAILED** gate “fuel budget”: block fuel missing, must be at most 9,000 kg",
        "- **FAILED** gate “span”: its value is missing",
        "- **FAILED** gate “sound”: ok no, must be yes",
    ]


async def test_reviews_convergence_and_unusable_figures_are_told():
    run = main_job()
    run.steps[0].title = "aerodynamics"
    run.steps[0].result |= {"converged": False, "unusable": ["It has stalled."]}
    run.steps[0].review = Review(
        verdict="needs_finer_mesh", confidence=1, observations=["No peak"], recommendation="Refine"
    )
    lines = await lines_of(run)
    assert lines[1] == "- aerodynamics: Its figures must not be relied on. It has stalled."
    assert "- aerodynamics did not converge." in lines
    assert "- The review of aerodynamics says: needs finer mesh. No peak. Refine." in lines
    assert "(not converged; reviewed as needs finer mesh, by numeric checks only)" in lines[-1]


async def test_an_unusable_figure_is_shown_after_its_reason_and_has_no_margin():
    run = main_job(fuel=6500.0, limit=7000, request="Block fuel")
    records.stall(run.steps[2])
    run.gates[0].passed, run.gates[0].unusable = False, ["fuel"]
    lines = [line for line in await lines_of(run) if line]
    assert lines[1:4] == [
        "- nseg run mission: Its figures must not be relied on. It has stalled.",
        "**FAILED** gate “fuel budget”: block fuel 6,500 kg cannot be judged, "
        "because it rests on an unusable result",
        "**block fuel: 6,500 kg** (UNUSABLE)",
    ]
    assert lines[-1].endswith("nseg run mission once (unusable).")


async def test_an_unusable_row_is_marked_and_has_no_difference():
    run = records.two_engines()
    records.stall(run.steps[3])
    lines = await lines_of(run)
    assert [row[-1] for row in cells(lines)[2:]] == ["–", "UNUSABLE"]
    assert "355 kg" not in "".join(lines)


async def test_an_uncertainty_stands_beside_its_figure_in_gates_and_tables():
    run = records.study(limit=9000)
    for each in run.steps:
        each.result["block_fuel_uncertainty_kg"] = 400.0
    lines = await lines_of(run)
    assert "block fuel 9,175 kg ± 400 kg at range" in lines[0]
    assert cells(lines)[-1][2] == "9,175 ± 400"


@pytest.mark.parametrize("data", ["spectrum", None])
async def test_a_charted_curve_does_not_bury_the_other_results(data):
    curve = {"wavelength_nm": list(range(700, 800)), "counts": [7] * 100}
    charts = [Chart(title="Spectrum", data=data, x="wavelength_nm", y=["counts"])]
    alone = {data: curve} if data else curve
    lines = await lines_of(run_of(step("s", "scan", {}, alone | {"peak_nm": 780}, charts=charts)))
    assert lines[0] == "Scan: peak: 780 nm"
    assert "701" in str(await lines_of(run_of(step("s", "scan", {}, alone, charts=charts))))


async def test_what_is_left_out_is_counted_or_named():
    failed = (step(f"s[{n}]", "t", {}, error="No.", point={"n": n}) for n in range(50))
    assert (await lines_of(run_of(*failed)))[11:13] == ["- and 40 more in the report", ""]


async def test_a_wide_table_keeps_the_columns_that_are_asked_for_or_start_with_null():
    row = dict.fromkeys([*"bcdefghjkl", "gain_db", "drift_um"], 1)
    wide = step("1", "read", {}, {"result": [row | {"c": None}, row]})
    lines = await lines_of(run_of(wide, request="What is the drift?"))
    header, _, first, second = cells(lines)
    assert header == [*"bcdefghjk", "drift (µm)"]
    assert (first[1], second[1]) == ("missing", "1")
    assert [line for line in lines if line.startswith("The report also has the columns l, gain")]


async def test_two_objects_with_the_same_quantities_are_compared():
    answer = await write_answer(records.what_if())
    lines = answer.text.splitlines()
    assert lines[:2] == [
        "**block fuel: 8,142 kg (baseline) → 7,971 kg (changed), down 171 kg (2.1%)**",
        "- What if at span +10%: block fuel change -2.104%",
    ]
    assert cells(lines)[0] == ["quantity", "baseline", "changed", "change"]
    assert ["OEW", "38,864 kg", "39,720 kg", "up 857 kg (2.2%)"] in cells(lines)
    assert receipt_of(answer, "39,720 kg") == ("1", "changed.oew_kg", 39720.4)
    assert receipt_of(answer, "-2.104%")[2] == pytest.approx(-0.02104)


async def test_rows_about_parameters_have_their_plain_names_and_units():
    changes = [
        {"parameter": "span_m", "before": 34.1, "after": 37.51},
        {"parameter": "aspect_ratio", "before": 9.5, "after": 11.495},
    ]
    effects = [{"parameter": "span_m", "block_fuel_change_frac": -0.0021}]
    result = {"changes": changes, "sensitivities": effects, "active": ["span_m"]}
    labels = {name: label(name, headline=True) for name in result} | {"span_m": label("span", "m")}
    lines = await lines_of(run_of(step("1", "change", {}, result, labels=labels)))
    assert cells(lines)[2:4] == [["span", "34.1 m", "37.51 m"], ["aspect ratio", "9.5", "11.49"]]
    assert cells(lines)[4::2] == [["parameter", "block fuel change"], ["span", "-0.21%"]]
    assert "- active: span" in lines


async def test_a_gate_on_a_fraction_is_in_per_cent_throughout():
    run = records.what_if()
    gate = Gate(name="saves", value="study.block_fuel_change_frac", max=-0.03)
    run.steps[0].id = "study"
    run.gates = [judge(gate, {"study": run.steps[0].result})]
    assert (await lines_of(run))[0].endswith("change -2.104%, 0.896% over -3%")


async def test_a_solvers_noise_is_no_change():
    run = run_of(records.mission("a", 8000.0001), records.mission("b", 8000.0, load=2))
    assert (await lines_of(run))[0].endswith(", no change**")


async def test_a_declared_result_that_is_null_is_said_to_be_missing():
    run = run_of(records.mission(), request="Block fuel")
    run.steps[0].result["block_fuel_kg"] = None
    assert (await lines_of(run))[0] == "**block fuel: missing**"


async def test_an_error_that_names_its_tool_is_not_led_by_it_again():
    run = run_of(step("1", "set_beam", error="set_beam: 8000 kV is too high."))
    assert (await lines_of(run))[:2] == ["Failed:", "- set beam: 8000 kV is too high."]


async def test_a_solvers_figures_are_rounded_and_a_short_reading_is_not():
    labels = {"outputs": label("outputs", headline=True)}
    solved = {"outputs": {"width": 4.47214, "fuel": 5664.24512}, "units": {"width": "m"}}
    read = {"x_um": 12345.67, "y_um": 5664.24512}
    text = "\n".join(
        await lines_of(
            run_of(step("1", "solve", {}, solved, labels=labels), step("2", "read", {}, read))
        )
    )
    assert "width: 4.472 m\n- outputs, fuel: 5,664\n" in text
    assert "x: 12,345.67 µm; y: 5,664.2 µm" in text


async def test_tools_that_declare_nothing_are_shown_in_order_and_counted():
    assert [line for line in await lines_of(records.instrument()) if line][:5] == [
        "Move stage at x 12.5 µm: position, x: 12.5 µm; position, y: -3.25 µm",
        "Get temperature: 21.73",
        "Read status: “Beam current 48.2 pA, spot size 0.31 nm, 7 frames”",
        "List devices: stage, camera",
        "Read gauge: column pressure: 2.4e-07 Pa",
    ]
    lines = await lines_of(records.particles())
    assert "Measure at particle 3: “Diameter: 11800 nm”" in lines
    assert lines[-1] == "Called: move stage once, acquire image once, measure 4 times."


async def test_a_warning_given_twice_stays_with_its_row():
    run = records.two_engines()
    run.steps[1].result["warnings"] = ["Near buffet."] * 2
    assert "- bypass ratio 12: Near buffet." in await lines_of(run)


@pytest.mark.parametrize("count", [2, 3])
async def test_readings_that_name_themselves_share_no_row_or_column(count):
    names = ["inlet", "outlet", "wall"][:count]
    steps = (
        step(f"s[{n}]", "read", {}, {"name": name, "value": 300 + n, "unit": "K"}, point={"n": n})
        for n, name in enumerate(names)
    )
    text = "\n".join(await lines_of(run_of(*steps)))
    assert all(name in text for name in names)
    assert "up 1" not in text


@pytest.mark.parametrize(
    ("bound", "seen", "words"),
    [
        ({"equals": 5000}, 5000.04, "5,000.04 kg, must be 5,000 kg"),
        ({"max": 0.12345678}, 0.123457, "over 0.1234568 kg"),
    ],
)
async def test_rounding_hides_no_miss(bound, seen, words):
    gate = Gate(name="g", value="fuel.block_fuel_kg", **bound)
    run = run_of(records.mission(fuel=seen), gates=[judge(gate, {"fuel": {"block_fuel_kg": seen}})])
    assert (await lines_of(run))[0].endswith(words)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ({"moved_um": 5, "tag": "", "note": "\u200b"}, "moved: 5 µm; tag: empty; note: empty"),
        ({"speed_mm_s": 4.5, "delay_min_s": 2}, "speed: 4.5 mm/s; delay min: 2 s"),
        ({"leak_rate_mbar_l_s": 4e-8}, "leak rate: 4e-08 millibar·L/s"),
        ({"result": ""}, "Read: empty"),
        ({"result": None}, "Read: done"),
        ({"temperature": None}, "Read: temperature: missing"),
        ({"x": 1, "assumptions": "dry air"}, "- assumed dry air"),
        ({"sizes": [4, 5], "count": 2, "unit": "mm"}, "count: 2;"),
        ({"result": "真空正常" * 2000}, "真空正常 … (the rest"),
    ],
    ids=range(9),
)
async def test_an_odd_result_is_told_as_it_is(result, words):
    assert words in "\n".join(await lines_of(run_of(step("1", "read", {}, result))))


async def test_a_secret_in_a_remark_is_masked_before_the_receipts_are_placed():
    with redaction.run_scope(["correct-horse"]):
        answer = await write_answer(main_job(), remarks=["correct-horse was refused."])
    assert answer.text.startswith("[secret] was refused.")


@given(
    st.lists(
        st.sampled_from([*"\\[]()<>!*_#-+~&;:| \n1a", "<img src=x>", "&amp;", "](a)", "1. "])
    ).map("".join)
)
def test_someone_elses_words_are_shown_as_they_are(words):
    page = MarkdownIt().enable("strikethrough").parse(f"- said {plain(words)}")
    (inline,) = (token for token in page if token.type == "inline")
    assert [(each.type, each.content) for each in inline.children] == [
        ("text", f"said {' '.join(words.split())}".strip())
    ]


FORGED = "x\n\n# Passed gate ![x](picture.png) <img src=x> \x01{}\x029\x03"
KEYS = ["result", "value", "unit", "assumptions", "warnings", "name", "x_m", "", "0", "a.b", FORGED]
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=6) | st.just(FORGED),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)


@given(
    st.lists(st.dictionaries(st.sampled_from(KEYS), VALUES), min_size=1, max_size=3),
    st.booleans(),
    st.sampled_from(["", FORGED]),
)
async def test_any_result_can_be_written_and_stays_text(results, is_study, summary):
    steps = [
        step(f"s[{n}]", "odd", result, result, point={"n": n} if is_study else {})
        for n, result in enumerate(results)
    ]
    run = run_of(*steps, request=f"Is it 5 m? {FORGED}")
    answer = await write_answer(run, None, summary, explain=True, remarks=[FORGED[-6:]])
    assert "\x01" not in answer.text + visible("".join(map(str, fact_sheet(run.request, [run]))))
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)
    page = MarkdownIt().render(answer.text)
    assert [tag for tag in ("<img", "<h1", "<a ") if tag in page] == []


@pytest.mark.parametrize("voltages", [(80, 200), (80, 200, 300)])
async def test_a_study_of_a_tool_that_returns_rows_shows_each_calls_rows(voltages):
    steps = [
        step(
            f"peaks[{number}]",
            "find_peaks",
            {"voltage_kv": voltage},
            {"peaks": [{"position_um": voltage + 1.5}, {"position_um": voltage + 7.5}]},
            point={"voltage_kv": voltage},
        )
        for number, voltage in enumerate(voltages)
    ]
    header, _, *rows = cells(await lines_of(run_of(*steps, request="Find the peaks")))
    assert header == ["voltage (kV)", "position (µm)"]
    assert rows == [[str(each), str(each + peak)] for each in voltages for peak in (1.5, 7.5)]


async def test_what_is_nested_in_a_row_is_shown_or_else_named():
    row = {"name": "a", "position": {"x_um": 1.5}, "size_um": [2, 3], "outline": [*range(50)]}
    lines = await lines_of(run_of(step("1", "find", {}, {"particles": [row]}), request="Where?"))
    assert cells(lines)[::2] == [["name", "position, x (µm)", "size (µm)"], ["a", "1.5", "2, 3"]]
    assert "The report also has the columns outline." in lines


@pytest.mark.parametrize(("limit", "is_close"), [(8300, True), (7700, True), (8500, False)])
async def test_a_gate_says_when_its_margin_is_within_the_uncertainty(limit, is_close):
    run = main_job(fuel=8000, limit=limit)
    run.steps[-1].result["block_fuel_uncertainty_kg"] = 400.0
    assert (await lines_of(run))[0].endswith(", which is within the uncertainty") == is_close


async def test_a_name_that_only_sets_a_limit_does_not_lead_the_results():
    run = records.what_if()
    study, run.request = run.steps[0], "Optimise it with span under 42 m"
    study.id, study.arguments = "study", {"max_span_m": 42}
    study.labels["max_span_m"] = label("span limit", "m")
    study.result["span_m"] = 41.9
    run.gates = [judge(Gate(name="fits", value="study.span_m", max=42), {"study": study.result})]
    gate, _, lead, *_ = await lines_of(run)
    assert "span 41.9" in gate
    assert lead.startswith("**block fuel: 8,142 kg (baseline) → 7,971 kg (changed)")


async def test_a_value_that_one_step_was_given_is_no_assumption_of_the_next():
    assumed = [{"name": "design range", "value": 2800, "unit": "nmi", "source": "as it was"}]
    labels = {"range_nmi": label("design range", "nmi")}
    later = step("2", "optimise", {}, {"assumptions": assumed}, key_assumptions=["design range"])
    assert "assumed design range" in "".join(await lines_of(run_of(later)))
    first = step("1", "size", {"range_nmi": 2800}, {"mass": 1}, labels=labels)
    run = run_of(later, first)
    assert "assumed design range" in "".join(await lines_of(run))
    run.sources = [
        ValueSource(step="1", name="range_nmi", value=2800, source="quoted", text="2800")
    ]
    assert "assumed design range" not in "".join(await lines_of(run))
