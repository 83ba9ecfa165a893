"""Evaluating the arithmetic in a plan, with units: "150 * 100 kg", "1500 nmi + 10%"."""

import ast
import itertools
import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agent_mcp.quantities import Figure, convert
from agent_mcp.quantities.units import registry
from agent_mcp.swarm.planning.slots import Slot

_MOST_OPERANDS = 6

_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@dataclass(frozen=True)
class Operand:
    """One number in a formula."""

    value: float
    units: tuple[str | None, ...]
    """Each way in which its unit may be meant, likeliest first. None is a pure number."""


def evaluate(formula: str, operands: Sequence[Operand], slot: Slot) -> float | None:
    """The value, in the slot's unit, of + - * / and brackets over the operands x0, x1, ….

    None if the formula is anything else, or has the slot's dimension in no reading of their units.
    """
    import pint

    tree = _parsed(formula, len(operands))
    # "nm" is the slot's own kind of unit in every operand, or in none.
    choices = [sorted(each.units, key=lambda unit: _distance(unit, slot)) for each in operands]
    for units in itertools.product(*choices) if tree else ():
        named = {
            f"x{place}": registry().Quantity(each.value, unit or "")
            for place, (each, unit) in enumerate(zip(operands, units, strict=True))
        }
        try:
            amount = _amount(tree, named)
        except (pint.PintError, ArithmeticError):
            continue
        if not amount.unitless:
            size, unit = amount.magnitude, [str(amount.units)]
        else:
            # Bare numbers are in the slot's own unit, but a ratio of two lengths is no length.
            size, unit = amount.m_as(""), ["dimensionless"] * bool({*units} - {None, "percent"})
        if math.isfinite(size):
            value = slot.value_of(Figure(float(f"{size:.12g}"), 0, 0, tuple(unit)), named=True)
            if value is not None:
                return value
    return None


def _parsed(formula: str, operands: int) -> ast.expr | None:
    names = {f"x{place}" for place in range(operands)}
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        return None
    allowed = (ast.BinOp, ast.UnaryOp, ast.USub, ast.Load, *_OPERATIONS)
    is_plain = all(
        node.id in names if isinstance(node, ast.Name) else isinstance(node, allowed)
        for node in ast.walk(tree)
    )
    return tree if is_plain and operands <= _MOST_OPERANDS else None


def _distance(unit: str | None, slot: Slot) -> float:
    """How far the unit is from the slot's in size. One of another dimension keeps its place."""
    scale = convert(1, unit, slot.units[0]) if unit else None
    return abs(math.log(abs(scale) or 1)) / 1000 - 1 if scale is not None else 0


def _amount(node: ast.expr | None, named: dict[str, Any]) -> Any:
    if isinstance(node, ast.Name):
        return named[node.id]
    if isinstance(node, ast.UnaryOp):
        return -_amount(node.operand, named)
    assert isinstance(node, ast.BinOp)
    left, right = _amount(node.left, named), _amount(node.right, named)
    if isinstance(node.op, ast.Add | ast.Sub) and _is_a_share(right) and not _is_a_share(left):
        right = left * right.m_as("")
    elif isinstance(node.op, ast.Add | ast.Sub):
        # What is added is a difference: 5 °C more is not 278 K more.
        right = right - registry().Quantity(0, right.units)
    return _OPERATIONS[type(node.op)](left, right)


def _is_a_share(amount: Any) -> bool:
    return str(amount.units) == "percent"
