"""The tools that run inside the swarm: skills with a harness, and the pipeline writer."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from agent_mcp.models import ChatModel
from agent_mcp.skills import Skill, usable_skills
from agent_mcp.toolbox.catalogue import Call, LocalTool
from agent_mcp.toolbox.spec import ToolSpec


def own_tools(
    skills: list[Skill], model: ChatModel | None, upstream: Mapping[str, ToolSpec]
) -> list[LocalTool]:
    """The skills whose tools are all `upstream`, and with a model the pipeline writer."""
    tools = [
        LocalTool(skill.spec, skill.run, skill.calls)
        for skill in usable_skills(skills, upstream)
        if skill.spec
    ]
    if model:
        # Here, so that a swarm with no model starts without it.
        from agent_mcp.pipelines import tool as pipeline_tool

        tools.append(LocalTool(pipeline_tool.SPEC, partial(_write_and_solve, model)))
    return tools


async def _write_and_solve(
    model: ChatModel, arguments: dict[str, Any], _call: Call
) -> dict[str, Any]:
    from agent_mcp.pipelines import tool as pipeline_tool

    return await pipeline_tool.solve(arguments, partial(reply_to, model))


async def reply_to(model: ChatModel, prompt: str) -> str:
    from langchain_core.messages import HumanMessage

    return (await model.chat([HumanMessage(prompt)])).text
