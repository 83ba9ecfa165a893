"""The built-in planner: a draft from the request's words and values, with no chat model."""

from collections.abc import Sequence
from contextlib import suppress

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.binding import Binder, Options, calls_for
from agent_mcp.swarm.planning.catalogue import Catalogue
from agent_mcp.swarm.planning.conversation import Conversation
from agent_mcp.swarm.planning.draft import Call, Draft, OffTopicError, is_sequential
from agent_mcp.swarm.planning.leftovers import leftovers, phrases_of
from agent_mcp.swarm.planning.reading import Reading, Setting
from agent_mcp.swarm.planning.selection import Selection, select
from agent_mcp.swarm.tool_search import index_of, summary
from agent_mcp.toolbox.spec import ToolSpec

_ON_TOPIC, _SURE, _CLEAR_LEAD = 0.45, 0.55, 0.06
"""Cosine similarities between a request and a tool's nearest example, plus the worth of shared words."""
_WORTH_OF_WORDS = 0.15


def draft_from_words(conversation: Conversation, catalogue: Catalogue) -> Draft:
    """Raises MissingInputError with a question, or OffTopicError."""
    reading = conversation.reading
    if english.KNOWLEDGE.search(reading.text) and not reading.settings:
        raise OffTopicError
    try:
        return _draft(select(reading, catalogue), conversation, catalogue)
    except MissingInputError as question:
        # Words alone did not decide. The tool that is nearest in meaning may account for them all.
        nearest, nearness, lead = _nearest(reading, catalogue, tuple(catalogue.tools.values()))
        with suppress(MissingInputError):
            if (
                nearness > _SURE
                and lead > _CLEAR_LEAD
                and nearest[0] in (second := select(reading, catalogue, nearest[0]))
            ):
                return _draft(second, conversation, catalogue)
        raise question


def _nearest(
    reading: Reading, catalogue: Catalogue, among: Sequence[ToolSpec]
) -> tuple[list[ToolSpec], float, float]:
    """The tools by meaning, how near the first is, and how far it leads the second."""
    tools = tuple(catalogue.tools.values())
    # Values are left out, or an example with the same figures would seem to mean the same.
    words = " ".join(t.text for t in reading.tokens if t.kind in ("word", "term"))
    nearness = dict(zip(tools, index_of(tools).by_meaning(words), strict=True))
    by_words = dict(zip(tools, index_of(tools).by_words(words), strict=True))
    most = max([1.0, *by_words.values()])
    score = {tool: nearness[tool] + _WORTH_OF_WORDS * by_words[tool] / most for tool in among}
    ranked = sorted(among, key=lambda tool: -score[tool])
    best, second = (*(score[tool] for tool in ranked[:2]), 0, 0)[:2]
    return ranked, best, best - second


def _draft(selection: Selection, conversation: Conversation, catalogue: Catalogue) -> Draft:
    reading, previous = conversation.reading, conversation.previous
    follows = previous is not None and bool(english.FOLLOW_UP.search(reading.text))
    if previous and _repeats(reading, selection, previous, follows):
        draft, bound = _changed(previous, conversation, catalogue)
    else:
        selection = selection or _by_values_or_meaning(conversation, catalogue)
        bound = bind(conversation, catalogue, catalogue.with_prerequisites(selection))
        draft = Draft(calls_for(selection, bound, reading))
    if previous:
        inherit(draft, previous, catalogue, everything=follows)
    draft.requirements = [
        *(
            old
            for old in draft.requirements
            if not any(old.options.keys() & new.options.keys() for new in reading.requirements)
        ),
        *reading.requirements,
    ]
    draft.excluded = {tool: token.text for tool, token in reading.excluded.items()}
    _refuse_what_is_not_understood(conversation, catalogue, draft, bound)
    return draft


def _repeats(reading: Reading, selection: Selection, previous: Draft, follows: bool) -> bool:
    """Whether the request is the last one again, with changes."""
    ran = {call.tool for call in previous.calls}
    if not selection:
        changes = (
            reading.settings
            or reading.requirements
            or any(t.kind == "file" for t in reading.tokens)
        )
        return bool(changes or english.REPETITION.search(reading.text))
    modifies = any(token.word == "with" for token in reading.tokens[:3]) and follows
    return modifies and ran >= set(selection) and bool(reading.settings)


def _changed(
    previous: Draft, conversation: Conversation, catalogue: Catalogue
) -> tuple[Draft, dict[Setting, Options]]:
    calls = [call.copy() for call in previous.calls]
    bound = bind(conversation, catalogue, catalogue.with_prerequisites(call.tool for call in calls))
    changes: Options = {}
    for options in bound.values():
        for slot, values in options.items():
            changes[slot] = changes.get(slot, []) + values
    for slot, values in changes.items():
        if not any(call.tool is slot.tool for call in calls):
            calls.insert(0, Call(slot.tool))
        for call in (call for call in calls if call.tool is slot.tool):
            for rival in call.rivals(slot.name):
                del call.values[rival]
            call.values[slot.name] = values
    if conversation.reading.settings and all(is_sequential(call.tool) for call in calls):
        # To change an exposure is not to move the stage again.
        changed = {slot.tool for slot in changes}
        repeat_all = english.REPETITION.search(conversation.reading.text)
        calls = [call for call in calls if repeat_all or call.tool in changed]
    return Draft(calls, list(previous.requirements)), bound


