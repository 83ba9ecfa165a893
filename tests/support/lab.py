"""Fixtures for a lab with no aircraft: the simulated microscope, and swarms in front of it."""

import json
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import yaml

from agent_mcp import Swarm
from agent_mcp.config import Settings
from tests.support.processes import COMMAND, Served

PROGRAM = Path(__file__).with_name("instrument.py")
MODEL = "gemma4:e4b"
OPERATOR = {"name": "operator", "system_prompt": "You operate a microscope."}


class Microscope(Served):
    def __init__(self, folder, port=0, *options):
        self.effects_log = folder / "effects.jsonl"
        self.effects_log.touch()
        super().__init__(sys.executable, PROGRAM, self.effects_log, port, *options)

    def effects(self, tool=None):
        entries = map(json.loads, self.effects_log.read_text().splitlines())
        return [entry for entry in entries if tool in (None, entry["tool"])]


def write_config(folder, **settings):
    path = folder / "agent.yaml"
    path.write_text(yaml.safe_dump({"agent": {"http_port": 0, **settings}}))
    return path


def served_swarm(folder, **settings):
    return Served(*COMMAND, "serve", "--yaml", write_config(folder, **settings))


@pytest.fixture(scope="session")
def shared_microscope(tmp_path_factory):
    with Microscope(tmp_path_factory.mktemp("microscope")) as microscope:
        yield microscope


@pytest.fixture
def microscope(shared_microscope):
    shared_microscope.effects_log.write_text("")
    return shared_microscope


@pytest.fixture
async def open_swarm(fresh_home, microscope):
    """`await open_swarm(**settings)`: by default no model, in front of the microscope."""
    async with AsyncExitStack() as stack:

        async def open_one(from_network=False, **settings):
            chosen = Settings.model_validate({"mcp_urls": [microscope.url], **settings})
            return await stack.enter_async_context(Swarm(chosen, from_network=from_network))

        yield open_one
