"""The three-view of an aircraft, over that of its baseline, as SVG."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lxml import etree

from agent_mcp.aircraft.cpacs.elements import Element
from agent_mcp.aircraft.geometry.layout import Layout
from agent_mcp.aircraft.geometry.skin import Skin
from agent_mcp.aircraft.geometry.splines import Array
from agent_mcp.disk import files

_WIDTH, _MARGIN, _LINE = 900, 28, 20
_MOST_LENGTH = 520
"""It leaves room for the legend beside a slender aircraft."""
_AIRCRAFT = {"fill": "#dbe9f6", "stroke": "#14508c", "stroke-width": "1.3"}
_BASELINE = {"fill": "none", "stroke": "#c2570c", "stroke-width": "1.1", "stroke-dasharray": "5 3"}
_TURN = np.linspace(0, 2 * np.pi, 72, endpoint=False)


class _View(NamedTuple):
    right: int
    up: int
    towards_viewer: tuple[int, int]
    """An axis and its sign."""


_PLAN, _SIDE, _FRONT = _View(0, 1, (2, 1)), _View(0, 2, (1, -1)), _View(1, 2, (0, -1))


def three_view(aircraft: Sequence[Layout], note: str = "") -> Path:
    """Draw the plan, side and front views to one scale as SVG, and return the file's path.

    A second aircraft is the baseline of the first.
    """
    layouts = list(zip(aircraft, (_AIRCRAFT, _BASELINE), strict=False))
    skins = [skin for layout in aircraft for part in layout.parts for skin in part.skins]
    corners = np.concatenate([skin.bounds for skin in skins])
    low, high = corners.min(axis=0), corners.max(axis=0)
    length, span, height = (high - low).tolist()
    scale = min((_WIDTH - 3 * _MARGIN) / (length + span), _MOST_LENGTH / length)
    beside = 2 * _MARGIN + scale * length
    below = 2 * _MARGIN + max(scale * span, 9 * _LINE)
    svg = etree.Element("svg", nsmap={None: "http://www.w3.org/2000/svg"})
    bottom = round(below + scale * height + _MARGIN + _LINE * bool(note))
    size = f"{_WIDTH} {bottom}"
    svg.attrib.update({"viewBox": f"0 0 {size}", "font-family": "sans-serif", "font-size": "14"})
    svg.attrib.update(dict(zip(("width", "height"), size.split(), strict=True)))
    _add(svg, "rect", width="100%", height="100%", fill="white")
    for view, left, top in (
        (_PLAN, _MARGIN, _MARGIN),
        (_SIDE, _MARGIN, below),
        (_FRONT, beside, below),
    ):
        origin = np.array([low[view.right], high[view.up]])
        for layout, style in layouts:
            group = _add(svg, "g", **style, **{"stroke-linejoin": "round"})
            for outline in _outlines(layout, view):
                points = (outline - origin) * [scale, -scale] + [left, top]
                _add(group, "polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))
    _legend(svg, layouts, beside, scale)
    if note:
        _add(svg, "text", note, x=_MARGIN, y=bottom - _LINE // 2, fill="#666")
    return files.keep_bytes(etree.tostring(svg, encoding="UTF-8"), "three-view.svg")


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = etree.SubElement(parent, tag, {key: str(each) for key, each in attributes.items()})
    element.text = text
    return element


def _outlines(layout: Layout, view: _View) -> Iterator[Array]:
    """The farthest first, so that nearer parts cover them."""
    axis, sign = view.towards_viewer
    skins = [skin for part in layout.parts for skin in part.skins]
    for skin in sorted(skins, key=lambda each: float((sign * each.bounds[:, axis]).max())):
        yield _outline(skin, view)


def _outline(skin: Skin, view: _View) -> Array:
    """The two edges along a part; or, seen from its end, the hull of it."""
    rings = skin.points[..., [view.right, view.up]]
    if skin.is_annular or np.ptp(skin.centres, axis=0).argmax() == view.towards_viewer[0]:
        points = rings.reshape(-1, 2)
        hull: Array = points[(points @ [np.cos(_TURN), np.sin(_TURN)]).argmax(axis=0)]
        return hull
    along = np.gradient(skin.centres[:, [view.right, view.up]], axis=0)
    across = np.einsum("rpa,ra->rp", rings, along[:, ::-1] * [-1, 1])
    each = np.arange(len(rings))
    return np.concatenate(
        [rings[each, across.argmax(axis=1)], rings[each, across.argmin(axis=1)][::-1]]
    )


def _legend(
    svg: Element, layouts: list[tuple[Layout, dict[str, str]]], left: float, scale: float
) -> None:
    left, top = round(left), _MARGIN + _LINE
    titles = ("changed", "baseline") if len(layouts) > 1 else ("aircraft",)
    for column, (title, (layout, style)) in enumerate(zip(titles, layouts, strict=True)):
        right = left + 205 + 95 * column
        _add(svg, "path", d=f"M{right - 64} {top + 6}h64", **style)
        for row, (label, value) in enumerate({"": title, **_figures(layout)}.items()):
            y = top + row * _LINE + 6 * bool(row)
            _add(svg, "text", value, x=right, y=y, fill=style["stroke"], **{"text-anchor": "end"})
            if not column:
                _add(svg, "text", label, x=left, y=y, fill="#333")
    bar_m, y = 10.0 ** np.floor(np.log10(250 / scale)), top + 7 * _LINE + 10
    _add(svg, "path", d=f"M{left} {y - 5}v5h{scale * bar_m:.1f}v-5", fill="none", stroke="#333")
    _add(svg, "text", f"{bar_m:g} m", x=round(left + scale * bar_m + 6), y=y, fill="#333")


def _figures(layout: Layout) -> dict[str, str]:
    figures = {"length": f"{layout.bounds[1][0] - layout.bounds[0][0]:.2f} m"}
    for wing in (each for each in layout.wings if each.role == "main"):
        figures["span"] = f"{wing.span_m:.2f} m"
        figures["wing area"] = f"{wing.planform_area_m2:.4g} m²"
        figures["aspect ratio"] = f"{wing.aspect_ratio:.2f}"
        figures["¼-chord sweep"] = f"{wing.sweep_deg:.1f}°"
    return figures
