"""Joining figures into lists and ranges: "500, 1000 and 1500 nmi", "0 to 6° in steps of 2"."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

from agent_mcp.quantities.figures import Figure, read_figures
from agent_mcp.quantities.units import dimension_of

MOST_POINTS = 10_000

_LIST = re.compile(
    r"(?i)\s*(?:[,;/]\s*(?:(?:and|or|then) )?|(?:and|or|&|vs\.?|versus|against|and then)\s)?\s*"
)
_RANGE = re.compile(r"(?i)\s*(?:[-–—…→]|\.\.\.?|->|(?:up |down )?to|through|thru)\s*")
_STEP = re.compile(
    r"(?i),?\s*\(?(?:(?:in|with|at|using) )?(?:an? )?"
    r"(?:(?:step|increment|interval)s?(?: size)?(?: of|:|=)?|every|by)\s*"
)
_COUNTED = re.compile(r"(?i) (?!(?:in|with|at|by|for|on|and|using|every|steps?)\b)[a-z]")
_BEFORE_STEP = re.compile(r"(?i),?\s*\(?(?:(?:in|with|at|using|over) )?")
_AFTER_STEP = re.compile(r"(?i)[ -](?:evenly spaced )?(step|increment|interval|point|value)s?\b")


@dataclass(frozen=True)
class Quantity:
    """One figure, a list or a range. A unit or name written once holds for every figure."""

    figures: tuple[Figure, ...]
    start: int
    end: int
    kind: Literal["single", "list", "range"] = "single"
    step: Figure | None = None
    count: int | None = None
    """The number of points of a range, where that is given in place of a step."""
    between: bool = False
    """Written "between A and B", which may also mean just those two."""

    @property
    def name(self) -> str | None:
        return self.figures[0].name

    @property
    def units(self) -> tuple[str, ...]:
        return self.figures[0].units

    def points(self) -> list[Figure] | None:
        """Each value meant; None for a range that gives no spacing, or too fine a one."""
        if self.kind != "range":
            return list(self.figures)
        first, last = self.figures
        ends, steps = (
            figure.values_in(first.unit) if figure else [] for figure in (last, self.step)
        )
        span = ends[0] - first.value if ends else math.nan
        if self.count and self.count > 1:
            spacing = abs(span) / (self.count - 1)
        else:
            spacing = abs(steps[0]) if steps else 0
        if not (spacing and abs(span) / spacing <= MOST_POINTS):
            return None
        return [
            replace(first, value=round(first.value + math.copysign(index * spacing, span), 12))
            for index in range(math.floor(abs(span) / spacing + 1e-9) + 1)
        ]


def read_quantities(text: str) -> list[Quantity]:
    """The quantities in `text`, in order."""
    figures = read_figures(text)
    quantities: list[Quantity] = []
    index = 0
    while index < len(figures):
        quantity = _range(text, figures[index : index + 3]) or _list(text, figures, index)
        quantities.append(quantity)
        while index < len(figures) and figures[index].start < quantity.end:
            index += 1
    return quantities


def _range(text: str, figures: list[Figure]) -> Quantity | None:
    if len(figures) < 2 or not _alike(*figures[:2]):
        return None
    first, last = figures[:2]
    joint = text[first.end : last.start]
    between = text[max(0, first.start - 8) : first.start].lower() == "between "
    if not (_RANGE.fullmatch(joint) or (between and joint.lower() == " and ")):
        return None
    # "At 2 degrees up to 1 million cells" is a value and then a limit.
    is_marked = (first.units or first.name) and not (last.units or last.name)
    if is_marked and "up" in joint.lower() and _COUNTED.match(text, last.end):
        return None
    whole = Quantity(_shared([first, last]), first.start, last.end, "range", between=between)
    if len(figures) == 2:
        return whole
    third = figures[2]
    joint = text[last.end : third.start]
    after = _AFTER_STEP.match(text, third.end) if _BEFORE_STEP.fullmatch(joint) else None
    if not (after or _STEP.fullmatch(joint)):
        return whole
    end = after.end() if after else third.end
    if after and not third.units and after[1].lower() in ("point", "value"):
        return replace(whole, end=end, count=int(third.value))
    ends = whole.figures
    if third.units and (ends[0].units or ends[0].name) and not third.values_in(ends[0].unit):
        return whole
    # "In 4 steps" may mean four points or five, so it is left for a question.
    if after and not third.units and third.value.is_integer() and third.value < 20:
        return replace(whole, end=end)
    *shared, step = _shared([*ends, third])
    return replace(whole, figures=tuple(shared), end=end, step=step)


def _list(text: str, figures: list[Figure], index: int) -> Quantity:
    members = [figures[index]]
    named = figures[index]
    for position in range(index + 1, len(figures)):
        figure, previous = figures[position], members[-1]
        joint = text[previous.end : figure.start]
        if not (_LIST.fullmatch(joint) and _alike(named, figure) and _alike(previous, figure)):
            break
        # In "1500 nmi, 150 passengers" the unit closes the list.
        if previous.units and not previous.name and not figure.units:
            break
        if not _continues(previous, figure, joint):
            break
        members.append(figure)
    kind: Literal["single", "list"] = "list" if len(members) > 1 else "single"
    return Quantity(_shared(members), members[0].start, members[-1].end, kind)


def _continues(previous: Figure, figure: Figure, joint: str) -> bool:
    if "\n" in joint or previous.spelled != figure.spelled:
        return False
    if not joint.strip() and (previous.units or previous.name):
        return False
    if previous.name and not figure.name:
        return 1 / 4 < (figure.value * previous.multiplier + 1) / (previous.value + 1) < 4
    return True


def _alike(first: Figure, second: Figure) -> bool:
    if first.name:
        return second.name == first.name or not (second.name or second.units)
    if second.name:
        return second.name == "Mach" and not first.units and 0 < first.value < 1
    if not (first.units and second.units) or first.units == second.units:
        return True
    return dimension_of(first.unit) == dimension_of(second.unit)


def _shared(figures: list[Figure]) -> tuple[Figure, ...]:
    """Give each bare figure the notation of the next marked one, or else of the last."""
    marked = [figure for figure in figures if figure.units or figure.name or figure.multiplier > 1]
    shared = []
    for figure in figures:
        if marked and not (figure.units or figure.name):
            later = (other for other in marked if other.start > figure.start and other.units)
            model = next(later, marked[-1])
            # "30 to 40k ft" and "FL330, 350" leave the multiplier out; "500, 1k" does not.
            scaled = figure.value * model.multiplier
            factor = model.multiplier if figure.multiplier == 1 and scaled < 4 * model.value else 1
            figure = replace(
                figure, value=figure.value * factor, units=model.units, name=model.name
            )
        shared.append(figure)
    return tuple(shared)
