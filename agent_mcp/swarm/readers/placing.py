"""Giving each value in a model's notes to a parameter, or to a limit on a result.

Code places a value where its name and its dimension leave one place. Otherwise the model chooses
among the places that can take it, which a small model does far better than it writes a call.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.model_planner.checking import Checker
from agent_mcp.swarm.model_planner.dialogue import Dialogue
from agent_mcp.swarm.model_planner.drafting import Item
from agent_mcp.swarm.model_planner.files import is_an_input
from agent_mcp.swarm.model_planner.notes import Notes, Written
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.readers.entries import NotedValue, entries_in
from agent_mcp.swarm.readers.likely_tools import RequestedStep
from agent_mcp.swarm.readers.names import best_named, is_named, is_named_in
from agent_mcp.swarm.readers.parts import NOTHING, cases_in, value_from
from agent_mcp.swarm.readers.sums import has_a_dimension
from agent_mcp.swarm.words import WORD
from agent_mcp.toolbox.prose import first_sentence

_MOST_ENTRIES = 12
"""Any more are left unplaced, since each may cost a question to the model."""
_MOST_OPTIONS = 8


@dataclass
class Placing:
    """Gives each noted value to a parameter or a limit, and keeps those that fit neither."""

    notes: Notes
    tasks: Sequence[RequestedStep]
    checker: Checker
    dialogue: Dialogue
    placed: list[NotedValue] = field(default_factory=list)
    unplaced: list[NotedValue] = field(default_factory=list)
    without_rivals: list[NotedValue] = field(default_factory=list)
    """The placed limits that only one result could meet."""
    _entries_of: dict[tuple[RequestedStep, Slot], list[NotedValue]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _limits: list[Item] = field(default_factory=list)

    async def items(self) -> list[Item]:
        """A call for each task, with the values that found a place, and then the limits."""
        for count, entry in enumerate(self._entries()):
            is_tried = count < _MOST_ENTRIES and not self._is_a_stray_sum(entry)
            (self.placed if is_tried and await self._place(entry) else self.unplaced).append(entry)
        values: dict[RequestedStep, dict[str, Written]] = {task: {} for task in self.tasks}
        for (task, slot), entries in self._entries_of.items():
            value = await value_from(entries, slot, self.checker, self.dialogue)
            # The checks pass over a model's idle words, but these are the request's own.
            if entries[0].figures or self.checker.values(value, slot):
                values[task][slot.name] = value
            else:
                self.unplaced += entries
        calls = [
            {"tool": task.tool.name, "with": case}
            for task, given in values.items()
            for case in cases_in(task.text, given)
        ]
        return [*calls, *self._limits]

    def given_to(self, task: RequestedStep) -> list[NotedValue]:
        """The values of its call, and the limits."""
        own = (e for (to, _), entries in self._entries_of.items() if to is task for e in entries)
        return [*own, *(entry for entry in self.placed if entry.sign)]

    def guesses(self) -> Iterator[tuple[NotedValue, Slot]]:
        """The values that were placed by part of a name, where that may well mislead.

        A wind may be no headwind, "runway: 2 km" may be a limit on a result, and seats may be no
        passengers.
        """
        toolset, given = self.checker.toolset, [slot for _, slot in self._entries_of]
        for (_, slot), entries in self._entries_of.items():
            for entry in entries if slot.schema.get("named_only") else ():
                rivals = best_named(
                    [s for s in self._results if self._can_take(s, entry)], entry.name
                )
                is_open = rivals or slot.schema.get("opposites")
                if is_open and not is_named_in(slot, f"{self.notes.plainly} ; {entry}"):
                    yield entry, slot
            names = WORD.findall(entries[0].name) if len(entries[0].figures) == 1 else ()
            if not entries[1:] and any(toolset.only_loads(slot, name, given) for name in names):
                yield entries[0], slot

    def _entries(self) -> list[NotedValue]:
        """Those of the notes, and each choice that only the sentence names."""
        toolset = self.checker.toolset
        slots = [s for t in self.tasks for s in toolset.parameters[t.tool].values()]
        # A model also notes the files, which code places, and the tools that it has in mind.
        entries = [
            each
            for entry in entries_in(self.notes)
            if not is_an_input(entry.text, self.checker.request, slots)
            and not {*entry.text.split(", ")} <= toolset.tools.keys()
            for each in self._by_task(entry)
        ]
        words = {*WORD.findall(self.notes.plainly)} - {entry.text for entry in entries}
        named = ((slot, choice) for slot in slots for choice in slot.choices if choice[1:])
        return entries + [
            NotedValue(slot.name, choice) for slot, choice in named if choice in words
        ]

    def _by_task(self, entry: NotedValue) -> list[NotedValue]:
        """Each member of a list by itself, where they belong to different steps."""
        if isinstance(entry.value, str) or not self.tasks[1:] or entry.value[_MOST_ENTRIES:]:
            return [entry]
        members = [replace(entry, value=value) for value in entry.value]
        steps = [[task for task in self.tasks if each.is_in(task.text)] for each in members]
        is_spread = all(steps) and not any(entry.is_in(task.text) for task in self.tasks)
        return members if members and is_spread else [entry]

    def _is_a_stray_sum(self, entry: NotedValue) -> bool:
        """Whether it joins a figure of the sentence to one that the sentence left out."""
        said = {figure.value for figure in read_figures(self.notes.plainly)}
        is_said = {figure.value in said for figure in entry.figures if figure.units}
        return isinstance(entry.value, str) and len(is_said) > 1

    async def _place(self, entry: NotedValue) -> bool:
        parameters = self._parameters(entry)
        if entry.sign and not entry.figures:
            slot = next((s for s in self._results if s.is_called(entry.name)), None)
        elif entry.sign:
            results = [slot for slot in self._results if self._can_take(slot, entry)]
            slot = await self._one_of([*results, *(s for s in parameters if s.is_limit)], entry)
            self.without_rivals += [entry] * (results == [slot])
        elif named := self._results_named_by(entry, list(parameters)):
            # A small model that is asked for a limit's side always says "above".
            is_a_ceiling = all(map(self._is_capped, named))
            return is_a_ceiling and await self._place(replace(entry, sign="<="))
        else:
            slot = await self._one_of(list(parameters), entry)
        if slot in parameters:
            self._entries_of[parameters[slot], slot].append(entry)
        elif slot:
            self._limits.append({"require": f"{slot.name} {entry.sign} {entry.text}"})
        return slot is not None

    def _results_named_by(self, entry: NotedValue, parameters: list[Slot]) -> list[Slot]:
        """The results that its name suits better than any parameter. It is then a limit."""
        if any(slot.is_called(entry.name) for slot in parameters):
            return []
        fitting = [s for s in (*parameters, *self._results) if self._can_take(s, entry)]
        named = [slot for slot in fitting if slot.is_called(entry.name)]
        if not named and any(map(has_a_dimension, entry.figures)):
            named = best_named(fitting, entry.name)
        return [] if any(slot in parameters for slot in named) else named

    def _is_capped(self, result: Slot) -> bool:
        """Whether some tool takes an upper limit on it, which tells the side of any other."""
        every = self.checker.toolset.parameters.values()
        return any(s.schema.get("caps") == result.name for slots in every for s in slots.values())

    def _parameters(self, entry: NotedValue) -> dict[Slot, RequestedStep]:
        """One for each quantity that the tasks take; that of the task which has the value."""
        toolset = self.checker.toolset
        found: dict[object, tuple[Slot, RequestedStep]] = {}

        def standing(task: RequestedStep) -> tuple[bool, bool]:
            return not entry.is_in(task.text), any(
                e.text == entry.text and e.name.split()[-1:] == entry.name.split()[-1:]
                for e in self.given_to(task)
            )

        for task in sorted(self.tasks, key=standing):
            for tool in toolset.with_prerequisites([task.tool]):
                for slot in toolset.parameters[tool].values():
                    if not slot.is_file and slot.name not in tool.hints.carries:
                        found.setdefault(slot.quantity, (slot, task))
        return dict(found.values())

    @cached_property
    def _results(self) -> list[Slot]:
        """Those that can be limited. One that only repeats an argument cannot."""
        toolset = self.checker.toolset
        tools = toolset.with_prerequisites(task.tool for task in self.tasks)
        slots = (
            s for tool in tools for s in toolset.results[tool] if s.name not in tool.parameters
        )
        return [slot for slot in slots if slot.is_number and not (slot.nested or slot.is_list)]

    def _can_take(self, slot: Slot, entry: NotedValue) -> bool:
        if entry.figures and not slot.is_number:
            return False
        return bool(self.checker.values(entry.value, slot))

    async def _one_of(self, slots: list[Slot], entry: NotedValue) -> Slot | None:
        """The slot that the entry's name points to, or else the model's choice of those it fits."""
        fitting = [slot for slot in slots if self._can_take(slot, entry)]
        notation = next((figure.name for figure in entry.figures if figure.name), "")
        for name in filter(None, (entry.name, notation)):
            # A value that does not suit its own parameter draws a question, and goes to no other.
            if called := [slot for slot in slots if is_named(slot, name)]:
                return next((slot for slot in called if slot in fitting), called[0])
        if not entry.figures:
            choices = [slot for slot in slots if slot.choices or slot.has_type("boolean")]
            chosen = [s for s in fitting if s.choices] or best_named(choices, str(entry))
            return chosen[0] if len(chosen) == 1 else await self._choice(chosen, entry)
        named = best_named(fitting, entry.name)
        if entry.sign and not named:
            named = [s for s in fitting if any(map(s.is_called, self.notes.wanted))]
        if len(named) == 1:
            return named[0]
        tools = [task.tool for task in self.tasks]
        own = [s for s in fitting if s.tool in tools and not s.schema.get("named_only")]
        # A bare number or a share is no length, but it may be a term in the sum for one.
        is_bare = not any(map(has_a_dimension, entry.figures))
        own = [slot for slot in own if not (is_bare and slot.units[0])]
        begun = [
            slot for _, slot in self._entries_of if is_bare and slot in slots and slot.is_number
        ]
        return await self._choice(named or [*dict.fromkeys([*begun, *own])], entry)

    async def _choice(self, slots: list[Slot], entry: NotedValue) -> Slot | None:
        if not slots:
            return None
        options = {_as_an_option(slot): slot for slot in reversed(slots[:_MOST_OPTIONS])}
        labels = [*reversed(options)]
        label = await self.dialogue.choose(f'What does "{entry}" set?', "sets", [*labels, NOTHING])
        return options.get(label)


def _as_an_option(slot: Slot) -> str:
    """Its label. That of a choice ("preset") or a symbol ("p") seldom says what is meant."""
    purpose = first_sentence(slot.description).removesuffix(".")[:40]
    is_obscure = slot.choices or len(slot.label) < 3
    return f"{slot.label} ({purpose})" if is_obscure and purpose else slot.label
