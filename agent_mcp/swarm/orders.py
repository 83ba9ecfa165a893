"""Checking what a user asks for, and turning it into an order."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_mcp.disk import files as kept_files
from agent_mcp.disk import packing
from agent_mcp.disk.paths import expanded
from agent_mcp.disk.yaml_files import YamlDocument
from agent_mcp.errors import InputError
from agent_mcp.swarm.session import Order
from agent_mcp.toolbox.caller import Caller
from agent_mcp.toolbox.catalogue import Toolbox
from agent_mcp.toolbox.results import artifact_of, encodable
from agent_mcp.workflow.documents import read_workflow
from agent_mcp.workflow.format import Step, Workflow
from agent_mcp.workflow.gates import Targets
from agent_mcp.workflow.references import references_in

FileName = str | os.PathLike[str]
_MAX_FILES = 32
_MAX_THREAD_ID_CHARS = 200


class OrderBuilder:
    """Checks a request, a workflow or a single call, and makes an `Order` of it."""

    def __init__(self, toolbox: Toolbox, from_network: bool) -> None:
        self.max_steps = toolbox.settings.max_steps
        self.caller = Caller(toolbox, None, from_network=from_network)
        self._toolbox = toolbox
        self._settings = toolbox.settings

    def for_request(
        self,
        prompt: str,
        inputs: Mapping[str, FileName | None] | None = None,
        files: Sequence[FileName] = (),
        thread_id: str | None = None,
        *,
        may_be_empty: bool = False,
    ) -> Order:
        files = [files] if isinstance(files, str | os.PathLike) else files
        order = self._blank()
        order.request = self.checked_text(prompt, may_be_empty and order.targets is not None)
        if len(files) > _MAX_FILES or len(thread_id or "") > _MAX_THREAD_ID_CHARS:
            raise InputError(
                f"A request takes up to {_MAX_FILES} files, and a thread_id of "
                f"{_MAX_THREAD_ID_CHARS} characters."
            )
        order.inputs = {
            name: self.located(file) for name, file in (inputs or {}).items() if file is not None
        }
        order.files = [self.located(file) for file in files]
        order.thread_id = thread_id or None
        self._bind_subjects(order)
        return order

    async def for_workflow(self, document: YamlDocument, folder: Path) -> Order:
        try:
            workflow = await read_workflow(
                document, folder, self.caller.tools, self.caller.facts_in
            )
        except InputError as error:
            raise InputError(f"{error}{self._toolbox.unreachable()}") from None
        return self.for_valid_workflow(workflow, f"Workflow {workflow.name}")

    def for_valid_workflow(self, workflow: Workflow, title: str) -> Order:
        update = {"request": title, "workflow": workflow, "inputs": workflow.inputs}
        return self._blank().model_copy(update=update)

    def for_call(self, name: str, arguments: Mapping[str, Any]) -> Order:
        tool = self.caller.tool_named(name)
        files = {
            key: [self.located(str(item), must_exist=tool.hints.pure) for item in value]
            if isinstance(value, list)
            else self.located(str(value), must_exist=tool.hints.pure)
            for key, value in arguments.items()
            if key in tool.file_parameters and value is not None
        }
        values = {key: value for key, value in arguments.items() if key not in files}
        if any(references_in(values)):
            raise InputError("A value such as ${step.field} has a meaning only in a workflow.")
        step = Step(id=Step.id_for(name), tool=name, arguments=values)
        order = self.for_valid_workflow(
            Workflow(name=name, inputs=files, steps=[step]), f"Call {name}"
        )
        return order.model_copy(update={"targets": None})

    def checked_text(self, text: str, may_be_empty: bool = False) -> str:
        """The request's text, trimmed. Raises `InputError` if it is empty or too long."""
        if not text.strip() and not may_be_empty:
            raise InputError("The request is empty.")
        if len(text) > (limit := self._settings.limits.max_prompt_chars):
            raise InputError(
                f"The request has {len(text):,} characters; limits.max_prompt_chars is {limit:,}."
            )
        return encodable(text.strip())

    def located(self, file: FileName, must_exist: bool = True) -> str:
        """The absolute path of a file, or of an artifact's handle."""
        if self.caller.from_network and not artifact_of(file):
            file = kept_files.found_in_roots(os.fspath(file), self._settings.file_roots)
            kept_files.require_shared(file, self._settings.file_roots)
        if "\0" in os.fspath(file):
            raise InputError(f"{os.fspath(file)!r} is no file name.")
        try:
            path = artifact_of(file) or packing.unpack(expanded(file).resolve())
            if must_exist and not path.is_file():
                raise InputError(
                    f"{file} is a folder, not a file."
                    if path.is_dir()
                    else f"There is no file {file}."
                )
        except OSError as error:
            raise InputError(f"{file} cannot be read: {error.strerror}.") from None
        if (shown := encodable(str(path))) != str(path):
            raise InputError(
                f"The name of {shown} is not UTF-8, so no record can hold it. Rename it."
            )
        return shown

    def _blank(self) -> Order:
        settings = self._settings
        return Order(
            targets=Targets.read(settings.targets_file) if settings.targets_file else None,
            from_network=self.caller.from_network,
            max_steps=self.max_steps,
            models=settings.model_dump(include={"model", "seeker_model"}, exclude_none=True),
            servers=self._toolbox.listed_servers(),
        )

    def _bind_subjects(self, order: Order) -> None:
        """A file of a subject's own kind is the input of that name, not an attachment."""
        if not order.files:
            return
        for subject in filter(None, (tool.hints.subject for tool in self.caller.tools.values())):
            fitting = [
                file for file in order.files if Path(file).suffix.lower() in subject.suffixes
            ]
            if len(fitting) == 1 and subject.parameter not in order.inputs:
                order.inputs[subject.parameter] = fitting[0]
                order.files.remove(fitting[0])
