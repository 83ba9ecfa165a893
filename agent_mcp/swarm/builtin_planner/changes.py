"""A value that is a change to another: "10% longer", "up by 500 kg"."""

import math
from itertools import takewhile

from agent_mcp.quantities import written_change
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.cues import cued, nearest_first, own_words, use
from agent_mcp.swarm.builtin_planner.reading import Options, Reading, Setting
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot

ONLY_A_VALUE = '"{}" reads as a change to a value. What is the new value itself?'


def is_a_change(setting: Setting) -> bool:
    token = setting.token
    following = token.after({"to", "the", "of"})
    # In "2 t payload less" the name stands between, and in "2 t payload, less drag" it does not.
    if following.kind == "term" and _only_compares(following.after()):
        following = following.after()
    opens_a_limit = (following.word, following.after().word) == ("up", "to")
    opens_a_limit |= following.after().word == "than" and bool(following.after().after().quantity)
    # "+3°" is an angle like any other, unless its parameter takes changes.
    has_a_sign = any(s.bounds[0] < 0 < s.bounds[1] < math.inf for s in setting.options)
    named = [*(s for other in token.whole_segment() for s in other.slots("parameter"))]
    named += setting.options if setting.named else ()
    relative = (s for s in named if s.is_relative and (token.text[0] == "+" or s.bounds[0] >= 0))
    is_signed = token.text[0] in "+-−" and not (setting.label and has_a_sign)
    has_gone = token.before().before().word in english.GOING
    return (
        (is_signed and (token.text[-1] == "%" or any(relative)))
        or bool(_taken_away(token))
        or token.before(english.ARTICLES | {"of"}).word in english.BEFORE_A_CHANGE
        or (following is setting.label and following.after().word == "out")
        or _is_a_gain_or_a_loss(setting)
        or _is_an_offset(token)
        or (token.before().word in ("up", "down") and (token.text.endswith("%") or has_gone))
        or (following.word in english.AFTER_A_CHANGE and not opens_a_limit)
        or _follows_a_verb_of_change(token)
        or (token.text.endswith(("%", "cent")) and bool(_merits(token)))
    )


def _only_compares(word: Token) -> bool:
    """Whether it is a comparative with no noun or figure of its own."""
    rest = word.after({"by"})
    return word.word in english.COMPARATIVES and not (rest.is_significant or rest.quantity)


def _is_an_offset(value: Token) -> bool:
    """As in "5 kg over budget", "5 kg heavy" and "put 5 kg on the frame"."""
    following = value.after()
    if "on" in (value.before().word, following.word) and "put" in value.before({"on"}).stems:
        return True
    if following.word in ("over", "under", "above", "below"):
        following = following.after(english.ARTICLES | {"on"})
    elif following.word not in ("heavy", "light", "high", "low"):
        return False
    return bool(following.stems) and following.is_last and not following.is_significant


def _merits(value: Token) -> list[Token]:
    return [t for t in own_words(value) if t.kind == "word" and english.MERIT.keys() & t.stems]


def _taken_away(value: Token) -> Token | None:
    """The "out" of "take 5 kg out of the frame", and of "take 5 kg of mass out"."""
    verb = value.before(english.LABEL_TO_VALUE)
    adverbs = (t for t in own_words(value) if t.word in ("out", "off") and t.start > value.start)
    what = value.after(english.ARTICLES | {"out", "off", "of"})
    is_from_it = value.after().word in ("out", "off") and what.meanings
    return next(adverbs, None) if is_from_it or english.TAKING.intersection(verb.stems) else None


def _follows_a_verb_of_change(value: Token) -> bool:
    """In "raise it 2 m with a 5 m arm", the verb reaches only the first value."""
    reached = takewhile(
        lambda token: not (token.quantity or token.word in english.BEFORE_A_NEW_VALUE),
        value.earlier_in_segment(),
    )
    verbs = (t for t in reached if not (t.word.endswith("ed") and t.before().word in ("a", "an")))
    return any(english.CHANGING.intersection(token.stems) for token in verbs)


def _is_a_gain_or_a_loss(setting: Setting) -> bool:
    """As in "a 5% drag reduction" and "a 2 m extension of the span"."""
    following = setting.token.after({"of"})
    nouns = [following, following.after()] if following.is_significant else [following]
    return any(noun.word.rpartition(" ")[2] in english.A_GAIN | english.A_LOSS for noun in nouns)


