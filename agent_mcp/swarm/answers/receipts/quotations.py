"""Whether a number in a tool's text, or in the request, is named there as it is in the answer."""

from agent_mcp.swarm.answers.naming import keys_of
from agent_mcp.swarm.answers.receipts import cues, lexicon
from agent_mcp.swarm.answers.receipts.candidates import Candidates
from agent_mcp.swarm.answers.receipts.phrases import Phrase
from agent_mcp.swarm.answers.receipts.rounding import renders
from agent_mcp.swarm.answers.receipts.sources import Source


def is_quoted_fairly(source: Source, meant: Candidates) -> bool:
    phrase, figure, is_text = meant.phrase, meant.figure, source.kind == "text"
    if figure.unit == "percent" and not source.unit:
        return False
    same_noun = phrase.noun and not phrase.subject and source.words.issuperset(phrase.noun)
    if is_text and (same_noun or _is_verbatim(phrase, source.passage)):
        return True
    if phrase.counted and (source.unit or source.words.intersection(phrase.counted)):
        return not source.words.isdisjoint(phrase.counted)
    computed = meant.evidence.named(meant.name, figure, "result")
    if is_text and any(renders(figure, e.field, hedged=cues.is_hedged(phrase)) for e in computed):
        return False  # The text only repeats a result, which was refused for its point.
    if meant.in_the_row_at_hand() or meant.by_its_verb() or _adds_a_direction(phrase, source):
        return False
    if phrase.is_condition and (figure.name or not meant.name):
        return True
    # What was asked for is not what was found.
    return (is_text or not computed) and _is_named_alike(source, meant, computed)


def _is_named_alike(source: Source, meant: Candidates, computed: list[Source]) -> bool:
    phrase, evidence, is_text = meant.phrase, meant.evidence, source.kind == "text"
    overlap = len(source.words.intersection(phrase.own))
    # Its own words say more than a name that it inherits.
    name = () if is_text and overlap and {*meant.name}.isdisjoint(phrase.own) else meant.name
    if telling := evidence.labelled_words.intersection((*name, *phrase.called)):
        synonyms = [each for rival in computed for each in rival.names if telling <= each]
        return any(each <= source.words for each in (telling, *synonyms))
    if meant.is_outscored(overlap) or (not (is_text or overlap) and cues.is_concluded(phrase)):
        return False
    if overlap or source.anonymous or not meant.has_foreign_subject():
        return True
    # Whatever it is called, the only pressure in the record is that pressure.
    measured = evidence.possible(meant.figure, "result", "given", "limit", "text", "request")
    return is_text and [each for each in measured if each.unit] == [source]


def _adds_a_direction(phrase: Phrase, source: Source) -> bool:
    """A tool's "it moved by 5%" does not bear out "it fell by 5%"."""
    if source.kind != "text" or not cues.must_be_a_change(phrase):
        return False
    moves = lexicon.UP if cues.direction(phrase) > 0 else lexicon.DOWN
    return moves.isdisjoint(keys_of(source.passage))


def _is_verbatim(phrase: Phrase, passage: str) -> bool:
    """Whether the figure stands inside the tool's own sentence."""
    said, passage = phrase.statement.text.lower(), passage.lower().strip(" .")
    place = phrase.token.start - phrase.statement.start
    found = said.find(passage)
    has_words = len(passage.split()) > 2 or said.strip(" .") == passage
    return has_words and 0 <= found <= place < found + len(passage)
