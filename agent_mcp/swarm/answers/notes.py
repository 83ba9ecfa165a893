"""What went wrong in a run, what its tools warn of, and what it ran."""

from collections import Counter
from collections.abc import Iterator

from agent_mcp.runs.fields import is_path, listed_under, succeeded, title_of
from agent_mcp.runs.record import Run, StepRecord
from agent_mcp.swarm.answers.cases import Case, by_rows
from agent_mcp.swarm.answers.text import capped, distinct, plain, quoted, section

_MAX_FAILURES = 10
_MAX_WARNINGS = 20
_MAX_FILES = 2


def failures(groups: list[list[Case]], title: str = "Failed") -> str:
    lines = distinct(failure(case) for group in groups for case in group)
    return section(title, capped(lines, _MAX_FAILURES))


def failure(case: Case) -> str:
    """A line on why the call failed or is unusable, or "" if it is sound."""
    step = case.step
    reasons = [quoted(text, step.id, path) for path, text in listed_under("unusable", step)]
    if reasons:
        reasons.insert(0, "Its figures must not be relied on.")
    elif not succeeded(step):
        error = (step.error or "It did not finish.").removeprefix(f"{step.tool}: ")
        reasons = [quoted(error, step.id, "error")]
    return f"{plain(title_of(step))}{case.at}: {' '.join(reasons)}" if reasons else ""


def warnings(groups: list[list[Case]]) -> str:
    """The section that lists each warning once, with the rows that it is about."""
    lines: dict[str, str] = {}
    for group in groups:
        for text, line in by_rows(group, warnings_of, "every row").items():
            lines.setdefault(text, line)
    return section("Warnings", capped(list(lines.values()), _MAX_WARNINGS))


def warnings_of(case: Case) -> Iterator[str]:
    step = case.step
    if (step.result or {}).get("converged") is False and not step.error:
        yield f"{plain(title_of(step))} did not converge."
    if (review := step.review) and review.verdict != "acceptable" and not step.unusable:
        reasons = filter(None, (*review.observations, review.recommendation))
        said = quoted(" ".join(f"{each.rstrip('. ')}." for each in reasons), step.id, "review")
        verdict = review.verdict.replace("_", " ")
        yield f"The review of {plain(title_of(step))} says: {verdict}. {said}"
    yield from (quoted(text, step.id, path) for path, text in listed_under("warnings", step))


def what_ran(run: Run) -> str:
    """Each tool, how often it was called, and how those calls ended."""
    told = []
    for title, calls in Counter(map(title_of, run.steps)).items():
        counts = Counter(e for step in run.steps if title_of(step) == title for e in _endings(step))
        endings = "; ".join(f"{n} {each}" if n < calls else each for each, n in counts.items())
        times = "once" if calls == 1 else f"{calls} times"
        told.append(f"{plain(title)} {times}" + f" ({endings})" * bool(endings))
    return f"Called: {', '.join(told)}." if told else ""


def _endings(step: StepRecord) -> Iterator[str]:
    if step.superseded or not succeeded(step):
        failed = "unusable" if step.unusable else "failed"
        yield "replaced by a later call" if step.superseded else failed
        return
    if isinstance(converged := (step.result or {}).get("converged"), bool):
        yield "converged" if converged else "not converged"
    if review := step.review:
        basis = f"and {plain(review.looked_at_by)}" if review.looked_at_by else "only"
        yield f"reviewed as {review.verdict.replace('_', ' ')}, by numeric checks {basis}"


def returned_files(cases: list[Case]) -> list[str]:
    """The files that the run ends with. A large study's are in its report."""
    lines = distinct(
        f"Returned file{case.at}: {plain(str(path))}"
        for case in cases
        for name in case.step.carries
        if not case.is_preparation and is_path(path := (case.step.result or {}).get(name))
    )
    return lines if len(lines) <= _MAX_FILES else []
