"""Reading a request together with the turns before it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent_mcp.quantities import with_values_written_out
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.draft import Call, Draft
from agent_mcp.swarm.planning.reading import Reading, Setting, read
from agent_mcp.swarm.planning.request import Turn
from agent_mcp.swarm.planning.requirements import requirement_of
from agent_mcp.workflow.format import REFERENCE, Workflow

_MOST_TURNS = 6


@dataclass
class Conversation:
    reading: Reading
    """The request, after any earlier requests that it completes."""
    latest_from: int = 0
    """Where the newest text begins."""
    waived_before: int = 0
    """The user has agreed to do without whatever no tool can honour up to here."""
    previous: Draft | None = None
    """The last plan that ran."""
    familiar: list[Setting] = field(default_factory=list)
    """The values of the earlier turns, as they were written."""


def conversations(text: str, earlier: Sequence[Turn], catalogue: Catalogue) -> list[Conversation]:
    """The ways to take `text`: as a request, then as the answer to a question that is open."""
    turns = list(earlier[-_MOST_TURNS:])
    open_turns: list[str] = []
    while turns and turns[-1].question:
        open_turns.insert(0, turns.pop().request)
    ran = [turn for turn in turns if turn.workflow]
    previous = draft_of(ran[-1].workflow, catalogue) if ran and ran[-1].workflow else None
    familiar = _settings_of([turn.request for turn in ran], previous, catalogue)
    topic = read(ran[-1].request, catalogue).tokens if ran else []
    alone = Conversation(read(text, catalogue, topic), previous=previous, familiar=familiar)
    if not open_turns:
        return [alone]
    ways = []
    # "Payload", in answer to 'Is "15 t" the payload?', is that value's label or unit.
    asked = re.search(r'"([^"]+)"', earlier[-1].question or "")
    answer = [
        t
        for t in alone.reading.tokens
        if t.kind != "mark" and (t.kind != "word" or not english.is_everyday(t.word))
    ]
    if (
        asked
        and len(answer) == 1
        and answer[0].kind in ("term", "word")
        and asked[1] in open_turns[-1]
    ):
        mended = open_turns[-1].replace(asked[1], f"{asked[1]} {answer[0].text}", 1)
        ways += conversations(mended, earlier[:-1], catalogue)
    for first in reversed(range(len(open_turns))):
        joined, waived = "", 0
        for part in (*open_turns[first:], text):
            latest = len(joined)
            joined += with_values_written_out(part) + "\n"
            waived = len(joined) if latest and english.GO_AHEAD.search(part) else waived
        reading = read(joined, catalogue)
        before = [setting for setting in reading.settings if setting.token.start < latest]
        ways.append(Conversation(reading, latest, waived, previous, before + familiar))
    is_reply = english.FOLLOW_UP.search(text) or english.GO_AHEAD.search(text)
    names_a_job = any(
        meaning.role in ("tool", "result") and not token.spent and not token.slots("parameter")
        for token in alone.reading.tokens
        for meaning in token.meanings
    )
    return [alone, *ways] if names_a_job and not is_reply and len(text.split()) > 2 else ways


def _settings_of(texts: list[str], previous: Draft | None, catalogue: Catalogue) -> list[Setting]:
    """The latest way in which each value of the previous plan was written."""
    calls = previous.calls if previous else []
    current = {(call.tool, name) for call in calls for name in call.values}
    found: dict[object, Setting] = {}
    for text in texts:
        for setting in read(text, catalogue).settings:
            options = {
                slot: values
                for slot, values in setting.options.items()
                if (slot.tool, slot.name) in current and all(map(slot.admits, values))
            }
            if options:
                found[next(iter(options)).quantity] = Setting(setting.token, options)
    return list(found.values())


def draft_of(workflow: Workflow, catalogue: Catalogue) -> Draft | None:
    """A workflow as the draft that a follow-up changes; None if one of its tools is gone."""
    if any(step.tool not in catalogue.tools for step in workflow.steps):
        return None
    calls = {}
    for step in workflow.steps:
        call = calls[step.id] = Call(catalogue.tools[step.tool], dict(step.for_each))
        for name, value in step.arguments.items():
            slot = catalogue.parameters[call.tool].get(name)
            if slot and not REFERENCE.search(str(value)):
                call.values[name] = value if slot.is_list and isinstance(value, list) else [value]
    requirements = []
    for gate in workflow.gates:
        name = re.sub(r" \([\w-]+\)$", "", gate.name)
        on_any_step = gate.model_copy(update={"name": name, "value": gate.value.partition(".")[2]})
        requirements.append(requirement_of(on_any_step, catalogue))
    return Draft(list(calls.values()), requirements, inputs=dict(workflow.inputs))
