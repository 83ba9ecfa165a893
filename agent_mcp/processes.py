"""Ending a process together with everything that it started."""

from contextlib import suppress

import psutil


def kill_tree(pid: int) -> None:
    """Walks the tree, because MPI launchers move their ranks out of the process group."""
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (*root.children(recursive=True), root):
            with suppress(psutil.NoSuchProcess):
                process.kill()
