"""The words by which people ask for tools. All of them come from what the tools declare."""

import re
from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from agent_mcp.declarations import Subject
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.planning.slots import Measure, Slot
from agent_mcp.swarm.planning.toolset import Toolset, is_sequential, job_of, runs_only_when_asked
from agent_mcp.swarm.tool_search import summary
from agent_mcp.swarm.words import FUNCTION_WORDS, WORD, content_stems, stem
from agent_mcp.toolbox.spec import ToolSpec

# "No flaps or sideslip" in a description must not make those words the tool's own.
_DISCLAIMER = re.compile(r"(?i)\b(?:no|not|never|without|cannot|ignor\w+|neglect\w+)\b[^.;:]*")

Cues = dict[frozenset[str], list[Slot]]


class Meaning(NamedTuple):
    role: Literal["tool", "parameter", "result", "choice"]
    tool: ToolSpec
    phrase: str
    """As declared. For a choice, its value."""
    slot: Slot | None = None
    value: str | float | None = None
    """For a choice that is a field's name, such as `span_m`, and is known by that field's names."""
    is_opposite: bool = False
    """The phrase names the parameter's negative, as "depth" does a height's."""


class Catalogue(Toolset):
    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        super().__init__(tools)
        self._inputs = [slot for slots in self.parameters.values() for slot in slots.values()]
        self._outputs = [slot for slots in self.results.values() for slot in slots]
        self._by_letters: dict[str, list[Meaning]] = defaultdict(list)
        self._by_words: dict[frozenset[str], list[Meaning]] = defaultdict(list)
        self.spellings: set[str] = set()
        """Every word that the tools use, by which a slip of the keys is mended."""
        # A name that one tool gives a quantity or a result holds for the same one in every tool.
        self._names: dict[object, set[str]] = defaultdict(set)
        for slot in self._inputs:
            self._names[slot.quantity[:2]].update(slot.aliases)
        for result in self._outputs:
            self._names[result.name].update(result.aliases)
        self._names_of_fields: dict[str, set[str]] = defaultdict(set)
        for slot in (s for s in (*self._outputs, *self._inputs) if s.is_number and s.aliases):
            scaled = (name for name in slot.change_aliases if " " not in name)
            self._names_of_fields[slot.name].update([slot.label, *slot.aliases, *scaled])
        for tool in self.tools.values():
            for meaning in dict.fromkeys(self._meanings(tool)):
                self._by_letters[letters_of(meaning.phrase)].append(meaning)
                # "Span set by" is a name only in that order: "set the span" is an order.
                is_open = meaning.phrase.rpartition(" ")[2] in FUNCTION_WORDS
                if len(words := frozenset(content_stems(meaning.phrase))) > 1 and not is_open:
                    self._by_words[words].append(meaning)
            self.spellings.update(word.lower() for word in WORD.findall(self._text(tool)))
        self.stems = set(map(stem, self.spellings))

    def spelled(self, text: str) -> list[Meaning]:
        """The meanings of a phrase, however it is spaced: "take-off", "takeoff", "L / D"."""
        return self._by_letters.get(letters_of(text), [])

    def worded(self, stems: Iterable[str]) -> list[Meaning]:
        """The meanings of these words in any order: "refine the mesh", "mesh refinement"."""
        return self._by_words.get(frozenset(stems), [])

    def parameters_named(self, text: str) -> list[Slot]:
        return slots_in(self.spelled(text), "parameter")

    @cached_property
    def texts(self) -> list[Slot]:
        """The parameters that take free text. A handle that some tool returns is not one."""
        returned = {slot.name for slot in self._outputs}
        return [slot for slot in self._inputs if slot.is_text and slot.name not in returned]

    @cached_property
    def subjects(self) -> list[Subject]:
        return [tool.hints.subject for tool in self.tools.values() if tool.hints.subject]

    @cached_property
    def numbers(self) -> list[Slot]:
        """The numeric parameters that a value with no label may be for."""
        return [s for s in self._inputs if s.is_number and not s.schema.get("named_only")]

    @cached_property
    def cues(self) -> dict[str, Cues]:
        """The cues by role: change, parameter or result. Like names, they hold in every tool."""
        results = [slot for slot in self._outputs if not slot.nested]
        by_quantity = {slot.quantity: slot.cues for slot in self._inputs if slot.cues}
        by_name = {slot.name: slot.cues for slot in results if "cues" in slot.schema}
        return {
            "change": _cues((slot, slot.change_aliases) for slot in self._inputs),
            "parameter": _cues((s, by_quantity.get(s.quantity, ())) for s in self._inputs),
            "result": _cues((slot, by_name.get(slot.name, ())) for slot in results),
        }

    @cached_property
    def unqualified(self) -> set[Measure]:
        """The quantities that are, in some tool, the only one of their dimension."""
        plain = [slot for slot in self.numbers if not slot.tool.is_skill]
        dimensions = Counter((slot.tool, slot.quantity[1]) for slot in plain)
        return {slot.quantity for slot in plain if dimensions[slot.tool, slot.quantity[1]] == 1}

    @cached_property
    def verbs(self) -> dict[ToolSpec, str]:
        """The stem that opens each tool's description."""
        return {tool: _opening(tool.description) for tool in self.tools.values()}

    @cached_property
    def verb_phrases(self) -> dict[str, list[Meaning]]:
        """The aliases that are a verb, an article and a noun, by the verb's stem."""
        found: dict[str, list[Meaning]] = defaultdict(list)
        for tool in self.tools.values():
            for alias in tool.hints.aliases:
                if len(words := alias.split()) == 3 and words[1] in english.ARTICLES:
                    found[stem(words[0])].append(Meaning("tool", tool, alias))
                elif len(words) == 3 and words[0] == "a":
                    found[f"a {stem(words[1])}"].append(Meaning("tool", tool, alias))
        return found

    @cached_property
    def subject_stems(self) -> set[str]:
        texts = (
            " ".join([s.noun, s.default or "", s.parameter, *s.aliases]) for s in self.subjects
        )
        return set(content_stems(" ".join(texts)))

    @cached_property
    def words(self) -> dict[ToolSpec, set[str]]:
        """The stems of each tool's names. With no aliases, what it says it does stands in."""
        return {
            tool: set(content_stems(" ".join([tool.name, *tool.hints.covers, *names])))
            for tool in self.tools.values()
            for names in [tool.hints.aliases or [_purpose(tool)]]
        }

    @cached_property
    def nouns(self) -> set[str]:
        """What the tools with no aliases are named for: the "stage" of `move_stage`."""
        plain = (tool for tool in self.tools.values() if not tool.hints.aliases)
        return {word for tool in plain for word in content_stems(tool.name)[1:]}

    def usual(self, tools: Iterable[ToolSpec]) -> list[ToolSpec]:
        """The default ones among tools that give one result, which are meant when none is named.

        A skill is a long study, so a plain tool comes first. Of several ways to do one job, the
        first that is listed is the usual one.
        """
        among = set(tools)
        listed = [tool for tool in self.tools.values() if tool in among]
        plain = [tool for tool in listed if not runs_only_when_asked(tool)] or listed
        jobs = {job_of(tool): tool for tool in reversed(plain)}
        return [tool for tool in plain if tool in jobs.values()]

    def _meanings(self, tool: ToolSpec) -> Iterator[Meaning]:
        names = [tool.name, *tool.hints.aliases]
        if not tool.hints.aliases:
            names += [*_significant_words(tool.name), *_compounds(tool)]
        for phrase in names:
            yield Meaning("tool", tool, phrase)
        whole = {letters_of(slot.plain_name) for slot in self.parameters[tool].values()}
        declared = any(slot.aliases for slot in self.parameters[tool].values())
        for slot in self.parameters[tool].values():
            if slot.is_file:
                continue
            parts = [] if declared else _significant_words(slot.plain_name)
            words = [part for part in parts if stem(part) not in whole]
            words += re.findall(r"\(([A-Z]{2,})\)", slot.description)
            if not declared and 0 < len(slot.description.split()) <= 4:
                words.append(slot.description)
            words += self._names[slot.quantity[:2]]
            for phrase in {slot.name, slot.plain_name, slot.label, *words}:
                yield Meaning("parameter", tool, phrase, slot)
            yield from self._meanings_of_values(slot)
        labelled = [s for s in self.results[tool] if {"label", "aliases"} & s.schema.keys()]
        for slot in labelled or self.results[tool]:
            words = [] if tool.hints.aliases else _significant_words(slot.label)[-1:]
            for phrase in {slot.name, slot.label, *words, *self._names[slot.name]}:
                if phrase in self._names[slot.name] or _significant_words(phrase):
                    yield Meaning("result", tool, phrase, slot)

    def _meanings_of_values(self, slot: Slot) -> Iterator[Meaning]:
        """The names of a parameter's negative, and of its choices."""
        tool = slot.tool
        for phrase in slot.schema.get("opposites", ()):
            yield Meaning("parameter", tool, phrase, slot, is_opposite=True)
        other_names = slot.schema.get("choice_aliases", {})
        for choice in {*slot.choices, *other_names}:
            value = literal_eval(choice) if slot.is_number else choice
            names = [*other_names.get(choice, ()), *self._names_of_fields.get(choice, ())]
            # "Polish the lens" names the tool, and what it is to work on.
            endings = tuple(f" {a} {name}" for a in ("the", "a") for name in (choice, *names))
            names += [alias for alias in tool.hints.aliases if alias.endswith(endings)]
            yield from (Meaning("choice", tool, name, slot, value) for name in names)
            if not slot.is_number:
                is_a_field = choice in self._names_of_fields
                yield Meaning("choice", tool, choice, slot, choice if is_a_field else None)

    def _text(self, tool: ToolSpec) -> str:
        slots = [*self.parameters[tool].values(), *self.results[tool]]
        names = (name for s in slots for name in (s.name, s.label, *s.aliases, *s.choices))
        others = (n for s in slots for key in ("opposites", "cues") for n in s.schema.get(key, ()))
        subject = tool.hints.subject
        nouns = [subject.noun, *subject.aliases] if subject else []
        own = [tool.name, *tool.hints.aliases, *tool.hints.covers, _purpose(tool)]
        return " ".join([*own, *names, *nouns, *others])


