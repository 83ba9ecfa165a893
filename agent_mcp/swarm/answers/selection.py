"""Which of a step's values a request asks for, an answer shows, and an explanation may need."""

import math
from typing import Any

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, declares_results, is_number
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.naming import is_named_in, keys


class Selection:
    def __init__(self, request: str, run: Run) -> None:
        self._request = request
        steps = {step.tool: step for step in run.current_steps}.values()
        labels = [label for step in steps for label in step.labels.values()]
        self._names = {name for label in labels for name in (label.label, *label.aliases)}
        self._tools = [keys(fields.title_of(step)) for step in steps]
        self._named: dict[tuple[str, str], bool] = {}

    def asked(self, step: StepRecord) -> list[Field]:
        """The results that the request names."""
        return [value for value in _own_results(step) if self._is_asked(step, value)]

    def shown(self, step: StepRecord) -> list[Field]:
        """Those asked for, then the headlines; everything, from a tool that declares none."""
        if not declares_results(step):
            return list(fields.results_of(step).values())
        return self.asked(step) + [
            value
            for value in _own_results(step)
            if not self._is_asked(step, value)
            if value.label.headline
            or value.path == "summary"
            or (value.path == "history" and step.steps)
            or self.asked_within(step, value)
        ]

    def details(self, step: StepRecord) -> list[Field]:
        """The numbers that have aliases, since people ask for those by name."""
        return [each for each in _own_results(step) if each.label.aliases and is_number(each.value)]

    def asked_within(self, step: StepRecord, parent: Field) -> set[str]:
        """Nested fields that the request names, unless a plain field answers to the same words."""
        if not isinstance(parent.value, dict | list):
            return set()
        outer = (label for path, label in step.labels.items() if "." not in path)
        plain = " ; ".join(name for label in outer for name in (label.label, *label.aliases))
        return {
            path.rpartition(".")[2]
            for path, label in step.labels.items()
            if path.startswith(f"{parent.path}.") and is_named_in(self._request, label, self._names)
            if not is_named_in(plain, label)
        }

    def _is_asked(self, step: StepRecord, value: Field) -> bool:
        if (step.tool, value.path) not in self._named:
            words = keys(value.label.label)
            # "Run the engine" names a tool, and not its count of engines.
            names_a_tool = declares_results(step) and any(words <= tool for tool in self._tools)
            is_vague = value.path in ("method", "solver") or (
                fields.is_path(value.value) and len(words) < 2
            )
            is_named = is_named_in(self._request, value.label, self._names)
            self._named[step.tool, value.path] = is_named and not (names_a_tool or is_vague)
        return self._named[step.tool, value.path]


def _own_results(step: StepRecord) -> list[Field]:
    """Without those that echo an argument, which is among the step's conditions already."""
    given = {**step.arguments, **step.point}
    results = fields.results_of(step).items()
    return [each for name, each in results if not _is_same(given.get(name), each.value)]


def _is_same(given: Any, value: Any) -> bool:
    if is_number(given) and is_number(value):
        return math.isclose(given, value, rel_tol=1e-5)
    return bool(given == value)
