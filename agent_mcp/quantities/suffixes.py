"""Settling the end of a field's name, where that may be either of two units, or none."""

import re
from collections.abc import Collection
from functools import lru_cache

from agent_mcp.quantities import spellings
from agent_mcp.quantities.figures import read_unit

_UNITS_BY_SUBJECT = {
    "current": {"a": "ampere", "ma": "milliampere", "na": "nanoampere", "pa": "picoampere"},
    "pressure|vacuum|stress": {"pa": "pascal", "bar": "bar"},
    "pressure|stress|strength|modulus|yield|hardness": {"pa": "pascal", "mpa": "megapascal"},
    "temp": {"c": "degree_Celsius", "k": "kelvin"},
    r"speed|velocity|(?<!re)(?<!un)winds?\b|gust": {"kn": "knot", "ms": "meter/second"},
    "force|thrust|drag|load": {"n": "newton", "kn": "kilonewton"},
    "lift|weight|tension|shear|reaction|resistance|pull": {"kn": "kilonewton"},
    "volt|bias|tension": {"v": "volt"},
    "bias|offset|signal|noise|ripple|electrode|cell": {"mv": "millivolt"},
    "power": {"w": "watt"},
    "laser|optical|diode": {"mw": "milliwatt", "mj": "millijoule"},
    "grid|turbine|farm": {"mw": "megawatt"},
    "clock|radio|carrier": {"mhz": "megahertz"},
    r"torque|moment(?!um)": {"nm": "newton*meter"},
    "wavelength|lambda|spectr|laser|focus|blur|thickness|roughness|pixel|resolution": {
        "nm": "nanometer"
    },
    "flight|fly|cruise|mission|aircraft|voyage|route": {"nm": "nautical_mile"},
    "mass|weight": {"t": "metric_ton", "g": "gram"},
    "time|duration": {"h": "hour", "min": "minute"},
    "time|duration|delay|exposure|dwell|period|interval|wait|latency|elapsed|pulse": {
        "ms": "millisecond"
    },
}
"""Suffixes that are this unit only after such a word: not so in `sample_n` or `value_min`."""
DOUBTFUL_SUFFIXES = {"l", "j", "second", "week", "month", "year"}.union(*_UNITS_BY_SUBJECT.values())
_USUAL = {"ms": "millisecond", "mv": "millivolt", "pa": "pascal", "mpa": "megapascal"}
"""What these nearly always are. Prose on another subject, such as a speed, does not change that."""
_NOT_IN_USE = {"megameter", "megasecond", "megagram", "megaliter", "megaradian"}
"""No tool means these, so `gap_mm` and `dose_mg` have one reading."""


@lru_cache(maxsize=1024)
def units_spelled_by(suffix: str) -> tuple[str, ...]:
    """Every unit that it may be. A name in lower case has lost the difference of mW from MW."""
    cased = (units for text, units in spellings.EXACT_CASE.items() if text.lower() == suffix)
    own, end = read_unit(suffix)
    found = [*(own if end == len(suffix) else ()), *(unit for units in cased for unit in units)]
    found += [units[suffix] for units in _UNITS_BY_SUBJECT.values() if suffix in units]
    return tuple(unit for unit in dict.fromkeys(found) if unit not in _NOT_IN_USE)


def has_two_readings(suffix: str) -> bool:
    """Whether it is a symbol of several units. A single letter may as well be none."""
    return len(suffix) > 1 and len(units_spelled_by(suffix)) > 1


def settled_unit(readings: Collection[str], name: str, *descriptions: str) -> str | None:
    """The one of these units that a field is in, if its name or a description says which.

    The descriptions are the field's and then its tool's. In the field's, a unit that is spelled
    out comes before all else.

    >>> settled_unit(units_spelled_by("mw"), "laser_power_mw")
    'milliwatt'
    """
    # The last word of a name is its head: `wind_load_kn` is a load.
    *words, suffix = name.split("_")
    clues = [_by_subject(word) for word in (suffix, *reversed(words))]
    if (usual := _USUAL.get(suffix)) in readings:
        # An earlier word casts doubt, and no more: `speed_loop_ms` and `speed_limit_ms` differ.
        others = set().union(*clues[2:]).intersection(readings) - {usual}
        clues[2:] = [] if others else [{str(usual)}]
        clues[:0] = map(_spelled_out_in, descriptions[:1])
        descriptions = ()
    for place, text in enumerate(descriptions):
        clues.insert(len(clues) if place else 0, _spelled_out_in(text))
        clues.append(_by_subject(text))
    fitting = (units.intersection(readings) for units in clues)
    return next((units.pop() for units in fitting if len(units) == 1), None)


def _by_subject(text: str) -> set[str]:
    # Within a name words may run together, as in `airspeed`. In prose, "emission" is no mission.
    start = r"\b" if " " in text else ""
    return {
        unit
        for words, units in _UNITS_BY_SUBJECT.items()
        if re.search(f"{start}(?:{words})", text, re.I)
        for unit in units.values()
    }


def _spelled_out_in(text: str) -> set[str]:
    found = (read_unit(text, word.start())[0] for word in re.finditer(r"(?<![\w/·*])\w", text))
    return {units[0] for units in found if len(units) == 1}
