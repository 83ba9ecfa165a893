"""Whose turn is next. A model is asked only where there is a real choice."""

import re
from typing import Any

from langchain_core.messages import HumanMessage, SystemMessage

from agent_mcp.config import AgentConfig
from agent_mcp.errors import InputError, ModelError
from agent_mcp.models import ChatModel
from agent_mcp.swarm.context import situation
from agent_mcp.swarm.seeking import unreviewed_steps
from agent_mcp.swarm.session import Session
from agent_mcp.swarm.skill_worker import prose_skills

FINISH = "FINISH"
_TOOLS_NAMED = 12
_PROMPT = """\
You are the supervisor of a team of agents. Choose who works next on the user's request.

Agents:
{agents}

Reply in JSON. "next" is an agent's name, or "FINISH" once every part of the request is done. \
"task" is the part of the request that this agent is to do, in the request's own words. \
Never give out a task that has been done."""
_ROLES = {
    "planner": "Plans and runs analyses and calculations",
    "skills": "Follows written procedures",
    "worker": "",
}


async def assign(session: Session) -> None:
    """Set the ledger's `agent` and `task`; `agent` is None when the run is over."""
    ledger = session.ledger
    agent, ledger.task = _by_rule(session) or await _by_choice(session)
    ledger.agent = agent.name if agent else None
    if len(session.roster.agents) == 1:
        return
    if agent is None:
        session.transcribe(f"Supervisor -> {FINISH}")
    else:
        session.transcribe(f"Supervisor -> {agent.name}: {ledger.task}")
        session.transcribe(f"{agent.name} assigned task: {ledger.task}")


def _by_rule(session: Session) -> tuple[AgentConfig | None, str] | None:
    ledger = session.ledger
    if ledger.reports and ledger.reports[-1].outcome == "stopped":
        return None, ""
    if ledger.refinement == "asked" and (planner := session.roster.with_role("planner")):
        return planner, "Run again with the seeker's refinements."
    if (seeker := session.roster.with_role("seeker")) and (steps := unreviewed_steps(session)):
        return (
            seeker,
            f"Review {', '.join(dict.fromkeys(step.id.partition('[')[0] for step in steps))}.",
        )
    return None


async def _by_choice(session: Session) -> tuple[AgentConfig | None, str]:
    reports, request = session.ledger.reports, session.order.request
    declined = {report.agent for report in reports if report.outcome == "declined"}
    everyone = _routable(session)
    if not everyone:
        raise InputError("The swarm has no agent to take a request. Add one with spawn_agent.")
    candidates = [agent for agent in everyone if agent.name not in declined]
    model = await session.roster.model_for()
    if not candidates or (reports and (model is None or len(everyone) == 1)):
        return None, ""
    if model is None or len(everyone) == 1:
        named = [
            agent
            for agent in candidates
            if re.search(rf"\b{re.escape(agent.name)}\b", request) and agent.model
        ]
        planners = [agent for agent in candidates if agent.role == "planner"]
        return (named or planners or candidates)[0], request
    choice = await session.journal.remember(
        session.next_decision(), lambda: _ask(model, session, everyone, candidates)
    )
    if choice["next"] == FINISH:
        return None, ""
    task = choice["task"].strip() or request
    if any(
        (report.agent, report.task.lower()) == (choice["next"], task.lower()) for report in reports
    ):
        raise ModelError(
            f"The supervisor gave {choice['next']} a task that it had already done, so the "
            "run was ended there."
        )
    if (agent := session.roster.agents.get(choice["next"])) is None:
        raise InputError(f"The agent {choice['next']} was removed during the run.")
    return agent, task


def _routable(session: Session) -> list[AgentConfig]:
    # Skills with a harness are steps of the planner's workflows, so only prose calls for a choice.
    needs_skills = session.roster.with_role("planner") is None or prose_skills(session)
    return [
        agent
        for agent in session.roster.agents.values()
        if agent.role != "seeker" and (agent.role != "skills" or needs_skills)
    ]


async def _ask(
    model: ChatModel, session: Session, everyone: list[AgentConfig], candidates: list[AgentConfig]
) -> dict[str, Any]:
    listing = "\n".join(f"- {agent.name}: {_describe(agent, session)}" for agent in everyone)
    # Finishing before anyone has worked would answer from nothing.
    choices = [agent.name for agent in candidates] + ([FINISH] if session.ledger.reports else [])
    schema = {
        "type": "object",
        "properties": {"next": {"enum": choices}, "task": {"type": "string", "maxLength": 600}},
        "required": ["next", "task"],
    }
    messages = [
        SystemMessage(_PROMPT.format(agents=listing)),
        HumanMessage(situation(session, 400)),
    ]
    return await model.structured(messages, schema)


def _describe(agent: AgentConfig, session: Session) -> str:
    purpose = agent.description or _ROLES[agent.role] or agent.system_prompt[:300]
    if agent.role == "skills":
        names = [f"{skill.name} ({skill.description[:120]})" for skill in prose_skills(session)]
    else:
        names = list(session.caller(agent).tools)
    more = f" and {len(names) - _TOOLS_NAMED} more" if len(names) > _TOOLS_NAMED else ""
    return (
        f"{' '.join(purpose.split()).rstrip('.')}. Has: "
        f"{', '.join(names[:_TOOLS_NAMED]) or 'no tools'}{more}."
    )
