"""Splitting text into words that compare equal across case, accents and endings."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_LONGEST_NAME = 60
WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’][a-z]+)?")
COMPOUND = re.compile(r"(?i:[a-z]+-(?:off|up|out)\b)")
"""One word, whose halves mean other things: take-off, build-up."""

_ASKING_WHY = (
    r"why|how (?:come|can (?:that|this|it) be)|(?:talk|walk|take) (?:me|us) through",
    r"(?:the|your|any) reason(?:s|ing)?(?! is| being| that| i\b)|reasons? (?:for|behind)|rationale",
    r"justif(?:y|ication)|interpret\w*|(?:help (?:me|us)|n['’]t|not) understand|make (?:sense|of)",
    r"(?:the|root|what) cause[sd]?|causing|to blame|(?:comes?|came|coming) from",
    r"account for the (?:outcome|result|difference)",
    r"the (?:physics|mechanism|catch|culprit)|trade-?offs?|pros and cons|worth it",
    r"what (?:do|does|the|that|this|it) [^.?!]{0,60}(?:mean|tell|suggest|impl(?:y|ie))s?",
    r"what(?:['’]s| is| was| am i)? (?:holding|stop(?:s|ping)|limit(?:s|ing)|driv(?:es|ing)"
    r"|behind|missing|going on|went wrong|happened)",
    r"break down the difference|can (?:i|we) trust|what (?:do )?we (?:gain|pay|lose)",
    r"what (?:keeps|makes) (?:it|that|this)",
    r"(?:is (?:that|it|this)|(?:that|it|this) is) (?:an? )?(?:good|bad|normal|healthy)",
)
WHY = re.compile(rf"\b(?:{'|'.join(_ASKING_WHY)})\b", re.IGNORECASE)
"""The words that ask for the reasons behind a result."""
EXPLAIN = re.compile(rf"{WHY.pattern}|\bexpla(?:in|nation)\b", re.IGNORECASE)
"""Those too that may ask about a result, or about a subject in general."""

FUNCTION_WORDS = frozenset(
    """a about again all also am an and any are as at be been being but by can could did do does
    each for from get give had has have here how i if in into is it its just let like me much many
    my need now of on one onto or our out over please shall should so some such tell than that the
    their them then there these they this those to too up us use using via want was we were what
    when where which while who will with would you your""".split()  # noqa: SIM905
)


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The form that a word shares with its other forms: "Optimised" and "optimizing" have one."""
    plain = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    if plain.startswith("engineer"):
        return "engineer"  # The stemmer would make an engine of it.
    plain = {"max": "maximum", "min": "minimum"}.get(plain, plain)
    # British and American spellings are one word: optimise, optimize.
    plain = re.sub(r"(?<=\w{3}[iy])s(?=e[ds]?$|ers?$|ing$|ations?$)", "z", plain)
    return str(Stemmer.Stemmer("english", 0).stemWord(plain))


def content_stems(text: str) -> list[str]:
    """The stems of the words that carry meaning; snake_case and camelCase names are split."""
    return list((_stems_in if len(text) <= _LONGEST_NAME else _stems_in.__wrapped__)(text))


@lru_cache(maxsize=16384)
def _stems_in(text: str) -> tuple[str, ...]:
    """Kept for short texts, since many tools share their names' words."""
    text = COMPOUND.sub(lambda match: match[0].replace("-", ""), text)
    words = WORD.findall(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))
    return tuple(stem(word) for word in words if word.lower() not in FUNCTION_WORDS)
