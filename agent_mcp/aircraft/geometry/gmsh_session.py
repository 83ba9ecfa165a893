"""The one way to open gmsh. It holds global state, so it belongs inside a job's process."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from agent_mcp.system_libraries import load_gmsh


@contextmanager
def gmsh_session(cores: int = 1) -> Iterator[Any]:
    """Open gmsh silently, with an empty model and none of the user's own settings."""
    gmsh = load_gmsh()
    gmsh.initialize(readConfigFiles=False, interruptible=False)
    try:
        gmsh.option.setNumber("General.Terminal", 0)
        gmsh.option.setNumber("General.NumThreads", cores)
        gmsh.option.setNumber("Geometry.OCCParallel", cores > 1)
        # OpenCASCADE keeps the unit of the last STEP that it read, and scales what it writes by it.
        gmsh.option.setString("Geometry.OCCTargetUnit", "MM")
        yield gmsh
    finally:
        gmsh.finalize()
