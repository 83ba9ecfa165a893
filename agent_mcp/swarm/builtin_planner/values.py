"""Finding which parameters each value of a request could be for."""

import math
import re
from dataclasses import replace
from itertools import groupby, pairwise

from agent_mcp.quantities import Quantity
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.changes import is_a_change, read_change
from agent_mcp.swarm.builtin_planner.cues import cued, own_words, use
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting, options_for, within_bounds
from agent_mcp.swarm.builtin_planner.tokens import Token, plain_words
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

_WHOLE_OR_CHANGE = 'Is "{0}" the whole {1}? If so, say "go ahead". For a change, write "+{0}".'
POINT_OR_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9.,eE])")


def read_value(token: Token, reading: Reading, catalogue: Catalogue, *, loosely: bool) -> None:
    """Note the parameters that a value may set, and mark the words that say so as used."""
    assert token.quantity
    setting = _labelled(token, token.quantity, catalogue)
    setting = setting or _unlabelled(token, token.quantity, catalogue)
    if not ((setting.named and setting.options) or is_a_change(setting)):
        setting = _labelled_from_afar(token, token.quantity, catalogue, loosely) or setting
    if _goes_from_old_to_new(setting):
        new = replace(token.quantity, figures=token.quantity.figures[-1:], kind="single")
        options = options_for(setting.options, new, named=True)
        reading.settings.append(replace(setting, options=options))
    elif (
        token.before().word in english.WHICH_PART
        and token.before().before().word == "the"
        and not (setting.label and not token.quantity.units)
    ):
        question = f'"{token.text}" is a part of something. What should I run for the whole?'
        phrase = reading.text[token.before().start : token.end]
        reading.ask(token, question, unread=phrase)
    elif _is_only_checked(setting):
        question = f'How near to {token.text} should it be? Give limits, as in "between A and B".'
        reading.ask(token, question)
    elif is_a_change(setting):
        read_change(setting, reading, catalogue)
    else:
        reading.settings.append(setting)
        for slot, values in setting.options.items() if setting.named else ():
            if any(value < slot.schema.get("doubtful_below", value) for value in values):
                reading.ask(token, _WHOLE_OR_CHANGE.format(token.text, slot.label))


def _is_only_checked(setting: Setting) -> bool:
    """ "Is the span 34 m?" sets nothing."""
    words = [token.word for token in plain_words(setting.token.whole_segment())]
    label, is_relative = setting.label, any(slot.is_relative for slot in setting.options)
    is_asked = label and label.lead in (words[0], "whether") and label.start < setting.token.start
    is_whole = is_asked and words[-1] == setting.token.word and not is_a_change(setting)
    return bool(is_relative and is_whole) and words[0] in english.CHECKING


def _goes_from_old_to_new(setting: Setting) -> bool:
    """ "Increase the span from 34 to 38 m" asks for no values between the two."""
    token = setting.token
    is_open = setting.options and not any(setting.options.values()) and token.lead == "from"
    verbs = (other.stems for other in token.earlier_in_segment())
    is_changed = any(map(english.MOVING.intersection, verbs))
    return bool(is_open and is_changed) and any(slot.is_relative for slot in setting.options)


def _labelled(token: Token, quantity: Quantity, catalogue: Catalogue) -> Setting | None:
    own = _named_by_notation(token, quantity, catalogue)
    # Before several values "sweep" is a verb, and before one it may be a label.
    verbs = english.VARYING if len(quantity.figures) > 1 else frozenset()
    close = token.before(skipped := english.LABEL_TO_VALUE - english.VARYING | verbs)
    after = _label_after(token)
    loose = token.before(skipped | english.LOOSE_LABEL_TO_VALUE)
    # In "carrying 150 passengers", a bare count belongs to the word after it.
    counts = not quantity.units and any(s.has_type("integer") for s in after.slots("parameter"))
    # But "a BPR 9 engine" is not nine engines.
    counts = counts and not any(slot.units == (None,) for slot in _parameters_of(token.before()))
    for label in (after, close, loose) if counts or after.opposed else (close, after, loose):
        slots = [s for s in _parameters_of(label) if s in own or not quantity.name]
        # "The feed on stage 4" has the whole of a longer name.
        for parts, longer in cued(own_words(token), catalogue.cues["parameter"]):
            if label in parts and parts[1:] and not longer[0].aliases:
                slots = longer
                use([part for part in parts if part is not label])
        options = options_for(slots, quantity, named=True)
        # "The range at 35,000 ft" gives no range, and "thrust at 70 t" no thrust.
        if label not in (close, after) or (token.lead == "from" and quantity.kind == "single"):
            is_put = label.lead in english.PUTTING or label.after().word in english.HOLDING
            slots = [] if quantity.units and label.slots("result") and not is_put else slots
            options = within_bounds(options_for(slots, quantity, named=not quantity.units))
        # "A depth of -5 m" may be meant either way.
        if options and not (label.opposed and any(f.value < 0 for f in quantity.figures)):
            use([label, *(t for t in [label.after({"is"})] if t.word in english.HOLDING)])
            setting = Setting(token, options | options_for(own, quantity, named=True), label)
            return replace(setting, options=setting.signed(setting.options))
    return Setting(token, options_for(own, quantity, named=True)) if quantity.name else None


