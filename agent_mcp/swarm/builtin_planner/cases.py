"""A request that speaks of several runs must get several, each held to its own limits."""

from collections.abc import Iterator
from itertools import combinations

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.reading import OpenQuestion, Reading, StatedRequirement
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.toolset import is_sequential, runs_only_when_asked
from agent_mcp.swarm.words import content_stems


def questions_about_cases(
    calls: list[Call], reading: Reading, *, has_others: bool
) -> Iterator[OpenQuestion]:
    """Ask where the words imply other runs. `has_others`: files or a last plan to compare."""
    yield from _unvaried(calls, reading)
    if not (has_others or reading.requirements or reading.targets):
        yield from _verdicts_with_no_limit(calls, reading)
    if has_several_cases(calls):
        yield from _limits_of_one_case(reading)
    elif not has_others:
        yield from _one_sided_comparisons(calls, reading)
    yield from _one_thing_made_twice(calls, reading)
    yield from _lost_repetitions(calls, reading)


def has_several_cases(calls: list[Call]) -> bool:
    is_listed = any(len(values) > 1 for call in calls for values in call.values.values())
    return is_listed or len({call.tool for call in calls}) < len(calls)


def _verdicts_with_no_limit(calls: list[Call], reading: Reading) -> Iterator[OpenQuestion]:
    """ "Do we meet it?" needs a gate, unless a study or a design is what meets it."""
    for token in () if any(runs_only_when_asked(c.tool) for c in calls) else reading.tokens:
        if english.MEETING.intersection(token.stems):
            question = (
                f'What is there to "{token.text}"? Name a result and a limit: "X at least 5".'
            )
            yield OpenQuestion(token, question)


def _one_thing_made_twice(calls: list[Call], reading: Reading) -> Iterator[OpenQuestion]:
    """ "Design one at A and run it at B" is one thing, and two calls of one tool would make two."""
    making = (t for t in reading.tokens if t.word.partition(" ")[0] in english.MAKING)
    made = next(making, None)
    for token in made.later() if made and len({call.tool for call in calls}) == 1 else ():
        is_tried = token.is_a_verb and reading.text.startswith(" it at ", token.end)
        if is_tried and any(t.word in ("at", "for") for t in token.earlier()):
            question = (
                f'Nothing here can "{token.text} it" at another point: each run makes a new one.'
            )
            yield OpenQuestion(token, question, unread=f"{token.text} it")


def _one_sided_comparisons(calls: list[Call], reading: Reading) -> Iterator[OpenQuestion]:
    """With one run, "compare" needs two tools, two results or a limit."""
    tools = [call for call in calls if not call.tool.hints.provides] or calls
    results = [token for token in reading.tokens if token.names_a_job and not token.tools]
    has_a_default = any(t.word in english.USUAL and not t.after().stems for t in reading.tokens)
    has_two = not has_a_default and (len(tools) > 1 or len(results) > 1 or reading.requirements)
    for token in reading.tokens:
        words = english.OF_A_CHANGE if has_two else english.NEEDING_TWO
        if token.word in words and not _compares_by_itself(calls, token):
            yield OpenQuestion(token, f'What are the cases for "{token.text}"? Give each in full.')


def _compares_by_itself(calls: list[Call], token: Token) -> bool:
    return any(token.stems in map(content_stems, call.tool.hints.covers) for call in calls)


def _unvaried(calls: list[Call], reading: Reading) -> Iterator[OpenQuestion]:
    """ "L/D against Mach" is not answered at the default Mach."""
    tools = {call.tool for call in calls}
    given = {slot.quantity for slot in reading.likely}
    for token in reading.tokens:
        slots = [slot for slot in token.slots("parameter") if slot.is_number]
        has_its_own = any(slot.is_list and slot.tool in tools for slot in slots)
        offered = (slot for s in reading.settings if s.token is token for slot in s.options)
        is_a_choice = any(slot.tool in tools for slot in offered)
        if not slots or has_its_own or is_a_choice or any(slot.quantity in given for slot in slots):
            continue
        if english.VARIATION.search(reading.text, 0, token.start) and not any(
            tool.is_skill and tool in token.tools for tool in tools
        ):
            yield OpenQuestion(
                token, f"Which values of {token.text} should I take? List them after its name."
            )


def _lost_repetitions(calls: list[Call], reading: Reading) -> Iterator[OpenQuestion]:
    """ "Then repeat with …" does not say which of the steps and values before it hold again."""
    job = next((token for token in reading.tokens if token.names_a_job), None)
    is_an_instrument = all(is_sequential(call.tool) for call in calls)
    for token in job.later() if job else ():
        is_later = job and token.clause > job.clause and english.REPETITION.fullmatch(token.word)
        if is_later and not (is_an_instrument and token.word == "again"):
            yield OpenQuestion(
                token, f'What should I run for "{token.text}"? Give each run in full.'
            )


def _limits_of_one_case(reading: Reading) -> Iterator[OpenQuestion]:
    """A gate holds for every case of its step, so a limit on one case cannot be written."""
    question = '"{}" would hold for every case. Ask for each case in a request of its own.'
    for one, other in combinations(reading.requirements, 2):
        if _sides(one) & _sides(other) and one.options != other.options:
            yield OpenQuestion(other.token, question.format(other.name))
    for requirement in reading.requirements:
        own = [s for s in reading.settings if s.token.clause == requirement.token.clause]
        others = {slot for s in reading.settings if s not in own for slot in s.likely}
        if any(others.intersection(setting.likely) for setting in own):
            yield OpenQuestion(requirement.token, question.format(requirement.name))


def _sides(requirement: StatedRequirement) -> set[tuple[str, str]]:
    return {(slot.name, side) for slot, limits in requirement.options.items() for side in limits}
