"""Whether a figure, as it is written, is a fair rendering of a value."""

from decimal import Decimal
from functools import lru_cache

from agent_mcp.quantities import Figure, convert
from agent_mcp.swarm.answers.fields import Field
from agent_mcp.swarm.answers.text import as_shown

_MOST_ERROR = 0.05
_MOST_ERROR_IF_HEDGED = 0.15
_MOST_ERROR_OF_ONE_DIGIT = 0.02
"""Without an "about", 8 t for 8,412 kg and 0.8 for 0.78 say something else."""
_SI_UNITS = ("second", "meter", "volt", "ampere")
_CONVERSION_ERROR = 2e-4
"""What a conversion factor of four digits leaves."""


def could_be(figure: Figure, value: Field) -> bool:
    """Whether the units agree. A bare figure is read in the value's own unit."""
    return bool(_conversions(figure.units, figure.name, value.label.unit, value.states_unit))


def renders(
    figure: Figure, value: Field, *, hedged: bool = False, other_units: tuple[str, ...] = ()
) -> bool:
    for unit in (value.label.unit, *other_units):
        for scale, offset in _conversions(figure.units, figure.name, unit, value.states_unit):
            exact = value.value * scale + offset
            if figure.value and not abs(figure.value - exact) < abs(exact) * _MOST_ERROR_IF_HEDGED:
                continue
            # A model rounds and converts the digits that it was shown.
            for start in (exact, as_shown(value.value) * scale + offset):
                if _rounds_to(figure, start, hedged, converted=(scale, offset) != (1, 0)):
                    return True
    return False


@lru_cache(maxsize=16384)
def _conversions(
    units: tuple[str, ...], name: str | None, unit: str | None, stated: bool
) -> list[tuple[float, float]]:
    """The scale and offset from `unit` to each reading of a figure's that it can be put in."""
    if not units:
        return [] if name and unit else [(1, 0)]
    # Where a tool states no unit, the record cannot contradict one: the figure's own, or SI.
    readings = (unit,) if unit or stated else (unit, *units, *_SI_UNITS)
    ends = (
        [convert(at, reading, target, by_gravity=reading == unit) for at in (0, 1)]
        for reading in readings
        for target in units
    )
    return [(one - zero, zero) for zero, one in ends if zero is not None and one is not None]


def _rounds_to(figure: Figure, exact: float, hedged: bool, converted: bool) -> bool:
    error = abs(figure.value - exact)
    slack = abs(exact) * (_CONVERSION_ERROR if converted else 1e-9)
    if error <= slack:
        return True
    if not figure.value:
        return figure.resolution < 1 and error <= figure.resolution / 2
    digits, last_place = _significant(figure.value)
    # The zeros that end a whole number may be rounding; those after a point are digits.
    padded = figure.resolution >= 1 and last_place > figure.resolution
    if not error <= (last_place if padded else figure.resolution) / 2 + slack:
        return False
    if hedged:
        return not padded or error <= abs(exact) * _MOST_ERROR
    coarse = digits == 1 and figure.unit != "percent"
    return error <= abs(exact) * (_MOST_ERROR_OF_ONE_DIGIT if coarse else _MOST_ERROR)


@lru_cache(maxsize=4096)
def _significant(value: float) -> tuple[int, float]:
    """How many digits the value has without its closing zeros, and the worth of the last."""
    _, digits, exponent = Decimal(repr(value)).normalize().as_tuple()
    return len(digits), float(f"1e{exponent}")
