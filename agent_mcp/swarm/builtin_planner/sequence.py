"""When each tool is asked for: how often, and in what order."""

import math
from itertools import groupby, pairwise

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import sets_a_state
from agent_mcp.swarm.builtin_planner.instruments import CallAfterLoop
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.selection import Selection
from agent_mcp.swarm.builtin_planner.tokens import Token, plain_words
from agent_mcp.swarm.planning.draft import Call
from agent_mcp.swarm.planning.toolset import is_sequential
from agent_mcp.toolbox.spec import ToolSpec

ToolMention = tuple[Token, ToolSpec]
Occurrences = dict[Call, list[Token]]
"""Calls in their order, as yet without values, each with the tokens that ask for it."""

_ONCE_MORE = frozenset(["another", "again", "second"])


def occurrences(selection: Selection, reading: Reading) -> Occurrences:
    mentions = [(t, tool) for tool, tokens in selection.items() for t in _orders(tool, tokens)]
    mentions += _by_pronoun(mentions, reading)
    for (one, tool), (other, second) in pairwise(sorted(mentions, key=lambda m: m[0].start)):
        opens_with_before = one.whole_segment()[0].word == "before" and sets_a_state(tool)
        if opens_with_before and one.segment == other.segment and tool is not second:
            raise MissingInputError('Which step comes first? Give them in order, with "then".')
    calls: Occurrences = {}
    first_segments = _first_segments(mentions, reading)
    for token, tool in sorted(mentions, key=lambda mention: _place_of(mention, first_segments)):
        last = next((call for call in reversed(calls) if call.tool is tool), None)
        if last is None or (is_sequential(tool) and _is_anew(token, last, calls, mentions)):
            last = Call(tool, phase=token.phase)
        calls.setdefault(last, []).append(token)
    _check_states(calls)
    return calls


def _check_states(calls: Occurrences) -> None:
    """A state is set because the request orders it, or for a step that follows."""
    steps = {t.segment for call in calls if not sets_a_state(call.tool) for t in calls[call]}
    for call, (token, *_) in calls.items():
        if not sets_a_state(call.tool) or token.segment in steps:
            continue
        words = plain_words(token.whole_segment())
        if words and words[0].word in english.CHECKING:
            raise MissingInputError(
                f"{call.tool.name} would change that, and not check it. What should I run?"
            )
        is_a_condition = any(t.word == "at" for t in words) and not any(t.is_a_verb for t in words)
        if is_a_condition and steps and call is [*calls][-1]:
            raise MissingInputError(f"What should I do at {token.text}?")


def _orders(tool: ToolSpec, tokens: list[Token]) -> list[Token]:
    """The tokens that ask for a call. After the tool's name, "report the result" does not."""
    names = [token for token in tokens if not token.slots("result")]
    first = min((token.start for token in names), default=math.inf)
    earlier = [token for token in tokens if token.start < first]
    return earlier + names if is_sequential(tool) else names or earlier


def _by_pronoun(mentions: list[ToolMention], reading: Reading) -> list[ToolMention]:
    """ "Take another" and "check it again" ask once more for a step that was named before."""
    found = []
    for token in (t for t in reading.tokens if t.word in ("another", "again")):
        earlier = [(t, tool) for t, tool in mentions if t.segment < token.segment]
        is_named = any(t.segment == token.segment and not sets_a_state(s) for t, s in mentions)
        if is_named or not any(is_sequential(tool) for _, tool in earlier):
            continue
        if any(t.tools for t in token.whole_segment() if t.is_a_verb or t is token.after()):
            continue
        meant = {tool for _, tool in earlier if not sets_a_state(tool)}
        if len(meant) != 1:
            raise MissingInputError(f'Which step do you mean by "{token.text}"? Name it.')
        found.append((token, meant.pop()))
    return found


def _is_anew(token: Token, last: Call, calls: Occurrences, mentions: list[ToolMention]) -> bool:
    """Whether the token asks for the tool a second time, and does not just say more about it."""
    previous, segment = calls[last][-1], token.whole_segment()
    if previous.segment == token.segment:
        return False
    if _ONCE_MORE.intersection(other.word for other in segment):
        return True
    has_a_verb = any(other.is_a_verb for other in segment)
    if last is [*calls][-1]:
        is_indefinite = any(other.word in ("a", "an") for other in token.earlier_in_segment())
        is_next = token.phase > previous.phase and token.before().word != "the"
        return token.clause != previous.clause and (token.is_a_verb or is_indefinite or is_next)

    def is_shared(place: Token) -> bool:
        return any(t.segment == place.segment and tool is not last.tool for t, tool in mentions)

    # In "an image at 80 kV and at 200 kV", the second value is a further case of the first.
    return has_a_verb or is_shared(token) or not is_shared(previous)


def _place_of(mention: ToolMention, first_segments: dict[int, int]) -> tuple[int, ...]:
    """ "A after B", "before A, B" and "A, but B first" all do B first."""
    token, tool = mention
    words = [t for t in token.whole_segment() if t.word not in english.SENTENCE_ENDS]
    opening = words[0]
    refers_back = opening.after().word in ("that", "this", "which")
    previous = opening.before()
    leads = previous.sentence != token.sentence or previous.word in english.SENTENCE_ENDS
    says_first = {"first", "beforehand"} & {words[-1].word, opening.after().word}
    early = (
        (opening.word == "after" and not leads and not refers_back)
        or (opening.word == "before" and refers_back)
        or (bool(says_first) and not leads and opening.word not in english.LATER)
    )
    late = opening.word == "before" and leads and not refers_back
    is_a_state = sets_a_state(tool)
    segment = first_segments[token.segment] if is_a_state else token.segment
    return token.sentence, late - early, segment, not is_a_state, token.start


def _first_segments(mentions: list[ToolMention], reading: Reading) -> dict[int, int]:
    """For each segment, the first one for which a state that it names holds.

    In "an image and a spectrum at 200 kV and 50 pA", both states come before both steps.
    """
    states = {token.segment for token, tool in mentions if sets_a_state(tool)}
    steps = {token.segment for token, tool in mentions if not sets_a_state(tool)}
    first: dict[int, int] = {}
    for number, members in groupby(reading.tokens, key=lambda token: token.segment):
        segment = list(members)
        continues = segment[0].word in ("and", "(", ")") and not any(t.is_a_verb for t in segment)
        has_its_own = number in steps and number - 1 in states
        first[number] = first.get(number - 1, number) if continues and not has_its_own else number
    return first


def with_loops_ended(calls: Occurrences, reading: Reading) -> list[Call]:
    """Mark the calls that follow a loop. It spans its own stage and the next, or to "at each"."""
    each = [token.stage for token in reading.tokens if token.word in english.EACH]
    stages = [tokens[0].stage for tokens in calls.values()]
    last = -1
    marked: list[Call] = []
    for place, (call, stage) in enumerate(zip(calls, stages, strict=True)):
        marked.append(CallAfterLoop(call.tool, call.values, call.phase) if stage > last else call)
        if any(len(values) > 1 for values in call.values.values()):
            reach = [*stages[place + 1 :][:1], *each] if sets_a_state(call.tool) else []
            last = max([last, stage, *reach])
    return marked
