"""What coefficients refer to: the file's values, else the main wing's."""

import numpy as np

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.cpacs.elements import find
from agent_mcp.aircraft.geometry.layout import Point, Shape, point_of
from agent_mcp.aircraft.geometry.reading import number, triple

_WING_SOURCES = ("planform area", "mean aerodynamic chord", "quarter point of the mean chord")
_BODY_SOURCES = ("largest cross-section", "length", "middle")


def reference_values(document: Document, shape: Shape) -> tuple[float, float, Point]:
    """Return the reference area, the reference length and the origin of moments."""
    wing = max(
        shape.wings, key=lambda each: (each.role == "main", each.planform_area_m2), default=None
    )
    if wing is not None:
        area, length = wing.planform_area_m2, wing.mac_m
        x, _, z = wing.mac_leading_edge
        point = (x + length / 4, 0.0, z)
        sources = [f"the {each} of {wing.uid}" for each in _WING_SOURCES]
    else:
        body = max(shape.parts, key=lambda part: part.skin.volume)
        area = float(np.linalg.norm(body.skin.ring_areas, axis=1).max())
        length, point = body.skin.size, point_of(body.skin.bounds.mean(axis=0))
        sources = [f"the {each} of {body.uid}" for each in _BODY_SOURCES]
    model = document.model
    given_area = _given(document, "area", area, "m**2", sources[0])
    given_length = _given(document, "length", length, "m", sources[1])
    given_point = triple(model, "reference/point", 0.0)
    # The origin is a real choice only beside a real area: templates fill in 1, 1 and 0, 0, 0.
    if given_point.any() or (given_area and find(model, "reference/point") is not None):
        point = point_of(given_point)
    else:
        where = ", ".join(f"{each:.3f}" for each in point)
        document.assume("moment reference point", f"({where})", sources[2], unit="m")
    return given_area or area, given_length or length, point


def _given(document: Document, name: str, measured: float, unit: str, source: str) -> float | None:
    """The file's reference value, unless it is missing or a placeholder."""
    given = number(document.model, f"reference/{name}", 0.0)
    if given <= 0 or (given == 1 and abs(measured - 1) > 0.02):
        reason = f"the file's {given:g} is a placeholder" if given else "the file gives none"
        document.assume(f"reference {name}", round(measured, 4), f"{source}; {reason}", unit=unit)
        return None
    if not 2 / 3 < given / measured < 1.5:
        document.warn(
            f"The file's reference {name}, {given:g}, is far from {source}, {measured:.4g}. "
            "Coefficients refer to the file's."
        )
    return given
