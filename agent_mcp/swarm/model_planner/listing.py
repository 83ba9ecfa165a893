"""The tools as a model is shown them: one line each, in as few tokens as still tell them apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.planning.slots import Slot, parameters_of, results_of
from agent_mcp.swarm.planning.toolset import toolset_of
from agent_mcp.toolbox.prose import first_sentence
from agent_mcp.toolbox.spec import ToolSpec

_MOST_DEPTH = 3
_MOST_PLAIN_RESULTS = 12


@dataclass(frozen=True)
class Detail:
    """How much of each tool a listing shows."""

    aliases: int
    examples: int
    every_result: bool
    """Whether it names each result that has aliases, or the headline ones alone."""
    pooled: bool = False
    """Whether the parameters of all tools are named once, in a line of their own."""


DETAILS = (
    Detail(aliases=4, examples=1, every_result=True),
    Detail(aliases=2, examples=1, every_result=False),
    Detail(aliases=3, examples=0, every_result=False, pooled=True),
    Detail(aliases=1, examples=0, every_result=False, pooled=True),
    Detail(aliases=0, examples=0, every_result=False, pooled=True),
)
"""From the fullest to the shortest."""


def listing(tools: Sequence[ToolSpec], detail: Detail) -> str:
    """A line for each tool: what it does, what it is asked for by, what it gives and takes."""
    lines = []
    toolset = toolset_of(tuple(tools))
    explained: set[str] = set()
    for tool in tools:
        is_special = toolset.is_special(tool)
        aliases = ", ".join(
            alias for alias in tool.hints.aliases[: detail.aliases] if _adds_to(tool.name, alias)
        )
        # An example with no figure puts none into a small model's head.
        plainest = sorted(tool.hints.examples, key=lambda text: len(read_figures(text)))
        examples = plainest[: detail.examples]
        gives = "" if is_special else ", ".join(_results(tool, detail))
        lines.append(
            f"- {tool.name}: {short_description(tool)}"
            + (f" {'Only for' if is_special else 'For'}: {aliases}." if aliases else "")
            + (" Only if named." if is_special and not aliases else "")
            + (f" Gives {gives}." if gives else "")
            + ("" if detail.pooled else f" Takes {_parameters(tool, explained)}.")
            + "".join(f' Example: "{text}"' for text in examples)
        )
    if detail.pooled:
        slots = (slot for tool in tools for slot in _shown_slots(tool).values())
        names = {slot.label: _with_choices(slot.label, slot) for slot in slots}
        lines.append(f"They take: {', '.join(names.values())}.")
    subjects = {
        tool.hints.subject.parameter: tool.hints.subject.noun
        for tool in tools
        if tool.hints.subject
    }
    lines += [f"Give {name} only to compare {noun} files." for name, noun in subjects.items()]
    return "\n".join(lines)


def signature(tool: ToolSpec) -> str:
    """A sentence that names the parameters of one tool, which a short listing leaves out."""
    return f"{tool.name} takes {_parameters(tool, set())}."


def _shown_slots(tool: ToolSpec) -> dict[str, Slot]:
    """The parameters that a model is shown. Shown the subject's path, it would guess one."""
    subject = tool.hints.subject.parameter if tool.hints.subject else None
    bound = (subject, tool.hints.replaces.kept_by if tool.hints.replaces else None)
    return {name: slot for name, slot in parameters_of(tool).items() if name not in bound}


def short_description(tool: ToolSpec) -> str:
    """The first paragraph of its description; the first sentence, if it declares aliases."""
    paragraph = tool.first_paragraph[:400]
    return first_sentence(paragraph) if tool.hints.aliases else paragraph


def _parameters(tool: ToolSpec, explained: set[str]) -> str:
    slots = _shown_slots(tool).values()
    return ", ".join(_parameter(slot, explained) for slot in slots) or "nothing"


def _with_choices(text: str, slot: Slot) -> str:
    if slot.choices:
        return f"{text}: {'|'.join(slot.choices)}"
    return f"{text}: true|false" if slot.has_type("boolean") else text


def _parameter(slot: Slot, explained: set[str], depth: int = 0) -> str:
    """Its name, with what the name does not say. That is said at its first mention alone."""
    text = slot.name + ("*" if slot.is_required and not depth else "")
    if slot.fields and depth < _MOST_DEPTH:
        inner = ", ".join(_parameter(field, explained, depth + 1) for field in slot.fields.values())
        return f"{text}: [{{{inner}}}]" if slot.is_list else f"{text}: {{{inner}}}"
    text = _with_choices(text, slot) + "[]" * slot.is_list
    note = _meaning(slot)
    if slot.is_relative:
        note = "; ".join(
            filter(None, [note, "" if "+" in explained else "~ also takes a change: +10%"])
        )
        text += "~"
        explained.add("+")
    if not note or f"{slot.name} {note}" in explained:
        return text
    explained.add(f"{slot.name} {note}")
    return f"{text} ({note})"


def _meaning(slot: Slot) -> str:
    declares = any({"label", "aliases"} & each.keys() for each in slot.tool.parameters.values())
    meaning = str(slot.schema.get("label", "")) if declares else slot.description[:160]
    return " ".join(meaning.split()).rstrip(".") if _adds_to(slot.name, meaning) else ""


def _adds_to(name: str, words: str) -> bool:
    letters = re.sub(r"[\W_]", "", name).casefold()
    return any(word not in letters for word in re.findall(r"\w+", words.casefold()))


def _results(tool: ToolSpec, detail: Detail) -> Iterator[str]:
    slots = [slot for slot in results_of(tool) if not slot.nested and not slot.is_list]
    if not any(slot.is_headline for slot in slots):
        yield from (slot.name for slot in slots[:_MOST_PLAIN_RESULTS] if slot.name != "result")
        return
    for slot in slots:
        is_named = detail.every_result and slot.aliases and slot.name not in tool.parameters
        if (slot.is_headline or is_named) and slot.has_type("number", "integer", "boolean"):
            yield slot.label if detail.pooled else slot.name
