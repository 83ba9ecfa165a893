"""What authoring gives: a workflow, or the question that stands in its way."""

from typing import Any, Literal, Self

from pydantic import BaseModel

from agent_mcp.workflow.format import Workflow


class Brief(BaseModel):
    status: Literal["done", "needs_input"]
    workflow: dict[str, Any] | None = None
    question: str | None = None

    @classmethod
    def of(cls, workflow: Workflow) -> Self:
        return cls(status="done", workflow=workflow.as_document())

    @classmethod
    def asking(cls, question: str) -> Self:
        return cls(status="needs_input", question=question)
