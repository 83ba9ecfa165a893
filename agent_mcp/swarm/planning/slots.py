"""A parameter or a result field, as a planner sees it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Any

from agent_mcp.models.schemas import without_references
from agent_mcp.quantities import Figure, convert, dimension_of, read_unit
from agent_mcp.quantities.suffixes import has_two_readings, settled_unit, units_spelled_by
from agent_mcp.runs.labels import inferred_label
from agent_mcp.toolbox.spec import ToolSpec, alternatives, names_a_file

Measure = tuple[str, str, bool]
"""What a parameter stands for: its name, its dimension, and whether it is a list."""

_SHARE = re.compile(r"(?i)\b(?:frac|fraction|share|relative|tol|tolerance|percent\w*)\b")
_MEASURED = {"length": "long", "width": "wide", "depth": "deep", "thickness": "thick"}
_A_DIFFERENCE = re.compile(
    r"^delta|\b(?:delta|difference)\b"
    r"|\b(?:diff|rise|drop|step|increment|change|offset|tolerance|deviation|margin|superheat)$"
)
"""A `temperature_step_k` is one, and a `step_temperature_k` is not."""
_INTRODUCED = re.compile(r"\b[Ii]n |[(\[]")
_APART = re.compile(r"^|[,:] | [-–] ")
_ITS_DATUM = re.compile(r" (?:above|below|from|at|along|relative)\b")
_ALSO_A_WORD = re.compile(r"(?i)(?:min|second|week|month|year|in|bar|pixels?|[a-ln-z])\b(?![/*^])")
"""It is a unit only after "in", or in brackets: not so in "Rate constant, k"."""
_SELDOM_UNITS = ("min", "a", "c", "t", "week", "month", "year")
"""As the end of a name: `launch_year` is a date."""
_PROSE_NAMES = ("task", "prompt", "request", "question", "problem")
_FILE_NAME = re.compile(r"(?:^|_)(?:path|file|filename)s?$")


@dataclass(frozen=True, eq=False)
class Slot:
    """One parameter or result field of a tool, with its names, unit and bounds."""

    tool: ToolSpec
    name: str
    schema: dict[str, Any]
    nested: bool = False
    """A field of an object or a list within a result. It can be asked for, but not gated."""

    @cached_property
    def _options(self) -> list[dict[str, Any]]:
        own = alternatives(self.schema)
        return own + [item for option in own for item in alternatives(option.get("items"))]

    def _declared(self, keyword: str) -> Any:
        return next((option[keyword] for option in self._options if keyword in option), None)

    def has_type(self, *wanted: str) -> bool:
        named = (option.get("type") for option in self._options)
        return any(kind in wanted for kinds in named for kind in _listed(kinds))

    @cached_property
    def is_number(self) -> bool:
        return self.has_type("number", "integer")

    @property
    def is_file(self) -> bool:
        by_name = self.has_type("string") and bool(_FILE_NAME.search(self.name))
        return by_name or names_a_file(self.schema)

    @property
    def is_text(self) -> bool:
        return self.has_type("string") and not (self.choices or self.is_file or self.is_relative)

    @property
    def is_prose(self) -> bool:
        """Whether it is the one thing that the tool needs: its whole job, in words."""
        return self.is_text and self.tool.required == [self.name] and self.name in _PROSE_NAMES

    @cached_property
    def is_list(self) -> bool:
        return self.has_type("array") and not self.is_file

    @cached_property
    def fields(self) -> dict[str, "Slot"]:
        """The fields of this object, or of the objects in this list."""
        found = (field for option in self._options for field in _fields(option))
        return {name: Slot(self.tool, name, schema) for name, schema in found}

    def field(self, name: str) -> "Slot":
        """A field of an object. One that the schema does not list takes what any other may."""
        others = self._declared("additionalProperties")
        schema = others if isinstance(others, dict) else {}
        return self.fields.get(name) or Slot(self.tool, name, schema)

    @property
    def item(self) -> "Slot":
        """The slot for one member of this list."""
        items = self._declared("items")
        named = {key: self.schema[key] for key in ("unit", "label") if key in self.schema}
        return Slot(self.tool, self.name, named | (items if isinstance(items, dict) else {}))

    @property
    def is_limit(self) -> bool:
        """Whether "at most 4" sets it, where for any other slot that is a requirement."""
        return bool({"max", "min", "limit", "tol", "tolerance", "eps", "budget"} & {*self._parts})

    @property
    def is_headline(self) -> bool:
        return bool(self.schema.get("headline"))

    @property
    def is_relative(self) -> bool:
        """Whether it also takes a change to its present value, as text: "+10%", "-500 kg"."""
        return bool(self.schema.get("relative"))

    @property
    def is_required(self) -> bool:
        return self.name in self.tool.required or bool(self.schema.get("ask"))

    @cached_property
    def choices(self) -> list[str]:
        listed = (_listed(option.get("enum", option.get("const"))) for option in self._options)
        return [choice for choices in listed for choice in choices if isinstance(choice, str)]

    @cached_property
    def aliases(self) -> list[str]:
        return [alias for alias in _listed(self.schema.get("aliases")) if isinstance(alias, str)]

    @cached_property
    def change_aliases(self) -> list[str]:
        return [
            name for name in _listed(self.schema.get("change_aliases")) if isinstance(name, str)
        ]

    @property
    def cues(self) -> list[str]:
        """With no aliases, the words of its own name in any order, and "long" for a length."""
        if self.aliases or not self.is_number:
            return [cue for cue in _listed(self.schema.get("cues")) if isinstance(cue, str)]
        return [self.plain_name, *(word for noun, word in _MEASURED.items() if noun in self._parts)]

    @property
    def description(self) -> str:
        return str(self.schema.get("description") or "")

    @cached_property
    def _parts(self) -> list[str]:
        return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", self.name).lower().split("_")

    @cached_property
    def _readings(self) -> tuple[str, ...]:
        """The units of a suffix that may be several, as that of `power_mw` may."""
        stem, _, suffix = self.name.rpartition("_")
        is_a_divisor = stem.endswith("_per")
        is_doubtful = stem and self.is_number and has_two_readings(suffix) and not is_a_divisor
        return units_spelled_by(suffix) if is_doubtful else ()

    def _settled(self, readings: tuple[str, ...]) -> tuple[str, ...]:
        unit = settled_unit(readings, self.name, self.description, self.tool.description)
        return (unit,) if unit else ()

    @cached_property
    def _suffix_units(self) -> tuple[str, ...]:
        if len(self._parts) < 2 or not self.is_number:
            return ()
        if self._readings:
            # The two lengths that are written "nm" are so far apart that a value's unit tells.
            lengths = tuple(u for u in self._readings if dimension_of(u) == dimension_of("meter"))
            return self._settled(self._readings) or (lengths if lengths[1:] else ())
        inferred = inferred_label(self.name).unit
        suffix = self._parts[-1]
        for spelling in (suffix, suffix.upper(), suffix.capitalize()):
            units, end = read_unit(spelling)
            # The "s" of `speed_m_per_s` is not its unit.
            if units and end == len(suffix) and suffix not in _SELDOM_UNITS:
                return units if not inferred or inferred == units[0] else (inferred,)
        return (inferred,) if inferred else ()

    @cached_property
    def units(self) -> tuple[str | None, ...]:
        """As declared, or else as its name or description has it: `range_nm`, "in feet"."""
        if unit := self.schema.get("unit"):
            return (str(unit),)
        if not self.is_number:
            return (None,)
        found = (
            _unit_in(self.description, _INTRODUCED)
            or self._suffix_units
            or _unit_in(self.description, _APART)
            # A name such as `rpm` is a unit, but `lb` and `m` may be a bound and a mass.
            or (_unit_in(self.name, _APART) if len(self.name) > 2 else ())
        )
        return (found[1:] and self._settled(found)) or found or (None,)

    @cached_property
    def plain_name(self) -> str:
        """Its name in words, less its unit."""
        if any("/" in unit for unit in self._suffix_units):
            return inferred_label(self.name).label.lower()
        return " ".join(self._parts[:-1] if self._suffix_units or self._readings else self._parts)

    @property
    def label(self) -> str:
        return str(self.schema.get("label") or self.plain_name)

    @cached_property
    def quantity(self) -> Measure:
        """A key that is equal for the parameters of different tools that take the same value."""
        name = self.aliases[0] if self.aliases else self.plain_name
        return name.casefold(), dimension_of(self.units[0]), self.is_list

    @cached_property
    def bounds(self) -> tuple[float, float]:
        def bound(keywords: tuple[str, str], default: float) -> float:
            declared = map(self._declared, keywords)
            return next((value for value in declared if type(value) in (int, float)), default)

        low = bound(("minimum", "exclusiveMinimum"), -math.inf)
        return low, bound(("maximum", "exclusiveMaximum"), math.inf)

    def required_with(self, choice: Any) -> list[str]:
        """The parameters that have to be given with this choice."""
        declared = self.schema.get("requires")
        return _listed(declared.get(str(choice), [])) if isinstance(declared, dict) else []

    def is_called(self, name: str) -> bool:
        """Whether this is its name, with or without its unit, or a label that it declares."""
        own = (self.name, self.plain_name, self.label, *self.aliases)
        return name.replace("_", " ").casefold() in (n.replace("_", " ").casefold() for n in own)

    def names_the_type_of(self, path: str) -> bool:
        """Whether its name or description has the file's extension: "a CSV table", `stl_path`."""
        extension = re.escape(PurePath(path).suffix[1:])
        declared = f"{self.plain_name} {self.description}"
        return bool(extension and re.search(rf"(?i)\b{extension}\b", declared))

    def admits(self, value: Any) -> bool:
        low, high = self.bounds
        return not isinstance(value, int | float) or low <= value <= high

    def is_unlikely_bare(self, value: Any) -> bool:
        """Whether a number with no unit is too small for the slot's: "payload 15" is hardly kg."""
        high = self.bounds[1]
        is_vast = bool(self.units[0]) and 10_000 <= high < math.inf
        return is_vast and not isinstance(value, str) and 0 < value < min(1000, high / 100)

    def value_of(self, figure: Figure, *, named: bool) -> float | None:
        """The figure in this slot's unit, or None if it does not fit: 70000 for "70 t" in kg.

        A bare number, or a mass for a force, fits only if the text has `named` this slot.
        """
        if not self.is_number:
            return None
        if not figure.units:
            return _tidy(figure.value) if named else None
        if self._readings and self.units == (None,):
            # Nothing says which unit it is, so it takes a figure in any of them, unconverted.
            return _tidy(figure.value) if {*figure.units} & {*self._readings} else None
        if figure.unit == "percent" and self.units == (None,) and not self._is_a_share(named):
            return None
        if named and figure.units == ("degree",) and self._is_a_temperature_difference:
            return _tidy(figure.value)
        readings = [
            (abs(math.log(abs(scale) or 1)), self._convert(figure.value, given, unit, named))
            for given in figure.units
            for unit in self.units
            if (scale := convert(1, given, unit, by_gravity=named)) is not None
        ]
        # Of "nm" as nanometres and as nautical miles, the one nearer the slot's unit is meant.
        value = min(readings, key=lambda reading: reading[0])[1] if readings else None
        return None if value is None else _tidy(value)

    @cached_property
    def _is_a_temperature_difference(self) -> bool:
        unit = self.units[0] or ""
        is_named_so = _A_DIFFERENCE.search(self.plain_name) or unit.startswith("delta_")
        return bool(is_named_so) and dimension_of(unit) == dimension_of("kelvin")

    def _convert(
        self, value: float, unit: str | None, target: str | None, by_gravity: bool = False
    ) -> float | None:
        """As `convert`, but a rise of 20 °C is one of 20 K, and not 293.15 K."""
        converted = convert(value, unit, target, by_gravity=by_gravity)
        if converted is None or not self._is_a_temperature_difference:
            return converted
        return round(converted - (convert(0, unit, target) or 0), 8)

    def _is_a_share(self, named: bool) -> bool:
        described = _SHARE.search(f"{self.plain_name} {self.label} {self.description}")
        return not self.has_type("integer") and (named or bool(described))

    def is_written_in(self, unit: str) -> bool:
        return any(convert(1, unit, own) == 1 for own in self.units)

    def in_unit_of(self, other: "Slot", value: Any) -> Any:
        """Convert a value of this slot to the unit of `other`."""
        if not isinstance(value, int | float) or self.units == other.units:
            return value
        return self._convert(value, self.units[0], other.units[0])


