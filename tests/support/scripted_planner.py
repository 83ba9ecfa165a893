"""A planner that decides from a script, to test what other agents make of its decisions."""

import pytest

from agent_mcp.swarm import planner
from agent_mcp.swarm.planning import Plan
from agent_mcp.workflow.format import Workflow


def declines(needs_calls=False):
    return Plan(off_topic=True, needs_worker=needs_calls)


def asks(question, for_user=False):
    return Plan(question=question, for_user=for_user)


def plans(*steps, gates=(), again=False):
    """Steps and gates are as a workflow file has them."""
    workflow = Workflow.model_validate({"steps": steps, "gates": gates})
    return Plan(workflow=workflow, plan_again=again)


def finishes():
    return Plan()


@pytest.fixture
def script_planner(monkeypatch):
    """`script_planner(*decisions)` gives the list of the requests that the planner then gets."""
    decisions, requests = [], []

    async def make_plan(request, _model):
        requests.append(request)
        return decisions.pop(0)

    def script(*more):
        decisions.extend(more)
        return requests

    monkeypatch.setattr(planner, "make_plan", make_plan)
    return script
