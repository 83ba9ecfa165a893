"""A local-first agent swarm for engineering."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_mcp.swarm.core import Swarm

__all__ = ["Swarm", "__version__"]
__version__ = "0.1.0"


def __getattr__(name: str) -> type[Swarm]:
    # Solver workers and `--help` import this package and must not pay for LangGraph.
    if name == "Swarm":
        from agent_mcp.swarm.core import Swarm

        return Swarm
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
