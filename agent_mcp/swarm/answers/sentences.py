"""A model's words, sorted into sentences that hold a figure and sentences that can be shown."""

import re
import unicodedata
from collections.abc import Sequence

from agent_mcp.quantities import Figure, read_figures, read_unit
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers.text import masked, plain
from agent_mcp.toolbox.prose import split_sentences

_MAX_CHARACTERS = 4000
_STYLING = re.compile(r"^(?:[-+•>#]+ |[0-9]{1,2}[.)] )+|\*\*|`")
_INDEX = re.compile(r"(?<=[^\W\d_²³₀-₉])[²³₀-₉]")
# Nothing in its form tells AISI 304 from USD 5000, so a number stands apart only after these.
_SERIES = "AISI|SAE|ASTM|AMS|UNS|ISO|IEC|DIN|EN|NACA|FAR|CS|Part|Inconel|Boeing|Trent"
_WORD_WITH_DIGITS = re.compile(rf"\b(?:(?:{_SERIES}) )?(?=[\w.-]*[0-9])[\w.-]*\w", re.ASCII)
_DESIGNATION = re.compile(
    rf"(?:{_SERIES})[ -]?[0-9][0-9A-Z-]*"
    r"|(?!USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|BRL|KRW)[A-Z][A-Za-z]{0,3}"
    r"(?:-?[0-9]{1,2}|[0-9]{3}|[0-9]{4}(?=[A-Z]))(?:-?[A-Za-z]{1,3}[0-9]?|-[0-9]{1,3}){0,4}"
)


def without_figures(text: str, runs: Sequence[Run]) -> tuple[str, list[str]]:
    """The whole sentences that can be shown, as one paragraph, and those that hold a figure."""
    lines = text[:_MAX_CHARACTERS].split("\n")
    sentences = [sentence for line in lines for sentence in split_sentences(line)]
    whole = sentences[:-1] if len(text) > _MAX_CHARACTERS else sentences
    found = dict.fromkeys(_STYLING.sub("", " ".join(masked(each).split())) for each in whole)
    refused = [each for each in found if _has_a_figure(each, runs)]
    return plain(" ".join(each for each in found if each not in refused)), refused


def _has_a_figure(sentence: str, runs: Sequence[Run]) -> bool:
    """Any digit of any script counts, unless it is part of a name such as AISI 304 or SU2."""

    def blank_if_name(found: re.Match[str]) -> str:
        name, figures = found[0], _figures(found[0])
        is_measured = read_unit(sentence, found.end() + 1)[0] or any(each.name for each in figures)
        is_name = _DESIGNATION.fullmatch(name) or (not figures and _is_recorded(name, runs))
        return "\0" if is_name and not is_measured else name

    rest = _INDEX.sub("", _WORD_WITH_DIGITS.sub(blank_if_name, sentence))
    return any(unicodedata.category(mark)[0] == "N" for mark in rest) or bool(_figures(rest))


def _is_recorded(name: str, runs: Sequence[Run]) -> bool:
    """Whether a tool or the user gave the name, as with scan_0042.emd."""
    steps = (step for run in runs for step in run.current_steps)
    texts = [f"{step.tool} {step.arguments} {step.result}" for step in steps]
    texts += (f"{run.request} {run.run_id} {run.run_id[-8:]}" for run in runs)
    return bool(re.search(rf"\b{re.escape(name)}\b(?![.,][0-9])", "\n".join(texts), re.ASCII))


def _figures(text: str) -> list[Figure]:
    """A small count in words is left to the model: "one of the two"."""
    # Chinese and Japanese set no space before a figure.
    found = read_figures("".join("\0" if unicodedata.category(c) == "Lo" else c for c in text))
    return [each for each in found if not each.spelled or each.units or each.value > 12]
