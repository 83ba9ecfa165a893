"""Code that SmartMDAO runs to a wrong answer, or to an error that names no cause."""

import pytest

from agent_mcp.pipelines import run_agent_pipeline

BOX = {"height": 10, "least_volume": 200}
STATED = 'Constraint("volume", min="least_volume")'


def assert_caught(code, inputs, status, *words, backend="scipy"):
    record = run_agent_pipeline(code, inputs, backend=backend)
    assert (record.status, record.outputs) == (status, {})
    for word in words:
        assert word in record.error


def test_unconverged_loop_under_a_successful_optimiser(example):
    code = example("sellar").replace("tolerance=1e-10", "max_iterations=2")
    assert_caught(code, {}, "execution_failed", "At the optimum", "did not converge")


@pytest.mark.parametrize(
    ("solver", "words"),
    [("max_iterations=3", "max_iterations"), ("target_var='steady'", "one more sweep")],
)
def test_loop_that_stops_early(module, solver, words):
    code = module(f"""
        pipeline = Pipeline(solver=HybridSolver({solver}))
        @pipeline.step(outputs=["slow", "steady"])
        def creep(slow=0.0): return 0.9 * slow + 1, 1.0
    """)
    assert_caught(code, {}, "execution_failed", "did not converge", words)


@pytest.mark.parametrize(
    ("annotation", "words"),
    [('Unit("ft")', ["span in m", "in ft"]), ('"ft"', ["Unit('ft')"])],
)
def test_unit_mismatch(module, annotation, words):
    code = module(f"""
        @pipeline.step(outputs=["span"])
        def wing() -> Annotated[float, Unit("m")]: return 34.0
        @pipeline.step(outputs=["fits"])
        def gate(span: Annotated[float, {annotation}]): return span < 100
    """)
    assert_caught(code, {}, "validation_failed", *words)


@pytest.mark.parametrize(
    ("inputs", "default", "words"),
    [({"b": 1.0}, "", "consumes 'a' before"), ({"b": 1.0}, "=0.0", "wrong order")],
)
def test_cycle_seeded_in_the_wrong_order(module, inputs, default, words):
    code = module(f"""
        @pipeline.step(outputs=["a"])
        def zeta(b): return math.sqrt(b)
        @pipeline.step(outputs=["b"])
        def alpha(a{default}): return a
    """)
    assert_caught(code, inputs, "validation_failed", words)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('objective="sheet"', 'objective="sheets"', ["names no output", "'sheet'?"]),
        (STATED, "smartmdao.ConstraintSpec('volume')", ["raw value", "min="]),
        (STATED, "Constraint('volume')", ["needs min=, max= or equals="]),
        (STATED, "Constraint('volum', min=1)", ["'volume'?"]),
        ('"depth"])', '"depth"], constants={"width": 3.0})', ["'width' is also"]),
        ("[1.0, 8.0]", "[1.0]", ["one entry"]),
        ("problem =", "task =", ["module-level `problem"]),
    ],
)
def test_faulty_problem(example, old, new, words):
    code = "import smartmdao\n" + example("open_box").replace(old, new)
    assert_caught(code, BOX, "validation_failed", *words)


@pytest.mark.parametrize("backend", ["scipy", "openturns"])
def test_the_bound_is_checked_again_at_the_optimum(example, backend):
    inputs = {"height": 10, "least_volume": 30_000}
    words = ["no design that meets", "must be >= 30000"]
    assert_caught(example("open_box"), inputs, "execution_failed", *words, backend=backend)


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("height", "validation_failed", "Input 'height'='n/a'"),
        ("least_volume", "execution_failed", "'least_volume' is 'n/a'"),
    ],
)
def test_text_where_a_number_belongs(example, name, status, words):
    assert_caught(example("open_box"), {**BOX, name: "n/a"}, status, words)


def test_objective_with_no_minimum(module):
    code = module("""
        @pipeline.step(outputs=["objective"])
        def slope(x): return -x
        problem = OptimizationProblem(PipelineEvaluator(pipeline, ["x"]), [1.0])
    """)
    assert_caught(code, {}, "execution_failed", "did not settle")


@pytest.mark.parametrize(
    ("returned", "inputs", "status", "words"),
    [
        ("math.nan", {}, "execution_failed", "not a finite real"),
        ("(-height) ** 0.5", {}, "execution_failed", "not a finite real"),
        ("[1.0, (-height) ** 0.5]", {}, "execution_failed", "not a finite real"),
        ("None", {}, "execution_failed", "returned nothing"),
        ("1 / (height - 2)", {}, "execution_failed", "line 8: def tower"),
        ("height", {"Hieght": 5}, "validation_failed", "Spell the two alike"),
        ("height", {"top": 5}, "validation_failed", "would be lost"),
    ],
)
def test_faulty_analysis(module, returned, inputs, status, words):
    code = module(f"""
        @pipeline.step(outputs=["top"])
        def tower(height=2.0): return {returned}
    """)
    assert_caught(code, inputs, status, words)


def test_nan_in_a_mapping_that_is_no_dict(module):
    code = "from collections import ChainMap\n" + module("""
        @pipeline.step(outputs=["top"])
        def tower(height=2.0): return ChainMap({"height": height * math.nan})
    """)
    assert_caught(code, {}, "execution_failed", "not a finite real")
