"""Choosing the fewest tools that account for the most of a request.

Each term and word is explained, more or less well, by each tool whose declarations hold it. A set
of tools is worth the best explanation of every token, less a cost for each tool in it.
"""

from collections import defaultdict
from dataclasses import dataclass

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue, Meaning
from agent_mcp.swarm.planning.draft import is_sequential
from agent_mcp.swarm.planning.reading import Reading, Setting
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.swarm.tool_search import index_of
from agent_mcp.toolbox.spec import ToolSpec

_NAMED, _RESULT, _ABSORBED, _TAKES_VALUE = 3.0, 2.5, 2.4, 1.5
_TOOL_COST, _SKILL_COST, _PREREQUISITE_COST, _MISSING_VALUE_COST = 1.2, 1.7, 0.2, 0.3
_TIE, _CLEAR_LEAD_IN_MEANING = 0.03, 0.04
_MOST_CANDIDATES = 12

Selection = dict[ToolSpec, list[Token]]
"""The chosen tools, each with the tokens that ask for it."""


def select(reading: Reading, catalogue: Catalogue) -> Selection:
    evidence = Evidence(reading, catalogue)
    if not evidence.anchors:
        return {}
    worth = evidence.search()
    best = max(worth.values())
    tied = [tools for tools, value in worth.items() if value > best - _TIE]
    chosen = tied[0] if len(tied) == 1 else _break_tie(tied, reading, catalogue)
    selection: Selection = {tool: [] for tool in catalogue.tools.values() if tool in chosen}
    available = catalogue.with_prerequisites(selection)
    for token, gains in evidence.demands.items():
        # A prerequisite whose result is asked for runs even if the file holds its fact.
        tool = max(available, key=lambda tool: gains.get(tool, 0))
        if tool in gains:
            selection.setdefault(tool, []).append(token)
        elif token.kind == "term":
            raise MissingInputError(
                f'I could not fit "{token.text}" into one plan. Ask for it apart.'
            )
    return {tool: tokens or evidence.anchors[tool] for tool, tokens in selection.items()}


def _break_tie(
    tied: list[frozenset[ToolSpec]], reading: Reading, catalogue: Catalogue
) -> frozenset[ToolSpec]:
    tools = tuple(catalogue.tools.values())
    rivals = [tool for tool in tools if 0 < sum(tool in option for option in tied) < len(tied)]
    # Tools with the same prerequisites are ways to do one job, and the first is the usual one.
    if not (rivals[0].hints.needs and len({tuple(tool.hints.needs) for tool in rivals}) == 1):
        nearness = dict(zip(tools, index_of(tools).by_meaning(reading.text), strict=True))
        rivals.sort(key=lambda tool: -nearness[tool])
        if len(rivals) > 1 and nearness[rivals[0]] - nearness[rivals[1]] < _CLEAR_LEAD_IN_MEANING:
            names = english.joined([tool.name for tool in rivals[:4]], "or")
            raise MissingInputError(f"Which should I run: {names}?")
    return next(option for option in tied if rivals[0] in option)


def is_proper_name(meaning: Meaning) -> bool:
    return meaning.phrase == meaning.tool.name or not meaning.phrase.islower()


