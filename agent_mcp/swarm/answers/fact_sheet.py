"""All that an explanation can say of a record: code's findings, then the values themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations

from agent_mcp.runs import fields
from agent_mcp.runs.fields import declares_results, is_number, succeeded
from agent_mcp.runs.record import Run
from agent_mcp.runs.values import by_study
from agent_mcp.swarm.answers import notes
from agent_mcp.swarm.answers.cases import Case, cases_of, groups_of
from agent_mcp.swarm.answers.comparing import counterparts, in_run, paired
from agent_mcp.swarm.answers.facts import Fact, facts_of
from agent_mcp.swarm.answers.findings import Findings
from agent_mcp.swarm.answers.meanings import limits_in, quotation_of, telling_sentences
from agent_mcp.swarm.answers.readings import of_readings
from agent_mcp.swarm.answers.selection import Selection
from agent_mcp.swarm.answers.text import plain, visible

_MAX_VALUES = 300
_MAX_INPUTS = 4


def fact_sheet(request: str, runs: Sequence[Run], latest: Run | None = None) -> list[Fact]:
    """All that can be said of `runs[0]`. Older runs follow it; `latest` is the newest of all."""
    places = [in_run(run, latest or runs[0]) * (len(runs) > 1) for run in runs]
    listed = (_values(request, run, at) for run, at in zip(runs, places, strict=True))
    values = [list(islice(each, _MAX_VALUES)) for each in listed]
    found = list(_findings(request, runs, places, always_compare=bool(latest)))
    calls: list[str | None] = [s.id for study in by_study(runs[0].steps).values() for s in study]
    in_order = sorted(values[0], key=lambda each: calls.index(each.value.step) if each.value else 0)
    stated: list[Fact] = []
    for step in {each.tool: each for each in runs[0].current_steps if each.meanings}.values():
        sentences = telling_sentences(step, request)
        found.append(quotation_of(step, sentences))
        stated += limits_in(sentences)
    # The highest of some readings would pass for the highest of all.
    found += of_readings(in_order, request, stated) if len(values[0]) < _MAX_VALUES else ()
    for case in cases_of(runs[0]).values():
        found += map(Fact, filter(None, (notes.failure(case), *notes.warnings_of(case))))
    once: dict[str, Fact] = {}
    for fact in chain(found, *values):
        once.setdefault(visible(fact.topic or fact.line or fact.words), fact)
    return list(once.values())


def _groups(run: Run) -> list[list[Case]]:
    """The calls that succeeded. Those that only fed others come last."""
    groups = sorted(groups_of(run), key=lambda group: group[0].is_preparation)
    done = ([case for case in group if succeeded(case.step)] for group in groups)
    return list(filter(None, done))


def _findings(
    request: str, runs: Sequence[Run], places: list[str], always_compare: bool
) -> Iterator[Fact]:
    findings, groups = Findings(runs[0], request), []
    for group in (each for each in _groups(runs[0]) if each[0].step.labels or each[0].step.reasons):
        only_feeds = any(case.is_preparation for case in group)
        groups += [group] * bool(not only_feeds or findings.selection.asked(group[0].step))
    moved = [fact for group in groups for fact in findings.of_study(group)]
    moved += (fact for one, *more in groups if not more for fact in findings.of_two_sides(one.step))
    for other, old, new in islice(counterparts(runs[0], runs[1:]), always_compare or not moved):
        at = old.at + places[runs.index(other)], new.at + places[0]
        inputs = [c for c in paired(old.inputs, new.inputs, *at) if c.base.value != c.value.value]
        causes = [c for c in inputs if c.value.is_argument or c.base.is_argument] or inputs
        # Two steps may take one input under two names.
        causes = list({repr((c.base.value, c.value.value)): c for c in causes[::-1]}.values())[::-1]
        differing = [Fact(each.written(), "An input differs") for each in causes[:_MAX_INPUTS]]
        ours, theirs = (each.input_hashes | each.versions for each in (runs[0], other))
        names = [name for name in ours if theirs.get(name, ours[name]) != ours[name]]
        for a, b in permutations((runs[0].input_hashes, other.input_hashes)):
            names += (name for name in a if name not in b and a[name] not in b.values())
        if names:
            differing.append(Fact(plain(", ".join(names)), "These files or versions differ"))
        changes = list(findings.of_change(old, new, causes, *at))
        same = Fact("", f"No input differs from that{at[0]}", is_main=always_compare)
        moved[:0] = changes[:1] + differing + changes[1:] if differing else [same]
    failed = list(findings.of_gates(passed=False))
    yield from (*failed[:1], *moved, *failed[1:], *findings.of_gates(passed=True))
    is_alone = not any(each.is_main for each in moved)
    yield from (fact for group in groups for fact in findings.of_case(group[0], is_alone))


def _values(request: str, run: Run, where: str) -> Iterator[Fact]:
    selection = Selection(request, run)
    proposed = [f"arguments.{each.name}" for each in run.sources if each.source == "proposed"]
    for case in (case for group in _groups(run) for case in group):
        step, title = case.step, plain(fields.title_of(case.step))
        for value in selection.shown(step) + ([] if declares_results(step) else case.shared):
            # A value that its tool does not declare also names its tool.
            whose = f" {'given to' if value.is_argument else 'from'} {title}" * (not value.declared)
            whose = " as the model assumed" if value.path in proposed else whose
            for each in fields.leaves(step, value):
                is_remark = each.declared and each.path != value.path and not is_number(each.value)
                if not (is_remark or fields.is_path(each.value)):
                    reading = replace(each, declared=declares_results(step))
                    yield from facts_of(reading, whose + case.at + where)
