"""Claims that a tool ran, a gate passed or a solution holds, set against the record."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from agent_mcp.quantities import read_figures, read_quantities
from agent_mcp.runs.record import GateRecord, Run, StepRecord
from agent_mcp.swarm.answers.fields import (
    arguments_of,
    is_number,
    observed_by,
    succeeded,
    with_nested,
)
from agent_mcp.swarm.answers.naming import keys, keys_of
from agent_mcp.swarm.answers.notes import holds
from agent_mcp.swarm.answers.receipts import lexicon
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.toolbox.spec import ToolSpec


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<!\w)(?:{alternatives})(?!\w)")


_CLAUSE_BREAK = re.compile(
    r"(?i);|,? (?:(?<!all )but|while|whereas|although|though|however|because|so)\b|, and\b"
    r"|(?<=ed|et) and\b|(?<=ed|et),|(?<=pass|fail|ssed|iled)\W*[–—:] "
)
_NEGATION = _pattern(r"not|no|none|never|neither|nor|cannot|unable|\w+n['’]t|fail(?:s|ed)? to")
_NO_TROUBLE = _pattern(
    r"(?:without|with no|and no) (?:any )?(?!reaching|converging|meeting)\w+"
    r"|no (?:issue|error|problem|warning)s?"
)
_HYPOTHETICAL = re.compile(
    r"(?i)^\W*(?:run|rerun|re-run|try|use|consider|call|check|to)\b|\?\s*$|\b(?:would|could|should"
    r"|might|may|can|will|must|if|whether|until|unless|recommend\w*|suggest\w*|instead of"
    r"|rather than|asked|to (?:meet|pass|satisfy|get|bring|stay)|next)\b"
)
_TROUBLE = _pattern(
    r"fail\w*|errors?|crash\w*|refus\w+|skipp\w+|unavailable|timed out|without|missing"
)
_PASSES = _pattern(
    r"pass(?:e[sd]|ing)?|me(?:t|ets?)|satisf(?:y|ies|ied)|fulfil+(?:s|ed)?|h[eo]lds?|clear(?:s|ed)"
    r"|compl(?:y|ies|iant)|achieved|within|inside|fits?"
    r"|(?<=checks )out|green|ok|okay|succe\w+|respected|[✓✔✅]"
)
_SIDE_OF_LIMIT = _pattern(
    r"(?:(?P<below>under|below)|above|over|exceed\w*|oversho\w+) (?:\S+ ){0,4}?"
    r"(?:limit|budget|cap|ceiling|threshold|target|requirement)s?"
)
_FAILS = _pattern(
    r"fail(?:s|ed|ing|ures?)?|violat\w+|breach\w+|miss(?:ed|es)|unmet|outside|busts?|[✗❌]"
)
_GATE_NOUN = _pattern(r"gates?|requirements?|criteri(?:a|on)|constraints?|budgets?")
_LOOSE_GATE_NOUN = _pattern(
    r"targets?|limits?|caps?|ceilings?|thresholds?|allowances?|checks?|everything|specs?"
    r"|specifications?|verdict|status(?=:)|design(?= (?:pass|fail))"
    r"|(?:pass|fail)ing (?:case|point)s?|(?-i:PASS|FAIL)(?:ED)?|(?:pass|fail)(?:ed)?(?= *\|)|[❌✗]"
)
_SOME = _pattern(r"(?<!not )(?:some|others?|remaining|rest|most|one|two|three|except|all but|only)")
_COUNT = "(?:[0-9]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_TALLY = _pattern(rf"(?<![.,]){_COUNT} (?:out )?of (?:the |these |all )?{_COUNT}(?![.,][0-9])")
_ALL_STEPS = _pattern(
    r"(?:all|every|each|both)(?: \w+){0,2} (?:steps?|tools?|calls?|analyses|points|actions|tasks)"
)
_DONE = _pattern(
    r"ran|run|used|called|executed|invoked|completed?|finished|succe\w+|converged"
    r"|carried out|done|performed"
)
_REPORTED = _pattern(
    r"ran|(?:was|were|I|we|have|has been) (?:also )?(?:run|used|called)|executed|invoked|completed"
    r"|finished|succe\w+|converged|returned|gave|confirm(?:s|ed)|computed|calculated|predicted"
    r"|produced|yielded|provided"
)
_CONVERGENCE = _pattern(
    r"(?:un)?converge[sd]?|diverge[sd]|convergence (?:was |is )?(?:reached|achieved)"
    r"|(?:mesh|grid)-independent"
)
_DIVERGENCE = _pattern(
    r"diverge[sd]|unconverged|(?:not|\w+n['’]t|never|failed to)(?: \w+)? converge[sd]?"
)
_BROKE = re.compile(
    r"(?i)(\w+)(?: (?:analysis|model|tool|step|run|call|solver|simulation))? (?:crashed|failed)\W*$"
)
_DISCRETISATION = re.compile(r"(?i)\b(?:mesh|grid)\b.*(?:con|di)verge")
_GAVE_UP = re.compile("exhausted|not_|fail")
_EACH = _pattern("each|every|both")
_DENIAL = re.compile(r"No (\w+) (?:was|were) \w+\.")
_ACCEPTED = _pattern("acceptable|accepted|approved")
_DOUBTED = _pattern("inconclusive|rejected|unacceptable")
_OWN_DOING = _pattern("I|we")
_NAME = r"\b(?P<name>[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|[a-z]*[A-Z][A-Za-z0-9]+)"
_CREDITS = (
    re.compile(
        r"(?i:\b(?:ran|running|used|using|called|invoked|executed|via|according to|(?:computed"
        r"|calculated|verified|validated|confirmed|checked|obtained|simulated|solved|estimated"
        r"|analysis|simulation)"
        rf" (?:by|with|in|against|from))(?: the| an?)?) {_NAME}"
    ),
    re.compile(
        rf"{_NAME}(?: (?:tool|solver|run|analysis|simulation|also|then|has|successfully))*"
        r" (?:ran|was (?:also )?(?:run|used|called)|confirm(?:s|ed)|agree[sd]|verifie[sd]"
        r"|validate[sd]|compute[sd]|calculate[sd]|predict(?:s|ed)|g[ia]ves?|reports|reported"
        r"|returned|found)\b"
    ),
)
_VALIDATED = re.compile(
    r"(?i)\b(?:validated|verified|calibrated) (?:against|with|by) (\S+(?: \S+)?)"
)
_EVERYDAY_SUBJECTS = keys(
    "analysis results simulation solver tool model study sweep calculation record data both "
    "everything nothing workflow planner worker agent seeker review gate check comparison mach"
)


class _ToolNames(NamedTuple):
    name: str
    literal: re.Pattern[str] | None
    proper: re.Pattern[str] | None
    words: list[str]


@lru_cache(maxsize=4096)
def _names_of(tool: str, aliases: tuple[str, ...]) -> _ToolNames:
    # An alias in lower case is a common noun; one such as "to STEP" is a name only as spelt.
    proper = [alias for alias in aliases if not alias.islower()]
    spellings = [f"(?-i:{re.escape(a)})" if " " in a else re.escape(a) for a in proper]
    return _ToolNames(
        tool,
        _pattern(re.escape(tool)) if "_" in tool else None,
        _pattern("|".join(spellings)) if spellings else None,
        [word for word in keys_of(tool) if word not in lexicon.ROUTINE],
    )


class Claims:
    def __init__(self, runs: Sequence[Run], tools: Iterable[ToolSpec] = ()) -> None:
        self._runs = runs
        self._steps = [step for run in runs for step in with_nested(run.steps)]
        ran = {step.tool for step in self._steps if succeeded(step)}
        names = {tool.name: tool.hints.aliases for tool in tools}
        self._aliases_run = [alias for tool in ran for alias in names.get(tool, [])]
        known = {step.tool: list[str]() for step in self._steps} | names
        self._idle = {tool: aliases for tool, aliases in known.items() if tool not in ran}

    def complaint(self, sentence: str) -> str | None:
        """Why the sentence may not stand, if it may not."""
        for clause in _CLAUSE_BREAK.split(_NO_TROUBLE.sub("", sentence)):
            if _HYPOTHETICAL.search(clause):
                continue
            if found := self._of_tools(clause):
                return found
            verdicts = [
                _of_gates(clause, run) or _of_outcomes(clause, run.current_steps)
                for run in self._runs_meant(sentence, clause)
            ]
            if verdicts and all(verdicts):
                return verdicts[0]
        return None

    def _runs_meant(self, sentence: str, clause: str) -> Sequence[Run]:
        """Those named; or else the newest, or the older ones, that have the thing claimed."""
        if len(self._runs) == 1:
            return self._runs
        if named := [run for run in self._runs if run.run_id in sentence]:
            return named
        with_gates = [run for run in self._runs if run.gates and _gates_meant(clause, run)]
        runs = with_gates or self._runs
        if lexicon.PAST.isdisjoint(keys_of(sentence)):
            return runs[:1]
        said = keys(clause)
        is_past = said & lexicon.PAST and not said & (lexicon.PRESENT | keys("unlike"))
        return [run for run in runs if not (is_past and run is self._runs[0])]

    @cached_property
    def _words_run(self) -> frozenset[str]:
        done = [step for step in self._steps if succeeded(step)]
        said = [f"{step.tool} {step.agent} {step.arguments}" for step in done]
        said += [f"{n} {e.label} {e.aliases}" for step in done for n, e in step.labels.items()]
        said += [str(list(step.result or ())) for step in done]
        said += [
            str((step.result or {}).get(name))[:4000]
            for step in done
            for name in ("solver", "method", "assumptions", "result")
        ]
        return keys(" ".join([*dict.fromkeys(said), *self._aliases_run]))

    def _of_tools(self, clause: str) -> str | None:
        if _NEGATION.search(clause) or _TROUBLE.search(clause):
            return None
        for tool, aliases in self._idle.items():
            if self._credits(clause, _names_of(tool, tuple(aliases))):
                return f"{tool} gave no result in this run"
        # General knowledge may well say what someone found, or what was used.
        if not self._steps and not _OWN_DOING.search(clause):
            return None
        if (basis := _VALIDATED.search(clause)) and not keys(basis[1]) & (
            self._words_run | _EVERYDAY_SUBJECTS | lexicon.LIMIT_NOUNS
        ) - keys("data"):
            return f"nothing was set against {basis[1]}"
        for found in (match for pattern in _CREDITS for match in pattern.finditer(clause)):
            if self._is_unknown_tool(
                found["name"], opens=not clause[: found.start("name")].strip()
            ):
                return f"nothing called {found['name']} ran"
        return None

    def _credits(self, clause: str, tool: _ToolNames) -> bool:
        """Whether the clause speaks of a tool that gave no result as if it had given one."""
        named = tool.proper and tool.proper.search(clause)
        if named and not keys(named[0]) <= self._words_run:
            return bool(self._steps or _REPORTED.search(clause))
        if tool.literal and tool.literal.search(clause):
            return bool(_REPORTED.search(clause))
        said, own = keys(clause), tool.words
        if len(own) < 2 or own[0] not in said or set(own) <= self._words_run:
            return False
        # "I moved the stage", with no `move_stage` that worked.
        done = own[0] in keys(" ".join(re.findall(r"\w+ed\b", clause)))
        failed = any(step.tool == tool.name for step in self._steps)
        if set(own) <= said and (done or (failed and re.search(r"(?i)\bnow\b", clause))):
            return bool(self._steps or _OWN_DOING.search(clause))
        return failed and own[0] not in self._words_run and bool(_REPORTED.search(clause))

    def _is_unknown_tool(self, name: str, opens: bool) -> bool:
        words = keys(name)
        if "_" in name:
            return name not in {step.tool for step in self._steps} and not words <= self._words_run
        if words <= self._words_run | _EVERYDAY_SUBJECTS | lexicon.HARMLESS:
            return False
        if opens and name.endswith(("ing", "s")) and name.istitle():
            return False
        asked = [run.request + " " + str(run.inputs) for run in self._runs]
        as_tool = _pattern(rf"(?:run|use|using|with|call|in|via|and) {re.escape(name)}")
        return not any(name in request and not as_tool.search(request) for request in asked)


def _gates_meant(clause: str, run: Run) -> list[GateRecord]:
    said = keys(clause)

    def fit(gate: GateRecord) -> int:
        labels = [value.label for _, value in observed_by(gate, run)[:1]]
        names = [gate.name, *(name for each in labels for name in (each.label, *each.aliases))]
        return len(said & keys(" ; ".join(names)) - lexicon.LIMIT_NOUNS - lexicon.GENERIC)

    fully = [gate for gate in run.gates if keys(gate.name) and keys(gate.name) <= said]
    if not (fully or _GATE_NOUN.search(clause) or _LOOSE_GATE_NOUN.search(clause)):
        return []
    best = max(map(fit, run.gates), default=0)
    everything = re.search(r"(?i)\b(?:all|every|both)\b(?! (?:\w+ )?(?:points?|cases?))", clause)
    return run.gates if everything else fully or [gate for gate in run.gates if fit(gate) == best]


def _of_gates(clause: str, run: Run) -> str | None:
    gates = _gates_meant(clause, run)
    said = _verdict_in(clause, gates)
    if said is None:
        return None
    if not run.gates:
        noun = _GATE_NOUN if run.steps else _pattern("gates?")
        return "this run has no gates" if said and noun.search(clause) else None
    if tally := _TALLY.search(clause):
        return _of_tally([each.value for each in read_figures(tally[0])], said, gates, run)
    verdicts = [(gate, passed) for gate in gates for passed in _verdicts(gate, run, clause)]
    contrary = [(gate, passed) for gate, passed in verdicts if passed != said]
    one_is_enough = not said or _SOME.search(clause)
    if not contrary or (one_is_enough and len(contrary) < len(verdicts)):
        return None
    gate, passed = contrary[0]
    return f'the gate "{gate.name}" {"passed" if passed else "failed"}'


def _of_tally(counts: list[float], said: bool, gates: list[GateRecord], run: Run) -> str | None:
    """ "8 of the 9 pass" may count the points of a study, or the gates."""
    points = [holds(gate, value) for gate in gates for value in gate.observed.values()]
    tallies = [
        [verdicts.count(said), len(verdicts)]
        for verdicts in (points, [gate.passed for gate in run.gates])
    ]
    if counts in tallies:
        return None
    count, total = next((each for each in tallies if each[1:] == counts[1:]), tallies[0])
    return f"{count} of {total} {'passed' if said else 'failed'}"


def _verdict_in(clause: str, gates: list[GateRecord]) -> bool | None:
    """Whether the clause says "passed" or "failed"; None if it says neither, or both."""
    fails = bool(_FAILS.search(re.sub(r"(?i)fail\w* to", "", clause)))
    passes = bool(_PASSES.search(clause))
    if (side := _SIDE_OF_LIMIT.search(clause)) and not (passes or fails):
        bounds = [gate.max if side["below"] else gate.min for gate in gates]
        passes, fails = None not in bounds, all(bound is None for bound in bounds)
    return None if passes == fails else passes != bool(_NEGATION.search(clause))


def _verdicts(gate: GateRecord, run: Run, clause: str) -> list[bool]:
    """At each point of a study that the clause names; or else the gate's own."""
    figures = [figure for quantity in read_quantities(clause) for figure in quantity.figures]
    points = [(step, value) for step, value in observed_by(gate, run) if step and step.point]

    def is_named(step: StepRecord, axis: str) -> bool:
        value = arguments_of(step).get(axis)
        return bool(value and is_number(value.value) and any(renders(f, value) for f in figures))

    axes = {axis for step, _ in points for axis in step.point if is_named(step, axis)}
    by_point = axes or (
        _SOME.search(clause) and re.search(r"(?i)\b(?:point|case|combination)s?\b", clause)
    )
    named = [value for step, value in points if by_point and all(is_named(step, a) for a in axes)]
    return [holds(gate, value.value) for value in named] or [gate.passed]


