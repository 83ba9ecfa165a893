"""Reading a request: each pass accounts for some tokens, and leaves the rest to the next."""

from collections.abc import Sequence

from agent_mcp.quantities import with_values_written_out
from agent_mcp.swarm.builtin_planner import comparisons, english, values
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.changes import read_held
from agent_mcp.swarm.builtin_planner.cues import cued
from agent_mcp.swarm.builtin_planner.denials import read_denial, read_retractions
from agent_mcp.swarm.builtin_planner.implied import read_description
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.tokeniser import tokenise, with_signs_parted
from agent_mcp.swarm.builtin_planner.tokens import Token, mark_clauses


def read(
    text: str, catalogue: Catalogue, topic: Sequence[Token] = (), *, loosely: bool = False
) -> Reading:
    """Read values, limits and denials. An "it" may refer to `topic`, the request before."""
    text = for_tools = english.plainer(with_signs_parted(with_values_written_out(text), catalogue))
    # How often to run is for the swarm to heed, and sets no tool's parameter.
    for pattern in (english.REVIEW, english.RUN_ONCE):
        for_tools = pattern.sub(lambda match: " " * len(match[0]), for_tools)
    reading = Reading(text, tokenise(for_tools, catalogue))
    mark_clauses(reading.tokens, set(catalogue.verbs.values()))
    asides = [range(*match.span()) for match in english.ASIDE.finditer(text)]
    causes = [range(*match.span(match.lastindex or 0)) for match in english.CAUSE.finditer(text)]
    for token in reading.tokens:
        spans = asides + causes if token.kind == "word" and token.is_significant else asides
        token.is_used |= bool(token.stems) and any(token.start in span for span in spans)
        # "For the weights review" asks for no weights. "For the icing review" may ask for ice.
        is_an_occasion = token.lead == "for" and english.OCCASIONS.intersection(token.after().stems)
        token.is_used |= bool(token.tools and is_an_occasion) and not token.is_a_proper_name
        read_denial(token, reading, catalogue)
    for token in (token for token in reading.tokens if token.quantity):
        if not (token.is_used or comparisons.read_comparison(token, reading, catalogue, topic)):
            values.read_value(token, reading, catalogue, loosely=loosely)
    read_description(reading, catalogue)
    values.read_cued_switches(reading, catalogue)
    has_a_list = reading.has_a_list
    for token in reading.tokens:
        token.is_used |= _is_assumed(token, catalogue) or (has_a_list and _asks_for_cases(token))
    for token in reading.tokens:
        if token.kind == "quotation":
            values.read_quotation(token, reading, catalogue)
        elif not token.is_used:
            read_held(token, reading)
            values.read_choice(token, reading)
            values.read_switch(token, reading)
            comparisons.read_required_flag(token, reading)
            comparisons.read_comparison_of_results(token, reading, catalogue, topic)
    for token in reading.tokens:
        token.is_used = token.is_used or _is_a_verb_of_varying(token)
        token.is_object = token.is_object or _is_an_object(token)
    for wording, question in english.QUESTIONS.items():
        if match := wording.search(text):
            token, phrase = Token("word", match[0], *match.span()), match[0]
            reading.ask(token, question.format(phrase), unread=phrase)
    reading.settings.sort(key=lambda setting: setting.token.start)
    read_retractions(reading)
    values.read_arithmetic(reading)
    values.read_decimal_points(reading)
    return reading


def _asks_for_cases(token: Token) -> bool:
    """In "its sensitivity to Mach 0.7 and 0.8", the request's own cases are the study."""
    is_a_name = token.tools and all(other.word != "to" for other in token.whole_segment())
    return bool(token.stems) and english.NEEDING_CASES.issuperset(token.stems) and not is_a_name


def _is_assumed(token: Token, catalogue: Catalogue) -> bool:
    """Whether it names the condition that the results beside it are for in any case."""
    if token.lead not in ("at", "with", "for") or not (names := token.slots("result")):
        return False
    others = [other for other in token.whole_segment() if other is not token]
    asked = [slots for other in others if (slots := other.slots("result"))]
    cues = cued(others, catalogue.cues["result"])
    asked = asked or [slots for _, slots in cues if slots[0].schema.get("assumes")]
    asked = asked or [catalogue.results[tool] for other in others for tool in other.tools]
    return bool(asked) and all(
        any(slot.schema.get("assumes") == name.name for slot in slots for name in names)
        for slots in asked
    )


def _is_a_verb_of_varying(token: Token) -> bool:
    """ "Sweep the Mach number" asks for no result that is called a sweep."""
    if token.word not in english.VARYING or token.tools or token.holders:
        return False
    between = english.WITHIN_A_PHRASE | {"over", "from", ":"}
    beside = token.before(between), token.after(between)
    return any(other.slots("parameter") or other.quantity for other in beside)


def _is_an_object(token: Token) -> bool:
    is_a_figure = any(slot.is_number for slot in token.slots("result"))
    if not token.stems or is_a_figure or token.is_a_proper_name:
        return False
    is_told_of = token.after().word in english.STATING or (token.phase and token.word[:4] == "new ")
    if token.before().word in english.DEFINITE and is_told_of:
        return True
    segment = token.earlier_in_segment()
    # "The sag from the beam model" says which tool is to give it.
    giving = {slot.tool for other in segment for slot in other.slots("result")}
    follows_a_job = any(t.names_a_job for t in segment) and giving.isdisjoint(token.tools)
    return follows_a_job and token.before(english.ARTICLES).word in english.BEFORE_AN_OBJECT
