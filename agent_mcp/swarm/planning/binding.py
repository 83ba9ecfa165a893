"""Giving each value of a request to the parameter that it is meant for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import is_sequential
from agent_mcp.swarm.planning.reading import Reading, Setting, values_for
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.toolbox.spec import ToolSpec

Options = dict[Slot, list[Any]]


@dataclass
class _Binder:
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
        free = (
            token
            for token in self.reading.tokens
            if not (
                token.spent
                or any(s.is_headline and s.tool in self.tools for s in token.slots("result"))
            )
        )
        mentioned = {slot for token in free for slot in token.slots("parameter")}
        label = setting.label.word if setting.label else None
        preferences: list[Callable[[Slot], bool]] = [
            lambda slot: label in (slot.label.lower(), slot.quantity[0]),
            lambda slot: any(slot.is_written_in(unit) for unit in units),
            lambda slot: all(map(slot.admits, options[slot])),
            lambda slot: self._is_near(setting, slot, 4),
            lambda slot: slot in mentioned,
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


def bind(
    conversation: Conversation, catalogue: Catalogue, tools: Sequence[ToolSpec]
) -> dict[Setting, Options]:
    """Each value that still stands, on its parameters. An answer replaces what it was asked about."""
    reading, latest_from = conversation.reading, conversation.latest_from
    binder = _Binder(reading, catalogue, tools, conversation.familiar, answering=latest_from > 0)
    latest = binder.bind_all([s for s in reading.settings if s.token.start >= latest_from])
    replaced = {slot.quantity for options in latest.values() for slot in options}
    restated = {_figures(setting) for setting in latest}
    standing: dict[Setting, Options] = {}
    earlier = (setting for setting in reading.settings if setting.token.start < latest_from)
    for setting in sorted(earlier, key=lambda setting: not setting.named):
        try:
            options = _Binder(reading, catalogue, tools, bound=standing).bind(setting)
        except MissingInputError:
            corrected = _figures(setting) in restated or any(
                s.quantity in replaced for s in setting.options
            )
            if corrected or setting.optional or setting.token.start < conversation.waived_before:
                continue
            raise
        if not any(slot.quantity in replaced for slot in options):
            standing[setting] = options
    return dict(sorted((standing | latest).items(), key=lambda item: item[0].token.start))


def _figures(setting: Setting) -> tuple[float, ...] | None:
    quantity = setting.token.quantity
    return tuple(figure.value for figure in quantity.figures) if quantity else None
