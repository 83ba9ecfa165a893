"""Giving the user's files to the parameters that are declared to take them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from agent_mcp.swarm.model_planner.faults import PlanFaultError
from agent_mcp.swarm.planning.draft import Draft
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.subjects import stand_in, undescribed
from agent_mcp.workflow.format import Workflow

_FILE_NAME = re.compile(
    r"""["'“](?P<quoted>[^"'“”\n]{1,300}\.[A-Za-z]\w{1,4})["'”]"""
    r"|(?<![\w~./\\:-])(?P<plain>[\w~./\\:-]{1,300}\.[A-Za-z]\w{1,4})\b"
)
_WRITTEN_TO = re.compile(r"(?i)(?<![a-z])(?:out|dest|target|sav|writ|export)")


def bind_files(
    draft: Draft, request: PlanRequest, parameters: Sequence[Slot], before: Workflow | None = None
) -> None:
    """Give the request's files to the draft. `before` is the stage of the plan that has just run.

    A subject's file is an input, for every step. Any other goes to its own call alone, since
    another tool's parameter of the same name may be a file that it writes.
    """
    slots = [slot for slot in parameters if slot.is_file]
    subjects = {slot.name for slot in slots if _is_a_subject(slot)}
    last = before or request.last_workflow
    kept = {name: path for name, path in (last.inputs if last else {}).items() if name in subjects}
    standing = request.inputs | kept if before else kept | request.inputs
    draft.files = {name: [path] for name, path in standing.items()}
    written = {name for call in draft.calls for name in call.values}
    placed = [value for call in draft.calls for values in call.values.values() for value in values]
    found: dict[str, list[str]] = defaultdict(list)
    for path in dict.fromkeys([*_named_in(request), *request.files]):
        takers = {slot.name for slot in _takers(slots, path, request)}
        if path not in placed and len(takers) == 1 and takers.isdisjoint(written):
            found[takers.pop()].append(path)
    for name, paths in found.items():
        if before and name in kept:
            continue
        if len(paths) > 1:
            raise PlanFaultError(
                f"Which file is meant: {joined([PurePath(path).name for path in paths], 'or')}?",
                f"Give {name} one of them, or a list of those to compare.",
            )
        tools = {slot.tool for slot in _takers(slots, paths[0], request)}
        own = [call for call in draft.calls if call.tool in tools and name not in subjects]
        for call in own:
            call.values[name] = paths
        draft.files |= {} if own else {name: paths}
    for name in subjects & written:
        first, *others = (c.values.get(name) for c in draft.calls if name in c.values)
        if (
            first
            and all(isinstance(path, str) for path in first)
            and others == [first] * len(others)
        ):
            draft.files[name] = first
            for call in draft.calls:
                call.values.pop(name, None)


def is_an_input(name: str, request: PlanRequest, parameters: Sequence[Slot]) -> bool:
    """Whether these words are the name of a file that was supplied, or that a parameter takes."""
    paths = [PurePath(str(path)) for path in (*request.files, *request.inputs.values())]
    supplied = (each for path in paths for each in (path.name, path.stem))
    is_named = name in _named_in(request)
    return name in supplied or (is_named and bool(_takers(parameters, name, request)))


def unused_files(draft: Draft, request: PlanRequest) -> list[str]:
    """The supplied files that the request names, and that no step reads."""
    lists = [
        *draft.files.values(),
        *(values for call in draft.calls for values in call.values.values()),
    ]
    used = {str(path) for paths in lists for path in paths}
    return [
        PurePath(path).name
        for path in _named_in(request)
        if path in request.files and path not in used
    ]


def undescribed_subjects(draft: Draft, text: str, parameters: Sequence[Slot]) -> Iterator[str]:
    """A question where the request names a subject, such as an aircraft, that has no file."""
    subjects = {
        slot.tool.hints.subject.parameter: slot.tool.hints.subject
        for slot in parameters
        if slot.tool.hints.subject
    }
    text = _FILE_NAME.sub("", text)
    for parameter, subject in subjects.items():
        paths = [
            *draft.files.get(parameter, []),
            *(p for call in draft.calls for p in call.values.get(parameter, [])),
        ]
        named = [found[0] for each in subject.name_patterns for found in re.finditer(each, text)]
        if lacking := undescribed(named, paths, subject):
            instead = stand_in(paths, subject)
            otherwise = f" Without one, I would use {instead}." if instead else ""
            yield f"Which file describes the {joined(lacking)}?{otherwise}"


def _named_in(request: PlanRequest) -> Iterator[str]:
    """Each file name in the text, as the path of the supplied file if there is one."""
    for found in _FILE_NAME.finditer(request.text):
        yield request.path_of(found["quoted"] or found["plain"])


def _is_a_subject(slot: Slot) -> bool:
    return slot.tool.hints.subject is not None and slot.tool.hints.subject.parameter == slot.name


def _takers(parameters: Sequence[Slot], path: str, request: PlanRequest) -> list[Slot]:
    """Those that declare its type; or else, for the one file named, those that must read a file."""
    slots = [slot for slot in parameters if slot.is_file]
    if declared := [slot for slot in slots if _takes(slot, path)]:
        return declared
    lacking = (slot for slot in slots if slot.is_required and slot.name not in request.inputs)
    read = (slot for slot in lacking if not _WRITTEN_TO.search(f"{slot.name} {slot.description}"))
    return [slot for slot in read if not _is_a_subject(slot) and {*_named_in(request)} == {path}]


def _takes(slot: Slot, path: str) -> bool:
    if (subject := slot.tool.hints.subject) and _is_a_subject(slot):
        return PurePath(path).suffix.lower() in subject.suffixes
    return slot.names_the_type_of(path)
