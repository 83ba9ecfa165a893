"""Markdown and LaTeX as plain text, with the place of each character in the original."""

import re
import unicodedata
from dataclasses import dataclass

_COMMANDS = {
    "approx": "≈",
    "simeq": "≈",
    "sim": "~",
    "times": "×",
    "cdot": "·",
    "pm": "±",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "lt": "<",
    "gt": ">",
    "to": "→",
    "rightarrow": "→",
    "Rightarrow": "→",
    "degree": "°",
    "circ": "°",
    "mu": "µ",
    "Delta": "Δ",
    "AA": "Å",
    "quad": " ",
    "qquad": " ",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "theta": "θ",
    "sigma": "σ",
    "lambda": "λ",
    "Lambda": "Λ",
}
_STYLES = (
    "text|textbf|textit|textrm|mathrm|mathbf|mathit|boldsymbol|boxed|operatorname|[dt]?frac"
    "|left|right|displaystyle"
)
_MARKUP = re.compile(
    rf"""
    (?P<bullet>^[ \t]*\*[ ])
    | \^?\{{?\\(?P<command>{"|".join(_COMMANDS)})(?![A-Za-z])(?:(?<=mu)[ ])?
    | (?P<over>\}}\{{)
    | (?P<space>(?:\\[,;:\ ]|&nbsp;|(?<=[0-9])~)[ ]*(?:\\(?:text|mathrm)\{{[ ]*)?
        | [ ]+\\(?:text|mathrm)\{{[ ]* | <br[ ]?/?>)
    | (?<=[0-9])[ ]?(?P<fraction>[¼½¾])
    | (?P<power><sup>)
    | \\(?:{_STYLES})(?![A-Za-z]) | \\(?:begin|end)\{{\w+\*?\}} | \\[!()\[\]] | \\(?=[%_*#&$])
    | &(?=[ ]?(?:=|\\approx)) | \\\\(?=[ ]*$)
    | \*\*(?![23]\b(?![.,][0-9]|\*)) | (?<![\w)])\* | \*(?![\w(])
    | (?<=_\{{[A-Z]),
    | (?<![^\W_])_+ | _+(?![^\W_]|\{{|\\)
    | [`${{}}\u00ad\u200b-\u200d\u2060\ufe0f\ufeff] | </?(?:b|i|em|strong|su[bp]|code)>
    """,
    re.VERBOSE | re.MULTILINE,
)
_GROUPED = re.compile(r"[0-9]\\,[0-9]{3}")


@dataclass(frozen=True)
class PlainText:
    text: str
    places: list[int]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the original."""
        return self.places[start], self.places[end - 1] + 1


def without_markup(text: str) -> PlainText:
    pieces: list[str] = []
    places: list[int] = []
    position = 0
    for mark in _MARKUP.finditer(text):
        if mark["bullet"]:
            continue
        written = _as_plain(mark)
        pieces += [text[position : mark.start()], written]
        places += [*range(position, mark.start()), *[mark.end() - 1] * len(written)]
        position = mark.end()
    return PlainText("".join([*pieces, text[position:]]), [*places, *range(position, len(text))])


def _as_plain(mark: re.Match[str]) -> str:
    if mark["space"]:
        return "\u202f" if _GROUPED.match(mark.string, max(0, mark.start() - 1)) else " "
    if mark["fraction"]:
        return str(unicodedata.numeric(mark["fraction"]))[1:]
    if mark["command"]:
        return _COMMANDS[mark["command"]]
    return "/" if mark["over"] else "^" if mark["power"] else ""
