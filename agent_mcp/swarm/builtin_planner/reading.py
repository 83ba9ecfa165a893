"""What a request says before any tool is chosen: values, requirements and exclusions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from agent_mcp.quantities import Quantity
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Requirement
from agent_mcp.swarm.planning.requirements import requirement_of
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Gate

_MOST_UNIT_STEPS = 12


Options = dict[Slot, list[Any]]
"""A value, or each value of a list, in the unit of each parameter that could take it."""


@dataclass(eq=False)
class Setting:
    """A value in the request, with every parameter that could take it."""

    token: Token
    options: Options
    label: Token | None = None
    named: bool = True
    """Whether the request says what it is. Otherwise only its dimension tells."""
    optional: bool = False
    """A choice that is also a tool's name. It is a value only for a tool that offers it."""
    is_a_change: bool = False

    def signed(self, options: Options) -> Options:
        """The options, each negated if the label names its parameter's opposite."""
        opposed = self.label.opposed if self.label else set()
        return {
            s: [-v for v in values] if s in opposed else values for s, values in options.items()
        }

    @cached_property
    def likely(self) -> Options:
        """The options that are within their bounds, if there are any."""
        return within_bounds(self.options) or self.options


@dataclass(frozen=True, eq=False, kw_only=True)
class StatedRequirement(Requirement):
    """A requirement, with its place in the request."""

    token: Token
    """The result that it is about."""
    end: int = 0
    """Where its wording ends."""


@dataclass(frozen=True)
class OpenQuestion:
    """What to ask about a token, unless a later turn has settled it."""

    token: Token
    text: str
    unread: str = ""
    """The phrase that no plan can honour, if that is the reason to ask."""


@dataclass
class Reading:
    text: str
    tokens: list[Token]
    settings: list[Setting] = field(default_factory=list)
    requirements: list[StatedRequirement] = field(default_factory=list)
    targets: list[StatedRequirement] = field(default_factory=list)
    """A project's own requirements, which hold for every request."""
    excluded: dict[ToolSpec, Token] = field(default_factory=dict)
    questions: list[OpenQuestion] = field(default_factory=list)

    @cached_property
    def mentioned(self) -> set[Slot]:
        """The parameters that it names without a value, and not as a result that is asked for."""
        free = (token for token in self.tokens if not token.is_used)
        names = (t for t in free if not any(slot.is_headline for slot in t.slots("result")))
        return {slot for token in names for slot in token.slots("parameter")}

    @property
    def likely(self) -> set[Slot]:
        """The parameters that some value is likely to be for."""
        return {slot for setting in self.settings for slot in setting.likely}

    @property
    def has_a_list(self) -> bool:
        """Whether it gives several values for one parameter, and so its own cases."""
        values = (s for s in self.settings if s.token.quantity and s.named)
        counts = Counter(slot for each in values for slot in each.options)
        is_listed = any(len(v) > 1 for each in self.settings for v in each.options.values())
        return is_listed or any(count > 1 for count in counts.values())

    def ask(self, token: Token, question: str, unread: str = "") -> None:
        self.questions.append(OpenQuestion(token, question, unread))

    def require(self, name: str, options: dict[Slot, Any], result: Token, end: int) -> None:
        self.requirements.append(StatedRequirement(name, options, token=result, end=end))

    def has_a_phrase_of(self, tool: ToolSpec) -> bool:
        """Whether it has one of the phrases after which a value implies the tool."""
        return self.has_any_of(tool.hints.implied.after if tool.hints.implied else [])

    def has_any_of(self, phrases: Sequence[str]) -> bool:
        """Whether the text has one of the phrases, which may end in mid-word: "optim"."""
        pattern = "|".join(map(re.escape, phrases))
        return bool(pattern and re.search(rf"(?i)\b(?!(?<=at )least)(?:{pattern})", self.text))

    @cached_property
    def named(self) -> set[ToolSpec]:
        return {tool for token in self.tokens if not token.is_used for tool in token.tools}

    @cached_property
    def compares(self) -> bool:
        """Whether it asks for cases side by side: "versus", "both"."""
        return bool(english.COMPARING.search(self.text))


def add_targets(reading: Reading, targets: Sequence[Gate], toolset: Toolset) -> None:
    """Make a project's gates requirements of the request, as if each were a last sentence."""
    last = len(reading.text) + 1
    for target in targets:
        token = Token("term", target.value, last, last, is_used=True)
        token.sentence = token.phase = token.stage = token.clause = token.segment = last
        reading.tokens.append(token)
        options = requirement_of(target, toolset).options
        reading.targets.append(StatedRequirement(target.name, options, token=token))


def _values_for(slot: Slot, quantity: Quantity, *, named: bool) -> list[Any] | None:
    """Each value of the quantity in the slot's unit; none for a range that lacks its spacing."""
    figures = quantity.points()
    values = [slot.value_of(figure, named=named) for figure in figures or quantity.figures]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return None
    if figures:
        return known
    first, last = sorted(known)
    whole = isinstance(first, int) and isinstance(last, int) and last - first <= _MOST_UNIT_STEPS
    if whole and slot.is_list:
        return list(range(int(first), int(last) + 1))
    return known if quantity.between and not slot.is_list else []


def options_for(slots: Iterable[Slot], quantity: Quantity, *, named: bool) -> Options:
    found = ((slot, _values_for(slot, quantity, named=named)) for slot in slots)
    return {slot: values for slot, values in found if values is not None}


def within_bounds(options: Options) -> Options:
    return {slot: values for slot, values in options.items() if all(map(slot.admits, values))}
