"""The choices that a model is offered for one request, and the checks on what it chooses.

A value is offered only to the parameters that could take it, as the request spells it, so a
model has no way to write a number or a path of its own.
"""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import read_figures
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.back_references import link
from agent_mcp.swarm.planning.binding import Options, bind
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import Call, Draft, is_sequential
from agent_mcp.swarm.planning.evidence import Evidence
from agent_mcp.swarm.planning.leftovers import leftovers, phrases_of
from agent_mcp.swarm.planning.reading import Requirement, Setting, values_for
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.tool_search import index_of
from agent_mcp.toolbox.spec import ToolSpec

_NEAREST_TOOLS, _LEAST_NEARNESS = 4, 0.3
_MOST_STEPS = 10
_SIDES = {"at most": "max", "at least": "min"}


class Menu:
    def __init__(
        self,
        request: PlanRequest,
        conversation: Conversation,
        catalogue: Catalogue,
        sure: Draft | None,
    ) -> None:
        self.request, self.conversation, self.catalogue, self.sure = (
            request,
            conversation,
            catalogue,
            sure,
        )
        self.reading = reading = conversation.reading
        self.task = request.task if request.task != request.text else None
        self.evidence = Evidence(reading, catalogue)
        self.tools = self._tools()
        self.doubts = [] if sure or self.task else reading.doubts
        self.settings = {setting.token.text: setting for setting in self._standing_settings()}
        self.values = {text: self._options(setting) for text, setting in self.settings.items()}
        """For each value as it is written, the parameters that could take it."""
        used = {slot for options in self.values.values() for slot in options}
        unknown = [] if sure else leftovers(reading, catalogue, self.tools, used)
        unknown = [
            t for t in unknown if t.start >= conversation.waived_before and self._is_mine(t.text)
        ]
        self.words = phrases_of(unknown, reading.text)

    def _is_mine(self, text: str) -> bool:
        """Whether this part of the request falls to the planner, and not to another agent."""
        if not self.task:
            return True
        figures = {figure.value for figure in read_figures(self.task)}
        return text.lower() in self.task.lower() or any(
            f.value in figures for f in read_figures(text)
        )

    def _tools(self) -> list[ToolSpec]:
        """The built-in planner's tools, and any other that some word of the request speaks for."""
        every = tuple(self.catalogue.tools.values())
        drafts = (self.sure, self.conversation.previous if not self.sure else None)
        offered = set(
            self.catalogue.with_prerequisites(c.tool for d in drafts if d for c in d.calls)
        )
        own = set(offered)
        for weights in (self.evidence.demands, self.evidence.hints):
            for token, gains in weights.items():
                best = max((gains.get(tool, 0) for tool in own), default=0)
                if not english.is_everyday(token.word) and (
                    weights is self.evidence.demands or not best
                ):
                    offered |= {tool for tool, gain in gains.items() if gain > best}
        if not self.sure or self.task:
            nearness = dict(
                zip(every, index_of(every).by_meaning(self.task or self.request.text), strict=True)
            )
            nearest = sorted(every, key=lambda tool: -nearness[tool])[:_NEAREST_TOOLS]
            offered = (
                own
                | set(self.evidence.anchors)
                | {t for t in nearest if nearness[t] > _LEAST_NEARNESS}
            )
        offered = set(self.catalogue.with_prerequisites(offered)) - set(self.reading.excluded)
        return [tool for tool in every if tool in offered]

    def _standing_settings(self) -> list[Setting]:
        """Those that an answer to a question has not replaced."""
        latest_from, settings = self.conversation.latest_from, self.reading.settings
        replaced = {
            slot for s in settings if s.token.start >= latest_from for slot in self._options(s)
        }
        return [
            s for s in settings if s.token.start >= latest_from or not replaced & s.options.keys()
        ]

    def _options(self, setting: Setting) -> Options:
        found: Options = {}
        tools = [call.tool for call in self.sure.calls] if self.sure else []
        with suppress(MissingInputError):
            found = bind(self.conversation, self.catalogue, tools).get(setting, {}) if tools else {}
        quantities = {slot.quantity for slot in found}
        options = found | setting.options
        if (quantity := setting.token.quantity) and not (quantity.units or setting.named or found):
            options = {s: values_for(s, quantity, named=True) or [] for s in self.catalogue.numbers}
        options = {
            slot: values for slot, values in options.items() if slot.tool in self.tools and values
        }
        if setting.named:
            return options
        return {
            slot: values
            for slot, values in options.items()
            if slot.quantity in quantities or (not quantities and all(map(slot.admits, values)))
        }

    @cached_property
    def _limits(self) -> dict[str, dict[Slot, float]]:
        """For each value that is no parameter's by name, the results that it could limit."""
        results = [s for tool in self.tools for s in self.catalogue.results[tool] if not s.nested]
        limits: dict[str, dict[Slot, float]] = defaultdict(dict)
        for text, setting in {} if self.sure else self.settings.items():
            quantity = setting.token.quantity
            named = setting.label.slots("result") if setting.label else []
            for slot in (
                results if quantity and quantity.kind == "single" and not self.values[text] else ()
            ):
                assert quantity
                value = slot.value_of(quantity.figures[0], named=True) if slot in named else None
                if value is not None:
                    limits[text][slot] = value
        return limits

    @cached_property
    def schema(self) -> dict[str, Any]:
        step = {
            "anyOf": [
                _object({"tool": {"const": t.name}, "arguments": self._arguments(t)})
                for t in self.tools
            ]
        }
        fields: dict[str, Any] = {
            "steps": {
                "type": "array",
                "items": step,
                "maxItems": min(_MOST_STEPS, len(self.tools) + len(self.values) + 1),
            }
        }
        if self._limits:
            limit = _object(
                {"value": {"enum": list(self._limits)}, "limit": {"enum": list(_SIDES)}}
            )
            fields["requirements"] = {
                "type": "array",
                "items": limit,
                "maxItems": len(self._limits),
            }
        if self.words:
            fields["words"] = _object(
                {word: {"enum": ["unsupported", "harmless"]} for word in self.words}
            )
        if self.conversation.previous:
            fields["follows_on"] = {"type": "boolean"}
        return _object(fields)

    def _arguments(self, tool: ToolSpec) -> dict[str, Any]:
        offered: dict[str, Any] = {}
        for name, slot in self.catalogue.parameters[tool].items():
            if texts := [text for text, options in self.values.items() if slot in options]:
                offered[name] = {"enum": texts}
            elif slot.is_text and slot.is_required:
                offered[name] = {"type": "string", "maxLength": 200}
        return {**_object(offered), "required": []}

    def read(self, reply: dict[str, Any]) -> tuple[Draft, list[str]]:
        """The draft that a valid reply stands for, and what is wrong with it."""
        draft = Draft([], list(self.reading.requirements))
        draft.excluded = {tool: token.text for tool, token in self.reading.excluded.items()}
        faults, used = [], set()
        for step in reply["steps"]:
            call = Call(self.catalogue.tools[step["tool"]])
            for name, text in step["arguments"].items():
                slot = self.catalogue.parameters[call.tool][name]
                call.values[name] = self.values.get(text, {}).get(slot, [text])
                used.add(text)
                if not text or text not in self.reading.text:
                    faults.append(f"The request does not give {name}; leave it out.")
            faults += [
                f"{call.tool.name} cannot take both {name} and {rival}."
                for name in call.values
                for rival in call.rivals(name)[:1]
            ]
            draft.calls.append(call)
        for limit in reply.get("requirements", []):
            text, side = limit["value"], _SIDES[limit["limit"]]
            label = self.settings[text].label or self.settings[text].token
            options = {slot: {side: value} for slot, value in self._limits[text].items()}
            draft.requirements.append(
                Requirement(label, f"{label.text} {limit['limit']} {text}", options)
            )
            used.add(text)
        planned = self.catalogue.with_prerequisites(call.tool for call in draft.calls)
        for text, options in self.values.items():
            fits = self.settings[text].named and any(slot.tool in planned for slot in options)
            if (
                text not in used
                and not self.settings[text].optional
                and (fits or self._is_mine(text))
            ):
                faults.append(f'The value "{text}" is not used.')
        link(draft.calls, self.reading, self.catalogue, list(self.evidence.demands))
        return draft, faults + self._faults_of_choice(draft, planned)

    def _faults_of_choice(self, draft: Draft, planned: list[ToolSpec]) -> list[str]:
        faults = [] if draft.calls else ["The request needs at least one step."]
        facts = {fact for tool in planned if tool.is_skill for fact in tool.hints.provides}
        for token, gains in self.evidence.demands.items():
            best = max(gains, key=lambda tool: gains[tool])
            met = any(tool in gains for tool in planned) or facts & set(best.hints.provides)
            if not met and self._is_mine(token.text) and token.kind == "term":
                faults.append(f'The request asks for "{token.text}", which {best.name} gives.')
        if self.sure and not self.task:
            expected = [call.tool for call in self.sure.calls]
            if set(planned) <= set(self.catalogue.with_prerequisites(expected)):
                faults += self._faults_against(self.sure, draft, planned)
        return faults

    def _faults_against(self, sure: Draft, draft: Draft, planned: list[ToolSpec]) -> list[str]:
        """Where the model has only the built-in planner's tools, it must not lose or repeat a step."""
        faults = []
        for tool in planned:
            wanted = [call.values for call in sure.calls if call.tool is tool]
            written = [call.values for call in draft.calls if call.tool is tool]
            if len(written) > max(len(wanted), 1) and (is_sequential(tool) or not all(written)):
                faults.append(f"{tool.name} is called more often than the request asks.")
        return faults + [
            f"The request also needs {c.tool.name}." for c in sure.calls if c.tool not in planned
        ]


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
