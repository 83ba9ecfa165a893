"""Two values side by side: from two cases of a run, from two runs, or from the reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent_mcp.quantities import convert
from agent_mcp.runs.fields import Field, assumptions_of, is_number, relabelled, results_of
from agent_mcp.runs.labels import inferred_label
from agent_mcp.runs.record import Run
from agent_mcp.swarm.answers.arithmetic import written_change
from agent_mcp.swarm.answers.cases import Case, cases_of
from agent_mcp.swarm.answers.naming import keys
from agent_mcp.swarm.answers.reference import ReferenceValue
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import Answer, join, labelled, plain, section, shown, table

_MAX_CHANGES = 24


@dataclass(frozen=True)
class Comparison:
    base: Field
    value: Field
    before: Answer | str
    after: Answer | str
    """Where each comes from: " at bypass ratio 12", " in run ab12cd34"."""
    at: Answer | str = ""
    """The point that they share."""

    def written(self, separator: str = " ") -> Answer:
        base = [labelled(self.base, separator), self.at, self.before]
        sides = join([*base, " → ", shown(self.value), self.after])
        return join([sides, written_change(self.value, self.base)], ", ")

    def cells(self) -> list[Answer | str]:
        title = join([plain(self.base.label.label), self.at])
        return [title, shown(self.base), shown(self.value), written_change(self.value, self.base)]


def between(base: Case, other: Case, olds: list[Field], news: list[Field]) -> list[Comparison]:
    """The fields of two cases, paired by what they stand for."""
    pairs = _paired({each.key: each for each in olds}, {each.key: each for each in news})
    return [Comparison(old, new, base.at, other.at) for old, new in pairs]


def _paired(olds: dict[str, Field], news: dict[str, Field]) -> Iterator[tuple[Field, Field]]:
    for name, known in (news | olds).items():
        absent = replace(known, value="not given")
        yield olds.get(name, absent), news.get(name, absent)


def in_run(run: Run, latest: Run) -> str:
    return " in the latest run" if run is latest else f" in run {run.run_id[-8:]}"


def changes(
    run: Run, older: Sequence[Run], request: str, latest: Run
) -> tuple[Run, list[Comparison]] | None:
    """What differs from the latest older run that used one of the same tools: inputs first."""
    selection, now = Selection(request, run), _done(run)
    for other in older:
        then = _done(other)
        if tools := [tool for tool in reversed(now) if tool in then]:
            sides = in_run(other, latest), in_run(run, latest)
            inputs = (_paired(_inputs(then[tool]), _inputs(now[tool])) for tool in tools)
            found = [Comparison(*pair, *sides) for pairs in inputs for pair in pairs]
            for tool in tools:
                for old, new in _at_the_same_point(then[tool], now[tool]):
                    olds = {value.key: value for value in results_of(old.step).values()}
                    at = new.at if old.tag == new.tag else replace(new, tag="").at
                    found += [
                        Comparison(olds[value.key], value, *sides, at)
                        for value in selection.shown(new.step)
                        if value.key in olds and is_number(value.value)
                    ]
            differing = {join(c.cells()).text: c for c in found if c.base.value != c.value.value}
            return other, list(differing.values())[:_MAX_CHANGES]
    return None


def _at_the_same_point(olds: list[Case], news: list[Case]) -> list[tuple[Case, Case]]:
    """The calls that agree in all that either run varies, so that one point names both."""
    varied = {name for case in (*olds, *news) for name in case.varied}

    def by_point(cases: list[Case]) -> dict[tuple[object, ...], Case]:
        # 500 and 500.0 are one point.
        return {
            tuple(
                each and (each.value if is_number(each.value) else repr(each.value))
                for each in map(case.conditions.get, varied)
            ): case
            for case in cases
        }

    earlier = by_point(olds)
    return [(earlier[point], new) for point, new in by_point(news).items() if point in earlier]


def _done(run: Run) -> dict[str, list[Case]]:
    by_tool: dict[str, list[Case]] = {}
    for case in filter(lambda case: case.step.result is not None, cases_of(run).values()):
        by_tool.setdefault(case.step.tool, []).append(case)
    return by_tool


def _inputs(cases: list[Case]) -> dict[str, Field]:
    """What one tool assumed and was given. What a study varies is the list of its values."""
    inputs = {value.label.label: value for value, _ in assumptions_of(cases[-1].step)}
    inputs |= {inferred_label(value.name).label: value for value in cases[-1].shared}
    for name, value in cases[-1].varied.items():
        taken = {repr(case.varied[name].value): case.varied[name].value for case in cases}
        inputs[inferred_label(name).label] = replace(value, value=list(taken.values()))
    return inputs


def written_changes(run: Run, other: Run, found: list[Comparison]) -> Answer:
    title = f"Changes from run {other.run_id} to run {run.run_id}"
    files = [
        f"The file given as {plain(name)} differs."
        for name, digest in run.input_hashes.items()
        if other.input_hashes.get(name, digest) != digest
    ]
    versions = [
        plain(f"{name} went from version {other.versions[name]} to {version}.")
        for name, version in run.versions.items()
        if other.versions.get(name, version) != version
    ]
    if not (found or files or versions):
        return Answer(f"{title}: none in the steps that they share.")
    rows = [each.cells() for each in found]
    body = table(["quantity", "before", "after", "change"], rows) if rows else ""
    return join([section(title, [*files, *versions]) or f"{title}:", body], "\n\n")


def against_reference(
    runs: Sequence[Run], reference: Sequence[ReferenceValue]
) -> tuple[list[Comparison], Answer]:
    """Each reference value beside the newest result of the same name."""
    results: dict[frozenset[str], list[tuple[Run, Case, Field]]] = {}
    for run, case in ((one, case) for one in runs for case in reversed(cases_of(one).values())):
        for value in filter(lambda each: is_number(each.value), results_of(case.step).values()):
            for name in (value.label.label, *value.label.aliases, inferred_label(value.name).label):
                results.setdefault(keys(name), []).append((run, case, value))
    found: list[Comparison] = []
    rows: list[list[Answer | str]] = []
    for entry in reference:
        own, name = entry.field, entry.field.label.label
        title = f"{name} ({entry.subject})" if keys(entry.subject) - keys("value") else name
        for run, case, result in results.get(keys(name), []):
            amount = convert(own.value, own.label.unit, result.label.unit, by_gravity=True)
            if amount is not None:
                base = relabelled(replace(own, value=amount, label=result.label), title)
                sides = " in the reference", in_run(run, runs[0])
                found.append(Comparison(base, result, *sides, case.at))
                rows.append(found[-1].cells())
                break
        else:
            reason = "its unit is missing or differs" if keys(name) in results else "not computed"
            rows.append([plain(title), shown(own), "–", reason])
    header = ["quantity", "reference", "computed", "difference"]
    return found, join(["Against the reference:", table(header, rows)], "\n\n")
