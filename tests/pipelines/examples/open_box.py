"""The open box of a given height and volume that takes the least sheet."""

from smartmdao import OptimizationProblem, Pipeline, PipelineEvaluator

from agent_mcp.pipelines import Constraint

pipeline = Pipeline()


@pipeline.step(outputs=["sheet", "volume"])
def box(width: float, depth: float, height: float) -> tuple[float, float]:
    return width * depth + 2 * height * (width + depth), width * depth * height


problem = OptimizationProblem(
    evaluator=PipelineEvaluator(pipeline, design_vars=["width", "depth"]),
    initial_guess=[1.0, 8.0],
    bounds=[(0.1, 50), (0.1, 50)],
    objective="sheet",
    constraints=[Constraint("volume", min="least_volume")],
)
