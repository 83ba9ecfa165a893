"""What a run's results rest on: how its request was read, its sources and its assumptions."""

import re
from collections.abc import Iterator
from itertools import islice

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, declares_results, field_of, results_of, study_of
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.cases import Case, by_rows
from agent_mcp.swarm.answers.text import Answer, join, labelled, plain, quoted, section, shown

_MAX_ASSUMPTIONS = 5
_MAX_SOURCES = 8


def how_it_was_read(run: Run) -> Answer:
    """The model's reading of the request, and the values that it supplied itself."""
    lines = [quoted(line, None, "reading") for line in run.reading.splitlines()]
    for value, words in _planned_values(run, "proposed"):
        meant = join([" for “", quoted(words, None, "sources"), "”"]) if words else ""
        lines.append(join(["**Assumed by the model:** ", labelled(value), meant]))
    return join(lines, "\n")


def worked_out(run: Run) -> Iterator[Answer]:
    for value, expression in _planned_values(run, "worked out"):
        yield join([labelled(value), ", worked out as ", quoted(expression, None, "sources")])


def _planned_values(run: Run, source: str) -> Iterator[tuple[Field, str]]:
    """The plan's values that have this source, each with the words that it came from."""
    steps = {study_of(step): step for step in run.steps}
    for each in run.sources:
        if each.source == source:
            path, step = f"arguments.{each.name}", steps.get(each.step)
            unplaced = Field(None, path, each.value, inferred_label(each.name))
            yield (field_of(step, path, each.value, {}) if step else unplaced), each.text


def sources(leading: list[list[Case]]) -> Iterator[Answer]:
    """Each `…_source` of the leading steps, or else their methods."""
    for group in leading:
        done = [case for case in group if case.step.result and declares_results(case.step)]
        yield from islice(by_rows(done, _sources_of).values(), _MAX_SOURCES)


def _sources_of(case: Case) -> Iterator[Answer]:
    # A skill rests on what the last of its calls rests on.
    steps = (case.step, *reversed(case.step.steps))
    for step in steps:
        if named := [each for name, each in results_of(step).items() if name.endswith("_source")]:
            for value in named:
                maker = case.upstream.get(str(value.value))
                yield join(
                    [plain(value.label.label), (maker and _method(maker)) or shown(value)], ": "
                )
            return
    yield from islice((join(["method: ", each]) for each in map(_method, steps) if each), 1)


def _method(step: StepRecord) -> Answer:
    """The first sentence of its `method`; the report has the rest."""
    method = (step.result or {}).get("method")
    if not isinstance(method, str):
        return Answer()
    return quoted(re.split(r"\.(?: (?=[A-Z])|$)", method)[0], step.id, "method")


def key_assumptions(run: Run, leading: list[list[Case]]) -> Iterator[Answer]:
    """Those that the leading tools declare to matter, or else the first few; then how many more."""
    steps = [case.step for group in leading for case in group]
    calls = (each for step in steps for each in (step, *reversed(step.steps)))
    keys = dict.fromkeys(
        inferred_label(name).label for each in calls for name in each.key_assumptions
    )
    every = fields.all_assumptions(run)
    # An earlier step may have assumed, for its own ends, what the leading one was given.
    given = {each.label.label for step in steps[:1] for each in fields.arguments_of(step).values()}
    chosen = [
        each for key in keys if key not in given for each in every if each[0].label.label == key
    ]
    chosen = (chosen if keys else every)[:_MAX_ASSUMPTIONS]
    yield from (join(["assumed ", _assumption(*each)]) for each in chosen)
    if more := len(every) - len(chosen):
        command = f"agent-mcp runs show {run.run_id[-8:]} --assumptions"
        yield Answer(f"{more} {'more ' * bool(chosen)}assumed: see the report, or `{command}`")


def every_assumption(run: Run) -> Answer:
    return section("Assumed", (_assumption(*each) for each in fields.all_assumptions(run)))


def _assumption(value: Field, source: str) -> Answer:
    origin = quoted(source, value.step, value.path.replace(".value", ".source"))
    return join([labelled(value, ": "), join([" (", origin, ")"]) if source else ""])
