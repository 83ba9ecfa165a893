"""The built-in planner: a draft from the request's words and values, with no chat model."""

from contextlib import suppress

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.back_references import link
from agent_mcp.swarm.builtin_planner.binding import bind
from agent_mcp.swarm.builtin_planner.calls import calls_for
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.follow_ups import changed, inherit, is_a_repeat
from agent_mcp.swarm.builtin_planner.leftovers import Audit, cannot_honour, phrases_of
from agent_mcp.swarm.builtin_planner.nearest import clearly_nearest, tool_for_unnamed
from agent_mcp.swarm.builtin_planner.reading import Reading, UnreadError
from agent_mcp.swarm.builtin_planner.selection import Selection, select
from agent_mcp.swarm.planning.draft import Draft, OffTopicError


def asks_for_knowledge(reading: Reading) -> bool:
    """ "What is a bypass ratio?" names a result, but wants an explanation and no run."""
    return bool(english.KNOWLEDGE.search(reading.text)) and not reading.settings


def draft_from_words(conversation: Conversation, catalogue: Catalogue) -> Draft:
    """Raises MissingInputError with a question, or OffTopicError."""
    reading = conversation.reading
    if asks_for_knowledge(reading):
        raise OffTopicError
    if reading.targets and reading.text.strip() and _is_only_small_talk(reading):
        raise OffTopicError
    named = select(reading, catalogue)
    try:
        return _draft(named, conversation, catalogue, by_meaning=False)
    except MissingInputError:
        # The tool that is nearest in meaning may account for what the named ones do not.
        with suppress(MissingInputError):
            nearest = clearly_nearest(reading, catalogue) if named else None
            if nearest and nearest in (selection := select(reading, catalogue, nearest)):
                return _draft(selection, conversation, catalogue, by_meaning=True)
        raise


def _is_only_small_talk(reading: Reading) -> bool:
    """ "Hello" must not start the runs that a project's targets call for."""
    says_something = any(t.is_telling or t.kind in ("value", "file") for t in reading.tokens)
    return not (says_something or english.ABOUT_TARGETS.search(reading.text))


def _draft(
    selection: Selection, conversation: Conversation, catalogue: Catalogue, *, by_meaning: bool
) -> Draft:
    reading, previous = conversation.reading, conversation.previous
    repeats = previous is not None and is_a_repeat(reading, selection, previous)
    if previous and repeats:
        tools = catalogue.with_prerequisites(call.tool for call in previous.calls)
        bound = bind(conversation, catalogue, {call.tool: [] for call in previous.calls})
        draft = changed(previous, bound, reading)
    else:
        if not selection:
            tool = tool_for_unnamed(reading, catalogue, agreed=bool(conversation.waived))
            selection, by_meaning = (
                {tool: [t for t in reading.tokens if t.kind != "mark"][:1]},
                True,
            )
        tools = catalogue.with_prerequisites(selection)
        bound = bind(conversation, catalogue, selection)
        draft = Draft(calls_for(selection, bound, reading))
    draft.requirements = list(reading.requirements)
    draft.excluded = {tool: token.text for tool, token in reading.excluded.items()}
    if previous:
        about_the_last = any(r.token not in reading.tokens for r in reading.requirements)
        follows = repeats or about_the_last or bool(english.FOLLOW_UP.search(reading.text))
        inherit(draft, previous, catalogue, everything=follows)
    for doubt in filter(conversation.stands, reading.doubts):
        if not doubt.about or any(tool in tools for tool in doubt.about):
            raise MissingInputError(doubt.question)
    linked = link(
        draft.calls, reading, catalogue, [t for tokens in selection.values() for t in tokens]
    )
    used = {catalogue.parameters[call.tool][name] for call in draft.calls for name in call.values}
    used |= {slot for options in bound.values() for slot in options}
    leftovers = Audit(catalogue, tools, used, conversation, strict=by_meaning).leftovers()
    if unknown := [token for token in leftovers if token not in linked]:
        phrases = phrases_of(unknown, reading.text)
        raise UnreadError(cannot_honour(phrases, tools), phrases)
    return draft
