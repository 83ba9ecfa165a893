"""What a request takes back: "at FL350, no wait, FL390"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent_mcp.quantities import Figure, read_figures
from agent_mcp.runs.record import ValueSource

_CORRECTION = re.compile(
    r"(?i)(?: [^\W\d]+){0,2}[\s,.;:…!(–—-]+(?:no[, ]+wait|wait[, ]+no|scratch that|sorry|oops"
    r"|i meant?|make that|or rather|correction)\b"
)
CALLED_OFF = re.compile(
    r"(?i)[.,;!…–—-] *(?:(?:actually|no|wait|oh|sorry)\W+)*"
    r"(?:don['’]t|do not|never ?mind|cancel that|forget (?:it|that)|scratch that)\W*$"
)
"""Last words that take back the whole of it."""
_MOST_RATIO = 3
"""A bare number that differs by more is of another kind."""


def _taken_back(text: str) -> list[Figure]:
    """Each figure that words of correction follow, and then another of its kind."""
    return [
        figure
        for figure, later in pairwise(read_figures(text))
        if _CORRECTION.match(text, figure.end) and _could_replace(later, figure)
    ]


def _could_replace(later: Figure, figure: Figure) -> bool:
    small, large = sorted((abs(later.value), abs(figure.value)))
    return later.units == figure.units or (not later.units and large <= _MOST_RATIO * small)


def run_though_taken_back(text: str, sources: Sequence[ValueSource]) -> Iterator[str]:
    """A sentence for each value of a plan that comes from a figure which the text takes back."""
    used = [figure for source in sources for figure in read_figures(source.text)]
    for each in _taken_back(text):
        if any(f.value == each.value and f.units in (each.units, ()) for f in used):
            yield f'You may have taken back "{text[each.start : each.end]}".'


def as_corrected(text: str, restatement: str) -> str:
    """The text, less the figures that it takes back and that the model left out too."""
    kept = {figure.value for figure in read_figures(restatement)}
    for figure in reversed(_taken_back(text)):
        if figure.value not in kept:
            text = text[: figure.start] + text[figure.end :]
    return text