def _labelled_from_afar(
    token: Token, quantity: Quantity, catalogue: Catalogue, loosely: bool
) -> Setting | None:
    """By a cue or, read `loosely`, by the nearest name that fits: "the gap ends up at 2 mm"."""
    words = own_words(token)
    names = [([t], _parameters_of(t)) for t in words if loosely and not t.opposed]
    cues = catalogue.cues["parameter"]
    for parts, slots in (*names, *cued(words, cues)):
        # "Heating and cooling at 5 K/s" gives the value to both.
        rival = parts[0].before().before() if parts[0].lead == "and" else token.before()
        if rival not in parts and not rival.is_used and cues.get(rival.all_stems, slots) != slots:
            continue
        if options := within_bounds(options_for(slots, quantity, named=not quantity.units)):
            use([t for t in parts if options.keys() & t.slots("parameter") or not t.names_a_job])
            return Setting(token, options, parts[0])
    return None


def _named_by_notation(token: Token, quantity: Quantity, catalogue: Catalogue) -> list[Slot]:
    """FL350 names an altitude, and "design Mach 0.8" a closer parameter than "Mach 0.8" does."""
    qualifier, plain = token.before(), catalogue.parameters_named(quantity.name or "")
    closer = catalogue.parameters_named(f"{qualifier.word} {quantity.name}")
    if not (qualifier.stems and closer):
        return plain
    qualifier.is_used = True
    return closer


def _label_after(token: Token) -> Token:
    """The term after a value, or one word on ("5% climb margin"), unless it labels the next."""
    label = token.after(english.VALUE_TO_LABEL)
    if label.kind == "word" and label.is_significant:
        label = label.after()
    following = label.after({"=", ":", "of", "is"})
    if not following.quantity or following.quantity.name:
        return label
    # Where values and labels alternate, each label is that of the value before it.
    alternates = following is label.after() and following.after().kind == "term"
    fits = within_bounds(options_for(label.slots("parameter"), following.quantity, named=True))
    return token if fits and not alternates else label


def _parameters_of(label: Token) -> list[Slot]:
    return [] if label.is_used else label.slots("parameter")


def _unlabelled(token: Token, quantity: Quantity, catalogue: Catalogue) -> Setting:
    # "A block fuel of 9 t" must not become some other mass.
    for label in (token.before(english.LABEL_TO_VALUE - {"from", "between"}), token.after({"of"})):
        is_a_result = options_for(label.slots("result"), quantity, named=not quantity.units)
        # Nor must the 9 t of "5% off a 9 t frame", whose label the change has taken.
        is_taken = label.is_used and label is token.after()
        if is_a_result and (is_taken or not (label.is_used or label.slots("parameter"))):
            return Setting(token, {}, label)
    return Setting(token, options_for(catalogue.numbers, quantity, named=False), named=False)


def read_quotation(token: Token, reading: Reading, catalogue: Catalogue) -> None:
    label = token.before(english.LABEL_TO_VALUE)
    named = [slot for slot in label.slots("parameter") if slot in catalogue.texts]
    label.is_used = label.is_used or bool(named)
    options = {slot: [token.text] for slot in named or catalogue.texts}
    reading.settings.append(Setting(token, options, named=bool(named)))


def read_choice(token: Token, reading: Reading) -> None:
    """As `read_value`, for a word that is one of a parameter's choices."""
    choices = [meaning for meaning in token.meanings if meaning.role == "choice"]
    is_a_field = bool(token.slots("parameter") or token.slots("result"))
    loose = {
        m
        for m in choices
        if (is_a_field and isinstance(m.value, str))
        or (m.slot and m.slot.is_list and m.tool.is_skill)
    }
    choices = [m for m in choices if m not in loose or _is_for(m.tool, token, reading)]
    options = {m.slot: [m.phrase if m.value is None else m.value] for m in choices if m.slot}
    if not options:
        return
    beside = (token.after({"-"}), token.before(english.LABEL_TO_VALUE))
    label = next((t for t in beside if options.keys() & t.slots("parameter")), None)
    is_short = len(token.text) < (3 if token.text.islower() else 2)
    is_short &= token.lead not in ("in", "along", "about") or bool(token.after().quantity)
    if label or ((token.is_significant or len(token.word) == 1) and not is_short):
        is_unasked = all(m in loose and m.tool not in reading.named for m in choices)
        optional = bool(token.tools) or is_unasked
        reading.settings.append(Setting(token, options, label, optional=optional))
        use([] if optional else [token, label or token])


