"""Which process holds a run, and whether it is still there.

psutil is imported late, since a command that only reads finished runs needs none of this.
"""

import os
import secrets


def new_owner() -> str:
    """A name for one open store. The start time tells its process from a later one of its id."""
    import psutil

    return f"{os.getpid()} {psutil.Process().create_time()} {secrets.token_hex(4)}"


def is_alive(owner: str) -> bool:
    import psutil

    try:
        pid, started_at, _ = owner.split()
        process = psutil.Process(int(pid))
        is_same = abs(process.create_time() - float(started_at)) < 2
        return is_same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.NoSuchProcess, ValueError):
        return False
