"""The name and the unit of a field that its tool does not declare."""

import re
from functools import lru_cache

from agent_mcp.quantities import read_unit, symbol_of
from agent_mcp.quantities.suffixes import (
    DOUBTFUL_SUFFIXES,
    has_two_readings,
    settled_unit,
    units_spelled_by,
)
from agent_mcp.runs.record import FieldLabel

_SUFFIX_UNITS = {
    "kpa": "kilopascal",
    "gpa": "gigapascal",
    "m3_h": "meter**3/hour",
    "m3h": "meter**3/hour",
    "m3s": "meter**3/second",
    "kg_h": "kilogram/hour",
    "l_min": "liter/minute",
    "pct": "percent",
    "ua": "microampere",
    "kg_m3": "kilogram/meter**3",
}
"""Suffixes that lose their meaning, or their stroke, in a lower-case name."""


@lru_cache(maxsize=4096)
def inferred_label(name: str) -> FieldLabel:
    """From the name alone: `block_fuel_kg` is a block fuel, in kg."""
    parts = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", "_", name).removesuffix("_frac").split("_")
    for length in (3, 2, 1):
        if len(parts) > length and (unit := _unit_of_suffix("_".join(parts[-length:]), name)):
            return FieldLabel(label=" ".join(parts[:-length]), unit=unit)
    return FieldLabel(label=" ".join(parts).strip() or "value")


def _unit_of_suffix(suffix: str, name: str) -> str | None:
    if suffix.startswith("per_"):
        below = whole_unit(suffix.removeprefix("per_"))
        return f"1/{below}" if below else None
    if suffix in DOUBTFUL_SUFFIXES or has_two_readings(suffix):
        unit = settled_unit(units_spelled_by(suffix), name)
        # Where nothing settles it, `peak_nm` is still shown in the "nm" that its tool gave.
        own = whole_unit(suffix) if has_two_readings(suffix) else None
        return unit or (own if symbol_of(own) == suffix else None)
    # `speed_mm_s` and `leak_mbar_l_s` are no times, though `delay_in_s` and `max_t_s` are.
    *above, last = suffix.split("_")
    if above and last == "s" and not {"in", "per", *DOUBTFUL_SUFFIXES} & set(above) - {"l"}:
        return whole_unit("*".join("L" if each == "l" else each for each in above) + "/s")
    return _SUFFIX_UNITS.get(suffix) or whole_unit(suffix.replace("_per_", "/"))


def whole_unit(text: str) -> str | None:
    """The unit that all of `text` spells, if it spells one."""
    if text.startswith(("1/", "/")):
        below = whole_unit(text.partition("/")[2])
        return f"1/({below})" if below else None
    readings, end = read_unit(text)
    return readings[0] if readings and end == len(text) else None