@dataclass
class Evidence:
    reading: Reading
    catalogue: Catalogue

    def __post_init__(self) -> None:
        self.anchors: dict[ToolSpec, list[Token]] = defaultdict(list)
        """The tokens that ask for each tool outright. No tool is chosen without one."""
        self.demands: dict[Token, dict[ToolSpec, float]] = {}
        self.hints: dict[Token, dict[ToolSpec, float]] = {}
        self._named: dict[ToolSpec, list[Token]] = defaultdict(list)
        for index, token in enumerate(self.reading.tokens):
            self._weigh(index, token)
        for requirement in (*self.reading.requirements, *self.reading.targets):
            self._demand(requirement.token, {slot.tool: _RESULT for slot in requirement.options})
        for setting in self.reading.settings:
            self._weigh_setting(setting)
        self._weigh_scattered_names()
        self._anchor_by_hints()
        for token, gains in self.demands.items():
            self._absorb(token, gains)

    def _demand(self, token: Token, gains: dict[ToolSpec, float]) -> None:
        gains = {tool: gain for tool, gain in gains.items() if tool not in self.reading.excluded}
        if gains:
            self.demands[token] = self.demands.get(token, {}) | gains
        for tool, gain in gains.items():
            self.anchors[tool].append(token)
            if gain >= _NAMED:
                self._named[tool].append(token)

    def _weigh(self, index: int, token: Token) -> None:
        if token.spent or token.kind not in ("word", "term"):
            return
        meanings = _as_written(token)
        gains: dict[ToolSpec, float] = {}
        results = [meaning for meaning in meanings if meaning.role == "result" and meaning.slot]
        if not _is_echo(results, self.catalogue):
            for meaning in results:
                headline = meaning.slot and meaning.slot.schema.get("headline")
                gains[meaning.tool] = max(
                    gains.get(meaning.tool, 0), _RESULT + 0.1 * bool(headline)
                )
        for meaning in meanings:
            if meaning.role == "tool":
                gains[meaning.tool] = _NAMED + 0.1 * (len(token.stems) - 1)
        proper = any(is_proper_name(meaning) for meaning in meanings if meaning.role == "tool")
        if len(token.text) > 1 and (proper or not self._is_an_object(index, token, bool(results))):
            self._demand(token, gains)
        self.hints[token] = self._hint(token)

    def _is_an_object(self, index: int, token: Token, is_result: bool) -> bool:
        """In "run it on this geometry", the geometry is what is worked on, not a second job."""
        before = [t for t in self.reading.tokens[:index] if t.segment == token.segment]
        lead = next((t.word for t in reversed(before) if t.word not in english.ARTICLES), "")
        follows_a_job = any(earlier in self.demands for earlier in before)
        return follows_a_job and not is_result and lead in ("on", "of", "around", "in", "from")

    def _hint(self, token: Token) -> dict[ToolSpec, float]:
        gains: dict[ToolSpec, float] = defaultdict(float)
        weight = 0.25 if english.is_everyday(token.word) else 0.8 / max(len(token.stems), 1)
        for word in token.stems:
            users = self.catalogue.users.get(word, {})
            for tool, prominence in users.items():
                gains[tool] += weight * prominence / len(users) ** 0.5
        return gains

    def _weigh_setting(self, setting: Setting) -> None:
        """ "200 kV" asks for the one tool that exists to set a voltage, and so does its label."""
        slots = [s for s, values in setting.options.items() if all(map(s.admits, values))]
        slots = slots or list(setting.options)
        named = (
            [m.tool for m in _as_written(setting.label) if m.role == "tool"]
            if setting.label
            else []
        )
        if takers := [slot.tool for slot in slots if slot.tool in named]:
            self._demand(setting.token, dict.fromkeys(takers, _NAMED))
        elif len(slots) == 1 and slots[0].is_required and is_sequential(slots[0].tool):
            self._demand(setting.token, {slots[0].tool: _RESULT})

    def _weigh_scattered_names(self) -> None:
        """A name whose words stand apart in one segment: "sweep it over angle of attack"."""
        segments: dict[int, list[Token]] = defaultdict(list)
        for token in self.reading.tokens:
            if token.stems and token not in self.reading.excluded.values():
                segments[token.segment].append(token)
        for tokens in segments.values():
            stems = {word for token in tokens for word in token.stems}
            for words, meaning in self.catalogue.tool_phrases:
                parts = (
                    [token for token in tokens if words & set(token.stems)]
                    if words <= stems
                    else []
                )
                whole = all(set(part.stems) <= words for part in parts)
                if len(parts) > 1 and whole and not all(part.spent for part in parts):
                    for part in parts:
                        self._demand(part, {meaning.tool: _NAMED})

    def _anchor_by_hints(self) -> None:
        """Words of a description ask for a tool where no name or result does."""
        asked = {token.segment for token in self.demands}
        telling: dict[tuple[ToolSpec, int], list[Token]] = defaultdict(list)
        for token, gains in self.hints.items():
            for tool in () if english.is_everyday(token.word) else gains:
                if all(self.catalogue.users[word].get(tool, 0) > 0.5 for word in token.stems):
                    telling[tool, token.segment].append(token)
        for (tool, segment), tokens in telling.items():
            own = [token for token in tokens if self.hints[token][tool] > 0.45]
            undeclared = not tool.hints.aliases and segment not in asked
            if tool in self.reading.excluded or not (own or not asked or len(tokens) > 2):
                continue
            self.anchors[tool] += tokens
            if len(own) > 1 or undeclared:
                self._named[tool] += tokens
            if undeclared:
                for token in own:
                    self.demands.setdefault(token, {})[tool] = 1 + self.hints[token][tool]

    def _absorb(self, token: Token, gains: dict[ToolSpec, float]) -> None:
        """Let a tool stand for the more general one that its own name or text includes."""
        meanings = [meaning for meaning in token.meanings if meaning.role == "tool"]
        proper = any(map(is_proper_name, meanings))
        for tool, names in self._named.items():
            if tool in gains or not token.stems or (proper and not tool.is_skill):
                continue
            prominence = min(self.catalogue.users.get(w, {}).get(tool, 0) for w in token.stems)
            same_fact = tool.is_skill and any(
                set(meaning.tool.hints.provides) & set(tool.hints.provides) for meaning in meanings
            )
            beside = any(name.segment == token.segment for name in names)
            same_stage = any(name.stage == token.stage for name in names)
            if (same_fact and same_stage) or prominence == 1 or (beside and prominence > 0.5):
                gains[tool] = _ABSORBED if meanings or prominence == 1 else _ABSORBED / 2

    def search(self) -> dict[frozenset[ToolSpec], float]:
        """The worth of each set that adding the best tools, from any first one, passes through."""
        alone = {frozenset([tool]): self._worth(frozenset([tool])) for tool in self.anchors}
        starts = sorted(alone, key=lambda tools: -alone[tools])[:_MOST_CANDIDATES]
        worth = dict(alone)
        for tools in starts:
            while larger := [
                tools | other for other in starts if self._is_lean(tools | other) and other - tools
            ]:
                worth |= {option: self._worth(option) for option in larger if option not in worth}
                tools = max(larger, key=lambda option: worth[option])
        return worth

    def _explained(
        self, tools: frozenset[ToolSpec], by: dict[Token, dict[ToolSpec, float]]
    ) -> float:
        available = self.catalogue.with_prerequisites(tools)
        return sum(max([0, *(gains.get(tool, 0) for tool in available)]) for gains in by.values())

    def _is_lean(self, tools: frozenset[ToolSpec]) -> bool:
        """Whether each tool meets a demand that the others do not. A value alone adds no tool."""
        whole = self._explained(tools, self.demands)
        return all(whole - self._explained(tools - {tool}, self.demands) > 0.9 for tool in tools)

    def _worth(self, tools: frozenset[ToolSpec]) -> float:
        available = self.catalogue.with_prerequisites(tools)
        taken = [
            [slot for slot in setting.options if slot.tool in available]
            for setting in self.reading.settings
        ]
        given = {slot for slots in taken for slot in slots}
        missing = sum(
            slot.is_required and not slot.is_file and slot not in given
            for tool in tools
            for slot in self.catalogue.parameters[tool].values()
        )
        own_hints = sum(max(gains.get(tool, 0) for tool in tools) for gains in self.hints.values())
        return (
            self._explained(tools, self.demands)
            + (own_hints + self._explained(tools, self.hints)) / 2
            + _TAKES_VALUE * sum(map(bool, taken))
            - sum(_SKILL_COST if tool.is_skill else _TOOL_COST for tool in tools)
            - _PREREQUISITE_COST * (len(available) - len(tools))
            - _MISSING_VALUE_COST * missing
        )


def _as_written(token: Token) -> list[Meaning]:
    """ "Weights" and "weight" share a stem but may name different things."""
    exact = [m for m in token.meanings if m.phrase.lower() == token.word]
    return exact if exact and " " not in token.word else token.meanings


def _is_echo(results: list[Meaning], catalogue: Catalogue) -> bool:
    """Whether tools return it only because they were given it, as they do the Mach number."""
    slots = [meaning.slot for meaning in results if meaning.slot]
    return all(
        not slot.schema.get("headline")
        and any(
            slot.name == parameter.name or slot.label == parameter.label
            for parameter in catalogue.parameters[slot.tool].values()
        )
        for slot in slots
    )
