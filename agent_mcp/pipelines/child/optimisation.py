"""Checking a `problem`, solving it, and describing its optimum."""

from smartmdao import OptimizationProblem

from agent_mcp.pipelines.child import structure
from agent_mcp.pipelines.child.analysis import Analysis
from agent_mcp.pipelines.child.faults import InvalidError, did_you_mean
from agent_mcp.pipelines.child.requirements import check_is_slack, requirements_of
from agent_mcp.pipelines.child.search import Search
from agent_mcp.pipelines.record import CheckedConstraint, Optimum, Outcome, Request

# As a share of the constraint's size.
_ACTIVE = 1e-4


def optimise(problem: OptimizationProblem, request: Request) -> Outcome:
    inputs, backend = request.inputs, request.backend
    pipeline, names = problem.evaluator.pipeline, list(problem.evaluator.design_vars)
    # An input overrides the constant of its name, or is where its design variable starts.
    given = {**problem.evaluator.constants, **{k: v for k, v in inputs.items() if k not in names}}
    _check_problem(problem)
    warnings = structure.check(pipeline, [*given, *names])
    produced = structure.producers(pipeline)
    requirements = requirements_of(problem.constraints, {*given, *names, *produced})
    bounds = {requirement.bound for requirement in requirements}
    warnings += structure.check_all_are_read(pipeline, {*inputs, *names} - bounds)

    search = Search(problem, Analysis(pipeline, given), requirements, inputs)
    for implied in (requirement for requirement in requirements if not requirement.stated):
        check_is_slack(implied, produced.get(implied.name), {*names, *produced}, search.samples)
    point = search.best(backend, request.limits.time_s / 4)
    state = search.state_at(point)
    optimum = Optimum(
        backend=backend,
        objective=problem.objective,
        objective_value=search.cost(point),
        design=dict(zip(names, point, strict=True)),
        constraints=[
            CheckedConstraint(
                name=requirement.name,
                relation=requirement.relation,
                bound=requirement.bound_in(state),
                value=state[requirement.name],
                active=abs(requirement.slack(state))
                <= _ACTIVE * search.size_of(requirement, point),
            )
            for requirement in requirements
        ],
        evaluations=len(search.states),
    )
    return search.analysis.outcome(state, [*warnings, *search.warnings(point)], optimum)


def _check_problem(problem: OptimizationProblem) -> None:
    pipeline, names = problem.evaluator.pipeline, list(problem.evaluator.design_vars)
    produced = structure.producers(pipeline)
    if problem.objective not in (*produced, *names):
        raise InvalidError(
            f"The objective {problem.objective!r} names no output of the pipeline. "
            + did_you_mean(problem.objective, produced)
        )
    read = structure.parameters(pipeline)
    faults = []
    for name in names:
        if name in produced or name in problem.evaluator.constants or names.count(name) > 1:
            faults.append(
                f"The design variable {name!r} is also an output, a constant or repeated."
            )
        elif name not in read:
            faults.append(f"No step reads the design variable {name!r}. {did_you_mean(name, read)}")
    if problem.objective in produced and structure.parameters(
        pipeline.upstream(problem.objective)
    ).isdisjoint(names):
        faults.append(f"The objective {problem.objective!r} depends on no design variable.")
    if {len(problem.initial_guess), len(problem.bounds or names)} != {len(names)}:
        faults.append(f"initial_guess and bounds each need one entry for each of {names}.")
    if faults:
        raise InvalidError(*faults)
