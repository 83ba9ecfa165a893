"""From tools and values to calls: which step takes which value, and in what order."""

from collections import Counter, defaultdict
from typing import Any

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.binding import Bound
from agent_mcp.swarm.planning.draft import Call, is_sequential
from agent_mcp.swarm.planning.reading import Reading
from agent_mcp.swarm.planning.selection import Selection
from agent_mcp.swarm.planning.tokens import Token


def calls_for(selection: Selection, bound: Bound, reading: Reading) -> list[Call]:
    """One call for each time that a tool is asked for, and for each case that it is given."""
    anchors = _occurrences(selection, reading)
    given: dict[Call, dict[str, list[list[Any]]]] = defaultdict(lambda: defaultdict(list))
    times = Counter(next(iter(options)).quantity for options in bound.values())
    for setting, options in bound.items():
        tools = {slot.tool for slot in options}
        takers = [call for call in anchors if call.tool in tools]
        if not takers:
            takers = [Call(next(iter(options)).tool)]
            anchors = {takers[0]: [setting.token], **anchors}
        takers.sort(key=lambda call: _closeness(anchors[call], setting.token))
        # Given once, a value holds for every tool; given again, each is for the nearest step.
        given_once = times[next(iter(options)).quantity] == 1
        takers = list({call.tool: call for call in takers}.values()) if given_once else takers[-1:]
        for call in takers:
            slot = next(slot for slot in options if slot.tool is call.tool)
            if options[slot] not in given[call][slot.name] or len(times) > 1:
                given[call][slot.name].append(options[slot])
    return [case for call in anchors for case in _cases(call, given[call])]


def _occurrences(selection: Selection, reading: Reading) -> dict[Call, list[Token]]:
    mentions = [
        (token, tool)
        for tool, tokens in selection.items()
        for token in [t for t in tokens if not t.slots("result")] or tokens
    ]
    anchors: dict[Call, list[Token]] = {}
    for token, tool in sorted(mentions, key=lambda mention: _turn_of(mention[0], reading)):
        same = [call for call in anchors if call.tool is tool]
        if same and is_sequential(tool):
            segment = {t.word for t in reading.tokens if t.segment == token.segment}
            returns = same[-1] is not [*anchors][-1] and any(
                t.quantity or t.word in english.STAGE_STARTS for t in reading.tokens
            )
            anew = returns or bool(segment & {"another", "again", "second"})
            same = [] if anew and anchors[same[-1]][-1].segment != token.segment else same
        anchors.setdefault(same[-1] if same else Call(tool), []).append(token)
    return anchors


def _turn_of(token: Token, reading: Reading) -> tuple[int, int, int]:
    """ "A after B" and "before A, B" both do B first."""
    sentence = [
        t
        for t in reading.tokens
        if t.sentence == token.sentence and t.word not in english.SENTENCE_ENDS
    ]
    opening = next(t for t in sentence if t.segment == token.segment)
    following = sentence[sentence.index(opening) + 1 :][:1]
    refers_back = any(t.word in ("that", "this", "which") for t in following)
    leads = opening is sentence[0]
    early = (opening.word == "after" and not leads and not refers_back) or (
        opening.word == "before" and refers_back
    )
    late = opening.word == "before" and leads and not refers_back
    return token.sentence, late - early, token.start


def _closeness(anchors: list[Token], value: Token) -> tuple[bool, bool, bool, int]:
    return max(
        (
            a.segment == value.segment,
            a.stage == value.stage,
            a.start <= value.start,
            -abs(a.start - value.start),
        )
        for a in anchors
    )


def _cases(call: Call, given: dict[str, list[list[Any]]]) -> list[Call]:
    """One quantity given twice is a list; several given twice are two points."""
    once = {name: said[0] for name, said in given.items() if all(v == said[0] for v in said)}
    repeated = {name: said for name, said in given.items() if name not in once}
    if len(repeated) < 2:
        lists = {
            name: list(dict.fromkeys(v for values in said for v in values))
            for name, said in repeated.items()
        }
        return [Call(call.tool, once | lists)]
    if len({len(said) for said in repeated.values()}) > 1:
        raise MissingInputError(
            f"Which values of {english.joined(list(repeated))} go together? Give each case in full."
        )
    cases = zip(*repeated.values(), strict=True)
    return [Call(call.tool, once | dict(zip(repeated, case, strict=True))) for case in cases]
