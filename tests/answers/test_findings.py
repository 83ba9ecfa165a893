"""What code concludes from a record, with no model."""

import pytest

from agent_mcp.declarations import Chart, Reason, ToolHints
from agent_mcp.runs.fields import Field
from agent_mcp.swarm.answers import write_answer
from agent_mcp.swarm.answers.comparing import Comparison
from agent_mcp.swarm.answers.fact_sheet import fact_sheet
from agent_mcp.swarm.answers.facts import Fact, calculated
from agent_mcp.swarm.answers.text import visible
from agent_mcp.toolbox.labels import meanings_of
from agent_mcp.toolbox.spec import ToolSpec
from tests.answers import records
from tests.answers.records import main_job, reading, run_of, step

SEGMENTS = Chart(title="Fuel", data="segments", y=["fuel_kg"], total="block_fuel_kg")


async def explained(run, **options):
    answer = await write_answer(run, explain=True, **options)
    assert all(answer.text[each.start : each.end] == each.text for each in answer.receipts)
    return [line[2:] for line in answer.text.partition("From the record:\n")[2].splitlines()]


def sweep(*fuels):
    points = ({"cruise_mach": 0.7 + n / 1000} for n in range(len(fuels)))
    steps = (records.mission(f"f[{n}]", fuels[n], point=each) for n, each in enumerate(points))
    return run_of(*steps, request="Block fuel")


@pytest.mark.parametrize(
    ("run", "finding"),
    [
        (records.two_engines(), "With bypass ratio up, block fuel goes down"),
        (sweep(8300, 8000, 8500), "Block fuel is lowest in between"),
        (sweep(8300, *[8000] * 70, 8100, 7000), "With cruise Mach up, block fuel goes down"),
        (sweep(8000, 8001, 8002), "With cruise Mach up, block fuel hardly changes"),
        (main_job(fuel=8412.3, limit=8000), "The requirement is not met"),
        (records.study(limit=8000), "The requirement is met in only some cases"),
        (records.what_if(), "Block fuel goes down"),
        (reading("Under 1 mbar?", "Pressure 90 Pa"), "Pressure is below the figure in the request"),
        (reading("Safe?", "Load 2 kN, rating 900 N"), "Load is above the “rating” figure"),
        (
            reading("", "Max stress 3 MPa, allowable 2 MPa"),
            "Max stress is above the “allowable” figure",
        ),
        (reading("", "Loop 9 mA, range 4-20 mA"), "Loop is above the “range, from” figure"),
        (reading("", "Gap 1 mm", "Gap 600 um"), "Gap falls from one reading to the next"),
        (
            run_of(step("1", "read", {}, {"sample_temp_k": 6.8, "set_point_k": 4.2})),
            "Sample temp is above the “set point” figure",
        ),
    ],
)
async def test_code_draws_the_conclusion(run, finding):
    assert (await explained(run))[0].partition(": ")[0] == finding


async def test_a_limit_is_set_against_its_own_reading_and_a_tolerance_against_none():
    text = "Yield 212 MPa, UTS 498 MPa. Yield min 215 MPa, UTS min 490 MPa, tolerance 5 MPa."
    assert [line.partition(": ")[0] for line in await explained(reading("Pass?", text))] == [
        "Yield is below the “Yield min” figure",
        "UTS is above the “UTS min” figure",
    ]


async def test_a_limit_in_brackets_belongs_to_the_reading_before_it():
    text = "COLUMN 3.1E-05 Pa OK (max 1.0E-04) | GUN 4.0E-07 Pa WARN (max 1.0E-07)"
    assert [line.partition(": ")[0] for line in await explained(reading("Why amber?", text))] == [
        "COLUMN is below the “max” figure",
        "GUN is above the “max” figure",
    ]


@pytest.mark.parametrize(
    ("angle", "tolerance", "side"),
    [
        (18.4, {"tolerance_deg": 0.1}, "outside"),
        (24.9, {"tolerance_deg": 0.1}, "within"),
        (24.0, {"tolerance_percent": 5}, "within"),
        (24.0, {"tolerance_percent": 3}, "outside"),
    ],
)
async def test_a_miss_of_a_set_point_is_judged_by_its_tolerance(angle, tolerance, side):
    result = {"requested_deg": 25, "alpha_deg": angle, **tolerance, "status": "STOPPED"}
    miss, status = await explained(run_of(step("1", "tilt", {}, result)))
    assert miss.startswith(f"Alpha is below the “requested” figure, {side} the tolerance: ")
    assert status == "The tool gives its own verdict: status: “STOPPED” from tilt."


