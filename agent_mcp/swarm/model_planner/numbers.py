"""Tracing a number in a model's plan to its source, and converting it to the parameter's unit."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any

from agent_mcp.quantities import Figure, read_figures, read_quantities, symbol_of
from agent_mcp.runs.record import Source
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.formulas import Formulas
from agent_mcp.swarm.model_planner.mentions import Mentions, normalised
from agent_mcp.swarm.model_planner.quoting import converted, quoted, restated_units, zero_of
from agent_mcp.swarm.model_planner.results import ResultFinder
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.planning.slots import Slot

_LONGEST = 400
_WITH_WORDS = re.compile(r"(?P<value>.*[^-+*/×\s(])\s*\((?P<words>[^()]*)\)\s*", re.S)
_ITS_RESULT = re.compile(r"(?<=[*×/+]).*?( ?= ?-?[0-9][0-9.,]*[^0-9]*)$")
_HOW_TO_WRITE = "Use the request's own figures, or leave it out."


@dataclass(frozen=True)
class NumberTracer:
    """Finds where each number in a model's plan comes from: the request, a sum or a result."""

    mentions: Mentions
    results: ResultFinder

    def trace(self, written: Any, slot: Slot) -> list[Traced]:
        """Each number that a figure, a formula, a range or a list of them comes to."""
        if isinstance(written, list):
            found = self._evenly_spaced(written, slot)
            return found or [each for item in written for each in self.trace(item, slot)]
        text, words = normalised(str(written)).strip(), ""
        if len(text) > _LONGEST:
            raise PlanFaultError(f"The {slot.label} is too long to be a number.", _HOW_TO_WRITE)
        if cited := _WITH_WORDS.fullmatch(text):
            text, words = cited["value"], cited["words"]
        # Where a model shows its working, code does the sum itself.
        if working := _ITS_RESULT.search(text):
            text = text[: working.start(1)]
        found = self._series(text, slot) or [self._single(text, words, slot)]
        for each in found:
            self.mentions.use_worked_out(each.value)
            for mention in each.mentions:
                self.mentions.use(mention)
        return found

    def _single(self, text: str, words: str, slot: Slot) -> Traced:
        figures, cited = read_figures(text), self.mentions.within(words)
        if len(figures) == 1 and _is_alone(figures[0], text, slot):
            found = self._figure(figures[0], slot, cited == [], figures[0].end < len(text))
        else:
            found = Formulas(self.mentions, self.results).worked_out(text, slot)
        if found is None:
            unit = f" in {symbol_of(slot.units[0])}" if slot.units[0] else ""
            raise PlanFaultError(f'"{text}" is no {slot.label}{unit}.', _HOW_TO_WRITE)
        if found.source != "proposed":
            return found
        # A number of the model's own must stand for words of the user's, or be in its restatement.
        restated = [twin for figure in figures for twin in self.mentions.restated(figure.value)]
        if cited is None and not (restated and len(figures) == 1):
            raise PlanFaultError(
                f"The request gives no {slot.label} of {text}.",
                "Leave it out, or add in brackets the request's words that it stands for.",
            )
        # Zero has no size or unit to get wrong: "the origin", "standing still".
        source: Source = "proposed" if found.value else "chosen"
        words = "" if cited is None else words
        return Traced(found.value, source, words, [*found.mentions, *(cited or []), *restated])

    def _figure(self, figure: Figure, slot: Slot, is_own: bool, has_a_word: bool) -> Traced | None:
        """The figure with its source; as a proposal, if the request leads to it in no way.

        `is_own` says that it stands for words with no number in them, so a match would be chance.
        """
        if not is_own and (found := quoted(figure, slot, self.mentions, has_a_word)):
            return found
        restated = self.mentions.restated(figure.value)
        units = restated_units(figure, self.mentions, slot) or figure.units
        value = slot.value_of(replace(figure, units=units), named=True)
        if value is None:
            return None
        if is_own:
            return Traced(value, "proposed")
        found = converted(value, slot, self.mentions)
        found = found or Formulas(self.mentions, self.results).behind(value, slot)
        if found is None:
            return Traced(value, "proposed")
        return replace(found, mentions=[*found.mentions, *restated])

    def _series(self, text: str, slot: Slot) -> list[Traced]:
        """The points of "0 to 6 deg in steps of 2", or the members of "500, 1000 nmi"."""
        series = next(iter(read_quantities(text)), None)
        if not series or series.kind == "single" or series.end - series.start < len(text):
            return []
        if re.search("/| - ", text):
            return []  # That is a quotient or a difference.
        given = [*series.figures, *filter(None, [series.step])]
        texts = (f"{each.value:.12g} {symbol_of(each.unit)}".strip() for each in given)
        ends = [self._single(each, "", slot) for each in texts]
        if series.kind == "list":
            return ends
        first, last = (Figure(each.value, 0, 0) for each in ends[:2])
        step = series.step and Figure(ends[2].value - zero_of(series.step, ends[2], slot), 0, 0)
        points = replace(series, figures=(first, last), step=step).points()
        if not points:
            raise PlanFaultError(f'"{text}" does not say how many points to take.', "List them.")
        return self._points([point.value for point in points], ends, text)

    def _evenly_spaced(self, written: list[Any], slot: Slot) -> list[Traced]:
        """A list that a model has filled in between two of the request's numbers."""
        figures = [read_figures(str(item)) for item in written]
        if len(written) < 3 or any(len(each) != 1 for each in figures):
            return []
        values, gaps = [figure.value for (figure,) in figures], len(written) - 1
        step = (values[-1] - values[0]) / gaps
        is_even = all(abs(v - values[0] - n * step) <= abs(step) / 50 for n, v in enumerate(values))
        given = {n: value for n, value in enumerate(values) if self.mentions.like(value)}
        is_exact = all(math.isclose(v, values[0] + n * step) for n, v in given.items())
        if not (is_even and is_exact) or all(self.mentions.given(each) for (each,) in figures):
            return []
        first, last = (self.trace(end, slot)[0] for end in (written[0], written[-1]))
        for spacing in self.mentions.given(Figure(step, 0, 0))[:1]:
            self.mentions.use(spacing)
        points = [first.value + (last.value - first.value) * n / gaps for n in range(gaps + 1)]
        text = f"{len(points)} points from {written[0]} to {written[-1]}"
        return self._points(points, [first, last], text)

    def _points(self, points: list[float], ends: list[Traced], text: str) -> list[Traced]:
        for value in (len(points), *points):
            self.mentions.use_worked_out(value)
        used = [mention for end in ends for mention in end.mentions]
        is_sound = all(end.source != "proposed" for end in ends)
        source: Source = "worked out" if is_sound else "proposed"
        tidy = (float(f"{point:.12g}") for point in points)
        return [Traced(int(p) if p.is_integer() else p, source, text, used) for p in tidy]


def _is_alone(figure: Figure, text: str, slot: Slot) -> bool:
    """Whether the text is this one figure, with no more than its label or one word after it."""
    before, after = text[: figure.start].strip(" =:"), text[figure.end :].strip()
    after = after.removeprefix("-") or after
    return before.casefold() in ("", slot.label.casefold()) and (not after or after.isalpha())
