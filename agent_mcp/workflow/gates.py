"""Verdicts, reached in code."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from agent_mcp.runs.record import GateRecord, StepRecord, value_at
from agent_mcp.workflow.format import Gate
from agent_mcp.yaml_files import Section, YamlDocument


class Targets(Section):
    """A project's standing requirements. A gate's `value` is `field` or `tool.field`."""

    conditions: str = ""
    """In plain words, for a brief with no request of its own: "1500 nmi at Mach 0.78"."""
    gates: list[Gate] = Field(min_length=1)

    @classmethod
    def read(cls, path: Path) -> "Targets":
        return YamlDocument.read(path).as_model(cls)


def judge(gate: Gate, results: Mapping[str, Any]) -> GateRecord:
    """`results` has every call of the workflow by id, with None for one that gave no result."""
    source, *path = gate.value.split(".")
    observed = {
        call: value_at(result, path)
        for call, result in results.items()
        if call.partition("[")[0] == source
    }
    return _verdict(gate, observed)


def judge_target(target: Gate, steps: Sequence[StepRecord]) -> GateRecord:
    """A target holds wherever its field appears, and fails if it appears nowhere."""
    tool, *rest = target.value.split(".")
    if named := [step for step in steps if rest and step.tool == tool]:
        return _verdict(target, {step.id: value_at(step.result, rest) for step in named})
    giving = [step for step in steps if tool in (step.result or {})]
    return _verdict(target, {step.id: value_at(step.result, [tool, *rest]) for step in giving})


def _verdict(gate: Gate, observed: dict[str, Any]) -> GateRecord:
    passed = bool(observed) and all(_holds(gate, value) for value in observed.values())
    return GateRecord(**gate.model_dump(), passed=passed, observed=observed)


def _holds(gate: Gate, value: Any) -> bool:
    # In Python True == 1, but "converged equals 1" is not what anyone measured.
    if gate.equals is not None and (
        isinstance(value, bool) != isinstance(gate.equals, bool) or value != gate.equals
    ):
        return False
    if gate.min is None and gate.max is None:
        return True
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return False
    return (gate.min is None or value >= gate.min) and (gate.max is None or value <= gate.max)