async def test_a_limit_or_a_tolerance_of_another_quantity_is_not_borrowed():
    assert await explained(reading("Why?", "Exposure 40 ms (max 3 retries)")) == []
    result = {"temperature_k": 30, "temp_set_point_k": 25, "humidity_tolerance_percent": 25}
    assert "the tolerance" not in " ".join(await explained(run_of(step("1", "read", {}, result))))


async def test_the_rows_of_a_log_have_a_trend_and_their_times_have_none():
    rows = [{"minutes_ago": 30 - 10 * n, "pressure_pa": 1 + n} for n in range(3)]
    (trend,) = await explained(run_of(step("1", "read", {}, {"history": rows})))
    assert trend.startswith("History, pressure rises from one reading to the next: ")


async def test_too_many_readings_have_no_highest():
    assert await explained(reading("Peak?", [*range(400)])) == []


async def test_an_unusable_result_is_in_no_trend():
    run = sweep(8000, 8400, 5000)
    records.stall(run.steps[2])
    assert (await explained(run))[0].startswith("With cruise Mach up, block fuel goes up: ")


async def test_a_reason_is_given_only_where_the_record_bears_it_out():
    run = records.two_engines()
    run.steps[0].reasons = [
        Reason(of=["bpr"], lowers=["TSFC"], text="A slow jet wastes less."),
        Reason(of=["bpr"], raises=["block fuel"], text="A large fan is heavy."),
        Reason(of=["range"], raises=["block fuel"], text="It is further."),
        Reason(of=["TSFC"], raises=["block fuel"], text="Fuel follows TSFC."),
    ]
    assert (await explained(run))[1:] == [
        "A slow jet wastes less: TSFC 0.6026 1/h at bypass ratio 6 → 0.5572 1/h at bypass ratio "
        "12, down 0.0454 1/h (7.5%).",
        "Fuel follows TSFC.",
    ]


async def test_a_failed_gate_gets_its_levers_and_the_parts_of_its_value():
    run = main_job(fuel=8412.3, limit=8000, request="Block fuel")
    run.steps[2].charts = [SEGMENTS]
    run.steps[2].result["block_fuel_uncertainty_kg"] = 500.0
    run.steps[2].reasons = [
        Reason(of=["range"], raises=["block fuel"], text="Distance costs fuel."),
        Reason(of=["headwind"], raises=["block fuel"], text="Wind costs fuel."),
    ]
    assert await explained(run) == [
        "The requirement is not met, by less than the result's uncertainty: "
        "block fuel 8,412 kg is 412 kg (5.2%) over 8,000 kg.",
        "Distance costs fuel. A lower value of this would help: range 1,500 nmi.",
        "The largest part of block fuel is cruise: cruise 6,562 kg (78%), climb 1,598 kg (19%), "
        "taxi 252.4 kg (3%), of block fuel 8,412 kg.",
    ]


async def test_a_change_since_an_earlier_run_names_its_input_its_file_and_its_part():
    old, new = (
        run_of(records.mission(fuel=fuel, range_nmi=far), run_id=f"r{far}", request="Fuel?")
        for fuel, far in ((8000.0, 1500), (9000.0, 1700))
    )
    old.input_hashes, new.input_hashes = {"cpacs_path": "a"}, {"cpacs_path": "b"}
    old.steps[0].charts = new.steps[0].charts = [SEGMENTS]
    assert [line.partition(": ")[0] for line in await explained(new, earlier=[old])] == [
        "With range up, block fuel goes up",
        "An input differs",
        "These files or versions differ",
        "The part of block fuel that moves most is cruise",
    ]


async def test_an_unusable_value_past_its_limit_gets_levers_and_no_margin():
    run = main_job(fuel=8412.3, limit=8000, request="Block fuel")
    records.stall(run.steps[2])
    run.gates[0].unusable = ["fuel"]
    run.steps[2].reasons = [Reason(of=["range"], raises=["block fuel"], text="It is far.")]
    verdict, lever = await explained(run)
    assert "cannot be judged" in verdict
    assert lever == "It is far. A lower value of this would help: range 1,500 nmi."


