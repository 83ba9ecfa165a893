"""Parting a request's question about the reasons from the work that it orders."""

import re
from dataclasses import replace

from agent_mcp.quantities import read_figures
from agent_mcp.swarm.builtin_planner.english import MAKING, ORDERS
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.swarm.words import EXPLAIN, FUNCTION_WORDS, WHY, WORD

_SENTENCE_END = re.compile(r"(?<=[.?!;]) +")
_CLAUSE_START = re.compile(r"(?i)^|,? (?:and|then|but) |, (?!and |then |but )| [-–—] ")
_ABOUT_THE_OUTCOME = re.compile(
    rf"(?i){WHY.pattern}|\bexplain(?:\W*$| (?:what|how|it|that|this|any"
    r"|(?:the|your) (?:results?|outcome|answer|differences?|trade))\b)"
)
_IF_IT_FAILS = re.compile(r"(?i)(?:^|,? and )if (?:so|not|(?:it|we|they|that)\b[^,\d]{0,40})$")
_SPEAKING = FUNCTION_WORDS | {"explain", "say", "state", "know", "idea", "describe", "i'd", "not"}
_A_QUESTION = re.compile(r"(?i)(?:so )?(?:what|where|which|how|is|are)\b")
_NO_WORK = {"tell", "see", "go", "come", "work", "turn", "put", "bring", "load", "slow", "return"}
"""In a question about reasons, these seldom give an order: "why does it have to go up?"."""
_VERBS = "|".join([*sorted((ORDERS | MAKING) - _NO_WORK), "re-run|acquire|optimi[sz]e|fly"])
_MORE_WORK = re.compile(
    rf"(?i)\b(?:use|using|assum\w+|instead|repeat|then)\b|(?:,| and| to| so) (?:{_VERBS})\b"
)
_AN_ORDER = re.compile(
    rf"(?i)(?:^|, )(?:(?:now|please|and|then|ok|can you|could you) )*(?:{_VERBS}"
    r"|what(?:['’]s| is| are| if)|how (?:much|many|far|long))\b"
)
_A_REMARK = re.compile(r"(?i)^(?:the|that|this|it|i|we|same|hmm)\b|^[\w /-]{0,30} (?:is|was)\b|\?$")


def only_asks_why(text: str) -> bool:
    """Whether it asks for the reasons behind a result, and beside that only remarks on it."""
    rest = filter(None, _SENTENCE_END.split(_without_clauses(text, EXPLAIN)))
    is_talk = (_A_REMARK.search(each) and not _AN_ORDER.search(each) for each in rest)
    return bool(WHY.search(text)) and all(is_talk)


def without_asking_why(request: PlanRequest) -> PlanRequest:
    """The request, less each clause that only asks for reasons, to the end of its sentence.

    Such a clause is for the answer, and its words are none that a tool declares. A request that
    has no such clause, or nothing else, is returned itself.
    """
    # "Explain the flutter margin" asks for a result too, unless no tool says which it gives.
    cue = _ABOUT_THE_OUTCOME if any(tool.hints.aliases for tool in request.tools) else EXPLAIN
    job = _without_clauses(request.text, cue)
    return request if job in ("", request.text) else replace(request, text=job)


def _without_clauses(text: str, cue: re.Pattern[str]) -> str:
    kept = (_without_its_why(sentence, cue) for sentence in _SENTENCE_END.split(text))
    return " ".join(filter(None, kept))


def _without_its_why(sentence: str, cue: re.Pattern[str]) -> str:
    if not (asking := cue.search(sentence)):
        return sentence
    *_, clause = _CLAUSE_START.finditer(sentence, 0, asking.start())
    lead = sentence[clause.end() : asking.start()]
    # "Eject it if it is causing drift" has such a word, and is an order.
    only_speaks = _A_QUESTION.match(lead) or {*WORD.findall(lead.casefold())} <= _SPEAKING
    has_more = read_figures(sentence[clause.start() :]) or _MORE_WORK.search(sentence, asking.end())
    if has_more or not only_speaks:
        return sentence
    job = _IF_IT_FAILS.sub("", sentence[: clause.start()])
    return job and job + sentence[-1] * (sentence[-1] in ".?!;")