def _is_for(tool: ToolSpec, token: Token, reading: Reading) -> bool:
    """Whether a word with other meanings is this tool's choice: "how sensitive is it to the span?"

    It is not in "with the span under 36 m", "keeping the span" or "and report the span".
    """
    if token.holders or any(requirement.token is token for requirement in reading.requirements):
        return False
    if tool in reading.named:
        earlier = (token, *token.earlier())
        name = next((other for other in earlier if tool in other.tools), token)
        since = (other for other in earlier if other.clause == token.clause > name.clause)
        return english.REPORTING.isdisjoint(other.word for other in since)
    # With no name, it has to be what is sought: "which span", "the best sweep and taper".
    between = english.ARTICLES | {",", "and", "+", "&", "/", "plus", "both", "of"}
    slots = {*token.slots("choice")}
    others = (t for t in token.earlier() if slots.isdisjoint(t.slots("choice")))
    lead = next((other for other in others if other.word not in between), token)
    is_sought = lead.word in english.RANKING or bool(english.SEEKING & {lead.word, *lead.stems})
    is_sought |= bool(english.LEAST & {*token.after().stems}) or token.after({"as"}).word == "low"
    return is_sought and reading.has_a_phrase_of(tool)


def read_switch(token: Token, reading: Reading) -> None:
    """As `read_value`, for the name of a parameter that is true or false."""
    if switches := [slot for slot in token.slots("parameter") if slot.has_type("boolean")]:
        beside = token.after(english.SWITCH_TO_STATE), token.before(english.ARTICLES)
        free = (t for t in beside if not t.is_used and t.lead != "take")  # as in "after take off"
        off = [t for t in free if t.word in english.SWITCHED_OFF]
        # The switch of a skill that is not named may be a word that asks for something else.
        optional = all(s.tool.is_skill and s.tool not in reading.named for s in switches)
        options = {slot: [not off] for slot in switches}
        reading.settings.append(Setting(token, options, optional=optional))
        token.is_used = not optional
        use(off[:1] or [t for t in beside[:1] if t.word == "enabled"])


def read_cued_switches(reading: Reading, catalogue: Catalogue) -> None:
    """Set a switch by its cue, where its tool is asked for: "verify the result in X"."""
    for _, members in groupby(reading.tokens, key=lambda token: token.segment):
        segment = list(members)
        is_denied = any(english.is_negation(token.word) for token in segment)
        for parts, slots in cued(segment, catalogue.cues["parameter"]):
            slots = [s for s in slots if s.tool in reading.named or reading.has_a_phrase_of(s.tool)]
            beside = parts[0].lead, parts[-1].after(english.SWITCH_TO_STATE).word
            is_on = not is_denied and english.SWITCHED_OFF.isdisjoint(beside)
            options = {slot: [is_on] for slot in slots if slot.has_type("boolean")}
            if options and not parts[-1].after().names_a_job:
                reading.settings.append(Setting(parts[-1], options))
                use(parts)


def read_arithmetic(reading: Reading) -> None:
    """Ask what a sum such as "40 m - 5 m" comes to, which would else be read as two values."""
    for one, other in pairwise(s for s in reading.settings if s.token.quantity):
        sign = reading.text[one.token.end : other.token.start].strip(" ")
        if sign in english.OPERATORS and one.likely.keys() & other.likely.keys():
            phrase = reading.text[one.token.start : other.token.end]
            reading.ask(one.token, f'What value does "{phrase}" come to?')


def read_decimal_points(reading: Reading) -> None:
    """Ask whether "35.000 ft" is 35 or 35,000 ft, unless only one of them is possible."""
    settings = {setting.token: setting for setting in reading.settings}
    for token in reading.tokens:
        if not (token.quantity and (figure := POINT_OR_THOUSANDS.search(token.text))):
            continue
        options = settings[token].options if token in settings else {}
        options = {s: v for s, v in options.items() if not any(isinstance(x, str) for x in v)}
        may_be_thousands = any(slot.admits(v * 1000) for slot in options for v in options[slot])
        is_round = token.quantity.units and figure[0].endswith("0")
        is_bounded = any(slot.bounds[1] < math.inf for slot in within_bounds(options))
        if (is_round or is_bounded) and (may_be_thousands or not options):
            question = f'Is "{figure[0]}" {figure[0].replace(".", "")} or {float(figure[0]):g}?'
            reading.ask(token, question)