async def test_an_input_that_the_earlier_run_was_not_given_has_its_reason():
    old = run_of(records.mission(fuel=8000.0), run_id="old")
    new = run_of(records.mission(fuel=9000.0, headwind_kt=75), request="Fuel?")
    new.steps[0].reasons = [Reason(of=["headwind"], raises=["block fuel"], text="It is slower.")]
    assert (await explained(new, earlier=[old]))[-1] == "It is slower."


async def test_a_reading_with_a_label_and_no_headline_is_compared_and_has_its_meaning():
    labels = {"p_pa": records.label("pressure", "Pa")}
    read = step("1", "read", {}, {"p_pa": 3.0}, labels=labels)
    read.reasons = [Reason(of=["pressure"], text="Lower is better.")]
    meaning, compared = await explained(run_of(read, request="Is the pressure under 2 Pa?"))
    assert meaning == "Lower is better: pressure 3 Pa."
    assert compared.startswith("Pressure is above the figure in the request: ")


async def test_readings_of_several_tools_are_taken_in_the_order_of_the_calls():
    calls = enumerate([("read", 20), ("heat", 50), ("read", 40)])
    run = run_of(*(step(str(n), tool, {}, {"result": f"Oven {k} K"}) for n, (tool, k) in calls))
    run.request = "How warm is it?"
    assert (await explained(run))[0].startswith("Oven has no steady trend")


@pytest.mark.parametrize("differing", ["a long argument", "a file"])
async def test_no_input_that_differs_is_said_to_be_the_same(differing):
    old, new = (run_of(records.mission(fuel=n), run_id=f"run-{n}") for n in (8000, 9000))
    if differing == "a file":
        new.input_hashes = {"cpacs_path": "ab12"}
    else:
        old.steps[0].arguments["legs"], new.steps[0].arguments["legs"] = [100] * 20, [110] * 20
    findings = [each.words for each in fact_sheet("Why?", [new, old], new)]
    assert "block fuel goes up" in " ".join(findings)
    assert not any(each.startswith("No input differs") for each in findings)


def test_the_part_that_moves_most_is_judged_by_size_and_not_by_share():
    run = sweep(80000, 80070)
    for each, cruise, taxi in zip(run.steps, (79000, 79060), (1000, 1010), strict=True):
        each.charts = [SEGMENTS]
        each.result["segments"] = [
            {"name": "cruise", "fuel_kg": cruise},
            {"name": "taxi", "fuel_kg": taxi},
        ]
    assert not any(each.words.endswith("most is taxi") for each in fact_sheet("Fuel", [run]))


@pytest.mark.parametrize(
    ("before", "after", "direction"),
    [
        (-0.1, -0.10000001, "hardly changes"),
        (-0.1, -0.2, "goes down"),
        (0, 1, "goes up"),
        (True, True, "stays the same"),
        (True, False, "changes"),
    ],
)
def test_a_direction_agrees_with_its_two_values(before, after, direction):
    sides = (Field("1", "cm", each, records.label("CM")) for each in (before, after))
    assert Comparison(*sides, "", "").direction == f"CM {direction}"


@pytest.mark.parametrize(
    ("value", "unit", "written"),
    [
        (Field("1", "a_frac", 0.25, records.label("a"), is_fraction=True), "%", "25%"),
        (Field("1", "a", 15, records.label("a", "delta_degC")), "°F", "27 °F"),
        (Field("1", "a", 15, records.label("a", "degree_Celsius")), "°F", "59 °F"),
    ],
)
def test_a_fraction_and_a_temperature_difference_convert_rightly(value, unit, written):
    assert visible(calculated("convert", [Fact("a", value=value)], unit)) == f"a = {written}"


@pytest.mark.parametrize(
    "stamp", ["2027-01-04T09:30:00+09:00", "4/1/2027 9:30", "firmware 2.10.3", "commit 3f9a2c71"]
)
async def test_a_date_or_a_version_is_no_reading(stamp):
    stamps = {"source": {"at": stamp}, "target": {"at": stamp}}
    assert not any(each.words for each in fact_sheet("When?", [reading("When?", stamps)]))
    (first, *_) = await explained(reading("Safe?", f"{stamp}, load 2 kN, rating 900 N"))
    assert first.startswith("Load is above the “rating” figure")


DOCSTRING = """Read the cold trap.

It only traps when colder than -160 C. Ask Dr. Brandt's group before you refill the dewar.

Args:
    channel: Which of the sensors is to be read, from 1 to 4.
"""


