"""What the wording around a figure makes of it: a guess, a limit, a change or a comparison."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.phrases import Phrase, form_of
from agent_mcp.swarm.answers.receipts.sources import Source


def is_hedged(phrase: Phrase) -> bool:
    lead = phrase.statement.tokens[max(0, phrase.index - 1)]
    nearly = [form_of(token) for token in phrase.statement.tokens[: phrase.index][-2:]]
    return form_of(lead) in lexicon.HEDGES or nearly in (["just", "under"], ["just", "over"])


def is_called_a_limit(phrase: Phrase) -> set[str]:
    """The words by which the figure is said outright to be one: "the limit is", "a 9 t budget"."""
    said = () if phrase.statement.titles else (*phrase.subject[:1], *phrase.after(1))
    # "The fuel required" is a result; "the requirement" is not.
    needed = keys("required") if len(phrase.subject) > 1 or not phrase.subject else frozenset()
    return set(lexicon.LIMIT_NOUNS.intersection(said) - needed)


def may_be_a_limit(phrase: Phrase) -> bool:
    first = phrase.repeats or phrase
    around = {*first.before(3), *first.subject, *first.noun[:2], *first.title_words}
    return bool(around & lexicon.LIMIT_CUES)


def must_be_a_change(phrase: Phrase) -> bool:
    first = phrase.repeats or phrase
    link, verb, *_ = *first.before(2), "", ""
    by = (
        direction(first) != 0
        if link == "by"
        else link in ("up", "down") and verb in lexicon.COPULAS
    )
    onward = _past_repeats(first)
    # In "it is 412 kg over" and "412 kg under the limit", but not in "412 kg over the route".
    is_margin = onward[:1] in (["over"], ["under"], ["above"], ["below"]) and (
        not onward[1:] or lexicon.LIMIT_NOUNS & {*onward}
    )
    return by or bool(is_margin or lexicon.COMPARATIVES.intersection(_past_repeats(first)[:1]))


def is_signed(phrase: Phrase) -> bool:
    return phrase.token.text.startswith(("+", "-", "−", "–"))


def may_be_a_change(phrase: Phrase) -> bool:
    first = phrase.repeats or phrase
    lead = first.before(2)
    touching = {*(lead if lead[:1] in (["of"], ["is"]) else lead[:1]), *_past_repeats(first)[:1]}
    return bool(
        is_signed(phrase)
        or first.before(3) in (["least", "at", "by"], ["than", "more", "by"])
        or touching & (lexicon.UP | lexicon.DOWN | {"by"})
        or first.nearby.union(first.after(2)) & lexicon.CHANGE_NOUNS
    )


def _past_repeats(phrase: Phrase) -> list[str]:
    """What follows the figure and any bracket that repeats it: "306 kg (3.6%) less"."""
    after = phrase.after(6)
    onward = after[3:] if after[:3] == ["(", "#", ")"] else after
    clause = takewhile(lambda form: form not in (",", ";", "and", "but"), onward)
    return [form for form in clause if form != "too"]


def is_concluded(phrase: Phrase) -> bool:
    return not lexicon.COPULAS.isdisjoint(phrase.before(1))


def is_in_a_grid(phrase: Phrase) -> bool:
    """Both its column and its row are points of a study."""
    titles = phrase.statement.titles
    return len(titles) == 2 and all("#" in map(form_of, title.tokens) for title in titles)


def is_a_share(phrase: Phrase) -> bool:
    return phrase.figure.unit == "percent" and phrase.after(1) == ["of"] and bool(phrase.noun)


def is_an_agreement(phrase: Phrase) -> bool:
    return phrase.before(1) == ["within"] and bool(lexicon.AGREEMENTS & {*phrase.before(8)})


def is_a_circumstance(phrase: Phrase, source: Source) -> bool:
    return source.kind == "given" and phrase.is_condition


def may_be_a_margin(phrase: Phrase) -> bool:
    """Whether anything says that a difference is measured from a limit."""
    about = (phrase.statement, *phrase.statement.titles, *phrase.statement.above[:1])
    said = {form_of(token) for statement in about for token in statement.tokens}
    limits = lexicon.LIMIT_NOUNS | lexicon.MARGIN_NOUNS | keys("pass meet fail exceed")
    return bool(said & (limits | {"over", "under"}))


def trend_before(phrase: Phrase) -> int:
    """Up or down, by the nearest verb since the last figure; 0 where there is none."""
    return trend_of(takewhile(lambda form: form not in ("#", ";"), phrase.before(8)))


def trend_of(words: Iterable[str]) -> int:
    for word in words:
        if sign := (word in lexicon.RISES) - (word in lexicon.FALLS):
            return sign
    return 0


def direction(phrase: Phrase) -> int:
    """Up or down, by the nearest word that says; 0 where none does."""
    first = phrase.repeats or phrase
    for word in (*_past_repeats(first)[:2], *first.before(12)):
        if sign := (word in lexicon.UP) - (word in lexicon.DOWN):
            return sign
    return 0


def comparison_holds(phrase: Phrase, bound: float, values: Sequence[float], reach: int) -> bool:
    """Fuel that "is under 9 t" must be so, unless that is put as a demand.

    `reach` is how many words may stand between the comparison and the figure.
    """
    lead = phrase.before(6)
    word = next((word for word in lead[:reach] if word in lexicon.ABOVE | lexicon.BELOW), None)
    if word is None or not values or lexicon.OBLIGATIONS.intersection(phrase.before(12)):
        return True
    if lexicon.LIMIT_NOUNS.intersection(lead[lead.index(word) :]):
        return True
    above = (word in lexicon.ABOVE) != bool(lexicon.NEGATIONS.intersection(lead))
    return any(value >= bound if above else value <= bound for value in values)


def is_noun(phrase: Phrase, word: str) -> bool:
    """A guess from the ending, to tell "fuel capacity is" from "fuel burned is"."""
    written = next(token.text for token in phrase.statement.tokens if token.key == word)
    return not written.lower().endswith(("ed", "ly", "own"))
