"""The six tools that clients of asyncroscopy's agent server expect, in its exact shapes."""

import json

from fastmcp import Context, FastMCP

from agent_mcp import models
from agent_mcp.errors import AgentMcpError, InputError
from agent_mcp.runs.record import Run
from agent_mcp.server.guards import excess_in
from agent_mcp.server.registration import ADDS, READS, register, runs_tools
from agent_mcp.server.replies import Replies, Reply, Wait, what_next

_TEXT_SCHEMA = {
    "type": "object",
    "properties": {"result": {"type": "string"}},
    "required": ["result"],
    "x-fastmcp-wrap-result": True,
}


class ContractTools:
    def __init__(self, replies: Replies) -> None:
        self._replies, self._swarm = replies, replies.swarm

    def add_to(self, server: FastMCP) -> None:
        acts = runs_tools(self._swarm.settings)
        register(server, self.query_agent, acts, output_schema=_TEXT_SCHEMA)
        register(server, self.spawn_agent, ADDS)
        for method in (self.list_agents, self.list_agent_tools, self.complete):
            register(server, method, READS)
        register(server, self.set_max_steps, ADDS)

    async def query_agent(
        self,
        context: Context,
        prompt: str,
        include_transcript: bool = True,
        thread_id: str | None = None,
        files: list[str] | None = None,
        wait_s: Wait | None = None,
    ) -> Reply:
        """Answer a plain-English request with the swarm's agents and tools.

        Requests that share a `thread_id` follow on from each other. `files` are handles from
        upload_file, or paths under the server's file_roots. Give `wait_s` if you cannot wait for
        over a minute: a run that is still going by then can be followed with get_run.
        """

        async def start() -> str:
            order = self._swarm.orders.for_request(prompt, files=files or (), thread_id=thread_id)
            return self._swarm.runs.submit(order)

        follower = self._replies.follower(context, wait_s, cancels_with_call=True)
        run = await follower.follow(start)
        if not isinstance(run, Run):
            return run
        parts = [run.answer]
        if run.status == "running":
            steps = (step["message"] for step in self._replies.progress_of(run))
            parts = ["\n".join([what_next(run), *steps])]
        elif include_transcript:
            parts = ["\n".join([*run.transcript, ""]), f"FINAL ANSWER:\n{run.answer}"]
        return await self._replies.text_result(context, run, parts, draw=wait_s is not None)

    async def spawn_agent(self, context: Context, config: str) -> str:
        """Add an agent and return its name, or "" on failure, with the reason as a log message.

        `config` is JSON: name, system_prompt, and optionally tools (globs), model, description.
        """
        try:
            return (await self._swarm.roster.spawn(config)).name
        except AgentMcpError as error:
            await context.error(str(error))
            return ""

    async def list_agents(self) -> list[str]:
        """The agents' names, in order of creation."""
        return list(self._swarm.roster.agents)

    async def list_agent_tools(self) -> str:
        """The tools that the agents inherit from MCP servers, as JSON: [{"name": …}]."""
        await self._swarm.toolbox.wait_for_starting()
        await self._swarm.toolbox.reach_missing()
        inherited = [
            tool
            for tool in self._swarm.toolbox.public_tools()
            if tool.name not in self._swarm.toolbox.local_tools
        ]
        return json.dumps([{"name": tool.name} for tool in inherited])

    async def complete(self, request_json: str) -> str:
        """One reply of the chat model to OpenAI-shaped {"messages", "tools"}. Runs no tool."""
        try:
            if excess := excess_in(request_json.encode(), self._swarm.settings.limits.max_nesting):
                raise ValueError(f"it is {excess}")
            request = json.loads(request_json)
        except ValueError as error:
            return json.dumps({"error": {"message": f"request_json is not usable JSON: {error}"}})
        return json.dumps(await models.complete(self._swarm.model, request))

    async def set_max_steps(self, max_steps: int) -> int:
        """Set how many decisions the model may make in one query, and return the new limit."""
        if max_steps < 1:
            raise InputError("max_steps must be at least 1.")
        self._swarm.orders.max_steps = max_steps
        return max_steps
