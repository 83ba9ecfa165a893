"""What a run's results rest on: how its request was read, its sources and its assumptions."""

from collections.abc import Iterator

from agent_mcp.runs import fields
from agent_mcp.runs.fields import Field, declares_results, field_of, results_of, study_of
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.cases import Case, by_rows
from agent_mcp.swarm.answers.text import capped, join, labelled, plain, quoted, section, shown
from agent_mcp.toolbox.prose import first_sentence

_MAX_ASSUMPTIONS = 5
_MAX_SOURCES = 8


def how_it_was_read(run: Run) -> str:
    """The model's reading of the request, and the values that it supplied itself."""
    lines = [quoted(line, None, "reading") for line in run.reading.splitlines()]
    for value, words in _planned_values(run, "proposed"):
        lines.append(f"**Assumed by the model:** {value}" + f" for “{words}”" * bool(words))
    return join("\n", *lines)


def worked_out(run: Run) -> list[str]:
    return [f"{value}, worked out as {sum_}" for value, sum_ in _planned_values(run, "worked out")]


def _planned_values(run: Run, source: str) -> Iterator[tuple[str, str]]:
    """The plan's values that have this source, each with the words that it came from."""
    for each in (each for each in run.sources if each.source == source):
        path = f"arguments.{each.name}"
        placed = (field_of(s, path, each.value, {}) for s in run.steps if study_of(s) == each.step)
        value = next(placed, Field(None, path, each.value, inferred_label(each.name)))
        yield labelled(value), quoted(each.text, None, "sources")


def sources(leading: list[list[Case]]) -> Iterator[str]:
    """Each `…_source` of the leading steps, or else their methods."""
    for group in leading:
        done = [case for case in group if case.step.result and declares_results(case.step)]
        yield from capped(list(by_rows(done, _sources_of).values()), _MAX_SOURCES)


def _sources_of(case: Case) -> list[str]:
    # A skill rests on what the last of its calls rests on.
    steps = (case.step, *reversed(case.step.steps))
    for results in map(results_of, steps):
        if named := [v for name, v in results.items() if name.endswith("_source") and v.value]:
            return [
                f"{plain(v.label.label)}: {_method(case.upstream.get(str(v.value))) or shown(v)}"
                for v in named
            ]
    return [f"method: {each}" for each in map(_method, steps) if each][:1]


def _method(step: StepRecord | None) -> str:
    """The first sentence of its `method`; the report has the rest."""
    if step and isinstance(method := (step.result or {}).get("method"), str):
        return quoted(first_sentence(method).removesuffix("."), step.id, "method")
    return ""


def key_assumptions(run: Run, leading: list[list[Case]]) -> Iterator[str]:
    """Lines for the assumptions that matter, or else the first few; then how many more."""
    if not (every := fields.all_assumptions(run)):
        return
    steps = [case.step for group in leading for case in group]
    calls = (each for step in steps for each in (step, *reversed(step.steps)))
    keys = dict.fromkeys(inferred_label(name).label for c in calls for name in c.key_assumptions)
    # An earlier step may have assumed, for its own ends, what the leading one was given.
    given = {each.label.label for step in steps[:1] for each in fields.arguments_of(step).values()}
    # Where tools assume one thing differently, the result rests on the last of them.
    tools = {step.id: step.tool for step in run.steps}
    last = {value.label.label: tools.get(value.step or "") for value, _ in every}
    final = [one for one in every if tools.get(one[0].step or "") == last[one[0].label.label]]
    chosen = [one for key in keys if key not in given for one in final if one[0].label.label == key]
    # A value that the request gave one step is no assumption of the step that it is passed on to.
    arguments = (each for step in run.steps for each in fields.arguments_of(step).values())
    typed = [each.value for each in run.sources if each.source == "quoted"]
    asked = [(each.label.label, each.value) for each in arguments if each.value in typed]
    chosen = [one for one in chosen if (one[0].label.label, one[0].value) not in asked]
    chosen = (chosen if keys else every)[:_MAX_ASSUMPTIONS]
    yield from (f"assumed {_assumption(*each)}" for each in chosen)
    if more := len(every) - len(chosen):
        command = f"agent-mcp runs show {run.run_id[-8:]} --assumptions"
        yield f"{more} {'more ' * bool(chosen)}assumed: see the report, or `{command}`"


def every_assumption(run: Run) -> str:
    return section("Assumed", (_assumption(*each) for each in fields.all_assumptions(run)))


def _assumption(value: Field, source: str) -> str:
    origin = quoted(source, value.step, value.path.replace(".value", ".source"))
    return labelled(value, ": ") + f" ({origin})" * bool(origin)
