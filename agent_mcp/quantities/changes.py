"""A change to a value, as a `relative` parameter takes it: "+10%", "-500 kg"."""

import math
from collections.abc import Sequence

from agent_mcp.quantities.figures import read_figures
from agent_mcp.quantities.symbols import symbol_of
from agent_mcp.quantities.units import convert


def changed_value(present: float, change: str, unit: str | None) -> float | None:
    """The value after the change; None if the text is no signed change to a value in `unit`.

    >>> changed_value(40_000, "-2 t", "kg")
    38000.0
    """
    text = change.strip()
    figures = read_figures(text)
    if not text.startswith(("+", "-")) or [(f.start, f.end) for f in figures] != [(0, len(text))]:
        return None
    (figure,) = figures
    if figure.unit == "percent":
        return present + present * figure.value / 100
    amount = _difference(figure.value, figure.units, unit)
    return None if amount is None else present + amount


def written_change(amount: float, units: Sequence[str], unit: str | None) -> str | None:
    """A change of `amount`, in one of `units`, as text for a value in `unit`."""
    if "percent" in units:
        return f"{amount:+.12g}%"
    converted = _difference(amount, units, unit)
    if converted is None:
        return None
    number = f"{converted:+.12g}"
    text = f"{number} {symbol_of(unit)}".strip()
    # A bare number is in the value's own unit, whose symbol may be one that is not read.
    return text if changed_value(0, text, unit) == float(number) else number


def _difference(amount: float, units: Sequence[str], unit: str | None) -> float | None:
    """A rise of 10 °C is one of 10 K, so the scales' offsets are taken out."""
    readings = []
    for given in units:
        end, zero = convert(amount, given, unit), convert(0, given, unit)
        if end is not None and zero is not None:
            readings.append(end - zero)
    # Of "nm" as nanometres and as nautical miles, the one nearer the value's unit is meant.
    nearest = min(readings, key=lambda r: abs(math.log(abs(r / amount))) if r else 0, default=None)
    return nearest if units else amount
