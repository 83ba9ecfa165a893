"""The name and the unit of a field that its tool does not declare."""

import re
from functools import lru_cache

from agent_mcp.quantities import read_unit
from agent_mcp.runs.record import FieldLabel

_SUFFIX_UNITS = {
    "kpa": "kilopascal",
    "mpa": "megapascal",
    "gpa": "gigapascal",
    "mv": "millivolt",
    "m3_h": "meter**3/hour",
    "kg_h": "kilogram/hour",
    "l_min": "liter/minute",
    "pct": "percent",
    "kg_m3": "kilogram/meter**3",
}
"""Suffixes that lose their meaning, or their stroke, in a lower-case name."""
_UNITS_BY_SUBJECT = {
    "current": {"a": "ampere", "ma": "milliampere", "na": "nanoampere", "pa": "picoampere"},
    "pressure|vacuum|stress": {"pa": "pascal", "bar": "bar"},
    "temp": {"c": "degree_Celsius", "k": "kelvin"},
    "speed|velocity|wind|gust": {"kn": "knot"},
    "force|thrust|drag|load": {"n": "newton", "kn": "kilonewton"},
    "lift|weight|tension|shear|reaction|resistance|pull": {"kn": "kilonewton"},
    "volt|bias|tension": {"v": "volt"},
    "power": {"w": "watt"},
    "mass|weight": {"t": "metric_ton", "g": "gram"},
    "time|duration": {"h": "hour", "min": "minute"},
}
"""Suffixes that are a unit only after such a word: not so in `sample_n` or `value_min`."""
_DOUBTFUL_SUFFIXES = {"l", "j", "second"}.union(*_UNITS_BY_SUBJECT.values())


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
    if suffix in _DOUBTFUL_SUFFIXES:
        fitting = (
            units for words, units in _UNITS_BY_SUBJECT.items() if re.search(words, name, re.I)
        )
        return next((units[suffix] for units in fitting if suffix in units), None)
    # `speed_mm_s` and `leak_mbar_l_s` are no times, though `delay_in_s` and `max_t_s` are.
    *above, last = suffix.split("_")
    if above and last == "s" and not {"in", "per", *_DOUBTFUL_SUFFIXES} & set(above) - {"l"}:
        return whole_unit("*".join("L" if each == "l" else each for each in above) + "/s")
    return _SUFFIX_UNITS.get(suffix) or whole_unit(suffix.replace("_per_", "/"))


def whole_unit(text: str) -> str | None:
    """The unit that all of `text` spells, if it spells one."""
    if text.startswith(("1/", "/")):
        below = whole_unit(text.partition("/")[2])
        return f"1/({below})" if below else None
    readings, end = read_unit(text)
    return readings[0] if readings and end == len(text) else None
