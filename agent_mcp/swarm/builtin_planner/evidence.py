"""How well each tool explains each token of a request."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import (
    EXAMPLE,
    NAME,
    Catalogue,
    is_proper_name,
    sets_a_state,
)
from agent_mcp.swarm.builtin_planner.reading import Reading, Setting
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import is_sequential
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec

_NAMED, _RESULT, _ABSORBED, _ECHOED = 3.0, 2.5, 2.4, 2.0
_SIGNIFICANT = 0.45
"""The hint of a word in the description or examples of no more than two tools."""

Gains = dict[ToolSpec, float]


@dataclass
class Evidence:
    reading: Reading
    catalogue: Catalogue

    def __post_init__(self) -> None:
        self.demands: dict[Token, Gains] = {}
        """The tokens that some tool of the plan must answer: names of tools, and results."""
        self.hints: dict[Token, Gains] = {}
        """Other words, which tip the balance."""
        self.anchors: dict[ToolSpec, list[Token]] = defaultdict(list)
        """The tokens that ask for each tool outright. No tool is chosen without one."""
        self._named: dict[ToolSpec, list[Token]] = defaultdict(list)
        for token in self.reading.tokens:
            self._weigh(token)
        for requirement in (*self.reading.requirements, *self.reading.targets):
            self._demand(requirement.token, {slot.tool: _RESULT for slot in requirement.options})
        for setting in sorted(self.reading.settings, key=lambda setting: not setting.named):
            self._weigh_setting(setting)
        self._weigh_scattered_names()
        self._weigh_verbs()
        self._anchor_by_hints()
        for token, gains in self.demands.items():
            self._absorb(token, gains)
            for tool in [t for t in gains if self._is_for_another_task(t, token, gains[t])]:
                del gains[tool]

    def _prominence(self, token: Token, tool: ToolSpec) -> float:
        return min((self.catalogue.users.get(w, {}).get(tool, 0) for w in token.stems), default=0)

    def _demand(self, token: Token, gains: Gains) -> None:
        gains = {tool: gain for tool, gain in gains.items() if tool not in self.reading.excluded}
        # "What is the tilt?" asks for no tool that tilts.
        segment = token.whole_segment()
        if any(t.word in english.ASKING for t in segment[:2]) and not any(
            t.quantity for t in segment
        ):
            gains = {tool: gain for tool, gain in gains.items() if not sets_a_state(tool)}
        if gains:
            self.demands[token] = self.demands.get(token, {}) | gains
        named = [tool for tool, gain in gains.items() if gain >= _NAMED]
        for tool in named:
            self._named[tool].append(token)
        giving = (tool for tool, gain in gains.items() if gain > _ECHOED)
        for tool in dict.fromkeys([*named, *self.catalogue.usual(giving)]):
            self.anchors[tool].append(token)

    def _weigh(self, token: Token) -> None:
        if token.is_used or token.kind not in ("word", "term"):
            return
        meanings = token.meanings_as_written
        results = [m.slot for m in meanings if m.role == "result" and m.slot]
        gains: Gains = {}
        for slot in results if any(map(self._is_worth_a_run, results)) else ():
            gain = _RESULT + 0.1 * slot.is_headline if self._is_worth_a_run(slot) else _ECHOED
            gains[slot.tool] = max(gains.get(slot.tool, 0), gain)
        gains |= {m.tool: _NAMED + 0.1 * len(token.stems) for m in meanings if m.role == "tool"}
        supplied = all(map(self._is_supplied, self.catalogue.usual(gains)[:1]))
        # In "the converged mass", the adjective asks for no tool that does not give a mass.
        described = {slot.tool for slot in token.after().slots("result")}
        if any(slot.has_type("boolean") for slot in results) and described:
            gains = {tool: gain for tool, gain in gains.items() if tool in described}
        if any(map(is_proper_name, meanings)) or not (
            token.is_object or supplied or len(token.text) < 2
        ):
            self._demand(token, gains)
        self.hints[token] = self._hint(token)

    def _is_worth_a_run(self, result: Slot) -> bool:
        """Not a flag, and not a value that the tool returns only because it was given it."""
        parameters = self.catalogue.parameters[result.tool].values()
        echoed = any(result.name == slot.name or result.label == slot.label for slot in parameters)
        return not result.has_type("boolean") and (result.is_headline or not echoed)

    def _is_supplied(self, tool: ToolSpec) -> bool:
        """Whether the request's own values stand in for what this tool provides."""
        given = {
            (slot.tool, slot.name) for s in self.reading.settings if s.named for slot in s.options
        }
        return any(
            fact in tool.hints.provides and all((other, name) in given for name in names)
            for other in {other for other, _ in given}
            for fact, names in other.hints.supplied_by.items()
        )

    def _hint(self, token: Token) -> Gains:
        gains: Gains = defaultdict(float)
        weight = 0.25 if english.is_everyday(token.word) else 0.8 / max(len(token.stems), 1)
        for word in token.stems:
            users = self.catalogue.users.get(word, {})
            for tool, prominence in users.items():
                gains[tool] += weight * prominence / len(users) ** 0.5
        return gains

    def _weigh_setting(self, setting: Setting) -> None:
        """ "200 kV" asks for the one tool that exists to set a voltage, and so does its label."""
        slots = list(setting.likely)
        meanings = setting.label.meanings_as_written if setting.label else []
        named = [meaning.tool for meaning in meanings if meaning.role == "tool"]
        if takers := [slot.tool for slot in slots if slot.tool in named]:
            self._demand(setting.token, dict.fromkeys(takers, _NAMED))
        elif len(slots) == 1 and is_sequential(tool := slots[0].tool):
            is_its_own = slots[0].is_required or slots[0].choices
            is_a_condition = sets_a_state(tool) and (is_its_own or setting.named)
            # Beside another task, a bare "for 1 min" may be a wait, and asks for no step.
            beside = [t for t in self.demands if t.segment == setting.token.segment and t.tools]
            is_alone = not (beside if setting.named else self.demands)
            if is_a_condition or (is_its_own and is_alone):
                self._demand(setting.token, {tool: _RESULT})

    def _weigh_verbs(self) -> None:
        """A clause with a tool's own verb is a task of its own: "do this, then fly 2000 nmi"."""
        asked = {token.segment for token in self.demands}
        for token in self.hints:
            is_idle = not token.is_significant or token.word in english.VARYING
            if token.segment in asked or is_idle or token.stems[0] in english.NEVER_IDLE:
                continue
            values = [s for s in self.reading.settings if s.token.segment == token.segment]
            supplied = {s.tool for value in values for s in value.likely if s.is_required}
            gains = {
                tool: _RESULT if token.stems == verbs[:1] else _ECHOED
                for tool, verbs in self.catalogue.verbs.items()
                if tool in supplied or (token.is_a_verb and not values)
                if token.stems == verbs[:1] or self._prominence(token, tool) >= EXAMPLE
            }
            if _RESULT in gains.values():
                self._demand(token, gains)

    def _is_for_another_task(self, tool: ToolSpec, token: Token, gain: float) -> bool:
        """In "get this, then run that", neither tool answers for the other."""
        own = self.anchors.get(tool, [])
        if any(other.clause == token.clause for other in own):
            return False
        if gain == _ECHOED and token.kind == "term":
            return True
        if not own:
            return False
        turns = {other.turn for other in own}
        values = [s for s in self.reading.settings if s.token.clause == token.clause]
        has_its_own = any(not any(slot.is_required for slot in value.likely) for value in values)
        if token.turn < min(turns) or (token.turn not in turns and has_its_own and tool.is_skill):
            return True
        # Each has a value of its own for the same parameter.
        clauses = {other.clause for other in own}
        theirs = {p for s in self.reading.settings if s.token.clause in clauses for p in s.likely}
        return tool.is_skill and any(theirs.intersection(value.likely) for value in values)

    def _weigh_scattered_names(self) -> None:
        """A tool's name in two parts, either of them by another name: "sweep over alpha"."""
        denied = self.reading.excluded.values()
        tokens = [t for t in self.reading.tokens if (t.stems or t.quantity) and t not in denied]
        for place, first in enumerate(tokens):
            for second in tokens[place + 1 : place + 4]:
                if second.segment != first.segment or second.quantity:
                    break
                for one, other in product(_wordings(first), _wordings(second)):
                    for meaning in () if one & other else self.catalogue.worded(one | other):
                        for part in (first, second) if meaning.role == "tool" else ():
                            part.partly_names.append(meaning.tool)
                            self._demand(part, {meaning.tool: _NAMED + 0.1 * len(one | other)})
                if second.kind == "term":
                    break

    def _anchor_by_hints(self) -> None:
        """A description's own words ask for a tool: two of them, or one if it declares no names."""
        asked = {
            token.segment
            for token, gains in self.demands.items()
            if not (
                token.quantity and token.before().word == "at" and all(map(sets_a_state, gains))
            )
        }
        significant: dict[tuple[ToolSpec, int], list[Token]] = defaultdict(list)
        for token, gains in self.hints.items():
            for tool in gains if _could_ask(token) and not token.is_object else ():
                if gains[tool] > _SIGNIFICANT and self._prominence(token, tool) >= EXAMPLE:
                    significant[tool, token.segment].append(token)
        for (tool, segment), tokens in significant.items():
            undeclared = not tool.hints.aliases and segment not in asked
            if tool not in self.reading.excluded and (undeclared or len(tokens) > 1):
                self.anchors[tool] += tokens
                self._named[tool] += tokens
                for token in tokens if undeclared else ():
                    self.demands.setdefault(token, {})[tool] = 1 + self.hints[token][tool]

    def _absorb(self, token: Token, gains: Gains) -> None:
        """Let a tool stand for the more general one that its own name or text includes."""
        proper = any(map(is_proper_name, token.meanings))
        for tool, names in self._named.items():
            if tool in gains or (proper and not tool.is_skill):
                continue
            prominence = self._prominence(token, tool)
            facts = {fact for named in token.tools for fact in named.hints.provides}
            aliases = (
                content_stems(alias) for named in token.tools for alias in named.hints.aliases
            )
            is_cited = any(
                len(alias) == 1 and self.catalogue.users[alias[0]].get(tool, 0) >= EXAMPLE
                for alias in aliases
            )
            includes = tool.is_skill and (facts & set(tool.hints.provides) or is_cited)
            beside = any(name.segment == token.segment for name in names)
            same_stage = any(name.stage == token.stage for name in names)
            is_plain = not all(named.is_skill for named in token.tools)
            if (
                includes and token.tools and (beside or (same_stage and is_plain))
            ) or prominence == NAME:
                gains[tool] = _ABSORBED
            elif beside and prominence >= EXAMPLE:
                gains[tool] = _ABSORBED if token.tools else _ABSORBED / 2


def _could_ask(token: Token) -> bool:
    """ "At top of climb" only says where, though some tool's description has those words."""
    return token.is_significant and all(t.word != "at" for t in token.earlier_in_segment()[:4])


def _wordings(token: Token) -> set[frozenset[str]]:
    """Its own words, the labels of what it names, and each word of a tool's name that it is."""
    labels = (
        meaning.slot.label
        for meaning in token.meanings
        if meaning.slot and meaning.role != "choice"
    )
    parts = ([word] for word in token.stems if token.tools)
    return {
        frozenset(words) for words in (token.stems, *map(content_stems, labels), *parts) if words
    }
