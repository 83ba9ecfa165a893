"""Splitting a tool's or a model's prose into sentences."""

import re

_STOP = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])\s*")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Za-z]\.[A-Za-z]|approx|cf|excl|incl|resp|vs|Dr|Mrs?|Ms|Prof|St)\.$|^[0-9]{1,2}\.$"
)
"""Such a stop ends no sentence. The number of a list's item is taken as one too."""
_BEFORE_A_NUMBER = re.compile(r"\b(?:[a-z]{1,4}|Eq|Fig|Max|Min|No|Ref)\.$")
"""Abbreviations are too many to list, so any short word counts as one there: "max. 30 Pa"."""
_NUMBER_START = re.compile(r"[-+−±~(]?[0-9]")
_LONGEST_ABBREVIATION = 10


def split_sentences(text: str) -> list[str]:
    """The text's sentences, each with its stop. A line break alone ends none.

    "Keep it below approx. 30 Pa. It trips at 40." holds two.
    """
    sentences, start, text = [], 0, text.strip()
    for stop in _STOP.finditer(text):
        before = text[max(start, stop.start() - _LONGEST_ABBREVIATION) : stop.start()]
        goes_on = (
            text[stop.end() : stop.end() + 1].islower()
            or _ABBREVIATION.search(before)
            or (_BEFORE_A_NUMBER.search(before) and _NUMBER_START.match(text, stop.end()))
        )
        if not (goes_on and before[-1].isascii()):
            sentences.append(text[start : stop.start()])
            start = stop.end()
    return [*sentences, text[start:]] if text[start:] else sentences


def first_sentence(text: str) -> str:
    return next(iter(split_sentences(text)), "")
