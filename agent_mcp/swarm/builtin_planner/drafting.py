"""Drafting the calls that a request's words and values ask for."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from agent_mcp.declarations import WITH_NO_FILE
from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english, follow_ups, implied
from agent_mcp.swarm.builtin_planner.accounting import Account
from agent_mcp.swarm.builtin_planner.back_references import link, link_assumed, unlinked
from agent_mcp.swarm.builtin_planner.binding import bind
from agent_mcp.swarm.builtin_planner.calls import calls_for
from agent_mcp.swarm.builtin_planner.cases import has_several_cases
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.conversation import Conversation
from agent_mcp.swarm.builtin_planner.incidental import mark_incidental
from agent_mcp.swarm.builtin_planner.nearest import only_fitting_tool, tool_for_unnamed
from agent_mcp.swarm.builtin_planner.reading import Reading
from agent_mcp.swarm.builtin_planner.refusals import UnreadError, refusal
from agent_mcp.swarm.builtin_planner.selection import Selection, select
from agent_mcp.swarm.planning.draft import Draft, OffTopicError
from agent_mcp.swarm.planning.toolset import alters_for_good, alters_its_input


def draft_from_words(conversation: Conversation, catalogue: Catalogue) -> Draft:
    """Draft the calls. Raises MissingInputError with a question or refusal, or OffTopicError."""
    reading, previous = conversation.reading, conversation.previous
    # "What is a bypass ratio?" names a result, but wants an explanation and no run.
    if (english.KNOWLEDGE.search(reading.text) and not reading.settings) or _is_small_talk(reading):
        raise OffTopicError
    phrased = list(implied.by_phrase(reading, catalogue))
    if previous and phrased:
        previous = implied.without_last_values(previous, reading, [*phrased[0]])
        conversation = replace(conversation, previous=previous)
    selection = select(reading, catalogue)
    # A supposition about a subject that was just made is a study of it, and does not remake it.
    is_a_study = phrased and previous and any(alters_for_good(c.tool) for c in previous.calls)
    if previous and not is_a_study and follow_ups.is_a_repeat(reading, selection, previous):
        selection, repeated = {call.tool: [] for call in previous.calls}, previous
        if not implied.by_value(reading, selection, catalogue):
            return _checked(selection, repeated, conversation, catalogue)
    failure = None
    by_value = implied.by_value(reading, selection, catalogue)
    for tools in *phrased, *implied.in_plain_tools(reading, selection, catalogue), *by_value:
        try:
            return _checked(tools, None, conversation, catalogue)
        except MissingInputError as error:
            failure = error
    if failure and (by_value or not selection):
        raise failure
    return _as_selected(selection, conversation, catalogue)


def _as_selected(selection: Selection, conversation: Conversation, catalogue: Catalogue) -> Draft:
    reading = conversation.reading
    opening = [token for token in reading.tokens if token.kind != "mark"][:1]
    selection = selection or {tool_for_unnamed(conversation, catalogue): opening}
    # One of its tools may account for all, or a skill that the request does not name.
    alone = [{tool: tokens} for tool, tokens in selection.items() if len(selection) > 1]
    asking = [token for tokens in selection.values() for token in tokens]
    last = max(selection, key=lambda tool: [t.sentence for t in selection[tool]])
    remakes = alters_its_input(last) and not any(token.phase for token in asking)
    for other in alone if remakes or len({token.segment for token in asking}) == 1 else ():
        with suppress(MissingInputError):
            return _checked(other, None, conversation, catalogue)
    try:
        return _checked(selection, None, conversation, catalogue)
    except UnreadError:
        tool = only_fitting_tool(conversation, catalogue)
        for other in [*alone, {tool: opening}] if tool and tool.is_skill else alone:
            with suppress(MissingInputError):
                return _checked(other, None, conversation, catalogue)
        raise


def _checked(
    selection: Selection, repeated: Draft | None, conversation: Conversation, catalogue: Catalogue
) -> Draft:
    """The draft, if it accounts for every word. `repeated` is the last plan, to be changed."""
    reading, previous = conversation.reading, conversation.previous
    try:
        draft = _draft(selection, repeated, conversation, catalogue)
    except MissingInputError as failure:
        # No value is asked for while the plan that it would go to is not the one that is wanted.
        offered = {slot for setting in reading.settings for slot in setting.options}
        tools = catalogue.with_prerequisites(selection)
        _check_words(Account(conversation, catalogue, tools, offered), selection, failure)
        raise
    quantities = catalogue.quantities_set_by(draft.calls)
    tools = catalogue.with_prerequisites([*selection, *(call.tool for call in draft.calls)])
    given = {s for t in tools for s in catalogue.parameters[t].values() if s.quantity in quantities}
    has_cases = bool(previous) or has_several_cases(draft.calls)
    _check_words(Account(conversation, catalogue, tools, given, has_cases), selection)
    return draft


def _is_small_talk(reading: Reading) -> bool:
    """ "Hello" must not start the runs that a project's targets call for."""
    says_something = any(t.is_significant or t.kind in ("value", "file") for t in reading.tokens)
    is_work = says_something or english.ABOUT_TARGETS.search(reading.text)
    return bool(reading.targets and reading.text.strip()) and not is_work


