"""How large the cells are, everywhere: a size at points on the wall, and a rate of growth."""

from collections.abc import Iterator

import numpy as np

from agent_mcp.aircraft.aero.meshing.shape import Panel, SurveyedBody, SurveyedShape
from agent_mcp.aircraft.aero.meshing.surface import Floats, X, Y

_SQUEEZE = 2
_UNIT_DENSITY = 90
# At unit density, in local chords.
_TRAILING_EDGE, _LEADING_EDGE, _SKIN = 0.005, 0.0045, 0.02
# Tails carry little lift, and without sideslip fins carry none.
_TAIL_COARSENING, _FIN_COARSENING, _MOST_SKIN_COARSENING = 3.5, 5, 2.5
# At unit density, in diameters.
_BODY, _BODY_END = 0.05, 0.03
_GROWTH = 0.26
# A pointed tip would ask for cells of no size.
_SMALLEST_CHORD = 0.35
# Tetrahedra in the air for each cell along an edge, and for each on the skin, at unit growth.
_CELLS_AT_EDGE, _CELLS_AT_SKIN = 12.5, 0.35


def frame(shape: SurveyedShape, half_model: bool) -> Floats:
    """Return `frame_for_sweep` for the sweep of this shape's wings."""
    if shape.lofted_sweep is not None:
        return frame_for_sweep(shape.lofted_sweep, half_model)
    slopes = [
        np.polyfit(np.abs(wing.stations), wing.trailing_edges[:, X] - wing.chords_m / 2, 1)[0]
        for wing in shape.wings
    ]
    return frame_for_sweep(float(np.mean(slopes)) if slopes else 0, half_model)


def frame_for_sweep(slope: float, half_model: bool) -> Floats:
    """The linear map, applied as `points @ frame`, into the space in which cells are isotropic.

    Flow changes slowly along a wing, so cells may be long that way. The map squeezes the span,
    and first takes out the sweep where there is only one side, whose sweep has one sign.
    """
    shear = slope if half_model else 0
    return np.array([[1, 0, 0], [-shear, 1 / _SQUEEZE, 0], [0, 0, 1]])


def growth(surface_density: float) -> float:
    """By how much cells grow, per unit of distance from the wall."""
    return float(_GROWTH * np.sqrt(_UNIT_DENSITY / surface_density))


def size_sources(
    shape: SurveyedShape, half_model: bool, body_points: Floats, surface_density: float
) -> Floats:
    """Return the points that set the cell sizes, as rows of x, y, z and size in the mesh's frame.

    `body_points` are rows of x, y, z and the diameter of the body that the point is on.
    """
    scale = _UNIT_DENSITY / surface_density
    to_frame = frame(shape, half_model)
    sources = [np.empty((0, 4))]
    for panel in shape.panels:
        coarsening = _coarsening(panel, shape)
        sources.extend(_panel_sources(panel, to_frame, scale, coarsening))
    for body in shape.bodies:
        size = _BODY_END * scale * body.diameter_m
        sources.append(np.array([[*(end @ to_frame), size] for end in (body.nose, body.tail)]))
    on_bodies = np.column_stack([body_points[:, :3] @ to_frame, body_points[:, 3] * _BODY * scale])
    # One source to a cell is enough.
    cells = np.floor(on_bodies[:, :3] / on_bodies[:, 3:])
    order = np.lexsort(cells.T[::-1])
    kept = order[np.diff(cells[order], axis=0, prepend=np.inf).any(axis=1)]
    rows = np.concatenate([*sources, on_bodies[kept]])
    return np.asarray(rows[rows[:, Y] > -rows[:, 3] / 2]) if half_model else rows


def _panel_sources(
    panel: Panel, to_frame: Floats, scale: float, coarsening: float
) -> Iterator[Floats]:
    leading, trailing = _to_the_ends(panel.leading_edges), _to_the_ends(panel.trailing_edges)
    chords = np.pad(_sizing_chords(panel), 1, mode="edge")
    skin = _SKIN * min(coarsening, _MOST_SKIN_COARSENING)
    lines = [(0.0, _LEADING_EDGE * coarsening), (1.0, _TRAILING_EDGE * coarsening)]
    lines += [(at, skin) for at in np.linspace(0, 1, 2 + int(1 / (skin * scale)))[1:-1]]
    for fraction, size in lines:
        line = (leading + fraction * (trailing - leading)) @ to_frame
        yield _one_to_a_cell(np.column_stack([line, size * scale * chords]))


def _to_the_ends(line: Floats) -> Floats:
    """The outermost cuts lie, on average, half a spacing short of the root and the tip."""
    return np.vstack([1.5 * line[0] - 0.5 * line[1], line, 1.5 * line[-1] - 0.5 * line[-2]])


def _one_to_a_cell(line: Floats) -> Floats:
    lengths = np.linalg.norm(np.diff(line[:, :3], axis=0), axis=1)
    cells = np.concatenate([[0], np.cumsum(lengths / line[1:, 3])])
    wanted = np.linspace(0, cells[-1], 2 + int(cells[-1]))
    return np.column_stack([np.interp(wanted, cells, column) for column in line.T])


def predict_cells(shape: SurveyedShape, half_model: bool, surface_density: float) -> int:
    """Predict a mesh's cell count without meshing, by integrating 1/size³ around the wall.

    From 10% low on the coarsest meshes to 30% high on the finest.
    """
    scale, rate = _UNIT_DENSITY / surface_density, growth(surface_density)
    edge_cells, to_isotropic = 0.0, frame(shape, half_model)
    skin_cells = sum(
        body.wetted_area_m2 / (_BODY * scale * sizing_diameter(body)) ** 2 for body in shape.bodies
    )
    for panel in shape.panels:
        coarsening = _coarsening(panel, shape)
        chords = _sizing_chords(panel) * scale
        for line, size in (
            (panel.leading_edges, _LEADING_EDGE),
            (panel.trailing_edges, _TRAILING_EDGE),
        ):
            lengths = np.linalg.norm(np.gradient(line @ to_isotropic, axis=0), axis=1)
            edge_cells += np.sum(lengths / (size * coarsening * chords))
        skin_cells += np.sum(
            2
            * panel.strip_areas_m2
            / (_SKIN * min(coarsening, _MOST_SKIN_COARSENING) * chords) ** 2
        )
    whole = _CELLS_AT_EDGE * edge_cells / rate**2 + _CELLS_AT_SKIN * skin_cells / rate
    return round(whole / (2 if half_model else 1))


def sizing_diameter(body: SurveyedBody) -> float:
    """Return the diameter that sets a body's cell size, raised for a boom to save cells."""
    return max(body.diameter_m, body.length_m / 30)


def _coarsening(panel: Panel, shape: SurveyedShape) -> float:
    if panel in shape.wings:
        return 1
    return _TAIL_COARSENING if panel.span_axis == Y else _FIN_COARSENING


def _sizing_chords(panel: Panel) -> Floats:
    return np.asarray(np.maximum(panel.chords_m, _SMALLEST_CHORD * panel.chords_m.mean()))
