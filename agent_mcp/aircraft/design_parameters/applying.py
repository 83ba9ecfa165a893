"""Turns the values and changes that a call gives into checked numbers."""

from collections.abc import Mapping

from pydantic import BaseModel

from agent_mcp.aircraft.design_parameters.parameter import Given
from agent_mcp.aircraft.design_parameters.table import DESIGN_PARAMETERS
from agent_mcp.errors import InputError
from agent_mcp.quantities import changed_value

# Figures that are rounded for a report still agree to within this.
_AGREEMENT = 0.005


class Change(BaseModel):
    parameter: str
    before: float | None
    after: float


def applied(
    given: Mapping[str, Given | None], present: Mapping[str, float | None]
) -> dict[str, float]:
    """Return each given parameter as a checked number, applying a change such as "+10%"."""
    return {
        name: checked(name, _value(name, value, present))
        for name, value in given.items()
        if value is not None
    }


def checked(name: str, value: float) -> float:
    """Return a parameter's value, rounded if it is a count. Raise if it is out of range."""
    parameter = DESIGN_PARAMETERS[name]
    if not parameter.low <= value <= parameter.high:
        now, low, high = map(parameter.written, (value, parameter.low, parameter.high))
        raise InputError(f"The {parameter.label} would be {now}; it must be {low} to {high}.")
    return round(value) if parameter.is_count else value


def _value(name: str, value: Given, present: Mapping[str, float | None]) -> float:
    if not isinstance(value, str):
        return value
    parameter = DESIGN_PARAMETERS[name]
    if (now := present.get(name)) is None:
        raise InputError(
            f"This aircraft has no {parameter.label} that {value!r} could change. "
            f"Give {name} as a number."
        )
    if (changed := changed_value(now, value, parameter.unit)) is None:
        raise InputError(f'{name} takes a number or a signed change such as "+10%", not {value!r}.')
    return changed


def wing_size(values: Mapping[str, float], span_m: float, area_m2: float) -> tuple[float, float]:
    """Return the new span and area, given any of span, area and aspect ratio.

    A span or an aspect ratio alone keeps the area, and an area alone keeps the aspect ratio.
    """
    span, area, ratio = map(values.get, ("span_m", "wing_area_m2", "aspect_ratio"))
    if span and area and ratio and abs(span**2 / area / ratio - 1) > _AGREEMENT:
        raise InputError(
            f"A span of {span:.4g} m and a wing area of {area:.4g} m² make an aspect ratio of "
            f"{span**2 / area:.3g}, not {ratio:.3g}. Give only two of the three."
        )
    if not (span or area or ratio):
        return span_m, area_m2
    area = area or (span**2 / ratio if span and ratio else area_m2)
    return span or (area * (ratio or span_m**2 / area_m2)) ** 0.5, area
