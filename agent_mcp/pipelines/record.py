"""What is asked of the sandbox, and what is kept of every attempt."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, is_dataclass
from datetime import datetime
from enum import Enum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Status = Literal["success", "validation_failed", "execution_failed", "timeout"]
Backend = Literal["scipy", "openturns"]


@dataclass(frozen=True)
class Limits:
    time_s: float = 60
    memory_bytes: int = 2_000_000_000
    output_bytes: int = 1_000_000
    """For each of what the code prints, its results, and the files in its scratch folder."""


@dataclass(frozen=True)
class Request:
    code: str
    inputs: dict[str, Any]
    backend: Backend
    limits: Limits


class _Record(BaseModel):
    """Reads as `record.status` and as `record["status"]`."""

    model_config = ConfigDict(ser_json_inf_nan="null")

    def __getitem__(self, name: str) -> Any:
        return self.to_dict()[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.to_dict().get(name, default)

    def keys(self) -> list[str]:
        return list(type(self).model_fields)

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class CheckedConstraint(_Record):
    name: str
    relation: Literal[">=", "<=", "=="]
    bound: float
    value: float
    active: bool


class Optimum(_Record):
    backend: Backend
    objective: str
    objective_value: float
    design: dict[str, float]
    constraints: list[CheckedConstraint]
    evaluations: int


class Loop(_Record):
    steps: list[str]
    iterations: int


class Outcome(_Record):
    status: Status
    outputs: dict[str, Any] = {}
    """Every computed variable, and the design variables of an optimum. Empty unless `success`."""
    error: str | None = None
    units: dict[str, str] = {}
    optimum: Optimum | None = None
    loops: list[Loop] = []
    warnings: list[str] = []
    printed: str = ""


class Attempt(Outcome):
    code: str
    prompt: str | None = None
    reply: str | None = None
    seconds: float = 0


class PipelineRecord(Outcome):
    """The last attempt's outcome and code, with the trail that led to it."""

    code: str
    task: str | None
    inputs: dict[str, Any]
    attempts: list[Attempt]
    limits: Limits
    isolation: str
    versions: dict[str, str]
    created_at: datetime
    record_path: str


def as_json(value: Any) -> Any:
    """Sets become sorted lists, arrays lists, and dataclasses objects."""
    if isinstance(value, Enum):
        return as_json(value.value)
    if hasattr(value, "tolist"):
        return as_json(value.tolist())
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        return as_json(asdict(value))
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, set | frozenset):
        items = [as_json(item) for item in value]
        try:
            return sorted(items)
        except TypeError:
            return sorted(items, key=json.dumps)
    return repr(value)
