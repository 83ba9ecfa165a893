import asyncio

import pytest

from agent_mcp import jobs, progress
from tests.support.processes import CHECKOUT, eventually


@pytest.fixture
async def toy_job(fresh_home, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    yield lambda name, timeout_s=60, **inputs: jobs.Job(
        f"tests.base.toy_solver.work:{name}", inputs, timeout_s=timeout_s
    )
    await jobs.shut_down()


@pytest.fixture
def start_job():
    """Starts a job, and gives its task and the process id that it first reports."""

    async def start(job):
        reports = []
        with progress.listening(reports.append):
            task = asyncio.create_task(jobs.run(job))
        await eventually(lambda: reports or (task.done() and task.result()))
        return task, int(reports[0].split()[1])

    return start


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "source.txt").write_text("lift")
    return path
