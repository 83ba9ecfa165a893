import os
import signal
import subprocess
import time

from agent_mcp import progress
from agent_mcp.errors import InputError


def shout(workspace, source, pause_s=0):
    print("solvers print")
    progress.report(f"pid {os.getpid()}")
    time.sleep(pause_s)
    (workspace.folder / "loud.txt").write_text(source.read_text().upper())
    return {"pid": os.getpid(), "source": str(source)}


def hang(workspace):
    rank = subprocess.Popen(["sleep", "600"], start_new_session=True)
    progress.report(f"pid {rank.pid}")
    rank.wait()


def fail(workspace, how):
    if how == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    raise InputError("no such wing") if how == "input" else ZeroDivisionError("pivot")
