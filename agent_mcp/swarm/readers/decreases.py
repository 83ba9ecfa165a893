"""The figures that a model's sentence takes off a value: "0.04 Mach slower", "lower by 2 t".

A small model is apt to note the figure and lose its direction, so code reads that.
"""

import re
from collections.abc import Iterator, Sequence

from agent_mcp.quantities import Figure, dimension_of, read_figures
from agent_mcp.runs.record import ValueSource
from agent_mcp.swarm.builtin_planner.english import COMPARATIVES, LESS
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import FUNCTION_WORDS, content_stems

_LESS = "|".join(sorted(LESS & COMPARATIVES))
_NAME = rf"(?: of)?(?: (?!(?:{'|'.join(sorted(FUNCTION_WORDS))}|no|not)\b)[^\W\d]+){{0,2}}"
_AFTER = re.compile(rf"(?i)(?P<name>{_NAME}) (?:{_LESS})\b(?! by\b| ?\d)(?P<than> than )?")
_BEFORE = re.compile(
    rf"(?i)\b(?:{_LESS}|down|(?:reduc|decreas|lower|shorten|slow)\w*|cut)(?: the)?{_NAME} by $"
)
_YES_OR_NO = re.compile(r"(?i)(?:is|are|do|does|will|would)\b")
_MINUS = re.compile(r"[-−] ?\(?$")


def as_a_decrease(terms: Sequence[str], slot: Slot, sentence: str) -> str | None:
    """The slot's value from these figures, if the sentence takes one of them off.

    With one figure that is a change, "-2 t", and with two their difference.
    """
    found = _decreases_in(sentence)
    sizes = {abs(each.value) for each in found if not _may_compare(each, slot, sentence)}
    off = [term for term in terms if any(abs(each.value) in sizes for each in read_figures(term))]
    rest = [term for term in terms if term not in off]
    if len(off) != 1 or rest[1:] or not (rest or slot.is_relative):
        return None
    amount = off[0].lstrip("+-−")
    return f"{rest[0]} - {amount}" if rest else f"-{amount}"


def not_taken_off(sentence: str, sources: Sequence[ValueSource]) -> Iterator[str]:
    """A sentence for each decrease that a plan adds, or takes for the value itself."""
    for each in _decreases_in(sentence):
        if any(_adds(source, each) for source in sources):
            yield f'"{sentence[each.start : each.end]}" is a decrease that the plan does not make.'


def _adds(source: ValueSource, decrease: Figure) -> bool:
    return not str(source.value).startswith("-") and any(
        figure.value == decrease.value > 0
        and (figure.units == decrease.units or not figure.units)
        and not _MINUS.search(source.text, 0, figure.start)
        for figure in read_figures(source.text)
    )


def _decreases_in(sentence: str) -> Iterator[Figure]:
    figures = read_figures(sentence)
    for figure in figures:
        after = _AFTER.match(sentence, figure.end)
        # In "fuel for 900 nmi less than 5 t", the words open a limit on something else.
        limits = (each for each in figures if after and after["than"] and each.start == after.end())
        is_a_limit = any(not _could_come_off(figure, each) for each in limits)
        if (after and not is_a_limit) or _BEFORE.search(sentence, 0, figure.start):
            yield figure


def _may_compare(figure: Figure, slot: Slot, sentence: str) -> bool:
    """Whether it may be one of two cases, as in "does 900 nmi burn less than 1000 nmi?"."""
    after = _AFTER.match(sentence, figure.end)
    if not (after and after["than"]):
        return False
    between = content_stems(after["name"])
    own = content_stems(" ".join([slot.label, *slot.aliases]))
    return bool(_YES_OR_NO.match(sentence)) or not {*between} <= {*own}


def _could_come_off(amount: Figure, whole: Figure) -> bool:
    return amount.unit == "percent" or dimension_of(amount.unit) == dimension_of(whole.unit)
