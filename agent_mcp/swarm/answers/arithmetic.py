"""Conversions, sums, differences, shares and means of recorded values, with their units."""

import math
from collections.abc import Sequence
from dataclasses import replace

from agent_mcp.quantities import convert
from agent_mcp.runs.fields import Field, is_number
from agent_mcp.runs.numbers import RESULT_DIGITS, digits_of
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.answers.text import shown


def in_unit(value: Field, unit: str | None) -> Field | None:
    """The value converted to the unit, or None if it is no number of that dimension."""
    converted = convert(value.value, value.label.unit, unit) if is_number(value.value) else None
    label = FieldLabel(label=value.label.label, unit=unit)
    found = replace(value, value=converted, label=label, is_fraction=value.is_fraction and not unit)
    return found if is_number(converted) else None


def calculate(operation: str, terms: Sequence[Field]) -> Field | None:
    """The sum, difference, share or mean, or None if meaningless. Its receipt names each term."""
    first, unit = terms[0], terms[0].label.unit
    numbers = [each.value for term in terms if (each := in_unit(term, unit))]
    # Degrees Celsius and Fahrenheit have no sum and no share.
    has_a_zero = not any(convert(0, term.label.unit, "kelvin") for term in terms)
    match operation if len(numbers) == len(terms) else "", numbers:
        case "difference", [value, base]:
            sign, result = " − ", value - base
        case "mean", [_, _, *_]:
            sign, result = ", ", sum(numbers) / len(numbers)
        case "sum", [_, _, *_] if has_a_zero:
            sign, result = " + ", sum(numbers)
        case "share", [part, whole] if has_a_zero and whole:
            sign, result, unit = " / ", 100 * part / whole, "percent"
        case _:
            return None
    path = sign.join([first.path, *(other.address for other in terms[1:])])
    path = f"mean({path})" if operation == "mean" else path
    step = next((term.step for term in terms if term.step), None)
    label = FieldLabel(label=first.label.label, unit=unit)
    # Twelve digits hide binary rounding: 0.3 - 0.1 is 0.2.
    found = Field(step, path, float(f"{result:.12g}"), label, declared=True)
    return replace(found, is_fraction=first.is_fraction and not unit) if is_number(result) else None


def change(value: Field, base: Field) -> list[Field]:
    """The difference from `base`, then the same in per cent, as far as they have a meaning."""
    if not (step := calculate("difference", [value, base])):
        return []
    share = calculate("share", [replace(step, path=f"({step.path})"), base])
    return [step, share] if share and base.value > 0 else [step]


def gap_between(value: Field, base: Field) -> str:
    """The size of their difference, to the decimal place to which they are shown."""
    step = calculate("difference", [value, base])
    if step and step.value < 0:
        step = calculate("difference", [in_unit(base, value.label.unit) or base, value])
    if not step:
        return "far"
    lost = _magnitude(value.value) - _magnitude(step.value)
    return shown(step, min(RESULT_DIGITS, max(2, digits_of(value) - lost)))


def written_change(value: Field, base: Field) -> str:
    """The change from `base` in words, such as "up 514 kg (6.8%)"."""
    if not (found := change(value, base)):
        return ""
    # What a solver leaves of its tolerance is no change.
    noise = 1e-6 * abs(value.value) if value.declared and not value.is_argument else 0
    if abs(found[0].value) <= noise:
        return "no change"
    return f"{'up' if found[0].value > 0 else 'down'} {gap_with_share(value, base)}"


def gap_with_share(value: Field, base: Field) -> str:
    """The size of the change from `base`, such as "514 kg (6.8%)"."""
    shares = (replace(each, value=abs(each.value)) for each in change(value, base)[1:])
    # A share of a share would be a second percentage for one change.
    is_a_share = value.is_fraction or value.label.unit == "percent"
    told = (f" ({shown(each, 2)})" for each in shares if not is_a_share)
    return gap_between(value, base) + "".join(told)


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0
