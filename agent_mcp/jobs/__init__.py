"""Solver jobs: cached by content, run in killable warm processes, within a budget of cores."""

from agent_mcp.jobs.job import Job, Outcome, Workspace, with_version
from agent_mcp.jobs.runner import CLUSTER_VARIABLE, run, run_here, shut_down, watching_outcomes

__all__ = [
    "CLUSTER_VARIABLE",
    "Job",
    "Outcome",
    "Workspace",
    "run",
    "run_here",
    "shut_down",
    "watching_outcomes",
    "with_version",
]
