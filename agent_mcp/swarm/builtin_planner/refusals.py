"""Saying what a request asks for that no tool here does."""

from collections.abc import Sequence
from itertools import islice, takewhile

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.tokens import Token
from agent_mcp.swarm.planning.phrasing import joined
from agent_mcp.swarm.planning.request import Undecided
from agent_mcp.toolbox.spec import ToolSpec

_JOINTS = english.AFTER_A_CHANGE | {"", "to", "of", "the", "+", "."}
"""What may stand within one quoted phrase: "thrust-to-weight", "5% more drag"."""
_MOST_DENIED = 5
NOTHING_HERE = "Nothing here computes"
"""Opens a refusal that leaves nothing to go ahead with."""


class UnreadError(MissingInputError):
    """The request has phrases that no plan accounts for."""

    def __init__(self, message: str, tokens: Sequence[Token], phrases: Sequence[str]) -> None:
        super().__init__(message)
        self.tokens, self.phrases = tokens, tuple(phrases)


class UndecidedError(MissingInputError):
    """Several tools, or several parameters, fit equally well."""

    def __init__(self, message: str, what: Undecided) -> None:
        super().__init__(message)
        self.what = what


def refusal(tokens: Sequence[Token], text: str, tools: Sequence[ToolSpec]) -> UnreadError:
    """An error that quotes the unread tokens. `tools` would still answer the rest."""
    spans: list[tuple[int, int]] = []
    words = {word for token in tokens for word in _phrase_of(token)}
    for token in sorted(words, key=lambda token: token.start):
        joins = spans and text[spans[-1][1] : token.start].strip(" -") in _JOINTS
        spans.append((spans.pop()[0] if joins else token.start, token.end))
    phrases = list(dict.fromkeys(text[start:end] for start, end in spans))
    quoted = joined([f'"{phrase}"' for phrase in phrases], "or")
    message = (
        f"Nothing in {joined([tool.name for tool in tools], 'or')} computes or takes account of "
        f'{quoted}. Rephrase the request, or say "go ahead" to run without that.'
        if tools
        else f'{NOTHING_HERE} {quoted}. Ask "What can you do?" to see what there is.'
    )
    return UnreadError(message, tokens, phrases)


def _phrase_of(token: Token) -> list[Token]:
    """The word with its compound, and the noun that it qualifies: "half the passengers"."""
    words = token.compound()
    if token.denies:
        segment = token.whole_segment()
        rest = takewhile(lambda t: not t.quantity, segment[segment.index(token) :])
        return [*words, *islice(rest, _MOST_DENIED)]
    noun = words[-1].after({"the"} if token.word in english.DEGREE_WORDS else ())
    is_qualified = noun.kind == "term" and not (noun.is_a_verb or token.is_a_verb)
    return [*words, noun] if is_qualified else words
