"""Giving each value of a request to the parameter that it is meant for."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import Quantity, read_figures, written_change
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, sets_a_state, stems_of
from agent_mcp.swarm.builtin_planner.changes import ONLY_A_VALUE
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.implied import description_in
from agent_mcp.swarm.builtin_planner.reading import Options, Setting, options_for, within_bounds
from agent_mcp.swarm.builtin_planner.refusals import UndecidedError, UnreadError, refusal
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.planning.own_data import is_asked_for
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.slots import Measure, Slot
from agent_mcp.swarm.planning.toolset import alters_its_input, is_sequential
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

Bound = dict[Setting, Options]
"""Each setting with one parameter of each tool that takes it."""

_LIKE_IN_SIZE = 5


def bind(conversation: Conversation, catalogue: Catalogue, asked: Selection) -> Bound:
    """The values that still stand. An answer replaces the value that it was asked about."""
    settings = conversation.reading.settings
    latest = _Binder(conversation, catalogue, asked)
    earlier = _Binder(replace(conversation, familiar=[], latest_from=0), catalogue, asked)
    by_certainty = sorted(settings, key=lambda setting: (not setting.named, not setting.options))
    for setting in (s for s in by_certainty if s.token.start >= conversation.latest_from):
        latest.add(setting)
    slots = (slot for options in latest.bound.values() for slot in options)
    included = {name for slot in slots for name in slot.schema.get("includes", ())}
    for setting in (s for s in by_certainty if s.token.start < conversation.latest_from):
        try:
            earlier.add(setting)
        except MissingInputError:
            corrected = (s.quantity in latest.taken or s.name in included for s in setting.options)
            if not (any(corrected) or conversation.waives(setting.token)):
                raise
    standing = {
        s: o for s, o in earlier.bound.items() if all(p.quantity not in latest.taken for p in o)
    }
    bound = standing | latest.bound
    return {setting: bound[setting] for setting in settings if setting in bound}


@dataclass
class _Binder:
    conversation: Conversation
    catalogue: Catalogue
    asked: Selection
    bound: Bound = field(default_factory=dict)
    taken: set[Measure] = field(default_factory=set)

    @cached_property
    def tools(self) -> list[ToolSpec]:
        return self.catalogue.with_prerequisites(self.asked)

    def add(self, setting: Setting) -> None:
        quantity = setting.token.quantity
        is_bare = quantity is not None and not quantity.units
        options = {s: values for s, values in setting.options.items() if s.tool in self.tools}
        if quantity and is_bare and not setting.named:
            options = self._for_a_bare_number(setting, quantity)
        elif quantity and not setting.named and not setting.is_a_change:
            options = self._like_an_earlier_change(quantity) or options
            options = options or self._like_earlier(quantity)
        options = self._standing_in(setting, options) or options
        if description := description_in(setting, self.catalogue):
            options = {s: v for s, v in options.items() if self._is_of_the_subject(s)} or options
        if not options and setting.optional:
            return
        if not options:
            label = setting.label.slots("parameter") if setting.label else []
            if setting.is_a_change and any(slot.tool in self.tools for slot in label):
                raise MissingInputError(ONLY_A_VALUE.format(setting.token.text))
            raise self._no_taker(setting)
        if setting.named:
            certain = {s: v for s, v in options.items() if not self._may_be_a_load(setting, s)}
            options = self._without_those_that_defer(setting, certain or options)
            by_tool = ({s: v for s, v in options.items() if s.tool is tool} for tool in self.tools)
            options = {s: v for own in by_tool for s, v in self._narrow(setting, own).items()}
            # The angles of a sweep are not also the angle of a study in another clause.
            kinds = {slot.is_list for slot in options if self._is_local(setting, slot)}
            options = {s: v for s, v in options.items() if s.is_list in kinds or not kinds}
        else:
            options = self._narrow(setting, options)
        for slot, values in options.items():
            self._check(setting, slot, values, is_bare=is_bare)
        if description and not any(
            slot.tool.hints.provides or self._is_of_the_subject(slot) for slot in options
        ):
            raise refusal(description, self.conversation.reading.text, self.tools)
        self.bound[setting] = options
        self.taken |= {slot.quantity for slot in options}

    def _standing_in(self, setting: Setting, options: Options) -> Options:
        """The parameters that stand for the one meant, where the clause's own tools lack that."""
        quantity = setting.token.quantity
        takers = {s.tool for s in options if s in setting.likely and self._is_local(setting, s)}
        # In "remake it for 900 km and run it for 500 km", the first value is not one more run.
        beside = self._tools_beside(setting)
        is_taken = takers & beside if any(map(alters_its_input, beside)) else takers
        if not quantity or setting.is_a_change or is_taken:
            return {}
        meant = {slot.quantity[0] for slot in setting.likely}
        slots = (
            slot
            for tool in self.asked
            for slot in self.catalogue.parameters[tool].values()
            if str(slot.schema.get("stands_for")).casefold() in meant
            if not options or self._is_local(setting, slot)
        )
        found = options_for(slots, quantity, named=setting.named)
        return found if setting.named else within_bounds(found)

    def _without_those_that_defer(self, setting: Setting, options: Options) -> Options:
        """In "A with 5 mm, and B", B's parameter may leave the value to A."""
        value = setting.token
        ahead = {
            tool: token.start
            for tool, tokens in self.asked.items()
            for token in tokens
            if token.clause == value.clause and token.start < value.start
        }
        # What alters the subject needs no passing on to the steps that work on that.
        altering = {s: v for s, v in options.items() if s.is_relative and alters_its_input(s.tool)}
        if local := {s: v for s, v in altering.items() if self._is_local(setting, s)}:
            return local
        if any(self._is_local(setting, slot) for slot in options):
            options = {s: v for s, v in options.items() if s not in altering}
        takers = [slot for slot in options if slot.tool in ahead]
        if not takers:
            return options
        nearest = max(takers, key=lambda slot: ahead[slot.tool]).tool
        text = self.conversation.reading.text
        keeping = {nearest, *(tool for tool in ahead if is_asked_for(tool, text))}
        return {s: v for s, v in options.items() if s.tool in keeping or not s.schema.get("defers")}

    def _is_of_the_subject(self, slot: Slot) -> bool:
        """Whether it covers the subject's noun, as the weight does in "a 70 t aircraft"."""
        return any(each.noun in slot.schema.get("covers", ()) for each in self.catalogue.subjects)

    def _namesakes(self, setting: Setting, slot: Slot) -> list[Slot]:
        """The results that the value's words name as well, if its step only feeds another.

        To someone who asks about an engine, its thrust is that at the point asked about. To
        someone who asks for a mission, it may as well be the take-off thrust.
        """
        fed = [tool for tool in self.tools if {*tool.hints.needs} & {*slot.tool.hints.provides}]
        if not (fed and slot.units[0]) or any(p.tool in fed for p in setting.options):
            return []
        words = {*setting.label.stems} if setting.label else {*content_stems(slot.quantity[0])}
        return [
            result
            for result in self.catalogue.results[slot.tool]
            if result.quantity[1] == slot.quantity[1] and words <= stems_of(result)
            if result.aliases and result.quantity != slot.quantity
        ]

    def _for_a_bare_number(self, setting: Setting, quantity: Quantity) -> Options:
        """It needs a word nearby, a like number in the turn before, or a gap to fill."""
        beside = {tool for token in setting.token.whole_segment() for tool in token.tools}
        free = (
            slot
            for slot in self.catalogue.numbers
            if slot.tool in self.tools
            # A state may be set again: "tilt to 10 degrees, then tilt back to 0".
            if slot.quantity not in self.taken or (slot.tool in beside and sets_a_state(slot.tool))
        )
        options = within_bounds(options_for(free, quantity, named=True))
        nearby = {slot: values for slot, values in options.items() if _is_near(setting, slot)}
        is_an_answer = self.conversation.latest_from > 0
        gaps = {
            slot: values
            for slot, values in options.items()
            if slot.is_required
            and (is_an_answer or slot.units == (None,) or is_sequential(slot.tool))
        }
        mentioned = self.conversation.reading.mentioned if is_an_answer else set()
        wanted = {slot: values for slot, values in options.items() if slot in mentioned}
        return nearby or self._like_earlier(quantity) or gaps or wanted

    def _like_earlier(self, quantity: Quantity) -> Options:
        """ "And 2000?" is in the unit, and for the parameter, of the earlier value of its size."""
        found: Options = {}
        for earlier in self.conversation.familiar:
            if not earlier.token.quantity:
                continue
            was = earlier.token.quantity.figures[0]
            factor = was.multiplier if was.name and quantity.figures[0].value * 4 < was.value else 1
            figures = tuple(
                replace(f, value=f.value * factor, units=was.units) for f in quantity.figures
            )
            small, large = sorted((abs(was.value), abs(figures[0].value)))
            if large <= small * _LIKE_IN_SIZE and quantity.units in ((), was.units):
                slots = (slot for slot in earlier.options if slot.tool in self.tools)
                options = options_for(slots, replace(quantity, figures=figures), named=True)
                found |= within_bounds(earlier.signed(options))
        return found

    def _like_an_earlier_change(self, quantity: Quantity) -> Options:
        """After "10% longer", "now try 15%" is 15% longer. After "2 m longer", "38 m" is not."""
        figures = quantity.points() or ()
        return {
            slot: [
                written_change(math.copysign(f.value, old.value), f.units, unit) for f in figures
            ]
            for earlier in self.conversation.familiar
            for slot, (was, *_) in earlier.options.items()
            if slot.tool in self.tools and slot.is_relative and isinstance(was, str)
            for old, unit in zip(read_figures(was), slot.units, strict=False)
            if earlier.token.quantity and earlier.token.quantity.units == quantity.units
            if was[-1] == "%" or all(f.value <= _LIKE_IN_SIZE * abs(old.value) for f in figures)
        }

    def _narrow(self, setting: Setting, options: Options) -> Options:
        units = setting.token.quantity.units if setting.token.quantity else ()
        preferences: list[Callable[[Slot], bool]] = [
            lambda slot: any(slot.is_written_in(unit) for unit in units),
            lambda slot: slot in within_bounds(options),
            lambda slot: self._is_local(setting, slot),
            lambda slot: self._is_beside_one_of_two(setting, slot),
            lambda slot: slot in self.conversation.reading.mentioned,
            lambda slot: slot.quantity not in self.taken,
            lambda slot: slot.is_required and setting.token.lead != "at",
            # "At 70 t" is what a mass means to a tool that takes no other.
            lambda slot: setting.token.lead == "at" and slot.quantity in self.catalogue.unqualified,
        ]
        slots = list(options)
        for prefers in preferences:
            if len({slot.quantity for slot in slots}) > 1:
                slots = list(filter(prefers, slots)) or slots
        if len({slot.quantity for slot in slots}) > 1:
            labels = joined([slot.label for slot in slots], "or")
            raise UndecidedError(f'Which is "{setting.token.text}": {labels}?', "parameter")
        return {slot: options[slot] for slot in slots}

    def _is_local(self, setting: Setting, slot: Slot) -> bool:
        """Whether its tool is asked for in the value's clause."""
        return any(t.clause == setting.token.clause for t in self.asked.get(slot.tool, ()))

    def _is_beside_one_of_two(self, setting: Setting, slot: Slot) -> bool:
        """ "A for 500 km and B for 900 km" gives each its own, but "A and B for 900 km" may not."""
        settings = self.conversation.reading.settings
        is_one_of_two = sum(slot in other.likely and not other.named for other in settings) > 1
        return is_one_of_two and slot.tool in self._tools_beside(setting)

    def _tools_beside(self, setting: Setting) -> set[ToolSpec]:
        segment = setting.token.segment
        return {tool for tool in self.asked if any(t.segment == segment for t in self.asked[tool])}

    def _check(self, setting: Setting, slot: Slot, values: list[Any], *, is_bare: bool) -> None:
        text = setting.token.text
        if not values:
            raise MissingInputError(
                f'Which values of {slot.label} should I take in "{text}"? '
                'List them, or add "in steps of" and the step.'
            )
        # "With 200 km" is no second range, though only a range has its dimension.
        is_a_second = slot.quantity in self.taken and setting.token.lead == "with"
        if not setting.named and (is_a_second or self._is_of_something_else(setting, slot)):
            raise self._no_taker(setting)
        if others := self._namesakes(setting, slot):
            question = (
                f'Is "{text}" the {slot.label}? If so, call it that. '
                f"Nothing here takes the {joined([other.label for other in others], 'or')}."
            )
            raise UnreadError(question, [setting.token], [text])
        if self._may_be_a_load(setting, slot):
            own = next(name for name in slot.aliases if name in self.catalogue.implying)
            raise MissingInputError(
                f'Are the "{text}" {slot.label} a change of design, or the load of one run? '
                f'For the first, say "{text} {own}". For the second, give the whole load.'
            )
        given = self.conversation.reading.likely
        is_by_a_cue = setting.label and setting.label.word in slot.cues
        if is_by_a_cue and any(s.name in slot.schema.get("includes", ()) for s in given):
            raise MissingInputError(
                f'"{text}" is only part of the {slot.label}. What is all of it?'
            )
        # A value for each of several parts is not that of the whole, nor the reverse.
        is_for_one = re.search(r"\b(?:per|each|of one)\b", slot.description)
        sharing = english.IN_ALL if is_for_one else english.FOR_EACH
        phrase = " ".join(token.word for token in setting.token.whole_segment())
        if slot.is_relative and slot.units[0] and (share := sharing.search(phrase)):
            raise MissingInputError(f'What {slot.label} does "{text}" "{share[0]}" come to?')
        if len(set(map(str, values))) == 1 < len(values) and not is_sequential(slot.tool):
            raise MissingInputError(f'"{text}" gives one {slot.label} twice. Which do you mean?')
        if is_bare and all(map(slot.is_unlikely_bare, values)):
            raise MissingInputError(f'In what unit is the {slot.label} of "{text}"?')

    def _may_be_a_load(self, setting: Setting, slot: Slot) -> bool:
        """Whether only other aliases than its label imply a change: "seats", but not "guests"."""
        value, label, implying = setting.token, setting.label, self.catalogue.implying
        hints = slot.tool.hints.implied
        if setting.is_a_change or not (label and slot.is_relative and hints and hints.by):
            return False
        # "Stretch it for 200 guests" orders the change.
        earlier = (t for t in value.earlier_in_segment() if t.word not in english.ORDERS)
        is_ordered = any(t.is_a_verb or slot.tool in t.tools for t in earlier)
        if value.lead == "to" or (value.lead == "for" and is_ordered):
            return False
        is_shared = any(label.word in s.aliases for s in setting.options if not s.is_relative)
        implies = implying & {slot.name, label.word}
        return is_shared and not implies and not implying.isdisjoint(slot.aliases)

    def _is_of_something_else(self, setting: Setting, slot: Slot) -> bool:
        """Whether a value that fits only by its dimension is plainly not this parameter's."""
        value, following = setting.token, setting.token.after({"of"})
        if not (value.quantity and value.quantity.units) or _is_near(setting, slot):
            return False
        # 1500 nmi is no altitude that is too high, and 2.5 g is no weight.
        if slot not in setting.options:
            return False
        amounts = (amount for amount in setting.options[slot] if not isinstance(amount, str))
        is_absurd = all(other.quantity != slot.quantity for other in setting.likely) or any(
            0 < amount < slot.bounds[1] / 10_000 < math.inf for amount in amounts
        )
        if is_absurd and not any(map(slot.is_written_in, value.quantity.units)):
            return True
        # In "do this, then go 2000 nmi", the value is what some other tool cannot do without.
        is_apart = self.asked.get(slot.tool) and not self._is_local(setting, slot)
        is_needed = any(s.is_required and s.quantity != slot.quantity for s in setting.likely)
        if is_apart and is_needed and not (slot.is_required or self.conversation.latest_from):
            return True
        if following.word in ("each", "per", "apiece"):
            return not re.search(r"\b(?:per|each)\b", f"{slot.description} {slot.aliases}")
        # "5% reserves" is a share of what follows.
        is_a_share = value.quantity.units == ("percent",) and not slot.is_limit
        return is_a_share and following.is_significant and not following.tools

    def _no_taker(self, setting: Setting) -> UnreadError:
        tokens = [setting.token, setting.label or setting.token]
        return refusal(tokens, self.conversation.reading.text, self.tools)


def _is_near(setting: Setting, slot: Slot) -> bool:
    """Whether a word of the parameter's name stands within two words of the value."""
    value = setting.token
    sides = (islice((t for t in side if t.stems), 2) for side in (value.earlier(), value.later()))
    return any(
        token.segment == value.segment
        and token.is_significant
        and not token.is_used
        and not stems_of(slot).isdisjoint(token.stems)
        and (token.kind == "word" or token.tools or slot in token.slots("parameter"))
        for side in sides
        for token in side
    )
