import textwrap
from pathlib import Path

import pytest

PREAMBLE = """\
import math
from typing import Annotated
from smartmdao import *
from agent_mcp.pipelines import Constraint
pipeline = Pipeline(solver=HybridSolver())
"""


@pytest.fixture(scope="session")
def example():
    """The source of one of the pipelines in `examples/`."""
    return lambda name: (Path(__file__).parent / "examples" / f"{name}.py").read_text()


@pytest.fixture(scope="session")
def module():
    """Whole pipeline code, from the part that follows the usual imports."""
    return lambda body: PREAMBLE + textwrap.dedent(body)
