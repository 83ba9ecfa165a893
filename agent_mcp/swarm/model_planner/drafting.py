"""From the items of a model's plan to a draft, as far as that goes before results are needed."""

import operator
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.model_planner.results import NotYetKnownError, ResultFinder
from agent_mcp.swarm.model_planner.traced import Traced
from agent_mcp.swarm.model_planner.values import ValueTracer, as_a_number
from agent_mcp.swarm.planning.draft import Call, Draft, Reference, Requirement
from agent_mcp.swarm.planning.phrasing import shown
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import is_sequential
from agent_mcp.toolbox.spec import ToolSpec

Item = dict[str, Any]

_MOST_TIMES_IN_A_WORD = 3
"""As in "twice" and "thrice"."""
_COMPARISON = re.compile(r"\s*([^<>=≤≥]+?)\s*(<=|>=|==|[<>=≤≥])\s*([^<>=≤≥]+?)\s*")
_SIGNS = {"≤": "<=", "≥": ">=", "=": "=="}
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}
_SIDES = {"<": ("max", "at most"), ">": ("min", "at least"), "=": ("equals", "is")}


@dataclass
class Drafter:
    """Builds a draft from the items of a model's plan, and collects their faults."""

    values: ValueTracer
    draft: Draft = field(default_factory=lambda: Draft([]))
    traced: list[tuple[Slot, Traced]] = field(default_factory=list)
    """Each value that was written, with its parameter, or with the result that it limits."""
    unsupported: list[str] = field(default_factory=list)
    """What was written as a parameter that no tool has."""
    faults: list[PlanFaultError] = field(default_factory=list)
    _limits: dict[str, Slot] = field(default_factory=dict)

    @property
    def _results(self) -> ResultFinder:
        return self.values.numbers.results

    def add(self, items: Sequence[Item]) -> list[Item]:
        """Draft the items in order, and return those that must wait for a result."""
        pending = list(items)
        while pending:
            try:
                pending[:1] = self._add(pending[0])
            except NotYetKnownError as waiting:
                self._include(waiting.tool)
                break
            except PlanFaultError as fault:
                self.faults.append(fault)
                del pending[0]
        self._keep_cases_apart()
        return [*pending, *(self._limits_for_later() if pending else ())]

    def _keep_cases_apart(self) -> None:
        """A value that one call of a tool has, and another lacks, stays at its default there."""
        names: dict[ToolSpec, set[str]] = defaultdict(set)
        for call in self.draft.calls:
            names[call.tool].update(call.values)
        for call in self.draft.calls:
            call.values = {name: [] for name in sorted(names[call.tool])} | call.values

    def _limits_for_later(self) -> list[Item]:
        """Take out of the draft the limits on results that none of its calls gives."""
        planned = self._results.toolset.with_prerequisites(self._results.planned)
        later = [
            each
            for each in self.draft.requirements
            if not any(slot.tool in planned for slot in each.options)
        ]
        self.draft.requirements = [each for each in self.draft.requirements if each not in later]
        slots = {slot for each in later for slot in each.options}
        return [{"require": text} for text, slot in self._limits.items() if slot in slots]

    def _add(self, item: Item) -> list[Item]:
        """Returns the items that take its place: those of the branch that a condition picks."""
        if "tool" in item:
            self._add_call(item)
        elif "require" in item:
            self._add_requirement(item["require"])
        elif "if" in item:
            branches: list[list[Item]] = [item["then"], item["else"]]
            holds = self._holds(item["if"])
            return (
                [*branches[0], *branches[1]] if self._results.is_rehearsal else branches[not holds]
            )
        return []

    def _add_call(self, item: Item) -> None:
        tool = self._results.toolset.tools[item["tool"]]
        given: dict[Slot, list[Traced]] = {}
        for name, written in item["with"].items():
            try:
                if written not in (None, "", []) and (slot := self._slot(name, written, tool)):
                    given[slot] = self._traced(written, slot)
            except PlanFaultError as fault:
                self.faults.append(fault)
        call = Call(tool)
        for slot, traced in given.items():
            self.traced += [(slot, each) for each in traced]
            for reference in (each.value for each in traced if isinstance(each.value, Reference)):
                self._include(reference.slot.tool)
            if traced:
                taker = call if slot.tool is tool else self._prerequisite(slot, tool)
                taker.values[slot.name] = [each.value for each in traced]
        times = item.get("times", 1)
        mentions = self.values.numbers.mentions
        if times > _MOST_TIMES_IN_A_WORD and not mentions.like(times):
            raise PlanFaultError(f"The request gives no count of {times}.", 'Leave "times" out.')
        if times > 1:
            mentions.use_worked_out(times)
        for _ in range(times):
            self._append(call.copy())

    def _traced(self, written: Any, slot: Slot) -> list[Traced]:
        if slot.is_prose:
            return self.values.whole_request(slot)
        try:
            return self.values.trace(written, slot)
        except PlanFaultError:
            figures = [figure.value for figure in read_figures(str(written))]
            # A default written out makes the same call, and the user's own file beats a guess.
            if figures == [slot.schema.get("default")] or slot.name in self.values.given:
                return []
            if slot.is_number and not figures and self._is_filler(str(written)):
                return []
            raise

    def _slot(self, name: str, written: Any, tool: ToolSpec) -> Slot | None:
        """The parameter of the tool or of a prerequisite. None for what is not an input."""
        toolset = self._results.toolset
        for taker in toolset.with_prerequisites([tool]):
            slots = toolset.parameters[taker]
            if found := slots.get(name) or next(
                (s for s in slots.values() if s.is_called(name)), None
            ):
                return found
        if any(slot.is_called(name) for slot in toolset.results[tool]):
            if isinstance(written, bool) or not read_figures(str(written)):
                return None
            raise PlanFaultError(
                f"{name} is a result of {tool.name}, and no input.", 'A limit on it is a "require".'
            )
        if not read_figures(str(written)) and self._is_filler(*name.split("_"), str(written)):
            return None
        if any(name in slots for slots in toolset.parameters.values()):
            # To be told which tool takes it leads a small model away from the right one.
            own = [each.name for each in toolset.parameters[tool].values() if not each.is_file]
            raise PlanFaultError(
                f"{tool.name} does not take {name}.", f"It takes {', '.join(own) or 'nothing'}."
            )
        self.unsupported.append(name.replace("_", " "))
        return None

    def _is_filler(self, *words: str) -> bool:
        """Whether they owe nothing to the request, as a small model's "none" or "task" do."""
        mentions = self.values.numbers.mentions
        return "${" not in "".join(words) and not mentions.has_any(*words)

    def _prerequisite(self, slot: Slot, tool: ToolSpec) -> Call:
        """The call that takes a value which was written for the `tool` that builds on it."""
        for call in reversed(self.draft.calls):
            if call.tool is tool:
                break
            if call.tool is slot.tool and slot.name not in call.values:
                return call
        return self._append(Call(slot.tool))

    def _append(self, call: Call) -> Call:
        call.phase = len(self.draft.calls)
        self.draft.calls.append(call)
        self._results.planned.append(call.tool)
        return call

    def _include(self, tool: ToolSpec) -> None:
        """Make sure of a call to a tool whose result the plan refers to."""
        if tool in self._results.planned:
            return
        if not tool.hints.pure:
            self.faults.append(
                PlanFaultError(f"No step calls {tool.name}.", "Call it before using its result.")
            )
        self._append(Call(tool))

    def _comparison(self, text: str) -> tuple[list[Reference], str, str]:
        if not (found := _COMPARISON.fullmatch(text)):
            raise PlanFaultError(f'"{text}" is no limit on one result.', 'Write "result <= value".')
        return self._results.find(found[1]), _SIGNS.get(found[2], found[2]), found[3]

    def _bound(self, written: str, result: Reference) -> Traced:
        slot = replace(result.slot, schema={}) if result.within else result.slot
        if written.casefold() in ("true", "false"):
            return Traced(written.casefold() == "true", "chosen")
        if not slot.has_type("string"):
            if re.fullmatch(r"[^\W\d][\w.-]*", written) and not read_figures(written):
                with suppress(PlanFaultError):
                    written = f"${{{written}}}" if self._results.find(written) else written
            slot = as_a_number(slot) if read_figures(written) or "${" in written else slot
        (bound, *more) = self.values.trace(written.strip("\"'"), slot)
        if more:
            raise PlanFaultError(f'"{written}" is more than one limit.', "Require each by itself.")
        return bound

    def _add_requirement(self, text: str) -> None:
        results, sign, written = self._comparison(text)
        likeliest, bound = results[0], self._bound(written, results[0])
        side, words = _SIDES[sign[0]]
        if side != "equals" and type(bound.value) not in (int, float, Reference):
            raise PlanFaultError(f'"{written}" is no limit on {likeliest.slot.label}.')
        alike = [each.slot for each in results if each.slot.units == likeliest.slot.units]
        limit = bound.value.slot.label if isinstance(bound.value, Reference) else None
        wording = f"{words} {limit or shown(bound.value, likeliest.slot)}"
        self.traced.append((likeliest.slot, bound))
        self._limits[text] = likeliest.slot
        name, bounds = f"{likeliest.slot.label}{likeliest.within} {wording}", {side: bound.value}
        for earlier in list(self.draft.requirements):
            if likeliest.slot in earlier.options and earlier.within == likeliest.within:
                others = earlier.options[likeliest.slot]
                if others.get(side, bound.value) != bound.value:
                    raise PlanFaultError(
                        f"A limit on {likeliest.slot.label} holds for every case, so cases with "
                        "different limits need a request each."
                    )
                name = earlier.name if side in others else f"{earlier.name} and {wording}"
                bounds |= others
                self.draft.requirements.remove(earlier)
        self.draft.requirements.append(
            Requirement(name, dict.fromkeys(alike, bounds), likeliest.within)
        )

    def _holds(self, text: str) -> bool:
        (result, *_), sign, written = self._comparison(text)
        value, bound = self._results.value(result), self._bound(written, result)
        self.traced.append((result.slot, bound))
        limit = (
            self._results.value(bound.value) if isinstance(bound.value, Reference) else bound.value
        )
        try:
            return self._results.is_rehearsal or bool(_TESTS[sign](value, limit))
        except TypeError:
            raise PlanFaultError(f'"{text}" is neither true nor false of {value!r}.') from None


def with_what_it_builds_on(draft: Draft, earlier: Sequence[Call]) -> list[Call]:
    """The draft's calls, after those of the stages before that they or its gates rest on.

    Those are pure, so to make them again is only to look their results up.
    """
    tools = [call.tool for call in draft.calls]
    gated = {slot.tool for each in draft.requirements for slot in each.options}
    kept: list[Call] = []
    for call in reversed(earlier):
        takers = [*tools, *(other.tool for other in kept)]
        facts = {fact for tool in takers for fact in (*tool.hints.needs, *tool.hints.uses)}
        facts -= {fact for tool in tools for fact in tool.hints.provides}
        is_gated = call.tool in gated and gated.isdisjoint(tools)
        is_needed = not is_sequential(call.tool) and bool(facts & {*call.tool.hints.provides})
        if is_gated and not call.tool.hints.pure:
            raise PlanFaultError(f"That limit would mean calling {call.tool.name} a second time.")
        if call.tool.hints.pure and (is_gated or is_needed):
            kept.insert(0, replace(call, phase=-len(kept) - 1))
    return [*kept, *draft.calls]
