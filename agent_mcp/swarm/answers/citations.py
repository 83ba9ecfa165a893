"""A citation in a model's sentence, such as `[v1]` or `[v1 - v2]`, written out by code."""

import re
from dataclasses import replace

from agent_mcp.runs.fields import Field
from agent_mcp.runs.labels import whole_unit
from agent_mcp.swarm.answers import arithmetic
from agent_mcp.swarm.answers.arithmetic import NotComputableError
from agent_mcp.swarm.answers.fact_sheet import FactSheet
from agent_mcp.swarm.answers.facts import Fact
from agent_mcp.swarm.answers.text import Answer, join, shown

# There is no place for a constant, so every term of a result is a recorded value, and is shown.
_EXPRESSION = re.compile(
    r"(?P<mean>mean(?: of)? ?\(? ?)?(?P<terms>v[0-9]{1,6}(?: ?(?:[-−+/,;]|vs| ) ?v[0-9]{1,6})*)\)?"
    r"(?: in (?P<unit>.+))?"
)


def cited_facts(citation: str, sheet: FactSheet) -> list[Fact]:
    """What the words between the brackets stand for. Raises `NotComputableError` otherwise."""
    found = _EXPRESSION.fullmatch(citation.strip())
    if not found:
        raise NotComputableError("a bracket holds only ids, and no number")
    facts = []
    for number in re.findall("[0-9]+", found["terms"]):
        if not 0 < int(number) <= len(sheet.listed):
            raise NotComputableError(f"there is no v{number}")
        facts.append(sheet.listed[int(number) - 1].fact)
    unit = found["unit"] and whole_unit(found["unit"])
    if found["unit"] and not unit:
        raise NotComputableError("its unit is not known")
    if unit:
        facts = [converted(fact, unit) for fact in facts]
    signs = set(re.findall("[-+/]|vs", found["terms"].replace("−", "-")))
    if not (signs or found["mean"]):
        return facts
    return [Fact(_worked_out("mean" if found["mean"] else "".join(signs), facts))]


def converted(fact: Fact, unit: str | None) -> Fact:
    value = _number(fact)
    if arithmetic.in_unit(value, unit).value == value.value:
        return fact
    name = join([fact.name, " =" * fact.is_in_name])
    return replace(
        fact, name=name, value=arithmetic.in_unit(value, unit), is_in_name=False, recorded=value
    )


def _number(fact: Fact) -> Field:
    if fact.value is None:
        raise NotComputableError("only a single value can be converted or computed with")
    return fact.value


def _worked_out(operation: str, facts: list[Fact]) -> Answer:
    values = [_number(fact) for fact in facts]

    def terms(sign: str) -> Answer:
        return join((fact.written for fact in facts), sign)

    match operation, values:
        case "mean", _:
            return join(["mean of ", terms("; "), " = ", shown(arithmetic.mean(values))])
        case "+", _:
            return join([terms(" + "), " = ", shown(arithmetic.total(values))])
        case "-", [value, base]:
            return join([terms(" − "), " = ", shown(arithmetic.difference(value, base))])
        case "/", [part, whole]:
            return join([terms(" ÷ "), " = ", shown(arithmetic.share(part, whole), digits=3)])
        case "vs", [value, base]:
            if not (step := arithmetic.difference(value, base).value):
                return terms(" = ")
            return join(
                [terms(" > " if step > 0 else " < "), ", by ", arithmetic.gap_between(value, base)]
            )
    raise NotComputableError("a bracket holds one operation, and -, / and vs take two values")
