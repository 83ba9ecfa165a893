"""Whether a text holds the name of a field, in any spelling of its words."""

import re
from collections.abc import Collection
from functools import lru_cache

from agent_mcp.runs.record import FieldLabel
from agent_mcp.swarm.words import FUNCTION_WORDS, stem

WORD = re.compile(
    r"(?i:\b(?:takes?|lift|cut)[-_ ]off(?![a-z]))"
    r"|(?<![^\W_])[^\W\d_](?:_[A-Z][a-z0-9]|[/_][^\W_]|[-_ ]over[-_ ][^\W\d_])(?![^\W_])"
    r"|[^\W\d_][^\W_]*(?:['’][a-z]+)?"
)
"""L/D, C_L and take-off are one word each."""

_SAME_WORDS = {
    "weight": "mass",
    "weigh": "mass",
    "max": "maximum",
    "min": "minimum",
    "long": "length",
    "wide": "width",
    "tall": "height",
    "α": "alpha",
    "β": "beta",
    "σ": "std",
}


@lru_cache(maxsize=65536)
def key_of(word: str) -> str:
    """The form in which two spellings of a word compare equal."""
    parts = [part for part in re.split("[-_/ ]", word) if part != "over"] or [word]
    key = stem(parts[0]) + "".join(parts[1:]).casefold()
    return _SAME_WORDS.get(key, key)


@lru_cache(maxsize=16384)
def keys_of(text: str) -> tuple[str, ...]:
    """The words of a name that carry meaning."""
    words = WORD.findall(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))
    return tuple(key_of(word) for word in words if word.lower() not in FUNCTION_WORDS)


@lru_cache(maxsize=16384)
def keys(text: str) -> frozenset[str]:
    return frozenset(keys_of(text))


def is_named_in(request: str, label: FieldLabel, rivals: Collection[str] = ()) -> bool:
    """Whether the request holds the field's label or one of its aliases.

    Words within a longer name of `rivals` do not count: "reserve fuel" does not ask for "fuel".
    """
    asked = f" {' '.join(keys_of(request))} "
    for name in (" ".join(keys_of(name)) for name in (label.label, *label.aliases)):
        if len(name) > 1 and f" {name} " in asked:
            rest = asked
            for rival in (" ".join(keys_of(rival)) for rival in rivals):
                if rival != name and f" {name} " in f" {rival} ":
                    rest = rest.replace(f" {rival} ", " ; ")
            if f" {name} " in rest:
                return True
    return False
