"""Conversions, sums, differences, shares and means of recorded values, with their units."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from agent_mcp.quantities import convert, symbol_of
from agent_mcp.runs.fields import Field, is_number
from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.answers.text import RESULT_DIGITS, Answer, digits_of, join, shown


class NotComputableError(ValueError):
    """The message says why, in words that a model can act on."""


def in_unit(value: Field, unit: str | None) -> Field:
    converted = convert(value.value, value.label.unit, unit) if is_number(value.value) else None
    if converted is None or not is_number(converted):
        raise NotComputableError(f"it is no value in {symbol_of(unit) or 'a pure number'}")
    return replace(value, value=converted, label=value.label.model_copy(update={"unit": unit}))


def difference(value: Field, base: Field) -> Field:
    first, second = _in_one_unit([value, base])
    return _result([value, base], " − ", first - second, value.label.unit)


def total(terms: Sequence[Field]) -> Field:
    return _result(terms, " + ", sum(_from_zero(terms)), terms[0].label.unit)


def mean(terms: Sequence[Field]) -> Field:
    found = _result(terms, ", ", sum(_in_one_unit(terms)) / len(terms), terms[0].label.unit)
    return replace(found, path=f"mean({found.path})")


def share(part: Field, whole: Field) -> Field:
    first, second = _from_zero([part, whole])
    return _result([part, whole], " / ", 100 * first / second if second else math.inf, "percent")


def change(value: Field, base: Field) -> list[Field]:
    """The difference from `base`, then the same in per cent, as far as they have a meaning."""
    found = []
    with suppress(NotComputableError):
        found.append(difference(value, base))
        if base.value > 0:
            found.append(replace(share(found[0], base), path=f"({found[0].path}) / {base.address}"))
    return found


def gap_between(value: Field, base: Field) -> Answer:
    """The size of their difference, to the decimal place to which they are shown."""
    step = difference(value, base)
    if step.value < 0:
        step = difference(in_unit(base, value.label.unit), value)
    lost = _magnitude(value.value) - _magnitude(step.value)
    return shown(step, digits=min(RESULT_DIGITS, max(2, digits_of(value) - lost)))


def written_change(value: Field, base: Field) -> Answer:
    """Such as "up 514 kg (6.8%)"."""
    if not (found := change(value, base)) or not found[0].value:
        return Answer("no change" if found else "")
    step, *relative = found
    sizes = (replace(each, value=abs(each.value)) for each in relative)
    percent = join(join([" (", shown(size, digits=2), ")"]) for size in sizes)
    return join(["up " if step.value > 0 else "down ", gap_between(value, base), percent])


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _in_one_unit(terms: Sequence[Field]) -> list[float]:
    return [in_unit(term, terms[0].label.unit).value for term in terms]


def _from_zero(terms: Sequence[Field]) -> list[float]:
    if any(convert(0, term.label.unit, "kelvin") for term in terms):
        raise NotComputableError("degrees Celsius or Fahrenheit have no sum and no share")
    return _in_one_unit(terms)


def _result(terms: Sequence[Field], sign: str, value: float, unit: str | None) -> Field:
    """Its receipt links to the first term's step, and names every term."""
    if not is_number(value):
        raise NotComputableError("it has no finite value")
    first, *others = terms
    step = first.step or next((other.step for other in others if other.step), None)
    path = sign.join([first.path, *(other.address for other in others)])
    label = FieldLabel(label=first.label.label, unit=unit)
    # Twelve digits hide binary rounding: 0.3 - 0.1 is 0.2.
    return Field(step, path, float(f"{value:.12g}"), label, True)