def _unit_in(text: str, leads: re.Pattern[str]) -> tuple[str, ...]:
    """The readings of a unit after such a lead: "in feet above …", "(mm)", "…, degrees"."""
    for lead in leads.finditer(text):
        units, end = read_unit(text, lead.end())
        is_a_word = leads is _APART and _ALSO_A_WORD.match(text, lead.end())
        has_a_datum = leads is _INTRODUCED and _ITS_DATUM.match(text, end)
        if units and not is_a_word and (has_a_datum or re.match(r"[)\].,;]| \(|$", text[end:])):
            return units
    return ()


def _tidy(value: float) -> float:
    return int(value) if float(value).is_integer() and abs(value) < 1e15 else value


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=4096)
def parameters_of(tool: ToolSpec) -> dict[str, Slot]:
    fields = _fields(without_references(tool.input_schema))
    return {name: Slot(tool, name, schema) for name, schema in fields}


@lru_cache(maxsize=4096)
def results_of(tool: ToolSpec) -> list[Slot]:
    slots = []
    for name, schema in _fields(without_references(tool.output_schema)):
        slots.append(Slot(tool, name, schema))
        for option in slots[-1]._options:
            labelled = (field for field in _fields(option) if "label" in field[1])
            slots += [Slot(tool, *field, nested=True) for field in labelled]
    return slots


def _fields(schema: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    properties = schema.get("properties")
    for name, field in properties.items() if isinstance(properties, dict) else ():
        yield name, field if isinstance(field, dict) else {}
