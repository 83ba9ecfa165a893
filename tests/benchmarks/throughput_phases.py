"""Where one query's wall time goes. Each part's time leaves out the parts inside it."""

import inspect
import statistics
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from agent_mcp import Swarm
from agent_mcp.runs import database
from agent_mcp.runs.journal import Journal
from agent_mcp.runs.store import RunStore
from agent_mcp.swarm import conclusion, graph, reporting
from agent_mcp.swarm.worker.loop import Worker
from agent_mcp.toolbox.connection import Connection

PARTS = {
    "the MCP call, client and server": [(Connection, "request")],
    "LangGraph's loop, and routing": [(graph, "run_agents")],
    "waiting for the disk before the call": [(database, "flush")],
    "journal and sealed record": [
        *((Journal, name) for name in ("_read", "_write", "mark_sent", "steps")),
        *((RunStore, name) for name in ("create", "seal", "save_sealed")),
    ],
    "the report": [(reporting, "write_report")],
    "the worker's loop and the call's checks": [(Worker, "work")],
    "writing the transcript and the answer": [
        (graph, "transcribed"),
        (conclusion, "write_answer"),
    ],
    "accepting and queueing the run": [(Swarm, "query")],
}


class Stopwatch:
    """For one query at a time."""

    def __init__(self):
        self.seconds = Counter()
        self._inner = [0.0]

    @contextmanager
    def timing(self, part):
        started = time.perf_counter()
        self._inner.append(0.0)
        yield
        whole = time.perf_counter() - started
        self.seconds[part] += whole - self._inner.pop()
        self._inner[-1] += whole

    def around(self, function, part):
        async def awaited(*arguments, **named):
            with self.timing(part):
                return await function(*arguments, **named)

        return awaited if inspect.iscoroutinefunction(function) else self.timing(part)(function)


async def median_ms_by_part(query, model_class, count=100):
    parts = {**PARTS, "two model calls through LangChain": [(model_class, "chat")]}
    watch, samples = Stopwatch(), []
    with ExitStack() as patches:
        for part, functions in parts.items():
            for owner, name in functions:
                timed = watch.around(getattr(owner, name), part)
                patches.enter_context(patch.object(owner, name, timed))
        for _ in range(count):
            watch.seconds = Counter()
            await query()
            samples.append(watch.seconds)
    return Counter({part: 1000 * statistics.median(one[part] for one in samples) for part in parts})
