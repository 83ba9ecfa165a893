"""Doing the sums in a model's restatement, since the built-in planner reads single figures."""

import itertools
import re

from agent_mcp.quantities import Figure, read_figures, symbol_of
from agent_mcp.swarm.model_planner.arithmetic import Operand, evaluate
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

_OPERATOR = re.compile(r" ?[*×] ?| [-+/] |(?<=%) of ")
_NO_TOOL = ToolSpec("", "", {})


def with_sums_done(text: str) -> tuple[str, dict[str, str]]:
    """The text with "7 * 1650 kg" and its like as single figures, and the formula of each."""
    chains: list[list[Figure]] = []
    for figure in read_figures(text):
        if chains and _OPERATOR.fullmatch(text, chains[-1][-1].end, figure.start):
            chains[-1].append(figure)
        else:
            chains.append([figure])
    formulas = {}
    for chain in (chain for chain in reversed(chains) if len(chain) > 1):
        start, end = chain[0].start, chain[-1].end
        unit = next((each.unit for each in chain if each.unit not in (None, "percent")), None)
        joints = [text[one.end : other.start] for one, other in itertools.pairwise(chain)]
        signs = (joint if joint.strip() in "+-*/" else " * " for joint in joints)
        formula = "x0" + "".join(f"{sign}x{n}" for n, sign in enumerate(signs, start=1))
        operands = [Operand(each.value, each.units[:1] or (None,)) for each in chain]
        slot = Slot(_NO_TOOL, "sum", {"type": "number", "unit": unit, "description": "A share."})
        if not any(each.name for each in chain) and (value := evaluate(formula, operands, slot)):
            written = f"{value:.12g} {symbol_of(unit)}".strip()
            formulas[written] = text[start:end]
            text = text[:start] + written + text[end:]
    return text, formulas
