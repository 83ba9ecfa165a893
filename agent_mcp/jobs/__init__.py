"""Solver jobs: cached by content, run in killable warm processes, within a budget of cores."""

from agent_mcp.jobs.job import Job, Outcome, Workspace
from agent_mcp.jobs.runner import run, shut_down, watching_outcomes

__all__ = ["Job", "Outcome", "Workspace", "run", "shut_down", "watching_outcomes"]
