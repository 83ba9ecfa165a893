"""The one way to run a job."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from agent_mcp.disk import checked_json, paths
from agent_mcp.jobs import cache, cluster, local, locks
from agent_mcp.jobs.job import Job, Outcome

CLUSTER_VARIABLE = "AGENT_MCP_CLUSTER"
"""Holds the address of a Dask scheduler, where the configuration names one."""

_watchers: ContextVar[tuple[tuple[str, list[Outcome]], ...]] = ContextVar(
    "outcome_watchers", default=()
)


async def run(job: Job) -> Outcome:
    """The job's outcome, computed at most once however many callers want it at the same time.

    Cancelling the caller ends the job's whole process tree. A failure is never cached.
    """
    key = job.key()
    # In a thread, because checking a large solution takes as long as reading it.
    known = await asyncio.to_thread(cache.look_up, key) if cache.may_hold(key) else None
    outcome = known or await _compute(job, key)
    for package, outcomes in _watchers.get():
        if job.function.startswith(package):
            outcomes.append(outcome)
    return outcome


async def _compute(job: Job, key: str) -> Outcome:
    async with locks.exclusive(cache.lock_for(key)):
        if finished_meanwhile := cache.look_up(key):
            return finished_meanwhile
        folder, scheduler = cache.clear(key), os.environ.get(CLUSTER_VARIABLE)
        value = await (
            cluster.execute(job, folder, scheduler) if scheduler else local.execute(job, folder)
        )
        outcome = await asyncio.to_thread(cache.store, folder, value)
    await asyncio.to_thread(cache.trim)
    return outcome


def run_here(job: Job, compute: Callable[[], Any]) -> Any:
    """The cached value of a job that writes no file, and is too short for a worker or a lock."""
    saved = paths.solver_cache() / job.key() / "value.json"
    if (value := checked_json.read(saved)) is None:
        value = compute()
        with suppress(OSError):  # a full disk costs only time
            checked_json.write(saved, value)
            cache.trim()
    return value


@contextmanager
def watching_outcomes(package: str = "") -> Iterator[list[Outcome]]:
    """Collect the outcome of every job that is run inside the block, or those of one package."""
    outcomes: list[Outcome] = []
    token = _watchers.set((*_watchers.get(), (package, outcomes)))
    try:
        yield outcomes
    finally:
        _watchers.reset(token)


async def shut_down() -> None:
    """End the workers that are being kept warm."""
    await local.shut_down()
    await cluster.shut_down()
