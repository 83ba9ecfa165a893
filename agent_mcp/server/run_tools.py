"""The served tools beyond the contract: long runs, workflows, records and files."""

import asyncio
import base64
import json
from itertools import accumulate
from pathlib import Path
from typing import Annotated

from fastmcp import Context, FastMCP
from pydantic import Field

from agent_mcp.disk import files as kept_files
from agent_mcp.disk.yaml_files import YamlDocument
from agent_mcp.errors import InputError
from agent_mcp.runs.search import MAX_TEXT_CHARACTERS, RunSearch, find_runs
from agent_mcp.server.fitting import MOST_FOR_A_RUN, size_of
from agent_mcp.server.registration import ADDS, READS, REMOVES, register, runs_tools
from agent_mcp.server.replies import RUN_SCHEMA, USUAL_WAIT_S, Document, Replies, Reply, Wait


class RunTools:
    def __init__(self, replies: Replies) -> None:
        self._replies, self._swarm = replies, replies.swarm

    def add_to(self, server: FastMCP) -> None:
        acts = runs_tools(self._swarm.settings)
        register(server, self.start_query, acts, output_schema=RUN_SCHEMA)
        register(server, self.get_run, READS, output_schema=RUN_SCHEMA)
        register(server, self.cancel_run, ADDS, output_schema=RUN_SCHEMA)
        register(server, self.resume_run, acts, output_schema=RUN_SCHEMA)
        register(server, self.list_runs, READS)
        register(server, self.author_workflow, READS)
        register(server, self.run_workflow, acts, output_schema=RUN_SCHEMA)
        register(server, self.ask_runs, READS)
        register(server, self.upload_file, ADDS)
        register(server, self.remove_agent, REMOVES)

    async def start_query(
        self,
        context: Context,
        prompt: str,
        thread_id: str | None = None,
        files: list[str] | None = None,
    ) -> Reply:
        """As query_agent, but returns the run at once; follow it with get_run."""
        order = self._swarm.orders.for_request(prompt, files=files or (), thread_id=thread_id)
        run = self._swarm.store.get(self._swarm.runs.submit(order))
        return await self._replies.result(context, run)

    async def get_run(self, context: Context, run_id: str, wait_s: Wait = 0) -> Reply:
        """A run's status, answer, steps, gates and pictures, or the progress of one under way."""

        async def find() -> str:
            return self._swarm.store.resolve(run_id)

        follower = self._replies.follower(context, wait_s, asks_for_approval=False)
        return await self._replies.with_run(follower, find, draw=True)

    async def cancel_run(self, context: Context, run_id: str) -> Reply:
        """Stop a run and its solvers."""
        return await self._replies.result(context, await self._swarm.runs.cancel(run_id))

    async def resume_run(self, context: Context, run_id: str, wait_s: Wait = USUAL_WAIT_S) -> Reply:
        """Go on with a cancelled, interrupted or out-of-steps run. Only a person approves calls."""

        async def start() -> str:
            found = self._swarm.store.resolve(run_id)
            if not self._swarm.store.get(found).is_final and not self._swarm.has_accepted(found):
                raise InputError(f"Run {found} began elsewhere. Use `agent-mcp runs resume`.")
            self._swarm.runs.resume(found)
            return found

        return await self._replies.with_run(self._replies.follower(context, wait_s), start)

    async def list_runs(
        self,
        limit: Annotated[int, Field(ge=1, le=1000)] = 20,
        search: Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)] = "",
    ) -> list[Document]:
        """The latest runs, newest first; with `search`, those that have its words."""
        found = await asyncio.to_thread(find_runs, RunSearch(text=search), limit)
        listed = [summary.model_dump(mode="json") for summary in found.runs]
        # A client is sent each row twice: as data, and as text.
        sizes = accumulate(size_of(row) + size_of(json.dumps(row)) for row in listed)
        if (fitting := sum(size <= MOST_FOR_A_RUN for size in sizes)) < len(listed):
            raise InputError(f"That many runs do not fit in a reply. Set limit to {fitting}.")
        return listed

    async def author_workflow(self, prompt: str, files: list[str] | None = None) -> Document:
        """Write the workflow for a request, with its gates, and run nothing."""
        return (await self._swarm.brief(prompt, files=files or ())).model_dump(mode="json")

    async def run_workflow(
        self, context: Context, workflow: str | Document, wait_s: Wait = USUAL_WAIT_S
    ) -> Reply:
        """Execute a workflow, given as YAML text or as an object, with no model.

        Relative paths start from the first of file_roots. If the run is still going after
        `wait_s`, follow it with get_run.
        """
        swarm = self._swarm

        async def start() -> str:
            await swarm.toolbox.wait_for_starting()
            document = await asyncio.to_thread(_as_yaml_document, workflow)
            folder = next(iter(swarm.settings.file_roots), Path.cwd())
            order = await swarm.orders.for_workflow(document, folder)
            return swarm.runs.submit(order, "workflow")

        return await self._replies.with_run(self._replies.follower(context, wait_s), start)

    async def ask_runs(
        self, question: str, file: str | None = None, reference: str | None = None
    ) -> str:
        """Answer from the recorded runs on `file` (by default the latest run's), running nothing.

        `reference` is a CSV table to compare with.
        """
        return (await self._swarm.ask(question, file, reference)).text

    async def upload_file(
        self, name: Annotated[str, Field(max_length=120)], content_base64: str
    ) -> str:
        """Store a file on the server, and return the handle to give under `files`."""
        try:
            content = base64.b64decode("".join(content_base64.split()), validate=True)
        except ValueError:
            raise InputError("content_base64 is not base64.") from None
        return kept_files.handle_of(kept_files.keep_bytes(content, name))

    async def remove_agent(self, name: str) -> str:
        """Remove a spawned agent, and return its name."""
        self._swarm.roster.remove(name)
        return name


def _as_yaml_document(workflow: str | Document) -> YamlDocument:
    if isinstance(workflow, str):
        return YamlDocument.parse(workflow, "workflow")
    return YamlDocument.of(workflow, "workflow")
