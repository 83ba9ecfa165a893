"""The words by which people ask for tools. All of them come from what the tools declare."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.slots import Slot, parameters_of, results_of
from agent_mcp.swarm.tool_search import summary
from agent_mcp.swarm.words import FUNCTION_WORDS, WORD, content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec

# "No flaps or sideslip" in a description must not make those words the tool's own.
_DISCLAIMER = re.compile(r"(?i)\b(?:no|not|never|without|cannot|ignor\w+|neglect\w+)\b[^.;:]*")


@dataclass(frozen=True)
class Meaning:
    role: Literal["tool", "parameter", "result", "choice"]
    tool: ToolSpec
    phrase: str
    """As declared. For a choice, its value."""
    slot: Slot | None = None


class Catalogue:
    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self.tools = {tool.name: tool for tool in tools if not tool.hints.internal}
        self.parameters = {tool: parameters_of(tool) for tool in self.tools.values()}
        self.results = {tool: results_of(tool) for tool in self.tools.values()}
        self._by_letters: dict[str, list[Meaning]] = defaultdict(list)
        self._by_words: dict[frozenset[str], list[Meaning]] = defaultdict(list)
        self.users: dict[str, dict[ToolSpec, float]] = defaultdict(dict)
        """For each stem, the tools whose texts hold it, and how prominently."""
        self.spellings: set[str] = set()
        for tool in self.tools.values():
            for meaning in self._meanings(tool):
                self._by_letters[letters_of(meaning.phrase)].append(meaning)
                if len(words := frozenset(content_stems(meaning.phrase))) > 1:
                    self._by_words[words].append(meaning)
            for prominence, text in self._texts(tool):
                self.spellings.update(word.lower() for word in WORD.findall(text))
                for word in content_stems(text):
                    self.users[word].setdefault(tool, prominence)

    def spelled(self, text: str) -> list[Meaning]:
        """The meanings of a phrase, however it is spaced: "take-off", "takeoff", "L / D"."""
        return self._by_letters.get(letters_of(text), [])

    def worded(self, stems: Iterable[str]) -> list[Meaning]:
        """The meanings of these words in any order: "refine the mesh", "mesh refinement"."""
        return self._by_words.get(frozenset(stems), [])

    @cached_property
    def numbers(self) -> list[Slot]:
        return [s for slots in self.parameters.values() for s in slots.values() if s.is_number]

    @cached_property
    def tool_phrases(self) -> list[tuple[frozenset[str], Meaning]]:
        """The names of tools that have several words."""
        return [
            (words, meaning)
            for words, meanings in self._by_words.items()
            for meaning in meanings
            if meaning.role == "tool"
        ]

    @cached_property
    def needed_facts(self) -> set[str]:
        return {fact for tool in self.tools.values() for fact in tool.hints.needs}

    def providers(self, fact: str) -> list[ToolSpec]:
        """The tools that may be added, unasked, to provide a fact; the plainest first."""
        tools = [tool for tool in self.tools.values() if fact in tool.hints.provides]
        plain = [tool for tool in tools if not tool.is_skill] or tools
        return sorted(plain, key=lambda tool: len(tool.hints.needs) + len(tool.required))

    def with_prerequisites(self, tools: Iterable[ToolSpec]) -> list[ToolSpec]:
        found = list(dict.fromkeys(tools))
        for tool in found:
            for fact in tool.hints.needs:
                if not any(fact in other.hints.provides for other in found):
                    found += self.providers(fact)[:1]
        return found

    def _meanings(self, tool: ToolSpec) -> Iterator[Meaning]:
        names = [tool.name, *tool.hints.aliases]
        for phrase in names if tool.hints.aliases else [*names, *_telling_words(tool.name)]:
            yield Meaning("tool", tool, phrase)
        for slot in self.parameters[tool].values():
            if slot.is_file:
                continue
            words = [] if slot.aliases else _telling_words(slot.plain_name)
            words += re.findall(r"\(([A-Z]{2,})\)", slot.description)
            if not slot.aliases and 0 < len(slot.description.split()) <= 4:
                words.append(slot.description)
            for phrase in {slot.name, slot.plain_name, slot.label, *slot.aliases, *words}:
                yield Meaning("parameter", tool, phrase, slot)
            for choice in slot.choices:
                yield Meaning("choice", tool, choice, slot)
        for slot in self.results[tool]:
            for phrase in {slot.name, slot.label, *slot.aliases}:
                if phrase in slot.aliases or _telling_words(phrase):
                    yield Meaning("result", tool, phrase, slot)

    def _texts(self, tool: ToolSpec) -> Iterator[tuple[float, str]]:
        slots = [*self.parameters[tool].values(), *self.results[tool]]
        yield 1.0, " ".join([tool.name, *tool.hints.aliases])
        yield 0.9, " ".join([_DISCLAIMER.sub("", summary(tool)), *tool.hints.examples])
        yield 0.5, " ".join(" ".join([s.name, s.label, *s.aliases, *s.choices]) for s in slots)
        yield 0.3, " ".join(_DISCLAIMER.sub("", slot.description) for slot in self.results[tool])
        if subject := tool.hints.subject:
            yield 0.5, f"{subject.noun} {subject.default or ''}"


def letters_of(text: str) -> str:
    return stem(re.sub(r"[\W_]+", "", re.sub(r"['’]s\b", "", text)))


def _telling_words(name: str) -> list[str]:
    words = (word for word in WORD.findall(name) if word.lower() not in FUNCTION_WORDS)
    return [word for word in words if not english.is_everyday(word)]


@lru_cache(maxsize=16)
def catalogue_of(tools: tuple[ToolSpec, ...]) -> Catalogue:
    return Catalogue(tools)
