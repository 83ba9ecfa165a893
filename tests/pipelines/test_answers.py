"""Pipelines with known answers."""

import math

import pytest

from agent_mcp.pipelines import run_agent_pipeline

BOX = {"height": 10, "least_volume": 200}
BACKENDS = pytest.mark.parametrize("backend", ["scipy", "openturns"])


def minimised(expression, start, bounds, constraints="[]", other="x + y"):
    return f"""
        @pipeline.step(outputs=["f", "g"])
        def model(x, y):
            return {expression}, {other}
        problem = OptimizationProblem(
            PipelineEvaluator(pipeline, ["x", "y"]), {start}, {bounds}, "f", {constraints})
    """


@BACKENDS
def test_sellar(example, backend):
    record = run_agent_pipeline(example("sellar"), {}, backend=backend)
    assert record.outputs["f"] == pytest.approx(3.18339, abs=5e-6)
    assert record.optimum.design == pytest.approx({"z1": 1.97764, "z2": 0, "x": 0}, abs=1e-5)
    assert [each.active for each in record.optimum.constraints] == [True, False]
    assert record.optimum.backend == backend
    assert backend in record.versions


@BACKENDS
def test_open_box(example, backend):
    record = run_agent_pipeline(example("open_box"), BOX, backend=backend)
    side = pytest.approx(math.sqrt(20), abs=1e-4)
    assert record.outputs["width"] == side
    assert record.outputs["depth"] == side
    assert record.optimum.constraints[0].bound == 200


def test_a_start_in_the_wrong_valley_still_gives_the_lowest_optimum(example):
    record = run_agent_pipeline(example("sellar"), {"z1": -2})
    assert record.outputs["f"] == pytest.approx(3.18339, abs=5e-6)
    assert "another has f = 4.13076" in record.warnings[-1]


def test_fixed_point_over_sets(example):
    needs = {"radar": ["generator"], "generator": ["cooling", "radar"], "galley": ["water"]}
    record = run_agent_pipeline(example("equipment"), {"wanted": ["radar"], "needs": needs})
    assert record.outputs["fitted"] == ["cooling", "generator", "radar"]
    assert record.loops[0].steps == ["fit", "require"]


def test_smartmdaos_own_slack_constraints_are_accepted(module):
    code = module("""
        @pipeline.step(outputs=["y1"])
        def discipline_1(z1, z2, x, y2): return z1**2 + z2 + x - 0.2 * y2
        @pipeline.step(outputs=["y2"])
        def discipline_2(z1, z2, y1): return math.sqrt(abs(y1)) + z1 + z2
        @pipeline.step(outputs=["objective"])
        def merit(x, z2, y1, y2): return x**2 + z2 + y1 + math.exp(-y2)
        @pipeline.step(outputs=["g1", "g2"])
        def limits(y1, y2):
            g1 = 3.16 - y1
            return g1, y2 - 240
        problem = OptimizationProblem(
            PipelineEvaluator(pipeline, ["z1", "z2", "x"], constants={"y2": 1.0}),
            [1, 1, 1], [(-10, 10), (0, 10), (0, 10)],
            constraints=[ConstraintSpec("g1", multiplier=-1), ConstraintSpec("g2", multiplier=-1)])
    """)
    record = run_agent_pipeline(code, {})
    assert record.outputs["objective"] == pytest.approx(3.18339, abs=1e-5)


@pytest.mark.parametrize(
    ("problem", "x", "y"),
    [
        pytest.param(
            minimised("1e-9 * ((x / 1e6 - 3)**2 + (y * 1e4 - 2)**2)", [1e6, 1e-4], None),
            3e6,
            2e-4,
            id="badly scaled",
        ),
        pytest.param(
            minimised("(x*x - 1)**2 + (y - 2)**2", [0, 2], [(-0.5, 3), (0, 5)]),
            1,
            2,
            id="started on a maximum",
        ),
        pytest.param(
            minimised("x*x + 3*y*y", [0, 0], None, "[Constraint('g', equals=4)]"),
            3,
            1,
            id="equality",
        ),
        pytest.param(
            minimised("100 * (y - x*x)**2 + (1 - x)**2", [-1.2, 1], [(-5, 5)] * 2),
            1,
            1,
            id="Rosenbrock",
        ),
    ],
)
def test_awkward_problems_reach_their_optimum(module, problem, x, y):
    record = run_agent_pipeline(module(problem), {})
    assert record.error is None
    assert record.optimum.design == pytest.approx({"x": x, "y": y}, rel=1e-4)


def test_loops_over_arrays_tiny_numbers_and_values_changed_in_place(module):
    code = module("""
        import numpy as np
        import scipy.linalg
        @pipeline.step(outputs=["v"])
        def array(load: np.ndarray, v=0.0):
            return scipy.linalg.solve(2 * np.eye(2), v + load)
        @pipeline.step(outputs=["gap"])
        def tiny(gap=0.0) -> Annotated[float, Unit("m")]:
            return 0.5 * gap + 1e-7
        @pipeline.step(outputs=["seen"])
        def grow(seen: set):
            seen.add(min(max(seen) + 1, 4))
            return seen
    """)
    record = run_agent_pipeline(code, {"load": [1, 2], "seen": {0}})
    assert record.outputs == {
        "v": pytest.approx([1, 2], rel=1e-5),
        "gap": pytest.approx(2e-7, rel=1e-4),
        "seen": [0, 1, 2, 3, 4],
    }
    assert record.units == {"gap": "m"}


def test_an_input_overrides_a_constant_and_an_unread_one_is_named(example):
    code = example("open_box").replace('"depth"])', '"depth"], constants={"height": 2.0})')
    record = run_agent_pipeline(code, {**BOX, "paint": 1})
    assert record.outputs["width"] == pytest.approx(math.sqrt(20))
    assert record.warnings == ["No step reads the input 'paint', so it has no effect."]
