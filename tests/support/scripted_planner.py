"""A planner that decides from a script, for tests of what the other agents make of its decisions.

This file alone knows how a decision is put to the planner's turn.
"""

from dataclasses import dataclass

import pytest

from agent_mcp.swarm import planner
from agent_mcp.swarm.planning import Plan
from agent_mcp.workflow.format import Workflow


@dataclass
class _ForUser:
    question: str


def declines():
    return Plan(off_topic=True)


def asks(question, for_user=False):
    return _ForUser(question) if for_user else Plan(question=question)


def plans(*steps, gates=(), again=False):
    """Steps and gates are as a workflow file has them."""
    workflow = Workflow.model_validate({"steps": steps, "gates": gates})
    return Plan(workflow=workflow, plan_again=again)


def finishes():
    return Plan()


@pytest.fixture
def script_planner(monkeypatch):
    """`script_planner(*decisions)` gives the list of the requests that the planner then gets."""
    decisions, requests, for_user = [], [], set()
    take_turn = planner.plan_and_execute

    async def make_plan(request, _model):
        requests.append(request)
        decision = decisions.pop(0)
        if isinstance(decision, _ForUser):
            for_user.add(decision.question)
            return Plan(question=decision.question)
        return decision

    async def plan_and_execute(*arguments):
        report = await take_turn(*arguments)
        if report and report.reason in for_user:
            report.for_user = True
        return report

    def script(*more):
        decisions.extend(more)
        return requests

    monkeypatch.setattr(planner, "make_plan", make_plan)
    monkeypatch.setattr(planner, "plan_and_execute", plan_and_execute)
    return script
