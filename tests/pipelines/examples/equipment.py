"""A fixed point over sets: everything that the wanted equipment needs, however indirectly."""

from smartmdao import HybridSolver, Pipeline

pipeline = Pipeline(solver=HybridSolver())


@pipeline.step(outputs=["fitted"])
def fit(wanted: frozenset, needed: frozenset = frozenset()) -> frozenset:
    return wanted | needed


@pipeline.step(outputs=["needed"])
def require(fitted: frozenset, needs: dict) -> frozenset:
    return frozenset(part for item in fitted for part in needs.get(item, []))
