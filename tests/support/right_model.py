"""Scripts for a chat model that plans: one that holds the right reply to each request."""

import re

from tests.support.scripted_ollama import prompt_of


def step(tool, /, times=None, **values):
    return {"tool": tool, "with": values, **({"times": times} if times else {})}


def asked_for(request):
    """The one field of the reply that a recorded request asks for, or None for a free reply."""
    return next(iter((request.get("format") or {}).get("properties", {})), None)


def noted(plainly, *wanted, **given):
    return {"plainly": plainly, "wanted": list(wanted), "given": given}


def planning(plans, otherwise="That is all."):
    """`plans` gives, for a request, the plan's items, or a restatement and the items.

    Without a restatement, the model repeats the request. Any other request gets the suggestion.
    Asked where a value belongs, it knows of no place, and so leaves all to its plan.
    """

    def reply(request):
        kind = asked_for(request)
        if kind in ("sets", "value"):
            return {kind: request["format"]["properties"][kind].get("enum", ["?"])[-1]}
        if kind == "tool":
            return {kind: request["format"]["properties"][kind]["enum"][0]}
        if kind == "number":
            return {kind: 0}
        if kind not in ("plainly", "plan"):
            return otherwise(request) if callable(otherwise) else otherwise
        text = re.findall(r"^Request: (.*)", prompt_of(request), re.M)[-1]
        known = plans.get(text, ["suggested"])
        plainly, items = known if isinstance(known, tuple) else (text, known)
        return noted(plainly) if kind == "plainly" else {"plan": items}

    return reply
