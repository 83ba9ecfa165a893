"""The files that a run rests on, and their hashes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from agent_mcp.disk import files, packing
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.returned_files import is_edited, returned_by, texts_in
from agent_mcp.toolbox.catalogue import Toolbox
from agent_mcp.toolbox.shared_paths import with_shared_paths
from agent_mcp.workflow.format import Workflow
from agent_mcp.workflow.references import with_inputs

ATTACHED = "attached file"


def note_files(run: Run, named: dict[str, Any], toolbox: Toolbox, from_network: bool) -> None:
    """Add the values that are files to the run's record, with the run's subject first."""
    noted = set(run.input_files.values())
    for name, value in _each_text(named):
        if "\0" in value or value in noted:
            continue
        # Even a hash would tell a client something of a file that it may not read.
        if from_network and not files.is_shared(Path(value), toolbox.settings.file_roots):
            continue
        noted.add(value)
        packing.unpack(Path(value))
        for digest in files.digests_of_existing([value]):
            run.input_files[name], run.input_hashes[name] = value, digest
    if len(run.input_files) > 1:
        subjects = {
            tool.hints.subject.parameter for tool in toolbox.tools.values() if tool.hints.subject
        }
        ordered = sorted(run.input_files, key=lambda name: name.rpartition(".")[2] not in subjects)
        run.input_files = {name: run.input_files[name] for name in ordered}


def attachments(paths: list[str]) -> dict[str, str]:
    """The paths under the names that a record gives them: "attached file 1"."""
    return {f"{ATTACHED} {number}": path for number, path in enumerate(paths, start=1)}


def files_named_in(workflow: Workflow, toolbox: Toolbox) -> dict[str, Any]:
    """Each input, and each value that a step's tool would read as a file."""
    named = dict(workflow.inputs)
    for step in workflow.steps:
        if tool := toolbox.tools.get(step.tool):
            written = {**step.arguments, **step.for_each}
            # A tool with effects may be about to write to a path that it has not declared.
            for name in tool.path_parameters if tool.hints.pure else tool.file_parameters:
                named[f"{step.id}.{name}"] = with_inputs(written.get(name), workflow.inputs)
    return named


def with_files_in_roots(workflow: Workflow, toolbox: Toolbox) -> Workflow:
    """The workflow with the whole path of each file that a client gave by a relative one."""
    inputs, steps, roots = workflow.inputs, [], toolbox.settings.file_roots
    for step in workflow.steps:
        whole = partial(with_shared_paths, toolbox.tools[step.tool], file_roots=roots)
        inputs = whole(inputs)
        given = {"arguments": whole(step.arguments), "for_each": whole(step.for_each)}
        steps.append(step.model_copy(update=given))
    return workflow.model_copy(update={"inputs": inputs, "steps": steps})


def changed_file(run: Run) -> str | None:
    """A file that the run was given, or that one of its steps returned, and that now differs."""
    for name, path in run.input_files.items():
        if files.digests_of_existing([path]) != [run.input_hashes[name]]:
            return path
    returned = dict.fromkeys(returned_by(run.steps))
    # After a crash, the files that a plan named are known only from its steps.
    for path, digest in dict(_files_read(run.steps)).items():
        if Path(path) not in returned and files.digests_of_existing([path]) not in ([], [digest]):
            return path
    # A file that was edited before the run, and given to it, may be named in a result too.
    given = set(map(Path, run.input_files.values()))
    return next((str(path) for path in returned if path not in given and is_edited(path)), None)


def changed_midway(run: Run, toolbox: Toolbox) -> str | None:
    """A file of which the record holds two versions, though no step can have changed it."""
    tools = [toolbox.tools.get(step.tool) for step in run.steps]
    if not all(tool and tool.hints.pure for tool in tools):
        return None
    first = {path: run.input_hashes[name] for name, path in run.input_files.items()}
    read = _files_read(run.current_steps)
    return next((path for path, digest in read if first.setdefault(path, digest) != digest), None)


def _files_read(steps: list[StepRecord]) -> Iterator[tuple[str, str]]:
    """The path and the digest of each file that a call was given."""
    for step in steps:
        yield from _files_read(step.steps)
        for name, joined in step.input_hashes.items():
            given, digests = list(texts_in(step.arguments.get(name))), joined.split()
            if len(given) == len(digests):
                yield from zip(given, digests, strict=True)


def _each_text(named: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The texts of a list are numbered before the parameter's name: `fuel.2.cpacs_path`."""
    for name, value in named.items():
        if isinstance(value, str):
            yield name, value
        else:
            step, dot, parameter = name.rpartition(".")
            for number, text in enumerate(texts_in(value)):
                yield f"{step}{dot}{number}.{parameter}", text
