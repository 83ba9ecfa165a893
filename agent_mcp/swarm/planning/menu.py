"""The choices that a model is offered for one request.

A value is offered only to the parameters that could take it, as the request spells it, so a
model has no way to write a number or a path of its own.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import read_figures
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.binding import Bound, bind
from agent_mcp.swarm.planning.catalogue import EXAMPLE, Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import Draft
from agent_mcp.swarm.planning.evidence import Evidence
from agent_mcp.swarm.planning.leftovers import Audit, is_in_a_condition, phrases_of
from agent_mcp.swarm.planning.nearest import nearness
from agent_mcp.swarm.planning.reader import read
from agent_mcp.swarm.planning.reading import (
    Options,
    Requirement,
    Setting,
    options_for,
    within_bounds,
)
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.toolbox.spec import ToolSpec

HARMLESS = "harmless"

_NEAREST_TOOLS, _LEAST_NEARNESS = 3, 0.42
_MOST_STEPS = 12


@dataclass
class Menu:
    conversation: Conversation
    catalogue: Catalogue
    task: str | None
    """The planner's share of the request, where other agents have the rest."""
    sure: Draft | None
    """The built-in planner's draft, where it understood every word."""

    def is_mine(self, text: str) -> bool:
        if not self.task:
            return True
        figures = {figure.value for figure in read_figures(self.task)}
        return text.lower() in self.task.lower() or any(
            f.value in figures for f in read_figures(text)
        )

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.conversation.reading, self.catalogue)

    @cached_property
    def tools(self) -> list[ToolSpec]:
        """The built-in planner's tools, and any other that some word of the request speaks for."""
        reading, catalogue = self.conversation.reading, self.catalogue
        draft = self.sure or self.conversation.previous
        own = catalogue.with_prerequisites(call.tool for call in (draft.calls if draft else ()))
        if self.sure and not self.task:
            demands = self.evidence.demands.values()
            others = [
                t
                for gains in demands
                for t in gains
                if all(gains[t] > gains.get(o, 0) for o in own)
            ]
        else:
            about = read(self.task, catalogue) if self.task else reading
            ranked = nearness(about, catalogue, [*catalogue.tools.values()])
            nearest = [
                tool for tool in list(ranked)[:_NEAREST_TOOLS] if ranked[tool] > _LEAST_NEARNESS
            ]
            others = [*self.evidence.anchors, *filter(self._could_help, nearest)]
        offered = catalogue.with_prerequisites([*own, *others])
        withheld = {*reading.excluded, *(slot.tool for slot in catalogue.texts if slot.is_prose)}
        return [
            tool for tool in catalogue.tools.values() if tool in offered and tool not in withheld
        ]

    @cached_property
    def _asked(self) -> list[ToolSpec]:
        return self.catalogue.with_prerequisites(self.evidence.anchors)

    def _could_help(self, tool: ToolSpec) -> bool:
        """Whether it has a word or takes a value that the tools which are asked for do not."""
        if self.task or not self._asked:
            return True
        takers = (
            {slot.tool for slot in setting.options}
            for setting in self.conversation.reading.settings
        )
        return any(tool in among and among.isdisjoint(self._asked) for among in takers) or any(
            self.catalogue.users.get(word, {}).get(tool, 0) >= EXAMPLE
            for token in self._unknown
            for word in token.stems
        )

    @cached_property
    def _bound(self) -> Bound:
        """How code binds the values, where it can for the tools that the words ask for."""
        anchors = self.evidence.anchors
        asked = {c.tool: anchors.get(c.tool, []) for c in self.sure.calls} if self.sure else anchors
        with suppress(MissingInputError):
            return bind(self.conversation, self.catalogue, asked) if asked else {}
        return {}

    @cached_property
    def settings(self) -> dict[str, Setting]:
        """By their wording, the values that no later answer has replaced or waived."""
        conversation, settings = self.conversation, self.conversation.reading.settings
        latest = [s for s in settings if s.token.start >= conversation.latest_from]
        replaced = {slot for setting in latest for slot in self.options(setting)}
        standing = (
            setting
            for setting in settings
            if setting in latest
            or (replaced.isdisjoint(setting.options) and not conversation.waives(setting.token))
        )
        offered = list(self._bound or standing)
        # Two equal values are told apart by their labels: "x=5 mm", "y=5 mm".
        times = Counter(setting.token.text for setting in offered)
        text = conversation.reading.text
        return {s.wording(text) if times[s.token.text] > 1 else s.token.text: s for s in offered}

    def options(self, setting: Setting) -> Options:
        quantity, bound = setting.token.quantity, self._bound.get(setting, {})
        options = setting.options
        if bound and not setting.named:
            meant = {slot.quantity for slot in bound}
            options = bound | {slot: v for slot, v in options.items() if slot.quantity in meant}
        elif quantity and not setting.named:
            options = within_bounds(
                options_for(self.catalogue.numbers, quantity, named=not quantity.units)
            )
        return {
            slot: values for slot, values in options.items() if slot.tool in self.tools and values
        }

    @cached_property
    def limits(self) -> dict[str, tuple[str, Requirement]]:
        """By their names, the requirements that a value which code could not place might state."""
        found = {}
        may_require = not self._bound and english.REQUIRING.search(self.conversation.reading.text)
        for text, setting in self.settings.items() if may_require else ():
            quantity = setting.token.quantity
            if not quantity or quantity.kind != "single" or (setting.named and setting.options):
                continue
            for term in [setting.label] if setting.label else self.evidence.demands:
                results = options_for(
                    (s for s in term.slots("result") if not s.nested),
                    quantity,
                    named=not quantity.units,
                )
                for side, relation in (("max", "at most"), ("min", "at least")) if results else ():
                    name = f"{term.text} {relation} {text}"
                    options = {slot: {side: values[0]} for slot, values in results.items()}
                    found[name] = text, Requirement(term, name, options)
        return found

    @cached_property
    def _unknown(self) -> list[Token]:
        asked = self._asked or self.tools
        used = {slot for setting in self.conversation.reading.settings for slot in setting.options}
        audit = Audit(self.catalogue, asked, used, self.conversation)
        return (
            [] if self.sure else [token for token in audit.leftovers() if self.is_mine(token.text)]
        )

    @cached_property
    def phrases(self) -> list[str]:
        """What code does not understand in the request, for the model to judge."""
        return phrases_of(self._unknown, self.conversation.reading.text)

    @property
    def is_beyond_any_tool(self) -> bool:
        """Whether the request sets a condition in words that no tool on offer has heard of.

        A weak model would wave it through, and a good one could only ask as code does.
        """
        unheard = (
            token
            for token in self._unknown
            if not any(
                tool in self.catalogue.users.get(word, ())
                for word in token.stems
                for tool in self.tools
            )
        )
        takes_text = any(slot.tool in self.tools for slot in self.catalogue.texts)
        return not takes_text and any(
            is_in_a_condition(t) and not t.before({"of"}).quantity for t in unheard
        )

    @cached_property
    def schema(self) -> dict[str, Any]:
        steps = [
            _object({"tool": {"const": t.name}, "arguments": self._arguments(t)})
            for t in self.tools
        ]
        most = max(
            len(self.sure.calls) if self.sure else 0,
            min(_MOST_STEPS, len(self.tools) + len(self.settings)),
        )
        fields: dict[str, Any] = {
            "steps": {"type": "array", "items": {"anyOf": steps}, "maxItems": most}
        }
        if self.limits:
            items = {"enum": list(self.limits)}
            fields["requirements"] = {
                "type": "array",
                "items": items,
                "maxItems": len(self.settings),
            }
        if self.phrases:
            verdict = {
                "enum": ["unsupported condition", "unsupported result", "unsupported job", HARMLESS]
            }
            fields["words"] = _object(dict.fromkeys(self.phrases, verdict))
        if self.conversation.previous:
            fields["follows_on"] = {"type": "boolean"}
        return _object(fields)

    def _arguments(self, tool: ToolSpec) -> dict[str, Any]:
        options = {text: self.options(setting) for text, setting in self.settings.items()}
        offered: dict[str, Any] = {}
        for name, slot in self.catalogue.parameters[tool].items():
            if texts := [text for text in options if slot in options[text]]:
                offered[name] = {"enum": texts}
            elif slot in self.catalogue.texts and not self.sure:
                offered[name] = {"type": "string", "maxLength": 200}
        return {**_object(offered), "required": []}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    required = list(properties)
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }
