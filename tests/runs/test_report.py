import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from agent_mcp.declarations import Chart
from agent_mcp.disk import files
from agent_mcp.runs.record import FieldLabel, GateRecord, Receipt, Run, StepRecord
from agent_mcp.runs.report import current_report, write_report
from agent_mcp.runs.report.axes import Axis
from agent_mcp.runs.report.charts import charts_of
from agent_mcp.runs.report.comparing import render_comparison
from agent_mcp.runs.report.rendering import Pictures, render_report
from agent_mcp.runs.report.studies import studies_in
from agent_mcp.runs.side_by_side import compare_runs
from agent_mcp.runs.summary import summary_of
from agent_mcp.workflow.format import Gate
from agent_mcp.workflow.gates import judge

MARKUP = '<script>alert(1)</script><img src="x"> ![a](http://127.0.0.1/a.png) [b](javascript:b)'
RULES = (("climb", 4), ("field", 5))
NAMES = st.sampled_from(
    ["a", "b_kg", "c_frac", "name", "", "a.b", "0", "history", "warnings", "assumptions", "solver"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=12,
)


def run_of(steps, **fields):
    return Run(run_id="r", status="done", created_at=datetime.now(UTC), steps=steps, **fields)


def step_of(step_id, result, **fields):
    return StepRecord(id=step_id, agent="planner", tool="t", arguments={}, result=result, **fields)


def page_of(run):
    return html.parse(write_report(run)).getroot()


def test_figures_link_to_their_steps():
    receipt = Receipt(text="8,100 kg", start=8, end=16, step="fuel", field="block", value=8100.4)
    page = page_of(
        run_of([step_of("fuel", {"block": 8100.4})], answer="**Fuel**8,100 kg.", receipts=[receipt])
    )

    [link] = page.cssselect("#answer a")
    assert link.text == "8,100 kg"
    assert "8,100.4" in page.get_element_by_id(link.get("href")[1:]).text_content()


def test_text_from_anywhere_stays_text():
    step = step_of("a", {MARKUP: MARKUP, "rows": [{MARKUP: MARKUP}]}, error=MARKUP)
    gates = [GateRecord(name=MARKUP, passed=False)]
    page = page_of(run_of([step], request=MARKUP, answer=MARKUP, gates=gates, transcript=[MARKUP]))

    assert page.xpath("//script | //img | //a[not(starts-with(@href, '#'))]") == []
    assert page.findtext(".//h1") == MARKUP


def test_a_file_that_a_tool_merely_names_is_not_embedded(tmp_path):
    (private := tmp_path / "private.md").write_text("confidential")
    assert (
        "confidential"
        not in write_report(run_of([step_of("a", {"trail_path": str(private)})])).read_text()
    )


def test_the_top_of_the_page_tells_a_failed_gate_and_each_step_its_headlines():
    labels = {"range": FieldLabel(label="range", unit="nautical_mile", headline=True)}
    step = step_of("a", {"range": 8100.4, "other": 1}, labels=labels)
    gates = [GateRecord(name="light", passed=False), GateRecord(name="fast", passed=True)]
    page = page_of(run_of([step], gates=gates))

    assert page.cssselect("h1 + p .failed")[0].text == "1 of 2 gate(s) passed"
    assert list(page.cssselect(".headlines")[0].itertext()) == ["range", "8,100 nmi"]


def test_a_changed_record_does_not_overwrite_the_report_of_its_run():
    original = write_report(run_of([], answer="8,100 kg", intact=True))
    changed = current_report(run_of([], answer="7,100 kg", intact=False))

    assert "8,100 kg" in original.read_text()
    assert "has been changed" in changed.read_text()


@pytest.mark.parametrize("name", ["report.html", "s.csv"])
def test_an_edited_report_is_drawn_again_and_the_edit_is_kept(fresh_home, name):
    run = run_of([step_of("s[0]", {"y": 8100}, point={"x": 1})], answer="8100 kg", intact=True)
    pictures = Pictures({"s[0]": str(files.keep_bytes(b"a picture", "a.png"))})
    path = write_report(run, pictures).with_name(name)
    original = path.read_bytes()
    path.write_bytes(edited := original.replace(b"8100", b"7100"))

    assert "data:image/png" in current_report(run).read_text()
    assert path.read_bytes() == original
    assert [kept.read_bytes() for kept in path.parent.glob("*.unverified-*")] == [edited]


@pytest.mark.parametrize(
    "edit",
    [lambda page: page + b"<p>Signed</p>", lambda page: page.rpartition(b"<!-- contents")[0]],
)
def test_a_report_whose_last_line_is_edited_is_kept_too(fresh_home, edit):
    run = run_of([step_of("a", {"y": 1})], intact=True)
    path = write_report(run, Pictures({"a --> <b>": "gone.png"}))
    assert path.read_bytes().rpartition(b"<!-- contents")[2].count(b">") == 1
    path.write_bytes(edited := edit(path.read_bytes()))

    assert current_report(run).read_bytes() != edited
    assert [kept.read_bytes() for kept in path.parent.glob("*.unverified-*")] == [edited]


def test_an_edited_trail_is_not_embedded():
    (trail := files.keep_bytes(b"CL 0.51", "trail.md")).write_text("CL 0.71")
    page = write_report(run_of([step_of("a", {"trail_path": str(trail)})]))
    assert "CL 0.71" not in page.read_text()


def test_declared_charts_are_drawn():
    charts = [
        Chart(title="Polar", data="polar", x="cd", y=["cl"]),
        Chart(title="Drag", y=["wave", "friction"]),
    ]
    result = {"polar": {"cl": [0, 0.5], "cd": [0.02, 0.03]}, "wave": 0.001, "friction": 0.02}
    page = page_of(run_of([step_of("a", result, charts=charts)]))

    assert [caption.text for caption in page.iter("figcaption")] == ["Polar", "Drag"]
    assert page.cssselect("path.line")[0].get("d").count("L") == 1


def test_a_study_gets_a_plot_and_a_csv_that_runs_no_formula():
    steps = [step_of(f"s[{x}]", {"y": -2.5 * x, "note": "=1+1"}, point={"x": x}) for x in range(12)]
    report = write_report(run_of(steps))

    rows = list(csv.reader(io.StringIO(report.with_name("s.csv").read_text("utf-8-sig"))))
    assert rows[0] == ["x", "y", "failed_gates", "warnings", "error", "note"]
    assert rows[11] == ["10", "-25.0", "", "", "", "'=1+1"]
    assert 'class="line"' in report.read_text()


@given(st.lists(st.floats(-1e9, 1e9).map(lambda value: round(value, 6)), min_size=1))
def test_an_axis_holds_its_values(values):
    axis = Axis.spanning(values)
    assert 2 <= len(axis.ticks) <= 8
    assert all(-1e-6 <= axis.share(value) <= 1 + 1e-6 for value in values)


def chart_of(result, **declared):
    [chart] = charts_of(step_of("a", result, charts=[Chart(title="t", **declared)]))
    return chart


def test_rows_are_split_by_a_column_and_limits_and_marks_widen_the_axes():
    rows = [{"rule": rule, "load": x, "need": x / k} for rule, k in RULES for x in (100, 200)]
    chart = chart_of(
        {"rows": rows, "most": 650, "at": {"load": 150, "need": 90}},
        data="rows",
        x="load",
        y=["need"],
        by="rule",
        x_levels={"stall": "most", "absent": "none"},
        marks={"it": ["at.load", "at.need"]},
    )
    assert [(each.name, each.points[0]) for each in chart.series] == [
        ("climb", (100, 25)),
        ("field", (100, 20)),
    ]
    assert chart.x_levels == {"stall": [650]}
    assert chart.frame.x_axis.high >= 650 and chart.frame.y_axis.high >= 90


def test_a_drawing_keeps_its_shape_and_lifts_the_pen_at_a_gap():
    outline = {"x": [0, 40, None, 10, 10], "y": [0, 0, None, -3, 3]}
    chart = chart_of({"plan": outline}, data="plan", x="x", y=["y"], to_scale=True)
    frame = chart.frame
    assert frame.x(3) - frame.x(0) == pytest.approx(frame.y(0) - frame.y(3), abs=0.2)
    assert frame.path(chart.series[0]).count("M") == 2


def test_a_fraction_is_drawn_in_per_cent_with_its_target():
    rows = [{"step": 1, "margin_frac": 0.08}, {"step": 2, "margin_frac": 0.05}]
    chart = chart_of({"h": rows}, data="h", x="step", y=["margin_frac"], levels={"target": 0.05})
    assert (chart.y_title, chart.series[0].points[0], chart.levels) == (
        "margin (%)",
        (1, 8),
        {"target": [5]},
    )
    assert chart.frame.x_axis.labels == ["1", "2"]


@pytest.mark.parametrize(("name", "kind"), [("view.svg", "svg+xml"), ("view.JPG", "jpeg")])
def test_a_returned_picture_is_embedded_with_its_label(name, kind):
    step = step_of("a", {"three_view_path": str(files.keep_bytes(b"<svg/>", name))})
    [figure] = page_of(run_of([step])).cssselect("figure")
    assert figure.findtext("figcaption") == "three view"
    assert figure.find("img").get("src").startswith(f"data:image/{kind};base64,")


@given(st.dictionaries(NAMES, VALUES), st.dictionaries(NAMES, VALUES, max_size=2), st.booleans())
def test_any_result_can_be_reported_listed_and_compared(result, point, is_declared):
    charts = [
        Chart(title="l", data="a", x="a", y=["b_kg", "c_frac"], by="name", levels={"l": "b_kg"}),
        Chart(title="m", data="a", x="b_kg", y=["a"], log_x=True, to_scale=True, sort_by_x=True),
        Chart(title="b", total="b_kg"),
    ]
    labels = {"b_kg": FieldLabel(label="b", unit="kg", headline=True)} if is_declared else {}
    steps = [
        step_of(f"s[{n}]" if point else f"s{n}", each, point=point, charts=charts, labels=labels)
        for n, each in enumerate([result, dict(reversed(result.items())), None])
    ]
    gate = judge(Gate(name="g", value="s.b_kg", max=1), {step.id: step.result for step in steps})
    run, other = run_of(steps, gates=[gate]), run_of(steps[1:2])

    assert b"</html>" in render_report(run, Pictures()) and summary_of(run).run_id == "r"
    assert all(study.csv for study in studies_in(run))
    assert b"</html>" in render_comparison(run, other, is_served=False)
    assert not any(row.differs for row in compare_runs(run, run))


def test_each_level_has_a_colour_and_dashes_of_its_own():
    rows = {"x": [0, 4, 5, 10], "y": [5.2, 5.2, 9, 9], "z": [4.7, 4.7, 0, 0]}
    levels = {"levels": {"limit": 5}, "x_levels": {"start": 1, "end": 9}}
    chart = chart_of({"r": rows}, data="r", x="x", y=["y", "z"], **levels)
    assert len({each.colour for each in (*chart.series, *chart.level_lines)}) == 5
    assert len({each.dashes for each in chart.level_lines}) == 3


def test_the_parts_of_a_sum_have_its_decimals():
    result = {"fuel_kg": 8171.2, "taxi_kg": 75.41, "oil_kg": 0.25, "all_kg": 8246.86}
    step = step_of(
        "a", result, labels={"all_kg": FieldLabel(label="all", unit="kg", headline=True)}
    )
    step.charts = [Chart(title="t", y=["fuel_kg", "taxi_kg", "oil_kg"], total="all_kg")]
    [chart] = charts_of(step)
    assert [bar.text for [bar] in chart.rows.values()] == [
        "8,171 kg",
        "75 kg",
        "0.25 kg",
        "8,247 kg",
    ]


def test_cells_in_different_units_each_give_their_own():
    readings = [
        {"value": 900, "unit": "mV"},
        {"value": 1.2, "unit": "V"},
        {"value": 950, "unit": "mV"},
    ]
    points = [step_of(f"s[{x}]", each, point={"x": x}) for x, each in enumerate(readings)]
    page = page_of(run_of([step_of("a", {"rows": readings}), *points]))

    table = page.cssselect("#step-a .wide table")[0]
    assert table.cssselect("th")[0].text == "rows"
    assert [cell.text for cell in table.cssselect("td.number")] == ["900 mV", "1.2 V", "950 mV"]
    assert [cell.text for cell in page.cssselect(".points td:nth-child(2)")] == [
        "900",
        "1.2 V",
        "950",
    ]
    assert len(page.cssselect(".study > .charts circle")) == 2
