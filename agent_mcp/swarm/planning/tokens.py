"""The pieces that a request is cut into."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from agent_mcp.quantities import Quantity
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.catalogue import Meaning, slots_in
from agent_mcp.swarm.planning.slots import Slot
from agent_mcp.swarm.words import content_stems
from agent_mcp.toolbox.spec import ToolSpec


@dataclass(eq=False)
class Token:
    kind: Literal["word", "mark", "term", "value", "file", "name", "quotation", "edge"]
    """A term is a phrase that some tool declares; a name is that of a particular subject."""
    text: str
    start: int
    end: int
    word: str = ""
    """In lower case, with a slip of the keys mended."""
    meanings: list[Meaning] = field(default_factory=list)
    quantity: Quantity | None = None
    sentence: int = -1
    stage: int = -1
    """Stages follow one another: "this, then that"."""
    segment: int = -1
    """Segments are what commas and "and" part."""
    spent: bool = False
    """Accounted for, as a label, a comparison or the object of a negation."""
    is_a_unit: bool = False
    """A unit with no figure, as in "give it in pounds"."""
    is_object: bool = False
    """Names what is worked on, and asks for no tool: "run it on this geometry"."""
    _previous: "Token | None" = field(default=None, repr=False)
    _next: "Token | None" = field(default=None, repr=False)

    @cached_property
    def stems(self) -> list[str]:
        return content_stems(self.word)

    @cached_property
    def is_telling(self) -> bool:
        """Whether it is a word or term that could bear on what is computed."""
        return bool(self.stems) and not english.is_everyday(self.word)

    @property
    def tools(self) -> list[ToolSpec]:
        return [meaning.tool for meaning in self.meanings if meaning.role == "tool"]

    def slots(self, role: str) -> list[Slot]:
        return slots_in(self.meanings, role)

    def earlier(self) -> Iterator["Token"]:
        """The tokens before it, nearest first."""
        token = self._previous
        while token:
            yield token
            token = token._previous

    def later(self) -> Iterator["Token"]:
        token = self._next
        while token:
            yield token
            token = token._next

    def before(self, skipping: Collection[str] = ()) -> "Token":
        return next((token for token in self.earlier() if token.word not in skipping), _edge())

    def after(self, skipping: Collection[str] = ()) -> "Token":
        return next((token for token in self.later() if token.word not in skipping), _edge())


def _edge() -> Token:
    """What lies beyond either end of the request."""
    return Token("edge", "", -1, -1, spent=True)


def chain(tokens: list[Token]) -> list[Token]:
    """Let each token know its neighbours, and its sentence, stage and segment."""
    sentence = stage = segment = 0
    for previous, token, following in zip(
        [None, *tokens], tokens, [*tokens[1:], None], strict=False
    ):
        ends = token.kind == "mark" and token.word in english.SENTENCE_ENDS
        sentence += ends
        stage += ends or token.word in english.STAGE_STARTS
        segment += ends or token.word in english.SEGMENT_STARTS
        token.sentence, token.stage, token.segment = sentence, stage, segment
        token._previous, token._next = previous, following
    return tokens
