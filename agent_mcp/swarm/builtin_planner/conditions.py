"""Requests that depend on a result: "if L/D is under 16, try Mach 0.74"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent_mcp.errors import MissingInputError
from agent_mcp.quantities import with_values_written_out
from agent_mcp.runs.record import StepRecord
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.reader import read
from agent_mcp.swarm.builtin_planner.reading import StatedRequirement
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.planning.requirements import gates_for
from agent_mcp.workflow.gates import judge_target

ONE_AT_A_TIME = "I can follow one condition at a time. Which should it be?"

_IF = re.compile(r"(?i)\b(?:only )?(if|unless|in case)\b")
_ASKS_WHETHER = re.compile(
    r"(?i)\b(?:what|check|see|verify|know|test|confirm|out|determine|wonder\w*|ask\w*|me|us|say"
    rf"|sure|curious|{english.REJECTING}[\w ]{{0,20}}) $"
)
_CLAUSE_END = re.compile(r"(?i), (?:then )?| then |[.;?!](?: |$)|\n|$")
_OTHERWISE = re.compile(r"(?i)[,.;]? (?:otherwise|or else|else|if not)\b,?")
_BOUNDARY = re.compile(r"(?i)(?:^|[.,](?![0-9])|[;?!\n]|\b(?:and|but|then)\b) *")
_NEGATION = re.compile(r"(?i)\bnot\b|n['’]t\b|\bfails to\b")
_JUDGEMENT = re.compile(
    r"(?i)\b(?:too|bad|poor|good|high|low|enough|fails?|passes|looks?|not|so)\b|^(?:it|that) \S+$"
)
_PREMISE = re.compile(r"(?i)\b(must|ha(s|ve) to|(limit|capp|restrict|constrain)ed|can.{2,4} exc)")
_COURTESY = re.compile(r"(?i)\b(?:you|trouble|bother|ask)\b")
_MOST_IFS = 6
_REQUIRE = "Require "


@dataclass(frozen=True)
class Conditional:
    first: str
    """The request up to the choice, with the condition, so that its result is computed."""
    test: StatedRequirement
    then: str
    otherwise: str

    def branch(self, results: Sequence[StepRecord], catalogue: Catalogue) -> str:
        """What is to follow these results."""
        verdicts = {
            judge_target(gate, [record, *(r for r in results if r.tool != record.tool)]).passed
            for gate in gates_for([self.test], catalogue.tools)
            for tool, _, name in [gate.value.rpartition(".")]
            for record in results
            if record.tool == tool and (record.result or {}).get(name) is not None
        }
        if len(verdicts) != 1:
            raise MissingInputError(
                f'"{self.test.name}" is not simply true or false of these results. '
                "What should I run next?"
            )
        return self.then if verdicts.pop() else self.otherwise


def conditional_in(text: str, catalogue: Catalogue) -> Conditional | None:
    text = english.REVIEW.sub("", with_values_written_out(text))
    if len(_IF.findall(text)) > _MOST_IFS:
        raise MissingInputError(ONE_AT_A_TIME)
    for opening in _IF.finditer(text):
        if _ASKS_WHETHER.search(text[: opening.start()]):
            continue
        end = _CLAUSE_END.search(text, opening.end())
        assert end
        clause = text[opening.end() : end.start()].strip()
        if _PREMISE.search(clause):
            continue
        if conditional := _split(text, opening, clause, text[end.end() :], catalogue):
            return conditional
        reading = read(clause, catalogue)
        if _JUDGEMENT.search(clause) and not reading.settings and not _COURTESY.search(clause):
            raise MissingInputError(
                f'How do I decide "if {clause}"? Name a result and a limit, as in "if X < 5".'
            )
    return None


def has_a_condition(text: str, catalogue: Catalogue) -> bool:
    """Whether what is to be run depends on a result, even if the rest cannot be read."""
    try:
        return bool(conditional_in(text, catalogue))
    except MissingInputError:
        return True


def with_its_answer(request: PlanRequest, catalogue: Catalogue) -> PlanRequest:
    """Join a reply to the conditional request that drew a question, unless it names a new job."""
    last = request.earlier[-1] if request.earlier else None
    if not (last and last.question and has_a_condition(last.request, catalogue)):
        return request
    is_new = any(token.names_a_job for token in read(request.text, catalogue).tokens)
    text = request.text if is_new else f"{last.request.rstrip(' .')}, {request.text}"
    return replace(request, text=text, earlier=request.earlier[:-1])


def _split(
    text: str, opening: re.Match[str], clause: str, after: str, catalogue: Catalogue
) -> Conditional | None:
    before = text[: opening.start()]
    negated = bool(_NEGATION.search(clause)) != (opening[1].lower() == "unless")
    clause = _NEGATION.sub(" ", clause)
    # What went before is read too, since "it" may be its result.
    lead = f"{before}. {_REQUIRE}"
    tests = [r for r in read(lead + clause, catalogue).requirements if r.end > len(lead)]
    if not tests:
        return None
    if len(tests) > 1:
        raise MissingInputError(ONE_AT_A_TIME)
    cut = tests[0].end - len(lead)
    rest = read(clause[cut:], catalogue).tokens
    if rest and rest[0].word not in english.CONDITION_STARTS | {"for"}:
        clause, after = clause[:cut], f"{clause[cut:]}, {after}"
    then, otherwise, *_ = (*_OTHERWISE.split(f" {after}", maxsplit=1), "")
    boundaries = list(_BOUNDARY.finditer(before))
    if boundaries[-1].end() < len(before) or not then.strip(" ,."):
        split = max((b.end() for b in boundaries if b.end() < len(before)), default=0)
        before, then = before[:split], f"{before[split:]} {then}"
    then, otherwise = (otherwise, then) if negated else (then, otherwise)
    first = f"{before}. {_REQUIRE}{clause}"
    return Conditional(first, tests[0], then.strip(" ,."), otherwise.strip(" ,."))
