"""The two-discipline problem of Sellar, Batill and Renaud (AIAA 96-0714)."""

import math

from smartmdao import HybridSolver, OptimizationProblem, Pipeline, PipelineEvaluator

from agent_mcp.pipelines import Constraint

pipeline = Pipeline(solver=HybridSolver(tolerance=1e-10))


@pipeline.step(outputs=["y1"])
def first(z1: float, z2: float, x: float, y2: float = 1.0) -> float:
    return z1**2 + z2 + x - 0.2 * y2


@pipeline.step(outputs=["y2"])
def second(z1: float, z2: float, y1: float) -> float:
    return math.sqrt(abs(y1)) + z1 + z2


@pipeline.step(outputs=["f"])
def merit(x: float, z2: float, y1: float, y2: float) -> float:
    return x**2 + z2 + y1 + math.exp(-y2)


problem = OptimizationProblem(
    evaluator=PipelineEvaluator(pipeline, design_vars=["z1", "z2", "x"]),
    initial_guess=[5.0, 2.0, 1.0],
    bounds=[(-10, 10), (0, 10), (0, 10)],
    objective="f",
    constraints=[Constraint("y1", min=3.16), Constraint("y2", max=24)],
)
