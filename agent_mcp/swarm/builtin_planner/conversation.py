"""Reading a request together with the turns before it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from agent_mcp.errors import InputError, MissingInputError
from agent_mcp.quantities import with_values_written_out
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.denials import is_alike
from agent_mcp.swarm.builtin_planner.incidental import mark_as_before
from agent_mcp.swarm.builtin_planner.reader import read
from agent_mcp.swarm.builtin_planner.reading import OpenQuestion, Reading, Setting
from agent_mcp.swarm.builtin_planner.refusals import NOTHING_HERE, UnreadError
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.builtin_planner.values import POINT_OR_THOUSANDS
from agent_mcp.swarm.planning.describing import as_draft_calls
from agent_mcp.swarm.planning.draft import Draft, Reference
from agent_mcp.swarm.planning.renaming import with_references_renamed
from agent_mcp.swarm.planning.request import Turn
from agent_mcp.swarm.planning.requirements import requirement_of
from agent_mcp.workflow.format import Workflow

_MOST_TURNS = 6


@dataclass
class Conversation:
    reading: Reading
    """The request, after any earlier requests that it completes."""
    latest_from: int = 0
    """Where the newest text begins."""
    asked: str = ""
    """The questions that the request has drawn so far."""
    waived: str = ""
    """The questions to which the user has said "go ahead"."""
    previous: Draft | None = None
    """The last plan that ran."""
    familiar: list[Setting] = field(default_factory=list)
    """The values of the earlier turns, as they were written."""
    has_new_files: bool = False

    def waives(self, token: Token) -> bool:
        """Whether the user, asked about this very token, has agreed to do without it."""
        word = rf"(?<!\w){re.escape(token.text)}(?!\w)"
        return token.start < self.latest_from and bool(re.search(word, self.waived))

    def settle(self, questions: Iterable[OpenQuestion]) -> None:
        """Raise the first of the questions that is still open."""
        for question in filter(self._is_open, questions):
            if question.unread:
                raise UnreadError(question.text, [question.token], [question.unread])
            raise MissingInputError(question.text)

    def _is_open(self, question: OpenQuestion) -> bool:
        """A question is settled by a value that answers it, or by the word to go ahead."""
        if question.token.start >= self.latest_from:
            return True
        answers = [s for s in self.reading.settings if s.token.start >= self.latest_from]
        asked_about = question.token.quantity

        def settles(answer: Setting) -> bool:
            """To "2000 ft higher", "Mach 0.8" is no answer."""
            given = answer.token.quantity
            if given and asked_about and is_alike(given, asked_about):
                return True
            named = {slot for t in question.token.whole_segment() for slot in t.slots("parameter")}
            is_beside = asked_about and asked_about.units and named.isdisjoint(answer.options)
            return question.text in self.asked and not is_beside

        return not (self.waives(question.token) or any(map(settles, answers)))


def conversations(text: str, earlier: Sequence[Turn], catalogue: Catalogue) -> list[Conversation]:
    """The ways to take `text`: as a request, strictly or loosely, and as a question's answer."""
    turns = list(earlier[-_MOST_TURNS:])
    asked: list[Turn] = []
    while turns and turns[-1].question:
        asked.insert(0, turns.pop())
    ran = [turn for turn in turns if turn.workflow]
    previous = _draft_of(ran[-1].workflow, catalogue) if ran and ran[-1].workflow else None
    familiar = _settings_of([turn.request for turn in ran], previous, catalogue)
    topic = read(ran[-1].request, catalogue).tokens if ran else []
    alone = Conversation(read(text, catalogue, topic), previous=previous, familiar=familiar)
    if not asked:
        return [alone, replace(alone, reading=read(text, catalogue, topic, loosely=True))]
    ways = [_answered(asked[first:], alone, catalogue) for first in reversed(range(len(asked)))]
    if respelled := _respelled(asked[-1], text):
        ways[:0] = conversations(respelled, earlier[:-1], catalogue)
    is_a_reply = english.FOLLOW_UP.search(text) or english.GO_AHEAD.search(text)
    names_a_job = any(t.names_a_job and not t.slots("parameter") for t in alone.reading.tokens)
    return [alone, *ways] if names_a_job and not is_a_reply and len(text.split()) > 2 else ways


def _answered(asked: list[Turn], answer: Conversation, catalogue: Catalogue) -> Conversation:
    texts = [*(with_values_written_out(turn.request) for turn in asked), answer.reading.text]
    replies = zip(asked, texts[1:], strict=True)
    agreed = (t.question or "" for t, reply in replies if english.GO_AHEAD.search(reply))
    waived = "\n".join(question for question in agreed if not question.startswith(NOTHING_HERE))
    questions = "\n".join(turn.question or "" for turn in asked)
    texts[1:] = [english.GO_AHEAD.sub("ok", reply) for reply in texts[1:]]
    reading = read("\n".join(texts), catalogue)
    latest_from = len(reading.text) - len(texts[-1])
    familiar = [s for s in reading.settings if s.token.start < latest_from] + answer.familiar
    return Conversation(reading, latest_from, questions, waived, answer.previous, familiar)


def _respelled(turn: Turn, answer: str) -> str | None:
    """The request, where the answer says whether its "35.000" is 35000 or 35."""
    figure, number = (
        POINT_OR_THOUSANDS.search(turn.question or ""),
        re.search(r"[0-9][0-9,.]*", answer),
    )
    if not (figure and number):
        return None
    whole = figure[0].replace(".", "")
    spellings = {whole: whole, f"{float(figure[0]):g}": f"{figure[0]}0"}
    spelling = spellings.get(number[0].replace(",", "").rstrip("."))
    return spelling and turn.request.replace(figure[0], spelling, 1)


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
                found[next(iter(options)).quantity] = Setting(setting.token, options, setting.label)
    return list(found.values())


def _draft_of(workflow: Workflow, catalogue: Catalogue) -> Draft | None:
    """A workflow as the draft that a follow-up changes; None if one of its tools is gone."""
    if any(step.tool not in catalogue.tools for step in workflow.steps):
        return None
    calls = as_draft_calls(workflow, catalogue)
    for call in calls:
        call.values = {name: v for name, v in call.values.items() if all(map(_is_kept, v))}
    mark_as_before(calls)
    requirements = []
    for gate in workflow.gates:
        name = re.sub(r" \([\w-]+\)$", "", gate.name)
        bounds = with_references_renamed(gate.bounds, {s.id: s.tool for s in workflow.steps})
        on_any_step = {"name": name, "value": gate.value.partition(".")[2], **bounds}
        # A workflow that a person wrote may gate a field that no tool declares.
        with suppress(InputError):
            requirements.append(requirement_of(gate.model_copy(update=on_any_step), catalogue))
    files = {name: [value] for name, value in workflow.inputs.items()}
    return Draft(calls, requirements, files=files)


def _is_kept(value: object) -> bool:
    """Of the references, only one to a number is kept. Code fills in a handle anew."""
    return value.slot.is_number if isinstance(value, Reference) else "${" not in str(value)
