"""Which of a step's values a request asks for, and which an answer shows."""

import math
import re
from functools import lru_cache

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, declares_results, is_number
from agent_mcp.runs.record import FieldLabel, Run, StepRecord
from agent_mcp.swarm.words import content_stems

_SPLIT_WORD = re.compile(r"(?<=\b[A-Z])_(?=[A-Z][a-z0-9]?\b)|(?i:(?<=\btake)s?[ _](?=off))")
"""C_L is CL, and "takes off" is take-off."""
_SYNONYMS = {"weight": "mass", "weigh": "mass", "long": "length", "wide": "width", "tall": "height"}
_SYMBOLS = str.maketrans({"α": "alpha", "β": "beta", "σ": "std"})


@lru_cache(maxsize=16384)
def phrase(text: str) -> str:
    """The words that carry meaning, in a form in which two spellings compare equal."""
    stems = content_stems(_SPLIT_WORD.sub("", text).translate(_SYMBOLS))
    return " ".join(_SYNONYMS.get(each, each) for each in stems)


def word_stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning, in no order."""
    return frozenset(phrase(text).split())


def is_named_in(request: str, label: FieldLabel, rivals: frozenset[str] = frozenset()) -> bool:
    """Whether the request holds the field's label or one of its aliases.

    Words within a longer name of `rivals` do not count: "reserve fuel" does not ask for "fuel".
    """
    return any(_holds(request, name, rivals) for name in (label.label, *label.aliases))


@lru_cache(maxsize=4096)
def _holds(request: str, name: str, rivals: frozenset[str]) -> bool:
    asked, own = f" {phrase(request)} ", f" {phrase(name)} "
    for rival in (f" {phrase(each)} " for each in rivals if own in asked):
        if rival != own and own in rival:
            asked = asked.replace(rival, " ; ")
    return len(own.strip()) > 1 and own in asked


class Selection:
    """Chooses among a run's results by the words of a request."""

    def __init__(self, request: str, run: Run) -> None:
        self._request = request
        self._asked: dict[str, tuple[StepRecord, list[Field]]] = {}
        steps = {step.tool: step for step in run.current_steps}.values()
        labels = [label for step in steps for label in step.labels.values()]
        self._names = frozenset(name for label in labels for name in (label.label, *label.aliases))
        given = (each for step in steps for each in fields.arguments_of(step).values())
        self._arguments = [word_stems(each.label.label) for each in given] if run.gates else []
        self._gated = {gate.value.rpartition(".")[2] for gate in run.gates}
        self._tools = [word_stems(fields.title_of(step)) for step in steps]

    def is_named(self, value: Field) -> bool:
        """Whether the request holds the value's name, and not just within a longer one."""
        return is_named_in(self._request, value.label, self._names)

    def is_asked(self, value: Field) -> bool:
        """Whether the request names the value, and means it rather than a tool or any file."""
        if not self.is_named(value):
            return False
        words = word_stems(value.label.label)
        # "Run the engine" names a tool, and not its count of engines.
        names_a_tool = value.declared and any(words <= tool for tool in self._tools)
        is_any_file = fields.is_path(value.value) and len(words) < 2
        # "Span under 42 m" sets the span limit, and its gate's line gives the span.
        is_a_limit = value.name in self._gated and any(words < each for each in self._arguments)
        return not (names_a_tool or is_any_file or is_a_limit or value.path in ("method", "solver"))

    def asked(self, step: StepRecord) -> list[Field]:
        """The declared results that the request names."""
        if step.id not in self._asked or self._asked[step.id][0] is not step:
            own = own_results(step) if declares_results(step) else []
            self._asked[step.id] = step, list(filter(self.is_asked, own))
        return list(self._asked[step.id][1])

    def shown(self, step: StepRecord) -> list[Field]:
        """The results to show: those asked for, then the headlines, or else all but curves."""
        if not declares_results(step):
            every = list(fields.results_of(step).values())
            return [value for value in every if not _is_a_curve(step, value)] or every
        asked, parents = self.asked(step), self._wanted_parents(step)
        return asked + [
            value
            for value in own_results(step)
            if value.label.headline
            or value.path in parents
            or (value.path == "summary" and value.value)
            or (value.path == "history" and step.steps and value.value)
            if value not in asked
        ]

    def _wanted_parents(self, step: StepRecord) -> set[str]:
        """The nested results that hold a headline, or a field asked for and found only there."""
        outer = (label for path, label in step.labels.items() if "." not in path)
        plain = " ; ".join(name for label in outer for name in (label.label, *label.aliases))
        return {
            path.partition(".")[0]
            for path, label in step.labels.items()
            if "." in path
            if label.headline
            or (is_named_in(self._request, label, self._names) and not is_named_in(plain, label))
        }


def _is_a_curve(step: StepRecord, value: Field) -> bool:
    """Whether the report draws it as a line. Its points would bury the other results."""
    return any(
        value.path in ([chart.data] if chart.data else [chart.x, *chart.y])
        for chart in step.charts
        if chart.x
    )


def own_results(step: StepRecord) -> list[Field]:
    """The step's results, less those that only repeat one of its arguments."""
    given, result = {**step.arguments, **step.point}, step.result or {}

    def is_an_echo(name: str) -> bool:
        if is_number(result[name]) and is_number(given.get(name)):
            return math.isclose(given[name], result[name], rel_tol=1e-5)
        return name in given and given[name] == result[name]

    return [value for name, value in fields.results_of(step).items() if not is_an_echo(name)]
