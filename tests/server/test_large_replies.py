import json
import random
from datetime import UTC, datetime
from unittest.mock import AsyncMock

import httpx
import pytest
from fastmcp import Client

from agent_mcp import Swarm
from agent_mcp.errors import InputError
from agent_mcp.runs.record import Run
from agent_mcp.server import fitting
from agent_mcp.server.replies import Replies
from agent_mcp.server.run_tools import RunTools

POINTS = 1500


def study(points):
    voltages = [100 + point / 100 for point in range(points)]
    step = {"id": "each", "tool": "compute_wavelength", "for_each": {"voltage_kv": voltages}}
    return {"workflow": {"steps": [step]}, "wait_s": 120}


async def ignore_progress(*_):
    """A client that listens for progress has its replies streamed, which is what has a limit."""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_large_study_reaches_a_client_and_names_what_is_left_out(lab, mode):
    async with Client(lab.url, mode=mode, progress_handler=ignore_progress) as client:
        reply = await client.call_tool("run_workflow", study(POINTS))
        run = reply.structured_content
        for tool in ("get_run", "cancel_run"):
            again = await client.call_tool(tool, {"run_id": run["run_id"]})
            assert again.structured_content["left_out"] == run["left_out"]
    assert run["status"] == json.loads(reply.content[0].text)["status"] == "done"
    assert "steps" in run["left_out"]
    assert "steps" not in run

    async with Client(lab.url) as client:
        whole = json.loads((await client.read_resource(run["record_uri"]))[0].text)
    assert whole == httpx.get(f"{lab.base}/runs/{run['run_id']}/record.json").json()
    assert len(whole["steps"]) == POINTS
    assert (whole["intact"], whole["answer"]) == (True, run["answer"])


async def test_the_text_gives_way_before_the_structured_content(lab):
    async with Client(lab.url, progress_handler=ignore_progress) as client:
        small = await client.call_tool("run_workflow", study(3))
        each = fitting.size_of(small.structured_content["steps"][-1])
        points = fitting.MOST_FOR_A_RUN // 2 // each
        larger = await client.call_tool("run_workflow", study(points))
    assert json.loads(small.content[0].text) == small.structured_content
    assert len(larger.structured_content["steps"]) == points
    assert "steps" not in json.loads(larger.content[0].text)


@pytest.mark.parametrize("seed", range(20))
def test_a_long_text_keeps_its_ends_and_fits(seed):
    chance = random.Random(seed)
    lines = [chance.choice('aµ"\\翼') * chance.randint(1, 40) for _ in range(400)]
    room = chance.randint(1000, 5000)
    kept = fitting.without_middle("\n".join(lines), room, "the record").split("\n")
    (gap,) = (place for place, line in enumerate(kept) if "left out" in line)
    assert kept[:gap] == lines[:gap] != []
    assert kept[gap + 1 :] == lines[gap + 1 - len(kept) :]
    assert kept[gap].startswith(f"({len(lines) - len(kept) + 1} lines")
    assert fitting.size_of("\n".join(kept)) <= room + fitting.size_of(kept[gap])


async def test_the_mark_before_a_long_answer_is_kept(monkeypatch):
    monkeypatch.setattr(Replies, "_content", AsyncMock(return_value=[]))
    transcript, answer = "a step\n" * 90_000, "FINAL ANSWER:\n" + "a row\n" * 45_000
    run = Run(run_id="r", created_at=datetime.now(UTC))
    reply = await Replies(None, False).text_result(None, run, [transcript, answer], draw=False)
    text = reply.structured_content["result"]
    assert text.endswith(f"a step\n\n{answer}")
    assert "lines are left out" in text
    assert 2 * fitting.size_of(text) < fitting.MOST_CHARACTERS


async def test_a_list_that_is_too_long_to_send_says_how_many_runs_fit(fresh_home):
    async with Swarm(mcp_urls=[]) as swarm:
        for number in range(1000):
            run = Run(run_id=f"r{number}", created_at=datetime.now(UTC), request="翼" * 300)
            swarm.store.create(run, "{}")
        tools = RunTools(Replies(swarm, for_desktop=False))
        with pytest.raises(InputError, match=r"Set limit to \d+\.") as refusal:
            await tools.list_runs(1000)
        rows = await tools.list_runs(int(str(refusal.value).split()[-1].rstrip(".")))
    assert len(rows) > 100
    assert fitting.size_of([rows, json.dumps(rows)]) < fitting.MOST_CHARACTERS
