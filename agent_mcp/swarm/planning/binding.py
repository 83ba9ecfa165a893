"""Giving each value of a request to the parameter, and the step, that it is meant for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.draft import Call, is_sequential
from agent_mcp.swarm.planning.reading import Reading, Setting, values_for
from agent_mcp.swarm.planning.selection import Selection
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.toolbox.spec import ToolSpec

Options = dict[Slot, list[Any]]


@dataclass
class Binder:
    """Narrows each setting to one parameter of each tool that takes it."""

    reading: Reading
    catalogue: Catalogue
    tools: Sequence[ToolSpec]
    familiar: Sequence[Setting] = ()
    """The settings of the turn before, by which "and 2000?" is understood."""
    answering: bool = False
    """Whether the request answers a question, which has said what a bare number is."""
    bound: dict[Setting, Options] = field(default_factory=dict)

    def bind_all(self, settings: Sequence[Setting]) -> dict[Setting, Options]:
        settings = [s for s in settings if not s.optional or self._offered(s)]
        for setting in sorted(settings, key=lambda setting: not setting.named):
            self.bound[setting] = self.bind(setting)
        return {setting: self.bound[setting] for setting in settings}

    def bind(self, setting: Setting) -> Options:
        options = self._offered(setting)
        if not options:
            raise MissingInputError(self._no_taker(setting))
        if setting.named:
            by_tool = [{s: v for s, v in options.items() if s.tool is t} for t in self.tools]
            narrowed = [self._narrow(setting, own) for own in by_tool if own]
            options = {slot: values for own in narrowed for slot, values in own.items()}
        else:
            options = self._narrow(setting, options)
            self._check_neighbour(setting, options)
        slot, values = next(iter(options.items()))
        if not values:
            raise MissingInputError(
                f'Which values of {slot.label} should I take in "{setting.token.text}"? '
                'List them, or add "in steps of" and the step.'
            )
        self._check_scale(setting, slot, values)
        return options

    def _offered(self, setting: Setting) -> Options:
        quantity = setting.token.quantity
        if setting.named or not quantity or quantity.units:
            return {s: values for s, values in setting.options.items() if s.tool in self.tools}
        # A bare number needs a word nearby, a like number in the turn before, or a gap to fill.
        slots = [slot for slot in self.catalogue.numbers if slot.tool in self.tools]
        bare = {slot: values_for(slot, quantity, named=True) or [] for slot in slots}
        bare = {slot: values for slot, values in bare.items() if all(map(slot.admits, values))}
        taken = {slot for options in self.bound.values() for slot in options}
        if nearby := {
            s: v for s, v in bare.items() if s not in taken and self._is_near(setting, s, 2)
        }:
            return nearby
        if alike := self._like_earlier(setting):
            return alike
        gaps = {s: v for s, v in bare.items() if s.is_required and s not in taken}
        return {
            s: v
            for s, v in gaps.items()
            if s.units == (None,) or is_sequential(s.tool) or self.answering
        }

    def _like_earlier(self, setting: Setting) -> Options:
        quantity, found = setting.token.quantity, {}
        assert quantity
        for earlier in self.familiar:
            if not (model := earlier.token.quantity):
                continue
            was, now = model.figures[0], quantity.figures[0]
            factor = was.multiplier if was.name and now.value * 4 < was.value else 1
            figures = tuple(
                replace(f, value=f.value * factor, units=was.units) for f in quantity.figures
            )
            was_wrong = not any(all(map(s.admits, v)) for s, v in earlier.options.items())
            near = abs(was.value) / 5 <= abs(figures[0].value) <= abs(was.value) * 5
            for slot in earlier.options if near or was_wrong or len(self.familiar) == 1 else ():
                values = values_for(slot, replace(quantity, figures=figures), named=True)
                if values and slot.tool in self.tools and all(map(slot.admits, values)):
                    found[slot] = values
        return found

    def _is_near(self, setting: Setting, slot: Slot, reach: int) -> bool:
        words = [t for t in self.reading.tokens if t.stems or t is setting.token]
        place = words.index(setting.token)
        around = words[max(0, place - reach) : place + reach + 1]
        free = (t for t in around if t.segment == setting.token.segment and not t.spent)
        return any(
            slot.stems & set(t.stems)
            for t in free
            if not english.is_everyday(t.word)
            and (t.kind == "word" or any(m.slot is slot or m.role == "tool" for m in t.meanings))
        )

    def _narrow(self, setting: Setting, options: Options) -> Options:
        units = setting.token.quantity.units if setting.token.quantity else ()
        taken = {slot.quantity for bound in self.bound.values() for slot in bound}
        known = {slot.quantity for earlier in self.familiar for slot in earlier.options}
        label = setting.label.word if setting.label else None
        preferences: list[Callable[[Slot], bool]] = [
            lambda slot: label in (slot.label.lower(), slot.quantity[0]),
            lambda slot: any(slot.is_written_in(unit) for unit in units),
            lambda slot: all(map(slot.admits, options[slot])),
            lambda slot: self._is_near(setting, slot, 4),
            lambda slot: not slot.is_limit,
            lambda slot: slot.quantity not in taken,
            lambda slot: slot.quantity in known,
            lambda slot: slot.is_required and setting.lead != "at",
            # "At 70 t" is what a mass means to a tool that takes no other.
            lambda slot: setting.lead == "at" and slot.quantity in self.catalogue.unqualified,
        ]
        slots = list(options)
        for prefers in preferences:
            if len({slot.quantity for slot in slots}) > 1:
                slots = [slot for slot in slots if prefers(slot)] or slots
        if len({slot.quantity for slot in slots}) > 1:
            labels = [slot.label for slot in slots]
            raise MissingInputError(
                f'Is "{setting.token.text}" the {english.joined(labels, "or the")}? '
                f'Write it as "{labels[0]} {setting.token.text}".'
            )
        return {slot: options[slot] for slot in slots}

    def _check_neighbour(self, setting: Setting, options: Options) -> None:
        """ "A 200 km diversion" is no second range, though only a range has its dimension."""
        taken = {slot.quantity for bound in self.bound.values() for slot in bound}
        following = next(
            (t for t in self.reading.tokens if t.start >= setting.token.end and t.word != "of"),
            None,
        )
        qualified = following and following.stems and not english.is_everyday(following.word)
        if next(iter(options)).quantity in taken and (
            setting.lead == "with"
            or (qualified and not any(m.role == "tool" for m in following.meanings))
        ):  # type: ignore[union-attr]
            raise MissingInputError(self._no_taker(setting))

    def _check_scale(self, setting: Setting, slot: Slot, values: list[Any]) -> None:
        """ "Payload 15" is hardly 15 kg."""
        quantity, (_, high) = setting.token.quantity, slot.bounds
        if quantity and not quantity.units and slot.units[0] and 10_000 <= high < float("inf"):
            if all(0 < value < 1000 and value < high / 100 for value in values):
                raise MissingInputError(
                    f"In what unit is the {slot.label} of {quantity.figures[0].value:g}?"
                )

    def _no_taker(self, setting: Setting) -> str:
        label = setting.label
        said = setting.token.text
        if label and label is not setting.token:
            said = self.reading.text[
                min(label.start, setting.token.start) : max(label.end, setting.token.end)
            ]
        names = english.joined([tool.name for tool in self.tools], "or")
        return (
            f'I cannot use "{said}": no parameter of {names} is known to take it. '
            'Say what it is, or "go ahead" to run without it.'
        )


def calls_for(selection: Selection, bound: dict[Setting, Options], reading: Reading) -> list[Call]:
    """One call for each time that a tool is asked for, and for each case that it is given."""
    anchors = _occurrences(selection, reading)
    given: dict[Call, dict[str, list[list[Any]]]] = defaultdict(lambda: defaultdict(list))
    times = Counter(next(iter(options)).quantity for options in bound.values())
    for setting, options in bound.items():
        tools = {slot.tool for slot in options}
        takers = [call for call in anchors if call.tool in tools]
        if not takers:
            takers = [Call(next(iter(options)).tool)]
            anchors = {takers[0]: [setting.token], **anchors}
        if times[next(iter(options)).quantity] > 1 or all(is_sequential(c.tool) for c in takers):
            takers = [max(takers, key=lambda call: _closeness(anchors[call], setting.token))]
        for call in takers:
            slot = next(slot for slot in options if slot.tool is call.tool)
            if options[slot] not in given[call][slot.name] or len(times) > 1:
                given[call][slot.name].append(options[slot])
    return [case for call in anchors for case in _cases(call, given[call])]


def _occurrences(selection: Selection, reading: Reading) -> dict[Call, list[Token]]:
    mentions = [
        (token, tool)
        for tool, tokens in selection.items()
        for token in [t for t in tokens if not t.slots("result")] or tokens
    ]
    anchors: dict[Call, list[Token]] = {}
    for token, tool in sorted(mentions, key=lambda mention: _turn_of(mention[0], reading)):
        same = [call for call in anchors if call.tool is tool]
        if same and is_sequential(tool):
            segment = {t.word for t in reading.tokens if t.segment == token.segment}
            anew = bool(segment & {"another", "again", "second"}) or same[-1] is not [*anchors][-1]
            same = [] if anew and anchors[same[-1]][-1].segment != token.segment else same
        anchors.setdefault(same[-1] if same else Call(tool), []).append(token)
    return anchors


def _turn_of(token: Token, reading: Reading) -> tuple[int, int, int]:
    """ "A after B" and "before A, B" both do B first."""
    sentence = [
        t
        for t in reading.tokens
        if t.sentence == token.sentence and t.word not in english.SENTENCE_ENDS
    ]
    opening = next(t for t in sentence if t.segment == token.segment)
    following = sentence[sentence.index(opening) + 1 :][:1]
    refers_back = any(t.word in ("that", "this", "which") for t in following)
    leads = opening is sentence[0]
    early = (opening.word == "after" and not leads and not refers_back) or (
        opening.word == "before" and refers_back
    )
    late = opening.word == "before" and leads and not refers_back
    return token.sentence, late - early, token.start


def _closeness(anchors: list[Token], value: Token) -> tuple[bool, bool, bool, int]:
    return max(
        (
            a.segment == value.segment,
            a.stage == value.stage,
            a.start <= value.start,
            -abs(a.start - value.start),
        )
        for a in anchors
    )


def _cases(call: Call, given: dict[str, list[list[Any]]]) -> list[Call]:
    """One quantity given twice is a list; several given twice are two points."""
    once = {name: said[0] for name, said in given.items() if all(v == said[0] for v in said)}
    repeated = {name: said for name, said in given.items() if name not in once}
    if len(repeated) < 2:
        lists = {
            name: list(dict.fromkeys(v for values in said for v in values))
            for name, said in repeated.items()
        }
        return [Call(call.tool, once | lists)]
    if len({len(said) for said in repeated.values()}) > 1:
        raise MissingInputError(
            f"Which values of {english.joined(list(repeated))} go together? Give each case in full."
        )
    cases = zip(*repeated.values(), strict=True)
    return [Call(call.tool, once | dict(zip(repeated, case, strict=True))) for case in cases]