def described(result, **declared):
    schema = {"properties": {"level": {"description": "The dewar is refilled below a fifth"}}}
    tool = ToolSpec("cold_trap", DOCSTRING, {}, schema, ToolHints(**declared))
    read = step("1", tool.name, {}, result)
    read.meanings = meanings_of(tool)
    return run_of(read, request="Is the trap cold enough?")


async def test_a_reading_is_explained_by_its_tools_own_description():
    run = described({"temp_c": -176.0, "level": 0.12})
    quotation, compared = await explained(run)
    assert quotation.startswith("The description of cold trap says: “It only traps when colder")
    assert quotation.endswith("level: The dewar is refilled below a fifth.”")
    assert "sensors" not in quotation
    assert compared.startswith("Temp is below a figure of that description: temp -176 °C")
    assert compared.endswith("by 16 °C.")
    answer = await write_answer(run, explain=True)
    assert {each.field for each in answer.receipts if each.value == -160} == {"meanings.0"}


def test_a_tool_that_declares_its_reasons_is_not_quoted():
    run = described({"temp_c": -176.0}, reasons=[Reason(of=["temp"], text="Colder is better.")])
    assert run.steps[0].meanings == []


@pytest.mark.parametrize(
    ("clock", "times"),
    [
        ("minutes_ago", [0, 10, 20]),
        ("elapsed_s", [20, 10, 0]),
        ("taken", ["2027-01-02T15:00:00Z", "2027-01-02T14:00:00Z", "2027-01-02T13:00:00Z"]),
    ],
)
async def test_the_trend_of_a_log_that_begins_with_the_newest_follows_its_times(clock, times):
    rows = [{"pressure_pa": 3 - n, clock: time} for n, time in enumerate(times)]
    (trend,) = await explained(run_of(step("1", "read", {}, {"history": rows})))
    assert trend.startswith("History, pressure rises from one reading to the next: ")


@pytest.mark.parametrize(("name", "values"), [("elapsed_s", [5, 9, 2]), ("glass_index", [3, 2, 1])])
async def test_a_log_keeps_its_order_beside_what_is_no_clock(name, values):
    rows = [{"pressure_pa": 3 - n, name: value} for n, value in enumerate(values)]
    (trend,) = await explained(run_of(step("1", "read", {}, {"history": rows})))
    assert trend.startswith("History, pressure falls from one reading to the next: ")


@pytest.mark.parametrize(
    ("result", "is_told"), [({"temp_c": -120.0}, True), ({"flow_l": 2}, False)]
)
async def test_a_described_limit_is_set_beside_a_reading_unasked(result, is_told):
    run = described(result)
    run.request = "Read the cold trap"
    answer = (await write_answer(run)).text
    assert ("Temp is above a figure of that description" in answer) == is_told
    assert ("From the record" in answer) == is_told


async def test_a_table_of_changes_alone_is_explained_by_what_changed():
    rows = [
        {"parameter": "span_m", "before": 34.1, "after": 37.1},
        {"parameter": "oew_kg", "before": 40_507, "after": 42_051},
    ]
    labels = {"oew_kg": records.label("OEW", "kg", headline=True), "seats": records.label("seats")}
    labels |= {"span_m": records.label("span", "m"), "changes": records.label("changes")}
    result = {"oew_kg": 42_051, "seats": 150, "changes": rows}
    change = step("1", "change", {"span_m": "+3 m"}, result, labels=labels)
    change.reasons = [
        Reason(of=["span"], raises=["OEW"], text="A longer wing is heavier."),
        Reason(of=["seats"], raises=["OEW"], text="More seats weigh more."),
    ]
    moved, reason = await explained(run_of(change, request="Add 3 m of span"))
    assert moved.startswith("With span up, OEW goes up")
    assert reason.startswith("A longer wing is heavier")


@pytest.mark.parametrize(
    ("result", "compared"),
    [
        ({"calibration_age": 26, "fit_error_pct": 0.3, "deviation_pct": -4.1}, []),
        ({"calibration_age": 26, "fit_error_pct": 0.3, "drift_pct": 2}, ["Drift is above"]),
        ({"calibration_age": 26, "offset_pct": 2}, ["Offset is above"]),
    ],
)
async def test_a_described_percentage_limits_only_the_reading_that_it_can_be_about(
    result, compared
):
    read = step("1", "get_calibration", {}, result)
    read.meanings = ["Repeat the calibration if the wire drifts by more than 1%."]
    lines = await explained(run_of(read, request="Can I trust it?"))
    assert [line.partition(" a figure")[0] for line in lines if " a figure" in line] == compared
