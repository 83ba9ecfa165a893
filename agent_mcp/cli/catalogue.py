"""The commands that list what the swarm can do."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent_mcp.cli import output
from agent_mcp.cli.options import Json, Yaml
from agent_mcp.cli.session import NO_MODEL, with_swarm

if TYPE_CHECKING:
    from agent_mcp.swarm.core import Swarm
    from agent_mcp.toolbox.spec import ToolSpec


def tools(
    name: Annotated[str | None, typer.Argument(help="Show this one's arguments.")] = None,
    yaml: Yaml = None,
    as_json: Json = False,
) -> None:
    """List the tools of every server, or one tool's arguments."""

    async def show(swarm: "Swarm") -> None:
        if name is None:
            print_tools(swarm, as_json)
        else:
            _print_tool(swarm.orders.caller.tool_named(name), as_json)

    with_swarm(yaml, show, **NO_MODEL)


def skills(yaml: Yaml = None, as_json: Json = False) -> None:
    """List the skills."""

    async def show(swarm: "Swarm") -> None:
        print_skills(swarm, as_json)

    with_swarm(yaml, show, **NO_MODEL)


def print_tools(swarm: "Swarm", as_json: bool = False) -> None:
    listed = [tool for tool in swarm.toolbox.public_tools() if not tool.is_skill]
    if as_json:
        output.print_json([_as_document(tool) for tool in listed])
    else:
        rows = [(tool.name, tool.server, tool.description.partition("\n\n")[0]) for tool in listed]
        output.print_table(("Tool", "Server", "Does"), rows)
    if down := swarm.toolbox.unreachable():
        output.note(down.strip())


def print_skills(swarm: "Swarm", as_json: bool = False) -> None:
    listed = [
        {
            "name": skill.name,
            "kind": "harness" if skill.spec else "prose",
            "description": skill.description,
        }
        for skill in swarm.usable_skills
    ]
    if as_json:
        output.print_json(listed)
    else:
        output.print_table(("Skill", "Kind", "Does"), [list(skill.values()) for skill in listed])


def _print_tool(tool: "ToolSpec", as_json: bool) -> None:
    if as_json:
        output.print_json(_as_document(tool))
        return
    output.print_markdown(f"{tool.description}\n")
    rows = [
        (
            name + ("*" if name in tool.required else ""),
            schema.get("unit", ""),
            schema.get("description", ""),
        )
        for name, schema in tool.parameters.items()
    ]
    output.print_table(("Argument", "Unit", "Meaning"), rows)


def _as_document(tool: "ToolSpec") -> dict[str, Any]:
    return {
        "name": tool.name,
        "server": tool.server,
        "description": tool.description,
        "input_schema": tool.input_schema,
        "output_schema": tool.output_schema,
    }
