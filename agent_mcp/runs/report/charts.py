"""Laying charts out for the templates to draw as SVG.

A plotting library would take longer to import than a cached run takes to answer.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_mcp.declarations import Chart
from agent_mcp.runs.record import StepRecord, value_at
from agent_mcp.runs.report.tables import heading, is_number, rows_of

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: list[float]

    @classmethod
    def spanning(cls, title: str, values: Sequence[float]) -> "Axis":
        low, high = min(values), max(values)
        rough = (high - low or abs(high) or 1) / 4
        magnitude = 10 ** math.floor(math.log10(rough))
        step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= rough)
        first = math.floor(low / step)
        return cls(
            title,
            [
                float(step * count)
                for count in range(first, max(math.ceil(high / step), first + 1) + 1)
            ],
        )

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


@dataclass(frozen=True)
class Lines:
    title: str
    x: Axis
    y: Axis
    series: dict[str, list[Point]]
    kind = "lines"

    @classmethod
    def of(
        cls, title: str, x_title: str, y_title: str, series: Mapping[str, Sequence[tuple[Any, Any]]]
    ) -> "Lines | None":
        drawable = {
            name: [point for point in points if all(map(_is_finite, point))]
            for name, points in series.items()
        }
        points = [point for some in drawable.values() for point in some]
        if len(points) < 2:
            return None
        xs, ys = zip(*points, strict=True)
        return cls(title, Axis.spanning(x_title, xs), Axis.spanning(y_title, ys), drawable)


@dataclass(frozen=True)
class Bars:
    title: str
    values: dict[str, float]
    kind = "bars"

    def share(self, value: float) -> float:
        return abs(value) / (max(map(abs, self.values.values())) or 1)


def charts_of(step: StepRecord) -> Iterator[Lines | Bars]:
    """The charts that the step's tool declared, where its result has the data."""
    for chart in step.charts:
        path = chart.data.split(".") if chart.data else []
        data = value_at(step.result, path)
        if (
            laid_out := _lines(step, chart, path, data)
            if chart.x
            else _bars(step, chart, path, data)
        ):
            yield laid_out


def _lines(step: StepRecord, chart: Chart, path: list[str], data: Any) -> Lines | None:
    assert chart.x
    rows = rows_of(data) or []
    series = {
        heading(step, *path, name): [(row.get(chart.x), row.get(name)) for row in rows]
        for name in chart.y
    }
    return Lines.of(
        chart.title,
        heading(step, *path, chart.x),
        next(iter(series)) if len(series) == 1 else "",
        series,
    )


def _bars(step: StepRecord, chart: Chart, path: list[str], data: Any) -> Bars | None:
    title = chart.title
    if (rows := rows_of(data)) and chart.y:
        title += f": {heading(step, *path, chart.y[0])}"
        values = {str(next(iter(row.values()), "")): row.get(chart.y[0]) for row in rows}
    elif isinstance(data, dict):
        values = {heading(step, *path, name): data.get(name) for name in chart.y or data}
    else:
        return None
    drawable: dict[str, Any] = {name: value for name, value in values.items() if _is_finite(value)}
    return Bars(title, drawable) if drawable else None


def _is_finite(value: Any) -> bool:
    # The bounds leave room to take differences and logarithms.
    return is_number(value) and (value == 0 or 1e-100 < abs(value) < 1e100)
