"""The page that compares two runs."""

from collections.abc import Iterator, Sequence

from agent_mcp.runs import fields
from agent_mcp.runs.listing import state_of
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.report.charts import charts_of
from agent_mcp.runs.report.drawing import Bars, Lines
from agent_mcp.runs.report.rendering import render
from agent_mcp.runs.report.studies import studies_in
from agent_mcp.runs.side_by_side import compare_runs, pairs_of

Charts = Sequence[Lines | Bars]


def render_comparison(a: Run, b: Run, *, is_served: bool) -> bytes:
    plots = [{study.name: study.plots for study in studies_in(run)} for run in (a, b)]

    def charts(steps: list[StepRecord], side: int) -> Charts:
        return plots[side][fields.study_of(steps[0])] if steps[0].point else [*charts_of(steps[0])]

    overlaid = [
        (pair.title, list(_overlaid(charts(pair.a, 0), charts(pair.b, 1))))
        for pair in pairs_of(a, b)
        if pair.a and pair.b
    ]
    return render(
        "compare.html",
        is_served=is_served,
        sides=[("A", a, state_of(a)), ("B", b, state_of(b))],
        rows=compare_runs(a, b),
        charts=[(title, drawn) for title, drawn in overlaid if drawn],
    )


def _overlaid(ours: Charts, theirs: Charts) -> Iterator[Lines | Bars]:
    bars = {each.title: each for each in theirs if isinstance(each, Bars)}
    lines = {(each.title, each.axes): each for each in theirs if isinstance(each, Lines)}
    for one in ours:
        if isinstance(one, Bars) and one.title in bars:
            yield one.overlaid(bars[one.title])
        if isinstance(one, Lines) and (one.title, one.axes) in lines:
            yield one.overlaid(lines[one.title, one.axes])
