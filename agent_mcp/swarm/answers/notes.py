"""What went wrong in a run, what its tools warn of, and what it ran."""

from collections import Counter
from collections.abc import Iterator

from agent_mcp.runs.fields import is_path, listed_under, succeeded, title_of
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.cases import Case, by_rows
from agent_mcp.swarm.answers.text import Answer, distinct, join, plain, quoted, section

_MAX_WARNINGS = 20
_MAX_FILES = 2


def failures(groups: list[list[Case]]) -> Answer:
    return section("Failed", (failure(case) for group in groups for case in group))


def failure(case: Case) -> Answer:
    step = case.step
    reasons = [quoted(text, step.id, path) for path, text in listed_under("unusable", step)]
    if reasons:
        reasons.insert(0, Answer("Its figures must not be relied on."))
    elif not succeeded(step):
        error = (step.error or "It did not finish.").removeprefix(f"{step.tool}: ")
        reasons = [quoted(error, step.id, "error")]
    return join([plain(title_of(step)), case.at, ": ", join(reasons, " ")]) if reasons else Answer()


def warnings(groups: list[list[Case]]) -> Answer:
    """Each once, with the rows that it is about. A later step repeats those that it inherits."""
    lines: dict[str, Answer] = {}
    for group in groups:
        for text, line in by_rows(group, _warnings_of, "every row").items():
            lines.setdefault(text, line)
    listed = list(lines.values())
    if (more := len(listed) - _MAX_WARNINGS) > 0:
        listed[_MAX_WARNINGS:] = [Answer(f"and {more} more, in the report")]
    return section("Warnings", listed)


def _warnings_of(case: Case) -> Iterator[Answer]:
    step, title = case.step, plain(title_of(case.step))
    if (step.result or {}).get("converged") is False:
        yield Answer(f"{title} did not converge.")
    if (review := step.review) and review.verdict != "acceptable":
        reasons = filter(None, (*review.observations, review.recommendation))
        said = quoted(" ".join(f"{each.rstrip('. ')}." for each in reasons), step.id, "review")
        yield join([f"The review of {title} says: {review.verdict.replace('_', ' ')}. ", said])
    for path, text in listed_under("warnings", step):
        yield quoted(text, step.id, path)


def what_ran(run: Run) -> str:
    """Each tool, how often it was called, and how those calls ended."""
    calls: dict[str, list[StepRecord]] = {}
    for step in run.steps:
        calls.setdefault(plain(title_of(step)), []).append(step)
    told = []
    for title, steps in calls.items():
        counts = Counter(ending for step in steps for ending in _endings(step))
        endings = [
            f"{count} {each}" if count < len(steps) else each for each, count in counts.items()
        ]
        times = "once" if len(steps) == 1 else f"{len(steps)} times"
        told.append(f"{title} {times}" + (f" ({'; '.join(endings)})" if endings else ""))
    return f"Called: {', '.join(told)}." if told else ""


def _endings(step: StepRecord) -> Iterator[str]:
    if step.superseded or not succeeded(step):
        yield "replaced by a later call" if step.superseded else "failed"
        return
    if isinstance(converged := (step.result or {}).get("converged"), bool):
        yield "converged" if converged else "not converged"
    if review := step.review:
        basis = f"and {plain(review.looked_at_by)}" if review.looked_at_by else "only"
        yield f"reviewed as {review.verdict.replace('_', ' ')}, by numeric checks {basis}"


def returned_files(groups: list[list[Case]]) -> Answer:
    """The files that the run ends with. A large study's are in its report."""
    lines = distinct(
        join(["Returned file", case.at, f": {plain(path)}"])
        for group in groups
        for case in group
        for name in case.step.carries
        if not case.is_preparation
        and is_path(path := (case.step.result or {}).get(name, ""))
        and isinstance(path, str)
    )
    return join(lines, "\n") if len(lines) <= _MAX_FILES else Answer()
