"""The LangGraph graph: the supervisor at the hub, and one node for each kind of agent."""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command
from opentelemetry import trace

from agent_mcp.config import AgentConfig
from agent_mcp.errors import AgentMcpError, InputError
from agent_mcp.swarm import planner, seeking, skill_worker, supervisor
from agent_mcp.swarm.answers import strip_unsupported
from agent_mcp.swarm.session import Ledger, Report, Session
from agent_mcp.swarm.worker import Worker

Turn = Callable[[Session, AgentConfig], Awaitable[Report | None]]

_tracer = trace.get_tracer("agent_mcp")


class State(TypedDict):
    ledger: str


class _Checkpoints(SqliteSaver):
    """Writes from the event loop: a write to the WAL costs less than a hop to a thread."""

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self.get_tuple(config)

    async def aput(self, *arguments: Any, **named: Any) -> RunnableConfig:
        return self.put(*arguments, **named)

    async def aput_writes(self, *arguments: Any, **named: Any) -> None:
        self.put_writes(*arguments, **named)


async def _planner_turn(session: Session, agent: AgentConfig) -> Report:
    if session.ledger.refinement == "asked":
        return await planner.refine(session, agent)
    return await planner.plan_and_execute(
        session, agent, list(session.caller(agent).tools.values())
    )


async def _worker_turn(session: Session, agent: AgentConfig) -> Report:
    model = await session.roster.model_for(agent)
    if model is None:
        raise InputError(
            f"The agent {agent.name} needs a chat model. Run `agent-mcp setup`, or name one with "
            "--model or `model:`."
        )
    return await Worker(session, agent, model).work()


_TURNS: dict[str, Turn] = {
    "planner": _planner_turn,
    "worker": _worker_turn,
    "skills": skill_worker.apply_skill,
    "seeker": seeking.review_results,
}


def _stopped_by(error: AgentMcpError, agent: str, session: Session) -> Report:
    session.transcribe(f"[{agent}] {error}")
    return Report(
        agent=agent,
        task=session.ledger.task,
        outcome="stopped",
        reason=str(error),
        error_kind=error.kind,
    )


async def _supervise(state: State, runtime: Runtime[Session]) -> Command[str]:
    session = runtime.context
    session.ledger = Ledger.model_validate_json(state["ledger"])
    try:
        await supervisor.assign(session)
    except AgentMcpError as error:
        session.ledger.reports.append(_stopped_by(error, "Supervisor", session))
        await supervisor.assign(session)
    agent = session.roster.agents.get(session.ledger.agent or "")
    return Command(
        update={"ledger": session.ledger.model_dump_json()}, goto=agent.role if agent else END
    )


async def _take_turn(state: State, runtime: Runtime[Session]) -> State:
    session = runtime.context
    ledger = session.ledger = Ledger.model_validate_json(state["ledger"])
    name = ledger.agent or ""
    try:
        if (agent := session.roster.agents.get(name)) is None:
            raise InputError(f"The agent {name} was removed during the run.")
        with _tracer.start_as_current_span(f"agent {name}"):
            report = await _TURNS[agent.role](session, agent)
    except AgentMcpError as error:
        report = _stopped_by(error, name, session)
    if report:
        ledger.reports.append(report)
    if report and report.text:
        so_far = session.run.model_copy(update={"steps": session.steps(), "gates": ledger.gates})
        session.transcribe(
            f"[{name}] {strip_unsupported(report.text, so_far, session.toolbox.public_tools())}"
        )
    return {"ledger": ledger.model_dump_json()}


class SwarmGraph:
    def __init__(self, connection: sqlite3.Connection) -> None:
        graph = StateGraph(State, context_schema=Session)
        graph.add_node("supervisor", _supervise, destinations=(*_TURNS, END))
        graph.add_edge(START, "supervisor")
        for role in _TURNS:
            graph.add_node(role, _take_turn)
            graph.add_edge(role, "supervisor")
        self._checkpoints = _Checkpoints(connection)
        self._graph = graph.compile(checkpointer=self._checkpoints)

    async def run(self, session: Session) -> None:
        """Carry the request out, from its last checkpoint if it has one."""
        config: RunnableConfig = {
            "configurable": {"thread_id": session.run.run_id},
            # A decision costs at most a turn and a review, each with the supervisor's step.
            "recursion_limit": 4 * session.order.max_steps + 10,
        }
        resuming = self._checkpoints.get_tuple(config) is not None
        start: State | None = None if resuming else {"ledger": session.ledger.model_dump_json()}
        state = await self._graph.ainvoke(start, config, context=session, durability="sync")
        session.ledger = Ledger.model_validate_json(state["ledger"])

    def forget(self, run_id: str) -> None:
        self._checkpoints.delete_thread(run_id)
