"""Checking each value in a model's plan: numbers, choices, texts, files, lists and objects."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from agent_mcp.quantities import read_figures, symbol_of
from agent_mcp.runs.record import Source
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.numbers import NumberTracer
from agent_mcp.swarm.model_planner.quoting import zero_of
from agent_mcp.swarm.model_planner.results import RESULT_REFERENCE
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.planning.slots import Slot

_LEAST_SURE_FIRST: tuple[Source, ...] = ("proposed", "worked out", "result", "quoted", "chosen")
_MOST_DEPTH = 12
_JOINT = re.compile(r"(?<=[^\W\d])[-_ ](?=\w)")


@dataclass(frozen=True)
class ValueTracer:
    """Checks a value of any type that a model wrote for a parameter, and finds its source."""

    numbers: NumberTracer
    files: Sequence[str]
    """The paths that the user supplied."""
    request: str
    given: Collection[str] = ()
    """The parameters for which the user supplied a file."""

    def whole_request(self, slot: Slot) -> list[Traced]:
        """For a tool that takes its job in words: the user's own, and no others."""
        self._account_for(self.request)
        for mention in self.numbers.mentions.unused("restatement"):
            self.numbers.mentions.use(mention)
        return [self._text(self.request, slot)]

    def trace(self, written: Any, slot: Slot, depth: int = 0) -> list[Traced]:
        """The parameter's values. Several are its list, or else one call each."""
        if depth > _MOST_DEPTH:
            raise PlanFaultError(f"{slot.label} is nested too deeply.")
        if isinstance(written, dict):
            return [self._object(written, slot, depth)]
        if isinstance(written, list):
            return self._list(written, slot, depth)
        if isinstance(written, bool) or written is None:
            return [Traced(written, "chosen")]
        text = str(written).strip()
        if found := self._result(text, slot, depth) or self._choice(text, slot):
            return [found]
        if slot.is_relative and text[:1] in "+-−":
            return [self._change(text, slot)]
        takes_text = slot.has_type("string") or not slot.has_type("number", "integer")
        if isinstance(written, str) and takes_text and not (slot.is_number and read_figures(text)):
            return [self._file(text, slot) if slot.is_file else self._text(written, slot)]
        if slot.has_type("string") and not slot.is_number:
            return [self._text(text, slot)]
        return self.numbers.trace(written, as_a_number(slot))

    def _list(self, written: list[Any], slot: Slot, depth: int) -> list[Traced]:
        is_plain = all(
            type(item) in (str, int, float) and "${" not in str(item) for item in written
        )
        if is_plain and slot.is_number and not slot.is_relative:
            return self.numbers.trace(written, slot)
        found = []
        for item in written:
            values = self.trace(item, slot.item if slot.is_list else slot, depth + slot.is_list)
            if isinstance(item, list):
                values = [_as_one_value([each.value for each in values], values)]
            found += values
        return found

    def _object(self, written: dict[str, Any], slot: Slot, depth: int) -> Traced:
        fields, parts = {}, []
        for name, value in written.items():
            inner = slot.field(name)
            traced = self.trace(value, inner, depth + 1)
            is_a_list = isinstance(value, list) or inner.is_list or len(traced) > 1
            fields[name] = [each.value for each in traced] if is_a_list else traced[0].value
            parts += traced
        return _as_one_value(fields, parts)

    def _result(self, text: str, slot: Slot, depth: int) -> Traced | None:
        """A lone reference. One that needs converting is worked out like any formula."""
        if not (found := RESULT_REFERENCE.fullmatch(text)):
            return None
        results = self.numbers.results
        reference = results.find(found[1])[0]
        is_alike = not slot.is_number or not (slot.units[0] and reference.slot.units[0])
        if not is_alike and reference.slot.in_unit_of(slot, 1) != 1:
            return None
        is_written = results.is_to_come(reference) and not depth
        return Traced(reference if is_written else results.value(reference), "result", text)

    def _choice(self, text: str, slot: Slot) -> Traced | None:
        choices = {choice.casefold(): choice for choice in slot.choices}
        if slot.has_type("boolean"):
            choices = {"true": True, "false": False, **choices}  # type: ignore[dict-item]
        word = text.casefold()
        word = word if word in choices else word.partition(" (")[0]
        # "k-omega SST" is kOmegaSST.
        alike = [each for each in choices if _JOINT.sub("", each) == _JOINT.sub("", word)]
        word = alike[0] if len(alike) == 1 else word
        if word in choices:
            self._account_for(text)
            return Traced(choices[word], "chosen")
        if choices and not slot.is_number:
            raise PlanFaultError(
                f'"{text}" is no {slot.label} of {slot.tool.name}.', f"Use {'|'.join(choices)}."
            )
        return None

    def _change(self, text: str, slot: Slot) -> Traced:
        """A change that the tool applies to its present value: "+10%", "-500 kg"."""
        figures = read_figures(text)
        is_a_share = bool(figures) and figures[0].unit == "percent"
        measure = Slot(slot.tool, slot.name, {"type": "number", "unit": "percent"})
        traced, *_ = self.numbers.trace(text, measure if is_a_share else slot)
        unit = "%" if is_a_share else f" {symbol_of(slot.units[0])}".rstrip()
        size = traced.value - (
            zero_of(figures[0], traced, slot) if figures and not is_a_share else 0
        )
        return replace(traced, value=f"{size:+.10g}{unit}")

    def _file(self, text: str, slot: Slot) -> Traced:
        name = text.casefold()
        given = (
            path for path in self.files if name in (path.casefold(), PurePath(path).name.casefold())
        )
        if path := next(given, None) or (text if self._account_for(text) else None):
            return Traced(path, "quoted", text)
        raise PlanFaultError(f"The request names no file {text}.", f"Leave {slot.name} out.")

    def _text(self, text: str, slot: Slot) -> Traced:
        # The executor would fill it in, and no step of the plan goes by such a name.
        if "${" in text:
            raise PlanFaultError(f"{slot.label} cannot hold a reference within its text.")
        if self._account_for(text):
            return Traced(text, "quoted", text)
        for figure in read_figures(text):
            for mention in self.numbers.mentions.like(figure.value)[:1]:
                self.numbers.mentions.use(mention)
        return Traced(text, "chosen")

    def _account_for(self, words: str) -> bool:
        """Whether the user wrote these words. Any numbers in them are then accounted for."""
        found = self.numbers.mentions.within(words)
        for mention in found or ():
            self.numbers.mentions.use(mention)
        return found is not None


def as_a_number(slot: Slot) -> Slot:
    """The slot, taken to hold a number if its schema gives no type."""
    return slot if slot.is_number else replace(slot, schema={**slot.schema, "type": "number"})


def _as_one_value(value: Any, parts: Sequence[Traced]) -> Traced:
    """A list or an object is as sure as its least sure part."""
    sources = {part.source for part in parts}
    source: Source = next((each for each in _LEAST_SURE_FIRST if each in sources), "chosen")
    texts = dict.fromkeys(part.text for part in parts if part.text and part.source == source)
    return Traced(value, source, ", ".join(texts))