def _cues(declared: Iterable[tuple[Slot, Iterable[str]]]) -> Cues:
    found: Cues = defaultdict(list)
    for slot, phrases in declared:
        for phrase in phrases:
            found[all_stems(phrase)].append(slot)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[0])))


def all_stems(phrase: str) -> frozenset[str]:
    """The stems of a phrase, with the small words that `content_stems` leaves out."""
    return frozenset(map(stem, WORD.findall(phrase))) - english.ARTICLES


def _compounds(tool: ToolSpec) -> Iterator[str]:
    """The pairs of words in its name and after its description's verb: "load flow"."""
    runs = re.split(r"[,.;:]", _DISCLAIMER.sub("", summary(tool)).partition(" ")[2])
    for run in (tool.name.replace("_", " "), *runs):
        pairs = (pair for pair in pairwise(WORD.findall(run)) if FUNCTION_WORDS.isdisjoint(pair))
        yield from (" ".join(p).lower() for p in pairs if not all(map(english.is_everyday, p)))


def _purpose(tool: ToolSpec) -> str:
    return " ".join([_DISCLAIMER.sub("", summary(tool)), *tool.hints.examples])


@lru_cache(maxsize=8192)
def stems_of(slot: Slot) -> frozenset[str]:
    """The stems of every name of a parameter or result."""
    return frozenset(content_stems(" ".join([slot.plain_name, slot.label, *slot.aliases])))


