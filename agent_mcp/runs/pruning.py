"""Removing old runs, and the files that only they refer to."""

import re
import shutil
from datetime import datetime

from agent_mcp import paths
from agent_mcp.runs.report import report_path
from agent_mcp.runs.store import RunStore

_ARTIFACT = re.compile(r"artifacts?[:/]([0-9a-f]{16})/")


def prune(store: RunStore, before: datetime) -> int:
    """Remove the runs made before a time, but for those that run or wait. Returns how many."""
    removed = store.remove_before(before)
    for run_id in removed:
        shutil.rmtree(report_path(run_id).parent, ignore_errors=True)
    wanted = {folder for text in store.all_text() for folder in _ARTIFACT.findall(text)}
    for folder in paths.artifacts().glob("*"):
        # A newer file that no run names yet may be an upload, or part of a call under way.
        if folder.name not in wanted and folder.stat().st_mtime < before.timestamp():
            shutil.rmtree(folder, ignore_errors=True)
    for audit in (paths.home() / "pipelines").glob("*.json"):
        if audit.stat().st_mtime < before.timestamp():
            audit.unlink()
    return len(removed)
