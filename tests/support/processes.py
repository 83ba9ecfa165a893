"""Real server processes, and the real command line."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "agent_mcp"]


def agent_mcp(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=500,
        **({} if "input" in options else {"stdin": subprocess.DEVNULL}),
        **options,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def eventually(condition, timeout_s=60):
    """The condition's first true value. The timeout is only there to end a failing test."""
    async with asyncio.timeout(timeout_s):
        while not (value := condition()):
            await asyncio.sleep(0.03)
    return value


class Served:
    """A process that prints its URL and then `MCP ready`."""

    def __init__(self, *command, **environment):
        self.command = list(map(str, command))
        self.environment = environment
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (closed in __exit__)

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            env={**os.environ, **{name: str(value) for name, value in self.environment.items()}},
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if line.startswith("MCP ready"):
                self.urls = re.findall(
                    r"http://\S+/mcp", self.output.replace("0.0.0.0", "127.0.0.1")
                )
                self.url = self.urls[0]
                return self
        raise AssertionError(f"{self.command} did not start: {self.output}{self.log}")

    @property
    def log(self):
        return os.pread(self._stderr.fileno(), 10**7, 0).decode()

    @property
    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        self.process.kill()
        return self._reap()

    def stop(self):
        self.process.terminate()
        return self._reap()

    def _reap(self):
        self.process.stdout.close()
        return self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._stderr.close()