def _draft(
    selection: Selection, repeated: Draft | None, conversation: Conversation, catalogue: Catalogue
) -> Draft:
    reading, previous = conversation.reading, conversation.previous
    bound = bind(conversation, catalogue, selection)
    if repeated:
        draft = follow_ups.changed(repeated, bound, reading)
    else:
        draft = Draft(calls_for(selection, bound, reading))
        mark_incidental(draft.calls, reading.text, catalogue)
    draft.requirements = list(reading.requirements)
    _set_limits(draft, catalogue)
    _keep_the_rest(draft, selection, catalogue)
    draft.excluded = {tool: token.text for tool, token in reading.excluded.items()}
    if previous:
        about_the_last = any(r.token not in reading.tokens for r in reading.requirements)
        follows = repeated or about_the_last or english.FOLLOW_UP.search(reading.text)
        follow_ups.inherit(draft, previous, catalogue, everything=bool(follows))
        if not (conversation.has_new_files or any(t.kind == "file" for t in reading.tokens)):
            follow_ups.keep_the_subject(draft, previous, catalogue)
    link(draft.calls, reading, catalogue, [t for tokens in selection.values() for t in tokens])
    covered = {phrase for call in draft.calls for phrase in call.tool.hints.covers}
    questions = [each for each in reading.questions if each.unread.lower() not in covered]
    questions += link_assumed(draft.calls, reading, catalogue, selection)
    conversation.settle([*questions, *unlinked(draft.calls, catalogue, selection)])
    return draft


def _keep_the_rest(draft: Draft, selection: Selection, catalogue: Catalogue) -> None:
    """ "Resize this one" keeps what it does not name, where "design one" has nothing to keep."""
    for call in draft.calls:
        words = {w for t in selection.get(call.tool, ()) for w in (*t.word.split(), t.after().word)}
        for slot in catalogue.parameters[call.tool].values():
            if words & {"it", *english.DEFINITE} or any(map(english.ANEW.match, words)):
                call.values = {name: [] for name in slot.required_with(WITH_NO_FILE)} | call.values


def _set_limits(draft: Draft, catalogue: Catalogue) -> None:
    """A tool that can keep a result under a limit is told of the requirement, which still holds."""
    for call, requirement in product(draft.calls, draft.requirements):
        for result, limits in requirement.options.items():
            most = limits.get("max") if result.tool is call.tool else None
            for name, slot in catalogue.parameters[call.tool].items():
                if slot.schema.get("caps") == result.name and isinstance(most, int | float):
                    call.values[name] = [result.in_unit_of(slot, most)]


def _check_words(
    account: Account, selection: Selection, failure: MissingInputError | None = None
) -> None:
    """Refuse a request with a word that its plan does not account for."""
    # A question that is open says more than a refusal of the words around it would.
    asked = {question.token.segment for question in account.conversation.reading.questions}
    if not (unread := [t for t in account.unread() if not failure or t.segment not in asked]):
        return
    refused = {part for t in unread for part in t.compound() if part is t or not part.tools}
    asking = {token for tokens in selection.values() for token in tokens}
    tools = account.tools if asking - refused or not asking else []
    values = failure.tokens if isinstance(failure, UnreadError) else []
    raise refusal([*unread, *values], account.conversation.reading.text, tools)