def inherit(draft: Draft, previous: Draft, catalogue: Catalogue, *, everything: bool) -> None:
    """Fill in from the last plan: every value for a follow-up, else only what is required."""
    draft.inputs = previous.inputs
    said = {catalogue.parameters[c.tool][name].quantity for c in draft.calls for name in c.values}
    planned = catalogue.with_prerequisites(call.tool for call in draft.calls)
    for old in previous.calls if everything else ():
        if old.tool in planned and not any(call.tool is old.tool for call in draft.calls):
            draft.calls.insert(0, Call(old.tool))
    for call in draft.calls:
        for slot in catalogue.parameters[call.tool].values():
            wanted = everything or (slot.is_required and not is_sequential(call.tool))
            if not wanted or slot.quantity in said or call.rivals(slot.name):
                continue
            for old in previous.calls:
                for name, values in old.values.items():
                    source = catalogue.parameters[old.tool][name]
                    if source.quantity == slot.quantity:
                        call.values[slot.name] = [source.in_unit_of(slot, v) for v in values]
    if everything and not draft.requirements:
        kept = (old for old in previous.requirements if any(s.tool in planned for s in old.options))
        draft.requirements = list(kept)


def bind(
    conversation: Conversation, catalogue: Catalogue, tools: list[ToolSpec]
) -> dict[Setting, Options]:
    """Each value that still stands, on its parameters. An answer replaces what it was asked about."""
    reading, latest_from = conversation.reading, conversation.latest_from
    binder = Binder(reading, catalogue, tools, conversation.familiar, answering=latest_from > 0)
    latest = binder.bind_all([s for s in reading.settings if s.token.start >= latest_from])
    replaced = {slot.quantity for options in latest.values() for slot in options}
    restated = {_figures(setting) for setting in latest}
    standing: dict[Setting, Options] = {}
    for setting in sorted(
        (s for s in reading.settings if s.token.start < latest_from), key=lambda s: not s.named
    ):
        try:
            options = Binder(reading, catalogue, tools, bound=standing).bind(setting)
        except MissingInputError:
            corrected = any(slot.quantity in replaced for slot in setting.options)
            if (
                corrected
                or setting.optional
                or _figures(setting) in restated
                or setting.token.start < conversation.waived_before
            ):
                continue
            raise
        if not any(slot.quantity in replaced for slot in options):
            standing[setting] = options
    return dict(sorted((standing | latest).items(), key=lambda item: item[0].token.start))


def _figures(setting: Setting) -> tuple[float, ...] | None:
    quantity = setting.token.quantity
    return tuple(figure.value for figure in quantity.figures) if quantity else None


def _by_values_or_meaning(conversation: Conversation, catalogue: Catalogue) -> Selection:
    """The tool for a request that names neither a tool nor a result."""
    reading = conversation.reading
    tools = tuple(catalogue.tools.values())
    tokens = [token for token in reading.tokens if token.kind != "mark"]
    able = [
        tool
        for tool in tools
        if tool not in reading.excluded
        and all(any(slot.tool is tool for slot in s.options) for s in reading.settings)
    ]
    usual = catalogue.usual(able)
    named = [setting for setting in reading.settings if setting.named]
    required = {
        slot.tool
        for s in reading.settings
        for slot, v in s.options.items()
        if slot.is_required and all(map(slot.admits, v))
    }
    obvious = [tool for tool in usual if tool in required or (named and len(usual) == 1)]
    if len(obvious) == 1:
        return {obvious[0]: tokens[:1]}
    if not tokens or not tools:
        raise OffTopicError
    ranked, best, lead = _nearest(reading, catalogue, able or tools)
    if best < _ON_TOPIC and not named:
        raise OffTopicError
    only_values = all(t.spent or t.kind == "value" or english.is_everyday(t.word) for t in tokens)
    if conversation.waived_before or (
        best > _SURE and lead > _CLEAR_LEAD and not (named and only_values)
    ):
        return {ranked[0]: tokens[:1]}
    offers = "\n".join(f"- {tool.name}: {summary(tool)}" for tool in ranked[:3])
    raise MissingInputError(f"What should I run or report? The nearest tools are:\n{offers}")


def _refuse_what_is_not_understood(
    conversation: Conversation, catalogue: Catalogue, draft: Draft, bound: dict[Setting, Options]
) -> None:
    reading = conversation.reading
    answered = (
        conversation.latest_from
        if any(s.token.start >= conversation.latest_from for s in bound)
        else 0
    )
    for doubt in reading.doubts:
        if doubt.token.start >= max(conversation.waived_before, answered):
            raise MissingInputError(doubt.question)
    tools = catalogue.with_prerequisites(call.tool for call in draft.calls)
    used = {catalogue.parameters[call.tool][name] for call in draft.calls for name in call.values}
    used |= {slot for options in bound.values() for slot in options}
    unknown = leftovers(reading, catalogue, tools, used)
    if unknown := [token for token in unknown if token.start >= conversation.waived_before]:
        raise MissingInputError(cannot_honour(phrases_of(unknown, reading.text), tools))


def cannot_honour(phrases: list[str], tools: list[ToolSpec]) -> str:
    quoted = english.joined([f'"{phrase}"' for phrase in phrases[:8]], "or")
    names = english.joined([tool.name for tool in tools])
    return (
        f"I would run {names}, but found no way to take account of {quoted}. "
        'Rephrase the request, or say "go ahead" to run it without that.'
    )
