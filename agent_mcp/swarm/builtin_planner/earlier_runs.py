"""Setting a thread's last plan beside an earlier one: "how does that compare to the first?"."""

from itertools import count, takewhile

from agent_mcp.errors import MissingInputError
from agent_mcp.swarm.builtin_planner import english
from agent_mcp.swarm.builtin_planner.catalogue import Catalogue
from agent_mcp.swarm.builtin_planner.reader import read
from agent_mcp.swarm.planning.renaming import renamed_step
from agent_mcp.swarm.planning.request import PlanRequest
from agent_mcp.workflow.format import Step, Workflow
from agent_mcp.workflow.schedule import schedule


def side_by_side(request: PlanRequest, catalogue: Catalogue) -> Workflow | None:
    """Both plans as one, if the request asks for no more than to compare them.

    The earlier is the first, or the latest, other plan that ends in the same tool.
    """
    ran = [turn.workflow for turn in request.earlier if turn.workflow]
    if not ran or not (asked := english.AN_EARLIER_RUN.search(request.text)):
        return None
    *others, last = ran
    tools = [catalogue.tools.get(step.tool) for plan in ran for step in plan.steps]
    rest = read(f"{request.text[: asked.start()]} {asked['subject'] or ''}", catalogue)
    says_more = any(
        token.quantity or not any(s.tool.name == last.steps[-1].tool for s in token.slots("result"))
        for token in rest.tokens
        if token.is_significant or token.kind in ("value", "file", "name")
    )
    if says_more or not all(tool and tool.hints.pure for tool in tools):
        return None
    alike = [plan for plan in others if plan.steps[-1].tool == last.steps[-1].tool]
    alike = [plan for plan in alike if plan.inputs == last.inputs and plan.steps != last.steps]
    earlier = alike[0 if asked["first"] else -1] if alike else None
    for one, other in ((earlier, last), (last, earlier)) if earlier else ():
        # The steps with which both open are run, and reported, once.
        pairs = zip(one.steps[:-1], other.steps[:-1], strict=False)
        shared = len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])
        both = _extended(one, other.steps[shared:])
        if _keeps_apart(both, one.steps[shared:], catalogue):
            return both
    raise MissingInputError("Which two cases should I compare? Give each in full.")


def _extended(plan: Workflow, more: list[Step]) -> Workflow:
    taken = {step.id for step in (*plan.steps, *more)}
    ids = {}
    for step in more:
        ids[step.id] = next(name for n in count(2) if (name := f"{step.id}_{n}") not in taken)
        taken.add(ids[step.id])
    renamed = [renamed_step(step, ids) for step in more]
    return Workflow(name=plan.name, inputs=plan.inputs, steps=[*plan.steps, *renamed])


def _keeps_apart(both: Workflow, own_steps: list[Step], catalogue: Catalogue) -> bool:
    """Whether only the first plan builds on its own steps. They would change the second."""
    own = {step.id for step in own_steps}
    tasks = (task for task in schedule(both, catalogue.tools) if task.step.id not in own)
    return not any(source.step.id in own for task in tasks for source in task.sources)
