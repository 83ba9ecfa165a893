"""Finding a number of a model's plan among those that the user wrote, and settling its unit."""

import math
import re
from dataclasses import replace

from agent_mcp.quantities import Figure, convert, dimension_of
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.mentions import Mention, Mentions
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.planning.slots import Slot

_LONGEST_SYMBOL = 3
_ROUNDING = 0.005
"""How far a model's own conversion may be from code's, whose exact value is then used."""


def quoted(written: Figure, slot: Slot, mentions: Mentions, has_a_word: bool) -> Traced | None:
    """The user's own number, if the model copied one that the parameter can take.

    `has_a_word` says that the model copied a word after it too, as it would a unit.
    """
    for mention in mentions.given(written):
        units = units_of(written, mention, mentions, slot)
        # "13.5 t" for a Spanish "13.500 kg" is a conversion, and no copy with the wrong unit.
        if written.units and set(written.units).isdisjoint(units):
            meant = slot.value_of(written, named=True)
            if meant is not None and (found := converted(meant, slot, mentions)):
                return replace(found, mentions=[*found.mentions, *mentions.restated(written.value)])
        value = slot.value_of(replace(written, units=units), named=True)
        # A Mach number has no unit to take.
        if value is None or (mention.figure.name and not units and slot.units[0]):
            continue
        if not units and (unit := _rare_unit_after(mention, has_a_word)):
            return Traced(
                _from_rare_unit(value, unit, slot), mention.source, mention.text, [mention]
            )
        is_restated = bool(mentions.restated(written.value))
        is_in_doubt = slot.is_unlikely_bare(value) or (
            _is_before_a_word(mention) and (has_a_word or not is_restated)
        )
        if value and slot.units[0] and not units and is_in_doubt:
            raise PlanFaultError(
                f"The {slot.label} of {mention.text} has no unit.",
                "Write its unit as a symbol, such as km or kg.",
            )
        return Traced(value, mention.source, mention.text, [mention])
    return None


def converted(value: float, slot: Slot, mentions: Mentions) -> Traced | None:
    """The user's own number, if the model converted one to get `value`."""
    for mention in mentions.of_the_user():
        exact = slot.value_of(mention.figure, named=True) if mention.figure.units else None
        if exact is not None and math.isclose(exact, value, rel_tol=_ROUNDING):
            return Traced(exact, mention.source, mention.text, [mention])
    return None


def zero_of(written: Figure, traced: Traced, slot: Slot) -> float:
    """The zero of the figure's unit, in the slot's: 273.15 for °C in K. A step leaves it out."""
    units = next(
        (each.figure.units for each in traced.mentions if each.figure.units), written.units
    )
    return slot.value_of(Figure(0, 0, 0, units), named=True) or 0


def restated_units(written: Figure, mentions: Mentions, slot: Slot | None) -> tuple[str, ...]:
    """The unit that the model's restatement gives this number. Of several, the one that suits."""

    def misfit(twin: Mention) -> tuple[bool, ...]:
        units = twin.figure.units
        is_alien = slot is not None and slot.value_of(twin.figure, named=True) is None
        return is_alien, not units, set(units).isdisjoint(written.units)

    twins = mentions.restated(written.value)
    return min(twins, key=misfit).figure.units if twins else ()


def units_of(
    written: Figure, mention: Mention, mentions: Mentions, slot: Slot | None = None
) -> tuple[str, ...]:
    """The unit as it was typed, if code reads it, and otherwise as the model read it.

    A model is apt to write the unit in the parameter's name, so its restatement counts first.
    """
    restated = restated_units(written, mentions, slot)
    if not (typed := mention.figure.units):
        return restated or written.units
    # A symbol means the same in every language, but "miles" may begin "miles nautiques".
    is_a_word = len(mention.text.split()[-1].lstrip("0123456789.,")) > _LONGEST_SYMBOL
    is_overruled = restated and restated[:1] == written.units[:1]
    return restated if is_a_word and is_overruled and _is_before_a_word(mention) else typed


def _rare_unit_after(mention: Mention, is_copied: bool) -> str | None:
    """The next word, if it is a unit that only pint knows, such as "MVA" or "ounces".

    pint also knows "at" and "as", so a word in lower case counts only if the model copied it.
    """
    found = re.match(r"[ -]?([^\W\d_]+)", mention.after)
    if not found or (found[1].islower() and not is_copied):
        return None
    # To pint, a "cycle" and the German "Grad" are angles of other sizes than are meant.
    is_a_unit = dimension_of(found[1]) not in ("", found[1], dimension_of("degree"))
    return found[1] if is_a_unit else None


def _from_rare_unit(value: float, unit: str, slot: Slot) -> float:
    """The value in the slot's unit, which its description may name: "the rating in kVA"."""
    named = re.findall(r"(?:\b[Ii]n |[(\[]|^)([^\W\d_]+)(?=[)\].,;]|$)", slot.description)
    for own in filter(None, (*slot.units, *named)):
        if (exact := convert(value, unit, own)) is not None:
            return slot.value_of(Figure(exact, 0, 0), named=True) or 0
    is_its_own = unit.casefold() in f"{slot.plain_name} {slot.label}".casefold().split()
    is_a_count = slot.has_type("integer") and unit.islower()
    if not slot.units[0] and (is_its_own or is_a_count):
        return value
    raise PlanFaultError(f"Nothing says that the {slot.label} is in {unit}, or how to convert it.")


def _is_before_a_word(mention: Mention) -> bool:
    """That word may be a unit, in a language that code does not read."""
    return mention.after.lstrip(" ")[:1].isalpha()
