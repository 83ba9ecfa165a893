"""The swarm's agents, and the models that they think with."""

import asyncio
import logging

from pydantic import ValidationError

from agent_mcp.config import AgentConfig, Role, Settings
from agent_mcp.disk.yaml_files import explain
from agent_mcp.errors import AgentMcpError, InputError
from agent_mcp.models import ChatModel, resolve_model
from agent_mcp.runs.spawned_agents import SpawnedAgents
from agent_mcp.runs.store import RunStore
from agent_mcp.skills import Skill

logger = logging.getLogger(__name__)

_DEFAULT_WORKER = AgentConfig(
    name="worker", description="Works the connected servers' tools, one call after another."
)


class Roster:
    """The swarm's agents, configured and spawned, and the chat model of each."""

    def __init__(self, settings: Settings, store: RunStore, skills: list[Skill]) -> None:
        self.settings = settings
        self.skills = skills
        self.default_worker: AgentConfig | None = None
        self._models: dict[str, ChatModel | None] = {}
        self._resolving = asyncio.Lock()
        self._auto_cannot_load = False
        # Two configurations that share a home must not share agents: their tools and rights differ.
        self._saved = SpawnedAgents(store.connection, f"{settings.name} {settings.source or ''}")
        self.agents = {agent.name: agent for agent in settings.startup_agents}
        for name, config in self._saved.all():
            try:
                self.agents.setdefault(name, AgentConfig.model_validate_json(config))
            except ValidationError:
                logger.warning("The stored agent %s is damaged. Spawn it again.", name)

    def add_default_worker(self) -> None:
        """Add the worker for the user's own servers. A spawned agent may take its name."""
        self.default_worker = _DEFAULT_WORKER
        self.agents.setdefault(_DEFAULT_WORKER.name, _DEFAULT_WORKER)

    def with_role(self, role: Role) -> AgentConfig | None:
        return next((agent for agent in self.agents.values() if agent.role == role), None)

    async def spawn(self, config_json: str) -> AgentConfig:
        try:
            agent = AgentConfig.model_validate_json(config_json)
        except ValidationError as error:
            faults = " ".join(message for _, message in explain(error, AgentConfig))
            raise InputError(f"The agent's config is wrong: {faults}") from None
        if agent.role == "worker" and "system_prompt" not in agent.model_fields_set:
            raise InputError("The agent's config is wrong: 'system_prompt' is missing.")
        if agent.model:
            await self.model_for(agent)
        others = [other for other in self.agents.values() if other is not self.default_worker]
        if agent.name.lower() in (other.name.lower() for other in others):
            raise InputError(f"There is already an agent named {agent.name!r}; remove it first.")
        if len(others) >= self.settings.limits.max_agents:
            raise InputError(f"The swarm is at limits.max_agents ({len(others)}).")
        self._saved.add(agent.name, agent.model_dump_json())
        self.agents[agent.name] = agent
        return agent

    def remove(self, name: str) -> None:
        if name not in self.agents:
            raise InputError(f"There is no agent named {name!r}.")
        if self.agents[name] in self.settings.startup_agents:
            raise InputError(f"{name} comes from the configuration; remove it there.")
        if self.agents[name] is self.default_worker:
            raise InputError(f"{name} is a default agent; list startup_agents to do without it.")
        self._saved.remove(name)
        del self.agents[name]
        if self.default_worker:
            self.add_default_worker()

    async def model_for(self, agent: AgentConfig | None = None) -> ChatModel | None:
        """The agent's own model, or else the swarm's. None means that code decides alone."""
        name = agent and agent.model
        if agent and agent.role == "seeker":
            name = self.settings.seeker_model or name
        name = name or self.settings.model
        if name == "none" or (name.lower() == "auto" and self._auto_cannot_load):
            return None
        async with self._resolving:
            if name not in self._models:
                self._models[name] = await resolve_model(
                    name, self.settings.model_provider, self.settings.use_init_chat_model
                )
        return self._models[name]

    async def load_model(self) -> str:
        """Load the model that `auto` chose. If it cannot load, code decides until it can.

        Returns a sentence that says so, or else nothing. A named model never gives way.
        """
        model = self._models.get(self.settings.model)
        if model is None or self.settings.model.lower() != "auto":
            return ""
        try:
            await model.load()
        except AgentMcpError as error:
            self._auto_cannot_load = True
            logger.warning(remark := f"{error} The built-in planner serves instead.")
            return remark
        self._auto_cannot_load = False
        return ""

    async def aclose(self) -> None:
        for model in filter(None, self._models.values()):
            await model.aclose()
