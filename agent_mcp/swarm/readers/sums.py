"""Doing the sums in a model's restatement, since the built-in planner reads single figures."""

import itertools
import re

from agent_mcp.quantities import Figure, read_figures, symbol_of
from agent_mcp.quantities.spellings import FRACTION_WORDS
from agent_mcp.swarm.model_planner.arithmetic import Operand, evaluate
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

_OPERATOR = re.compile(r" ?[*×] ?| [-+/] |(?<=%) of ")
_ONE_PART = re.compile(
    rf"(?i)(?<!and )(?<!and a )\b(?:(?:a|one)[ -]({'|'.join(FRACTION_WORDS)})|half) of (?=\d)"
)
_NO_TOOL = ToolSpec("", "", {})


def sums_in(text: str) -> list[list[Figure]]:
    """The terms of each sum that the text writes in signs, such as "7 * 1650 kg"."""
    chains: list[list[Figure]] = []
    for figure in read_figures(text):
        if chains and _OPERATOR.fullmatch(text, chains[-1][-1].end, figure.start):
            chains[-1].append(figure)
        else:
            chains.append([figure])
    return [chain for chain in chains if len(chain) > 1]


def with_parts_in_signs(text: str) -> str:
    """The text with "a third of 900 nmi" as "1 / 3 * 900 nmi"."""
    return _ONE_PART.sub(
        lambda found: f"1 / {FRACTION_WORDS[(found[1] or 'half').lower()]} * ", text
    )


def with_units_on_top(text: str) -> str:
    """The text with "2100 / 3 nmi" as "2100 nmi / 3", which is what is meant."""
    for top, bottom in (terms for terms in reversed(sums_in(text)) if len(terms) == 2):
        if text[top.end : bottom.start] == " / " and has_a_dimension(bottom) and not top.units:
            quotient = f"{top.value:.12g} {symbol_of(bottom.unit)} / {bottom.value:.12g}"
            text = text[: top.start] + quotient + text[bottom.end :]
    return text


def with_sums_done(text: str) -> tuple[str, dict[str, str]]:
    """The text with each sum as a single figure, and the formula of each such figure."""
    formulas = {}
    for terms in reversed(sums_in(text)):
        start, end = terms[0].start, terms[-1].end
        unit = next((each.unit for each in terms if has_a_dimension(each)), None)
        joints = [text[one.end : other.start] for one, other in itertools.pairwise(terms)]
        signs = (joint if joint.strip() in "+-*/" else " * " for joint in joints)
        formula = "x0" + "".join(f"{sign}x{n}" for n, sign in enumerate(signs, start=1))
        operands = [Operand(each.value, each.units[:1] or (None,)) for each in terms]
        slot = Slot(_NO_TOOL, "sum", {"type": "number", "unit": unit, "description": "A share."})
        is_named = any(each.name and not each.units for each in terms)
        if not is_named and (value := evaluate(formula, operands, slot)):
            written = f"{value:.12g} {symbol_of(unit)}".strip()
            formulas[written] = text[start:end]
            text = text[:start] + written + text[end:]
    return text, formulas


def has_a_dimension(figure: Figure) -> bool:
    """Whether it is more than a bare number or a share."""
    return figure.unit not in (None, "percent")
