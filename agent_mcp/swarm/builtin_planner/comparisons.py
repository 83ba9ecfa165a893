"""Requirements on results ("under 9 t"), and limits on a tool's work ("at most 4 rungs")."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from agent_mcp.quantities import Figure, Quantity
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, Meaning, stems_of
from agent_mcp.swarm.builtin_planner.cues import cued, own_words, use
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting, options_for
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Reference
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import alters_its_input
from agent_mcp.swarm.words import stem

_SIDE_IN_WORDS = {"min": "at least", "max": "at most"}
_LONGEST_COMPARISON = 40


def read_comparison(
    token: Token, reading: Reading, catalogue: Catalogue, topic: Sequence[Token]
) -> bool:
    """Whether the value is one side of a comparison, which is then added to the reading."""
    quantity, text = token.quantity, reading.text
    assert quantity
    if quantity.kind == "range" and not quantity.points():
        return _read_interval(token, quantity, reading, topic)
    match, words = _comparison_before(token, text)
    opening = words[0] if words else token
    for last in () if match else (token, *(t for t in [token.after({"of"})] if t.slots("result"))):
        if match := english.COMPARISON_AFTER.match(text, last.end):
            words = [other for other in islice(last.later(), 4) if other.end <= match.end()]
            break
    # With no words of its own, the comparison is part of a term: "max take-off mass".
    if not (match and words and quantity.kind == "single"):
        return _read_room(token, quantity, reading, catalogue)
    # "It goes up to 45" gives a new value, where "it may go up to 45" gives a limit.
    lead = {stem(other.word) for other in opening.earlier_in_segment()}
    is_moved = opening.word == "up" and lead & english.MOVING and not lead & {"can", "may", "could"}
    if is_moved or _describes_the_subject(opening, token):
        use(words)
        return False
    # "Over 3000 km" is as often a distance as a limit.
    is_weak = words[0].word == "over" or words[0].word.startswith("reach")
    figure = quantity.figures[0]
    subject = None if is_weak else _cued_subject(token, figure, catalogue)
    subject = subject or _subject(opening, token, figure, topic, strictly=words[0].word == "over")
    if limit := _limit(opening, token, quantity):
        reading.settings.append(limit)
    elif subject:
        _require(subject, token, {_side(match, opening, text): figure}, reading)
    elif is_weak:
        return False
    elif limits := options_for((s for s in catalogue.numbers if s.is_limit), quantity, named=False):
        reading.settings.append(Setting(token, limits, named=False))
    elif words[0].word == "under" and not any(_fits(r, figure) for r in catalogue.results.values()):
        use(words)  # "Under 800 N" is a load, where no result is a force.
        return False
    else:
        said = text[opening.start : max(match.end(), token.end)]
        reading.ask(token, f'Which result should be "{said}"?')
    use(words)
    return True


def _describes_the_subject(opening: Token, token: Token) -> bool:
    """ "Make a lens of at least 50 mm" asks for one of 50 mm."""
    labels = opening.before(english.LABEL_TO_VALUE), token.after({"of", "-"})
    names = {slot.quantity[0] for label in labels for slot in label.slots("parameter")}
    tools = (tool for t in token.earlier() if t.clause == token.clause for tool in t.tools)
    return any(tool.hints.implied and names & {*tool.hints.implied.describing} for tool in tools)


def _read_room(token: Token, quantity: Quantity, reading: Reading, catalogue: Catalogue) -> bool:
    """ "It stops in 30 m" and "can it stop on a 30 m track?" set a limit on a result."""
    figure, beside = quantity.figures[0], (token.after({"-", "of"}), token.before({"is", "of"}))
    room = next((t for t in beside for s in t.slots("parameter") if s.schema.get("caps")), None)
    subjects = []
    if room and english.FITTING.search(reading.text) and not room.slots("result"):
        subjects = _cued_anywhere(token, figure, reading, catalogue)
    elif token.lead == "in" and not beside[0].is_significant:
        subjects = [*filter(None, [_cued_subject(token, figure, catalogue)])]
    for subject in subjects if quantity.kind == "single" else ():
        _require(subject, token, {"max": figure}, reading)
        use([room or token])
    return bool(subjects) and quantity.kind == "single"


def _cued_anywhere(
    token: Token, figure: Figure, reading: Reading, catalogue: Catalogue
) -> list[Token]:
    """A stand-in for each result that fits, and that any words of the request are a cue for."""
    said = {stem for other in reading.tokens for stem in other.all_stems}
    cues = catalogue.cues["result"].items()
    slots = [s for stems, own in cues if stems <= said for s in own if _fits([s], figure)]
    return [
        _standing_for(replace(token, quantity=None), [slot for slot in slots if slot.name == name])
        for name in dict.fromkeys(slot.name for slot in slots if slot.schema.get("assumes"))
    ]


def _standing_for(word: Token, results: list[Slot]) -> Token:
    word.meanings = [Meaning("result", slot.tool, word.word, slot) for slot in results]
    word.text = results[0].label
    return word


def _cued_subject(token: Token, figure: Figure, catalogue: Catalogue) -> Token | None:
    """A word that stands for a result, where none is named: "it stops within 30 m"."""
    words = own_words(token)
    if not figure.units or any(_fits(word.slots("result"), figure) for word in words):
        return None
    found = cued(words, catalogue.cues["result"])
    for (first, *rest), slots in sorted(found, key=lambda cue: -sum(len(t.stems) for t in cue[0])):
        if _fits(slots, figure):
            use([*rest, first] if first.lead == "at" else rest)
            return _standing_for(first, slots)
    return None


def _fits(results: list[Slot], figure: Figure) -> bool:
    # "L/D up to Mach 0.85" sets no limit on L/D.
    results = [s for s in results if not figure.name or stem(figure.name) in stems_of(s)]
    return any(s.value_of(figure, named=figure.unit != "percent") is not None for s in results)


def read_comparison_of_results(
    limit: Token, reading: Reading, catalogue: Catalogue, topic: Sequence[Token]
) -> None:
    """Add a requirement whose limit is a result: "the take-off mass stays below MTOW"."""
    match, words = _comparison_before(limit, reading.text)
    if not (match and words and limit.stems) or words[0].is_used:
        return
    opening = words[0]
    is_stated = opening.before().word in english.BEFORE_A_COMPARISON
    # "Maximum thrust" and "a sweep over alpha" compare nothing.
    if opening.word in english.WEAK_COMPARISONS or (opening.word == "over" and not is_stated):
        return
    bounds = [slot for slot in limit.slots("result") if slot.is_number and not slot.nested]
    usual = catalogue.usual(slot.tool for slot in bounds)
    side = _side(match, opening, reading.text)
    for subject in (*opening.earlier(), *reversed(topic)) if bounds else ():
        options = {
            slot: {side: Reference(bound)}
            for slot in subject.slots("result")
            for bound in reversed(bounds)
            if bound.tool in (slot.tool, *usual) and bound.name != slot.name
            if slot.is_number and not slot.nested and slot.quantity[1] == bound.quantity[1]
        }
        if options and not subject.is_used:
            name = f"{subject.text} {_SIDE_IN_WORDS[side]} {limit.text}"
            reading.require(name, options, subject, limit.end)
            use([*words, limit])
            return
    if (is_stated or opening.word.startswith("exceed")) and not opening.before().is_a_verb:
        said = reading.text[opening.start : limit.end]
        reading.ask(limit, f'What is the limit in "{said}", as a figure?')


def _comparison_before(token: Token, text: str) -> tuple[re.Match[str] | None, list[Token]]:
    start = max(0, token.start - _LONGEST_COMPARISON)
    match = english.COMPARISON_BEFORE.search(text, start, token.start)
    words = takewhile(lambda other: match and other.start >= match.start(), token.earlier())
    return match, list(words)[::-1]


def _read_interval(
    token: Token, quantity: Quantity, reading: Reading, topic: Sequence[Token]
) -> bool:
    opening = token.before() if quantity.between else token
    if subject := _subject(opening, token, quantity.figures[0], topic, strictly=True):
        low, high = sorted(quantity.figures, key=lambda f: f.values_in(quantity.figures[0].unit))
        _require(subject, token, {"min": low, "max": high}, reading)
    return subject is not None


def _limit(opening: Token, token: Token, quantity: Quantity) -> Setting | None:
    """The value for a parameter beside it that is itself a limit."""
    for label in (token.after(english.VALUE_TO_LABEL), opening.before(english.LABEL_TO_VALUE)):
        limits = (slot for slot in label.slots("parameter") if slot.is_limit)
        if options := options_for(limits, quantity, named=True):
            label.is_used = True
            return Setting(token, options, label)
    return None


def _subject(
    opening: Token, token: Token, figure: Figure, topic: Sequence[Token], *, strictly: bool
) -> Token | None:
    """The result that a comparison is about: the term after it, or the last one that fits."""

    def candidates() -> Iterator[Token]:
        previous = opening.before()
        if strictly and previous.word not in english.BEFORE_A_COMPARISON:
            yield from () if previous.slots("parameter") else [previous]
            return
        yield token.after(english.VALUE_TO_LABEL)
        last_words = {t.word.partition("'")[0] for t in islice(opening.earlier(), 5)}
        if last_words & {"it", "that", "this"}:
            yield from (*opening.earlier(), *reversed(topic))
        yield from takewhile(lambda other: other.sentence == token.sentence, opening.earlier())
        if figure.units:
            others = (*opening.earlier(), *token.later())
            yield from (other for other in others if other.sentence != token.sentence)

    free = (candidate for candidate in candidates() if not candidate.is_used)
    return next((t for t in free if _fits(t.slots("result"), figure)), None)


def _side(match: re.Match[str], opening: Token, text: str) -> str:
    earlier = islice(opening.earlier(), _LONGEST_COMPARISON)
    sentence = [opening, *takewhile(lambda t: t.sentence == opening.sentence, earlier)]
    start = sentence[-1].start
    denial = english.REVERSAL.search(text, start, opening.start)
    alarm = english.ALARM.search(text, start, opening.start)
    verdict = english.VERDICT.match(text, opening.start)
    spans = [range(*found.span()) for found in (denial, alarm, verdict) if found]
    near = (*sentence, *islice(opening.later(), _LONGEST_COMPARISON))
    use([t for t in near if t.denies and any(t.end - 1 in span for span in spans)])
    is_reversed = len(spans) % 2 == 1
    return "max" if bool(match["most"]) != is_reversed else "min"


def _require(subject: Token, token: Token, limits: dict[str, Figure], reading: Reading) -> None:
    is_sought = english.SEARCHING.search(reading.text, token.whole_segment()[0].start, token.start)
    if is_sought and not any(alters_its_input(tool) for t in token.earlier() for tool in t.tools):
        question = f'I can check "{token.text}", but not search for it. Which values should I try?'
        reading.ask(token, question)
    options = {}
    for slot in subject.slots("result"):
        values = {side: slot.value_of(figure, named=True) for side, figure in limits.items()}
        if None not in values.values() and not slot.nested:
            options[slot] = values
    relation = "within" if len(limits) > 1 else _SIDE_IN_WORDS[next(iter(limits))]
    name = f"{subject.text} {relation} {token.text}"
    reading.require(name, options, subject, token.end)


def read_required_flag(token: Token, reading: Reading) -> None:
    """Add a requirement that a boolean result be true: "make sure that it converges"."""
    results = [slot for slot in token.slots("result") if not slot.nested]
    if flags := {slot: {"equals": True} for slot in results if slot.has_type("boolean")}:
        # As an adjective it may ask for a tool: "a converged result", "one that is converged".
        verb = token.before()
        is_attached = verb.word in english.STATING and verb.before().word in ("that", "which")
        token.is_object = not (token.after().stems or token.is_a_verb or is_attached)
        sentence = [*takewhile(lambda t: t.sentence == token.sentence, token.earlier())][::-1]
        if token.is_object and english.REQUIRING.search(" ".join(t.word for t in sentence)):
            reading.require(token.text, flags, token, token.end)
