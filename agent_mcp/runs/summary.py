"""A run in a few words: its row in a list, and the text by which a search finds it."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import PurePath

from agent_mcp.runs import fields, values
from agent_mcp.runs.fields import Field
from agent_mcp.runs.listing import RunSummary, state_of
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.runs.verdicts import verdicts_of

_MAX_CHARACTERS = 300
_MAX_FIGURES = 3
_MARKDOWN = re.compile(r"\\(\W|_)|\*\*|`|^[>-] ", re.MULTILINE)


def summary_of(run: Run) -> RunSummary:
    figures = _main_figures(run)
    failed = [step for step in run.current_steps if step.error]
    # The calls that the outcome is about.
    tool = failed[0].tool if failed else next((tool for tool, _ in figures), None)
    steps = [step for step in run.current_steps if step.tool == tool] or run.current_steps[-1:]
    return RunSummary(
        run_id=run.run_id,
        created_at=run.created_at,
        status=run.status,
        failed_gates=sum(not gate.passed for gate in run.gates),
        request=_cut(run.request),
        state=state_of(run),
        subject=PurePath(next(iter(run.input_files.values()), "")).name,
        arguments=_cut(_arguments(steps)),
        outcome=_cut(_outcome(run, failed, [*map(values.labelled_range, figures.values())])),
    )


def summary_of_damaged(run_id: str) -> RunSummary:
    return RunSummary(
        run_id=run_id,
        created_at=datetime.fromtimestamp(0, UTC),
        status="failed",
        state="failed",
        request="(Its record is damaged.)",
    )


def searchable_texts(run: Run) -> Iterator[str]:
    """All that a search looks through, besides the summary."""
    yield run.request
    yield from run.input_files.values()
    yield from (gate.name for gate in run.gates)
    for step in run.steps:
        yield from (step.tool, step.title, step.error or "")
        yield from (text for _, text in fields.listed_under("warnings", step))
        for value in values.given_to(step):
            yield from map(values.labelled, (value, fields.relabelled(value, value.name)))


def _outcome(run: Run, failed: Sequence[StepRecord], figures: list[str]) -> str:
    if run.intact is False:
        return "The record has been changed since the run ended."
    if run.approvals:
        calls = (f"{c.tool}({json.dumps(c.arguments, ensure_ascii=False)})" for c in run.approvals)
        return f"Waits for approval: {', '.join(calls)}"
    if run.status == "failed" and failed:
        first, more = failed[0], f" (and {len(failed) - 1} more)" * (len(failed) > 1)
        call = " at ".join(filter(None, (fields.title_of(first), values.conditions_of(first))))
        cause = str(first.error).removeprefix(f"{first.tool}: ")
        return f"{call}{more}: {'Unusable. ' * bool(first.unusable)}{cause}"
    if state_of(run) == "gate_failed":
        return "; ".join(str(each) for each in verdicts_of(run) if not each.gate.passed)
    if run.status == "done" and figures:
        return ", ".join(figures)
    # A question follows the results that came before it.
    asked = run.answer.partition("**Not finished.** ")[2].partition("\n\n")[0]
    return _MARKDOWN.sub(r"\1", asked or run.answer[: 2 * _MAX_CHARACTERS])


def _main_figures(run: Run) -> dict[tuple[str, str], list[Field]]:
    """By tool and path: the results that the answer gives first, over all calls of their tool."""
    steps = {step.id: step for step in run.current_steps}
    found: dict[tuple[str, str], list[Field]] = {}
    for receipt in sorted(run.receipts, key=lambda receipt: receipt.start):
        step, path = steps.get(receipt.step or ""), receipt.field or ""
        if not step or (step.tool, path) in found or path.startswith(("arguments.", *fields.NOTES)):
            continue
        is_detail = "_uncertainty" in path or (found and re.search(r"\.[0-9]", path))
        if fields.is_number(values.raw_at(step, path)) and not is_detail:
            label = values.named_in_full(step, path).label.label
            alike = (values.field_at(s, path) for s in steps.values() if s.tool == step.tool)
            numbers = (each for each in alike if fields.is_number(each.value))
            found[step.tool, path] = [fields.relabelled(each, label) for each in numbers]
        if len(found) == _MAX_FIGURES:
            break
    return found


def _arguments(steps: Sequence[StepRecord]) -> str:
    given: dict[str, list[Field]] = {}
    for value in (value for step in steps for value in values.given_to(step)):
        given.setdefault(value.path, []).append(value)
    shown = (each for each in given.values() if each[1:] or not fields.is_path(each[0].value))
    return ", ".join(map(values.labelled_range, shown))


def _cut(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _MAX_CHARACTERS else f"{line[: _MAX_CHARACTERS - 1]}…"
