"""What a run's results rest on: how its request was read, its sources and its assumptions."""

import re
from collections.abc import Iterator

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, field_of, results_of, study_of, with_nested
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.cases import Case
from agent_mcp.swarm.answers.text import (
    Answer,
    distinct,
    join,
    labelled,
    plain,
    quoted,
    section,
    shown,
)

_MAX_ASSUMPTIONS = 5


def how_it_was_read(run: Run) -> Answer:
    """The model's reading of the request, and the values that it supplied itself."""
    lines = [quoted(line, None, "reading") for line in run.reading.splitlines()]
    for value, words in planned_values(run, "proposed"):
        meant = join([" for “", quoted(words, None, "sources"), "”"]) if words else ""
        lines.append(join(["**Assumed by the model:** ", labelled(value), meant]))
    return join(distinct(lines), "\n")


def worked_out(run: Run) -> Iterator[Answer]:
    for value, expression in planned_values(run, "worked out"):
        yield join([labelled(value), ", worked out as ", quoted(expression, None, "sources")])


def planned_values(run: Run, source: str) -> Iterator[tuple[Field, str]]:
    """The plan's values that have this source, each with the words that it came from."""
    steps = {study_of(step).split("/")[-1]: step for step in run.steps}
    for each in run.sources:
        if each.source == source:
            path, step = f"arguments.{each.name}", steps.get(each.step)
            unplaced = Field(None, path, each.value, inferred_label(each.name))
            yield (field_of(step, path, each.value, {}) if step else unplaced), each.text


def sources(run: Run, leading: list[list[Case]]) -> Iterator[Answer]:
    """Each `…_source` of the leading steps, or else their methods."""
    made_by = {step.tool: step for step in with_nested(run.current_steps) if step.result}
    for group in leading:
        told: dict[str, dict[str, tuple[Answer, list[Case]]]] = {}
        done = [case for case in group if case.step.result]
        for case in done:
            for label, text in _sources_of(case.step, made_by):
                told.setdefault(label, {}).setdefault(text.text, (text, []))[1].append(case)
        for label, kinds in told.items():
            for text, cases in list(kinds.values())[:_MAX_ASSUMPTIONS]:
                where = "" if len(cases) == len(done) else cases[0].at
                others = f" and {len(cases) - 1} more" if where and len(cases) > 1 else ""
                yield join([plain(label), where, others, ": ", text])


def _sources_of(step: StepRecord, made_by: dict[str, StepRecord]) -> Iterator[tuple[str, Answer]]:
    # A skill rests on what the last of its calls rests on.
    for each in (step, *reversed(step.steps)):
        if named := [name for name in each.result or {} if name.endswith("_source")]:
            for value in filter(None, map(results_of(each).get, named)):
                maker = made_by.get(str(value.value))
                yield value.label.label, (maker and _method(maker)) or shown(value)
            return
    last = next(filter(None, map(_method, (step, *reversed(step.steps)))), None)
    if last and any(label.headline for label in step.labels.values()):
        yield "method", last


def _method(step: StepRecord) -> Answer:
    """The first sentence of its `method`; the report has the rest."""
    method = (step.result or {}).get("method")
    if not isinstance(method, str):
        return Answer()
    return quoted(re.split(r"\.(?: (?=[A-Z])|$)", method)[0], step.id, "method")


def key_assumptions(run: Run, leading: list[list[Case]]) -> Iterator[Answer]:
    """Those that the leading tools declare to matter, or else the first few; then how many more."""
    steps = [case.step for group in leading for case in group]
    matter = [
        name
        for step in steps
        for each in (step, *step.steps[::-1])
        for name in each.key_assumptions
    ]
    keys = list(dict.fromkeys(inferred_label(name).label for name in matter))
    every = fields.all_assumptions(run)
    chosen = [each for key in keys for each in every if each[0].label.label == key]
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
