"""From requirements to gates, and from gates to requirements."""

from collections.abc import Mapping, Sequence
from typing import Any

from agent_mcp.disk.yaml_files import suggestion
from agent_mcp.errors import InputError, MissingInputError
from agent_mcp.swarm.planning.draft import Reference, Requirement
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Gate


def requirement_of(target: Gate, toolset: Toolset) -> Requirement:
    """A gate as a requirement. Its value is `field` or `tool.field`; its references name tools."""
    slots, within = _results_at(target.value, target, toolset)
    bounds = target.bounds
    for side, path in target.references.items():
        (slot, *_), deeper = _results_at(path, target, toolset)
        bounds[side] = Reference(slot, deeper)
    return Requirement(target.name, dict.fromkeys(slots, bounds), within)


def _results_at(path: str, target: Gate, toolset: Toolset) -> tuple[list[Slot], str]:
    """The result fields that `field` or `tool.field` may mean, and the rest of the path."""
    keys = path.split(".")
    named = toolset.tools.get(keys[0]) if len(keys) > 1 else None
    name, *within = keys[1:] if named else keys
    tools = [named] if named else toolset.tools.values()
    slots = [s for tool in tools for s in toolset.results[tool] if s.name == name and not s.nested]
    if not slots:
        known = [slot.name for results in toolset.results.values() for slot in results]
        raise InputError(
            f"No tool gives {path}, on which the target {target.name!r} is set."
            + suggestion(path, known)
        )
    return slots, "".join(f".{key}" for key in within)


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
            bounds = {
                side: _written(bound, None if requirement.within else slot, step, steps)
                for side, bound in requirement.options[slot].items()
            }
            gate = Gate(name=name, value=f"{step}.{slot.name}{requirement.within}", **bounds)
            gates += [] if gate in gates else [gate]
    return gates


def _written(bound: Any, watched: Slot | None, step: str, steps: Mapping[str, ToolSpec]) -> Any:
    """A reference names the last step of its tool up to the watched one, or else the next."""
    if not isinstance(bound, Reference):
        return bound
    limit = bound.slot
    if watched and not bound.within and limit.is_number and limit.in_unit_of(watched, 1) != 1:
        raise MissingInputError(
            f"{watched.label} and {limit.label} are not in the same unit, so one cannot limit "
            "the other. What is the limit as a figure?"
        )
    ids = list(steps)
    place = ids.index(step) + 1
    nearest_first = [*reversed(ids[:place]), *ids[place:]]
    if source := next((other for other in nearest_first if steps[other] is limit.tool), None):
        return f"${{{source}.{limit.name}{bound.within}}}"
    raise MissingInputError(f"What is the value of {limit.label}?")
