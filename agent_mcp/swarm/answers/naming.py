"""Names and units of result fields, whether or not their tool declares them."""

import re
from functools import lru_cache

from agent_mcp.quantities import read_unit
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.words import FUNCTION_WORDS, stem

WORD = re.compile(
    r"(?i:\b(?:takes?|lift|cut)[-_ ]off(?![a-z]))"
    r"|(?<![^\W_])[^\W\d_](?:_[A-Z][a-z0-9]|[/_][^\W_]|[-_ ]over[-_ ][^\W\d_])(?![^\W_])"
    r"|[^\W\d_][^\W_]*(?:['’][a-z]+)?"
)
"""L/D, C_L and take-off are one word each."""

PHRASAL = re.compile(r"(?i)\b([^\W\d_]+)[-_ ](in|out|up|down)\b")
"""Taxi in is not taxi out."""

_SAME_WORDS = {
    "weight": "mass",
    "weigh": "mass",
    "max": "maximum",
    "min": "minimum",
    "long": "length",
    "wide": "width",
    "tall": "height",
    "α": "alpha",
    "β": "beta",
    "σ": "std",
    "togeth": "total",
}
_SUFFIX_UNITS = {
    "kpa": "kilopascal",
    "mv": "millivolt",
    "kn": "kilonewton",
    "pct": "percent",
    "m_s": "meter/second",
    "kg_s": "kilogram/second",
    "kg_m3": "kilogram/meter**3",
}
"""Suffixes that lose their meaning, or their stroke, in a lower-case name."""
_UNITS_BY_SUBJECT = {
    "current": {"a": "ampere", "ma": "milliampere", "na": "nanoampere", "pa": "picoampere"},
    "pressure|vacuum|stress": {"pa": "pascal", "bar": "bar"},
    "temp": {"c": "degree_Celsius", "k": "kelvin"},
    "force|thrust|drag|load": {"n": "newton"},
    "volt|bias|tension": {"v": "volt"},
    "power": {"w": "watt"},
    "mass|weight": {"t": "metric_ton", "g": "gram"},
    "time|duration": {"h": "hour", "min": "minute"},
}
"""Suffixes that are a unit only after such a word: not so in `sample_n` or `value_min`."""
_DOUBTFUL_SUFFIXES = {"l", "j", "second"}.union(*_UNITS_BY_SUBJECT.values())


@lru_cache(maxsize=65536)
def key_of(word: str) -> str:
    """The form in which two spellings of a word compare equal."""
    parts = [part for part in re.split("[-_/ ]", word) if part != "over"] or [word]
    key = stem(parts[0]) + "".join(parts[1:]).casefold()
    return _SAME_WORDS.get(key, key)


def phrasal_key(word: str, particle: str) -> str:
    return f"{key_of(word)} {particle.lower()}"


@lru_cache(maxsize=16384)
def keys_of(text: str) -> tuple[str, ...]:
    """The words of a name that carry meaning."""
    words = WORD.findall(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))
    return tuple(key_of(word) for word in words if word.lower() not in FUNCTION_WORDS)


@lru_cache(maxsize=16384)
def keys(text: str) -> frozenset[str]:
    return frozenset(keys_of(text))


@lru_cache(maxsize=4096)
def inferred_label(name: str) -> FieldLabel:
    """From the name alone: `block_fuel_kg` is a block fuel, in kg."""
    parts = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", "_", name).split("_")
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
    return _SUFFIX_UNITS.get(suffix) or whole_unit(suffix.replace("_per_", "/"))


def whole_unit(text: str) -> str | None:
    """The unit that all of `text` spells, if it spells one."""
    if text.startswith(("1/", "/")):
        below = whole_unit(text.partition("/")[2])
        return f"1/({below})" if below else None
    readings, end = read_unit(text)
    return readings[0] if readings and end == len(text) else None


def is_named_in(request: str, label: FieldLabel) -> bool:
    """Whether the request holds the field's label or one of its aliases."""
    asked = f" {' '.join(keys_of(request))} "
    names = (" ".join(keys_of(name)) for name in (label.label, *label.aliases))
    return any(len(name) > 1 and f" {name} " in asked for name in names)
