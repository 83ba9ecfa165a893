"""The skill worker's turn: a harness where the skill has one, and else its prose."""

from langchain_core.messages import HumanMessage, SystemMessage

from agent_mcp.config import AgentConfig
from agent_mcp.skills import Skill
from agent_mcp.swarm.execution import run_handed_over
from agent_mcp.swarm.planner import plan_and_execute
from agent_mcp.swarm.session import Session, TurnReport
from agent_mcp.swarm.worker.loop import Worker

_PROMPT = 'Choose the skill that suits the task, as JSON: {{"skill": NAME}}.\n\n{skills}'


def prose_skills(session: Session) -> list[Skill]:
    """The skills that have no harness, which a model must follow from their text."""
    return [skill for skill in session.roster.skills if skill.spec is None]


async def apply_skill(session: Session, agent: AgentConfig) -> TurnReport | None:
    """Run the plan that was handed over, or else choose a skill for the task and apply it."""
    if work := session.ledger.handed_over:
        return await run_handed_over(session, work)
    harnessed = [tool for tool in session.caller(agent).tools.values() if tool.is_skill]
    prose = {skill.name: skill for skill in prose_skills(session)}
    model = await session.roster.model_for(agent)
    if prose and model:
        offered = {skill.name: skill.description for skill in (*prose.values(), *harnessed)}  # type: ignore[attr-defined]
        chosen = next(iter(offered))
        if len(offered) > 1:
            listing = "\n".join(f"- {name}: {description}" for name, description in offered.items())
            messages = [
                SystemMessage(_PROMPT.format(skills=listing)),
                HumanMessage(session.ledger.task),
            ]
            schema = {
                "type": "object",
                "properties": {"skill": {"enum": list(offered)}},
                "required": ["skill"],
            }
            choice = await session.journal.remember(
                session.next_decision(), lambda: model.structured(messages, schema)
            )
            chosen = choice["skill"]
        if chosen in prose:
            prompt = (
                f"{agent.system_prompt}\n\nFollow this procedure:\n\n{prose[chosen].instructions}"
            )
            return await Worker(
                session, agent.model_copy(update={"system_prompt": prompt.strip()}), model
            ).work()
    return await plan_and_execute(session, agent, harnessed)
