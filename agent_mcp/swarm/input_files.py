"""The files that a run rests on, and their hashes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent_mcp import files
from agent_mcp.runs.record import Run
from agent_mcp.toolbox.catalogue import Toolbox
from agent_mcp.workflow.format import Workflow

ATTACHED = "attached file"


def note_files(run: Run, named: dict[str, Any], toolbox: Toolbox, from_network: bool) -> None:
    """Add the values that are files to the run's record, with the run's subject first."""
    for name, value in named.items():
        if not isinstance(value, str) or "\0" in value or value in run.input_files.values():
            continue
        # Even a hash would tell a client something of a file that it may not read.
        if from_network and not files.is_shared(Path(value), toolbox.settings.file_roots):
            continue
        for digest in files.digests_of_existing([value]):
            run.input_files[name], run.input_hashes[name] = value, digest
    if len(run.input_files) > 1:
        subjects = {
            tool.hints.subject.parameter for tool in toolbox.tools.values() if tool.hints.subject
        }
        ordered = sorted(run.input_files, key=lambda name: name.rpartition(".")[2] not in subjects)
        run.input_files = {name: run.input_files[name] for name in ordered}


def attachments(paths: list[str]) -> dict[str, str]:
    return {f"{ATTACHED} {number}": path for number, path in enumerate(paths, start=1)}


def files_named_in(workflow: Workflow, toolbox: Toolbox) -> dict[str, Any]:
    def in_steps() -> Iterator[tuple[str, Any]]:
        for step in workflow.steps:
            tool = toolbox.tools.get(step.tool)
            for name in tool.file_parameters if tool else ():
                yield f"{step.id}.{name}", step.arguments.get(name)

    return {**workflow.inputs, **dict(in_steps())}


def changed_file(run: Run) -> str | None:
    for name, path in run.input_files.items():
        if files.digests_of_existing([path]) != [run.input_hashes[name]]:
            return path
    return None
