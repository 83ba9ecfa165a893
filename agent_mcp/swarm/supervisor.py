"""Whose turn is next. A model is asked only where there is a real choice."""

import re
from typing import Any

from langchain_core.messages import HumanMessage, SystemMessage

from agent_mcp.config import AgentConfig
from agent_mcp.errors import InputError, MissingInputError, ModelError
from agent_mcp.models import ChatModel
from agent_mcp.runs.fields import study_of
from agent_mcp.runs.record import UNUSABLE
from agent_mcp.swarm.context import situation
from agent_mcp.swarm.seeker_turn import unreviewed_steps
from agent_mcp.swarm.session import Session
from agent_mcp.swarm.skill_worker import prose_skills

Assignment = tuple[AgentConfig | None, str]
"""An agent and its task; no agent when the run is over."""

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


async def assign_by_rule(session: Session) -> bool:
    """Set the ledger's `agent` and `task` by rule. Returns False if a model must choose."""
    await _pass_on_what_was_given_up(session)
    if given_up := session.ledger.given_up:
        stand_ins = await _stand_ins(session)
        if len(stand_ins) > 1 and await session.roster.model_for():
            return False
        _assign(session, stand_ins[0], given_up.task)
        return True
    assignment = _what_must_follow(session) or await _only_choice(session)
    if assignment:
        _assign(session, *assignment)
    return assignment is not None


async def assign_by_choice(session: Session) -> None:
    """Set the ledger's `agent` and `task` as the model chooses."""
    _assign(session, *await _by_choice(session))


async def _pass_on_what_was_given_up(session: Session) -> None:
    """Set the ledger's `given_up` if the planner has just left a task that another may try."""
    ledger = session.ledger
    ledger.given_up = None
    planner = session.roster.agents.get(ledger.agent or "")
    if not ledger.reports or ledger.next_turn or planner is None or planner.role != "planner":
        return
    report = ledger.reports[-1]
    asks = report.outcome == "stopped" and report.error_kind == MissingInputError.kind
    # A tool's own question comes as a failed step, and no other agent could answer it either.
    has_failed = any(step.error for step in session.steps())
    if (
        report.agent == planner.name
        and (asks or report.outcome == "declined")
        and not (report.for_user or has_failed)
        and await _stand_ins(session)
    ):
        ledger.given_up = report
        ledger.reports[-1] = report.model_copy(update={"outcome": "declined", "was_question": asks})
        session.transcribe(f"[{planner.name}] {report.reason}")


async def _stand_ins(session: Session) -> list[AgentConfig]:
    """The workers that could try a task in the planner's place."""
    return [
        agent
        for agent in _not_declined(list(session.roster.agents.values()), session)
        if agent.role == "worker"
        and session.caller(agent).tools
        and await session.roster.model_for(agent)
    ]


def _assign(session: Session, agent: AgentConfig | None, task: str) -> None:
    ledger = session.ledger
    ledger.task = task
    ledger.agent = agent.name if agent else None
    if len(session.roster.agents) == 1:
        return
    if agent is None:
        session.transcribe(f"Supervisor -> {FINISH}")
    else:
        session.transcribe(f"Supervisor -> {agent.name}: {ledger.task}")
        session.transcribe(f"{agent.name} assigned task: {ledger.task}")


def _what_must_follow(session: Session) -> Assignment | None:
    ledger = session.ledger
    stopped = [report for report in ledger.reports[-1:] if report.outcome == "stopped"]
    # An unusable result still goes to the seeker, whose refinement may replace it.
    if stopped and stopped[0].error_kind != UNUSABLE:
        return None, ""
    if ledger.next_turn:
        (name, task), ledger.next_turn = ledger.next_turn, None
        if name not in session.roster.agents:
            raise InputError(f"The agent {name} was removed during the run.")
        return session.roster.agents[name], task
    if ledger.refinement == "asked" and (planner := session.roster.with_role("planner")):
        return planner, "Run again with the seeker's refinements."
    if (seeker := session.roster.with_role("seeker")) and (steps := unreviewed_steps(session)):
        return seeker, f"Review {', '.join(dict.fromkeys(map(study_of, steps)))}."
    return (None, "") if stopped else None


async def _only_choice(session: Session) -> Assignment | None:
    everyone, request = _routable(session), session.order.request
    if not everyone:
        return None
    candidates = _not_declined(everyone, session)
    if candidates and len(everyone) > 1 and await session.roster.model_for():
        return None
    if not candidates or session.ledger.reports:
        return None, ""
    named = [
        agent
        for agent in candidates
        if agent.model and re.search(rf"\b{re.escape(agent.name)}\b", request)
    ]
    planners = [agent for agent in candidates if agent.role == "planner"]
    return (named or planners or candidates)[0], request


async def _by_choice(session: Session) -> Assignment:
    reports, request = session.ledger.reports, session.order.request
    given_up, model = session.ledger.given_up, await session.roster.model_for()
    everyone = await _stand_ins(session) if given_up else _routable(session)
    if not everyone or model is None:
        raise InputError("The swarm has no agent to take a request. Add one with spawn_agent.")
    choice = await session.journal.remember(
        session.next_decision(), lambda: _ask(model, session, everyone)
    )
    if choice["next"] == FINISH:
        return None, ""
    task = given_up.task if given_up else choice["task"].strip() or request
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
        if agent.role != "seeker"
        and (agent.role != "skills" or needs_skills)
        # It only stands in for the planner, so it is no reason to ask a model who goes first.
        and agent is not session.roster.default_worker
    ]


def _not_declined(agents: list[AgentConfig], session: Session) -> list[AgentConfig]:
    declined = {
        report.agent
        for report in session.ledger.reports
        if report.outcome == "declined" and not report.was_question
    }
    return [agent for agent in agents if agent.name not in declined]


async def _ask(model: ChatModel, session: Session, everyone: list[AgentConfig]) -> dict[str, Any]:
    candidates = _not_declined(everyone, session)
    listing = "\n".join(f"- {agent.name}: {_describe(agent, session)}" for agent in everyone)
    # Finishing before anyone has worked would answer from nothing.
    may_finish = session.ledger.reports and not session.ledger.given_up
    choices = [agent.name for agent in candidates] + ([FINISH] if may_finish else [])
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
