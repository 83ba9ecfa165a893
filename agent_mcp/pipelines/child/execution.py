"""From source code to an outcome."""

import linecache
import sys
import traceback
from types import ModuleType
from typing import Any

from smartmdao import OptimizationProblem, Pipeline, TypeMismatchError

from agent_mcp.pipelines.child import structure
from agent_mcp.pipelines.child.analysis import Analysis
from agent_mcp.pipelines.child.faults import InvalidError, WrongResultError
from agent_mcp.pipelines.child.optimisation import optimise
from agent_mcp.pipelines.constraint import Constraint
from agent_mcp.pipelines.record import Outcome, Request, Status
from agent_mcp.pipelines.sandbox import out_of_memory

_FILE_NAME = "pipeline.py"
_MAX_ERROR_CHARACTERS = 3000


def outcome_of(request: Request) -> Outcome:
    status: Status = "execution_failed"
    try:
        return _run(request)
    except (InvalidError, TypeMismatchError) as invalid:
        status, error = "validation_failed", "\n".join(invalid.args)
    except WrongResultError as wrong:
        error = str(wrong)
    except BaseException as raised:
        error = _explain(raised, request)
    return Outcome(status=status, error=error[:_MAX_ERROR_CHARACTERS])


def _run(request: Request) -> Outcome:
    defined = _load(request)
    problem, pipeline = defined.get("problem"), defined.get("pipeline")
    if isinstance(problem, OptimizationProblem):
        return optimise(problem, request)
    if problem is not None or any(
        isinstance(item, OptimizationProblem) for item in defined.values()
    ):
        raise InvalidError(
            "An optimisation must be a module-level `problem = OptimizationProblem(…)`."
        )
    if not isinstance(pipeline, Pipeline):
        raise InvalidError(
            "The code must define a module-level `pipeline = Pipeline(…)`, and for an "
            "optimisation also `problem = OptimizationProblem(…)`."
        )
    warnings = structure.check(pipeline, request.inputs)
    warnings += structure.check_all_are_read(pipeline, request.inputs)
    analysis = Analysis(pipeline, request.inputs)
    return analysis.outcome(analysis.verified(analysis.run({})), warnings)


def _load(request: Request) -> dict[str, Any]:
    # A real module with readable source: dataclasses, type hints and tracebacks all look for one.
    module = sys.modules["pipeline"] = ModuleType("pipeline")
    vars(module).update(Constraint=Constraint, __file__=_FILE_NAME)
    lines = request.code.splitlines(keepends=True)
    linecache.cache[_FILE_NAME] = (len(request.code), None, lines, _FILE_NAME)
    exec(compile(request.code, _FILE_NAME, "exec"), vars(module))
    return vars(module)


def _explain(error: BaseException, request: Request) -> str:
    """The first cause, at the line of the author's code that met it."""
    while error.__cause__:
        error = error.__cause__
    message = (
        out_of_memory(request.limits)
        if isinstance(error, MemoryError)
        else f"{type(error).__name__}: {error}"
    )
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == _FILE_NAME]
    place = [f"line {own[-1].lineno}: {own[-1].line}"] if own else []
    return "\n".join([*place, message, *getattr(error, "__notes__", [])])
