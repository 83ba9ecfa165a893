import json
import sys
from pathlib import Path

import pytest

from tests.support import lab
from tests.support.processes import Served
from tests.support.scripted_planner import declines


class Sem(Served):
    def __init__(self, folder):
        self.effects_log = folder / "effects.jsonl"
        self.effects_log.touch()
        super().__init__(sys.executable, Path(lab.__file__).with_name("sem.py"), self.effects_log)

    def tools_called(self):
        return [effect["tool"] for effect in self._effects()]

    def positions_of(self, tool):
        return [tuple(effect["at"]) for effect in self._effects() if effect["tool"] == tool]

    def _effects(self):
        return map(json.loads, self.effects_log.read_text().splitlines())


@pytest.fixture(scope="session")
def shared_sem(tmp_path_factory):
    with Sem(tmp_path_factory.mktemp("sem")) as served:
        yield served


@pytest.fixture
def sem(shared_sem):
    shared_sem.effects_log.write_text("")
    return shared_sem


@pytest.fixture
def open_lab(open_swarm, sem, ollama):
    """`await open_lab()`: the default swarm, with only `mcp_urls` and the model in its settings."""
    return lambda **settings: open_swarm(**{"mcp_urls": [sem.url], "model": lab.MODEL, **settings})


@pytest.fixture
def script_worker(ollama):
    """`script_worker(replies, times=…)`: the worker's replies, and its count for any repeat.

    A request to write the answer gets a plain sentence.
    """

    def script(replies, times=1, repeat=None):
        replies = iter(replies)

        def reply(request):
            if "repeat" in (request.get("format") or {}).get("properties", {}):
                return {"repeat": repeat or ("count" if times > 1 else "no"), "times": times}
            return next(replies) if request.get("tools") else "That is all."

        ollama.script = reply

    return script


@pytest.fixture
def ask_worker(open_lab, script_planner, script_worker):
    """Put a request to the default swarm, whose planner declines it."""

    async def ask(request, replies, *, files=(), **count):
        script_planner(declines())
        script_worker(replies, **count)
        return await (await open_lab()).query(request, files=files)

    return ask
