"""Scripts for a chat model that plans: one that holds the right reply to each request."""

import re

from tests.support.scripted_ollama import prompt_of


def step(tool, /, times=None, **values):
    return {"tool": tool, "with": values, **({"times": times} if times else {})}


def asked_for(request):
    """The one field of the reply that a recorded request asks for, or None for a free reply."""
    return next(iter((request.get("format") or {}).get("properties", {})), None)


def planning(plans, otherwise="That is all."):
    """`plans` gives, for a request, the plan's items, or a restatement and the items.

    Without a restatement, the model repeats the request. Any other request gets the suggestion.
    """

    def reply(request):
        kind = asked_for(request)
        if kind not in ("plainly", "plan", "answerable"):
            return otherwise(request) if callable(otherwise) else otherwise
        text = re.findall(r"^Request: (.*)", prompt_of(request), re.M)[-1]
        known = plans.get(text, ["suggested"])
        plainly, items = known if isinstance(known, tuple) else (text, known)
        return {kind: {"plainly": plainly, "plan": items, "answerable": "yes"}[kind]}

    return reply
