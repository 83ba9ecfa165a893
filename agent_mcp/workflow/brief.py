"""What authoring gives: a workflow, or the question that stands in its way."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel

from agent_mcp.runs.record import ValueSource
from agent_mcp.workflow.format import Workflow


class Brief(BaseModel):
    status: Literal["done", "needs_input"]
    workflow: dict[str, Any] | None = None
    question: str | None = None
    reading: str = ""
    """How a model read the request, where no second reader confirmed it."""
    sources: list[ValueSource] = []

    @classmethod
    def of(cls, workflow: Workflow, reading: str = "", sources: Sequence[ValueSource] = ()) -> Self:
        document = workflow.as_document()
        return cls(status="done", workflow=document, reading=reading, sources=list(sources))

    @classmethod
    def asking(cls, question: str) -> Self:
        return cls(status="needs_input", question=question)
