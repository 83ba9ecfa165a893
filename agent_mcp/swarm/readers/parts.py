"""Making a parameter's value out of notes that give it in parts, or in words."""

import re
from collections.abc import Sequence
from itertools import islice

from agent_mcp.quantities import read_figures, read_quantities, symbol_of
from agent_mcp.swarm.model_planner.checking import Checker
from agent_mcp.swarm.model_planner.dialogue import Dialogue
from agent_mcp.swarm.model_planner.notes import Written
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.readers.decreases import as_a_decrease
from agent_mcp.swarm.readers.entries import NotedValue

NOTHING = "none of these"
_MEAN = re.compile(
    r"(?i)\b(?:(?:half-?way|mid-?way|mid-?point|middle) between|(?:average|mean|mid-?point) of)"
    r"(?P<ends>.*?\band\b.*?)(?:[,;] [^\W\d]{3}| then |$)"
)


async def value_from(
    entries: Sequence[NotedValue], slot: Slot, checker: Checker, dialogue: Dialogue
) -> Written:
    """The slot's value: a lone entry as it stands, or else what the model makes of them."""
    first, *others = {entry.text: entry for entry in entries}.values()
    terms = [e.text[each.start : each.end] for e in (first, *others) for each in e.figures]
    if len(terms) == 2 and _is_a_mean(entries, checker.restatement):
        return f"({terms[0]} + {terms[1]}) / 2"
    if lessened := as_a_decrease(terms, slot, checker.restatement):
        return lessened
    if not others and checker.values(first.value, slot):
        return first.value
    if (series := _series(entries)) and checker.values(series, slot):
        return series
    # A figure with words before it may be a sum: "half of 8 t".
    if not others and len(first.figures) == 1 and not first.text[: first.figures[0].start].strip():
        return first.value
    said = joined([f'"{entry}"' for entry in entries])
    if slot.choices or slot.has_type("boolean"):
        return await _choice(said, slot, dialogue) or first.value
    if not (others or first.figures):
        unit = symbol_of(slot.units[0])
        number = await dialogue.estimate(f"{slot.label} in {unit}" if unit else slot.label, said)
        return f"{number:.12g} {unit} ({first.text})"
    written = await dialogue.write(f"Write the {slot.label} from {said} as a sum or series.")
    # It may do the sum in its head all the same.
    terms = [each.text for each in (first, *others)] if others else terms
    sums = (f"({terms[0]}) {sign} ({terms[1]})" for sign in "*+-/" if terms[1:])
    outcome = [slot.value_of(figure, named=True) for figure in read_figures(written)[-1:]]
    return next((s for s in sums if outcome and checker.values(s, slot) == outcome), written)


def _is_a_mean(entries: Sequence[NotedValue], sentence: str) -> bool:
    """Whether these are the ends of a "halfway between", which a small model would add up."""
    ends = (found["ends"] for found in _MEAN.finditer(sentence))
    return any(all(entry.is_in(each) for entry in entries) for each in ends)


async def _choice(said: str, slot: Slot, dialogue: Dialogue) -> str | None:
    """The choice that the words describe, if any. The default is none: an unsure model picks it."""
    aliases = slot.schema.get("choice_aliases", {})
    options = {
        f"{choice} ({aliases[choice][0]})" if aliases.get(choice) else choice: choice
        for choice in slot.choices or ["true", "false"]
    }
    question = f"{slot.description} Which {slot.label} does {said} ask for?"
    chosen = options.get(await dialogue.choose(question, "value", [*options, NOTHING]))
    return None if chosen == slot.schema.get("default") else chosen


def cases_in(text: str, given: dict[str, Written]) -> list[dict[str, Written]]:
    """The values of each call. Lists make a grid, unless the text names their members in sets."""
    lists = {name: value for name, value in given.items() if isinstance(value, list)}
    if len(lists) < 2 or len({*map(len, lists.values())}) > 1:
        return [given]
    sets = [dict(zip(lists, members, strict=True)) for members in zip(*lists.values(), strict=True)]
    sizes = [sorted(f.value for f in read_figures(" ; ".join(each.values()))) for each in sets]
    said = (f.value for f in read_figures(text) if any(f.value in each for each in sizes))
    is_in_sets = all(each and each == sorted(islice(said, len(each))) for each in sizes)
    return [given | each for each in sets] if sets and is_in_sets else [given]


def _series(entries: Sequence[NotedValue]) -> str:
    """A range with its step or its number of points, wherever in the entries those stand."""
    found = [(each, entry) for entry in entries for each in read_quantities(entry.text)]
    ranges = [pair for pair in found if pair[0].kind == "range"][:1]
    # Notes may give both ends more than once.
    said = {figure.value for each, _ in ranges for figure in each.figures}
    found = ranges + [pair for pair in found if said != {f.value for f in pair[0].figures}]
    if sorted(each.kind for each, _ in found) != ["range", "single"]:
        return ""
    (span, whole), (spacing, part) = sorted(found, key=lambda pair: pair[0].kind)
    ends = " to ".join(whole.text[end.start : end.end] for end in span.figures)
    (figure,) = spacing.figures
    if not figure.units and "step" not in str(part) and figure.value > 1:
        return f"{ends} in {figure.value:g} points"
    return f"{ends} by {part.text[figure.start : figure.end]}"
