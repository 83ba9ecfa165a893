"""From requirements to gates, and from a project's gates to requirements."""

from collections.abc import Mapping, Sequence

from agent_mcp.errors import InputError, MissingInputError
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.reading import Reading, Requirement
from agent_mcp.swarm.planning.tokens import Token
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Gate
from agent_mcp.yaml_files import suggestion


def requirement_of(gate: Gate, catalogue: Catalogue) -> Requirement:
    """For a gate whose value is `field` or `tool.field`."""
    path = gate.value.split(".")
    named = catalogue.tools.get(path[0]) if len(path) > 1 else None
    name, *within = path[1:] if named else path
    tools = [named] if named else catalogue.tools.values()
    slots = [
        s for tool in tools for s in catalogue.results[tool] if s.name == name and not s.nested
    ]
    limits = gate.model_dump(include={"min", "max", "equals"}, exclude_none=True)
    token = Token("term", gate.value, 0, 0, spent=True)
    return Requirement(
        token, gate.name, dict.fromkeys(slots, limits), within="".join(f".{key}" for key in within)
    )


def add_targets(reading: Reading, targets: Sequence[Gate], catalogue: Catalogue) -> None:
    """Make a project's gates requirements of the request, as if each were a last sentence."""
    for target in targets:
        requirement = requirement_of(target, catalogue)
        if not requirement.options:
            known = [slot.name for slots in catalogue.results.values() for slot in slots]
            raise InputError(
                f"No tool gives {target.value}, on which the target {target.name!r} is set."
                + suggestion(target.value, known)
            )
        token = requirement.token
        token.start = token.end = last = len(reading.text) + 1
        token.sentence = token.turn = token.stage = token.clause = token.segment = last
        reading.tokens.append(token)
        reading.targets.append(requirement)


def gates_for(requirements: Sequence[Requirement], steps: Mapping[str, ToolSpec]) -> list[Gate]:
    """A gate on every step that gives the required result."""
    gates: list[Gate] = []
    for requirement in requirements:
        slots = {slot.tool: slot for slot in reversed(requirement.options)}
        giving = {step: slots[tool] for step, tool in steps.items() if tool in slots}
        if not giving:
            raise MissingInputError(
                f'No step of this plan gives a single value for "{requirement.name}". '
                "Which result should I check?"
            )
        for step, slot in giving.items():
            name = requirement.name if len(giving) == 1 else f"{requirement.name} ({step})"
            value = f"{step}.{slot.name}{requirement.within}"
            gate = Gate(name=name, value=value, **requirement.options[slot])
            gates += [] if gate in gates else [gate]
    return gates
