"""What a request rules out: "not Aviary", "no payload", "Mach 0.8 instead of 0.78"."""

from itertools import islice

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.reading import Doubt, Reading, Setting
from agent_mcp.swarm.planning.tokens import Token


def read_denial(token: Token, reading: Reading) -> None:
    if token.kind == "term" and english.NOT_WANTED.match(reading.text, token.end):
        _deny(token, reading)
    is_a_pair = (token.word, token.after().word) in english.NEGATING_PAIRS
    if not (is_a_pair or english.is_negation(token.word)):
        return
    target = (token.after() if is_a_pair else token).after(english.AFTER_NEGATION)
    while _deny(target, reading):
        token.spent = True
        joint = target.after()
        # The rest of a compound is denied with it: "no CFD mesh".
        while joint.kind == "term" and not joint.after().quantity:
            joint.spent, joint = True, joint.after()
        # "Skip A and B" rules out both; "not A, and B" only the first.
        both = (
            token.word not in ("not", "instead", "rather")
            and joint.after(english.ARTICLES).meanings
        )
        if joint.word not in ("or", "nor", "/") and not (joint.word == "and" and both):
            return
        target = joint.after(english.AFTER_NEGATION)


def _deny(token: Token, reading: Reading) -> bool:
    if token.kind not in ("term", "value") or token.spent:
        return False
    token.spent = True
    slots, value = token.slots("parameter"), token.after(english.LABEL_TO_VALUE)
    if switches := [slot for slot in slots if slot.has_type("boolean")]:
        reading.settings.append(Setting(token, {slot: [False] for slot in switches}))
    elif slots and value.quantity:
        _deny(value, reading)
    elif token.tools:
        reading.excluded |= dict.fromkeys(token.tools, token)
    elif amounts := [slot for slot in slots if slot.is_number and slot.bounds[0] == 0]:
        reading.settings.append(Setting(token, {slot: [0] for slot in amounts}))
    elif not _is_harmless_to_deny(token, reading):
        question = f'I cannot leave out "{token.text}". What should I use instead?'
        about = [] if token.slots("result") else [meaning.tool for meaning in token.meanings]
        reading.doubts.append(Doubt(token, question, about))
    return True


def _is_harmless_to_deny(token: Token, reading: Reading) -> bool:
    """A value that another replaces, or a result that is not wanted. "No reserves" is neither."""
    others = [other for other in reading.tokens if other is not token]
    if token.quantity:
        return any(other.quantity for other in others)
    if choices := set(token.slots("choice")):
        return any(choices.intersection(other.slots("choice")) for other in others)
    return any(other.word in english.WANTING for other in islice(token.earlier(), 4))
