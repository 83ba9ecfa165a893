"""What the model is told: the same instructions and tools for every request, and then the case."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from agent_mcp.models.budget import estimate_text_tokens
from agent_mcp.quantities import read_quantities, with_values_written_out
from agent_mcp.swarm.model_planner.listing import DETAILS, listing
from agent_mcp.swarm.model_planner.mentions import normalised
from agent_mcp.swarm.model_planner.notes import Notes
from agent_mcp.swarm.model_planner.writing import items_of
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec

ANSWER_CHARACTERS = 400
"""How much of the last answer the model sees."""
_ESTIMATED_PREFIX_TOKENS = 2800
"""The listing is shortened to stay under this. The estimate runs 14% over SmolLM3's own count,
chat template included, which is then under 2,500 tokens."""
_TURNS_SHOWN = 4
_VALUES_NAMED = 8

PLAN = "Plan it."
ACCEPT = 'If that is right, reply {"plan": ["suggested"]}.'

_INSTRUCTIONS = """\
You turn an engineer's request, in any language, into tool calls. Reply in JSON.
Notes are in English. "plainly": the request in one plain sentence, with every input, limit and \
condition and nothing else; "then" parts its steps. "wanted": what it asks for. "given": each \
input and limit with its unit; leave sums undone.
To plan, reply {"plan": [items]}. An item is one of:
"suggested" - the suggested plan
{"tool": name, "with": {parameter: value}} - a call. Prerequisites are added. "times": n repeats it
{"require": "result <= value"} - a limit on a result; also >=, ==
{"if": "result < value", "then": [calls], "else": [calls]}
{"ignore": words} - a number that is no input
{"unsupported": words} - a condition, result or job that no tool has
"explain" - reasons are wanted; "once" - no refined second run; "hold" - do not run it yet
"overview" - asked what you can do; "talk" - no tool is needed
"hand over" - a file must be read, or each result seen before the next call
Give only values that the request gives; all others have defaults. Copy each with its unit. \
A value may be a list, arithmetic, or "${tool.result}". After a number of your own, put the words \
it stands for in brackets: "100 °C (boiling)".

Tools (* is required):
"""
# An oven is of no field that a swarm would serve, so the examples suggest no real tool.
_PRACTICE = "\nThe first requests are practice, about an oven."

_EXAMPLES = {
    "Zwölf Brote bei 450 °F backen. Bleibt die Kruste unter 0,3 cm?": Notes(
        "Bake 12 loaves at 450 °F, and check that the crust is at most 0.3 cm",
        ["crust"],
        {"loaves": "12", "temperature": "450 °F", "crust": "at most 0.3 cm"},
    ),
    "Figure 7 is due at 5, and anything over 4 mm of crunch gets us fired. How are we at 23, no "
    "wait, 27 minutes?": Notes(
        "Check that the crust is at most 4 mm after 27 min",
        ["crust"],
        {"time": "27 min", "crust": "at most 4 mm"},
    ),
    "Jo's new dough is 60 g heavier, ugh. What's the damage crust-wise?": Notes(
        "How does the crust change if the weight increases by 60 g?", ["crust"], {"weight": "+60 g"}
    ),
    "Bake 3 trays, eight to a tray, with the 40 minute timer at 75%": Notes(
        "Bake 3 * 8 loaves for 75% * 40 min",
        ["baking"],
        {"loaves": "3 * 8", "time": "75% * 40 min"},
    ),
    "加蒸汽烤2小时，外皮有多厚？": Notes(
        "What is the crust after 2 h with steam?", ["crust"], {"time": "2 h", "steam": "yes"}
    ),
    "Oven 6 took 45 minutes. Give 14 white and 9 brown loaves two fifths of that.": Notes(
        "Bake 14 + 9 loaves for 2 / 5 * 45 min",
        ["baking"],
        {"loaves": "14 + 9", "time": "2 / 5 * 45 min"},
    ),
    "Pèse le pain, il faut 800 g au moins, et cuis-le à quatre durées entre 10 et 40 "
    "minutes": Notes(
        "Check that the weight is at least 800 g, then bake for 10 to 40 min in 4 points",
        ["weight", "baking"],
        {"weight": "at least 800 g", "time": "10 to 40 min in 4 points"},
    ),
    "Start at 160 °C and go up by 20 until 220 °C, each midway between 30 and 50 minutes": Notes(
        "Bake at 160 to 220 °C in steps of 20 °C for (30 min + 50 min) / 2",
        ["baking"],
        {"temperature": "160 to 220 °C in steps of 20 °C", "time": "(30 min + 50 min) / 2"},
    ),
    "We tried 25 min. Crust for that and for triple, in a stone-cold oven?": Notes(
        "What is the crust for 25 min and 3 * 25 min in a cold oven?",
        ["crust"],
        {"time": ["25 min", "3 * 25 min"], "temperature": "cold"},
    ),
}


def prefix(tools: Sequence[ToolSpec], instructions: Mapping[str, str]) -> list[str]:
    """The system prompt, then the examples' questions and replies in turn.

    It holds nothing of the request, so that a model server reads it once for all of them.
    """
    notes = "".join(f"\nThe server {name} says: {text}" for name, text in instructions.items())
    return [_system_prompt(tuple(tools)) + notes + _PRACTICE, *_example_turns()]


@lru_cache(maxsize=16)
def _system_prompt(tools: tuple[ToolSpec, ...]) -> str:
    for detail in DETAILS:
        text = _INSTRUCTIONS + listing(tools, detail)
        if estimate_text_tokens("".join([text, *_example_turns()])) <= _ESTIMATED_PREFIX_TOKENS:
            break
    return text


def _example_turns() -> Iterator[str]:
    # Unless it has seen a plan accepted, a small model writes the suggestion out again.
    suggested = as_json([{"tool": "bake", "with": {"time_s": "9 min"}}])
    yield f"Request: Bake for 9 min\nSuggested: {suggested}\n{ACCEPT}"
    yield as_json({"plan": ["suggested"]})
    for request, notes in _EXAMPLES.items():
        yield from (f"Request: {request}\n{order_for_notes(request)}", as_json(asdict(notes)))


def order_for_notes(text: str) -> str:
    """The instruction to take notes. It names the values that a small model would drop."""
    text = with_values_written_out(normalised(text))
    found = (each for each in read_quantities(text) if each.units)
    kept = "; ".join([text[each.start : each.end] for each in found][:_VALUES_NAMED])
    return f"Notes, keeping {kept}." if kept else "Notes."


def situation(request: PlanRequest, toolset: Toolset) -> str:
    """The thread, the files, what this run has had refused, and the request as it was typed."""
    lines = []
    for turn in request.earlier[-_TURNS_SHOWN:]:
        lines.append(f"Earlier request: {turn.request}")
        if turn.workflow:
            lines.append(f"Its plan: {as_json(items_of(turn.workflow, toolset, turn.request))}")
        if turn.question:
            lines.append(f"You asked: {turn.question}")
        elif turn.answer and turn is request.earlier[-1]:
            lines.append(f"Its answer: {' '.join(turn.answer[:ANSWER_CHARACTERS].split())}")
    if paths := [*request.inputs.values(), *request.files]:
        lines.append(f"Files: {', '.join(PurePath(str(path)).name for path in paths)}")
    lines.append(f"Request: {request.text}")
    if request.task:
        lines.append(f"Your part of it: {request.task}")
    lines += [f"Refused: {record.error}" for record in request.results if record.error]
    return "\n".join(lines)


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
