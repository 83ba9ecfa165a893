"""A problem's constraints, each with the bound that it states."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from smartmdao import ConstraintSpec, Step

from agent_mcp.pipelines.child.analysis import State
from agent_mcp.pipelines.child.faults import InvalidError, did_you_mean
from agent_mcp.pipelines.constraint import Constraint

Relation = Literal[">=", "<=", "=="]


@dataclass(frozen=True)
class Requirement:
    name: str
    relation: Relation
    bound: float | str
    stated: bool = True
    """False for SmartMDAO's own `ConstraintSpec`, whose bound of zero is only implied."""

    def bound_in(self, state: State) -> float:
        return float(state[self.bound] if isinstance(self.bound, str) else self.bound)

    def slack(self, state: State) -> float:
        excess = float(state[self.name]) - self.bound_in(state)
        return -excess if self.relation == "<=" else excess

    def violation(self, state: State) -> float:
        return abs(self.slack(state)) if self.relation == "==" else -self.slack(state)


def requirements_of(constraints: list[Any], variables: Collection[str]) -> list[Requirement]:
    requirements = [found for constraint in constraints for found in _read(constraint)]
    for requirement in requirements:
        for name in (requirement.name, requirement.bound):
            if not isinstance(name, Real) and name not in variables:
                raise InvalidError(
                    f"A constraint names {name!r}, which is no variable of the pipeline. "
                    + did_you_mean(name, variables)
                )
    return requirements


def _read(constraint: Any) -> Iterator[Requirement]:
    if isinstance(constraint, ConstraintSpec) and constraint.kind in ("eq", "ineq"):
        inequality: Relation = ">=" if constraint.multiplier > 0 else "<="
        relation = "==" if constraint.kind == "eq" else inequality
        yield Requirement(constraint.name, relation, 0, stated=False)
        return
    if not isinstance(constraint, Constraint):
        raise InvalidError(f'{constraint!r} is no constraint. Write Constraint("name", min=…).')
    bounds: dict[Relation, float | str | None] = {
        ">=": constraint.min,
        "<=": constraint.max,
        "==": constraint.equals,
    }
    if all(bound is None for bound in bounds.values()):
        raise InvalidError(f"The constraint on {constraint.name!r} needs min=, max= or equals=.")
    for relation, bound in bounds.items():
        if bound is not None:
            yield Requirement(constraint.name, relation, bound)


def check_is_slack(
    requirement: Requirement,
    step: Step | None,
    varying: Collection[str],
    samples: Callable[[], list[State]],
) -> None:
    """Refuse a bound of zero that was implied, unless the variable is visibly a slack.

    A slack is a difference: either from a fixed value, or one that takes both signs somewhere
    within the design's bounds.
    """
    if step:
        function = ast.parse(textwrap.dedent(inspect.getsource(step.fn))).body[0]
        if _returns_difference_from_fixed(function, step, requirement.name, varying):
            return
        if any(isinstance(node, ast.Sub | ast.USub) for node in ast.walk(function)):
            slacks = [requirement.slack(state) for state in samples()]
            if slacks and min(slacks) < 0 < max(slacks):
                return
    keyword = {">=": "min", "<=": "max", "==": "equals"}[requirement.relation]
    raise InvalidError(
        f"ConstraintSpec({requirement.name!r}) means {requirement.name} {requirement.relation} 0, "
        f"and {requirement.name!r} is a raw value, not a slack. State its bound: "
        f"Constraint({requirement.name!r}, {keyword}=…), from agent_mcp.pipelines."
    )


def _returns_difference_from_fixed(
    function: ast.stmt, step: Step, name: str, varying: Collection[str]
) -> bool:
    if not isinstance(function, ast.FunctionDef):
        return False
    assigned = {
        ast.unparse(line.targets[0]): line.value
        for line in function.body
        if isinstance(line, ast.Assign)
    }
    last = function.body[-1]
    returned = last.value if isinstance(last, ast.Return) else None
    outputs = step.resolve_output_names()
    if isinstance(returned, ast.Tuple) and len(returned.elts) == len(outputs):
        returned = returned.elts[outputs.index(name)]
    if isinstance(returned, ast.Name):
        returned = assigned.get(returned.id)
    if not (isinstance(returned, ast.BinOp) and isinstance(returned.op, ast.Sub)):
        return False
    local = {node.id for node in _names(function) if isinstance(node.ctx, ast.Store)}
    return any(
        {*varying, *local}.isdisjoint(node.id for node in _names(side))
        for side in (returned.left, returned.right)
    )


def _names(tree: ast.AST) -> Iterator[ast.Name]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Name))
