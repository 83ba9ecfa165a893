"""What a request rules out: "not Aviary", "no payload", "Mach 0.8 instead of 0.78"."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from agent_mcp.quantities import Quantity
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.cues import use
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import content_stems

_LIKE_IN_SIZE = 20
_REACH = 60
"""How many tokens from a denied value the one that replaces it may stand."""


def read_denial(token: Token, reading: Reading, catalogue: Catalogue) -> None:
    """Apply a "not" or a "without" to what follows it. One left unused stops the plan."""
    if not token.denies or token.is_used:
        return
    if token.after().word == "forget":  # "Don't forget the TSFC" asks for it.
        use([token, token.after()])
        return
    is_a_pair = not (english.is_negation(token.word) or token.word == "but")
    # "Don't take an image" is an order, and "I can't find the drag" is not.
    is_an_order = token.before({"do", "did", "have", "can", "could"}).word not in ("i", "we")
    skipped = english.AFTER_NEGATION | english.ORDERS if is_an_order else english.AFTER_NEGATION
    target = (token.after() if is_a_pair else token).after(skipped)
    # "The penalty for 29,000 instead of 35,000 ft" needs both.
    if is_a_pair and english.DIFFERENCE.search(reading.text) and not target.tools:
        use([token])
        return
    # "Do not run it yet" rules out no one tool, and so rules out all.
    forbids = is_an_order and english.RUNNING.intersection(token.after({"actually", "yet"}).stems)
    if forbids and target.kind not in ("term", "value"):
        question = "To see a plan without running it, use `agent-mcp brief`. What should I run?"
        reading.ask(token, question)
    while _deny(target, token, reading, catalogue):
        token.is_used = True
        joint = target.after()
        # The rest of a compound is denied with it: "no CFD mesh".
        while joint.kind == "term" and not joint.after().quantity:
            joint.is_used, joint = True, joint.after()
        # "Skip A and B" rules out both; "not A, and B" only the first.
        both = token.word not in ("not", "instead", "rather")
        both &= bool(joint.after(english.ARTICLES).meanings)
        if joint.word not in ("or", "nor", "/") and not (joint.word == "and" and both):
            return
        joint.is_used = True
        target = joint.after(english.AFTER_NEGATION)


def _deny(token: Token, denial: Token, reading: Reading, catalogue: Catalogue) -> bool:
    if token.kind not in ("term", "value") or token.is_used:
        return False
    token.is_used = True
    slots = token.slots("parameter")
    amounts = [slot for slot in slots if slot.is_number and slot.bounds[0] == 0]
    if switches := [slot for slot in slots if slot.has_type("boolean")]:
        reading.settings.append(Setting(token, {slot: [False] for slot in switches}))
    elif token.tools and any(m.role == "tool" for m in token.meanings_as_written):
        reading.excluded |= dict.fromkeys(token.tools, token)
    elif amounts and not token.can_be_varied:
        reading.settings.append(Setting(token, {slot: [0] for slot in amounts}))
    elif _is_a_condition(token, catalogue) or not _is_harmless_to_deny(token, denial):
        question = f'I cannot leave out "{token.text}". What should I use instead?'
        reading.ask(token, question, unread=reading.text[denial.start : token.end])
    return True


def _is_a_condition(token: Token, catalogue: Catalogue) -> bool:
    """Whether a parameter covers it, so that to do without it would change the other results."""
    slots = (slot for r in token.slots("result") for slot in catalogue.parameters[r.tool].values())
    phrases = (content_stems(phrase) for slot in slots for phrase in slot.schema.get("covers", ()))
    return token.stems[:1] in phrases


def _is_harmless_to_deny(token: Token, denial: Token) -> bool:
    """A value that another replaces, or a result that is not wanted. "No reserves" is neither."""
    others = [*islice(token.earlier(), _REACH), *islice(token.later(), _REACH)]
    if denied := token.quantity:
        like = [t.quantity for t in others if t.quantity and is_alike(t.quantity, denied)]
        # A list that holds the value is no replacement for it.
        listed = {figure.value for other in like for figure in other.points() or ()}
        return bool(like) and listed.isdisjoint(figure.value for figure in denied.figures)
    # The "wave drag" is a part of the "drag" that is asked for.
    if any(t.names_a_job and t.stems[-1:] == token.stems[-1:] for t in others):
        return False
    rivals = (t for t in others if {*t.slots("choice")} & {*token.slots("choice")})
    if denial.word == "not" and not token.can_be_varied and any(rivals):
        return True
    return any(other.word in english.WANTING for other in islice(token.earlier(), 4))


def is_alike(one: Quantity, other: Quantity) -> bool:
    """Whether two values could be for one parameter. 1500 nmi and FL350 are only both lengths."""
    if not (one.units and other.units):
        return one.name == other.name or not ((one.name and other.name) or one.units or other.units)
    size = abs(other.figures[0].value)
    sizes = map(abs, one.figures[0].values_in(other.figures[0].unit))
    is_like_in_size = any(max(s, size) <= _LIKE_IN_SIZE * min(s, size) for s in sizes)
    return one.units == other.units or is_like_in_size


def read_retractions(reading: Reading) -> None:
    """Drop what the writer takes back ("sorry, I meant"), or only tells of ("we ran it at")."""
    text = reading.text
    if reading.compares or english.ADDITION.search(text):
        return
    told = {token for past in english.NARRATION.finditer(text) for token in _told(past, reading)}
    if any(token.names_a_job and token not in told for token in reading.tokens):
        for token in told:
            token.is_used = token.is_used or token.names_a_job
    meant = {slot for s in reading.settings if s.token not in told for slot in s.likely}
    settings = [s for s in reading.settings if s.token not in told or meant.isdisjoint(s.likely)]
    retracted = set()
    last: dict[Slot, Setting] = {}
    for other in settings:
        for one in dict.fromkeys(last[slot] for slot in other.likely if slot in last):
            if one.options == other.options:
                continue
            if english.CORRECTION.search(text, one.token.end, other.token.start):
                retracted.add(one)
            elif _is_background(one.token, other.token, text):
                question = f"Which should I use: {one.token.text} or {other.token.text}?"
                reading.ask(one.token, question)
        last |= dict.fromkeys(other.likely, other)
    reading.settings = [setting for setting in settings if setting not in retracted]


def _told(past: re.Match[str], reading: Reading) -> Iterator[Token]:
    """The words after "we ran", as far as they can only be about the past."""
    later = (token for token in reading.tokens if token.start >= past.end())
    return takewhile(lambda t: t.kind != "mark" and t.word not in english.AFTER_NARRATION, later)


def _is_background(one: Token, other: Token, text: str) -> bool:
    """Whether two values may be no pair of cases: "it seats 180, but we have 120"."""
    if one.segment == other.segment:
        return False
    segments = one.whole_segment(), other.whole_segment()
    has_its_own_job = [any(token.names_a_job for token in segment) for segment in segments]
    if all(has_its_own_job) or any(t.word in english.LATER for t in segments[1]):
        return False
    return bool(english.SECOND_THOUGHT.search(text, one.end, other.start)) or any(
        not has_a_job and any(token.word in english.STATING for token in segment)
        for segment, has_a_job in zip(segments, has_its_own_job, strict=True)
    )