def sets_a_state(tool: ToolSpec) -> bool:
    """Whether its work is a condition of the next step's, as in "take an image at 200 kV"."""
    verbs = {_opening(tool.name), _opening(tool.description)}
    return is_sequential(tool) and not verbs.isdisjoint(map(stem, english.SETTING))


def own_verbs(tool: ToolSpec) -> set[str]:
    """The stems that open its name and description; none if its name's is an everyday word."""
    first = next(iter(WORD.findall(tool.name.replace("_", " "))), "")
    return set() if english.is_everyday(first) else {stem(first), _opening(tool.description)}


def _opening(text: str) -> str:
    return next(iter(content_stems(text[:40])), "")


def slots_in(meanings: Iterable[Meaning], role: str) -> list[Slot]:
    return list(dict.fromkeys(m.slot for m in meanings if m.slot and m.role == role))


@lru_cache(maxsize=16384)
def letters_of(text: str) -> str:
    parts = re.split(r"[\W_]+", re.sub(r"['’]s\b", "", text))
    return stem("".join(stem(part) if part.lower() in ("max", "min") else part for part in parts))


def _significant_words(name: str) -> list[str]:
    return [word for word in WORD.findall(name) if not english.is_everyday(word)]


@lru_cache(maxsize=16)
def catalogue_of(tools: tuple[ToolSpec, ...]) -> Catalogue:
    return Catalogue(tools)
