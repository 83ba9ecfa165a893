"""From a model's reply to a draft, with whatever code can see to be wrong with it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from agent_mcp.swarm.planning import english
from agent_mcp.swarm.planning.assembly import calls_in
from agent_mcp.swarm.planning.back_references import link
from agent_mcp.swarm.planning.catalogue import Catalogue, is_sequential
from agent_mcp.swarm.planning.draft import Call, Draft
from agent_mcp.swarm.planning.follow_ups import inherit
from agent_mcp.swarm.planning.menu import Menu
from agent_mcp.workflow.format import Workflow


def draft_of_reply(reply: dict[str, Any], menu: Menu) -> tuple[Draft, list[str]]:
    """The reply is valid against the menu's schema."""
    reading, catalogue = menu.conversation.reading, menu.catalogue
    stated = [menu.limits[name] for name in dict.fromkeys(reply.get("requirements", []))]
    draft = Draft(
        [_call(step, menu) for step in reply["steps"]],
        [*reading.requirements, *(requirement for _, requirement in stated)],
        {tool: token.text for tool, token in reading.excluded.items()},
    )
    link(draft.calls, reading, catalogue, list(menu.evidence.demands))
    faults = [*_faults_of_values(reply, draft, menu), *_faults_of_tools(draft, menu)]
    if previous := menu.conversation.previous:
        follows = (
            reply["follows_on"]
            or english.FOLLOW_UP.search(reading.text)
            or not menu.evidence.anchors
        )
        inherit(draft, previous, catalogue, everything=bool(follows))
    return draft, list(dict.fromkeys(faults))


def _call(step: dict[str, Any], menu: Menu) -> Call:
    call = Call(menu.catalogue.tools[step["tool"]])
    for name, text in step["arguments"].items():
        options = menu.options(menu.settings[text]) if text in menu.settings else {}
        call.values[name] = options.get(menu.catalogue.parameters[call.tool][name], [text])
    # Code's own reading of the same call also knows its place, and which defaults it keeps.
    for own in menu.sure.calls if menu.sure else ():
        if own.tool is call.tool and call.values == {n: v for n, v in own.values.items() if v}:
            return own.copy()
    return call


def _faults_of_values(reply: dict[str, Any], draft: Draft, menu: Menu) -> Iterator[str]:
    uses: dict[str, set[object]] = {}
    for name in reply.get("requirements", []):
        uses.setdefault(menu.limits[name][0], set()).add(name)
    for step, call in zip(reply["steps"], draft.calls, strict=True):
        for name, text in step["arguments"].items():
            uses.setdefault(text, set()).add(menu.catalogue.parameters[call.tool][name].quantity)
            if not text or text not in menu.conversation.reading.text:
                yield f"The request does not give {name}; leave it out."
            if rivals := call.rivals(name):
                yield f"{step['tool']} takes only one of {english.joined(sorted([name, *rivals]))}."
    planned = menu.catalogue.with_prerequisites(call.tool for call in draft.calls)
    for text, setting in menu.settings.items():
        fits = setting.named and any(slot.tool in planned for slot in menu.options(setting))
        if text not in uses and not setting.optional and (fits or menu.is_mine(text)):
            yield f'The value "{text}" is not used.'
        times_written = sum(s.token.text == text for s in menu.conversation.reading.settings)
        if len(uses.get(text, ())) > times_written and not setting.named:
            yield f'The value "{text}" is used for two different things.'


def _faults_of_tools(draft: Draft, menu: Menu) -> Iterator[str]:
    planned = menu.catalogue.with_prerequisites(call.tool for call in draft.calls)
    if not planned:
        yield "The request needs at least one step."
    if any(a.tool is b.tool and a.values == b.values for a, b in pairwise(draft.calls)):
        yield "A step is repeated."
    facts = {fact for tool in planned if tool.is_skill for fact in tool.hints.provides}
    for token, gains in menu.evidence.demands.items():
        best = max(gains, key=lambda tool: gains[tool])
        is_met = any(tool in gains for tool in planned) or facts.intersection(best.hints.provides)
        if not is_met and token.kind == "term" and menu.is_mine(token.text):
            yield f'The request asks for "{token.text}", which {best.name} gives.'


def departures(workflow: Workflow, expected: Workflow, catalogue: Catalogue) -> list[str]:
    """Where code understood every word, a model may prefer other tools, but may not just add,
    lose, repeat or reorder calls."""
    written, wanted = ([name for name, _ in calls_in(each)] for each in (workflow, expected))
    if not all(is_sequential(catalogue.tools[name]) for name in wanted):
        written, wanted = sorted(written), sorted(wanted)
    if written == wanted or (set(written) - set(wanted) and set(wanted) - set(written)):
        return []
    return [f"The request comes to these calls: {', '.join(wanted)}."]
