"""The LangGraph graph: the supervisor at the hub, and one node for each kind of agent."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command
from opentelemetry import trace

from agent_mcp.config import AgentConfig
from agent_mcp.errors import AgentMcpError, InputError
from agent_mcp.runs.record import INTERRUPTIONS
from agent_mcp.swarm import execution, planner, seeker_turn, skill_worker, supervisor
from agent_mcp.swarm.answers import transcribed
from agent_mcp.swarm.session import Interrupted, RunState, Session, TurnReport, saved_state
from agent_mcp.swarm.worker.loop import Worker

Turn = Callable[[Session, AgentConfig], Awaitable[TurnReport | None]]

_SUPERVISOR = "supervisor"
_tracer = trace.get_tracer("agent_mcp")


class GraphState(TypedDict):
    """All else that the nodes share is in the session, which is the graph's context."""

    next_node: str


async def _planner_turn(session: Session, agent: AgentConfig) -> TurnReport | None:
    if session.ledger.refinement == "asked":
        return await execution.refine(session, agent)
    return await planner.plan_and_execute(
        session, agent, list(session.caller(agent).tools.values())
    )


async def _worker_turn(session: Session, agent: AgentConfig) -> TurnReport:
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
    "seeker": seeker_turn.review_results,
}


def _stopped_by(error: AgentMcpError, agent: str, session: Session) -> TurnReport:
    session.transcribe(f"[{agent}] {error}")
    return TurnReport(
        agent=agent,
        task=session.ledger.task,
        outcome="stopped",
        reason=str(error),
        error_kind=error.kind,
    )


async def _hand_on(session: Session) -> GraphState:
    """Where the supervisor's rules leave it no choice, its node is passed by."""
    if await supervisor.assign_by_rule(session):
        return _assigned(session)
    return _saved(session, _SUPERVISOR)


def _assigned(session: Session) -> GraphState:
    agent = session.roster.agents.get(session.ledger.agent or "")
    return _saved(session, agent.role if agent else END)


def _saved(session: Session, next_node: str) -> GraphState:
    """One node runs at a time, and one that is run again meets its work in the journal."""
    state = RunState(ledger=session.ledger, next_node=next_node)
    session.journal.record_state(state.model_dump_json())
    return {"next_node": next_node}


def _go_on(state: GraphState) -> Command[str]:
    return Command(update=state, goto=state["next_node"])


async def _supervise(state: GraphState, runtime: Runtime[Session]) -> Command[str]:
    session = runtime.context
    try:
        await supervisor.assign_by_choice(session)
    except AgentMcpError as error:
        session.ledger.reports.append(_stopped_by(error, "Supervisor", session))
        return _go_on(await _hand_on(session))
    return _go_on(_assigned(session))


async def _take_turn(state: GraphState, runtime: Runtime[Session]) -> Command[str]:
    session = runtime.context
    ledger = session.ledger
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
        if report.outcome == "stopped" and report.error_kind in INTERRUPTIONS:
            raise Interrupted
    # After a failure the model's account may paper over it, so it is not passed on.
    if report and report.text and report.outcome != "stopped":
        # The steps only serve to tell a name with digits from a figure.
        steps = session.steps() if any(map(str.isdigit, report.text)) else []
        so_far = session.run.model_copy(update={"steps": steps})
        session.transcribe(f"[{name}] {transcribed(report.text, so_far)}")
    return _go_on(await _hand_on(session))


@cache
def _entered_at(first: str) -> CompiledStateGraph[GraphState, Session]:
    """The graph, with its input led straight to one node. A step from START would slow each run."""
    graph = StateGraph(GraphState, context_schema=Session)
    anywhere = (_SUPERVISOR, *_TURNS, END)
    graph.add_edge(START, first)
    graph.add_node(_SUPERVISOR, _supervise, destinations=anywhere)
    for role in _TURNS:
        graph.add_node(role, _take_turn, destinations=anywhere)
    compiled = graph.compile(checkpointer=False)
    return compiled.copy({"input_channels": compiled.nodes[first].triggers[0]})


async def run_agents(session: Session) -> None:
    """Carry the request out, from its saved state if it has one."""
    if saved := saved_state(session.journal):
        session.ledger = saved.ledger
    start = GraphState(next_node=saved.next_node) if saved else await _hand_on(session)
    if start["next_node"] == END:
        return
    # A decision costs at most a turn and a review, each with the supervisor's step.
    limits: RunnableConfig = {"recursion_limit": 4 * session.order.max_steps + 10}
    # The nodes leave their work in the session, so nothing is streamed.
    graph = _entered_at(start["next_node"])
    async for _ in graph.astream(start, limits, context=session, stream_mode=[]):
        pass
