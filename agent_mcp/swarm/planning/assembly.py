"""Completing a draft as a valid workflow, whichever planner wrote it."""

import itertools
from collections.abc import Iterator
from typing import Any

from agent_mcp.swarm.planning.draft import Call, Draft, Reference, Requirement
from agent_mcp.swarm.planning.own_data import keep_own_data
from agent_mcp.swarm.planning.prerequisites import in_running_order
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.requirements import gates_for, requirement_of
from agent_mcp.swarm.planning.shared_values import leave_deferred_values, spread
from agent_mcp.swarm.planning.steps import MOST_STEPS, step_name, steps_for
from agent_mcp.swarm.planning.toolset import Toolset
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.format import Workflow
from agent_mcp.workflow.references import references_in

WrittenCall = tuple[str, dict[str, Any]]
"""A tool's name, and its literal arguments."""


async def assemble(draft: Draft, request: PlanRequest, toolset: Toolset) -> Workflow:
    """The draft as a workflow, with the project's targets and every prerequisite.

    Raises MissingInputError, with the question, where the draft cannot be completed.
    """
    inputs = {name: paths[0] for name, paths in draft.files.items() if len(paths) == 1}
    compared = {name: paths for name, paths in draft.files.items() if len(paths) > 1}
    calls = required_calls(draft, request, toolset)
    if len(calls) <= MOST_STEPS:
        calls = spread(calls, toolset)
        leave_deferred_values(calls, toolset)
        for call in calls:
            call.values |= {n: paths for n, paths in compared.items() if n in call.tool.parameters}
        calls = await in_running_order(calls, request, toolset, draft.excluded, inputs)
        await keep_own_data(calls, request, draft.files)
    steps = steps_for(calls, inputs, toolset)
    taken = {name for call in calls for name in call.tool.parameters}
    return Workflow(
        name="-".join(dict.fromkeys(step_name(call.tool, toolset) for call in calls))[:60],
        inputs={name: value for name, value in inputs.items() if name in taken},
        steps=steps,
        gates=gates_for(
            _requirements(draft, request, toolset),
            {step.id: toolset.tools[step.tool] for step in steps},
        ),
    )


def _requirements(draft: Draft, request: PlanRequest, toolset: Toolset) -> list[Requirement]:
    return [*draft.requirements, *(requirement_of(target, toolset) for target in request.targets)]


def required_calls(draft: Draft, request: PlanRequest, toolset: Toolset) -> list[Call]:
    """The draft's calls, and one for each result that a gate reads and none of them gives."""
    calls = [call.copy() for call in draft.calls]

    def add_one_of(tools: list[ToolSpec]) -> None:
        givers = [tool for tool in tools if tool not in draft.excluded]
        if givers and not any(call.tool in givers for call in calls):
            planned = toolset.with_prerequisites(call.tool for call in calls)
            giver = min(givers, key=lambda tool: (tool not in planned, tool.is_skill))
            calls.append(Call(giver, phase=max((call.phase for call in calls), default=0)))

    for requirement in _requirements(draft, request, toolset):
        add_one_of([slot.tool for slot in requirement.options])
        for slot, bounds in requirement.options.items():
            for bound in bounds.values():
                if isinstance(bound, Reference) and any(c.tool is slot.tool for c in calls):
                    add_one_of([bound.slot.tool])
    return calls


def calls_in(workflow: Workflow) -> Iterator[WrittenCall]:
    """Each call that the workflow makes, with `for_each` expanded and references left out."""
    for step in workflow.steps:
        literals = {
            n: value for n, value in step.arguments.items() if not any(references_in(value))
        }
        for point in itertools.product(*step.for_each.values()):
            yield step.tool, literals | dict(zip(step.for_each, point, strict=True))
