"""Giving the user's files to the parameters that they are for. No planner invents a path."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue, stems_of
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.refusals import UnreadError
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.subjects import stand_in, undescribed
from agent_mcp.toolbox.spec import ToolSpec


def attach(
    request: PlanRequest,
    conversation: Conversation,
    catalogue: Catalogue,
    tools: Sequence[ToolSpec],
    kept: dict[str, list[Any]],
) -> dict[str, list[Any]]:
    """The files for each parameter. Several for one parameter are compared."""
    reading = conversation.reading
    slots = [slot for tool in tools for slot in catalogue.parameters[tool].values() if slot.is_file]
    standing = kept | {name: [value] for name, value in request.inputs.items()}
    named: dict[str, list[Any]] = defaultdict(list)
    for token in (token for token in reading.tokens if token.kind == "file"):
        path = request.path_of(token.text)
        before = token.earlier_in_segment()[:6][::-1]
        name = next((name for name, given in request.inputs.items() if str(given) == path), None)
        if name := name or _parameter_for(path, slots, before):
            named[name] += [] if path in named[name] else [path]
        elif not conversation.waives(token):
            names = joined([tool.name for tool in tools])
            refusal = f"{names} can neither read nor write {token.text}."
            raise UnreadError(f'{refusal} Say "go ahead" to run without it.', [token], [token.text])
    unnamed: dict[str, list[Any]] = defaultdict(list)
    for path in request.files:
        if (name := _parameter_for(path, slots, [])) and name not in named | request.inputs:
            unnamed[name].append(path)
    for paths in unnamed.values():
        if len(paths) > 1 and not reading.compares:
            names = joined([PurePath(path).name for path in paths], "or")
            raise MissingInputError(f"Which file should I use: {names}?")
    # "Compare with b.xml" is a comparison with the file of the last plan.
    has_a_list = any(t.quantity and t.quantity.kind != "single" for t in reading.tokens)
    for name, paths in named.items():
        if reading.compares and len(paths) == 1 and not has_a_list:
            paths[:0] = [path for path in standing.get(name, []) if str(path) != paths[0]]
    files = standing | unnamed | named
    _check_subject(conversation, tools, files)
    return files


def _parameter_for(path: str, slots: list[Slot], before: list[Token]) -> str | None:
    lead = {word for token in before for word in token.stems}
    is_output = english.WRITING & lead and before[-1].word in ("to", "as", "into")
    slots = [slot for slot in slots if bool(is_output) == bool({"out", "output"} & stems_of(slot))]
    subjects = {s.parameter: s.suffixes for slot in slots if (s := slot.tool.hints.subject)}
    ending = PurePath(path).suffix.lower()
    slots = [slot for slot in slots if ending in (subjects.get(slot.name) or [ending])]
    label = set(before[-1].stems if before else ()) - {"file", "path"}
    ways = (
        [slot for slot in slots if slot.names_the_type_of(path)],
        [slot for slot in slots if label & stems_of(slot)],
        [slot for slot in slots if slot.name in subjects or slot.is_required],
        slots,
    )
    names = ({slot.name for slot in way} for way in ways)
    return next((found.pop() for found in names if len(found) == 1), None)


def _check_subject(
    conversation: Conversation, tools: Sequence[ToolSpec], files: dict[str, list[Any]]
) -> None:
    """A request that names a subject must not be run on the default one, or on another."""
    subject = next((tool.hints.subject for tool in tools if tool.hints.subject), None)
    tokens = conversation.reading.tokens
    names = [t.text for t in tokens if t.kind == "name" and not conversation.waives(t)]
    if not subject or not names:
        return
    own = files.get(subject.parameter) or next(iter(files.values()), [])
    if lacking := undescribed(names, own, subject):
        instead = stand_in(own, subject)
        raise MissingInputError(
            f"Which file describes the {joined(lacking)}? Give its path"
            + (f', or say "go ahead" to use {instead}.' if instead else ".")
        )
