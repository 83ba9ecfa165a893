"""Working out a value from the user's numbers and from results: "180 * 85%", "2 * 800 nmi"."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent_mcp.quantities import Figure, read_figures
from agent_mcp.swarm.model_planner.arithmetic import Operand, evaluate
from agent_mcp.swarm.model_planner.mentions import Mention, Mentions
from agent_mcp.swarm.model_planner.quoting import units_of
from agent_mcp.swarm.model_planner.results import RESULT_REFERENCE, ResultFinder
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.planning.slots import Slot

_MOST_TRIED = 6
"""How many of the user's numbers are tried in pairs, to find how a model came by its own."""
_PLAIN_FACTORS = {*range(1, 13), *(quarters / 4 for quarters in range(1, 11))}
"""What a word such as "double", "half" or "seven" stands for, in any language."""
_TIMES = re.compile(r"[×·]|\bx\b(?![^{}]*\})|(?<=%) +[^\W\d]{1,3}(?= [0-9$])")
"""The signs for "times", such as the "of" in "92% of 75 t". The x of `${stage.x}` is none."""


@dataclass(frozen=True)
class Formulas:
    mentions: Mentions
    results: ResultFinder

    def worked_out(self, text: str, slot: Slot) -> Traced | None:
        """The formula's value; a proposal, if one of its operands has no source."""
        operands: list[Operand] = []
        used: list[Mention] = []

        def name_of(operand: Operand) -> str:
            operands.append(operand)
            return f" x{len(operands) - 1} "

        rest = RESULT_REFERENCE.sub(
            lambda found: name_of(self.results.operand(found[1])), _TIMES.sub(" * ", text)
        )
        has_a_source, is_sound = bool(operands), True
        formula, position = "", 0
        for figure in read_figures(rest):
            units = figure.units
            given = self.mentions.given(figure)
            if not figure.units and figure.value in _PLAIN_FACTORS:
                # The 2 of "2 * 1500 nmi" is not the request's "2%".
                given = [each for each in given if each.figure.unit != "percent"]
            if given:
                has_a_source, units = True, units_of(figure, given[0], self.mentions)
            behind = given[:1] or self._behind(figure)
            is_sound &= behind is not None
            has_a_source |= bool(behind) and figure.unit not in (None, "percent")
            used += behind or []
            # The 2 of "2 * 800 nmi" need not be the request's "2 degrees".
            bare = () if figure.units or "percent" in units else (None,)
            formula += rest[position : figure.start] + name_of(
                Operand(figure.value, (*units, *bare))
            )
            position = figure.end
        value = evaluate(formula + rest[position:], operands, slot)
        if value is None:
            return None
        return Traced(value, "worked out" if has_a_source and is_sound else "proposed", text, used)

    def behind(self, value: float, slot: Slot) -> Traced | None:
        """The one sum over the user's numbers that gives a value which a model did in its head."""
        for formula in _sums_over(self.mentions.of_the_user()) if value else ():
            found = self.worked_out(formula, slot)
            if not (found and math.isclose(found.value, value, rel_tol=1e-3)):
                continue
            # That 3 * 200 passengers is 600 says nothing of a range of 600 nmi.
            twins = (t for each in found.mentions for t in self.mentions.like(each.figure.value))
            if not slot.units[0] or any(twin.figure.units for twin in twins):
                return found
        return None

    def _behind(self, factor: Figure) -> list[Mention] | None:
        """The user's numbers that give an operand of a model's own: 75 t gives 75000 kg, 85% gives
        0.85, and 8% gives 0.92. A plain factor needs none. None for any other operand.
        """
        restated = self.mentions.restated(factor.value)
        for each in self.mentions.of_the_user() if factor.units else ():
            if any(math.isclose(v, factor.value) for v in each.figure.values_in(factor.unit)):
                return [each, *restated]
        sizes = (factor.value * 100, abs(factor.value - 1) * 100)
        shares = [
            each
            for each in self.mentions.of_the_user()
            if each.figure.unit == "percent"
            and any(math.isclose(abs(each.figure.value), size) for size in sizes)
        ]
        is_plain = factor.value / (100 if factor.unit == "percent" else 1) in _PLAIN_FACTORS
        if (factor.units and factor.unit != "percent") or not (shares or is_plain):
            return None
        return [*shares, *restated]


def _sums_over(mentions: list[Mention]) -> Iterator[str]:
    texts = [each.text for each in mentions if not each.is_implied][:_MOST_TRIED]
    for one, other in itertools.permutations(texts, 2):
        yield from (f"{one} {sign} {other}" for sign in "*+-/")
    for text in texts:
        yield from (f"{factor} * {text}" for factor in (2, 3, 0.5, 0.25))
