"""Whether a figure, as it is written, is a fair rendering of a value."""

from decimal import Decimal

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers.fields import Field

_MOST_ERROR = 0.05
_MOST_ERROR_IF_HEDGED = 0.15
_MOST_ERROR_OF_ONE_DIGIT = 0.02
"""Without an "about", 8 t for 8,412 kg and 0.8 for 0.78 say something else."""
_SI_UNITS = ("second", "meter", "volt", "ampere")
_CONVERSION_ERROR = 2e-4
"""What a conversion factor of four digits leaves."""


def could_be(figure: Figure, value: Field) -> bool:
    """Whether the units agree. A bare figure is read in the value's own unit."""
    return bool(_in_units_of(figure, 1.0, value.label.unit, value.declared))


def renders(
    figure: Figure, value: Field, *, hedged: bool = False, other_units: tuple[str, ...] = ()
) -> bool:
    return any(
        _rounds_to(figure, exact, hedged, converted=exact != value.value)
        for unit in (value.label.unit, *other_units)
        for exact in _in_units_of(figure, value.value, unit, value.declared)
    )


def _in_units_of(figure: Figure, value: float, unit: str | None, declared: bool) -> list[float]:
    if not figure.units:
        return [] if figure.name and unit else [value]
    # Where a tool states no unit, the record cannot contradict one: the figure's own, or SI.
    readings = (unit,) if unit or declared else (unit, *figure.units, *_SI_UNITS)
    converted = (
        convert(value, reading, target, by_gravity=reading == unit)
        for reading in readings
        for target in figure.units
    )
    return [exact for exact in converted if exact is not None]


def _rounds_to(figure: Figure, exact: float, hedged: bool, converted: bool) -> bool:
    error = abs(figure.value - exact)
    if error <= abs(exact) * (_CONVERSION_ERROR if converted else 1e-9):
        return True
    if not figure.value:
        return figure.resolution < 1 and error <= figure.resolution / 2
    if not error <= abs(exact) * _MOST_ERROR_IF_HEDGED:
        return False
    digits, last_place = _significant(figure.value)
    # The zeros that end a whole number may be rounding; those after a point are digits.
    padded = figure.resolution >= 1 and last_place > figure.resolution
    if error > (last_place if padded else figure.resolution) / 2 * (1 + 1e-9):
        return False
    if hedged:
        return not padded or error <= abs(exact) * _MOST_ERROR
    coarse = digits == 1 and figure.unit != "percent"
    return error <= abs(exact) * (_MOST_ERROR_OF_ONE_DIGIT if coarse else _MOST_ERROR)


def _significant(value: float) -> tuple[int, float]:
    """How many digits the value has without its closing zeros, and the worth of the last."""
    _, digits, exponent = Decimal(repr(value)).normalize().as_tuple()
    return len(digits), float(f"1e{exponent}")