def read_change(setting: Setting, reading: Reading, catalogue: Catalogue) -> None:
    """Add a change to the reading as "+10%". If no parameter is `relative`, ask for the value."""
    token = setting.token
    assert token.quantity
    figures = token.quantity.points() or ()
    near = nearest_first(token)
    if setting.label:
        setting.label.is_used = False  # It may be only part of a name: "a weight saving".
    label = next((t for t in near if not t.is_used and t.slots("parameter")), None)
    directions = (t for t in near if _sign_of(t) and _may_direct(t, token))
    direction = min(directions, key=lambda t: t.word == "plus", default=None)
    sign = 1 if token.text[0] in "+-−" else _sign_of(direction) if direction else 0
    if direction is token.after() and token.text[0] == "+":
        sign = max(0, _sign_of(direction))  # "+5 kg lighter" may go either way.
    if taken := _taken_away(token):
        direction, sign = taken, -1
    slots = label.slots("parameter") if label else [*setting.options]
    merit = next(iter(_merits(token)), None)
    words, aliased = _by_change_alias(near, None if merit else label, catalogue)
    if merit and not direction and all(s.schema.get("less_is_better") for s in aliased or slots):
        direction, sign = merit, sign or -english.MERIT[merit.stems[0]]
    if aliased and sign and token.quantity.units:
        label, slots = words[0], aliased
    options = {
        slot: changes
        for slot in slots
        if slot.is_relative and sign and _can_go(slot, direction, label)
        for changes in [[written_change(sign * f.value, f.units, slot.units[0]) for f in figures]]
        if changes and all(changes)
    }
    is_a_share = token.quantity.units == ("percent",)
    if options:
        label = label or setting.label
        reading.settings.append(Setting(token, options, label, named=bool(label), is_a_change=True))
    elif label or (slots and not is_a_share) or not token.quantity.units:
        reading.ask(token, ONLY_A_VALUE.format(token.text))
    else:
        # No parameter could take the new value either, so it is refused and not asked for.
        what = next((t for t in near if t.is_significant), None)
        reading.settings.append(Setting(token, {}, what))
        return
    use([*filter(None, (label, direction, *(words if options else ())))])


def read_held(token: Token, reading: Reading) -> None:
    """Read "at the same span" as a change of +0%, so that the span follows no other change."""
    slots = [s for s in token.slots("parameter") if s.is_relative and not s.has_type("integer")]
    changes = any(slot.is_relative for setting in reading.settings for slot in setting.options)
    if slots and token.holders and changes:
        options: Options = {slot: ["+0%"] for slot in slots}
        reading.settings.append(Setting(token, options, token, is_a_change=True))
        use([token, *token.holders])


def _can_go(slot: Slot, direction: Token | None, label: Token | None) -> bool:
    """Pumps that are 5% heavier, or 5% more efficient, are not 5% more pumps."""
    if not (direction and slot.has_type("integer")):
        return True
    grades_another = direction.word in ("more", "less") and direction.after() is not label
    grades_another &= direction.before() is not label or bool(direction.after().stems)
    return not (grades_another or direction.word in english.OF_SIZE)


def _by_change_alias(
    near: list[Token], label: Token | None, catalogue: Catalogue
) -> tuple[list[Token], list[Slot]]:
    """The words of an alias and its parameters, unless a proper label is nearer to the value."""
    aliases = [
        ([next((t for t in parts if not _sign_of(t)), parts[0]), *parts], slots)
        for parts, slots in cued(near, catalogue.cues["change"])
    ]
    words, slots = min(aliases, key=lambda alias: near.index(alias[0][0]), default=([], []))
    is_nearer = words and label and near.index(label) < near.index(words[0])
    return ([], []) if is_nearer else (words, slots)


def _may_direct(word: Token, value: Token) -> bool:
    """In "the fuel saving if it changes by 5%", the saving says nothing of which way."""
    following = value.after({"of"})
    is_beside = word in (value.before({"of"}), following, following.after())
    return is_beside or word.word not in english.OUTCOMES


def _sign_of(word: Token) -> int:
    stems = english.CHANGING & {*word.stems} if " " in word.word else {word.word, *word.stems}
    return bool(stems & english.UPWARD) - bool(stems & english.DOWNWARD)