def _of_outcomes(clause: str, steps: list[StepRecord]) -> str | None:
    said = keys(clause)
    meant = [step for step in steps if said & keys(step.tool) - lexicon.ROUTINE] or steps
    denies = bool(_NEGATION.search(clause) or _TROUBLE.search(clause))
    if found := _of_convergence(clause, meant, denies) or _of_review(clause, meant, denies):
        return found
    failed = [step for step in steps if not succeeded(step)]
    if denies:
        broke = _BROKE.search(clause)
        named = [
            step for step in steps if broke and keys(broke[1]) & keys(step.tool) - lexicon.ROUTINE
        ]
        return f"{named[0].tool} gave a result" if named and all(map(succeeded, steps)) else None
    if failed and _ALL_STEPS.search(clause) and _DONE.search(clause):
        return f"{failed[0].tool} failed"
    for step in meant:
        denial = _DENIAL.match(str((step.result or {}).get("summary")))
        if denial and keys(denial[1]) & said:
            return f"{step.tool} says: {denial[0]}"
    return None


def _of_convergence(clause: str, steps: list[StepRecord], denies: bool) -> str | None:
    if not _CONVERGENCE.search(clause):
        return None
    states = [(step.tool, _has_converged(step, clause)) for step in steps]
    unconverged = [tool for tool, state in states if state is False]
    if not (denies or _DIVERGENCE.search(clause)):
        return f"{unconverged[0]} did not converge" if unconverged else None
    converged = [tool for tool, state in states if state]
    # A solver's residuals may have converged on a mesh that has not.
    is_about_the_solver = _DIVERGENCE.search(clause) and not _DISCRETISATION.search(clause)
    return (
        f"{converged[0]} converged"
        if converged and not unconverged and is_about_the_solver
        else None
    )


def _has_converged(step: StepRecord, clause: str) -> bool | None:
    result = step.result or {}
    gave_up = _GAVE_UP.search(str(result.get("status"))) and not _EACH.search(clause)
    if gave_up or not succeeded(step):
        return False if gave_up or _DIVERGENCE.search(step.error or "") else None
    return True if result.get("status") == "converged" else result.get("converged")


def _of_review(clause: str, steps: list[StepRecord], denies: bool) -> str | None:
    verdicts = [step.review.verdict for step in steps if step.review]
    about_the_review = keys(clause) & keys("seeker review reviewer verdict")
    if _ACCEPTED.search(clause) and not denies:
        if doubtful := [verdict for verdict in verdicts if verdict != "acceptable"]:
            return f"the review's verdict is {doubtful[0]}"
        return "nothing was reviewed" if about_the_review and not verdicts else None
    if (
        about_the_review
        and _DOUBTED.search(clause)
        and not denies
        and {*verdicts} == {"acceptable"}
    ):
        return "the review's verdict is acceptable"
    return None
