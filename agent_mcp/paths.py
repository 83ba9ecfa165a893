"""Where things are kept on disk."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Run records, artifacts and cached results."""
    chosen = os.environ.get("AGENT_MCP_HOME")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("agent-mcp")
    )


def downloads() -> Path:
    """Programs and models, which can always be fetched again."""
    return platformdirs.user_cache_path("agent-mcp")


def artifacts() -> Path:
    """Files that run records refer to. Only `runs prune` removes them."""
    return home() / "artifacts"


def solver_cache() -> Path:
    """Finished jobs, dropped oldest first when the folder outgrows its bound."""
    return home() / "cache"
