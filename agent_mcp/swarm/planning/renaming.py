"""Giving steps other ids, so that every reference to them still holds."""

from collections.abc import Mapping
from typing import Any

from agent_mcp.workflow.format import Step
from agent_mcp.workflow.references import fill_in


def with_references_renamed(value: Any, ids: Mapping[str, str]) -> Any:
    """The value with `${old.field}` as `${new.field}`. `ids` maps old ids to new ones."""
    return fill_in(value, lambda step, path: f"${{{'.'.join([ids.get(step, step), *path])}}}")


def renamed_step(step: Step, ids: Mapping[str, str]) -> Step:
    """A copy of the step under its new id, which refers to other steps by theirs."""
    values = with_references_renamed({"arguments": step.arguments, "for_each": step.for_each}, ids)
    after = [ids.get(other, other) for other in step.after]
    return step.model_copy(update={"id": ids[step.id], "after": after, **values})
