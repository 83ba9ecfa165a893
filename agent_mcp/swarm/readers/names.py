"""Matching a model's own name for something to the names that tools declare."""

from collections.abc import Iterable, Sequence

from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.prose import first_sentence
from agent_mcp.toolbox.spec import ToolSpec


def is_named(slot: Slot, name: str) -> bool:
    """Whether this is one of the slot's names, in any form of its words: "payloads"."""
    return slot.is_called(name) or content_stems(name) in _names_of(slot)


def is_named_in(slot: Slot, text: str) -> bool:
    """Whether the text has every word of one of the slot's names."""
    return any(map(set(content_stems(text)).issuperset, _names_of(slot)))


def best_named(slots: Sequence[Slot], name: str) -> list[Slot]:
    """The slots whose names share the most words with `name`; none if they share no word."""
    words = set(content_stems(name))
    shared = {slot: len(words & _stems_of(slot)) for slot in slots}
    return [slot for slot, count in shared.items() if 0 < count == max(shared.values())]


def declared_stems(tools: Iterable[ToolSpec], toolset: Toolset) -> set[str]:
    """The stems of all that the tools say they do and give."""
    stems: set[str] = set()
    for tool in toolset.with_prerequisites(tools):
        hints = tool.hints
        described = [] if hints.aliases else [tool.first_paragraph, *hints.examples]
        stems.update(
            content_stems(" ".join([tool.name, *hints.aliases, *hints.covers, *described]))
        )
        stems.update(content_stems(" ".join(hints.subject.aliases)) if hints.subject else ())
        names = (name for s in toolset.results[tool] for name in (s.label, *s.aliases))
        stems.update(content_stems(" ".join(names)))
    return stems


def _names_of(slot: Slot) -> list[list[str]]:
    return [*filter(None, map(content_stems, (slot.plain_name, slot.label, *slot.aliases)))]


def _stems_of(slot: Slot) -> set[str]:
    """A choice, and a slot that declares no aliases, go by the start of their description too."""
    described = first_sentence(slot.description) if slot.choices or not slot.aliases else ""
    names = [slot.plain_name, slot.label, *slot.choices, *slot.aliases, described]
    return set(content_stems(" ".join(names)))
