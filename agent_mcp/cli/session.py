"""A swarm that lives for one command."""

import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from agent_mcp.cli.output import note, print_run

if TYPE_CHECKING:
    from agent_mcp.runs.events import Listener
    from agent_mcp.runs.record import Run
    from agent_mcp.swarm.core import Swarm

Value = TypeVar("Value")

NO_MODEL: dict[str, Any] = {"model": "builtin", "seeker_model": "none", "startup_agents": []}
"""Settings for the commands that must work whatever has become of the configured models."""
_INTERRUPTED = 130


def with_swarm(
    config: Path | None, work: Callable[["Swarm"], Awaitable[Value]], **overrides: Any
) -> Value:
    """Ctrl-C and SIGTERM cancel the work, and with it any solver."""
    import asyncio

    from agent_mcp.swarm.core import Swarm

    async def main() -> Value:
        task = asyncio.current_task()
        assert task
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        async with Swarm(config, **overrides) as swarm:
            return await work(swarm)

    try:
        return asyncio.run(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        note("Cancelled. `agent-mcp runs resume last` goes on from here.")
        raise typer.Exit(_INTERRUPTED) from None


def see_run(
    config: Path | None,
    start: Callable[["Swarm", "Listener"], Awaitable["Run"]],
    as_json: bool,
    **overrides: Any,
) -> None:
    """Carry out one run, print it, and exit with its status."""
    from agent_mcp.cli.live import watch

    async def work(swarm: "Swarm") -> int:
        run = await watch(swarm, lambda listener: start(swarm, listener))
        # Before the swarm closes, which waits for the report's pictures.
        print_run(run, as_json)
        return run.exit_status

    raise typer.Exit(with_swarm(config, work, **overrides))


def name_the_model(swarm: "Swarm") -> None:
    hint = " (no Gemma 4 in a local Ollama)" if swarm.settings.model == "auto" else ""
    note(f"Model: {swarm.model.name}" if swarm.model else f"Model: the built-in planner{hint}")
