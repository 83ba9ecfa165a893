"""A planner that decides from a script, for tests of what the other agents make of its decisions.

This file alone knows how a decision is put to the planner's turn.
"""

from dataclasses import dataclass

import pytest

from agent_mcp.swarm import planner
from agent_mcp.swarm.planning import Plan
from agent_mcp.workflow.format import Workflow


@dataclass
class _Marked:
    """A decision, and the flags that its report carries."""

    plan: Plan
    flags: dict


def declines(needs_calls=False):
    return _Marked(Plan(off_topic=True), {"needs_calls": needs_calls})


def asks(question, for_user=False):
    return _Marked(Plan(question=question), {"for_user": for_user})


def plans(*steps, gates=(), again=False):
    """Steps and gates are as a workflow file has them."""
    workflow = Workflow.model_validate({"steps": steps, "gates": gates})
    return Plan(workflow=workflow, plan_again=again)


def finishes():
    return Plan()


@pytest.fixture
def script_planner(monkeypatch):
    """`script_planner(*decisions)` gives the list of the requests that the planner then gets."""
    decisions, requests, flags = [], [], {}
    take_turn = planner.plan_and_execute

    async def make_plan(request, _model):
        requests.append(request)
        decision = decisions.pop(0)
        flags.clear()
        if isinstance(decision, _Marked):
            flags.update(decision.flags)
            return decision.plan
        return decision

    async def plan_and_execute(*arguments):
        report = await take_turn(*arguments)
        return report and report.model_copy(update=flags)

    def script(*more):
        decisions.extend(more)
        return requests

    monkeypatch.setattr(planner, "make_plan", make_plan)
    monkeypatch.setattr(planner, "plan_and_execute", plan_and_execute)
    return script
