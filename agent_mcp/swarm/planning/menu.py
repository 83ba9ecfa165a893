"""The choices that a model is offered for one request.

A value is offered only to the parameters that could take it, as the request spells it, so a
model has no way to write a number or a path of its own.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import read_figures
from agent_mcp.swarm.planning.binding import Bound, bind
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import Draft
from agent_mcp.swarm.planning.evidence import Evidence
from agent_mcp.swarm.planning.leftovers import Audit, phrases_of
from agent_mcp.swarm.planning.nearest import nearness
from agent_mcp.swarm.planning.reader import read
from agent_mcp.swarm.planning.reading import (
    Options,
    Requirement,
    Setting,
    options_for,
    within_bounds,
)
from agent_mcp.toolbox.spec import ToolSpec

HARMLESS = "harmless"

_NEAREST_TOOLS, _LEAST_NEARNESS = 3, 0.35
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
        others: list[ToolSpec] = []
        if self.sure and not self.task:
            for token, gains in self.evidence.demands.items():
                best = max(gains.get(tool, 0) for tool in own)
                others += [tool for tool in gains if gains[tool] > best and token.is_telling]
        else:
            ranked = nearness(
                read(self.task, catalogue) if self.task else reading,
                catalogue,
                [*catalogue.tools.values()],
            )
            others += [
                tool for tool in list(ranked)[:_NEAREST_TOOLS] if ranked[tool] > _LEAST_NEARNESS
            ]
            others += self.evidence.anchors
        offered = catalogue.with_prerequisites([*own, *others])
        return [t for t in catalogue.tools.values() if t in offered and t not in reading.excluded]

    @cached_property
    def _bound(self) -> Bound:
        """How code binds the values, where it can for the tools that the words ask for."""
        asked = [call.tool for call in self.sure.calls] if self.sure else [*self.evidence.anchors]
        with suppress(MissingInputError):
            return (
                bind(self.conversation, self.catalogue, self.catalogue.with_prerequisites(asked))
                if asked
                else {}
            )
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
        return {setting.token.text: setting for setting in (self._bound or standing)}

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
        for text, setting in {} if self._bound else self.settings.items():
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
    def phrases(self) -> list[str]:
        """What code does not understand in the request, for the model to judge."""
        used = {slot for setting in self.settings.values() for slot in self.options(setting)}
        asked = self.catalogue.with_prerequisites(self.evidence.anchors) or self.tools
        unknown = (
            [] if self.sure else Audit(self.conversation, self.catalogue, asked, used).leftovers()
        )
        return phrases_of(
            [t for t in unknown if self.is_mine(t.text)], self.conversation.reading.text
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
            verdict = {"enum": ["unsupported", HARMLESS]}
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
            elif slot in self.catalogue.texts and slot.is_required:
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
