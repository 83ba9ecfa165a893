"""Words that name a field only near a value, and in any order: "it lands at 50 t"."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Cues
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.slots import Slot


def nearest_first(value: Token) -> list[Token]:
    """The words of the value's segment, nearest first. Any beyond "with" or "if" come last."""
    segment = value.whole_segment()
    place = segment.index(value)

    def distance(other: int) -> tuple[int, int]:
        between = segment[min(place, other) + 1 : max(place, other)]
        words = [token.word for token in between if token.word not in ("more", "less")]
        return sum(word in english.CONDITION_STARTS for word in words), len(words)

    return [segment[other] for other in sorted(range(len(segment)), key=distance)]


def own_words(value: Token) -> list[Token]:
    """The words near the value, nearest first, up to any other value or that one's label."""
    sides = (takewhile(lambda t: not t.quantity, side) for side in (value.earlier(), value.later()))
    own = {token for side in sides for token in side}
    leading = (t for t in own if t.after({"of", "=", ":"}).quantity and t.slots("parameter"))
    own -= {token for token in leading if token.start > value.start}
    return [token for token in nearest_first(value) if token in own]


def cued(words: Sequence[Token], cues: Cues) -> Iterator[tuple[list[Token], list[Slot]]]:
    """The tokens of each cue that these words hold, with its fields, in the words' order."""
    free = [word for word in words if word.all_stems and not word.is_used]
    said = {stem for word in free for stem in word.all_stems}
    found = [
        (parts, slots)
        for stems, slots in cues.items()
        if stems <= said
        for parts in [[word for word in free if stems >= word.all_stems]]
        if stems == {stem for part in parts for stem in part.all_stems}
    ]
    yield from sorted(found, key=lambda pair: free.index(pair[0][0]))


def use(words: Sequence[Token]) -> None:
    for word in words:
        word.is_used = True
