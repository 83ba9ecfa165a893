"""Finding the catalogue's phrases among a request's words, slips of the keys and all."""

from collections.abc import Iterator
from itertools import pairwise

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, Meaning
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.words import FUNCTION_WORDS, stem

_LONGEST_TERM = 7


def mended(word: str, catalogue: Catalogue) -> str:
    """The known word that an unknown one stands for, or else the word itself."""
    known = stem(word) in catalogue.stems or catalogue.spelled(word) or english.is_everyday(word)
    if known or word in english.AFTER_A_CHANGE or len(word) < 3:
        return word
    # A short word is one slip from many others, so less is forgiven in it.
    vocabularies = ((catalogue.spellings, 4), (english.everyday_words(), 5), (FUNCTION_WORDS, 3))
    for vocabulary, shortest in vocabularies:
        alike = (other for other in vocabulary if other[0] == word[0] and len(word) >= shortest)
        if near := min((other for other in alike if _is_one_slip(word, other)), default=None):
            return near
    return word


def _is_one_slip(word: str, known: str) -> bool:
    if len(word) == len(known):
        places = [place for place in range(len(word)) if word[place] != known[place]]
        swapped = len(places) == 2 and places[1] - places[0] == 1 and sorted(word) == sorted(known)
        return swapped or (len(places) == 1 and len(word) > 6)
    shorter, longer = sorted((word, known), key=len)
    if len(longer) != len(shorter) + 1 or len(longer) < 5 + (word == longer):
        return False
    return any(longer[:place] + longer[place + 1 :] == shorter for place in range(len(longer)))


def with_terms(tokens: list[Token], catalogue: Catalogue) -> list[Token]:
    """Replace the words of each known phrase with one token."""

    def rank(match: tuple[int, int, list[Meaning]]) -> tuple[int, bool, int]:
        """The longest phrase wins, then one in its declared order, then the later one."""
        window = tokens[match[0] : match[1]]
        in_order = bool(catalogue.spelled(" ".join(token.word for token in window)))
        length = sum(bool(t.stems) or t.word in english.QUESTION_WORDS for t in window)
        return length, in_order, match[0]

    merged: list[Token | None] = list(tokens)
    for first, end, meanings in sorted(_phrases(tokens, catalogue), key=rank, reverse=True):
        if merged[first:end] == (window := tokens[first:end]):
            rest = (" " * (t.start > before.end) + t.text for before, t in pairwise(window))
            text, word = window[0].text + "".join(rest), " ".join(token.word for token in window)
            term = Token("term", text, window[0].start, window[-1].end, word, meanings)
            merged[first:end] = [term, *[None] * (len(window) - 1)]
    return [token for token in merged if token]


def _phrases(tokens: list[Token], catalogue: Catalogue) -> Iterator[tuple[int, int, list[Meaning]]]:
    for first in (place for place, token in enumerate(tokens) if token.kind == "word"):
        for end, last in enumerate(tokens[first : first + _LONGEST_TERM], start=first + 1):
            if last.word in ("-", "_", "/"):
                continue
            if last.kind != "word":
                break
            around = (*tokens[max(0, first - 2) : first], *tokens[end : end + 2])
            is_by_a_value = any(token.quantity and not token.quantity.name for token in around)
            meanings = _meanings(tokens[first:end], catalogue, is_by_a_value)
            # In "open valve 3", the last word labels the number, whatever name it also ends.
            numbered = any(s.has_type("integer") for s in catalogue.parameters_named(last.word))
            if numbered and end > first + 1 and any(t.quantity for t in tokens[end : end + 1]):
                meanings = [m for m in meanings if m.slot or m.tool.hints.aliases]
            # In "a 9 km range that uses …", the label is no part of a tool's name, reordered.
            follows_a_value = first and tokens[first - 1].quantity
            if follows_a_value and catalogue.parameters_named(tokens[first].word):
                in_order = catalogue.spelled(" ".join(t.word for t in tokens[first:end]))
                meanings = [m for m in meanings if m.slot or m in in_order]
            if meanings:
                yield first, end, meanings


def _meanings(window: list[Token], catalogue: Catalogue, is_by_a_value: bool) -> list[Meaning]:
    words = [token.word for token in window]
    phrase = " ".join(words)
    if words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS:
        # "a" and "s" may not join their neighbour to spell something else.
        return [m for m in catalogue.spelled(phrase) if m.phrase.lower() == phrase]
    stems = [word for token in window for word in token.stems]
    holds_together = all(w in english.WITHIN_A_PHRASE or w not in FUNCTION_WORDS for w in words)
    holds_together &= not (words[0] in english.RANKING and "for" in words)
    reordered = catalogue.worded(stems) if holds_together and len(stems) == len(set(stems)) else []
    # With no value beside them, "engine numbers" are not the number of engines.
    numbers = [m for m in reordered if m.role == "parameter" and m.slot and m.slot.is_number]
    reordered = [meaning for meaning in reordered if is_by_a_value or meaning not in numbers]
    spelled = catalogue.spelled(phrase)
    # A labelled result's field name is known only as it is written: `cruise_cl`, not "cruise CL".
    return [
        meaning
        for meaning in (dict.fromkeys([*spelled, *reordered]) if reordered else spelled)
        if meaning.role != "result"
        or (("_" in words or "_" not in meaning.phrase) and not _is_only_akin(meaning, phrase))
    ]


def _is_only_akin(meaning: Meaning, phrase: str) -> bool:
    """A minor result called "structure" is not asked for by "a structural analysis"."""
    slot, name = meaning.slot, meaning.phrase.lower()
    if not slot or slot.aliases or slot.is_headline:
        return False
    return name.isalpha() and phrase.isalpha() and name.rstrip("s") != phrase.rstrip("s")
